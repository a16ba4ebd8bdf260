//! The titles and entries of menus and pages.

use std::path::Path;

use super::battle::{ending, person, range};
use super::grammar::{capitalized, counted};
use crate::battle::{Event, Outcome, Report, Unit, View};
use crate::content::{Difficulty, Team};
use crate::files::Diagnostics;
use crate::game::{Game, Resumed, Slot};
use crate::hex::Hex;
use crate::run::Run;
use crate::tui::widgets::text::{clean, fitted, shortened};

/// A label, and the line that explains it.
pub type Entry = (&'static str, &'static str);

pub const MOTTO: &str = "hexmarch: mind where you look";
pub const NEW_RUN: Entry = ("New run", "Lead a squad through three acts. The dead stay dead.");
pub const TUTORIAL: Entry = ("Tutorial", "Learn to play in a few minutes.");
pub const SCENARIOS: Entry = ("Scenarios", "Single battles, each built on one idea.");
pub const REPLAYS: Entry = ("Replays", "Watch a finished battle again.");
pub const CAMPAIGNS: Entry = ("Campaigns", "Stories in chapters, with heroes who carry on.");
pub const TWO_PLAYERS: Entry = ("Two players", "One battle, at one keyboard. The second player leads the enemy.");
pub const DAILY_RUN: Entry = ("Run of the day", "Today's seed, which is the same for everyone.");
pub const HISTORY: Entry = ("History", "The seed and the story of each run that has ended.");
pub const NO_HISTORY: &str = "Each run that ends will be here.";
pub const SETTINGS: Entry = ("Settings", "Theme, glyphs, speed and keys.");
pub const QUIT: Entry = ("Quit", "");

pub const MORE_MAPS: &str = "More unfinished maps";
pub const UNFINISHED_MAPS: &str = "Unfinished maps";
pub const NO_REPLAYS: &str = "Each battle that you finish will be here.";
pub const BACK: &str = "Back";
pub const KNOWN_UNITS: &str = "Known units";
pub const LOG: &str = "Log";

pub const CONTINUE: &str = "Continue";
pub const TRY_AGAIN: &str = "Try the chapter again";
pub const TITLE_MENU: &str = "Title menu";
pub const PLAY_AGAIN: &str = "Play again";

pub const THEME: &str = "Theme";
pub const GLYPHS: &str = "Glyphs";
pub const COLORS: &str = "Colours";
pub const SPEED: &str = "Animation";
pub const CELLS: &str = "Cells";
pub const DIFFICULTY: &str = "Difficulty";
pub const TO_KEYS: &str = "Keys...";
pub const KEYS: &str = "Keys";
pub const DEFAULT_KEYS: &str = "Restore the default keys";
pub const PRESS_A_KEY: &str = "Press the new key, or esc to keep the old one.";

/// The most columns of a map's name in a label.
const NAME_WIDTH: usize = 28;

fn summary(Resumed { run, game, origin }: &Resumed) -> String {
    if run.as_ref().is_some_and(Run::is_over) {
        return "The run is over. Read its story.".into();
    }
    let run = run.as_ref().map(|run| {
        if run.is_authored() {
            format!("Chapter {}.", run.depth())
        } else {
            format!("Battle {}, a squad of {}, seed {}.", run.depth(), run.squad().count(), run.seed())
        }
    });
    let battle = game.as_ref().map(|game| match (clean(&game.record().map.name), game.view().turn()) {
        (name, turn) if name.is_empty() => format!("Turn {turn}."),
        (name, turn) => format!("{name}, turn {turn}."),
    });
    let origin = origin
        .as_ref()
        .filter(|origin| origin.contains(std::path::is_separator) || run.is_none())
        .map(|origin| format!("From {origin}."));
    run.into_iter().chain(battle).chain(origin).collect::<Vec<_>>().join(" ")
}

/// The name of a saved campaign or of a saved battle's map, or else of its file.
fn map_name(saved: &Resumed) -> Option<String> {
    let name =
        saved.run.as_ref().map(Run::banner).or_else(|| Some(&saved.game.as_ref()?.record().map.name)).map(clean)?;
    let file = || saved.origin.as_deref()?.rsplit(std::path::is_separator).next().map(clean);
    if name.is_empty() { file() } else { Some(name) }
}

pub fn first_fault(faults: &Diagnostics) -> String {
    faults.list.first().map(|fault| capitalized(&fault.message) + ".").unwrap_or_default()
}

/// The label of one of the player's maps or campaigns: its title, or else the name of its file.
pub fn own_title(title: &str, path: &Path) -> String {
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    shortened(&clean(if title.trim().is_empty() { &file } else { title }), 2 * NAME_WIDTH)
}

/// Where the player's own maps and campaigns go.
pub fn library(folder: &Path) -> String {
    format!("Your own are listed from {}", folder.display())
}

/// The label and the explanation for going on with a saved game.
pub fn saved_game(slot: Slot, saved: &Result<Resumed, Diagnostics>) -> (String, String) {
    let label = match (slot, saved.as_ref().ok().and_then(map_name)) {
        (Slot::Run, _) => "Continue the run".into(),
        (Slot::Scenario, _) => "Continue the scenario".into(),
        (Slot::Campaign(_), None) => "Continue the campaign".into(),
        (Slot::Campaign(_), Some(name)) => format!("Continue {}", shortened(&name, NAME_WIDTH)),
        (_, None) => "Continue the map".into(),
        (_, Some(name)) if saved.as_ref().is_ok_and(|it| it.game.as_ref().is_some_and(Game::is_for_two)) => {
            format!("Continue for two: {}", shortened(&name, NAME_WIDTH))
        }
        (_, Some(name)) => format!("Continue the map: {}", shortened(&name, NAME_WIDTH)),
    };
    let detail = match saved {
        Ok(saved) => summary(saved),
        Err(faults) => first_fault(faults),
    };
    (label, detail)
}

/// What follows a unit's hit points in the list of known units.
pub fn unit_numbers(view: &View, at: Hex, unit: &Unit) -> String {
    let (class, stats) = (fitted(&clean(&view.class(unit).name), 10), &unit.stats);
    format!(
        "/{:<3} {class} Atk {} Def {} Rng {:<3} Move {}  {at}",
        stats.max_hp,
        stats.attack,
        stats.defence,
        range(stats),
        stats.move_points
    )
}

/// How a battle ended, and what it cost.
pub fn reckoning(outcome: Outcome, game: &Game) -> String {
    let (log, side) = (game.log(), game.viewer());
    let lost = |team| {
        let died = log.iter().filter(|report| matches!(report.event, Event::Died { .. }));
        died.filter(|report| report.subject.as_ref().is_some_and(|who| who.team == team)).count()
    };
    let turns = counted(game.view().turn() as usize, "turn");
    let own_words =
        |report: &Report| if let Event::Concluded { text } = &report.event { Some(text.clone()) } else { None };
    let how = log
        .iter()
        .rev()
        .take(2)
        .find_map(own_words)
        .unwrap_or_else(|| ending(outcome, if game.is_for_two() { outcome.winner } else { side }).into());
    let stop = if how.trim_end().ends_with(char::is_alphanumeric) { "." } else { "" };
    let [ours, theirs] = [Team::Player, Team::Enemy].map(lost);
    if game.is_for_two() {
        format!("{how}{stop} In {turns} the first player lost {ours}, and the second {theirs}.")
    } else {
        format!("{how}{stop} In {turns} you felled {theirs} and lost {ours}.")
    }
}

pub fn winner(side: Team) -> String {
    format!("{} wins", person(side))
}

/// The title, the text and the answer of the screen that hides the board between two people's turns.
pub fn curtain(side: Team, turn: u32) -> (String, String, &'static str) {
    let text =
        format!("Turn {turn}. The board is hidden until the {} looks away.", person(side.other()).to_lowercase());
    (format!("{}'s move", person(side)), text, "Show my side")
}

/// A built-in map, with the hardest difficulty that it has been won at.
pub fn scenario(name: &str, won: Option<Difficulty>) -> String {
    won.map_or_else(
        || clean(name),
        |won| format!("{} * won on {}", fitted(&clean(name), NAME_WIDTH), won.name().to_lowercase()),
    )
}

pub fn rewind_to(turn: u32) -> String {
    format!("Rewind to turn {turn}")
}

/// What the enemy of a difficulty is like.
pub const fn enemy(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "In new games, the enemy takes the best blow in front of it.",
        Difficulty::Normal => "In new games, the enemy baits, stabs and guards its back.",
        Difficulty::Hard => "In new games, the enemy searches its whole turn, and your reply.",
    }
}
