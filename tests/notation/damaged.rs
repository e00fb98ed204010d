//! Damaged text is read or refused, and never more than that.

use chessqueens::notation::{Notation, ReadError, Reader};
use fastrand::Rng;

use crate::round_trip::{Case, FORMATS};

const SAMPLES: [&str; 7] = [
    "Title\nrow,col\n4,1\n3,3\n",
    "2\n(4, 1)\n(3, 3)\n",
    "[[\".Q\",\"Q.\"],[\"..\",\"Q#\"]]",
    "solution 1   solution 2\n2  . [Q]   2  Q  .\n1  #  .    1  .  .\n   a  b       a  b\n",
    "+-+-+\n| |♛|\n| | |\n+-+-+\n",
    "letting n = 5\nletting blocks = [[1,1],\n[2,5],\n]",
    "n = 4\nnumdiags = 2\ndiags = [[1, 1], [5, 0]]",
];

const SPLINTERS: &str = "\n~\n\n~ ~,~;~[~]~{~}~\"~:~/~_~-~|~#~Q~x~♛~0~1~9~a~\x1b~\u{202e}~\\u~layer 1\n~solution 2~99999999999999999999";

fn damage(text: &mut Vec<u8>, rng: &mut Rng) {
    let start = rng.usize(..=text.len());
    let end = text.len().min(start + rng.usize(..6));
    let patch = match rng.u8(..6) {
        0 => Vec::new(),
        1 => text[start..end].repeat(2),
        2 => vec![rng.u8(..)],
        _ => rng.choice(SPLINTERS.split('~').collect::<Vec<_>>()).unwrap().into(),
    };
    text.splice(start..if rng.bool() { end } else { start }, patch);
}

fn check_message(error: &ReadError, text: &[u8]) {
    let message = error.to_string();
    let is_safe =
        !message.contains(|c: char| c.is_control() || c == '\u{202e}') && message.len() < 1200;
    assert!(is_safe && error.line() as usize <= text.len() + 1, "{message:?}");
}

#[test]
fn damaged_text_gives_cells_on_the_board_or_a_safe_message() {
    let (mut read, mut refused) = (0, 0);
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let case = Case::random(rng);
        let written = case.text(rng.choice(FORMATS).unwrap().0, rng.usize(1..=2));
        let mut text = written.unwrap_or_else(|| rng.choice(SAMPLES).unwrap().into()).into_bytes();
        (0..rng.u8(1..4)).for_each(|_| damage(&mut text, rng));
        let mut reader = if rng.bool() { case.reader() } else { Reader::new() };
        if rng.u8(..3) == 0 {
            reader = reader.with_notation(*rng.choice(Notation::ALL).unwrap());
        }
        match reader.read_position(&text[..]) {
            Ok(_) => read += 1,
            Err(error) => {
                check_message(&error, &text);
                refused += 1;
            }
        }
        let Ok(candidates) =
            reader.read_solutions(&text[..]).inspect_err(|error| check_message(error, &text))
        else {
            continue;
        };
        let cells = candidates.shape().cell_count();
        for candidate in candidates {
            match candidate.and_then(|candidate| candidate.queens) {
                Ok(queens) => {
                    assert!(queens.iter().all(|queen| queen.index() < cells), "seed {seed}")
                }
                Err(error) => check_message(&error, &text),
            }
        }
    }
    assert!(read > 300 && refused > 300, "{read} read and {refused} refused");
}
