//! An exchange: the attack, the splash of it, and the counter.

use smallvec::SmallVec;

use super::{Blow, Board, Refusal, Stance, Stroke, Unit};
use crate::content::{Knack, Spill};
use crate::hex::Hex;
use crate::space::Exposure;

/// The blows of an attack. A [`Preview`](super::Preview) also has all that they set off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The attack itself.
    pub blow: Blow,
    /// Whether it would have been blind, had the attacker not begun its move inside the target's cone.
    pub seen_coming: bool,
    /// The target's reply, if it lives to make one.
    pub counter: Option<Blow>,
    /// Whether the reply comes before the attack.
    pub counter_first: bool,
    /// The other enemies that a hit hurts, and by how much.
    pub splash: SmallVec<[(Hex, u16); 2]>,
}

/// A share of some damage, rounded up.
pub(super) fn share(damage: u16, percent: u8) -> u16 {
    (u32::from(damage) * u32::from(percent)).div_ceil(100).try_into().unwrap_or(u16::MAX)
}

impl Board {
    /// Whether the weapon of `unit`, on `from`, reaches `target` along an unblocked line.
    #[inline]
    pub fn in_range(&self, unit: &Unit, from: Hex, target: Hex) -> bool {
        unit.stats.reaches(from.distance(target)) && self.ground().line(from, target) != Exposure::Blocked
    }

    /// The two stances of an attack by the unit on `attacker` from the cell `from`, if it is allowed.
    pub(super) fn engagement(&self, attacker: Hex, from: Hex, target: Hex) -> Result<[Stance<'_>; 2], Refusal> {
        let unit = self.unit(attacker).ok_or(Refusal::NoUnit(attacker))?;
        let foe = self.unit(target).filter(|foe| foe.team != unit.team).ok_or(Refusal::NoTarget(target))?;
        if !unit.stats.reaches(from.distance(target)) {
            return Err(Refusal::OutOfRange);
        }
        if !self.in_range(unit, from, target) {
            return Err(Refusal::LineBlocked);
        }
        Ok([Stance::new(unit, from), Stance::new(foe, target)])
    }

    /// What would happen if the unit on `attacker` struck `target` from the cell `from`.
    pub fn forecast(&self, attacker: Hex, from: Hex, target: Hex) -> Result<Forecast, Refusal> {
        self.engagement(attacker, from, target).map(|[attacker, target]| self.exchange(attacker, target))
    }

    /// The forecast between any two stances, in range or not.
    pub fn exchange(&self, attacker: Stance<'_>, target: Stance<'_>) -> Forecast {
        let blow = self.blow(attacker, target, Stroke::Attack);
        let replies =
            Self::draws_counter(attacker, &blow) && target.unit.stats.reaches(attacker.at.distance(target.at));
        Forecast {
            seen_coming: !blow.blind && !self.watches(target, attacker.at),
            blow,
            counter: replies.then(|| self.counter(target, attacker)),
            counter_first: replies && target.unit.stats.has(Knack::FirstStrike),
            splash: self.splashes(attacker, target.at),
        }
    }

    /// Whether an attack is answered by a target that can reach the attacker.
    pub(crate) fn draws_counter(attacker: Stance<'_>, attack: &Blow) -> bool {
        !(attack.blind || (attacker.unit.stats.has(Knack::Skirmish) && attacker.ran_up()))
    }

    pub(crate) fn counter(&self, target: Stance<'_>, attacker: Stance<'_>) -> Blow {
        self.blow(target, Stance { facing: attacker.at.toward(target.at), ..attacker }, Stroke::Counter)
    }

    /// The enemies that a hit on the cell `target` also hurts, and by how much.
    pub(super) fn splashes(&self, attacker: Stance<'_>, target: Hex) -> SmallVec<[(Hex, u16); 2]> {
        if !attacker.unit.splashes() {
            return SmallVec::new();
        }
        let caught = |at: Hex| {
            let other = self.unit(at).filter(|other| other.team != attacker.unit.team)?;
            let percent = self.splash_percent(attacker.unit, at == target + attacker.at.toward(target))?;
            Some((at, share(self.blow(attacker, Stance::new(other, at), Stroke::Splash).damage, percent)))
        };
        target.neighbors().into_iter().filter_map(caught).collect()
    }

    /// The share of a unit's blow that an enemy next to its target takes, if it takes any.
    pub(super) fn splash_percent(&self, unit: &Unit, is_behind: bool) -> Option<u8> {
        let splashes = unit.stats.traits.iter().filter_map(|place| self.setup.tables.traits()[place].splash);
        splashes.filter(|splash| is_behind || splash.on == Spill::Around).map(|splash| splash.percent).max()
    }
}
