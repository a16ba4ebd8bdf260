#![no_main]

use std::sync::LazyLock;

use hexmarch::content::Scenario;
use hexmarch::files::{Assets, Map};
use hexmarch::game::Game;
use hexmarch_fuzz::{ASSETS, play, read};

static FORD: LazyLock<Scenario> = LazyLock::new(|| ASSETS.map("ford").expect("it is built in").scenario);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let terrains =
        read(bytes, Assets::terrains).and_then(|tables| tables.extended(&[], ASSETS.tables().classes()).ok());
    let tables = terrains.or_else(|| read(bytes, |source| Assets::classes(source, ASSETS.tables())));
    if let Some(map) = tables.and_then(|tables| Map::new(FORD.clone(), tables).ok()) {
        play(Game::new(map, 0));
    }
});
