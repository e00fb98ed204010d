//! What a solver is asked, and what it says.

use crate::{Board, Cell};

/// What a solver is asked of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// Every completion, in any order.
    Solutions,
    /// Any one completion, if there is one.
    One,
    /// The number of completions.
    Count,
}

/// What a solver says of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// These solutions, each with all its queens, in any order.
    Solutions(Vec<Vec<Cell>>),
    /// There are this many solutions.
    Count(u128),
    /// It gave no answer, for this reason. That is a fault, like a wrong answer.
    Failed(String),
}

/// What a function under [`cross_check`](super::cross_check) may return. The type tells the
/// question: a `Vec` of placements is every completion, an `Option` is any one, and an integer is
/// their number.
pub trait IntoAnswer {
    /// The question that this type answers.
    const QUESTION: Question;

    /// The answer.
    fn into_answer(self) -> Answer;
}

fn cells(board: Board) -> Vec<Cell> {
    board.iter().map(Cell::from).collect()
}

macro_rules! answers {
    ($($question:ident: $($type:ty),+ => $convert:expr;)+) => {$($(
        impl IntoAnswer for $type {
            const QUESTION: Question = Question::$question;

            fn into_answer(self) -> Answer {
                let convert: fn(Self) -> Answer = $convert;
                convert(self)
            }
        }
    )+)+};
}

answers! {
    Solutions: Vec<Vec<Cell>> => Answer::Solutions;
    Solutions: Vec<Board> => |boards| Answer::Solutions(boards.into_iter().map(cells).collect());
    One: Option<Vec<Cell>> => |found| Answer::Solutions(Vec::from_iter(found));
    One: Option<Board> => |found| Answer::Solutions(Vec::from_iter(found.map(cells)));
    Count: u128 => Answer::Count;
    Count: u32, u64 => |count| Answer::Count(count.into());
    Count: usize => |count| Answer::Count(count as u128);
}
