//! Placing the squad before a battle.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::text::Span;

use super::sheet::with_the_usual;
use crate::battle::View;
use crate::content::Team;
use crate::game::Game;
use crate::hex::Hex;
use crate::run::{Choice, GenerateError, Run, Stage};
use crate::tui::keys::Hint;
use crate::tui::screens::context::Context;
use crate::tui::screens::screen::{Exhibit, Gesture, Next, Route, Screen};
use crate::tui::widgets::battlefield::{Annotations, Battlefield};
use crate::tui::widgets::text::{cycled, wrap};
use crate::tui::{Action, words};

#[derive(Debug)]
struct Deploy {
    battlefield: Battlefield,
    /// The cells that the squad can begin on, its members' own first.
    posts: Vec<Hex>,
    members: usize,
    /// The member that has been picked up.
    held: Option<usize>,
    place: String,
}

/// What the player may know before the battle, and the posts.
fn survey(run: &Run) -> Result<Option<(View, Vec<Hex>)>, GenerateError> {
    let Stage::Deploy(plan) = run.stage() else { return Ok(None) };
    Ok(Some((Game::foreseen(run, plan)?, run.posts(plan)?)))
}

pub(super) fn open(run: &Run) -> Result<Box<dyn Screen>, GenerateError> {
    let Some((view, posts)) = survey(run)? else { return Ok(super::story::open(run)) };
    Ok(Box::new(Deploy {
        battlefield: Battlefield::new(view),
        posts,
        members: run.squad().count(),
        held: None,
        place: words::run::place(run),
    }))
}

impl Deploy {
    fn confirm(&mut self, context: &mut Context) -> Next {
        let (cursor, post) =
            (self.battlefield.cursor, self.posts.iter().position(|&post| post == self.battlefield.cursor));
        match (self.held.take(), post) {
            (None, Some(member)) if member < self.members => self.held = Some(member),
            (Some(member), Some(_)) => {
                if let Some(Ok(Some((view, posts)))) = context.flow.adjust(&Choice::Post(member, cursor)).map(survey) {
                    self.battlefield.replace(view);
                    self.posts = posts;
                }
            }
            (held, _) => {
                self.held = held;
                return Next::Refuse(
                    if held.is_some() { words::run::NOT_A_POST } else { words::run::NOT_A_MEMBER }.into(),
                );
            }
        }
        Next::Stay
    }
}

impl Screen for Deploy {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next {
        match gesture {
            Gesture::Act(Action::EndTurn) => return Next::Go(Route::Decide(Choice::Fight)),
            Gesture::Act(Action::Cells) => context.preferences.try_cells(self.battlefield.projection.scale.next()),
            Gesture::Act(action) if self.battlefield.adjust(action) || self.battlefield.steer(action) => {}
            Gesture::Act(Action::Confirm) => return self.confirm(context),
            Gesture::Act(Action::Back) => self.held = None,
            Gesture::Act(action @ (Action::Next | Action::Previous)) => {
                let stops = if self.held.is_some() { &self.posts[..] } else { &self.posts[..self.members] };
                let here = stops.iter().position(|&at| at == self.battlefield.cursor);
                let next = here.map_or(0, |place| cycled(place, action.vertical().unwrap_or(1), stops.len()));
                self.battlefield.goto(stops.get(next).copied().unwrap_or_default());
            }
            Gesture::Click(x, y) if self.battlefield.point(x, y) => return self.confirm(context),
            Gesture::Hover(x, y) => drop(self.battlefield.point(x, y)),
            Gesture::Goto(at) => drop(self.battlefield.goto(at)),
            _ => return Next::Pass,
        }
        Next::Stay
    }

    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position> {
        let (look, view) = (context.look(), self.battlefield.view());
        let mut overlay = self.battlefield.overlay(look);
        overlay.reach = self
            .posts
            .iter()
            .copied()
            .filter(|&at| view.unit(at).is_none_or(|unit| unit.team == Team::Player))
            .collect();
        overlay.targets.extend(self.held.map(|member| self.posts[member]));
        let notes = Annotations {
            overlay,
            status: Span::styled(words::run::DEPLOYING, look.accent()),
            place: Some(self.place.clone()),
            panels: self.battlefield.inspection(None, look),
            messages: wrap(&view.setup().briefing, self.battlefield.message_width(), look.accent()),
            log: &[],
        };
        self.battlefield.draw(buffer, notes, look)
    }

    fn hints(&self) -> Vec<Hint> {
        let does = if self.held.is_some() { "put down" } else { "pick up" };
        with_the_usual(&[
            (&[Action::EndTurn], "begin the battle"),
            (&[Action::Confirm], does),
            (&[Action::Next], "next"),
            (&[Action::Danger], "danger"),
        ])
    }

    fn refresh(&mut self, context: &mut Context) {
        self.battlefield.arrange(context.area(), context.preferences.cells());
    }

    fn exhibit(&mut self) -> Option<Exhibit<'_>> {
        Some(Exhibit { battlefield: &self.battlefield, log: &[], tip: None })
    }
}
