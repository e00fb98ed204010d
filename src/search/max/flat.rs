//! The maximum on a flat board, by asking `find` for so many queens.

use std::time::{Duration, Instant};

use super::Maximum;
use crate::{
    Cell, Control, Error, Problem,
    kernel::Random,
    problem::lines::gcd,
    search::watch::{Halt, Watch},
};

/// Improves `record` until it is proved, or one more queen is past what `find` can decide.
///
/// The bound itself is asked for first, as it nearly always fits. While that is undecided, fewer
/// queens are tried, with patience that doubles. The clock only orders the questions: the last
/// placement is always `find`'s own for the maximum, or the one that `record` came with.
pub(super) fn settle(
    problem: &Problem,
    record: &mut Maximum,
    control: &Control,
) -> Result<(), Error> {
    let mut patience = Duration::from_millis(250) + Duration::from_micros(2 * record.upper_bound);
    let mut queens = record.upper_bound;
    while !record.is_proved() {
        let one_more = record.placement.len() as u64 + 1;
        let mut attempt = control.clone();
        if one_more < record.upper_bound {
            let end = Instant::now().checked_add(patience);
            attempt.deadline = control.deadline.into_iter().chain(end).min();
        }
        match problem.clone().with_queens(queens).find(&attempt) {
            Ok(Some(placement)) => {
                record.placement = placement;
                queens = (queens + 1).midpoint(record.upper_bound);
            }
            Ok(None) => (record.upper_bound, queens) = (queens - 1, queens - 1),
            Err(_) if control.check().is_err() => return control.check(),
            Err(Error::TimedOut | Error::PastLimit(_)) if queens > one_more => {
                queens = one_more.midpoint(queens);
            }
            Err(Error::PastLimit(cause)) => {
                Watch::new(control).remark(&format!("{queens} queens are undecided: {cause}"));
                break;
            }
            Err(Error::TimedOut) => {
                (patience, queens) = (patience.saturating_mul(2), record.upper_bound);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Adds a queen to nearly every row of `record`, in linear time, by a few random tries for each.
pub(super) fn fill_greedily(
    problem: &Problem,
    record: &mut Maximum,
    watch: &Watch,
) -> Result<(), Halt> {
    const TRIES: usize = 32;
    let Some((rows, columns)) = problem.shape().flat() else { return Ok(()) };
    let diagonals = if problem.is_torus() { gcd(rows, columns) } else { rows + columns };
    watch.check_memory("the table of lines", (16 * (rows + columns)) as u64)?;
    let lines = |row: usize, column: usize| {
        [row, column, (row + column) % diagonals, (row + columns - column) % diagonals]
    };
    let mut is_held = [rows, columns, diagonals, diagonals].map(|lines| vec![false; lines]);
    let hold = |is_held: &mut [Vec<bool>; 4], lines: [usize; 4]| {
        is_held.iter_mut().zip(lines).for_each(|(is_held, line)| is_held[line] = true);
    };
    for &queen in &record.placement {
        let point = problem.shape().point(queen);
        hold(&mut is_held, lines(point[0], point[1]));
    }

    let mut free: Vec<usize> = (0..columns).filter(|&column| !is_held[1][column]).collect();
    let (mut random, mut pulse) = (Random(0), watch.pulse(1 << 10));
    let ended = (0..rows).try_for_each(|row| {
        let cell = |column| -> Cell { problem.shape().cell_at(&[row, column]) };
        let fits = |column| {
            is_held.iter().zip(lines(row, column)).all(|(is_held, line)| !is_held[line])
                && !problem.is_blocked(cell(column))
        };
        let mut tries = (0..TRIES.min(4 * free.len())).map(|_| random.below(free.len()));
        if let Some(place) = tries.find(|&place| fits(free[place])) {
            let column = free.swap_remove(place);
            hold(&mut is_held, lines(row, column));
            record.placement.push(cell(column));
        }
        pulse.step()
    });
    record.placement.sort_unstable();
    ended
}
