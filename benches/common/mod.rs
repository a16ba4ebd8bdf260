//! Seeded maps and a timer, shared by the benchmarks and some tests.

#![allow(dead_code, reason = "each benchmark uses only some of it")]

use std::fmt::Write;
use std::time::{Duration, Instant};

use hexmarch::battle::{Battle, Command, Dice};
use hexmarch::bot::{Bot, BotKind};
use hexmarch::content::{Goal, Team};
use hexmarch::files::{Assets, Map};
use hexmarch::game::DRAW_TURNS;
use hexmarch::hex::Hex;

const CLASSES: [&str; 10] =
    ["swordsman", "pikeman", "knight", "lancer", "griffin", "archer", "mage", "healer", "scout", "raider"];

/// The cell `x` from the left in row `y` of a grid.
pub fn cell(x: i32, y: i32) -> Hex {
    Hex::new(x - y / 2, y)
}

/// The text of a map with a grid of `key(x, y)` and the given further fields.
pub fn grid_map(columns: i32, rows: i32, mut key: impl FnMut(i32, i32) -> &'static str, rest: &str) -> String {
    let mut text = "Map(grid: r#\"".to_owned();
    for y in 0..rows {
        text += if y % 2 == 0 { "\n" } else { "\n  " };
        for x in 0..columns {
            text.extend(["[", key(x, y), "]"]);
        }
    }
    text + "\n\"#, " + rest + ")"
}

pub fn load(text: &str) -> Map {
    Assets::built_in().expect("the tables are sound").parse_map("generated", text).expect("the map is sound")
}

/// What a mirrored map is like. `rows` must be even.
#[derive(Clone, Copy, Debug)]
pub struct Arena {
    pub columns: i32,
    pub rows: i32,
    pub units: usize,
    pub fog: bool,
    /// Whether a river and a wall, each with two gaps, stand before each side.
    pub barriers: bool,
    pub goal: Goal,
    /// The side whose units have no abilities, if there is one.
    pub unskilled: Option<Team>,
}

impl Arena {
    pub const SMALL: Self =
        Self { columns: 20, rows: 14, units: 6, fog: false, barriers: false, goal: Goal::Rout, unskilled: None };
    pub const LARGE: Self = Self { columns: 40, rows: 30, units: 8, barriers: true, ..Self::SMALL };

    /// A random map that is the same for both sides when turned half round.
    pub fn text(self, seed: u64) -> String {
        let Self { columns, rows, .. } = self;
        let mut dice = Dice::new(seed, 0);
        let camp = (i32::try_from(self.units).unwrap_or(0) * 3 / rows).max(2);
        let mut half = std::collections::BTreeMap::new();
        let gaps = [(); 4].map(|()| dice.between(1, rows - 3));
        for (x, y) in (0..columns / 2).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            let in_gap = |gaps: &[i32]| gaps.iter().any(|gap| (*gap..gap + 2).contains(&y));
            let key = match (x - columns / 4, dice.percent()) {
                _ if x <= camp => "  ",
                (0, _) if self.barriers && !in_gap(&gaps[..2]) => "##",
                (5 | 6, _) if self.barriers && !in_gap(&gaps[2..]) => "~~",
                (-1..=1 | 4..=7, _) if self.barriers => "  ",
                (_, 0..10) => "&&",
                (_, 10..14) => "^^",
                (_, 14..17) => "~~",
                (_, 17..21) => "##",
                (_, 21) => "++",
                _ => "  ",
            };
            half.insert((x, y), key);
        }
        let mut places: Vec<(i32, i32)> = (0..=camp).flat_map(|x| (0..rows).map(move |y| (x, y))).collect();
        places.sort_by_key(|&(_, y)| (2 * y - rows).abs());
        places.truncate(3 * self.units);
        dice.shuffle(&mut places);
        let mut units = String::new();
        for (place, &(x, y)) in places.iter().take(self.units).enumerate() {
            let class = CLASSES[dice.below(CLASSES.len())];
            for (team, at) in [(Team::Player, cell(x, y)), (Team::Enemy, cell(columns - 1 - x, rows - 1 - y))] {
                let class = if self.unskilled == Some(team) { format!("unskilled {class}") } else { class.to_owned() };
                let leader = ["must_live: true", "name: \"Leader\""][team as usize];
                let leader = if place == 0 && self.goal == Goal::Defeat { leader } else { "" };
                write!(units, "(class: {class:?}, team: {team}, at: {at}, {leader}),").ok();
            }
        }
        let unskilled = |class: &str| format!("(name: \"unskilled {class}\", like: {class:?}, abilities: []),");
        let classes: String = CLASSES.into_iter().filter(|_| self.unskilled.is_some()).map(unskilled).collect();
        let key = |x, y| half[&if x < columns / 2 { (x, y) } else { (columns - 1 - x, rows - 1 - y) }];
        grid_map(
            columns,
            rows,
            key,
            &format!("units: [{units}], classes: [{classes}], {}, fog: {}", self.objective(), self.fog),
        )
    }

    /// The cell to seize and the way out are in the enemy's camp, and the cell to hold is in the player's.
    fn objective(self) -> String {
        let (right, middle, march) = (self.columns - 1, self.rows / 2, self.columns / 3);
        let exits: Vec<String> = (middle - 2..=middle + 2).map(|y| cell(right, y).to_string()).collect();
        match self.goal {
            Goal::Rout => "yields: false".into(),
            Goal::Seize => format!("objective: Seize({}), turn_limit: {}", cell(right - 1, middle), march + 10),
            Goal::Survive => format!("objective: Survive({}), hold: {}", march + 4, cell(2, middle)),
            Goal::Escape => {
                format!("objective: Escape({}), exits: [{}], turn_limit: {}", exits[0], exits.join(", "), march + 10)
            }
            Goal::Defeat => "objective: Defeat(\"Leader\")".into(),
        }
    }

    pub fn map(self, seed: u64) -> Map {
        load(&self.text(seed))
    }
}

pub fn time<R>(work: impl FnOnce() -> R) -> Duration {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed()
}

/// The time that `percent` of the samples do not exceed.
pub fn percentile(samples: &mut [Duration], percent: usize) -> Duration {
    samples.sort_unstable();
    samples[(samples.len() * percent / 100).min(samples.len() - 1)]
}

pub fn percent(some: u32, all: u32) -> f64 {
    100.0 * f64::from(some) / f64::from(all.max(1))
}

/// Plays a battle that has not begun as the game does, but shows each command to `referee`, which may change it. It gives
/// the time for which each side thought.
pub fn refereed(
    battle: &mut Battle,
    kinds: [BotKind; 2],
    seed: u64,
    mut referee: impl FnMut(&Battle, Command) -> Command,
) -> [Duration; 2] {
    let (mut bots, mut thought) = (kinds.map(|kind| Bot::new(kind, seed)), [Duration::ZERO; 2]);
    battle.begin();
    while battle.board().outcome().is_none() && battle.board().turn() <= DRAW_TURNS {
        let (view, mut plan) = (battle.view(battle.board().to_move()), Vec::new());
        thought[view.side() as usize] += time(|| plan = bots[view.side() as usize].choose_several(&view));
        for command in plan {
            if battle.view(view.side()).check(command).is_err() {
                break;
            }
            let events = battle.perform_or_pass(&[referee(battle, command)]);
            if battle.upsets_plans(&events) {
                break;
            }
        }
    }
    thought
}
