//! Positions, as a solver is sent them.

use std::io::{self, Write};

use chessqueens::{
    Base, Cell, Error, Problem,
    notation::{Format, Writer},
    render::{Renderer, Subject},
};

#[derive(Clone)]
pub struct Input {
    pub problem: Problem,
    /// `None` is a labelled diagram.
    pub format: Option<Format>,
    pub base: Base,
    /// What is sent where the notation has an empty line.
    pub empty: &'static str,
}

impl Input {
    /// Refuses a notation that the board does not have.
    pub fn check(&self) -> Result<(), Error> {
        match self.format {
            Some(format) => Writer::new(io::sink(), &self.problem, format, self.base).map(drop),
            None => self.diagram(&[]).map(drop),
        }
    }

    pub fn write(&self, queens: &[Cell], sink: &mut dyn Write) -> io::Result<()> {
        match self.format {
            Some(Format::Squares | Format::Codes) if queens.is_empty() => {
                writeln!(sink, "{}", self.empty)
            }
            Some(format) => Writer::new(sink, &self.problem, format, self.base)
                .map_err(io::Error::other)?
                .write(queens),
            None => sink.write_all(self.diagram(queens).map_err(io::Error::other)?.as_bytes()),
        }
    }

    pub fn text(&self, queens: &[Cell]) -> io::Result<String> {
        let mut text = Vec::new();
        self.write(queens, &mut text)?;
        String::from_utf8(text).map_err(io::Error::other)
    }

    fn diagram(&self, queens: &[Cell]) -> Result<String, Error> {
        let position = self.problem.clone().with_given(queens.iter().copied())?;
        Renderer::new(&position).with_base(self.base).text(Subject::Position)
    }
}
