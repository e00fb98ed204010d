//! The engines for boards of two dimensions.

pub(crate) mod branch;
pub(crate) mod construct;
pub(crate) mod local;
pub(crate) mod meet;
pub(crate) mod remainder;
pub(crate) mod sweep;
