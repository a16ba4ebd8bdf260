#![no_main]

use hexmarch::game::Replay;
use hexmarch_fuzz::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(mut replay) = read(bytes, Replay::read) {
        while replay.forward().is_some() {}
        (0..5).for_each(|_| replay.back());
    }
});
