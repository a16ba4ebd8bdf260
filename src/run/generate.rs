//! From a plan to a map that has passed the same checks as an author's.

use super::canvas::{Canvas, POST};
use super::forces::{Host, common_ground, muster, posts};
use super::places::{paint, place_name};
use super::plan::Plan;
use crate::battle::{Board, Dice};
use crate::content::{
    Area, DEFAULT_TERRAIN, Feature, Goal, Objective, Place, Rules, Scenario, SetPiece, Terrain, Trait, UnitSpec,
};
use crate::data::Fault;
use crate::hex::Hex;

/// How many maps are drawn before giving up. Nearly always one of the first passes.
const ATTEMPTS: u64 = 60;
/// How many cells a way out has.
const EXITS: usize = 5;

/// The tables in force do not allow the generator's maps.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no battle can be generated with these tables: {0}")]
pub struct GenerateError(String);

/// The map of a plan, with `squad` on it.
pub fn generate(plan: &Plan, squad: &[UnitSpec], rules: &Rules) -> Result<Scenario, GenerateError> {
    survey(plan, squad, rules).map(|(scenario, _)| scenario)
}

/// The same, with the cells that the squad could begin on. Where it stands among those changes nothing else.
pub(super) fn survey(plan: &Plan, squad: &[UnitSpec], rules: &Rules) -> Result<(Scenario, Vec<Hex>), GenerateError> {
    let piece = plan.piece(rules).ok_or_else(|| GenerateError(format!("no set piece has the goal {}", plan.goal)))?;
    let mut outcome = Err(String::new());
    for attempt in 0..ATTEMPTS {
        outcome = Draft { plan, piece, squad, rules }.draw(&mut Dice::new(plan.seed, 100 + attempt));
        if outcome.is_ok() {
            break;
        }
    }
    outcome.map_err(GenerateError)
}

#[derive(Clone, Copy)]
struct Draft<'a> {
    plan: &'a Plan,
    piece: &'a SetPiece,
    squad: &'a [UnitSpec],
    rules: &'a Rules,
}

impl Draft<'_> {
    fn draw(self, dice: &mut Dice) -> Result<(Scenario, Vec<Hex>), String> {
        let (Self { plan, piece, squad, rules }, tables, no_room) =
            (self, &self.rules.tables, "the two sides do not fit on the map");
        let depth = rules.campaign.curve.get(plan.depth.wrapping_sub(1)).ok_or("the run has no such depth")?;
        let groups: Vec<_> = rules.campaign.groups.iter().filter(|group| group.appears_at(plan.depth)).collect();
        let group = *dice.pick(&groups).ok_or("no group of enemies fits")?;
        let fog = piece.fog.unwrap_or_else(|| depth.features.contains(&Feature::Fog) && dice.below(3) == 0);

        let mut canvas = paint(plan.landscape, piece.squad, &depth.features, dice);
        let (post, exits) = self.mark_objective(&mut canvas);
        let front = if piece.goal == Goal::Escape {
            post
        } else {
            canvas.locate(piece.bands.first().map_or(piece.post, |band| band.at))
        };
        let mut posts = posts(&canvas, squad, front, tables).ok_or(no_room)?;
        let camped = self.camped(canvas.clone(), &posts, front).scenario(tables).build(tables).map_err(first_fault)?;
        let common = common_ground(camped.board())
            .filter(|common| posts.iter().chain([&post]).all(|at| common.contains(at)))
            .ok_or(no_room)?;
        for (key, spot) in &piece.places {
            let open = common.iter().copied().filter(|at| canvas.is_vacant(*at) && !posts.contains(at));
            let at = open.min_by_key(|at| at.distance(canvas.locate(*spot))).ok_or(no_room)?;
            canvas.name(at, key, piece.with.legend.iter().find(|(other, _)| other == key).map(|(_, entry)| entry));
        }
        let enemies = muster(plan, piece, group, rules, dice).ok_or("the group of enemies is empty")?;
        let leader = enemies.first().and_then(|leader| leader.name.clone()).unwrap_or_default();
        let waves = Host::new(&mut canvas, dice, &common, &posts).deploy(piece, enemies, post).ok_or(no_room)?;

        let turn_limit = match piece.goal {
            Goal::Seize | Goal::Escape => Some(turns_to_walk(camped.board(), &[post]).ok_or(no_room)?)
                .zip(piece.turns)
                .map(|(walk, spare)| walk + spare),
            Goal::Rout | Goal::Defeat => piece.turns.map(|turns| {
                let foes = canvas.cells.iter().filter(|(_, cell)| cell.unit.is_some()).map(|(&at, _)| at);
                let walk = turns_to_walk(camped.board(), &foes.chain([post]).collect::<Vec<_>>());
                turns.max(walk.unwrap_or(0) + 1)
            }),
            Goal::Survive => None,
        };
        let turns = turn_limit.or(piece.turns).unwrap_or(0);
        let mut bare = Scenario {
            name: if plan.place.is_empty() { place_name(plan.landscape, dice) } else { plan.place.clone() },
            briefing: piece
                .briefing
                .replace("{band}", &group.name)
                .replace("{leader}", &leader)
                .replace("{turns}", &turns.to_string()),
            objective: objective(piece.goal, turns, leader),
            exits: (!exits.is_empty()).then(|| Area::List(exits.into_iter().map(Place::At).collect())),
            hold: (piece.goal == Goal::Survive).then(|| Area::One(Place::Key(POST.into()))),
            yields: true,
            turn_limit,
            fog,
            ..piece.with.clone()
        };
        bare.triggers.extend(waves);
        self.add_entries(&mut bare);
        let with_squad = |posts: &[Hex]| {
            let Scenario { grid, legend, edges, .. } = self.camped(canvas.clone(), posts, front).scenario(tables);
            Scenario { grid, legend, edges: [edges, bare.edges.clone()].concat(), ..bare.clone() }
        };
        let usual = with_squad(&posts);
        match usual.hindrances(tables) {
            Ok(warnings) if warnings.is_empty() && plan.posts.is_empty() => Ok((usual, posts)),
            Ok(warnings) if warnings.is_empty() => {
                posts.sort_by_key(|at| plan.posts.iter().position(|post| post == at).unwrap_or(usize::MAX));
                Ok((with_squad(&posts), posts))
            }
            Ok(faults) | Err(faults) => Err(first_fault(faults)),
        }
    }

    /// Marks the post, and gives it with the other cells of the way out, if there is one.
    fn mark_objective(&self, canvas: &mut Canvas) -> (Hex, Vec<Hex>) {
        let (post, goal) = (canvas.locate(self.piece.post), self.piece.goal);
        let mut exits: Vec<Hex> = canvas.cells.keys().copied().filter(|_| goal == Goal::Escape).collect();
        exits.retain(|&at| at != post && at.neighbors().iter().any(|next| !canvas.cells.contains_key(next)));
        exits.sort_by_key(|&at| (at.distance(post), at));
        exits.truncate(EXITS - 1);
        for &exit in &exits {
            canvas.force(exit, DEFAULT_TERRAIN);
        }
        if goal != Goal::Rout {
            canvas.force(post, if goal == Goal::Escape { DEFAULT_TERRAIN } else { "fort" });
            canvas.name(post, POST, None);
        }
        (post, exits)
    }

    fn camped(&self, mut canvas: Canvas, posts: &[Hex], front: Hex) -> Canvas {
        for (&at, unit) in posts.iter().zip(self.squad) {
            canvas.put(at, UnitSpec { facing: Some(at.toward(front)), ..unit.clone() });
        }
        canvas
    }

    /// A map carries all that the usual tables lack, so that it can be played by itself.
    fn add_entries(&self, map: &mut Scenario) {
        map.terrains.extend(self.ground_of_the_act());
        let is_borne = |one: &Trait| {
            self.squad.iter().flat_map(|unit| unit.stats.traits.iter().flatten()).any(|name| name.0 == one.name)
        };
        for reward in self.rules.rewards.iter().filter(|reward| reward.traits.iter().any(is_borne)) {
            map.traits.extend(reward.traits.iter().cloned());
            map.statuses.extend(reward.statuses.iter().cloned());
        }
    }

    fn ground_of_the_act(&self) -> Option<Terrain> {
        let color = self.rules.campaign.act_at(self.plan.depth)?.0.color?;
        let plain = self.rules.tables.terrains().iter().find(|terrain| terrain.name == DEFAULT_TERRAIN)?;
        Some(Terrain { color: Some(color), ..plain.clone() })
    }
}

fn objective(goal: Goal, turns: u32, leader: String) -> Objective<Place> {
    match goal {
        Goal::Rout => Objective::Rout,
        Goal::Seize => Objective::Seize(Place::Key(POST.into())),
        Goal::Escape => Objective::Escape(Place::Key(POST.into())),
        Goal::Survive => Objective::Survive(turns),
        Goal::Defeat => Objective::Defeat(leader),
    }
}

/// The whole turns that the slowest unit needs to reach the farthest of `goals`, if each can reach all.
fn turns_to_walk(board: &Board, goals: &[Hex]) -> Option<u32> {
    board.units().try_fold(0, |slowest, (at, unit)| {
        let (mover, points) = (board.mover(unit), unit.stats.move_points);
        let costs = board.space().cost_map([at], |step| mover.over_ground(step).filter(|&cost| cost <= points));
        goals.iter().try_fold(slowest, |most, &goal| Some(costs.cost(goal)?.div_ceil(points.max(1).into()).max(most)))
    })
}

impl From<Vec<Fault>> for GenerateError {
    fn from(faults: Vec<Fault>) -> Self {
        Self(first_fault(faults))
    }
}

fn first_fault(faults: Vec<Fault>) -> String {
    faults.into_iter().next().map(|fault| fault.message).unwrap_or_default()
}
