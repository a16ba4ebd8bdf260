//! Checking a scenario and setting up its battle. Every fault of meaning is found in one pass.

use std::sync::Arc;

use crate::battle::movement::CostTable;
use crate::battle::{Battle, Board, Orders, Progress, Setup, Unit};
use crate::content::{
    EdgeKind, MAX_UNITS, Objective, OrdersSpec, Ornament, Painted, Place, Scenario, Tables, Team, UnitSpec,
};
use crate::data::{Fault, Faults, Segment, under};
use crate::hex::{Direction, Edge, Hex};
use crate::space::Space;

/// A battle with what its lints need to point back at the scenario.
pub(super) struct Built {
    pub battle: Battle,
    /// Where each unit is written, in the order of the board's units.
    pub unit_places: Vec<Vec<Segment>>,
    pub unused_keys: Vec<usize>,
}

impl Scenario {
    /// The battle before its first turn, or every fault that prevents it.
    pub fn build(&self, tables: &Tables) -> Result<Battle, Vec<Fault>> {
        self.assemble(tables).map(|built| built.battle)
    }

    pub(super) fn assemble(&self, base: &Tables) -> Result<Built, Vec<Fault>> {
        let mut faults = Faults::default();
        let tables = base.extend(&self.terrains, &self.classes, &mut faults);
        let mut painted = Painted::new(self, &tables, &mut faults);
        let space = painted.ground.take().map(Space::new);
        let secrets = space.as_ref().map(|space| Space::new(Arc::clone(space.ground())));
        let mut site = Site {
            scenario: self,
            tables: &tables,
            painted: &painted,
            faults,
            space,
            secrets,
            unit_places: Vec::new(),
        };
        site.place_units();
        site.place_ornaments();
        site.place_edges();
        let objective = site.objective();
        let Site { faults, space, secrets, unit_places, .. } = site;
        let (space, secrets) = faults.or(space.zip(secrets))?.ok_or_else(Vec::new)?;

        let setup = Setup {
            name: self.name.clone(),
            briefing: self.briefing.clone(),
            tips: self.tips.clone(),
            objective,
            turn_limit: self.turn_limit,
            fog: self.fog,
            sandbox: Team::ALL.iter().any(|&team| space.tokens().all(|(_, _, unit)| unit.team != team)),
            has_spikes: space.ornaments().any(|(_, _, ornament)| matches!(ornament, Ornament::Spikes { .. })),
            costs: CostTable::new(&tables),
            tables,
        };
        let setup = Arc::new(setup);
        let board = Board { setup, space, turn: 1, to_move: Team::Player, outcome: None, last_blow: None, escaped: 0 };
        let unused_keys =
            (0..).zip(&painted.uses).filter(|(_, uses)| uses.count == 0).map(|(index, _)| index).collect();
        Ok(Built { battle: Battle::new(board, secrets), unit_places, unused_keys })
    }
}

/// A battle being set up. It has no spaces if the cells are in doubt; names are still checked.
struct Site<'a> {
    scenario: &'a Scenario,
    tables: &'a Tables,
    painted: &'a Painted,
    faults: Faults,
    space: Option<Space<Unit, Ornament, EdgeKind>>,
    secrets: Option<Space<(), (), EdgeKind>>,
    unit_places: Vec<Vec<Segment>>,
}

impl Site<'_> {
    fn refuse(&mut self, place: &[Segment], message: impl Into<String>) {
        self.faults.add(place, |place| Fault::new(place, message));
    }

    /// The cell that a place stands for, if the map has it.
    fn cell(&mut self, cell: &Place, place: &[Segment]) -> Option<Hex> {
        let at = self.painted.cell(cell, place, self.scenario, &mut self.faults)?;
        if self.space.as_ref()?.ground().contains(at) {
            return Some(at);
        }
        self.faults.add(place, |place| {
            Fault::new(place, format!("there is no cell at {at}"))
                .help("a cell is (q, r), and q shifts with each row: `hexmarch show --coords` labels them all")
        });
        None
    }

    fn place_units(&mut self) {
        let scenario = self.scenario;
        let legend_place = |index| [Segment::Field("legend"), Segment::Index(index), Segment::Field("unit")];
        let mut by_entry = Vec::new();
        for (index, (_, entry)) in scenario.legend.iter().enumerate() {
            let place = legend_place(index);
            if entry.unit.as_ref().is_some_and(|spec| spec.at.is_some()) {
                self.refuse(&under(&place, "at"), "a unit in the legend has no `at`: the grid places it");
            }
            by_entry.push(entry.unit.as_ref().and_then(|spec| self.unit(spec, &place)));
        }
        let drawn =
            self.painted.furnished.iter().filter_map(|&(at, index)| Some((at, index, by_entry[index].as_ref()?)));
        let count = drawn.clone().count() + scenario.units.len();
        if count > MAX_UNITS {
            return self.refuse(&[Segment::Field("grid")], format!("the map has {count} units; the limit is 5,000"));
        }
        for (at, index, unit) in drawn {
            self.place_unit(at, unit.clone(), legend_place(index).to_vec());
        }
        for (index, spec) in scenario.units.iter().enumerate() {
            let place = [Segment::Field("units"), Segment::Index(index)];
            let unit = self.unit(spec, &place);
            let Some(cell) = &spec.at else {
                self.refuse(&place, "this unit lacks the field `at`, such as `at: (0, 0)`");
                continue;
            };
            let place = under(&place, "at");
            if let Some((at, unit)) = self.cell(cell, &place).zip(unit) {
                self.place_unit(at, unit, place);
            }
        }
    }

    fn unit(&mut self, spec: &UnitSpec, place: &[Segment]) -> Option<Unit> {
        let orders = match &spec.orders {
            OrdersSpec::Hunt => Orders::Hunt,
            OrdersSpec::Guard => Orders::Guard,
            OrdersSpec::Patrol(route) => {
                if route.is_empty() {
                    self.refuse(&under(place, "orders"), "a patrol needs at least one cell to walk to");
                }
                let stop = |index| [&under(place, "orders"), &[Segment::Index(0), Segment::Index(index)][..]].concat();
                let route = route.iter().enumerate().filter_map(|(index, cell)| self.cell(cell, &stop(index)));
                Orders::Patrol { route: route.collect(), next: 0 }
            }
        };
        let Some(class) = self.tables.class_named(&spec.class) else {
            let known = self.tables.classes().iter().map(|class| class.name.as_str());
            self.faults.add(&under(place, "class"), |place| Fault::unknown(place, "class", &spec.class, known));
            return None;
        };
        if spec.max_hp.is_some_and(|most| spec.hp > Some(most)) {
            self.refuse(&under(place, "hp"), "`hp` is more than `max_hp`");
        }
        let stats = spec.stats(&self.tables.classes()[class]);
        Some(Unit {
            class,
            name: spec.name.as_deref().filter(|name| !name.trim().is_empty()).map(Arc::from),
            team: spec.team,
            facing: spec.facing.unwrap_or(if spec.team == Team::Player { Direction::Right } else { Direction::Left }),
            hp: spec.hp.unwrap_or(stats.max_hp),
            stats,
            progress: Progress::Ready,
            start: Hex::ORIGIN,
            orders,
            known: !self.scenario.fog,
        })
    }

    fn place_unit(&mut self, at: Hex, unit: Unit, place: Vec<Segment>) {
        let Some(space) = &mut self.space else { return };
        let terrain =
            space.ground().field(at).and_then(|field| self.tables.terrains().get(usize::from(field.terrain())));
        let (class, move_type) = (&self.tables.classes()[unit.class].name, unit.stats.move_type);
        if space.place_token(at, Unit { start: at, ..unit }).is_err() {
            self.refuse(&place, format!("two units stand on {at}"));
        } else if let Some(terrain) = terrain.filter(|terrain| terrain.cost.of(move_type).is_none()) {
            self.refuse(&place, format!("{class} cannot enter {}, which is the terrain at {at}", terrain.name));
        }
        self.unit_places.push(place);
    }

    fn place_ornaments(&mut self) {
        let scenario = self.scenario;
        let drawn = self.painted.furnished.iter();
        let mut all: Vec<_> = drawn.filter_map(|&(at, index)| Some((at, scenario.legend[index].1.ornament?))).collect();
        for (index, spec) in scenario.ornaments.iter().enumerate() {
            let at = self.cell(&spec.at, &[Segment::Field("ornaments"), Segment::Index(index), Segment::Field("at")]);
            all.extend(at.map(|at| (at, spec.kind)));
        }
        if let Some(space) = &mut self.space {
            for (at, ornament) in all {
                space.place_ornament(at, ornament).ok();
            }
        }
    }

    fn place_edges(&mut self) {
        for (index, spec) in self.scenario.edges.iter().enumerate() {
            let end =
                |end| [Segment::Field("edges"), Segment::Index(index), Segment::Field("between"), Segment::Index(end)];
            let Some((a, b)) = self.cell(&spec.between.0, &end(0)).zip(self.cell(&spec.between.1, &end(1))) else {
                continue;
            };
            let Some(edge) = Edge::between(a, b) else {
                self.faults.add(&end(0)[..3], |place| {
                    let beside = a.neighbors().map(|cell| cell.to_string()).join(", ");
                    Fault::new(place, format!("{a} and {b} are not adjacent, so no edge lies between them"))
                        .help(format!("the cells next to {a} are {beside}"))
                });
                continue;
            };
            match (&spec.kind, &mut self.space, &mut self.secrets) {
                (EdgeKind::Fence, Some(space), _) => space.place_on_edge(edge, EdgeKind::Fence).ok(),
                (secret, _, Some(secrets)) => secrets.place_on_edge(edge, secret.clone()).ok(),
                _ => None,
            };
        }
    }

    fn objective(&mut self) -> Objective {
        let scenario = self.scenario;
        let place = [Segment::Field("objective"), Segment::Index(0)];
        match &scenario.objective {
            Objective::Rout => Objective::Rout,
            Objective::Seize(cell) => Objective::Seize(self.cell(cell, &place).unwrap_or_default()),
            Objective::Escape(cell) => Objective::Escape(self.cell(cell, &place).unwrap_or_default()),
            &Objective::Survive(turns) => {
                if scenario.turn_limit.is_some_and(|limit| limit < turns) {
                    self.refuse(
                        &[Segment::Field("turn_limit")],
                        format!("the turn limit ends before turn {turns} is survived"),
                    );
                }
                Objective::Survive(turns)
            }
            Objective::Defeat(name) => {
                let used = scenario.legend.iter().zip(&self.painted.uses).filter(|(_, uses)| uses.count > 0);
                let specs = used.filter_map(|((_, entry), _)| entry.unit.as_deref()).chain(&scenario.units);
                let names = specs.filter(|spec| spec.team == Team::Enemy).filter_map(|spec| spec.name.as_deref());
                let names = names.filter(|known| !known.trim().is_empty());
                if !names.clone().any(|known| crate::data::same_name(known, name)) {
                    self.faults.add(&place, |place| Fault::unknown(place, "enemy name", name, names));
                }
                Objective::Defeat(name.clone())
            }
        }
    }
}
