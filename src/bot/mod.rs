//! Bots. Each chooses one command at a time from its side's [`View`], and from nothing else.
//!
//! A bot's choice depends only on the view and its seed, so it plays the same after a save or a rewind. Its work is
//! bounded by counts, never by the clock.

mod compass;
mod greedy;
mod options;
mod orders;
mod random;
mod tactician;
mod threats;

pub use options::watchful_facing;
pub use tactician::best_strike_cells;

use crate::battle::{Command, Dice, Progress, View};
use crate::data::named_enum;
use compass::Compass;

named_enum! {
    /// How well a bot plays.
    pub enum BotKind {
        /// Plays any legal command.
        Random,
        /// Takes the best immediate blow, else closes in or searches.
        Greedy,
        /// Weighs the reply, focuses its blows, flanks, guards its back and plays the objective.
        Tactician,
    }
}

/// Chooses commands for one side of one battle.
///
/// ```
/// use hexmarch::bot::{Bot, BotKind};
/// use hexmarch::files::Assets;
///
/// let mut battle = Assets::built_in()?.map("duel")?.battle.seeded(7);
/// battle.begin();
/// let mut bots = [Bot::new(BotKind::Tactician, 7), Bot::new(BotKind::Random, 7)];
/// while battle.board().outcome().is_none() {
///     let side = battle.board().to_move();
///     battle.perform(bots[side as usize].choose(&battle.view(side)))?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    kind: BotKind,
    seed: u64,
    compass: Compass,
}

impl Bot {
    /// A bot with its own random stream.
    pub fn new(kind: BotKind, seed: u64) -> Self {
        Self { kind, seed, compass: Compass::default() }
    }

    /// The next command. It passes the view's check whenever it is that side's move.
    pub fn choose(&mut self, view: &View) -> Command {
        let command = match self.kind {
            BotKind::Random => random::choose(view, &mut self.dice(view)),
            BotKind::Greedy => orders::obey(view).or_else(|| greedy::choose(view, &mut self.compass)),
            BotKind::Tactician => orders::obey(view).or_else(|| tactician::choose(view, &mut self.compass)),
        };
        command.unwrap_or(Command::EndTurn)
    }

    /// A stream for this moment of the battle.
    fn dice(&self, view: &View) -> Dice {
        let acts: u64 = view.units_of(view.side()).map(|(_, unit)| Progress::Spent as u64 - unit.progress as u64).sum();
        Dice::new(self.seed, u64::from(view.turn()) << 32 | acts << 8 | (2 + view.side() as u64))
    }
}
