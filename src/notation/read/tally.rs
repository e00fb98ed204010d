//! The solutions found, against the number that the text states.

/// A number of solutions that a text states, as in `Found 92 solutions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// The line that states it, from 1.
    pub line: u64,
    /// The number.
    pub count: u128,
}

#[derive(Default)]
pub struct Tally {
    pub found: u128,
    /// The first totals, each with its wording and the number of solutions above it.
    stated: Vec<(Total, String, u128)>,
}

impl Tally {
    /// Counts a solution. A lone number right above it that is the board's `side` is no total.
    pub fn add(&mut self, side: Option<usize>) {
        let is_side = |it: &Total| side.is_some_and(|side| side as u128 == it.count);
        self.stated.pop_if(|(it, words, at)| *at == self.found && words.is_empty() && is_side(it));
        self.found += 1;
    }

    pub fn state(&mut self, total: Total, wording: String) {
        // A count so far or a solution's number is overtaken by the next, and a repeat adds nothing.
        self.stated.pop_if(|(it, words, at)| {
            let is_so_far = it.count == *at || words.is_empty() && it.count == *at + 1;
            is_so_far && *at < self.found || it.count == total.count
        });
        // Where the same words follow the right total, they give a share of it, such as a thread's.
        let is_met = |it: &(Total, _, _)| it.0.count == self.found && it.1 == wording;
        let is_share =
            total.count < self.found && !wording.is_empty() && self.stated.iter().any(is_met);
        if !is_share && self.stated.len() < 100 {
            self.stated.push((total, wording, self.found));
        }
    }

    /// A total of distinct solutions may count them up to symmetry, so it yields to any other.
    pub fn stated(&self) -> Option<Total> {
        let is_firm = |words: &str| !words.contains("unique") && !words.contains("distinct");
        let weight = |it: &&(Total, String, _)| (is_firm(&it.1), it.0.count != self.found);
        self.stated.iter().max_by_key(weight).map(|it| it.0)
    }
}
