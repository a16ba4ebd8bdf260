//! Reading a Unix terminal. Crossterm's readers spin once it has closed, and misread keys that come together.

use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::decode::Decoder;
use super::{Message, platform};

/// How long input is left alone while it is the shell's.
const BACKGROUND_PAUSE: Duration = Duration::from_millis(20);

/// Sends what is typed until the terminal closes or nothing listens.
pub(super) fn forward_input(to: &Sender<Message>) {
    let mut decoder = Decoder::for_terminal(&std::env::var("TERM").unwrap_or_default());
    loop {
        let messages = match next_messages(&mut decoder) {
            Ok(messages) => messages,
            Err(Errno::INTR | Errno::AGAIN) => continue,
            Err(_) => return,
        };
        if messages.into_iter().any(|message| to.send(message).is_err()) {
            return;
        }
    }
}

fn next_messages(decoder: &mut Decoder) -> Result<Vec<Message>, Errno> {
    if !wait_for_input(decoder.patience())? {
        return Ok(decoder.give_up());
    }
    // A read from the background would stop the process, even on its way out.
    if !platform::in_foreground() {
        std::thread::sleep(BACKGROUND_PAUSE);
        return Ok(Vec::new());
    }
    let mut bytes = [0; 4096];
    match rustix::io::read(io::stdin(), &mut bytes)? {
        // Systems report a closed terminal as either.
        0 => Err(Errno::IO),
        count => Ok(decoder.feed(&bytes[..count])),
    }
}

/// Whether there is something to read, the end of the terminal included, before `limit` passes.
fn wait_for_input(limit: Option<Duration>) -> Result<bool, Errno> {
    let stdin = io::stdin();
    let mut polled = [PollFd::new(&stdin, PollFlags::IN)];
    let ready = poll(&mut polled, limit.and_then(|limit| Timespec::try_from(limit).ok()).as_ref())? > 0;
    // macOS cannot poll `/dev/tty`. There the read does the waiting, and a limit passes at once.
    Ok(if polled[0].revents().contains(PollFlags::NVAL) { limit.is_none() } else { ready })
}
