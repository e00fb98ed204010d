//! The program's input options, and its own output read back.

use assert_cmd::cargo::cargo_bin_cmd;

/// The status, standard output and standard error.
fn queens(arguments: &str, input: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("queens")
        .args(arguments.split_whitespace())
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn diagrams_are_read_back() {
    for (options, position) in [
        ("--board 6", ""),
        ("--board 10", "a1 c2 --block j10 --block 4,4"),
        ("--board 1x4", ""),
        ("--board 3x1 --base 1", ""),
        ("--board 2x2 --queens 1", ""),
        ("--board 3 --queens 0", ""),
        ("--board 2x28", "a1"),
        ("--board 2x3x3 --queens 2", "0,0,0"),
        ("--board 3x2x1 --queens 2 --base 1", ""),
        ("--board 12x1x2 --queens 1", ""),
        ("--board 2x2x2 --queens 0", ""),
        ("--board 2x2x2x3 --queens 2", "0,0,0,0 --block 1,1,1,2"),
    ] {
        let (_, diagrams, _) = queens(&format!("solve {options} {position}"), "");
        let (status, verdict, remarks) =
            queens(&format!("verify - --all {options} {position}"), &diagrams);
        assert_eq!((status, remarks.as_str()), (0, ""), "{options}: {verdict}\n{diagrams}");

        let first = format!("solve --limit 1 {options} {position}");
        let (diagram, expected) =
            (queens(&first, "").1, queens(&format!("{first} --format json"), "").1);
        let found = queens(&format!("solve --input - --format json {options}"), &diagram);
        assert_eq!(found, (0, expected, String::new()), "{options}\n{diagram}");
    }
}

#[test]
fn arguments_and_files_add_up() {
    for (arguments, input, count) in [
        ("b4 d5", "", 2),
        ("--from codes 25 35 --block 48", "", 1),
        ("--input - d5", "4,1", 2),
        ("--input - --base 1 --block 2,1", "5 2\n4 4", 1),
        ("--input - --star queen --cross empty", "x*xx\nxxxx\nxxxx\nxxxx", 1),
        ("--input -", "letting n = 4\nletting blocks = [[1,2],\n]", 1),
    ] {
        assert_eq!(
            queens(&format!("count {arguments}"), input),
            (0, format!("{count}\n"), String::new()),
            "{arguments}"
        );
    }
}

#[test]
fn refusals_have_status_2_and_say_where() {
    for (arguments, input, expected) in [
        ("count 25 35", "", "SQUARES: line 1, column 1: \"25 35\" could be"),
        ("count --from codes b4", "", "expected a code"),
        ("count --block z9", "", "--block: line 1, column 1"),
        ("count --input - --board 5", "4/4/4/4", "standard input: line 1, column 1"),
        ("count --input no-such-file", "", "cannot open no-such-file"),
        ("verify - --input -", "", "cannot both"),
        ("verify - --board 4", "1 3 0 2\n??", "line 2, column 1"),
    ] {
        let (status, output, error) = queens(arguments, input);
        assert!(
            status == 2 && output.is_empty() && error.contains(expected),
            "{arguments}: {error}"
        );
    }
}

#[test]
fn verify_names_a_cell_off_the_board_and_goes_on() {
    let (status, verdict, remarks) =
        queens("verify - --format json", "My solver\n1 3 0 2\n2 0 3 9\n1 3 0 2\n");
    let verdict: serde_json::Value = serde_json::from_str(&verdict).unwrap();
    assert_eq!(status, 1);
    assert_eq!(
        verdict["faults"][0]["reason"],
        "\"9\" is not on the 4x4 board: expected a column from 0 to 3"
    );
    assert_eq!(verdict["faults"][1]["line"], 4);
    assert!(remarks.contains("My solver") && remarks.contains("4x4"), "{remarks}");
}

#[test]
fn one_from_serves_the_position_and_the_solutions() {
    for format in ["squares", "columns", "codes", "grid"] {
        let (_, solutions, _) = queens(&format!("solve b4 d5 --format {format}"), "");
        assert_eq!(queens("verify - --all --from codes 25 35", &solutions).0, 0, "{format}");
    }
}
