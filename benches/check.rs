//! Many positions in one process, and the judge, in Y15: `cargo bench --bench check [-- NAME]`.

mod common;

use std::{fs, path::Path, process::Command};

use chessqueens::{
    Base, Board, Problem,
    check::cross_check,
    completions,
    notation::{Format, Writer},
    oracle,
};

const PROGRAM: &str = env!("CARGO_BIN_EXE_queens");
const POSITIONS: usize = 118_969;

/// What the program prints to a file, in which `SELF` stands for the program and `FILE` for `input`.
fn run(arguments: &str, input: &Path) -> String {
    let output = tempfile::NamedTempFile::new().unwrap();
    let mut program = Command::new(PROGRAM);
    program.args(arguments.split(' ').map(|word| match word {
        "SELF" => PROGRAM.as_ref(),
        "FILE" => input.as_os_str(),
        word => word.as_ref(),
    }));
    assert!(program.stdout(output.reopen().unwrap()).status().unwrap().success());
    fs::read_to_string(output).unwrap()
}

/// Every position, each on a line.
fn written(format: Format) -> Vec<u8> {
    let (problem, mut text) = (Problem::from(Board::EMPTY), Vec::new());
    oracle::for_each_position(|board| {
        let queens = Problem::from(board).given().to_vec();
        if queens.is_empty() {
            return text.extend(b"[]\n");
        }
        Writer::new(&mut text, &problem, format, Base::Zero).unwrap().write(&queens).unwrap();
    });
    text
}

fn main() {
    let mut counts = String::new();
    oracle::for_each_position(|board| counts += &format!("{}\n", oracle::count(board)));
    let file = tempfile::NamedTempFile::new().unwrap();
    let file = file.path();

    for (format, from) in [
        (Format::Codes, " --from codes"),
        (Format::Columns, " --from columns"),
        (Format::Fen, ""),
        (Format::Json, ""),
        (Format::Mask, ""),
        (Format::Squares, ""),
    ] {
        fs::write(file, written(format)).unwrap();
        common::report_in_y15(&format!("count --each, all as {format:?}"), 2, || {
            assert!(run(&format!("count --each --input FILE{from}"), file) == counts);
        });
    }
    for (name, arguments) in
        [("solve --each, all as squares", "solve --each --input FILE"), ("cases, all", "cases")]
    {
        common::report_in_y15(name, 2, || {
            let cases = run(arguments, file);
            assert_eq!(cases.lines().count(), POSITIONS);
            assert!(cases.starts_with(r#"{"board":[8,8],"queens":[],"count":92,"#));
        });
    }
    for (name, arguments) in [
        ("judge --each --all, counts", "judge --each --all --answer count -- SELF count --each"),
        ("judge --each --all, solutions", "judge --each --all -- SELF solve --each"),
        ("judge, 500 starts", "judge -- SELF solve --input - --format squares"),
    ] {
        common::report_in_y15(name, 1, || assert!(run(arguments, file).starts_with("ok: ")));
    }
    common::report_in_y15("cross_check, all", 1, || {
        cross_check(|board| Vec::from_iter(completions(board).iter().map(|one| one.board())));
    });
}
