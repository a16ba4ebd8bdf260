//! Checking a map's triggers, and writing every cell in them as coordinates.

use std::collections::BTreeSet;

use super::site::Site;
use crate::content::{
    Area, Condition, Effect, MAX_AREA, MAX_UNITS, Moment, Objective, Place, Trigger, Turning, UnitSpec, Whom,
};
use crate::data::{Fault, Segment, folded, nth, under};
use crate::hex::{Hex, Hexagon};

/// The most cells in all the areas of a map together.
const MAX_CELLS: usize = 1_000_000;

pub(super) struct Script<'s, 'a> {
    site: &'s mut Site<'a>,
    /// The flags that are set at the start or by some trigger, in lower case.
    flags: BTreeSet<String>,
    cells: usize,
    arrivals: usize,
}

/// What the effects at some point of a trigger have to work on.
#[derive(Clone, Copy)]
struct Scope {
    has_source: bool,
    has_subject: bool,
    /// Whether the subject can be another unit than the source.
    has_pair: bool,
}

impl<'s, 'a> Script<'s, 'a> {
    pub fn new(site: &'s mut Site<'a>) -> Self {
        let set = |effect: &Effect| if let Effect::Set(flag) = effect { Some(folded(flag)) } else { None };
        let by_triggers = site.scenario.triggers.iter().flat_map(Trigger::effects).filter_map(set);
        let flags = by_triggers.chain(site.scenario.flags.iter().map(|flag| folded(flag))).collect();
        Self { site, flags, cells: 0, arrivals: 0 }
    }

    pub fn triggers(&mut self) -> Vec<Trigger> {
        let (triggers, place) =
            (&self.site.scenario.triggers, |index| [Segment::Field("triggers"), Segment::Index(index)]);
        triggers.iter().enumerate().map(|(index, trigger)| self.trigger(trigger, &place(index))).collect()
    }

    /// The cells of one of the map's own fields, in reading order.
    pub fn cells_of(&mut self, area: Option<&Area>, field: &'static str) -> Vec<Hex> {
        area.map(|area| self.area(area, &[Segment::Field(field)]).cells().collect()).unwrap_or_default()
    }

    fn object(&mut self, place: &[Segment], message: &str, help: &str) {
        self.site.objections.add(place, |place| Fault::new(place, message).help(help));
    }

    fn trigger(&mut self, trigger: &Trigger, place: &[Segment]) -> Trigger {
        let when = self.moment(&trigger.when, &under(place, "when"));
        let has_unit = !matches!(when, Moment::Start | Moment::Turn(_) | Moment::AnyTurn | Moment::Won);
        if let Some(name) = &trigger.by {
            self.site.check_name(name, &under(place, "by"));
            if matches!(when, Moment::Visit(_)) && self.site.is_always_an_enemy(name) {
                self.object(
                    &under(place, "by"),
                    "only the player's units visit, so this would never fire",
                    "name one of those",
                );
            }
            if !has_unit {
                self.object(
                    &under(place, "by"),
                    "no unit sets this trigger off, so it would never fire",
                    "leave `by` out",
                );
            }
        }
        for (index, condition) in trigger.conditions.iter().enumerate() {
            self.condition(condition, has_unit, &nth(&under(place, "if"), index));
        }
        for effect in trigger.effects() {
            if let (&Moment::Turn(now), &Effect::Objective(Objective::Survive(last))) = (&when, effect)
                && last < now
            {
                let message = format!("turn {last} is over before this trigger fires in turn {now}");
                self.object(&under(place, "then"), &message, "`Survive(N)` is won when turn N of the battle ends");
            }
        }
        let scope = Scope { has_source: has_unit, has_subject: has_unit, has_pair: false };
        Trigger { when, then: self.effects(&trigger.then, scope, &under(place, "then")), ..trigger.clone() }
    }

    fn moment(&mut self, moment: &Moment, place: &[Segment]) -> Moment {
        match moment {
            Moment::Visit(area) => return Moment::Visit(self.area(area, &nth(place, 0))),
            Moment::Talk(speaker, listener) => {
                self.site.check_name(speaker, &nth(place, 0));
                self.site.check_name(listener, &nth(place, 1));
            }
            Moment::Dies(name) | Moment::Wounded(name) | Moment::Seen(name) => {
                self.site.check_name(name, &nth(place, 0));
            }
            Moment::TurnStart | Moment::Hits | Moment::IsHit | Moment::Kills | Moment::EnemySteps => {
                self.object(
                    place,
                    "this moment is for a trait or a status",
                    "for every turn of a map, write `AnyTurn` with `repeat: true`",
                );
            }
            Moment::Start | Moment::Turn(_) | Moment::AnyTurn | Moment::Won => {}
        }
        moment.clone()
    }

    fn condition(&mut self, condition: &Condition, has_unit: bool, place: &[Segment]) {
        match condition {
            Condition::Not(inner) => self.condition(inner, has_unit, &nth(place, 0)),
            Condition::Flag(flag) => self.check_flag(flag, &nth(place, 0)),
            Condition::Wounded | Condition::Against(_) if has_unit => {}
            Condition::Wounded | Condition::Against(_) => {
                self.object(place, "no unit sets this trigger off", "here only `Flag` can be asked");
            }
            _ => self.object(
                place,
                "this condition is about a blow",
                "a map's trigger can ask `Flag`, `Wounded` and `Against`",
            ),
        }
    }

    fn check_flag(&mut self, flag: &str, place: &[Segment]) {
        if !self.flags.contains(&folded(flag)) {
            let known = self.flags.iter().map(String::as_str);
            self.site.objections.add(place, |place| {
                let unknown = Fault::unknown(place, "flag", flag, known);
                Fault { message: format!("{}: no trigger sets it", unknown.message), ..unknown }
            });
        }
    }

    fn effects(&mut self, effects: &[Effect], scope: Scope, place: &[Segment]) -> Vec<Effect> {
        effects.iter().enumerate().map(|(index, effect)| self.effect(effect, scope, &nth(place, index))).collect()
    }

    fn effect(&mut self, effect: &Effect, scope: Scope, place: &[Segment]) -> Effect {
        let first = nth(place, 0);
        self.site.tables.check_effect_names(effect, place, &mut self.site.faults);
        self.check_scope(effect, scope, place);
        match effect {
            Effect::To(whom, inner) => {
                let inside = Scope { has_subject: true, has_pair: scope.has_source && *whom != Whom::Source, ..scope };
                Effect::To(self.whom(whom, &first), self.effects(inner, inside, &nth(place, 1)))
            }
            Effect::Spawn(units) => Effect::Spawn(
                units
                    .iter()
                    .enumerate()
                    .flat_map(|(index, unit)| self.arrival(unit, scope, &nth(&first, index)))
                    .collect(),
            ),
            Effect::Paint { at, terrain, height } => Effect::Paint {
                at: at.as_ref().map(|area| self.area(area, &under(place, "at"))),
                terrain: terrain.clone(),
                height: *height,
            },
            Effect::Fence { between } => Effect::Fence { between: self.between(between, place) },
            Effect::Unfence { between } => Effect::Unfence { between: self.between(between, place) },
            Effect::Orders(orders) => Effect::Orders(self.site.orders(orders, &first)),
            Effect::Objective(objective) => Effect::Objective(
                self.site.objective(objective, &first).with_cell(|&at| Some(Place::At(at))).unwrap_or(Objective::Rout),
            ),
            Effect::Join(name) => {
                self.site.check_name(name, &first);
                effect.clone()
            }
            Effect::Clear(flag) => {
                self.check_flag(flag, &first);
                effect.clone()
            }
            _ => effect.clone(),
        }
    }

    /// An effect with nobody to act on would do nothing, in silence.
    fn check_scope(&mut self, effect: &Effect, scope: Scope, place: &[Segment]) {
        const CHOOSE: &str = "say whom it is for, as in `To(Named(\"Elin\"), [...])` or `To(Team(Player), [...])`";
        match effect {
            Effect::To(whom, _) if (*whom == Whom::Source || whom.radius().is_some()) && !scope.has_source => {
                self.object(&nth(place, 0), "no unit sets this trigger off, so it has no source", CHOOSE);
            }
            Effect::Strike
            | Effect::Push(_)
            | Effect::Pull(_)
            | Effect::Swap
            | Effect::Pass
            | Effect::Turn(Turning::Toward | Turning::Away)
                if !scope.has_pair =>
            {
                self.object(
                    place,
                    "this effect needs two units: the one that sets the trigger off, and another",
                    if scope.has_source {
                        CHOOSE
                    } else {
                        "use a moment that a unit sets off, such as `Visit` or `Talk`"
                    },
                );
            }
            Effect::Hurt(_)
            | Effect::Heal(_)
            | Effect::Turn(_)
            | Effect::Status(_)
            | Effect::Cure(_)
            | Effect::Ready
            | Effect::Again
            | Effect::Give(_)
            | Effect::Orders(_)
                if !scope.has_subject =>
            {
                self.object(place, "no unit sets this trigger off, so this effect has nobody to act on", CHOOSE);
            }
            Effect::Paint { at: None, .. } if !scope.has_subject => {
                self.object(place, "this `Paint` lacks the field `at`", "give it one, such as `at: (0, 0)`");
            }
            _ => {}
        }
    }

    fn whom(&mut self, whom: &Whom, place: &[Segment]) -> Whom {
        match whom {
            Whom::In(area) => return Whom::In(self.area(area, &nth(place, 0))),
            Whom::Named(name) => self.site.check_name(name, &nth(place, 0)),
            _ => {}
        }
        whom.clone()
    }

    fn between(&mut self, cells: &(Place, Place), place: &[Segment]) -> (Place, Place) {
        self.site
            .edge(cells, &under(place, "between"))
            .map_or_else(|| cells.clone(), |edge| edge.cells().map(Place::At).into())
    }

    fn area(&mut self, area: &Area, place: &[Segment]) -> Area {
        let mut cells = BTreeSet::new();
        match area {
            _ if self.cells > MAX_CELLS => {}
            Area::One(cell) => cells.extend(self.site.cells(cell, place)),
            Area::List(list) => {
                let mut listed = 0;
                for (index, cell) in list.iter().enumerate() {
                    let more = if listed > MAX_CELLS { Vec::new() } else { self.site.cells(cell, &nth(place, index)) };
                    listed += more.len();
                    cells.extend(more);
                }
                self.cells += listed - cells.len();
            }
            Area::Disc(disc) => {
                let around = self.site.cell(&disc.around, &under(place, "around"));
                let is_on_map =
                    |cell: &Hex| self.site.space.as_ref().is_some_and(|space| space.ground().contains(*cell));
                cells.extend(
                    around.into_iter().flat_map(|center| Hexagon::around(center, disc.radius)).filter(is_on_map),
                );
            }
        }
        self.cells += cells.len();
        if cells.len() > MAX_AREA {
            self.site.faults.refuse(place, "this area is past the limit of 10,000 cells");
        } else if self.cells > MAX_CELLS {
            self.site.faults.refuse(
                &[Segment::Field("triggers")],
                "the triggers' areas are past the limit of a million cells in all",
            );
        }
        Area::List(cells.into_iter().map(Place::At).collect())
    }

    /// One unit for each cell that its place stands for.
    fn arrival(&mut self, unit: &UnitSpec, scope: Scope, place: &[Segment]) -> Vec<UnitSpec> {
        let unit = self.site.unit(unit, place);
        if unit.at.is_none() && !scope.has_subject {
            self.site.objections.refuse(place, "this unit lacks the field `at`, such as `at: (0, 0)`");
        }
        let cells = unit
            .at
            .as_ref()
            .filter(|_| self.arrivals <= MAX_UNITS)
            .map(|cell| self.site.cells(cell, &under(place, "at")));
        self.arrivals += cells.as_ref().map_or(1, Vec::len);
        if self.arrivals > MAX_UNITS {
            self.site
                .faults
                .refuse(&[Segment::Field("triggers")], "the triggers bring more than the limit of 5,000 units");
            return Vec::new();
        }
        let placed = |at: Hex| UnitSpec { at: Some(Place::At(at)), ..unit.clone() };
        cells.map_or_else(|| vec![unit.clone()], |cells| cells.into_iter().map(placed).collect())
    }
}
