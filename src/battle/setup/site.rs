//! A battle being set up: the places and the names that its parts refer to.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::battle::Unit;
use crate::content::{
    EdgeKind, Effect, Objective, OrdersSpec, Ornament, Painted, Place, Scenario, Stat, Tables, Team, Trigger, UnitSpec,
};
use crate::data::{Fault, Faults, Segment, folded, nth, under};
use crate::hex::{Edge, Hex};
use crate::space::{Ground, Space};

/// It has no spaces if the cells are in doubt; names are still checked.
pub(super) struct Site<'a> {
    pub scenario: &'a Scenario,
    pub tables: &'a Tables,
    pub painted: &'a Painted,
    /// What keeps the battle from being set up as it is written.
    pub faults: Faults,
    /// What could be played, but is not allowed an author. A stored battle is not asked about these.
    pub objections: Faults,
    pub space: Option<Space<Unit, Ornament, EdgeKind>>,
    pub secrets: Option<Space<(), (), EdgeKind>>,
    /// Where each unit is written, in the order of the board's units.
    pub unit_places: Vec<Vec<Segment>>,
    /// Every unit that has a name, those that arrive later included, by that name in lower case.
    cast: BTreeMap<String, Vec<&'a UnitSpec>>,
}

impl<'a> Site<'a> {
    /// The names of those who are `absent` may be used too.
    pub fn new(
        scenario: &'a Scenario,
        absent: &'a [UnitSpec],
        tables: &'a Tables,
        painted: &'a Painted,
        ground: Option<Ground>,
    ) -> Self {
        let used = scenario.legend.iter().zip(&painted.uses).filter(|(_, uses)| uses.count > 0);
        let at_the_start = used.filter_map(|((_, entry), _)| entry.unit.as_deref()).chain(&scenario.units);
        let mut cast = BTreeMap::<_, Vec<_>>::new();
        for unit in at_the_start.chain(scenario.triggers.iter().flat_map(Trigger::arrivals)).chain(absent) {
            unit.own_name().into_iter().for_each(|name| cast.entry(folded(name)).or_default().push(unit));
        }
        let (ground, (faults, objections, unit_places)) = (ground.map(Arc::new), Default::default());
        let (space, secrets) = (ground.clone().map(Space::new), ground.map(Space::new));
        Self { scenario, tables, painted, faults, objections, space, secrets, unit_places, cast }
    }

    /// The cell that a place stands for, if the map has it.
    pub fn cell(&mut self, cell: &Place, place: &[Segment]) -> Option<Hex> {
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

    /// The cells of a place that the map has. A legend key stands for every cell that the grid uses it on.
    pub fn cells(&mut self, cell: &Place, place: &[Segment]) -> Vec<Hex> {
        match cell {
            Place::At(_) => Vec::from_iter(self.cell(cell, place)),
            Place::Key(_) => self.painted.cells(cell, place, self.scenario, &mut self.faults),
        }
    }

    /// The edge between the two cells at `place`.
    pub fn edge(&mut self, (a, b): &(Place, Place), place: &[Segment]) -> Option<Edge> {
        let (a, b) = self.cell(a, &nth(place, 0)).zip(self.cell(b, &nth(place, 1)))?;
        let edge = Edge::between(a, b);
        if edge.is_none() {
            self.faults.add(place, |place| {
                let beside = a.neighbors().map(|cell| cell.to_string()).join(", ");
                Fault::new(place, format!("{a} and {b} are not adjacent, so no edge lies between them"))
                    .help(format!("the cells next to {a} are {beside}"))
            });
        }
        edge
    }

    /// Checks that some unit has a name.
    pub fn check_name(&mut self, name: &str, place: &[Segment]) {
        if !self.cast.contains_key(&folded(name)) {
            let names = self.cast.values().filter_map(|namesakes| namesakes.first()?.own_name());
            self.objections.add(place, |place| Fault::unknown(place, "unit name", name, names));
        }
    }

    /// Orders with their cells as coordinates.
    pub fn orders(&mut self, orders: &OrdersSpec, place: &[Segment]) -> OrdersSpec {
        match orders {
            OrdersSpec::Patrol(route) => {
                if route.is_empty() {
                    self.objections.refuse(place, "a patrol needs at least one cell to walk to");
                }
                let stops =
                    route.iter().enumerate().filter_map(|(index, cell)| self.cell(cell, &nth(&nth(place, 0), index)));
                return OrdersSpec::Patrol(stops.map(Place::At).collect());
            }
            OrdersSpec::Defend(post) => {
                return self
                    .cell(post, &nth(place, 0))
                    .map_or(OrdersSpec::Hunt, |at| OrdersSpec::Defend(Place::At(at)));
            }
            OrdersSpec::Protect(name) => self.check_name(name, &nth(place, 0)),
            OrdersSpec::Hunt | OrdersSpec::Guard | OrdersSpec::Hold => {}
        }
        orders.clone()
    }

    /// Checks a unit but for its cell, and gives it with its orders' cells as coordinates.
    pub fn unit(&mut self, spec: &UnitSpec, place: &[Segment]) -> UnitSpec {
        self.tables.check_class(&spec.class, &under(place, "class"), &mut self.faults);
        self.tables.check_patch(&spec.stats, place, &mut self.faults);
        if spec.stats.get(Stat::Hp).is_some_and(|most| spec.hp > Some(most.unsigned_abs())) {
            self.objections.refuse(&under(place, "hp"), "`hp` is more than `max_hp`");
        }
        if let OrdersSpec::Protect(ward) = &spec.orders
            && spec.own_name().is_some_and(|own| {
                self.cast.get(&folded(own)).is_some_and(|all| all.len() == 1) && folded(own) == folded(ward)
            })
        {
            self.objections.refuse(&under(place, "orders"), "a unit cannot protect itself");
        }
        if spec.must_live && spec.team == Team::Enemy && !self.can_change_sides(spec) {
            self.objections.add(&under(place, "must_live"), |place| {
                Fault::new(place, "`must_live` is for the player's units")
                    .help("for an enemy that must be spared, add a trigger `(when: Dies(NAME), then: [Lose(TEXT)])`")
            });
        }
        UnitSpec { orders: self.orders(&spec.orders, &under(place, "orders")), ..spec.clone() }
    }

    pub fn is_always_an_enemy(&self, name: &str) -> bool {
        self.cast
            .get(&folded(name))
            .is_some_and(|all| all.iter().all(|unit| unit.team == Team::Enemy && !self.can_change_sides(unit)))
    }

    fn can_change_sides(&self, unit: &UnitSpec) -> bool {
        let joins =
            |effect: &Effect| matches!(effect, Effect::Join(name) if Some(folded(name)) == unit.own_name().map(folded));
        self.scenario.triggers.iter().flat_map(Trigger::effects).any(joins)
    }

    /// The objective at `place`, with its cell as coordinates.
    pub fn objective(&mut self, objective: &Objective<Place>, place: &[Segment]) -> Objective {
        let inner = nth(place, 0);
        match objective {
            &Objective::Survive(turns) if self.scenario.turn_limit.is_some_and(|limit| limit < turns) => {
                self.objections.refuse(
                    &[Segment::Field("turn_limit")],
                    format!("the turn limit ends before turn {turns} is survived"),
                );
            }
            Objective::Defeat(name) => {
                let mut namesakes = self.cast.get(&folded(name)).into_iter().flatten();
                if !namesakes.any(|unit| unit.team == Team::Enemy || self.can_change_sides(unit)) {
                    let enemies = self
                        .cast
                        .values()
                        .filter_map(|all| all.iter().find(|unit| unit.team == Team::Enemy)?.own_name());
                    self.objections.add(&inner, |place| Fault::unknown(place, "enemy name", name, enemies));
                }
            }
            _ => {}
        }
        objective.with_cell(|cell| self.cell(cell, &inner)).unwrap_or_default()
    }
}
