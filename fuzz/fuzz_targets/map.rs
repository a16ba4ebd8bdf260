#![no_main]

use hexmarch::files::map_text;
use hexmarch::game::Game;
use hexmarch_fuzz::{ASSETS, play, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(map) = read(bytes, |source| ASSETS.read_map(source)) {
        let again = ASSETS.parse_map("written", &map_text(&map.scenario)).expect("a written map loads");
        assert_eq!(again.battle, map.battle);
        map.scenario.lint(&map.tables).expect("a map that builds has no faults");
        play(Game::new(map, 0));
    }
});
