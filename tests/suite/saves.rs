//! Saves and replays.

use std::fs;

use hexmarch::battle::Dice;
use hexmarch::bot::BotKind;
use hexmarch::content::Team;
use hexmarch::files::Source;
use hexmarch::game::{Autosave, FORMAT_VERSION, Game, Replay, Save, Slot, Store, StoreError};
use proptest::prelude::*;

use crate::helpers::{assets, at, in_repo, motley, seeded};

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
    fn the_autosave_only_adds_to_its_file_and_always_holds_the_game(seed: u64, fog: bool) {
        let (folder, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(seed, 5));
        let (mut store, mut autosave) = (store(&folder), Autosave::new(Slot::Scenario, None));
        let (mut game, mut before) = (Game::new(motley(seed, fog), seed), String::new());
        for _ in 0..40 {
            // Several things may happen between two saves.
            for _ in 0..dice.below(4) {
                match dice.below(25) {
                    0 => drop(game.rewind()),
                    1..9 => drop(game.undo()),
                    _ => drop(game.bot_command()),
                }
            }
            autosave.save(&mut store, None, Some(&game)).unwrap();
            let saved = store.load(Slot::Scenario).unwrap().game.unwrap();
            prop_assert_eq!(saved.record(), game.record());
            let now = fs::read_to_string(store.path(Slot::Scenario)).unwrap();
            prop_assert!(now.starts_with(&before));
            before = now;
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
        (
            text.replace(&format!("version:{FORMAT_VERSION}"), &format!("version:{},novelty:3", FORMAT_VERSION + 1)),
            "newer version",
        ),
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

fn played(game: &mut Game, commands: usize) -> &Game {
    (0..commands).for_each(|_| drop(game.bot_command()));
    game
}

#[test]
fn a_last_line_torn_anywhere_is_ignored() {
    let map = r#"Map(grid: "[  ][  ]", units: [(class: "foot", team: Player, at: (0, 0))],
        edges: [(between: ((0, 0), (1, 0)), kind: Event(text: "竜\n🐉"))])"#;
    let mut game = Game::new(crate::arenas::load(map), 0);
    let (before, whole_lines) = (game.record().clone(), Save::text(None, Some(&game)).len());
    game.command(hexmarch::battle::Command::Move { from: at(0, 0), to: at(1, 0) }).unwrap();
    let text = Save::text(None, Some(&game));
    for cut in whole_lines..text.len() - 1 {
        let torn = Source::decode("save".into(), &text.as_bytes()[..cut]).unwrap();
        assert_eq!(*Save::read(&torn).unwrap().game.unwrap().record(), before);
    }
    assert_eq!(reloaded(&game).record(), game.record());
}

#[test]
fn any_other_line_that_is_torn_lost_or_doubled_is_refused() {
    let text = Save::text(None, Some(played(&mut Game::new(assets().map("ford").unwrap(), 0), 6)));
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    for (place, line) in lines.iter().enumerate() {
        let lost = (place + 1 < lines.len()).then(String::new);
        for instead in [format!("{}\n", &line[..line.len() / 2]), line.repeat(2)].into_iter().chain(lost) {
            let damaged = lines[..place].concat() + &instead + &lines[place + 1..].concat();
            assert!(Save::read(&Source::new("save", &damaged)).unwrap_err().to_string().contains("left untouched"));
        }
    }
}

#[test]
fn the_autosave_mends_a_file_that_was_torn_or_removed_and_replaces_another_game() {
    let folder = tempfile::tempdir().unwrap();
    let (mut store, mut autosave) = (store(&folder), Autosave::new(Slot::Scenario, None));
    let (path, mut game) = (store.path(Slot::Scenario), Game::new(assets().map("ford").unwrap(), 0));
    let mut check = |game: &Game| {
        autosave.save(&mut store, None, Some(game)).unwrap();
        assert_eq!(store.load(Slot::Scenario).unwrap().game.unwrap().record(), game.record());
    };
    check(played(&mut game, 1));
    fs::write(&path, fs::read_to_string(&path).unwrap() + "Step(2,[Mov").unwrap();
    check(played(&mut game, 1));
    fs::remove_file(&path).unwrap();
    check(played(&mut game, 1));
    check(played(&mut game.again().unwrap(), 5));
}

/// Bytes stand for time here. The file must also stay the same file, since a new one would have been written whole.
#[cfg(unix)]
#[test]
fn a_late_turn_of_a_long_battle_writes_no_more_than_an_early_one() {
    use std::os::unix::fs::MetadataExt;
    let folder = tempfile::tempdir().unwrap();
    let (mut store, mut autosave) = (store(&folder), Autosave::new(Slot::Scenario, None));
    let mut game = Game::new(assets().map(in_repo("tests/cases/faults/long-battle.ron")).unwrap(), 0);
    let mut save = |game: &Game| {
        autosave.save(&mut store, None, Some(game)).unwrap();
        fs::metadata(store.path(Slot::Scenario)).unwrap()
    };
    let [early, late] = [10, 300].map(|turn| {
        while game.view().turn() < turn {
            game.bot_command().unwrap();
        }
        let (before, mut written) = (save(&game), 0);
        while game.view().turn() < turn + 4 {
            let now = save(played(&mut game, 1));
            assert_eq!(now.ino(), before.ino());
            written = now.len() - before.len();
        }
        written
    });
    assert!(late < early * 3 / 2, "{early} bytes, then {late}");
}

#[test]
fn replays_are_in_order_past_9999_and_the_same_battle_is_kept_once() {
    let folder = tempfile::tempdir().unwrap();
    let (store, replays) = (store(&folder), folder.path().join("replays"));
    fs::create_dir(&replays).unwrap();
    for name in ["9999-old.ron", "0002-old.ron", "mine.ron"] {
        fs::write(replays.join(name), "").unwrap();
    }
    let game = Game::new(assets().map("ford").unwrap(), 0);
    assert_eq!(store.keep_replay(&game).unwrap(), store.keep_replay(&game).unwrap());
    let names = ["10000-the-ford.ron", "9999-old.ron", "0002-old.ron", "mine.ron"];
    assert_eq!(store.replays(), names.map(|name| replays.join(name)));
}

#[test]
fn drafts_left_by_a_kill_are_cleared_and_one_being_written_is_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("replays")).unwrap();
    let names = [".hexmarch-draft-dead", "replays/.draft-a1B2c3", ".hexmarch-draft-live", ".notes"];
    let paths = names.map(|name| folder.path().join(name));
    let files = paths.each_ref().map(|path| fs::File::create(path).unwrap());
    files[2].lock().unwrap();
    store(&folder).clear_drafts();
    assert_eq!(paths.map(|path| path.exists()), [false, false, true, true]);
}
