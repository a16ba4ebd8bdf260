//! Events as one side saw them.

use std::sync::Arc;

use serde::Serialize;

use super::event::Audience;
use super::{Battle, Cure, Event, Misfit, Unit, View};
use crate::content::{OrdersSpec, Team};

/// Each view copies every unit. Past these limits, the rest of a command's reports share the view at its end.
const MOST_UNITS_COPIED: usize = 200_000;
const MOST_VIEWS: usize = 300;

/// Who a unit is, for telling what happened to it after it has gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Who {
    /// Its own name, if it has one.
    pub name: Option<Arc<str>>,
    /// The name of its class.
    pub class: String,
    /// Its side.
    pub team: Team,
}

/// An event, with the units in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// What happened.
    pub event: Event,
    /// The unit that it happened to.
    pub subject: Option<Who>,
    /// The unit that struck, if it was a blow.
    pub striker: Option<Who>,
    /// The unit that it used an ability on, or changed places with.
    pub other: Option<Who>,
}

/// A report, and the view just after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// What was seen.
    pub report: Report,
    /// What was known then. A run of like events, such as spotting a whole army, shares the view at its end.
    pub view: Arc<View>,
}

/// A move is split wherever its unit is spotted. Left split, it would show that. So a report that goes on from the last
/// takes that in, and says so.
fn rejoin(report: &mut Report, last: Option<&Report>) -> bool {
    let (Event::Moved { path }, Some(Event::Moved { path: so_far })) =
        (&mut report.event, last.map(|last| &last.event))
    else {
        return false;
    };
    let goes_on = so_far.last() == path.first();
    if goes_on {
        path.splice(..1, so_far.iter().copied());
    }
    goes_on
}

impl Battle {
    /// `event`, which is about to be applied, as `side` sees it. With no side, everything that shows is seen.
    pub fn report(&self, event: &Event, side: Option<Team>) -> Option<Report> {
        let (board, mut event) = (&self.board, event.clone());
        let arrival = match &event {
            Event::Spawned { at, unit, .. } => Unit::new(unit, *at, &board.setup.tables, board.setup.fog),
            _ => None,
        };
        let subject = arrival.as_ref().or_else(|| board.unit(event.subject()?));
        let is_own = side.is_none_or(|side| subject.is_some_and(|unit| unit.team == side));
        let seen = match event.audience() {
            Audience::Nobody => false,
            Audience::Everyone => true,
            Audience::Only(team) => side.is_none_or(|side| side == team),
            Audience::OwnSide => is_own,
            Audience::Watchers => is_own || subject.is_some_and(|unit| unit.known),
            Audience::OtherSide => !is_own,
        };
        match &mut event {
            _ if !seen => return None,
            Event::Spawned { unit, .. } if !is_own => (unit.orders, unit.at) = (OrdersSpec::default(), None),
            _ => {}
        }
        let who = |unit: &Unit| Who { name: unit.name.clone(), class: board.class(unit).name.clone(), team: unit.team };
        let (striker, other) = match event {
            Event::Struck { from, .. } => (board.unit(from), None),
            Event::Swapped { with, .. } => (None, board.unit(with)),
            Event::Used { at, target, .. } if at != target => (None, board.unit(target)),
            _ => (None, None),
        };
        Some(Report { subject: subject.map(who), striker: striker.map(who), other: other.map(who), event })
    }

    /// Applies the events of one command, and gives what `side` saw of them, with no views.
    pub(crate) fn retell(&mut self, events: &[Event], side: Option<Team>) -> Result<Vec<Report>, Misfit> {
        let mut reports: Vec<Report> = Vec::new();
        for event in events {
            if let Some(mut report) = self.report(event, side) {
                if rejoin(&mut report, reports.last()) {
                    reports.pop();
                }
                reports.push(report);
            }
            self.apply(event)?;
        }
        Ok(reports)
    }

    /// Applies the events of one command, and gives them as `side` saw them.
    pub fn witness(&mut self, events: &[Event], side: Option<Team>) -> Result<Vec<Scene>, Misfit> {
        let view = |battle: &Self| Arc::new(side.map_or_else(|| battle.whole_view(), |side| battle.view(side)));
        let flush = |battle: &Self, run: &mut Vec<Report>, scenes: &mut Vec<Scene>| {
            if !run.is_empty() {
                let view = view(battle);
                scenes.extend(run.drain(..).map(|report| Scene { report, view: Arc::clone(&view) }));
            }
        };
        let (mut scenes, mut run) = (Vec::<Scene>::new(), Vec::new());
        let mut views_left = (MOST_UNITS_COPIED / self.board.units().count().max(1)).min(MOST_VIEWS);
        for event in events {
            let Some(mut report) = self.report(event, side) else {
                self.apply(event)?;
                continue;
            };
            if views_left == 0
                || matches!(
                    event,
                    Event::Spotted { .. }
                        | Event::Lost { .. }
                        | Event::Alerted { .. }
                        | Event::Spawned { .. }
                        | Event::Gifted { .. }
                        | Event::Ordered { .. }
                        | Event::Cured { .. }
                        | Event::Healed { cause: Cure::Rest, .. }
                )
            {
                self.apply(event)?;
                if rejoin(&mut report, run.last().or(scenes.last().map(|scene| &scene.report))) && run.pop().is_none() {
                    scenes.pop();
                }
                run.push(report);
                continue;
            }
            flush(self, &mut run, &mut scenes);
            views_left = views_left.saturating_sub(1);
            self.apply(event)?;
            if rejoin(&mut report, scenes.last().map(|scene| &scene.report)) {
                scenes.pop();
            }
            scenes.push(Scene { report, view: view(self) });
        }
        flush(self, &mut run, &mut scenes);
        Ok(scenes)
    }
}
