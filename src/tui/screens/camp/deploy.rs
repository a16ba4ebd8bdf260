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
    lineup: Lineup,
    /// The member that has been picked up.
    held: Option<usize>,
    place: String,
}

#[derive(Debug)]
struct Lineup {
    /// The cells that the squad can begin on, its members' own first.
    posts: Vec<Hex>,
    members: usize,
    reserves: Option<String>,
}

/// What the player may know before the battle, and who stands where.
fn survey(run: &Run) -> Result<Option<(View, Lineup)>, GenerateError> {
    let Stage::Deploy(plan) = run.stage() else { return Ok(None) };
    let [fielded, reserves] = run.lineup(plan)?;
    let lineup = Lineup { posts: run.posts(plan)?, members: fielded.len(), reserves: words::run::reserves(&reserves) };
    Ok(Some((Game::foreseen(run, plan)?, lineup)))
}

pub(super) fn open(run: &Run) -> Result<Box<dyn Screen>, GenerateError> {
    let Some((view, lineup)) = survey(run)? else { return Ok(super::story::open(run)) };
    Ok(Box::new(Deploy { battlefield: Battlefield::new(view), lineup, held: None, place: words::run::place(run) }))
}

impl Deploy {
    fn post_under_cursor(&self) -> Option<usize> {
        self.lineup.posts.iter().position(|&post| post == self.battlefield.cursor)
    }

    /// Makes a change to the lineup, or says why not.
    fn adjust(&mut self, choice: Option<Choice>, refusal: &str, context: &mut Context) -> Next {
        let Some(Ok(Some((view, lineup)))) = choice.and_then(|choice| context.flow.adjust(&choice).map(survey)) else {
            return Next::Refuse(refusal.into());
        };
        self.battlefield.replace(view);
        (self.lineup, self.held) = (lineup, None);
        Next::Stay
    }

    fn confirm(&mut self, context: &mut Context) -> Next {
        match (self.held.take(), self.post_under_cursor()) {
            (None, Some(member)) if member < self.lineup.members => self.held = Some(member),
            (Some(member), Some(_)) => {
                return self.adjust(
                    Some(Choice::Post(member, self.battlefield.cursor)),
                    words::run::CANNOT_STAND,
                    context,
                );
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
            Gesture::Act(Action::Ability) if self.lineup.reserves.is_some() => {
                return self.adjust(self.post_under_cursor().map(Choice::Relieve), words::run::CANNOT_STAY, context);
            }
            Gesture::Act(Action::Back) => self.held = None,
            Gesture::Act(action @ (Action::Next | Action::Previous)) => {
                let Lineup { posts, members, .. } = &self.lineup;
                let stops = if self.held.is_some() { posts } else { &posts[..*members] };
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
            .lineup
            .posts
            .iter()
            .copied()
            .filter(|&at| view.unit(at).is_none_or(|unit| unit.team == Team::Player))
            .collect();
        overlay.targets.extend(self.held.map(|member| self.lineup.posts[member]));
        let texts = [&view.setup().briefing].into_iter().chain(&self.lineup.reserves);
        let notes = Annotations {
            overlay,
            status: Span::styled(words::run::DEPLOYING, look.accent()),
            place: Some(self.place.clone()),
            panels: self.battlefield.inspection(None, look),
            messages: texts.flat_map(|text| wrap(text, self.battlefield.message_width(), look.accent())).collect(),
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
            if self.lineup.reserves.is_some() {
                (&[Action::Ability], "take a reserve")
            } else {
                (&[Action::Danger], "danger")
            },
        ])
    }

    fn refresh(&mut self, context: &mut Context) {
        self.battlefield.arrange(context.area(), context.preferences.cells());
    }

    fn exhibit(&mut self) -> Option<Exhibit<'_>> {
        Some(Exhibit { battlefield: &self.battlefield, log: &[], tip: None })
    }
}
