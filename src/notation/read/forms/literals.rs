//! A SAT solver's model: a variable for each cell in reading order, from 1, and negated where
//! there is no queen.

use crate::{Cell, notation::read::shared::*, notation::write::Dialect};

/// Whether `text` starts with `v` and a number, or with ±1, ±2, ... and some of those negated.
pub fn starts(text: &str) -> bool {
    let counted = Tokens::new(text).zip(1..).take_while(|&(it, at)| it.magnitude() == Some(at));
    let is_marked = text.trim_start().starts_with("v ") && words(text).nth(2).is_some();
    is_marked && Tokens::new(text).skip(1).take(2).all(Token::is_value)
        || counted.take(8).filter(|(token, _)| token.number.is_none()).count() > 1
}

pub fn read(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    let (mut tokens, mut queens) = (Tokens::new(text), Vec::new());
    let (mut found, mut highest, mut is_ended) = (0, 0, false);
    for token in tokens.by_ref().filter(|token| token.text != "v") {
        expect(!is_ended, token.text, "the end of the model")?;
        let variable = given(token.magnitude(), token.text, "a literal such as 4 or -5")?;
        (found, highest, is_ended) = (found + 1, variable.max(highest), variable == 0);
        queens.extend(token.number.filter(|_| !is_ended).map(|it| Cell(it as u64 - 1)));
        check_size(token.text, queens.len())?;
    }
    tokens.finish()?;
    if context.options.shape.is_none() && found >= highest {
        let (side, setting) = (highest.isqrt(), context.options.name(Setting::Shape));
        let complaint = format!("has {highest} variables, which is no square: expected {setting}");
        ensure(side * side == highest, text.trim(), complaint)?;
        context.state_shape(text, "a model", &[side; 2])?;
    }
    let cells = context.shape().cell_count();
    ensure(is_ended || found as u64 >= cells, text.trim(), "is cut short: expected 0 at its end")?;
    if highest as u64 > cells {
        remark!(context, "variables past {cells} are no cells, and are skipped");
    }
    context.dialect = Dialect::Literals;
    Ok(queens.into_iter().filter(|queen| queen.0 < cells).collect())
}
