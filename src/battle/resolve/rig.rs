//! What stands in for the dice and the fog in a rehearsal.

use smallvec::SmallVec;

use crate::battle::{Blow, Event, Unit};
use crate::content::Team;
use crate::space::TokenId;

/// One die that a rehearsal cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::battle) struct Die {
    /// The chance of a hit, in percent.
    pub chance: u8,
    pub hit: bool,
    /// Whether a hit would kill.
    pub lethal: bool,
    /// The side of the unit that it is cast against, and what a hit would take from that unit.
    pub target: Team,
    pub damage: u16,
}

/// What has been done to one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::battle) struct Tally {
    /// The furthest that it has been below the hit points that it began with.
    pub damage: u16,
    /// How far below them it is now.
    pub net: i32,
    /// The enemies that have hurt it, and how many of their blows were blind.
    pub attackers: usize,
    pub blind: usize,
}

impl Tally {
    /// Counts an event that happens to the unit.
    pub fn count(&mut self, event: &Event) {
        match *event {
            Event::Struck { damage: damage @ 1.., blind, .. } => {
                self.net += i32::from(damage);
                self.blind += usize::from(blind);
            }
            Event::Hurt { damage, .. } => self.net += i32::from(damage),
            Event::Healed { amount, .. } => self.net -= i32::from(amount),
            _ => {}
        }
        self.damage = self.damage.max(self.net.max(0).try_into().unwrap_or(u16::MAX));
    }
}

/// Every blow hits, unless it is told to miss.
#[derive(Clone, Debug, Default)]
pub(in crate::battle) struct Rig {
    /// The dice that miss, by their order.
    pub(super) misses: SmallVec<[usize; 2]>,
    /// A unit that stays on its feet whatever it takes, so that all of that can be counted.
    pub(super) spared: Option<TokenId>,
    pub tally: Tally,
    pub dice: SmallVec<[Die; 2]>,
    /// Each attack and counter, in the order that they were struck. They are not kept if a unit is spared.
    pub blows: Vec<Blow>,
}

impl Rig {
    /// A rig that spares a unit, and goes on with a tally of what is done to it.
    pub fn sparing(unit: TokenId, tally: Tally) -> Self {
        Self { spared: Some(unit), tally, ..Self::default() }
    }

    /// A roll that makes the next die fall as planned.
    pub(super) fn roll(&mut self, blow: &Blow, target: &Unit, is_spared: bool) -> u8 {
        let (hit, lethal) = (!self.misses.contains(&self.dice.len()), target.hp <= blow.damage && !is_spared);
        self.dice.push(Die {
            chance: blow.chance,
            hit,
            lethal,
            target: target.team,
            damage: blow.damage.min(target.hp),
        });
        if hit { 0 } else { 99 }
    }
}
