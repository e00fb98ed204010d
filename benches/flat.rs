//! Flat boards on one thread, in Y15: `cargo bench --bench flat [-- NAME]`.

mod common;

use std::{env, ffi::OsStr, fs, process::Command};

use chessqueens::{
    Base, Control, Problem, Shape,
    notation::{Format, Writer},
};

const MILLION: usize = 1_000_000;

fn square(side: usize) -> Problem {
    Problem::new(Shape::square(side).unwrap())
}

/// A board with `given` queens from a random solution, which the construction does not fit.
fn partly_filled(side: usize, given: usize) -> Problem {
    let corner = square(side).shape().cell(&[0, 0]).unwrap();
    let mut queens =
        square(side).with_given([corner]).unwrap().find(&Control::new()).unwrap().unwrap();
    fastrand::Rng::with_seed(1).shuffle(&mut queens);
    square(side).with_given(queens[..given].iter().copied()).unwrap()
}

fn main() {
    let control = Control::new().with_threads(1);
    // OEIS A348129.
    common::report_in_y15("count 9 on 13x13", 5, || {
        assert_eq!(square(13).with_queens(9).count(&control), Ok(1_845_677_332));
    });

    let listing = tempfile::NamedTempFile::new().unwrap();
    common::report_in_y15("list 14x14 to a file", 11, || {
        let mut program = Command::new(env!("CARGO_BIN_EXE_queens"));
        program.args("solve --board 14 --format columns --threads 1".split(' '));
        assert!(program.stdout(fs::File::create(&listing).unwrap()).status().unwrap().success());
        // 365,596 lines (OEIS A000170) of 32 bytes.
        assert_eq!(fs::metadata(&listing).unwrap().len(), 365_596 * 32);
    });

    // Against another build of the program, which `QUEENS_BEFORE` names.
    let before = env::var_os("QUEENS_BEFORE");
    let compare = |name: &str, arguments: &str, check: &dyn Fn(&[u8])| {
        let time = |program: &OsStr| {
            let mut program = Command::new(program);
            program.args(arguments.split(' ')).stdin(fs::File::open(&listing).unwrap());
            let (output, time) = common::timed(|| program.output().unwrap());
            check(&output.stdout);
            time.as_secs_f64()
        };
        let now = time(env!("CARGO_BIN_EXE_queens").as_ref());
        let gain =
            before.as_deref().map(|before| format!(" {:>9.2} times as fast", time(before) / now));
        println!("{name:<32} {now:>9.4} s{}", gain.unwrap_or_default());
    };
    if common::is_selected("list 14x14 as JSON") {
        compare("list 14x14 as JSON", "solve --board 14 --format json --threads 1", &|json| {
            assert_eq!(json.iter().filter(|&&byte| byte == b'\n').count(), 365_596);
        });
    }
    for side in [MILLION, 10 * MILLION] {
        let name = format!("verify {side} queens");
        if common::is_selected(&name) {
            let (problem, file) = (square(side), fs::File::create(&listing).unwrap());
            let mut writer = Writer::new(file, &problem, Format::Columns, Base::Zero).unwrap();
            writer.write(&problem.find(&control).unwrap().unwrap()).unwrap();
            compare(&name, &format!("verify - --board {side}"), &|verdict| {
                assert_eq!(verdict, b"ok: 1 valid solution\n");
            });
        }
    }

    for given in [0, 1000, MILLION / 2, MILLION - 10_000, MILLION - 20] {
        let name = format!("complete {given} of a million");
        if common::is_selected(&name) {
            let (problem, mut found) = (partly_filled(MILLION, given), None);
            common::report_in_y15(&name, 3, || found = problem.find(&control).unwrap());
            assert_eq!(problem.check(&found.unwrap()), Ok(()));
        }
    }
}
