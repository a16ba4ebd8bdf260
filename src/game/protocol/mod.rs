//! The line protocol, by which an outside program plays a side. `docs/protocol.md` gives its lines.
//!
//! An [`Envoy`] says what one side knows and hears what it asks for, with no input or output of its own. `pipe` leads
//! envoys over the game's own streams, and `program` over those of a process that the game has started.

mod answers;
mod envoy;
mod greeting;
mod pipe;
mod program;
mod request;
mod state;

use std::io::{self, BufRead, Read};

pub(crate) use envoy::Envoy;
#[cfg(feature = "terminal")]
pub(crate) use greeting::Fixtures;
pub use pipe::Pipe;
pub use program::{Conduct, Forfeit, Program, ProgramError};
#[cfg(feature = "terminal")]
pub(crate) use state::Digest;

/// The most bytes in a line that the game reads.
const LONGEST_LINE: usize = 64 * 1024;

/// The next line that is not blank, cut off just past the limit. `None` at the end of the input.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    while line.trim_ascii().is_empty() && line.len() <= LONGEST_LINE {
        if input.by_ref().take((LONGEST_LINE + 1 - line.len()) as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
    }
    Ok(Some(line))
}
