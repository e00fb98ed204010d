//! A solver's answer, from what it prints and how it ends.

use std::process::ExitStatus;

use chessqueens::{
    check::{Answer, Question},
    notation::{ReadError, Reader},
};

use super::reply::{Outcome, Reply, Trouble};

/// What Python, Java, Node.js, Ruby and the sanitizers print before they exit with status 1.
const SIGNS_OF_A_CRASH: [&str; 5] = ["  File \"", "\n\tat ", "\n    at ", ".rb:", "Sanitizer"];

pub struct Output {
    pub question: Question,
    pub reader: Reader,
    /// The most that is read for one position.
    pub most_bytes: usize,
}

impl Output {
    /// Reads all that a run printed.
    pub(super) fn read_run(&self, output: &[u8], status: ExitStatus, errors: &[u8]) -> Reply {
        let reply = self.read(output);
        let errors = String::from_utf8_lossy(errors);
        let is_sound = match status.code() {
            // SAT and answer-set solvers tell their result by these.
            Some(0 | 10 | 20 | 30) => true,
            // This is "no solution", as from `queens solve` or `grep`.
            Some(1) => {
                reply.is_none() && !SIGNS_OF_A_CRASH.iter().any(|sign| errors.contains(sign))
            }
            _ => false,
        };
        if is_sound { reply } else { Reply::new(Err(crash(status)), output) }
    }

    /// Reads the one line of a conversation that answers a position.
    pub(super) fn read_line(&self, line: &[u8]) -> Reply {
        let parted = line.iter().map(|&byte| if b";|".contains(&byte) { b'\n' } else { byte });
        self.read_as(&Vec::from_iter(parted), line)
    }

    fn read(&self, output: &[u8]) -> Reply {
        self.read_as(output, output)
    }

    fn read_as(&self, text: &[u8], shown: &[u8]) -> Reply {
        let mut remarks = Vec::new();
        let outcome = match self.question {
            Question::Count => count(&String::from_utf8_lossy(text), &self.reader),
            _ => self.solutions(text, &mut remarks),
        };
        let mut reply = Reply::new(outcome, shown);
        reply.remarks = remarks;
        reply
    }

    fn solutions(&self, text: &[u8], remarks: &mut Vec<String>) -> Outcome {
        /// A list's place among the others, and the allocator's share.
        const BYTES_PER_SOLUTION: usize = 64;
        if text.trim_ascii().is_empty() {
            return Ok(Answer::Solutions(Vec::new()));
        }
        let unreadable =
            |error: ReadError| (Trouble::Unreadable, format!("its output is unreadable: {error}"));
        let mut candidates = self.reader.read_solutions(text).map_err(unreadable)?;
        let (mut solutions, mut bytes) = (Vec::new(), 0);
        for candidate in candidates.by_ref() {
            let queens = candidate.map_err(unreadable)?.queens;
            let queens = queens.map_err(|error| (Trouble::Invalid, error.to_string()))?;
            bytes += BYTES_PER_SOLUTION + size_of_val(&queens[..]);
            if bytes / 8 > self.most_bytes {
                return Err((Trouble::Flood, "it printed more solutions than are kept".into()));
            }
            solutions.push(queens);
        }
        *remarks = candidates.take_remarks();
        // A solver may well count them all, and show one.
        match candidates.stated_total().filter(|_| self.question == Question::Solutions) {
            Some(total) if total.count != solutions.len() as u128 => {
                let (stated, listed) = (total.count, solutions.len());
                Err((Trouble::Count, format!("it states a total of {stated}, but lists {listed}")))
            }
            _ => Ok(Answer::Solutions(solutions)),
        }
    }
}

pub(super) fn crash(status: ExitStatus) -> (Trouble, String) {
    (Trouble::Crash, format!("it crashed, with {status}"))
}

/// The number that is alone on a line, or else the total that a log states, or else its only number.
fn count(text: &str, reader: &Reader) -> Outcome {
    let mut counts = Vec::from_iter(text.lines().filter_map(|line| line.trim().parse().ok()));
    if counts.is_empty() {
        let stated = reader.read_solutions(text.as_bytes()).ok().and_then(|mut log| {
            log.by_ref().for_each(drop);
            Some(log.stated_total()?.count)
        });
        let words = text.split(|c: char| c.is_whitespace() || ":=".contains(c));
        let numbers = words.filter_map(|word| word.trim_end_matches('.').parse().ok());
        counts = match stated.or(text.to_lowercase().contains("no solution").then_some(0)) {
            Some(total) => vec![total],
            None => numbers.take(2).collect(),
        };
    }
    match counts[..] {
        [count] => Ok(Answer::Count(count)),
        [] => Err((Trouble::Unreadable, "its output holds no count".into())),
        _ => Err((Trouble::Unreadable, "its output holds several numbers".into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_found_in_a_log() {
        for (text, expected) in [
            ("92\r\n", Some(92)),
            ("solving 8 queens\n92\ntook 3 ms\n", Some(92)),
            ("Found 92 solutions in 3 ms.", Some(92)),
            ("Solution 1: a2 b4 c1 d3\n1 solution found\nTotal time: 7", Some(1)),
            ("Number of solutions found: 14,200", Some(14_200)),
            ("No solution.", Some(0)),
            (r#"{"count":92,"exact":true,"count_text":"92"}"#, Some(92)),
            ("count = -1", None),
            ("count = 1.5", None),
            ("92\n92\n", None),
            ("Answer: 92.", Some(92)),
            ("92 in 3 ms", None),
            ("", None),
        ] {
            assert_eq!(count(text, &Reader::new()).ok(), expected.map(Answer::Count), "{text}");
        }
    }
}
