//! What a screen is: it is given gestures, and answers with what should happen next.

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::context::Context;
use crate::battle::Report;
use crate::files::CampaignFolder;
use crate::game::flow::NewGame;
use crate::game::{Game, Slot};
use crate::hex::{Direction, Hex};
use crate::run::Choice;
use crate::tui::keys::{Hint, Leap};
use crate::tui::widgets::battlefield::Battlefield;
use crate::tui::{Action, Key};

/// One layer of the stack. The bottom one fills the terminal, the top one is drawn over it, and only the top one
/// is given gestures. A screen needs only the first three methods.
pub trait Screen: Debug + Send {
    fn handle(&mut self, gesture: Gesture, context: &mut Context) -> Next;

    /// Draws it, and gives the place for the terminal's cursor, where a screen reader looks.
    fn draw(&self, buffer: &mut Buffer, context: &Context) -> Option<Position>;

    /// The keys for the key line.
    fn hints(&self) -> Vec<Hint>;

    /// Catches up with the context. Every screen in the stack is called after every input.
    fn refresh(&mut self, _context: &mut Context) {}

    /// A screen that this one opens unprompted, when it is on top.
    fn follow_up(&self, _context: &Context) -> Option<Box<dyn Screen>> {
        None
    }

    /// The time until it next wants a [`Gesture::Tick`]. `None` while it is still.
    fn wake(&self) -> Option<Duration> {
        None
    }

    /// Whether the keys for the help, the log and the like work on it. They always do on the bottom screen.
    fn allows_shortcuts(&self) -> bool {
        false
    }

    /// Draws it as the bottom screen, under another.
    fn draw_covered(&self, buffer: &mut Buffer, context: &Context) {
        self.draw(buffer, context);
    }

    /// Where menus go while it is the bottom screen.
    fn menu_area(&self, whole: Rect) -> Rect {
        whole
    }

    /// The battle that it plays. Such a screen finds room for the notices itself.
    fn game(&self) -> Option<&Game> {
        None
    }

    /// The battle that it shows, for the help, the log and the roster to tell of.
    fn exhibit(&mut self) -> Option<Exhibit<'_>> {
        None
    }

    /// Acts on the answer of a screen that was over it.
    fn obey(&mut self, _order: Order) -> Next {
        Next::Stay
    }

    /// What the player has seen happen since this was last asked.
    fn take_news(&mut self) -> &[Report] {
        &[]
    }
}

/// An input, as a screen meets it. A key is offered as itself, then as a leap, and last as its action.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Key(Key),
    Leap(Leap),
    Act(Action),
    /// A key with nothing bound to it.
    Unbound,
    Click(u16, u16),
    Hover(u16, u16),
    /// If it is passed, it is offered again as up or down.
    Wheel(i16),
    Tick(Duration),
    Goto(Hex),
    Face(Direction),
}

/// What should happen after a gesture.
#[derive(Debug)]
pub enum Next {
    /// The gesture means nothing to this screen.
    Pass,
    Stay,
    /// Stay, and say why nothing happened.
    Refuse(String),
    /// Open a screen over this one.
    Push(Box<dyn Screen>),
    Close,
    /// Close, and then do something more.
    CloseThen(Box<Next>),
    /// Close, and hand an order to the bottom screen.
    Answer(Order),
    /// Replace the whole stack.
    Switch(Box<dyn Screen>),
    Go(Route),
    Quit,
}

/// A way to another game. Screens name routes and not each other, since they lead round in a circle.
#[derive(Clone, Debug)]
pub enum Route {
    Title,
    /// A new game, after a question if it would replace one.
    Offer(NewGame),
    /// A new game, with no question.
    Start(NewGame),
    /// The same as an offer, for a game whose files have yet to be read.
    OfferMap(PathBuf),
    OfferToTwo(PathBuf),
    OfferCampaign(CampaignFolder),
    Resume(Slot),
    Replay(PathBuf),
    PlayAgain,
    /// On with the run, after its battle.
    Conclude,
    /// On with the run, after a choice.
    Decide(Choice),
    /// Back to what the run is waiting for.
    Camp,
}

/// What the bottom screen can be told to do.
#[derive(Clone, Debug)]
pub enum Order {
    EndTurn,
    Rewind,
    HandOver,
    /// The person whose move it is has the keyboard.
    TakeSeat,
    Goto(Hex),
    /// Play this game instead, with the same cursor and window.
    Replace(Box<Game>),
}

/// A battle on screen.
pub struct Exhibit<'a> {
    pub battlefield: &'a Battlefield,
    pub log: &'a [Report],
    /// The map's advice for this moment.
    pub tip: Option<&'a str>,
}
