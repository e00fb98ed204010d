/// Which positions of a problem make up a [`Suite`](super::Suite).
///
/// A position holds the problem's given queens, avoids its blocked cells, and has at most as many
/// queens as a solution. The default is a sample of [`DEFAULT_SAMPLE`](Self::DEFAULT_SAMPLE).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    pub(super) sample: Option<u64>,
    pub(super) seed: u64,
    pub(super) queens: Option<u64>,
    pub(super) attacks: Attacks,
}

/// Whether positions may hold queens that attack each other. Those have no completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attacks {
    /// They may not.
    None,
    /// Only from different rows, so that every position is a list of columns.
    AcrossRows,
    /// Along any line.
    Any,
}

impl Selection {
    /// The size of the default sample.
    pub const DEFAULT_SAMPLE: u64 = 500;

    /// The most positions in a suite. A 10×10 board is within it.
    pub const MAX_POSITIONS: u64 = 20_000_000;

    /// Every non-attacking position, every attacking pair, and some larger attacking positions.
    pub const fn all() -> Self {
        Self { sample: None, seed: 0, queens: None, attacks: Attacks::Any }
    }

    /// This many different positions, or [all](Self::all) if there are no more: the smallest, and
    /// then parts of solutions, dead ends and attacking queens, drawn at random.
    pub const fn sample(size: u64) -> Self {
        Self { sample: Some(size), ..Self::all() }
    }

    /// Sets the seed, which is 0 at first. Within a release it fixes what is drawn.
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps to positions of exactly this many queens, the problem's given ones included.
    pub const fn with_queens(self, queens: u64) -> Self {
        Self { queens: Some(queens), ..self }
    }

    /// Sets which attacks are tried; at first, [any](Attacks::Any).
    pub const fn with_attacks(self, attacks: Attacks) -> Self {
        Self { attacks, ..self }
    }
}

impl Default for Selection {
    fn default() -> Self {
        Self::sample(Self::DEFAULT_SAMPLE)
    }
}
