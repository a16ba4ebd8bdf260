//! The files in `tests/stored/format-1` were written by release 0.1, and must open in every later one.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use hexmarch::battle::{Event, View};
use hexmarch::files::{Assets, Source};
use hexmarch::game::{Game, Replay, Resumed, Save};
use hexmarch::run::{Run, Stage, Stop};

use crate::helpers::{files_in, in_repo};

fn name(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn describe_run(run: &Run, text: &mut String) {
    let stage = match run.stage() {
        Stage::Battle(plan) => format!("battle {:?} {:?} for {:?}", plan.landscape, plan.goal, plan.prize),
        Stage::Route => {
            let plans = run
                .ways()
                .into_iter()
                .filter_map(|(_, way)| if let Stop::Battle(plan) = &way.stop { Some(plan) } else { None });
            format!("choice {:?}", plans.map(|plan| (plan.goal, &plan.prize)).collect::<Vec<_>>())
        }
        other => format!("{other:?}"),
    };
    writeln!(text, "seed {}, depth {}, {stage}", run.seed(), run.depth()).unwrap();
    for member in run.members() {
        let (name, class, gains, kills) = (&member.name, &member.class, &member.rewards, member.kills);
        writeln!(text, "  {name} {class} {gains:?}, {kills} kills, joined {}, fell {:?}", member.joined, member.fell)
            .unwrap();
    }
    for chapter in run.story() {
        writeln!(text, "  {}: {} turns, won {}", chapter.place, chapter.turns, chapter.won).unwrap();
    }
}

fn describe_view(view: &View, text: &mut String) {
    let setup = view.setup();
    writeln!(text, "{:?}, turn {}, fog {}, {:?}", setup.name, view.turn(), setup.fog, view.outcome()).unwrap();
    let mut units: Vec<_> = view.units().collect();
    units.sort_by_key(|&(at, _)| at);
    for (at, unit) in units {
        let (class, most) = (&view.class(unit).name, unit.stats.max_hp);
        writeln!(text, "  {at} {} {class} {}/{most} {} {:?}", unit.team, unit.hp, unit.facing, unit.progress).unwrap();
    }
}

fn describe(Resumed { run, game, .. }: &Resumed) -> String {
    let mut text = String::new();
    if let Some(run) = run {
        describe_run(run, &mut text);
    }
    if let Some(game) = game {
        describe_view(&game.view(), &mut text);
        writeln!(text, "{} steps, rewind {:?}", game.record().steps.len(), game.rewind_turn()).unwrap();
    }
    text
}

#[test]
fn saves_open_whole_and_can_be_saved_again() {
    let mut all = String::new();
    for path in files_in("tests/stored/format-1/saves") {
        let resumed = Save::read(&Source::read(&path).unwrap()).unwrap();
        let again =
            Save::read(&Source::new("again", &Save::text(resumed.run.as_ref(), resumed.game.as_ref()))).unwrap();
        assert_eq!(again.run, resumed.run);
        assert_eq!(again.game.as_ref().map(Game::record), resumed.game.as_ref().map(Game::record));
        writeln!(all, "== {}\n{}", name(&path), describe(&resumed)).unwrap();
    }
    insta::assert_snapshot!(all);
}

/// An event's variant, with its cause if it has one.
fn kind(event: &Event) -> String {
    match event {
        Event::Halted { cause, .. } => format!("Halted:{cause:?}"),
        Event::Struck { stroke, .. } => format!("Struck:{stroke:?}"),
        Event::Hurt { cause, .. } => format!("Hurt:{cause:?}"),
        Event::Healed { cause, .. } => format!("Healed:{cause:?}"),
        Event::Ended { outcome } => format!("Ended:{:?}", outcome.ending),
        other => format!("{other:?}").split(' ').next().unwrap().to_owned(),
    }
}

#[test]
fn replays_hold_every_event_and_play_to_their_ends() {
    let (mut all, mut kinds) = (String::new(), BTreeSet::new());
    for path in files_in("tests/stored/format-1/replays") {
        let mut replay = Replay::read(&Source::read(&path).unwrap()).unwrap();
        kinds.extend(replay.record().steps.iter().flatten().map(kind));
        while replay.forward().is_some() {}
        writeln!(all, "== {} {:?}", name(&path), replay.progress()).unwrap();
        describe_view(&replay.view(), &mut all);
    }
    let every = "Alerted Died Ended:Objective Ended:OutOfTime Ended:Rout Escaped Faced Finished Halted:Ambush \
        Halted:Control Halted:Trap Healed:Drain Healed:Healer Healed:Potion Healed:Rest Hurt:Spikes Hurt:Trap Lost Moved \
        Patrolled Spotted Sprung Struck:Attack Struck:Counter Struck:Splash Surveyed Told TurnBegan";
    assert_eq!(Vec::from_iter(kinds).join(" "), every);
    insta::assert_snapshot!(all);
}

fn old_assets() -> Assets {
    Assets::load(Some(&in_repo("tests/stored/format-1/assets"))).unwrap()
}

#[test]
fn tables_and_maps_load() {
    assert_eq!(old_assets().run_rules().unwrap().campaign.curve.len(), 8);
    for path in files_in("tests/stored/format-1/maps") {
        for assets in [old_assets(), crate::helpers::assets()] {
            assert!(Game::new(assets.map(&path).unwrap(), 0).bot_command().is_ok(), "{}", name(&path));
        }
    }
}

#[cfg(feature = "terminal")]
#[test]
fn the_settings_and_the_theme_load() {
    use hexmarch::tui::{Settings, Theme};
    let source = |file| Source::read(&in_repo("tests/stored/format-1").join(file)).unwrap();
    source("assets/themes/old.ron").parse::<Theme>().unwrap();
    insta::assert_compact_debug_snapshot!(Settings::read(&source("settings.ron"), &old_assets()).unwrap());
}
