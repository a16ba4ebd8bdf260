//! An attack and its counter.

use super::Resolver;
use crate::battle::{Blow, Cure, Event, Orders, Stroke, Unit};
use crate::content::Trait;
use crate::hex::Hex;

impl Resolver<'_> {
    pub(super) fn attack(&mut self, from: Hex, target: Hex) {
        let Ok(forecast) = self.battle.board.forecast(from, from, target) else { return };
        self.face(from, from.toward(target));
        self.reveal(from);
        if let Some(counter) = forecast.counter.filter(|_| forecast.counter_first) {
            self.react(target, from);
            self.strike(target, from, counter, Stroke::Counter);
            if self.bury(from) {
                return;
            }
        }
        if self.strike(from, target, forecast.blow, Stroke::Attack) {
            for &(at, damage) in &forecast.splash {
                self.reveal(at);
                self.emit(Event::Struck { from, at, stroke: Stroke::Splash, blind: false, roll: None, damage });
                self.alert(at);
            }
            if self.has(from, Trait::Drain) {
                self.heal(from, Trait::Drain.amount(), Cure::Drain);
            }
        }
        let killed = self.bury(target);
        for &(at, _) in &forecast.splash {
            self.bury(at);
        }
        if killed || self.is_over() {
            return;
        }
        self.react(target, from);
        if let Some(counter) = forecast.counter.filter(|_| !forecast.counter_first) {
            self.strike(target, from, counter, Stroke::Counter);
            self.bury(from);
        }
    }

    fn has(&self, at: Hex, one: Trait) -> bool {
        self.unit(at).is_some_and(|unit| unit.stats.traits.has(one))
    }

    /// Says whether the blow hit. A certain hit or miss casts no die.
    fn strike(&mut self, from: Hex, at: Hex, blow: Blow, stroke: Stroke) -> bool {
        let roll = (1..100).contains(&blow.chance).then(|| self.roll(at, blow));
        if let Some(rig) = &mut self.rig {
            rig.blows.push(blow);
        }
        let hit = roll.unwrap_or(0) < blow.chance;
        self.emit(Event::Struck {
            from,
            at,
            stroke,
            blind: blow.blind,
            roll,
            damage: if hit { blow.damage } else { 0 },
        });
        hit
    }

    /// The next die, for a blow at the unit on `at`. Applying the blow's event moves the dice on.
    fn roll(&mut self, at: Hex, blow: Blow) -> u8 {
        let lethal = self.unit(at).is_some_and(|unit| unit.hp <= blow.damage) && !self.is_spared(at);
        self.rig.as_mut().map_or_else(|| self.battle.dice.clone().percent(), |rig| rig.roll(blow.chance, lethal))
    }

    fn react(&mut self, at: Hex, attacker: Hex) {
        self.alert(at);
        if self.unit(at).is_some_and(Unit::turns_when_struck) {
            self.face(at, at.toward(attacker));
        }
    }

    pub(super) fn alert(&mut self, at: Hex) {
        if self.unit(at).is_some_and(|unit| unit.orders != Orders::Hunt && unit.hp > 0) {
            self.emit(Event::Alerted { at });
        }
    }
}
