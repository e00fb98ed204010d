//! Cross-checks another solver's solutions.

use std::{
    collections::{HashMap, hash_map::Entry},
    fmt,
    ops::ControlFlow,
};

use crate::{Cell, Control, Error, Fault, Problem, problem::group::Group, search::runtime::Watch};

/// What a [`Verifier`] makes of a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Verdict {
    /// It is a solution that was not seen before.
    Valid,
    /// It is no solution.
    Invalid(Fault),
    /// It is the solution on this earlier line or, if the problem is unique, one of its class.
    Duplicate(u64),
}

/// Judges a stream of placements, and then names the solutions that were missing from it.
///
/// ```
/// use chessqueens::{Control, Problem, Shape, Verdict, Verifier};
/// use std::ops::ControlFlow;
///
/// let (problem, control) = (Problem::new(Shape::chessboard()), Control::new());
/// let solution = problem.find(&control)?.unwrap();
///
/// let mut verifier = Verifier::new(&problem, &control)?;
/// assert_eq!(verifier.judge(1, &solution)?, Verdict::Valid);
/// assert_eq!(verifier.judge(2, &solution)?, Verdict::Duplicate(1));
/// assert_eq!(verifier.for_each_missing(|_| ControlFlow::Continue(()))?, 91);
/// # Ok::<(), chessqueens::Error>(())
/// ```
pub struct Verifier<'a> {
    problem: &'a Problem,
    control: &'a Control,
    group: Option<Group>,
    /// The solutions themselves and not hashes of them, so that no verdict rests on luck.
    first_lines: HashMap<Box<[u8]>, u64>,
    bytes_held: u64,
}

impl<'a> Verifier<'a> {
    /// A verifier that has seen nothing yet.
    ///
    /// # Errors
    ///
    /// If the problem is unique and its board has too many symmetries.
    pub fn new(problem: &'a Problem, control: &'a Control) -> Result<Self, Error> {
        let group = problem
            .is_unique()
            .then(|| Group::of_problem(problem, || Ok::<(), Error>(())))
            .transpose()?;
        Ok(Self { problem, control, group, first_lines: HashMap::new(), bytes_held: 0 })
    }

    /// Judges `placement`, in any order; `line` is the caller's number for it.
    ///
    /// # Errors
    ///
    /// If the control stops the work, or the solutions seen outgrow its memory budget.
    pub fn judge(&mut self, line: u64, placement: &[Cell]) -> Result<Verdict, Error> {
        /// The map's slot at its average load, and the allocator's share.
        const BYTES_PER_ENTRY: u64 = 56;
        self.control.check()?;
        if let Err(fault) = self.problem.check(placement) {
            return Ok(Verdict::Invalid(fault));
        }
        let mut solution = placement.to_vec();
        solution.sort_unstable();
        if let Some(group) = &self.group {
            solution = group.representative(solution, || Ok::<(), Error>(()))?;
        }
        match self.first_lines.entry(packed(&solution)) {
            Entry::Occupied(first) => Ok(Verdict::Duplicate(*first.get())),
            Entry::Vacant(slot) => {
                let bytes = self.bytes_held + BYTES_PER_ENTRY + slot.key().len() as u64;
                Watch::new(self.control)
                    .check_memory("the solutions kept to find duplicates", bytes)?;
                self.bytes_held = bytes;
                slot.insert(line);
                Ok(Verdict::Valid)
            }
        }
    }

    /// Visits the solutions that were not judged, until `visit` breaks, and returns how many it
    /// visited. The control's limit does not apply.
    ///
    /// # Errors
    ///
    /// As [`Problem::for_each`].
    pub fn for_each_missing(
        &self,
        mut visit: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<u128, Error> {
        let mut missing = 0;
        self.problem.for_each(&self.control.clone().with_limit(u128::MAX), |solution| {
            if self.first_lines.contains_key(&packed(solution)) {
                return ControlFlow::Continue(());
            }
            missing += 1;
            visit(solution)
        })?;
        Ok(missing)
    }
}

impl fmt::Debug for Verifier<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier").field("valid", &self.first_lines.len()).finish_non_exhaustive()
    }
}

/// The gaps between the cells, seven bits to a byte: one byte a queen on most boards.
fn packed(solution: &[Cell]) -> Box<[u8]> {
    let mut bytes = Vec::with_capacity(solution.len());
    let mut previous = 0;
    for queen in solution {
        let mut gap = queen.index() - std::mem::replace(&mut previous, queen.index());
        while gap >= 0x80 {
            bytes.push(gap as u8 | 0x80);
            gap >>= 7;
        }
        bytes.push(gap as u8);
    }
    bytes.into()
}
