//! Logs that read like the `Display` text.

use defmt::{Format, Formatter, write};

use crate::{Board, Completions, Identity, NoCompletion, Solution, Square, SquareError};

impl Format for Square {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=char}{=u8}", char::from(b'a' + self.file()), self.rank() + 1);
    }
}

impl Format for Board {
    fn format(&self, f: Formatter<'_>) {
        let mut separator = "";
        for square in self.by_file() {
            write!(f, "{=str}{}", separator, square);
            separator = " ";
        }
    }
}

impl Format for Solution {
    fn format(&self, f: Formatter<'_>) {
        self.board().format(f);
    }
}

impl Format for Completions {
    fn format(&self, f: Formatter<'_>) {
        let mut separator = "";
        write!(f, "[");
        for solution in *self {
            write!(f, "{=str}{}", separator, solution);
            separator = ", ";
        }
        write!(f, "]");
    }
}

impl Format for Identity {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{} (class {=usize}, {})", self.solution(), self.class(), self.symmetry());
    }
}

impl Format for NoCompletion {
    fn format(&self, f: Formatter<'_>) {
        match self {
            Self::Attack(first, second) => write!(f, "{} attacks {}", first, second),
            Self::DeadEnd => write!(f, "the position is legal but leads nowhere"),
        }
    }
}

/// The only one that links `core::fmt`, to quote the bad name safely.
impl Format for SquareError {
    fn format(&self, f: Formatter<'_>) {
        defmt::Display2Format(self).format(f);
    }
}
