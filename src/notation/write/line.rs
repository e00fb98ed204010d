use std::io::{self, Write};

/// The most text that is held, but for one item of a list.
const HELD_BYTES: usize = 1 << 16;

/// A placement's text on its way to the sink.
#[derive(Debug)]
pub(super) struct Line<W> {
    pub text: Vec<u8>,
    sink: W,
}

impl<W: Write> Line<W> {
    pub fn new(sink: W) -> Self {
        Self { text: Vec::new(), sink }
    }

    #[inline]
    pub fn push_list<T>(
        &mut self,
        separator: u8,
        items: impl IntoIterator<Item = T>,
        mut push: impl FnMut(&mut Self, T),
    ) -> io::Result<()> {
        for (place, item) in items.into_iter().enumerate() {
            if place > 0 {
                self.text.push(separator);
            }
            push(self, item);
            if self.text.len() >= HELD_BYTES {
                self.pass_on()?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn push_number(&mut self, number: usize) {
        if number < 100 {
            // Listings are mostly such numbers, and a branch on their length would be a coin toss.
            let (tens, ones) = (b'0' + number as u8 / 10, b'0' + number as u8 % 10);
            let is_short = number < 10;
            self.text.extend_from_slice(&[if is_short { ones } else { tens }, ones]);
            self.text.truncate(self.text.len() - usize::from(is_short));
        } else {
            self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
    }

    pub fn pass_on(&mut self) -> io::Result<()> {
        self.sink.write_all(&self.text)?;
        self.text.clear();
        Ok(())
    }
}
