//! The engines for flat boards.

pub(super) mod branch;
pub(super) mod construct;
mod disjoint;
pub(super) mod join;
pub(super) mod local;
mod matching;
mod meet;
mod remainder;
mod sweep;
pub(super) mod torus;

pub(super) use meet::Meet;
pub(super) use remainder::Remainder;
pub(super) use sweep::Sweep;
