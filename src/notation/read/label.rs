//! Where the data starts in a line that has words or a number before it.

use super::{forms::*, shared::*};

/// What a label may call queens.
const LABELS: &str =
    "solution sol answer model queens queen qs q board position placement result columns array";

// The number that counts a solution, as in `3: `, `3. `, `3) `, `#3 `, `[3] ` and `3 [`.
pattern!(
    NUMBERED = r#"^((#\d+:?|\d+[:.)]|\[[\d:.]+\]) +|\d+[ \t,]+"?\[)[\[({]*[a-z]?\d+[ ,]+[a-z]?\d"#
);

pub fn after_number(line: &str) -> Option<&str> {
    let (number, rest) = line.split_once([' ', '\t', ','])?;
    let is_marked = has_any(number, b"#:.)]") || rest.trim_start().starts_with(['[', '"']);
    (is_marked && has_high_digit(rest) && NUMBERED.is_match(line)).then(|| rest.trim_start())
}

/// Whether `text` has a word that no placement has.
pub fn has_word(text: &str, context: &Context) -> bool {
    let is_word = |token: Token| {
        let mut letters = letters(token.text).filter(|&c| !"qQxX".contains(c));
        letters.next().is_some_and(|first| letters.any(|c| c != first))
            && !(token.is_value() || token.text.contains('\\'))
            && !(chess::is_square(token.text, context) || is_placement(token.text))
    };
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() | !byte.is_ascii();
    has_pair(text, |it, next| is_letter(it) & is_letter(next)) && Tokens::new(text).any(is_word)
}

/// Whether `word` is a mask, FEN or a grid's row with its queen.
pub fn is_placement(word: &str) -> bool {
    chess::is_mask(word)
        || chess::is_fen(word) && (word.contains('Q') || word.matches('/').count() > 2)
        || word.len() > 3 && word.contains(['Q', '♛', '♕']) && grid::is_row(word)
}

/// Whether `label` says that queens follow, and not, say, blocked cells.
pub fn names_queens(label: &str) -> bool {
    let mut words = label.split(|c: char| !c.is_alphabetic());
    words.find(|word| !word.is_empty()).is_none_or(|word| is_one_of(word, LABELS))
}

/// What follows `Solution 3:`, or the label that the other solutions have. That is a solution,
/// however badly written, and must be judged or refused: skipping it would pass a faulty file.
pub fn after_label<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let (label, rest) = line.split_once([':', '=', '\t'])?;
    let (stem, rest) =
        (String::from_iter(letters(label)), rest.trim_start_matches([' ', '\t', '>']));
    let is_time = || words(rest).any(|word| word.starts_with("0.") && word.len() > 3);
    let is_data = || rest.starts_with('{') || !has_word(rest, context) && !is_time();
    let is_same = !stem.is_empty() && letters(&context.label).eq(stem.chars());
    // `Answer: 3` is a heading, `q3 = 5` a variable, and `q = array1d(1..8, [` a longer label.
    let is_short = rest.len() < 4 && !rest.contains('[') && (rest.is_empty() || !has_digit(label));
    let is_indexed = has_digit(label) && !stem.eq_ignore_ascii_case("solution");
    let is_wrapped = rest.starts_with(char::is_alphabetic) && rest.contains('[');
    let is_other = is_short || is_wrapped || is_indexed && terms::find(line).is_some();
    ((is_same || is_one_of(&stem, LABELS) && is_data()) && !is_other).then_some(rest)
}

/// Whether `line` starts as the solutions do, so that it is one of them however it goes on.
pub fn is_like_solutions(line: &str, context: &Context) -> bool {
    let (bare, label) = (line.replace(char::is_numeric, "") + " ", &context.label);
    let rest = bare.strip_prefix(label).filter(|_| !label.is_empty());
    let first_entry = line.strip_prefix('[').and_then(|list| list.split_once(','));
    rest.is_some_and(|rest| rest.starts_with(OPENERS) || !has_word(rest, context))
        || first_entry.is_some_and(|(first, _)| !has_any(first, b"] ") && has_digit(line))
}

/// Where a placement starts in a line of words, with the brackets that open it.
pub fn among_words<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    // A list may also open at the end of the line: `solutions = [`.
    let opened = line.trim_end_matches(['[', '{', ' ']);
    let opened = (opened.ends_with(['=', ':']) && opened.len() < line.len()).then_some(line.len());
    let starts = [find_list(line, context), terms::find(line), records::find(line), opened];
    let label =
        line[..starts.into_iter().flatten().min()?].trim_end_matches(|c| "([{\"'| ".contains(c));
    let data = &line[label.len()..];
    let inner = data.strip_prefix('(').filter(|it| !label.is_empty() && it.starts_with(OPENERS));
    Some(inner.unwrap_or(data).trim_start())
}

/// Where a run of numbers or squares starts that fills most of the rest of `line`.
fn find_list(line: &str, context: &Context) -> Option<usize> {
    let (size, queens) = (context.size(), context.queens());
    let highest = size.map_or(usize::MAX, |[rows, columns]| rows.max(columns).max(64));
    let enough = size.map_or(4, |_| (queens / 2 + 1).clamp(3, 20).min(queens));
    let is_entry = |it: &Token| {
        let is_cell = it.depth > 1 && matches!(it.text, "." | "Q");
        it.is_value() && it.number <= Some(highest) || is_cell || chess::is_square(it.text, context)
    };
    // A model's other arrays have other names, and are told apart if they have other lengths too.
    let is_named = context.label.starts_with(&String::from_iter(letters(words(line).next()?)));
    let is_other = line.ends_with(';') && !context.label.is_empty() && !is_named;
    let tokens = Vec::from_iter(Tokens::new(line));
    let mut entries = tokens.iter().filter(|it| is_entry(it)).count() as u64;
    for (at, token) in tokens.iter().enumerate() {
        let (label, is_most) = (before(line, token.text), 2 * entries > (tokens.len() - at) as u64);
        let is_run = tokens.get(at + 1).is_some_and(|it| it.gap != Gap::Break && is_entry(it));
        let is_apt = !is_other || queens.abs_diff(entries) < 2 && token.gap == Gap::Break;
        let is_unbroken = is_run && tokens[at..].iter().take(3).all(is_entry);
        let is_long =
            is_unbroken && entries >= enough && is_apt || at == 0 && !has_any(line, b":=");
        let is_list = is_most && is_long || is_run && token.depth > 0 && names_queens(label);
        let is_packed = is_placement(token.text) && (at == 0 || !chess::is_mask(token.text));
        if is_packed || is_entry(token) && is_list {
            return Some(label.len());
        }
        entries -= u64::from(is_entry(token));
    }
    None
}
