//! The notations of chess: algebraic names, contest codes, masks and FEN.

use super::pairs::{check_count, take_count};
use crate::{Board, Cell, Square, notation::read::shared::*, notation::write::Dialect};

const LETTERS: usize = 26;

/// The letters and the rank of a word such as `b4` or `♛b4`.
pub fn split_name(word: &str) -> Option<(&str, usize)> {
    let name = word.strip_prefix(['♛', '♕']).unwrap_or(word);
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    Some((letters, integer(digits)?)).filter(|_| !letters.is_empty())
}

/// Whether `word` names a square, or would on a somewhat larger board.
pub fn is_square(word: &str, context: &Context) -> bool {
    split_name(word).is_some_and(|(letters, _)| {
        letters.len() <= 2
            || file(letters.trim_start_matches('Q'))
                < context.known_size().map_or(8, |[_, width]| width)
    })
}

/// The column that `letters` name: `a` is 0 and `aa` is 26.
pub fn file(letters: &str) -> usize {
    let push = |number: usize, letter: u8| {
        number.saturating_mul(LETTERS).saturating_add((letter & 0x1f).into())
    };
    letters.bytes().fold(0, push).saturating_sub(1)
}

pub fn read_names(text: &str, context: &mut Context) -> Parsed<Placed> {
    let (rows, columns) = context.require_flat(text, "squares")?;
    let (count, text) = take_count(text, context)?;
    let (mut placed, mut tokens, mut found) = (Placed::default(), Tokens::new(text), 0);
    let is_file =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_alphabetic()) && file(word) < columns;
    while let Some(token) = tokens.next() {
        let mut name = token.text;
        let (mut letters, rank) = match split_name(name) {
            Some(parts) => parts,
            // A table may have the file and the rank in fields of their own.
            None => {
                let is_half = is_file(name) || token.number.is_some() && context.header.is_some();
                let next = tokens.next().filter(|next| is_half && next.gap != Gap::Break);
                let next = next.ok_or_else(|| Mistake::expected(name, "a square such as b4"))?;
                let (letters, rank) = if is_file(name) { (token, next) } else { (next, token) };
                name = span(text, name, next.text);
                let rank = rank.number.filter(|_| is_file(letters.text));
                (
                    letters.text,
                    rank.ok_or_else(|| Mistake::expected(name, "a square such as b4 or b,4"))?,
                )
            }
        };
        let has_piece = letters.len() > 1 && letters.starts_with(['Q', 'q']);
        if has_piece && columns <= LETTERS {
            letters = &letters[1..];
        } else if has_piece && letters.starts_with('Q') && letters.ends_with(char::is_lowercase) {
            context.remark_once("piece", || {
                format!("{} is read with Q as part of the file, {WIDE}", quoted(name))
            });
        }
        let column = file(letters);
        let is_on_board = column < columns && (1..=rows).contains(&rank);
        let shape = context.shape();
        placed.add(name, is_on_board.then(|| shape.cell_at(&[rows - rank, column])), || {
            let last = shape.name(shape.cell_at(&[0, columns - 1]), Default::default());
            let advice = (has_piece && columns > LETTERS)
                .then(|| format!("; Q is part of the file, {WIDE}"));
            context.off_board(name, format!("a1 to {last}{}", advice.unwrap_or_default()))
        })?;
        found += 1;
    }
    tokens.finish()?;
    check_count(count, found).map(|()| placed)
}

const WIDE: &str = "since it marks a queen only on boards of up to 26 files";

pub fn read_codes(text: &str, context: &mut Context) -> Parsed<Placed> {
    const CODES: &str = "a code from 0 to 63";
    context.require_chessboard(text, "codes")?;
    if context.is_position
        && let Some((first, rest)) = split_count(text)
        && integer(first).is_some_and(|count| count > 0 && count == words(rest).count())
    {
        context.remark_once("count", || {
            format!("the first line, {}, is read as a code and not as a count", quoted(first))
        });
    }
    let (mut placed, mut tokens) = (Placed::default(), Tokens::new(text));
    for token in tokens.by_ref() {
        let code = token.number.ok_or_else(|| Mistake::expected(token.text, CODES))?;
        let square = u8::try_from(code).ok().and_then(Square::from_code);
        placed.add(token.text, square.map(Cell::from), || context.off_board(token.text, CODES))?;
    }
    context.dialect = Dialect::Codes;
    tokens.finish().map(|()| placed)
}

/// Whether `word` can only be a mask.
pub fn is_mask(word: &str) -> bool {
    let is_hex = || word.bytes().all(|byte| byte.is_ascii_hexdigit());
    word.starts_with("0x") || word.starts_with("0X") || (word.len() == 16 && is_hex())
}

pub fn read_mask(text: &str, context: &mut Context) -> Parsed<Placed> {
    context.require_chessboard(text, "a mask")?;
    let word = words(text).next().unwrap_or(text.trim());
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    // C and Rust end a literal with its type.
    let digits =
        digits.strip_suffix("u64").unwrap_or(digits).trim_end_matches(['u', 'U', 'l', 'L']);
    let bits =
        u64::from_str_radix(&digits.replace('_', ""), 16).ok().filter(|_| !digits.starts_with('+'));
    let bits =
        bits.ok_or_else(|| Mistake::expected(word, "a mask of up to 16 hexadecimal digits"))?;
    words(after(text, word)).next().map_or(Ok(()), require_end)?;
    if !is_mask(word) && bits > 9 && integer(word).is_some() {
        context.remark_once("mask", || format!("{} is read as hexadecimal", quoted(word)));
    }
    Ok(Placed {
        queens: Board::from_bits(bits).iter().map(Cell::from).collect(),
        ..Placed::default()
    })
}

/// Whether `word` is FEN's first field; other pieces than queens count, so that they are named.
pub fn is_fen(word: &str) -> bool {
    let is_own = |byte: &u8| byte.is_ascii_digit() || b"/pnbrqkPNBRQK".contains(byte);
    let (first, rest) = word.split_once('/').unwrap_or_default();
    !first.is_empty()
        && !rest.is_empty()
        && (word.bytes().all(|byte| is_own(&byte)) || word.matches('/').count() > 2)
}

pub fn read_fen(text: &str, context: &mut Context) -> Parsed<Placed> {
    context.require_flat(text, "FEN")?;
    let line = data_lines(text).next().unwrap_or(text.trim());
    require_end(after(text, line))?;
    let mut fields = words(line);
    let ranks = fields.next().unwrap_or(line);
    check_fen_state(fields)?;
    let (mut placed, mut rows, mut width) = (Placed::default(), 0, None);
    for rank in ranks.split('/') {
        let (mut rest, mut column) = (rank, 0usize);
        while let Some(symbol) = rest.chars().next() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (token, others) = rest.split_at(digits.max(symbol.len_utf8()));
            if let 'Q' | 'q' | '♛' | '♕' = symbol {
                let row_start = (rows as u64).wrapping_mul(width.unwrap_or(0) as u64);
                placed.queens.push(Cell(row_start.wrapping_add(column as u64)));
                placed.check_size(token)?;
            } else if !matches!(symbol, '1'..='9') {
                return Err(Mistake::expected(token, "Q or a number of empty squares, in FEN"));
            }
            (rest, column) = (others, column.saturating_add(integer(token).unwrap_or(1)));
        }
        let expected = *width.get_or_insert(column);
        if column != expected {
            return refuse!(
                rank,
                "has {column} squares: expected {expected}, as in the first rank"
            );
        }
        rows += 1;
    }
    context.state_shape(ranks, "FEN", &[rows, width.unwrap_or(0)])?;
    Ok(placed)
}

/// The fields after the first say nothing about queens, but must not hide other data.
fn check_fen_state<'a>(fields: impl Iterator<Item = &'a str>) -> Parsed<()> {
    for (place, field) in fields.enumerate() {
        let (fits, what) = match place {
            0 => (field == "w" || field == "b", "the side to move, w or b"),
            1 => (field.bytes().all(|byte| b"-KQkq".contains(&byte)), "castling rights or -"),
            2 => (field == "-" || split_name(field).is_some(), "an en passant square or -"),
            3 | 4 => (integer(field).is_some(), "a number of moves"),
            _ => (false, "the end of the FEN record"),
        };
        if !fits {
            return Err(Mistake::expected(field, what));
        }
    }
    Ok(())
}
