//! Dialogue, visits, talks and abilities, as the player meets them on screen.

use hexmarch::hex::Hex;
use hexmarch::tui::Script;

use crate::field::{FAR_FOE, FOE, HOME, NEXT, field_map, spot};
use crate::helpers::{assets, at};

const ELIN: &str = r#"team: Player, at: (0, 0), name: "Elin", abilities: ["Shove", "Swap", "Dart"]"#;

/// A map that fits the screen whole.
const ROAD: &str = "shapes: [Line(start: (-9, 0), direction: Right, length: 13)],";

/// A player at the keyboard.
struct Player(Script);

impl Player {
    fn on(units: &[&str], rest: &str) -> Self {
        Self(Script::on_map(field_map(units, rest), assets()).unwrap())
    }

    #[track_caller]
    fn press(&mut self, keys: &str) -> &mut Self {
        self.0.play(keys).unwrap();
        self
    }

    fn point_at(&mut self, cell: Hex) -> &mut Self {
        self.press(&format!("goto:{},{}", cell.q, cell.r))
    }

    fn confirm(&mut self) -> &mut Self {
        self.press("enter")
    }

    fn select(&mut self, cell: Hex) -> &mut Self {
        self.point_at(cell).confirm()
    }

    fn next_ability(&mut self) -> &mut Self {
        self.press("a")
    }

    fn end_turn(&mut self) -> &mut Self {
        self.press("e y")
    }

    #[track_caller]
    fn sees(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.0.screen();
        assert!(texts.iter().all(|text| screen.contains(text)), "not all of {texts:?} are on:\n{screen}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        let screen = self.0.screen();
        assert!(!screen.contains(text), "`{text}` is on:\n{screen}");
        self
    }
}

#[test]
fn a_push_is_forecast_logged_and_undone() {
    let mut player = Player::on(&[ELIN, FOE], &spot(3, 0, r#"terrain: "wall""#));
    player.select(HOME).sees(&["a ability"]).next_ability().sees(&[
        "Shove: Drives an enemy",
        "Dummy is driven to",
        "Crash    2 dmg",
        "10 -> 8",
    ]);
    player.select(NEXT).confirm().sees(&[
        "Elin uses Shove on enemy dummy.",
        "Enemy dummy is driven to (2, 0).",
        "loses 2 in the crash",
    ]);
    player.point_at(HOME).sees(&["Shove (turn 3)"]).press("z").does_not_see("uses Shove").does_not_see("(turn 3)");
}

#[test]
fn a_swap_after_a_move_is_forecast_logged_and_undone_with_it() {
    let mut player = Player::on(&[ELIN, r#"team: Player, at: (3, 0), name: "Bram""#, FAR_FOE], ROAD);
    let before = player.0.screen();
    player
        .select(HOME)
        .next_ability()
        .sees(&["Shove: there is nobody to use it on."])
        .next_ability()
        .sees(&["Elin swaps to (3, 0)."]);
    player.confirm().confirm().sees(&["Elin moves to (2, 0).", "Elin changes places with Bram."]).press("z");
    assert_eq!(player.0.screen(), before);
}

#[test]
fn a_poison_is_forecast_shown_logged_and_explained() {
    let mut player = Player::on(&[ELIN, "team: Enemy, at: (3, 0), orders: Hold"], "");
    player.select(HOME).next_ability().next_ability().next_ability().sees(&["Dart     2 dmg", "Dummy: poison for 2"]);
    player
        .confirm()
        .confirm()
        .point_at(at(3, 0))
        .sees(&["Poison (2 turns)", "Holder"])
        .press("e")
        .sees(&["Enemy dummy loses 2 to poison."]);
    player.press("? backtab backtab").sees(&["Shove", "Changes places with an ally", "poison", "rests for 1 turn"]);
}

#[test]
fn dialogue_comes_in_pages_and_stays_in_the_log() {
    let scene = r#"triggers: [(when: Start, then: [Say(who: "Grimm", text: "Halt!"), Say(text: "Nobody halts."), Say(who: "Elin", text: "No.")])]"#;
    let mut player = Player::on(&[ELIN, FAR_FOE], scene);
    player.sees(&["+ Grimm", "Halt!", "next page"]).confirm().sees(&["+ Story", "Nobody halts."]).does_not_see("Halt!");
    player.press("esc").does_not_see("next page").press("g").sees(&["Grimm: Halt!", "Nobody halts.", "Elin: No."]);
}

#[test]
fn the_enemys_turn_and_the_result_wait_for_dialogue() {
    let last_words = r#"triggers: [(when: Dies("Elin"), then: [Say(who: "Elin", text: "Go on."), Lose("The line has ended.")]),
        (when: Wounded("Elin"), then: [Say(text: "She staggers.")])]"#;
    let mut player = Player::on(&[&format!("{ELIN}, hp: 6, attack: 0"), FOE, "team: Enemy, at: (1, -1)"], last_words);
    player.end_turn();
    player.sees(&["She staggers.", "Enemy's move"]).does_not_see("Elin falls").confirm();
    player.sees(&["Go on."]).does_not_see("Play again").confirm().sees(&[
        "Defeat",
        "The line has ended.",
        "Play again",
    ]);
}

#[test]
fn a_talk_is_marked_and_offered_before_an_attack() {
    let talk = &format!(r#"{ROAD} triggers: [(when: Talk("Elin", "Tobin"), then: [Join("Tobin")])]"#);
    let start = || Player::on(&[ELIN, r#"team: Enemy, at: (3, 0), name: "Tobin""#, FAR_FOE], talk);
    let mut player = start();
    player.sees(&[r#""<d""#]).select(HOME).select(at(3, 0)).sees(&["enter talk", "Elin will talk to Tobin"]);
    player
        .press("tab")
        .sees(&["enter attack"])
        .press("tab")
        .confirm()
        .sees(&["Tobin joins you."])
        .does_not_see("hits Tobin");
    start()
        .select(HOME)
        .select(at(2, 0))
        .sees(&["enter talk"])
        .confirm()
        .sees(&["Tobin joins you."])
        .does_not_see("hits Tobin");
}

#[test]
fn a_place_to_visit_is_marked_until_it_has_been() {
    let mut player = Player::on(&[ELIN, FAR_FOE], "triggers: [(when: Visit((2, 0)), then: [Give((attack: 1))])]");
    player
        .sees(&["[()]"])
        .select(HOME)
        .select(at(2, 0))
        .sees(&["enter visit"])
        .confirm()
        .sees(&["Elin gains +1 attack."]);
    player.press("z").sees(&["o undo"]).press("e").select(at(2, 0)).select(HOME).does_not_see("[()]");
}
