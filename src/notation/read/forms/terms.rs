//! Names with numbers, as logic and constraint solvers print them: terms such as `queen(4,1)`,
//! `4-1` and `x_4_1 = true`, or a variable for each row, such as `Q_5 = 1` and `{4: 1}`.

use super::{columns, pairs::Points};
use crate::{Cell, notation::read::shared::*, notation::write::Dialect};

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
    let is_call = has_any(line, b"(") && line.contains(char::is_alphabetic);
    let has_sign = is_call || has_any(line, b":=>") || has_any(line, b"[") && has_any(line, b"-/");
    has_sign.then(|| Some(START.find(line)?.start()))?
}

struct Term<'a> {
    text: &'a str,
    name: &'a str,
    /// None if one is no number.
    indices: Vec<usize>,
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
    let joined = digits.split_terminator(if name.is_empty() { &['-', '/'][..] } else { &['_'] });
    let spaced = tokens.next_if(|_| !is_call && is_one_of(first.text, "row queen"));
    let is_index = |it: Token| is_call && it.depth > first.depth && it.shared_depth >= first.depth;
    let apart = spaced.into_iter().chain(std::iter::from_fn(|| tokens.next_if(is_index)));
    let written = Vec::from_iter(joined.chain(apart.map(|it| it.text)).take(MOST_DEPTH));
    let indices = Option::from_iter(written.iter().map(|it| integer(it.trim_matches('_'))));
    let is_assigned = tokens.next_if(Token::is_equals).is_some();
    let value = take(tokens, |it| is_assigned || it.is_value() || it.text.starts_with('#'));
    let value = value.map(|it| Token { number: it.number.or(bit_vector(it.text)), ..it });
    let close = head(after(text, written.last().unwrap_or(&first.text)), is_call.into());
    let text = span(text, first.text, value.map_or(close, |value| value.text));
    Some(Term { text, name, indices: indices.unwrap_or_default(), value })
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

pub fn read(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    let dimensions = context.shape().dimensions();
    let is_row = |term: &Term| term.indices.len() == 1 && term.value.is_some();
    let fitting = || terms(text).filter(|term| term.indices.len() == dimensions || is_row(term));
    // A model has other names besides. The queens' is the likeliest, or else the first.
    let model = fitting().find(|it| it.name.starts_with(['q', 'Q'])).or_else(|| fitting().next());
    let what = "a term such as queen(4,1), or a variable such as q4 = 1";
    let model = given(model, text.trim(), what)?;
    let (name, like) = (quoted(model.name), format!("one like {}", quoted(model.text)));
    let (mut points, mut rows) = (Points::new(text), Vec::new());
    for term in terms(text) {
        if term.name != model.name && !term.name.is_empty() && !context.is_position {
            remark!(context, "skipped {}, and all but {name}", quoted(term.text));
            continue;
        }
        let is_like = term.name == model.name && term.indices.len() == model.indices.len();
        match (term.value, term.value.map_or(Some(true), Token::bit)) {
            (Some(value), _) if is_like && is_row(&model) => {
                rows.push((term.indices[0], columns::entry(value)?, term.text));
            }
            (_, Some(true)) if is_like && !is_row(&model) => {
                points.add(term.text, &term.indices, context.shape().sides())?;
            }
            // An empty cell shows the base as well as a queen does.
            (_, Some(false)) if is_like => points.has_zero |= term.indices.contains(&0),
            _ => return given(None, term.text, like),
        }
    }
    Tokens::new(text).finish()?;
    let name = head(model.name, 40).escape_debug().to_string();
    context.dialect = Dialect::Terms(name.trim_end_matches('_').into());
    if is_row(&model) { order(text, name, rows, context) } else { points.place(context) }
}

/// A variable: its index, its column and its text.
type Row<'a> = (usize, u64, &'a str);

/// Orders the variables into a column list.
fn order(text: &str, name: String, mut rows: Vec<Row>, context: &mut Context) -> Parsed<Vec<Cell>> {
    rows.sort_by_key(|&(index, ..)| index);
    let (low, high) = (rows[0].0, rows[rows.len() - 1].0);
    let is_whole = low <= 1 && high - low == rows.len() - 1 && rows.len() > 3;
    let length = context.rows().unwrap_or(if is_whole { rows.len() } else { 8 });
    let first = if low == 0 || high == length { low.min(1) } else { context.base() as usize };
    let (mut list, mut last) = (vec![columns::OPEN; length], None);
    for &(index, column, part) in &rows {
        ensure(last.replace(index) != Some(index), part, "comes twice: expected each once")?;
        let what = || format!("a row from {first} to {}", length - 1 + first);
        *list.get_mut(index - first).ok_or_else(|| context.off_board(part, what()))? = column;
    }
    context.dialect = Dialect::Variables(name, first);
    let written = |row| rows.iter().find(|it| it.0 == row + first).map_or(text, |it| it.2);
    columns::place(text, list, written, context)
}
