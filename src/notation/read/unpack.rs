//! What wraps placements: lists of them, JSON documents, tables and labels.

use super::{forms::Form::*, forms::*, line::*, log::Log, recognise::*, shared::*};
use crate::{Base, Shape, notation::read::shared::Notation::*};

/// Adds each position or solution in `text`, which lies within `level` lists and objects.
pub fn read(form: Form, text: &str, level: usize, context: &mut Context) -> Parsed<()> {
    let depth = opening_depth(text);
    check_limit(text, level + depth.min(1), MOST_DEPTH, "nested brackets")?;
    let first = || words(text).next().unwrap_or(text);
    let is_list = match (depth, form) {
        (0 | 1 | 13.., _) | (2, Named(Pairs) | Records) => false,
        (2, Named(Grid)) => grid::is_row(first()),
        (2, Terms) => !before(text, first()).contains('('),
        _ => true,
    };
    let queens = match form {
        _ if is_list => return read_list(form, text, level, context),
        Named(Grid) => return grid::read(text, context),
        Named(Csplib) => csplib::read(text, context),
        Named(Json) => match read_object(text.trim(), level, context) {
            Ok(()) => return Ok(()),
            Err(mistake) => Err(mistake),
        },
        Named(Squares) => chess::read_names(text, context),
        Named(Codes) => chess::read_codes(text, context),
        Named(Mask) => chess::read_mask(text, context),
        Named(Fen) => chess::read_fen(text, context),
        Named(Pairs) => pairs::read(text, context),
        Named(Columns) => columns::read(text, context),
        Terms => terms::read(text, context),
        Records => records::read(text, context),
        Literals => literals::read(text, context),
    };
    context.add(text.trim_ascii(), queens)
}

fn read_list(form: Form, mut text: &str, level: usize, context: &mut Context) -> Parsed<()> {
    let list = take_value(&mut text)?;
    let mut rest = list.get(1..list.len() - 1).unwrap_or(list);
    while !rest.trim_start().is_empty() {
        let entry = take_value(&mut rest)?;
        expect(opening_depth(entry) > 0, entry, "a list")?;
        read(form, entry, level + 1, context)?;
        take(&mut rest, ",");
    }
    expect_end(text)
}

fn read_object(text: &str, level: usize, context: &mut Context) -> Parsed<()> {
    let (object, stated) = (Object::of(text, context)?, context.options.base);
    let base = object.base.map(|base| if base == "1" { Base::One } else { Base::Zero });
    let is_known = object.base.is_none_or(|it| it == "0" || it == "1");
    let agrees = is_known && base.or(stated) == stated.or(base);
    expect(agrees, object.base.unwrap_or(text), "the base 0 or 1, as any option says")?;
    context.options.base = base.or(stated);
    let (first, outcome) = (context.found.len(), read_members(text, &object, level, context));
    // A lone placement starts where its object does.
    if let ([(start, _)], None) = (&mut context.found[first..], object.listing) {
        *start = address(text);
    }
    context.shown_base = context.options.base.or(context.shown_base);
    context.options.base = stated;
    outcome
}

fn read_members(text: &str, object: &Object, level: usize, context: &mut Context) -> Parsed<()> {
    if let Some(rows) = object.transposed(context) {
        return read_copy(text, &rows, context, &|it, context| read_value(it, level, context));
    }
    let values = object.data(text, level > 0, context)?;
    values.into_iter().try_for_each(|value| read_value(value, level, context))?;
    if let Some(blocked) = object.blocked.filter(|_| context.is_position) {
        let queens = context.take_position(text)?;
        context.options.base = Some(context.base());
        context.fix_shape();
        read_value(blocked, level, context)?;
        let blocked = context.take_position(blocked)?;
        context.blocked.extend(blocked);
        context
            .add(text, check_size(text, queens.len() + context.blocked.len()).map(|()| queens))?;
    }
    Ok(())
}

fn read_value(value: &str, level: usize, context: &mut Context) -> Parsed<()> {
    // A solver's printed output, in a string.
    if let Some(Ok(text)) = value.starts_with('"').then(|| serde_json::from_str::<String>(value)) {
        let (mut log, mut rest) = (Log::new(&text), &text[..]);
        let mut first = log.next(context);
        while !matches!(first.kind, Kind::Data | Kind::End) {
            (rest, first) = (log.rest, log.next(context));
        }
        let data = if first.label.is_empty() { rest } else { first.data };
        let read: Read = &|it, context| read(recognise(it, context)?, it, level + 1, context);
        return read_copy(value, data, context, read);
    }
    // Here a list of tuples is coordinates, whatever else it could be.
    let mut tokens = Tokens::new(value);
    let first = tokens.next();
    let is_nested = first.is_some_and(|first| first.depth > 1 && first.number.is_some());
    let others = tokens.take(Shape::MAX_DIMENSIONS).take_while(|it| it.gap != Gap::Break).count();
    let form = match first {
        None if value.contains('{') => Named(Json),
        _ if is_nested && others + 1 == context.shape().dimensions() => Named(Pairs),
        _ => recognise(value, context)?,
    };
    let is_list = form != Named(Pairs) || is_nested || first.is_none();
    expect(is_list, value, "a list of cells, such as [[4, 1], [3, 3]]")?;
    read(form, value, level + 1, context)
}

/// A copy of `text`, line for line, if it has labels or a table's other fields to leave out.
pub fn bare(text: &str, has_labels: bool, context: &Context) -> Parsed<Option<String>> {
    let table = context.header.as_ref().filter(|header| !header.kept.is_empty());
    let unlabelled = |line: &str| Ok(line[classify(line, context).1..].to_owned());
    let bare = |line| Ok(table.map_or_else(|| unlabelled(line), |it| it.narrow(line))? + "\n");
    (table.is_some() || has_labels).then(|| text.lines().map(bare).collect()).transpose()
}

/// Reads the [`bare`] data in `text`.
pub fn read_bare(text: &str, has_labels: bool, context: &mut Context, read: Read) -> Parsed<()> {
    let Some(copy) = bare(text, has_labels, context)? else { return read(text, context) };
    read_copy(text, &copy, context, read)
}

type Read<'r> = &'r dyn Fn(&str, &mut Context) -> Parsed<()>;

/// Reads a `copy` that was made from `text`, and moves what is found there to that.
fn read_copy(text: &str, copy: &str, context: &mut Context, read: Read) -> Parsed<()> {
    let (first, outcome) = (context.found.len(), read(copy, context));
    for (start, placed) in &mut context.found[first..] {
        *start = address(text);
        placed.as_mut().err().into_iter().for_each(|mistake| mistake.address = *start);
    }
    let line = |it: &Mistake| text.lines().nth(Place::top(copy).at(it.address).line as usize - 1);
    outcome.map_err(|it| Mistake { address: address(line(&it).unwrap_or(text)), ..it })
}
