//! What each mode adds to the battlefield.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::{Line, Span};

use super::march::marching_act;
use super::offer::{aim, blind_stands, cells_for, offered_act, targets};
use super::warnings::warnings;
use super::{BattleScreen, Hand, Mode};
use crate::battle::{Act, Deed, Event, Stance};
use crate::content::{Aim, Objective, Phase, Team};
use crate::hex::{Direction, Hex, Hexagon};
use crate::tui::look::{Look, ink};
use crate::tui::screens::context::Context;
use crate::tui::widgets::battlefield::Annotations;
use crate::tui::widgets::text::{fitted, wrap};
use crate::tui::words;
use crate::tui::words::status::MORE;

impl BattleScreen {
    pub(super) fn draw_with(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let (view, look) = (self.battlefield.view(), context.look());
        let status = match (view.outcome(), view.to_move()) {
            (Some(outcome), _) => Span::styled(words::verdict(outcome, view.side()), look.accent()),
            (None, side) => {
                let text = match self.hand {
                    Hand::Player if self.game.is_for_two() => words::person(side),
                    _ if side != view.side() => words::status::ENEMYS_MOVE,
                    Hand::Player => words::status::YOUR_MOVE,
                    Hand::Bot { .. } => words::status::BOTS_MOVE,
                };
                Span::styled(text, ink(look.team_color(side)))
            }
        };
        let mut notes = Annotations {
            overlay: self.battlefield.overlay(look),
            status,
            place: context.flow.run().map(words::run::place),
            log: self.game.log(),
            ..Annotations::default()
        };
        if self.next_change().is_some() {
            notes.overlay.cursor = None;
            notes.panels = self.battlefield.inspection(None, look);
        } else {
            notes.overlay.warn(self.pinned.into_iter().flat_map(|at| view.danger_zone(at)));
            self.annotate_mode(&mut notes, look);
        }
        notes.messages.extend(context.notices(self.battlefield.message_width()));
        // What was just said matters more than what was said before it, and that more than standing advice.
        let room = self.battlefield.message_room();
        notes.messages.drain(..notes.messages.len().saturating_sub(room));
        if self.next_change().is_none() {
            notes.messages.splice(0..0, self.advice(room - notes.messages.len(), look));
        }
        let cursor = self.battlefield.draw(buffer, notes, look);
        self.next_change()
            .is_none()
            .then(|| self.reader.draw(buffer, self.battlefield.reading_room(), look))
            .flatten()
            .or(cursor)
    }

    /// The map's tip for this moment, or its briefing at the start.
    pub fn advice_text(&self) -> Option<&str> {
        let (view, unspent) = (self.battlefield.view(), self.unspent());
        // A map speaks to its first player.
        if view.side() == Team::Enemy {
            return None;
        }
        let moment = match &self.mode {
            Mode::Choosing if unspent == 0 => Phase::Done,
            Mode::Choosing => Phase::Choosing,
            Mode::Moving { .. } => Phase::Moving,
            Mode::Acting { deeds, choice, .. } if deeds[*choice] == Deed::Wait => Phase::Facing,
            Mode::Targeting { .. } | Mode::Aiming { .. } | Mode::Acting { .. } => Phase::Aiming,
        };
        let spent = view.units_of(Team::Player).count() - unspent;
        let tip =
            view.setup().tips.iter().rfind(|tip| {
                tip.turn.is_none_or(|turn| turn == view.turn()) && tip.when == moment && tip.spent <= spent
            });
        let untouched = view.turn() == 1 && moment == Phase::Choosing && spent == 0;
        let briefing = Some(view.setup().briefing.as_str()).filter(|text| untouched && !text.is_empty());
        let hunt = (view.hunt_is_on() && view.setup().fog).then_some(words::status::HUNT);
        let setup = view.setup();
        let is_lull = setup.objective == Objective::Rout
            && !setup.fog
            && !setup.sandbox
            && view.units_of(Team::Enemy).next().is_none();
        let is_rearguard = view.escaped() > 0 && view.units_of(Team::Player).count() == 1;
        tip.map(|tip| tip.text.as_str())
            .or(briefing)
            .or(is_rearguard.then_some(words::status::REARGUARD))
            .or(hunt)
            .or(is_lull.then_some(words::status::LULL))
            .filter(|_| view.outcome().is_none())
    }

    /// The advice in at most `room` lines. If it is cut, its end says where the rest is.
    fn advice(&self, room: usize, look: &Look) -> Vec<Line<'static>> {
        let (width, style) = (self.battlefield.message_width(), ink(look.theme.accent));
        let view = self.battlefield.view();
        let intruder = view
            .intruders()
            .next()
            .filter(|_| view.outcome().is_none() && view.side() == Team::Player)
            .map(|_| words::status::INTRUDER.into());
        let mut lines = match intruder.or_else(|| self.dead_end.map(|dead_end| words::dead_end(view, dead_end))) {
            Some(alarm) => wrap(&alarm, width, ink(look.theme.bad).bold()),
            None => self.advice_text().map(|text| wrap(text, width, style)).unwrap_or_default(),
        };
        if lines.len() > room {
            lines.truncate(room);
            if let Some(last) = lines.last_mut() {
                let kept = fitted(&last.to_string(), usize::from(width).saturating_sub(MORE.len()));
                *last = Line::styled(format!("{}{MORE}", kept.trim_end()), last.style);
            }
        }
        lines
    }

    fn annotate_mode(&self, notes: &mut Annotations<'_>, look: &Look) {
        let view = self.battlefield.view();
        match self.mode {
            Mode::Choosing => notes.panels = self.battlefield.inspection(None, look),
            Mode::Moving { unit } => self.annotate_reach(notes, unit, look),
            Mode::Targeting { unit, ability, ref targets } => {
                let (cursor, entry) = (self.battlefield.cursor, &view.setup().tables.abilities()[ability]);
                let (deed, text) =
                    (Deed::Use { ability, target: cursor }, words::status::ability(entry, !targets.is_empty()));
                notes.panels = self.battlefield.inspection(Some(unit), look);
                // One that is used on its user is aimed at the cell to use it from.
                if entry.target == Aim::Itself {
                    notes.overlay.reach = targets.iter().copied().collect();
                    self.risks.show(&mut notes.overlay, unit, false);
                } else {
                    notes.overlay.targets.clone_from(targets);
                }
                notes.messages.extend(wrap(&text, self.battlefield.message_width(), look.accent()));
                if targets.contains(&cursor)
                    && let Some(&to) = cells_for(view, unit, cursor, deed).first()
                {
                    self.annotate_act(notes, offered_act(view, unit, to, deed), look);
                }
            }
            Mode::Aiming { unit, deed, ref cells, choice, .. } => {
                let act = offered_act(view, unit, cells[choice], deed);
                notes.overlay.reach = cells.iter().copied().collect();
                self.risks.show(&mut notes.overlay, unit, false);
                if let Deed::Attack(target) = deed {
                    notes.overlay.backs = blind_stands(view, unit, target, cells.iter().copied()).collect();
                }
                notes.overlay.cursor = Some(act.to);
                self.annotate_stance(notes, unit, act.to, act.facing);
                self.annotate_act(notes, act, look);
            }
            Mode::Acting { unit, ref deeds, choice, facing } => {
                self.annotate_stance(notes, unit, unit, facing);
                notes.overlay.cursor = Some(deeds[choice].target().unwrap_or(unit));
                notes.overlay.targets = deeds.iter().filter_map(|deed| deed.target()).collect();
                if let Some((_, standing)) = &notes.overlay.preview {
                    // Only the cone's shape on known terrain is drawn, so a preview uncovers nothing.
                    notes.overlay.cone = view.ground().sight(unit, standing.cone()).iter().collect();
                    if !std::mem::replace(&mut notes.overlay.cones_asked, true) {
                        notes.overlay.watched.clear();
                    }
                    let panels = self.battlefield.panels(look);
                    notes.panels = [panels.unit(standing)].into_iter().chain(panels.cell(unit, None)).collect();
                }
                if let Some(stop) = &self.interruption {
                    let text = words::interruption(&stop.cause, stop.had_a_plan, view.side());
                    notes.messages.extend(wrap(&text, self.battlefield.message_width(), look.accent()));
                }
                self.annotate_act(notes, Act { from: unit, to: unit, deed: deeds[choice], facing }, look);
            }
        }
    }

    /// Shows where the unit on `unit` can go, and what confirming on the cursor's cell would lead to.
    fn annotate_reach(&self, notes: &mut Annotations<'_>, unit: Hex, look: &Look) {
        let (view, cursor, overlay) = (self.battlefield.view(), self.battlefield.cursor, &mut notes.overlay);
        overlay.reach = view.reach(unit).iter().map(|(at, _)| at).collect();
        overlay.targets = targets(view, unit);
        let has_a_back = |&target: &Hex| {
            let near = Hexagon::around(target, view.unit(unit).map_or(0, |unit| unit.stats.range.1.into()));
            blind_stands(view, unit, target, near.filter(|cell| overlay.reach.contains(cell))).next().is_some()
        };
        overlay.backs = overlay.targets.iter().copied().filter(has_a_back).collect();
        self.risks.show(overlay, unit, true);
        if cursor == unit && !overlay.cones_asked {
            overlay.cone.clear();
        }
        notes.panels = self.battlefield.inspection(Some(unit), look);
        let plan = if overlay.targets.contains(&cursor) {
            aim(view, unit, cursor).and_then(|(deed, cells)| Some(offered_act(view, unit, *cells.first()?, deed)))
        } else {
            overlay.reach.get(&cursor).map(|&to| marching_act(view, unit, to))
        };
        if let Some(act) = plan {
            self.annotate_act(notes, act, look);
        }
    }

    fn annotate_stance(&self, notes: &mut Annotations<'_>, unit: Hex, at: Hex, facing: Direction) {
        notes.overlay.lifted = Some(unit);
        notes.overlay.preview = self.battlefield.view().unit(unit).map(|unit| (at, unit.turned_to(facing)));
    }

    /// Shows an act's way, its forecast, and the threat that it leaves the unit under.
    fn annotate_act(&self, notes: &mut Annotations<'_>, act: Act, look: &Look) {
        let (view, panels) = (self.battlefield.view(), self.battlefield.panels(look));
        let Ok(preview) = view.preview(act) else { return };
        if let Some((path, unit)) =
            view.route(act.from, act.to).ok().zip(view.unit(act.from)).filter(|_| act.to != act.from)
        {
            let text = words::status::path(act.to, &path, unit);
            notes.messages.push(Line::styled(text, ink(look.theme.reach)));
            notes.overlay.path = path.cells;
        }
        if let Some(target) = act.deed.target().filter(|&target| target != act.to) {
            notes.panels = view.unit(target).map(|other| panels.unit(other)).into_iter().collect();
            notes.overlay.targets.push(target);
        }
        for beat in &preview.if_all_hit.beats {
            if let Event::Shifted { at, to } | Event::Passed { at, to } = beat.event {
                notes.overlay.path.extend(view.ground().cells_along(at, to));
            }
        }
        if let Some((at, unit)) =
            preview.if_all_hit.actor().filter(|(_, unit)| unit.keeps_watch() && act.deed.target() == Some(act.to))
        {
            notes.overlay.cover(view, Stance::new(unit, at));
        }
        let announced = preview.if_all_hit.actor().and_then(|(_, unit)| unit.intent());
        notes.overlay.doomed.extend(announced.into_iter().flat_map(|intent| view.doomed_cells(intent)));
        if notes.panels.is_empty() {
            notes.panels = self.battlefield.inspection(Some(act.from), look);
        }
        notes.panels.splice(0..0, panels.forecast(&preview));
        notes.overlay.menacers = preview.if_all_hit.menacers();
        for (text, style) in warnings(view, &preview, look) {
            notes.messages.extend(
                wrap(&text, self.battlefield.message_width(), style).into_iter().take(self.battlefield.message_room()),
            );
        }
    }
}
