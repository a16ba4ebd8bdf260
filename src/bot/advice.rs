//! The tactician's opinion of what a person's unit should strike, where from, and where it should march.

use super::briefing::Briefing;
use super::compass::{Bearing, Compass};
use super::exposure::{Exposure, Finish, around};
use super::leads::{Leads, suspects};
use super::options::{Stand, stands};
use super::temper::{Manner, Temper};
use super::tricks::{try_out, workbench};
use super::worth::trade;
use crate::battle::{Deed, Unit, View};
use crate::hex::Hex;

/// How much the enemy's reply and its counter count, against what the deed does.
const CAUTION: f32 = 0.3;
const RESTRAINT: f32 = 0.15;

/// The cells from which the unit on `at` can do a deed, best first. `outcome` gives what it gains from a cell, and where
/// the unit then is.
fn ranked(view: &View, at: Hex, deed: Deed, outcome: impl Fn(&Unit, Hex) -> Option<(f32, Hex)>) -> Vec<Hex> {
    let Some(unit) = view.unit(at) else { return Vec::new() };
    let briefing = Briefing::without_errands(
        unit.team,
        Temper { manner: Manner::Steady, caution: CAUTION, zeal: 0.0 },
        suspects(view, at),
    );
    let exposure = Exposure::new(view, &briefing, &[(at, unit)], &around(view, &[(at, unit)]));
    // A person may choose a cell that no bot would, so those come last and are not left out.
    let sensible = stands(view, at, unit, |cell| deed.target().map_or(0, |target| target.distance(cell)));
    let score = |from: Hex| {
        let stand = sensible.iter().find(|stand| stand.cell == from)?;
        let (gain, end) = outcome(unit, from)?;
        Some(gain - stand.toll + exposure.safest(Finish::new(unit, end)).1)
    };
    let cells = view.stands(at).into_iter().filter(|&from| view.allows(at, from, deed).is_ok());
    let mut scored: Vec<(Hex, f32)> = cells.map(|from| (from, score(from).unwrap_or(f32::MIN))).collect();
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored.into_iter().map(|(from, _)| from).collect()
}

/// The cells from which the unit on `at` can strike or heal `target` this turn, best first.
pub fn best_strike_cells(view: &View, at: Hex, target: Hex) -> Vec<Hex> {
    let Some(other) = view.unit(target) else { return Vec::new() };
    if view.unit(at).is_some_and(|unit| unit.team == other.team) {
        return ranked(view, at, Deed::Heal(target), |_, from| Some((0.0, from)));
    }
    ranked(view, at, Deed::Attack(target), |unit, from| {
        Some((trade(view, (from, unit), (target, other), &view.forecast(at, from, target).ok()?, RESTRAINT), from))
    })
}

/// The cells from which the unit on `at` can use an ability on one target in this turn, best first.
pub fn best_use_cells(view: &View, at: Hex, deed: Deed) -> Vec<Hex> {
    let Some(bench) = view.unit(at).map(|unit| workbench(view, at, unit)) else { return Vec::new() };
    ranked(view, at, deed, |unit, from| {
        let tried = try_out(&bench, unit.team, at, from, deed)?;
        Some((tried.gain, tried.after.board().space().token(bench.board().space().holder(at)?)?.0))
    })
}

/// What the best blow of the unit on `at` at the enemy on `target` gains, if it can strike that in this turn.
pub fn worth_of_striking(view: &View, at: Hex, target: Hex) -> Option<f32> {
    let (unit, foe) = (view.unit(at)?, view.unit(target)?);
    let gain =
        |from: Hex| Some(trade(view, (from, unit), (target, foe), &view.forecast(at, from, target).ok()?, CAUTION));
    view.stands(at).into_iter().filter_map(gain).reduce(f32::max)
}

/// Shows one side the way. It keeps its floods of the whole map, which on a large one are too slow for every key.
#[derive(Clone, Debug, Default)]
pub struct Guide(Compass);

impl Guide {
    /// The cells that take the unit on `at` on its way unharmed, the farthest on first. Its way is to `goal`, or else to the
    /// objective or the enemy.
    pub fn cells_on_the_way(&mut self, view: &View, at: Hex, goal: Option<Hex>) -> Vec<Hex> {
        let Some(unit) = view.unit(at) else { return Vec::new() };
        let errand = || Leads::new(view, unit.team, Some(view), &mut self.0).errand(at, unit).bearing;
        let Some(way) = goal.map(|goal| Bearing::along_the_way(view, at, unit, goal)).or_else(errand) else {
            return Vec::new();
        };
        let gains = |stand: &Stand| stand.toll == 0.0 && way.distance(stand.cell) < way.distance(at);
        let mut cells: Vec<Hex> = stands(view, at, unit, |cell| way.distance(cell))
            .into_iter()
            .filter(gains)
            .map(|stand| stand.cell)
            .collect();
        cells.sort_by_key(|&cell| (way.distance(cell), (cell.r - at.r).abs()));
        cells
    }
}
