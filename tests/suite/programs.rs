//! Outside programs that the game starts, and the commands that print JSON for them.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::helpers::hexmarch;

/// Ends every turn, and notes its process and each line that it reads.
const PASSER: &str = r#"echo "started $$" >> "$1"
while read -r line; do
    printf '%s\n' "$line" >> "$1"
    case "$line" in *'"EndTurn"]'*) echo '"EndTurn"' ;; *'"commands":[]'*) $2 ;; esac
done"#;

/// The value for `--player` that runs a script, which is given a file for its notes and then `more`.
fn exec(folder: &Path, script: &str, more: &str) -> String {
    fs::write(folder.join("a bot.sh"), script).unwrap();
    format!("exec:sh '{0}/a bot.sh' '{0}/notes' {more}", folder.display())
}

fn count(folder: &Path, text: &str) -> usize {
    fs::read_to_string(folder.join("notes")).unwrap().matches(text).count()
}

#[test]
fn one_process_plays_every_game_and_one_that_ends_between_games_is_started_again() {
    for (after_a_game, starts) in [("true", 1), ("exit", 3)] {
        let folder = tempfile::tempdir().unwrap();
        let ran = hexmarch(&[
            "sim",
            "duel",
            "--games",
            "3",
            "--json",
            "--player",
            &exec(folder.path(), PASSER, after_a_game),
        ]);
        assert_eq!((ran.status, ran.out.matches("\"Enemy\"").count(), ran.err.as_str()), (0, 3, ""));
        let counts =
            ["started", "\"protocol\":1", "\"ending\":\"Rout\"},\"side\""].map(|text| count(folder.path(), text));
        assert_eq!(counts, [starts, 3, 3]);
    }
}

#[test]
fn a_program_that_hangs_dies_or_floods_loses_and_is_not_left_running() {
    for (does, timeout, said) in [
        ("wait", "0.5", "no command within"),
        ("kill $!", "30", "ended"),
        ("exec 3<&0; cat <&3 >/dev/null & yes nonsense", "30", "1000 of its lines refused, the first being `nonsense`"),
        ("yes | tr -d '\\n'", "30", "64 KB"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let enemy = exec(folder.path(), &format!("sleep 600 & echo $! >> \"$1\"; {does}"), "");
        let ran = hexmarch(&["sim", "duel", "--games", "2", "--json", "--timeout", timeout, "--enemy", &enemy]);
        assert!(
            ran.status == 0 && ran.out.matches(r#""Player","turns":1,"forfeit":true"#).count() == 2,
            "{does}: {}",
            ran.err
        );
        assert!(ran.err.contains("seed 1: Enemy forfeits") && ran.err.contains(said), "{does}: {}", ran.err);
        // The sleeper holds the game's standard error, so that had not ended if it were left running.
        assert!(count(folder.path(), "\n") >= 2);
    }
}

#[test]
fn asking_about_an_act_that_cannot_be_done_is_no_fault() {
    let folder = tempfile::tempdir().unwrap();
    let ask = r#"'{"Forecast":{"from":[0,2],"target":[10,2]}}'"#;
    let script = format!("exec 3<&0; cat <&3 >/dev/null & yes {ask} | head -n 1100; yes '\"EndTurn\"'");
    let ran = hexmarch(&[
        "sim",
        "duel",
        "--games",
        "1",
        "--json",
        "--timeout",
        "100",
        "--player",
        &exec(folder.path(), &script, ""),
    ]);
    assert!(ran.err.is_empty() && ran.out.contains("Enemy") && !ran.out.contains("forfeit"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_program_is_given_no_shell_and_must_exist() {
    for (player, status, said) in [
        ("exec:", 1, "needs a program"),
        ("exec:'python", 1, "not closed"),
        ("exec:no-such-program;true", 1, "cannot start `no-such-program;true`"),
        ("human", 2, "no screen"),
    ] {
        let ran = hexmarch(&["sim", "duel", "--player", player]);
        assert!(ran.status == status && ran.err.contains(said), "{player}: {}", ran.err);
    }
}

#[test]
fn a_program_plays_the_enemy_on_the_screen_and_begins_anew_after_a_rewind() {
    let folder = tempfile::tempdir().unwrap();
    let enemy = exec(folder.path(), PASSER, "true");
    let ran = hexmarch(&["script", "duel", "--enemy", &enemy, "--strict", "--keys", "e enter Z enter e enter e enter"]);
    assert!(ran.out.contains("Turn 3"), "{}{}", ran.out, ran.err);
    assert_eq!(["started", "\"protocol\":1"].map(|text| count(folder.path(), text)), [1, 2]);

    let ran = hexmarch(&["script", "duel", "--enemy", "exec:true", "--keys", "e enter"]);
    assert!(ran.out.contains("Victory") && ran.out.contains("The program that plays Enemy ended"), "{}", ran.out);
}

#[test]
fn a_script_can_come_on_standard_input() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexmarch"));
    let output = command.args(["script", "ford", "--file", "-"]).write_stdin("enter # select\r\nright").unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), hexmarch(&["script", "ford", "--keys", "enter right"]).out);
}

#[test]
fn a_query_of_the_map_gives_its_edges_its_ornaments_and_its_objective() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    let edges = "(between: ((1, 0), (2, 0)), kind: Fence), (between: ((0, 0), (1, 0)), kind: Trap(damage: 2))";
    let rest = "ornaments: [(at: (1, 0), kind: Potion(heal: 4))], objective: Seize((1, 0))";
    let unit = "(class: \"foot\", team: Player, at: (0, 0))";
    fs::write(&path, format!("Map(grid: \"[  ][  ][  ]\", units: [{unit}], edges: [{edges}], {rest})")).unwrap();
    let ran = hexmarch(&["query", path.to_str().unwrap(), "map"]);
    let answer: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    assert_eq!(
        answer["edges"],
        json!([{"between": [[0, 0], [1, 0]], "kind": {"Trap": {"damage": 2}}}, {"between": [[1, 0], [2, 0]], "kind": "Fence"}])
    );
    assert_eq!(answer["ornaments"], json!([{"at": [1, 0], "kind": {"Potion": {"heal": 4}}}]));
    assert_eq!(answer["objective"], json!({"Seize": [1, 0]}));
}

#[test]
fn a_replay_prints_as_json_with_all_in_view_or_as_one_side_saw_it() {
    let folder = tempfile::tempdir().unwrap();
    hexmarch(&["sim", "ambush", "--games", "1", "--record", folder.path().to_str().unwrap()]);
    let replay = folder.path().join("seed-0.ron");
    let [all, player, enemy] = ["both", "Player", "enemy"].map(|side| {
        let out = hexmarch(&["replay", replay.to_str().unwrap(), "--json", "--side", side]).out;
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    });
    let at_first = |lines: &[Value]| lines[0]["units"].as_array().unwrap().len();
    assert!(at_first(&all) > at_first(&player) && at_first(&all) > at_first(&enemy) && all.len() > enemy.len());
    assert!(all.last().unwrap()["outcome"].is_object());
    assert_eq!(all.last().unwrap()["outcome"], enemy.last().unwrap()["outcome"]);
}
