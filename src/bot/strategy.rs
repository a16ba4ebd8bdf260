//! What every bot is.

use std::fmt::Debug;

use crate::battle::{Command, View};

/// A way of choosing commands. It sees only a view, and its choice must depend on nothing else but its seed.
pub trait Strategy: CloneStrategy + Debug + Send + Sync {
    /// The next command for the side of the view, or none to end the turn.
    fn choose(&mut self, view: &View) -> Option<Command>;

    /// The next commands, or none to end the turn. [`Battle::perform_or_pass`](crate::battle::Battle::perform_or_pass)
    /// carries them out.
    fn choose_several(&mut self, view: &View) -> Vec<Command> {
        self.choose(view).into_iter().collect()
    }
}

/// Lets a boxed strategy be copied. Every strategy that is `Clone` has it.
pub trait CloneStrategy {
    /// A copy in a box.
    fn boxed(&self) -> Box<dyn Strategy>;
}

impl<T: Strategy + Clone + 'static> CloneStrategy for T {
    fn boxed(&self) -> Box<dyn Strategy> {
        Box::new(self.clone())
    }
}
