//! Input with a position on each line.

use std::{
    collections::HashSet,
    io::{self, BufRead, BufReader, Read, Write},
    path::Path,
};

use chessqueens::{Problem, notation::Reader};

use super::{ProblemArgs, name, open};
use crate::{console::Console, failure::Failure};

/// More different remarks than this would bury the answers.
const MOST_REMARKS: usize = 10;

impl ProblemArgs {
    /// Calls `answer` with the problem of each line, to which the options apply. Its output is
    /// flushed before any wait for input, so another program can converse with this one.
    pub fn for_each_line(
        &self,
        mut console: &Console,
        mut answer: impl FnMut(&Problem) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let file = self.input.as_deref().unwrap_or(Path::new("-"));
        let text = decoded(open(file)?)
            .map_err(|error| Failure::Refused(format!("cannot read {}: {error}", name(file))))?;
        let mut text = BufReader::with_capacity(1 << 16, text);
        let reader = self.reader(None, true);
        let (mut line, mut remarked, mut stated) = (Vec::new(), HashSet::new(), None::<Problem>);
        for number in 1u64.. {
            let refusal = |cause| Failure::Refused(format!("{}: line {number}{cause}", name(file)));
            if !text.buffer().contains(&b'\n') {
                console.flush()?;
            }
            if !read_line(&mut text, &mut line).map_err(|error| refusal(format!(": {error}")))? {
                break;
            }
            let line = String::from_utf8_lossy(line.trim_ascii_end());
            if line.is_empty() {
                continue;
            }
            let position = reader.parse_position(&line).map_err(|error| {
                refusal(format!(", column {}: {}", error.column(), error.cause()))
            })?;
            let (placed, remarks) = (position.problem, position.remarks);
            // The reader takes a line of words for a title, above a position with no queens.
            if remarks.iter().any(|remark| remark.ends_with("names no queens")) {
                return Err(refusal(": expected a position; the empty board is []".into()));
            }
            for remark in remarks {
                if remarked.len() < MOST_REMARKS && remarked.insert(remark.clone()) {
                    console.remark(&format!("{}: line {number}: {remark}", name(file)));
                }
            }
            let options = match stated.take().filter(|stated| stated.shape() == placed.shape()) {
                Some(options) => options,
                None => {
                    self.complete(Some(Problem::new(placed.shape().clone())), false, console)?
                }
            };
            let problem = placed
                .with_given(options.given().iter().copied())?
                .with_blocked(options.blocked().iter().copied())?
                .with_torus(options.is_torus())
                .with_unique(options.is_unique());
            stated = Some(options);
            answer(&problem).map_err(|failure| match failure {
                Failure::Refused(cause) => refusal(format!(": {cause}")),
                failure => failure,
            })?;
        }
        Ok(())
    }
}

fn decoded(stream: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
    let mut stream = BufReader::new(stream);
    // The decoder waits for three bytes, which would stall a conversation that opens with two.
    Ok(match stream.fill_buf()? {
        [_, b'\n'] => Box::new(stream),
        _ => Box::new(encoding_rs_io::DecodeReaderBytes::new(stream)),
    })
}

/// Whether there was another line.
fn read_line(text: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let length = text.take(Reader::MAX_BYTES as u64).read_until(b'\n', line)?;
    if length == Reader::MAX_BYTES {
        return Err(io::Error::other(format!("it is past the limit of {} MiB", length >> 20)));
    }
    if line.trim_ascii().contains(&b'\r') {
        return Err(io::Error::other("expected lines that end in LF or CRLF, not in CR alone"));
    }
    Ok(length > 0)
}
