//! Commands that are safe to paste into a POSIX shell.

use std::ffi::{OsStr, OsString};

/// A command line that gives `command` the lines of `input`.
pub fn pipeline(input: &str, command: &[OsString]) -> String {
    let printer = if input.lines().count() == 1 { "echo" } else { r"printf '%s\n'" };
    format!("{printer} {} | {}", quoted(input.lines()), quoted(command))
}

pub fn quoted(words: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    Vec::from_iter(words.into_iter().map(|word| quoted_word(word.as_ref()))).join(" ")
}

/// A terminal acts on a control character even between quotes, so `printf` must make those.
fn quoted_word(word: &OsStr) -> String {
    let plain = |text: &str| match text {
        "" => String::new(),
        text => shlex::try_quote(text).expect("NUL is a control character").into_owned(),
    };
    let spelt = |bytes: &[u8]| -> String {
        bytes.iter().map(|byte| format!(r#""$(printf '\{byte:03o}')""#)).collect()
    };
    let is_unsafe = |c: char| c.is_control() && c != '\n';
    let mut text = String::from(if word.is_empty() { "''" } else { "" });
    for chunk in word.as_encoded_bytes().utf8_chunks() {
        for piece in chunk.valid().split_inclusive(is_unsafe) {
            let (safe, control) = piece.split_at(piece.trim_end_matches(is_unsafe).len());
            text.extend([plain(safe), spelt(control.as_bytes())]);
        }
        text += &spelt(chunk.invalid());
    }
    text
}
