//! Counts on a small board, where solutions are too many to reach one by one.
//!
//! The placements in the bottom rows are stored. Those in the top rows are made a unit at a time,
//! and the two meet in the middle: a top and a bottom fit together when their sizes add up and
//! they share no column and no diagonal.

use std::ops::{ControlFlow, Range};

use super::remainder::Remainder;
use crate::{
    kernel::Simd,
    search::{
        pairs::Pairs,
        watch::{Halt, Watch},
        work::{Count, CountWorker, shuffled},
    },
};

/// A key has three bits for each column.
const LONGEST_SIDE: usize = 21;
/// Where every row and column must hold a queen, search is the quicker past this many.
const MOST_QUEENS_WITH_NO_SPARE: usize = 14;
/// Past this, too few of the units' numbers stand for a placement.
const MOST_FIXED_ROWS: usize = 9;
/// The top rows that a unit runs through; its number fixes those above them.
const ROWS_IN_A_UNIT: usize = 6;
const MOST_BOTTOMS: u64 = 1 << 22;
/// Each thread sorts a copy of the bottoms, so these get only a small part of the budget.
const BUDGET_PER_BOTTOM: u64 = 256;

/// Keys, by the number of queens.
type Keys = Vec<Vec<u64>>;

pub(crate) struct Meet {
    /// For each row without a given queen, from the top: its number, and its open columns.
    rows: Vec<(usize, u32)>,
    width: usize,
    queens: usize,
    /// How many of `rows` are in the top.
    top_rows: usize,
    is_mirrored: bool,
    bottoms: Keys,
}

/// The lines that some queens hold.
#[derive(Clone, Copy, Default)]
struct Part {
    columns: u64,
    rising: u64,
    falling: u64,
    queens: usize,
}

impl Part {
    fn attacked(self, row: usize) -> u64 {
        self.columns | self.rising >> row | self.falling >> (LONGEST_SIDE - row)
    }

    fn with(self, row: usize, queen: u64) -> Self {
        Self {
            columns: self.columns | queen,
            rising: self.rising | queen << row,
            falling: self.falling | queen << (LONGEST_SIDE - row),
            queens: self.queens + 1,
        }
    }

    /// The lines held, as they cross `row`. A line that meets both parts crosses it on the board.
    fn key(self, row: usize, width: usize) -> u64 {
        let lines = [self.columns, self.rising >> row, self.falling >> (LONGEST_SIDE - row)];
        lines.iter().fold(0, |key, lines| key << width | lines & ((1 << width) - 1))
    }
}

impl Meet {
    /// `None` unless this engine is likely to beat search on `remainder`.
    pub fn if_quicker(remainder: &Remainder, watch: &Watch) -> Result<Option<Self>, Halt> {
        let suits = remainder.period.is_none()
            && remainder.height.max(remainder.width) <= LONGEST_SIDE
            && (remainder.has_spare_line() || remainder.left <= MOST_QUEENS_WITH_NO_SPARE);
        let meet = suits.then(|| Self::new(remainder, watch)).transpose()?;
        // Each unit passes over all the bottoms, which pays only if it has many tops.
        Ok(meet.filter(|meet| match meet.fixed_rows() {
            ..=2 => true,
            fixed => fixed <= MOST_FIXED_ROWS && meet.queens >= fixed + ROWS_IN_A_UNIT,
        }))
    }

    fn new(remainder: &Remainder, watch: &Watch) -> Result<Self, Halt> {
        let open = |row| remainder.open_in_row(row).map(|(_, column)| 1 << column).sum();
        let rows: Vec<_> = remainder.rows.iter().map(|&row| (row as usize, open(row))).collect();
        let mut meet = Self {
            top_rows: rows.len().div_ceil(2),
            rows,
            width: remainder.width,
            queens: remainder.left,
            is_mirrored: remainder.problem.is_bare(),
            bottoms: Vec::new(),
        };
        let room = MOST_BOTTOMS.min(watch.memory() / BUDGET_PER_BOTTOM).max(1);
        loop {
            watch.check()?;
            let (mut bottoms, mut room) = (vec![Vec::new(); meet.queens + 1], room);
            let bottom = meet.top_rows..meet.rows.len();
            if meet
                .collect(Part::default(), bottom, meet.top_rows, &mut bottoms, &mut room)
                .is_continue()
            {
                return Ok(Self { bottoms, ..meet });
            }
            meet.top_rows += 1;
        }
    }

    fn fixed_rows(&self) -> usize {
        self.top_rows.saturating_sub(ROWS_IN_A_UNIT).max(1)
    }

    /// Adds the keys of all that `part` becomes in `rows`, unless they overrun `room`. It leaves
    /// out parts so small that one queen in each of the `other_rows` could not make up the number.
    fn collect(
        &self,
        part: Part,
        rows: Range<usize>,
        other_rows: usize,
        keys: &mut Keys,
        room: &mut u64,
    ) -> ControlFlow<()> {
        if part.queens + rows.len() + other_rows < self.queens {
            return ControlFlow::Continue(());
        }
        if rows.is_empty() || part.queens == self.queens {
            keys[part.queens].push(part.key(self.rows[self.top_rows - 1].0, self.width));
            let Some(rest) = room.checked_sub(1) else { return ControlFlow::Break(()) };
            *room = rest;
            return ControlFlow::Continue(());
        }
        let ((row, open), below) = (self.rows[rows.start], rows.start + 1..rows.end);
        let mut safe = u64::from(open) & !part.attacked(row);
        while safe != 0 {
            self.collect(
                part.with(row, safe & safe.wrapping_neg()),
                below.clone(),
                other_rows,
                keys,
                room,
            )?;
            safe &= safe - 1;
        }
        self.collect(part, below, other_rows, keys, room)
    }

    /// The queens that a unit fixes, and how many mirror images it stands for; `None` if it has no
    /// solutions or its mirror image stands for it.
    fn start(&self, mut unit: u64) -> Option<(Part, u128)> {
        let (mut part, mut images) = (Part::default(), 1);
        for &(row, open) in &self.rows[..self.fixed_rows()] {
            let column = (unit % (self.width as u64 + 1)) as usize;
            unit /= self.width as u64 + 1;
            if column == self.width {
                continue;
            }
            if (u64::from(open) & !part.attacked(row)) >> column & 1 == 0 {
                return None;
            }
            if self.is_mirrored && images == 1 && 2 * column + 1 != self.width {
                images = (2 * column < self.width).then_some(2)?;
            }
            part = part.with(row, 1 << column);
        }
        (part.queens <= self.queens).then_some((part, images))
    }
}

impl Count for Meet {
    fn split(&self) -> String {
        format!("meet-1-{}", self.top_rows)
    }

    fn units(&self) -> u64 {
        (self.width as u64 + 1).pow(self.fixed_rows() as u32)
    }

    fn most_workers(&self, memory: u64) -> u64 {
        // Its copy of the bottoms, the sieve's copy of that, and about as much again for the tops.
        let bottoms: usize = self.bottoms.iter().map(Vec::len).sum();
        memory / (3 * size_of::<u64>() * bottoms.max(1)) as u64
    }

    fn worker(&self) -> CountWorker<'_> {
        let mut pairs = Pairs::new(Simd::best());
        let (mut tops, mut bottoms) = (vec![Vec::new(); self.queens + 1], self.bottoms.clone());
        Box::new(move |unit, watch| {
            let Some((part, images)) = self.start(shuffled(unit, self.units())) else {
                return Ok(0);
            };
            tops.iter_mut().for_each(Vec::clear);
            let (rows, bottom_rows) =
                (self.fixed_rows()..self.top_rows, self.rows.len() - self.top_rows);
            let mut unlimited = u64::MAX;
            let _ = self.collect(part, rows, bottom_rows, &mut tops, &mut unlimited);
            let sizes = tops.iter_mut().zip(bottoms.iter_mut().rev());
            sizes.map(|(tops, bottoms)| Ok(images * pairs.count(tops, bottoms, watch)?)).sum()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Control,
        search::testing::{assert_counts, for_all, problems},
    };

    #[test]
    fn it_matches_the_oracle_wherever_the_board_is_cut() {
        for_all(
            200,
            (problems(proptest::collection::vec(1..=7usize, 2)), 0..20u32),
            |(problem, bits)| {
                let (problem, control) =
                    (problem.with_torus(false), Control::new().with_memory(1 << bits));
                let meet =
                    Meet::new(&Remainder::new(&problem).unwrap(), &Watch::new(&control)).unwrap();
                assert_counts(&meet, &problem);
            },
        );
    }
}
