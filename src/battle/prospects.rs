//! Where the player's units could ever go and strike, given any number of turns.

use super::{BattleStep, Board, Unit, View};
use crate::content::{Ability, Aim, Effect, Objective, Stat, Team, Whom};
use crate::hex::{Hex, Hexagon};
use crate::space::{CostMap, Exposure};

/// With more groups than this, the floods would take more time and memory than a warning is worth.
const MOST_GROUPS: usize = 32;
/// How many enemies that are out of reach now are asked whether they could ever come within it.
const MOST_FOLLOWED: usize = 8;

/// Why the player can no longer win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeadEnd {
    /// The cell of an enemy that can never be struck.
    pub survivor: Hex,
    /// The objective's cell, which no unit can get to, if the objective has one.
    pub goal: Option<Hex>,
}

impl Board {
    /// The price of a step that the unit could pay in some turn, whoever is in the way now.
    pub(super) fn affordable<'a>(&'a self, unit: &Unit) -> impl Fn(BattleStep<'_>) -> Option<u8> + use<'a> {
        let (mover, points) = (self.mover(unit), unit.stats.move_points);
        move |step| mover.over_ground(step).filter(|&cost| cost <= points)
    }

    /// Whether a unit could take units where they cannot walk, change the ground, or hurt its own side.
    pub(super) fn could_change_the_odds(&self, unit: &Unit) -> bool {
        let tables = &self.setup.tables;
        let changes = |effect: &Effect| match effect {
            Effect::Swap | Effect::Paint { .. } => true,
            Effect::To(Whom::Everyone(_) | Whom::Allies(_), _) => unit.team == Team::Enemy,
            Effect::Status(name) => tables.status_named(name).is_some_and(|place| {
                let patch = &tables.statuses()[place].gift.stats;
                patch.get(Stat::Move).is_some() || patch.range.is_some()
            }),
            _ => false,
        };
        let is_aimed_at_allies =
            |ability: &Ability| unit.team == Team::Enemy && matches!(ability.target, Aim::Unit | Aim::Cell);
        let mut abilities = unit.stats.abilities.iter().map(|place| &tables.abilities()[place]);
        abilities.any(|ability| ability.has(changes) || is_aimed_at_allies(ability))
            || unit.stats.traits.iter().any(|place| !tables.traits()[place].triggers.is_empty())
    }

    /// The player's units, grouped by how they move and strike, so that a large army needs few floods.
    pub(super) fn player_groups(&self) -> Vec<(&Unit, Vec<Hex>)> {
        let mut groups: Vec<(&Unit, Vec<Hex>)> = Vec::new();
        let ways = |unit: &Unit| (unit.stats.move_points, unit.stats.range, unit.splashes(), unit.stats.abilities);
        for (at, unit) in self.units_of(Team::Player) {
            let alike = |other: &Unit| ways(other) == ways(unit) && self.mover(other).moves_like(self.mover(unit));
            match groups.iter_mut().find(|(other, _)| alike(other)) {
                Some((_, cells)) => cells.push(at),
                None => groups.push((unit, vec![at])),
            }
        }
        groups
    }
}

/// Everywhere that each group of the player's units can ever stand.
pub(super) struct Prospects<'a> {
    board: &'a Board,
    groups: Vec<(&'a Unit, CostMap)>,
}

impl<'a> Prospects<'a> {
    /// `None` if the units are of too many kinds to tell.
    pub fn of_player(board: &'a Board) -> Option<Self> {
        let groups = Some(board.player_groups()).filter(|groups| groups.len() <= MOST_GROUPS)?;
        let flood = |(unit, cells): (&'a Unit, Vec<Hex>)| (unit, board.space().cost_map(cells, board.affordable(unit)));
        Some(Self { board, groups: groups.into_iter().map(flood).collect() })
    }

    pub fn can_reach(&self, cell: Hex) -> bool {
        self.groups.iter().any(|(_, costs)| costs.cost(cell).is_some())
    }

    /// Whether any unit can ever hurt one on `target`, be it by a splash or an ability.
    pub fn can_strike(&self, target: Hex) -> bool {
        self.groups.iter().any(|(unit, costs)| {
            let strikes = |cell: Hex| {
                let mut stands = Hexagon::around(cell, unit.stats.range.1.into());
                stands.any(|from| costs.cost(from).is_some() && self.board.in_range(unit, from, cell))
            };
            let is_within = |ability: &Ability| {
                let mut stands = Hexagon::around(target, ability.farthest() + ability.spread());
                stands.any(|from| {
                    costs.cost(from).is_some()
                        && (ability.spread() > 0 || self.board.ground().line(from, target) != Exposure::Blocked)
                })
            };
            let mut abilities = unit.stats.abilities.iter().map(|place| &self.board.setup.tables.abilities()[place]);
            strikes(target)
                || (unit.splashes() && target.neighbors().into_iter().any(strikes))
                || abilities.any(|ability| ability.is_hostile() && is_within(ability))
        })
    }

    /// Whether an enemy could ever walk into a blow or onto spikes.
    fn could_come_to_harm(&self, at: Hex, enemy: &Unit) -> bool {
        let board = self.board;
        let roams = board.space().cost_map([at], board.affordable(enemy));
        let mut cells = board.ground().cells().map(|(cell, _)| cell).filter(|&cell| roams.cost(cell).is_some());
        cells.any(|cell| board.spikes(cell) > 0 || self.can_strike(cell))
    }
}

impl View {
    /// Why the player can no longer win, whatever the enemy does, if that is so. It floods the whole map.
    /// It is never so where a trigger or an unusual ability might yet change things.
    pub fn dead_end(&self) -> Option<DeadEnd> {
        let (setup, goal) = (self.setup(), self.setup().objective.cell());
        let has_means = |(_, unit): (Hex, &Unit)| self.could_change_the_odds(unit);
        if setup.sandbox
            || setup.has_triggers
            || self.outcome.is_some()
            || self.escaped > 0
            || self.units().any(has_means)
        {
            return None;
        }
        let prospects = Prospects::of_player(self)?;
        let must_fall = |unit: &Unit| match setup.objective {
            Objective::Survive(_) => false,
            Objective::Defeat(_) => setup.objective.targets(unit),
            Objective::Rout | Objective::Seize(_) | Objective::Escape(_) => true,
        };
        if setup.goals().any(|goal| prospects.can_reach(goal)) {
            return None;
        }
        let aloof = self.units_of(Team::Enemy).filter(|&(at, unit)| must_fall(unit) && !prospects.can_strike(at));
        let (survivor, _) = aloof.take(MOST_FOLLOWED).find(|&(at, unit)| !prospects.could_come_to_harm(at, unit))?;
        Some(DeadEnd { survivor, goal })
    }
}
