//! `query`: one question about a map, answered as JSON by the rules of the space alone.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use serde::Serialize;

use super::choices::Choices;
use super::{Common, Failure};
use crate::battle::{Board, Refusal, Unit};
use crate::files::json_line;
use crate::game::Fixtures;
use crate::hex::{Cone, Direction, Hex};

#[derive(Debug, Args)]
#[command(subcommand_value_name = "QUESTION", subcommand_help_heading = "Questions", disable_help_subcommand = true)]
pub(super) struct Query {
    /// A path, or the name of a built-in map
    map: PathBuf,
    #[command(subcommand)]
    question: Question,
}

#[derive(Debug, Subcommand)]
pub(super) enum Question {
    /// Every cell, unit, edge and ornament, and the objective
    Map,
    /// Where the unit at AT can stop, and at what cost
    Reach {
        /// The unit's cell, as Q,R
        at: Hex,
        /// Move points [default: the unit's]
        #[arg(long, value_name = "N")]
        budget: Option<u64>,
    },
    /// The cheapest paths for the unit at FROM
    Path {
        /// The unit's cell, as Q,R
        from: Hex,
        /// The goal, as Q,R
        to: Hex,
        /// The most that a path may cost [default: no limit]
        #[arg(long, value_name = "N")]
        budget: Option<u64>,
        /// The most paths to list
        #[arg(long, value_name = "K", default_value_t = 1)]
        limit: usize,
    },
    /// The cells seen from AT
    Sight {
        /// The viewer's cell, as Q,R
        at: Hex,
        #[command(flatten)]
        cone: ConeFlags,
    },
    /// Whether the line between two cells is clear, has cover or is blocked
    Line {
        /// One end, as Q,R
        from: Hex,
        /// The other end, as Q,R
        to: Hex,
    },
    /// The connected groups of wall cells
    Walls,
}

#[derive(Debug, Default, Parser)]
pub(super) struct ConeFlags {
    /// The middle of the cone [default: the unit's]
    #[arg(long, value_name = "D", value_parser = Choices::<Direction>::offering(Direction::ALL))]
    facing: Option<Direction>,
    /// Its width in sixths of a circle [default: the unit's]
    #[arg(long, value_name = "A")]
    angle: Option<u64>,
    /// Its length, at most 32 [default: the unit's]
    #[arg(long, value_name = "R")]
    range: Option<u64>,
}

/// A number too large to matter stands for the largest that does.
fn capped(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

fn cell(board: &Board, at: Hex) -> Result<Hex, Failure> {
    board.ground().contains(at).then_some(at).ok_or_else(|| Failure::request(Refusal::NoCell(at)))
}

fn unit(board: &Board, at: Hex) -> Result<&Unit, Failure> {
    board.unit(cell(board, at)?).ok_or_else(|| Failure::request(Refusal::NoUnit(at)))
}

pub(super) fn reach(board: &Board, at: Hex, budget: Option<u64>) -> Result<Vec<(Hex, u32)>, Failure> {
    let unit = unit(board, at)?;
    let (mover, budget) = (board.mover(unit), budget.map_or(unit.stats.move_points.into(), capped));
    let mut cells: Vec<_> = board.space().reach(at, budget, |step| mover.price(step)).iter().collect();
    cells.sort_unstable_by_key(|&(at, _)| at);
    Ok(cells)
}

pub(super) fn sight(board: &Board, at: Hex, flags: &ConeFlags) -> Result<Vec<Hex>, Failure> {
    let own = board.unit(cell(board, at)?).map(Unit::cone);
    let angle = flags.angle.map(capped).or(own.map(|cone| cone.angle().into()));
    let range = flags.range.map(capped).or(own.map(|cone| cone.range().into()));
    // A cone that is empty or all round needs no facing.
    let facing = flags
        .facing
        .or(own.map(Cone::facing))
        .or(angle.filter(|angle| !(1..6).contains(angle)).map(|_| Direction::Right));
    let (Some(facing), Some(angle), Some(range)) = (facing, angle, range) else {
        return Err(Failure::Request(format!(
            "{}, so `query sight` needs --facing, --angle and --range",
            Refusal::NoUnit(at)
        )));
    };
    Ok(board.ground().sight(at, Cone::new(facing, angle, range).map_err(Failure::request)?).iter().collect())
}

fn json(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(serde_json::to_writer(out, value)?)
}

/// Writes a list as it is made, however long it is.
fn list<W: Write, T>(
    out: &mut W,
    items: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (place, item) in items.enumerate() {
        out.write_all(if place == 0 { b"" } else { b"," })?;
        write(out, item)?;
    }
    out.write_all(b"]")
}

/// Writes `{"at":[q,r],"name":value}`, with `between` as the text after the cell.
fn placed(out: &mut impl Write, at: Hex, between: &str, value: &impl Serialize) -> io::Result<()> {
    out.write_all(b"{\"at\":")?;
    json(out, &at)?;
    out.write_all(between.as_bytes())?;
    json(out, value)?;
    out.write_all(b"}")
}

fn write_map(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let terrains = board.setup().tables.terrains().iter();
    let terrains: Vec<String> =
        terrains.map(|terrain| format!(",\"terrain\":{},\"height\":", json_line(&terrain.name))).collect();
    out.write_all(b"{\"cells\":")?;
    list(out, board.ground().cells(), |out, (at, field)| {
        placed(out, at, &terrains[usize::from(field.terrain())], &field.height())
    })?;
    let mut units: Vec<_> = board.units().collect();
    units.sort_unstable_by_key(|&(at, _)| at);
    out.write_all(b",\"units\":")?;
    list(out, units.into_iter(), |out, (at, unit)| {
        let name = unit.name.as_deref().map(|name| format!(",\"name\":{}", json_line(&name))).unwrap_or_default();
        let (class, Unit { team, facing, .. }) = (json_line(&board.class(unit).name), unit);
        placed(
            out,
            at,
            &format!(",\"class\":{class},\"team\":\"{team}\",\"facing\":\"{facing}\"{name},\"hp\":"),
            &unit.hp,
        )
    })
}

impl Query {
    pub fn run(self, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
        let map = common.assets()?.map(&self.map)?;
        let board = map.battle.board();
        match self.question {
            Question::Map => {
                write_map(board, out)?;
                // These fields go on in the same object, so they lose their own braces.
                let fixtures = json_line(&Fixtures::new(board, map.battle.secrets()));
                write!(out, ",{}", &fixtures[1..fixtures.len() - 1])?;
            }
            Question::Reach { at, budget } => {
                let cells = reach(board, at, budget)?;
                out.write_all(b"{\"cells\":")?;
                list(out, cells.into_iter(), |out, (at, cost)| placed(out, at, ",\"cost\":", &cost))?;
            }
            Question::Path { from, to, budget, limit } => {
                let mover = board.mover(unit(board, from)?);
                let paths = board.space().paths(from, cell(board, to)?, budget.map(capped), |step| mover.price(step));
                let (cost, count) =
                    paths.as_ref().map_or(("null".into(), 0), |paths| (paths.cost().to_string(), paths.count()));
                write!(out, "{{\"cost\":{cost},\"count\":{count},\"paths\":")?;
                list(out, paths.iter().flatten().take(limit), |out, cells| json(out, &cells))?;
            }
            Question::Sight { at, cone } => {
                let cells = sight(board, at, &cone)?;
                out.write_all(b"{\"cells\":").and_then(|()| json(out, &cells))?;
            }
            Question::Line { from, to } => {
                let line = board.ground().line(cell(board, from)?, cell(board, to)?);
                out.write_all(b"{\"line\":").and_then(|()| json(out, &line))?;
            }
            Question::Walls => {
                out.write_all(b"{\"blocks\":").and_then(|()| json(out, &board.ground().wall_blocks()))?;
            }
        }
        Ok(out.write_all(b"}\n")?)
    }
}
