use std::{
    io::{self, Write},
    path::PathBuf,
};

use chessqueens::{Base, Cell, Problem, Verdict, Verifier, notation::Total, render::json};
use serde::Serialize;

use crate::{
    args::{Report, RunArgs},
    console::{Console, counted},
    failure::Failure,
    input::{self, ProblemArgs, Solutions},
    printer::try_listing,
    supervise,
};

/// Check another solver's solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens verify mine.txt --all
  queens verify mine.txt b4 d5
  ./my-solver 10 | queens verify - --board 10 --all --format json")]
pub struct Args {
    /// The solutions, in any notation or as a solver printed them, or - for standard input
    file: PathBuf,

    /// Also look for solutions that are missing
    #[arg(long)]
    all: bool,

    /// How to print the verdict
    #[arg(long, value_name = "NAME", default_value = "text")]
    format: Report,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: &Args, console: &Console) -> Result<(), Failure> {
    let control = supervise::control(&args.run, console);
    let (problem, mut solutions) = args.problem.problem_and_solutions(&args.file, console)?;
    let origin = input::name(&args.file);
    let mut verifier = Verifier::new(&problem, &control)?;
    let mut findings = Findings::new(&problem, args, console);
    let mut check = || {
        loop {
            let next = solutions.next();
            input::pass_on(&origin, solutions.take_remarks(), console);
            // Ctrl-C also ends the solver that feeds a pipe, which must not pass for its last word.
            supervise::check(&control)?;
            let Some(next) = next else { break };
            let candidate = next.map_err(|error| input::refusal(&origin, &error))?;
            match &candidate.queens {
                Ok(queens) => {
                    let verdict = verifier.judge(candidate.line, queens)?;
                    findings.add_verdict(candidate.line, verdict, &solutions)?
                }
                Err(damage) => findings.add_invalid(damage.line(), damage.cause())?,
            }
        }
        findings.check_total(solutions.stated_total())?;
        if findings.listed() == 0 {
            console.remark("the input holds no solution");
            // With `--all` the missing ones say so.
            if !args.all && problem.find(&control)?.is_some() {
                findings.add_omission(
                    "empty",
                    None,
                    "no solution is listed, but the problem has one",
                )?;
            }
        }
        if args.all {
            try_listing(
                |visit| verifier.for_each_missing(visit),
                |solution| Ok(findings.add_missing(solution, &solutions)?),
            )??;
        }
        Ok(findings.finish()?)
    };
    match check() {
        // A reader that closes the pipe early must not turn faults into a pass.
        Ok(()) | Err(Failure::Output(_)) if findings.faults() > 0 => Err(Failure::Negative(None)),
        Ok(()) => Ok(()),
        Err(failure) => {
            // The failure matters more than whether this could be written.
            let _ = findings.break_off();
            Err(failure)
        }
    }
}

/// Prints each fault as it is found, and the totals at the end.
struct Findings<'a> {
    problem: &'a Problem,
    base: Base,
    format: Report,
    console: &'a Console,
    totals: Totals,
    /// The faults of the list as a whole.
    omissions: u128,
}

/// How many missing solutions the text names.
const MOST_MISSING_SHOWN: u128 = 20;

#[derive(Clone, Copy, Default, Serialize)]
struct Totals {
    valid: u128,
    invalid: u128,
    duplicates: u128,
    /// `None` unless missing solutions are looked for.
    missing: Option<u128>,
}

/// The report without its faults, which are printed as they come, after `BEFORE_FAULTS`.
#[derive(Serialize)]
struct JsonReport {
    faults: [(); 0],
    ok: bool,
    #[serde(flatten)]
    totals: Option<Totals>,
}

const BEFORE_FAULTS: &str = r#"{"faults":["#;

#[derive(Serialize)]
struct FaultAt<'a> {
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    reason: &'a str,
}

#[derive(Serialize)]
struct Missing<T> {
    kind: &'static str,
    queens: T,
}

impl<'a> Findings<'a> {
    fn new(problem: &'a Problem, args: &Args, console: &'a Console) -> Self {
        let totals = Totals { missing: args.all.then_some(0), ..Totals::default() };
        Self {
            problem,
            base: args.problem.base(),
            format: args.format,
            console,
            totals,
            omissions: 0,
        }
    }

    fn faults(&self) -> u128 {
        let Totals { invalid, duplicates, missing, .. } = self.totals;
        invalid + duplicates + missing.unwrap_or(0) + self.omissions
    }

    fn listed(&self) -> u128 {
        self.totals.valid + self.totals.invalid + self.totals.duplicates
    }

    fn check_total(&mut self, total: Option<Total>) -> io::Result<()> {
        let listed = self.listed();
        let Some(total) = total.filter(|total| total.count != listed) else { return Ok(()) };
        let reason =
            format!("states {}, but the list has {listed}", counted(total.count, "solution"));
        self.add_omission("total", Some(total.line), &reason)
    }

    fn add_omission(&mut self, kind: &str, line: Option<u64>, reason: &str) -> io::Result<()> {
        self.omissions += 1;
        self.print_fault(kind, line, reason)
    }

    fn add_verdict(&mut self, line: u64, verdict: Verdict, text: &Solutions) -> io::Result<()> {
        match verdict {
            Verdict::Invalid(fault) => self.add_invalid(line, &text.describe(fault)),
            Verdict::Duplicate(first) => {
                self.totals.duplicates += 1;
                let class = if self.problem.is_unique() { ", up to symmetry" } else { "" };
                self.print_fault(
                    "duplicate",
                    Some(line),
                    &format!("duplicate of line {first}{class}"),
                )
            }
            _ => {
                self.totals.valid += 1;
                Ok(())
            }
        }
    }

    fn add_invalid(&mut self, line: u64, reason: &str) -> io::Result<()> {
        self.totals.invalid += 1;
        self.print_fault("invalid", Some(line), reason)
    }

    fn print_fault(&mut self, kind: &str, line: Option<u64>, reason: &str) -> io::Result<()> {
        match (self.format, line) {
            (Report::Text, Some(line)) => writeln!(self.console, "line {line}: {reason}"),
            (Report::Text, None) => writeln!(self.console, "{reason}"),
            (Report::Json, _) => self.print_json_fault(&FaultAt { kind, line, reason }),
        }
    }

    fn add_missing(&mut self, solution: &[Cell], text: &Solutions) -> io::Result<()> {
        self.totals.missing = self.totals.missing.map(|missing| missing + 1);
        match self.format {
            Report::Text if self.totals.missing > Some(MOST_MISSING_SHOWN) => Ok(()),
            Report::Text => writeln!(self.console, "missing: {}", text.spell(solution)),
            Report::Json => {
                let queens = json::cells(self.problem.shape(), self.base, solution);
                self.print_json_fault(&Missing { kind: "missing", queens })
            }
        }
    }

    fn print_json_fault(&mut self, fault: &impl Serialize) -> io::Result<()> {
        let before = if self.faults() == 1 { BEFORE_FAULTS } else { "," };
        write!(self.console, "{before}{}", serde_json::to_string(fault)?)
    }

    /// Prints as much of the JSON report as the faults have not.
    fn close_json(&mut self, totals: Option<Totals>) -> io::Result<()> {
        let ok = self.faults() == 0;
        let report = serde_json::to_string(&JsonReport { faults: [], ok, totals })?;
        writeln!(self.console, "{}", &report[if ok { 0 } else { BEFORE_FAULTS.len() }..])
    }

    /// Closes a JSON report that will get no totals.
    fn break_off(&mut self) -> io::Result<()> {
        if self.format == Report::Json && self.faults() > 0 {
            self.close_json(None)
        } else {
            Ok(())
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        let Totals { valid, invalid, duplicates, missing } = self.totals;
        let is_ok = self.faults() == 0;
        if self.format == Report::Json {
            return self.close_json(Some(self.totals));
        }
        if is_ok {
            let complete = if missing.is_some() { ", and that is all of them" } else { "" };
            return writeln!(self.console, "ok: {}{complete}", counted(valid, "valid solution"));
        }
        if let Some(more @ 1..) = missing.map(|missing| missing.saturating_sub(MOST_MISSING_SHOWN))
        {
            writeln!(self.console, "missing: {more} more, which --format json lists")?;
        }
        let missing = missing.map_or(String::new(), |missing| format!(", {missing} missing"));
        writeln!(
            self.console,
            "failed: {valid} valid, {invalid} invalid, {}{missing}",
            counted(duplicates, "duplicate")
        )
    }
}
