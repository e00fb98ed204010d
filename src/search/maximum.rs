//! The most queens that fit.

use crate::Cell;

/// What [`Problem::max`](crate::Problem::max) found: its best placement, and how many queens could fit at most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maximum {
    pub(super) placement: Vec<Cell>,
    pub(super) upper_bound: u64,
}

impl Maximum {
    /// The largest placement found: all its queens, the given ones too, in reading order.
    pub fn placement(&self) -> &[Cell] {
        &self.placement
    }

    /// It is proved that no more queens than this fit.
    pub fn upper_bound(&self) -> u64 {
        self.upper_bound
    }

    /// Whether the placement reaches the bound, and so is a largest one.
    pub fn is_proved(&self) -> bool {
        self.placement.len() as u64 == self.upper_bound
    }
}
