//! Answers as the JSON objects that the `queens` program prints, for `serde_json` to write. Later
//! releases may add members. A single placement is [`Format::Json`](crate::notation::Format::Json).
//!
//! JavaScript and jq round a number past 2^53, so each member that can be that large has a twin
//! that ends in `_text`, with the same digits in a string.
//!
//! ```
//! let text = serde_json::to_string(&chessqueens::render::json::count(92, true))?;
//! assert_eq!(text, r#"{"count":92,"exact":true,"count_text":"92"}"#);
//! # Ok::<(), serde_json::Error>(())
//! ```

use serde::{Serialize, Serializer};

pub use super::cells::cells;
use super::{
    cells::{Coordinates, List, OnBoard},
    mark,
};
use crate::{
    Base, Cell, Hint, Maximum, Problem,
    checkpoint::{Shard, Share},
};

/// `count`, and `exact`, which should be false if a limit stopped the counting.
pub fn count(count: u128, is_exact: bool) -> impl Serialize {
    #[derive(Serialize)]
    struct Members {
        count: u128,
        exact: bool,
        count_text: Digits,
    }
    Members { count, exact: is_exact, count_text: Digits(count) }
}

/// `shard` of `shards`, and its part of a count: `share` and a `fraction`, `[over,under]`. It has
/// no `count`, so that it cannot be taken for the whole.
pub fn share(shard: Shard, share: Share) -> impl Serialize {
    #[derive(Serialize)]
    struct Members {
        shard: u64,
        shards: u64,
        share: u128,
        fraction: (u128, u128),
        share_text: Digits,
    }
    Members {
        shard: shard.index(),
        shards: shard.shards(),
        share: share.whole(),
        fraction: share.fraction().unwrap_or((0, 1)),
        share_text: Digits(share.whole()),
    }
}

/// `board`, `count`, the `counts` nested as the board is, and the `forced` and the `dead` cells
/// that the problem neither gives nor blocks.
pub fn hint<'a>(problem: &'a Problem, base: Base, hint: &'a Hint) -> impl Serialize {
    #[derive(Serialize)]
    struct Members<'a, Forced, Dead> {
        count: u128,
        counts: Counts<'a>,
        forced: Forced,
        dead: Dead,
        count_text: Digits,
        counts_text: Counts<'a>,
    }
    let shape = problem.shape();
    let locate = move |cell| Coordinates { shape, base, cell };
    let counts = |is_text| Counts { hint, sides: shape.sides(), part: 0, is_text };
    let members = Members {
        count: hint.solutions(),
        counts: counts(false),
        forced: List(move || mark::open(problem, hint.forced()).map(locate)),
        dead: List(move || mark::open(problem, hint.dead()).map(locate)),
        count_text: Digits(hint.solutions()),
        counts_text: counts(true),
    };
    OnBoard::new(shape, base, members)
}

/// `board`, the `maximum`, which is null until it is proved, its `lower_bound` and `upper_bound`,
/// and the best placement's `queens`.
pub fn maximum(problem: &Problem, base: Base, maximum: &Maximum) -> impl Serialize {
    #[derive(Serialize)]
    struct Members<Queens> {
        maximum: Option<usize>,
        lower_bound: usize,
        upper_bound: u64,
        queens: Queens,
    }
    let found = maximum.placement().len();
    let members = Members {
        maximum: maximum.is_proved().then_some(found),
        lower_bound: found,
        upper_bound: maximum.upper_bound(),
        queens: cells(problem.shape(), base, maximum.placement()),
    };
    OnBoard::new(problem.shape(), base, members)
}

/// A number in a string.
struct Digits(u128);

impl Serialize for Digits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(itoa::Buffer::new().format(self.0))
    }
}

/// A hint's counts for one part of the board, as arrays within arrays.
struct Counts<'a> {
    hint: &'a Hint,
    /// The part's sides, and its place in reading order among the parts of that size.
    sides: &'a [usize],
    part: u64,
    is_text: bool,
}

impl Serialize for Counts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let uses = || self.hint.count_using(Cell(self.part));
        match self.sides {
            [] if self.is_text => Digits(uses()).serialize(serializer),
            [] => serializer.serialize_u128(uses()),
            [side, sides @ ..] => {
                let parts = (0..*side).map(|at| self.part * *side as u64 + at as u64);
                serializer.collect_seq(parts.map(|part| Self { sides, part, ..*self }))
            }
        }
    }
}
