//! What a map's triggers could do for the player, so that a warning does not call a goal unreachable when a gate opens.

use crate::battle::prospects::Prospects;
use crate::battle::{Battle, Board, Event, Unit};
use crate::content::{Condition, Costs, Effect, Moment, MoveType, Objective, OrdersSpec, Place, Team, Trigger};
use crate::data::{Faults, Segment};
use crate::hex::Hex;

/// How many times the triggers are gone through, and how many changes of ground are followed. Each floods the map.
const MOST_ROUNDS: usize = 8;
const MOST_PAINTS: usize = 32;

pub(super) struct Hopes<'a> {
    /// The board at the start, and then after each round of the triggers that could have fired on the one before.
    pub boards: Vec<Board>,
    /// Each trigger, with whether it could fire.
    triggers: Vec<(&'a Trigger, bool)>,
    /// Whether a trigger could win the battle or change its objective, or there are too many to tell.
    pub has_another_ending: bool,
}

impl<'a> Hopes<'a> {
    pub fn of(start: &'a Battle) -> Self {
        let triggers = start.plot.iter().flat_map(|plot| plot.cues.iter()).map(|cue| (&cue.trigger, false)).collect();
        let mut hopes = Self { boards: vec![start.board.clone()], triggers, has_another_ending: false };
        let (mut battle, mut paints) = (start.clone(), 0);
        for round in 1.. {
            let ready = hopes.ready(&battle);
            if ready.is_empty() {
                break;
            }
            for place in ready {
                hopes.triggers[place].1 = true;
                for effect in hopes.triggers[place].0.effects() {
                    paints += usize::from(matches!(effect, Effect::Paint { .. }));
                    if round > MOST_ROUNDS || paints > MOST_PAINTS {
                        hopes.triggers.iter_mut().for_each(|(_, could_fire)| *could_fire = true);
                        return Self { has_another_ending: true, ..hopes };
                    }
                    // Only `Won` needs the objective to have been met first.
                    hopes.has_another_ending |= matches!(effect, Effect::Win(_) | Effect::Objective(_))
                        && hopes.triggers[place].0.when != Moment::Won;
                    for event in help_from(effect, &battle.board) {
                        battle.apply(&event).ok();
                    }
                }
            }
            hopes.boards.push(battle.board.clone());
        }
        hopes
    }

    /// The triggers that have not fired and now could. Only a visit and a flag are ever ruled out.
    fn ready(&self, battle: &Battle) -> Vec<usize> {
        let waiting = || (0..self.triggers.len()).filter(|&place| !self.triggers[place].1);
        let asks_for_a_visit = waiting().any(|place| matches!(self.triggers[place].0.when, Moment::Visit(_)));
        let prospects = asks_for_a_visit.then(|| Prospects::of_player(&battle.board)).flatten();
        let is_met = |condition: &Condition| !matches!(condition, Condition::Flag(flag) if !battle.flags().any(|set| crate::data::same_name(set, flag)));
        let could_come = |moment: &Moment| match (moment, &prospects) {
            (Moment::Visit(area), Some(prospects)) => area.cells().any(|cell| prospects.can_reach(cell)),
            (&Moment::Turn(turn), _) => battle.board.setup.turn_limit.is_none_or(|limit| turn <= limit),
            _ => true,
        };
        waiting()
            .filter(|&place| {
                could_come(&self.triggers[place].0.when) && self.triggers[place].0.conditions.iter().all(is_met)
            })
            .collect()
    }

    /// Whether the battle could be won without a blow at an enemy, by a trigger or by a trait or an ability.
    pub fn could_settle(&self, enemy: &Unit) -> bool {
        let has_means = |board: &Board| {
            board.units().any(|(_, unit)| !unit.stats.abilities.is_empty() && board.could_change_the_odds(unit))
        };
        let removes = |effect: &Effect| match effect {
            Effect::Join(name) => enemy.is_named(name),
            Effect::Hurt(_)
            | Effect::Status(_)
            | Effect::Pull(_)
            | Effect::Push(_)
            | Effect::Swap
            | Effect::Give(_) => true,
            _ => false,
        };
        self.has_another_ending
            || self.boards.iter().any(has_means)
            || self
                .triggers
                .iter()
                .filter(|(_, could_fire)| *could_fire)
                .flat_map(|(trigger, _)| trigger.effects())
                .any(removes)
    }

    /// Warns of triggers that can never fire, and of a rout that can never end.
    pub fn lint_triggers(&self, warnings: &mut Faults) {
        let Some(setup) = self.boards.first().map(Board::setup) else { return };
        for (index, &(trigger, could_fire)) in self.triggers.iter().enumerate() {
            let place = [Segment::Field("triggers"), Segment::Index(index), Segment::Field("when")];
            let is_endless = trigger.when == Moment::AnyTurn
                && trigger.repeat
                && trigger.conditions.is_empty()
                && trigger.arrivals().any(|unit| unit.team == Team::Enemy);
            if !could_fire {
                let cause = match trigger.when {
                    Moment::Turn(turn) if setup.turn_limit.is_some_and(|limit| limit < turn) => {
                        "the turn limit comes first"
                    }
                    Moment::Visit(_) if trigger.conditions.is_empty() => "no unit of the player can get there",
                    Moment::Visit(_) => "no unit of the player can get there with its flags set",
                    _ => "its flags are never set",
                };
                warnings.refuse(&place, format!("this trigger can never fire: {cause}"));
            } else if is_endless
                && setup.objective == Objective::Rout
                && setup.turn_limit.is_none()
                && !self.has_another_ending
            {
                warnings.refuse(&place, "the objective cannot be reached: more enemies are due on every turn");
            }
        }
    }
}

/// The events of an effect that could open a way.
fn help_from(effect: &Effect, board: &Board) -> Vec<Event> {
    let own = board.units_of(Team::Player);
    match effect {
        Effect::Paint { at: Some(area), terrain, height } => {
            // A gate that shuts again was open for a while, so what would bar a way is left unpainted.
            let new = terrain.as_deref().and_then(|name| board.setup().tables.field_named(name));
            let bars = |&cell: &Hex| {
                let costs = board.terrain(cell).zip(new).map(|(old, new)| (old.cost, board.terrain_of(new).cost));
                costs.is_some_and(|(old, new)| {
                    let enters = |costs: Costs| MoveType::ALL.map(|way| costs.of(way).is_some());
                    enters(old) != enters(new) && enters(old).into_iter().zip(enters(new)).all(|(was, is)| was || !is)
                })
            };
            vec![Event::Painted {
                cells: area.cells().filter(|cell| !bars(cell)).collect(),
                terrain: terrain.as_deref().map(Box::from),
                height: *height,
            }]
        }
        Effect::Unfence { between: (a, b) } => {
            a.cell().zip(b.cell()).map(|between| Event::Fenced { between, up: false }).into_iter().collect()
        }
        Effect::Set(flag) => vec![Event::Flagged { flag: flag.clone(), set: true }],
        Effect::Join(name) => board
            .units_of(Team::Enemy)
            .filter(|(_, unit)| unit.is_named(name))
            .map(|(at, _)| Event::Joined { at })
            .collect(),
        Effect::Orders(_) => own.map(|(at, _)| Event::Ordered { at, orders: OrdersSpec::Hunt }).collect(),
        Effect::Spawn(units) => {
            let friends = units.iter().filter(|unit| unit.team == Team::Player);
            friends
                .filter_map(|unit| {
                    Some(Event::Spawned {
                        at: unit.at.as_ref().and_then(Place::cell)?,
                        unit: Box::new(unit.clone()),
                        spent: false,
                    })
                })
                .collect()
        }
        _ => Vec::new(),
    }
}
