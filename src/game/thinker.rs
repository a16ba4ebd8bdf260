//! Where a bot does its thinking: on the caller's thread, or off it.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::Game;
use super::deliberation::Decision;
use crate::battle::Scene;

/// Called from another thread when a decision is ready, so that nobody has to poll for it.
#[derive(Clone)]
pub(crate) struct Bell(pub Arc<dyn Fn() + Send + Sync>);

impl fmt::Debug for Bell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Bell")
    }
}

/// Where another thread leaves its decision.
#[derive(Debug, Default)]
struct Tray(Mutex<Option<Decision>>);

impl Tray {
    fn with<R>(&self, work: impl FnOnce(&mut Option<Decision>) -> R) -> R {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Gets the commands of one game's bots.
#[derive(Debug, Default)]
pub(crate) struct Thinker {
    awaited: Option<Arc<Tray>>,
}

impl Thinker {
    /// Whether a bot is at work on another thread.
    pub fn is_thinking(&self) -> bool {
        self.awaited.as_ref().is_some_and(|tray| tray.with(|decision| decision.is_none()))
    }

    /// Plays a bot's next command if it is ready, and gives what the player saw of it.
    ///
    /// With no bell, the bot thinks here and now. With one, it thinks elsewhere: call again when the bell has rung.
    pub fn advance(&mut self, game: &mut Game, bell: Option<&Bell>) -> Option<Vec<Scene>> {
        let decision = match (&self.awaited, bell) {
            (Some(tray), _) => tray.with(Option::take)?,
            (None, None) => game.deliberation()?.decide(),
            (None, Some(bell)) => {
                let (deliberation, tray, bell) = (game.deliberation()?, Arc::<Tray>::default(), bell.clone());
                self.awaited = Some(Arc::clone(&tray));
                // The pool's threads last, so their search buffers do too.
                rayon::spawn(move || {
                    let decision = deliberation.decide();
                    tray.with(|place| *place = Some(decision));
                    bell.0();
                });
                return None;
            }
        };
        self.awaited = None;
        game.obey(decision).ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::thread;

    use super::*;
    use crate::files::Assets;

    #[test]
    fn a_bot_on_another_thread_rings_and_plays_as_it_would_here() {
        let mut here = Game::new(Assets::built_in().unwrap().map("ford").unwrap(), 3);
        let (mut elsewhere, mut thinker) = (here.clone(), Thinker::default());
        let (sender, rings) = mpsc::channel();
        let bell = Bell(Arc::new(move || sender.send(thread::current().id()).unwrap()));
        for _ in 0..30 {
            here.bot_command().unwrap();
            assert!(thinker.advance(&mut elsewhere, Some(&bell)).is_none());
            assert_ne!(rings.recv().unwrap(), thread::current().id());
            assert!(!thinker.is_thinking());
            thinker.advance(&mut elsewhere, Some(&bell)).unwrap();
        }
        assert_eq!(elsewhere.record(), here.record());
    }
}
