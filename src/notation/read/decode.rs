//! Bytes to plain text: one encoding, one line ending, one kind of space and of quote.

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// Decodes a stream chunk by chunk.
#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// The start of a character that the end of a chunk cut.
    held: Vec<u8>,
    is_after_return: bool,
}

impl Decoder {
    /// Appends what `chunk` completes to `text`. An empty chunk ends the stream.
    pub fn decode(&mut self, chunk: &[u8], text: &mut String) {
        let mut bytes = std::mem::take(&mut self.held);
        bytes.extend(chunk);
        let is_last = chunk.is_empty();
        self.encoding = self.encoding.or(match bytes[..] {
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Some(Encoding::Utf16(u16::from_le_bytes)),
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Some(Encoding::Utf16(u16::from_be_bytes)),
            [_] if !is_last => None,
            _ => Some(Encoding::Utf8),
        });
        let used = match self.encoding {
            None => 0,
            Some(Encoding::Utf8) => self.decode_utf8(&bytes, is_last, text),
            Some(Encoding::Utf16(unit)) => self.decode_utf16(&bytes, unit, is_last, text),
        };
        bytes.drain(..used);
        self.held = bytes;
    }

    fn decode_utf8(&mut self, bytes: &[u8], is_last: bool, text: &mut String) -> usize {
        if let Ok(plain) = str::from_utf8(bytes)
            && plain.is_ascii()
            && !self.is_after_return
            && !plain.contains('\r')
        {
            text.push_str(plain);
            return bytes.len();
        }
        let mut used = 0;
        for chunk in bytes.utf8_chunks() {
            chunk.valid().chars().for_each(|c| self.push(c, text));
            used += chunk.valid().len();
            if is_last || used + chunk.invalid().len() < bytes.len() {
                // What is not UTF-8 is most likely Latin-1, whose `·` is a cell.
                chunk.invalid().iter().for_each(|&byte| self.push(byte.into(), text));
                used += chunk.invalid().len();
            }
        }
        used
    }

    fn decode_utf16(
        &mut self,
        bytes: &[u8],
        unit: fn([u8; 2]) -> u16,
        is_last: bool,
        text: &mut String,
    ) -> usize {
        let (mut pairs, odd) = bytes.as_chunks();
        if let Some((&last, others)) = pairs.split_last()
            && (0xd800..0xdc00).contains(&unit(last))
            && !is_last
        {
            pairs = others;
        }
        for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
            self.push(c.unwrap_or(char::REPLACEMENT_CHARACTER), text);
        }
        text.extend((is_last && !odd.is_empty()).then_some(char::REPLACEMENT_CHARACTER));
        2 * pairs.len()
    }

    fn push(&mut self, c: char, text: &mut String) {
        let is_after_return = std::mem::replace(&mut self.is_after_return, c == '\r');
        text.push(match c {
            '\n' if is_after_return => return,
            // Byte-order marks, zero-width spaces, and the variation selectors that follow a `♛`.
            '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => return,
            '\r' | '\u{2028}' => '\n',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            _ if !c.is_ascii() && c.is_whitespace() => ' ',
            _ => c,
        });
    }
}
