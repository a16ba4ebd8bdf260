//! The real program in a pseudo-terminal: input, signals, job control and watching files.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, native_pty_system};

use crate::pty::{PATIENCE, Session, window};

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
