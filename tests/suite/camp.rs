//! The screens between a run's battles, the history, and the marks on won scenarios.

use std::collections::BTreeMap;
use std::path::Path;

use hexmarch::tui::{Script, Start};

use crate::helpers::{launch, shows};

/// Each kind of screen, by words that only it has, with the keys that go on from it.
const SCREENS: [(&str, &str); 12] = [
    ("Rewind to", "down enter"),
    ("> Continue", "enter"),
    ("next page", "esc"),
    ("Your move", "w y"),
    ("take over", "tick:60000"),
    ("Choose a squad", "enter"),
    ("waits at its end", "enter"),
    ("Place the squad", "e"),
    ("Claim its prize", "enter"),
    ("reaches level", "enter"),
    ("e decline", "enter"),
    ("enter choose", "enter"),
];

fn resume(home: &Path) -> Script {
    launch(home, Start::Run(Some(2)))
}

#[test]
fn each_screen_of_a_run_survives_a_kill_and_the_story_goes_into_the_history() {
    let home = tempfile::tempdir().unwrap();
    let (mut script, mut firsts) = (resume(home.path()), BTreeMap::new());
    let mut screen = script.screen();
    while !screen.contains("To march it again") {
        let kind = SCREENS.iter().position(|(words, _)| screen.contains(words)).expect(&screen);
        if kind >= 5 {
            drop(script);
            script = resume(home.path());
            assert_eq!(script.screen(), screen);
            firsts.entry(kind).or_insert_with(|| screen.clone());
        }
        screen = script.play(SCREENS[kind].1).unwrap();
    }
    assert_eq!(firsts.len(), 7);
    insta::assert_snapshot!(firsts.into_values().collect::<String>() + &screen);
    shows(&mut script, "enter up up up enter", "of 1 run won");
    shows(&mut script, "enter", "hexmarch run --seed 2");
}

#[test]
fn the_squad_is_placed_by_keys_and_stays_so_after_a_kill() {
    let home = tempfile::tempdir().unwrap();
    let mut script = resume(home.path());
    let before = script.play("enter enter").unwrap();
    let after = script.play("enter backtab backtab backtab backtab backtab enter").unwrap();
    drop(script);
    let map = |screen: &str| {
        screen
            .lines()
            .skip(2)
            .take(13)
            .map(|line| line[..54.min(line.len())].replace(['{', '}', '(', ')'], "|"))
            .collect::<Vec<_>>()
    };
    assert!(map(&before) != map(&after) && map(&resume(home.path()).screen()) == map(&after), "{before}{after}");
}

#[test]
fn gear_is_handed_round_on_its_own_screen() {
    let home = tempfile::tempdir().unwrap();
    let mut script = resume(home.path());
    shows(&mut script, "enter tab", "no gear yet");
    shows(&mut script, "esc enter e w y tick:60000 tick:60000", "Continue");
    shows(&mut script, "enter", "Claim its prize");
    while !script.play("enter").unwrap().contains("waits at its end") {}
    insta::assert_snapshot!(script.play("tab snap right enter snap left left enter").unwrap());
}

#[test]
fn a_won_scenario_is_marked() {
    let home = tempfile::tempdir().unwrap();
    let mut script = launch(home.path(), Start::Title);
    assert!(!script.play("down down enter").unwrap().contains("won on"));
    shows(&mut script, "enter w tick:600000 tick:600000", "Victory");
    shows(&mut script, "enter down down enter", "* won on normal");
}
