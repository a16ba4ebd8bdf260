//! The most that some effects could do, as far as that can be told without playing them.

use crate::battle::{Board, CRASH, Unit};
use crate::content::{Effect, EntrySet, Gift, Moment, Stat, Tables, Trigger, Whom, each_effect};
use crate::hex::Hex;

/// What some effects could do, at the most.
#[derive(Clone, Copy, Default)]
pub(super) struct Potency {
    /// The damage to any one unit, blows aside.
    pub harm: u32,
    /// The part of that which comes at once, and not as the next turn begins.
    pub at_once: u32,
    /// How many attacks they make.
    pub strikes: u32,
    /// How many cells they move any one unit.
    pub shifts: u32,
    /// How far beyond their subject they act.
    pub spread: u32,
    /// The attack that they could add to a unit, with the defence that they could take from one.
    pub edge: u32,
    /// Whether they change where units can go or see, so that only distances can be trusted.
    pub reshapes: bool,
    /// Whether they could bring more turns or more triggers, so that no limit is known.
    pub is_boundless: bool,
}

impl Potency {
    pub fn and(self, other: Self) -> Self {
        Self {
            harm: self.harm.saturating_add(other.harm),
            at_once: self.at_once.saturating_add(other.at_once),
            strikes: self.strikes.saturating_add(other.strikes),
            shifts: self.shifts.saturating_add(other.shifts),
            spread: self.spread.saturating_add(other.spread),
            edge: self.edge.saturating_add(other.edge),
            reshapes: self.reshapes || other.reshapes,
            is_boundless: self.is_boundless || other.is_boundless,
        }
    }

    /// The most that one unit loses to them, if no blow is harder than `blow` and no cell has more than `spikes`.
    pub fn most_harm(self, blow: u32, spikes: u16) -> u16 {
        let parts = [self.harm, self.strikes.saturating_mul(blow), self.shifts.saturating_mul(spikes.into())];
        parts.into_iter().fold(0, u32::saturating_add).try_into().unwrap_or(u16::MAX)
    }

    /// Of effects whose subject is up to `range` from their source.
    pub fn of(effects: &[Effect], range: u32, tables: &Tables) -> Self {
        let none = Self::default();
        let one = |effect: &Effect| match effect {
            Effect::Strike => Self { strikes: 1, ..none },
            &Effect::Hurt(damage) => Self { harm: damage.into(), at_once: damage.into(), ..none },
            &Effect::Push(cells) | &Effect::Pull(cells) => {
                Self { harm: CRASH.into(), at_once: CRASH.into(), shifts: cells.into(), spread: cells.into(), ..none }
            }
            Effect::Swap => Self { shifts: range, ..none },
            Effect::Pass => Self { shifts: 2, ..none },
            Effect::Status(name) => tables.status_named(name).map_or(none, |status| Self::of_status(status, tables)),
            Effect::Cure(_) => Self::of_every_status(tables),
            Effect::To(whom, inner) => {
                let radius = whom.radius().map_or(range, u32::from);
                let inner = Self::of(inner, range + radius, tables);
                // Done to each of a crowd, these could all come back on one unit.
                let piles_up = *whom != Whom::Source && (inner.strikes > 0 || inner.shifts > 0 || inner.spread > 0);
                Self { spread: inner.spread + radius, is_boundless: inner.is_boundless || piles_up, ..inner }
            }
            Effect::Turn(_) | Effect::Heal(_) | Effect::Say { .. } => none,
            _ => Self { is_boundless: true, ..none },
        };
        effects.iter().map(one).fold(none, Self::and)
    }

    pub fn of_status(place: usize, tables: &Tables) -> Self {
        let status = &tables.statuses()[place];
        let (patch, mut potency) = (&status.gift.stats, Self::default());
        for (stat, change) in patch.numbers() {
            match stat {
                Stat::Attack | Stat::Defence => potency.edge += u32::from(change.unsigned_abs()),
                Stat::Move => {
                    potency =
                        potency.and(Self { shifts: change.unsigned_abs().into(), reshapes: true, ..Self::default() });
                }
                _ => {}
            }
        }
        potency.is_boundless =
            patch.traits.is_some() || patch.range.is_some() || !status.triggers.iter().all(is_upkeep);
        each_upkeep_hurt(&status.triggers, &mut |damage| potency.harm += u32::from(damage));
        potency
    }

    /// Taking a status away changes as much as giving it.
    fn of_every_status(tables: &Tables) -> Self {
        Self {
            harm: 0,
            ..(0..tables.statuses().len()).map(|place| Self::of_status(place, tables)).fold(Self::default(), Self::and)
        }
    }
}

/// Whether a trigger only mends or saps its bearer as its turn begins, whatever else has happened.
pub(super) fn is_upkeep(trigger: &Trigger) -> bool {
    trigger.when == Moment::TurnStart
        && trigger.conditions.is_empty()
        && trigger.then.iter().all(|effect| matches!(effect, Effect::Hurt(_) | Effect::Heal(_)))
}

fn each_upkeep_hurt(triggers: &[Trigger], visit: &mut impl FnMut(u16)) {
    for trigger in triggers.iter().filter(|trigger| is_upkeep(trigger)) {
        each_effect(&trigger.then, &mut |effect| {
            if let Effect::Hurt(damage) = *effect {
                visit(damage);
            }
        });
    }
}

/// Whether a trigger only mends its bearer after a blow of its own.
pub(super) fn is_draining(trigger: &Trigger) -> bool {
    let mends = |effect: &Effect| matches!(effect, Effect::To(Whom::Source, inner) if inner.iter().all(|one| matches!(one, Effect::Heal(_))));
    trigger.when == Moment::Hits && trigger.then.iter().all(mends)
}

pub(super) fn triggers_of<'a>(unit: &'a Unit, tables: &'a Tables) -> impl Iterator<Item = &'a Trigger> {
    let of_traits = unit.stats.traits.iter().flat_map(|place| &tables.traits()[place].triggers);
    of_traits.chain(unit.statuses().iter().flat_map(|&(place, _)| &tables.statuses()[place].triggers))
}

/// The statuses that a trigger leaves on the target of its bearer's hit, if that is all that it does and they only sap.
pub(super) fn venoms(trigger: &Trigger, tables: &Tables) -> Option<EntrySet> {
    let saps = |place: &usize| {
        let status = &tables.statuses()[*place];
        status.gift == Gift::default() && status.triggers.iter().all(is_upkeep)
    };
    let venom =
        |effect: &Effect| if let Effect::Status(name) = effect { tables.status_named(name).filter(saps) } else { None };
    (trigger.when == Moment::Hits && trigger.conditions.is_empty()).then(|| trigger.then.iter().map(venom).collect())?
}

/// The most that `victim` could lose as its next turn begins, with the venoms of some `attackers` added to what it has.
pub(super) fn most_upkeep<'a>(victim: &Unit, attackers: impl Iterator<Item = &'a Unit>, tables: &Tables) -> u16 {
    let mut statuses: EntrySet = victim.statuses().iter().map(|&(place, _)| place).collect();
    for attacker in attackers.filter(|unit| unit.stats.knacks.has_triggers) {
        statuses =
            triggers_of(attacker, tables).filter_map(|trigger| venoms(trigger, tables)).fold(statuses, EntrySet::union);
    }
    let of_traits = victim.stats.traits.iter().map(|place| &tables.traits()[place].triggers);
    let mut most = 0_u16;
    for triggers in of_traits.chain(statuses.iter().map(|place| &tables.statuses()[place].triggers)) {
        each_upkeep_hurt(triggers, &mut |damage| most = most.saturating_add(damage));
    }
    most
}

/// The most that the announced attacks of the victim's own side could do to it on a cell, or with none on any.
pub(super) fn friendly_fire(board: &Board, victim: &Unit, cell: Option<Hex>) -> u16 {
    let tables = &board.setup.tables;
    let intents = board.units_of(victim.team).filter_map(|(_, unit)| unit.intent());
    let landing =
        intents.filter(|&intent| cell.is_none_or(|cell| board.doomed_cells(intent).any(|doomed| doomed == cell)));
    landing
        .map(|intent| Potency::of(&tables.abilities()[intent.ability].then, 0, tables).most_harm(0, 0))
        .fold(0, u16::saturating_add)
}
