//! A window of bounded size on a stream of text.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::shared::*;

pub struct Source<R> {
    stream: DecodeReaderBytes<R, Vec<u8>>,
    buffer: String,
    /// Where the window starts in the buffer, and on which line and column of the stream.
    start: (usize, u64, usize),
    most_bytes: usize,
    last: char,
    /// Why nothing can be read after the window. It waits until that is needed.
    failure: Option<String>,
    pub is_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(stream: R, most_bytes: usize) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let stream = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(stream);
        let (buffer, failure, is_ended) = Default::default();
        Self { stream, buffer, start: (0, 1, 1), most_bytes, last: ' ', failure, is_ended }
    }

    /// What has been read and not yet passed.
    pub fn window(&self) -> Place<'_> {
        let (offset, line, column) = self.start;
        Place { line, column, rest: &self.buffer[offset..] }
    }

    /// Drops all of the window but its last `bytes`.
    pub fn keep(&mut self, bytes: usize) {
        let offset = self.buffer.len() - bytes;
        let Place { line, column, .. } = self.window().at(address(&self.buffer[offset..]));
        self.start = (offset, line, column);
    }

    /// Doubles the window, so that to read it again each time takes linear time in all.
    pub fn widen(&mut self) -> Result<(), ReadError> {
        self.buffer.drain(..std::mem::take(&mut self.start.0));
        let (length, limit) = (self.buffer.len(), self.most_bytes);
        let excess = || format!("a position or solution is past the limit of {} MiB", limit >> 20);
        if let Some(cause) = self.failure.take().or_else(|| (length > limit).then(excess)) {
            return Err(Mistake::at(&self.buffer[length..], cause).locate(self.window()));
        }
        let (mut chunk, wanted) = ([0; 1 << 13], limit.min(2 * length + 1000));
        while self.buffer.len() <= wanted && !self.is_ended && self.failure.is_none() {
            match self.stream.read(&mut chunk) {
                Ok(0) => self.is_ended = true,
                Ok(read) => self.push(str::from_utf8(&chunk[..read]).expect("it was decoded")),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(format!("cannot read: {error}")),
            }
        }
        Ok(())
    }

    /// Adds `text` with one line ending, and one kind of space and of quote.
    fn push(&mut self, text: &str) {
        if is_tidy(text) && !matches!(self.last, '\r' | '\0') {
            return self.buffer.push_str(text);
        }
        for c in text.chars() {
            match (std::mem::replace(&mut self.last, c), c) {
                ('\0', '\0') => return self.failure = Some(r#"expected text, found "\0""#.into()),
                // What has no width has no meaning, as the variation selector that follows a `♛`.
                ('\r', '\n') | (_, '\0' | '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}') => {}
                (_, '\r' | '\u{2028}') => self.buffer.push('\n'),
                (_, '“' | '”') => self.buffer.push('"'),
                (_, '‘' | '’') => self.buffer.push('\''),
                _ => self.buffer.push(if !c.is_ascii() && c.is_whitespace() { ' ' } else { c }),
            }
        }
    }
}

/// Whether a source would pass `text` on unchanged.
pub fn is_tidy(text: &str) -> bool {
    text.bytes().fold(true, |is, byte| is & (byte as i8 > 0) & (byte != b'\r'))
}
