//! Saves and replays.

use std::fs;

use hexmarch::battle::{Dice, Team};
use hexmarch::bot::BotKind;
use hexmarch::files::Source;
use hexmarch::game::{Game, Replay, Save, Slot, Store, StoreError};
use proptest::prelude::*;

use crate::helpers::{assets, in_repo, motley, seeded};

fn reloaded(game: &Game) -> Game {
    Save::read(&Source::new("save", &Save::text(None, Some(game)))).unwrap().game.unwrap()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn saving_and_loading_at_any_point_changes_nothing_that_follows(seed: u64, fog: bool) {
        let (mut kept, mut dice) = (Game::new(motley(seed, fog), seed), Dice::new(seed, 5));
        let mut saved = kept.clone();
        for _ in 0..70 {
            saved = reloaded(&saved);
            match dice.below(25) {
                0 => prop_assert_eq!(kept.rewind(), saved.rewind()),
                1..5 => prop_assert_eq!(kept.undo(), saved.undo()),
                _ => prop_assert_eq!(kept.bot_command(), saved.bot_command()),
            }
            prop_assert_eq!((kept.record(), kept.log(), kept.view()), (saved.record(), saved.log(), saved.view()));
        }
    }

    #[test]
    fn a_replay_steps_both_ways_through_the_same_views(seed: u64, fog: bool) {
        let mut game = Game::new(motley(seed, fog), seed).with_bot(Team::Player, BotKind::Random);
        (0..150).for_each(|_| drop(game.bot_command()));
        let mut replay = Replay::read(&Source::new("replay", &game.record().replay_text())).unwrap();
        let mut moments = vec![(replay.view(), replay.log().len())];
        while replay.forward().is_some() {
            moments.push((replay.view(), replay.log().len()));
        }
        prop_assert_eq!(replay.view().outcome(), game.view().outcome());
        for moment in moments.into_iter().rev() {
            prop_assert_eq!((replay.view(), replay.log().len()), moment);
            replay.back();
        }
    }

    #[test]
    fn a_save_with_a_changed_digit_is_refused_or_plays_on(seed: u64) {
        let (original, mut dice) = (fs::read(in_repo("tests/stored/save-1.ron")).unwrap(), Dice::new(seed, 0));
        let digits: Vec<usize> = (0..original.len()).filter(|&at| original[at].is_ascii_digit()).collect();
        for _ in 0..20 {
            let mut bytes = original.clone();
            bytes[*dice.pick(&digits).unwrap()] = *dice.pick(b"0123456789-").unwrap();
            match Save::read(&Source::decode("save".into(), &bytes).unwrap()) {
                Ok(resumed) => prop_assert!(resumed.game.unwrap().bot_command().is_ok()),
                Err(faults) => prop_assert!(faults.to_string().contains("left untouched")),
            }
        }
    }
}

#[test]
fn the_stored_save_of_format_1_opens_whole() {
    let resumed = Save::read(&Source::read(&in_repo("tests/stored/save-1.ron")).unwrap()).unwrap();
    let (run, game) = (resumed.run.unwrap(), resumed.game.unwrap());
    let units: Vec<_> =
        game.view().units().map(|(at, unit)| format!("{at} {} {:?} {}", unit.team, unit.name, unit.hp)).collect();
    let squad: Vec<_> =
        run.members().iter().map(|member| format!("{} {} {:?}", member.name, member.class, member.rewards)).collect();
    insta::assert_snapshot!(format!(
        "seed {}, battle {}, turn {}\n{}\n{}",
        run.seed(),
        run.depth(),
        game.view().turn(),
        squad.join("\n"),
        units.join("\n")
    ));
}

#[test]
fn the_stored_replay_of_format_1_plays_to_its_end() {
    let mut replay = Replay::read(&Source::read(&in_repo("tests/stored/replay-1.ron")).unwrap()).unwrap();
    while replay.forward().is_some() {}
    insta::assert_compact_debug_snapshot!((
        replay.progress(),
        replay.view().turn(),
        replay.view().outcome(),
        replay.view().units().count()
    ));
}

fn store(folder: &tempfile::TempDir) -> Store {
    Store::new(folder.path().into(), folder.path().into())
}

fn a_save() -> String {
    Save::text(None, Some(&Game::new(assets().map("ford").unwrap(), 0)))
}

#[test]
fn damaged_and_newer_saves_are_named_and_kept() {
    let text = a_save();
    for (bad, cause) in [
        (text[..text.len() / 2].to_owned(), "damaged"),
        (String::new(), "damaged"),
        (text.replace("version:1", "version:2,novelty:3"), "newer version"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut store = store(&folder);
        fs::write(store.path(Slot::Run), &bad).unwrap();
        assert!(store.load(Slot::Run).unwrap_err().to_string().contains(cause));
        let kept = store.set_aside_if_unreadable(Slot::Run).unwrap().unwrap();
        store.save(Slot::Run, &text).unwrap();
        assert_eq!(fs::read_to_string(kept).unwrap(), bad);
    }
}

#[test]
fn two_copies_never_write_one_slot() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (store(&folder), store(&folder));
    first.claim(Slot::Run).and_then(|()| first.save(Slot::Run, "first")).unwrap();
    assert!(matches!(second.claim(Slot::Run), Err(StoreError::InUse)));
    assert!(matches!(second.save(Slot::Run, "second"), Err(StoreError::InUse)));
    assert_eq!(fs::read_to_string(first.path(Slot::Run)).unwrap(), "first");
    assert!(second.claim(Slot::Scenario).is_ok());
}

#[test]
fn a_copy_that_could_not_write_at_first_does_not_overwrite_a_later_run() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("home");
    fs::write(&home, "a file in the folder's place").unwrap();
    let mut first = Store::new(home.clone(), home.clone());
    first.claim(Slot::Run).unwrap();
    assert!(matches!(first.save(Slot::Run, "first"), Err(StoreError::Io { .. })));
    fs::remove_file(&home)
        .and_then(|()| fs::create_dir(&home))
        .and_then(|()| fs::write(first.path(Slot::Run), "second"))
        .unwrap();
    assert!(matches!(first.save(Slot::Run, "first"), Err(StoreError::InUse)));
}
