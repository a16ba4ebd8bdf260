//! What the player is asked before something is given up.

use super::grammar::counted;
use crate::game::Slot;
use crate::game::flow::Unfinished;

pub struct Wording {
    pub title: &'static str,
    pub text: String,
    pub yes: &'static str,
    pub no: &'static str,
}

const NOT_YET: &str = "Not yet";
const START_ANEW: &str = "Start anew";

pub fn end_turn(unspent: usize) -> Wording {
    let text = format!("{} {} not finished.", counted(unspent, "unit"), if unspent == 1 { "has" } else { "have" });
    Wording { title: "End the turn?", text, yes: "End the turn", no: NOT_YET }
}

pub fn rewind(turn: u32) -> Wording {
    let text = format!("Go back to the start of turn {turn}? Each battle has one rewind.");
    Wording { title: "Rewind?", text, yes: "Rewind", no: NOT_YET }
}

pub fn hand_over() -> Wording {
    let text = "It moves your squad until you take over again, and those who die stay dead.".into();
    Wording { title: "Hand the run to a bot?", text, yes: "Hand over", no: NOT_YET }
}

fn start_anew(slot: Slot, text: &str) -> Wording {
    let title = match slot {
        Slot::Run => "Start a new run?",
        Slot::Scenario => "Start a new scenario?",
        Slot::Campaign(_) => "Start the campaign anew?",
        Slot::Play | Slot::Map(_) => "Start a new battle?",
    };
    Wording { title, text: text.into(), yes: START_ANEW, no: NOT_YET }
}

pub fn replace_game(slot: Slot) -> Wording {
    start_anew(slot, "The one in progress will be lost.")
}

pub fn replace_unreadable(slot: Slot) -> Wording {
    start_anew(slot, "The saved one cannot be read. Its file will be kept under another name.")
}

pub fn go_on(battle: &Unfinished) -> Wording {
    let mut text = if battle.is_lost {
        format!("You lost on turn {}, and still have the rewind.", battle.turn)
    } else {
        format!("You left this map on turn {}.", battle.turn)
    };
    if battle.map_has_changed {
        text += " The map has changed since; the battle goes on with the old one.";
    } else if battle.tables_have_changed {
        text += " The tables have changed since; the battle goes on with the old ones.";
    }
    if battle.slot != Slot::Play {
        text += " If you start anew, it is lost.";
    }
    Wording { title: "Go on with the unfinished battle?", text, yes: "Continue", no: START_ANEW }
}

pub fn go_on_with_campaign(chapter: usize, has_changed: bool) -> Wording {
    let change = if has_changed { " Its files have changed since; it goes on as it was written then." } else { "" };
    let text = format!("You have come to chapter {chapter}.{change}");
    Wording { title: "Go on with the campaign?", text, yes: "Continue", no: START_ANEW }
}
