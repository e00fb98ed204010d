//! Files that outlast a run: catalogs and checkpoints, and the atomic writes that both use.

mod atomic;
pub(crate) mod catalog;
pub mod checkpoint;
