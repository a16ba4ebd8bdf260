//! What is said of each role, in a unit's panel and in the help.

use super::grammar::counted;
use crate::battle::{LEASH, Orders, Role, Unit};
use crate::tui::widgets::text::clean;

pub const fn name(role: Role) -> &'static str {
    match role {
        Role::Charger => "Charger",
        Role::Shooter => "Shooter",
        Role::Mender => "Mender",
        Role::Holder => "Holder",
        Role::Defender => "Defender",
        Role::Bodyguard => "Bodyguard",
        Role::Sleeper => "Sleeper",
        Role::Patrol => "Patrol",
    }
}

pub fn meaning(role: Role) -> String {
    let leash = counted(LEASH as usize, "cell");
    match role {
        Role::Charger => {
            "Gathers with the others just out of your reach, comes on with them, and strikes whenever it can.".into()
        }
        Role::Shooter => "Shoots whenever it can, from where it is hardest to get at.".into(),
        Role::Mender => "Follows the others, and heals or rouses them.".into(),
        Role::Holder => "Never leaves its cell, but turns and strikes. It can be pushed or pulled off it.".into(),
        Role::Defender => format!("Keeps within {leash} of its post, and strikes whatever it can from there."),
        Role::Bodyguard => format!("Keeps within {leash} of the unit that it guards, and hunts once that has fallen."),
        Role::Sleeper => {
            "Stands still until it sees or hears you, or is struck. Its group wakes with it, unless one blow fells it."
                .into()
        }
        Role::Patrol => "Walks its round until it is alerted, as a sleeper is.".into(),
    }
}

/// A unit's role in a line or two. One that is no bot's does as it is told, unless it cannot move.
pub fn of_unit(unit: &Unit, is_a_bots: bool) -> String {
    let group = unit.group.as_deref().map(|group| format!("wakes with {}", clean(group)));
    let detail = match (&unit.orders, unit.role()) {
        (_, Role::Holder) => "never moves".into(),
        _ if !is_a_bots => return String::new(),
        (Orders::Defend(post), _) => format!("by {post}"),
        (Orders::Protect(ward), _) if !ward.is_empty() => format!("by {}", clean(ward)),
        (_, Role::Sleeper | Role::Patrol) => group.unwrap_or_else(|| "not alert".into()),
        (_, Role::Charger) => "closes in".into(),
        (_, Role::Shooter) => "keeps range".into(),
        (_, Role::Mender) => "tends allies".into(),
        (_, Role::Bodyguard | Role::Defender) => "keeps close".into(),
    };
    format!("{}: {detail}", name(unit.role()))
}
