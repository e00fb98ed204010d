//! Masks seen as boards, without a copy.
#![allow(unsafe_code)]

use core::slice;

use crate::Board;

impl Board {
    /// [`Board::from_bits`] for a whole slice, in place.
    ///
    /// ```
    /// use chessqueens::{Board, count_each};
    ///
    /// let masks: [u64; 3] = [0, 1 << 25 | 1 << 35, u64::MAX];
    /// let mut counts = [0; 3];
    /// count_each(Board::slice_from_bits(&masks), &mut counts);
    /// assert_eq!(counts, [92, 2, 0]);
    /// ```
    #[inline]
    pub const fn slice_from_bits(masks: &[u64]) -> &[Self] {
        // SAFETY: `Board` is a transparent `u64`, and every mask is a board.
        unsafe { slice::from_raw_parts(masks.as_ptr().cast(), masks.len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_is_its_masks_one_by_one() {
        let masks = [0, 1, 1 << 63, u64::MAX];
        for len in 0..=masks.len() {
            assert_eq!(Board::slice_from_bits(&masks[..len]), &masks.map(Board::from_bits)[..len]);
        }
    }
}
