//! One side's end of the protocol.

use super::answers::{Answer, Danger};
use super::greeting::Greeting;
use super::request::{Request, Wish};
use super::state::State;
use crate::battle::{Act, Battle, Command, Event, Preview, Report, View};
use crate::content::Team;
use crate::files::json_line;

/// What a line turned out to be.
pub(super) enum Heard {
    Command(Command),
    /// It is no mistake to ask about an act that cannot be done.
    Question,
    Mistake(String),
}

/// Follows a battle on a copy of its own, and makes every line from one side's view of that.
#[derive(Clone, Debug)]
pub(crate) struct Envoy {
    battle: Battle,
    view: View,
    followed: usize,
    /// What has yet to be sent.
    greeting: Option<String>,
    news: Vec<Report>,
    answer: Option<Answer>,
}

impl Envoy {
    /// For a battle that has not begun.
    pub fn new(battle: Battle, side: Team) -> Self {
        let view = battle.view(side);
        let greeting = Some(json_line(&Greeting::new(&view)) + "\n");
        Self { battle, view, followed: 0, greeting, news: Vec::new(), answer: None }
    }

    /// The same for a program that another envoy greets.
    pub(super) fn without_greeting(self) -> Self {
        Self { greeting: None, ..self }
    }

    pub(super) const fn has_spoken(&self) -> bool {
        self.greeting.is_none()
    }

    /// How many of the battle's steps it has taken in.
    pub const fn followed(&self) -> usize {
        self.followed
    }

    /// Takes in whatever is new of all the battle's steps.
    pub fn follow(&mut self, steps: &[Vec<Event>]) {
        let side = self.view.side();
        for events in steps.iter().skip(self.followed) {
            self.news.extend(self.battle.retell(events, Some(side)).unwrap_or_default());
        }
        (self.view, self.followed) = (self.battle.view(side), steps.len());
    }

    fn send(&mut self, mut lines: String) -> String {
        self.news.clear();
        lines.insert_str(0, &self.greeting.take().unwrap_or_default());
        lines + "\n"
    }

    /// The lines that ask for a command.
    pub(super) fn prompt(&mut self) -> String {
        let state = json_line(&State::asking(&self.view, &self.news, self.answer.take()));
        self.send(state)
    }

    /// The lines that end the battle.
    pub(super) fn farewell(&mut self) -> String {
        let state = json_line(&State::last(&self.view, &self.news));
        self.send(state)
    }

    /// Takes a line. Any but a legal command has its answer in the next prompt.
    pub(super) fn hear(&mut self, line: &[u8]) -> Heard {
        let view = &self.view;
        let foreseen = |act: Act, answer: fn(Preview) -> Answer| {
            (view.preview(act).map_or_else(|refusal| Answer::Refused(refusal.to_string()), answer), Heard::Question)
        };
        let mistaken = |cause: String| (Answer::Refused(cause.clone()), Heard::Mistake(cause));
        let (answer, heard) = match Request::read(line).and_then(|request| request.meant(view)) {
            Ok(Wish::Command(command)) => match view.check(command) {
                Ok(()) => return Heard::Command(command),
                Err(refusal) => mistaken(refusal.to_string()),
            },
            Ok(Wish::Forecast(act)) => foreseen(act, |preview| Answer::Forecast(preview.into())),
            Ok(Wish::Threat(act)) => foreseen(act, |preview| Answer::Threat(preview.threat().map(Danger::from))),
            Err(cause) => mistaken(cause),
        };
        self.answer = Some(answer);
        heard
    }
}
