//! All the positions that a selection chooses from.

use std::ops::{ControlFlow, RangeInclusive};

use super::selection::{Attacks, Selection};
use crate::{Base, Cell, Control, Error, Problem};

pub(super) type Visit<'a> = &'a mut dyn FnMut(&[Cell]) -> ControlFlow<()>;

#[derive(Debug)]
pub(super) struct Space {
    /// Never unique: positions that mirror each other are different tests.
    pub problem: Problem,
    /// The numbers of queens in a position.
    pub sizes: RangeInclusive<usize>,
    pub attacks: Attacks,
    pub control: Control,
}

impl Space {
    pub fn new(problem: &Problem, selection: Selection, control: Control) -> Result<Self, Error> {
        Error::check_limit("the number of queens", problem.queens(), Problem::MAX_QUEENS)?;
        if let Err(fault) = problem.check_given() {
            let cause = fault.describe(problem.shape(), Base::Zero);
            return Err(Error::Invalid(format!("the given queens cannot stand: {cause}")));
        }
        let (fewest, most) = (problem.given().len() as u64, problem.queens());
        let sizes = match selection.queens {
            None => fewest as usize..=most.min(problem.shape().capacity()) as usize,
            Some(size) if (fewest..=most).contains(&size) => size as usize..=size as usize,
            Some(size) => {
                let cause = format!("a position has {fewest} to {most} queens, not {size}");
                return Err(Error::Invalid(cause));
            }
        };
        let problem = problem.clone().with_unique(false);
        Ok(Self { problem, sizes, attacks: selection.attacks, control })
    }

    /// The size of the positions that are the given queens and a pair.
    pub fn size_of_pairs(&self) -> usize {
        self.problem.given().len() + 2
    }

    /// Visits the non-attacking positions, the attacking pairs and `others`, fewest queens first.
    pub fn walk(&self, mut others: &[Vec<Cell>], visit: Visit) -> Result<(), Error> {
        for size in self.sizes.clone() {
            let mut flow = ControlFlow::Continue(());
            let found = self.level(size).for_each(&self.control, |queens| {
                flow = visit(queens);
                flow
            })?;
            if flow.is_continue() && size == self.size_of_pairs() {
                flow = self.walk_pairs(visit)?;
            }
            let (due, later) = others.split_at(others.partition_point(|other| other.len() <= size));
            others = later;
            if flow.is_break() || due.iter().any(|other| visit(other).is_break()) {
                return Ok(());
            }
            if found == 0 && size >= self.size_of_pairs() {
                break;
            }
        }
        let _ = others.iter().try_for_each(|other| visit(other));
        Ok(())
    }

    /// How many non-attacking positions and attacking pairs there are, unless it is over `most`.
    pub fn len(&self, most: u64) -> Result<Option<u64>, Error> {
        let (mut len, most) = (0, u128::from(most));
        // Counting is quick where the level below is known to be small. The first has none below.
        let mut control = self.control.clone().with_limit(most + 1);
        for size in self.sizes.clone() {
            let found = self.level(size).count(&control)?;
            (len, control) = (len + found, self.control.clone());
            if size == self.size_of_pairs() {
                let _ = self.walk_pairs(&mut |_| {
                    len += 1;
                    if len > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                })?;
            }
            if len > most || (found == 0 && size >= self.size_of_pairs()) {
                break;
            }
        }
        Ok((len <= most).then_some(len as u64))
    }

    /// The problem whose solutions are the non-attacking positions of `size` queens.
    fn level(&self, size: usize) -> Problem {
        self.problem.clone().with_queens(size as u64)
    }

    fn walk_pairs(&self, visit: Visit) -> Result<ControlFlow<()>, Error> {
        if self.attacks == Attacks::None {
            return Ok(ControlFlow::Continue(()));
        }
        let given = self.problem.given();
        for first in self.problem.shape().cells().filter(|&cell| self.may_join(given, cell)) {
            self.control.check()?;
            let queens = joined(given, first);
            for second in self.attackers(&queens, first).into_iter().filter(|&cell| cell > first) {
                if visit(&joined(&queens, second)).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The cells where one more queen may join `queens` and attack `victim`, in reading order.
    pub fn attackers(&self, queens: &[Cell], victim: Cell) -> Vec<Cell> {
        let attacked = self.problem.lines().attacked(victim);
        let mut cells: Vec<Cell> = attacked.filter(|&cell| self.may_join(queens, cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn may_join(&self, queens: &[Cell], cell: Cell) -> bool {
        let row_length = self.problem.shape().sides().last().map_or(1, |&side| side as u64);
        let is_taken = match self.attacks {
            Attacks::AcrossRows => {
                let row = |cell: &Cell| cell.index() / row_length;
                queens.binary_search_by_key(&row(&cell), row).is_ok()
            }
            _ => queens.binary_search(&cell).is_ok(),
        };
        !is_taken && !self.problem.is_blocked(cell)
    }
}

/// `queens` and `cell`, in reading order.
pub(super) fn joined(queens: &[Cell], cell: Cell) -> Vec<Cell> {
    let (before, after) = queens.split_at(queens.partition_point(|&queen| queen < cell));
    [before, &[cell], after].concat()
}
