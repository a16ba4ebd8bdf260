//! Upper limits on single blows, for when the facing or the health of their target is still open.

use crate::battle::blow::Footing;
use crate::battle::combat::share;
use crate::battle::{Board, Stance, Stroke, Unit};
use crate::content::{Condition, Facts, Knack, Side};
use crate::hex::{Direction, Hex};

/// What is not yet settled about a blow.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    /// Allies may have come to back the striker.
    pub backers: bool,
    /// Other blows may have changed the target's health.
    pub health: bool,
}

impl Leeway {
    pub const ALL: Self = Self { backers: true, health: true };
}

impl Board {
    fn footing(&self, striker: Stance<'_>, target: Stance<'_>, stroke: Stroke, leeway: Leeway) -> Footing {
        let Footing { facts, backers } = Footing::between(striker, target, stroke);
        Footing {
            facts: Facts { wounded: facts.wounded.filter(|_| !leeway.health), ..facts },
            backers: if leeway.backers { self.setup.tables.with_terms(Side::Allies) } else { backers },
        }
    }

    /// The damage of a blow for each way that its target could face. It is 0 if an attack cannot hit.
    pub(super) fn damage_by_facing(
        &self,
        striker: Stance<'_>,
        target: Stance<'_>,
        stroke: Stroke,
        leeway: Leeway,
    ) -> [u16; 6] {
        // Whether a cell is near enough and in the open does not depend on the facing.
        let could_see =
            [striker.at, striker.start].map(|cell| self.is_within_sight(target, cell).then(|| cell - target.at));
        let (footing, mut known) = (self.footing(striker, target, stroke, leeway), [[None; 2]; 2]);
        Direction::ALL.map(|facing| {
            let (cone, ahead) = (target.unit.stats.cone(facing), Stance { facing, ..target }.has_ahead(striker.at));
            let blind = stroke == Stroke::Attack && !could_see.into_iter().flatten().any(|offset| cone.spans(offset));
            *known[usize::from(blind)][usize::from(ahead)].get_or_insert_with(|| {
                let facts = Facts { blind: Some(blind), ahead: Some(ahead), ..footing.facts };
                let (damage, chance) = self.weigh(striker, target, Footing { facts, ..footing }, drop);
                if chance > 0 || stroke == Stroke::Splash { damage } else { 0 }
            })
        })
    }

    /// No blow from this stance is harder on the target than this, whichever way it faces.
    pub(super) fn hardest_blow(&self, striker: Stance<'_>, target: Stance<'_>, stroke: Stroke, leeway: Leeway) -> u16 {
        let footing = self.footing(striker, target, stroke, leeway);
        let facts = Facts { blind: (stroke != Stroke::Attack).then_some(false), ahead: None, ..footing.facts };
        self.weigh(striker, target, Footing { facts, ..footing }, drop).0
    }

    /// Whether the counter of `target` could kill an attacker.
    pub(super) fn counter_could_kill(&self, target: Stance<'_>, attacker: Stance<'_>) -> bool {
        // Potions on its way only add to its hit points.
        target.unit.stats.reaches(target.at.distance(attacker.at))
            && (self.setup.has_spikes
                || self.hardest_blow(target, attacker, Stroke::Counter, Leeway::ALL) >= attacker.hp)
    }

    /// No splash from an attacker is harder on a bystander than this.
    pub(super) fn hardest_splash(&self, attacker: Stance<'_>, bystander: Stance<'_>) -> u16 {
        let percent = self.splash_percent(attacker.unit, true).unwrap_or(0);
        share(self.hardest_blow(attacker, bystander, Stroke::Splash, Leeway::ALL), percent)
    }

    /// Whether an attack from `from` is sure to be struck and able to hit, whichever way its target faces.
    pub(super) fn blow_can_land(&self, striker: &Unit, from: Hex, target: Stance<'_>) -> bool {
        !target.unit.stats.has(Knack::FirstStrike)
            && !self
                .damage_by_facing(Stance::new(striker, from), target, Stroke::Attack, Leeway::default())
                .contains(&0)
    }

    /// Whether a blow that `unit` deals, takes or backs could depend on its target's health.
    pub(super) fn minds_health(&self, unit: &Unit) -> bool {
        let terms = unit.stats.traits.iter().flat_map(|place| &self.setup.tables.traits()[place].terms);
        terms.flat_map(|term| &term.conditions).any(|condition| *condition.core() == Condition::Wounded)
    }
}

/// No attack of `foe` is harder on `victim` than this, wherever the two have been put.
pub(super) fn hardest_anywhere(board: &Board, foe: &Unit, victim: &Unit) -> u16 {
    // No terrain shelters a unit that is off the map. Higher ground is added after.
    let nowhere = Hex::new(i32::MAX / 2, 0);
    let leeway = Leeway { backers: board.units_of(foe.team).any(|(_, unit)| unit.backs_allies()), health: true };
    let hardest = |start: Hex| {
        let (striker, target) = (Stance { start, ..Stance::new(foe, nowhere) }, Stance::new(victim, nowhere));
        [Stroke::Attack, Stroke::Splash].map(|stroke| board.hardest_blow(striker, target, stroke, leeway))
    };
    [nowhere, Hex::ORIGIN].into_iter().flat_map(hardest).max().unwrap_or(0) + 1
}
