//! What one foe's deed could do to the victim, worked out from its effects with no board to play them on.

use smallvec::{SmallVec, smallvec};

use super::approach::Approaches;
use super::foe::Foe;
use super::hardest::Leeway;
use super::potency::Potency;
use crate::battle::{CRASH, Stance, Stroke, Unit};
use crate::content::{Effect, EntrySet, Knack, Stat, Status, Tables, Turning, Whom};
use crate::hex::{Direction, Hex};

/// Where the victim stands, and what has been done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    pub cell: Hex,
    /// The statuses that it has gained which change how it takes a blow.
    pub statuses: EntrySet,
    /// Whether it may have been off its first cell, so that foes could pass there.
    pub has_moved: bool,
}

/// One way that a deed could go. Each array is by the way that the victim faced before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gambit {
    pub pose: Pose,
    pub harm: [u16; 6],
    pub facing: [Direction; 6],
    /// Whether it can go this way.
    pub is_possible: [bool; 6],
    /// Where the foe is, unless it has died.
    source: Option<Hex>,
}

pub(super) type Gambits = SmallVec<[Gambit; 3]>;

impl Gambit {
    /// Nothing has happened yet.
    pub const fn opening(pose: Pose, source: Hex) -> Self {
        Self { pose, harm: [0; 6], facing: Direction::ALL, is_possible: [true; 6], source: Some(source) }
    }

    pub fn hurting(self, damage: u16) -> Self {
        Self { harm: self.harm.map(|harm| harm.saturating_add(damage)), ..self }
    }

    pub const fn turned(self, facing: Direction) -> Self {
        Self { facing: [facing; 6], ..self }
    }

    const fn shifted(self, cell: Hex) -> Self {
        Self { pose: Pose { cell, has_moved: true, ..self.pose }, ..self }
    }
}

/// One foe at work on the victim.
pub(super) struct Bout<'a> {
    pub approaches: &'a Approaches<'a>,
    pub foe: &'a Foe<'a>,
    /// The victim before any of it.
    pub victim: &'a Unit,
    /// Where the foe counts as having begun its move.
    pub start: Hex,
    pub leeway: Leeway,
    /// How far the other foes could move a unit.
    pub slack: u32,
}

/// The victim with the statuses of a pose.
pub(super) fn posed(victim: &Unit, pose: Pose, tables: &Tables) -> Unit {
    let mut unit = victim.clone();
    pose.statuses.iter().for_each(|status| unit.afflict(status, Some(u32::MAX), tables));
    unit
}

/// Whether a status changes how its bearer takes a blow, or could let it fell an attacker.
pub(super) fn unsettles(status: &Status) -> bool {
    let matters = |(stat, change): (Stat, i16)| match stat {
        Stat::Defence | Stat::Angle | Stat::Sight => true,
        Stat::Attack => change > 0,
        _ => false,
    };
    status.gift.stats.numbers().any(matters) || status.gift.stats.range.is_some()
}

impl Bout<'_> {
    /// Every way that some effects could go from `first`, with the victim as their subject.
    pub fn follow(&self, first: Gambit, effects: &[Effect]) -> Gambits {
        effects.iter().fold(smallvec![first], |so_far: Gambits, effect| {
            so_far.into_iter().flat_map(|gambit| self.step(gambit, effect)).collect()
        })
    }

    /// The same for an ability that the foe uses on itself, which gets at the victim only by being near.
    pub fn follow_nearby(&self, first: Gambit, effects: &[Effect]) -> Gambits {
        let (board, Some(source)) = (self.approaches.board, first.source) else { return Gambits::new() };
        let catch = |gambit: Gambit, effect: &Effect| match effect {
            Effect::To(Whom::Foes(radius), inner) if source.distance(gambit.pose.cell) <= (*radius).into() => {
                self.follow(gambit, inner)
            }
            Effect::To(Whom::Onlookers(radius), inner) if source.distance(gambit.pose.cell) <= (*radius).into() => {
                let victim = posed(self.victim, gambit.pose, &board.setup.tables);
                let looks = gambit
                    .facing
                    .map(|facing| board.watches(Stance { facing, ..Stance::new(&victim, gambit.pose.cell) }, source));
                let only_if = |wanted: bool| Gambit {
                    is_possible: std::array::from_fn(|facing| gambit.is_possible[facing] && looks[facing] == wanted),
                    ..gambit
                };
                self.follow(only_if(true), inner).into_iter().chain([only_if(false)]).collect()
            }
            _ => smallvec![gambit],
        };
        effects.iter().fold(smallvec![first], |so_far: Gambits, effect| {
            so_far.into_iter().flat_map(|gambit| catch(gambit, effect)).collect()
        })
    }

    fn step(&self, gambit: Gambit, effect: &Effect) -> Gambits {
        let (board, cell) = (self.approaches.board, gambit.pose.cell);
        match (effect, gambit.source) {
            (Effect::Strike, Some(from)) if board.in_range(self.foe.unit, from, cell) => self.strike(gambit, from),
            (&Effect::Hurt(damage), _) => smallvec![gambit.hurting(damage)],
            (&Effect::Push(cells), Some(from)) => self.drive(gambit, from.toward(cell), cells),
            (&Effect::Pull(cells), Some(from)) => self.drive(gambit, cell.toward(from), cells),
            (Effect::Swap, Some(from))
                if board.entry_cost(self.victim, from).and(board.entry_cost(self.foe.unit, cell)).is_some() =>
            {
                self.arrive(Gambit { source: Some(cell), ..gambit.shifted(from).hurting(board.spikes(from)) })
            }
            (Effect::Pass, Some(from)) => {
                let behind = board.cell_behind(self.foe.unit, from, cell);
                let passed = behind.into_iter().flat_map(|to| self.arrive(Gambit { source: Some(to), ..gambit }));
                passed.chain(behind.is_none_or(|to| self.could_be_taken(to)).then_some(gambit)).collect()
            }
            (Effect::Turn(Turning::Toward), Some(from)) => smallvec![gambit.turned(cell.toward(from))],
            (Effect::Turn(Turning::Away), Some(from)) => smallvec![gambit.turned(cell.toward(from).opposite())],
            (Effect::Turn(Turning::Round), _) => {
                smallvec![Gambit { facing: gambit.facing.map(Direction::opposite), ..gambit }]
            }
            (Effect::Status(name), _) => smallvec![self.afflict(gambit, name)],
            _ => smallvec![gambit],
        }
    }

    /// The foe has come to a new cell, where spikes may fell it.
    fn arrive(&self, gambit: Gambit) -> Gambits {
        let may_fall = gambit.source.is_some_and(|at| self.approaches.board.spikes(at) > 0);
        may_fall.then_some(Gambit { source: None, ..gambit }).into_iter().chain([gambit]).collect()
    }

    fn strike(&self, gambit: Gambit, from: Hex) -> Gambits {
        let (board, cell) = (self.approaches.board, gambit.pose.cell);
        let victim = posed(self.victim, gambit.pose, &board.setup.tables);
        let (striker, target) =
            (Stance { start: self.start, ..Stance::new(self.foe.unit, from) }, Stance::new(&victim, cell));
        let damage = board.damage_by_facing(striker, target, Stroke::Attack, self.leeway);
        let harm = std::array::from_fn(|before| {
            gambit.harm[before].saturating_add(self.foe.with_sting(damage[gambit.facing[before] as usize]))
        });
        let struck = Gambit { harm, ..gambit };
        let struck = if victim.turns_when_struck() { struck.turned(cell.toward(from)) } else { struck };
        let may_die = self.approaches.could_fell(target, self.foe, from);
        // One that strikes first can fell the foe before any blow.
        let unstruck = Some(gambit).filter(|_| may_die && victim.stats.has(Knack::FirstStrike));
        let dead =
            unstruck.into_iter().chain(may_die.then_some(struck)).map(|gambit| Gambit { source: None, ..gambit });
        dead.chain([struck]).collect()
    }

    fn drive(&self, mut gambit: Gambit, way: Direction, cells: u8) -> Gambits {
        let (board, mut ways) = (self.approaches.board, Gambits::new());
        for _ in 0..cells {
            let next = gambit.pose.cell + way;
            if Some(next) == gambit.source {
                break;
            }
            if !board.is_open_to(self.victim, gambit.pose.cell, way) {
                gambit = gambit.hurting(CRASH);
                break;
            }
            ways.extend(self.could_be_taken(next).then(|| gambit.hurting(CRASH)));
            if self.slack == 0 && self.approaches.is_held_fast(next) {
                return ways;
            }
            gambit = gambit.shifted(next).hurting(board.spikes(next));
        }
        ways.push(gambit);
        ways
    }

    /// Whether any unit but this foe and the victim could be on a cell.
    fn could_be_taken(&self, cell: Hex) -> bool {
        let Approaches { board, foes, .. } = self.approaches;
        let is_other = |unit: &Unit| !std::ptr::eq(unit, self.victim) && !std::ptr::eq(unit, self.foe.unit);
        let could_come = |(at, unit): (Hex, &Unit)| {
            is_other(unit) && (at == cell || (unit.team == self.victim.team && at.distance(cell) <= self.slack))
        };
        let could_walk =
            |other: &Foe<'_>| other.at != self.foe.at && other.stands_near(cell, other.strides()).next().is_some();
        board.units_near(cell, self.slack).any(could_come) || foes.iter().any(could_walk)
    }

    /// What a status will take as the victim's turn begins counts as harm now.
    fn afflict(&self, gambit: Gambit, name: &str) -> Gambit {
        let tables = &self.approaches.board.setup.tables;
        let Some(place) =
            tables.status_named(name).filter(|&place| self.victim.statuses().iter().all(|&(has, _)| has != place))
        else {
            return gambit;
        };
        let gained: EntrySet = unsettles(&tables.statuses()[place]).then_some(place).into_iter().collect();
        let pose = Pose { statuses: gambit.pose.statuses.union(gained), ..gambit.pose };
        Gambit { pose, ..gambit }.hurting(Potency::of_status(place, tables).harm.try_into().unwrap_or(u16::MAX))
    }
}
