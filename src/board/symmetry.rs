use super::Board;

/// One of the eight rotations and reflections of the chessboard.
///
/// ```
/// use chessqueens::{Board, Symmetry};
///
/// let board: Board = "a1 b3".parse()?;
/// assert_eq!(Symmetry::Rotate90.apply(board), "a8 c7".parse()?);
/// # Ok::<(), chessqueens::SquareError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Symmetry {
    /// Moves nothing.
    Identity,
    /// A quarter turn clockwise: a1 goes to a8.
    Rotate90,
    /// A half turn: a1 goes to h8.
    Rotate180,
    /// A quarter turn anticlockwise: a1 goes to h1.
    Rotate270,
    /// Swaps left and right.
    FlipFiles,
    /// Swaps top and bottom.
    FlipRanks,
    /// Reflects in the diagonal from a1 to h8.
    FlipDiagonal,
    /// Reflects in the diagonal from a8 to h1.
    FlipAntidiagonal,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipFiles,
        Self::FlipRanks,
        Self::FlipDiagonal,
        Self::FlipAntidiagonal,
    ];

    /// The image of `board`.
    #[inline]
    pub const fn apply(self, board: Board) -> Board {
        let bits = board.bits();
        Board::from_bits(match self {
            Self::Identity => bits,
            Self::Rotate90 => transpose(bits).swap_bytes(),
            Self::Rotate180 => bits.reverse_bits(),
            Self::Rotate270 => transpose(bits.swap_bytes()),
            Self::FlipFiles => bits.reverse_bits().swap_bytes(),
            Self::FlipRanks => bits.swap_bytes(),
            Self::FlipDiagonal => transpose(bits),
            Self::FlipAntidiagonal => transpose(bits).reverse_bits(),
        })
    }

    /// The symmetry that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            own_inverse => own_inverse,
        }
    }
}

/// Swaps files with ranks, by swapping the off-diagonal quarters of ever larger blocks.
#[inline]
const fn transpose(bits: u64) -> u64 {
    let bits = swap_with_higher(bits, 0x00aa_00aa_00aa_00aa, 7);
    let bits = swap_with_higher(bits, 0x0000_cccc_0000_cccc, 14);
    swap_with_higher(bits, 0x0000_0000_f0f0_f0f0, 28)
}

/// Swaps each bit in `lower` with the one `distance` places above it.
#[inline]
const fn swap_with_higher(bits: u64, lower: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & lower;
    bits ^ differing ^ differing << distance
}
