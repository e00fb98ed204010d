use core::fmt;

use super::layout::{Layout, cell};

/// One solution of a [`Table`](crate::Table).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Solution<'t> {
    index: usize,
    list: &'t [u8],
    is_wide: bool,
}

impl<'t> Solution<'t> {
    #[inline]
    pub(super) fn at(table: &Layout<'t>, index: usize) -> Option<Self> {
        let bytes = table.extent.list_bytes();
        let list = table.lists.get(index.wrapping_mul(bytes)..)?.get(..bytes)?;
        Some(Self { index, list, is_wide: table.extent.cell_bytes() == 2 })
    }

    /// Its place among all the table's solutions, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// The cells of its queens, ascending.
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        self.list.chunks_exact(if self.is_wide { 2 } else { 1 }).map(cell)
    }
}

impl fmt::Debug for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.cells()).finish()
    }
}
