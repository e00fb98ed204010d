//! What the targets for stored files share. Their input edits a real file, so they need no corpus.

/// At an offset, a number of bytes to remove and the bytes to put there.
pub type Edit<'a> = (u16, u8, &'a [u8]);

/// `file` with `edits`, and a checksum that matches, so that the reader goes on past it.
pub fn forged(file: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut text = file[..file.len() - "crc32 00000000\n".len()].to_vec();
    for &(offset, removed, inserted) in edits {
        let start = usize::from(offset) % (text.len() + 1);
        let end = text.len().min(start + usize::from(removed % 32));
        text.splice(start..end, inserted.iter().copied());
    }
    text.extend(format!("crc32 {:08x}\n", crc32fast::hash(&text)).bytes());
    text
}
