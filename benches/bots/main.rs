//! How well, how keenly and how fast the bots play.
//!
//! `cargo bench --bench bots` measures everything. Words after `--` choose some of the parts below, a first number draws
//! the maps from that seed on, and a second is how many times the usual number of games to play.

#[path = "../common/mod.rs"]
mod common;
mod conduct;
mod speed;
mod strength;

/// No bot was tuned on the maps from this seed on.
const FIRST_MAP: u64 = 30_000;

/// Which games to play.
#[derive(Clone, Copy)]
struct Draw {
    first_seed: u64,
    times: u64,
}

type Part = (&'static str, fn(Draw));

const PARTS: [Part; 11] = [
    ("ladder", strength::ladder),
    ("strategist", strength::strategist),
    ("fog", strength::fog),
    ("abilities", strength::abilities),
    ("facing", strength::facing),
    ("scenarios", strength::scenarios),
    ("keenness", conduct::keenness),
    ("routs", conduct::routs),
    ("survival", conduct::survival),
    ("use", conduct::use_of_abilities),
    ("speed", speed::all),
];

fn main() {
    let (numbers, words): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).filter(|word| word != "--bench").partition(|word| word.parse::<u64>().is_ok());
    let number = |place: usize| numbers.get(place).and_then(|word| word.parse().ok());
    let draw = Draw { first_seed: number(0).unwrap_or(FIRST_MAP), times: number(1).unwrap_or(1) };
    for (name, part) in PARTS.into_iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
    {
        println!("{name}");
        part(draw);
    }
}
