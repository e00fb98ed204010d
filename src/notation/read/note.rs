//! The lines of a log that hold no data, and the number of solutions that they may state.

use super::{line::*, shared::*};

// `Models : 92`, `Total: 92` or `Solutions for n = 8: 92`; or else `Found 92 solutions`.
pattern!(
    TOTAL_AFTER = r"(?ix) (?: solutions | models | answers | solution.?count | ^(?:[^\w\s]+\ ?)? (?:total|count) )
    (?: \ (?:found|count|is|are|in\ total) )* (?: \ (?:for\ |on\ |\()[^:]*: )? [\s:=,;]* (\d+(?:,\d{3})*) \+?
    [\s,;.!]* (?: $ | \( | in\  | [,;]\ ?[a-z] | solutions | \w+\ ?[:=] )"
);
pattern!(
    TOTAL_BEFORE = r"(?ix) (?:^|[^\w.-]) (\d+(?:,\d{3})*)
    (?: \ (?:distinct|valid|unique|total|possible) )* \ (?: solution|model|answer ) (?: s\b | \(s\) | \ found | \.?$ )"
);
pattern!(
    NO_TOTAL = r"(?ix) first\ \d | so\ far | limit | max\w*.?solutions | fundamental | symmetr | invalid | duplicate
    | partial | expected | time[^,;\d]*solutions | \bn\ ?=\ ?\d+\ solutions\W*$"
);

/// How many skipped lines are quoted, and how many may come in a row.
const MOST_QUOTED: usize = 3;
const MOST_NOTES: usize = 1 << 17;

/// The number of solutions that `line` states.
pub fn total(line: &str) -> Option<u128> {
    let line =
        Some(head(line, LONGEST).trim_end()).filter(|it| has_digit(it) && !is_heading(it))?;
    let number = group(&TOTAL_AFTER, line).or_else(|| group(&TOTAL_BEFORE, line))?;
    (!NO_TOTAL.is_match(line)).then(|| number.replace(',', "").parse().unwrap_or(u128::MAX))
}

/// Takes any total from a line, and remarks on it, unless our own diagrams have it, or Markdown.
pub fn skip(text: &str, what: &str, context: &mut Context) -> Parsed<()> {
    let line = text.trim();
    let wording = || letters(head(line, LONGEST)).flat_map(char::to_lowercase).collect();
    context.totals.extend(total(text).map(|count| (address(line), count, wording())));
    let is_header = context.header.as_ref().is_some_and(|header| header.text == line);
    if !is_header && !is_own_heading(line) && !line.starts_with("```") {
        context.skipped += 1;
        let is_quoted = context.skipped <= MOST_QUOTED;
        context.remarks.extend(is_quoted.then(|| format!("skipped the {what} {}", quoted(line))));
    }
    pass(line, context)
}

/// Counts a line that holds no data, so that endless ones are refused.
pub fn pass(line: &str, context: &mut Context) -> Parsed<()> {
    context.notes_in_a_row += 1;
    check_limit(line, context.notes_in_a_row, MOST_NOTES, "lines to skip")
}

pub fn count_skipped(context: &mut Context) {
    if let more @ 1.. = context.skipped.saturating_sub(MOST_QUOTED) {
        remark!(context, "skipped more lines that place no queen: {more}");
    }
}
