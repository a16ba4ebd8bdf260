#![no_main]

use std::sync::LazyLock;

use hexmarch::content::{Entries, Scenario};
use hexmarch::files::{Map, Source};
use hexmarch::game::Game;
use hexmarch_fuzz::{ASSETS, play, read};

static FORD: LazyLock<Scenario> = LazyLock::new(|| ASSETS.map("ford").expect("it is built in").scenario);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let entries = Entries {
        terrains: read(bytes, Source::parse).unwrap_or_default(),
        classes: read(bytes, Source::parse).unwrap_or_default(),
        traits: read(bytes, Source::parse).unwrap_or_default(),
        statuses: read(bytes, Source::parse).unwrap_or_default(),
        abilities: read(bytes, Source::parse).unwrap_or_default(),
    };
    if let Some(map) = ASSETS.tables().extended(&entries).ok().and_then(|tables| Map::new(FORD.clone(), tables).ok()) {
        play(Game::new(map, 0));
    }
});
