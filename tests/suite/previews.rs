//! Every preview is held to what then happens, and the threat to a search of the enemy's whole turn.
//!
//! The positions draw their classes, traits and abilities from the tables, so a new entry is covered as soon as it is added.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::RangeInclusive;

use hexmarch::battle::{Act, Battle, Command, Course, Deed, Dice, Event, Progress, View};
use hexmarch::content::Team;
use hexmarch::hex::{Direction, Hex};
use rayon::prelude::*;

use crate::arenas::{cell, grid_map, load};
use crate::helpers::{assets, begun, plain_traits};

/// Entries that use the effects and the terms that the built-in tables leave out.
const ODDITIES: &str = r#"
    traits: [
        (name: "Bully", terms: [(damage: 3, if: [Not(Wounded)]), (hit: -200, on: Taken, if: [Not(Ahead), Counter])]),
        (name: "Banner", terms: [(damage: 2, on: Allies)]),
        (name: "Brittle", terms: [(damage: 2, on: Taken, if: [Ahead, Wounded])]),
        (name: "Thorns", triggers: [(when: IsHit, then: [Hurt(3)])]),
        (name: "Ram", triggers: [(when: Hits, then: [Push(1)])]),
        (name: "Frenzy", triggers: [(when: Kills, then: [Ready])]),
        (name: "Reek", triggers: [(when: TurnStart, then: [To(Foes(1), [Hurt(1)])])]),
    ],
    statuses: [(name: "weak", turns: 1, gift: (defence: -2)), (name: "fleet", turns: 1, gift: (move: 2, attack: 1))],
    abilities: [
        (name: "Gaff", range: (2, 3), then: [Pull(2), Strike]),
        (name: "Hex", range: (1, 2), then: [Status("weak"), Turn(Away)]),
        (name: "Spur", target: Ally, then: [Status("fleet")]),
        (name: "Dance", target: Ally, cooldown: 1, then: [Ready]),
        (name: "Stamp", target: Itself, then: [To(Foes(1), [Hurt(2)])]),
        (name: "Trip", then: [Swap, Hurt(1)]),
    ]"#;

/// Seeds whose positions were found to matter, each with how many classes it draws from.
const PINNED: [(u64, usize); 5] = [(2026, 19), (6217, 19), (8861, 19), (3829, 19), (2701, 20)];

/// Every class as it is, but for its abilities.
fn unskilled() -> String {
    let tables = assets().tables().clone();
    let classes = tables.classes().iter().map(|class| format!("(name: {0:?}, like: {0:?}, abilities: [])", class.name));
    format!("classes: [{}]", classes.collect::<Vec<_>>().join(", "))
}

/// A tight skirmish of plain blows between units of any class, with any further plain trait and any wounds.
fn position(seed: u64, sides: [usize; 2], size: (i32, i32)) -> String {
    let traits = plain_traits();
    skirmish(seed, sides, size, &unskilled(), |dice| format!("traits: [{}]", dice.pick(&traits).unwrap()))
}

/// The same with any trait at all, and for half of the units any ability.
fn tricky_position(seed: u64, sides: [usize; 2], size: (i32, i32)) -> String {
    let map = load(&format!("Map(grid: \"[  ]\", {ODDITIES})"));
    let tables = &map.battle.board().setup().tables;
    skirmish(seed, sides, size, &format!("{ODDITIES}, {}", unskilled()), |dice| {
        let (one, ability) = (&dice.pick(tables.traits()).unwrap().name, &dice.pick(tables.abilities()).unwrap().name);
        format!("traits: [{one}], abilities: {:?}", [ability][..dice.below(2)].to_vec())
    })
}

/// Units as their classes make them. Half have one more trait, and some start with a status.
fn class_position(seed: u64, sides: [usize; 2], size: (i32, i32)) -> String {
    let (traits, mut dice) = (assets().tables().traits().to_vec(), Dice::new(seed, 13));
    let status = ["overwatch", "braced", "dazzled", "poison"][dice.below(4)];
    let start = format!(
        r#"triggers: [(when: Start, then: [To(Named("{}"), [Status("{status}")])])]"#,
        dice.below(sides[0] + sides[1])
    );
    skirmish(seed, sides, size, if dice.below(2) == 0 { &start } else { "" }, |dice| {
        format!("traits: [{}]", ["", &dice.pick(&traits).unwrap().name][dice.below(2)])
    })
}

fn skirmish(
    seed: u64,
    sides: [usize; 2],
    (columns, rows): (i32, i32),
    entries: &str,
    talents: impl Fn(&mut Dice) -> String,
) -> String {
    let (mut dice, assets) = (Dice::new(seed, 11), assets());
    let mut spots: Vec<(i32, i32)> = (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))).collect();
    dice.shuffle(&mut spots);
    let (taken, free) = spots.split_at(sides[0] + sides[1]);
    let (mut units, mut ornaments) = (String::new(), String::new());
    for (place, &(x, y)) in taken.iter().enumerate() {
        let classes = PINNED
            .iter()
            .find(|&&(pinned, _)| pinned == seed)
            .map_or(assets.tables().classes().len(), |&(_, count)| count);
        let (class, team) = (dice.below(classes), Team::ALL[usize::from(place >= sides[0])]);
        let (talents, facing) = (talents(&mut dice), Direction::ALL[dice.below(6)]);
        let (class, most) =
            (&assets.tables().classes()[class].name, assets.tables().class_stats()[class].max_hp.into());
        let hp = 1 + dice.below(most).max(dice.below(most));
        write!(
            units,
            "\n(class: {class:?}, name: \"{place}\", team: {team}, at: {}, facing: {facing}, hp: {hp}, {talents}),",
            cell(x, y)
        )
        .unwrap();
    }
    for (&(x, y), kind) in free.iter().zip(["Potion(heal: 3)", "Spikes(damage: 3)", "Spikes(damage: 2)"]) {
        if dice.below(3) == 0 {
            write!(ornaments, "(at: {}, kind: {kind}),", cell(x, y)).unwrap();
        }
    }
    let fenced = cell(dice.between(1, columns - 2), dice.between(1, rows - 2));
    let fence = format!("(between: ({fenced}, {}), kind: Fence)", fenced + Direction::ALL[dice.below(6)]);
    let terrain = ["  ", "  ", "  ", "  ", "  ", "&&", "^^", "~~", "##", "##", "++", "h1"];
    let key = |x, y| if taken.contains(&(x, y)) { "  " } else { terrain[dice.below(terrain.len())] };
    let rest = format!(
        r#"legend: {{"h1": (height: 1)}}, units: [{units}], ornaments: [{ornaments}], edges: [{fence}], {entries}"#
    );
    grid_map(columns, rows, key, &rest)
}

/// Every deed that the unit on `from` could do on `to`, found by asking the check.
fn deeds(view: &View, from: Hex, to: Hex) -> Vec<Deed> {
    let aimed = view.units().flat_map(|(target, _)| [Deed::Attack(target), Deed::Heal(target)]);
    let aimed = aimed.chain(view.ability_deeds(from, to));
    let is_legal = |&deed: &Deed| view.preview(Act { from, to, deed, facing: Direction::Left }).is_ok();
    aimed.filter(is_legal).chain([Deed::Wait]).collect()
}

/// Any act of the player's first unit, most often one with a target.
fn any_act(view: &View, dice: &mut Dice) -> Act {
    let (from, _) = view.units().next().unwrap();
    let cells: Vec<Hex> = view.reach(from).iter().map(|(cell, _)| cell).collect();
    let to = *dice.pick(&cells).unwrap();
    Act { from, to, deed: *dice.pick(&deeds(view, from, to)).unwrap(), facing: Direction::ALL[dice.below(6)] }
}

/// The events, with the number on each die left out.
fn unrolled(events: impl IntoIterator<Item = Event>) -> Vec<Event> {
    let unrolled = |mut event| {
        if let Event::Struck { roll: Some(roll), .. } = &mut event {
            *roll = 0;
        }
        event
    };
    events.into_iter().map(unrolled).collect()
}

fn told(course: &Course) -> Vec<Event> {
    unrolled(course.beats.iter().map(|beat| beat.event.clone()))
}

#[test]
fn an_act_takes_one_of_its_courses_and_each_as_often_as_it_says() {
    const THROWS: u16 = 300;
    (0..1200_u64).into_par_iter().for_each(|seed| {
        let text =
            [position, tricky_position, class_position][usize::try_from(seed / 400).unwrap()](seed, [3, 4], (6, 5));
        let battle = begun(load(&text));
        let view = battle.view(Team::Player);
        let preview = view.preview(any_act(&view, &mut Dice::new(seed, 12))).unwrap();
        let mut counts = vec![0_u16; preview.courses().count()];
        let throws = if counts.len() > 1 { THROWS } else { 1 };
        for throw in 0..throws {
            let mut played = battle.clone().seeded(throw.into());
            let events = preview.act.commands().into_iter().flat_map(|one| played.perform(one).unwrap_or_default());
            let events = unrolled(events);
            let (place, course) =
                preview.courses().enumerate().find(|(_, course)| told(course) == events).expect(&text);
            counts[place] += 1;
            assert_eq!(course.actor().map(|(at, unit)| (at, unit.hp)), first_unit(&played));
        }
        for (course, count) in preview.courses().zip(counts) {
            assert!((course.chance - f32::from(count) / f32::from(throws)).abs() < 0.1, "{text}");
        }
    });
}

/// The cell and the hit points of the unit that acts in these tests, while it lives.
fn first_unit(battle: &Battle) -> Option<(Hex, u16)> {
    battle.board().units().find(|(_, unit)| unit.is_named("0")).map(|(at, unit)| (at, unit.hp))
}

/// Plays every sequence of the enemy's commands with every fall of the dice, and keeps the most that one unit loses.
struct EveryTurn {
    met: HashSet<String>,
    /// Seeds whose first two dice are low or high in each combination, and one whose first four are all high.
    seeds: [u64; 5],
    least_hp: u16,
}

impl EveryTurn {
    fn most_lost(mut battle: Battle) -> u16 {
        let (_, hp) = first_unit(&battle).unwrap();
        battle.perform(Command::EndTurn).unwrap();
        let mut search = Self { met: HashSet::new(), seeds: loaded_seeds(), least_hp: hp };
        search.explore(&battle);
        hp - search.least_hp
    }

    fn explore(&mut self, battle: &Battle) {
        let board = battle.board();
        let mut hp = first_unit(battle).map_or(0, |(_, hp)| hp);
        let has_tricks = board.units().any(|(_, unit)| {
            !unit.stats.abilities.is_empty()
                || !unit.statuses().is_empty()
                || unit.stats.traits.iter().any(|one| one >= 20)
        });
        if has_tricks {
            // What it loses as its own turn begins counts too, even if it then heals.
            let mut next = battle.clone();
            for event in battle.clone().perform(Command::EndTurn).unwrap_or_default() {
                next.apply(&event).unwrap();
                hp = hp.min(first_unit(&next).map_or(0, |(_, hp)| hp));
            }
        }
        self.least_hp = self.least_hp.min(hp);
        // Where an enemy looks cannot matter in its own turn, nor how hurt it is once it has finished.
        let state = board.units().map(|(at, unit)| {
            let facing = (unit.team == Team::Player).then_some(unit.facing);
            (
                at,
                unit.progress,
                (unit.progress != Progress::Spent).then_some(unit.hp),
                facing,
                has_tricks.then(|| unit.turned_to(Direction::Left)),
            )
        });
        let state = format!("{:?}{}", state.collect::<Vec<_>>(), board.space().ornaments().count());
        if self.least_hp == 0 || board.outcome().is_some() || !self.met.insert(state) {
            return;
        }
        for (from, _) in board.units_of(Team::Enemy).filter(|(_, unit)| unit.progress != Progress::Spent) {
            let reach = board.reach(from);
            let moves = reach.iter().skip(1).map(|(to, _)| Command::Move { from, to });
            let deeds = board.units().flat_map(|(target, _)| [Deed::Attack(target), Deed::Heal(target)]);
            let deeds = deeds.chain(board.ability_deeds(from, from)).chain(has_tricks.then_some(Deed::Wait));
            for command in deeds.map(|deed| deed.command(from, Direction::Left)).chain(moves) {
                let is_watched = board.units().any(|(_, unit)| unit.keeps_watch());
                let throws = if matches!(command, Command::Move { .. }) { 1 + 4 * usize::from(is_watched) } else { 4 };
                for seed in self.seeds.into_iter().take(throws).filter(|_| board.check(command).is_ok()) {
                    let mut next = battle.clone().seeded(seed);
                    next.perform(command).unwrap();
                    self.explore(&next);
                }
            }
        }
    }
}

fn loaded_seeds() -> [u64; 5] {
    static SEEDS: std::sync::LazyLock<[u64; 5]> = std::sync::LazyLock::new(|| {
        let falls_as = |seed, wanted: &[RangeInclusive<u8>]| {
            let mut dice = Dice::new(seed, 1);
            wanted.iter().all(|range| range.contains(&dice.percent()))
        };
        let (low, high) = (|| 0..=0, || 99..=99);
        let falls =
            [vec![low(), low()], vec![low(), high()], vec![high(), low()], vec![high(), high()], vec![90..=99; 4]];
        falls.map(|wanted| (0..u64::MAX).find(|&seed| falls_as(seed, &wanted)).unwrap())
    });
    *SEEDS
}

/// Compares the threat after a random act with the search of every turn. Says whether any damage was threatened.
fn compare(seed: u64, sides: [usize; 2], size: (i32, i32)) -> bool {
    compare_in(&position(seed, sides, size), seed, sides[1] <= 3).is_some_and(|(lost, _)| lost > 0)
}

/// Gives what the unit can really lose, and whether the threat was given as exact.
fn compare_in(text: &str, seed: u64, must_be_exact: bool) -> Option<(u16, bool)> {
    measure(text, seed, must_be_exact).map(|(lost, _, is_exact)| (lost, is_exact))
}

/// The enemy's first announced attack, if it has one, is made before the player's turn.
fn with_an_attack_announced(mut battle: Battle, seed: u64) -> Battle {
    let mut later = battle.clone();
    let is_announced = |command: &Command| matches!(*command, Command::Use { ability, .. } if battle.board().setup().tables.abilities()[ability].announced);
    later.perform(Command::EndTurn).ok();
    if let Some(command) = later.board().commands().into_iter().find(is_announced).filter(|_| seed.is_multiple_of(2)) {
        later.perform(command).and_then(|_| later.perform(Command::EndTurn)).ok();
        battle = later;
    }
    battle
}

/// The same, with what the threat said between the two.
fn measure(text: &str, seed: u64, must_be_exact: bool) -> Option<(u16, u16, bool)> {
    let mut battle = with_an_attack_announced(begun(load(text)), seed);
    first_unit(&battle).filter(|_| battle.board().outcome().is_none())?;
    let view = battle.view(Team::Player);
    let preview = view.preview(any_act(&view, &mut Dice::new(seed, 12))).unwrap();
    let (course, act) = (&preview.if_all_hit, preview.act);
    let threat = course.threat()?;
    course.beats.iter().for_each(|beat| battle.apply(&beat.event).unwrap());
    let (said, lost) = (threat.damage.min(threat.hp), EveryTurn::most_lost(battle));
    assert!(said >= lost, "{threat:?} is below {lost} after {act:?} in seed {seed}: {text}");
    assert!(threat.is_exact() || !must_be_exact, "{threat:?} after {act:?} in seed {seed}: {text}");
    assert!(said == lost || !threat.is_exact(), "{threat:?} is above {lost} after {act:?} in seed {seed}: {text}");
    Some((lost, said, threat.is_exact()))
}

/// How many times the usual number of positions to try. Set `HEXMARCH_THOROUGH` to 20 or so after changing a rule.
fn scale() -> u64 {
    std::env::var("HEXMARCH_THOROUGH").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn the_threat_of_up_to_three_enemies_is_the_worst_that_their_turn_can_do() {
    let threatened = |seeds: std::ops::Range<u64>, sides, size| {
        seeds.into_par_iter().filter(|&seed| compare(seed, sides, size)).count()
    };
    assert!(threatened(0..600 * scale(), [3, 2], (7, 5)) > 300);
    assert!(threatened(1000..1000 + 200 * scale(), [3, 3], (6, 3)) > 100);
    // A backer's cell to vacate, a way round a turned victim, spikes covered by an ally, two that must make way, and a
    // way that a splash opens.
    assert!(
        [2026, 6217, 8861, 2701].iter().all(|&seed| compare(seed, [3, 2], (7, 5))) && compare(3829, [3, 3], (6, 3))
    );
}

#[test]
fn the_threat_of_more_enemies_is_never_too_low() {
    assert!((2000..2000 + 40 * scale()).into_par_iter().filter(|&seed| compare(seed, [3, 4], (4, 3))).count() > 20);
}

#[test]
fn the_threat_of_abilities_and_triggers_is_never_too_low() {
    let outcomes = |seeds: std::ops::Range<u64>, sides, size| -> Vec<(u16, bool)> {
        seeds.into_par_iter().filter_map(|seed| compare_in(&tricky_position(seed, sides, size), seed, false)).collect()
    };
    // With one enemy the search nearly always runs to its end. With two, it often stops at an upper limit.
    for (found, exact_percent) in
        [(outcomes(0..400 * scale(), [2, 1], (9, 4)), 90), (outcomes(0..200 * scale(), [2, 2], (5, 3)), 40)]
    {
        let (threatened, exact) =
            (found.iter().filter(|(lost, _)| *lost > 0).count(), found.iter().filter(|(_, exact)| *exact).count());
        assert!(
            2 * threatened > found.len() && 100 * exact > exact_percent * found.len(),
            "{threatened} and {exact} of {}",
            found.len()
        );
    }
}

#[test]
fn the_threat_of_the_classes_abilities_is_never_too_low_and_seldom_too_high() {
    for (count, sides, size, known_percent) in
        [(300, [3, 1], (9, 4), 95), (300, [3, 2], (7, 4), 75), (40, [2, 3], (4, 3), 40)]
    {
        let seeds = (0..count * scale()).into_par_iter();
        let found: Vec<_> = seeds.filter_map(|seed| measure(&class_position(seed, sides, size), seed, false)).collect();
        let share = |wanted: fn(&&(u16, u16, bool)) -> bool| 100 * found.iter().filter(wanted).count() / found.len();
        let shares =
            [share(|(lost, ..)| *lost > 0), share(|(lost, said, _)| said == lost), share(|(.., is_exact)| *is_exact)];
        assert!(shares[0] > 50 && shares[1] >= 90 && shares[2] >= known_percent, "{sides:?}: {shares:?}");
    }
}

#[test]
fn the_threat_stays_exact_with_any_trait_of_the_tables() {
    let traits = assets().tables().traits().to_vec();
    // Each unit has any one trait, and half of them the newest too.
    let talents = |dice: &mut Dice| {
        let names = [dice.pick(&traits), traits.last()].map(|one| one.unwrap().name.as_str());
        format!("traits: [{}]", names[..=dice.below(2)].join(", "))
    };
    let compare = |seed| {
        compare_in(&skirmish(seed, [3, 2 + usize::from(seed % 8 == 0)], (6, 3), &unskilled(), talents), seed, true)
    };
    assert!((0..160 * scale()).into_par_iter().filter_map(compare).filter(|&(lost, _)| lost > 0).count() > 80);
}

#[test]
fn the_threat_of_poison_is_never_too_low_and_mostly_exact() {
    let talents =
        |dice: &mut Dice| ["traits: [Venom]", r#"abilities: ["Dart"]"#, "traits: [Control]"][dice.below(3)].to_owned();
    let compare = |seed| {
        compare_in(&skirmish(seed, [3, 2 + usize::from(seed % 8 == 0)], (6, 3), &unskilled(), talents), seed, false)
    };
    let found: Vec<(u16, bool)> = (0..160 * scale()).into_par_iter().filter_map(compare).collect();
    let exact = found.iter().filter(|(_, exact)| *exact).count();
    assert!(2 * exact > found.len(), "{exact} of {}", found.len());
}

#[test]
fn a_cell_that_a_trick_can_hurt_is_marked() {
    (0..200_u64 * scale()).into_par_iter().for_each(|seed| {
        let text = if seed % 2 == 0 {
            tricky_position(seed / 2, [2, 1], (11, 4))
        } else {
            class_position(seed, [2, 2], (12, 3))
        };
        let battle = with_an_attack_announced(begun(load(&text)), seed / 2);
        let (view, Some((from, _))) = (battle.view(Team::Player), first_unit(&battle)) else { return };
        let reach: Vec<Hex> = view.reach(from).iter().map(|(cell, _)| cell).collect();
        let marked = view.unsafe_cells(from, reach.iter().copied());
        for &to in reach.iter().filter(|cell| !marked.contains(cell) && view.outcome().is_none()) {
            let mut after = battle.clone();
            for command in
                (Act { from, to, deed: Deed::Wait, facing: Direction::ALL[Dice::new(seed, 2).below(6)] }).commands()
            {
                after.perform(command).unwrap();
            }
            // A cell is not to blame for the poison that the unit has anyway.
            let is_poisoned =
                view.statuses(view.unit(from).unwrap()).any(|(status, turns)| status.name == "poison" && turns > 0);
            let upkeep = first_unit(&after).map_or(0, |(_, hp)| hp.min(2 * u16::from(is_poisoned)));
            assert!(EveryTurn::most_lost(after) <= upkeep, "{to} in seed {seed}: {text}");
        }
    });
}

#[test]
fn a_cell_is_marked_just_when_some_facing_there_is_under_threat() {
    (0..300_u64 * scale()).into_par_iter().for_each(|seed| {
        let text = position(seed, [4, 3], (11, 4));
        let view = begun(load(&text)).view(Team::Player);
        let (from, _) = view.units().next().unwrap();
        let reach: Vec<Hex> = view.reach(from).iter().map(|(cell, _)| cell).collect();
        let is_threatened = |&to: &Hex| {
            let previews =
                Direction::ALL.map(|facing| view.preview(Act { from, to, deed: Deed::Wait, facing }).unwrap());
            previews.iter().any(|preview| {
                preview.if_all_hit.kills(from) || preview.threat().is_some_and(|threat| threat.damage > 0)
            })
        };
        let threatened: Vec<Hex> = reach.iter().copied().filter(is_threatened).collect();
        assert_eq!(view.unsafe_cells(from, reach), threatened, "{text}");
    });
}
