//! Taking the terminal from the shell, and giving it back.

use std::io;

use crossterm::{cursor, event, execute, style, terminal};

use super::platform;

/// The game's hold on the terminal, which ends when this is dropped.
#[derive(Debug, Default)]
pub(super) struct Tenancy {
    held: bool,
}

impl Tenancy {
    pub const fn is_held(&self) -> bool {
        self.held
    }

    /// Sets the terminal up, afresh if it was held already. In the background it is left to the shell.
    pub fn claim(&mut self) -> io::Result<()> {
        if !platform::in_foreground() {
            self.give_back();
            return Ok(());
        }
        platform::enable_raw_mode()?;
        self.held = true;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide, event::EnableMouseCapture)?;
        // The old Windows console has no such mode, and can do without.
        execute!(io::stdout(), event::EnableBracketedPaste).or(Ok(()))
    }

    /// Gives the terminal back and stops the job, unless nothing could continue it.
    pub fn suspend(&mut self) -> io::Result<()> {
        if !platform::can_suspend() {
            return Ok(());
        }
        self.give_back();
        platform::suspend()
    }

    fn give_back(&mut self) {
        if std::mem::take(&mut self.held) {
            restore();
        }
    }
}

impl Drop for Tenancy {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// Errors are ignored, as the terminal may be gone.
pub(super) fn restore() {
    execute!(io::stdout(), event::DisableBracketedPaste).ok();
    execute!(
        io::stdout(),
        event::DisableMouseCapture,
        style::SetAttribute(style::Attribute::Reset),
        cursor::Show,
        terminal::LeaveAlternateScreen
    )
    .ok();
    // From the background this would stop the process, and the modes are the shell's by then.
    if platform::in_foreground() {
        terminal::disable_raw_mode().ok();
    }
}
