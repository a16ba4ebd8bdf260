//! How quickly the screen answers, and how quickly large maps load.

mod common;

use std::sync::Arc;
use std::time::Duration;

use common::{Arena, load, percentile, time};
use hexmarch::battle::Dice;
use hexmarch::files::Assets;
use hexmarch::game::{Autosave, Game, Slot, Store};
use hexmarch::hex::{Hex, Rectangle};
use hexmarch::run::{Run, Stage};
use hexmarch::space::{Builder, Field, Space};
use hexmarch::tui::{App, CellSize, Input, Key, Options, Overrides, Script, Start};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;

fn assets() -> Assets {
    Assets::built_in().expect("the tables are sound")
}

fn open(start: Start) -> App {
    App::new(Script::options(assets()), start).expect("the screen opens")
}

fn at_first_battle(seed: u64) -> App {
    let mut app = open(Start::Run(Some(seed)));
    for key in [Key::Enter, Key::Enter, Key::Char('e')] {
        app.update(Input::Key(key));
    }
    app
}

/// The time from each of many random keys to its frame and that frame's difference from the last.
fn key_times(app: &mut App, keys: &str, count: usize) -> Vec<Duration> {
    let keys: Vec<Key> = keys.split(' ').filter_map(|word| word.parse().ok()).collect();
    let (mut dice, mut shown, mut next) = (Dice::new(1, 0), Buffer::default(), Buffer::default());
    app.draw(&mut shown);
    let mut frame = |app: &mut App, input| {
        let taken = time(|| {
            app.update(input);
            app.draw(&mut next);
            shown.diff(&next).len()
        });
        std::mem::swap(&mut shown, &mut next);
        taken
    };
    let press = |_| {
        let taken = frame(app, Input::Key(keys[dice.below(keys.len())]));
        app.pass(Duration::from_mins(1));
        taken
    };
    (0..count).map(press).collect()
}

/// The time to save, with its fsync, after each command of a run's last battle.
fn save_times() -> Vec<Duration> {
    let run = Run::rehearsed(1, 8, Arc::new(assets().run_rules().expect("the rules are sound")));
    let Stage::Battle(plan) = run.stage() else { return Vec::new() };
    let mut game = Game::planned(&run, plan).expect("the battle is generated");
    let folder = tempfile::tempdir().expect("a scratch folder opens");
    let mut store = Store::new(folder.path().into(), folder.path().into());
    let mut autosave = Autosave::new(Slot::Run, None);
    let mut save = |game: &Game| autosave.save(&mut store, Some(&run), Some(game)).expect("the save is written");
    save(&game);
    std::iter::from_fn(|| game.bot_command().ok().map(|_| time(|| save(&game)))).collect()
}

/// Keys pressed in the thick of a battle, with units in contact on all sides. Each enemy also has the `talents`.
fn crowded_times(arena: Arena, talents: &str) -> Vec<Duration> {
    let in_battle = |seed: u64| {
        let map = load(&arena.text(seed).replace("team: Enemy,", &format!("team: Enemy, {talents}")));
        let mut app = open(Start::Play(Box::new(map), None));
        let mut times = Vec::new();
        for _ in 0..4 {
            times.extend(key_times(&mut app, "tab tab enter enter right left up down right left esc esc", 150));
            // A bot plays one turn for the player.
            app.update(Input::Key(Key::Char('w')));
            let turn = |app: &mut App| {
                app.take_news().filter(|(view, _)| view.outcome().is_none()).map(|(view, _)| view.turn())
            };
            let start = turn(&mut app);
            while app.wake().is_some() && start.is_some() && turn(&mut app) == start {
                app.pass(Duration::from_millis(100));
            }
            app.update(Input::Key(Key::Char('w')));
        }
        times
    };
    (0..10).flat_map(in_battle).collect()
}

/// The time and the bytes of each cursor step and each other key, in hexagons on a large terminal.
fn in_hexagons(arena: Arena) {
    let overrides = Overrides { cells: Some(CellSize::Hexagons), ..Overrides::default() };
    let open = |seed: u64| {
        let options = Options { overrides: overrides.clone(), size: (200, 55), ..Script::options(assets()) };
        App::new(options, Start::Play(Box::new(arena.map(seed)), None)).expect("the screen opens")
    };
    let (mut times, mut bytes, mut fills) = (Vec::new(), Vec::new(), Vec::new());
    for mut app in (0..10).map(open) {
        times.extend(key_times(&mut app, "tab enter enter right right left up down esc esc f", 400));
        let (mut shown, mut next) = (Buffer::default(), Buffer::default());
        for word in "esc esc tab right down left up enter right down right up left left".split(' ') {
            app.draw(&mut shown);
            app.update(Input::Key(word.parse().expect("it is a key")));
            let filling = time(|| app.pass(Duration::ZERO));
            app.draw(&mut next);
            let mut written = Vec::new();
            CrosstermBackend::new(&mut written).draw(shown.diff(&next).into_iter()).expect("memory takes any write");
            fills.extend((word == "enter").then_some(filling));
            bytes.extend(["right", "down", "left", "up"].contains(&word).then_some(written.len()));
        }
    }
    bytes.sort_unstable();
    println!(
        "hexagons at 200x55, {}x{}: key to frame median {:.2?}, 99th percentile {:.2?}; a cursor step writes {} bytes, at most {}; a unit's figures take {:.2?}, at most {:.2?}",
        arena.columns,
        arena.rows,
        percentile(&mut times, 50),
        percentile(&mut times, 99),
        bytes[bytes.len() / 2],
        bytes[bytes.len() - 1],
        percentile(&mut fills, 50),
        percentile(&mut fills, 100),
    );
}

fn main() {
    for (columns, rows) in [(12, 14), (50, 50), (500, 500)] {
        in_hexagons(Arena { columns, rows, ..Arena::SMALL });
    }
    let first_frame = |start: fn() -> Start| {
        let mut times: Vec<_> = (0..50).map(|_| time(|| open(start()).draw(&mut Buffer::default()))).collect();
        percentile(&mut times, 50)
    };
    println!(
        "first frame: title {:.2?}, new run {:.2?}",
        first_frame(|| Start::Title),
        first_frame(|| Start::Run(Some(1)))
    );

    let playing = "enter enter enter enter tab tab right right right up down l u n e d esc";
    let mut in_run: Vec<_> = (0..20).flat_map(|seed| key_times(&mut at_first_battle(seed), playing, 500)).collect();
    let (frame, save) = (percentile(&mut in_run, 99), percentile(&mut save_times(), 99));
    println!(
        "key to frame in a run, 99th percentile: {frame:.2?}, and {save:.2?} for a save with its fsync: {:.2?}",
        frame + save
    );

    let (poison, push) = ("traits: [Venom],", r#"abilities: ["Shove", "Dart"],"#);
    for (units, columns, talents) in
        [(6, 12, ""), (12, 12, ""), (30, 20, ""), (6, 12, poison), (6, 12, push), (30, 20, push)]
    {
        let mut times = crowded_times(Arena { columns, units, ..Arena::SMALL }, talents);
        let [median, tail, slowest] = [50, 99, 100].map(|percent| percentile(&mut times, percent));
        println!(
            "key to frame, {units} a side on {columns}x14, {talents} median {median:.2?}, 99th percentile {tail:.2?}, slowest {slowest:.2?}"
        );
    }

    let [small, large] = [50, 500].map(|side| {
        let map = Arena { columns: side, rows: side, ..Arena::SMALL }.map(1);
        let mut times = key_times(
            &mut open(Start::Play(Box::new(map), None)),
            "enter enter tab right right left up down esc z",
            3000,
        );
        [50, 99].map(|percent| percentile(&mut times, percent))
    });
    for (name, small, large) in [("median", small[0], large[0]), ("99th percentile", small[1], large[1])] {
        println!(
            "key to frame in play, {name}: 50x50 {small:.2?}, 500x500 {large:.2?}: {:.2}x",
            large.as_secs_f64() / small.as_secs_f64()
        );
    }

    for side in [500, 1000] {
        let text = Arena { columns: side, rows: side, ..Arena::SMALL }.text(1);
        println!("loading a {side}x{side} grid: {:.2?}", time(|| load(&text)));
    }
    let open_ground = |side| {
        Builder::new().paint(Rectangle { corner: Hex::ORIGIN, columns: side, rows: side }, |_| Field::open(0)).build()
    };
    println!("building a million cells: {:.2?}", time(|| open_ground(1000)));
    let space: Space = Space::new(open_ground(200).expect("it is within the limits"));
    let paths = || {
        space
            .paths(Hex::ORIGIN, common::cell(199, 199), None, |_| Some(1))
            .map(|paths| (paths.count(), paths.iter().take(10).count()))
    };
    println!("counting the paths across an open 200x200 map, and listing ten: {:.2?}", time(paths));
}
