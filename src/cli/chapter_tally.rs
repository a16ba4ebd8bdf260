//! What `sim` prints of a campaign: the wins, the turns and the deaths of each chapter.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::run_tally::cause;
use crate::files::printable;
use crate::run::{Run, Stop};

/// One chapter of one game, as `--json` gives it.
#[derive(Serialize)]
pub(super) struct Played<'a> {
    #[serde(skip)]
    place: usize,
    #[serde(skip)]
    loss: &'static str,
    chapter: &'a str,
    won: bool,
    turns: u32,
    deaths: &'a [Arc<str>],
}

/// The chapters that a run has played, with the `deaths` of each.
pub(super) fn played<'a>(run: &'a Run, deaths: &'a [Vec<Arc<str>>]) -> Vec<Played<'a>> {
    let ways = run.route().iter().zip(run.path()).filter_map(|(step, &place)| step.get(place));
    let places = ways.filter_map(|way| if let Stop::Battle(plan) = &way.stop { plan.chapter } else { None });
    let all = places.zip(run.story()).zip(deaths).filter_map(|((place, told), deaths)| {
        let chapter = run.rules().campaign.chapters.get(place)?;
        Some(Played { place, loss: cause(told.ending), chapter, won: told.won, turns: told.turns, deaths })
    });
    all.collect()
}

#[derive(Default)]
struct Row {
    played: u32,
    won: u32,
    turns: f64,
    losses: BTreeMap<&'static str, u32>,
    deaths: BTreeMap<Arc<str>, u32>,
}

#[derive(Default)]
pub(super) struct ChapterTally(BTreeMap<usize, Row>);

impl ChapterTally {
    pub fn add(&mut self, chapters: &[Played<'_>]) {
        for chapter in chapters {
            let row = self.0.entry(chapter.place).or_default();
            (row.played, row.won) = (row.played + 1, row.won + u32::from(chapter.won));
            row.turns += f64::from(chapter.turns);
            if !chapter.won {
                *row.losses.entry(chapter.loss).or_default() += 1;
            }
            chapter.deaths.iter().for_each(|name| *row.deaths.entry(Arc::clone(name)).or_default() += 1);
        }
    }

    pub fn print(&self, files: &[String], out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{:<24}played   won  turns  how it was lost", "Chapter")?;
        for (place, file) in files.iter().map(|file| printable(file)).enumerate() {
            let Some(row) = self.0.get(&place) else {
                writeln!(out, "{file:<24}{:>6}", 0)?;
                continue;
            };
            let percent = |count: u32| 100.0 * f64::from(count) / f64::from(row.played);
            let losses: Vec<String> = row.losses.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
            let (won, turns) = (percent(row.won), row.turns / f64::from(row.played));
            writeln!(
                out,
                "{}",
                format!("{file:<24}{:>6}{won:>5.0}%{turns:>7.1}  {}", row.played, losses.join(", ")).trim_end()
            )?;
            write_deaths(&row.deaths, row.played, out)?;
        }
        Ok(())
    }
}

/// A line with the share of the games in which each named unit died, if any did.
pub(super) fn write_deaths(deaths: &BTreeMap<Arc<str>, u32>, games: u32, out: &mut impl Write) -> io::Result<()> {
    let share = |(name, &count): (&Arc<str>, &u32)| {
        format!("{} {:.0}%", printable(name), 100.0 * f64::from(count) / f64::from(games))
    };
    let shares: Vec<String> = deaths.iter().map(share).collect();
    if shares.is_empty() { Ok(()) } else { writeln!(out, "  Deaths: {}", shares.join(", ")) }
}
