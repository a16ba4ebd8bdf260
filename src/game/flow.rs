//! From one game to the next: starting, resuming, saving, concluding a battle and going on with a run.

use std::path::Path;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use super::{Autosave, Cast, Chronicle, Game, Origin, Resumed, Slot, Store, StoreError};
use crate::content::{Difficulty, Rules, Scenario, Team};
use crate::files::{Assets, Diagnostic, Diagnostics, Map};
use crate::run::{Choice, Run, Stage};

/// A game to start.
#[derive(Clone, Debug)]
pub(crate) enum NewGame {
    /// A run, with this seed or the next one.
    Run(Option<u64>),
    /// A built-in map, in the slot that all scenarios share.
    Scenario(&'static str),
    /// A map in a slot of its own.
    Map(Box<Map>, Origin),
    /// An authored campaign in a slot of its own.
    Campaign(Arc<Rules>, Origin),
}

/// What a game is waiting for. It has been saved as it stands.
#[derive(Debug)]
pub(crate) enum Stop {
    Battle(Box<Game>),
    /// A run between battles.
    Camp(Box<Run>),
}

/// What a new game would take the place of.
#[derive(Debug)]
pub(crate) enum Obstacle {
    InProgress(Slot),
    Unreadable(Slot),
    /// A battle on the very map that was asked for.
    Unfinished(Unfinished),
    /// The very campaign that was asked for, at this chapter.
    Underway {
        slot: Slot,
        chapter: usize,
        has_changed: bool,
    },
}

#[derive(Debug)]
pub(crate) struct Unfinished {
    pub slot: Slot,
    pub turn: u32,
    /// Whether it is lost, with the rewind still to use.
    pub is_lost: bool,
    pub map_has_changed: bool,
    pub tables_have_changed: bool,
}

/// What could not be written. Play goes on.
#[derive(Debug)]
pub(crate) enum Unsaved {
    Game(StoreError),
    /// A replay, a run's story or the mark of a win.
    Keepsake(StoreError),
}

/// The games of one launch. It keeps the run and the saves, and lends the battle to whoever plays it.
#[derive(Debug)]
pub(crate) struct Flow {
    /// With none, nothing is read or written.
    store: Option<Store>,
    next_seed: u64,
    run: Option<Run>,
    autosave: Option<Autosave>,
    unsaved: Option<Unsaved>,
    /// Who plays the battles of one slot, or with none the trials.
    cast: (Option<Slot>, Cast),
}

impl Flow {
    pub fn new(store: Option<Store>, first_seed: u64) -> Self {
        store.iter().for_each(Store::clear_drafts);
        Self { store, next_seed: first_seed, run: None, autosave: None, unsaved: None, cast: Default::default() }
    }

    pub const fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }

    pub const fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// Why the last save failed, until one succeeds.
    pub const fn unsaved(&self) -> Option<&Unsaved> {
        self.unsaved.as_ref()
    }

    fn take_seed(&mut self) -> u64 {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        seed
    }

    /// A battle that is not saved.
    pub fn trial(&self, map: Map, difficulty: Difficulty) -> Game {
        Game::new(map, self.next_seed).at(difficulty).cast_as(&self.cast.1)
    }

    /// Says who is to play the battles of one slot, or with none the trials.
    pub fn cast(&mut self, slot: Option<Slot>, cast: Cast) {
        self.cast = (slot, cast);
    }

    /// Whether a run is in progress, and has this seed and this difficulty if they are given.
    pub fn has_run(&self, seed: Option<u64>, difficulty: Option<Difficulty>) -> Result<bool, Diagnostics> {
        let Some(store) = self.store().filter(|store| store.holds(Slot::Run)) else { return Ok(false) };
        let is_wanted = |run: &Run| {
            seed.is_none_or(|seed| seed == run.seed()) && difficulty.is_none_or(|it| it == run.difficulty())
        };
        Ok(store.load(Slot::Run)?.run.is_some_and(|run| !run.is_over() && is_wanted(&run)))
    }

    fn claim(&mut self, slot: Slot) -> Result<(), Diagnostics> {
        if let Some(store) = &mut self.store {
            store.claim(slot).map_err(|error| Diagnostic::about(store.path(slot).display(), error))?;
        }
        Ok(())
    }

    /// What the player should be asked about before `new` is started, if anything.
    pub fn obstacle(&mut self, new: &NewGame, assets: &Assets) -> Result<Option<Obstacle>, Diagnostics> {
        // A game that cannot start says so before anyone is asked to give up another for it.
        let slot = match new {
            NewGame::Run(_) => assets.run_rules().map(|_| Slot::Run)?,
            NewGame::Scenario(name) => scenario(name, assets).map(|_| Slot::Scenario)?,
            NewGame::Map(_, origin) => origin.slot(),
            NewGame::Campaign(_, origin) => origin.campaign_slot(),
        };
        self.claim(slot)?;
        let Some(store) = &mut self.store else { return Ok(None) };
        let the_same = match new {
            NewGame::Map(map, origin) => unfinished(store, map, origin).map(Obstacle::Unfinished),
            NewGame::Campaign(rules, _) => underway(store, rules, slot),
            NewGame::Run(_) | NewGame::Scenario(_) => None,
        };
        let obstacle = the_same.or_else(|| match store.holds(slot).then(|| store.load(slot))? {
            Ok(saved) => saved.is_in_progress().then_some(Obstacle::InProgress(slot)),
            Err(_) => Some(Obstacle::Unreadable(slot)),
        });
        if obstacle.is_some() {
            store.release(slot);
        }
        Ok(obstacle)
    }

    /// Starts a game in place of whatever its slot holds.
    pub fn start(&mut self, new: NewGame, assets: &Assets, difficulty: Difficulty) -> Result<Stop, Diagnostics> {
        let (map, slot, origin) = match new {
            NewGame::Run(seed) => {
                let rules = Arc::new(assets.run_rules()?);
                self.make_room(Slot::Run)?;
                let seed = seed.unwrap_or_else(|| self.take_seed());
                return self
                    .go_on_with(Run::mustering(seed, rules).at(difficulty), Some(Autosave::new(Slot::Run, None)));
            }
            NewGame::Campaign(rules, origin) => {
                self.make_room(origin.campaign_slot())?;
                let run = Run::mustering(self.take_seed(), rules).at(difficulty);
                return self.go_on_with(run, Some(Autosave::new(origin.campaign_slot(), Some(origin.name()))));
            }
            NewGame::Scenario(name) => (scenario(name, assets)?, Slot::Scenario, None),
            NewGame::Map(map, origin) => (*map, origin.slot(), Some(origin.name())),
        };
        self.make_room(slot)?;
        self.autosave = Some(Autosave::new(slot, origin));
        let game = Game::new(map, self.take_seed()).at(difficulty);
        Ok(self.fight(game))
    }

    fn make_room(&mut self, slot: Slot) -> Result<(), Diagnostics> {
        self.claim(slot)?;
        if let Some(store) = &mut self.store {
            store
                .set_aside_if_unreadable(slot)
                .map_err(|error| Diagnostic::about(store.path(slot).display(), error))?;
        }
        Ok(())
    }

    /// Goes on with the game in a slot, if there is one.
    pub fn resume(&mut self, slot: Slot) -> Result<Option<Stop>, Diagnostics> {
        self.claim(slot)?;
        let Some(store) = &mut self.store else { return Ok(None) };
        match store.load(slot).inspect_err(|_| store.release(slot))? {
            Resumed { run, game: Some(game), origin } => {
                (self.run, self.autosave) = (run, Some(Autosave::new(slot, origin)));
                Ok(Some(self.fight(game)))
            }
            Resumed { run, game: None, origin } => {
                run.map(|run| self.go_on_with(run, Some(Autosave::new(slot, origin)))).transpose()
            }
        }
    }

    /// The first save writes the whole battle, which is better done now than under a key.
    fn fight(&mut self, game: Game) -> Stop {
        let is_cast = self.autosave.as_ref().map(Autosave::slot) == self.cast.0;
        let game = if is_cast { game.cast_as(&self.cast.1) } else { game };
        self.save(Some(&game));
        Stop::Battle(Box::new(game))
    }

    /// Takes `run` to whatever it is waiting for, with an `autosave` if it is not the run in hand. If that cannot be made,
    /// all stays as it was.
    fn go_on_with(&mut self, run: Run, autosave: Option<Autosave>) -> Result<Stop, Diagnostics> {
        let planned =
            |plan| Game::planned(&run, plan).map_err(|error| Diagnostics::from(Diagnostic::about("the run", error)));
        let stop = match run.stage() {
            Stage::Battle(plan) => Stop::Battle(Box::new(planned(plan)?)),
            _ => Stop::Camp(Box::new(run.clone())),
        };
        (self.run, self.autosave) = (Some(run), autosave.or_else(|| self.autosave.take()));
        self.save(if let Stop::Battle(game) = &stop { Some(game) } else { None });
        Ok(stop)
    }

    /// Goes on with the run after its battle, if there is a run.
    pub fn conclude(&mut self, finished: &Game) -> Result<Option<Stop>, Diagnostics> {
        let Some(mut run) = self.run.clone() else { return Ok(None) };
        finished.report_to(&mut run);
        let told = self.store().filter(|_| run.is_over()).map(|store| store.keep_chronicle(&Chronicle::of(&run)));
        let stop = self.go_on_with(run, None)?;
        self.note(told);
        Ok(Some(stop))
    }

    /// Goes on with the run, after a choice if one is given. If that is not on offer, nothing happens.
    pub fn decide(&mut self, choice: Option<&Choice>) -> Result<Option<Stop>, Diagnostics> {
        let Some(mut run) = self.run.clone() else { return Ok(None) };
        choice.map_or(Some(()), |choice| run.choose(choice).ok()).map(|()| self.go_on_with(run, None)).transpose()
    }

    /// Makes a choice that leaves the run waiting for the same thing, and gives the run if it was on offer.
    pub fn adjust(&mut self, choice: &Choice) -> Option<&Run> {
        self.decide(Some(choice)).ok().flatten().and(self.run.as_ref())
    }

    /// Lets go of a run whose story has been read, so that closing empties its slot.
    pub fn forget_run(&mut self) {
        self.run = None;
    }

    /// A new battle on the map of `finished`.
    pub fn play_again(&mut self, finished: &Game) -> Option<Stop> {
        finished.again().map(|game| self.fight(game))
    }

    fn save(&mut self, game: Option<&Game>) {
        if let Some((autosave, store)) = self.autosave.as_mut().zip(self.store.as_mut()) {
            self.unsaved = autosave.save(store, self.run.as_ref(), game).err().map(Unsaved::Game);
        }
    }

    /// Saves a battle that has changed, and keeps its replay if it is over.
    pub fn keep(&mut self, game: &Game) {
        let replay = self.store().filter(|_| game.to_move().is_none()).map(|store| store.keep_replay(game));
        let is_usual = !game.is_for_two() && !Team::ALL.into_iter().any(|side| game.is_cast(side));
        let has_won = is_usual
            && game.to_move().is_none()
            && game.view().outcome().is_some_and(|outcome| outcome.winner == Team::Player);
        let is_played = |name: &&str| {
            Assets::built_in_map(name).and_then(|source| source.parse::<Scenario>().ok()).as_ref()
                == Some(&game.record().map)
        };
        let won = self
            .store()
            .filter(|_| has_won)
            .and_then(|store| Some(store.note_win(Assets::map_names().find(is_played)?, game.record().difficulty)));
        self.save(Some(game));
        self.note(replay.map(|kept| kept.map(drop)));
        self.note(won);
    }

    fn note(&mut self, keepsake: Option<Result<(), StoreError>>) {
        if let Some(Err(error)) = keepsake {
            self.unsaved = Some(Unsaved::Keepsake(error));
        }
    }

    /// Saves for the last time, and lets go of the slot and the run.
    pub fn close(&mut self, game: Option<&Game>) {
        let run = self.run.take();
        if let Some((autosave, store)) = self.autosave.take().zip(self.store.as_mut()) {
            self.unsaved = autosave.close(store, run.as_ref(), game).err().map(Unsaved::Game);
        }
    }
}

/// The seed that everyone has today: the days since 1970, by Greenwich time.
pub(crate) fn seed_of_the_day() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() / (24 * 60 * 60)
}

fn scenario(name: &str, assets: &Assets) -> Result<Map, Diagnostics> {
    let source = Assets::built_in_map(name).ok_or_else(|| Diagnostic::about(name, "there is no such built-in map"))?;
    assets.read_map(&source)
}

/// The battle that was left unfinished on a map.
fn unfinished(store: &Store, map: &Map, origin: &Origin) -> Option<Unfinished> {
    // Release 0.1 did not keep where a map came from, so its battle is known by the map itself.
    let slot = if store.holds(origin.slot()) || origin.is_for_two { origin.slot() } else { Slot::Play };
    let game = store.load(slot).ok().filter(Resumed::is_in_progress)?.game?;
    let map_has_changed = *game.record().map != map.scenario;
    (slot != Slot::Play || !map_has_changed).then(|| Unfinished {
        slot,
        turn: game.view().turn(),
        is_lost: game.to_move().is_none(),
        map_has_changed,
        tables_have_changed: *game.record().tables != map.tables,
    })
}

/// The campaign that is underway in its own slot, or else under its name in a folder that has since been moved.
fn underway(store: &Store, rules: &Rules, own_slot: Slot) -> Option<Obstacle> {
    let slots = if store.holds(own_slot) { vec![own_slot] } else { store.campaign_slots() };
    slots.into_iter().find_map(|slot| {
        let Resumed { run, origin, .. } = store.load(slot).ok().filter(Resumed::is_in_progress)?;
        let (run, origin) = (run?, origin?);
        let has_moved = Path::new(&origin).is_absolute() && !Path::new(&origin).exists();
        (slot == own_slot || (has_moved && run.banner() == rules.campaign.name)).then(|| Obstacle::Underway {
            slot,
            chapter: run.depth(),
            has_changed: run.rules() != rules,
        })
    })
}
