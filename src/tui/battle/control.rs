//! From keys and clicks to commands.

use std::time::Duration;

use super::{BattleScreen, Hand, Mode};
use crate::battle::{Command, Event, Progress, Refusal, Team, Unit, View};
use crate::bot::{best_strike_cells, watchful_facing};
use crate::hex::{Direction, Hex, Hexagon};
use crate::tui::Action;
use crate::tui::text::cycled;

/// What the unit on `unit` could strike or heal from where it stands: enemies first, weakest first.
fn targets_in_range(view: &View, unit: Hex) -> Vec<Hex> {
    let range = view.unit(unit).map_or(0, |unit| unit.stats.range.1.into());

    let mut targets: Vec<Hex> = Hexagon::around(unit, range).filter(|&at| view.can_act_on(unit, unit, at)).collect();
    targets.sort_by_key(|&at| view.unit(at).map(|other| (other.team == Team::Player, other.hp)));
    targets
}

/// Toward the target, else the nearest known threat, else as it stands.
fn offered_facing(view: &View, unit: Hex, from: Hex, target: Option<Hex>) -> Direction {
    let foe = target.filter(|&at| view.unit(at).is_some_and(|other| other.team == Team::Enemy));
    let standing = view.unit(unit).map_or(Direction::Right, |unit| unit.facing);
    foe.map(|at| from.toward(at)).or_else(|| watchful_facing(view, from)).unwrap_or(standing)
}

fn act(view: &View, from: Hex, target: Option<Hex>, facing: Direction) -> Command {
    match target.map(|target| (target, view.unit(target).is_some_and(|other| other.team == Team::Player))) {
        Some((target, true)) => Command::Heal { from, target, facing },
        Some((target, false)) => Command::Attack { from, target, facing },
        None => Command::Wait { at: from, facing },
    }
}

impl BattleScreen {
    /// Finishes what is being shown, and says whether the player can now act. `skip` passes the whole enemy turn.
    pub fn hurry(&mut self, skip: bool) -> bool {
        let was_ours = self.table.view().to_move() == Team::Player;
        self.table.animation.finish();
        self.follow_through();
        self.table.animation.finish();
        self.skipping |= skip && self.game.to_move() == Some(Team::Enemy);
        was_ours && !self.is_bots_move()
    }

    pub fn press(&mut self, action: Action) -> Result<(), Refusal> {
        let skip = matches!(action, Action::Back | Action::Confirm);
        let free = self.hurry(skip);
        if self.table.adjust(action) {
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

    fn command(&mut self, action: Action) -> Result<(), Refusal> {
        let (view, chosen) =
            (self.game.view(), action.direction().map(|on_screen| self.table.projection.meant(on_screen)));
        match (&mut self.mode, action) {
            (_, Action::Confirm) => return self.confirm(None),
            (_, Action::Undo) => return self.undo(),
            (_, Action::Back) => return self.back(),
            (Mode::Aiming { .. } | Mode::Acting { .. }, _) if chosen.is_some() && !self.table.overview => {
                return self.confirm(chosen);
            }
            (Mode::Aiming { cells, choice, .. }, _) => {
                *choice = cycled(*choice, action.vertical().or(action.horizontal()).unwrap_or(0), cells.len());
            }
            (Mode::Acting { unit, targets, choice, facing }, _) => {
                if let Some(by) = action.vertical() {
                    *choice = cycled(*choice, by, targets.len() + 1);
                    *facing = offered_facing(&view, *unit, *unit, targets.get(*choice).copied());
                    self.table.goto(*targets.get(*choice).unwrap_or(unit));
                } else if let Some(by) = action.horizontal() {
                    *facing = facing.rotated(if by > 0 { 1 } else { -1 });
                }
            }
            (mode, Action::Next | Action::Previous) => {
                let stops: Vec<Hex> = match *mode {
                    Mode::Moving { unit } => Self::strikable(&view, unit),
                    _ => Vec::new(),
                };
                let ready = view.units_of(Team::Player).filter(|(_, unit)| unit.progress != Progress::Spent);
                let stops = if stops.is_empty() {
                    *mode = Mode::Choosing;
                    ready.map(|(at, _)| at).collect()
                } else {
                    stops
                };
                let here = stops.iter().position(|&at| at == self.table.cursor);
                let next = here.map_or(0, |place| cycled(place, action.vertical().unwrap_or(1), stops.len()));
                self.table.goto(stops.get(next).copied().unwrap_or(self.table.cursor));
            }
            _ => drop(self.table.steer(action)),
        }
        Ok(())
    }

    /// The units that the unit on `unit` can strike or heal this turn.
    pub(super) fn strikable(view: &View, unit: Hex) -> Vec<Hex> {
        let Some(stats) = view.unit(unit).map(|unit| unit.stats) else { return Vec::new() };
        let (reach, range) = (view.reach(unit), u32::from(stats.range.1));

        let near = view.units().map(|(at, _)| at).filter(|at| at.distance(unit) <= stats.striking_distance());
        near.filter(|&at| {
            Hexagon::around(at, range).any(|from| reach.contains(from) && view.can_act_on(unit, from, at))
        })
        .collect()
    }

    /// Puts the cursor on a cell. While aiming or acting, that picks the cell or the target there.
    pub fn goto(&mut self, at: Hex) -> Result<(), Refusal> {
        self.hurry(false);
        self.table.goto(at).then(|| self.pick(at)).ok_or(Refusal::NoCell(at))
    }

    fn pick(&mut self, at: Hex) {
        match &mut self.mode {
            Mode::Aiming { cells, choice, .. } => {
                *choice = cells.iter().position(|&cell| cell == at).unwrap_or(*choice);
            }
            Mode::Acting { unit, targets, choice, facing } => {
                *choice = targets.iter().position(|&target| target == at).unwrap_or(targets.len());
                *facing = if at == *unit { *facing } else { unit.toward(at) };
            }
            Mode::Choosing | Mode::Moving { .. } => {}
        }
    }

    pub fn hover(&mut self, x: u16, y: u16) {
        let before = self.table.cursor;
        if self.wake().is_none() && self.table.point(x, y) && self.table.cursor != before {
            self.pick(self.table.cursor);
        }
    }

    pub fn click(&mut self, x: u16, y: u16) -> Result<(), Refusal> {
        if std::mem::take(&mut self.table.overview) || !self.hurry(true) || !self.table.point(x, y) {
            return Ok(());
        }
        let at = self.table.cursor;
        self.pick(at);
        match &self.mode {
            Mode::Aiming { target, cells, .. } if *target != at && !cells.contains(&at) => self.back(),
            _ => self.confirm(None),
        }
    }

    /// Finishes the acting unit, or else the one under the cursor, looking in `facing`.
    pub fn face(&mut self, facing: Direction) -> Result<(), Refusal> {
        self.hurry(false);
        match self.mode {
            Mode::Aiming { .. } | Mode::Acting { .. } => self.confirm(Some(facing)),
            Mode::Moving { unit } => self.finish_with(Command::Wait { at: unit, facing }),
            Mode::Choosing => self.finish_with(Command::Wait { at: self.table.cursor, facing }),
        }
    }

    fn confirm(&mut self, chosen: Option<Direction>) -> Result<(), Refusal> {
        let (view, cursor) = (self.game.view(), self.table.cursor);
        match self.mode.clone() {
            Mode::Choosing if view.unit(cursor).is_some_and(|unit| unit.team == Team::Enemy) => {
                self.pinned = Some(cursor).filter(|_| self.pinned != Some(cursor));
            }
            Mode::Choosing => self.select(&view, cursor)?,
            Mode::Moving { unit } if unit == cursor => self.stand(&view, unit, None),
            Mode::Moving { unit } => match (view.unit(cursor), best_strike_cells(&view, unit, cursor)) {
                (_, cells) if !cells.is_empty() => self.mode = Mode::Aiming { unit, target: cursor, cells, choice: 0 },
                (Some(other), _) if other.team == Team::Enemy => return Err(Refusal::OutOfRange),
                _ => self.march(unit, cursor, None)?,
            },
            Mode::Aiming { unit, target, cells, choice } => {
                let from = cells[choice];
                let command = act(
                    &view,
                    from,
                    Some(target),
                    chosen.unwrap_or_else(|| offered_facing(&view, unit, from, Some(target))),
                );
                if from == unit { self.finish_with(command)? } else { self.march(unit, from, Some((target, command)))? }
            }
            Mode::Acting { unit, targets, choice, facing } => {
                self.finish_with(act(&view, unit, targets.get(choice).copied(), chosen.unwrap_or(facing)))?;
                self.table.goto(unit);
            }
        }
        Ok(())
    }

    fn select(&mut self, view: &View, at: Hex) -> Result<(), Refusal> {
        match view.active(at)?.progress {
            Progress::Ready => self.mode = Mode::Moving { unit: at },
            _ => self.stand(view, at, None),
        }
        Ok(())
    }

    /// Offers the acts of the unit on `unit`, with `wanted` first if it is still a target.
    fn stand(&mut self, view: &View, unit: Hex, wanted: Option<Hex>) {
        let targets = targets_in_range(view, unit);
        let choice = targets.iter().position(|&at| Some(at) == wanted).unwrap_or(0);
        let facing = offered_facing(view, unit, unit, targets.get(choice).copied());
        self.table.goto(*targets.get(choice).unwrap_or(&unit));
        self.mode = Mode::Acting { unit, targets, choice, facing };
    }

    /// Moves a unit. The act that was planned follows only if the move held no surprise.
    fn march(&mut self, from: Hex, to: Hex, plan: Option<(Hex, Command)>) -> Result<(), Refusal> {
        let scenes = self.game.command(Command::Move { from, to })?;
        let events = || scenes.iter().map(|scene| &scene.report.event);
        let end = events()
            .rev()
            .find_map(|event| if let Event::Moved { path } = event { path.last().copied() } else { None });
        let surprised = events().any(|event| matches!(event, Event::Spotted { .. } | Event::Halted { .. }));
        let (view, end) = (self.game.view(), end.unwrap_or(from));
        self.mode = Mode::Choosing;
        if view.active(end).is_ok() {
            self.stand(&view, end, plan.map(|(target, _)| target));
            self.queued = plan.map(|(_, command)| command).filter(|_| !surprised);
        }
        self.show(scenes);
        Ok(())
    }

    /// Whether the last thing that happened was the move of the unit on `at`.
    fn just_moved(&self, at: Hex) -> bool {
        let last_move = self.game.log().iter().rev().find_map(|report| match &report.event {
            Event::Moved { path } => Some(path.last() == Some(&at)),
            Event::Finished { .. } | Event::TurnBegan { .. } => Some(false),
            _ => None,
        });
        last_move.unwrap_or(false)
    }

    /// Takes back a unit's whole turn, or as much of it as can be.
    fn undo(&mut self) -> Result<(), Refusal> {
        let before = self.game.view();
        self.game.undo()?;
        let changed = |view: &View| {
            let differs =
                |&(at, unit): &(Hex, &Unit)| before.unit(at).is_none_or(|then| then.progress != unit.progress);
            view.units_of(Team::Player).find(differs).map(|(at, unit)| (at, unit.start))
        };
        let (at, start) = changed(&self.game.view()).unwrap_or((self.table.cursor, self.table.cursor));
        let moved_back = self.just_moved(at) && self.game.undo().is_ok();
        self.went_back();
        self.table.goto(if moved_back { start } else { at });
        Ok(())
    }

    fn back(&mut self) -> Result<(), Refusal> {
        let view = self.game.view();
        match std::mem::take(&mut self.mode) {
            Mode::Choosing => self.pinned = None,
            Mode::Moving { unit } => drop(self.table.goto(unit)),
            Mode::Aiming { unit, .. } => self.mode = Mode::Moving { unit },
            Mode::Acting { unit, .. } => {
                self.table.goto(unit);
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
