//! What wraps placements: lists of them, and JSON documents. Values stay slices of the text, which
//! keeps memory small and gives every error its place.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{
    forms::*,
    line::{self, Kind},
    recognise::recognise,
    shared::*,
};
use crate::{Base, Shape};

/// Gives `sink` each position or solution in `text`, which lies within `level` lists and objects.
pub fn read(
    form: Form,
    text: &str,
    level: usize,
    context: &mut Context,
    sink: &mut Sink,
) -> Parsed<()> {
    let own_depth = match form {
        Form::Named(Notation::Grid) => usize::MAX,
        Form::Named(Notation::Pairs) | Form::Records => 2,
        Form::Terms => {
            1 + usize::from(
                words(text).next().is_some_and(|first| before(text, first).contains('(')),
            )
        }
        _ => 1,
    };
    if level > MOST_DEPTH {
        return Err(Mistake::past_limit(text, MOST_DEPTH, "nested brackets"));
    } else if opening_depth(text) > own_depth || text.starts_with("[array(") {
        let mut after_list = text;
        let list = take_value(&mut after_list)?;
        let mut rest = &list[1..list.len() - 1];
        while !rest.trim_start().is_empty() {
            let is_array = take(&mut rest, "array");
            let entry = take_value(&mut rest)?;
            if opening_depth(entry) == 0 {
                return Err(Mistake::expected(entry, "a list"));
            }
            let entry = if is_array { take_value(&mut &entry[1..])? } else { entry };
            read(form, entry, level + 1, context, sink)?;
            take(&mut rest, ",");
        }
        return require_end(after_list);
    }
    let outcome = match form {
        Form::Named(Notation::Grid) => return grid::read(text, context, sink),
        Form::Named(Notation::Json) => match read_object(text.trim(), level, context, sink) {
            Ok(()) => return Ok(()),
            Err(mistake) => Err(mistake),
        },
        Form::Named(Notation::Squares) => chess::read_names(text, context),
        Form::Named(Notation::Codes) => chess::read_codes(text, context),
        Form::Named(Notation::Mask) => chess::read_mask(text, context),
        Form::Named(Notation::Fen) => chess::read_fen(text, context),
        Form::Named(Notation::Pairs) => pairs::read(text, context),
        Form::Named(Notation::Columns) => columns::read(text, context),
        Form::Named(Notation::Csplib) => csplib::read(text, context),
        Form::Terms => terms::read(text, context),
        Form::Records => records::read(text, context),
        Form::Literals => literals::read(text, context),
    };
    sink(text.trim(), outcome)
}

/// The one position in `text`.
pub fn read_one(text: &str, read: impl FnOnce(&mut Sink) -> Parsed<()>) -> Parsed<Placed> {
    let mut only = None;
    read(&mut |start, placed| match only.replace(placed?) {
        Some(_) => refuse!(start, "starts a second position: expected one"),
        None => Ok(()),
    })?;
    only.ok_or_else(|| Mistake::expected(text.trim(), "a position"))
}

/// The members that may hold solutions, and those that may hold a position; the likeliest first.
const LISTINGS: &str = "solutions call witnesses output json default dzn";
const PLACEMENTS: &str =
    "queens solution data value positions position placement q qs grid fen result board";
const SIZES: &str = "board n size boardsize board_size dimension dimensions shape side";
const TOTALS: &str =
    "count total solutions num_solutions nsolutions solution_count total_solutions models";

fn read_object(text: &str, level: usize, context: &mut Context, sink: &mut Sink) -> Parsed<()> {
    let (mut members, is_log) = (members(text)?, !context.is_position);
    let mut take = |keys: &str, fits: &dyn Fn(&str) -> bool| {
        let place =
            |key| members.iter().position(|&(name, it)| name.eq_ignore_ascii_case(key) && fits(it));
        keys.split(' ').find_map(place).map(|at| members.remove(at).1)
    };
    let is_number = |value: &str| integer(value).is_some();
    let is_data = |it: &str| {
        opening_depth(it) > 0
            || it.starts_with(['"', '\'']) && (has_digit(it) || it.contains(['Q', '[']))
    };
    let has_data = text.contains("queens") || text.contains("solutions");
    let size = take(SIZES, &|it| sides(it).is_some_and(|sides| has_data || sides.len() < 4));
    let oblong = take("rows height", &is_number).zip(take("cols columns width", &is_number));
    let oblong =
        oblong.map(|(rows, columns)| (rows, [rows, columns].map(integer).into_iter().collect()));
    if let Some((part, Some(sides))) = oblong.or(size.map(|size| (size, sides(size)))) {
        context.state_shape(part, "a size", &sides)?;
    }
    let (base, blocked) = (take("base", &|_| true), take("blocked", &|it| it != "null"));
    let total =
        take(TOTALS, &|it| is_log && level == 0 && (is_number(it) || it.contains("\"Number\"")));
    let listing = take(LISTINGS, &|it| is_log && (is_data(it) || it == "null"));
    let data = listing.or_else(|| take(PLACEMENTS, &is_data));
    // Any other list may hold solutions, so it is not skipped unless one of those does.
    let is_other = |it: &str| is_log && data.is_none() && opening_depth(it) > 0 && it.contains('[');
    let (others, ignored): (Vec<_>, Vec<_>) = members.into_iter().partition(|it| is_other(it.1));
    if let Some((name, _)) = ignored.first() {
        context.remark_once("member", || format!("{} is ignored, as is any like it", quoted(name)));
    }
    let values: Vec<_> = data.into_iter().chain(others.into_iter().map(|it| it.1)).collect();
    if let Some(total) =
        total.filter(|_| listing.is_some() || values.iter().all(|it| opening_depth(it) > 1))
    {
        context.member_total =
            words(total).find_map(|it| Some((it.as_ptr().addr(), it.parse().ok()?)));
    }
    let is_report =
        total.is_some() || ignored.iter().any(|it| is_one_of(it.0, "type status start result"));
    if values.is_empty() && !(is_log && (is_report || level > 0 && ignored.is_empty())) {
        return Err(Mistake::expected(text, r#"an object with "queens": [[row, col], ...]"#));
    }
    let stated = context.options.base;
    context.options.base = match (base, stated) {
        (None, _) => stated,
        (Some("0"), None | Some(Base::Zero)) => Some(Base::Zero),
        (Some("1"), None | Some(Base::One)) => Some(Base::One),
        (Some(other), _) => {
            return Err(Mistake::expected(other, "the base 0 or 1, as any option says"));
        }
    };
    let mut cells = |list| {
        let placed = read_one(list, |sink| read_value(list, level, context, sink));
        context.options.base = Some(context.base());
        placed?.on_board()
    };
    let outcome = match (&values[..], blocked) {
        (&[queens], Some(blocked)) if !is_log => {
            let (queens, blocked) = (cells(queens)?.queens, cells(blocked)?.queens);
            check_cell_count(text, queens.len() + blocked.len())?;
            sink(text, Ok(Placed { queens, blocked, off_board: None }))
        }
        _ if listing
            .is_some_and(|it| it == "null" || opening_depth(it) == 1 && words(it).count() == 0) =>
        {
            Ok(())
        }
        // A placement starts where its object does.
        ([queens], _) if listing.is_none() && opening_depth(queens) < 3 => {
            read_value(queens, level, context, &mut |_, it| sink(text, it))
        }
        _ => values.iter().try_for_each(|value| read_value(value, level, context, sink)),
    };
    context.shown_base =
        std::mem::replace(&mut context.options.base, stated).or(context.shown_base);
    outcome
}

fn read_value(value: &str, level: usize, context: &mut Context, sink: &mut Sink) -> Parsed<()> {
    // A solver's printed output, in a string.
    if let Ok(text) = serde_json::from_str::<String>(value) {
        let data = |line| {
            Some(line::classify(line, context))
                .filter(|it| it.0 == Kind::Data)
                .map(|it| before(&text, line).len() + it.1)
        };
        let data = &text[text.lines().find_map(data).unwrap_or(0)..];
        let data = data
            .trim_end()
            .trim_end_matches(';')
            .trim_end_matches(|c| c == ')' && data.starts_with('['));
        let placed =
            read_one(data, |sink| read(recognise(data, context)?, data, level + 1, context, sink));
        return sink(value, placed.and_then(Placed::on_board).map_err(|it| it.moved_to(value)));
    }
    // Here a list of tuples is coordinates, whatever else it could be.
    let mut tokens = Tokens::new(value);
    let first = tokens.next();
    let is_nested = first.is_some_and(|first| first.depth > 1 && first.number.is_some());
    let length =
        1 + tokens.take(Shape::MAX_DIMENSIONS).take_while(|it| it.gap != Gap::Break).count();
    let is_tuples = is_nested && length == context.shape().dimensions();
    let form = if is_tuples { Form::Named(Notation::Pairs) } else { recognise(value, context)? };
    let form =
        if first.is_none() && value.contains('{') { Form::Named(Notation::Json) } else { form };
    if form == Form::Named(Notation::Pairs) && !is_nested && first.is_some() {
        return Err(Mistake::expected(value, "a list of cells, such as [[4, 1], [3, 3]]"));
    }
    read(form, value, level + 1, context, sink)
}

/// Reads `[6, 9]`, `8` or `"6x9"`.
fn sides(value: &str) -> Option<Vec<usize>> {
    let words = words(value).flat_map(|word| word.split('x')).take(Shape::MAX_DIMENSIONS + 1);
    let sides: Vec<usize> = words.map(integer).collect::<Option<_>>()?;
    (opening_depth(value) < 2).then(|| if let [side] = sides[..] { vec![side; 2] } else { sides })
}

const MOST_MEMBERS: usize = 1000;

/// The names and values of a JSON object, or of one as Python or JavaScript prints it.
fn members(text: &str) -> Parsed<Vec<(&str, &str)>> {
    let mut json = serde_json::Deserializer::from_str(text);
    let mut members = json
        .deserialize_map(Members)
        .and_then(|members| json.end().map(|()| members))
        .unwrap_or_default();
    if members.is_empty() {
        let mut rest = text.strip_prefix('{').ok_or_else(|| Mistake::expected(text, "\"{\""))?;
        while !take(&mut rest, "}") && members.len() <= MOST_MEMBERS {
            members.push(take_member(&mut rest)?);
        }
        require_end(rest)?;
    }
    members.iter_mut().for_each(|(name, _)| *name = name.trim_matches(['"', '\'']));
    match (1..members.len()).find(|&at| members[..at].iter().any(|it| it.0 == members[at].0)) {
        Some(at) => refuse!(members[at].0, "comes twice: expected each member once"),
        None => Ok(members),
    }
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<(&'a str, &'a str)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| map.next_entry::<_, &RawValue>().transpose());
        entries
            .take(MOST_MEMBERS)
            .map(|entry| entry.map(|(name, value)| (name, value.get())))
            .collect()
    }
}
