//! What a side has to go on: the places that its units might make for, and where unknown enemies may be.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::compass::{Bearing, Compass, Gait, Goals, fixtures};
use super::memo::Memo;
use crate::battle::{Board, Unit, View};
use crate::content::Team;
use crate::hex::{Hex, Hexagon};
use crate::space::CostMap;

/// A district counts as unsearched after the first of these many turns; if none is, after the second.
const STALE_TURNS: [u32; 2] = [30, 3];
/// The most enemies, of those known and of those suspected, round which the fog is sampled.
const MOST_SAMPLED: usize = 16;
/// Unknown enemies are expected in the fog this near to known ones.
const LURKING: u32 = 4;
/// What it costs to turn one's back on an enemy that is heard or remembered, and on one sampled cell of such fog.
const SUSPECT: f32 = 0.6;
const DARKNESS: f32 = 0.3;

/// Somewhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lead {
    /// The cell to seize, or the way out.
    Goal,
    /// The cells that the player must hold.
    Keep,
    /// The enemy that must be defeated.
    Quarry,
    Foes,
    Heard,
    Marks,
    FarSide,
    Unsearched(usize),
}

/// The ways to find an enemy, best first.
const SEARCH: [Lead; 6] =
    [Lead::Foes, Lead::Heard, Lead::Marks, Lead::FarSide, Lead::Unsearched(0), Lead::Unsearched(1)];

/// One side's leads at one moment. Each is worked out once, however many units follow it.
pub(super) struct Leads<'a> {
    pub board: &'a Board,
    pub side: Team,
    /// None for a side whose knowledge is only guessed at.
    view: Option<&'a View>,
    compass: &'a mut Compass,
    pub memo: Arc<Memo>,
    fixtures: Arc<FxHashSet<Hex>>,
    goals: FxHashMap<Lead, Arc<Goals>>,
    costs: FxHashMap<(Lead, Gait), Arc<CostMap>>,
}

impl<'a> Leads<'a> {
    pub fn new(board: &'a Board, side: Team, view: Option<&'a View>, compass: &'a mut Compass) -> Self {
        let (goals, costs) = Default::default();
        Self {
            board,
            side,
            view,
            memo: compass.memo(board),
            compass,
            fixtures: Arc::new(fixtures(board, side)),
            goals,
            costs,
        }
    }

    fn cells(&self, lead: Lead) -> Vec<Hex> {
        let (board, foes) = (self.board, self.board.units_of(self.side.other()));
        match (lead, self.view.filter(|_| board.setup().fog)) {
            (Lead::Goal, _) => board.setup().goals().collect(),
            (Lead::Keep, _) => board.setup().hold.clone(),
            (Lead::Quarry, _) => {
                foes.filter(|(_, foe)| board.setup().objective.targets(foe)).map(|(at, _)| at).collect()
            }
            (Lead::Foes, _) => foes.map(|(at, _)| at).collect(),
            (_, None) => Vec::new(),
            (Lead::Heard, Some(view)) => view.heard().iter().flat_map(|cell| cell.neighbors()).collect(),
            (Lead::Marks, Some(view)) => view.marks().iter().flat_map(|mark| mark.at.neighbors()).collect(),
            (Lead::FarSide, Some(view)) => far_side(view),
            (Lead::Unsearched(patience), Some(view)) => unsearched(view, STALE_TURNS[patience]),
        }
    }

    pub fn goals(&mut self, lead: Lead) -> Arc<Goals> {
        if !self.goals.contains_key(&lead) {
            let mut cells = self.cells(lead);
            cells.sort_unstable();
            self.goals.insert(lead, Arc::new(Goals { cells, are_foes: matches!(lead, Lead::Foes | Lead::Quarry) }));
        }
        Arc::clone(&self.goals[&lead])
    }

    /// The way for the unit on `at` to follow a lead, if the lead has any cells.
    pub fn bearing(&mut self, lead: Lead, at: Hex, unit: &Unit) -> Option<Bearing> {
        let goals = Some(self.goals(lead)).filter(|goals| !goals.cells.is_empty())?;
        let costs = self
            .costs
            .entry((lead, Gait::of(unit)))
            .or_insert_with(|| self.compass.costs(self.board, unit, &goals, &self.fixtures));
        Bearing::new(Arc::clone(costs), &goals, at)
    }

    /// Toward the best lead to an enemy that a way leads to, and whether that is an enemy that is known.
    pub fn toward_enemy(&mut self, at: Hex, unit: &Unit) -> Option<(Bearing, bool)> {
        let mut first = None;
        for lead in SEARCH {
            match self.bearing(lead, at, unit) {
                // An enemy that no way leads to can still be shot at, or waited for.
                Some(bearing) if bearing.leads_from(at) || lead == Lead::Foes => {
                    return Some((bearing, lead == Lead::Foes));
                }
                bearing => first = first.or(bearing),
            }
        }
        first.map(|bearing| (bearing, false))
    }
}

/// The cells across the map from home, where an enemy is likeliest to start, until they have been visited.
fn far_side(view: &View) -> Vec<Hex> {
    let (bounds, home) = (view.ground().bounds(), view.home());
    let row = i32::try_from(bounds.top + bounds.bottom - i64::from(home.r)).unwrap_or(home.r);
    let cells = || Hexagon::around(Hex::from_column(bounds.left + bounds.right - home.column(), row), 2);
    if cells().any(|cell| view.last_visit(cell).is_some()) { Vec::new() } else { cells().collect() }
}

/// A sample of the cells that the side has not been near for `turns`.
fn unsearched(view: &View, turns: u32) -> Vec<Hex> {
    let stride = (view.ground().cell_count() / 600).max(3) | 1;
    let stale = |cell: &Hex| view.last_visit(*cell).is_none_or(|turn| turn + turns < view.turn());
    view.ground().cells().map(|(cell, _)| cell).step_by(stride).filter(stale).collect()
}

/// Where unknown enemies may be, each with its weight.
pub(super) fn suspects(view: &View, near: Hex) -> Vec<(Hex, f32)> {
    if !view.setup().fog {
        return Vec::new();
    }
    let nearest = |cells: &mut dyn Iterator<Item = Hex>| {
        let mut cells: Vec<Hex> = cells.collect();
        cells.sort_by_key(|cell| cell.distance(near));
        cells.truncate(MOST_SAMPLED);
        cells
    };
    let signs = nearest(&mut view.heard().iter().copied().chain(view.marks().iter().map(|mark| mark.at)));
    let known = nearest(&mut view.units_of(view.side().other()).map(|(at, _)| at));
    // Every third cell is sample enough.
    let around = signs.iter().chain(&known).flat_map(|&at| Hexagon::around(at, LURKING));
    let mut dark: Vec<Hex> =
        around.filter(|cell| (cell.q - cell.r) % 3 == 0 && view.ground().contains(*cell)).collect();
    dark.sort_unstable();
    dark.dedup();
    dark.retain(|&cell| !view.team_reveals(view.side(), cell));
    signs.into_iter().map(|at| (at, SUSPECT)).chain(dark.into_iter().map(|at| (at, DARKNESS))).collect()
}
