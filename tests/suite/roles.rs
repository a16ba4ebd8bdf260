//! Orders, groups and the roles that follow from them.

use hexmarch::battle::Command::EndTurn;
use hexmarch::battle::{Battle, Orders, Role, Team};

use crate::field::{FOE, HERO, HOME, NEXT, attack, field, play};
use crate::helpers::at;

const SLEEPER: &str = "orders: Guard, facing: Right, hearing: 0";

fn roles(battle: &Battle) -> Vec<Role> {
    battle.board().units_of(Team::Enemy).map(|(_, unit)| unit.role()).collect()
}

fn camp(first: &str) -> Battle {
    let others = [(7, r#"group: "Camp""#), (8, r#"group: "gate""#), (9, "")];
    let [same, other, none] = others.map(|(q, group)| format!("team: Enemy, at: ({q}, 0), {SLEEPER}, {group}"));
    field(&[HERO, &format!(r#"{FOE}, group: "camp", {first}"#), &same, &other, &none], "")
}

#[test]
fn a_group_wakes_together_when_one_is_struck_or_sees_an_enemy() {
    let woken = [Role::Charger, Role::Charger, Role::Sleeper, Role::Sleeper];
    for (first, command) in [(SLEEPER, attack(HOME, NEXT)), ("orders: Guard", EndTurn)] {
        let mut battle = camp(first);
        play(&mut battle, &[command]);
        assert_eq!(roles(&battle), woken);
    }
}

#[test]
fn a_sleeper_that_one_blow_fells_raises_no_alarm() {
    let mut battle = camp(&format!("{SLEEPER}, hp: 7"));
    play(&mut battle, &[attack(HOME, NEXT), EndTurn]);
    assert_eq!(roles(&battle), [Role::Sleeper; 3]);
}

#[test]
fn a_bodyguards_ward_is_named_only_once_it_is_known() {
    let orders = |ward: &str| {
        let guard = format!(r#"{FOE}, orders: Protect("Grimm")"#);
        let battle = field(&[HERO, &guard, &format!(r#"team: Enemy, name: "Grimm", at: {ward}"#)], "fog: true");
        battle.view(Team::Player).unit(at(1, 0)).unwrap().orders.clone()
    };
    assert_eq!(["(2, 0)", "(-2, 0)"].map(orders), ["Grimm", ""].map(|name| Orders::Protect(name.into())));
}
