//! The verdict, as text or JSON.

use std::{env, io::Write};

use chessqueens::{
    check::{Defect, Finding, Question},
    render::json,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    args::Report,
    console::{Console, counted},
    failure::Failure,
    solver::{self, Program, Reply, Trouble},
};

pub fn print_pass(checked: u64, format: Report, mut console: &Console) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Pass {
        ok: bool,
        checked: u64,
    }
    match format {
        Report::Text => writeln!(console, "ok: right on {}", counted(checked.into(), "position"))?,
        Report::Json => console.print_json(&Pass { ok: true, checked })?,
    }
    Ok(console.summarise("judged")?)
}

pub fn print_fault(
    finding: &Finding<Reply>,
    positions: u64,
    program: &Program,
    format: Report,
    console: &Console,
) -> Result<(), Failure> {
    refuse_if_flood_may_be_right(finding, program)?;
    let repeat = match finding.reply.is_one_of_many {
        true => solver::quoted(env::args_os()),
        false => solver::pipeline(&program.input.text(finding.problem.given())?, &program.command),
    };
    let printed = match format {
        Report::Text => print_text(finding, positions, program, &repeat, console),
        Report::Json => console.print_json(&members(finding, program, &repeat)),
    };
    // The status must say "wrong" even to a reader that has closed the pipe.
    Err(Failure::Negative(printed.err().map(|error| format!("cannot write the output: {error}"))))
}

fn refuse_if_flood_may_be_right(
    finding: &Finding<Reply>,
    program: &Program,
) -> Result<(), Failure> {
    let solutions = match finding.question {
        Question::Count => 0,
        _ => finding.count.unwrap_or(finding.solutions.len() as u128),
    };
    let bytes_of_spaced_grid = 2 * u128::from(finding.problem.shape().cell_count());
    if finding.reply.trouble == Some(Trouble::Flood)
        && solutions.saturating_mul(bytes_of_spaced_grid) > program.output.most_bytes as u128
    {
        return Err(Failure::Refused(format!(
            "the solver's output is past a sixteenth of the memory budget, as {} may rightly be; \
             raise --memory, or use --answer count",
            counted(solutions, "solution")
        )));
    }
    Ok(())
}

/// What explains a fault that no position shows by itself.
fn note(reply: &Reply) -> Option<&'static str> {
    reply.is_one_of_many.then_some(match reply.trouble {
        Some(Trouble::Timeout) => {
            "it is right on this position alone; does it flush its output after each line?"
        }
        _ => {
            "it is right on this position alone; does it keep state between positions, \
             or print other than one line for each?"
        }
    })
}

fn print_text(
    finding: &Finding<Reply>,
    positions: u64,
    program: &Program,
    repeat: &str,
    mut console: &Console,
) -> std::io::Result<()> {
    let reply = &finding.reply;
    writeln!(console, "failed: wrong on position {} of {positions}", finding.checked)?;
    writeln!(console, "{}", finding.describe(program.input.base))?;
    let status = reply.status.filter(|status| !status.success() && reply.trouble.is_none());
    for (label, lines) in [
        ("stdout:", reply.output_lines()),
        ("stderr:", reply.error_lines()),
        ("ended:", Vec::from_iter(status.map(|status| format!("with {status}")))),
        ("read:", reply.remarks.clone()),
        ("note:", Vec::from_iter(note(reply).map(String::from))),
        ("repeat:", vec![repeat.into()]),
    ] {
        for (place, line) in lines.iter().enumerate() {
            writeln!(console, "{:<10}{line}", if place == 0 { label } else { "" })?;
        }
    }
    Ok(())
}

fn members(finding: &Finding<Reply>, program: &Program, repeat: &str) -> Value {
    let (shape, base, reply) = (finding.problem.shape(), program.input.base, &finding.reply);
    let cells = |cells: &[_]| json!(json::cells(shape, base, cells));
    let number =
        |count: u128| u64::try_from(count).map_or_else(|_| json!(count as f64), Value::from);
    let fault = |defect: &Defect| match defect {
        Defect::Failed(reason) => json!({"kind": reply.trouble, "reason": reason}),
        Defect::Invalid(queens, fault) => {
            let reason = fault.describe(shape, base);
            json!({"kind": "invalid", "queens": cells(queens), "reason": reason})
        }
        Defect::Extra(queens, _) => json!({"kind": "extra", "queens": cells(queens)}),
        Defect::Repeated(queens) => json!({"kind": "repeated", "queens": cells(queens)}),
        Defect::Missing(queens) => json!({"kind": "missing", "queens": cells(queens)}),
        Defect::WrongCount(count) => json!({"kind": "count", "got": number(*count)}),
        _ => json!({"kind": "other"}),
    };
    json!({
        "ok": false,
        "checked": finding.checked,
        "board": shape.sides(),
        "base": base as u8,
        "queens": cells(finding.problem.given()),
        "expected": {
            "count": finding.count.map(number),
            "count_text": finding.count.map(|count| count.to_string()),
            "solutions": Vec::from_iter(finding.solutions.iter().map(|one| cells(one))),
        },
        "faults": Vec::from_iter(finding.defects.iter().map(fault)),
        "stdout": reply.output_lines(),
        "stderr": reply.error_lines(),
        "note": note(reply),
        "repeat": repeat,
    })
}
