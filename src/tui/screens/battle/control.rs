//! From keys and clicks to commands.

use std::time::Duration;

use super::offer::{
    ability_targets, aim, best_targets, cells_for, deeds_on_offer, offered_act, offered_facing, plain_deed,
};
use super::{BattleScreen, Hand, Interruption, Mode};
use crate::battle::{Act, Command, Deed, Event, Progress, Refusal, Report, Scene, Unit, View};
use crate::hex::{Direction, Hex};
use crate::tui::Action;
use crate::tui::widgets::text::cycled;

/// What a move showed that calls for new orders, if anything. `promised` is the hit points that it was to end with.
fn surprise(scenes: &[Scene], end: Hex, promised: Option<u16>) -> Option<&Report> {
    let first =
        |wanted: fn(&Event) -> bool| scenes.iter().map(|scene| &scene.report).find(|report| wanted(&report.event));
    let last = scenes.last()?;
    first(|event| matches!(event, Event::Halted { .. }))
        .or_else(|| first(|event| matches!(event, Event::Spotted { .. })))
        .or_else(|| (last.view.unit(end).map(|unit| unit.hp) != promised).then_some(&last.report))
}

impl BattleScreen {
    /// Finishes what is being shown, and says whether the player can now act. `skip` passes the whole enemy turn.
    pub fn hurry(&mut self, skip: bool) -> bool {
        let was_ours = self.battlefield.view().to_move() == self.game.viewer();
        self.battlefield.animation.finish();
        self.follow_through();
        self.battlefield.animation.finish();
        self.skipping |= skip && self.game.to_move() == Some(self.game.viewer().other()) && !self.game.is_for_two();
        was_ours && !self.is_bots_move() && !self.awaits_hand_over()
    }

    pub fn press(&mut self, action: Action) -> Result<(), Refusal> {
        let skip = matches!(action, Action::Back | Action::Confirm) && !self.reader.has_dialogue();
        let had_not_seen = self.has_news_to_show();
        let free = self.hurry(skip);
        if had_not_seen || self.read(action) || self.battlefield.adjust(action) {
            return Ok(());
        }
        if self.hand != Hand::Player && matches!(action, Action::Watch | Action::Back) {
            self.hand = Hand::Player;
        } else if action == Action::Watch {
            (self.hand, self.mode) = (Hand::Bot { rest: Duration::ZERO }, Mode::Choosing);
        } else if free {
            return self.command(action);
        }
        Ok(())
    }

    /// Whether something is still being shown that the player must see before a key can act.
    fn has_news_to_show(&self) -> bool {
        self.battlefield.animation.is_playing() && (self.interruption.is_some() || self.is_reading())
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reader.is_open(self.battlefield.reading_room())
    }

    /// Turns the pages of a long text, and says whether the key did. Any other key puts the text away.
    fn read(&mut self, action: Action) -> bool {
        let was_reading = self.is_reading();
        match action {
            Action::Confirm | Action::Down | Action::Right | Action::SouthEast if was_reading => {
                self.reader.turn_page(self.battlefield.reading_room());
            }
            Action::Up | Action::Left | Action::NorthEast if was_reading => self.reader.turn_back(),
            _ => {
                self.reader.close();
                return was_reading && action == Action::Back;
            }
        }
        true
    }

    fn command(&mut self, action: Action) -> Result<(), Refusal> {
        let (view, chosen) =
            (self.game.view(), action.direction().map(|on_screen| self.battlefield.projection.meant(on_screen)));
        match (&mut self.mode, action) {
            (_, Action::Confirm) => return self.confirm(None),
            (_, Action::Undo) => return self.undo(),
            (_, Action::Back) => return self.back(),
            (_, Action::Ability) => return self.next_ability(&view),
            (_, Action::March) => return self.march_one(&view),
            (_, Action::Advance) => return self.march_all(&view),
            (Mode::Aiming { unit, target, deed, cells, choice }, Action::Next | Action::Previous)
                if view.talks().any(|pair| pair == (*unit, *target)) =>
            {
                let other = if *deed == Deed::Wait { plain_deed(&view, *target) } else { Deed::Wait };
                let stands = Some(cells_for(&view, *unit, *target, other)).filter(|stands| !stands.is_empty());
                (*deed, *cells, *choice) = (other, stands.ok_or(Refusal::OutOfRange)?, 0);
            }
            (Mode::Acting { facing, .. }, _) if self.interruption.is_some() && chosen.is_some() => {
                *facing = chosen.unwrap_or(*facing);
            }
            (Mode::Aiming { .. } | Mode::Acting { .. }, _) if chosen.is_some() && !self.battlefield.overview => {
                return self.confirm(chosen);
            }
            (Mode::Aiming { cells, choice, .. }, _) => {
                *choice = cycled(*choice, action.vertical().or(action.horizontal()).unwrap_or(0), cells.len());
            }
            (Mode::Acting { unit, deeds, choice, facing }, _) => {
                if let Some(by) = action.vertical() {
                    *choice = cycled(*choice, by, deeds.len());
                    *facing = offered_facing(&view, *unit, *unit, deeds[*choice]);
                    self.battlefield.goto(deeds[*choice].target().unwrap_or(*unit));
                } else if let Some(by) = action.horizontal() {
                    *facing = facing.rotated(if by > 0 { 1 } else { -1 });
                }
            }
            (mode, Action::Next | Action::Previous) => {
                let stops: Vec<Hex> = match mode {
                    Mode::Moving { unit } => best_targets(&view, *unit),
                    Mode::Targeting { targets, .. } => targets.clone(),
                    _ => Vec::new(),
                };
                let ready = view.units_of(view.side()).filter(|(_, unit)| unit.progress != Progress::Spent);
                let stops = if stops.is_empty() {
                    *mode = Mode::Choosing;
                    ready.map(|(at, _)| at).collect()
                } else {
                    stops
                };
                let here = stops.iter().position(|&at| at == self.battlefield.cursor);
                let next = here.map_or(0, |place| cycled(place, action.vertical().unwrap_or(1), stops.len()));
                self.battlefield.goto(stops.get(next).copied().unwrap_or(self.battlefield.cursor));
            }
            _ => drop(self.battlefield.steer(action)),
        }
        Ok(())
    }

    /// Aims the next ability of the selected unit, or of the one under the cursor. After its last, none is aimed.
    fn next_ability(&mut self, view: &View) -> Result<(), Refusal> {
        let (unit, last) = match self.mode {
            Mode::Choosing => (self.battlefield.cursor, None),
            Mode::Targeting { unit, ability, .. } | Mode::Aiming { unit, deed: Deed::Use { ability, .. }, .. } => {
                (unit, Some(ability))
            }
            Mode::Moving { unit } | Mode::Aiming { unit, .. } | Mode::Acting { unit, .. } => (unit, None),
        };
        let user = view.active(unit)?;
        let Some(ability) = view.ready_abilities(user).find(|&ability| Some(ability) > last) else {
            let resting = user.stats.abilities.iter().min_by_key(|&ability| user.ready_from(ability));
            return match (last, resting) {
                (Some(_), _) => self.reselect(view, unit),
                (None, Some(ability)) => view.allows(unit, unit, Deed::Use { ability, target: unit }),
                (None, None) => Err(Refusal::NoSuchAbility),
            };
        };
        let targets = ability_targets(view, unit, ability);
        if !targets.contains(&self.battlefield.cursor) {
            self.battlefield.goto(targets.first().copied().unwrap_or(unit));
        }
        (self.mode, self.interruption) = (Mode::Targeting { unit, ability, targets }, None);
        Ok(())
    }

    fn reselect(&mut self, view: &View, unit: Hex) -> Result<(), Refusal> {
        self.battlefield.goto(unit);
        self.select(view, unit)
    }

    /// Puts the cursor on a cell. While aiming or acting, that picks the cell or the target there.
    pub fn goto(&mut self, at: Hex) -> Result<(), Refusal> {
        self.hurry(false);
        self.reader.close();
        self.battlefield.goto(at).then(|| self.pick(at)).ok_or(Refusal::NoCell(at))
    }

    fn pick(&mut self, at: Hex) {
        match &mut self.mode {
            Mode::Aiming { cells, choice, .. } => {
                *choice = cells.iter().position(|&cell| cell == at).unwrap_or(*choice);
            }
            Mode::Acting { unit, deeds, choice, facing } => {
                *choice = deeds.iter().position(|deed| deed.target() == Some(at)).unwrap_or(deeds.len() - 1);
                *facing = if at == *unit { *facing } else { unit.toward(at) };
            }
            Mode::Choosing | Mode::Moving { .. } | Mode::Targeting { .. } => {}
        }
    }

    pub fn hover(&mut self, x: u16, y: u16) {
        let before = self.battlefield.cursor;
        if self.next_change().is_none() && self.battlefield.point(x, y) && self.battlefield.cursor != before {
            self.pick(self.battlefield.cursor);
        }
    }

    pub fn click(&mut self, x: u16, y: u16) -> Result<(), Refusal> {
        if self.has_news_to_show() || self.is_reading() {
            return self.press(Action::Confirm);
        }
        if std::mem::take(&mut self.battlefield.overview) || !self.hurry(true) || !self.battlefield.point(x, y) {
            return Ok(());
        }
        let at = self.battlefield.cursor;
        self.pick(at);
        match &self.mode {
            Mode::Aiming { target, cells, .. } if *target != at && !cells.contains(&at) => self.back(),
            _ => self.confirm(None),
        }
    }

    /// Finishes the acting unit, or else the one under the cursor, looking in `facing`.
    pub fn face(&mut self, facing: Direction) -> Result<(), Refusal> {
        self.hurry(false);
        self.reader.close();
        match self.mode {
            Mode::Aiming { .. } | Mode::Acting { .. } => self.confirm(Some(facing)),
            Mode::Moving { unit } | Mode::Targeting { unit, .. } => {
                self.finish_with(Command::Wait { at: unit, facing })
            }
            Mode::Choosing => self.finish_with(Command::Wait { at: self.battlefield.cursor, facing }),
        }
    }

    fn confirm(&mut self, chosen: Option<Direction>) -> Result<(), Refusal> {
        let (view, cursor) = (self.game.view(), self.battlefield.cursor);
        match self.mode.clone() {
            Mode::Choosing if view.unit(cursor).is_some_and(|unit| unit.team == view.side().other()) => {
                self.pinned = Some(cursor).filter(|_| self.pinned != Some(cursor));
            }
            Mode::Choosing => self.select(&view, cursor)?,
            Mode::Moving { unit } if unit == cursor => self.stand(&view, unit, None),
            Mode::Moving { unit } => match (view.unit(cursor), aim(&view, unit, cursor)) {
                (_, Some((deed, cells))) => self.mode = Mode::Aiming { unit, target: cursor, deed, cells, choice: 0 },
                (Some(other), _) if other.team == view.side().other() => return Err(Refusal::OutOfRange),
                _ => self.march(unit, cursor, None)?,
            },
            Mode::Targeting { unit, ability, .. } => {
                let deed = Deed::Use { ability, target: cursor };
                let cells = cells_for(&view, unit, cursor, deed);
                if cells.is_empty() {
                    return view.allows(unit, unit, deed);
                }
                self.mode = Mode::Aiming { unit, target: cursor, deed, cells, choice: 0 };
            }
            Mode::Aiming { unit, deed, cells, choice, .. } => {
                let offer = offered_act(&view, unit, cells[choice], deed);
                self.carry_out(Act { facing: chosen.unwrap_or(offer.facing), ..offer })?;
            }
            Mode::Acting { unit, deeds, choice, facing } => {
                self.finish_with(deeds[choice].command(unit, chosen.unwrap_or(facing)))?;
            }
        }
        Ok(())
    }

    pub(super) fn carry_out(&mut self, act: Act) -> Result<(), Refusal> {
        if act.to == act.from {
            self.finish_with(act.deed.command(act.to, act.facing))
        } else {
            self.march(act.from, act.to, Some(act))
        }
    }

    pub(super) fn select(&mut self, view: &View, at: Hex) -> Result<(), Refusal> {
        match view.active(at)?.progress {
            Progress::Ready => self.mode = Mode::Moving { unit: at },
            _ => self.stand(view, at, None),
        }
        Ok(())
    }

    /// Offers the deeds of the unit on `unit`, with `wanted` chosen if it can still be done.
    fn stand(&mut self, view: &View, unit: Hex, wanted: Option<Deed>) {
        let (mut deeds, offered) = deeds_on_offer(view, unit);
        if let Some(planned) = wanted.filter(|&deed| !deeds.contains(&deed) && view.allows(unit, unit, deed).is_ok()) {
            deeds.insert(0, planned);
        }
        let choice = deeds.iter().position(|&deed| Some(deed) == wanted).unwrap_or(offered);
        let facing = offered_facing(view, unit, unit, deeds[choice]);
        self.battlefield.goto(deeds[choice].target().unwrap_or(unit));
        self.mode = Mode::Acting { unit, deeds, choice, facing };
    }

    /// Moves a unit. The deed that was planned follows only if the move held no surprise.
    fn march(&mut self, from: Hex, to: Hex, plan: Option<Act>) -> Result<(), Refusal> {
        let mut promised = self.game.view().imagine(0);
        promised.perform(Command::Move { from, to })?;
        let scenes = self.game.command(Command::Move { from, to })?;
        let end_of =
            |scene: &Scene| if let Event::Moved { path } = &scene.report.event { path.last().copied() } else { None };
        let (view, end) = (self.game.view(), scenes.iter().rev().find_map(end_of).unwrap_or(from));
        self.mode = Mode::Choosing;
        if view.active(end).is_ok() {
            let surprise = surprise(&scenes, end, promised.board().unit(to).map(|unit| unit.hp));
            self.stand(&view, end, plan.filter(|_| end == to).map(|act| act.deed));
            self.queued = plan.filter(|_| surprise.is_none()).map(|act| act.deed.command(to, act.facing));
            // Spotting an enemy at the end of a plain move upsets nothing, unless it puts an attack on offer.
            let offers_a_deed = matches!(&self.mode, Mode::Acting { deeds, .. } if deeds.len() > 1);
            let upsetting = surprise.filter(|_| plan.is_some() || end != to || offers_a_deed);
            self.interruption =
                upsetting.map(|cause| Interruption { cause: cause.clone(), had_a_plan: plan.is_some() });
        }
        self.show(scenes);
        Ok(())
    }

    /// Whether the last thing that happened was the move of the unit on `at`.
    fn just_moved(&self, at: Hex) -> bool {
        let last_move = self.game.log().iter().rev().find_map(|report| match &report.event {
            Event::Moved { path } => Some(path.last() == Some(&at)),
            Event::Finished { .. } | Event::TurnBegan { .. } | Event::Used { .. } => Some(false),
            _ => None,
        });
        last_move.unwrap_or(false)
    }

    /// Takes back a unit's whole turn, or as much of it as can be.
    fn undo(&mut self) -> Result<(), Refusal> {
        let before = self.game.view();
        self.game.undo()?;
        let changed = |view: &View| {
            // A side's units keep their order. Cells would mislead, as an ability may have moved other units.
            let mut pairs = view.units_of(view.side()).zip(before.units_of(view.side()).map(Some).chain([None]));
            let is_same = |unit: &Unit, then: &Unit| {
                (unit.progress, unit.class, &unit.name) == (then.progress, then.class, &then.name)
            };
            let has_lost_one = view.units_of(view.side()).count() != before.units_of(view.side()).count();
            let differs = |&((at, unit), then): &((Hex, &Unit), Option<(Hex, &Unit)>)| {
                if has_lost_one { before.unit(at) } else { then.map(|(_, then)| then) }
                    .is_none_or(|then| !is_same(unit, then))
            };
            pairs.find(differs).map(|((at, unit), _)| (at, unit.start))
        };
        let (at, start) = changed(&self.game.view()).unwrap_or((self.battlefield.cursor, self.battlefield.cursor));
        let moved_back = self.just_moved(at) && self.game.undo().is_ok();
        self.went_back();
        self.battlefield.goto(if moved_back { start } else { at });
        Ok(())
    }

    pub(super) fn back(&mut self) -> Result<(), Refusal> {
        let view = self.game.view();
        self.interruption = None;
        match std::mem::take(&mut self.mode) {
            Mode::Choosing => self.pinned = None,
            Mode::Moving { unit } => drop(self.battlefield.goto(unit)),
            Mode::Targeting { unit, .. } => self.reselect(&view, unit)?,
            Mode::Aiming { unit, deed: Deed::Use { ability, .. }, .. } => {
                self.mode = Mode::Targeting { unit, ability, targets: ability_targets(&view, unit, ability) };
            }
            Mode::Aiming { unit, .. } => self.mode = Mode::Moving { unit },
            Mode::Acting { unit, .. } => {
                self.battlefield.goto(unit);
                let Some(standing) = view.unit(unit) else { return Ok(()) };
                if standing.progress == Progress::Moved {
                    // Only this unit's own move is taken back, not whatever another did since.
                    if !self.just_moved(unit) {
                        return Ok(());
                    }
                    self.undo()?;
                }
                self.mode = Mode::Moving { unit: standing.start };
            }
        }
        Ok(())
    }
}
