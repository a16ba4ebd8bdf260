//! What an app is opened with, and the screen that this leads to.

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::Rules;
use crate::files::{Assets, Diagnostics, Map};
use crate::game::flow::NewGame;
use crate::game::{Cast, Origin, Replay, Slot, Store};
use crate::tui::screens::context::Context;
use crate::tui::screens::routes;
use crate::tui::screens::screen::{Next, Route};
use crate::tui::{Colors, Overrides};

/// What an [`App`](super::App) opens on.
#[derive(Debug)]
#[non_exhaustive]
pub enum Start {
    /// The title menu.
    Title,
    /// A trial of a map, which is not saved, with the path to read it from again on [`Input::Reload`](crate::tui::Input::Reload).
    Play(Box<Map>, Option<PathBuf>),
    /// A map that is saved in a slot of its own. If that holds an unfinished battle, the player is asked.
    #[doc(hidden)]
    Map(Box<Map>, Origin),
    /// The run in progress, or a new one. If a seed is given and the run has another, the player is asked.
    Run(Option<u64>),
    /// An authored campaign, which is saved in a slot of its own. If that holds one underway, the player is asked.
    #[doc(hidden)]
    Campaign(Arc<Rules>, Origin),
    /// A recorded battle.
    Replay(Box<Replay>),
    /// A start on one map, with other players than the usual.
    Cast(Box<Start>, Cast),
}

/// All that an [`App`](super::App) takes from outside.
#[derive(Debug)]
pub struct Options {
    /// The tables.
    pub assets: Assets,
    /// The player's files. With none, nothing is read or written.
    #[doc(hidden)]
    pub store: Option<Store>,
    /// Settings for this launch alone.
    pub overrides: Overrides,
    /// What the terminal can show, for when the settings leave it open.
    pub colors: Colors,
    /// The seed of the first battle or run. Later ones count on from it.
    pub seed: u64,
    /// The width and height of the screen.
    pub size: (u16, u16),
}

impl Start {
    /// The map to read again when it is saved.
    pub(super) fn watched(&self) -> Option<PathBuf> {
        match self {
            Self::Play(_, path) => path.clone(),
            Self::Cast(start, _) => start.watched(),
            _ => None,
        }
    }

    pub(super) fn open(self, context: &mut Context) -> Result<Next, Diagnostics> {
        let route = match self {
            Self::Play(map, _) => {
                return Ok(Next::Switch(routes::fight(
                    context.flow.trial(*map, context.preferences.in_force().difficulty),
                    context,
                )));
            }
            Self::Replay(replay) => return Ok(Next::Switch(routes::watch(*replay, context))),
            Self::Cast(start, cast) => match *start {
                Self::Map(map, origin) => routes::cast(map, origin, cast, context),
                start => {
                    context.flow.cast(None, cast);
                    return start.open(context);
                }
            },
            Self::Title => Route::Title,
            Self::Map(map, origin) => Route::Offer(NewGame::Map(map, origin)),
            Self::Campaign(rules, origin) => Route::Offer(NewGame::Campaign(rules, origin)),
            Self::Run(seed) if context.flow.has_run(seed, context.preferences.asked_difficulty())? => {
                Route::Resume(Slot::Run)
            }
            Self::Run(seed) => Route::Offer(NewGame::Run(seed)),
        };
        routes::try_to_follow(route, None, context)
    }
}
