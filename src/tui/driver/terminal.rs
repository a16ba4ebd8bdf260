//! The real terminal. Input, signals and file changes come down one channel, so an idle game never wakes.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::{cursor, execute, queue, style, terminal};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Message, platform, watch};
use crate::tui::look::escape_code;
use crate::tui::{App, Input, Key};

/// The most inputs that are taken between two frames. A held key or a moving mouse so builds no backlog.
const MOST_INPUTS: usize = 4096;

/// Why the game could not use the terminal.
#[derive(Debug, thiserror::Error)]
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

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide, event::EnableMouseCapture)?;
    // The old Windows console has no such mode, and can do without.
    execute!(io::stdout(), event::EnableBracketedPaste).or(Ok(()))
}

/// Errors are ignored, as the terminal may be gone.
fn restore() {
    execute!(io::stdout(), event::DisableBracketedPaste).ok();
    execute!(
        io::stdout(),
        event::DisableMouseCapture,
        style::SetAttribute(style::Attribute::Reset),
        cursor::Show,
        terminal::LeaveAlternateScreen
    )
    .ok();
    terminal::disable_raw_mode().ok();
}

/// Plays `app` in the terminal until it ends, reloading when any of `watched` is saved. The terminal is restored on
/// every way out. Gives what went wrong with the last save, if anything did.
pub fn run_in_terminal(mut app: App, watched: &[PathBuf]) -> Result<Option<String>, TerminalError> {
    TerminalError::check()?;
    let (sender, messages) = mpsc::channel();
    platform::forward_signals(sender.clone())?;
    let _watcher = (!watched.is_empty()).then(|| watch::watch(watched, sender.clone())).transpose()?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    let started = take_over().and_then(|()| std::thread::Builder::new().spawn(move || forward_input(&sender)));
    if started.is_ok() {
        // A write fails when the terminal has closed, which ends the game as quitting does.
        serve(&mut app, &messages).ok();
    }
    restore();
    started?;
    Ok(app.close())
}

fn serve(app: &mut App, messages: &Receiver<Message>) -> io::Result<()> {
    let (mut shown, mut next) = (Buffer::empty(Rect::ZERO), Buffer::empty(Rect::ZERO));
    let (mut bytes, mut clock) = (Vec::new(), Instant::now());
    let resize = || terminal::size().map(|(width, height)| Input::Resize(width, height));
    app.update(resize()?);
    while !app.wants_to_quit() {
        app.draw(&mut next);
        write_changes(&shown, &next, &mut bytes)?;
        if !bytes.is_empty() {
            io::stdout().write_all(&std::mem::take(&mut bytes)).and_then(|()| io::stdout().flush())?;
        }
        std::mem::swap(&mut shown, &mut next);

        let wake = app.wake();
        let first = match wake {
            Some(wait) => messages.recv_timeout(wait.saturating_sub(clock.elapsed())).ok(),
            None => Some(messages.recv().unwrap_or(Message::Stop)),
        };
        let passed = std::mem::replace(&mut clock, Instant::now()).elapsed();
        if wake.is_some() {
            app.update(Input::Tick(passed));
        }
        for message in first.into_iter().chain(messages.try_iter().take(MOST_INPUTS)) {
            match message {
                Message::Input(input) if !app.wants_to_quit() => app.update(input),
                Message::Input(_) | Message::Stop => return Ok(()),
                Message::Suspend => {
                    restore();
                    platform::suspend()?;
                    take_over()?;
                }
                Message::Redraw => app.update(resize()?),
            }
            if matches!(message, Message::Suspend | Message::Redraw) {
                shown.resize(Rect::ZERO);
            }
        }
    }
    Ok(())
}

/// The bytes that turn one frame into the next, as one synchronized update. None if they are the same.
///
/// Ratatui's own backend sends the 16 basic colours in their 256-colour form, which a 16-colour terminal lacks.
fn write_changes(shown: &Buffer, next: &Buffer, out: &mut Vec<u8>) -> io::Result<()> {
    let resized = (shown.area != next.area).then(|| Buffer::empty(next.area));
    let changes = resized.as_ref().unwrap_or(shown).diff(next);
    if changes.is_empty() && resized.is_none() {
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
    queue!(out, style::SetAttribute(style::Attribute::Reset), terminal::EndSynchronizedUpdate)
}

fn forward_input(to: &Sender<Message>) {
    while let Ok(event) = event::read() {
        let message = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                // Esc and a key that come in one read look like Alt with that key, and nothing here is bound to Alt.
                if key.modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::ALT {
                    to.send(Message::Input(Input::Key(Key::Esc))).ok();
                }
                from_key(key)
            }
            Event::Mouse(mouse) => from_mouse(mouse).map(Message::Input),
            Event::Resize(..) => Some(Message::Redraw),
            _ => None,
        };
        if message.is_some_and(|message| to.send(message).is_err()) {
            return;
        }
    }
    to.send(Message::Stop).ok();
}

fn from_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Message> {
    // Windows reports AltGr, with which many layouts type plain characters, as Ctrl and Alt together.
    let control = modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT);
    let key = match code {
        KeyCode::Char('c') if control => return Some(Message::Stop),
        KeyCode::Char('z') if control => return Some(Message::Suspend),
        KeyCode::Char('l') if control => return Some(Message::Redraw),
        KeyCode::Char(c) if !control => Key::Char(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(Message::Input(Input::Key(key)))
}

const fn from_mouse(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Input> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Input::Click(column, row),
        MouseEventKind::Down(MouseButton::Right) => Input::RightClick,
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Input::Hover(column, row),
        MouseEventKind::ScrollUp => Input::Wheel(-2),
        MouseEventKind::ScrollDown => Input::Wheel(2),
        _ => return None,
    })
}
