//! The whole interface: a stack of screens, and what they share.

mod draw;
mod routing;
mod start;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use super::Input;
use super::preferences::Preferences;
use super::screens::context::Context;
use super::screens::screen::{Next, Order, Screen};
use super::screens::{faults, title};
use super::widgets::page::Page;
use super::words::notices;
use crate::battle::{Report, View};
use crate::files::{Assets, Diagnostics};
use crate::game::Store;
use crate::game::flow::Flow;
use crate::game::thinker::Bell;
pub use start::{Options, Start};

/// The game's interface. Feed it with [`update`](Self::update) and look at it with [`draw`](Self::draw).
#[derive(Debug)]
pub struct App {
    context: Context,
    /// The screen that fills the terminal.
    bottom: Box<dyn Screen>,
    /// The screens over it. The last is on top.
    above: Vec<Box<dyn Screen>>,
    /// The map to read again when it is saved, and what is wrong with its last save.
    watched: Option<PathBuf>,
    fault: Option<Page>,
    /// Whether the last refusal was only of a key with nothing bound to it.
    stray_key: bool,
    quit: bool,
}

impl App {
    /// Opens the first screen.
    pub fn new(options: Options, start: Start) -> Result<Self, Diagnostics> {
        let Options { assets, store, overrides, colors, seed, size } = options;
        let settings_file = store.as_ref().map(Store::settings_path);
        let flow = Flow::new(store, seed);
        let (preferences, settings_faults) = Preferences::load(settings_file, overrides, colors, &assets)?;
        let mut context = Context { assets, preferences, flow, bell: None, size, menu_area: Rect::ZERO, refusal: None };
        let watched = start.watched();
        let (bottom, next) = match start.open(&mut context)? {
            Next::Switch(screen) => (screen, Next::Stay),
            // A question stands on the title screen, so that is where stepping back from it leads.
            question => (title::open(&context), question),
        };
        let mut app = Self { context, bottom, above: Vec::new(), watched, fault: None, stray_key: false, quit: false };
        app.carry_out(next);
        app.above.extend(settings_faults.map(|found| faults::open(notices::FAULTY_SETTINGS, &found, &app.context)));
        app.settle();
        Ok(app)
    }

    /// Has bots think off this thread. When one has decided, `ring` is called, and should bring an [`Input::Tick`].
    pub(super) fn think_in_background(&mut self, ring: impl Fn() + Send + Sync + 'static) {
        self.context.bell = Some(Bell(Arc::new(ring)));
    }

    /// Takes one input. Whatever it changed in a game is saved before this returns, and so before it is drawn.
    pub fn update(&mut self, input: Input) {
        if !matches!(input, Input::Tick(_) | Input::Resize(..) | Input::Hover(..) | Input::Reload) {
            (self.context.refusal, self.stray_key) = (None, false);
        }
        self.route(input);
        self.settle();
    }

    /// The time until something changes by itself. `None` while the screen is still.
    pub fn wake(&self) -> Option<Duration> {
        self.top().wake()
    }

    /// Lets `time` pass, frame by frame, or less if the screen comes to rest.
    pub fn pass(&mut self, mut time: Duration) {
        while let Some(wake) = self.wake().filter(|wake| wake.is_zero() || !time.is_zero()) {
            let step = wake.min(time);
            self.update(Input::Tick(step));
            time = time.saturating_sub(step);
        }
    }

    /// Whether the player has asked to quit.
    pub const fn wants_to_quit(&self) -> bool {
        self.quit
    }

    /// Why the last input was refused, if it was.
    pub fn refusal(&self) -> Option<&str> {
        self.context.refusal.as_deref()
    }

    /// Why the last input was refused, unless it was a key that asks for nothing.
    pub(super) fn refused_command(&self) -> Option<&str> {
        self.refusal().filter(|_| !self.stray_key)
    }

    /// The width and height of the screen.
    pub const fn size(&self) -> (u16, u16) {
        self.context.size
    }

    /// What the player knows of the battle on screen, and what they have seen happen since this was last asked.
    pub fn take_news(&mut self) -> Option<(View, Vec<Report>)> {
        Some((self.bottom.game()?.view(), self.bottom.take_news().to_vec()))
    }

    /// Puts away the game on screen, and gives what went wrong with saving it, if anything did.
    pub fn close(&mut self) -> Option<String> {
        self.context.flow.close(self.bottom.game());
        self.context.flow.unsaved().map(notices::unsaved)
    }

    fn top(&self) -> &dyn Screen {
        self.above.last().unwrap_or(&self.bottom).as_ref()
    }

    fn settle(&mut self) {
        self.context.menu_area = self.bottom.menu_area(self.context.area());
        for screen in std::iter::once(&mut self.bottom).chain(&mut self.above) {
            screen.refresh(&mut self.context);
        }
        self.above.extend(self.top().follow_up(&self.context));
    }

    /// Reads the watched map and the tables again. A fault is shown over the last good map.
    fn reload(&mut self) {
        let (Some(path), Some(game), context) = (&self.watched, self.bottom.game(), &mut self.context) else { return };
        match Assets::load(context.assets.folder())
            .and_then(|assets| Ok((assets.map_at(path, game.record().difficulty)?, assets)))
        {
            Ok((map, assets)) => {
                // An editor often saves what has not changed, and that should not end a trial game.
                if let Some(edited) = game.on_edited(map) {
                    self.bottom.obey(Order::Replace(Box::new(edited)));
                    self.above.clear();
                }
                (context.assets, self.fault) = (assets, None);
            }
            Err(found) => {
                self.fault = Some(Page::of_faults(notices::FAULTY_EDIT, &found, context.area(), context.look()));
            }
        }
    }
}
