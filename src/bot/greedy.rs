//! The bot that takes the best blow in front of it and looks no further. It keeps to its roles and to the objective.

use std::cell::LazyCell;

use super::army::{company, muster, orders_for};
use super::briefing::Briefing;
use super::compass::Compass;
use super::danger::Danger;
use super::exposure::{Exposure, Finish, around};
use super::options::{Candidate, Stand, first_command, patients, stands, targets, toward_nearest};
use super::orders;
use super::planner::best_blow;
use super::strategy::Strategy;
use super::temper::Manner;
use super::tricks::{try_out, uses, workbench};
use super::worth::{LIFE, toll, trade};
use crate::battle::{Act, Board, Command, Deed, Event, Progress, Stance, Unit, View};
use crate::hex::Hex;

/// How many units are compared for the best blow, and how many uses of each one's abilities.
const UNITS_COMPARED: usize = 8;
const USES_TRIED: usize = 6;
/// The share that counts of a counter.
const RESTRAINT: f32 = 0.5;
/// What any deed is worth beyond what it does. It outweighs all but a race or a likely death.
const ZEAL: f32 = LIFE / 2.0;
/// It faces an enemy that is this near.
const IN_VIEW: u32 = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Greedy(Compass);

impl Strategy for Greedy {
    fn choose(&mut self, view: &View) -> Option<Command> {
        let (units, briefing) = muster(view, &mut self.0, UNITS_COMPARED, Manner::Hasty);
        let is_near_a_foe = |&&(at, unit): &&(Hex, &Unit)| targets(view, at, unit).next().is_some();
        let plan = || {
            let mut best = None;
            for &(at, unit) in units.iter().take(1).chain(units.iter().skip(1).filter(is_near_a_foe)) {
                let plan = plan(view, &briefing, at, unit);
                plan.filter(|plan| best.is_none() || plan.act.deed != Deed::Wait)
                    .into_iter()
                    .for_each(|plan| plan.improve(&mut best));
            }
            best.map(|best| best.act)
        };
        orders::obey(view, &units).or_else(plan).map(first_command)
    }

    fn choose_several(&mut self, view: &View) -> Vec<Command> {
        let Some(size) = company(view) else { return self.choose(view).into_iter().collect() };
        let (units, briefing) = muster(view, &mut self.0, size, Manner::Hasty);
        orders_for(view, &units, |board, at, unit| plan(board, &briefing, at, unit).map(|plan| plan.act))
    }
}

fn plan(board: &Board, briefing: &Briefing, at: Hex, unit: &Unit) -> Option<Candidate> {
    let (errand, side, mut best) = (briefing.errand(board, at), unit.team, None);
    let near: Vec<(Hex, &Unit)> = board.units_near(at, IN_VIEW).collect();
    let announced =
        Danger::new(board, &briefing.memo, std::iter::empty(), std::iter::empty()).minding(near.iter().copied());
    let ground = |stand: Stand| {
        let doom = announced.doom(unit, stand.cell);
        errand.worth(board, unit, at, stand.cell)
            - stand.toll
            - if doom > 0 { toll(board, side, stand.cell, unit, doom) } else { 0.0 }
    };
    let mut stands: Vec<(Stand, f32)> =
        stands(board, at, unit, |cell| errand.distance(cell)).into_iter().map(|stand| (stand, ground(stand))).collect();
    stands.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut consider = |to: Hex, deed, score| {
        Candidate { act: Act { from: at, to, deed, facing: unit.facing }, score }.improve(&mut best);
    };
    let &(farthest, progress) = stands.first()?;
    consider(farthest.cell, Deed::Wait, progress);
    for target in targets(board, at, unit) {
        for &(stand, ground) in stands.iter().filter(|(stand, _)| board.in_range(unit, stand.cell, target.at)) {
            let forecast = board.exchange(Stance::new(unit, stand.cell), target);
            let gain = trade(board, (stand.cell, unit), (target.at, target.unit), &forecast, RESTRAINT);
            consider(stand.cell, Deed::Attack(target.at), ground + gain + ZEAL + briefing.temper.zeal);
        }
    }
    for patient in patients(board, at, unit) {
        for (stand, ground, amount) in stands
            .iter()
            .filter_map(|&(stand, ground)| Some((stand, ground, board.healing(at, stand.cell, patient).ok()?)))
        {
            consider(stand.cell, Deed::Heal(patient), ground + f32::from(amount) + ZEAL + briefing.temper.zeal);
        }
    }
    let bench = LazyCell::new(|| workbench(board, at, unit));
    let in_play = near.iter().any(|(_, other)| other.team != side);
    for (stand, deed) in
        uses(board, at, unit, stands.iter().map(|&(stand, _)| stand).filter(|_| in_play)).take(USES_TRIED)
    {
        let Some(tried) = try_out(&bench, side, at, stand.cell, deed) else { continue };
        let (after, ground) = (tried.after.board(), ground(Stand { toll: 0.0, ..stand }));
        let aftermath = |event: &Event| match *event {
            Event::Readied { at, .. } => best_blow(after, at),
            Event::Swapped { at: user, with }
                if board.unit(with).is_some_and(|ally| ally.team == side && ally.progress == Progress::Spent) =>
            {
                relief(board, briefing, at, [(after.unit(user), with, user), (after.unit(with), user, with)])
            }
            _ => 0.0,
        };
        let gain = tried.gain + tried.events.iter().map(aftermath).sum::<f32>();
        let keeps_watch = after.unit(stand.cell).is_some_and(Unit::keeps_watch) && !unit.keeps_watch();
        consider(
            stand.cell,
            deed,
            ground
                + if keeps_watch {
                    0.1
                } else if gain > 0.0 {
                    gain + ZEAL + briefing.temper.zeal
                } else {
                    gain
                },
        );
    }
    let Candidate { act, score } = best?;
    let foes = near.iter().filter(|(_, other)| other.team != side).map(|&(cell, _)| cell);
    let facing = match act.deed {
        Deed::Attack(target) => Some(act.to.toward(target)),
        _ => toward_nearest(act.to, foes).or_else(|| errand.bearing.as_ref().map(|way| way.heading(act.to))),
    };
    Some(Candidate { act: Act { facing: facing.unwrap_or(unit.facing), ..act }, score })
}

/// What some units gain in safety by each going from one cell to another, as the unit on `actor` swaps them.
fn relief(board: &Board, briefing: &Briefing, actor: Hex, moves: [(Option<&Unit>, Hex, Hex); 2]) -> f32 {
    let actors: Vec<(Hex, &Unit)> = board.unit(actor).map(|unit| (actor, unit)).into_iter().collect();
    let exposure = Exposure::new(board, briefing, &actors, &around(board, &actors));
    let gain = |(unit, from, to): (Option<&Unit>, Hex, Hex)| {
        Some(exposure.safest(Finish::new(unit?, to)).1 - exposure.safest(Finish::new(unit?, from)).1)
    };
    moves.into_iter().filter_map(gain).sum()
}
