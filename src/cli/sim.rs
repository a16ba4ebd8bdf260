//! `sim`: bot against bot, with a summary that a map's author can use.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::chapter_tally::{ChapterTally, played, write_deaths};
use super::contender::{Patience, Programs, Who};
use super::run_tally::RunTally;
use super::series::Series;
use super::{Common, Failure};
use crate::battle::Ending;
use crate::content::{Difficulty, Rules, Team};
use crate::data::{same_name, suggestion};
use crate::files::{CampaignFolder, Map, disk, json_line, printable};
use crate::game::{BattleResult, Lineup, Record, RunResult};
use crate::run::{Choice, Run, Stage};

#[derive(Debug, Args)]
pub(super) struct Sim {
    /// A map's file or a campaign's folder, or the name of a built-in one
    #[arg(required_unless_present = "run", conflicts_with = "run")]
    map: Option<PathBuf>,
    /// Play whole runs
    #[arg(long)]
    run: bool,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// random, greedy, tactician, strategist, or "exec:PROGRAM ARGS"
    #[arg(long, value_name = "BOT", default_value = "tactician", hide_possible_values = true)]
    #[arg(value_parser = Who::parser(false))]
    player: Who,
    /// The same for the enemy [default: that of the difficulty]
    #[arg(long, value_name = "BOT", hide_possible_values = true, value_parser = Who::parser(false))]
    enemy: Option<Who>,
    #[command(flatten)]
    patience: Patience,
    #[arg(skip)]
    level: Difficulty,
    /// How many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print a line of JSON for each game, in seed order
    #[arg(long)]
    json: bool,
    /// Keep each battle as a replay in this folder, overwriting nothing
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// In runs, take this reward whenever it is offered
    #[arg(long, value_name = "REWARD", conflicts_with = "map")]
    prefer: Option<String>,
    /// In runs, begin with this squad [default: the one that each seed picks]
    #[arg(long, value_name = "NAME", conflicts_with = "map")]
    squad: Option<String>,
}

/// A share of the games, with its 95% Wilson interval.
fn share(count: u32, games: u32) -> String {
    const Z: f64 = 1.96;
    let (n, p) = (f64::from(games), f64::from(count) / f64::from(games));
    let (middle, spread) = (p + Z * Z / (2.0 * n), Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt());
    let [low, high] = [middle - spread, middle + spread].map(|bound| (100.0 * bound / (1.0 + Z * Z / n)).max(0.0));
    format!("{count:>6}  {:5.1}%  (95% confidence: {low:.1}% to {high:.1}%)", 100.0 * p)
}

/// Writes a replay. If its name is taken, it gets a number after it.
fn keep(folder: &Path, name: &str, record: &Record) -> Result<(), Failure> {
    let numbered = |number| if number == 1 { format!("{name}.ron") } else { format!("{name}-{number}.ron") };
    disk::write_new(folder, numbered, &record.replay_text())
        .map(drop)
        .map_err(|error| Failure::Request(format!("cannot write {}: {error}", folder.join(numbered(1)).display())))
}

/// How many battles were stopped at each cap on turns.
#[derive(Default)]
struct Caps(BTreeMap<u32, u32>);

impl Caps {
    fn add(&mut self, cap: Option<u32>) {
        if let Some(cap) = cap {
            *self.0.entry(cap).or_default() += 1;
        }
    }

    /// Lines of JSON stay alone on the standard output, so with them this goes to the standard error.
    fn print(&self, json: bool, out: &mut dyn Write) -> std::io::Result<()> {
        let out = if json { &mut std::io::stderr() } else { out };
        self.0.iter().try_for_each(|(cap, count)| {
            let battles = if *count == 1 { "battle was" } else { "battles were" };
            writeln!(out, "{count} {battles} stopped undecided at the cap of {cap} turns.")
        })
    }
}

#[derive(Default)]
struct Tally {
    wins: [u32; 2],
    /// How many games took each number of turns.
    turns: BTreeMap<u32, u32>,
    attacks: [f64; 2],
    blind: [f64; 2],
    losses: BTreeMap<(Team, usize), f64>,
    arrivals: BTreeMap<(Team, usize), f64>,
    deaths: BTreeMap<Arc<str>, u32>,
}

impl Tally {
    fn add(&mut self, result: &BattleResult) {
        *self.turns.entry(result.turns).or_default() += 1;
        for side in Team::ALL {
            self.wins[side as usize] += u32::from(result.winner == Some(side));
            self.attacks[side as usize] += f64::from(result.attacks[side as usize]);
            self.blind[side as usize] += f64::from(result.blind[side as usize]);
        }
        for &loss in &result.losses {
            *self.losses.entry(loss).or_default() += 1.0;
        }
        for name in &result.deaths {
            *self.deaths.entry(Arc::clone(name)).or_default() += 1;
        }
        for &arrival in &result.arrivals {
            *self.arrivals.entry(arrival).or_default() += 1.0;
        }
    }

    fn print(&self, games: u32, map: &Map, out: &mut impl Write) -> std::io::Result<()> {
        let board = map.battle.board();
        writeln!(out, "Player wins {}", share(self.wins[0], games))?;
        writeln!(out, "Enemy wins  {}", share(self.wins[1], games))?;
        writeln!(out, "Draws       {}", share(games - self.wins[0] - self.wins[1], games))?;
        let mean = self.turns.iter().map(|(&turns, &count)| f64::from(turns) * f64::from(count)).sum::<f64>()
            / f64::from(games);
        let (least, most) = (self.turns.keys().next().unwrap_or(&0), self.turns.keys().next_back().unwrap_or(&0));
        writeln!(out, "Turns       mean {mean:.1}, least {least}, most {most}")?;
        let blind = |side: usize| 100.0 * self.blind[side] / self.attacks[side].max(1.0);
        writeln!(out, "Blind blows Player {:.0}%, Enemy {:.0}%", blind(0), blind(1))?;
        writeln!(out, "Losses by class, in an average game:")?;
        let mut fielded: BTreeMap<_, f64> =
            self.arrivals.iter().map(|(&kind, all)| (kind, all / f64::from(games))).collect();
        for (_, unit) in board.units() {
            *fielded.entry((unit.team, unit.class)).or_default() += 1.0;
        }
        fielded.into_iter().try_for_each(|((team, class), count)| {
            let count = (100.0 * count).round() / 100.0;
            let lost = self.losses.get(&(team, class)).unwrap_or(&0.0) / f64::from(games);
            writeln!(
                out,
                "  {team:<7}{:<12}{lost:>6.2} of {count}",
                printable(&board.setup().tables.classes()[class].name)
            )
        })?;
        write_deaths(&self.deaths, games, out)
    }
}

impl Sim {
    pub fn run(mut self, common: &Common, out: &mut (impl Write + Send)) -> Result<(), Failure> {
        self.level = common.difficulty.unwrap_or_default();
        let assets = common.assets()?;
        let Some(last) = self.seed.checked_add(u64::from(self.games) - 1) else {
            return Err(Failure::Request(format!("the seeds would pass the limit of {}", u64::MAX)));
        };
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .build()
            .map_err(Failure::request)?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
            .map_err(Failure::request)?
            .progress_chars("#> ");
        let bar =
            ProgressBar::new(self.games.into()).with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
        let (player, enemy) = (&self.player, &self.enemy.clone().unwrap_or_else(|| Who::Bot(self.level.into())));
        let heading = printable(&format!("{player} (Player) against {enemy} (Enemy), seeds {} to {last}", self.seed));
        let no_person = || Failure::Usage("`sim` has no screen for a person; use `hexmarch play`".into());
        let engage = |who: &Who| who.engage(&self.patience, true)?.ok_or_else(no_person);
        let lineup = Lineup([engage(player)?, engage(enemy)?]);
        let series =
            Series { programs: Programs::of(&lineup.0), lineup, first: self.seed, games: self.games, bar, heading };
        series.programs.stop_on_signals()?;
        if let Some(folder) = &self.record {
            disk::clear_drafts(folder, disk::DRAFT_PREFIX);
        }
        pool.install(|| match self.map.as_ref().map(|path| (CampaignFolder::named(path), path)) {
            Some((Some(folder), _)) => self.runs(&assets.campaign_rules(&folder)?.into(), &series, out),
            Some((None, map)) => self.battles(&assets.map_at(map, self.level)?, &series, out),
            None => self.runs(&assets.run_rules()?.into(), &series, out),
        })
    }

    fn battles(&self, map: &Map, series: &Series, out: &mut impl Write) -> Result<(), Failure> {
        let Series { lineup, bar, heading, .. } = series;
        let (mut tally, scenario, tables) =
            (Tally::default(), Arc::new(map.scenario.clone()), Arc::new(map.tables.clone()));
        let mut caps = Caps::default();
        let play = |seed| {
            let result = lineup.battle(&map.battle, seed);
            bar.inc(1);
            BattleResult { steps: if self.record.is_some() { result.steps } else { Vec::new() }, ..result }
        };
        series.play(play, |seed, result| {
            tally.add(&result);
            caps.add(result.winner.is_none().then_some(result.turns));
            if self.json {
                let winner = result.winner.map_or("null".into(), |team| format!("\"{team}\""));
                let forfeit = if result.ending == Some(Ending::Forfeit) { ",\"forfeit\":true" } else { "" };
                bar.suspend(|| {
                    writeln!(out, "{{\"seed\":{seed},\"winner\":{winner},\"turns\":{}{forfeit}}}", result.turns)
                        .and_then(|()| out.flush())
                })?;
            }
            let record = || Record {
                seed,
                rewound: false,
                difficulty: self.level,
                two_players: false,
                map: Arc::clone(&scenario),
                tables: Arc::clone(&tables),
                steps: result.steps,
            };
            self.record
                .as_ref()
                .map(|folder| (folder, record()))
                .map_or(Ok(()), |(folder, record)| keep(folder, &format!("seed-{seed}"), &record))
        })?;
        bar.finish_and_clear();
        if !self.json {
            writeln!(out, "{} games: {heading}", self.games)?;
            tally.print(self.games, map, out)?;
        }
        Ok(caps.print(self.json, out)?)
    }

    fn runs(&self, rules: &Arc<Rules>, series: &Series, out: &mut impl Write) -> Result<(), Failure> {
        let Series { lineup, bar, heading, .. } = series;
        let names = || rules.rewards.iter().map(|reward| reward.name.as_str());
        if let Some(name) = self.prefer.as_deref().filter(|name| !names().any(|known| same_name(known, name))) {
            return Err(Failure::Request(format!("unknown reward `{name}`: {}", suggestion(name, names()))));
        }
        let squads = rules.campaign.all_squads();
        let place_of = |name: &String| {
            squads
                .iter()
                .position(|squad| same_name(&squad.name, name) || same_name(&squad.name, &format!("the {name}")))
        };
        let unknown = |name| {
            Failure::Request(format!(
                "unknown squad `{name}`: {}",
                suggestion(name, squads.iter().map(|squad| squad.name.as_str()))
            ))
        };
        let squad = self.squad.as_ref().map(|name| place_of(name).ok_or_else(|| unknown(name))).transpose()?;
        let (mut tally, mut by_chapter) = (RunTally::default(), ChapterTally::default());
        let mut caps = Caps::default();
        let play = |seed| {
            let mut run = Run::mustering(seed, Arc::clone(rules)).at(self.level);
            squad.map(|place| run.choose(&Choice::Squad(place)));
            lineup
                .finish_with(run, |run, dice| run.choose_plainly(self.prefer.as_deref(), dice))
                .inspect(|_| bar.inc(1))
        };
        series.play(play, |seed, result| {
            let RunResult { run, battles, deaths, capped_at } = result.map_err(Failure::request)?;
            caps.add(capped_at);
            let won = *run.stage() == Stage::Over { won: true };
            tally.add(&run);
            let chapters = played(&run, &deaths);
            by_chapter.add(&chapters);
            if self.json {
                let more =
                    if run.is_authored() { format!(",\"chapters\":{}", json_line(&chapters)) } else { String::new() };
                bar.suspend(|| {
                    writeln!(out, "{{\"seed\":{seed},\"won\":{won},\"depth\":{}{more}}}", run.depth())
                        .and_then(|()| out.flush())
                })?;
            }
            let mut recorded =
                self.record.iter().flat_map(|folder| (1..).zip(&battles).map(move |battle| (folder, battle)));
            recorded.try_for_each(|(folder, (depth, record)): (_, (u32, _))| {
                keep(folder, &format!("seed-{seed}-battle-{depth}"), record)
            })
        })?;
        bar.finish_and_clear();
        if !self.json && rules.campaign.is_authored() {
            writeln!(out, "{} campaigns: {heading}\nCampaigns won {}", self.games, share(tally.won, self.games))?;
            by_chapter.print(&rules.campaign.chapters, out)?;
        } else if !self.json {
            writeln!(out, "{} runs: {heading}\nRuns won {}", self.games, share(tally.won, self.games))?;
            tally.print(out)?;
        }
        Ok(caps.print(self.json, out)?)
    }
}
