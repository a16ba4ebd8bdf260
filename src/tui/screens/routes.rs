//! Where each route leads: it asks the game's flow, and opens the screen for the answer.

use super::battle::BattleScreen;
use super::context::Context;
use super::list::Choice;
use super::question::Question;
use super::replay::ReplayScreen;
use super::screen::{Next, Route, Screen};
use super::{camp, faults, title};
use crate::files::{Diagnostic, Diagnostics, Map, Source};
use crate::game::flow::{NewGame, Obstacle, Stop};
use crate::game::{Cast, Game, Origin, Replay};
use crate::run::RunError;
use crate::tui::words::{notices, questions};

/// Follows a route, or shows why it cannot be followed. `game` is the battle on screen.
pub fn follow(route: Route, game: Option<&Game>, context: &mut Context) -> Next {
    let title = if matches!(route, Route::Decide(_)) { notices::RUN_IS_STUCK } else { notices::CANNOT_OPEN };
    try_to_follow(route, game, context).unwrap_or_else(|found| Next::Push(faults::open(title, &found, context)))
}

pub fn try_to_follow(route: Route, game: Option<&Game>, context: &mut Context) -> Result<Next, Diagnostics> {
    let Context { flow, assets, .. } = context;
    let stop = match route {
        Route::Title => {
            flow.close(game);
            return Ok(Next::Switch(title::open(context)));
        }
        Route::Replay(path) => return Ok(Next::Switch(watch(Replay::read(&Source::read(&path)?)?, context))),
        Route::OfferMap(path) => {
            let new = NewGame::Map(Box::new(assets.map(&path)?), Origin::of(&path));
            return try_to_follow(Route::Offer(new), game, context);
        }
        Route::OfferToTwo(path) => {
            let (map, two) = (Box::new(assets.map(&path)?), Cast { is_for_two: true, ..Cast::default() });
            return try_to_follow(cast(map, Origin::of(&path), two, context), game, context);
        }
        Route::OfferCampaign(folder) => {
            let new = NewGame::Campaign(assets.campaign_rules(&folder)?.into(), Origin::of_campaign(&folder));
            return try_to_follow(Route::Offer(new), game, context);
        }
        Route::Offer(new) => match flow.obstacle(&new, assets)? {
            Some(obstacle) => return Ok(question(&obstacle, new).ask()),
            None => Some(flow.start(new, assets, context.preferences.in_force().difficulty)?),
        },
        Route::Start(new) => Some(flow.start(new, assets, context.preferences.in_force().difficulty)?),
        Route::Resume(slot) => flow.resume(slot)?,
        Route::PlayAgain => game.and_then(|game| flow.play_again(game)),
        Route::Conclude => game.map_or(Ok(None), |game| flow.conclude(game))?,
        Route::Decide(choice) => match flow.decide(Some(&choice))? {
            None => return Ok(Next::Refuse(RunError.to_string())),
            stop => stop,
        },
        Route::Camp => flow.decide(None)?,
    };
    Ok(match stop {
        Some(Stop::Battle(game)) => Next::Switch(fight(*game, context)),
        Some(Stop::Camp(run)) => Next::Switch(camp::open(*run).map_err(|error| Diagnostic::about("the run", error))?),
        None => Next::Stay,
    })
}

/// The way to a map that has other players than the usual.
pub fn cast(map: Box<Map>, origin: Origin, cast: Cast, context: &mut Context) -> Route {
    let origin = origin.for_two(cast.is_for_two);
    context.flow.cast(Some(origin.slot()), cast);
    Route::Offer(NewGame::Map(map, origin))
}

pub fn fight(game: Game, context: &Context) -> Box<dyn Screen> {
    Box::new(BattleScreen::new(game, context.preferences.speed()))
}

pub fn watch(replay: Replay, context: &Context) -> Box<dyn Screen> {
    Box::new(ReplayScreen::new(replay, context.preferences.speed()))
}

fn question(obstacle: &Obstacle, new: NewGame) -> Question {
    let start = Choice::Go(Route::Start(new));
    match obstacle {
        Obstacle::InProgress(slot) => Question::new(questions::replace_game(*slot), start, Choice::Close).wary(),
        Obstacle::Unreadable(slot) => Question::new(questions::replace_unreadable(*slot), start, Choice::Close).wary(),
        &Obstacle::Underway { slot, chapter, has_changed } => {
            Question::new(questions::go_on_with_campaign(chapter, has_changed), Choice::Go(Route::Resume(slot)), start)
        }
        Obstacle::Unfinished(battle) => {
            Question::new(questions::go_on(battle), Choice::Go(Route::Resume(battle.slot)), start)
        }
    }
}
