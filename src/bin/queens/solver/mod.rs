//! Another program, as a solver that the library can check.

mod conversation;
mod input;
mod orphans;
mod output;
mod process;
mod program;
mod reply;
mod shell;

pub use conversation::Conversation;
pub use input::Input;
pub use output::Output;
pub use program::Program;
pub use reply::{Reply, Trouble};
pub use shell::{pipeline, quoted};
