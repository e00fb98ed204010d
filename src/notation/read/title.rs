//! What stands above the data: titles, a size and a header.

use super::{forms::*, label::*, line::*, log::*, note, shared::*};

// `n = 8`, `Board size: 8`, `6x9` or `10-Queens`, alone or in a title.
pattern!(SIDES = r"(?i)\b[1-9]\d*( ?[x×\x{fffd}] ?[1-9]\d*)+\b");
pattern!(
    SIDE = r"(?ix) (?: (?:^\W*|(?:board|grid|of)[\ _]?) size | ^\W*dimension | (?:^|[\ (,])n ) \s*[=:,;\s]\s*
    ([1-9]\d*) [,;.]* (?: $ | \s*[^\d\s,;.] ) | \b([1-9]\d*) (?: -queen | \ queens\ p(?:roblem|uzzle) )"
);
pattern!(SIZE_ALONE = r"(?i)^((n|size|board size) *[=:])?[\d x×\x{fffd}]+(board)?$");
// A title that may count the queens, or give the board.
pattern!(QUEENS = r"(?i)\b(\d+) queens\b");
// A square, two numbers, a long one, a missing one, or a table's row with one value spoilt.
pattern!(
    SUSPECT = r#"(?x) \b[a-zA-Z]{1,2}\d\w* | [♛♕] | \[\[ | (?i:\b(?:nan|inf|n/a|null)\b) | (?:^|\ )(\d{5,})\b
    | (?:^|[\s,;(\[]) ( (?:\d+|[a-mo-z]) [\s,;"]+ \d+ ) (?:$|[\s,;)\]"])
    | (?:^|[,;\t]) [\ "]* (\d{1,3}) [\ "]* (?:$|[,;\t]) | ^([a-hA-H]) [,;\t] (?:[^,;\t]{2,})?$"#
);

/// Passes what stands above the data. Gives the last line of that, and the data's first statement.
pub fn pass<'a>(log: &mut Log<'a>, context: &mut Context) -> Parsed<(&'a str, Statement<'a>)> {
    let (mut title, mut rest) = ("", log.rest);
    let first = loop {
        let next = log.next(context);
        let is_data = || next.kind == Kind::End || csplib::is_instance(rest);
        match next.kind {
            // A title's underline goes with it.
            Kind::Blank if next.text.contains('=') => rest = log.rest,
            Kind::Blank | Kind::Banner => {}
            _ if !is_data() && take(next, log, context)? => (title, rest) = (next.text, log.rest),
            _ => break next,
        }
    };
    log.rest = rest;
    Ok((title.trim(), first))
}

/// Takes what a statement says about the data `below` it, unless it is data itself.
fn take(it: Statement, below: &mut Log, context: &mut Context) -> Parsed<bool> {
    let (line, is_note) = (head(it.text.trim_ascii(), LONGEST), it.kind == Kind::Note);
    let mut row = below.line_at(0);
    while !row.is_empty() && (is_filler(row) || grid::is_border(row)) {
        row = below.line_at(before(below.rest, row).len() + row.len());
    }
    let is_number = line.len() < 40 && line.starts_with(|c| matches!(c, '1'..='9'));
    let may_be_size = is_note || is_number && line.contains(['x', 'X', '×', '\u{fffd}']);
    if context.header.is_none() && !row.is_empty() && take_header(it.text, row, context)
        || may_be_size && has_digit(line) && !is_comment(line) && take_size(line, context)?
    {
        return note::pass(line, context).map(|()| true);
    }
    let may_be_last = is_comment(line) || is_heading(line) && line.ends_with(':');
    let data = match (is_note, context.is_position) {
        (true, true) if !row.is_empty() || may_be_last => suspect(line, context),
        (false, true) if !names_queens(it.label) => Some(it.data.trim()),
        (true, false) => None,
        _ => return Ok(false),
    };
    let complaint = format!("looks like data, so {} is not skipped as a title", quoted(line));
    ensure(data.is_none(), data.unwrap_or(line), complaint)?;
    note::skip(it.text, "title", context).map(|()| true)
}

/// Takes the board from `line` if it states one, and says whether that is all that it has.
fn take_size(line: &str, context: &mut Context) -> Parsed<bool> {
    let Reader { queens, cross, .. } = context.options;
    let sides = SIDES.find(line).map(|sides| sides.as_str().split(|c: char| !c.is_numeric()));
    let sides = sides.map(|sides| Vec::from_iter(sides.filter_map(integer)));
    // `1x1` could as well be a row of a grid, and so could `10x10` once `x` has a meaning.
    let is_square = |sides: &[usize]| sides.iter().all(|&side| side == sides[0] && side > 1);
    let sides = sides.filter(|sides| has_high_digit(line) || is_square(sides) && cross.is_none());
    let is_side = |&side: &usize| queens != Some(side as u64) || !line.contains(['q', 'Q']);
    let side = || Some(vec![group(&SIDE, line).and_then(integer).filter(is_side)?; 2]);
    let Some(sides) = sides.or_else(side) else { return Ok(false) };
    context.state_shape(line, "a size", &sides).map(|()| SIZE_ALONE.is_match(line))
}

/// Refuses `titles` with a number of queens that is not one of these, and may be meant as the size.
pub fn doubt_size(titles: &str, queens: [u64; 3], context: &Context) -> Parsed<()> {
    let number = |line| group(&QUEENS, head(line, LONGEST))?.parse().ok();
    let mut lines = titles.lines().filter(|_| context.size().is_none());
    let Some(title) = lines.find(|it| number(it).is_some_and(|it| !queens.contains(&it))) else {
        return Ok(());
    };
    let setting = context.options.name(Setting::Shape);
    Err(Mistake::new(title, format!("may give the board's size: expected {setting} to say it")))
}

/// The first part of a position's title that looks like data. A number among words, as in
/// `Puzzle 7`, does only where one number names a square.
fn suspect<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let is_codes = context.options.notation == Some(Notation::Codes);
    let is_code = |word| is_codes && matches!(integer(word), Some(..64));
    let datum =
        words(line).find(|&it| chess::is_square(it, context) || is_placement(it) || is_code(it));
    let is_size = |part: &&str| after(line, part).trim_start().starts_with(['x', '×']);
    datum.or(group(&SUSPECT, line).filter(|part| !is_size(part))).filter(|_| !is_comment(line))
}

/// Takes `line` as the header above `row`, if it is one.
fn take_header(line: &str, row: &str, context: &mut Context) -> bool {
    let [line, row] = [line, row].map(|line| line.trim_end_matches('\n'));
    let Some(header) = Header::of(line, row, context.shape().dimensions()) else { return false };
    let has_axes = header.order == Some([Role::Axis; 2]);
    let is_x_first = has_axes && line.find(['x', 'X']) < line.find(['y', 'Y']);
    let axes = if is_x_first { ": x is read as the row, and y as the column" } else { "" };
    let is_narrowed = (1..header.width).contains(&header.kept.len());
    let others = if is_narrowed { ", and the fields that place no queen" } else { "" };
    remark!(context, "skipped the header {}{others}{axes}", quoted(line.trim()));
    context.header.replace(header).is_none()
}

/// Remarks on what may have been meant as the header of a table of numbers: the `title` right
/// above the `data`, or its first line.
pub fn doubt_header(title: &str, data: &str, form: Form, context: &mut Context) {
    let is_pairs = form == Form::Named(Notation::Pairs);
    let is_table = is_pairs || form == Form::Named(Notation::Columns) && !context.is_position;
    let mut lines = data_lines(data);
    let may_be_headed = is_table && context.header.is_none();
    let Some(first) = may_be_headed.then(|| lines.next()).flatten() else { return };
    let is_parted =
        || has_any(first, b",;\t") && opening_depth(first) == 0 || data.starts_with(' ');
    let counts_up = || words(first).zip(0..).all(|(word, at)| integer(word) == Some(at));
    let has_names = || !has_digit(title) && words(title).count() == words(first).take(20).count();
    if is_pairs && !title.is_empty() && has_names() {
        remark!(context, "{} is no known header: the row is read first", quoted(title));
    } else if lines.next().is_some() && is_parted() && first.len() > 2 && counts_up() {
        remark!(context, "{} is read as data; if it is a header, remove it", quoted(first));
    }
}
