//! Cross-checks another solver against this one.
//!
//! In a test, [`cross_check`] is all it takes:
//!
//! ```
//! use chessqueens::{Board, check::cross_check};
//!
//! fn my_count(board: Board) -> usize {
//!     // Your solver here.
//! #   chessqueens::completions(board).len()
//! }
//!
//! cross_check(my_count);
//! ```
//!
//! [`cross_check_on`] does the same on any board. Both are built on [`Suite`], which also serves a
//! solver that can fail or be interrupted.

mod answer;
mod assertion;
mod finding;
mod sample;
mod seen;
mod selection;
mod space;
mod suite;
pub(crate) mod verifier;

pub use answer::{Answer, IntoAnswer, Question};
pub use assertion::{cross_check, cross_check_on};
pub use finding::{Defect, Finding};
pub use selection::{Attacks, Selection};
pub use suite::Suite;
