use core::{array, fmt, iter::FusedIterator, slice};

use super::{
    filter::{Filter, WithBlocked, WithQueen},
    layout::{BLOCK, Layout, UNINDEXED_BLOCKS, below},
    solution::Solution,
    sum::Sum,
};
use crate::kernel::block::{Block, Words};

/// The solutions of a [`Table`](crate::Table) that pass a [`Filter`].
///
/// It holds the question, not the answer, so it is small whatever the table's size. As with an
/// iterator's adapters, each narrowing has a type of its own. To follow a game, keep the queens in
/// an array and look them up after each move.
#[derive(Clone, Copy)]
#[must_use]
pub struct Completions<'t, F> {
    table: Layout<'t>,
    filter: F,
}

impl<'t, F: Filter> Completions<'t, F> {
    #[inline]
    pub(crate) fn new(table: Layout<'t>, filter: F) -> Self {
        Self { table, filter }
    }

    /// The number of solutions.
    // Always inlined, so that a `static` table's size picks the case at compile time.
    #[inline(always)]
    pub fn len(self) -> usize {
        let Self { table, filter } = self;
        if table.extent.is_tiny() {
            return filter.solutions(table.word()).map_or(0, Words::count);
        }
        let mut sum = Sum::new();
        if table.index.is_empty() {
            for block in 0..UNINDEXED_BLOCKS {
                let Some(found) = self.block(block) else { break };
                sum.add(found);
            }
        } else {
            for block in self.blocks() {
                let Some(found) = self.block(block) else { break };
                sum.add(found);
            }
        }
        sum.total()
    }

    /// Whether there is no solution.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.blocks().all(|block| self.block(block).is_none_or(Words::is_empty))
    }

    /// The solutions, in reading order: by their first cells, then their second, and so on.
    #[inline]
    pub fn iter(self) -> Solutions<'t, F> {
        Solutions { blocks: self.blocks(), words: Default::default(), first: 0, unseen: 0 }
    }

    /// Solution `n` of [`iter`](Self::iter), from 0. It skips 64 solutions at a step.
    #[inline]
    pub fn get(self, n: usize) -> Option<Solution<'t>> {
        self.iter().nth(n)
    }

    /// The solution, if there is exactly one.
    #[inline]
    pub fn unique(self) -> Option<Solution<'t>> {
        let mut solutions = self.iter();
        solutions.next().filter(|_| solutions.next().is_none())
    }

    /// The solutions that also have a queen on `cell`.
    #[inline]
    pub fn with_queen(self, cell: usize) -> Completions<'t, impl Filter> {
        Completions::new(self.table, WithQueen(self.filter, cell))
    }

    /// The solutions with no queen on any `blocked` cell. Blocking a cell off the board does nothing.
    #[inline]
    pub fn with_blocked(self, blocked: &[usize]) -> Completions<'t, impl Filter> {
        Completions::new(self.table, WithBlocked(self.filter, blocked))
    }

    /// How many of the solutions have a queen on `cell`.
    #[inline]
    pub fn count_using(self, cell: usize) -> usize {
        self.with_queen(cell).len()
    }

    /// Sets `counts[cell]` to [`count_using(cell)`](Self::count_using), for all of `counts`.
    pub fn counts(self, counts: &mut [usize]) {
        counts.fill(0);
        for cell in self.iter().flat_map(Solution::cells) {
            if let Some(count) = counts.get_mut(cell) {
                *count = count.wrapping_add(1);
            }
        }
    }

    /// The cells that every solution uses, ascending, the given queens among them; none if there is
    /// no solution.
    pub fn forced(self) -> impl Iterator<Item = usize> + Clone {
        let candidates = self.iter().take(1).flat_map(Solution::cells);
        candidates.filter(move |cell| self.with_blocked(slice::from_ref(cell)).is_empty())
    }

    /// The cells that no solution uses, ascending.
    pub fn dead(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.table.extent.cells).filter(move |&cell| self.with_queen(cell).is_empty())
    }

    /// One block of the set of these solutions, or `None` if it and all later ones are empty.
    #[inline(always)]
    fn block(&self, block: usize) -> Option<Block> {
        if self.table.extent.is_tiny() {
            let [word] = self.filter.solutions(self.table.word())?.words();
            return Some(Block::new([word, 0, 0, 0, 0, 0]));
        }
        self.filter.solutions(self.table.block(block)?)
    }

    #[inline(always)]
    fn blocks(self) -> Blocks<'t, F> {
        let unseen =
            if self.table.index.is_empty() { below(self.table.extent.blocks()) } else { 0 };
        Blocks { found: self, next_page: 0, first: 0, unseen }
    }
}

impl<'t, F: Filter> IntoIterator for Completions<'t, F> {
    type Item = Solution<'t>;
    type IntoIter = Solutions<'t, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<F: Filter> fmt::Debug for Completions<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The blocks that may hold one of the solutions.
#[derive(Clone, Debug)]
struct Blocks<'t, F: Filter> {
    found: Completions<'t, F>,
    next_page: usize,
    /// The block that the lowest bit of `unseen` stands for.
    first: usize,
    unseen: u64,
}

impl<F: Filter> Iterator for Blocks<'_, F> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.unseen == 0 {
            let index = self.found.table.page(self.next_page)?;
            [self.unseen] = self.found.filter.blocks(index)?.words();
            self.first = self.next_page.wrapping_mul(64);
            self.next_page = self.next_page.wrapping_add(1);
        }
        Some(self.first | pop_lowest(&mut self.unseen))
    }
}

#[inline(always)]
fn pop_lowest(bits: &mut u64) -> usize {
    let lowest = bits.trailing_zeros() as usize;
    *bits &= bits.wrapping_sub(1);
    lowest
}

/// The solutions of a [`Completions`], in reading order.
#[derive(Clone, Debug)]
pub struct Solutions<'t, F: Filter> {
    blocks: Blocks<'t, F>,
    /// The words of this block that are still to be read.
    words: array::IntoIter<u64, BLOCK>,
    /// The solution that the lowest bit of `unseen` stands for.
    first: usize,
    unseen: u64,
}

impl<F: Filter> Solutions<'_, F> {
    /// Drops the rest of this word, and reads the next.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        self.unseen = 0;
        self.first = self.first.wrapping_add(64);
        if self.words.len() == 0 {
            let block = self.blocks.next()?;
            self.words = self.blocks.found.block(block)?.words().into_iter();
            self.first = block.wrapping_mul(64 * BLOCK);
        }
        self.unseen = self.words.next()?;
        Some(())
    }
}

impl<'t, F: Filter> Iterator for Solutions<'t, F> {
    type Item = Solution<'t>;

    #[inline]
    fn next(&mut self) -> Option<Solution<'t>> {
        while self.unseen == 0 {
            self.advance()?;
        }
        Solution::at(&self.blocks.found.table, self.first | pop_lowest(&mut self.unseen))
    }

    #[inline]
    fn nth(&mut self, mut n: usize) -> Option<Solution<'t>> {
        while let Some(beyond) = n.checked_sub(self.unseen.count_ones() as usize) {
            n = beyond;
            self.advance()?;
        }
        for _ in 0..n {
            pop_lowest(&mut self.unseen);
        }
        self.next()
    }
}

impl<F: Filter> FusedIterator for Solutions<'_, F> {}
