//! Text to positions and solutions. Each part uses only those above it.
//!
//! | part | job |
//! | --- | --- |
//! | `shared` | bytes to text and text to tokens; the options, and what the text has settled so far |
//! | `forms` | a file for each form in which queens are written |
//! | `recognise` | the table that picks the form |
//! | `line`, `note` | which lines hold data, and what the others state |
//! | `unpack` | lists of solutions, and JSON documents |
//! | `log`, `layout` | a text as statements, and which of those make one solution |
//! | `position`, `solutions` | the two ways in |

mod forms;
mod layout;
mod line;
mod log;
mod note;
mod position;
mod recognise;
mod shared;
mod solutions;
mod unpack;

pub use position::Position;
pub use shared::{Mark, Notation, ReadError, Reader, Setting, Total};
pub use solutions::{Candidate, Candidates};
