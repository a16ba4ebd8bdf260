//! The keys that apply in each mode.

use super::offer::targets;
use super::warnings::claim;
use super::{BattleScreen, Hand, Mode};
use crate::battle::Deed;
use crate::hex::Hex;
use crate::tui::Action::{
    Ability, Advance, Back, Cells, Cones, Confirm, Danger, East, EndTurn, Help, Left, March, Next, NorthEast,
    NorthWest, Quit, Right, SouthEast, SouthWest, Undo, Watch, West,
};
use crate::tui::keys::Hint;

const FACE: Hint = (&[West, East, NorthWest, NorthEast, SouthWest, SouthEast], "face");
const HELP: Hint = (&[Help], "help");

impl BattleScreen {
    pub(super) fn mode_hints(&self) -> Vec<Hint> {
        let view = self.battlefield.view();
        let team_at = |at: Hex| view.unit(at).map(|unit| unit.team);
        let verb = |deed: Deed| match deed {
            Deed::Attack(_) => "attack",
            Deed::Heal(_) => "heal",
            Deed::Use { .. } => "use",
            Deed::Wait => "talk",
        };
        let mut hints: Vec<Hint> = match &self.mode {
            _ if self.next_change().is_none() && self.is_reading() => {
                vec![(&[Confirm], "next page"), (&[Back], "skip")]
            }
            _ if self.battlefield.overview => vec![(&[Back], "close")],
            _ if self.hand != Hand::Player => vec![(&[Watch], "take over"), (&[Quit], "quit")],
            _ if view.to_move() == view.side().other() => vec![(&[Confirm], "skip the enemy's turn")],
            Mode::Choosing if self.unspent() == 0 => {
                vec![(&[EndTurn], "end turn"), (&[Danger], "danger"), (&[Quit], "quit")]
            }
            Mode::Choosing => {
                let does =
                    if team_at(self.battlefield.cursor) == Some(view.side().other()) { "its reach" } else { "select" };
                vec![
                    (&[Confirm], does),
                    (&[Next], "next"),
                    (&[EndTurn], "end turn"),
                    (&[Advance], "advance all"),
                    (&[Danger], "danger"),
                    (&[Cones], "cones"),
                    (&[Cells], "size"),
                    (&[Quit], "quit"),
                ]
            }
            Mode::Moving { unit } => {
                let targets = targets(view, *unit);
                let does = if targets.contains(&self.battlefield.cursor) {
                    "aim"
                } else if self.battlefield.cursor == *unit {
                    "stay"
                } else {
                    "move"
                };
                vec![
                    (&[Confirm], does),
                    (&[March], "move and wait"),
                    (&[Back], "back"),
                    (&[Next], if targets.is_empty() { "next unit" } else { "next target" }),
                    (&[Danger], "danger"),
                ]
            }
            Mode::Targeting { unit, .. } => {
                let has_more = view.unit(*unit).is_some_and(|unit| view.ready_abilities(unit).count() > 1);
                let more = has_more.then_some((&[Ability][..], "next ability"));
                [(&[Confirm][..], "aim"), (&[Next], "next target")]
                    .into_iter()
                    .chain(more)
                    .chain([(&[Back][..], "back")])
                    .collect()
            }
            &Mode::Aiming { unit, target, deed, .. } => {
                let can_do_both =
                    view.talks().any(|pair| pair == (unit, target)) && team_at(target) == Some(view.side().other());
                let instead = can_do_both.then_some((&[Next][..], if deed == Deed::Wait { "attack" } else { "talk" }));
                [(&[Confirm][..], verb(deed))]
                    .into_iter()
                    .chain(instead)
                    .chain([(&[Left, Right][..], "other cell"), FACE, (&[Back], "back")])
                    .collect()
            }
            Mode::Acting { unit, deeds, choice, .. } => {
                let does = if deeds[*choice] == Deed::Wait {
                    claim(view, *unit).unwrap_or("wait")
                } else {
                    verb(deeds[*choice])
                };
                let next = if *choice + 2 == deeds.len() { "wait" } else { "target" };
                let others = (deeds.len() > 1).then_some((&[Next][..], next));
                [(&[Confirm][..], does)]
                    .into_iter()
                    .chain(others)
                    .chain([(&[Left, Right][..], "turn"), FACE, (&[Back], "back")])
                    .collect()
            }
        };
        if self.mode == Mode::Choosing
            && self.game.can_undo()
            && self.next_change().is_none()
            && !self.battlefield.overview
            && !self.is_reading()
        {
            hints.insert(hints.len().min(3), (&[Undo], "undo"));
        }
        if let Mode::Moving { unit } | Mode::Acting { unit, .. } = self.mode
            && view.unit(unit).is_some_and(|unit| view.ready_abilities(unit).next().is_some())
            && !self.battlefield.overview
        {
            hints.insert(1, (&[Ability], "ability"));
        }
        hints.push(HELP);
        hints
    }
}
