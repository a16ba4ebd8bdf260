//! What is allowed in a map but is probably not meant.

use super::build::Built;
use super::hopes::Hopes;
use crate::battle::prospects::Prospects;
use crate::battle::{Board, Orders, Unit};
use crate::content::{Class, Objective, Scenario, Tables, Team, UnitSpec};
use crate::data::{Fault, Faults, Segment, nth};
use crate::hex::{Direction, Hex};

impl Scenario {
    /// The warnings about a map that builds, or the faults of one that does not.
    pub fn lint(&self, tables: &Tables) -> Result<Vec<Fault>, Vec<Fault>> {
        self.lint_without(tables, &[])
    }

    /// The same for a chapter, which may name heroes that are `absent`.
    pub(crate) fn lint_without(&self, tables: &Tables, absent: &[UnitSpec]) -> Result<Vec<Fault>, Vec<Fault>> {
        let built = self.assemble(tables, absent)?;
        let unused_deploy = (!self.deploy.is_empty()).then(|| {
            Fault::new(vec![Segment::Field("deploy")], "no hero will come: this map is no chapter of a campaign")
                .help("list it in the `chapters` of the campaign.ron in its folder")
        });
        Ok([self.hindrances_in(&built), self.shared_letters(&built), Vec::from_iter(unused_deploy)].concat())
    }

    /// Only those warnings that say that it may not play as it is meant to.
    pub(crate) fn hindrances(&self, tables: &Tables) -> Result<Vec<Fault>, Vec<Fault>> {
        Ok(self.hindrances_in(&self.assemble(tables, &[])?))
    }

    fn shared_letters(&self, built: &Built) -> Vec<Fault> {
        let (board, triggers) = (built.battle.board(), [Segment::Field("triggers")]);
        let tables = &board.setup().tables;
        let placed = board.units().zip(&built.unit_places).map(|((_, unit), place)| (unit.class, place.clone()));
        let arriving = self.triggers.iter().enumerate().flat_map(|(index, trigger)| {
            let place = nth(&triggers, index);
            trigger.arrivals().filter_map(move |unit| Some((tables.class_named(&unit.class)?, place.clone())))
        });
        let (mut met, mut warnings) = (Vec::<&Class>::new(), Vec::new());
        for (class, place) in placed.chain(arriving).map(|(class, place)| (&tables.classes()[class], place)) {
            if met.iter().all(|other| other.name != class.name) {
                warnings.extend(met.iter().find(|other| other.letter() == class.letter()).map(|other| {
                    Fault::new(
                        place,
                        format!("{} and {} are both drawn as `{}`", other.name, class.name, class.letter()),
                    )
                    .help("give one of the two classes another `letter`")
                }));
                met.push(class);
            }
        }
        warnings
    }

    fn hindrances_in(&self, built: &Built) -> Vec<Fault> {
        let board = built.battle.board();
        let mut warnings = Faults::default();
        for &index in &built.unused_keys {
            let message = format!("the grid never uses the legend key `{}`", self.legend[index].0);
            warnings.add(&[Segment::Field("legend"), Segment::KeyOf(index)], |place| Fault::new(place, message));
        }
        let hopes = Hopes::of(&built.battle);
        let prospects: Option<Vec<_>> = hopes.boards.iter().map(Prospects::of_player).collect();
        let objective = &board.setup().objective;
        for ((at, unit), place) in board.units().zip(&built.unit_places) {
            let class = &board.class(unit).name;
            if hopes.boards.iter().all(|board| is_boxed_in(board, at, unit)) {
                warnings.add(place, |place| {
                    Fault::new(place, format!("the {class} at {at} is boxed in: it cannot take a step"))
                });
            }
            if let Orders::Patrol { route, .. } = &unit.orders
                && let Some(stop) = route.iter().find(|&&stop| {
                    board.terrain(stop).is_some_and(|terrain| terrain.cost.of(unit.stats.move_type).is_none())
                })
            {
                warnings.add(place, |place| {
                    Fault::new(place, format!("the {class} at {at} cannot enter {stop}, which is on its patrol"))
                });
            }
            let must_fall = unit.team == Team::Enemy && (*objective == Objective::Rout || objective.targets(unit));
            let is_out_of_reach = || prospects.as_ref().is_some_and(|all| all.iter().all(|ours| !ours.can_strike(at)));
            if must_fall && !board.setup().sandbox && !hopes.could_settle(unit) && is_out_of_reach() {
                let message = format!(
                    "the objective cannot be reached: no unit of the player can ever strike the {class} at {at}"
                );
                warnings.add(place, |place| Fault::new(place, message));
            }
        }
        let troubles: Option<Vec<String>> = hopes.boards.iter().map(objective_trouble).collect();
        if let Some(message) = troubles.and_then(|mut all| all.pop()).filter(|_| !hopes.has_another_ending) {
            warnings.add(&[Segment::Field("objective")], |place| Fault::new(place, message));
        }
        hopes.lint_triggers(&mut warnings);
        warnings.found
    }
}

fn is_boxed_in(board: &Board, at: Hex, unit: &Unit) -> bool {
    let price = board.affordable(unit);
    unit.stats.move_points > 0
        && Direction::ALL.iter().all(|&way| board.space().step(at, way).and_then(&price).is_none())
}

fn objective_trouble(board: &Board) -> Option<String> {
    let setup = board.setup();
    if setup.sandbox && setup.objective != Objective::Rout {
        return Some("the objective has no effect: with a side missing, the map is a sandbox that never ends".into());
    }
    let goal = setup.objective.cell()?;
    let mut turns = Vec::new();
    for (unit, cells) in board.player_groups() {
        let price = board.affordable(unit);
        let to_goal = board.space().cost_map(setup.goals(), |step| price(step.reversed()));
        let per_turn = u32::from(unit.stats.move_points.max(1));
        turns.extend(cells.into_iter().map(|at| (at, to_goal.cost(at).map(|cost| cost.div_ceil(per_turn)))));
    }
    let needed = |&(_, turns): &(Hex, Option<u32>)| turns.unwrap_or(u32::MAX);
    let (at, turns) = match setup.objective {
        Objective::Escape(_) => turns.into_iter().max_by_key(needed)?,
        _ => turns.into_iter().min_by_key(needed)?,
    };
    match (turns, setup.turn_limit) {
        (None, _) => Some(format!("the objective cannot be reached: no way leads from the unit at {at} to {goal}")),
        (Some(turns), Some(limit)) if turns > limit => {
            Some(format!("the objective cannot be reached in {limit} turns: the unit at {at} needs at least {turns}"))
        }
        _ => None,
    }
}
