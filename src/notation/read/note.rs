//! What the lines around the data state: a size, a header, or the number of solutions.

use super::{forms::chess, line, shared::*};

// `n = 8`, `Board size: 8`, `6x9` or `10-Queens`, alone or in a title.
pattern!(SIDES = r"(?i)\b[1-9]\d*( ?[x×\x{fffd}] ?[1-9]\d*)+\b");
pattern!(
    SIDE = r"(?ix) (?: (?:^\W*|(?:board|grid|of)[\ _]?) size | ^\W*dimension | (?:^|[\ (,])n ) \s*[=:,;\s]\s*
    ([1-9]\d*) [,;.]* (?: $ | \s*[^\d\s,;.] ) | \b([1-9]\d*) (?: -queen | \ queens\ p(?:roblem|uzzle) )"
);
pattern!(SIZE_ALONE = r"(?i)^((n|size|board size) *[=:])?[\d x×\x{fffd}]+(board)?$");
// A title that may count the queens, or give the board.
pattern!(QUEENS = r"(?i)\b(\d+) queens\b");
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
// A square, two numbers, a long one, a missing one, or a table's row with one value spoilt.
pattern!(
    SUSPECT = r#"(?x) \b[a-zA-Z]{1,2}\d\w* | [♛♕] | (?i:\b(?:nan|inf|n/a|null)\b) | (?:^|\ )(\d{5,})\b
    | (?:^|[\s,;(\[]) ( (?:\d+|[a-mo-z]) [\s,;"]+ \d+ ) (?:$|[\s,;)\]"])
    | (?:^|[,;\t]) [\ "]* (\d{1,3}) [\ "]* (?:$|[,;\t]) | ^([a-hA-H]) [,;\t] (?:[^,;\t]{2,})?$"#
);

/// How many skipped lines are quoted. The rest are counted.
const MOST_QUOTED: u64 = 3;

/// The first group of `pattern` that takes part in its first match, or else that match.
fn group<'a>(pattern: &regex_lite::Regex, line: &'a str) -> Option<&'a str> {
    let found = pattern.captures(line)?;
    Some(found.iter().skip(1).flatten().next().or(found.get(0))?.as_str())
}

/// Takes the board from `line` if it states one, and says whether that is all that it has.
pub fn take_size(line: &str, context: &mut Context) -> Parsed<bool> {
    let side = || {
        group(&SIDE, line).and_then(integer).filter(|&side| {
            context.options.queens != Some(side as u64) || !line.contains(['q', 'Q'])
        })
    };
    let sides = SIDES.find(line).map(|sides| sides.as_str().split(|c: char| !c.is_numeric()));
    let sides: Option<Vec<_>> = sides.map(|sides| sides.filter_map(integer).collect());
    // `1x1` could as well be a row of a grid, and so could `10x10` once `x` has a meaning.
    let sides = sides.filter(|sides| {
        let is_square = sides.iter().all(|&side| side == sides[0] && side > 1);
        line.contains(|c| matches!(c, '2'..='9')) || is_square && context.options.cross.is_none()
    });
    let Some(sides) = sides.or_else(|| Some(vec![side()?; 2])) else { return Ok(false) };
    context.state_shape(line, "a size", &sides)?;
    Ok(SIZE_ALONE.is_match(line))
}

pub fn queens_in_title(line: &str) -> Option<u64> {
    group(&QUEENS, line)?.parse().ok()
}

/// The number of solutions that `line` states.
pub fn total(line: &str) -> Option<u128> {
    (has_digit(line) && !line::is_heading(line)).then_some(())?;
    let number = group(&TOTAL_AFTER, line).or_else(|| group(&TOTAL_BEFORE, line))?;
    (!NO_TOTAL.is_match(line)).then(|| number.replace(',', "").parse().unwrap_or(u128::MAX))
}

/// The first part of a position's title that looks like data. A number among words, as in
/// `Puzzle 7`, does only where one number names a square.
pub fn suspect<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let is_codes = context.options.notation == Some(Notation::Codes);
    let is_datum = |word: &&str| {
        chess::is_square(word, context)
            || line::is_placement(word)
            || is_codes && matches!(integer(word), Some(..64))
    };
    let is_size = |part: &&str| after(line, part).trim_start().starts_with(['x', '×']);
    words(line)
        .find(is_datum)
        .or_else(|| group(&SUSPECT, line).filter(|part| !is_size(part)))
        .filter(|_| !line::is_comment(line))
}

/// Takes `line` as the header above `row`, if it is one.
pub fn take_header(line: &str, row: &str, context: &mut Context) -> bool {
    let Some(header) = Header::of(line, row, context.shape().dimensions()) else { return false };
    let is_x_first =
        header.order == Some([Role::Axis; 2]) && line.find(['x', 'X']) < line.find(['y', 'Y']);
    let axes = if is_x_first { ": x is read as the row, and y as the column" } else { "" };
    let others =
        if header.kept.contains(&false) { ", and the fields that place no queen" } else { "" };
    context.remarks.push(format!("skipped the header {}{others}{axes}", quoted(line.trim())));
    context.header = Some(header);
    true
}

/// Remarks on what may have been meant as the header of a table of numbers: the `title` right
/// above the `data`, or its first line.
pub fn doubt_header(title: &str, data: &str, is_pairs: bool, context: &mut Context) {
    let (Some(first), None) = (data.lines().find(|line| !is_filler(line)), &context.header) else {
        return;
    };
    let numbers = || words(first).take(line::LONGEST).map(integer);
    let is_count =
        || numbers().zip(0..).all(|(number, at)| number == Some(at)) && numbers().count() > 1;
    if is_pairs
        && !title.is_empty()
        && !has_digit(title)
        && words(title).count() == numbers().count()
    {
        let order = "the row is read first, then the column";
        context.remarks.push(format!("{} is not understood as a header: {order}", quoted(title)));
    } else if data_lines(data).nth(1).is_some()
        && !first.contains(OPENERS)
        && (first.contains(SEPARATORS) || first.starts_with(' '))
        && is_count()
    {
        let advice = "if it is a header, such as pandas writes, remove it";
        context
            .remarks
            .push(format!("the first line, {}, is read as data; {advice}", quoted(first)));
    }
}

/// Remarks on a line that is skipped, unless this crate's own diagrams have it, or Markdown.
pub fn skip(line: &str, what: &str, context: &mut Context) {
    let is_header = context.header.as_ref().is_some_and(|header| header.text == line);
    if !is_header && !line::is_own_heading(line) && !line.starts_with("```") {
        context.skipped_lines += 1;
        let is_quoted = context.skipped_lines <= MOST_QUOTED;
        context.remarks.extend(is_quoted.then(|| format!("skipped the {what} {}", quoted(line))));
    }
}

pub fn count_skipped(context: &mut Context) {
    if let more @ 1.. = context.skipped_lines.saturating_sub(MOST_QUOTED) {
        context.remarks.push(format!("skipped more lines that place no queen: {more}"));
    }
}
