//! The notations of chess: algebraic names, contest codes, masks and FEN.

use super::pairs::counted;
use crate::{Board, Cell, Square, notation::read::shared::*, notation::write::Dialect};

const LETTERS: usize = 26;

/// The letters and the rank of a word such as `b4` or `♛b4`.
pub fn split_name(word: &str) -> Option<(&str, usize)> {
    let name = word.strip_prefix('♛').or(word.strip_prefix('♕')).unwrap_or(word);
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    Some((letters, integer(digits)?)).filter(|_| !letters.is_empty())
}

/// Whether `word` names a square, or would on a somewhat larger board.
pub fn is_square(word: &str, context: &Context) -> bool {
    let width = context.size().map_or(8, |[_, width]| width);
    split_name(word).is_some_and(|(it, _)| it.len() <= 2 || file(it.trim_matches('Q')) < width)
}

/// Whether `line`, the first of `text`, starts with a name, or with the rank where a header says so.
pub fn are_names(line: &str, text: &str, context: &Context) -> bool {
    let is_headed = context.header.as_ref().is_some_and(|it| it.order == Some([Role::Chess; 2]));
    let is_letter = |c: char| c.is_alphabetic() || c == '♛' || c == '♕';
    let mut tokens = Tokens::new(line).take(1 + usize::from(is_headed));
    tokens.any(|it| it.text.starts_with(is_letter) && !it.is_value()) && has_digit(text)
}

/// The column that `letters` name: `a` is 0 and `aa` is 26.
pub fn file(letters: &str) -> usize {
    let push = |sum: usize, it: u8| sum.saturating_mul(LETTERS).saturating_add((it & 31).into());
    letters.bytes().fold(0, push).saturating_sub(1)
}

pub fn read_names(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    const WIDE: &str = "Q is part of the file, since it marks a queen only on up to 26 files";
    let (rows, columns) = context.require_flat(text, "squares")?;
    let is_file = |it: &str| it.bytes().all(|it| it.is_ascii_alphabetic()) && file(it) < columns;
    counted(text, context, |text, context| {
        read_each(text, |token, tokens| {
            let (mut name, mut parts) = (token.text, split_name(token.text));
            // A table may have the file and the rank in fields of their own.
            let is_half = || is_file(name) || token.number.is_some() && context.header.is_some();
            if parts.is_none() && is_half() {
                let next = tokens.next_if(|next| next.gap != Gap::Break).unwrap_or(token);
                let (file, rank) = if is_file(name) { (token, next) } else { (next, token) };
                name = span(text, name, next.text);
                parts = Some(file.text).filter(|it| is_file(it)).zip(rank.number);
            }
            let (letters, rank) = given(parts, name, "a square such as b4")?;
            let has_piece = letters.len() > 1 && letters.starts_with(['Q', 'q']);
            let column = file(&letters[usize::from(has_piece && columns <= LETTERS)..]);
            let is_in_doubt = has_piece && columns > LETTERS && letters.starts_with('Q');
            if column >= columns || !(1..=rows).contains(&rank) {
                let last = context.shape().name(Cell(columns as u64 - 1), Default::default());
                let mistake = context.off_board(name, format!("a1 to {last}"));
                return Err(if is_in_doubt { mistake.with_advice(WIDE) } else { mistake });
            } else if is_in_doubt && letters.ends_with(char::is_lowercase) {
                remark!(context, "in {}, {WIDE}", quoted(name));
            }
            Ok(Cell((rows - rank) as u64 * columns as u64 + column as u64))
        })
    })
}

pub fn read_codes(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    const CODES: &str = "a code from 0 to 63";
    context.require_chessboard(text, "codes")?;
    context.dialect = Dialect::Codes;
    let queens = read_each(text, |Token { text, number, .. }, _| {
        let square = u8::try_from(given(number, text, CODES)?).ok().and_then(Square::from_code);
        square.map(Cell::from).ok_or_else(|| context.off_board(text, CODES))
    })?;
    let first = split_count(text).map_or(0, |(first, _)| integer(first).unwrap_or(0));
    if context.is_position && first > 0 && first + 1 == queens.len() {
        remark!(context, "the first line, \"{first}\", is read as a code and not as a count");
    }
    Ok(queens)
}

/// Whether `word` can only be a mask.
pub fn is_mask(word: &str) -> bool {
    let is_hex = || word.bytes().all(|byte| byte.is_ascii_hexdigit());
    word.starts_with("0x") || word.starts_with("0X") || (word.len() == 16 && is_hex())
}

pub fn read_mask(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    context.require_chessboard(text, "a mask")?;
    let word = words(text).next().unwrap_or(text.trim());
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    // C and Rust end a literal with its type.
    const TYPE: [char; 4] = ['u', 'U', 'l', 'L'];
    let digits = digits.strip_suffix("u64").unwrap_or(digits.trim_end_matches(TYPE));
    let digits = digits.chars().filter(|&c| c != '_').map(|c| c.to_digit(16).map(u64::from));
    let bits = digits.reduce(|bits, digit| Some(bits?.checked_mul(16)? + digit?)).flatten();
    let bits = given(bits, word, "a mask of up to 16 hexadecimal digits")?;
    words(after(text, word)).next().map_or(Ok(()), expect_end)?;
    if !is_mask(word) && bits > 9 && integer(word).is_some() {
        remark!(context, "{} is read as hexadecimal", quoted(word));
    }
    Ok(Board::from_bits(bits).iter().map(Cell::from).collect())
}

/// Whether `word` is FEN's first field; other pieces than queens count, so that they are named.
pub fn is_fen(word: &str) -> bool {
    let is_own = |byte: u8| byte.is_ascii_digit() || b"/pnbrqkPNBRQK".contains(&byte);
    let slashes = word.trim_matches('/').bytes().filter(|&byte| byte == b'/').count();
    slashes > 2 || slashes > 0 && word.bytes().all(is_own)
}

/// Whether `text` is FEN for one rank, which has no slash.
pub fn is_rank(text: &str) -> bool {
    let is_rank = |word: &str| word.bytes().all(|byte| byte == b'Q' || byte.is_ascii_digit());
    text.contains('Q') && has_any(text, b"123456789") && words(text).all(is_rank)
}

pub fn read_fen(text: &str, context: &mut Context) -> Parsed<Vec<Cell>> {
    context.require_flat(text, "FEN")?;
    let line = data_lines(text).next().unwrap_or(text.trim());
    expect_end(after(text, line))?;
    let mut fields = words(line);
    let ranks = fields.next().unwrap_or(line);
    // The other fields say nothing about queens, but must not hide other data.
    fields.enumerate().try_for_each(|(place, it)| match place {
        0 => expect(it == "w" || it == "b", it, "the side to move, w or b"),
        1 => expect(it.chars().all(|c| "-KQkq".contains(c)), it, "castling rights or -"),
        2 => expect(it == "-" || split_name(it).is_some(), it, "an en passant square or -"),
        _ => expect(place < 5 && integer(it).is_some(), it, "two counts of moves, and the end"),
    })?;
    let (mut queens, mut rows, mut first_width) = (Vec::new(), 0, None);
    for rank in ranks.split(['/']) {
        let start = (rows as u64).wrapping_mul(first_width.unwrap_or(0) as u64);
        let (mut width, mut run) = (0usize, 0usize);
        for (at, c) in rank.char_indices() {
            if let Some(digit) = c.to_digit(10).filter(|&digit| digit > 0 || run > 0) {
                run = run.saturating_mul(10).saturating_add(digit as usize);
                continue;
            }
            let is_queen = matches!(c, 'Q' | 'q' | '♛' | '♕');
            expect(is_queen, &rank[at..at + c.len_utf8()], "Q or a number of squares, in FEN")?;
            width = width.saturating_add(std::mem::take(&mut run)).saturating_add(1);
            queens.push(Cell(start.wrapping_add(width as u64 - 1)));
            check_size(rank, queens.len())?;
        }
        width = width.saturating_add(run);
        let first = *first_width.get_or_insert(width);
        ensure(width == first, rank, format_args!("has {width} squares: the first has {first}"))?;
        rows += 1;
    }
    context.state_shape(ranks, "FEN", &[rows, first_width.unwrap_or(0)]).map(|()| queens)
}
