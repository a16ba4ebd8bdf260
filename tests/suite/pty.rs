//! Runs the real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_hexmarch");

/// Only a failure waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Session {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    pub output: Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
    modes_before: String,
}

pub const fn window(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

/// Waits for something that does not show on the screen.
pub fn eventually(what: &str, mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < PATIENCE, "no {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn send_signal(name: &str, process: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {process}")]).status().unwrap().success());
}

impl Session {
    pub fn start(home: &Path, arguments: &[&str]) -> Self {
        Self::launch(home, &[&[PROGRAM], arguments].concat())
    }

    pub fn launch(home: &Path, line: &[&str]) -> Self {
        Self::launch_in(window(80, 24), home, line)
    }

    /// Starts the program with some variables set, each given as `NAME=value`.
    pub fn start_with(home: &Path, variables: &[&str], arguments: &[&str]) -> Self {
        Self::launch(home, &[&["env"], variables, &[PROGRAM], arguments].concat())
    }

    pub fn launch_in(size: PtySize, home: &Path, line: &[&str]) -> Self {
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::from_argv(line.iter().map(std::ffi::OsString::from).collect());
        command.env("HEXMARCH_HOME", home);
        command.env("TERM", "xterm-256color");
        for variable in ["NO_COLOR", "COLORTERM", "COLUMNS", "LINES"] {
            command.env_remove(variable);
        }
        let modes_before = format!("{:?}", pair.master.get_termios());
        let (child, mut reader) = (pair.slave.spawn_command(command).unwrap(), pair.master.try_clone_reader().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while reader.read(&mut bytes).is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok()) {
            }
        });
        let (keys, parser) =
            (pair.master.take_writer().unwrap(), vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0));
        Self { child, master: pair.master, keys, output, parser, modes_before }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn until(&mut self, what: &str, done: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !done(self.parser.screen()) {
            let bytes = self
                .output
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {what} on:\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
        self
    }

    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        send_signal(name, &self.child.process_id().unwrap().to_string());
        self
    }

    pub fn drain(&mut self) {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit status.
    pub fn ends_restored(&mut self) -> u32 {
        self.drain();
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}
