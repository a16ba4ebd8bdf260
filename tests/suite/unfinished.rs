//! No game is lost without a question.

use std::fs;
use std::path::Path;

use hexmarch::game::{Origin, Slot, Store};
use hexmarch::tui::{Script, Start};

use crate::helpers::{assets, in_repo, launch, shows};

fn play(home: &Path, map: impl AsRef<Path>) -> Script {
    launch(home, Start::Map(Box::new(assets().map(&map).unwrap()), Origin::of(map.as_ref())))
}

fn store(home: &Path) -> Store {
    Store::new(home.into(), home.into())
}

fn lone_unit(name: &str) -> String {
    format!(r#"Map(name: "{name}", grid: "[  ][  ]", units: [(class: "foot", team: Player, at: (0, 0))])"#)
}

fn copy_old_save(name: &str, to: &Path) {
    fs::copy(in_repo("tests/stored/format-1/saves").join(name), to).unwrap();
}

#[test]
fn each_map_keeps_its_own_battle_and_the_title_offers_them_all() {
    let home = tempfile::tempdir().unwrap();
    let (home, names) = (home.path(), ["Ash", "Birch", "Cedar", "Damson", "Elm"]);
    for (turns, name) in (1..).zip(names) {
        fs::write(home.join(name), lone_unit(name)).unwrap();
        play(home, home.join(name)).play(&"e y ".repeat(turns)).unwrap();
    }
    let menus = launch(home, Start::Title).play("snap down down down enter").unwrap();
    for (turn, name) in (2..).zip(names) {
        assert!(menus.contains(&format!("Continue the map: {name}")), "{menus}");
        shows(&mut play(home, home.join("unfinished/..").join(name)), "y", &format!("{name} - Turn {turn}"));
    }
}

#[test]
fn a_map_asks_before_starting_anew_and_says_if_it_has_changed() {
    let home = tempfile::tempdir().unwrap();
    let (home, map) = (home.path(), &home.path().join("map.ron"));
    fs::write(map, lone_unit("Old")).unwrap();
    shows(&mut play(home, map), "", "Old - Turn 1");
    assert_eq!(store(home).map_slots(), []);
    shows(&mut play(home, map), "e y", "Turn 2");
    assert!(!play(home, map).screen().contains("changed"));
    fs::write(map, lone_unit("New")).unwrap();
    shows(&mut play(home, map), "", "has changed");
    shows(&mut play(home, map), "esc", "Continue the map: Old");
    shows(&mut play(home, map), "enter", "Old - Turn 2");
    shows(&mut play(home, map), "n", "New - Turn 1");
    assert_eq!(store(home).map_slots(), []);
}

#[test]
fn a_maps_damaged_save_is_asked_about_and_kept() {
    let home = tempfile::tempdir().unwrap();
    shows(&mut play(home.path(), "ford"), "enter enter enter", "-F>-");
    let path = store(home.path()).path(Origin::of("ford".as_ref()).slot());
    fs::write(&path, "Save(version:2,ru").unwrap();
    let mut script = play(home.path(), "ford");
    shows(&mut script, "", "cannot be read");
    shows(&mut script, "y enter enter enter", "-F>-");
    assert_eq!(fs::read_to_string(path.with_extension("kept-1.ron")).unwrap(), "Save(version:2,ru");
}

#[test]
fn the_battle_that_release_0_1_kept_is_offered_and_outlives_a_new_one() {
    let home = tempfile::tempdir().unwrap();
    let (home, ford) = (home.path(), &in_repo("tests/stored/format-1/maps/ford.ron"));
    copy_old_save("play.ron", &home.join("play.ron"));
    shows(&mut play(home, "duel"), "", "Turn 1");
    shows(&mut launch(home, Start::Title), "enter", "The Ford - Turn 2");
    shows(&mut play(home, ford), "y", "The Ford - Turn 2");
    shows(&mut play(home, ford), "n enter enter enter t", "New run");
    assert_eq!(store(home).map_slots().len(), 2);
    assert_eq!(store(home).load(Slot::Play).unwrap().game.unwrap().record().steps.len(), 23);
}

#[test]
fn leaving_at_a_defeat_keeps_the_rewind_in_every_slot() {
    let doomed = r#"Map(grid: "[  ][##][  ]", turn_limit: 1,
        units: [(class: "foot", team: Player, at: (0, 0)), (class: "foot", team: Enemy, at: (2, 0))])"#;
    for slot in [Slot::Scenario, Slot::Play, Slot::Map(1)] {
        let home = tempfile::tempdir().unwrap();
        let (home, game) = (home.path(), hexmarch::game::Game::new(crate::arenas::load(doomed), 0));
        store(home).save(slot, &hexmarch::game::Save::text(None, Some(&game))).unwrap();
        shows(&mut launch(home, Start::Title), "enter e y t", "Continue the");
        shows(&mut launch(home, Start::Title), "enter down enter enter", "Rewind to turn 1");
        assert_eq!(store(home).replays().len(), 1);
        shows(&mut launch(home, Start::Title), "enter enter e y t", "New run");
        assert!(!store(home).holds(slot), "with the rewind used, nothing is left to keep");
    }
    let home = tempfile::tempdir().unwrap();
    copy_old_save("run-battle-lost.ron", &home.path().join("run.ron"));
    shows(&mut launch(home.path(), Start::Run(None)), "t enter", "Rewind to turn 6");
    assert!(store(home.path()).replays().is_empty());
}

#[test]
fn a_run_whose_story_has_been_read_leaves_no_save() {
    let home = tempfile::tempdir().unwrap();
    copy_old_save("run-over-won.ron", &home.path().join("run.ron"));
    shows(&mut launch(home.path(), Start::Title), "enter t", "Read its story");
    shows(&mut launch(home.path(), Start::Title), "enter enter", "> New run");
}

#[test]
fn the_question_of_handing_over_is_also_asked_during_the_enemys_turn() {
    let home = tempfile::tempdir().unwrap();
    let mut script = launch(home.path(), Start::Run(Some(1)));
    script.play("enter enter e").unwrap();
    shows(&mut script, "e y tick:1", "Enemy");
    shows(&mut script, "w tick:1", "Hand the run to a bot?");
    shows(&mut script, "y tick:1", "take over");
}

#[test]
fn a_run_is_handed_to_a_bot_only_after_a_question() {
    let home = tempfile::tempdir().unwrap();
    let mut script = launch(home.path(), Start::Run(Some(1)));
    script.play("enter enter e").unwrap();
    let start = script.screen();
    shows(&mut script, "w", "Hand the run to a bot?");
    assert_eq!(script.play("n").unwrap(), start);
    shows(&mut script, "w y tick:100", "take over");
    assert!(!script.play("w").unwrap().contains("take over"));
}
