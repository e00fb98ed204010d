//! Names with numbers, as logic and constraint solvers print them: terms such as `queen(4,1)`,
//! `4-1` and `x_4_1 = true`, or a variable for each row, such as `Q_5 = 1` and `{4: 1}`.

use super::{columns, pairs::Points};
use crate::{notation::read::shared::*, notation::write::Dialect, problem::Point};

// How terms and variables start. A lone one needs a usual name, to tell it from a statistic.
pattern!(
    START = r#"(?ix) \(\s*model\b | \(define-fun\b
    | \b[a-z]\w*\( \d+ (?:,\ ?\d+){1,2} \) | \b[a-z]\w*\([\d,\ ]+\) ["'.,]*\s+["']?[a-z]\w*\(\d
    | \b(?: [a-z]_* | (?:q|row|col|pos|board)[a-z_]* ) (?: \d[\d_]* | (?:\[[\d,\ ]+\])+ ) ["']?\ ?(?:[=:]|->)\ ?
        (?: -?\d{1,3}(?:\.0*)? | true | false ) (?: \ *$ | \ *[;\]}\n] | ,?\s*["'a-z] | ,\ *$ )
    | \b[a-z]\w*\d\ ?=\ ?\w+[,;]?\s+[a-z]\w*\d\ ?= | \(["']?[a-z]\w*\d["']?,?\ (?:\d+|true|false|\#\w+)\)
    | [\[{]\s*["']?\d+["']?:\ ?-?\d+[,}] | \[\d+[-/]\d+[,\]] | \b(?:row|queen)\ \d+\ ?:\ ?\d+\ *(?:$|\n)"#
);

/// Where terms or variables start in `line`.
pub fn find(line: &str) -> Option<usize> {
    let has_sign =
        line.contains(['(', ':', '=', '>']) || line.contains('[') && line.contains(['-', '/']);
    has_sign.then(|| Some(START.find(line)?.start()))?
}

struct Term<'a> {
    text: &'a str,
    name: &'a str,
    indices: Point,
    /// How many indices there are: 0 if one is no number.
    arity: usize,
    value: Option<Token<'a>>,
}

/// Takes the next token but for the words that SMT-LIB puts around a name, if it is `wanted`.
fn take<'a>(tokens: &mut Tokens<'a>, wanted: impl Fn(Token) -> bool) -> Option<Token<'a>> {
    let is_syntax = |it: Token| is_one_of(it.text, "model define-fun Int Real Bool _ BitVec");
    while let Some(word) = tokens.next_if(is_syntax) {
        tokens.next_if(|_| word.text == "BitVec");
    }
    tokens.next_if(wanted)
}

fn next_term<'a>(text: &'a str, tokens: &mut Tokens<'a>) -> Option<Term<'a>> {
    let first = take(tokens, |_| true)?;
    let is_call = after(text, first.text).starts_with(['(', '[']);
    let digits = first.text.find(char::is_numeric).filter(|_| !is_call);
    let (name, digits) = first.text.split_at(digits.unwrap_or(first.text.len()));
    let is_spaced = !is_call && is_one_of(first.text, "row queen");
    let is_index = |it: Token| is_call && it.depth > first.depth && it.shared_depth >= first.depth;
    let spaced = tokens.next_if(|_| is_spaced).into_iter();
    let apart = spaced.chain(std::iter::from_fn(|| tokens.next_if(is_index))).map(|it| it.text);
    let joined = digits.split_terminator(if name.is_empty() { &['-', '/'][..] } else { &['_'] });
    let (mut indices, mut arity, mut last) = (Point::default(), Some(0), first.text);
    for index in joined.chain(apart) {
        let slot = arity.and_then(|at| indices.get_mut(at)).zip(integer(index.trim_matches('_')));
        (arity, last) =
            (slot.map(|(slot, index)| *slot = index).and(arity).map(|it| it + 1), index);
    }
    let is_assigned = tokens.next_if(Token::is_equals).is_some();
    let value = take(tokens, |it| is_assigned || it.is_value() || it.text.starts_with('#'));
    let value = value.map(|it| Token { number: it.number.or(bit_vector(it.text)), ..it });
    let end = value.map_or(head(after(text, last), is_call.into()), |value| value.text);
    Some(Term {
        text: span(text, first.text, end),
        name,
        indices,
        arity: arity.unwrap_or(0),
        value,
    })
}

/// SMT-LIB's `#x0a` or `#b1010`.
fn bit_vector(word: &str) -> Option<usize> {
    let radix = |(prefix, radix)| usize::from_str_radix(word.strip_prefix(prefix)?, radix).ok();
    [("#x", 16), ("#b", 2)].into_iter().find_map(radix)
}

fn terms(text: &str) -> impl Iterator<Item = Term<'_>> {
    let mut tokens = Tokens::new(text);
    std::iter::from_fn(move || next_term(text, &mut tokens))
}

/// Whether `line` has at most one of the terms that place queens.
pub fn is_one(line: &str) -> bool {
    terms(line).filter(|term| term.arity > 0).nth(1).is_none()
}

pub fn read(text: &str, context: &mut Context) -> Parsed<Placed> {
    let dimensions = context.shape().dimensions();
    let is_cell = |term: &Term| term.arity == dimensions;
    let is_row = |term: &Term| term.arity == 1 && term.value.is_some();
    let fitting = || terms(text).filter(|term| is_cell(term) || is_row(term));
    // A model has other names besides. The queens' is the likeliest, or else the first.
    let model =
        fitting().find(|term| term.name.starts_with(['q', 'Q'])).or_else(|| fitting().next());
    let expected = "a term such as queen(4,1), or a variable such as q4 = 1";
    let model = model.ok_or_else(|| Mistake::expected(text.trim(), expected))?;
    let (mut tokens, mut points, mut rows) = (Tokens::new(text), Points::default(), Vec::new());
    while let Some(term) = next_term(text, &mut tokens) {
        let is_like = term.name == model.name && term.arity == model.arity;
        match (term.value, term.value.map_or(Some(true), Token::bit)) {
            _ if term.name != model.name && !term.name.is_empty() && !context.is_position => {
                let (text, name) = (term.text, model.name);
                context.remark_once("terms", || {
                    format!("skipped {}, and all but {}", quoted(text), quoted(name))
                });
            }
            (Some(value), _) if is_like && is_row(&model) => {
                rows.push((term.indices[0], columns::entry(value)?, term.text));
                check_cell_count(term.text, rows.len())?;
            }
            (_, Some(true)) if is_like && is_cell(&model) => {
                points.add(term.text, &term.indices, context.shape().sides())?;
            }
            // An empty cell shows the base as well as a queen does.
            (_, Some(false)) if is_like => {
                points.has_zero |= term.indices[..dimensions].contains(&0)
            }
            _ => {
                return Err(Mistake::expected(
                    term.text,
                    format!("one like {}", quoted(model.text)),
                ));
            }
        }
    }
    tokens.finish()?;
    if is_row(&model) {
        return place_rows(text, model.name, rows, context);
    }
    context.dialect =
        Dialect::Terms(head(model.name, 40).trim_end_matches('_').escape_debug().to_string());
    Ok(points.place(context))
}

/// Orders the variables, each an index with its column and its text, into a column list.
fn place_rows(
    text: &str,
    name: &str,
    mut rows: Vec<(usize, u64, &str)>,
    context: &mut Context,
) -> Parsed<Placed> {
    rows.sort_by_key(|&(index, ..)| index);
    if let Some(pair) = rows.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return refuse!(pair[1].2, "comes twice: expected each variable once");
    }
    let (low, high) = (rows[0].0, rows[rows.len() - 1].0);
    let is_whole = low <= 1 && high - low + 1 == rows.len() && rows.len() > 3;
    let length = context.known_rows().unwrap_or(if is_whole { rows.len() } else { 8 });
    let first = if low == 0 || high == length { low.min(1) } else { context.base() as usize };
    let mut list = vec![columns::OPEN; length];
    for &(index, column, part) in &rows {
        let expected = || format!("a row from {first} to {}", length - 1 + first);
        *list.get_mut(index - first).ok_or_else(|| context.off_board(part, expected()))? = column;
    }
    context.dialect = Dialect::Variables(head(name, 40).escape_debug().to_string(), first);
    let written =
        |row| rows.iter().find(|named| named.0 == row + first).map_or(text, |named| named.2);
    columns::place(text, list, written, context)
}
