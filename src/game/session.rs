//! One battle as the player plays it.

use std::sync::Arc;

use super::Record;
use crate::battle::{Battle, Command, Event, Misfit, Refusal, Report, Scene, Scouted, View};
use crate::bot::{Bot, BotKind};
use crate::content::Team;
use crate::files::Map;
use crate::run::{GenerateError, Plan, Run};

/// Each undo holds a copy of the battle, which for an army is large.
const MOST_UNDOS: usize = 64;

/// A moment to come back to.
#[derive(Clone, Debug)]
struct Checkpoint {
    battle: Battle,
    steps: usize,
    reports: usize,
}

/// A battle with its history. It keeps the truth to itself, and shows the player's view.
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
    bots: [Bot; 2],
    log: Vec<Report>,
    scouted: Scouted,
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
            map: Arc::new(map.scenario),
            tables: Arc::new(map.tables),
            steps: Vec::new(),
        };
        let mut game = Self::before_first_turn(record, map.battle);
        let events = game.battle.clone().begin();
        game.absorb(events).ok();
        game
    }

    /// The battle that a run's plan leads to.
    pub fn planned(run: &Run, plan: &Plan) -> Result<Self, GenerateError> {
        let map = Map::new(run.scenario(plan)?, run.rules().tables.clone())?;
        Ok(Self::new(map, plan.seed))
    }

    fn before_first_turn(record: Record, battle: Battle) -> Self {
        let (battle, bots) = (battle.seeded(record.seed), [(); 2].map(|()| Bot::new(BotKind::Tactician, record.seed)));
        Self {
            record,
            battle,
            bots,
            log: Vec::new(),
            scouted: Scouted::default(),
            undos: Vec::new(),
            turn_starts: Vec::new(),
            retreats: Vec::new(),
        }
    }

    /// The game that a record was taken from, with its dice, its undos and its rewind.
    pub fn resume(mut record: Record) -> Result<Self, Misfit> {
        let (battle, steps) = (record.start()?, std::mem::take(&mut record.steps));
        let mut game = Self::before_first_turn(record, battle);
        for events in steps {
            game.absorb(events)?;
        }
        if game.turn_starts.is_empty() { Err(Misfit) } else { Ok(game) }
    }

    /// This game with one side played by another bot. Both start as tacticians.
    pub fn with_bot(mut self, side: Team, kind: BotKind) -> Self {
        self.bots[side as usize] = Bot::new(kind, self.record.seed);
        self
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
        let map = Map::new((*self.record.map).clone(), (*self.record.tables).clone()).ok()?;
        Some(Self::new(map, self.record.seed.wrapping_add(1)))
    }

    /// A new game of `map` with the same seed, unless that is the map being played.
    pub fn on_edited(&self, map: Map) -> Option<Self> {
        (map.scenario != *self.record.map || map.tables != *self.record.tables)
            .then(|| Self::new(map, self.record.seed))
    }

    /// What the player knows.
    pub fn view(&self) -> View {
        self.battle.view(Team::Player)
    }

    /// All that the player has seen happen.
    pub fn log(&self) -> &[Report] {
        &self.log
    }

    /// The side whose move it is, unless the battle is over.
    pub fn to_move(&self) -> Option<Team> {
        let board = self.battle.board();
        board.outcome().is_none().then(|| board.to_move())
    }

    /// Carries out one of the player's commands, and gives what the player saw of it.
    pub fn command(&mut self, command: Command) -> Result<Vec<Scene>, Refusal> {
        if self.to_move() == Some(Team::Enemy) { Err(Refusal::NotYours) } else { self.perform(command) }
    }

    /// Lets the bot of the side to move give one command, and gives what the player saw of it. A refused
    /// command ends that side's turn, so no bot can stall a battle.
    pub fn bot_command(&mut self) -> Result<Vec<Scene>, Refusal> {
        let side = self.to_move().ok_or(Refusal::Over)?;
        let command = self.bots[side as usize].choose(&self.battle.view(side));
        self.perform(command).or_else(|_| self.perform(Command::EndTurn))
    }

    fn perform(&mut self, command: Command) -> Result<Vec<Scene>, Refusal> {
        let events = self.battle.clone().perform(command)?;
        Ok(self.absorb(events).unwrap_or_default())
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { battle: self.battle.clone(), steps: self.record.steps.len(), reports: self.log.len() }
    }

    /// Applies the events of one command. Playing and resuming both come through here, so they cannot differ.
    fn absorb(&mut self, events: Vec<Event>) -> Result<Vec<Scene>, Misfit> {
        let before = (self.to_move() == Some(Team::Player)).then(|| self.checkpoint());
        let scenes = self.battle.witness(&events, Some(Team::Player))?;
        let learnt = scenes.iter().filter(|scene| self.scouted.learns_from(scene)).count() > 0;
        let turn_began = events.iter().any(|event| matches!(event, Event::TurnBegan { side: Team::Player, .. }));
        self.log.extend(scenes.iter().map(|scene| scene.report.clone()));
        self.record.steps.push(events);
        match before {
            Some(before) if !learnt => {
                self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS - 1));
                self.undos.push(before);
            }
            _ => self.undos.clear(),
        }
        if turn_began {
            self.scouted = Scouted::new(&self.view());
            self.turn_starts = self.turn_starts.pop().into_iter().chain([self.checkpoint()]).collect();
        }
        Ok(scenes)
    }

    fn restore(&mut self, checkpoint: Checkpoint) {
        self.battle = checkpoint.battle;
        self.record.steps.truncate(checkpoint.steps);
        self.retreats.push(checkpoint.steps);
        self.log.truncate(checkpoint.reports);
    }

    fn is_at_turn_start(&self) -> bool {
        self.turn_starts.last().is_none_or(|start| start.steps == self.record.steps.len())
    }

    /// Whether the last command can be taken back.
    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Takes back the last command, unless it cast dice or taught the player something.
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
        self.scouted = Scouted::new(&self.view());
        Ok(())
    }

    /// Tells a run how this battle went.
    pub fn report_to(&self, run: &mut Run) {
        let board = self.battle.board();
        run.conclude(&board.setup().name, board.turn(), board.outcome(), &self.log);
    }
}
