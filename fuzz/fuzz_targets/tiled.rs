#![no_main]

use std::path::Path;

use hexmarch::files::import_tiled;
use hexmarch_fuzz::{ASSETS, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(text) = read(bytes, |source| import_tiled(source, Path::new("nowhere/fuzz.tmx"), ASSETS.tables())) {
        ASSETS.parse_map("imported", &text).expect("an imported map loads");
    }
});
