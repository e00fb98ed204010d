//! The options that describe a problem.

use chessqueens::{Base, Board, Cell, Problem, Shape, Square};
use clap::Args;

use crate::{console::Console, failure::Failure};

#[derive(Args)]
#[command(next_help_heading = "The problem")]
pub struct ProblemArgs {
    /// Queens already placed, such as b4 d5
    #[arg(allow_negative_numbers = true)]
    squares: Vec<String>,

    /// The sides, rows before columns: 12, 6x9 or 5x5x5 [default: 8, or what the input says]
    #[arg(long, value_name = "SIDES")]
    board: Option<Shape>,

    /// Queens in all, those placed included [default: the product of all sides but the longest]
    #[arg(long, value_name = "K")]
    pub queens: Option<u64>,

    /// Wrap every line around until it closes on itself
    #[arg(long)]
    torus: bool,

    /// Keep one solution for each class under the rotations and reflections of the problem
    #[arg(long)]
    pub unique: bool,

    /// The notation of the position
    #[arg(long, value_name = "NOTATION", value_parser = ["squares", "codes"])]
    from: Option<String>,

    /// Count coordinates and column lists from 0 or from 1, in input and output [default: 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    base: Option<u8>,
}

impl ProblemArgs {
    pub fn base(&self) -> Base {
        if self.base == Some(1) { Base::One } else { Base::Zero }
    }

    pub fn problem(&self, _console: &Console) -> Result<Problem, Failure> {
        let text = self.squares.join(" ");
        let code = |word: &str| {
            let code = word.parse::<i16>().map_err(|_| format!("{word:?} is not a code"))?;
            Square::try_from(code).map_err(|error| error.to_string())
        };
        let given = match self.from.as_deref() {
            Some("codes") => text.split_whitespace().map(code).collect(),
            _ => text.parse::<Board>().map_err(|error| error.to_string()),
        };
        let problem = Problem::new(self.board.clone().unwrap_or_else(Shape::chessboard));
        let queens = self.queens.unwrap_or(problem.queens());
        let problem = problem.with_queens(queens).with_torus(self.torus).with_unique(self.unique);
        Ok(problem.with_given(given.map_err(Failure::Refused)?.iter().map(Cell::from))?)
    }
}
