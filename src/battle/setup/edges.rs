//! Putting fences, traps and events on edges, however a map gives them.

use std::collections::BTreeSet;

use super::site::Site;
use crate::content::{EdgeKind, EdgeSpec, MAX_AREA, ShapeSpec};
use crate::data::{Fault, Segment, nth, under};
use crate::hex::{Direction, Edge, Hex, Shape};

/// The most cells whose sides are looked at, for all of a map's edges together.
const MAX_OUTLINED: usize = 1_000_000;

impl Site<'_> {
    pub(super) fn place_edges(&mut self) {
        for &(at, side) in &self.painted.fences {
            self.put(at, side, &EdgeKind::Fence);
        }
        let mut outlined = 0;
        for (index, spec) in self.scenario.edges.iter().enumerate() {
            if outlined > MAX_OUTLINED {
                return self
                    .faults
                    .refuse(&[Segment::Field("edges")], "these are past the limit of a million cells in all");
            }
            for (at, side) in self.sides(spec, &[Segment::Field("edges"), Segment::Index(index)], &mut outlined) {
                self.put(at, side, &spec.kind);
            }
        }
    }

    /// A side that faces no cell needs nothing on it, and one fence is enough.
    fn put(&mut self, at: Hex, side: Direction, kind: &EdgeKind) {
        let (Some(edge), Some(space), Some(secrets)) =
            (Edge::between(at, at + side), &mut self.space, &mut self.secrets)
        else {
            return;
        };
        match kind {
            EdgeKind::Fence if !space.things_between(at, at + side).is_empty() => None,
            EdgeKind::Fence => space.place_on_edge(edge, EdgeKind::Fence).ok(),
            secret => secrets.place_on_edge(edge, secret.clone()).ok(),
        };
    }

    fn sides(&mut self, spec: &EdgeSpec, place: &[Segment], outlined: &mut usize) -> Vec<(Hex, Direction)> {
        match (&spec.between, &spec.at, &spec.around, spec.sides.is_empty(), spec.gaps.is_empty()) {
            (Some(cells), None, None, true, true) => {
                let edge = self.edge(cells, &under(place, "between")).map(Edge::cells);
                Vec::from_iter(edge.map(|[a, b]| (a, a.toward(b))))
            }
            (None, Some(at), None, false, true) => {
                let cells = self.cells(at, &under(place, "at"));
                *outlined += cells.len();
                cells.into_iter().flat_map(|at| spec.sides.iter().map(move |&side| (at, side))).collect()
            }
            (None, None, Some(shape), true, _) => {
                let (inside, mut gaps) = (self.inside(shape, &under(place, "around")), BTreeSet::new());
                for (index, gap) in spec.gaps.iter().enumerate() {
                    gaps.extend(self.cells(gap, &nth(&under(place, "gaps"), index)));
                }
                *outlined += inside.len() + gaps.len();
                let all = inside.difference(&gaps).flat_map(|&at| Direction::ALL.map(|side| (at, side)));
                all.filter(|&(at, side)| !inside.contains(&(at + side)) && !gaps.contains(&(at + side))).collect()
            }
            _ => {
                self.faults.add(place, |place| {
                    Fault::new(place, "this does not say which edges it is on, or says it in two ways").help(
                        "write `between: (cell, cell)`, or `at: cell, sides: [Right]`, or `around: shape` with any `gaps`",
                    )
                });
                Vec::new()
            }
        }
    }

    fn inside(&mut self, shape: &ShapeSpec, place: &[Segment]) -> BTreeSet<Hex> {
        match self.painted.figure(shape, place, self.scenario, &mut self.faults) {
            Some(figure) if figure.area() <= MAX_AREA as u64 => return figure.cells().collect(),
            Some(_) => self.faults.refuse(place, "this shape is past the limit of 10,000 cells"),
            None => {}
        }
        BTreeSet::new()
    }
}
