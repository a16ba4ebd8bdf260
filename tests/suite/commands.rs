//! The command line.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::helpers::{hexmarch, in_repo};

#[test]
fn exit_status_tells_a_faulty_request_from_wrong_usage() {
    for (line, status, said) in [
        ("query ford reach 0,0", 1, "no unit at (0, 0)"),
        ("query ford line -50,3 0,0", 1, "no cell at (-50, 3)"),
        ("query ford sight 2,2 --range 33", 1, "32"),
        ("query ford reach 2,2 --budgt 3", 2, "--budget"),
        ("query ford reach 2", 2, "Q,R"),
        ("show fodr", 1, "did you mean `ford`"),
        ("script ford --keys entr", 1, "did you mean `enter`"),
        ("script ford", 2, "--keys"),
        ("gen --seed 1 --depth 11", 2, "1 to 10"),
        ("sim ford --seed 18446744073709551615", 1, "limit"),
        ("play ford", 1, "`hexmarch script`"),
        ("show ford --theme drak", 1, "did you mean `dark`"),
    ] {
        let ran = hexmarch(&line.split(' ').collect::<Vec<_>>());
        assert!(
            ran.status == status && ran.err.contains(said) && ran.out.is_empty(),
            "{line}: {} {}",
            ran.status,
            ran.err
        );
    }
}

#[test]
fn a_map_may_have_the_name_of_a_question() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["map", "line", "walls"] {
        fs::write(folder.path().join(name), "Map(grid: \"[##]\")").unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_hexmarch"))
            .current_dir(&folder)
            .args(["query", name, "walls"])
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            "{\"blocks\":[[[0,0]]]}\n",
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn show_draws_reach_sight_and_coordinates() {
    let map = in_repo("tests/cases/space/flat/two-walls.ron");
    let show = |flags: &[&str]| hexmarch(&[&["show", map.to_str().unwrap()], flags].concat()).out;
    insta::assert_snapshot!(show(&["--reach", "0,0", "--sight", "0,0"]) + &show(&["--coords", "--rotate", "-1"]));
}

#[test]
fn strict_names_the_refused_word_and_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("keys");
    fs::write(&file, "\u{feff}enter # pick Aya\r\ngoto:4,2 enter\r\n").unwrap();
    let ran = hexmarch(&["script", "ford", "--strict", "--file", file.to_str().unwrap()]);
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("keys:2: word 3, `enter`, was refused: foot cannot enter sea"), "{}", ran.err);
}

#[test]
fn sim_gives_the_same_games_on_any_number_of_threads_and_records_them() {
    let folder = tempfile::tempdir().unwrap();
    let sim = |more: &[&str]| hexmarch(&[&["sim", "ford", "--json", "--player", "random"], more].concat()).out;
    let whole = sim(&["--games", "10", "--jobs", "1"]);
    assert_eq!(whole.lines().count(), 10);
    assert_eq!(
        whole,
        sim(&["--games", "7", "--jobs", "3"])
            + &sim(&["--games", "3", "--seed", "7", "--record", folder.path().to_str().unwrap()])
    );
    assert_eq!(hexmarch(&["check", folder.path().to_str().unwrap()]).out.matches(": ok").count(), 3);
    let runs = |jobs| hexmarch(&["sim", "--run", "--json", "--games", "3", "--player", "greedy", "--jobs", jobs]).out;
    assert!(runs("1").starts_with("{\"seed\":0,\"won\":false,\"depth\":") && runs("1") == runs("2"));
    insta::assert_snapshot!(hexmarch(&["sim", "ford", "--games", "20"]).out);
}

#[test]
fn new_never_overwrites_and_check_reads_every_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    assert_eq!(hexmarch(&["new", path.to_str().unwrap()]).status, 0);
    let [assets, maps, stored] = ["assets", "maps", "tests/stored"].map(in_repo);
    let ran = hexmarch(&[
        "check",
        path.to_str().unwrap(),
        assets.to_str().unwrap(),
        maps.to_str().unwrap(),
        stored.to_str().unwrap(),
    ]);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    fs::write(&path, "mine").unwrap();
    assert_eq!(
        (hexmarch(&["new", path.to_str().unwrap()]).status, fs::read_to_string(&path).unwrap()),
        (1, "mine".into())
    );
    assert_eq!(hexmarch(&["check", folder.path().to_str().unwrap()]).status, 1);
}

#[test]
fn assets_replace_a_table_and_a_misnamed_one_is_not_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let classes = fs::read_to_string(in_repo("assets/classes.ron")).unwrap().replacen("move: 2", "move: 0", 1);
    let reach = || hexmarch(&["query", "ford", "reach", "2,2", "--assets", folder.path().to_str().unwrap()]);
    fs::write(folder.path().join("classes.ron"), classes).unwrap();
    assert_eq!(reach().out, "{\"cells\":[{\"at\":[2,2],\"cost\":0}]}\n");
    fs::write(folder.path().join("terrains.ron"), "[]").unwrap();
    assert!(reach().err.contains("`terrain.ron`"));
}

#[test]
fn a_closed_pipe_ends_an_endless_list_without_an_error() {
    let map = in_repo("tests/cases/space/flat/wide.ron");
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexmarch"));
    command.args(["query", map.to_str().unwrap(), "path", "0,0", "34,34", "--limit", "99999999999"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn completions_and_the_manual_page_know_every_command() {
    for text in [hexmarch(&["completions", "bash"]).out, hexmarch(&["man"]).out] {
        assert!(["script", "strict", "budget", "watch"].iter().all(|word| text.contains(word)));
    }
}

#[test]
fn sim_never_overwrites_a_record() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("seed-0.ron"), "mine").unwrap();
    assert_eq!(hexmarch(&["sim", "duel", "--games", "1", "--record", folder.path().to_str().unwrap()]).status, 0);
    assert_eq!(fs::read_to_string(folder.path().join("seed-0.ron")).unwrap(), "mine");
    assert_eq!(hexmarch(&["check", folder.path().join("seed-0-2.ron").to_str().unwrap()]).status, 0);
}

#[test]
fn sims_cap_allows_for_the_maps_own_length_and_is_named_when_hit() {
    let sim = |map: &str, more: &[&str]| {
        let map = in_repo("tests/cases/faults").join(map);
        hexmarch(&[&["sim", map.to_str().unwrap(), "--games", "2"], more].concat())
    };
    let survived = sim("survive-120.ron", &[]).out;
    assert!(survived.contains("Player wins      2") && survived.contains("most 120") && !survived.contains("cap"));
    let note = "2 battles were stopped undecided at the cap of 100 turns.\n";
    assert!(sim("long-battle.ron", &[]).out.ends_with(note));
    let json = sim("long-battle.ron", &["--json"]);
    assert_eq!((json.out.lines().count(), json.err.as_str()), (2, note));
}

#[test]
fn a_direction_is_taken_as_the_screen_prints_it() {
    for line in ["script ford --strict --keys face:WAY", "query ford sight 2,2 --facing WAY"] {
        let ran = |way| hexmarch(&line.replace("WAY", way).split(' ').collect::<Vec<_>>());
        assert_eq!((ran("up-right").status, ran("up-right").out), (0, ran("UpRight").out));
    }
}

#[test]
fn half_width_kana_lose_no_words_and_shift_no_columns() {
    let map = in_repo("tests/cases/faults/half-width-kana.ron");
    let screen = hexmarch(&["script", map.to_str().unwrap(), "--keys", ""]).out;
    for word in ["ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "  10 |"] {
        assert!(screen.contains(word), "no {word} on:\n{screen}");
    }
    assert_eq!(screen.matches("ｺﾞﾌﾞﾘﾝ").count(), 2, "{screen}");
    // The rows of the panel and the roster that hold the name have one character a column.
    let boxed: Vec<_> = screen.lines().filter(|line| line.contains("ｶﾞﾝﾀﾞﾑ") && line.ends_with(['|', '+'])).collect();
    assert_eq!(boxed.iter().map(|line| line.chars().count()).collect::<Vec<_>>(), [80, 80], "{screen}");
}

#[cfg(unix)]
#[test]
fn half_width_kana_leave_no_gaps_in_a_terminal() {
    let (home, map) = (tempfile::tempdir().unwrap(), in_repo("tests/cases/faults/half-width-kana.ron"));
    crate::pty::Session::start(home.path(), &["play", map.to_str().unwrap(), "--glyphs", "ascii"])
        .expect("| F> ｶﾞﾝﾀﾞﾑ    #####  10 |")
        .expect("ﾊﾞﾄﾙ ﾀﾞﾝｼﾞｮﾝ ﾄﾞﾗｺﾞﾝ");
}
