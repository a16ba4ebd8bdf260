//! Carrying out one effect. To add an effect, give `Effect` a variant and `enact` an arm.

use super::cause::{Cause, Origin};
use super::resolver::{MAX_CHAIN, MAX_EFFECTS, Resolver};
use crate::battle::{Cure, Ending, Event, Harm, Orders, Progress, Stance, Unit};
use crate::content::{Effect, OrdersSpec, Team, Turning, Whom};
use crate::hex::Hex;
use crate::space::TokenId;

fn weight(effect: &Effect) -> u32 {
    match effect {
        Effect::Paint { .. } => 1_000,
        Effect::Spawn(units) => u32::try_from(10 * units.len()).unwrap_or(u32::MAX),
        _ => 1,
    }
}

impl Resolver<'_> {
    pub(super) fn enact_all(&mut self, effects: &[Effect], cause: Cause) {
        for effect in effects {
            self.effort = self.effort.saturating_add(weight(effect));
            if cause.origin != Origin::Deed && self.is_past_limits() {
                return;
            }
            self.enact(effect, cause);
        }
    }

    /// Whether triggers have gone on too long. The first time that they have, the players are told.
    pub(super) fn is_past_limits(&mut self) -> bool {
        let is_past = self.depth > MAX_CHAIN || self.effort > MAX_EFFECTS;
        if is_past && !std::mem::replace(&mut self.has_overrun, true) {
            self.emit(Event::Overran);
        }
        is_past
    }

    /// An effect of the ground on the unit that stands on `at`.
    pub(super) fn befall(&mut self, at: Hex, origin: Origin, effect: &Effect) {
        self.enact(effect, Cause { origin, source: None, subject: self.id(at), place: Some(at) });
    }

    pub(super) fn enact(&mut self, effect: &Effect, cause: Cause) {
        match effect {
            Effect::To(whom, effects) => {
                self.depth += 1;
                for id in self.chosen(whom, cause) {
                    self.enact_all(
                        effects,
                        Cause { subject: Some(id), place: self.cell_of(id).or(cause.place), ..cause },
                    );
                }
                self.depth -= 1;
            }
            Effect::Say { who, text } => {
                self.reveal_source(cause);
                self.emit(Event::Said { who: who.as_deref().map(Box::from), text: text.clone() });
            }
            Effect::Spawn(units) => units.iter().for_each(|unit| self.spawn(unit, cause.place)),
            Effect::Join(name) => self.join(name),
            Effect::Paint { at, terrain, height } => {
                self.reveal_source(cause);
                let cells =
                    at.as_ref().map_or_else(|| cause.place.into_iter().collect(), |area| area.cells().collect());
                self.paint(cells, terrain.as_deref(), *height);
            }
            Effect::Fence { between } => self.fence(between, true),
            Effect::Unfence { between } => self.fence(between, false),
            Effect::Set(flag) => self.flag(flag, true),
            Effect::Clear(flag) => self.flag(flag, false),
            Effect::Objective(objective) => self.task(objective),
            Effect::Win(text) => self.claim(Team::Player, Ending::Story, Some(text.clone())),
            Effect::Lose(text) => self.claim(Team::Enemy, Ending::Story, Some(text.clone())),
            on_a_unit => {
                if let Some((at, _)) = self.living(cause.subject) {
                    self.enact_on(at, on_a_unit, cause);
                }
            }
        }
    }

    /// Carries out an effect whose subject lives, and stands on `at`.
    fn enact_on(&mut self, at: Hex, effect: &Effect, cause: Cause) {
        let from = self.living(cause.source).map(|(from, _)| from).filter(|&from| from != at);
        let is_hostile =
            from.is_some_and(|from| self.unit(from).map(|unit| unit.team) != self.unit(at).map(|unit| unit.team));
        if let Some(from) = from.filter(|_| is_hostile && cause.origin != Origin::Story && *effect != Effect::Strike) {
            self.reveal_pair(from, at);
            self.alert(at);
        }
        let could_kill = matches!(effect, Effect::Hurt(_) | Effect::Push(_) | Effect::Pull(_) | Effect::Swap);
        if let Some(from) = from.filter(|_| could_kill && self.battle.ledger.doer.map(|(id, _)| id) != cause.source) {
            self.emit(Event::Credited { at: from });
        }
        match (effect, from) {
            (Effect::Strike, Some(from)) if self.walker == cause.subject => self.waylay(from, at),
            (Effect::Strike, Some(from)) => self.attack(from, at, cause.origin == Origin::Deed),
            (&Effect::Hurt(damage), _) => {
                self.emit(Event::Hurt { at, damage, cause: self.harm(cause.origin) });
                cause.subject.into_iter().for_each(|id| self.bury(id));
            }
            (&Effect::Heal(most), _) => {
                if let Some(amount) = self.unit(at).map(|unit| unit.wounds().min(most)).filter(|&amount| amount > 0) {
                    self.emit(Event::Healed { at, amount, cause: self.cure(cause.origin) });
                }
            }
            (&Effect::Push(cells), Some(from)) => self.drive(at, from.toward(at), cells, from),
            (&Effect::Pull(cells), Some(from)) => self.drive(at, at.toward(from), cells, from),
            (Effect::Swap, Some(from)) => self.swap(from, at),
            (Effect::Pass, Some(from)) => self.pass(from, at),
            (Effect::Turn(Turning::Toward), Some(from)) => self.face(at, at.toward(from)),
            (Effect::Turn(Turning::Away), Some(from)) => self.face(at, at.toward(from).opposite()),
            (Effect::Turn(Turning::Round), _) => {
                self.unit(at).map(|unit| unit.facing.opposite()).into_iter().for_each(|facing| self.face(at, facing));
            }
            (Effect::Status(name), _) => self.afflict(at, name),
            (Effect::Cure(name), _) => self.relieve(at, name),
            (Effect::Ready | Effect::Again, _) if cause.subject == self.actor => self.encore = Some(effect.clone()),
            (Effect::Ready | Effect::Again, _) => {
                let may = |unit: &Unit| {
                    unit.progress == Progress::Spent && !unit.readied && unit.team == self.board().to_move
                };
                if self.unit(at).is_some_and(may) {
                    self.emit(Event::Readied { at, stays: *effect == Effect::Again });
                }
            }
            (Effect::Give(gift), _) => {
                self.emit(Event::Gifted { at, gift: Box::new(gift.clone()) });
                self.look(at);
            }
            (Effect::Orders(OrdersSpec::Hunt), _) if self.unit(at).is_some_and(|unit| unit.orders.are_dormant()) => {
                self.alert(at);
            }
            (Effect::Orders(OrdersSpec::Hunt), _) if self.unit(at).is_some_and(|unit| unit.orders == Orders::Hunt) => {}
            (Effect::Orders(orders), _) => self.emit(Event::Ordered { at, orders: orders.clone() }),
            // The rest need a source that is another unit.
            _ => {}
        }
    }

    /// What a hidden unit says or does to the ground gives it away.
    fn reveal_source(&mut self, cause: Cause) {
        if let Some((at, _)) = self.living(cause.source).filter(|_| cause.origin != Origin::Story) {
            self.reveal(at);
        }
    }

    fn chosen(&self, whom: &Whom, cause: Cause) -> Vec<TokenId> {
        let near = |wanted: &dyn Fn(Stance<'_>, Stance<'_>) -> bool| {
            let Some(((own, source), place)) = self.living(cause.source).zip(cause.place) else { return Vec::new() };
            let is_chosen = |at: Hex, unit: &Unit| at != own && wanted(Stance::new(source, own), Stance::new(unit, at));
            self.ids_near(place, whom.radius().unwrap_or(0).into(), is_chosen)
        };
        match whom {
            Whom::Source => cause.source.into_iter().collect(),
            Whom::Foes(_) => near(&|source, other| source.unit.team != other.unit.team),
            Whom::Allies(_) => near(&|source, other| source.unit.team == other.unit.team),
            Whom::Onlookers(_) => {
                near(&|source, other| source.unit.team != other.unit.team && self.board().watches(other, source.at))
            }
            Whom::Everyone(_) => near(&|_, _| true),
            Whom::Named(name) => self.ids_where(|_, unit| unit.is_named(name)),
            Whom::Team(team) => self.ids_where(|_, unit| unit.team == *team),
            Whom::In(area) => area.cells().filter_map(|at| self.id(at)).collect(),
        }
    }

    fn harm(&self, origin: Origin) -> Harm {
        let tables = &self.board().setup.tables;
        match origin {
            Origin::Ability(place) => Harm::Named(tables.abilities()[place].name.clone()),
            Origin::Trait(place) => Harm::Named(tables.traits()[place].name.clone()),
            Origin::Status(place) => Harm::Named(tables.statuses()[place].name.clone()),
            Origin::Trap => Harm::Trap,
            Origin::Spikes => Harm::Spikes,
            Origin::Crash => Harm::Crash,
            Origin::Story | Origin::Deed | Origin::Terrain | Origin::Potion => Harm::Story,
        }
    }

    const fn cure(&self, origin: Origin) -> Cure {
        match origin {
            Origin::Deed | Origin::Ability(_) => Cure::Healer,
            Origin::Potion => Cure::Potion,
            Origin::Trait(_) | Origin::Status(_) if !self.is_dawn => Cure::Drain,
            Origin::Trait(_) | Origin::Status(_) | Origin::Terrain => Cure::Rest,
            Origin::Story | Origin::Trap | Origin::Spikes | Origin::Crash => Cure::Story,
        }
    }

    fn afflict(&mut self, at: Hex, name: &str) {
        let (board, tables) = (self.board(), &self.board().setup.tables);
        let Some((place, unit)) = tables.status_named(name).zip(self.unit(at)) else { return };
        let status = &tables.statuses()[place];
        let until = board.turns_begun(unit.team).saturating_add(status.turns);
        if !unit.statuses().contains(&(place, until)) {
            self.emit(Event::Afflicted { at, status: status.name.clone(), until });
            self.look(at);
        }
    }

    pub(super) fn relieve(&mut self, at: Hex, name: &str) {
        let tables = &self.board().setup.tables;
        let has =
            |place: &usize| self.unit(at).is_some_and(|unit| unit.statuses().iter().any(|(status, _)| status == place));
        if let Some(place) = tables.status_named(name).filter(has) {
            self.emit(Event::Cured { at, status: tables.statuses()[place].name.clone() });
            self.look(at);
        }
    }
}
