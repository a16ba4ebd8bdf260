//! One battle as it is played from its two seats.

use std::sync::Arc;

use super::deliberation::{Decision, Deliberation, Moment};
use super::seat::{Controller, Seat};
use super::{Record, march};
use crate::battle::{Battle, Command, Event, Misfit, Refusal, Report, Scene, View};
use crate::bot::{Bot, BotKind};
use crate::content::{Difficulty, Team};
use crate::files::Map;
use crate::run::{GenerateError, Plan, Run};

/// Each undo holds a copy of the battle, which for an army is large.
const MOST_UNDOS: usize = 64;

fn usual_seats(difficulty: Difficulty) -> [Seat; 2] {
    [Seat::new(Controller::Person, BotKind::Tactician), Seat::new(Controller::Bot, difficulty.into())]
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
/// At first a person has the seat of `Player` and a bot that of `Enemy`. Methods that name no side speak of `Player`.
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
    battle: Battle,
    seats: [Seat; 2],
    undos: Vec<Checkpoint>,
    /// The starts of the player's last two turns, the later last.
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
            map: Arc::new(map.scenario),
            tables: Arc::new(map.tables),
            steps: Vec::new(),
        };
        let mut game = Self::before_first_turn(record, map.battle, usual_seats(Difficulty::default()));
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
        Self { record, battle, seats, undos: Vec::new(), turn_starts: Vec::new(), retreats: Vec::new() }
    }

    /// The game that a record was taken from, with its dice, its undos and its rewind.
    pub fn resume(record: Record) -> Result<Self, Misfit> {
        let seats = usual_seats(record.difficulty);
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

    /// This game with the enemy that a difficulty chooses. A save keeps that.
    pub fn at(mut self, difficulty: Difficulty) -> Self {
        self.record.difficulty = difficulty;
        self.with_bot(Team::Enemy, difficulty.into())
    }

    /// This game with one side played by another bot, until it is saved and resumed. Both start as tacticians.
    pub fn with_bot(mut self, side: Team, kind: BotKind) -> Self {
        let seat = &mut self.seats[side as usize];
        (seat.bot_kind, seat.bot) = (kind, None);
        self
    }

    /// This game with another controller in one seat. A person gets the log of all that their side has seen so far.
    pub fn with_controller(self, side: Team, controller: Controller) -> Result<Self, Misfit> {
        let mut seats = self.seats.map(|seat| Seat::new(seat.controller, seat.bot_kind));
        seats[side as usize].controller = controller;
        Ok(Self { retreats: self.retreats, ..Self::replayed(self.record, seats)? })
    }

    /// Who plays a side.
    pub const fn controller(&self, side: Team) -> Controller {
        self.seats[side as usize].controller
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
        Some(Self::new(map, self.record.seed.wrapping_add(1)).at(self.record.difficulty))
    }

    /// A new game of `map` with the same seed, unless that is the map being played.
    pub fn on_edited(&self, map: Map) -> Option<Self> {
        (map.scenario != *self.record.map || map.tables != *self.record.tables)
            .then(|| Self::new(map, self.record.seed).at(self.record.difficulty))
    }

    /// What the player knows.
    pub fn view(&self) -> View {
        self.view_of(Team::Player)
    }

    /// What a side knows.
    pub fn view_of(&self, side: Team) -> View {
        self.battle.view(side)
    }

    /// All that the player has seen happen.
    pub fn log(&self) -> &[Report] {
        self.log_of(Team::Player)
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
        self.command_as(Team::Player, command).map(|[seen, _]| seen)
    }

    /// Carries out a side's command, and gives what `Player` and `Enemy` each saw of it. A bot's seat is shown nothing.
    pub fn command_as(&mut self, side: Team, command: Command) -> Result<[Vec<Scene>; 2], Refusal> {
        if self.to_move().is_some_and(|mover| mover != side) { Err(Refusal::NotYours) } else { self.perform(command) }
    }

    /// Lets the bot of the side to move give one command, or for an army several as one step, and gives what the player
    /// saw. A refused command ends that side's turn, so no bot can stall a battle.
    pub fn bot_command(&mut self) -> Result<Vec<Scene>, Refusal> {
        let decision = self.deliberation().ok_or(Refusal::Over)?.decide();
        self.obey(decision).map(|[seen, _]| seen)
    }

    /// Lends out the bot of the side to move, to think about its next command.
    pub(crate) fn deliberation(&mut self) -> Option<Deliberation> {
        let side = self.to_move()?;
        let seat = &mut self.seats[side as usize];
        let bot = seat.bot.take().unwrap_or_else(|| Bot::new(seat.bot_kind, self.record.seed));
        Some(Deliberation { bot, view: self.view_of(side), moment: self.moment() })
    }

    /// Takes a bot back and carries out its command. If the game has moved on while it thought, nothing happens.
    pub(crate) fn obey(&mut self, Decision { bot, commands, moment }: Decision) -> Result<[Vec<Scene>; 2], Refusal> {
        let side = self.to_move().ok_or(Refusal::Over)?;
        if moment != self.moment() {
            return Ok(Default::default());
        }
        self.seats[side as usize].bot = Some(bot);
        let events = self.battle.clone().perform_or_pass(&commands);
        Ok(self.absorb(events).unwrap_or_default())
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
        if turn_began[Team::Player as usize] {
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

    fn restore(&mut self, checkpoint: Checkpoint) {
        self.battle = checkpoint.battle;
        self.record.steps.truncate(checkpoint.steps);
        self.retreats.push(checkpoint.steps);
        for (seat, reports) in self.seats.iter_mut().zip(checkpoint.reports) {
            seat.log.truncate(reports);
        }
    }

    fn is_at_turn_start(&self) -> bool {
        self.turn_starts.last().is_none_or(|start| start.steps == self.record.steps.len())
    }

    /// Whether the last command can be taken back.
    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Takes back the last command, unless it cast dice, fired a trigger or taught its side something.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let refusal = if self.is_at_turn_start() { Refusal::NothingToUndo } else { Refusal::UndoLocked };
        self.undos.pop().map(|checkpoint| self.restore(checkpoint)).ok_or(refusal)
    }

    /// The turn whose start a rewind would return to: this one, or the last if nothing has been done in this one.
    pub fn rewind_turn(&self) -> Result<u32, Refusal> {
        if self.record.rewound {
            return Err(Refusal::NoRewind);
        }
        let start = self.turn_starts.iter().rfind(|start| start.steps < self.record.steps.len());
        start.map(|start| start.battle.board().turn()).ok_or(Refusal::NothingToUndo)
    }

    /// Uses the battle's one rewind. The dice come back too, so the same acts give the same results.
    pub fn rewind(&mut self) -> Result<(), Refusal> {
        self.rewind_turn()?;
        self.turn_starts.retain(|start| start.steps < self.record.steps.len());
        self.restore(self.turn_starts.last().cloned().ok_or(Refusal::NothingToUndo)?);
        self.record.rewound = true;
        self.undos.clear();
        self.look_around(Team::Player);
        Ok(())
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
