//! Which form a text is in. One table settles it: its first rule that holds gives the form, or the
//! forms that tie, which is a refusal.

use super::{
    forms::{Form::*, *},
    shared::{Notation::*, *},
};

/// How much of a text is looked at, and how many lines of a stream.
pub const SAMPLE_BYTES: usize = 1 << 16;
pub const SAMPLE_LINES: usize = 64;

type Rule = (fn(&Outline) -> bool, &'static [Form]);

#[rustfmt::skip]
const RULES: &[Rule] = &[
    (|it| csplib::is_instance(it.text), &[Named(Csplib)]),
    (|it| it.is_object() && is_one_of(it.first.text, "board queens"), &[Named(Json)]),
    (|it| it.starts_with(records::find), &[Records]),
    (|it| it.starts_with(terms::find), &[Terms]),
    (|it| it.is_object(), &[Named(Json)]),
    (|it| literals::starts(it.text), &[Literals]),
    (|it| chess::is_fen(it.first.text) || it.is_one_rank(), &[Named(Fen)]),
    (|it| it.first.text.starts_with("0x"), &[Named(Mask)]),
    (|it| grid::is_drawn(it.text), &[Named(Grid)]),
    (|it| it.bits == Some(Bits::Grid), &[Named(Grid)]),
    (|it| it.bits == Some(Bits::GridOrPairs), &[Named(Pairs), Named(Grid)]),
    (|it| it.is_chessboard && it.bits.is_none() && chess::is_mask(it.first.text), &[Named(Mask)]),
    // A faulty first solution should be judged, and not keep the others from being read.
    (|it| !it.is_position && !it.is_tuple && it.has_lists(), &[Named(Columns)]),
    (|it| it.is_squares(), &[Named(Squares)]),
    (|it| it.stranger().is_some(), &[]),
    // Numbers alone are left.
    (|it| it.line.contains(['_', '-']) || it.is_packed(), &[Named(Columns)]),
    (|it| it.is_list && it.is_bare && !it.is_position, &[Named(Columns)]),
    (|it| it.is_tuple && !(it.is_alone && (it.is_bare || it.is_list)), &[Named(Pairs)]),
    (|it| it.is_list && !it.is_tuple && !it.is_unmarked() && it.length > 1, &[Named(Columns)]),
    // What is left fits one form badly, and its reader can say how, or else it needs an option.
    (|it| !it.is_whole_line || !it.is_flat && !it.is_unmarked(), &[Named(Pairs)]),
    (|it| !it.is_flat, &[Named(Pairs), Named(Pairs)]),
    (|it| it.is_chessboard, &[Named(Codes), Named(Pairs), Named(Columns)]),
    (|it| !it.is_position && it.length > 2, &[Named(Columns)]),
    (|_| true, &[Named(Pairs), Named(Columns)]),
];

/// The form to read `text` in, as the options and the text say. For solutions, `text` is a sample.
pub fn choose(text: &str, context: &mut Context) -> Parsed<Form> {
    if let Some(stated @ (Squares | Codes | Mask | Fen)) = context.options.notation
        && context.options.is_notation_binding
    {
        return Ok(Named(stated));
    }
    let (found, start) = (recognise(text, context), head(text.trim(), SAMPLE_BYTES));
    let (is_position, is_list) = (context.is_position, matches!(found, Ok(Named(Columns))));
    let Some(stated) = context.options.notation else {
        if is_list
            && is_position
            && context.is_chessboard()
            && !start.contains(['_', '-'])
            && words(start).count() == 8
        {
            let (list, setting) = (quoted(start), context.options.name(Setting::Notation(Codes)));
            context
                .remarks
                .push(format!("{list} is read as a column list; for codes, use {setting}"));
        }
        return found;
    };
    Ok(match (found, stated) {
        (Ok(form @ (Terms | Records)), Pairs | Columns | Json) => form,
        // A JSON list is one of the other forms, in brackets.
        (found, Json) if opening_depth(text) > 0 && !start.starts_with('{') => found?,
        _ if context.options.is_notation_binding => Named(stated),
        (_, Codes | Pairs) if is_list && is_position => Named(stated),
        (_, Codes) if is_list && words(start).any(|word| integer(word) > Some(8)) => Named(stated),
        (Ok(Named(Pairs)), Codes | Columns) if has_digit(start) => {
            let (pairs, name) = (quoted(start), stated.name());
            context.remarks.push(format!("{pairs} is read as coordinates, not as {name}"));
            Named(Pairs)
        }
        (Err(_), _) if is_position || stated != Csplib => Named(stated),
        (found, _) => found?,
    })
}

/// The form that `text` alone shows.
pub fn recognise(text: &str, context: &Context) -> Parsed<Form> {
    const ANYTHING: &str =
        "squares such as b4, coordinates such as 4,1, a grid, FEN, a mask or JSON";
    let Some(mut it) = Outline::of(text, context) else { return Ok(Named(Pairs)) };
    let sized = || grid::split_size(it.text).filter(|&(size, rest)| fits_size(size, rest));
    it.bits = bits(it.text, context).or_else(|| bits(sized()?.1, context));
    let tied = match RULES.iter().find(|(holds, _)| holds(&it)).map_or(&[][..], |rule| rule.1) {
        [form] => return Ok(*form),
        [] => {
            let expected = if has_digit(it.line) { "a whole number from 0" } else { ANYTHING };
            return Err(Mistake::expected(it.stranger().unwrap_or(it.line), expected));
        }
        tied => tied,
    };
    let meanings = [
        (Codes, "contest codes"),
        (Pairs, "coordinates"),
        (Columns, "a column list"),
        (Grid, "a grid"),
    ];
    let meanings = meanings.into_iter().filter(|&(notation, _)| tied.contains(&Named(notation)));
    let cell = (!it.is_bare && matches!(it.length, 3 | 4))
        .then_some((Setting::Shape, "a cell in more dimensions"));
    let readings =
        meanings.map(|(notation, meaning)| (Setting::Notation(notation), meaning)).chain(cell);
    let readings: Vec<_> =
        readings.map(|(it, meaning)| format!("{meaning} ({})", context.options.name(it))).collect();
    let line = data_lines(text).next().filter(|_| it.length == 1).unwrap_or(it.line);
    let setting = context.options.name(Setting::AnyNotation);
    refuse!(line, "could be {}: expected {setting} to say which", readings.join(" or "))
}

/// What the rules ask of the start of a text.
struct Outline<'a> {
    context: &'a Context,
    is_position: bool,
    is_flat: bool,
    is_chessboard: bool,
    text: &'a str,
    bits: Option<Bits>,
    /// The first line and token, but for a number that may count the rest.
    line: &'a str,
    first: Token<'a>,
    /// The rest is about the first group: the tokens that the same punctuation joins.
    length: usize,
    /// Whether spaces alone part them, outside any bracket.
    is_bare: bool,
    is_whole_line: bool,
    is_alone: bool,
    is_tuple: bool,
    is_list: bool,
}

impl<'a> Outline<'a> {
    fn of(whole: &'a str, context: &'a Context) -> Option<Self> {
        let text = head(whole, before(whole, whole.trim_start()).len() + SAMPLE_BYTES);
        let is_cut = text.len() < whole.len();
        let text =
            &text[..text.rfind('\n').filter(|&end| is_cut && end > 1000).unwrap_or(text.len())];
        let rest = split_count(text).map(|(_, rest)| rest).filter(|rest| !is_filler(rest));
        let line = data_lines(rest.unwrap_or(text)).next()?;
        let mut tokens = Tokens::new(&text[before(text, line).len()..]);
        let first = tokens.next()?;
        let (mut length, mut gap, mut highest) = (1, None, first.number);
        let next = tokens.find(|token| {
            let is_joined = token.gap != Gap::Break && *gap.get_or_insert(token.gap) == token.gap;
            length += usize::from(is_joined);
            highest = highest.max(token.number.filter(|_| is_joined));
            !is_joined
        });
        let (sides, is_whole_line) =
            (context.shape().sides(), next.is_none_or(|it| it.gap == Gap::Break));
        let sets_size = context.known_size().is_none() && length > 3 && highest <= Some(length);
        let is_as_long = length == sides[0] || sets_size || is_cut && next.is_none();
        Some(Self {
            context,
            is_position: context.is_position,
            is_flat: sides.len() == 2,
            is_chessboard: context.is_chessboard(),
            text,
            bits: None,
            line,
            first,
            length,
            is_bare: first.depth == 0 && gap.is_none_or(|gap| gap == Gap::Space),
            is_whole_line,
            is_alone: next.is_none() && rest.is_none(),
            is_tuple: length == sides.len(),
            is_list: sides.len() == 2 && is_whole_line && is_as_long,
        })
    }

    fn starts_with(&self, find: fn(&str) -> Option<usize>) -> bool {
        let is_named =
            self.first.number.is_none() || self.first.depth > 0 && self.text.contains(':');
        let start = before(self.text, self.first.text).len();
        is_named && find(head(self.text, start + 200)).is_some_and(|found| found <= start)
    }

    fn is_object(&self) -> bool {
        before(self.text, self.first.text).contains('{') && self.text.contains(':')
    }

    fn is_one_rank(&self) -> bool {
        self.context.known_rows() == Some(1)
            && self.first.text.contains('Q')
            && self.first.text.contains(|c| matches!(c, '1'..='9'))
            && words(self.text).all(|word| word.chars().all(|c| c == 'Q' || c.is_numeric()))
    }

    fn is_squares(&self) -> bool {
        let is_name = |it: Token| {
            !it.is_value() && it.text.starts_with(|c: char| c.is_alphabetic() || "♛♕".contains(c))
        };
        let is_chess =
            self.context.header.as_ref().is_some_and(|it| it.order == Some([Role::Chess; 2]));
        Tokens::new(self.line).take(1 + usize::from(is_chess)).any(is_name) && has_digit(self.text)
    }

    /// The first word on the first line that no list of numbers has.
    fn stranger(&self) -> Option<&'a str> {
        let is_packed = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
        let is_entry =
            |it: &Token| it.number.is_some() || is_packed(it.text) || self.is_list && it.is_value();
        Tokens::new(self.line).find(|token| !is_entry(token)).map(|token| token.text)
    }

    fn is_unmarked(&self) -> bool {
        self.is_bare && self.is_alone
    }

    /// Whether it starts with a digit for each row, as in `15863724`.
    fn is_packed(&self) -> bool {
        let (digits, sides) = (self.first.text, self.context.shape().sides());
        let fits =
            digits.len() > 3 && digits.bytes().all(|it| usize::from(it & 15) <= digits.len());
        let is_as_long = digits.len() == sides[0] || fits && self.context.known_size().is_none();
        self.length == 1 && digits.len() > 2 && self.is_flat && sides[1] <= 10 && is_as_long
    }

    fn has_lists(&self) -> bool {
        let mut lines = data_lines(self.text).filter_map(|line| Outline::of(line, self.context));
        lines.any(|it| it.is_list && it.is_alone && !it.is_tuple && it.stranger().is_none())
    }
}

/// What text of nothing but `0`, `1` and `_` is.
#[derive(Clone, Copy, PartialEq)]
enum Bits {
    Grid,
    GridOrPairs,
    Numbers,
}

fn bits(text: &str, context: &Context) -> Option<Bits> {
    let (all, it) = (count_bits(text)?, Outline::of(text, context)?);
    let (line, sides) = (data_lines(text).next()?, context.shape().sides());
    let (cells, width, height) = (count_bits(line)?, words(line).count(), data_lines(text).count());
    let is_even = || data_lines(text).all(|line| words(line).count() == width);
    let is_grid = if grid::is_listed(text) {
        !it.is_tuple || all > words(text).count()
    } else if grid::is_flattened(text, context) || grid::is_flattened(line, context) {
        true
    } else if height == 1 || text.contains('_') && text.contains('0') {
        sides == [1, cells] && cells > 2
    } else if width == sides.len() && !text.contains('_') && is_even() {
        let is_plain = opening_depth(text) == 0 && context.header.is_none() && cells == width;
        return Some(if is_plain { Bits::GridOrPairs } else { Bits::Numbers });
    } else {
        let is_short = height < width.min(SAMPLE_LINES / 2) && text.len() < SAMPLE_BYTES / 2;
        let are_lists =
            !it.is_position && sides[0] == width && (is_short || cells == 1 && sides[1] > 1);
        grid::split_size(text).is_none() && !are_lists && !(it.is_tuple && width > it.length)
    };
    Some(if is_grid { Bits::Grid } else { Bits::Numbers })
}

fn count_bits(text: &str) -> Option<usize> {
    Tokens::new(text).map(grid::count_bits).sum()
}

/// Whether a line such as `8` or `6 9` could give the size of the bits in `rest`: not of pairs,
/// unless the size is theirs exactly.
fn fits_size(size: &str, rest: &str) -> bool {
    let (width, height) = (data_lines(rest).next().and_then(count_bits), data_lines(rest).count());
    let mut sides = words(size).filter_map(integer);
    sides.clone().last() == width && sides.next() == Some(height) || width > Some(3) && height > 1
}
