//! An outside program that the game starts, and keeps from one battle to the next.

use std::io::{self, BufReader, Write};
use std::process::{self, Child, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::envoy::Heard;
use super::{Envoy, LONGEST_LINE, next_line};
use crate::battle::Command;
use crate::data::brief;

/// A program that is refused this often for one command is taken to be flooding.
const MOST_REFUSALS: u32 = 1000;
/// How long a program has to finish by itself once its input has ended.
const GRACE: Duration = Duration::from_millis(500);

/// Why a program could not be started.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message explains it")]
#[non_exhaustive]
pub enum ProgramError {
    #[error("`exec:` needs a program after it, as in \"exec:python3 bot.py\"")]
    Missing,
    #[error("a quotation mark in the program's command is not closed")]
    OpenQuote,
    #[error("cannot start `{0}`: {1}")]
    Unstartable(String, io::Error),
}

/// Why a program has lost its battle without playing it out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message explains it")]
#[non_exhaustive]
pub enum Forfeit {
    #[error("gave no command within {0:?} (it must flush its output after each line)")]
    Hung(Duration),
    #[error("ended, or closed its input or its output")]
    Died,
    #[error("sent a line past the limit of 64 KB")]
    LongLine,
    #[error("was refused {MOST_REFUSALS} times for one command")]
    Refused,
}

/// What a program has done wrong.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    /// Why it forfeited each battle that it did.
    pub forfeits: Vec<Forfeit>,
    /// How many of its lines were refused, questions apart.
    pub refusals: u32,
    /// The start of the first of them, and why.
    pub first_refusal: Option<String>,
}

impl Conduct {
    fn note_refusal(&mut self, line: &[u8], cause: &str) {
        let quoted = || format!("`{}`, because {cause:.200}", brief(String::from_utf8_lossy(line).trim()));
        self.first_refusal.get_or_insert_with(quoted);
        self.refusals = self.refusals.saturating_add(1);
    }
}

/// A program that plays over the line protocol. Copies share one process, which plays one battle at a time.
#[derive(Clone, Debug)]
pub struct Program(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    words: Vec<String>,
    patience: Duration,
    shows_errors: bool,
    /// Held for a whole command, while the process can still be stopped from elsewhere.
    replies: Mutex<Option<Receiver<Vec<u8>>>>,
    life: Mutex<Life>,
}

#[derive(Debug, Default)]
struct Life {
    process: Option<(Child, Sender<Letter>)>,
    is_stopped: bool,
    /// Whether the last thing that it did was to give a command.
    has_played: bool,
    conduct: Conduct,
}

#[derive(Debug)]
struct Letter {
    lines: String,
    wants_reply: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does all the reading and writing, as either can block for ever. It reads only when asked, so a flood fills no memory.
fn carry(letters: Receiver<Letter>, mut to: ChildStdin, from: ChildStdout, replies: &Sender<Vec<u8>>) -> Option<()> {
    let mut from = BufReader::new(from);
    for Letter { lines, wants_reply } in letters {
        to.write_all(lines.as_bytes()).ok()?;
        if wants_reply {
            replies.send(next_line(&mut from).ok()??).ok()?;
        }
    }
    drop(to);
    // What it prints as it ends must not break its pipe.
    io::copy(&mut from, &mut io::sink()).ok().map(drop)
}

impl Life {
    /// Ends the process's input, and after `grace` kills it with all that it has started.
    fn end(&mut self, grace: Duration) {
        let Some((mut child, letters)) = self.process.take() else { return };
        drop(letters);
        let since = Instant::now();
        while since.elapsed() < grace && matches!(child.try_wait(), Ok(None)) {
            thread::sleep(Duration::from_millis(1));
        }
        #[cfg(unix)]
        rustix::process::kill_process_group(rustix::process::Pid::from_child(&child), rustix::process::Signal::KILL)
            .ok();
        child.kill().and_then(|()| child.wait()).ok();
    }
}

impl Drop for Life {
    fn drop(&mut self) {
        self.end(GRACE);
    }
}

impl Shared {
    fn spawn(&self, life: &mut Life) -> io::Result<Receiver<Vec<u8>>> {
        let mut command = process::Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if self.shows_errors { Stdio::inherit() } else { Stdio::null() });
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let streams = child.stdin.take().zip(child.stdout.take());
        let ((letters, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
        life.process = Some((child, letters));
        let (to, from) = streams.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || carry(inbox, to, from, &outbox))?;
        Ok(replies)
    }

    fn post(&self, lines: String, wants_reply: bool) {
        if let Some((_, letters)) = &lock(&self.life).process {
            letters.send(Letter { lines, wants_reply }).ok();
        }
    }

    /// Starts the process again if it is not running.
    fn revive(&self, replies: &mut Option<Receiver<Vec<u8>>>) {
        let mut life = lock(&self.life);
        if life.process.is_none() && !life.is_stopped {
            *replies = self.spawn(&mut life).ok();
        }
    }

    fn converse(&self, envoy: &mut Envoy) -> Result<Command, Forfeit> {
        let (mut replies, mut refusals, since) = (lock(&self.replies), 0, Instant::now());
        self.revive(&mut replies);
        let replies = replies.as_ref().ok_or(Forfeit::Died)?;
        let cause = loop {
            let Some(left) = self.patience.checked_sub(since.elapsed()) else { break Forfeit::Hung(self.patience) };
            self.post(envoy.prompt(), true);
            let line = match replies.recv_timeout(left) {
                Ok(line) if line.len() > LONGEST_LINE => break Forfeit::LongLine,
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break Forfeit::Hung(self.patience),
                Err(RecvTimeoutError::Disconnected) => break Forfeit::Died,
            };
            match envoy.hear(&line) {
                Heard::Command(command) => return Ok(command),
                Heard::Question => continue,
                Heard::Mistake(cause) => lock(&self.life).conduct.note_refusal(&line, &cause),
            }
            refusals += 1;
            if refusals == MOST_REFUSALS {
                break Forfeit::Refused;
            }
        };
        // One that has closed its output may still be saying why.
        lock(&self.life).end(if cause == Forfeit::Died { GRACE } else { Duration::ZERO });
        Err(cause)
    }
}

impl Program {
    /// Starts a command, which is split into words as a shell would split it, but is not given to one. The program has
    /// `patience` for each of its commands. What it writes to standard error is passed on if `shows_errors`.
    pub fn start(command: &str, patience: Duration, shows_errors: bool) -> Result<Self, ProgramError> {
        let words = shell_words::split(command).map_err(|_| ProgramError::OpenQuote)?;
        let name = brief(words.first().ok_or(ProgramError::Missing)?);
        let shared = Shared { words, patience, shows_errors, replies: Mutex::default(), life: Mutex::default() };
        let replies = shared.spawn(&mut lock(&shared.life)).map_err(|error| ProgramError::Unstartable(name, error))?;
        *lock(&shared.replies) = Some(replies);
        Ok(Self(Arc::new(shared)))
    }

    /// Its next command. If it forfeits, it is killed, and is started again for its next battle.
    pub(crate) fn command(&self, envoy: &mut Envoy) -> Result<Command, Forfeit> {
        let unspoken = (!envoy.has_spoken()).then(|| envoy.clone());
        let command = match (self.0.converse(envoy), unspoken) {
            // It may have been written to end after one battle.
            (Err(Forfeit::Died), Some(fresh)) if self.has_played() => {
                *envoy = fresh;
                self.0.converse(envoy)
            }
            (command, _) => command,
        };
        let mut life = lock(&self.0.life);
        life.has_played = command.is_ok();
        life.conduct.forfeits.extend(command.as_ref().err().cloned());
        command
    }

    fn has_played(&self) -> bool {
        lock(&self.0.life).has_played
    }

    /// Sends a battle's last line.
    pub(crate) fn part_with(&self, envoy: &mut Envoy) {
        self.0.post(envoy.farewell(), false);
    }

    /// What it has done wrong since this was last asked.
    pub fn take_conduct(&self) -> Conduct {
        std::mem::take(&mut lock(&self.0.life).conduct)
    }

    /// Ends the process for good. Dropping the last copy does the same.
    pub fn stop(&self) {
        Self::stop_all_then(std::slice::from_ref(self), || ());
    }

    /// Stops some programs, and does `last` before any battle can take that for a forfeit.
    pub fn stop_all_then<R>(programs: &[Self], last: impl FnOnce() -> R) -> R {
        let mut lives: Vec<_> = programs.iter().map(|program| lock(&program.0.life)).collect();
        for life in &mut lives {
            life.is_stopped = true;
            life.end(GRACE);
        }
        last()
    }
}
