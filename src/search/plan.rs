//! The one place that picks an engine.

use super::{
    cells,
    classes::{Burnside, Representatives},
    flat::{branch, construct, local, meet::Meet, remainder::Remainder, sweep::Sweep},
    halves,
    known::known,
    linear, run,
    stack::Stacking,
    watch::{Halt, Watch},
    work::{Count, Known, List, Tally},
};
use crate::{Cell, Error, Problem, problem::group::Group};

/// The work that counts the solutions of `problem`, or their classes if it is unique.
pub(crate) fn count<'a>(problem: &'a Problem, watch: &Watch) -> Result<Box<dyn Count + 'a>, Halt> {
    if let Some(known) = known(problem)? {
        return Ok(Box::new(Tally(up_to_symmetry(Box::new(known), symmetries(problem)?))));
    }
    let Some(remainder) = Remainder::new(problem) else {
        return match symmetries(problem)? {
            None => count_solid(problem, watch),
            group => Ok(Box::new(Tally(up_to_symmetry(list_solid(problem, watch)?, group)))),
        };
    };
    let all = count_flat(&remainder, watch)?;
    if !problem.is_unique() {
        return Ok(all);
    }
    let mut kept = vec![all];
    for &motion in &Group::of_problem(problem)?.motions()[1..] {
        kept.push(branch::count_kept_by(&remainder, motion, watch)?);
    }
    Ok(Box::new(Burnside { kept }))
}

/// The work that lists the solutions of `problem`, or their representatives if it is unique.
pub(crate) fn list<'a>(problem: &'a Problem, watch: &Watch) -> Result<Box<dyn List + 'a>, Halt> {
    let group = symmetries(problem)?;
    let all: Box<dyn List> = if let Some(known) = known(problem)? {
        Box::new(known)
    } else if let Some(sweep) = Sweep::new(problem) {
        Box::new(sweep)
    } else if let Some(remainder) = Remainder::new(problem) {
        let listing = branch::list(&remainder, watch, || find(problem, watch))?;
        listing.unwrap_or_else(|| Box::new(Known(Vec::new())))
    } else {
        list_solid(problem, watch)?
    };
    Ok(up_to_symmetry(all, group))
}

/// One solution of `problem`, by the quickest way. On a flat board it is the first of the listing.
pub(crate) fn find(problem: &Problem, watch: &Watch) -> Result<Option<Vec<Cell>>, Halt> {
    let group = symmetries(problem)?;
    let found = if let Some(Known(solutions)) = known(problem)? {
        solutions.into_iter().next()
    } else if let Some(sweep) = Sweep::new(problem) {
        run::first(&sweep, watch)?
    } else if let Some(remainder) = Remainder::new(problem) {
        find_flat(&remainder, watch)?
    } else {
        find_solid(problem, watch)?
    };
    Ok(match group {
        Some(group) => found.map(|solution| group.representative(&solution)),
        None => found,
    })
}

fn symmetries(problem: &Problem) -> Result<Option<Group>, Error> {
    problem.is_unique().then(|| Group::of_problem(problem)).transpose()
}

fn up_to_symmetry<'a>(all: Box<dyn List + 'a>, group: Option<Group>) -> Box<dyn List + 'a> {
    match group {
        Some(group) => Box::new(Representatives { all, group }),
        None => all,
    }
}

// The rest choose for all of a problem's solutions, whether or not it is unique.

fn count_flat<'a>(remainder: &Remainder<'a>, watch: &Watch) -> Result<Box<dyn Count + 'a>, Halt> {
    let (problem, side) = (remainder.problem, remainder.width);
    let is_classic =
        remainder.height == side && problem.is_full() && problem.is_bare() && !problem.is_torus();
    if is_classic && halves::SIDES.contains(&side) {
        return Ok(halves::count(side, watch));
    }
    // A search that is one unit has already finished.
    let search = branch::count(remainder, watch)?;
    if search.units() > 1
        && let Some(meet) = Meet::if_quicker(remainder, watch)?
    {
        return Ok(Box::new(meet));
    }
    Ok(search)
}

/// Tries the methods from the cheapest up. Only those that prove it may answer `None`.
fn find_flat(remainder: &Remainder, watch: &Watch) -> Result<Option<Vec<Cell>>, Halt> {
    let queens = remainder.left as u64;
    let is_narrow = remainder.height.max(remainder.width) <= 64;
    if is_narrow && queens <= 24 {
        return branch::find(remainder, watch, || Ok(None));
    }
    let problem = remainder.problem;
    let constructed =
        if problem.is_torus() { linear::find(problem, watch)? } else { construct::find(problem) };
    if constructed.is_some() {
        return Ok(constructed);
    }
    // Turns of local search. The wider the board, the less hope there is for exact search.
    let briefly = 16 * queens + if is_narrow { 0 } else { 1000 };
    let at_length =
        if is_narrow { 32 * queens } else { (queens.min(1 << 9).pow(3) / 8).max(64 * queens) };
    if let Some(solution) = local::find(remainder, briefly, watch)? {
        return Ok(Some(solution));
    }
    if remainder.lacks_lines(watch)? {
        return Ok(None);
    }
    let persist = || local::find(remainder, at_length, watch);
    match branch::find(remainder, watch, persist) {
        Err(Halt::Failed(error)) if matches!(*error, Error::PastLimit(_)) => {
            let cause = format!("local search found no solution, which proves nothing; {error}");
            persist()?.map(Some).ok_or(Error::PastLimit(cause).into())
        }
        answer => answer,
    }
}

fn count_solid<'a>(problem: &'a Problem, watch: &Watch) -> Result<Box<dyn Count + 'a>, Halt> {
    match Stacking::new(problem, watch)? {
        Some(stacking) => Ok(Box::new(stacking)),
        None => cells::count(problem, watch),
    }
}

fn list_solid<'a>(problem: &'a Problem, watch: &Watch) -> Result<Box<dyn List + 'a>, Halt> {
    match Stacking::new(problem, watch)? {
        Some(stacking) => Ok(Box::new(stacking)),
        None => cells::list(problem, watch),
    }
}

fn find_solid(problem: &Problem, watch: &Watch) -> Result<Option<Vec<Cell>>, Halt> {
    if let Some(solution) = linear::find(problem, watch)? {
        return Ok(Some(solution));
    }
    match Stacking::new(problem, watch)? {
        Some(stacking) => run::first(&stacking, watch),
        None => cells::find(problem, watch),
    }
}
