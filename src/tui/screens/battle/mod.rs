//! The screen on which a battle is played.

mod control;
mod draw;
mod hand_over;
mod hints;
mod march;
mod offer;
mod reader;
mod risks;
mod screen;
mod warnings;

use std::time::Duration;

use crate::battle::{Command, DeadEnd, Deed, Event, Progress, Refusal, Report, Scene, View};
use crate::bot::Guide;
use crate::content::{Aim, Team};
use crate::game::Game;
use crate::game::thinker::{Bell, Thinker};
use crate::hex::{Direction, Hex};
use crate::tui::map::animation::Animation;
use crate::tui::widgets::battlefield::Battlefield;
use crate::tui::{Speed, words};
use reader::Reader;
use risks::Risks;

/// How long a bot that plays the player's side rests between turns, so that even with no animations time passes.
const WATCH_PAUSE: Duration = Duration::from_millis(120);

/// How far the player has come with a unit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Choosing,
    /// Choosing where the unit goes, or what it strikes.
    Moving { unit: Hex },
    /// Choosing what one of the unit's abilities is used on.
    Targeting { unit: Hex, ability: usize, targets: Vec<Hex> },
    /// Choosing the cell to do a deed from. Nothing has moved yet. To talk to the target is to wait next to it.
    Aiming { unit: Hex, target: Hex, deed: Deed, cells: Vec<Hex>, choice: usize },
    /// The unit stands where it will finish. The last of its deeds is to wait.
    Acting { unit: Hex, deeds: Vec<Deed>, choice: usize, facing: Direction },
}

/// What stopped the acting unit for new orders. While it is on screen, only a confirmation finishes that unit.
#[derive(Clone, Debug)]
struct Interruption {
    cause: Report,
    had_a_plan: bool,
}

/// Who plays the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hand {
    Player,
    Bot { rest: Duration },
}

#[derive(Debug)]
pub struct BattleScreen {
    game: Game,
    battlefield: Battlefield,
    speed: Speed,
    thinker: Thinker,
    mode: Mode,
    hand: Hand,
    /// The enemy whose danger zone is shown.
    pinned: Option<Hex>,
    /// The act that follows the move now being shown.
    queued: Option<Command>,
    interruption: Option<Interruption>,
    /// Why the battle can no longer be won, if it cannot.
    dead_end: Option<DeadEnd>,
    reader: Reader,
    risks: Risks,
    guide: Guide,
    /// Whether the rest of the enemy's turn is to pass unshown.
    skipping: bool,
    /// Whether the game has changed since it was last saved.
    changed: bool,
    /// Whether nobody has yet said that they are the one whose move it is.
    is_unclaimed: bool,
    /// How much of each side's log a script has been given.
    reported: [usize; 2],
}

fn is_our_loss(report: &Report) -> bool {
    matches!(report.event, Event::Died { .. }) && report.subject.as_ref().is_some_and(|who| who.team == Team::Player)
}

/// Looking floods the whole map, so it waits for a loss. `check` warns of a map that cannot be won from the start.
fn dead_end(game: &Game) -> Option<DeadEnd> {
    (!game.is_for_two() && game.log().iter().any(is_our_loss)).then(|| game.view().dead_end()).flatten()
}

/// A scene that shows the enemy whom the battle is about, if that is known from the start.
fn entrance(view: View) -> Option<Scene> {
    let (at, _) = view.units().find(|(_, unit)| view.setup().objective.targets(unit))?;
    let report = Report { event: Event::Spotted { at }, subject: None, striker: None, other: None };
    Some(Scene { report, view: view.into() })
}

impl BattleScreen {
    pub fn new(game: Game, speed: Speed) -> Self {
        let (mut battlefield, mode) = (Battlefield::new(game.view()), Mode::default());
        let mut reader = Reader::default();
        if !game.is_touched() && !game.is_cast(Team::Player) {
            reader.add(words::status::BRIEFING, &battlefield.view().setup().briefing);
            game.log().iter().for_each(|report| reader.take_in(&report.event));
            battlefield.animation.play(entrance(game.view()).into_iter().collect(), game.view(), speed);
        }
        Self {
            dead_end: dead_end(&game),
            is_unclaimed: game.is_for_two() && game.is_touched(),
            hand: if game.is_cast(Team::Player) { Hand::Bot { rest: WATCH_PAUSE } } else { Hand::Player },
            game,
            battlefield,
            speed,
            thinker: Thinker::default(),
            mode,
            pinned: None,
            queued: None,
            interruption: None,
            reader,
            risks: Risks::default(),
            guide: Guide::default(),
            skipping: false,
            changed: false,
            reported: [0; 2],
        }
    }

    /// Starts on another game with the same cursor and window.
    pub fn replace(&mut self, game: Game) {
        self.battlefield.replace(game.view());
        *self = Self { battlefield: self.battlefield.clone(), ..Self::new(game, self.speed) };
    }

    pub fn unspent(&self) -> usize {
        self.battlefield
            .view()
            .units_of(self.game.viewer())
            .filter(|(_, unit)| unit.progress != Progress::Spent)
            .count()
    }

    fn is_bots_move(&self) -> bool {
        self.game.to_move().is_some_and(|side| {
            if side == self.game.viewer() { self.hand != Hand::Player } else { !self.game.is_for_two() }
        })
    }

    /// The time until something changes by itself, if anything will.
    fn next_change(&self) -> Option<Duration> {
        let rest = if let Hand::Bot { rest } = self.hand { rest } else { Duration::ZERO };
        let goes_on = (self.queued.is_some() || self.is_bots_move()) && !self.reader.has_dialogue();
        self.battlefield.animation.wake().or_else(|| goes_on.then_some(rest))
    }

    /// Lets time pass. At most one command that shows is played, so that each is saved before the next.
    pub fn tick(&mut self, time: Duration, bell: Option<&Bell>) {
        if self.battlefield.animation.is_playing() {
            return self.battlefield.animation.advance(time);
        }
        self.risks.work(self.battlefield.view());
        if self.reader.has_dialogue() {
            return;
        }
        if let Hand::Bot { rest } = &mut self.hand {
            *rest = rest.saturating_sub(time);
            if !rest.is_zero() {
                return;
            }
        }
        self.follow_through();
        while self.is_bots_move() {
            let Some(scenes) = self.thinker.advance(&mut self.game, bell) else { break };
            if !scenes.is_empty() {
                return self.show(scenes);
            }
        }
    }

    /// Asks about the cells that the selected unit is choosing among.
    fn weigh_risks(&mut self) {
        let (view, is_shown) = (self.battlefield.view(), |&at: &Hex| self.battlefield.projection.is_near(at, 0));
        match &self.mode {
            _ if self.next_change().is_some() => self.risks.rest(),
            &Mode::Moving { unit } => {
                self.risks.ask(view, unit, &view.stands(unit).into_iter().filter(is_shown).collect::<Vec<_>>(), true);
            }
            Mode::Aiming { unit, cells, .. } => self.risks.ask(view, *unit, cells, false),
            Mode::Targeting { unit, ability, targets }
                if view.setup().tables.abilities()[*ability].target == Aim::Itself =>
            {
                self.risks.ask(view, *unit, targets, false);
            }
            _ => self.risks.rest(),
        }
    }

    fn follow_through(&mut self) {
        if let Some(command) = self.queued.take_if(|_| !self.reader.has_dialogue()) {
            self.finish_with(command).ok();
        }
    }

    fn show(&mut self, scenes: Vec<Scene>) {
        let ours = self.game.viewer();
        let ours_again =
            scenes.iter().any(|scene| matches!(scene.report.event, Event::TurnBegan { side, .. } if side == ours));
        if self.hand == Hand::Player {
            for scene in &scenes {
                self.reader.take_in(&scene.report.event);
            }
        }
        if self.dead_end.is_some() || scenes.iter().any(|scene| is_our_loss(&scene.report)) {
            self.dead_end = dead_end(&self.game);
        }
        self.battlefield.animation.play(scenes, self.game.view(), if self.skipping { Speed::Off } else { self.speed });
        self.changed = true;
        self.risks = Risks::default();
        if ours_again {
            (self.skipping, self.pinned) = (false, None);
            let first = self.game.view().units_of(ours).next().map(|(at, _)| at);
            self.battlefield.goto(first.unwrap_or(self.battlefield.cursor));
            if let Hand::Bot { rest } = &mut self.hand {
                *rest = WATCH_PAUSE;
            }
        }
    }

    /// Gives a command after which no unit is selected, and puts the cursor on the next unit that has yet to finish.
    fn finish_with(&mut self, command: Command) -> Result<(), Refusal> {
        let ours = self.game.viewer();
        let place = self.game.view().units_of(ours).position(|(at, _)| Some(at) == command.unit());
        let scenes = self.game.command(command)?;
        (self.mode, self.interruption) = (Mode::Choosing, None);
        self.show(scenes);
        let view = self.game.view();
        let in_turn = view.units_of(ours).skip(place.unwrap_or(0)).chain(view.units_of(ours));
        let next = in_turn.filter(|&(at, _)| view.active(at).is_ok()).map(|(at, _)| at).next();
        self.battlefield.goto(next.or(command.unit()).unwrap_or(self.battlefield.cursor));
        Ok(())
    }

    pub fn end_turn(&mut self) -> Result<(), Refusal> {
        self.reader.close();
        self.finish_with(Command::EndTurn)
    }

    pub fn rewind(&mut self) -> Result<(), Refusal> {
        self.game.rewind().map(|()| self.went_back())
    }

    fn went_back(&mut self) {
        self.battlefield.animation = Animation::new(self.game.view());
        (self.mode, self.hand, self.queued, self.skipping, self.changed) =
            (Mode::Choosing, Hand::Player, None, false, true);
        (self.interruption, self.dead_end) = (None, dead_end(&self.game));
        self.risks = Risks::default();
        self.reader.close();
        self.reported = Team::ALL.map(|side| self.reported[side as usize].min(self.game.log_of(side).len()));
    }
}
