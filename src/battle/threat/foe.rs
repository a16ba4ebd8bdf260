//! One enemy as the threat sees it: where it could stand, and what it could do from there.

use super::hardest::hardest_anywhere;
use super::potency::{Potency, triggers_of};
use super::tame::{is_live, live_abilities};
use crate::battle::{Board, CRASH, Unit};
use crate::content::{Ability, Aim, Effect, Moment};
use crate::hex::{Hex, Hexagon};

/// What must happen to the victim's allies before an enemy can get to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Opening {
    None,
    /// One that holds ground is struck, and so turned.
    Turn,
    Kill,
}

impl Opening {
    pub const ALL: [Self; 3] = [Self::None, Self::Turn, Self::Kill];
}

/// A cell that an enemy could stop on. One of its own side may have to leave it first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub cell: Hex,
    /// What it costs to get there with no more than the opening that it needs, and with every opening.
    pub cost: u32,
    pub least_cost: u32,
    pub needs: Opening,
}

/// An enemy that has not finished its turn.
pub(super) struct Foe<'a> {
    pub at: Hex,
    pub unit: &'a Unit,
    /// Whether the spikes within its reach could kill it.
    pub may_fall: bool,
    /// In reading order.
    pub stands: Vec<Stand>,
    /// Its tame abilities that count, each with its place in the table.
    pub abilities: Vec<(usize, &'a Ability)>,
    /// How far from its stand it could hurt a unit.
    pub arm: u32,
    /// What its hit adds to the blow itself, if its tricks count.
    pub sting: u16,
}

impl<'a> Foe<'a> {
    /// It has no stands yet.
    pub fn new(board: &'a Board, (at, unit): (Hex, &'a Unit), has_tricks: bool) -> Self {
        let (tables, splash) = (&board.setup.tables, u32::from(unit.splashes()));
        let mut foe = Self {
            at,
            unit,
            may_fall: false,
            stands: Vec::new(),
            abilities: Vec::new(),
            arm: u32::from(unit.stats.range.1) + splash,
            sting: 0,
        };
        if has_tricks {
            foe.abilities = live_abilities(board, unit).collect();
            foe.arm = foe.abilities.iter().map(|(_, it)| it.farthest() + it.spread() + splash).fold(foe.arm, u32::max);
            let on_hit =
                triggers_of(unit, tables).filter(|trigger| trigger.when == Moment::Hits && is_live(trigger, true));
            foe.sting = on_hit
                .map(|trigger| Potency::of(&trigger.then, 0, tables).most_harm(0, 0))
                .fold(0, u16::saturating_add);
        }
        foe
    }

    /// How far from its cell it could hurt a unit.
    pub fn reach(&self) -> u32 {
        u32::from(self.unit.stats.move_points) + self.arm
    }

    /// The harm of a blow with all that a hit adds. One that cannot hit does none.
    pub const fn with_sting(&self, damage: u16) -> u16 {
        if damage > 0 { damage.saturating_add(self.sting) } else { 0 }
    }

    /// The most that one of its abilities adds up to, by what each effect counts for.
    fn most_of(&self, count: impl Fn(&Effect, &Ability) -> u32) -> u32 {
        self.abilities
            .iter()
            .map(|(_, ability)| ability.then.iter().map(|effect| count(effect, ability)).sum())
            .max()
            .unwrap_or(0)
    }

    /// How far it could move one of the victim's side.
    pub fn shifts(&self) -> u32 {
        self.most_of(|effect, ability| match *effect {
            Effect::Push(cells) | Effect::Pull(cells) => cells.into(),
            Effect::Swap => ability.farthest() + ability.spread(),
            _ => 0,
        })
    }

    /// How far from its stand an ability could take it.
    pub fn strides(&self) -> u32 {
        self.most_of(|effect, ability| match effect {
            Effect::Pass => 2,
            Effect::Swap => ability.farthest() + ability.spread(),
            _ => 0,
        })
    }

    /// How many times it could drive one unit into another.
    pub fn crashes(&self) -> u32 {
        self.most_of(|effect, _| matches!(effect, Effect::Push(_) | Effect::Pull(_)).into())
    }

    /// Whether it can give another foe a second deed.
    pub fn rouses(&self) -> bool {
        self.most_of(|effect, _| (*effect == Effect::Again).into()) > 0
    }

    /// The cells on which it could finish, and from which a second deed could get at a cell.
    pub fn endings_near(&self, cell: Hex, board: &Board) -> Vec<Stand> {
        let ending = |at: Hex| {
            let stand = self.stands_near(at, self.strides()).min_by_key(|stand| stand.needs)?;
            board.entry_cost(self.unit, at).filter(|_| at != cell).map(|_| Stand { cell: at, ..stand })
        };
        if self.strides() == 0 {
            self.stands_near(cell, self.arm).filter(|stand| stand.cell != cell).collect()
        } else {
            Hexagon::around(cell, self.arm).filter_map(ending).collect()
        }
    }

    /// The most that its abilities could do to one of the victim's allies on `at`, and the most while they also get at
    /// the victim. To move the ally clears it away as a kill does, and to turn it or to change it counts for 1.
    pub fn tricks_on(&self, board: &Board, at: Hex, ally: &Unit) -> [u16; 2] {
        let (tables, mut most) = (&board.setup.tables, [0; 2]);
        for (_, ability) in self.abilities.iter().filter(|(_, ability)| ability.is_hostile()) {
            if self
                .stands_near(at, ability.farthest() + ability.spread() + u32::from(self.unit.splashes()))
                .next()
                .is_none()
            {
                continue;
            }
            let potency = Potency::of(&ability.then, ability.farthest(), tables);
            let blow = if potency.strikes > 0 { self.with_sting(hardest_anywhere(board, self.unit, ally)) } else { 0 };
            let harm = Potency { harm: potency.at_once, ..potency }.most_harm(blow.into(), 0).max(1);
            let harm = if potency.edge > 0 { harm.max(ally.hp) } else { harm };
            let moves = ability.has(|effect| matches!(effect, Effect::Push(_) | Effect::Pull(_) | Effect::Swap));
            let is_aimed = ability.target == Aim::Itself || self.stands_near(at, ability.farthest()).next().is_some();
            let in_passing = match ability.target {
                Aim::Itself => harm,
                _ if potency.strikes > 0 && self.unit.splashes() => harm,
                _ => CRASH.saturating_mul(self.crashes().try_into().unwrap_or(u16::MAX)),
            };
            let direct = if !is_aimed {
                in_passing
            } else if moves {
                harm.max(ally.hp)
            } else {
                harm
            };
            most = [most[0].max(direct), most[1].max(in_passing)];
        }
        most
    }

    /// Its stands within `radius` of a cell.
    pub fn stands_near(&self, cell: Hex, radius: u32) -> impl Iterator<Item = Stand> + Clone {
        let above = |stand: &Stand| i64::from(stand.cell.r) < i64::from(cell.r) - i64::from(radius);
        let rows = self.stands[self.stands.partition_point(above)..].iter().copied();
        rows.take_while(move |stand| stand.cell.r.abs_diff(cell.r) <= radius)
            .filter(move |stand| stand.cell.distance(cell) <= radius)
    }

    /// The stands from which it could strike a cell.
    pub fn stands_against(&self, board: &Board, cell: Hex) -> impl Iterator<Item = Stand> {
        let near = self.stands_near(cell, self.unit.stats.range.1.into());
        near.filter(move |stand| board.in_range(self.unit, stand.cell, cell))
    }

    /// Whether the unit on `at` could be what keeps it from a stand.
    pub fn may_be_kept_from(&self, goal: Hex, at: Hex, blocker: &Unit) -> bool {
        let points = u32::from(self.unit.stats.move_points);
        // A finished ally may stand on the way, on a cell that is no stand.
        let by_distance = self.at.distance(at) + at.distance(goal) <= points + 2;
        let on_the_way = |stand: Stand| stand.least_cost + stand.cell.distance(goal) <= points;
        if blocker.holds_ground() { by_distance } else { self.stands_near(at, 0).any(on_the_way) }
    }
}
