//! Checking a scenario and setting up its battle. Every fault of meaning is found in one pass.

use std::sync::Arc;

use super::script::Script;
use super::site::Site;
use crate::battle::ledger::Ledger;
use crate::battle::plot::Plot;
use crate::battle::tariff::CostTable;
use crate::battle::{Battle, Board, Setup, Unit};
use crate::content::{
    EdgeKind, Effect, MAX_LISTED, MAX_UNITS, Objective, Ornament, Painted, Scenario, Tables, Team, Trigger, UnitSpec,
};
use crate::data::{Fault, Faults, Segment, under};
use crate::hex::Hex;
use crate::space::Space;

/// A battle with what its lints need to point back at the scenario.
pub(super) struct Built {
    pub battle: Battle,
    /// Where each unit is written, in the order of the board's units.
    pub unit_places: Vec<Vec<Segment>>,
    pub unused_keys: Vec<usize>,
    /// The cells of `deploy`, in order.
    posts: Vec<Hex>,
}

impl Scenario {
    /// The battle before its first turn, or every fault that prevents it.
    pub fn build(&self, tables: &Tables) -> Result<Battle, Vec<Fault>> {
        self.build_without(tables, &[])
    }

    /// The same for a chapter, which may name heroes that are `absent`.
    pub(crate) fn build_without(&self, tables: &Tables, absent: &[UnitSpec]) -> Result<Battle, Vec<Fault>> {
        self.assemble(tables, absent).map(|built| built.battle)
    }

    /// The battle of a map that has been played. It is held to none of today's rules for authors, which may be stricter.
    pub(crate) fn restore(&self, tables: &Tables) -> Option<Battle> {
        self.survey(tables).ok().map(|(battle, _)| battle)
    }

    /// The same, with the cells that heroes can begin on.
    pub(crate) fn survey(&self, tables: &Tables) -> Result<(Battle, Vec<Hex>), Vec<Fault>> {
        self.set_up(tables.merged(&self.entries()), &[], None).map(|built| (built.battle, built.posts))
    }

    pub(super) fn assemble(&self, base: &Tables, absent: &[UnitSpec]) -> Result<Built, Vec<Fault>> {
        let mut faults = Faults::default();
        self.set_up(base.extend(&self.entries(), &mut faults), absent, Some(faults))
    }

    /// With the `objections` to its tables, the map is checked as an author's.
    fn set_up(&self, tables: Tables, absent: &[UnitSpec], objections: Option<Faults>) -> Result<Built, Vec<Fault>> {
        let mut faults = Faults::default();
        if tables.terrains().is_empty() {
            faults.refuse(&[], "the tables have no terrain");
        }
        let mut painted = Painted::new(self, &tables, &mut faults);
        let (ground, is_strict) = (painted.ground.take(), objections.is_some());
        let mut site = Site::new(self, absent, &tables, &painted, ground);
        (site.faults, site.objections) = (faults, objections.unwrap_or_default());
        site.place_units();
        site.place_ornaments();
        site.place_edges();
        let posts = site.posts();
        let objective = site.objective(&self.objective, &[Segment::Field("objective")]);
        let mut script = Script::new(&mut site);
        let (exits, hold) =
            (script.cells_of(self.exits.as_ref(), "exits"), script.cells_of(self.hold.as_ref(), "hold"));
        let triggers = script.triggers();
        site.check_exits(&triggers);
        let Site { mut faults, objections, space, secrets, unit_places, .. } = site;
        faults.found.splice(..0, objections.found.into_iter().filter(|_| is_strict));
        let (space, secrets) = faults.or(space.zip(secrets))?.ok_or_else(Vec::new)?;

        let setup = Arc::new(Setup {
            name: self.name.clone(),
            briefing: self.briefing.clone(),
            tips: self.tips.clone(),
            objective,
            exits,
            hold,
            yields: self.yields,
            turn_limit: self.turn_limit,
            fog: self.fog,
            sandbox: is_sandbox(&space, &triggers),
            has_triggers: !triggers.is_empty(),
            has_spikes: space.ornaments().any(|(_, _, ornament)| matches!(ornament, Ornament::Spikes { .. })),
            costs: CostTable::new(&tables),
            tables,
        });
        let board = Board {
            setup,
            space,
            turn: 1,
            to_move: Team::Player,
            outcome: None,
            last_blow: None,
            escaped: 0,
            revision: 0,
            is_partial: false,
        };
        let (ledger, has_plot) = (Ledger::of_player(&board), !triggers.is_empty() || !self.flags.is_empty());
        let plot = has_plot.then(|| Arc::new(Plot::new(triggers, &self.flags)));
        let unused_keys =
            (0..).zip(&painted.uses).filter(|(_, uses)| uses.count == 0).map(|(index, _)| index).collect();
        Ok(Built { battle: Battle { plot, ledger, ..Battle::new(board, secrets) }, unit_places, unused_keys, posts })
    }
}

fn is_sandbox(space: &Space<Unit, Ornament, EdgeKind>, triggers: &[Trigger]) -> bool {
    let teams = || {
        space
            .tokens()
            .map(|(_, _, unit)| unit.team)
            .chain(triggers.iter().flat_map(Trigger::arrivals).map(|unit| unit.team))
    };
    let is_eventful = triggers
        .iter()
        .flat_map(Trigger::effects)
        .any(|effect| matches!(effect, Effect::Win(_) | Effect::Lose(_) | Effect::Join(_)));
    let has = |team: Team| teams().any(|other| other == team);
    !(has(Team::Player) && (has(Team::Enemy) || is_eventful))
}

impl Site<'_> {
    fn check_exits(&mut self, triggers: &[Trigger]) {
        let later =
            triggers.iter().flat_map(Trigger::effects).any(|it| matches!(it, Effect::Objective(Objective::Escape(_))));
        if self.scenario.exits.is_some() && !later && !matches!(self.scenario.objective, Objective::Escape(_)) {
            self.objections.add(&[Segment::Field("exits")], |place| {
                Fault::new(place, "`exits` widens the way out of an escape, and this map has none")
                    .help("give it `objective: Escape(CELL)`")
            });
        }
    }

    fn posts(&mut self) -> Vec<Hex> {
        let mut posts = Vec::new();
        for (index, cell) in self.scenario.deploy.iter().enumerate() {
            let place = [Segment::Field("deploy"), Segment::Index(index)];
            for at in self.cells(cell, &place) {
                if posts.len() == MAX_LISTED {
                    self.faults.refuse(&place, "`deploy` is past the limit of 64 cells");
                } else if posts.contains(&at) || self.space.as_ref().is_some_and(|space| space.holder(at).is_some()) {
                    self.faults.refuse(&place, format!("no hero can begin on {at}, as it is taken already"));
                } else {
                    posts.push(at);
                }
            }
        }
        posts
    }

    fn place_units(&mut self) {
        let scenario = self.scenario;
        let legend_place = |index| [Segment::Field("legend"), Segment::Index(index), Segment::Field("unit")];
        let mut by_entry = Vec::new();
        for (index, (_, entry)) in scenario.legend.iter().enumerate() {
            let place = legend_place(index);
            if entry.unit.as_ref().is_some_and(|spec| spec.at.is_some()) {
                self.objections.refuse(&under(&place, "at"), "a unit in the legend has no `at`: the grid places it");
            }
            by_entry.push(entry.unit.as_ref().map(|spec| self.unit(spec, &place)));
        }
        let drawn =
            self.painted.furnished.iter().filter_map(|&(at, index)| Some((at, index, by_entry[index].as_ref()?)));
        let count = drawn.clone().count() + scenario.units.len();
        if count > MAX_UNITS {
            return self
                .faults
                .refuse(&[Segment::Field("grid")], format!("the map has {count} units; the limit is 5,000"));
        }
        for (at, index, spec) in drawn {
            self.place_unit(at, spec, legend_place(index).to_vec());
        }
        for (index, spec) in scenario.units.iter().enumerate() {
            let place = [Segment::Field("units"), Segment::Index(index)];
            let spec = self.unit(spec, &place);
            let Some(cell) = &spec.at else {
                self.faults.refuse(&place, "this unit lacks the field `at`, such as `at: (0, 0)`");
                continue;
            };
            let place = under(&place, "at");
            if let Some(at) = self.cell(cell, &place) {
                self.place_unit(at, &spec, place);
            }
        }
    }

    fn place_unit(&mut self, at: Hex, spec: &UnitSpec, place: Vec<Segment>) {
        let (Some(space), Some(unit)) = (&mut self.space, Unit::new(spec, at, self.tables, self.scenario.fog)) else {
            return;
        };
        let terrain =
            space.ground().field(at).and_then(|field| self.tables.terrains().get(usize::from(field.terrain())));
        let (class, move_type) = (&self.tables.classes()[unit.class].name, unit.stats.move_type);
        if space.place_token(at, unit).is_err() {
            self.faults.refuse(&place, format!("two units stand on {at}"));
        } else if let Some(terrain) = terrain.filter(|terrain| terrain.cost.of(move_type).is_none()) {
            self.objections
                .refuse(&place, format!("{class} cannot enter {}, which is the terrain at {at}", terrain.name));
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
}
