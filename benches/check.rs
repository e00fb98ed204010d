//! Many positions in one process, and the judge, in Y15: `cargo bench --bench check [-- NAME]`.

mod common;

use std::{fs, path::Path, process::Command};

use chessqueens::{check::cross_check, completions, oracle};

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

fn main() {
    let [mut squares, mut masks, mut codes, mut counts] = [const { String::new() }; 4];
    oracle::for_each_position(|board| {
        let names = Vec::from_iter(board.iter().map(|square| square.to_string()));
        squares += &if board.is_empty() { "[]\n".into() } else { names.join(" ") + "\n" };
        let numbers = Vec::from_iter(board.iter().map(|square| square.code().to_string()));
        codes += &if board.is_empty() { "[]\n".into() } else { numbers.join(" ") + "\n" };
        masks += &format!("{:#018x}\n", board.bits());
        counts += &format!("{}\n", oracle::count(board));
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    let file = file.path();

    for (notation, positions) in [("codes", codes), ("masks", masks), ("squares", squares)] {
        fs::write(file, positions).unwrap();
        let from = if notation == "codes" { " --from codes" } else { "" };
        common::report_in_y15(&format!("count --each, all as {notation}"), 2, || {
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
