//! The ability of each built-in class, on dummies that hit each other for 4.

use hexmarch::battle::Command::EndTurn;
use hexmarch::battle::{Battle, Event, Progress, Refusal, Stroke, Team};
use hexmarch::hex::Direction::{self, DownRight, Left, Right};
use hexmarch::hex::Hex;

use crate::field::{FAR_FOE, FOE, HERO, HOME, NEXT, attack, field, hp, play, spot, using, wait, walk};
use crate::helpers::{assets, at};

/// The battle once the unit on `HOME` has used an ability. `own` is more of its fields.
fn after(name: &str, own: &str, target: Hex, others: &[&str], rest: &str) -> Battle {
    let user = format!("{HERO}, abilities: [{name:?}], {own}");
    let mut battle = field(&[&[user.as_str()], others].concat(), rest);
    battle.perform(using(&battle, name, HOME, target)).unwrap();
    battle
}

fn state(battle: &Battle, at: Hex) -> Option<(Team, u16, Direction)> {
    battle.board().unit(at).map(|unit| (unit.team, unit.hp, unit.facing))
}

fn reactions(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event, Event::Struck { stroke: Stroke::Reaction, .. })).count()
}

#[test]
fn every_class_but_the_four_plain_ones_has_an_ability_of_its_own() {
    let assets = assets();
    let (plain, skilled) = assets.tables().classes().split_at(4);
    let mut names: Vec<&String> = skilled.iter().flat_map(|class| &class.stats.abilities).flatten().collect();
    names.sort();
    names.dedup();
    assert!(plain.iter().all(|class| class.stats.abilities.is_none()) && names.len() == skilled.len());
}

#[test]
fn a_feint_and_a_quake_leave_backs_turned() {
    assert_eq!(state(&after("Feint", "", NEXT, &[FOE], ""), NEXT), Some((Team::Enemy, 7, Right)));
    let battle = after("Quake", "", HOME, &[FOE, "team: Enemy, at: (0, 1)", "team: Player, at: (-1, 0)"], "");
    assert_eq!(
        [NEXT, at(0, 1)].map(|at| state(&battle, at)),
        [Right, DownRight].map(|way| Some((Team::Enemy, 7, way)))
    );
    assert_eq!([HOME, at(-1, 0)].map(|at| hp(&battle, at)), [Some(10); 2]);
}

#[test]
fn a_rider_ends_behind_its_target_unless_that_cell_is_barred() {
    for (name, left) in [("Ride through", 4), ("Trample", 3)] {
        let battle = after(name, "", NEXT, &[FOE], "");
        assert_eq!([state(&battle, NEXT), state(&battle, HOME)], [Some((Team::Enemy, left, Right)), None]);
        assert_eq!(hp(&battle, at(2, 0)), Some(6), "it began in the cone, so the blow is not blind");
        let battle = after(name, "", NEXT, &[FOE], &spot(2, 0, r#"terrain: "sea""#));
        assert_eq!([hp(&battle, HOME), hp(&battle, NEXT)], [Some(6), Some(left)]);
    }
}

#[test]
fn a_sidestep_takes_the_cell_and_strikes() {
    let battle = after("Sidestep", "", NEXT, &[FOE], "");
    assert_eq!(state(&battle, HOME), Some((Team::Enemy, 6, Right)));
    assert_eq!(battle.board().unit(NEXT).map(|unit| unit.team), Some(Team::Player));
}

#[test]
fn a_gust_and_a_swoop_drive_back_and_a_hook_drags_in() {
    assert_eq!(hp(&after("Gust", "", at(2, 0), &["team: Enemy, at: (2, 0)"], ""), at(4, 0)), Some(7));
    assert_eq!(hp(&after("Gust", "", NEXT, &[FOE], &spot(2, 0, r#"terrain: "sea""#)), NEXT), Some(5));
    assert_eq!(hp(&after("Swoop", "", NEXT, &[FOE], ""), at(3, 0)), Some(6));
    assert_eq!(hp(&after("Hook", "", at(3, 0), &["team: Enemy, at: (3, 0)"], ""), NEXT), Some(7));
}

#[test]
fn a_throw_lands_its_target_behind_where_the_user_stood() {
    let battle = after("Throw", "", NEXT, &[FOE], "");
    assert_eq!([-1, 0, 1].map(|q| hp(&battle, at(q, 0))), [Some(7), None, Some(10)]);
}

#[test]
fn a_taunt_turns_those_within_three_cells_and_spoils_their_aim() {
    let foes = [3, 4].map(|q| format!("team: Enemy, at: ({q}, 0), facing: Right"));
    let battle = after("Taunt", "", HOME, &[&foes[0], &foes[1]], "");
    let aim = |q| battle.board().unit(at(q, 0)).map(|unit| (unit.facing, unit.stats.hit));
    assert_eq!([aim(3), aim(4)], [Some((Left, 50)), Some((Right, 100))]);
}

#[test]
fn a_flash_blinds_only_those_that_look_its_way() {
    let others = [FOE, "team: Enemy, at: (0, 1), facing: DownRight", "team: Player, at: (1, -1)"];
    let mut battle = after("Flash", "", HOME, &others, "");
    assert!(battle.board().unit(at(0, 1)).unwrap().statuses().is_empty());
    play(&mut battle, &[attack(at(1, -1), NEXT)]);
    assert_eq!([hp(&battle, NEXT), hp(&battle, at(1, -1))], [Some(10 - 2 - 4 - 3), Some(10)]);
}

#[test]
fn a_roused_ally_acts_again_but_does_not_move() {
    let (healer, foe) = (format!(r#"{HERO}, abilities: ["Rouse"]"#), "team: Enemy, at: (2, 0), hp: 30, attack: 1");
    let mut battle = field(&[&healer, "team: Player, at: (1, 0)", foe], "");
    let rouse = using(&battle, "Rouse", HOME, NEXT);
    play(&mut battle, &[attack(NEXT, at(2, 0)), rouse]);
    assert_eq!(hp(&battle, NEXT), Some(10), "it has regained what the counter took");
    assert!(battle.board().check(walk(NEXT, at(1, 1))).is_err());
    play(&mut battle, &[attack(NEXT, at(2, 0))]);
    assert_eq!((hp(&battle, at(2, 0)), battle.board().unit(NEXT).unwrap().progress), (Some(22), Progress::Spent));
}

#[test]
fn overwatch_shoots_the_first_that_steps_into_the_cone_and_no_other() {
    let foes = ["team: Enemy, at: (5, 0)", "team: Enemy, at: (5, -1)", "team: Enemy, at: (-5, 0)"];
    let mut battle = after("Overwatch", "range: (2, 3)", HOME, &foes, "");
    play(&mut battle, &[EndTurn]);
    let mut shots = |from, to| reactions(&play(&mut battle, &[walk(from, to), wait(to, Left)]));
    assert_eq!([shots(at(-5, 0), at(-2, 0)), shots(at(5, 0), at(2, 0)), shots(at(5, -1), at(3, -1))], [0, 1, 0]);
    assert_eq!([hp(&battle, at(2, 0)), hp(&battle, HOME)], [Some(10 - 2 - 4), Some(10)]);
}

#[test]
fn a_braced_unit_strikes_each_comer_and_is_not_turned() {
    let foes = ["team: Enemy, at: (3, 0)", "team: Enemy, at: (3, -2)", "team: Enemy, at: (-3, 0)"];
    let mut battle = after("Brace", "hp: 30", HOME, &foes, "");
    play(&mut battle, &[EndTurn]);
    let mut blows = |from, to| reactions(&play(&mut battle, &[walk(from, to), attack(to, HOME)]));
    assert_eq!([blows(at(-3, 0), at(-1, 0)), blows(at(3, 0), NEXT), blows(at(3, -2), at(1, -1))], [0, 1, 1]);
    assert_eq!(battle.board().unit(HOME).map(|unit| (unit.facing, unit.stats.defence)), Some((Right, 1 + 2)));
}

#[test]
fn a_boulder_lands_a_turn_later_on_whoever_is_there() {
    let others = ["team: Enemy, at: (5, 0)", "team: Enemy, at: (6, 0)", "team: Player, at: (4, 0)"];
    let mut battle = after("Boulder", "", at(5, 0), &others, "");
    assert_eq!(hp(&battle, at(5, 0)), Some(10));
    play(&mut battle, &[EndTurn, walk(at(5, 0), at(7, 0)), EndTurn]);
    assert_eq!([4, 6, 7].map(|q| hp(&battle, at(q, 0))), [Some(6), Some(6), Some(10)]);
    assert!(matches!(battle.board().check(using(&battle, "Boulder", HOME, at(6, 0))), Err(Refusal::NotReady { .. })));
}

#[test]
fn a_sweep_is_stopped_by_driving_its_maker_off_its_cell() {
    let left = |name: &str| {
        let mut battle = after("Sweep", "", HOME, &[&format!("{FOE}, abilities: [{name:?}]"), FAR_FOE], "");
        play(&mut battle, &[EndTurn]);
        let answer = using(&battle, name, NEXT, HOME);
        play(&mut battle, &[answer, EndTurn]);
        hp(&battle, NEXT)
    };
    assert_eq!(["Feint", "Shove"].map(left), [Some(4), Some(10)]);
}
