//! Text to positions and solutions. Each part uses only those above it.
//!
//! | part | job |
//! | --- | --- |
//! | `shared`, `source` | bytes to text and text to tokens; the options, and what is settled so far |
//! | `forms` | a file for each form in which queens are written |
//! | `recognise` | the table that picks the form |
//! | `label`, `line`, `log`, `note`, `title`, `tally` | which lines hold data, and what the others state |
//! | `unpack`, `layout` | what wraps solutions, and which lines make one |
//! | `position`, `solutions` | the two ways in |

mod forms;
mod label;
mod layout;
mod line;
mod log;
mod note;
mod position;
mod recognise;
mod shared;
mod solutions;
mod source;
mod tally;
mod title;
mod unpack;

pub use position::Position;
pub use shared::{Mark, Notation, ReadError, Reader, Setting};
pub use solutions::{Candidate, Candidates};
pub use tally::Total;
