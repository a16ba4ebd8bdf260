//! What `sim --run` prints: how each battle and each squad fared, and where and why runs ended.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::battle::Ending;
use crate::files::printable;
use crate::run::{Run, Stage};

/// Some battles.
#[derive(Default)]
struct Battles {
    fought: u32,
    won: u32,
    turns: f64,
    deaths: f64,
    /// How many were lost in each way.
    losses: BTreeMap<&'static str, u32>,
}

#[derive(Default)]
pub(super) struct RunTally {
    pub won: u32,
    by_depth: BTreeMap<usize, Battles>,
    by_setup: BTreeMap<String, Battles>,
    /// The runs of each squad, and those won.
    by_squad: BTreeMap<String, (u32, u32)>,
}

pub(super) const fn cause(ending: Option<Ending>) -> &'static str {
    match ending {
        Some(Ending::Rout) => "wiped out",
        Some(Ending::OutOfTime) => "out of time",
        Some(Ending::Fallen) => "ward killed",
        Some(Ending::Overrun) => "overrun",
        Some(Ending::Forfeit) => "forfeited",
        Some(Ending::LeftBehind) => "last one killed",
        Some(_) => "by the story",
        None => "undecided",
    }
}

impl RunTally {
    pub fn add(&mut self, run: &Run) {
        let (won, squad) = (
            u32::from(*run.stage() == Stage::Over { won: true }),
            self.by_squad.entry(run.banner().into()).or_default(),
        );
        (self.won, *squad) = (self.won + won, (squad.0 + 1, squad.1 + won));
        for (depth, chapter) in (1..).zip(run.story()) {
            for all in
                [self.by_depth.entry(depth).or_default(), self.by_setup.entry(chapter.setup.clone()).or_default()]
            {
                (all.fought, all.won, all.turns) =
                    (all.fought + 1, all.won + u32::from(chapter.won), all.turns + f64::from(chapter.turns));
                all.deaths +=
                    run.members().iter().filter(|member| member.fell == Some(depth)).map(|_| 1.0).sum::<f64>();
                if !chapter.won {
                    *all.losses.entry(cause(chapter.ending)).or_default() += 1;
                }
            }
        }
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let by_depth: Vec<_> = self.by_depth.iter().map(|(depth, all)| (depth.to_string(), all)).collect();
        let by_setup = self.by_setup.iter().map(|(name, all)| (printable(name), all)).collect();
        for (heading, rows) in [("Battle", by_depth), ("Set-up", by_setup)] {
            writeln!(out, "{heading:<17}fought   won  turns deaths  runs that ended there")?;
            for (name, all) in rows {
                let [won, turns, deaths] =
                    [100.0 * f64::from(all.won), all.turns, all.deaths].map(|sum| sum / f64::from(all.fought));
                let losses: Vec<String> = all.losses.iter().map(|(cause, count)| format!("{count} {cause}")).collect();
                let line =
                    format!("{name:<17}{:>6}{won:>5.0}%{turns:>7.1}{deaths:>7.2}  {}", all.fought, losses.join(", "));
                writeln!(out, "{}", line.trim_end())?;
            }
        }
        for (name, (runs, won)) in self.by_squad.iter().filter(|(name, _)| !name.is_empty()) {
            writeln!(
                out,
                "{:<17}won {:.0}% of {runs} runs",
                printable(name),
                100.0 * f64::from(*won) / f64::from(*runs)
            )?;
        }
        Ok(())
    }
}
