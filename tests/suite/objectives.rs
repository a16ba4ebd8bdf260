//! Ways out, ground to hold, and an enemy that yields.

use hexmarch::battle::Command::EndTurn;
use hexmarch::battle::{Battle, Ending, Team};
use hexmarch::hex::Direction::Right;

use crate::field::{FAR_FOE, FOE, HERO, HOME, NEXT, attack, field, field_text, play, wait, walk};
use crate::helpers::{assets, at};

fn end(battle: &Battle) -> Option<(Team, Ending)> {
    battle.board().outcome().map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn units_leave_by_every_exit() {
    let units = [HERO, "team: Player, at: (0, 1)", "team: Player, at: (0, 2)", FAR_FOE];
    let mut battle = field(&units, "objective: Escape((0, 0)), exits: [(0, 1), (0, 2)]");
    play(&mut battle, &[wait(at(0, 1), Right)]);
    assert_eq!((battle.board().escaped(), end(&battle)), (1, None));
    play(&mut battle, &[EndTurn]);
    assert_eq!((battle.board().escaped(), end(&battle)), (3, Some((Team::Player, Ending::Objective))));
    let stray = assets().parse_map("stray", &field_text(&units, "exits: (0, 1)")).unwrap_err();
    assert!(stray.to_string().contains("widens the way out of an escape"), "{stray}");
}

#[test]
fn an_escape_is_never_won_by_a_death() {
    let (exit, units) = (at(0, 3), [&format!("{HERO}, hp: 1"), "team: Player, at: (0, 3)", FOE]);
    let after = |commands: &[_]| {
        let mut battle = field(&units, "objective: Escape((0, 3))");
        play(&mut battle, commands);
        end(&battle)
    };
    let lost = Some((Team::Enemy, Ending::LeftBehind));
    assert_eq!(after(&[wait(exit, Right), attack(HOME, NEXT)]), lost);
    assert_eq!(after(&[wait(exit, Right), EndTurn, attack(NEXT, HOME)]), lost);
    assert_eq!(after(&[attack(HOME, NEXT), wait(exit, Right)]), Some((Team::Player, Ending::Objective)));
}

#[test]
fn the_player_has_one_turn_to_clear_a_cell_that_must_be_held() {
    let taken = |rest: &str| {
        let mut battle = field(&[HERO, "team: Enemy, at: (-3, 0), hp: 4", FAR_FOE], &format!("hold: (-1, 0), {rest}"));
        play(&mut battle, &[EndTurn, walk(at(-3, 0), at(-1, 0)), EndTurn]);
        battle
    };
    let (mut kept, mut lost) = (taken("fog: true"), taken("fog: true"));
    assert_eq!(kept.view(Team::Player).intruders().collect::<Vec<_>>(), [at(-1, 0)], "it is seen from behind");
    play(&mut kept, &[attack(HOME, at(-1, 0)), EndTurn]);
    play(&mut lost, &[EndTurn]);
    assert_eq!([end(&kept), end(&lost)], [None, Some((Team::Enemy, Ending::Overrun))]);
    assert_eq!(end(&taken("objective: Survive(1)")), Some((Team::Player, Ending::Objective)));
}

#[test]
fn a_beaten_remnant_yields_unless_it_has_a_leader_or_a_hope() {
    let after = |kills: usize, last: &str, rest: &str| {
        let (weak, last) =
            ([format!("{FOE}, hp: 1"), "team: Enemy, at: (1, 1), hp: 1".into()], format!("{FAR_FOE}, {last}"));
        let mut battle = field(&[HERO, "team: Player, at: (0, 1)", &weak[0], &weak[1], &last], rest);
        play(&mut battle, &[attack(HOME, NEXT), attack(at(0, 1), at(1, 1))][..kills]);
        play(&mut battle, &[EndTurn]);
        end(&battle)
    };
    let wave =
        r#"yields: true, triggers: [(when: Turn(5), then: [Spawn([(class: "foot", team: Enemy, at: (5, 0))])])]"#;
    assert_eq!(after(2, "", "yields: true"), Some((Team::Player, Ending::Yield)));
    let fights_on = [
        after(1, "", "yields: true"),
        after(2, r#"name: "Grimm""#, "yields: true"),
        after(2, "", wave),
        after(2, "", ""),
    ];
    assert_eq!(fights_on, [None; 4]);
}
