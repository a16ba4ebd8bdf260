//! Signals, job control and raw mode, which differ between platforms.

#[cfg(unix)]
mod imp {
    use std::io;
    use std::sync::mpsc::Sender;

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use rustix::termios::{OptionalActions, tcgetattr, tcgetpgrp, tcsetattr};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use crate::tui::driver::Message;

    pub fn forward_signals(to: Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ])?;
        std::thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGTSTP => to.send(Message::Suspend).ok(),
                    SIGCONT => to.send(Message::Continued).ok(),
                    SIGWINCH => to.send(Message::Redraw).ok(),
                    // Caught so that a limit on file size fails the write, not the game.
                    SIGXFSZ => None,
                    _ => to.send(Message::Stop).ok(),
                };
            }
        })?;
        Ok(())
    }

    /// Whether a shell could continue the job. None stands above the session's first group, as under `ssh -t`.
    pub fn can_suspend() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Stops the whole job, since the shell waits for any script that wraps the game.
    ///
    /// The game catches SIGTSTP, so that would need a second signal for itself, which a quick `fg` could overtake.
    pub fn suspend() -> io::Result<()> {
        Ok(kill_current_process_group(Signal::STOP)?)
    }

    /// Whether the terminal may be read and set up. One that does no job control always may.
    pub fn in_foreground() -> bool {
        tcgetpgrp(io::stdin()).map_or(true, |group| group == getpgrp())
    }

    pub fn enable_raw_mode() -> io::Result<()> {
        crossterm::terminal::enable_raw_mode()?;
        // That does nothing if crossterm thinks the mode is on, but a shell turns it off when the game is stopped.
        let mut modes = tcgetattr(io::stdin())?;
        modes.make_raw();
        Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
    }
}

#[cfg(not(unix))]
#[allow(clippy::unnecessary_wraps, reason = "the same signatures as on Unix")]
mod imp {
    use std::io;
    use std::sync::mpsc::Sender;

    use crate::tui::driver::Message;

    pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
        Ok(())
    }

    pub fn can_suspend() -> bool {
        false
    }

    pub fn suspend() -> io::Result<()> {
        Ok(())
    }

    pub fn in_foreground() -> bool {
        true
    }

    pub use crossterm::terminal::enable_raw_mode;
}

pub(super) use imp::{can_suspend, enable_raw_mode, forward_signals, in_foreground, suspend};
