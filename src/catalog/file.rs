//! The file of one dimension: its name, its header, and how it is written.

use std::{
    fmt::{
        Write as _, {self},
    },
    io::{
        Write as _, {self},
    },
    path::{Path, PathBuf},
};

use super::reader::Reader;
use crate::{
    Error,
    search::{
        full::{Budget, Frame, Level},
        runtime::{Halt, Watch},
    },
    stored::Draft,
};

/// The first line, up to the version.
pub(super) const SIGNATURE: &str = "queens catalog ";
pub(super) const VERSION: u64 = 1;

pub(super) struct LevelFile {
    pub path: PathBuf,
    pub frame: Frame,
}

impl LevelFile {
    pub fn new(directory: &Path, frame: Frame) -> Self {
        let torus = if frame.is_torus { "-torus" } else { "" };
        Self { path: directory.join(format!("{}{torus}.txt", frame.shape)), frame }
    }

    /// The board, as the header has it.
    pub fn board(&self) -> String {
        format!("{}{}", self.frame.shape, if self.frame.is_torus { " torus" } else { "" })
    }

    /// An error that names the file, followed by `cause`.
    pub fn refusal(&self, cause: impl fmt::Display) -> Error {
        Error::Invalid(format!("{self} {cause}"))
    }

    /// The count in the header, if the file exists.
    pub fn stored_count(&self) -> Result<Option<u64>, Error> {
        Reader::open(self)?.map(|mut reader| reader.header()).transpose()
    }

    /// The solutions, if the file exists.
    pub fn read(
        &self,
        below: Option<&Level>,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Result<Option<Level>, Halt> {
        Reader::open(self)?.map(|reader| reader.level(below, budget, watch)).transpose()
    }

    /// Finds the solutions and stores them.
    pub fn build(
        &self,
        below: Option<&Level>,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Result<Level, Halt> {
        // A directory that cannot be written should not come to light after hours of search.
        Draft::new(&self.path).map_err(|error| self.unwritable(&error))?;
        let mut budget_to_reread = budget.clone();
        let level = Level::build(&self.frame, below, budget, watch)?;
        match self.draft(&level, below, watch)?.create() {
            Ok(()) => Ok(level),
            // Another run was quicker. Its file stays, and must be sound.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                drop(level);
                let level = self.read(below, &mut budget_to_reread, watch)?;
                Ok(level.ok_or_else(|| self.unwritable(&error))?)
            }
            Err(error) => Err(self.unwritable(&error).into()),
        }
    }

    fn draft(
        &self,
        level: &Level,
        below: Option<&Level>,
        watch: &Watch,
    ) -> Result<Draft<'_>, Halt> {
        const BUFFERED_BYTES: usize = 1 << 16;
        let unwritable = |error| self.unwritable(&error);
        let mut draft = Draft::new(&self.path).map_err(unwritable)?;
        let (board, count) = (self.board(), level.count());
        let mut text = format!("{SIGNATURE}{VERSION}\nboard {board}\ncount {count}\n");
        for (index, heights) in level.iter().enumerate() {
            push_line(&mut text, index, heights, below).expect("a string takes any text");
            if text.len() >= BUFFERED_BYTES {
                watch.check()?;
                watch.set_progress(index as f64 / count as f64);
                draft.write_all(text.as_bytes()).map_err(unwritable)?;
                text.clear();
            }
        }
        draft.write_all(text.as_bytes()).map_err(unwritable)?;
        Ok(draft)
    }

    fn unwritable(&self, error: &io::Error) -> Error {
        self.refusal(format_args!("cannot be written: {error}"))
    }
}

impl fmt::Display for LevelFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// A flat solution is its rows' masks, and a higher one its layers' indices.
fn push_line(
    text: &mut String,
    index: usize,
    heights: &[u8],
    below: Option<&Level>,
) -> fmt::Result {
    write!(text, "{index}:")?;
    for layer in heights.chunks(below.map_or(1, Level::lines)) {
        let number = below.map_or(1 << layer[0], |below| u64::from(below.index_of(layer)));
        write!(text, " {number}")?;
    }
    writeln!(text)
}
