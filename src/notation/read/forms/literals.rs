//! A SAT solver's model: a variable for each cell in reading order, from 1, and negated where
//! there is no queen.

use crate::{Cell, notation::read::shared::*, notation::write::Dialect};

/// Whether `text` starts with `v` and a number, or with ±1, ±2, ... and some of those negated.
pub fn starts(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    if tokens.next_if(|first| first.text == "v").is_some() {
        return tokens.take(2).filter(|token| token.is_value()).count() == 2;
    }
    let counted =
        tokens.zip(1..).take_while(|&(token, at)| token.number.or(token.negated()) == Some(at));
    counted.take(8).filter(|(token, _)| token.number.is_none()).count() > 1
}

pub fn read(text: &str, context: &mut Context) -> Parsed<Placed> {
    let (mut tokens, mut placed) = (Tokens::new(text), Placed::default());
    let (mut found, mut highest, mut is_ended) = (0, 0, false);
    for token in tokens.by_ref().filter(|token| token.text != "v") {
        let expected = if is_ended { "the end of the model" } else { "a literal such as 4 or -5" };
        let variable = token.number.or(token.negated()).filter(|_| !is_ended);
        let variable = variable.ok_or_else(|| Mistake::expected(token.text, expected))?;
        (found, highest, is_ended) = (found + 1, variable.max(highest), variable == 0);
        placed
            .queens
            .extend(token.number.and_then(|it| it.checked_sub(1)).map(|it| Cell(it as u64)));
        placed.check_size(token.text)?;
    }
    tokens.finish()?;
    if context.options.shape.is_none() && found >= highest {
        if highest.isqrt().pow(2) != highest {
            let setting = context.options.name(Setting::Shape);
            let complaint =
                format!("has {highest} variables, which is no square: expected {setting}");
            return Err(Mistake::new(text.trim(), complaint));
        }
        context.state_shape(text, "a model", &[highest.isqrt(); 2])?;
    }
    let cells = context.shape().cell_count();
    if !is_ended && (found as u64) < cells {
        return refuse!(text.trim(), "is cut short: expected 0 after the last literal");
    } else if highest as u64 > cells {
        context.remark_once("literals", || {
            format!("variables past {cells} are no cells, and are skipped")
        });
    }
    placed.queens.retain(|queen| queen.0 < cells);
    context.dialect = Dialect::Literals;
    Ok(placed)
}
