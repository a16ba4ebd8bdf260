//! The real program in a pseudo-terminal.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use hexmarch::battle::Dice;
use hexmarch::game::{Slot, Store};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

struct Session {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_before: String,
}

const fn window(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

impl Session {
    fn start(home: &Path, arguments: &[&str]) -> Self {
        Self::launch(home, &[&[env!("CARGO_BIN_EXE_hexmarch")], arguments].concat())
    }

    fn launch(home: &Path, line: &[&str]) -> Self {
        let pair = native_pty_system().openpty(window(80, 24)).unwrap();
        let mut command = CommandBuilder::from_argv(line.iter().map(std::ffi::OsString::from).collect());
        command.env("HEXMARCH_HOME", home);
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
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

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn until(&mut self, what: &str, done: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !done(self.parser.screen()) {
            let bytes = self
                .output
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {what} on:\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
        self
    }

    fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let line = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
        self
    }

    fn drain(&mut self) {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit status.
    fn ends_restored(&mut self) -> u32 {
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

#[test]
fn a_unit_moves_the_game_quits_and_the_title_offers_the_battle() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path(), &["play", "ford"]);
    session.expect("Your move").press("\r\x1b[C\r\r").expect("Aya moves to (3, 2)").expect("spent");
    assert!(session.parser.screen().alternate_screen() && !home.path().join("play.ron").exists());
    assert_eq!(session.press("q").ends_restored(), 0);
    Session::start(home.path(), &[]).expect("Continue the map").press("\r").expect("Aya moves to (3, 2)");
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(Session::start(home.path(), &[]).expect("New run").press("\x03").ends_restored(), 0);
    for signal in ["TERM", "INT", "HUP"] {
        assert_eq!(Session::start(home.path(), &[]).expect("New run").signal(signal).ends_restored(), 0);
    }
}

/// Not a test: the program that `a_panic_restores_the_terminal` runs.
#[test]
#[ignore = "run in a pseudo-terminal by another test"]
fn panics_in_a_terminal() {
    use hexmarch::tui::{App, Script, Start, run_in_terminal};
    std::thread::spawn(|| {
        run_in_terminal(App::new(Script::options(crate::helpers::assets()), Start::Title).unwrap(), &[])
    });
    let cue = Path::new(&std::env::var_os("HEXMARCH_HOME").unwrap()).join("cue");
    while !cue.exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("on purpose");
}

#[test]
fn a_panic_restores_the_terminal() {
    let (home, tests) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let mut session =
        Session::launch(home.path(), &[tests.to_str().unwrap(), "--ignored", "--nocapture", "panics_in_a_terminal"]);
    session.expect("? help");
    fs::write(home.path().join("cue"), "").unwrap();
    assert_ne!(session.ends_restored(), 0);
    session.expect("on purpose");
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_fg() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::launch(home.path(), &["sh", "-i"]);
    session.press(&format!("'{}' play ford\n", env!("CARGO_BIN_EXE_hexmarch"))).expect("Your move");
    session.press("\x1a").expect("Stopped");
    assert!(!session.parser.screen().alternate_screen());
    session.press("fg\n").expect("Your move").press("\r").expect("enter stay").press("q");
    session.until("shell", |screen| !screen.alternate_screen());
}

#[test]
fn the_process_ends_when_its_terminal_closes() {
    let (home, pair) = (tempfile::tempdir().unwrap(), native_pty_system().openpty(window(80, 24)).unwrap());
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_hexmarch"));
    command.env("HEXMARCH_HOME", home.path());
    let mut child = pair.slave.spawn_command(command).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(pair);
    let began = Instant::now();
    while child.try_wait().unwrap().is_none() {
        assert!(began.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn esc_and_a_key_in_one_read_are_two_keys() {
    let home = tempfile::tempdir().unwrap();
    Session::start(home.path(), &["play", "ford"])
        .expect("Your move")
        .press("?")
        .expect("[Keys]")
        .press("\x1bm")
        .expect("Overview");
}

#[test]
fn a_resize_that_comes_with_a_key_is_not_lost() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path(), &["play", "ford"]);
    // The two meet in one poll only now and then.
    for key in ["l", "h"].repeat(750) {
        session.expect("Your move").press(key).master.resize(window(30, 10)).unwrap();
        session.expect("needs 48x14").master.resize(window(80, 24)).unwrap();
    }
}

#[test]
fn pastes_and_key_releases_run_no_commands_and_resizes_are_survived() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path(), &["play", "ford"]);
    session
        .expect("Your move")
        .press("\x1b[200~e\rq\x1b[201~\x1b[113;1:3u\r")
        .expect("enter stay")
        .expect("Turn 1")
        .press("l\r");
    for (cols, rows) in [(1, 1), (200, 3), (30, 10)] {
        session.master.resize(window(cols, rows)).unwrap();
    }
    session.expect("needs 48x14").master.resize(window(80, 24)).unwrap();
    assert_eq!(session.expect("enter wait").press("q").ends_restored(), 0);
}

#[test]
fn watch_follows_every_kind_of_save_and_shows_a_fault_over_the_last_good_map() {
    let home = tempfile::tempdir().unwrap();
    let (path, draft) = (home.path().join("map.ron"), home.path().join("draft"));
    let map = |name: &str, key: &str| format!("Map(name: {name:?}, grid: \"[  ][{key}][  ]\")");
    fs::write(&path, map("One", "  ")).unwrap();
    let mut session = Session::start(home.path(), &["play", path.to_str().unwrap(), "--watch"]);
    session.expect("One").press("l").expect("Plain (1, 0)");
    fs::write(&draft, map("Two", "&&")).and_then(|()| fs::rename(&draft, &path)).unwrap();
    session.expect("Forest (1, 0)");
    fs::write(&path, map("Three", "&7")).unwrap();
    session.expect("unknown key `&7`").expect("Two");
    fs::write(&path, map("Four", "~~")).unwrap();
    session.expect("Sea (1, 0)").until("cleared fault", |screen| !screen.contents().contains("unknown key"));
}

#[test]
fn a_second_copy_is_refused_and_another_seed_asks_first() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Session::start(home.path(), &["run", "--seed", "1"]);
    first.expect("Your move");
    assert_eq!(Session::start(home.path(), &["run"]).expect("another copy").ends_restored(), 1);
    first.press("q").ends_restored();
    let saved = fs::read(home.path().join("run.ron")).unwrap();
    Session::start(home.path(), &["run", "--seed", "2"]).expect("Start a new run?").press("\rq").ends_restored();
    assert_eq!(fs::read(home.path().join("run.ron")).unwrap(), saved);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let folder = tempfile::NamedTempFile::new().unwrap();
    Session::start(folder.path(), &["run"]).expect("Not saved").press("\r\r\r").expect("spent").expect("Not saved");
}

#[test]
fn settings_are_kept_and_a_faulty_file_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("settings.ron");
    Session::start(home.path(), &[]).expect("New run").press("s\r").expect("< light >").press("q").ends_restored();
    Session::start(home.path(), &[]).expect("New run").press("s").expect("< light >");
    fs::write(&path, "Settings(sped: Fast)").unwrap();
    Session::start(home.path(), &[]).expect("did you mean `speed`").press("\rs\r").expect("not saved");
    assert_eq!(fs::read_to_string(path).unwrap(), "Settings(sped: Fast)");
}

/// Each key ends a turn or finishes a unit, so the screen says which command was shown last.
#[test]
fn killed_at_200_random_moments_it_resumes_at_the_command_shown_or_the_next() {
    let (home, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(1, 0));
    let store = Store::new(home.path().into(), home.path().into());
    let map = crate::arenas::load(r#"Map(grid: "[  ]", units: [(class: "foot", team: Player, at: (0, 0))])"#);
    fs::write(store.path(Slot::Scenario), hexmarch::game::Save::text(None, Some(&hexmarch::game::Game::new(map, 0))))
        .unwrap();
    let progress = |turn: u32, enemy: bool, spent: bool| 3 * turn + if enemy { 2 } else { spent.into() };
    let saved = || {
        let view = store.load(Slot::Scenario).unwrap().game.unwrap().view();
        progress(
            view.turn(),
            view.to_move() == hexmarch::battle::Team::Enemy,
            view.units().any(|(_, unit)| unit.progress == hexmarch::battle::Progress::Spent),
        )
    };
    let shown = |screen: &vt100::Screen| {
        let text = screen.contents();
        let turn = text.strip_prefix(" Turn ")?.split(' ').next()?.parse().ok()?;
        text.contains("? help").then(|| progress(turn, text.contains("Enemy's move"), text.contains("spent")))
    };
    for _ in 0..200 {
        let (mut session, mut expected) =
            (Session::start(home.path(), &["--speed", "off", "--theme", "monochrome"]), saved());
        session.expect("Continue").press("\r");
        expected += u32::from(expected % 3 == 2);
        session.until("the saved state", |screen| shown(screen) == Some(expected));
        session.press(if expected % 3 == 0 { "\r\r\r" } else { "e" });
        std::thread::sleep(Duration::from_micros(dice.below(2500) as u64));
        let mut last = expected;
        session.signal("KILL");
        while let Ok(bytes) = session.output.recv_timeout(PATIENCE) {
            session.parser.process(&bytes);
            last = shown(session.parser.screen()).unwrap_or(last);
        }
        session.child.wait().unwrap();
        assert!((last..=last + 1).contains(&saved()), "shown {last}, saved {}", saved());
    }
    assert!(saved() > 30, "the kills left no time to play");
}
