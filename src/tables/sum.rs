use crate::kernel::block::{Block, Words};

/// The ones in many blocks. Most blocks have few, so they are merged until two ones collide.
pub(super) struct Sum {
    counted: usize,
    merged: Block,
}

impl Sum {
    #[inline(always)]
    pub fn new() -> Self {
        Self { counted: 0, merged: Block::new([0; _]) }
    }

    #[inline(always)]
    pub fn add(&mut self, block: Block) {
        if (self.merged & block).is_empty() {
            self.merged = self.merged | block;
        } else {
            *self = Self { counted: self.total(), merged: block };
        }
    }

    #[inline(always)]
    pub fn total(&self) -> usize {
        self.counted.wrapping_add(self.merged.count())
    }
}
