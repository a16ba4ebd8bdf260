//! All the code that differs between platforms: signals and job control.

#[cfg(unix)]
mod imp {
    use std::io;
    use std::sync::mpsc::Sender;

    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use crate::tui::driver::Message;

    pub fn forward_signals(to: Sender<Message>) -> io::Result<()> {
        let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ])?;
        std::thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                match signal {
                    SIGTSTP => to.send(Message::Suspend).ok(),
                    // Crossterm reports resizes too, but drops one that comes at the same moment as a key.
                    SIGCONT | SIGWINCH => to.send(Message::Redraw).ok(),
                    // Caught so that a limit on file size fails the write, not the game.
                    SIGXFSZ => None,
                    _ => to.send(Message::Stop).ok(),
                };
            }
        })?;
        Ok(())
    }

    /// Returns when the shell continues the process.
    pub fn suspend() -> io::Result<()> {
        signal_hook::low_level::raise(SIGSTOP)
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

    pub fn suspend() -> io::Result<()> {
        Ok(())
    }
}

pub(super) use imp::{forward_signals, suspend};
