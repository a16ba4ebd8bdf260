//! What the real program keeps from one launch to the next: saves and settings.

use std::fs;
use std::time::Duration;

use hexmarch::battle::Dice;
use hexmarch::game::{Slot, Store};

use crate::pty::{PATIENCE, Session};

#[test]
fn a_unit_moves_the_game_quits_and_the_title_offers_the_battle() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path(), &["play", "ford"]);
    session.expect("Your move").press("\r\x1b[C\r\r").expect("Aya moves to (3, 2)").expect("z undo");
    assert!(session.parser.screen().alternate_screen());
    assert_eq!(session.press("q").ends_restored(), 0);
    Session::start(home.path(), &[]).expect("Continue the map").press("\r").expect("Aya moves to (3, 2)");
}

#[test]
fn a_played_map_survives_a_kill_and_has_a_lock_of_its_own() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path(), &["play", "ford"]);
    session.expect("Your move").press("\r\x1b[C\r\r").expect("z undo");
    assert_eq!(Session::start(home.path(), &["play", "FORD"]).expect("another copy").ends_restored(), 1);
    Session::start(home.path(), &["play", "duel"]).expect("Your move");
    session.signal("KILL").child.wait().unwrap();
    let mut trial = Session::start(home.path(), &["play", "ford", "--watch"]);
    trial.expect("Your move").press("\r\r\r").expect("z undo").press("q").ends_restored();
    Session::start(home.path(), &["play", "ford"]).expect("Go on with").press("\r").expect("Aya moves to (3, 2)");
}

#[test]
fn a_new_file_gets_the_umasks_mode_and_a_replaced_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("run.ron");
    let mode_after_a_launch = || {
        let line = format!("umask 027; exec '{}' run", env!("CARGO_BIN_EXE_hexmarch"));
        Session::launch(home.path(), &["sh", "-c", &line]).expect("Choose a squad").press("q").ends_restored();
        fs::metadata(&path).unwrap().permissions().mode() & 0o777
    };
    assert_eq!(mode_after_a_launch(), 0o640);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o604)).unwrap();
    assert_eq!(mode_after_a_launch(), 0o604);
}

#[test]
fn a_second_copy_is_refused_and_another_seed_asks_first() {
    let home = tempfile::tempdir().unwrap();
    let mut first = Session::start(home.path(), &["run", "--seed", "1"]);
    first.expect("Choose a squad").press("\r").expect("Act 1");
    assert_eq!(Session::start(home.path(), &["run"]).expect("another copy").ends_restored(), 1);
    first.press("q").ends_restored();
    let saved = fs::read(home.path().join("run.ron")).unwrap();
    Session::start(home.path(), &["run", "--seed", "2"]).expect("Start a new run?").press("\rq").ends_restored();
    assert_eq!(fs::read(home.path().join("run.ron")).unwrap(), saved);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let folder = tempfile::NamedTempFile::new().unwrap();
    Session::start(folder.path(), &["run"])
        .expect("Not saved")
        .press("\r\re\r\r\r")
        .expect("z undo")
        .expect("Not saved");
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
