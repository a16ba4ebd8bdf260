//! Planning for many units from one view. A view copies every unit, so to take one for each command would make a turn
//! grow with the square of the army.

use super::briefing::Briefing;
use super::compass::Compass;
use super::leads::{Lead, Leads, suspects};
use super::options::pending;
use super::orders;
use super::temper::{Manner, Temper};
use crate::battle::{Act, Board, Command, Progress, SQUAD, Trial, Unit, View};
use crate::hex::Hex;

/// An army's turn takes about this many views.
const COMPANIES: usize = 8;
/// A company's commands are carried out between two keys, so its size times the square of its move is at most this.
const MOST_GROUND: usize = 40_000;

/// How many units are planned for from one view, if the side is an army.
pub(super) fn company(view: &View) -> Option<usize> {
    let own = view.units_of(view.side());
    let widest = own.clone().map(|(_, unit)| usize::from(unit.stats.move_points).pow(2)).max().unwrap_or(0);
    let size = own.count().div_ceil(COMPANIES).min(MOST_GROUND / widest.max(1));
    (view.units().count() > 2 * SQUAD || view.is_army(view.side())).then_some(size.max(1))
}

/// Up to `most` of the units that could act next, those nearest the enemy first, and their briefing.
pub(super) fn muster<'a>(
    view: &'a View,
    compass: &mut Compass,
    most: usize,
    manner: Manner,
) -> (Vec<(Hex, &'a Unit)>, Briefing) {
    let (mut leads, mut units) = (Leads::new(view, view.side(), Some(view), compass), pending(view));
    if most > 1 && company(view).is_some() {
        let is_moving = |&(_, unit): &(Hex, &Unit)| unit.progress == Progress::Moved;
        units =
            if units.iter().any(is_moving) { view.units_of(view.side()).filter(is_moving).collect() } else { units };
    }
    if units.len() > 1 {
        let foes = leads.goals(Lead::Foes);
        let sample = || foes.cells.iter().step_by(foes.cells.len().div_ceil(SQUAD).max(1));
        units
            .sort_by_cached_key(|(at, unit)| (!unit.orders.are_dormant(), sample().map(|foe| foe.distance(*at)).min()));
    }
    units.truncate(most);
    let suspects = units.first().map(|&(at, _)| suspects(view, at)).unwrap_or_default();
    let briefing = Briefing::new(&mut leads, &units, Temper::of(view, view.side(), view.home(), manner), suspects);
    (units, briefing)
}

/// The commands of a whole company, each planned on the board that the ones before it would leave if every blow hit.
pub(super) fn orders_for(
    view: &View,
    units: &[(Hex, &Unit)],
    plan: impl Fn(&Board, Hex, &Unit) -> Option<Act>,
) -> Vec<Command> {
    let (mut trial, mut commands) = (Trial::new(Board::clone(view).endless()), Vec::new());
    for id in units.iter().filter_map(|&(at, _)| view.space().holder(at)) {
        let board = trial.board();
        let Some((at, unit)) = board.space().token(id).filter(|(_, unit)| unit.progress != Progress::Spent) else {
            continue;
        };
        if let Some(act) = orders::routine(board, at, unit).or_else(|| plan(board, at, unit)) {
            trial.play(act).ok();
            commands.extend(act.commands());
        }
    }
    commands
}
