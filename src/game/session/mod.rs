//! One battle as it is played from its two seats.

mod retreat;
mod seating;

use std::sync::Arc;

use super::cast::{self, Cast, Contender, Mind};
use super::deliberation::{Decision, Deliberation, Moment};
use super::seat::{Controller, Seat};
use super::{Record, march};
use crate::battle::{Battle, Command, Event, Misfit, Refusal, Report, Scene, View};
use crate::bot::BotKind;
use crate::content::{Difficulty, Team};
use crate::files::Map;
use crate::run::{GenerateError, Plan, Run};

/// Each undo holds a copy of the battle, which for an army is large.
const MOST_UNDOS: usize = 64;

fn usual_seats(record: &Record) -> [Seat; 2] {
    let second = if record.two_players { Controller::Person } else { Controller::Bot };
    [
        Seat::new(Controller::Person, Contender::Bot(BotKind::Tactician)),
        Seat::new(second, Contender::Bot(record.difficulty.into())),
    ]
}

/// A moment to come back to.
#[derive(Clone, Debug)]
struct Checkpoint {
    battle: Battle,
    steps: usize,
    /// The length of each seat's log.
    reports: [usize; 2],
}

/// A battle with its history. It keeps the truth to itself, and shows each side its own view.
///
/// At first a person has the seat of `Player` and a bot that of `Enemy`. Methods that name no side speak of the
/// [`viewer`](Self::viewer), which is `Player` unless two people play.
///
/// ```
/// use hexmarch::battle::Command;
/// use hexmarch::files::Assets;
/// use hexmarch::game::Game;
///
/// let mut game = Game::new(Assets::built_in()?.map("ford")?, 0);
/// let before = game.view();
/// let (from, _) = before.units().next().ok_or("no unit")?;
/// let (to, _) = before.reach(from).iter().last().ok_or("no reach")?;
/// game.command(Command::Move { from, to })?;
/// game.undo()?;
/// assert_eq!(game.view(), before);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    record: Record,
    /// The battle before its first event, and as it is now.
    start: Battle,
    battle: Battle,
    seats: [Seat; 2],
    undos: Vec<Checkpoint>,
    viewer: Team,
    /// Who was asked to play, in place of the usual.
    cast: Cast,
    /// The starts of the last two turns that a person has played, the later last.
    turn_starts: Vec<Checkpoint>,
    retreats: Vec<usize>,
}

impl Game {
    /// A battle on its first turn.
    pub fn new(map: Map, seed: u64) -> Self {
        let record = Record {
            seed,
            rewound: false,
            difficulty: Difficulty::default(),
            two_players: false,
            map: Arc::new(map.scenario),
            tables: Arc::new(map.tables),
            steps: Vec::new(),
        };
        let seats = usual_seats(&record);
        let mut game = Self::before_first_turn(record, map.battle, seats);
        let events = game.battle.clone().begin();
        game.absorb(events).ok();
        game
    }

    /// The battle that a run's plan leads to.
    pub fn planned(run: &Run, plan: &Plan) -> Result<Self, GenerateError> {
        Ok(Self::new(march::deploy(run, plan)?, plan.seed).at(plan.difficulty))
    }

    /// What the player may know of that battle before it begins. In fog that is no enemy, or placing the squad would scout.
    pub fn foreseen(run: &Run, plan: &Plan) -> Result<View, GenerateError> {
        Ok(march::deploy(run, plan)?.battle.view(Team::Player).unheard())
    }

    fn before_first_turn(record: Record, battle: Battle, seats: [Seat; 2]) -> Self {
        let battle = battle.seeded(record.seed);
        Self {
            record,
            start: battle.clone(),
            battle,
            seats,
            undos: Vec::new(),
            viewer: Team::Player,
            cast: Cast::default(),
            turn_starts: Vec::new(),
            retreats: Vec::new(),
        }
    }

    /// The game that a record was taken from, with its dice, its undos and its rewind.
    pub fn resume(record: Record) -> Result<Self, Misfit> {
        let seats = usual_seats(&record);
        Self::replayed(record, seats)
    }

    fn replayed(mut record: Record, seats: [Seat; 2]) -> Result<Self, Misfit> {
        let (battle, steps) = (record.start()?, std::mem::take(&mut record.steps));
        let mut game = Self::before_first_turn(record, battle, seats);
        for events in steps {
            game.absorb(events)?;
        }
        if game.turn_starts.is_empty() { Err(Misfit) } else { Ok(game) }
    }

    /// Its start and its events. They hold the whole truth, so they are for saving and not for showing.
    pub const fn record(&self) -> &Record {
        &self.record
    }

    /// How many steps were left standing by each undo and rewind so far. A save reads it to find what has changed.
    pub(super) fn retreats(&self) -> &[usize] {
        &self.retreats
    }

    /// Whether it differs from a new game: a command stands, or the rewind is used.
    pub const fn is_touched(&self) -> bool {
        self.record.steps.len() > 1 || self.record.rewound
    }

    /// Whether there is more to play: it is undecided, or it is lost and can still be rewound.
    pub fn can_go_on(&self) -> bool {
        self.battle.board().outcome().is_none_or(|outcome| outcome.winner == Team::Enemy && self.rewind_turn().is_ok())
    }

    /// A new game of the same map, with the next seed.
    pub fn again(&self) -> Option<Self> {
        let map = Map::unchecked((*self.record.map).clone(), (*self.record.tables).clone()).ok()?;
        Some(self.with_the_same_players(map, self.record.seed.wrapping_add(1)))
    }

    /// A new game of `map` with the same seed, unless that is the map being played.
    pub fn on_edited(&self, map: Map) -> Option<Self> {
        (map.scenario != *self.record.map || map.tables != *self.record.tables)
            .then(|| self.with_the_same_players(map, self.record.seed))
    }

    fn with_the_same_players(&self, map: Map, seed: u64) -> Self {
        let cast = Cast { is_for_two: self.is_for_two(), ..self.cast.clone() };
        Self::new(map, seed).at(self.record.difficulty).cast_as(&cast)
    }

    /// What the player knows.
    pub fn view(&self) -> View {
        self.view_of(self.viewer)
    }

    /// What a side knows.
    pub fn view_of(&self, side: Team) -> View {
        self.battle.view(side)
    }

    /// All that the player has seen happen.
    pub fn log(&self) -> &[Report] {
        self.log_of(self.viewer)
    }

    /// All that a side has seen happen. A bot's seat keeps no log.
    pub fn log_of(&self, side: Team) -> &[Report] {
        &self.seats[side as usize].log
    }

    /// The side whose move it is, unless the battle is over.
    pub fn to_move(&self) -> Option<Team> {
        let board = self.battle.board();
        board.outcome().is_none().then(|| board.to_move())
    }

    /// Carries out one of the player's commands, and gives what the player saw of it.
    pub fn command(&mut self, command: Command) -> Result<Vec<Scene>, Refusal> {
        self.command_as(self.viewer, command).map(|scenes| self.seen(scenes))
    }

    fn seen(&self, mut scenes: [Vec<Scene>; 2]) -> Vec<Scene> {
        std::mem::take(&mut scenes[self.viewer as usize])
    }

    /// Carries out a side's command, and gives what `Player` and `Enemy` each saw of it. A bot's seat is shown nothing.
    pub fn command_as(&mut self, side: Team, command: Command) -> Result<[Vec<Scene>; 2], Refusal> {
        if self.to_move().is_some_and(|mover| mover != side) { Err(Refusal::NotYours) } else { self.perform(command) }
    }

    /// Lets the bot of the side to move give one command, or for an army several as one step, and gives what the player
    /// saw. A refused command ends that side's turn, so no bot can stall a battle.
    pub fn bot_command(&mut self) -> Result<Vec<Scene>, Refusal> {
        let decision = self.deliberation().ok_or(Refusal::Over)?.decide();
        self.obey(decision)
    }

    /// Lends out the bot of the side to move, to think about its next command.
    pub(crate) fn deliberation(&mut self) -> Option<Deliberation> {
        let side = self.to_move()?;
        let seat = &mut self.seats[side as usize];
        let fresh = || Mind::new(&seat.contender, side, self.record.seed, &self.start);
        let mut mind = seat.mind.take().unwrap_or_else(fresh);
        mind.follow(&self.record.steps);
        Some(Deliberation { mind, view: self.view_of(side), moment: self.moment() })
    }

    /// Takes a bot back and carries out its command. If the game has moved on while it thought, nothing happens.
    pub(crate) fn obey(&mut self, Decision { mind, choice, moment }: Decision) -> Result<Vec<Scene>, Refusal> {
        let side = self.to_move().ok_or(Refusal::Over)?;
        if moment != self.moment() {
            return Ok(Vec::new());
        }
        self.seats[side as usize].mind = Some(mind);
        let events = cast::carry_out(&mut self.battle.clone(), choice);
        Ok(self.absorb(events).map(|scenes| self.seen(scenes)).unwrap_or_default())
    }

    const fn moment(&self) -> Moment {
        Moment { steps: self.record.steps.len(), retreats: self.retreats.len() }
    }

    fn perform(&mut self, command: Command) -> Result<[Vec<Scene>; 2], Refusal> {
        let events = self.battle.clone().perform(command)?;
        Ok(self.absorb(events).unwrap_or_default())
    }

    fn checkpoint(&self) -> Checkpoint {
        let reports = self.seats.each_ref().map(|seat| seat.log.len());
        Checkpoint { battle: self.battle.clone(), steps: self.record.steps.len(), reports }
    }

    const fn is_watched(&self, side: Team) -> bool {
        self.seats[side as usize].is_watched()
    }

    /// Applies the events of one command. Playing and resuming both come through here, so they cannot differ.
    fn absorb(&mut self, events: Vec<Event>) -> Result<[Vec<Scene>; 2], Misfit> {
        let mover = self.to_move().filter(|&side| self.is_watched(side));
        let before = mover.map(|side| (side, self.checkpoint()));
        let scenes = self.witness(&events)?;
        let learnt = Team::ALL.map(|side| self.seats[side as usize].take_in(&scenes[side as usize]));
        let turn_began = Team::ALL
            .map(|team| events.iter().any(|event| matches!(*event, Event::TurnBegan { side, .. } if side == team)));
        let is_locked = events.iter().any(|event| event.locks_undo(false));
        self.record.steps.push(events);
        match before {
            Some((side, before)) if !learnt[side as usize] && !is_locked => {
                self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS - 1));
                self.undos.push(before);
            }
            _ => self.undos.clear(),
        }
        for side in Team::ALL.into_iter().filter(|&side| turn_began[side as usize]) {
            self.look_around(side);
        }
        if self.to_move().is_none() {
            self.seats.iter_mut().filter_map(|seat| seat.mind.take()).for_each(|mind| mind.finish(&self.record.steps));
        }
        if turn_began[Team::Player as usize] || (turn_began[Team::Enemy as usize] && self.is_for_two()) {
            self.turn_starts = self.turn_starts.pop().into_iter().chain([self.checkpoint()]).collect();
        }
        Ok(scenes)
    }

    /// Applies events, and gives what each watched seat saw. Only a second watcher costs a second pass.
    fn witness(&mut self, events: &[Event]) -> Result<[Vec<Scene>; 2], Misfit> {
        let [player, enemy] = Team::ALL.map(Some);
        Ok(match Team::ALL.map(|side| self.is_watched(side)) {
            [true, false] => [self.battle.witness(events, player)?, Vec::new()],
            [false, true] => [Vec::new(), self.battle.witness(events, enemy)?],
            [true, true] => [self.battle.clone().witness(events, player)?, self.battle.witness(events, enemy)?],
            [false, false] => {
                events.iter().try_for_each(|event| self.battle.apply(event))?;
                Default::default()
            }
        })
    }

    fn look_around(&mut self, side: Team) {
        if self.is_watched(side) {
            self.seats[side as usize].look_around(&self.battle.view(side));
        }
    }

    /// Tells a run how this battle went.
    pub fn report_to(&self, run: &mut Run) {
        run.conclude(&self.battle);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Assets;

    fn ford() -> Game {
        Game::new(Assets::built_in().unwrap().map("ford").unwrap(), 0)
    }

    fn a_move(game: &Game, side: Team) -> Command {
        let view = game.view_of(side);
        let (from, _) = view.units_of(side).next().unwrap();
        Command::Move { from, to: view.reach(from).iter().last().unwrap().0 }
    }

    #[test]
    fn a_second_person_has_a_log_and_undos_of_their_own() {
        let mut game = ford();
        game.command(Command::EndTurn).unwrap();
        assert!(game.log_of(Team::Enemy).is_empty());
        let mut game = game.with_controller(Team::Enemy, Controller::Person).unwrap();
        let (before, logged) = (game.view_of(Team::Enemy), game.log_of(Team::Enemy).len());
        assert!(logged > 0 && !game.can_undo());

        let step = a_move(&game, Team::Enemy);
        assert_eq!(game.command(step).err(), Some(Refusal::NotYours));
        let [_, seen] = game.command_as(Team::Enemy, step).unwrap();
        assert!(seen.iter().any(|scene| matches!(scene.report.event, Event::Moved { .. })));
        game.undo().unwrap();
        assert_eq!((game.view_of(Team::Enemy), game.log_of(Team::Enemy).len()), (before, logged));
    }

    #[test]
    fn a_decision_about_an_earlier_position_is_dropped() {
        let mut game = ford();
        let decision = game.deliberation().unwrap().decide();
        game.command(a_move(&game, Team::Player)).unwrap();
        let before = game.record().clone();
        game.obey(decision).unwrap();
        assert_eq!(*game.record(), before);
    }
}
