//! The serialised forms, which later releases must keep, and the checks on reading.
#![cfg(feature = "serde")]

use std::fmt::Debug;

use chessqueens::{
    Board, Completions, Identity, NoCompletion, Solution, Square, Symmetry, completions, identify,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_test::{Compact, Configure, Token, assert_de_tokens_error, assert_tokens};

const NAUCK: &str = "a6 b4 c1 d5 e8 f2 g7 h3";

fn assert_json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_reader::<_, T>(json.as_bytes()).unwrap(), value);
}

fn assert_refused<T: DeserializeOwned + Debug>(json: &str, cause: &str) {
    let message = serde_json::from_str::<T>(json).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn readable_formats_get_names() {
    let square = |name: &str| name.parse::<Square>().unwrap();
    let board: Board = NAUCK.parse().unwrap();
    assert_json(square("b4"), r#""b4""#);
    assert_json(Board::EMPTY, r#""""#);
    assert_json(board, &format!("{NAUCK:?}"));
    assert_json(completions(board).unique().unwrap(), &format!("{NAUCK:?}"));
    assert_json(identify(board).unwrap(), &format!("{NAUCK:?}"));
    assert_json(completions(board), &format!("[{NAUCK:?}]"));
    assert_json(completions(Board::FULL), "[]");
    assert_json(Completions::ALL, &serde_json::to_string(&Completions::ALL).unwrap());
    assert_json(Symmetry::Rotate90, r#""Rotate90""#);
    assert_json(NoCompletion::Attack(square("a1"), square("h8")), r#"{"Attack":["a1","h8"]}"#);
    assert_json(NoCompletion::DeadEnd, r#""DeadEnd""#);
}

#[test]
fn binary_formats_get_numbers() {
    let board: Board = NAUCK.parse().unwrap();
    let mask = Token::U64(board.bits());
    assert_tokens(&"b4".parse::<Square>().unwrap().compact(), &[Token::U8(25)]);
    assert_tokens(&board.compact(), &[mask]);
    assert_tokens(
        &completions(board).compact(),
        &[Token::Seq { len: Some(1) }, mask, Token::SeqEnd],
    );
}

#[test]
fn what_is_read_is_checked() {
    assert_refused::<Square>(r#""i9""#, "\"i9\" is not a square");
    assert_refused::<Square>("25", "a string that names squares");
    assert_refused::<Board>(r#""b4 d0""#, "\"d0\" is not a square");
    // Its completion is unique, but it is not itself a solution.
    assert_refused::<Solution>(r#""b4 c1 d5""#, "\"b4 c1 d5\" is not a solution");
    assert_refused::<Identity>(r#""a1 b2 c3 d4 e5 f6 g7 h8""#, "is not a solution");
    assert_refused::<Completions>(&format!("[{NAUCK:?}, \"\"]"), "is not a solution");
    assert_refused::<NoCompletion>(r#"{"Attack":["a1","b3"]}"#, "a1 does not attack b3");
    assert_de_tokens_error::<Compact<Square>>(
        &[Token::U8(64)],
        "64 is not a square's code: expected 0 to 63",
    );
}
