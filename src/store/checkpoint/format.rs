//! A record as text. `docs/long-runs.md` describes each line.

use std::{fmt::Display, str::FromStr};

use super::{
    ledger::Ledger,
    record::{Record, Split},
};
use crate::{Cell, Problem, store::atomic};

/// The first line, up to the version.
const MAGIC: &str = "queens checkpoint ";
const VERSION: u32 = 1;

/// The text of a file, without its checksum line.
pub(super) fn write(record: &Record) -> String {
    let Record { problem, memory, split, shard, ledger } = record;
    let cells = |cells: &[Cell]| listed(cells.iter().map(|cell| cell.index()));
    let lines = [
        format!("{MAGIC}{VERSION}"),
        format!("board {}", problem.shape()),
        format!("queens {}", problem.queens()),
        format!("torus {}", problem.is_torus()),
        format!("unique {}", problem.is_unique()),
        format!("given{}", cells(problem.given())),
        format!("blocked{}", cells(problem.blocked())),
        format!("memory {memory}"),
        format!("split {}", split.name),
        format!("units {}", split.units),
        format!("divisor {}", split.divisor),
        format!("shard {shard}"),
        format!("reached {}", ledger.reached),
        format!("open{}", listed(&ledger.open)),
        format!("sum {}", ledger.sum),
    ];
    lines.join("\n") + "\n"
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| format!(" {item}")).collect()
}

/// The record in a whole file, or what is wrong with the file, to follow its name.
pub(super) fn read(file: &[u8]) -> Result<Record, String> {
    if file.is_empty() {
        return Err("is empty, so it is not a checkpoint".into());
    }
    let Some(rest) = file.strip_prefix(MAGIC.as_bytes()) else {
        return Err(format!("is not a checkpoint: it does not begin with {:?}", MAGIC.trim_end()));
    };
    // Before the checksum, which a later version may take in another way.
    let first_line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let version = str::from_utf8(first_line).ok().and_then(|digits| digits.parse::<u32>().ok());
    if let Some(version) = version.filter(|&version| version > VERSION) {
        return Err(format!(
            "is damaged or needs a later release: its version is {version}, not {VERSION}"
        ));
    }
    let Some(text) = atomic::verified(file) else {
        let cause = if file.contains(&b'\r') {
            "its line endings were converted"
        } else {
            "it was cut short or changed"
        };
        return Err(format!("is damaged: the checksum does not match; {cause}"));
    };
    let record = parse(text).map_err(|key| format!("is damaged: its {key:?} line is wrong"))?;
    // One record has one text, which rules out repeats, stray lines and other spellings.
    if write(&record) != text {
        return Err("is damaged: it is not as this program writes it".into());
    }
    Ok(record)
}

/// The key of a line that is missing or wrong.
type Key = &'static str;

fn parse(text: &str) -> Result<Record, Key> {
    let mut lines = Lines(text.lines().skip(1));
    let cells = |indices: Vec<u64>| indices.into_iter().map(Cell);
    let problem = Problem::new(lines.value("board")?)
        .with_queens(lines.value("queens")?)
        .with_torus(lines.value("torus")?)
        .with_unique(lines.value("unique")?);
    let problem = problem.with_given(cells(lines.numbers("given")?)).map_err(|_| "given")?;
    let problem = problem.with_blocked(cells(lines.numbers("blocked")?)).map_err(|_| "blocked")?;
    let record = Record {
        problem,
        memory: lines.value("memory")?,
        split: Split {
            name: lines.value("split")?,
            units: lines.value("units")?,
            divisor: lines.value("divisor")?,
        },
        shard: lines.value("shard")?,
        ledger: Ledger {
            reached: lines.value("reached")?,
            open: lines.numbers("open")?,
            sum: lines.value("sum")?,
        },
    };
    let Ledger { reached, ref open, sum } = record.ledger;
    if record.split.divisor == 0 {
        Err("divisor")
    } else if reached > record.steps() {
        Err("reached")
    } else if open.last().is_some_and(|&step| step >= reached) {
        Err("open")
    } else if sum > 0 && record.ledger.steps_done() == 0 {
        Err("sum")
    } else {
        Ok(record)
    }
}

struct Lines<I>(I);

impl<'a, I: Iterator<Item = &'a str>> Lines<I> {
    fn after(&mut self, key: Key) -> Result<&'a str, Key> {
        self.0.next().and_then(|line| line.strip_prefix(key)).map(str::trim_start).ok_or(key)
    }

    fn value<T: FromStr>(&mut self, key: Key) -> Result<T, Key> {
        self.after(key)?.parse().map_err(|_| key)
    }

    fn numbers<T: FromIterator<u64>>(&mut self, key: Key) -> Result<T, Key> {
        self.after(key)?.split_whitespace().map(|word| word.parse().map_err(|_| key)).collect()
    }
}
