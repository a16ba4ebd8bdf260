//! The one place that decides whether a battle is over.

use super::cause::{Claim, Happening};
use super::resolver::Resolver;
use crate::battle::{Ending, Event};
use crate::content::{Objective, Team, UnitSpec};
use crate::data::same_name;
use crate::hex::Hex;

/// The enemy is beaten once it has lost so many units for each that it has left, and faces as many.
const HOPELESS_ODDS: usize = 2;

/// Of the reasons to end that one moment brings, the lowest decides.
const fn precedence(claim: &Claim) -> u8 {
    match (claim.outcome.ending, claim.outcome.winner) {
        (Ending::Story, _) => 0,
        (Ending::Fallen, _) => 1,
        (Ending::Objective, _) => 2,
        (_, Team::Enemy) => 3,
        (_, Team::Player) => 4,
    }
}

impl Resolver<'_> {
    /// Settles all that waits, and ends the battle if it is decided.
    pub(super) fn conclude(&mut self) {
        self.settle();
        let Some(first) = self.verdict().filter(|_| !self.is_over() && !self.board().setup.sandbox) else { return };
        if first.outcome.winner == Team::Player {
            self.note(Happening::Won);
            self.settle();
        }
        // The story has the last word.
        let last_word = self.claims.drain(..).find(|claim| claim.outcome.ending == Ending::Story);
        let Claim { outcome, text } = last_word.unwrap_or(first);
        if let Some(text) = text.filter(|text| !text.trim().is_empty()) {
            self.emit(Event::Concluded { text });
        }
        self.emit(Event::Ended { outcome });
    }

    fn verdict(&mut self) -> Option<Claim> {
        if std::mem::take(&mut self.ranks_thinned) && !self.board().is_partial {
            let is_gone = |team: Team| self.board().units_of(team).next().is_none() && !self.is_due(team, |_| true);
            let has_escaped = self.board().escaped > 0 && matches!(self.board().setup.objective, Objective::Escape(_));
            match (is_gone(Team::Player), is_gone(Team::Enemy)) {
                _ if self.has_defeated_targets() => self.claim(Team::Player, Ending::Objective, None),
                (true, _) if has_escaped && self.battle.ledger.last_escaped => {
                    self.claim(Team::Player, Ending::Objective, None);
                }
                (true, _) if has_escaped => self.claim(Team::Enemy, Ending::LeftBehind, None),
                (true, _) => self.claim(Team::Enemy, Ending::Rout, None),
                (_, true) if self.could_be_a_rout() => self.claim(Team::Player, Ending::Rout, None),
                _ => {}
            }
        }
        self.claims.drain(..).min_by_key(precedence)
    }

    fn is_due(&self, team: Team, wanted: impl Fn(&UnitSpec) -> bool) -> bool {
        self.battle.plot.as_ref().is_some_and(|plot| plot.due(team, self.board()).any(wanted))
    }

    /// A field that has never had an enemy is not won by that, unless nothing else could ever win it.
    fn could_be_a_rout(&self) -> bool {
        let board = self.board();
        self.battle.ledger.enemy_losses > 0
            || (board.setup.objective == Objective::Rout
                && self.battle.plot.as_ref().is_some_and(|plot| !plot.has_more_in_store(board)))
    }

    fn has_defeated_targets(&self) -> bool {
        let objective = &self.board().setup.objective;
        let Objective::Defeat(name) = objective else { return false };
        self.battle.ledger.has_defeated(name)
            && !self.board().units().any(|(_, unit)| objective.targets(unit))
            && !self.is_due(Team::Enemy, |unit| unit.own_name().is_some_and(|own| same_name(own, name)))
    }

    /// One of the player's units that has finished on the objective's cell takes it, or leaves by it.
    pub(super) fn claim_objective(&mut self, at: Hex) {
        let setup = &self.board().setup;
        if setup.sandbox || !setup.is_goal(at) || self.unit(at).is_none_or(|unit| unit.team != Team::Player) {
            return;
        }
        if matches!(setup.objective, Objective::Escape(_)) {
            self.emit(Event::Escaped { at });
            self.ranks_thinned = true;
        } else {
            self.claim(Team::Player, Ending::Objective, None);
        }
    }

    /// When the player has moved, the enemy may still stand on a cell that had to be held, or be beaten.
    pub(super) fn claim_the_field(&mut self) {
        let board = self.board();
        if board.intruders().next().is_some() {
            self.claim(Team::Enemy, Ending::Overrun, None);
        } else if board.setup.yields && self.is_beaten() {
            self.claim(Team::Player, Ending::Yield, None);
        }
    }

    fn is_beaten(&self) -> bool {
        let [ours, left] = Team::ALL.map(|team| self.board().units_of(team).count());
        left > 0
            && HOPELESS_ODDS * left <= ours.min(self.battle.ledger.enemy_losses)
            && self.board().units_of(Team::Enemy).all(|(_, unit)| unit.name.is_none())
            && !self.is_due(Team::Enemy, |_| true)
    }

    /// When the enemy has moved, the player may have held out, or run out of time.
    pub(super) fn claim_time(&mut self) {
        let (setup, turn) = (&self.board().setup, self.board().turn);
        if matches!(setup.objective, Objective::Survive(turns) if turn >= turns) {
            self.claim(Team::Player, Ending::Objective, None);
        } else if setup.turn_limit == Some(turn) {
            self.claim(Team::Enemy, Ending::OutOfTime, None);
        }
    }
}
