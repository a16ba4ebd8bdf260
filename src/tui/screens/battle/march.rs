//! Moving units with few keys: one to the cursor, or all of them together.

use super::offer::{offered_act, step_forward, targets};
use super::{BattleScreen, Mode};
use crate::battle::{Act, Deed, Progress, Refusal, View};
use crate::bot::watchful_facing;
use crate::content::Team;
use crate::hex::Hex;

/// A unit that marches with no enemy to mind looks where it is going.
pub(super) fn marching_act(view: &View, from: Hex, to: Hex) -> Act {
    let offer = offered_act(view, from, to, Deed::Wait);
    let onward = (from != to && watchful_facing(view, to).is_none()).then(|| from.toward(to));
    Act { facing: onward.unwrap_or(offer.facing), ..offer }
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
                    self.battlefield.goto(step_forward(view, cursor, None, u32::MAX).unwrap_or(cursor));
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
        let (cursor, squad) = (self.battlefield.cursor, view.units_of(Team::Player));
        let goal = Some(cursor).filter(|&at| view.unit(at).is_none_or(|unit| unit.team != Team::Player));
        let mut ready: Vec<_> =
            squad.filter(|(_, unit)| unit.progress == Progress::Ready && unit.stats.move_points > 0).collect();
        // The quick keep within a step of the slow. Those in front go first, and leave room.
        let pace = ready.iter().map(|(_, unit)| u32::from(unit.stats.move_points) + 1).min().unwrap_or(0);
        let front = goal.or_else(|| step_forward(view, ready.first()?.0, None, u32::MAX));
        ready.sort_by_key(|(at, _)| front.map(|front| front.distance(*at)));
        let mut has_moved = false;
        self.mode = Mode::Choosing;
        for (at, _) in ready {
            let view = self.game.view();
            let is_enemy = |&cell: &Hex| view.unit(cell).is_some_and(|unit| unit.team == Team::Enemy);
            let is_free = view.active(at).is_ok() && !targets(&view, at).iter().any(is_enemy);
            let Some(to) = is_free.then(|| step_forward(&view, at, goal, pace)).flatten() else { continue };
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
