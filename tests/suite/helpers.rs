use std::fmt::Write;
use std::path::PathBuf;

use hexmarch::battle::{Battle, Dice};
use hexmarch::files::{Assets, Map};
use hexmarch::hex::{Direction, Hex};
use proptest::test_runner::{Config, RngSeed};

use crate::arenas::{cell, grid_map, load};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn assets() -> Assets {
    static BUILT_IN: std::sync::LazyLock<Assets> = std::sync::LazyLock::new(|| Assets::built_in().unwrap());
    BUILT_IN.clone()
}

pub const fn at(q: i32, r: i32) -> Hex {
    Hex::new(q, r)
}

pub fn in_repo(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = in_repo(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

pub fn begun(map: Map) -> Battle {
    let mut battle = map.battle;
    battle.begin();
    battle
}

/// The traits that set nothing off but their bearer's own healing.
pub fn plain_traits() -> Vec<String> {
    use hexmarch::content::{Effect, Trigger};
    let only_heals = |effect: &Effect| matches!(effect, Effect::Heal(_) | Effect::To(..));
    let traits = assets().tables().traits().to_vec();
    traits
        .into_iter()
        .filter(|one| one.triggers.iter().flat_map(Trigger::effects).all(only_heals))
        .map(|one| one.name)
        .collect()
}

/// A small map with a bit of everything: terrain, height, fences, traps, ornaments, orders, any class and any trait.
pub fn motley_text(seed: u64, fog: bool) -> String {
    let (mut dice, tables) = (Dice::new(seed, 7), assets().tables().clone());
    let mut spots: Vec<(i32, i32)> = (0..9).flat_map(|x| (0..7).map(move |y| (x, y))).collect();
    dice.shuffle(&mut spots);
    let (mut units, mut edges, mut ornaments) = (String::new(), String::new(), String::new());
    for (place, &(x, y)) in spots[..8].iter().enumerate() {
        let (class, facing) = (&dice.pick(tables.classes()).unwrap().name, Direction::ALL[dice.below(6)]);
        let (team, one) = (["Player", "Enemy"][place % 2], dice.pick(&plain_traits()).unwrap().clone());
        let orders = ["Hunt", "Hunt", "Guard", "Patrol([(1, 1), (4, 4)])"][dice.below(4)];
        write!(
            units,
            "(class: {class:?}, team: {team}, at: {}, facing: {facing}, traits: [{one}], orders: {orders}),",
            cell(x, y)
        )
        .unwrap();
    }
    for kind in ["Fence", "Fence", "Trap(damage: 3)", "Trap(damage: 9)", "Event(text: \"Hark\")"] {
        let from = cell(dice.between(1, 7), dice.between(1, 5));
        write!(edges, "(between: ({from}, {}), kind: {kind}),", from + Direction::ALL[dice.below(6)]).unwrap();
    }
    for (&(x, y), kind) in spots[6..].iter().zip(["Potion(heal: 3)", "Spikes(damage: 2)"].iter().cycle()).take(6) {
        write!(ornaments, "(at: {}, kind: {kind}),", cell(x, y)).unwrap();
    }
    let objective = ["Rout", "Rout", "Seize((4, 3))", "Escape((4, 3))", "Survive(5)"][dice.below(5)];
    let terrain = ["  ", "  ", "  ", "  ", "  ", "&&", "&&", "^^", "~~", "##", "++", "h1", "h3"];
    let key = |x, y| if spots[..8].contains(&(x, y)) { "  " } else { terrain[dice.below(terrain.len())] };
    let legend = r#"legend: {"h1": (height: 1), "h3": (height: 3)}"#;
    grid_map(
        9,
        7,
        key,
        &format!(
            "{legend}, units: [{units}], edges: [{edges}], ornaments: [{ornaments}], objective: {objective}, fog: {fog}"
        ),
    )
}

pub fn motley(seed: u64, fog: bool) -> Map {
    load(&motley_text(seed, fog))
}

#[cfg(feature = "terminal")]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

#[cfg(feature = "terminal")]
pub fn hexmarch(arguments: &[&str]) -> Ran {
    let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_hexmarch")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// The interface with the player's files in `home`. Dropping it is like a kill.
#[cfg(feature = "terminal")]
pub fn launch(home: &std::path::Path, start: hexmarch::tui::Start) -> hexmarch::tui::Script {
    use hexmarch::tui::{Options, Output, Script};
    let store = Some(hexmarch::game::Store::new(home.into(), home.into()));
    Script::new(start, Options { store, ..Script::options(assets()) }, Output::Text).unwrap()
}

#[track_caller]
#[cfg(feature = "terminal")]
pub fn shows(script: &mut hexmarch::tui::Script, keys: &str, text: &str) {
    let screen = script.play(keys).unwrap();
    assert!(screen.contains(text), "no `{text}` on:\n{screen}");
}
