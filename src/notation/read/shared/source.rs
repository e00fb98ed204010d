//! A window of bounded size on a stream of text.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{Mistake, Places, ReadError};

pub struct Source<R> {
    stream: DecodeReaderBytes<R, Vec<u8>>,
    chunk: Vec<u8>,
    buffer: String,
    /// Where the window starts in the buffer, and on which line and column of the stream.
    start: usize,
    place: (u64, usize),
    most_bytes: usize,
    last: char,
    /// Whether the window ends where the stream stops being text.
    is_binary: bool,
}

impl<R: Read> Source<R> {
    pub fn new(stream: R, most_bytes: usize) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let stream = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(stream);
        let (chunk, buffer, place) = (vec![0; 1 << 13], String::new(), (1, 1));
        Self { stream, chunk, buffer, start: 0, place, most_bytes, last: ' ', is_binary: false }
    }

    /// What has been read and not yet passed.
    pub fn window(&self) -> &str {
        &self.buffer[self.start..]
    }

    pub fn places(&self) -> Places<'_> {
        Places::new(self.window(), self.place)
    }

    pub fn locate(&self, mistake: Mistake) -> ReadError {
        mistake.locate(&mut self.places())
    }

    /// Drops the window's first `bytes`.
    pub fn pass(&mut self, bytes: usize) {
        self.place = self.places().find(self.window().as_ptr().addr() + bytes);
        self.start += bytes;
    }

    /// The window's line that starts at `offset`, with its newline; empty at the end of the stream.
    pub fn line_at(&mut self, offset: usize) -> Result<&str, ReadError> {
        let mut searched = offset;
        let end = loop {
            if let Some(length) = self.window()[searched..].find('\n') {
                break searched + length + 1;
            }
            searched = self.window().len();
            if !self.widen()? {
                break searched;
            }
        };
        Ok(&self.window()[offset..end])
    }

    /// Reads on, unless the stream has ended.
    pub fn widen(&mut self) -> Result<bool, ReadError> {
        if self.window().len() > self.most_bytes {
            let limit = self.most_bytes >> 20;
            let cause = format!("a position or solution is past the limit of {limit} MiB");
            return Err(self.refuse(cause));
        } else if self.is_binary {
            return Err(self.refuse("expected text, found \"\\0\"".into()));
        }
        let length = match self.stream.read(&mut self.chunk) {
            Ok(0) => return Ok(false),
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::Interrupted => 0,
            Err(error) => return Err(self.refuse(format!("cannot read: {error}"))),
        };
        self.buffer.drain(..std::mem::take(&mut self.start));
        let text = str::from_utf8(&self.chunk[..length]).expect("the decoder writes UTF-8");
        let is_plain = text.bytes().fold(true, |is, byte| is & (byte as i8 > 0) & (byte != b'\r'));
        if is_plain && !matches!(self.last, '\r' | '\0') {
            self.buffer.push_str(text);
            return Ok(true);
        }
        // One line ending, and one kind of space and of quote.
        for c in text.chars() {
            match (std::mem::replace(&mut self.last, c), c) {
                ('\0', '\0') => self.is_binary = true,
                // What has no width has no meaning, as the variation selector that follows a `♛`.
                ('\r', '\n') | (_, '\0' | '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}') => {}
                _ if self.is_binary => {}
                (_, '\r' | '\u{2028}') => self.buffer.push('\n'),
                (_, '“' | '”') => self.buffer.push('"'),
                (_, '‘' | '’') => self.buffer.push('\''),
                _ => self.buffer.push(if !c.is_ascii() && c.is_whitespace() { ' ' } else { c }),
            }
        }
        Ok(true)
    }

    fn refuse(&self, cause: String) -> ReadError {
        self.locate(Mistake::at(&self.buffer[self.buffer.len()..], cause))
    }
}
