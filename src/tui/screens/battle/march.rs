//! Moving units with few keys: one to the cursor, or all of them together.

use super::offer::{offered_act, step_forward, targets};
use super::{BattleScreen, Mode};
use crate::battle::{Act, Deed, Progress, Refusal, View};
use crate::bot::{Guide, watchful_facing};
use crate::hex::Hex;

/// A unit that marches with no enemy to mind looks where it is going.
pub(super) fn marching_act(view: &View, from: Hex, to: Hex) -> Act {
    let offer = offered_act(view, from, to, Deed::Wait);
    let onward = (from != to && watchful_facing(view, to).is_none()).then(|| from.toward(to));
    Act { facing: onward.unwrap_or(offer.facing), ..offer }
}

/// How many cells are tried for a step that is not safe, and the share of its hit points that the unit may risk there.
const BOLD_TRIES: usize = 8;
const BOLD_SHARE: u16 = 3;

/// A step forward, or out from under an announced attack, on which the unit would lose little.
fn bold_step(guide: &mut Guide, view: &View, unit: Hex) -> Option<Hex> {
    let doomed: Vec<Hex> =
        view.units().filter_map(|(_, it)| it.intent()).flat_map(|it| view.doomed_cells(it)).collect();
    let aside = view.stands(unit).into_iter().filter(|_| doomed.contains(&unit));
    let is_light = |&cell: &Hex| {
        let threat = view.preview(marching_act(view, unit, cell)).ok().and_then(|preview| preview.threat());
        threat.is_some_and(|threat| threat.damage <= threat.hp / BOLD_SHARE)
    };
    let forward = guide.cells_on_the_way(view, unit, None).into_iter().rev().take(BOLD_TRIES);
    forward.chain(aside).filter(|cell| !doomed.contains(cell)).take(2 * BOLD_TRIES).find(is_light)
}

impl BattleScreen {
    /// Moves the selected unit to the cursor and has it wait. With none selected, it selects the one under the cursor
    /// and offers it a step forward.
    pub(super) fn march_one(&mut self, view: &View) -> Result<(), Refusal> {
        let cursor = self.battlefield.cursor;
        match self.mode {
            Mode::Choosing => {
                self.select(view, cursor)?;
                if self.mode == (Mode::Moving { unit: cursor }) {
                    let step = step_forward(&mut self.guide, view, cursor, None, u32::MAX)
                        .or_else(|| bold_step(&mut self.guide, view, cursor));
                    self.battlefield.goto(step.unwrap_or(cursor));
                }
                Ok(())
            }
            Mode::Moving { unit } => self.carry_out(marching_act(view, unit, cursor)),
            Mode::Acting { unit, facing, .. } => self.finish_with(Deed::Wait.command(unit, facing)),
            Mode::Targeting { .. } | Mode::Aiming { .. } => self.back(),
        }
    }

    /// Marches each ready unit toward the cursor, or toward the objective if the cursor is on one of them. It leaves
    /// out a unit that has an enemy to strike or no safe step, and stops at the first surprise.
    pub(super) fn march_all(&mut self, view: &View) -> Result<(), Refusal> {
        let (cursor, squad) = (self.battlefield.cursor, view.units_of(view.side()));
        let goal = Some(cursor).filter(|&at| view.unit(at).is_none_or(|unit| unit.team != view.side()));
        let mut ready: Vec<_> =
            squad.filter(|(_, unit)| unit.progress == Progress::Ready && unit.stats.move_points > 0).collect();
        // The quick keep within a step of the slow. Those in front go first, and leave room.
        let pace = ready.iter().map(|(_, unit)| u32::from(unit.stats.move_points) + 1).min().unwrap_or(0);
        let front = goal.or_else(|| step_forward(&mut self.guide, view, ready.first()?.0, None, u32::MAX));
        ready.sort_by_key(|(at, _)| front.map(|front| front.distance(*at)));
        let mut has_moved = false;
        self.mode = Mode::Choosing;
        for (at, _) in ready {
            let view = self.game.view();
            let is_enemy = |&cell: &Hex| view.unit(cell).is_some_and(|unit| unit.team == view.side().other());
            let is_free = view.active(at).is_ok() && !targets(&view, at).iter().any(is_enemy);
            let Some(to) = is_free.then(|| step_forward(&mut self.guide, &view, at, goal, pace)).flatten() else {
                continue;
            };
            self.carry_out(marching_act(&view, at, to))?;
            self.follow_through();
            has_moved = true;
            if self.mode != Mode::Choosing || self.reader.has_dialogue() {
                break;
            }
        }
        has_moved.then_some(()).ok_or(Refusal::NoSafeStep)
    }
}
