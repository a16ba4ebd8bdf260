//! The line protocol, over streams in memory.

use hexmarch::battle::Team;
use hexmarch::bot::BotKind;
use hexmarch::files::Map;
use hexmarch::game::Pipe;
use serde_json::{Value, json};

use crate::arenas::load;
use crate::helpers::{assets, motley};

fn lines(map: &Map, side: Option<Team>, input: &[u8]) -> Vec<Value> {
    let mut out = Vec::new();
    Pipe { side, bot: BotKind::Greedy, seed: 1 }.play(&map.battle, &mut &input[..], &mut out).unwrap();
    String::from_utf8(out).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn strip(enemy: &str) -> Map {
    load(&format!(
        r#"Map(grid: "[  ][  ][  ][  ]", edges: [(between: ((2, 0), (3, 0)), kind: Trap(damage: 2))], units: [
            (class: "foot", team: Player, at: (0, 0), hit: 100), (class: "foot", team: Enemy, at: (2, 0), {enemy})])"#
    ))
}

#[test]
fn a_battle_is_greeted_played_and_ended() {
    let input = b"{\"Move\":{\"from\":[0,0],\"to\":[1,0]}}\r\n\n{\"Attack\":{\"from\":[1,0],\"target\":[2,0]}}";
    let [greeting, first, second, last] = &lines(&strip("hp: 1"), Some(Team::Player), input)[..] else { panic!() };
    assert_eq!(
        (&greeting["protocol"], &greeting["objective"], &greeting["edges"]),
        (&json!(1), &json!("Rout"), &json!([]))
    );
    assert_eq!(greeting["cells"][3], json!({"at": [3, 0], "terrain": "plain", "height": 0}));
    assert_eq!(greeting["tables"]["classes"][0]["name"], "foot");
    assert_eq!(
        first["commands"],
        json!([{"Move": {"from": [0, 0], "to": [1, 0]}}, {"Wait": {"at": [0, 0]}}, "EndTurn"])
    );
    assert_eq!(first["units"][0]["stats"]["hit"], 100);
    assert_eq!(second["events"], json!([{"Moved": {"path": [[0, 0], [1, 0]]}}]));
    assert_eq!((&last["outcome"], &last["commands"]), (&json!({"winner": "Player", "ending": "Rout"}), &json!([])));
}

#[test]
fn a_bad_line_is_refused_with_its_cause_and_changes_nothing() {
    let long = "x".repeat(200_000);
    for (line, cause) in [
        (&b"hello"[..], "not a command"),
        (b"\xff\xfe", "not a command"),
        (br#"{"Move":{"from":[0,0],"too":[1,0]}}"#, "too"),
        (br#"{"Move":{"from":[0,0],"to":[2,0]}}"#, "another unit"),
        (br#"{"Move":{"from":[0,0],"to":[2147483647,-2147483648]}}"#, "no cell"),
        (br#"{"Attack":{"from":[0,0],"target":[-2147483648,2147483647]}}"#, "no cell"),
        (br#"{"Attack":{"from":[2,0],"target":[0,0]}}"#, "other side"),
        (br#"{"Use":{"from":[0,0],"ability":"Shov","target":[2,0]}}"#, "did you mean `Shove`"),
        (br#"{"Threat":{"from":[1,0]}}"#, "no unit"),
        (long.as_bytes(), "64 KB"),
    ] {
        let [_, before, after] = &mut lines(&strip(""), Some(Team::Player), line)[..] else { panic!("{cause}") };
        let refused = after.as_object_mut().unwrap().remove("refused").unwrap();
        assert!(refused.as_str().unwrap().contains(cause), "{refused}");
        before["events"] = json!([]);
        assert_eq!(before, after);
    }
}

#[test]
fn a_forecast_and_a_threat_are_answered_without_acting() {
    let input = br#"{"Forecast":{"from":[0,0],"to":[1,0],"target":[2,0]}}
        {"Threat":{"from":[0,0],"facing":"Right"}}
        {"Threat":{"from":[0,0],"facing":"Left"}}"#;
    let [_, first, forecast, facing, turned] = &lines(&strip("hp: 1"), Some(Team::Player), input)[..] else { panic!() };
    assert_eq!(
        (&forecast["forecast"]["kills"], &forecast["forecast"]["blows"][0]["at"]),
        (&json!(1.0), &json!([2, 0]))
    );
    let damage = |line: &Value| line["threat"]["damage"].as_u64().unwrap();
    assert_eq!(damage(turned), damage(facing) + 3);
    assert_eq!(first["units"], turned["units"]);
}

#[test]
fn either_side_or_both_can_be_played() {
    let map = assets().map("duel").unwrap();
    let sides =
        |side| lines(&map, side, b"\"EndTurn\"\n").iter().skip(1).map(|it| it["side"].clone()).collect::<Vec<_>>();
    assert_eq!(sides(Some(Team::Enemy)), ["Enemy", "Enemy"]);
    assert_eq!(sides(None), ["Player", "Enemy"]);
}

#[test]
fn every_listed_command_can_be_sent_back_as_it_is() {
    for seed in 0..6 {
        let map = motley(seed, seed % 2 == 0);
        let listed = lines(&map, None, b"").pop().unwrap()["commands"].take();
        for command in listed.as_array().unwrap().iter().filter(|it| it.get("Move").is_none() || seed == 0) {
            let answer = lines(&map, None, command.to_string().as_bytes()).pop().unwrap();
            assert!(
                answer.get("refused").is_none() && answer["events"] != json!([]),
                "{command}: {}",
                answer["refused"]
            );
        }
    }
}
