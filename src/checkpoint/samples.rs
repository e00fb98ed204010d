//! Files that earlier releases wrote, which every later one must finish.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    Shard, file, format,
    ledger::Ledger,
    record::{Record, Split},
};
use crate::{
    Cell, Control, Problem,
    search::{plan, run::count_units, watch::Watch},
    stored,
};

/// Small problems that between them take every split, each with a memory budget.
fn cases() -> Vec<(Problem, u64)> {
    let board = |sides: &str| Problem::new(sides.parse().unwrap());
    let problems = [
        board("8").with_given([Cell(1)]).and_then(|it| it.with_blocked([Cell(30)])).unwrap(),
        board("11"),
        board("12"),
        board("12").with_blocked([Cell(132)]).unwrap(),
        board("14").with_torus(true).with_queens(12).with_given([Cell(0)]).unwrap(),
        board("11x11x11"),
        board("4x4x4").with_queens(5),
        board("5x5x5").with_queens(12),
        board("8").with_unique(true),
        board("12").with_unique(true),
        board("11").with_torus(true).with_unique(true),
        board("4x4x4").with_queens(4).with_unique(true),
    ];
    let cramped = (board("6x6x6").with_queens(3), 8192);
    problems
        .into_iter()
        .map(|problem| (problem, Control::DEFAULT_MEMORY))
        .chain([cramped])
        .collect()
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/checkpoint-1")
}

/// Where the sample of a problem under a split belongs.
fn sample_path(problem: &Problem, split: &str) -> PathBuf {
    folder().join(format!("{}_{}.ckpt", split.replace('/', "+"), problem.shape()))
}

#[test]
fn every_sample_finishes_to_the_count_of_a_fresh_run() {
    let scratch = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(folder()).unwrap() {
        let (sample, copy) = (entry.unwrap().path(), scratch.path().join("copy"));
        fs::write(&copy, fs::read(&sample).unwrap()).unwrap();
        let record = file::read(&sample).unwrap().unwrap();
        assert!(!record.is_finished(), "{sample:?}");
        let control = Control::new().with_memory(record.memory);
        let finished = record.problem.count_with_checkpoint(Shard::WHOLE, &copy, &control);
        let fresh = record.problem.count(&Control::new()).unwrap();
        assert_eq!(finished.map(|share| share.whole()), Ok(fresh), "{sample:?}");
        assert!(fresh > 0, "{sample:?} would pass whatever the units were");
    }
}

#[test]
fn every_split_in_use_has_a_sample() {
    for (problem, memory) in cases() {
        let control = Control::new().with_memory(memory);
        let split = plan::count(&problem, &Watch::new(&control)).unwrap().split();
        let path = sample_path(&problem, &split);
        assert!(path.exists(), "{path:?} is missing: see docs/long-runs.md");
    }
}

#[test]
#[ignore = "writes to tests/samples"]
fn write_missing_samples() {
    fs::create_dir_all(folder()).unwrap();
    for (problem, memory) in cases() {
        let control = Control::new().with_memory(memory).with_threads(1);
        let watch = Watch::new(&control);
        let work = plan::count(&problem, &watch).unwrap();
        let (split, mut ledger) = (Split::of(&*work), Ledger::default());
        let path = sample_path(&problem, &split.name);
        if !path.exists() {
            // The first half, with a hole as a stopped thread leaves one.
            let units = (0..split.units / 2).filter(|&unit| unit != 2);
            count_units(&*work, units, &watch, |unit, count| Ok(ledger.enter(unit, count)?))
                .unwrap();
            let (problem, shard) = (problem.clone(), Shard::WHOLE);
            let record = Record { problem, memory, split, shard, ledger };
            stored::replace(&path, &format::write(&record)).unwrap();
        }
    }
}
