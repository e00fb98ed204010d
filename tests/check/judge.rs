//! `judge`, with the program itself as the solver.

use serde_json::json;

use crate::run::{PROGRAM, Run, verdict};

fn ourselves(arguments: &str) -> Vec<&str> {
    [PROGRAM].into_iter().chain(arguments.split(' ')).collect()
}

#[test]
fn a_right_solver_passes_in_every_notation_and_on_any_board() {
    for (options, solver) in [
        ("", "solve --input -"),
        ("--send codes", "solve --input - --from codes --format codes"),
        ("--send columns --base 1", "solve --input - --from columns --base 1 --format columns"),
        ("--send fen --answer one", "solve --input - --limit 1 --format fen"),
        ("--send mask", "solve --input - --format mask"),
        ("--send json --answer count", "count --input - --format json"),
        ("--send grid --board 6 --block b4", "solve --input - --format grid"),
        ("--send board --board 5 --torus", "solve --input - --torus --format json"),
        ("--board 3x3x3 --queens 4 --unique", "solve --input - --queens 4 --unique"),
        ("--board 99 --answer one", "solve --input - --board 99 --limit 1 --format squares"),
        ("--each", "solve --each"),
        ("--each --base 1 --send json --answer one", "solve --each --limit 1 --base 1"),
        ("--each --answer count --board 6 c1", "count --each --board 6"),
    ] {
        let verdict = verdict(&format!("--sample 12 {options}"), &ourselves(solver));
        assert_eq!(verdict, json!({"ok": true, "checked": 12}), "{options}");
    }
}

#[test]
fn all_takes_every_position() {
    let run = Run::new(
        "judge --each --all --no-attacks --board 4 --answer count --",
        &ourselves("count --each --board 4"),
        "",
    );
    assert_eq!(run.answer(), "ok: right on 87 positions\n");
}

#[test]
fn a_wrong_solver_gets_the_same_verdict_on_any_number_of_threads() {
    // It is right until a queen is given.
    let deaf = ourselves("solve --format squares");
    let first = verdict("--sample 20 --threads 1", &deaf);
    assert_eq!(first["queens"].as_array().unwrap().len(), 1);
    assert_eq!(first["faults"][0]["kind"], "extra");
    assert_eq!(first, verdict("--sample 20 --threads 5", &deaf));
}

#[test]
fn what_cannot_be_judged_is_refused() {
    let solver = ourselves("solve --input - --format squares");
    for (options, command, message) in [
        ("", &["no such solver"][..], "cannot start no such solver: "),
        ("--each", &["no such solver"], "cannot start no such solver: "),
        ("", &[], "<COMMAND>"),
        ("--each --send grid", &solver, "a picture takes several"),
        ("--send mask --board 6", &solver, "exists only on 8x8"),
        ("--all --board 30", &solver, "--sample takes fewer"),
        ("--sample 1 --memory 20kB", &solver, "as 92 solutions may rightly be"),
    ] {
        Run::new(&format!("judge {options} --"), command, "").assert_refused(message);
    }
}
