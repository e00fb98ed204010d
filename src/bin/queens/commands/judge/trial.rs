//! The search for the smallest position that a program gets wrong.

use std::{ops::ControlFlow, sync::Arc};

use chessqueens::{
    Cell,
    check::{Finding, Suite},
    notation::Format,
};

use crate::{
    failure::Failure,
    solver::{Conversation, Program, Reply, Trouble},
};

type Found = Result<Option<Finding<Reply>>, Failure>;

/// As many short answers as the usual output buffer holds.
const MOST_ANSWERS_LOST: u64 = 4096;

pub fn in_many_runs(suite: &Suite, program: &Program) -> Found {
    smallest_fault(suite, program, |queens| program.run(queens))
}

fn smallest_fault(
    suite: &Suite,
    program: &Program,
    solver: impl Fn(&[Cell]) -> Result<Reply, Failure> + Sync,
) -> Found {
    let first = suite.first_fault_on_threads(program.output.question, &solver)?;
    first.map(|finding| suite.shrink(finding, &solver)).transpose()
}

/// Some solvers skip blank lines, and others split a line into squares. So one that is wrong on
/// the empty board as `[]` starts again, with an empty line.
pub fn in_one_run(suite: &Arc<Suite>, program: &mut Program) -> Found {
    let is_on_empty = |finding: &Finding<Reply>| finding.problem.given().is_empty();
    let has_empty_line = matches!(program.input.format, Some(Format::Squares | Format::Codes));
    let first = converse(suite, program)?;
    if !has_empty_line || !first.as_ref().is_some_and(is_on_empty) {
        return Ok(first);
    }
    let brackets = std::mem::take(&mut program.input.empty);
    match converse(suite, program)? {
        Some(second) if is_on_empty(&second) && second.reply.trouble.is_some() => {
            program.input.empty = brackets;
            Ok(first)
        }
        second => Ok(second),
    }
}

/// A fault in the conversation is pinned, if it can be, on a position that fails by itself.
fn converse(suite: &Arc<Suite>, program: &Program) -> Found {
    let mut conversation = Conversation::about(suite, program)?;
    let Some(fault) = suite.first_fault(program.output.question, |_| conversation.next_reply())?
    else {
        return conversation.finish().map(|_| None);
    };
    drop(conversation);

    // A solver that buffers its output loses answers when it dies, so the cause may come later.
    let may_be_later = matches!(fault.reply.trouble, Some(Trouble::Crash | Trouble::Timeout));
    let before = fault.checked - 1;
    let places = before..before + if may_be_later { MOST_ANSWERS_LOST } else { 1 };
    let (mut suspects, mut place) = (Vec::new(), 0);
    suite.for_each(|queens| {
        suspects.extend(places.contains(&place).then(|| queens.to_vec()));
        place += 1;
        if place == places.end { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let suspects = Suite::of(&program.input.problem, suspects, &program.control)?;
    let alone = smallest_fault(&suspects, program, |queens| Conversation::alone(queens, program))?;
    Ok(Some(alone.map_or(fault, |mut alone| {
        alone.checked += before;
        alone
    })))
}
