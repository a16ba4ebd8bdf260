//! The real program in a pseudo-terminal: input, signals, job control and watching files.

use std::fs;
use std::io::Read;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, native_pty_system};

use crate::pty::{PROGRAM, Session, eventually, send_signal, window};

#[test]
fn keys_and_ctrl_c_are_answered_while_a_bot_thinks() {
    let (home, map) = (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/slow-turn.ron"));
    let mut session = Session::start(home.path(), &["play", map, "--speed", "off"]);
    session.expect("Your move").press("e").expect("End the turn?").press("y").expect("Enemy's move");
    let began = Instant::now();
    session.press("i").expect("Showing").press("?").expect("[Keys]");
    assert_eq!(session.press("\x03").ends_restored(), 0);
    assert!(began.elapsed() < Duration::from_secs(2), "answering took {:?}", began.elapsed());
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
    eventually("end", || child.try_wait().unwrap().is_some());
}

#[test]
fn the_process_ends_when_its_terminal_closes_and_no_signal_says_so() {
    let (home, pair) = (tempfile::tempdir().unwrap(), native_pty_system().openpty(window(80, 24)).unwrap());
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", "trap : HUP; \"$0\" play ford; :", PROGRAM]);
    command.env("HEXMARCH_HOME", home.path());
    let mut child = pair.slave.spawn_command(command).unwrap();
    // Once the whole frame is out, no failed write can end the game.
    let (mut reader, mut output) = (pair.master.try_clone_reader().unwrap(), Vec::new());
    while !output.ends_with(b"\x1b[?2026l") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        output.extend(byte);
    }
    drop((reader, pair));
    eventually("end", || child.try_wait().unwrap().is_some());
}

/// An interactive shell that reports on its jobs at once, with the game's path in `$game`.
fn shell(home: &Path) -> Session {
    Session::launch(home, &["env", &format!("game={PROGRAM}"), "HISTFILE=", "bash", "--norc", "-i", "-b"])
}

/// The process group that has the terminal.
fn foreground_job(session: &Session) -> String {
    session.master.process_group_leader().unwrap().to_string()
}

fn is_gone(process: &str) -> bool {
    let probe = std::process::Command::new("sh").args(["-c", &format!("kill -0 {process}")]).output();
    !probe.unwrap().status.success()
}

#[test]
fn ctrl_z_stops_a_wrapping_script_too() {
    let home = tempfile::tempdir().unwrap();
    let mut session = shell(home.path());
    session.press("sh -c '\"$game\" play ford; echo ended $?'\n").expect("Your move").press("\x1a").expect("Stopped");
    session.press("fg\n").expect("Your move").press("\r").expect("enter stay").press("q").expect("ended 0");
}

#[test]
fn ctrl_z_is_ignored_where_no_shell_could_continue_the_game() {
    let home = tempfile::tempdir().unwrap();
    for line in [&[PROGRAM, "play", "ford"][..], &["sh", "-c", "\"$0\" play ford; :", PROGRAM]] {
        let mut session = Session::launch(home.path(), line);
        assert_eq!(session.expect("Your move").press("\x1a\r").expect("enter stay").press("q").ends_restored(), 0);
    }
}

#[test]
fn a_stopped_game_can_be_killed() {
    for signal in ["TSTP", "STOP"] {
        let home = tempfile::tempdir().unwrap();
        let mut session = shell(home.path());
        let game = foreground_job(session.press("\"$game\" play ford\n").expect("Your move"));
        send_signal(signal, &game);
        session.expect("Stopped").press("kill %1\n");
        eventually("end", || is_gone(&game));
        session.until("shell's screen", |screen| !screen.alternate_screen() && !screen.hide_cursor());
    }
}

#[test]
fn fg_after_a_stop_from_outside_sets_the_terminal_up_again() {
    let home = tempfile::tempdir().unwrap();
    let mut session = shell(home.path());
    send_signal("STOP", &foreground_job(session.press("\"$game\" play ford\n").expect("Your move")));
    session.expect("Stopped").press("fg\n").until("redrawn game", |screen| {
        screen.contents().contains("Your move") && !screen.contents().contains("Stopped")
    });
    session.press("?").expect("[Keys]");
}

#[test]
fn a_game_in_the_background_waits_for_fg() {
    let home = tempfile::tempdir().unwrap();
    let mut session = shell(home.path());
    session.press("\"$game\" play ford &\n").expect("Stopped").press("bg\n");
    session.until("second stop", |screen| screen.contents().matches("Stopped").count() == 2);
    session.press("fg\n").expect("Your move").press("?").expect("[Keys]");
}

#[test]
fn a_terminal_with_no_size_gets_the_exported_one_or_the_usual_one() {
    let home = tempfile::tempdir().unwrap();
    Session::launch_in(window(0, 0), home.path(), &[PROGRAM]).expect("New run");
    Session::launch_in(window(0, 0), home.path(), &["env", "COLUMNS=30", PROGRAM]).expect("needs 48x14");
}

#[test]
fn esc_is_a_key_whatever_follows_it() {
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path(), &["play", "ford"]);
    session.expect("Your move").press("\r\x1b[C\r").expect("enter wait");
    // Had the report been read as digits, the unit would be spent, and not back where it can stay.
    session.press("\x1b\x1b[<35;55;5M").expect("enter stay").press("\x1b[C\r").expect("enter wait");
    session.press("\x1b\x1b").expect("enter select");
    assert_eq!(session.press("\x1b\x03").ends_restored(), 0);
}

#[test]
fn a_long_burst_of_input_is_read_to_its_end() {
    let home = tempfile::tempdir().unwrap();
    for reports in [100, 1000] {
        let burst = "\x1b[<35;55;5M".repeat(reports) + "q";
        assert_eq!(Session::start(home.path(), &["play", "ford"]).expect("Your move").press(&burst).ends_restored(), 0);
    }
}

#[test]
fn every_key_reaches_the_game() {
    let home = tempfile::tempdir().unwrap();
    let settings = r#"Settings(keys: {Help: ["backspace"], Overview: ["й"], Settings: ["backtab"], Previous: ["p"]})"#;
    fs::write(home.path().join("settings.ron"), settings).unwrap();
    for (terminal, key, result) in [
        ("TERM=xterm", "\x1b[E", "enter stay"),
        ("TERM=linux", "\x1b[G", "enter stay"),
        ("TERM=linux", "\x1b\t", "Animation"),
        ("TERM=xterm", "\x08", "[Keys]"),
        ("TERM=xterm", "й", "Overview"),
        ("TERM=xterm", "\x1b[15~", "key does nothing here"),
        ("TERM=xterm", "\x18", "key does nothing here"),
    ] {
        Session::start_with(home.path(), &[terminal], &["play", "ford"]).expect("Your move").press(key).expect(result);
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
    fs::write(&path, map("Three", "&?")).unwrap();
    session.expect("unknown key `&?`").expect("Two");
    fs::write(&path, map("Four", "~~")).unwrap();
    session.expect("Sea (1, 0)").until("cleared fault", |screen| !screen.contents().contains("unknown key"));
}

fn write_map(path: &Path, name: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("Map(name: {name:?}, grid: \"[  ][  ]\")")).unwrap();
}

#[test]
fn watch_outlives_the_removal_of_the_folder_even_the_working_one() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("work/maps/map.ron");
    write_map(&path, "One");
    let line = "cd \"$HEXMARCH_HOME/work/maps\" && exec \"$0\" play map.ron --watch";
    let mut session = Session::launch(home.path(), &["sh", "-c", line, PROGRAM]);
    session.expect("One");
    for (removed, name) in [("work/maps", "Two"), ("work", "Three")] {
        fs::remove_dir_all(home.path().join(removed)).unwrap();
        session.expect("has a fault");
        write_map(&path, name);
        session.expect(name).until("cleared fault", |screen| !screen.contents().contains("has a fault"));
    }
    fs::remove_dir_all(home.path().join("work")).unwrap();
    for name in ["Four", "Five"] {
        write_map(&path, name);
        session.expect(name);
    }
}

#[test]
fn watch_follows_a_link_that_is_pointed_elsewhere() {
    for (old, new, played) in [("a/map.ron", "b/map.ron", "link"), ("a", "b", "link/map.ron")] {
        let home = tempfile::tempdir().unwrap();
        let at = |name: &str| home.path().join(name);
        let point = |target| symlink(target, at("draft")).and_then(|()| fs::rename(at("draft"), at("link"))).unwrap();
        write_map(&at("a/map.ron"), "One");
        write_map(&at("b/map.ron"), "Two");
        point(old);
        let mut session = Session::start(home.path(), &["play", at(played).to_str().unwrap(), "--watch"]);
        session.expect("One");
        point("link");
        session.expect("has a fault");
        point(new);
        session.expect("Two");
        write_map(&at("b/map.ron"), "Three");
        session.expect("Three");
    }
}

/// All that a command writes to a terminal.
fn printed(variables: &[&str], arguments: &[&str]) -> String {
    let home = tempfile::tempdir().unwrap();
    String::from_utf8(Session::start_with(home.path(), variables, arguments).output.iter().flatten().collect()).unwrap()
}

#[test]
fn the_name_of_the_terminal_tells_its_colours() {
    let depth = |name: &str| {
        let text = printed(&[&format!("TERM={name}")], &["show", "ford"]);
        (text.contains(";38;2;"), text.contains(";38;5;"))
    };
    for name in ["xterm-kitty", "alacritty", "xterm-ghostty", "foot", "foot-extra", "wezterm", "xterm-direct2"] {
        assert_eq!(depth(name), (true, false), "{name}");
    }
    assert_eq!([depth("tmux-256color"), depth("xterm")], [(false, true), (false, false)]);
}

#[test]
fn a_dumb_terminal_gets_no_escape_sequences() {
    for arguments in [["show", "ford"], ["show", "fodr"]] {
        assert!(printed(&["TERM=xterm"], &arguments).contains('\x1b'));
        let text = printed(&["TERM=dumb"], &arguments);
        assert!(!text.is_empty() && !text.contains('\x1b'), "{text}");
    }
}

#[test]
fn the_linux_console_gets_ascii_unless_the_player_chooses_otherwise() {
    assert!(printed(&["TERM=linux"], &["show", "ford"]).is_ascii());
    for (settings, flags, seen) in [
        ("Settings()", &[][..], "F>"),
        ("Settings(glyphs: Unicode)", &[], "F>"),
        ("Settings()", &["--glyphs", "unicode"], "F→"),
        ("Settings(glyphs: Kanji)", &[], "林"),
    ] {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.ron"), settings).unwrap();
        Session::start_with(home.path(), &["TERM=linux"], &[&["play", "ford"], flags].concat()).expect(seen);
    }
}

#[test]
fn a_number_of_colours_in_the_settings_is_refused_with_the_right_spelling() {
    let home = tempfile::tempdir().unwrap();
    for (written, spelling) in [("256", "`Ansi256`"), ("16", "`Ansi16`"), ("\"256\"", "`Ansi256`")] {
        fs::write(home.path().join("settings.ron"), format!("Settings(colors: {written})")).unwrap();
        Session::start(home.path(), &[]).expect(spelling);
    }
    fs::write(home.path().join("settings.ron"), "Settings(colors: ansi16)").unwrap();
    Session::start(home.path(), &["play", "ford"]).expect("Your move").press("s").expect("< ansi16 >");
}

#[test]
fn completions_offer_the_values_of_a_flag_and_no_files() {
    let home = tempfile::tempdir().unwrap();
    let mut session = shell(home.path());
    session.press("cd \"$HEXMARCH_HOME\"; : >stray; eval \"$(\"$game\" completions bash)\"; echo ready $?\n");
    session.expect("ready 0");
    for (typed, completed) in [
        ("--glyphs k", "--glyphs kanji"),
        ("play ford --theme c", "--theme colorblind"),
        ("show ford --colors 2", "--colors 256"),
        ("run --speed o", "--speed off"),
        ("sim ford --player g", "--player greedy"),
        ("sim ford --enemy t", "--enemy tactician"),
        ("query ford sight 2,2 --facing upl", "--facing upleft"),
    ] {
        session.press(&format!("\x15hexmarch {typed}\t")).expect(completed);
    }
    session.press("\x15hexmarch run --seed s\t;").expect(";");
    assert!(!session.parser.screen().contents().contains("--seed stray"));
}

#[test]
fn the_values_of_flags_are_read_in_any_letter_case() {
    for line in [
        "show ford --glyphs KANJI --theme Light --colors TrueColor --speed OFF",
        "query ford sight 2,2 --facing UpLeft --colors Ansi256",
        "sim ford --games 1 --player Random --enemy GREEDY",
        "completions Bash",
    ] {
        assert_eq!(crate::helpers::hexmarch(&line.split(' ').collect::<Vec<_>>()).status, 0, "{line}");
    }
}

#[test]
fn the_terminals_cursor_stays_on_the_map_cursor_or_the_chosen_line() {
    let is_at = |text: &'static str, back: u16| {
        move |screen: &vt100::Screen| {
            let (row, column) = screen.cursor_position();
            screen.contents_between(row, column.saturating_sub(back), row, 80).starts_with(text)
        }
    };
    let home = tempfile::tempdir().unwrap();
    let mut session = Session::start(home.path(), &["play", "ford", "--glyphs", "ascii"]);
    session.until("cursor on Aya", is_at("{F>}", 1)).press("l").until("cursor beside her", is_at("[F>]{  }", 5));
    session
        .press("t")
        .until("first line", is_at("> New run", 0))
        .press("j")
        .until("second line", is_at("> Tutorial", 0));
}
