//! The first line of a battle, with all that is fixed.

use serde::Serialize;

use crate::battle::{Board, View};
use crate::content::{EdgeKind, Entries, Objective, Ornament};
use crate::hex::{Edge, Hex};

/// Raised when a program that follows the manual could no longer play.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Cell<'a> {
    at: Hex,
    terrain: &'a str,
    height: u8,
}

#[derive(Serialize)]
struct OnEdge<'a> {
    between: [Hex; 2],
    kind: &'a EdgeKind,
}

#[derive(Serialize)]
pub(super) struct OnCell {
    at: Hex,
    kind: Ornament,
}

pub(super) fn ornaments(board: &Board) -> Vec<OnCell> {
    let mut ornaments: Vec<_> = board.space().ornaments().map(|(_, at, &kind)| OnCell { at, kind }).collect();
    ornaments.sort_by_key(|ornament| ornament.at);
    ornaments
}

/// What lies on a board, and what is fought for on it.
#[derive(Serialize)]
pub(crate) struct Fixtures<'a> {
    edges: Vec<OnEdge<'a>>,
    ornaments: Vec<OnCell>,
    objective: &'a Objective,
}

impl<'a> Fixtures<'a> {
    /// Those of `board`, with the `secrets` on edges that a board does not hold.
    pub fn new(board: &'a Board, secrets: impl Iterator<Item = (Edge, &'a EdgeKind)>) -> Self {
        let on_edge = |(edge, kind): (Edge, _)| OnEdge { between: edge.cells(), kind };
        let mut edges: Vec<_> = board.space().edge_things().chain(secrets).map(on_edge).collect();
        edges.sort_by_key(|edge| edge.between);
        Self { edges, ornaments: ornaments(board), objective: &board.setup().objective }
    }
}

#[derive(Serialize)]
pub(super) struct Greeting<'a> {
    protocol: u32,
    name: &'a str,
    fog: bool,
    turn_limit: Option<u32>,
    exits: &'a [Hex],
    hold: &'a [Hex],
    #[serde(flatten)]
    fixtures: Fixtures<'a>,
    cells: Vec<Cell<'a>>,
    tables: &'a Entries,
}

impl<'a> Greeting<'a> {
    pub fn new(view: &'a View) -> Self {
        let setup = view.setup();
        let cells = view.ground().cells();
        Self {
            protocol: VERSION,
            name: &setup.name,
            fog: setup.fog,
            turn_limit: setup.turn_limit,
            exits: &setup.exits,
            hold: &setup.hold,
            fixtures: Fixtures::new(view, std::iter::empty()),
            cells: cells
                .map(|(at, field)| Cell { at, terrain: &view.terrain_of(field).name, height: field.height() })
                .collect(),
            tables: setup.tables.entries(),
        }
    }
}
