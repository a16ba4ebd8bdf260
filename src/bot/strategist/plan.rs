//! A whole turn of a side: what each unit does, in order, and what that leaves.

use std::sync::Arc;

use super::stage::Stage;
use crate::battle::{Act, Board, Deed, Progress, Stance, Trial, Unit};
use crate::bot::briefing::Briefing;
use crate::bot::exposure::{Exposure, Finish, around};
use crate::bot::options::{stands, targets, toward_nearest};
use crate::bot::planner::Planner;
use crate::bot::tactician::USES_TRIED;
use crate::bot::temper::Temper;
use crate::bot::worth::trade;
use crate::hex::Hex;
use crate::space::TokenId;

/// The tempers that a search starts from, as multiples of the side's own caution.
const CAUTIONS: [f32; 4] = [1.0, 0.0, 0.4, 3.0];
/// A unit that is roused has a second step, so a plan is longer than its list of units, but never by more than this.
const MOST_STEPS: usize = 12;

/// What one unit is to do. It follows its target, which an earlier step may have moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub unit: TokenId,
    pub to: Hex,
    pub deed: Deed,
    pub target: Option<TokenId>,
}

impl Step {
    pub fn new(board: &Board, unit: TokenId, to: Hex, deed: Deed) -> Self {
        Self {
            unit,
            to,
            deed,
            target: deed.target().filter(|&cell| cell != to).and_then(|cell| board.space().holder(cell)),
        }
    }

    fn of(board: &Board, act: Act) -> Option<Self> {
        Some(Self::new(board, board.space().holder(act.from)?, act.to, act.deed))
    }

    /// Its deed on a board, unless its target has gone.
    fn aimed(self, board: &Board) -> Option<Deed> {
        let Some(target) = self.target else { return Some(self.deed) };
        let (target, _) = board.space().token(target)?;
        Some(match self.deed {
            Deed::Attack(_) => Deed::Attack(target),
            Deed::Heal(_) => Deed::Heal(target),
            Deed::Use { ability, .. } => Deed::Use { ability, target },
            Deed::Wait => Deed::Wait,
        })
    }
}

/// One step as it was played.
#[derive(Clone, Debug)]
pub(super) struct Played {
    pub step: Step,
    pub act: Act,
    pub after: Arc<Trial>,
    /// What the cell and the keenness to act are worth.
    pub bonus: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Plan(pub Vec<Played>);

impl Plan {
    /// The turns that the tactician would play. A unit that has moved starts one with each of its deeds.
    pub fn seeds(stage: &Stage) -> Vec<Self> {
        let (board, first) = (stage.start.board(), stage.actors[0]);
        let in_temper = |times: f32| {
            let (own, zeal) = (stage.ours.temper, if times > 1.0 { 0.0 } else { 1.0 });
            stage.ours.tempered(Temper { caution: times * own.caution, zeal, ..own })
        };
        let Some((at, _)) = board.space().token(first).filter(|(_, unit)| unit.progress == Progress::Moved) else {
            return CAUTIONS.into_iter().map(|times| Self::default().completed(stage, &in_temper(times))).collect();
        };
        let begin = |deed: Deed| {
            let mut plan = Self::default();
            plan.push(stage, Step::new(board, first, at, deed)).then(|| plan.completed(stage, &in_temper(0.4)))
        };
        board.deeds(at, at).take(6).chain([Deed::Wait]).filter_map(begin).collect()
    }

    /// The trial before the step at a place, or with its length after all of them.
    pub fn before<'a>(&'a self, stage: &'a Stage, place: usize) -> &'a Trial {
        place.checked_sub(1).map_or(&stage.start, |last| &self.0[last].after)
    }

    pub fn end<'a>(&'a self, stage: &'a Stage) -> &'a Trial {
        self.before(stage, self.0.len())
    }

    /// What its cells and its keenness are worth.
    pub fn bonus(&self) -> f32 {
        self.0.iter().map(|played| played.bonus).sum()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.0.iter().map(|one| one.step).eq(other.0.iter().map(|one| one.step))
    }

    fn waiting<'a>(&self, board: &'a Board, stage: &Stage) -> Vec<(Hex, &'a Unit)> {
        let is_open = board.outcome().is_none() && self.0.len() < MOST_STEPS;
        let own = board.space().tokens().filter(|(id, _, unit)| {
            is_open
                && unit.team == stage.side()
                && unit.progress != Progress::Spent
                && (stage.actors.contains(id) || unit.progress == Progress::Moved)
        });
        let mut units: Vec<_> = own.map(|(_, at, unit)| (at, unit)).collect();
        if let Some(&moved) = units.iter().find(|(_, unit)| unit.progress == Progress::Moved) {
            units = vec![moved];
        }
        units
    }

    /// This plan with the tactician's choice for each unit that it leaves out.
    pub fn completed(mut self, stage: &Stage, briefing: &Briefing) -> Self {
        loop {
            let board = self.end(stage).board();
            let units = self.waiting(board, stage);
            let act = (!units.is_empty())
                .then(|| Planner::new(board, briefing, &units, USES_TRIED / 2).choose(&units))
                .flatten();
            let Some(step) = act.and_then(|act| Step::of(board, act)) else { return self };
            if !self.push_or_mend(stage, step) {
                return self;
            }
        }
    }

    /// Gives a unit that has been roused its second deed, and each that is left out a turn.
    pub fn finish(&mut self, stage: &Stage) {
        loop {
            let board = self.end(stage).board();
            let next = self.waiting(board, stage).first().and_then(|&(at, _)| Some((board.space().holder(at)?, at)));
            let Some((unit, at)) = next else { return };
            let step =
                best_blow(stage, board, unit, None).unwrap_or(Step { unit, to: at, deed: Deed::Wait, target: None });
            if !self.push(stage, step) {
                return;
            }
        }
    }

    /// Plays a step if it can be played, and says whether it could.
    pub fn push(&mut self, stage: &Stage, step: Step) -> bool {
        let before = self.end(stage);
        let (board, side) = (before.board(), stage.side());
        let Some(((from, unit), deed)) = board.space().token(step.unit).zip(step.aimed(board)) else { return false };
        let is_real = step.target.is_none_or(|target| !stage.phantoms.contains(&target));
        if !is_real || (step.to != from && board.unit(step.to).is_some()) || board.allows(from, step.to, deed).is_err()
        {
            return false;
        }
        let facing = toward_nearest(step.to, board.units_of(side.other()).map(|(at, _)| at)).unwrap_or(unit.facing);
        let (act, mut after) = (Act { from, to: step.to, deed, facing }, before.clone());
        if after.play(act).is_err() {
            return false;
        }
        let is_keen = deed.target().is_some_and(|target| target != step.to);
        let zeal = if is_keen {
            stage.ours.temper.zeal
        } else if deed == Deed::Wait {
            0.0
        } else {
            -0.2
        };
        let bonus = zeal + stage.ours.errand(board, from).progress(board, from, step.to);
        self.0.push(Played { step: Step { deed, ..step }, act, after: Arc::new(after), bonus });
        true
    }

    /// Plays a step, or else the nearest thing to it. It fails only if the unit cannot act at all.
    pub fn push_or_mend(&mut self, stage: &Stage, step: Step) -> bool {
        if self.push(stage, step) {
            return true;
        }
        let board = self.end(stage).board();
        let Some((at, _)) = board.space().token(step.unit).filter(|&(at, _)| board.active(at).is_ok()) else {
            return false;
        };
        let blow = (step.deed != Deed::Wait).then(|| best_blow(stage, board, step.unit, None)).flatten();
        let waits = [step.to, at].map(|to| Step { to, deed: Deed::Wait, target: None, ..step });
        blow.into_iter().chain(waits).any(|step| self.push(stage, step))
    }

    /// Its acts, each with the facing that is safest once all of them are done.
    pub fn faced(&self, stage: &Stage) -> Vec<Act> {
        let board = self.end(stage).board();
        let units: Vec<(Hex, &Unit)> = board.units_of(stage.side()).collect();
        let exposure = Exposure::new(board, &stage.ours, &units, &around(board, &units));
        let face = |played: &Played| {
            let safest =
                board.space().token(played.step.unit).and_then(|(at, unit)| exposure.safest(Finish::new(unit, at)).0);
            Act { facing: safest.unwrap_or(played.act.facing), ..played.act }
        };
        self.0.iter().map(face).collect()
    }
}

/// The blow of one unit that gains most at once, at one target if that is given.
pub(super) fn best_blow(stage: &Stage, board: &Board, id: TokenId, wanted: Option<TokenId>) -> Option<Step> {
    let (at, unit) = board.space().token(id)?;
    let is_wanted = |target: &Stance<'_>| {
        board
            .space()
            .holder(target.at)
            .is_some_and(|id| !stage.phantoms.contains(&id) && wanted.is_none_or(|wanted| wanted == id))
    };
    let mut targets = targets(board, at, unit).filter(is_wanted).peekable();
    targets.peek()?;
    let stands = stands(board, at, unit, |_| 0);
    let blows = targets.flat_map(|target| {
        stands.iter().filter(move |stand| board.in_range(unit, stand.cell, target.at)).map(move |stand| {
            let forecast = board.exchange(Stance::new(unit, stand.cell), target);
            (
                trade(board, (stand.cell, unit), (target.at, target.unit), &forecast, 0.7) - stand.toll,
                stand.cell,
                target.at,
            )
        })
    });
    let (_, to, target) = blows.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    Some(Step::new(board, id, to, Deed::Attack(target)))
}
