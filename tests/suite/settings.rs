//! Changing a setting changes that value in the file, and nothing else.

use std::fs;

use hexmarch::files::Source;
use hexmarch::game::Replay;
use hexmarch::tui::{Action, Settings, Start};

use crate::helpers::{assets, in_repo, launch, shows};

const FASTER: &str = "s down down down right";

fn bind(action: Action, key: &str) -> String {
    format!("s up enter {} enter {key}", "down ".repeat(action as usize))
}

/// The file after some keys. It is written while the game is open, so the game has not read it before.
fn after(file: &[u8], keys: &str) -> Vec<u8> {
    let home = tempfile::tempdir().unwrap();
    let (mut script, path) = (launch(home.path(), Start::Title), home.path().join("settings.ron"));
    fs::write(&path, file).unwrap();
    script.play(keys).unwrap();
    fs::read(path).unwrap()
}

#[test]
fn only_the_changed_value_is_written() {
    let (undo_x, default_keys) = (bind(Action::Undo, "x"), "s up enter up enter");
    for (before, keys, wanted) in [
        (
            "// é\n(speed: /* a */ slow, theme: \"LIGHT\") // )",
            FASTER,
            "// é\n(speed: /* a */ Fast, theme: \"LIGHT\") // )",
        ),
        ("Settings()", FASTER, "Settings(speed: Fast)"),
        ("(glyphs: Ascii /* , */)", FASTER, "(glyphs: Ascii, /* , */ speed: Fast)"),
        (
            "(\r\n\tglyphs: Ascii // speed: Off\r\n)",
            FASTER,
            "(\r\n\tglyphs: Ascii, // speed: Off\r\n\tspeed: Fast,\r\n)",
        ),
        ("(colours: Ansi16)", "s down down right", "(colours: Truecolor)"),
        ("(\n)", &undo_x, "(\n    keys: {Undo: [\"x\", \"backspace\"]},\n)"),
        (
            "(keys: {\n  quit: [\"q\", \"x\"], // mine\n})",
            &undo_x,
            "(keys: {\n  quit: [\"q\"], // mine\n  Undo: [\"x\", \"backspace\"],\n})",
        ),
        ("(keys: {\n  // mine\n  Quit: [\"x\"],\n  Log: [\"G\"]\n})", default_keys, "(keys: {\n  // mine\n})"),
        ("(sped: Slow)", FASTER, "(sped: Slow)"),
        ("(keys: {Quit: [\"x\"]})", &undo_x, "(keys: {Quit: [\"x\"]})"),
    ] {
        assert_eq!(String::from_utf8(after(before.as_bytes(), keys)).unwrap(), wanted);
    }
}

#[test]
fn the_encoding_is_kept() {
    let utf_16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let (before, wanted) = ("\u{feff}(speed: Off) // 竜", "\u{feff}(speed: Fast) // 竜");
    assert_eq!(after(before.as_bytes(), FASTER), wanted.as_bytes());
    assert_eq!(after(&utf_16(before), FASTER), utf_16(wanted));
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_before_its_file_exists() {
    let home = tempfile::tempdir().unwrap();
    let link = home.path().join("settings.ron");
    std::os::unix::fs::symlink("dotfiles/hexmarch.ron", &link).unwrap();
    launch(home.path(), Start::Title).play(&format!("{FASTER} right")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        fs::read_to_string(home.path().join("dotfiles/hexmarch.ron")).unwrap(),
        "Settings(\n    speed: Off,\n)\n"
    );
}

#[test]
fn actions_left_with_no_key_are_named() {
    let source = Source::read(&in_repo("tests/cases/faults/settings-no-end-turn.ron")).unwrap();
    let faults = Settings::read(&source, &assets()).unwrap_err();
    assert_eq!(faults.list[0].message, "EndTurn, Danger, Cones, Quit would have no key");
    let home = tempfile::tempdir().unwrap();
    shows(&mut launch(home.path(), Start::Title), &bind(Action::Undo, "e"), "EndTurn would have no key");
}

#[test]
fn an_action_that_play_can_do_without_may_lose_its_key() {
    Settings::read(&Source::new("settings.ron", r#"Settings(keys: {Up: ["w"], East: ["d"]})"#), &assets()).unwrap();
}

#[test]
fn a_change_of_speed_reaches_an_open_replay() {
    let replay = Replay::read(&Source::read(&in_repo("tests/stored/replay-1.ron")).unwrap()).unwrap();
    let home = tempfile::tempdir().unwrap();
    let mut script = launch(home.path(), Start::Replay(Box::new(replay)));
    shows(&mut script, &format!("{FASTER} esc tick:1"), ", fast");
    shows(&mut script, "- tick:1 - tick:1 s down right right right esc tick:1", ", slow");
}
