//! Each trait fires. Every figure is worked out from the manual: a plain blow is 5 attack less 1 defence.

use hexmarch::battle::Command::EndTurn;
use hexmarch::battle::{Battle, Command, Event, Refusal, Stroke};
use hexmarch::hex::Direction::{Left, Right};
use hexmarch::hex::Hex;

use crate::field::{FAR_FOE, FOE, HERO, HOME, NEXT, attack, field, hp, painted, play, walk};
use crate::helpers::{assets, at};

/// What the two units have left after the hero attacks the foe.
fn after_exchange(hero: &str, foe: &str) -> [Option<u16>; 2] {
    let mut battle = field(&[&format!("{HERO}, {hero}"), &format!("{FOE}, {foe}"), FAR_FOE], "");
    play(&mut battle, &[attack(HOME, NEXT)]);
    [HOME, NEXT].map(|at| hp(&battle, at))
}

/// The same, when the hero first comes from `start`.
fn after_a_ride(start: i32, hero: &str) -> [Option<u16>; 2] {
    let mut battle = field(&[&format!("team: Player, at: ({start}, 0), {hero}"), FOE], "");
    play(&mut battle, &[walk(at(start, 0), HOME), attack(HOME, NEXT)]);
    [HOME, NEXT].map(|at| hp(&battle, at))
}

/// What the enemies behind the foe, beside it and two cells behind it have left after the hero attacks the foe.
fn bystanders(hero: &str) -> [Option<u16>; 3] {
    let others = [at(2, 0), at(1, 1), at(3, 0)];
    let [behind, beside, far] = others.map(|cell| format!("team: Enemy, at: {cell}"));
    let mut battle = field(&[&format!("{HERO}, attack: 6, {hero}"), FOE, &behind, &beside, &far], "");
    play(&mut battle, &[attack(HOME, NEXT)]);
    others.map(|cell| hp(&battle, cell))
}

fn corridor(hero: &str, foe: &str) -> Battle {
    let shapes =
        "shapes: [Line(start: (0, 0), direction: Right, length: 5), Line(start: (2, 1), direction: Right, length: 1)]";
    field(&[&format!("{HERO}, {hero}"), &format!("team: Enemy, at: (2, 1), angle: 6, {foe}")], shapes)
}

/// Declares a test for each trait, and one that no trait of the tables lacks its test.
macro_rules! traits {
    ($($name:literal $test:ident $body:block)+) => {
        $(#[test] fn $test() $body)+

        #[test]
        fn every_trait_is_tested() {
            let untested: Vec<_> = assets().tables().traits().iter().map(|one| one.name.clone()).filter(|name| ![$($name),+].contains(&name.as_str())).collect();
            assert_eq!(untested, [""; 0]);
        }
    };
}

#[test]
fn with_no_trait_each_side_loses_four() {
    assert_eq!(after_exchange("", ""), [Some(6), Some(6)]);
    assert_eq!(after_a_ride(-3, ""), [Some(6), Some(6)]);
    assert_eq!(bystanders(""), [Some(10); 3]);
    assert_eq!(corridor("", "").board().check(walk(HOME, at(4, 0))), Ok(()));
}

traits! {
    "Control" control_ends_a_move {
        let battle = corridor("", "traits: [Control]");
        assert_eq!([2, 4].map(|q| battle.board().check(walk(HOME, at(q, 0)))), [Ok(()), Err(Refusal::Controlled)]);
    }
    "Slippery" slippery_passes_control {
        assert_eq!(corridor("traits: [Slippery]", "traits: [Control]").board().check(walk(HOME, at(4, 0))), Ok(()));
    }
    "Pathfinder" pathfinder_pays_one_for_woods_and_slopes {
        let woods = painted(r#"Hexagon(center: (0, 0), side: 6, terrain: "forest"), Line(start: (1, 0), direction: Right, length: 4, terrain: "forest", height: 1)"#);
        let cost = |hero: &str, to: Hex| field(&[&format!("{HERO}, {hero}")], &woods).board().route(HOME, to).map(|path| path.cost).ok();
        assert_eq!([cost("", NEXT), cost("traits: [Pathfinder]", NEXT), cost("traits: [Pathfinder]", at(4, 0))], [Some(3), Some(1), Some(4)]);
    }
    "Pierce" pierce_ignores_defence {
        assert_eq!(after_exchange("traits: [Pierce]", "defence: 4"), [Some(6), Some(5)]);
    }
    "AntiAir" anti_air_adds_three_against_fliers {
        assert_eq!([r#"class: "Flying dummy""#, ""].map(|foe| after_exchange("traits: [AntiAir]", foe)[1]), [Some(3), Some(6)]);
    }
    "AntiHorse" anti_horse_adds_three_against_cavalry {
        assert_eq!([r#"class: "Cavalry dummy""#, ""].map(|foe| after_exchange("traits: [AntiHorse]", foe)[1]), [Some(3), Some(6)]);
    }
    "AntiArmor" anti_armor_adds_three_against_armor {
        assert_eq!([r#"class: "Armor dummy""#, ""].map(|foe| after_exchange("traits: [AntiArmor]", foe)[1]), [Some(3), Some(6)]);
    }
    "Line" line_strikes_the_enemy_behind {
        assert_eq!(bystanders("traits: [Line]"), [Some(5), Some(10), Some(10)]);
    }
    "Blast" blast_strikes_those_beside_for_half_rounded_up {
        assert_eq!(bystanders("traits: [Blast]"), [Some(7), Some(7), Some(10)]);
    }
    "Backstab" backstab_adds_two_to_the_three_of_a_blind_blow {
        assert_eq!(["facing: Right", ""].map(|foe| after_exchange("traits: [Backstab]", foe)), [[Some(10), Some(1)], [Some(6), Some(6)]]);
    }
    "Charge" charge_adds_two_after_three_cells {
        assert_eq!([-3, -2].map(|start| after_a_ride(start, "traits: [Charge]")[1]), [Some(4), Some(6)]);
    }
    "Skirmish" skirmish_draws_no_counter_after_three_cells {
        assert_eq!([-3, -2].map(|start| after_a_ride(start, "traits: [Skirmish]")[0]), [Some(10), Some(6)]);
    }
    "Finisher" finisher_adds_two_at_half_health {
        assert_eq!(["max_hp: 16, hp: 8", "max_hp: 15, hp: 8"].map(|foe| after_exchange("traits: [Finisher]", foe)[1]), [Some(2), Some(4)]);
    }
    "Rally" rally_adds_one_to_an_attack_beside_it_but_not_to_a_counter {
        let mut battle = field(&[HERO, "team: Player, at: (-1, 0), traits: [Rally]", FOE, "team: Enemy, at: (2, 0), traits: [Rally]"], "");
        play(&mut battle, &[attack(HOME, NEXT)]);
        assert_eq!([HOME, NEXT].map(|at| hp(&battle, at)), [Some(6), Some(5)]);
    }
    "FirstStrike" first_strike_kills_before_the_attack {
        assert_eq!(after_exchange("hp: 4", "traits: [FirstStrike]"), [None, Some(10)]);
        assert_eq!(after_exchange("", "traits: [FirstStrike]"), [Some(6), Some(6)]);
    }
    "Riposte" riposte_adds_two_to_a_counter {
        assert_eq!(after_exchange("traits: [Riposte]", "traits: [Riposte]"), [Some(4), Some(6)]);
    }
    "Shield" shield_takes_two_less_from_straight_ahead {
        assert_eq!(["Left", "UpLeft"].map(|way| after_exchange("", &format!("traits: [Shield], facing: {way}"))[1]), [Some(8), Some(6)]);
    }
    "Steadfast" steadfast_does_not_turn {
        let facing = |foe: &str| {
            let mut battle = field(&[HERO, &format!("{FOE}, facing: Right, {foe}")], "");
            play(&mut battle, &[attack(HOME, NEXT)]);
            battle.board().unit(NEXT).unwrap().facing
        };
        assert_eq!([facing("traits: [Steadfast]"), facing("")], [Right, Left]);
    }
    "Drain" drain_gains_two_before_the_counter {
        assert_eq!(after_exchange("hp: 3, traits: [Drain]", "hp: 9, traits: [Drain]"), [Some(1), Some(5)]);
    }
    "Regenerate" regenerate_gains_two_as_its_own_turn_begins {
        let mut battle = field(&[&format!("{HERO}, hp: 3, traits: [Regenerate]"), FAR_FOE], "");
        let mut after = |commands: &[Command]| (play(&mut battle, commands), hp(&battle, HOME)).1;
        assert_eq!([after(&[]), after(&[EndTurn]), after(&[EndTurn])], [Some(5), Some(5), Some(7)]);
    }
    "Venom" venom_poisons_with_an_attack_but_not_with_a_counter {
        let mut battle = field(&[&format!("{HERO}, traits: [Venom]"), &format!("{FOE}, traits: [Venom]")], "");
        let events = play(&mut battle, &[attack(HOME, NEXT), EndTurn, EndTurn]);
        assert!(events.iter().any(|event| matches!(event, Event::Struck { stroke: Stroke::Counter, .. })));
        assert_eq!([HOME, NEXT].map(|at| hp(&battle, at)), [Some(6), Some(4)]);
    }
}
