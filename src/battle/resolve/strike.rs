//! An attack and its counter.

use super::cause::Happening;
use super::resolver::Resolver;
use crate::battle::blow::Footing;
use crate::battle::{Blow, Board, Event, Stance, Stroke, Unit};
use crate::content::{Facts, Knack};
use crate::hex::Hex;
use crate::space::TokenId;

impl Resolver<'_> {
    /// If it `is_whole_deed`, no other effect follows it.
    pub(super) fn attack(&mut self, from: Hex, at: Hex, is_whole_deed: bool) {
        let board = self.board();
        let (Ok([striker, struck]), Some(attacker), Some(target)) =
            (board.engagement(from, from, at), self.id(from), self.id(at))
        else {
            return;
        };
        let blow = board.blow(striker, struck, Stroke::Attack);
        let has_triggers = striker.unit.stats.knacks.has_triggers || struck.unit.stats.knacks.has_triggers;
        let facts = has_triggers
            .then(|| Facts { blind: Some(blow.blind), ..Footing::between(striker, struck, Stroke::Attack).facts });
        let (is_answered, splash) = (Board::draws_counter(striker, &blow), board.splashes(striker, at));
        let is_answered_first =
            is_answered && struck.unit.stats.has(Knack::FirstStrike) && struck.unit.stats.reaches(from.distance(at));
        self.face(from, from.toward(at));
        self.reveal_pair(from, at);
        if is_answered_first {
            self.answer(target, attacker, true);
            if self.cell_of(attacker) != Some(from) || self.cell_of(target) != Some(at) {
                return;
            }
        }
        self.settling(|this| {
            let mut hurt = smallvec::SmallVec::<[TokenId; 4]>::from_slice(&[target]);
            if this.strike(from, at, blow, Stroke::Attack) {
                for (at, damage) in splash {
                    let Some(bystander) = this.id(at) else { continue };
                    this.reveal(at);
                    this.emit(Event::Struck { from, at, stroke: Stroke::Splash, blind: false, roll: None, damage });
                    this.alert(at);
                    hurt.push(bystander);
                }
                if let Some(facts) = facts {
                    this.settling(|this| this.note(Happening::Hit { attacker, target, facts }));
                }
            }
            hurt.into_iter().for_each(|id| this.bury(id));
        });
        if is_whole_deed && self.living(Some(target)).is_some() && self.ranks_thinned {
            // A splash may have decided the battle, and then no counter comes.
            self.conclude();
        }
        if !self.is_over() {
            self.answer(target, attacker, is_answered && !is_answered_first);
        }
    }

    /// A blow at a unit as it walks by. Neither of them turns.
    pub(super) fn waylay(&mut self, from: Hex, at: Hex) {
        let (Ok([striker, struck]), Some(target)) = (self.board().engagement(from, from, at), self.id(at)) else {
            return;
        };
        let blow = self.board().blow(striker, struck, Stroke::Reaction);
        self.reveal_pair(from, at);
        self.strike(from, at, blow, Stroke::Reaction);
        self.alert(at);
        self.bury(target);
    }

    /// The target wakes and turns toward its attacker. It counters if it `may`, and can reach from where both now are.
    fn answer(&mut self, target: TokenId, attacker: TokenId, may: bool) {
        let Some((at, from)) = self.cell_of(target).zip(self.cell_of(attacker)) else { return };
        self.alert(at);
        if self.unit(at).is_some_and(Unit::turns_when_struck) {
            self.face(at, at.toward(from));
        }
        let counter = |[target, attacker]: [Stance<'_>; 2]| self.board().counter(target, attacker);
        if let Some(counter) = may.then(|| self.board().engagement(at, at, from).ok().map(counter)).flatten() {
            self.settling(|this| {
                this.strike(at, from, counter, Stroke::Counter);
                this.bury(attacker);
            });
        }
    }

    /// Says whether the blow hit. A certain hit or miss casts no die.
    fn strike(&mut self, from: Hex, at: Hex, blow: Blow, stroke: Stroke) -> bool {
        let roll = (1..100).contains(&blow.chance).then(|| self.roll(at, &blow));
        let hit = roll.unwrap_or(0) < blow.chance;
        self.emit(Event::Struck {
            from,
            at,
            stroke,
            blind: blow.blind,
            roll,
            damage: if hit { blow.damage } else { 0 },
        });
        if let Some(rig) = self.rig.as_mut().filter(|rig| rig.spared.is_none()) {
            rig.blows.push(blow);
        }
        hit
    }

    /// The next die, for a blow at the unit on `at`. Applying the blow's event moves the dice on.
    fn roll(&mut self, at: Hex, blow: &Blow) -> u8 {
        let is_spared = self.is_spared(at);
        match self.rig.as_mut().zip(self.battle.board.unit(at)) {
            Some((rig, target)) => rig.roll(blow, target, is_spared),
            None => self.battle.dice.clone().percent(),
        }
    }
}
