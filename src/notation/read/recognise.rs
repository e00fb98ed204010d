//! Which notation a text is in: the only one that fits, or a refusal that lists those that do.

use super::{
    Notation, columns,
    context::{Context, Purpose},
    csplib,
    error::{Mistake, Parsed, quoted},
    grid,
    items::{Gap, Items, data_lines, integer, opening_depth, split_count, words},
    json, squares,
};

/// The notation to read `text` in. For solutions, `text` is the start of the stream.
pub(super) fn choose(text: &str, context: &mut Context) -> Parsed<Notation> {
    let is_list = opening_depth(text) > 0 && !json::is_object(text);
    match (context.options.notation, context.options.is_notation_binding) {
        // A JSON list is one of the other notations, in brackets.
        (Some(Notation::Json), _) if is_list => recognise(text, context),
        (None, _) => recognise(text, context),
        (Some(stated), true) => Ok(stated),
        (Some(likely), false) => recognise_unless(likely, text, context),
    }
}

/// Recognises `text`, and leaves it to `likely` to settle what is unclear.
fn recognise_unless(likely: Notation, text: &str, context: &mut Context) -> Parsed<Notation> {
    let is_position = context.purpose == Purpose::Position;
    let passes_last_column = || words(text).filter_map(integer).any(|number| number > 8);
    match (recognise(text, context), likely) {
        (Ok(Notation::Columns), Notation::Codes) if is_position || passes_last_column() => {
            Ok(likely)
        }
        (Ok(Notation::Columns), Notation::Pairs) if is_position => Ok(likely),
        (Ok(Notation::Pairs), Notation::Codes | Notation::Columns)
            if words(text).next().is_some() =>
        {
            let remark = || {
                format!("{} is read as coordinates, not as {}", quoted(text.trim()), likely.name())
            };
            context.remark_once("likely", remark);
            Ok(Notation::Pairs)
        }
        (Err(_), _) if is_position || likely != Notation::Csplib => Ok(likely),
        (found, _) => found,
    }
}

fn recognise(text: &str, context: &mut Context) -> Parsed<Notation> {
    if csplib::is_instance(text) {
        return Ok(Notation::Csplib);
    }
    if json::is_object(text) {
        return Ok(Notation::Json);
    }
    let Some(first) = words(text).next() else { return Ok(Notation::Pairs) };
    let is_one_rank = context.known_rows() == Some(1)
        && first.contains('Q')
        && first.contains(|c| ('1'..='9').contains(&c))
        && words(text).all(|word| word.bytes().all(|byte| byte == b'Q' || byte.is_ascii_digit()));
    if squares::is_fen(first) || is_one_rank {
        return Ok(Notation::Fen);
    }
    let is_binary = words(text).all(grid::is_binary);
    if squares::is_mask(first)
        && (first.starts_with("0x")
            || context.is_chessboard() && !is_binary && !grid::is_drawn(text))
    {
        return Ok(Notation::Mask);
    }
    if grid::is_drawn(text) {
        return Ok(Notation::Grid);
    }
    if is_binary && let Some(notation) = recognise_binary(text, context)? {
        return Ok(notation);
    }
    let counted = split_count(text).filter(|(_, rest)| words(rest).next().is_some());
    let data = counted.map_or(text, |(_, rest)| rest);
    let first = words(data).next().unwrap_or(first);
    if first.starts_with(|c: char| c.is_alphabetic() || "♛♕".contains(c)) {
        return match data_lines(data)
            .next()
            .is_some_and(|line| line.contains(|c: char| c.is_ascii_digit()))
        {
            true => Ok(Notation::Squares),
            false => Err(Mistake::expected(first, ANYTHING)),
        };
    }
    match grid::split_size(text) {
        Some((size, rest)) if fits_size(size, rest) => match recognise_binary(rest, context)? {
            Some(notation) => Ok(notation),
            None => recognise_numbers(text, data, context),
        },
        _ => recognise_numbers(text, data, context),
    }
}

const ANYTHING: &str = "squares such as b4, coordinates such as 4,1, a grid, FEN, a mask or JSON";

/// Whether `rest` is 0s and 1s that a line such as `8` or `6 9` could give the size of: not pairs,
/// unless the size is theirs exactly.
fn fits_size(size: &str, rest: &str) -> bool {
    let is_binary = words(rest).all(grid::is_binary);
    let width = data_lines(rest).next().map_or(0, |row| words(row).map(str::len).sum());
    let mut sides = words(size).filter_map(integer);
    let is_exact =
        sides.clone().last() == Some(width) && sides.next() == Some(data_lines(rest).count());
    is_binary && (is_exact || (width > 3 && data_lines(rest).nth(1).is_some()))
}

/// Settles text of nothing but `0`, `1` and `_`, if it is a grid or might be.
fn recognise_binary(text: &str, context: &Context) -> Parsed<Option<Notation>> {
    let Some(line) = data_lines(text).next() else { return Ok(None) };
    let dimensions = context.shape().dimensions();
    if opening_depth(text) > 1 || grid::is_listed(text) {
        let is_tuple =
            first_group(text).length == dimensions && words(text).all(|word| word.len() == 1);
        return Ok((!is_tuple).then_some(Notation::Grid));
    }
    let (width, height) = (words(line).count(), data_lines(text).count());
    let cells: usize = words(line).map(str::len).sum();
    let is_even = || data_lines(text).all(|line| words(line).count() == width);
    if height == 1 || (text.contains('_') && text.contains('0')) {
        let is_one_row = context.shape().sides() == [1, cells] && cells > 2;
        return Ok(is_one_row.then_some(Notation::Grid));
    }
    if width == dimensions && !text.contains('_') && is_even() {
        if opening_depth(text) > 0 || context.header.is_some() {
            return Ok(Some(Notation::Pairs));
        }
        if cells == width {
            return Err(ambiguous(line, &[(Notation::Pairs, "pairs"), (Notation::Grid, "a grid")]));
        }
        return Ok(None);
    }
    let is_counted = grid::split_size(text).is_some();
    let are_lists = context.purpose == Purpose::Solutions
        && context.shape().sides()[0] == width
        && (height < width.min(grid::SAMPLE_ROWS)
            || cells < context.shape().sides()[1] && cells == 1);
    let are_tuples =
        cells > dimensions && first_group(line).length == dimensions && width > dimensions;
    Ok((!is_counted && !are_lists && !are_tuples).then_some(Notation::Grid))
}

/// The first numbers that the same punctuation joins.
struct Group {
    length: usize,
    /// Whether spaces alone part them, outside any bracket.
    is_bare: bool,
    /// What parts it from a next group.
    followed_by: Option<Gap>,
}

fn first_group(text: &str) -> Group {
    let mut items = Items::new(text).map_while(Result::ok);
    let mut group = Group {
        length: 1,
        is_bare: items.next().is_some_and(|first| first.depth == 0),
        followed_by: None,
    };
    let mut inner_gap = None;
    for item in items {
        if item.gap == Gap::Break || *inner_gap.get_or_insert(item.gap) != item.gap {
            group.followed_by = Some(item.gap);
            break;
        }
        group.length += 1;
        group.is_bare &= item.gap == Gap::Space;
    }
    group
}

/// `data` is `text` without a first line that may count the rest.
fn recognise_numbers(text: &str, data: &str, context: &mut Context) -> Parsed<Notation> {
    let line = data_lines(data).next().unwrap_or(data);
    let is_entry = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    if let Some(word) = words(line).find(|word| !is_entry(word)) {
        let has_numbers = line.contains(|c: char| c.is_numeric());
        return Err(Mistake::expected(
            word,
            if has_numbers { "a whole number from 0" } else { ANYTHING },
        ));
    }
    let group = first_group(data);
    let (shape, is_position) = (context.shape(), context.purpose == Purpose::Position);
    let (is_flat, rows) = (shape.flat().is_some(), shape.sides()[0]);
    let is_alone = group.followed_by.is_none() && data.len() == text.len();
    if words(line).any(|word| word.contains('_')) {
        return Ok(Notation::Columns);
    }

    let could_be_list = |length: usize, entries: &mut dyn Iterator<Item = &str>| {
        let sets_size = context.known_shape.is_none()
            && length > 3
            && columns::fits_square(
                length,
                entries.take(length).filter_map(integer).map(|column| column as u64),
            );
        is_flat && (length == rows || sets_size)
    };
    let packed = words(data)
        .next()
        .filter(|word| group.length == 1 && word.len() > 2 && rows > 1 && shape.sides()[1] <= 10);
    if packed.is_some_and(|word| could_be_list(word.len(), &mut word.split_terminator("").skip(1)))
    {
        return Ok(Notation::Columns);
    }
    let is_whole_line = group.followed_by.is_none_or(|gap| gap == Gap::Break);
    let is_list = is_whole_line && could_be_list(group.length, &mut words(data));
    let is_tuple = group.length == shape.dimensions();
    if !is_position {
        // A faulty first solution should be judged, not keep the others from being read.
        let has_lists = is_flat
            && !is_tuple
            && data_lines(data)
                .any(|line| words(line).count() == rows && first_group(line).length == rows);
        if (is_list && (group.is_bare || !is_tuple)) || has_lists {
            return Ok(Notation::Columns);
        }
    }
    let needs_from = group.is_bare && is_alone;
    if is_tuple && !(needs_from || (is_list && is_alone)) {
        return Ok(Notation::Pairs);
    }
    if is_list && is_position && !is_tuple && !needs_from && group.length > 1 {
        if context.is_chessboard() && group.length == 8 && context.options.notation.is_none() {
            context.remark_once("list", || {
                format!("{} is read as a column list; for codes, use --from codes", quoted(line))
            });
        }
        return Ok(Notation::Columns);
    }
    // What is left fits one notation badly, and its reader can say how, or it needs an option.
    if !is_flat && !needs_from || !is_whole_line {
        return Ok(Notation::Pairs);
    }
    if !is_position && is_flat && !context.is_chessboard() && group.length > 2 {
        return Ok(Notation::Columns);
    }
    let readings = [
        (context.is_chessboard(), (Notation::Codes, "contest codes")),
        (true, (Notation::Pairs, if is_flat { "row and column" } else { "coordinates" })),
        (is_flat, (Notation::Columns, "a column list")),
    ];
    let readings: Vec<_> =
        readings.into_iter().filter_map(|(exists, reading)| exists.then_some(reading)).collect();
    let mistake =
        ambiguous(data_lines(text).next().filter(|_| group.length == 1).unwrap_or(line), &readings);
    let could_be_cell = !group.is_bare && group.length > 2 && group.length < 5;
    Err(if could_be_cell {
        mistake.with_advice("a cell in more dimensions needs --board")
    } else {
        mistake
    })
}

fn ambiguous(line: &str, readings: &[(Notation, &str)]) -> Mistake {
    let describe =
        |(notation, meaning): &(Notation, &str)| format!("{meaning} (--from {})", notation.name());
    let readings: Vec<String> = readings.iter().map(describe).collect();
    Mistake::new(line, format!("could be {}: expected --from to say which", readings.join(" or ")))
}
