//! Eight queens by lookup, in the tables that `build.rs` generates.
//!
//! [`scan`] is the definition: a solution completes a board when its mask contains the board's.
//! [`completions`] runs that filter on all 92 at once. A solution contains a board exactly when
//! it contains each of the board's ranks, so a table holds the matching solutions for every
//! possible rank as a 92-bit set, and the answer is the intersection of eight sets.

#[cfg(any(test, target_os = "none"))]
mod compact;
mod completions;
#[cfg(feature = "alloc")]
mod contest;
#[cfg(any(test, not(target_os = "none")))]
mod direct;
mod identify;
mod no_completion;
mod set;
mod solution;

#[cfg(target_os = "none")]
use compact as layout;
#[cfg(not(target_os = "none"))]
use direct as layout;

pub use completions::{Completions, Solutions, completions};
#[cfg(feature = "alloc")]
pub use contest::solveboard;
pub use identify::{Identity, identify};
pub use no_completion::{NoCompletion, try_completions};
pub use solution::{Solution, scan};

#[cfg(doctest)]
#[doc = include_str!("../../docs/table.md")]
struct Manual;

#[cfg(test)]
mod tests {
    use super::{compact, direct};
    use crate::Board;

    #[test]
    fn the_layouts_agree_on_every_entry() {
        for rank in 0..8 {
            for byte in 0..=u8::MAX {
                assert_eq!(compact::containing(rank, byte), direct::containing(rank, byte));
            }
        }
        for square in Board::FULL {
            assert_eq!(compact::using(square), direct::using(square));
        }
    }

    #[test]
    fn the_tables_have_their_documented_sizes() {
        assert_eq!(size_of_val(&super::solution::MASKS), 736);
        assert_eq!(size_of_val(&direct::BY_RANK_BYTE), 32_768);
        assert_eq!(size_of_val(&compact::STATES) + size_of_val(&compact::BY_RANK_STATE), 1_216);
        #[cfg(feature = "alloc")]
        assert_eq!(size_of_val(&super::contest::CODES), 1_472);
    }
}
