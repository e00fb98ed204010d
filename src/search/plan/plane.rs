//! The engine for a count or a hint on a flat board.

use super::split::{Engine, Planned, Split};
use crate::{
    Cell, Problem,
    problem::group::Group,
    search::{
        hint::Hint,
        plane::{
            Meet, Remainder, branch,
            join::{self, AnyBoard, EmptySquare},
            torus,
        },
        runtime::{self, Halt, Watch, within_limits},
    },
};

/// The quickest count of all the solutions.
pub(super) fn quickest<'a>(
    remainder: &Remainder<'a>,
    branching: &branch::Root<'a>,
    watch: &Watch,
) -> Result<Planned<'a>, Halt> {
    /// With so few queens and columns to spare, one list of bottoms for all tops beats the join.
    const MOST_QUEENS_TO_MEET: usize = 12;
    for engine in [Engine::Halves, Engine::Torus] {
        if let Some(planned) = named(engine.into(), remainder, branching, watch)? {
            return Ok(planned);
        }
    }
    // A search that is one unit has already finished.
    let search = branching.count(watch)?;
    if search.units() == 1 {
        return Ok((Engine::Branch.into(), search));
    }
    let cut = worth_joining(remainder, branching, watch)?;
    let would_rather_join = cut
        .as_ref()
        .is_some_and(|cut| cut.spare_columns() <= 1 || remainder.left > MOST_QUEENS_TO_MEET);
    if !would_rather_join
        && remainder.has_spare_line()
        && let Some(meet) = worth_meeting(remainder, watch)?
    {
        return Ok(meeting(meet));
    }
    Ok(match cut {
        Some(cut) => (Engine::Quadrants.into(), join::count(cut, watch)),
        None => (Engine::Branch.into(), search),
    })
}

/// The count by the engine of `split`, if that takes the board.
pub(super) fn named<'a>(
    split: Split,
    remainder: &Remainder<'a>,
    branching: &branch::Root<'a>,
    watch: &Watch,
) -> Result<Option<Planned<'a>>, Halt> {
    let work = match (split.engine, split.cut) {
        (Engine::Halves, _) => {
            EmptySquare::new(remainder.problem).map(|cut| join::count(cut, watch))
        }
        (Engine::Quadrants, _) => AnyBoard::new(remainder).map(|cut| join::count(cut, watch)),
        (Engine::Torus, _) => torus::count(remainder, branching, watch)?,
        (Engine::Branch, _) => Some(branching.count(watch)?),
        (Engine::Meet, Some(cut)) if Meet::cuts(remainder).contains(&cut) => {
            return Ok(Some(meeting(Meet::new(remainder, cut, watch)?)));
        }
        _ => None,
    };
    Ok(work.map(|work| (split.engine.into(), work)))
}

/// The hint of a full problem by the join, where that beats a listing and fits the budget.
pub(crate) fn hint(problem: &Problem, watch: &Watch) -> Result<Option<Hint>, Halt> {
    /// With fewer queens to add, a listing is done at once.
    const FEWEST_QUEENS: usize = 9;
    let is_worth_a_look = |remainder: &Remainder| {
        remainder.left >= FEWEST_QUEENS && remainder.height.max(remainder.width) <= 64
    };
    let Some(remainder) = Remainder::new(problem, watch)?.filter(is_worth_a_look) else {
        return Ok(None);
    };
    let work = match EmptySquare::new(problem) {
        Some(cut) => join::uses(cut, watch),
        None => worth_joining(&remainder, &branch::root(&remainder, watch)?, watch)?
            .and_then(|cut| join::uses(cut, watch)),
    };
    let (shape, Some(work)) = (problem.shape(), work) else { return Ok(None) };
    let tallied = within_limits(runtime::uses(&*work, shape.cell_count() as usize, watch))?;
    let Some((solutions, tallied)) = tallied else { return Ok(None) };
    // A solution may have been tallied for its images too, so each cell gets the mean of its own.
    let group = Group::of_problem(problem, || watch.check())?;
    let mean = |cell: Cell| {
        let images = group.motions().iter().map(|motion| motion.apply(shape, cell));
        images.map(|image| tallied[image.0 as usize]).sum::<u64>() / group.motions().len() as u64
    };
    let mut uses: Vec<u64> = shape.cells().map(mean).collect();
    problem.given().iter().for_each(|queen| uses[queen.0 as usize] = solutions as u64);
    Ok(Some(Hint { solutions, uses }))
}

/// The join's cut, unless the board is so crowded that branching is done before the join has
/// looked at all its buckets.
fn worth_joining(
    remainder: &Remainder,
    branching: &branch::Root,
    watch: &Watch,
) -> Result<Option<AnyBoard>, Halt> {
    const BUCKET_PAIRS_PER_STEP: f64 = 2.0;
    let Some(cut) = AnyBoard::new(remainder) else { return Ok(None) };
    Ok((cut.bucket_pairs() < BUCKET_PAIRS_PER_STEP * branching.steps(watch)?).then_some(cut))
}

/// The meeting with the most bottoms that can be held.
fn worth_meeting(remainder: &Remainder, watch: &Watch) -> Result<Option<Meet>, Halt> {
    for cut in Meet::cuts(remainder) {
        if let Some(meet) = within_limits(Meet::new(remainder, cut, watch))? {
            // Each unit passes over all the bottoms, which pays only if it has many tops.
            return Ok((meet.fixed_rows() <= 2 || remainder.left >= cut).then_some(meet));
        }
    }
    Ok(None)
}

fn meeting<'a>(meet: Meet) -> Planned<'a> {
    (Split { cut: Some(meet.top_rows), ..Engine::Meet.into() }, Box::new(meet))
}
