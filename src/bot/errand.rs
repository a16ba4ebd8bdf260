//! Where each unit is going and what the ground is worth to it: its role, and the objective from either side.

use super::compass::Bearing;
use super::leads::{Lead, Leads};
use super::options::tether;
use super::worth::{LIFE, WIN, is_prized, odds, weight};
use crate::battle::{Board, LEASH, Progress, Role, Stance, Stroke, Unit};
use crate::content::{Objective, Ornament, Team};
use crate::hex::Hex;

/// One move point nearer the goal: as a rule, on the run, in a race, and with not a turn to spare.
const PULL: [f32; 4] = [0.4, 0.9, 2.5, 8.0];
/// With only this many turns to spare, a unit races.
const SPARE_TURNS: u32 = 2;
/// How near a mender comes to the enemy.
const BEHIND_THE_LINE: u32 = 3;
/// With more units than this, a side does not compare them to share out the work.
const MOST_COMPARED: usize = 32;
/// The move points a turn by which a wary side advances into fog, once it is within the second number of them of its goal.
const STRIDE: (u32, u32) = (3, 24);
/// How far behind the middle of its side a unit keeps in fog if the battle hangs on it.
const IN_THE_REAR: u32 = 2;

/// Where one unit is going.
#[derive(Clone, Debug, Default)]
pub(super) struct Errand {
    pub bearing: Option<Bearing>,
    /// What each move point toward there is worth.
    pull: f32,
    /// It gains nothing by coming nearer than this.
    near_enough: u32,
    /// What it is worth to finish on the objective's cells, and on one that the player must hold.
    on_goal: f32,
    on_keep: f32,
}

impl Errand {
    /// How far a cell is from being near enough.
    pub fn distance(&self, cell: Hex) -> u32 {
        self.bearing.as_ref().map_or(0, |way| way.distance(cell).saturating_sub(self.near_enough))
    }

    /// The same for a side that fears what is in the fog. Unless it is in a race, its quick units do not run ahead, and one
    /// that the battle hangs on does not lead the way.
    pub fn held_back(self, board: &Board, unit: &Unit) -> Self {
        let Some(way) = self.bearing.as_ref().filter(|_| board.setup().fog && self.pull < PULL[2]) else { return self };
        let (distance, is_groping) = (way.distance(unit.start), board.units_of(unit.team.other()).next().is_none());
        let is_slow = is_groping && distance <= STRIDE.1 && !board.hunt_is_on();
        let stride = if is_slow { distance.saturating_sub(STRIDE.0) } else { 0 };
        let rear = if is_prized(board, unit) { rear(board, unit, way) } else { 0 };
        Self { near_enough: self.near_enough.max(stride).max(rear), ..self }
    }

    /// What it is worth to go from `at` and finish on a cell, whoever could strike there.
    pub fn progress(&self, board: &Board, at: Hex, to: Hex) -> f32 {
        let (setup, gained) = (board.setup(), weight(self.distance(at)) - weight(self.distance(to)));
        let objective = if setup.is_goal(to) {
            self.on_goal
        } else if setup.must_hold(to) {
            self.on_keep
        } else {
            0.0
        };
        self.pull * gained.clamp(-100.0, 100.0) + objective
    }

    /// The same, with what the unit would regain there.
    pub fn worth(&self, board: &Board, unit: &Unit, at: Hex, to: Hex) -> f32 {
        self.progress(board, at, to) + 0.7 * f32::from(cure(board, unit, at, to))
    }
}

/// How far from the end of a way a unit is in the rear of its side, once the rest of that has moved.
fn rear(board: &Board, unit: &Unit, way: &Bearing) -> u32 {
    let allies = board.units_of(unit.team).filter(|(_, ally)| !std::ptr::eq(*ally, unit)).take(MOST_COMPARED);
    let behind =
        |(at, ally): (Hex, &Unit)| way.distance(at) + u32::from(ally.progress == Progress::Spent) * IN_THE_REAR;
    let mut places: Vec<u32> = allies.map(behind).collect();
    places.sort_unstable();
    places.get(places.len() / 2).copied().unwrap_or(0)
}

/// What the unit on `at` would regain on a cell.
fn cure(board: &Board, unit: &Unit, at: Hex, to: Hex) -> u16 {
    if unit.wounds() == 0 {
        return 0;
    }
    let heal = |(_, ornament): (_, &Ornament)| {
        if let (Ornament::Potion { heal }, true) = (*ornament, to != at) { heal } else { 0 }
    };
    let rest = board.terrain(to).map_or(0, |terrain| u16::from(terrain.heal));
    board.space().ornaments_at(to).map(heal).fold(rest, u16::saturating_add).min(unit.wounds())
}

fn turns_for(unit: &Unit, distance: u32) -> u32 {
    distance.div_ceil(unit.stats.move_points.max(1).into())
}

impl Leads<'_> {
    pub fn errand(&mut self, at: Hex, unit: &Unit) -> Errand {
        let errand =
            if self.side == Team::Player { self.for_the_player(at, unit) } else { self.for_the_enemy(at, unit) };
        match tether(self.board, at, unit) {
            Some(post) if post.distance(at) > LEASH => Errand {
                bearing: Some(Bearing::along_the_way(self.board, at, unit, post)),
                pull: PULL[1],
                near_enough: 0,
                ..errand
            },
            // A defender goes back to its post when it has nothing better to do.
            Some(post) if unit.role() == Role::Defender => {
                Errand { bearing: Some(Bearing::straight(post)), pull: PULL[0], near_enough: 0, ..errand }
            }
            // A bodyguard stays on the enemy's side of its ward.
            Some(_) if unit.role() == Role::Bodyguard => Errand { pull: errand.pull.max(PULL[2]), ..errand },
            _ => errand,
        }
    }

    fn hunt(&mut self, at: Hex, unit: &Unit) -> Errand {
        let Some((bearing, is_known)) = self.toward_enemy(at, unit) else { return Errand::default() };
        let distance = if unit.role() == Role::Mender { BEHIND_THE_LINE } else { unit.stats.range.0.into() };
        Errand {
            bearing: Some(bearing),
            pull: PULL[0],
            near_enough: if is_known { distance } else { 0 },
            ..Errand::default()
        }
    }

    /// The way to follow a lead, and the turns that it takes, if a way leads there.
    fn journey(&mut self, lead: Lead, at: Hex, unit: &Unit) -> Option<(Bearing, u32)> {
        let way = self.bearing(lead, at, unit).filter(|way| way.leads_from(at))?;
        let arm = if lead == Lead::Quarry { unit.stats.range.1.into() } else { 0 };
        let turns = turns_for(unit, way.distance(at).saturating_sub(arm));
        Some((way, turns))
    }

    /// The turns that the quickest of the other side could need to get to a lead's cells, as the crow flies.
    fn rivals_need(&mut self, lead: Lead, leaving_out: impl Fn(&Unit) -> bool) -> u32 {
        let (board, goals) = (self.board, self.goals(lead));
        let rivals = board.units_of(self.side.other()).take(MOST_COMPARED).filter(|(_, unit)| !leaving_out(unit));
        let needs = |(at, unit): (Hex, &Unit)| {
            goals.cells.iter().take(MOST_COMPARED).map(|goal| turns_for(unit, at.distance(*goal))).min()
        };
        rivals.filter_map(needs).min().unwrap_or(u32::MAX)
    }

    fn for_the_player(&mut self, at: Hex, unit: &Unit) -> Errand {
        let (board, setup) = (self.board, self.board.setup());
        let is_late = |turns: u32| setup.turn_limit.is_some_and(|limit| board.turn() + turns + SPARE_TURNS > limit);
        let on_keep = if setup.hold.is_empty() {
            0.0
        } else {
            [LIFE, LIFE, 1.0][self.rivals_need(Lead::Keep, |_| false).min(2) as usize]
        };
        let lead = match setup.objective {
            Objective::Seize(_) | Objective::Escape(_) => Lead::Goal,
            Objective::Defeat(_) => Lead::Quarry,
            Objective::Survive(_) if setup.hold.is_empty() => return self.close_ranks(at, unit),
            Objective::Rout if setup.hold.is_empty() => Lead::Foes,
            Objective::Survive(_) | Objective::Rout => Lead::Keep,
        };
        let is_done_waiting = setup.objective == Objective::Rout && on_keep < LIFE && board.quiet_turns() > 1;
        let Some((way, turns)) = self.journey(lead, at, unit).filter(|_| lead != Lead::Foes && !is_done_waiting) else {
            return Errand { on_keep, ..self.hunt(at, unit) };
        };
        let is_last_chance = lead != Lead::Keep && setup.turn_limit == Some(board.turn() + turns.max(1) - 1);
        let errand = |pace: usize, near_enough: u32, on_goal: f32| Errand {
            bearing: Some(way),
            pull: PULL[if is_last_chance { 3 } else { pace }],
            near_enough,
            on_goal,
            on_keep,
        };
        match setup.objective {
            Objective::Seize(_) => {
                let is_open =
                    turns <= self.rivals_need(lead, |rival| rival.orders.are_dormant() && !setup.is_goal(rival.start));
                errand(if is_late(turns) || (is_open && !setup.fog) { 2 } else { 0 }, 0, WIN)
            }
            Objective::Escape(_) if !is_late(turns) && self.is_needed_as_escort(unit, turns) => {
                errand(0, unit.stats.move_points.into(), -LIFE)
            }
            Objective::Escape(_) => errand(if is_late(turns) { 2 } else { 1 }, 0, WIN / 10.0),
            Objective::Defeat(_) => {
                let is_open = self.could_fell_the_quarry(unit)
                    && turns
                        <= self.rivals_need(lead, |rival| setup.objective.targets(rival) || rival.orders.are_dormant());
                errand(if is_late(turns) || is_open { 2 } else { 0 }, unit.stats.range.0.into(), 0.0)
            }
            Objective::Survive(_) | Objective::Rout => errand(1, 1, 0.0),
        }
    }

    /// With no ground to hold, a side gathers round the unit that must live.
    fn close_ranks(&self, at: Hex, unit: &Unit) -> Errand {
        let ward = self.board.units_of(self.side).find(|&(cell, ally)| ally.must_live && cell != at);
        let bearing = ward.map(|(cell, _)| Bearing::along_the_way(self.board, at, unit, cell));
        Errand { bearing, pull: PULL[1], near_enough: 2, ..Errand::default() }
    }

    /// Whether a healthy unit that is so many turns from the way out should wait for those that are farther.
    fn is_needed_as_escort(&mut self, unit: &Unit, turns: u32) -> bool {
        let board = self.board;
        let mut allies = board.units_of(self.side).take(MOST_COMPARED);
        unit.hp > unit.wounds()
            && board.units_of(self.side.other()).next().is_some()
            && allies.any(|(_, ally)| {
                self.journey(Lead::Goal, ally.start, ally).is_some_and(|(_, more)| more > turns.max(1))
            })
    }

    fn could_fell_the_quarry(&mut self, unit: &Unit) -> bool {
        let (board, goals) = (self.board, self.goals(Lead::Quarry));
        let [at] = goals.cells[..] else { return false };
        board.unit(at).is_some_and(|quarry| {
            let blow = board.blow(Stance::new(unit, at + quarry.facing), Stance::new(quarry, at), Stroke::Attack);
            blow.damage >= quarry.hp && odds(blow.chance) > 0.5
        })
    }

    fn for_the_enemy(&mut self, at: Hex, unit: &Unit) -> Errand {
        let (setup, is_lost) = (self.board.setup(), self.goals(Lead::Foes).cells.is_empty());
        let rivals_need =
            if setup.objective.cell().is_some() { self.rivals_need(Lead::Goal, |_| false) } else { u32::MAX };
        let on_goal = match setup.objective {
            Objective::Seize(_) if rivals_need <= 1 => WIN / 10.0,
            Objective::Seize(_) if rivals_need <= 2 || setup.fog => LIFE / 2.0,
            Objective::Escape(_) if rivals_need <= 1 => LIFE / 4.0,
            _ => 0.0,
        };
        let marks = Errand { on_goal, on_keep: LIFE, ..Errand::default() };
        let going = |(way, _): (Bearing, u32), pace: usize, near_enough| Errand {
            bearing: Some(way),
            pull: PULL[pace],
            near_enough,
            ..marks.clone()
        };
        if let Some(journey) = self.journey(Lead::Keep, at, unit).filter(|_| unit.role() == Role::Charger || is_lost) {
            return going(journey, 1, 0);
        }
        if let Some(journey) = self.journey(Lead::Goal, at, unit) {
            // The nearest keeps the cell to seize, and all that have lost the trail wait where the player must come.
            let is_seize = matches!(setup.objective, Objective::Seize(_));
            if is_seize && (rivals_need <= journey.1 + 2 || setup.fog) && self.is_nearest_to_goal(unit) {
                let pace = if rivals_need <= journey.1 + 1 { 2 } else { 1 };
                return going(journey, pace, 0);
            }
            // They keep between the player and the way out.
            if !is_seize && !is_lost && rivals_need <= journey.1 + 1 && journey.1 > 0 {
                return going(journey, 1, LEASH);
            }
            if is_lost && self.goals(Lead::Heard).cells.is_empty() && self.goals(Lead::Marks).cells.is_empty() {
                return going(journey, 0, 2 * LEASH);
            }
        }
        Errand { on_goal, on_keep: LIFE, ..self.hunt(at, unit) }
    }

    /// Whether a unit began the turn nearer the objective's cell than any other of its side that is free to go there.
    fn is_nearest_to_goal(&self, unit: &Unit) -> bool {
        let Some(goal) = self.board.setup().objective.cell() else { return false };
        let is_free =
            |other: &Unit| other.start == goal || matches!(other.role(), Role::Charger | Role::Shooter | Role::Mender);
        let allies = self
            .board
            .units_near(goal, unit.start.distance(goal) + 8)
            .filter(|(_, other)| other.team == self.side && is_free(other));
        let rank =
            |other: &Unit| (turns_for(other, other.start.distance(goal)), other.start.distance(goal), other.start);
        !allies.take(MOST_COMPARED).any(|(_, other)| rank(other) < rank(unit))
    }
}
