//! What each mode adds to the table, and the keys that apply in it.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use super::{BattleScreen, Hand, Mode};
use crate::battle::scenario::Moment;
use crate::battle::{BLIND_BONUS, Team};
use crate::bot::best_strike_cells;
use crate::hex::{Direction, Hex};
use crate::tui::Action::{
    Back, Cones, Confirm, Danger, East, EndTurn, Help, Left, Next, NorthEast, NorthWest, Quit, Right, SouthEast,
    SouthWest, Undo, Watch, West,
};
use crate::tui::keys::Hint;
use crate::tui::look::{Look, ink};
use crate::tui::table::Spread;
use crate::tui::text::{cells, wrap};
use crate::tui::words;

const FACE: Hint = (&[West, East, NorthWest, NorthEast, SouthWest, SouthEast], "face");
const HELP: Hint = (&[Help], "help");

impl BattleScreen {
    pub fn hints(&self) -> Vec<Hint> {
        let view = self.table.view();
        let team_at = |at: Hex| view.unit(at).map(|unit| unit.team);
        let verb = |target: Hex| if team_at(target) == Some(Team::Player) { "heal" } else { "attack" };
        let mut hints: Vec<Hint> = match &self.mode {
            _ if self.table.overview => vec![(&[Back], "close")],
            _ if self.hand != Hand::Player => vec![(&[Watch], "take over"), (&[Quit], "quit")],
            _ if view.to_move() == Team::Enemy => vec![(&[Confirm], "skip the enemy's turn")],
            Mode::Choosing if self.unspent() == 0 => {
                vec![(&[EndTurn], "end turn"), (&[Danger], "danger"), (&[Quit], "quit")]
            }
            Mode::Choosing => {
                let does = if team_at(self.table.cursor) == Some(Team::Enemy) { "its reach" } else { "select" };
                vec![
                    (&[Confirm], does),
                    (&[Next], "next"),
                    (&[EndTurn], "end turn"),
                    (&[Danger], "danger"),
                    (&[Cones], "cones"),
                    (&[Quit], "quit"),
                ]
            }
            Mode::Moving { unit } => {
                let targets = Self::strikable(view, *unit);
                let does = if targets.contains(&self.table.cursor) {
                    "aim"
                } else if self.table.cursor == *unit {
                    "stay"
                } else {
                    "move"
                };
                vec![
                    (&[Confirm], does),
                    (&[Back], "back"),
                    (&[Next], if targets.is_empty() { "next unit" } else { "next target" }),
                    (&[Danger], "danger"),
                ]
            }
            Mode::Aiming { target, .. } => {
                vec![(&[Confirm], verb(*target)), (&[Left, Right], "other cell"), FACE, (&[Back], "back")]
            }
            Mode::Acting { targets, choice, .. } => {
                let does = targets.get(*choice).map_or("wait", |&target| verb(target));
                let others = (!targets.is_empty())
                    .then_some((&[Next][..], if *choice + 1 == targets.len() { "wait" } else { "target" }));
                [(&[Confirm][..], does)]
                    .into_iter()
                    .chain(others)
                    .chain([(&[Left, Right][..], "turn"), FACE, (&[Back], "back")])
                    .collect()
            }
        };
        if self.mode == Mode::Choosing && self.game.can_undo() && self.wake().is_none() && !self.table.overview {
            hints.insert(hints.len().min(3), (&[Undo], "undo"));
        }
        hints.push(HELP);
        hints
    }

    pub fn draw(&self, buffer: &mut Buffer, notices: Vec<Line<'static>>, look: &Look) {
        let view = self.table.view();
        let status = match (view.outcome(), view.to_move()) {
            (Some(outcome), _) => Span::styled(words::verdict(outcome), look.accent()),
            (None, Team::Enemy) => Span::styled("Enemy's move", ink(look.team_color(Team::Enemy))),
            (None, side) => Span::styled(
                if self.hand == Hand::Player { "Your move" } else { "Bot's move" },
                ink(look.team_color(side)),
            ),
        };
        let mut spread =
            Spread { overlay: self.table.overlay(look), status, log: self.game.log(), ..Spread::default() };
        if self.wake().is_some() {
            spread.overlay.cursor = None;
            spread.panels = self.table.inspection(None, look);
        } else {
            spread.messages = self.advice(look);
            spread.overlay.danger.extend(self.table.danger(|at| self.pinned == Some(at)));
            self.spread_mode(&mut spread, look);
        }
        spread.messages.extend(notices);
        // What was just said matters more than standing advice.
        let room = self.table.message_room();
        spread.messages.drain(..spread.messages.len().saturating_sub(room));
        self.table.draw(buffer, spread, look);
    }

    /// The map's tip for this moment, or its briefing at the start.
    fn advice(&self, look: &Look) -> Vec<Line<'static>> {
        let (view, unspent) = (self.table.view(), self.unspent());
        let moment = match &self.mode {
            Mode::Choosing if unspent == 0 => Moment::Done,
            Mode::Choosing => Moment::Choosing,
            Mode::Moving { .. } => Moment::Moving,
            Mode::Acting { targets, choice, .. } if *choice >= targets.len() => Moment::Facing,
            Mode::Aiming { .. } | Mode::Acting { .. } => Moment::Aiming,
        };
        let spent = view.units_of(Team::Player).count() - unspent;
        let tip =
            view.setting().tips.iter().rfind(|tip| {
                tip.turn.is_none_or(|turn| turn == view.turn()) && tip.when == moment && tip.spent <= spent
            });
        let untouched = view.turn() == 1 && moment == Moment::Choosing && spent == 0;
        let briefing = Some(view.setting().briefing.as_str()).filter(|text| untouched && !text.is_empty());
        let hunt = (view.hunt_is_on() && view.setting().fog)
            .then_some("The hunt is on: both sides are heard at any distance.");
        let text = tip.map(|tip| tip.text.as_str()).or(briefing).or(hunt).filter(|_| view.outcome().is_none());
        let mut lines =
            text.map(|text| wrap(text, self.table.message_width(), ink(look.theme.accent))).unwrap_or_default();
        lines.truncate(self.table.message_room());
        lines
    }

    fn spread_mode(&self, spread: &mut Spread<'_>, look: &Look) {
        let (view, cursor) = (self.table.view(), self.table.cursor);
        match self.mode {
            Mode::Choosing => spread.panels = self.table.inspection(None, look),
            Mode::Moving { unit } => {
                let overlay = &mut spread.overlay;
                overlay.reach = view.reach(unit).iter().map(|(at, _)| at).collect();
                overlay.targets = Self::strikable(view, unit);
                overlay.danger.extend(self.table.danger(|_| true).intersection(&overlay.reach));
                if cursor == unit && !overlay.cones_asked {
                    overlay.cone.clear();
                }
                let from = overlay
                    .targets
                    .contains(&cursor)
                    .then(|| best_strike_cells(view, unit, cursor).first().copied())
                    .flatten();
                spread.panels = self.table.inspection(Some(unit), look);
                self.spread_route(spread, unit, from.unwrap_or(cursor), look);
                if let Some(from) = from {
                    self.spread_forecast(spread, unit, from, cursor, look);
                }
            }
            Mode::Aiming { unit, target, ref cells, choice } => {
                spread.overlay.reach = cells.iter().copied().collect();
                self.spread_route(spread, unit, cells[choice], look);
                self.spread_stance(spread, unit, cells[choice], cells[choice].toward(target));
                spread.overlay.cursor = Some(cells[choice]);
                self.spread_forecast(spread, unit, cells[choice], target, look);
            }
            Mode::Acting { unit, ref targets, choice, facing } => {
                self.spread_stance(spread, unit, unit, facing);
                spread.overlay.cursor = Some(*targets.get(choice).unwrap_or(&unit));
                spread.overlay.targets.clone_from(targets);
                if let Some((_, standing)) = &spread.overlay.preview {
                    // Only the cone's shape on known terrain is drawn, so a preview uncovers nothing.
                    spread.overlay.cone = view.ground().sight(unit, standing.cone()).iter().collect();
                    if !std::mem::replace(&mut spread.overlay.cones_asked, true) {
                        spread.overlay.watched.clear();
                    }
                    spread.panels = [self.table.panels(look).unit(standing)]
                        .into_iter()
                        .chain(self.table.panels(look).cell(unit, None))
                        .collect();
                }
                if let Some(&target) = targets.get(choice) {
                    self.spread_forecast(spread, unit, unit, target, look);
                }
                self.spread_exposure(spread, unit, facing, look);
            }
        }
    }

    fn spread_route(&self, spread: &mut Spread<'_>, unit: Hex, to: Hex, look: &Look) {
        let view = self.table.view();
        let points = view.unit(unit).map_or(0, |unit| unit.stats.move_points);
        if let Some(path) =
            (to != unit && spread.overlay.reach.contains(&to)).then(|| view.route(unit, to).ok()).flatten()
        {
            spread
                .messages
                .push(Line::styled(format!("Path to {to}: cost {} of {points}.", path.cost), ink(look.theme.reach)));
            spread.overlay.path = path.cells;
        }
    }

    fn spread_stance(&self, spread: &mut Spread<'_>, unit: Hex, at: Hex, facing: Direction) {
        spread.overlay.lifted = Some(unit);
        spread.overlay.preview = self.table.view().unit(unit).map(|unit| (at, unit.turned_to(facing)));
    }

    fn spread_forecast(&self, spread: &mut Spread<'_>, unit: Hex, from: Hex, target: Hex, look: &Look) {
        let (view, panels) = (self.table.view(), self.table.panels(look));
        let Some((actor, other)) = view.unit(unit).zip(view.unit(target)) else { return };
        let forecast = view.forecast(unit, from, target).map(|forecast| panels.forecast(&forecast, actor, other));
        let forecast =
            forecast.or_else(|_| view.healing(unit, from, target).map(|amount| panels.healing(other, amount)));
        spread.panels = forecast.into_iter().chain([panels.unit(other)]).collect();
        if !spread.overlay.targets.contains(&target) {
            spread.overlay.targets.push(target);
        }
    }

    /// Says what could happen to the unit on `at` if it finished with this facing.
    fn spread_exposure(&self, spread: &mut Spread<'_>, at: Hex, facing: Direction, look: &Look) {
        let (blows, hp) =
            (self.table.view().exposure(at, facing), self.table.view().unit(at).map_or(0, |unit| unit.hp));
        if blows.is_empty() {
            return;
        }
        let blind = blows.iter().filter(|blow| blow.blind).count();
        let damage = blows.iter().fold(0, |sum: u16, blow| sum.saturating_add(blow.damage));
        // The first blow turns its target, which can open its back to the rest.
        let baited = BLIND_BONUS.saturating_mul(cells((blows.len() - 1).saturating_sub(blind)));
        let worst = damage.saturating_add(baited);
        let (foes, more) = (
            words::counted(blows.len(), "foe"),
            if baited > 0 { format!(", {worst} if they turn it") } else { String::new() },
        );
        let text = format!(
            "{foes} can strike here ({blind} blind): {damage} damage{more}.{}",
            if worst >= hp { " It could die." } else { "" }
        );
        let tint = if worst >= hp || blind > 0 { look.theme.bad } else { look.theme.good };
        spread.messages.extend(wrap(&text, self.table.message_width(), ink(tint)));
    }
}
