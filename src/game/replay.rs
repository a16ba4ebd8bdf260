//! Playing a recorded battle back, in either direction.

use super::Record;
use crate::battle::{Battle, Misfit, Report, Scene, Team, View};

/// The most copies of the battle that are kept for stepping back.
const MOST_COPIES: usize = 64;

/// A recorded battle, stopped after some of its commands. It hides no unit, unless it is watched as one side.
#[derive(Clone, Debug)]
pub struct Replay {
    record: Record,
    side: Option<Team>,
    /// The battle after every `stride` commands.
    copies: Vec<Battle>,
    stride: usize,
    battle: Battle,
    played: usize,
    log: Vec<Report>,
    /// The length of the log before each command played.
    log_lengths: Vec<usize>,
}

impl Replay {
    /// A replay at the start of the first turn.
    pub fn new(record: Record) -> Result<Self, Misfit> {
        let (mut battle, stride) = (record.start()?, record.steps.len().div_ceil(MOST_COPIES).max(1));
        let mut copies = Vec::new();
        for chunk in record.steps.chunks(stride) {
            copies.push(battle.clone());
            chunk.iter().flatten().try_for_each(|event| battle.apply(event))?;
        }
        let battle = copies.first().ok_or(Misfit)?.clone();
        let mut replay =
            Self { record, side: None, copies, stride, battle, played: 0, log: Vec::new(), log_lengths: Vec::new() };
        replay.forward();
        Ok(replay)
    }

    /// The battle's start and all its events.
    pub const fn record(&self) -> &Record {
        &self.record
    }

    /// The battle as it stands.
    pub fn view(&self) -> View {
        self.side.map_or_else(|| self.battle.whole_view(), |side| self.battle.view(side))
    }

    /// The side that it is watched as, if any.
    pub const fn side(&self) -> Option<Team> {
        self.side
    }

    /// Shows from now on, and in the log, only what one side saw, or with `None` all.
    pub fn watch_as(&mut self, side: Option<Team>) {
        (self.side, self.battle) = (side, self.copies[0].clone());
        (self.log, self.log_lengths) = Default::default();
        for events in &self.record.steps[..self.played] {
            self.log_lengths.push(self.log.len());
            self.log.extend(self.battle.retell(events, side).unwrap_or_default());
        }
    }

    /// What has happened so far.
    pub fn log(&self) -> &[Report] {
        &self.log
    }

    /// How many commands have been played, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.played.saturating_sub(1), self.record.steps.len().saturating_sub(1))
    }

    /// Plays the next command, if there is one.
    pub fn forward(&mut self) -> Option<Vec<Scene>> {
        let scenes = self.battle.witness(self.record.steps.get(self.played)?, self.side).ok()?;
        self.played += 1;
        self.log_lengths.push(self.log.len());
        self.log.extend(scenes.iter().map(|scene| scene.report.clone()));
        Some(scenes)
    }

    /// Takes back the last command, if there is one.
    pub fn back(&mut self) {
        if self.played > 1 {
            self.played -= 1;
            self.log.truncate(self.log_lengths.pop().unwrap_or(0));
            let copy = self.played / self.stride;
            self.battle = self.copies[copy].clone();
            for event in self.record.steps[copy * self.stride..self.played].iter().flatten() {
                self.battle.apply(event).ok();
            }
        }
    }
}
