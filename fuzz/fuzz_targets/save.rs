#![no_main]

use hexmarch::battle::Dice;
use hexmarch::game::{Game, Resumed, Save};
use hexmarch::run::Stage;
use hexmarch_fuzz::{play, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(Resumed { run, game, .. }) = read(bytes, Save::read) else { return };
    if let Some(mut run) = run {
        game.iter().for_each(|game| game.report_to(&mut run));
        (0..3).for_each(|_| run.choose_plainly(None, &mut Dice::new(0, 0)));
        if let Stage::Battle(plan) = run.stage() {
            Game::planned(&run, plan).into_iter().for_each(play);
        }
    }
    game.into_iter().for_each(play);
});
