//! A window of bounded size on a stream of text.

use std::io::{ErrorKind, Read};

use super::{
    decode::Decoder,
    error::{Mistake, Places, ReadError, count_newlines},
};

const CHUNK_BYTES: usize = 1 << 16;

pub(super) struct Source<R> {
    stream: R,
    chunk: Vec<u8>,
    decoder: Decoder,
    buffer: String,
    /// Where the window starts in the buffer, and on which line of the stream.
    start: usize,
    line: u64,
    most_bytes: usize,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Open,
    /// The window ends where a NUL character comes.
    Binary,
    Ended,
}

impl<R: Read> Source<R> {
    pub fn new(stream: R, most_bytes: usize) -> Self {
        Self {
            stream,
            chunk: vec![0; CHUNK_BYTES],
            decoder: Decoder::default(),
            buffer: String::new(),
            start: 0,
            line: 1,
            most_bytes,
            state: State::Open,
        }
    }

    /// What has been read and not yet passed.
    pub fn window(&self) -> &str {
        &self.buffer[self.start..]
    }

    pub fn places(&self) -> Places<'_> {
        Places::new(self.window(), self.line)
    }

    pub fn locate(&self, mistake: Mistake) -> ReadError {
        mistake.locate(&mut self.places())
    }

    /// Drops the window's first `bytes`, which end a line.
    pub fn pass(&mut self, bytes: usize) {
        self.line += count_newlines(&self.window()[..bytes]);
        self.start += bytes;
    }

    pub fn read_to_end(&mut self) -> Result<(), ReadError> {
        while self.widen()? {}
        Ok(())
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
    fn widen(&mut self) -> Result<bool, ReadError> {
        if self.window().len() > self.most_bytes {
            let limit = self.most_bytes >> 20;
            return Err(
                self.refuse(format!("a position or solution is past the limit of {limit} MiB"))
            );
        }
        match self.state {
            State::Open => {}
            State::Binary => return Err(self.refuse("expected text, found \"\\0\"".into())),
            State::Ended => return Ok(false),
        }
        let length = loop {
            match self.stream.read(&mut self.chunk) {
                Ok(length) => break length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(self.refuse(format!("cannot read: {error}"))),
            }
        };
        self.buffer.drain(..std::mem::take(&mut self.start));
        let known = self.buffer.len();
        self.decoder.decode(&self.chunk[..length], &mut self.buffer);
        if let Some(nul) = self.buffer[known..].find('\0') {
            self.buffer.truncate(known + nul);
            self.state = State::Binary;
        } else if length == 0 {
            self.state = State::Ended;
        }
        Ok(true)
    }

    fn refuse(&self, cause: String) -> ReadError {
        self.locate(Mistake::at(&self.buffer[self.buffer.len()..], cause))
    }
}
