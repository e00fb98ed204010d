//! Which problems are drawn from uniformly. `RandomSolutions::is_uniform` states it for users.

use super::darts::Darts;
use crate::{
    Problem,
    problem::group::Group,
    search::{
        games::few::{free_lines, has_few_solutions},
        plan,
        runtime::{Halt, Watch},
    },
};

/// How a uniform draw begins.
pub(super) enum Uniform {
    Darts,
    Lottery,
}

pub(super) fn uniform_method(
    problem: &Problem,
    group: Option<&Group>,
    watch: &Watch,
) -> Result<Option<Uniform>, Halt> {
    /// In a small box, darts hit too seldom unless it has more solutions than this.
    const MOST_TO_LIST: u128 = 1 << 23;
    let is_settled = problem.given().len() as u64 >= problem.queens()
        || problem.queens() > problem.shape().capacity()
        || problem.fault_in_given(&mut watch.steps())?.is_some();
    if is_settled || has_few_solutions(problem, watch)? {
        return Ok(Some(Uniform::Lottery));
    }
    let most_lines = if problem.is_full() && !problem.is_torus() { 16 } else { 13 };
    let is_small_plane = free_lines(problem).is_some_and(|lines| lines <= most_lines);
    if is_small_plane || Darts::hit_often(problem, group, watch)? {
        return Ok(Some(Uniform::Darts));
    }
    let sides = || problem.shape().sides().iter().filter(|&&side| side > 1);
    if sides().count() > 3 || sides().any(|&side| side > 5) {
        return Ok(None);
    }
    let all = plan::total(&problem.clone().with_unique(false), watch)?;
    Ok(Some(if all <= MOST_TO_LIST { Uniform::Lottery } else { Uniform::Darts }))
}
