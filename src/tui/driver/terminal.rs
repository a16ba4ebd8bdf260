//! The real terminal. Input, signals, file changes and bots' decisions come down one channel, so an idle
//! game never wakes.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crossterm::{cursor, queue, style, terminal};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

use super::tenancy::{Tenancy, restore};
#[cfg(unix)]
use super::unix_input::forward_input;
#[cfg(not(unix))]
use super::windows_input::forward_input;
use super::{Message, platform, watch};
use crate::tui::look::escape_code;
use crate::tui::{App, Input, Options};

/// The most inputs that are taken between two frames. A held key or a moving mouse so builds no backlog.
const MOST_INPUTS: usize = 4096;
/// How long the game runs in the background before it stops. `kill %1` continues it there so that it can end.
const BACKGROUND_GRACE: Duration = Duration::from_millis(500);
/// A larger `COLUMNS` or `LINES` is a mistake, and a frame of that size could exhaust the memory.
const LONGEST_EXPORTED_SIDE: u16 = 1000;

/// Why the game could not use the terminal.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TerminalError {
    /// Standard input or output is not a terminal.
    #[error(
        "this needs a terminal. Without one, `hexmarch script` plays from a list of keys and `hexmarch show` prints a map"
    )]
    NotATerminal,
    /// The terminal could not be set up.
    #[error("cannot use the terminal: {0}")]
    Io(#[from] io::Error),
    /// The files could not be watched.
    #[error("cannot watch the files: {0}")]
    Watch(#[from] notify::Error),
}

impl TerminalError {
    /// Fails unless both standard input and standard output are a terminal.
    pub fn check() -> Result<(), Self> {
        if io::stdin().is_terminal() && io::stdout().is_terminal() { Ok(()) } else { Err(Self::NotATerminal) }
    }
}

impl Options {
    /// The terminal's width and height. Where it reports none, as a serial line does, the environment or custom decides.
    pub(crate) fn terminal_size() -> (u16, u16) {
        let (width, height) = terminal::size().unwrap_or_default();
        let side = |reported, variable, usual| {
            let exported = std::env::var(variable).ok().and_then(|text| text.parse().ok());
            let exported = exported.filter(|side| (1..=LONGEST_EXPORTED_SIDE).contains(side));
            if reported > 0 { reported } else { exported.unwrap_or(usual) }
        };
        (side(width, "COLUMNS", 80), side(height, "LINES", 24))
    }
}

/// Plays `app` in the terminal until it ends, reloading when any of `watched` is saved. The terminal is restored on
/// every way out. Gives what went wrong with the last save, if anything did.
pub fn run_in_terminal(mut app: App, watched: &[PathBuf]) -> Result<Option<String>, TerminalError> {
    TerminalError::check()?;
    let (sender, messages) = mpsc::channel();
    platform::forward_signals(sender.clone())?;
    let _watcher = (!watched.is_empty()).then(|| watch::watch(watched, sender.clone())).transpose()?;
    let bell = sender.clone();
    app.think_in_background(move || {
        bell.send(Message::Input(Input::Tick(Duration::ZERO))).ok();
    });
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    let mut tenancy = Tenancy::default();
    tenancy.claim()?;
    std::thread::Builder::new().spawn(move || {
        forward_input(&sender);
        sender.send(Message::Stop).ok();
    })?;
    // A write fails when the terminal has closed, which ends the game as quitting does.
    serve(&mut app, &mut tenancy, &messages).ok();
    drop(tenancy);
    Ok(app.close())
}

fn serve(app: &mut App, tenancy: &mut Tenancy, messages: &Receiver<Message>) -> io::Result<()> {
    let (mut shown, mut next) = (Buffer::empty(Rect::ZERO), Buffer::empty(Rect::ZERO));
    let (mut bytes, mut clock, mut shown_caret) = (Vec::new(), Instant::now(), Position::ORIGIN);
    fit_to_terminal(app);
    while !app.wants_to_quit() {
        let first = if tenancy.is_held() {
            let caret = app.draw(&mut next);
            write_changes((&shown, std::mem::replace(&mut shown_caret, caret)), (&next, caret), &mut bytes)?;
            if !bytes.is_empty() {
                io::stdout().write_all(&std::mem::take(&mut bytes)).and_then(|()| io::stdout().flush())?;
            }
            std::mem::swap(&mut shown, &mut next);
            wait_in_foreground(app, &mut clock, messages)
        } else {
            Some(wait_in_background(messages))
        };
        for message in first.into_iter().chain(messages.try_iter().take(MOST_INPUTS)) {
            match message {
                Message::Input(input) if !app.wants_to_quit() => app.update(input),
                Message::Input(_) | Message::Stop => return Ok(()),
                Message::Suspend => tenancy.suspend()?,
                Message::Continued => tenancy.claim()?,
                Message::Redraw => {}
            }
            if matches!(message, Message::Continued | Message::Redraw) {
                fit_to_terminal(app);
                shown.resize(Rect::ZERO);
            }
        }
    }
    Ok(())
}

fn fit_to_terminal(app: &mut App) {
    let (width, height) = Options::terminal_size();
    app.update(Input::Resize(width, height));
}

/// Waits for a message, or for the next frame of an animation, and tells `app` of the time that passed.
fn wait_in_foreground(app: &mut App, clock: &mut Instant, messages: &Receiver<Message>) -> Option<Message> {
    let wake = app.wake();
    let message = match wake {
        Some(wait) => messages.recv_timeout(wait.saturating_sub(clock.elapsed())).ok(),
        None => Some(messages.recv().unwrap_or(Message::Stop)),
    };
    let passed = std::mem::replace(clock, Instant::now()).elapsed();
    if wake.is_some() {
        app.update(Input::Tick(passed));
    }
    message
}

/// `fg` sends no signal to a job that is running, so a game that is left in the background stops again.
fn wait_in_background(messages: &Receiver<Message>) -> Message {
    let unprompted = |_| if platform::in_foreground() { Message::Continued } else { Message::Suspend };
    // A long stop uses up the wait that it falls in, so the grace is given in two halves.
    let wait = || messages.recv_timeout(BACKGROUND_GRACE / 2);
    wait().or_else(|_| wait()).unwrap_or_else(unprompted)
}

/// The bytes that turn one frame into the next, as one synchronized update. None if they are the same.
///
/// Ratatui's own backend sends the 16 basic colours in their 256-colour form, which a 16-colour terminal lacks.
fn write_changes(
    (shown, shown_caret): (&Buffer, Position),
    (next, caret): (&Buffer, Position),
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let resized = (shown.area != next.area).then(|| Buffer::empty(next.area));
    let changes = resized.as_ref().unwrap_or(shown).diff(next);
    if changes.is_empty() && resized.is_none() && caret == shown_caret {
        return Ok(());
    }
    queue!(out, terminal::BeginSynchronizedUpdate)?;
    if resized.is_some() {
        queue!(out, terminal::Clear(terminal::ClearType::All))?;
    }
    let (mut at, mut pen) = (None, None);
    for (x, y, cell) in changes {
        if at != Some((x, y)) {
            queue!(out, cursor::MoveTo(x, y))?;
        }
        let style = (cell.fg, cell.bg, cell.modifier);
        if pen.replace(style) != Some(style) {
            out.extend(escape_code(cell.fg, cell.bg, cell.modifier).bytes());
        }
        out.extend(cell.symbol().bytes());
        // Terminals disagree on the width of anything else, so the cursor is placed again after it.
        at = (cell.symbol().width() == 1 && cell.symbol().len() <= 3).then_some((x + 1, y));
    }
    queue!(
        out,
        style::SetAttribute(style::Attribute::Reset),
        cursor::MoveTo(caret.x, caret.y),
        terminal::EndSynchronizedUpdate
    )
}
