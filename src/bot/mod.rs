//! Bots. Each chooses one command at a time from its side's [`View`], and from nothing else.
//!
//! A bot's choice depends only on the view and its seed, so it plays the same after a save or a rewind. Its work is
//! bounded by counts, never by the clock.

mod advice;
mod army;
mod briefing;
mod compass;
mod danger;
mod errand;
mod exposure;
mod footprint;
mod greedy;
mod leads;
mod memo;
mod menace;
mod options;
mod orders;
mod planner;
mod random;
mod strategist;
mod strategy;
mod tactician;
mod temper;
mod tricks;
mod volley;
mod worth;

pub use advice::{Guide, best_strike_cells, best_use_cells, worth_of_striking};
pub use options::watchful_facing;
pub use strategy::{CloneStrategy, Strategy};
#[cfg(feature = "terminal")]
pub(crate) use tricks::could_matter;

use crate::battle::{Command, View};
use crate::content::Difficulty;
use crate::data::named_enum;

named_enum! {
    /// How well a bot plays.
    pub enum BotKind {
        /// Plays any legal command.
        Random,
        /// Takes the best immediate blow, else closes in or searches.
        Greedy,
        /// Weighs the reply, focuses its blows, flanks, guards its back and plays the objective.
        Tactician,
        /// Searches whole turns, and plays the enemy's reply out.
        Strategist,
    }
}

impl From<Difficulty> for BotKind {
    /// The bot that plays the enemy.
    fn from(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Greedy,
            Difficulty::Normal => Self::Tactician,
            Difficulty::Hard => Self::Strategist,
        }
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
#[derive(Debug)]
pub struct Bot(Box<dyn Strategy>);

impl Bot {
    /// A bot with its own random stream.
    pub fn new(kind: BotKind, seed: u64) -> Self {
        match kind {
            BotKind::Random => Self::playing(random::Random { seed }),
            BotKind::Greedy => Self::playing(greedy::Greedy::default()),
            BotKind::Tactician => Self::playing(tactician::Tactician::default()),
            BotKind::Strategist => Self::playing(strategist::Strategist::new(seed)),
        }
    }

    /// A bot that plays any strategy.
    pub fn playing(strategy: impl Strategy + 'static) -> Self {
        Self(Box::new(strategy))
    }

    /// The next command. A built-in bot's passes the view's check whenever it is that side's move.
    pub fn choose(&mut self, view: &View) -> Command {
        self.0.choose(view).unwrap_or(Command::EndTurn)
    }

    /// The next commands, for [`Battle::perform_or_pass`](crate::battle::Battle::perform_or_pass). The strategist gives the
    /// whole turn that it has found, so it plays better and sooner this way than by [`choose`](Self::choose). Every bot gives
    /// many for an army, so that its turn needs few views. The first is as sure to pass the check as that of `choose`.
    pub fn choose_several(&mut self, view: &View) -> Vec<Command> {
        Some(self.0.choose_several(view))
            .filter(|commands| !commands.is_empty())
            .unwrap_or_else(|| vec![Command::EndTurn])
    }
}

impl Clone for Bot {
    fn clone(&self) -> Self {
        Self(self.0.boxed())
    }
}
