//! The forecast of an attack. Resolving one only rolls the dice against it.

use smallvec::SmallVec;

use super::{Board, Refusal, Stroke, Unit};
use crate::content::{MoveType, Trait, Traits};
use crate::hex::{Cone, Direction, Hex};
use crate::space::{Exposure, Field};

/// What a blind blow adds.
pub const BLIND_BONUS: u16 = 3;
/// What cover takes off the hit chance.
pub const COVER_PENALTY: u8 = 20;

/// A unit where it stands, or where it might.
#[derive(Clone, Copy, Debug)]
pub struct Stance<'a> {
    /// The unit.
    pub unit: &'a Unit,
    /// Its cell.
    pub at: Hex,
    /// Where it looks.
    pub facing: Direction,
    /// Where it began its move.
    pub start: Hex,
    /// Its hit points.
    pub hp: u16,
}

impl<'a> Stance<'a> {
    /// `unit` on `at`, with the facing, the start and the hit points that it has now.
    pub const fn new(unit: &'a Unit, at: Hex) -> Self {
        Self { unit, at, facing: unit.facing, start: unit.start, hp: unit.hp }
    }

    fn has(self, one: Trait) -> bool {
        self.unit.stats.traits.has(one)
    }

    fn has_ahead(self, cell: Hex) -> bool {
        Cone::clamped(self.facing, 1, 0).spans(cell - self.at)
    }

    fn ran_up(self) -> bool {
        self.start.distance(self.at) >= Trait::RUN_UP
    }
}

/// What the target's facing and the striker's allies mean for a blow.
#[derive(Clone, Copy)]
struct Footing {
    blind: bool,
    /// Whether it comes from straight ahead of the target.
    ahead: bool,
    /// Whether an ally next to the striker spurs it on.
    backed: bool,
}

/// One blow, and the terms that make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "each is an independent term of the sum")]
pub struct Blow {
    /// What it takes if it hits.
    pub damage: u16,
    /// Its chance to hit, in percent.
    pub chance: u8,
    /// Whether it comes from the blind side.
    pub blind: bool,
    /// The striker's attack.
    pub attack: u8,
    /// The defence that counts.
    pub defence: u8,
    /// The defence of the target's terrain.
    pub terrain_defence: u8,
    /// What the target's terrain takes off the chance.
    pub avoid: u8,
    /// Whether it comes from higher ground.
    pub from_above: bool,
    /// Whether the line passes cover.
    pub cover: bool,
    /// The traits that add to it.
    pub bonuses: Traits,
    /// Whether the target's shield takes from it.
    pub shielded: bool,
}

/// Everything that an attack can do.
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

impl Board {
    /// Whether a cell is in a stance's cone as it is drawn: within its angle and its sight, and not behind a wall.
    #[inline]
    pub fn watches(&self, watcher: Stance<'_>, cell: Hex) -> bool {
        watcher.unit.stats.cone(watcher.facing).spans(cell - watcher.at) && self.is_within_sight(watcher, cell)
    }

    /// Whether a stance would see a cell if it looked that way.
    #[inline]
    fn is_within_sight(&self, watcher: Stance<'_>, cell: Hex) -> bool {
        watcher.at.distance(cell) <= watcher.unit.stats.sight.into()
            && self.ground().line(watcher.at, cell) != Exposure::Blocked
    }

    /// Whether an attacker that began its move on `start` and strikes from `from` is on the target's blind side.
    #[inline]
    pub fn is_blind(&self, target: Stance<'_>, start: Hex, from: Hex) -> bool {
        !self.watches(target, from) && !self.watches(target, start)
    }

    /// Whether the weapon of `unit`, on `from`, reaches `target` along an unblocked line.
    #[inline]
    pub fn in_range(&self, unit: &Unit, from: Hex, target: Hex) -> bool {
        unit.stats.reaches(from.distance(target)) && self.ground().line(from, target) != Exposure::Blocked
    }

    /// What would happen if the unit on `attacker` struck `target` from the cell `from`.
    pub fn forecast(&self, attacker: Hex, from: Hex, target: Hex) -> Result<Forecast, Refusal> {
        let unit = self.unit(attacker).ok_or(Refusal::NoUnit(attacker))?;
        let foe = self.unit(target).filter(|foe| foe.team != unit.team).ok_or(Refusal::NoTarget(target))?;
        if !unit.stats.reaches(from.distance(target)) {
            return Err(Refusal::OutOfRange);
        }
        if !self.in_range(unit, from, target) {
            return Err(Refusal::LineBlocked);
        }
        Ok(self.exchange(Stance::new(unit, from), Stance::new(foe, target)))
    }

    /// The forecast between any two stances, in range or not.
    pub fn exchange(&self, attacker: Stance<'_>, target: Stance<'_>) -> Forecast {
        let blow = self.blow(attacker, target, Stroke::Attack);
        let slips_away = attacker.has(Trait::Skirmish) && attacker.ran_up();
        let replies = !blow.blind && !slips_away && target.unit.stats.reaches(attacker.at.distance(target.at));
        let engaged = Stance { facing: attacker.at.toward(target.at), ..attacker };
        let counter = replies.then(|| self.blow(target, engaged, Stroke::Counter));

        let mut splash = SmallVec::new();
        for at in target.at.neighbors().into_iter().filter(|_| attacker.unit.splashes()) {
            let other = self.unit(at).filter(|other| other.team != attacker.unit.team);
            let damage = other.and_then(|other| self.splash(attacker, target.at, Stance::new(other, at)));
            splash.extend(damage.map(|damage| (at, damage)));
        }
        Forecast {
            blow,
            seen_coming: !blow.blind && !self.watches(target, attacker.at),
            counter,
            counter_first: replies && target.has(Trait::FirstStrike),
            splash,
        }
    }

    /// What a hit on the cell `target` does to a `bystander` next to it, if anything.
    pub(super) fn splash(&self, attacker: Stance<'_>, target: Hex, bystander: Stance<'_>) -> Option<u16> {
        let damage = || self.blow(attacker, bystander, Stroke::Splash).damage;
        if attacker.has(Trait::Line) && bystander.at == target + attacker.at.toward(target) {
            Some(damage())
        } else {
            attacker.has(Trait::Blast).then(|| damage().div_ceil(2))
        }
    }

    /// One blow between any two stances, in range or not.
    pub fn blow(&self, striker: Stance<'_>, target: Stance<'_>, stroke: Stroke) -> Blow {
        let attacking = stroke == Stroke::Attack;
        let mut beside = striker.at.neighbors().into_iter().filter_map(|at| self.unit(at));
        let backs =
            |ally: &Unit| ally.backs_allies() && ally.team == striker.unit.team && !std::ptr::eq(ally, striker.unit);
        let footing = Footing {
            blind: attacking && self.is_blind(target, striker.start, striker.at),
            ahead: target.has_ahead(striker.at),
            backed: attacking && beside.any(backs),
        };
        self.blow_with(striker, target, stroke, footing)
    }

    /// The damage of an attack for each way that its target could face. It is 0 if the attack cannot hit.
    pub(super) fn damage_by_facing(&self, striker: Stance<'_>, target: Stance<'_>, backed: bool) -> [u16; 6] {
        // Whether a cell is near enough and in the open does not depend on the facing.
        let in_sight = |cell: Hex| self.is_within_sight(target, cell);
        let could_see = [striker.at, striker.start].map(|cell| in_sight(cell).then(|| cell - target.at));
        let mut known = [[None; 2]; 2];
        Direction::ALL.map(|facing| {
            let (cone, target) = (target.unit.stats.cone(facing), Stance { facing, ..target });
            let blind = !could_see.into_iter().flatten().any(|offset| cone.spans(offset));
            let footing = Footing { blind, ahead: target.has_ahead(striker.at), backed };
            *known[usize::from(footing.blind)][usize::from(footing.ahead)].get_or_insert_with(|| {
                let blow = self.blow_with(striker, target, Stroke::Attack, footing);
                if blow.chance > 0 { blow.damage } else { 0 }
            })
        })
    }

    /// No attack from this stance is harder on the target than this, whichever way it faces.
    pub(super) fn hardest_attack(&self, striker: Stance<'_>, target: Stance<'_>, backed: bool) -> u16 {
        self.blow_with(striker, target, Stroke::Attack, Footing { blind: true, ahead: false, backed }).damage
    }

    /// Whether the counter of `target` could kill an attacker.
    pub(super) fn counter_could_kill(&self, target: Stance<'_>, attacker: Stance<'_>) -> bool {
        let counter =
            || self.blow_with(target, attacker, Stroke::Counter, Footing { blind: false, ahead: false, backed: false });
        // Potions on its way only add to its hit points.
        target.unit.stats.reaches(target.at.distance(attacker.at))
            && (self.setup.has_spikes || counter().damage >= attacker.hp)
    }

    /// No splash from an attacker is harder on a bystander than this.
    pub(super) fn hardest_splash(&self, attacker: Stance<'_>, bystander: Stance<'_>) -> u16 {
        let turned_away = Stance { facing: attacker.at.toward(bystander.at), ..bystander };
        let damage = self.blow(attacker, turned_away, Stroke::Splash).damage;
        if attacker.has(Trait::Line) { damage } else { damage.div_ceil(2) }
    }

    /// Whether an attack from `from` is sure to be struck and able to hit, whichever way its target faces.
    pub(super) fn blow_can_land(&self, striker: &Unit, from: Hex, target: Stance<'_>) -> bool {
        let head_on = Stance { facing: target.at.toward(from), ..target };
        !target.has(Trait::FirstStrike) && self.blow(Stance::new(striker, from), head_on, Stroke::Attack).chance > 0
    }

    fn blow_with(&self, striker: Stance<'_>, target: Stance<'_>, stroke: Stroke, footing: Footing) -> Blow {
        let (stats, blind) = (&striker.unit.stats, footing.blind);
        let bonuses = Self::bonuses(striker, target, stroke, blind).with(Trait::Rally, footing.backed);
        let [above, below] = [striker.at, target.at].map(|at| self.ground().field(at));
        let from_above = above.map(Field::height) > below.map(Field::height);
        // Terrain shelters only those who stand on it.
        let shelter = below.filter(|_| target.unit.stats.move_type != MoveType::Flying).map(|f| self.terrain_of(f));
        let (terrain_defence, avoid) = shelter.map_or((0, 0), |terrain| (terrain.defence, terrain.avoid));
        let cover = striker.at.distance(target.at) > 1 && self.ground().line(striker.at, target.at) == Exposure::Cover;
        let defence = if striker.has(Trait::Pierce) { 0 } else { target.unit.stats.defence };
        let shielded = target.has(Trait::Shield) && footing.ahead;

        let gain = u16::from(stats.attack)
            + u16::from(from_above)
            + u16::from(blind) * BLIND_BONUS
            + bonuses.iter().map(Trait::amount).sum::<u16>();
        let loss = u16::from(defence) + u16::from(terrain_defence) + u16::from(shielded) * Trait::Shield.amount();
        let aim = stats.hit.saturating_sub(avoid).saturating_sub(u8::from(cover) * COVER_PENALTY).min(100);
        Blow {
            damage: gain.saturating_sub(loss).max(1),
            chance: if blind { 100 } else { aim },
            blind,
            attack: stats.attack,
            defence,
            terrain_defence,
            avoid,
            from_above,
            cover,
            bonuses,
            shielded,
        }
    }

    fn bonuses(striker: Stance<'_>, target: Stance<'_>, stroke: Stroke, blind: bool) -> Traits {
        let (attacking, move_type) = (stroke == Stroke::Attack, target.unit.stats.move_type);
        let applies = |one: &Trait| match one {
            Trait::AntiAir => move_type == MoveType::Flying,
            Trait::AntiHorse => move_type == MoveType::Cavalry,
            Trait::AntiArmor => move_type == MoveType::Armor,
            Trait::Backstab => blind,
            Trait::Charge => attacking && striker.ran_up(),
            Trait::Finisher => attacking && 2 * target.hp <= target.unit.stats.max_hp,
            Trait::Riposte => stroke == Stroke::Counter,
            _ => false,
        };
        striker.unit.stats.traits.iter().filter(applies).collect()
    }

    /// Whether the unit on `actor` could strike or heal `target` from the cell `from`.
    pub fn can_act_on(&self, actor: Hex, from: Hex, target: Hex) -> bool {
        self.forecast(actor, from, target).is_ok() || self.healing(actor, from, target).is_ok()
    }

    /// The hit points that the unit on `healer` would restore to `patient` from the cell `from`.
    pub fn healing(&self, healer: Hex, from: Hex, patient: Hex) -> Result<u16, Refusal> {
        let unit = self.unit(healer).ok_or(Refusal::NoUnit(healer))?;
        let ally = self.unit(patient).filter(|ally| ally.team == unit.team && patient != healer);
        let ally = ally.ok_or(Refusal::NoTarget(patient))?;
        if unit.stats.heal == 0 {
            Err(Refusal::NotAHealer)
        } else if ally.wounds() == 0 {
            Err(Refusal::Unhurt)
        } else if from.distance(patient) > unit.stats.range.1.into() {
            Err(Refusal::OutOfRange)
        } else if self.ground().line(from, patient) == Exposure::Blocked {
            Err(Refusal::LineBlocked)
        } else {
            Ok(ally.wounds().min(unit.stats.heal.into()))
        }
    }
}
