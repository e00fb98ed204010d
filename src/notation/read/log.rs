//! A text as statements.

use super::{line::*, shared::*};

/// A line; or as many as its brackets stay open; or one of the labelled lists in a line.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub label: &'a str,
    /// What is left without the label, and without the punctuation that closes that.
    pub data: &'a str,
}

pub struct Log<'a> {
    pub rest: &'a str,
    /// Whether it looked at the end of the text, so that more text could change what it gave.
    pub is_starved: bool,
}

impl<'a> Log<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, is_starved: false }
    }

    /// The rest of the line from `offset`, with its newline.
    pub fn line_at(&mut self, offset: usize) -> &'a str {
        let newline = memchr::memchr(b'\n', &self.rest.as_bytes()[offset..]);
        self.is_starved |= newline.is_none();
        &self.rest[offset..newline.map_or(self.rest.len(), |length| offset + length + 1)]
    }

    pub fn next(&mut self, context: &Context) -> Statement<'a> {
        let line = self.line_at(0);
        let (kind, start) = classify(line, context);
        let is_bracketed = line[start..].trim_ascii_start().starts_with(OPENERS);
        let (close, end) = match (kind, is_bracketed) {
            (Kind::Data, _) if line.ends_with("}\n") && line.rfind('{') == Some(0) => {
                (line.len(), line.len())
            }
            (Kind::Data, true) if start > 0 || !context.is_position => self.bracketed(line, start),
            (Kind::Data, false) => self.bare(line, start),
            _ => (line.len(), line.len()),
        };
        let text;
        (text, self.rest) = self.rest.split_at(end);
        Statement { kind, text, label: &text[..start], data: &text[start..close] }
    }

    /// Where the data and the statement end. A comma and an indent carry a labelled list on.
    fn bare(&mut self, line: &str, start: usize) -> (usize, usize) {
        // A time may follow: `(0.01 s)`.
        let time = line.trim_ascii_end().ends_with("s)").then(|| line.rfind(" (")).flatten();
        let mut end = line.len();
        while start > 0 && self.rest[..end].trim_ascii_end().ends_with(',') {
            let next = self.line_at(end);
            if !next.starts_with([' ', '\t']) || !next.trim_start().starts_with(char::is_numeric) {
                break;
            }
            end += next.len();
        }
        time.filter(|&at| at > start).map_or((end, end), |at| (at, at))
    }

    fn bracketed(&mut self, line: &str, start: usize) -> (usize, usize) {
        // A line that starts as the first did is the next solution, and this one was cut short.
        let opening = head(line, LONGEST).bytes().position(|byte| byte.is_ascii_digit());
        let list = self.rest[start..].trim_ascii_start();
        let extent = extent(list, opening.map(|length| &line[..length]));
        let close = before(self.rest, list).len() + extent.unwrap_or_else(|length| length);
        let tail = self.line_at(close);
        let more = tail.trim_start_matches([')', '.', ',', ';', ' ', '\t', '\n']);
        let is_prose = more.starts_with(char::is_alphabetic)
            || start > 0 && !more.starts_with(['(', '[', '{', ']', '}']);
        let end = if extent.is_ok() { close + tail.len() } else { close };
        if is_prose && extent.is_ok() { (close, end - more.len()) } else { (end, end) }
    }
}
