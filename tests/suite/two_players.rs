//! Two people at one keyboard.

use hexmarch::files::Map;
use hexmarch::game::{Cast, Origin};
use hexmarch::tui::{Output, Script, Start};

use crate::arenas::load;
use crate::helpers::{assets, launch, shows};

/// Ann sees three cells, and Bob five.
fn corridor(fog: bool) -> Map {
    load(&format!(
        r#"Map(name: "Lane", shapes: [Line(start: (0, 0), direction: Right, length: 12)], fog: {fog}, units: [
            (class: "foot", team: Player, at: (0, 0), name: "Ann", move: 6, sight: 3, hp: 1),
            (class: "foot", team: Enemy, at: (10, 0), name: "Bob", move: 6, sight: 5, hit: 200)])"#
    ))
}

fn for_two(start: Start) -> Start {
    Start::Cast(start.into(), Cast { is_for_two: true, ..Cast::default() })
}

fn trial(fog: bool) -> Script {
    Script::new(for_two(Start::Play(corridor(fog).into(), None)), Script::options(assets()), Output::Text).unwrap()
}

const ANN_WALKS: &str = "enter goto:6,0 enter face:Right e";

#[test]
fn in_the_open_the_turn_passes_at_once_and_the_second_player_can_win() {
    let mut script = trial(false);
    shows(&mut script, "", "First player");
    shows(&mut script, ANN_WALKS, "Second player");
    shows(&mut script, "Z", "no rewind");
    shows(&mut script, "enter tab enter enter", "Second player wins");
    insta::assert_snapshot!(script.screen());
}

#[test]
fn in_fog_a_curtain_hides_all_and_then_each_is_shown_only_what_they_saw() {
    let mut script = trial(true);
    let curtain = script.play(ANN_WALKS).unwrap();
    insta::assert_snapshot!(curtain);
    for keys in ["g", "o", "?", "esc", "m", "goto:6,0", "click:1,1"] {
        let screen = script.play(keys).unwrap();
        assert!(
            screen.contains("Show my side") && !screen.contains("Ann") && !screen.contains('['),
            "{keys}: {screen}"
        );
    }
    let unfolding = script.play("enter tick:1").unwrap();
    assert!(unfolding.contains("First player") && !unfolding.contains("Second player"), "{unfolding}");
    shows(&mut script, "g", "Ann is spotted at (5, 0)");

    let back = script.play("esc enter goto:11,0 enter face:Left e enter g").unwrap();
    assert!(back.contains("Ann moves") && !back.contains("Bob") && !back.contains("spotted"), "{back}");
}

#[test]
fn it_is_saved_apart_from_one_players_battle_and_resumes_behind_the_curtain() {
    let home = tempfile::tempdir().unwrap();
    let start = || Start::Map(corridor(true).into(), Origin::of("lane".as_ref()));
    launch(home.path(), for_two(start())).play(&format!("{ANN_WALKS} enter enter goto:9,0 enter")).unwrap();
    shows(&mut launch(home.path(), start()), "", "Your move");

    let mut script = launch(home.path(), Start::Title);
    shows(&mut script, "", "Continue for two: Lane");
    shows(&mut script, "enter", "Second player's move");
    shows(&mut script, "enter g", "Bob moves to (9, 0)");
}

#[test]
fn the_second_player_is_not_told_the_plan_and_no_unit_has_a_role() {
    let start = for_two(Start::Play(assets().map("ambush").unwrap().into(), None));
    let mut script = Script::new(start, Script::options(assets()), Output::Text).unwrap();
    shows(&mut script, "esc g", "escort");
    let log = script.play("esc e enter enter g").unwrap();
    assert!(log.contains("Log") && !log.contains("escort"), "{log}");

    let panel = trial(false).play("goto:10,0").unwrap();
    assert!(panel.contains("Bob, foot") && !panel.contains("Charger"), "{panel}");
}

#[test]
fn the_title_menu_leads_to_it() {
    let mut script = Script::new(Start::Title, Script::options(assets()), Output::Text).unwrap();
    shows(&mut script, "down down down down down enter", "Two players");
    shows(&mut script, "enter e enter", "Second player");
}
