//! The events of each rule, and the properties of commands.

use std::collections::BTreeSet;

use hexmarch::battle::Command::{self, EndTurn};
use hexmarch::battle::Event::{self, *};
use hexmarch::battle::{BLIND_BONUS, Battle, Cure, Dice, Ending, Halt, Harm, Outcome, Progress, Refusal, Stroke};
use hexmarch::bot::{Bot, BotKind};
use hexmarch::content::Team;
use hexmarch::game::Game;
use hexmarch::hex::Direction::{self, DownRight, Left, Right};
use hexmarch::hex::Hex;
use proptest::prelude::*;

use crate::arenas::load;
use crate::field::{FAR_FOE, FOE, GROUND, HERO, HOME, NEXT, attack, blow, field, spot, wait, walk};
use crate::helpers::{at, begun, motley, seeded};

fn moved(columns: std::ops::RangeInclusive<i32>) -> Event {
    Moved { path: columns.map(|q| at(q, 0)).collect() }
}

const fn ended(winner: Team, ending: Ending) -> Event {
    Ended { outcome: Outcome { winner, ending } }
}

fn rounds(battle: &mut Battle, count: usize) -> Vec<Event> {
    (0..2 * count)
        .flat_map(|_| battle.perform(EndTurn).unwrap())
        .filter(|event| !matches!(event, TurnBegan { .. }))
        .collect()
}

#[test]
fn a_unit_moves_then_acts_then_is_spent() {
    let mut battle = field(&[HERO, FAR_FOE], "");
    assert_eq!(battle.perform(walk(HOME, NEXT)), Ok(vec![moved(0..=1)]));
    assert_eq!(battle.perform(walk(NEXT, HOME)), Err(Refusal::AlreadyMoved));
    assert_eq!(battle.perform(wait(NEXT, Left)), Ok(vec![Faced { at: NEXT, facing: Left }, Finished { at: NEXT }]));
    assert_eq!(battle.perform(wait(NEXT, Left)), Err(Refusal::Spent));
    assert_eq!(battle.perform(wait(at(-9, 0), Left)), Err(Refusal::NotYours));
    assert_eq!(battle.perform(EndTurn), Ok(vec![TurnBegan { turn: 1, side: Team::Enemy }]));
    assert_eq!(battle.perform(EndTurn), Ok(vec![TurnBegan { turn: 2, side: Team::Player }]));
    assert_eq!(battle.board().unit(NEXT).unwrap().progress, Progress::Ready);
}

#[test]
fn a_survivor_strikes_back() {
    let events = field(&[HERO, FOE], "").perform(attack(HOME, NEXT));
    assert_eq!(
        events,
        Ok(vec![blow(HOME, NEXT, Stroke::Attack, 4), blow(NEXT, HOME, Stroke::Counter, 4), Finished { at: HOME }])
    );
}

#[test]
fn a_blind_blow_always_hits_harder_draws_no_counter_and_turns_its_target() {
    let events = field(&[&format!("{HERO}, hit: 0"), &format!("{FOE}, facing: Right")], "").perform(attack(HOME, NEXT));
    let stab =
        Struck { from: HOME, at: NEXT, stroke: Stroke::Attack, blind: true, roll: None, damage: 4 + BLIND_BONUS };
    assert_eq!(events, Ok(vec![stab, Faced { at: NEXT, facing: Left }, Finished { at: HOME }]));
}

#[test]
fn walking_round_a_unit_that_saw_you_is_not_blind_but_baiting_it_is() {
    let mut battle = field(&[HERO, FOE, "team: Player, at: (1, 1)"], "");
    let forecast = battle.board().forecast(HOME, at(2, -1), NEXT).unwrap();
    assert!(!forecast.blow.blind && forecast.seen_coming && forecast.counter.is_some());
    battle.perform(attack(at(1, 1), NEXT)).unwrap();
    assert_eq!(battle.board().unit(NEXT).unwrap().facing, DownRight);
    assert!(battle.board().forecast(HOME, HOME, NEXT).unwrap().blow.blind);
}

#[test]
fn an_attack_is_blind_when_it_begins_behind_a_wall_or_beyond_sight() {
    let blind = |foe: &str, rest: &str| {
        let battle = field(&["team: Player, at: (-2, 0), move: 5", foe], rest);
        battle.board().forecast(at(-2, 0), at(2, -1), NEXT).unwrap().blow.blind
    };
    assert!(!blind(FOE, ""));
    assert!(blind(FOE, &spot(-1, 0, "terrain: \"wall\"")));
    assert!(blind(FOE, &spot(-1, 0, "height: 1")));
    assert!(blind(&format!("{FOE}, sight: 2"), ""));
}

#[test]
fn terrain_height_and_cover_change_a_blow() {
    let terms = |units: &[&str], rest: &str, target| {
        let blow = field(units, rest).board().forecast(HOME, HOME, target).map(|forecast| forecast.blow);
        blow.map(|blow| (blow.damage, blow.chance))
    };
    assert_eq!(terms(&[HERO, FOE], &spot(1, 0, "terrain: \"mountain\""), NEXT), Ok((3, 80)));
    assert_eq!(terms(&[HERO, FOE], &spot(0, 0, "height: 1"), NEXT), Ok((5, 100)));
    assert_eq!(terms(&[HERO, &format!("{FOE}, defence: 9")], "", NEXT), Ok((1, 100)));
    let (archer, wall) = (format!("{HERO}, range: 2"), spot(1, 0, "terrain: \"wall\""));
    assert_eq!(terms(&[&archer, "team: Enemy, at: (1, 1), facing: UpLeft"], &wall, at(1, 1)), Ok((4, 80)));
    assert_eq!(terms(&[&archer, "team: Enemy, at: (2, 0)"], &wall, at(2, 0)), Err(Refusal::LineBlocked));
    assert_eq!(terms(&[&archer, FOE], "", NEXT), Err(Refusal::OutOfRange));
}

#[test]
fn each_trait_changes_the_exchange() {
    let exchange = |ours: &str, theirs: &str| {
        let units = [
            &format!("team: Player, at: (-3, 0), traits: [{ours}]"),
            &format!("{FOE}, hp: 5, traits: [{theirs}]"),
            "team: Enemy, at: (2, 0)",
        ];
        let forecast = field(&units, "").board().forecast(at(-3, 0), HOME, NEXT).unwrap();
        (
            forecast.blow.damage,
            forecast.counter.map(|counter| counter.damage),
            forecast.splash.first().map(|&(_, damage)| damage),
        )
    };
    assert_eq!(exchange("AntiAir, AntiHorse, AntiArmor, Backstab, Rally", ""), (4, Some(4), None));
    assert_eq!(exchange("Pierce", ""), (5, Some(4), None));
    assert_eq!(exchange("Charge, Finisher", ""), (8, Some(4), None));
    assert_eq!(exchange("Skirmish", ""), (4, None, None));
    assert_eq!(exchange("Line", "Riposte"), (4, Some(6), Some(4)));
    assert_eq!(exchange("Blast", "Shield"), (2, Some(4), Some(2)));
    let rallied = field(&[HERO, FOE, "team: Player, at: (-1, 0), traits: [Rally]"], "");
    assert_eq!(rallied.board().forecast(HOME, HOME, NEXT).unwrap().blow.damage, 5);
}

#[test]
fn first_strike_can_stop_an_attack_and_steadfast_does_not_turn() {
    let events =
        field(&[&format!("{HERO}, hp: 4"), &format!("{FOE}, traits: [FirstStrike]")], "").perform(attack(HOME, NEXT));
    assert_eq!(
        events,
        Ok(vec![blow(NEXT, HOME, Stroke::Counter, 4), Died { at: HOME }, ended(Team::Enemy, Ending::Rout)])
    );
    let mut battle =
        field(&[&format!("{HERO}, hp: 5, traits: [Drain]"), &format!("{FOE}, facing: Right, traits: [Steadfast]")], "");
    assert_eq!(
        battle.perform(attack(HOME, NEXT)).unwrap()[1..],
        [Healed { at: HOME, amount: 2, cause: Cure::Drain }, Finished { at: HOME }]
    );
}

#[test]
fn healers_forts_and_potions_heal() {
    let mut battle = field(
        &[&format!("{HERO}, heal: 4"), "team: Player, at: (1, 0), hp: 1", FAR_FOE],
        &(spot(1, 0, "terrain: \"fort\"") + "ornaments: [(at: (2, 0), kind: Potion(heal: 9))]"),
    );
    let healed = |at, amount, cause| Healed { at, amount, cause };
    assert_eq!(battle.board().unit(NEXT).unwrap().hp, 3);
    assert_eq!(
        battle.perform(Command::Heal { from: HOME, target: NEXT, facing: Right }),
        Ok(vec![healed(NEXT, 4, Cure::Healer), Finished { at: HOME }])
    );
    assert_eq!(rounds(&mut battle, 1), [healed(NEXT, 2, Cure::Rest)]);
    assert_eq!(
        battle.perform(walk(NEXT, at(3, 0))),
        Ok(vec![moved(1..=2), healed(at(2, 0), 1, Cure::Potion), moved(2..=3)])
    );
    assert_eq!(battle.board().space().ornaments().count(), 0);
}

#[test]
fn spikes_hurt_and_are_walked_round_when_there_are_points_to_spare() {
    let spiked = || field(&[HERO, FAR_FOE], "ornaments: [(at: (1, 0), kind: Spikes(damage: 3))]");
    assert_eq!(
        spiked().perform(walk(HOME, at(4, 0))),
        Ok(vec![moved(0..=1), Hurt { at: NEXT, damage: 3, cause: Harm::Spikes }, moved(1..=4)])
    );
    assert!(!spiked().board().route(HOME, at(3, 0)).unwrap().cells.contains(&NEXT));
}

#[test]
fn a_trap_stops_a_move_once_and_an_event_is_told_once() {
    let edges = r#"edges: [(between: ((2, 0), (3, 0)), kind: Trap(damage: 2)), (between: ((0, 0), (1, 0)), kind: Event(text: "Hark"))]"#;
    let (mut battle, stop) = (field(&[HERO, FAR_FOE], edges), at(2, 0));
    let sprung = [
        Sprung { at: stop, between: (stop, at(3, 0)) },
        Halted { at: stop, cause: Halt::Trap },
        Hurt { at: stop, damage: 2, cause: Harm::Trap },
    ];
    let told = [moved(0..=1), Told { between: (HOME, NEXT), text: "Hark".into() }, moved(1..=2)];
    assert_eq!(battle.perform(walk(HOME, at(4, 0))), Ok([told, sprung].concat()));
    for (from, to) in [(2, 0), (0, 4)] {
        rounds(&mut battle, 1);
        assert_eq!(battle.perform(walk(at(from, 0), at(to, 0))).unwrap().len(), 1);
    }
}

#[test]
fn control_ends_a_move_only_inside_the_cone() {
    let holder = |facing| format!("team: Enemy, at: (2, -1), facing: {facing}, traits: [Control]");
    assert_eq!(field(&[HERO, &holder("DownLeft")], "").perform(walk(HOME, at(4, 0))), Err(Refusal::Controlled));
    assert_eq!(field(&[HERO, &holder("UpRight")], "").perform(walk(HOME, at(4, 0))), Ok(vec![moved(0..=4)]));
    assert!(
        field(&[&format!("{HERO}, traits: [Slippery]"), &holder("DownLeft")], "").perform(walk(HOME, at(4, 0))).is_ok()
    );
}

#[test]
fn a_refused_move_says_why() {
    let rest = spot(0, 1, "terrain: \"sea\"") + "edges: [(between: ((0, 0), (-1, 0)), kind: Fence)]";
    let battle = field(&[&format!("{HERO}, move: 1"), FOE], &rest);
    let why = |to| battle.board().check(walk(HOME, to)).unwrap_err().to_string();
    assert_eq!(why(at(0, 1)), "dummy cannot enter sea");
    assert_eq!(why(at(-1, 0)), "a fence is in the way");
    assert_eq!(why(NEXT), "another unit holds (1, 0)");
    assert_eq!(why(at(0, -3)), "too far: it costs 3 move points, and the unit has 1");
}

#[test]
fn a_hidden_enemy_stops_a_move_on_the_last_free_cell() {
    let blind = format!("{HERO}, sight: 0");
    let mut battle =
        field(&[&blind, "team: Player, at: (2, 0), sight: 0", "team: Enemy, at: (3, 0), sight: 0"], "fog: true");
    assert_eq!(
        battle.perform(walk(HOME, at(4, 0))),
        Ok(vec![moved(0..=1), Spotted { at: at(3, 0) }, Halted { at: NEXT, cause: Halt::Ambush }])
    );
    let mut battle =
        field(&[&blind, "team: Enemy, at: (2, -1), sight: 0, facing: DownRight, traits: [Control]"], "fog: true");
    assert_eq!(
        battle.perform(walk(HOME, at(4, 0))),
        Ok(vec![moved(0..=1), Spotted { at: at(2, -1) }, Halted { at: NEXT, cause: Halt::Control }])
    );
}

#[test]
fn an_enemy_stays_known_to_the_end_of_the_turn_and_leaves_a_mark() {
    let (mut battle, foe) = (field(&[HERO, "team: Enemy, at: (4, 0), facing: Right"], "fog: true"), at(4, 0));
    battle.perform(wait(HOME, Left)).unwrap();
    assert!(battle.view(Team::Player).unit(foe).is_some());
    assert_eq!(battle.perform(EndTurn).unwrap()[0], Lost { at: foe });
    let view = battle.view(Team::Player);
    assert_eq!((view.unit(foe), view.marks()[0].at), (None, foe));
    battle.perform(walk(foe, at(4, 4))).and_then(|_| battle.perform(EndTurn)).unwrap();
    assert_eq!(battle.perform(wait(HOME, Right)).unwrap()[1], Surveyed { side: Team::Player, cell: foe });
    assert!(battle.view(Team::Player).marks().is_empty());
}

#[test]
fn woods_conceal_until_adjacent_and_the_near_are_heard() {
    let mut battle = field(
        &[HERO, "team: Enemy, at: (2, 0), facing: Right", "team: Enemy, at: (-1, 0)"],
        &(spot(2, 0, "terrain: \"forest\"") + "fog: true"),
    );
    let view = battle.view(Team::Player);
    assert_eq!((view.units().count(), view.heard()), (1, &[at(-1, 0)][..]));
    assert_eq!(battle.perform(walk(HOME, NEXT)), Ok(vec![moved(0..=1), Spotted { at: at(2, 0) }]));
}

#[test]
fn two_quiet_turns_after_a_blow_start_the_hunt() {
    let mut battle = field(&[HERO, &format!("{FOE}, hp: 1"), &format!("{FAR_FOE}, orders: Guard")], "fog: true");
    assert_eq!(rounds(&mut battle, 5), []);
    battle.perform(attack(HOME, NEXT)).unwrap();
    assert_eq!((rounds(&mut battle, 2), battle.view(Team::Player).heard().len()), (vec![Lost { at: HOME }], 0));
    assert_eq!(rounds(&mut battle, 2), [Alerted { at: at(-9, 0) }]);
    assert_eq!(battle.view(Team::Player).heard(), [at(-9, 0)]);
}

#[test]
fn guards_keep_their_posts_and_patrols_their_routes_until_alerted() {
    let units = [
        HERO,
        "team: Enemy, at: (4, 0), facing: Right, orders: Guard",
        "team: Enemy, at: (0, 8), sight: 0, orders: Patrol([(3, 8), (0, 8)])",
    ];
    let (mut battle, mut bot, mut stops) = (field(&units, ""), Bot::new(BotKind::Tactician, 0), Vec::new());
    for _ in 0..3 {
        battle.perform(EndTurn).unwrap();
        while battle.board().to_move() == Team::Enemy {
            battle.perform(bot.choose(&battle.view(Team::Enemy))).unwrap();
        }
        stops.extend(battle.board().units_of(Team::Enemy).map(|(at, _)| at));
    }
    assert_eq!(stops, [at(4, 0), at(3, 8), at(4, 0), at(0, 8), at(4, 0), at(3, 8)]);
    battle.perform(walk(HOME, at(3, 0))).unwrap();
    assert_eq!(battle.perform(EndTurn).unwrap()[1], Alerted { at: at(4, 0) });
}

#[test]
fn each_objective_ends_the_battle() {
    let (won, frail) = (ended(Team::Player, Ending::Objective), format!("{FOE}, hp: 1, name: \"Grimm\""));
    let last = |battle: &mut Battle, command| battle.perform(command).unwrap().pop().unwrap();
    assert_eq!(last(&mut field(&[HERO, &frail], ""), attack(HOME, NEXT)), ended(Team::Player, Ending::Rout));
    assert_eq!(last(&mut field(&[HERO, &frail, FAR_FOE], "objective: Defeat(\"grimm\")"), attack(HOME, NEXT)), won);
    assert_eq!(last(&mut field(&[HERO, FAR_FOE], "objective: Seize((0, 0))"), wait(HOME, Right)), won);
    assert_eq!(rounds(&mut field(&[HERO, FAR_FOE], "objective: Survive(2)"), 2), std::slice::from_ref(&won));
    assert_eq!(rounds(&mut field(&[HERO, FAR_FOE], "turn_limit: 2"), 2), [ended(Team::Enemy, Ending::OutOfTime)]);
    assert_eq!(rounds(&mut field(&[HERO], "turn_limit: 2"), 5), []);

    let mut battle = field(&[HERO, "team: Player, at: (1, 0)", FAR_FOE], "objective: Escape((0, 0))");
    assert_eq!(last(&mut battle, wait(HOME, Right)), Escaped { at: HOME });
    battle.perform(walk(NEXT, HOME)).unwrap();
    assert_eq!(last(&mut battle, wait(HOME, Right)), won);
    assert_eq!(battle.perform(EndTurn), Err(Refusal::Over));
}

#[test]
fn undo_stops_at_dice_and_at_scouting_and_the_rewind_brings_the_dice_back() {
    let units = r#"units: [(class: "foot", team: Player, at: (0, 0)), (class: "foot", team: Enemy, at: (1, 0))]"#;
    let mut game = Game::new(load(&format!("Map(shapes: [{GROUND}], {units}, fog: true)")), 3);
    let first = game.command(attack(HOME, NEXT)).unwrap();
    assert_eq!(game.undo(), Err(Refusal::UndoLocked));
    assert_eq!(game.rewind(), Ok(()));
    assert_eq!(game.clone().command(attack(HOME, NEXT)), Ok(first));
    game.command(wait(HOME, Right)).unwrap();
    assert_eq!(game.undo(), Ok(()));
    game.command(wait(HOME, Left)).unwrap();
    assert_eq!((game.undo(), game.rewind()), (Err(Refusal::UndoLocked), Err(Refusal::NoRewind)));
}

#[test]
fn the_dice_are_pinned() {
    let mut dice = Dice::new(42, 1);
    insta::assert_compact_debug_snapshot!([(); 12].map(|()| dice.percent()));
}

/// Calls `check` before each command of a battle between a random and a greedy bot.
fn through_a_battle(seed: u64, fog: bool, mut check: impl FnMut(&Battle, Command)) {
    let mut battle = begun(motley(seed, fog));
    let mut bots = [BotKind::Random, BotKind::Greedy].map(|kind| Bot::new(kind, seed));
    while battle.board().outcome().is_none() && battle.board().turn() < 8 {
        let side = battle.board().to_move();
        let command = bots[(side as usize + usize::from(seed.is_multiple_of(2))) % 2].choose(&battle.view(side));
        check(&battle, command);
        battle.perform(command).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_forecast_is_what_then_happens(seed: u64, fog: bool) {
        through_a_battle(seed, fog, |battle, command| {
            let Command::Attack { from, target, .. } = command else { return };
            let view = battle.view(battle.board().to_move());
            let (forecast, mut after) = (view.forecast(from, from, target).unwrap(), battle.clone());
            let mut strokes = Vec::new();
            for event in after.perform(command).unwrap() {
                let Struck { at, stroke, blind, roll, damage, .. } = event else { continue };
                if stroke == Stroke::Splash {
                    assert!(view.unit(at).is_none() || forecast.splash.contains(&(at, damage)));
                    continue;
                }
                let told = if stroke == Stroke::Attack { &forecast.blow } else { forecast.counter.as_ref().unwrap() };
                assert_eq!((damage, blind), (if roll.unwrap_or(0) < told.chance { told.damage } else { 0 }, told.blind));
                strokes.push(stroke);
            }
            assert_eq!(strokes[0] == Stroke::Counter, forecast.counter_first);
            if after.board().unit(target).is_some() && after.board().outcome().is_none() {
                assert_eq!(strokes.contains(&Stroke::Counter), forecast.counter.is_some());
            }
        });
    }

    #[test]
    fn the_danger_zone_is_where_known_enemies_can_really_go_and_strike(seed: u64, fog: bool) {
        let view = begun(motley(seed, fog)).view(Team::Player);
        let mut imagined = view.imagine(0);
        imagined.apply(&TurnBegan { turn: 1, side: Team::Enemy }).unwrap();
        let (board, cells) = (imagined.board(), || view.ground().cells().map(|(cell, _)| cell));
        for (from, foe) in view.units_of(Team::Enemy) {
            let stands: Vec<Hex> = cells().filter(|&to| board.check(walk(from, to)).is_ok()).collect();
            let struck = cells().filter(|&cell| stands.iter().any(|&stand| board.in_range(foe, stand, cell)));
            prop_assert_eq!(view.threat(from), struck.collect::<Vec<_>>());
            for (target, _) in view.units_of(Team::Player) {
                prop_assert_eq!(view.threat(from).contains(&target), stands.iter().any(|&stand| board.forecast(from, stand, target).is_ok()));
            }
        }
    }

    #[test]
    fn undo_restores_the_state_exactly(seed: u64, fog: bool) {
        let mut game = Game::new(motley(seed, fog), seed).with_bot(Team::Player, BotKind::Random);
        for _ in 0..60 {
            let before = game.clone();
            if game.bot_command().is_ok() && game.can_undo() {
                let mut undone = game.clone();
                undone.undo().unwrap();
                prop_assert_eq!((undone.view(), undone.record(), undone.log()), (before.view(), before.record(), before.log()));
                let future = |mut game: Game| (0..12).map(|_| game.bot_command()).collect::<Vec<_>>();
                prop_assert_eq!(future(undone), future(before));
            }
        }
    }

    #[test]
    fn any_commands_leave_a_valid_state(seed: u64, fog: bool) {
        let (mut battle, mut dice) = (begun(motley(seed, fog)), Dice::new(seed, 9));
        for _ in 0..400 {
            let (before, units) = (battle.clone(), battle.board().units().map(|(cell, _)| cell).chain([at(i32::MAX, i32::MIN)]).collect::<Vec<_>>());
            let ([from, target], facing) = ([(); 2].map(|()| *dice.pick(&units).unwrap()), Direction::ALL[dice.below(6)]);
            let to = from + hexmarch::hex::Offset::new(dice.between(-3, 3), dice.between(-3, 3));
            let all = [walk(from, to), walk(from, to), attack(from, target), attack(from, target), Command::Heal { from, target, facing }, wait(from, facing)];
            if battle.perform(if dice.below(30) == 0 { EndTurn } else { all[dice.below(6)] }).is_err() {
                prop_assert_eq!(&battle, &before);
            }
            let board = battle.board();
            prop_assert_eq!(board.units().map(|(cell, _)| cell).collect::<BTreeSet<_>>().len(), board.units().count());
            for (cell, unit) in board.units() {
                prop_assert!((1..=unit.stats.max_hp).contains(&unit.hp) && board.terrain(cell).unwrap().cost.of(unit.stats.move_type).is_some());
            }
        }
    }
}
