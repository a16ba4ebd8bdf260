//! What the fuzz targets share.

use std::sync::LazyLock;

use hexmarch::files::{Assets, Diagnostics, Source};
use hexmarch::game::Game;

/// Larger maps are loaded but not played, to keep the fuzzer quick.
const MOST_CELLS_PLAYED: usize = 5_000;

pub static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::built_in().expect("the tables are sound"));

/// Reads some bytes with `reader`. If that fails, the message must be safe to print.
pub fn read<T>(bytes: &[u8], reader: impl FnOnce(&Source) -> Result<T, Diagnostics>) -> Option<T> {
    let check = |faults: Diagnostics| assert!(!faults.to_string().contains(|c: char| c.is_control() && c != '\n'));
    Source::decode("fuzz".into(), bytes).and_then(|source| reader(&source)).map_err(check).ok()
}

/// Lets the bots play a few turns.
pub fn play(mut game: Game) {
    if game.view().ground().cell_count() <= MOST_CELLS_PLAYED {
        (0..40).for_each(|_| drop(game.bot_command()));
        game.undo().or_else(|_| game.rewind()).ok();
    }
}
