//! A rough upper limit on the threat where there are tricks: abilities, and triggers that do more than mend or sap
//! their own bearer. A trick can move the victim or open a way to it, so the ceiling on plain blows does not hold.

use super::hardest::Leeway;
use crate::battle::{Board, CRASH, Progress, Stance, Stroke, Unit};
use crate::content::{Aim, Effect, Moment, Stat, Tables, Trigger, Whom, each_effect};
use crate::hex::{Hex, Hexagon};
use crate::space::TokenId;

/// What some effects could do, at the most.
#[derive(Clone, Copy, Default)]
struct Potency {
    /// The damage to any one unit, blows aside.
    harm: u32,
    /// How many attacks they make.
    strikes: u32,
    /// How many cells they move any one unit.
    shifts: u32,
    /// How far beyond their subject they act.
    spread: u32,
    /// The attack that they could add to a unit, with the defence that they could take from one.
    edge: u32,
    /// Whether they change where units can go or see, so that only distances can be trusted.
    reshapes: bool,
    /// Whether they could bring more turns or more triggers, so that no limit is known.
    is_boundless: bool,
}

impl Potency {
    fn and(self, other: Self) -> Self {
        Self {
            harm: self.harm.saturating_add(other.harm),
            strikes: self.strikes.saturating_add(other.strikes),
            shifts: self.shifts.saturating_add(other.shifts),
            spread: self.spread.saturating_add(other.spread),
            edge: self.edge.saturating_add(other.edge),
            reshapes: self.reshapes || other.reshapes,
            is_boundless: self.is_boundless || other.is_boundless,
        }
    }

    /// Of effects whose subject is up to `range` from their source.
    fn of(effects: &[Effect], range: u32, tables: &Tables) -> Self {
        let none = Self::default();
        let one = |effect: &Effect| match effect {
            Effect::Strike => Self { strikes: 1, ..none },
            &Effect::Hurt(damage) => Self { harm: damage.into(), ..none },
            &Effect::Push(cells) | &Effect::Pull(cells) => {
                Self { harm: CRASH.into(), shifts: cells.into(), spread: cells.into(), ..none }
            }
            Effect::Swap => Self { shifts: range, ..none },
            Effect::Status(name) => tables.status_named(name).map_or(none, |status| Self::of_status(status, tables)),
            Effect::Cure(_) => Self::of_every_status(tables),
            Effect::To(whom, inner) => {
                let radius = if let Whom::Foes(radius) | Whom::Allies(radius) = *whom { radius.into() } else { range };
                let inner = Self::of(inner, range + radius, tables);
                // Done to each of a crowd, these could all come back on one unit.
                let piles_up = *whom != Whom::Source && (inner.strikes > 0 || inner.shifts > 0 || inner.spread > 0);
                Self { spread: inner.spread + radius, is_boundless: inner.is_boundless || piles_up, ..inner }
            }
            Effect::Heal(_) | Effect::Turn(_) | Effect::Say { .. } => none,
            _ => Self { is_boundless: true, ..none },
        };
        effects.iter().map(one).fold(none, Self::and)
    }

    fn of_status(place: usize, tables: &Tables) -> Self {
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
fn is_upkeep(trigger: &Trigger) -> bool {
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
fn is_draining(trigger: &Trigger) -> bool {
    let mends = |effect: &Effect| matches!(effect, Effect::To(Whom::Source, inner) if inner.iter().all(|one| matches!(one, Effect::Heal(_))));
    trigger.when == Moment::Hits && trigger.then.iter().all(mends)
}

fn triggers_of<'a>(unit: &'a Unit, tables: &'a Tables) -> impl Iterator<Item = &'a Trigger> {
    let of_traits = unit.stats.traits.iter().flat_map(|place| &tables.traits()[place].triggers);
    of_traits.chain(unit.statuses().iter().flat_map(|&(place, _)| &tables.statuses()[place].triggers))
}

/// A unit with what it could do in the enemy's turn.
struct Player<'a> {
    id: TokenId,
    at: Hex,
    unit: &'a Unit,
    /// Each of its abilities, with how far away it is used, and whether on its own side.
    abilities: Vec<(Potency, u32, bool)>,
    /// Its triggers that are tricks.
    triggers: Option<Potency>,
}

impl<'a> Player<'a> {
    fn new(board: &Board, (id, at, unit): (TokenId, Hex, &'a Unit), is_foe: bool) -> Self {
        let tables = &board.setup.tables;
        // The enemy's next move may be in the next turn.
        let ready = unit
            .stats
            .abilities
            .iter()
            .filter(|&place| is_foe && unit.ready_from(place) <= board.turns_begun(unit.team) + 1);
        let ability = |place: usize| {
            let ability = &tables.abilities()[place];
            let range = if ability.target == Aim::Itself { 0 } else { ability.range.1.into() };
            let potency = Potency::of(&ability.then, range, tables);
            (potency, range, ability.target != Aim::Enemy || potency.spread > potency.shifts)
        };
        // The victim's side makes no attack in the enemy's turn.
        let matters = |trigger: &&Trigger| {
            !(is_upkeep(trigger) || is_draining(trigger) || (!is_foe && trigger.when == Moment::Hits))
        };
        let trigger = |trigger: &Trigger| {
            let potency = Potency::of(&trigger.then, 8, tables);
            // Only a foe's own hit is sure to come just once.
            let comes_once = is_foe && trigger.when == Moment::Hits;
            let does_nothing = potency.harm + potency.shifts + potency.edge == 0;
            Potency {
                is_boundless: potency.is_boundless || potency.strikes > 0 || !(comes_once || does_nothing),
                ..potency
            }
        };
        let triggers = unit
            .stats
            .knacks
            .has_triggers
            .then(|| triggers_of(unit, tables).filter(matters).map(trigger).reduce(Potency::and));
        Self { id, at, unit, abilities: ready.map(ability).collect(), triggers: triggers.flatten() }
    }

    fn has_tricks(&self) -> bool {
        self.triggers.is_some() || !self.abilities.is_empty()
    }

    /// Each of its deeds with the triggers that it could set off, and how far from its stand the deed could hurt.
    fn deeds(&self) -> impl Iterator<Item = (Potency, u32)> {
        let (attack, triggers) = (Potency { strikes: 1, ..Potency::default() }, self.triggers.unwrap_or_default());
        let all = self
            .abilities
            .iter()
            .map(|&(potency, range, _)| (potency, range))
            .chain([(attack, self.unit.stats.range.1.into())]);
        all.map(move |(deed, range)| {
            let whole = (0..deed.strikes.min(64)).fold(deed, |whole, _| whole.and(triggers));
            (
                whole,
                range.saturating_add(whole.spread).saturating_add((whole.strikes > 0 && self.unit.splashes()).into()),
            )
        })
    }

    fn farthest_harm(&self) -> u32 {
        self.deeds().map(|(_, range)| range).max().unwrap_or(0).saturating_add(self.unit.stats.move_points.into())
    }

    fn farthest_shift(&self) -> u32 {
        self.deeds().map(|(deed, _)| deed.shifts).max().unwrap_or(0)
    }
}

/// The enemies that could have a part in what happens to one unit, where one of those concerned has a trick.
pub(super) struct Tricks {
    /// Each with the most that it could add to the damage.
    pub foes: Vec<(TokenId, u16)>,
    /// What the victim's own statuses and traits could take from it as its next turn begins.
    pub upkeep: u16,
    /// Whether there is no known limit.
    pub is_boundless: bool,
}

impl Tricks {
    /// Whether any unit on a board could have a trick.
    pub fn are_possible(board: &Board) -> bool {
        board.units().any(|(_, unit)| unit.stats.knacks.has_triggers || !unit.stats.abilities.is_empty())
    }

    /// For a `victim` that ends its turn on `at`. None if no trick could matter to it.
    pub fn around(board: &Board, victim: &Unit, at: Hex) -> Option<Self> {
        let all: Vec<Player<'_>> =
            board.space.tokens().map(|token| Player::new(board, token, token.2.team != victim.team)).collect();
        let is_foe = |one: &&Player<'_>| one.unit.team != victim.team;
        let furthest = all.iter().filter(is_foe).map(Player::farthest_harm).max().unwrap_or(0);
        // Each trick that moves a unit can bring more units into it.
        let (mut slack, mut concerned) = (0_u32, Vec::new());
        loop {
            let is_near = |one: &&Player<'_>| {
                std::ptr::eq(one.unit, victim)
                    || one.at.distance(at) <= one.farthest_harm().saturating_add(furthest).saturating_add(slack)
            };
            let near: Vec<&Player<'_>> = all.iter().filter(is_near).collect();
            if near.len() == concerned.len() {
                break;
            }
            slack = near.iter().copied().filter(is_foe).map(Player::farthest_shift).fold(0, u32::saturating_add);
            concerned = near;
        }
        let bare = board.with_only(std::iter::empty());
        let stands =
            |one: &Player<'_>| -> Vec<Hex> { bare.reach_of(one.unit, one.at).iter().map(|(cell, _)| cell).collect() };
        let targets: Vec<Hex> = concerned
            .iter()
            .filter(|one| !is_foe(one))
            .map(|one| if std::ptr::eq(one.unit, victim) { at } else { one.at })
            .collect();
        // The first trick of the turn is played with every unit where plain moves could put it.
        let is_live = |one: &&Player<'_>| {
            let range = one.abilities.iter().map(|&(_, range, _)| range).fold(one.unit.stats.range.1.into(), u32::max);
            let needs_no_enemy = one.abilities.iter().any(|&(_, _, on_own_side)| on_own_side)
                || one.triggers.is_some_and(|it| it.is_boundless);
            !is_foe(one)
                || needs_no_enemy
                || stands(one).iter().any(|stand| targets.iter().any(|target| stand.distance(*target) <= range))
        };
        concerned.iter().copied().filter(|one| one.has_tricks()).find(is_live)?;

        let everything =
            concerned.iter().flat_map(|one| one.deeds()).map(|(deed, _)| deed).fold(Potency::default(), Potency::and);
        let moves_own_side = concerned
            .iter()
            .flat_map(|one| &one.abilities)
            .any(|&(deed, _, on_own_side)| on_own_side && deed.shifts > 0);
        let spikes = if board.setup.has_spikes {
            Hexagon::around(at, slack.min(64)).map(|cell| board.spikes(cell)).max().unwrap_or(0)
        } else {
            0
        };
        let most = |one: &Player<'_>| {
            let slack = slack.saturating_sub(one.farthest_shift());
            let gap = if everything.reshapes || moves_own_side {
                one.at.distance(at).saturating_sub(one.unit.stats.move_points.into())
            } else {
                stands(one).into_iter().map(|stand| stand.distance(at)).min().unwrap_or(u32::MAX)
            };
            let blow = u32::from(hardest_anywhere(board, one.unit, victim)).saturating_add(everything.edge);
            let harm = |deed: Potency| {
                [deed.harm, deed.strikes.saturating_mul(blow), deed.shifts.saturating_mul(spikes.into())]
                    .into_iter()
                    .fold(0, u32::saturating_add)
            };
            let most =
                one.deeds().filter(|&(_, range)| gap <= range.saturating_add(slack)).map(|(deed, _)| harm(deed)).max();
            most.unwrap_or(0).try_into().unwrap_or(u16::MAX)
        };
        let foes = concerned.iter().copied().filter(is_foe).map(|one| (one.id, most(one))).collect();
        let mut upkeep = 0_u16;
        for trigger in triggers_of(victim, &board.setup.tables) {
            each_upkeep_hurt(std::slice::from_ref(trigger), &mut |damage| upkeep = upkeep.saturating_add(damage));
        }
        Some(Self { foes, upkeep, is_boundless: everything.is_boundless })
    }

    /// The most that the foes which have not finished could still add.
    pub fn left(&self, board: &Board) -> u16 {
        let may_act = |&&(id, _): &&(TokenId, u16)| {
            board.space.token(id).is_some_and(|(_, unit)| unit.progress != Progress::Spent)
        };
        if self.is_boundless {
            u16::MAX
        } else {
            self.foes.iter().filter(may_act).map(|&(_, most)| most).fold(0, u16::saturating_add)
        }
    }
}

/// No attack of `foe` is harder on `victim` than this, wherever the two have been put.
fn hardest_anywhere(board: &Board, foe: &Unit, victim: &Unit) -> u16 {
    // No terrain shelters a unit that is off the map. Higher ground is added after.
    let nowhere = Hex::new(i32::MAX / 2, 0);
    let hardest = |start: Hex| {
        let (striker, target) = (Stance { start, ..Stance::new(foe, nowhere) }, Stance::new(victim, nowhere));
        let leeway = Leeway { backers: board.units_of(foe.team).any(|(_, unit)| unit.backs_allies()), health: true };
        [Stroke::Attack, Stroke::Splash].map(|stroke| board.hardest_blow(striker, target, stroke, leeway))
    };
    [nowhere, Hex::ORIGIN].into_iter().flat_map(hardest).max().unwrap_or(0) + 1
}
