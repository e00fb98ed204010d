//! The engine for a count: the quickest for a new one, and the same as before for an old one.

use super::{
    listing::{self, stacking},
    prover::Prover,
    split::{Classes, Engine, Split},
};
use crate::{
    Error, Problem,
    problem::group::Group,
    search::{
        full::Stacking,
        hint::Hint,
        packing::Goal,
        plane::{Meet, Remainder, branch, join},
        runtime::{self, Count, Halt, Known, List, Representatives, Tally, Watch, Weighted},
        settled,
    },
};

/// The work of a count, and the name of its units.
pub(crate) type Planned<'a> = (Split, Box<dyn Count + 'a>);

/// The work that counts the solutions of `problem`, or their classes if it is unique.
pub(crate) fn count<'a>(problem: &'a Problem, watch: &Watch) -> Result<Planned<'a>, Halt> {
    let group = listing::symmetries(problem, watch)?;
    if let Some(known) = settled::solutions(problem, watch)? {
        return Ok(by_listing(Engine::Settled, Box::new(known), group));
    }
    if let Some(remainder) = Remainder::new(problem, watch)? {
        let branching = branch::root(&remainder, watch)?;
        let all = on_plane(&remainder, &branching, watch)?;
        return by_burnside(all, &branching, group, watch);
    }
    match (stacking(problem, watch)?, group) {
        (Some(stacking), None) => Ok((Engine::Stack.into(), Box::new(stacking))),
        (Some(stacking), group) => Ok(by_listing(Engine::Stack, Box::new(stacking), group)),
        (None, group) => by_packing(problem, None, group, watch),
    }
}

/// As [`count`], in the units of `split`, whatever would be chosen today.
pub(crate) fn count_by<'a>(
    split: Split,
    problem: &'a Problem,
    watch: &Watch,
) -> Result<Box<dyn Count + 'a>, Halt> {
    let misfit = || Error::Invalid(format!("the split {split} does not fit this problem"));
    let group = listing::symmetries(problem, watch)?;
    let (made, work) = match (split.engine, settled::solutions(problem, watch)?) {
        (_, Some(known)) => by_listing(Engine::Settled, Box::new(known), group),
        (Engine::Halves | Engine::Branch | Engine::Meet, None) => {
            let remainder = Remainder::new(problem, watch)?.ok_or_else(misfit)?;
            let branching = branch::root(&remainder, watch)?;
            let all = match (split.engine, split.cut) {
                (Engine::Halves, _) if join::takes(problem) => halves(&remainder, watch),
                (Engine::Meet, Some(cut)) if Meet::cuts(&remainder).contains(&cut) => {
                    meeting(Meet::new(&remainder, cut, watch)?)
                }
                (Engine::Branch, _) => (Engine::Branch.into(), branching.count(watch)?),
                _ => return Err(misfit().into()),
            };
            by_burnside(all, &branching, group, watch)?
        }
        (Engine::Stack, None) if !Stacking::takes(problem) => return Err(misfit().into()),
        (Engine::Stack, None) => match Box::new(Stacking::new(problem, watch)?) {
            stacking if group.is_none() => (Engine::Stack.into(), stacking as _),
            stacking => by_listing(Engine::Stack, stacking, group),
        },
        (Engine::Settled | Engine::Graph | Engine::Layers | Engine::Sparse, None) => {
            by_packing(problem, Some(split.engine), group, watch)?
        }
    };
    if made.to_string() == split.to_string() { Ok(work) } else { Err(misfit().into()) }
}

/// How many solutions of `problem`, which is not unique, use each cell.
pub(crate) fn hint(problem: &Problem, watch: &Watch) -> Result<Hint, Halt> {
    let cells = problem.shape().cell_count();
    let bytes = cells * size_of::<u64>() as u64;
    watch.check_memory("the hint's counts", 2 * bytes)?;
    let work = Tally(listing::list(problem, &watch.with_memory(watch.memory() - bytes))?);
    let (solutions, uses) = runtime::uses(&work, cells as usize, watch)?;
    Ok(Hint { solutions, uses })
}

/// The quickest count of all the solutions on a flat board.
fn on_plane<'a>(
    remainder: &Remainder<'a>,
    branching: &branch::Root<'a>,
    watch: &Watch,
) -> Result<Planned<'a>, Halt> {
    /// Where every row and column must hold a queen, search beats meeting past this many.
    const MOST_TO_MEET_WITH_NO_SPARE: usize = 14;
    if join::takes(remainder.problem) {
        return Ok(halves(remainder, watch));
    }
    // A search that is one unit has already finished.
    let search = branching.count(watch)?;
    if search.units() > 1
        && (remainder.has_spare_line() || remainder.left <= MOST_TO_MEET_WITH_NO_SPARE)
    {
        for cut in Meet::cuts(remainder) {
            match Meet::new(remainder, cut, watch) {
                // Each unit passes over all the bottoms, which pays only if it has many tops.
                Ok(meet) if meet.fixed_rows() <= 2 || remainder.left >= cut => {
                    return Ok(meeting(meet));
                }
                Ok(_) => break,
                Err(halt) if halt.past_limit().is_some() => {}
                Err(halt) => return Err(halt),
            }
        }
    }
    Ok((Engine::Branch.into(), search))
}

fn halves<'a>(remainder: &Remainder, watch: &Watch) -> Planned<'a> {
    (Engine::Halves.into(), join::count(remainder.width, watch))
}

fn meeting<'a>(meet: Meet) -> Planned<'a> {
    (Split { cut: Some(meet.top_rows), ..Engine::Meet.into() }, Box::new(meet))
}

/// The search cell by cell or layer by layer that is `named`, or else the quickest.
fn by_packing<'a>(
    problem: &Problem,
    named: Option<Engine>,
    group: Option<Group>,
    watch: &Watch,
) -> Result<Planned<'a>, Halt> {
    let goal = if group.is_some() { Goal::List } else { Goal::Count };
    Ok(match Prover::new(problem, watch)?.work(goal, named, watch)? {
        None => by_listing(Engine::Settled, Box::new(Known(Vec::new())), group),
        Some((engine, work)) if goal == Goal::Count => (engine.into(), work),
        Some((engine, work)) => by_listing(engine, work, group),
    })
}

fn by_listing<'a>(engine: Engine, all: Box<dyn List + 'a>, group: Option<Group>) -> Planned<'a> {
    let Some(group) = group else { return (engine.into(), Box::new(Tally(all))) };
    let split = Split { classes: Some(Classes::Representatives), ..engine.into() };
    (split, Box::new(Tally(Box::new(Representatives { all, group }))))
}

fn by_burnside<'a>(
    (split, all): Planned<'a>,
    branching: &branch::Root<'a>,
    group: Option<Group>,
    watch: &Watch,
) -> Result<Planned<'a>, Halt> {
    let Some(group) = group else { return Ok((split, all)) };
    let mut kept = vec![(1, all)];
    for &motion in &group.motions()[1..] {
        kept.push((1, branching.count_kept_by(motion, watch)?));
    }
    let classes = Some(Classes::Burnside { has_symmetries: kept.len() > 1 });
    Ok((Split { classes, ..split }, Box::new(Weighted::new(kept, group.motions().len() as u128))))
}
