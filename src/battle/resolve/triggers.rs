//! Firing the triggers that the queued happenings set off: a map's, a trait's and a status's alike.

use std::sync::Arc;

use super::cause::{Cause, Happening, Origin};
use super::resolver::Resolver;
use crate::battle::plot::{self, Cue};
use crate::battle::{Event, Unit};
use crate::content::{Facts, Moment, Team, Trigger};
use crate::data::same_name;
use crate::hex::Hex;
use crate::space::TokenId;

impl Resolver<'_> {
    /// Fires triggers until nothing waits.
    pub(super) fn settle(&mut self) {
        let outer = self.depth;
        while let Some((happening, depth)) = self.queue.pop_front() {
            self.depth = depth + 1;
            match happening {
                Happening::TurnStart(id) => self.fire_borne(id, &Moment::TurnStart, id, None, Facts::NONE),
                Happening::Killed { killer, at } => {
                    self.fire_borne(killer, &Moment::Kills, killer, Some(at), Facts::NONE);
                }
                Happening::Hit { attacker, target, facts } => {
                    self.fire_borne(attacker, &Moment::Hits, target, None, facts);
                    self.fire_borne(target, &Moment::IsHit, attacker, None, facts);
                }
                Happening::Stepped { lookout, mover } => {
                    if self.living(Some(mover)).is_some() {
                        self.walker = Some(mover);
                        self.fire_borne(lookout, &Moment::EnemySteps, mover, None, Facts::NONE);
                        self.walker = None;
                    }
                }
                in_the_story => self.fire_story(&in_the_story),
            }
        }
        self.depth = outer;
    }

    /// Does something, and settles what that alone sets off. Whatever waited before still waits.
    pub(super) fn settling(&mut self, step: impl FnOnce(&mut Self)) {
        let earlier = std::mem::take(&mut self.queue);
        step(self);
        self.settle();
        self.queue = earlier;
    }

    /// Whether a trigger's filter lets a subject through.
    fn admits(&self, trigger: &Trigger, subject: Option<TokenId>, facts: Facts<'_>) -> bool {
        let unit = subject.and_then(|id| self.board().space.token(id)).map(|(_, unit)| unit);
        plot::admits(trigger, unit, Facts { flags: self.battle.plot.as_ref().map(|plot| &plot.flags), ..facts })
    }

    /// Fires the triggers of a bearer's statuses, and then those of its traits.
    fn fire_borne(&mut self, bearer: TokenId, moment: &Moment, subject: TokenId, place: Option<Hex>, facts: Facts<'_>) {
        let Some((_, unit)) = self.living(Some(bearer)).filter(|(_, unit)| unit.stats.knacks.has_triggers) else {
            return;
        };
        let (setup, unit) = (Arc::clone(&self.board().setup), unit.clone());
        let statuses =
            unit.statuses().iter().map(|&(entry, _)| (Origin::Status(entry), &setup.tables.statuses()[entry].triggers));
        let traits =
            unit.stats.traits.iter().map(|entry| (Origin::Trait(entry), &setup.tables.traits()[entry].triggers));
        for (origin, triggers) in statuses.chain(traits) {
            for trigger in triggers.iter().filter(|trigger| trigger.when == *moment) {
                if self.living(Some(bearer)).is_some() && self.admits(trigger, Some(subject), facts) {
                    let place = place.or_else(|| self.board().space.token(subject).map(|(at, _)| at));
                    self.enact_all(
                        &trigger.then,
                        Cause { origin, source: Some(bearer), subject: Some(subject), place },
                    );
                }
            }
        }
    }

    fn fire_story(&mut self, happening: &Happening) {
        let Some(cues) = self.battle.plot.as_ref().map(|plot| Arc::clone(&plot.cues)) else { return };
        let subject = match *happening {
            Happening::Finished(id) | Happening::Wounded(id) | Happening::Seen(id) => Some(id),
            Happening::Died { killer, .. } => killer,
            _ => None,
        };
        for (index, cue) in cues.iter().enumerate() {
            let is_spent = self.battle.plot.as_ref().is_none_or(|plot| plot.is_spent(index));
            if !is_spent
                && self.is_moment(cue, happening, self.living(subject))
                && self.admits(&cue.trigger, subject, Facts::NONE)
                && !self.is_past_limits()
            {
                let place = if let Happening::Died { at, .. } = *happening {
                    Some(at)
                } else {
                    self.living(subject).map(|(at, _)| at)
                };
                self.emit(Event::Fired { trigger: index });
                self.enact_all(&cue.trigger.then, Cause { origin: Origin::Story, source: subject, subject, place });
            }
        }
    }

    fn is_moment(&self, cue: &Cue, happening: &Happening, subject: Option<(Hex, &Unit)>) -> bool {
        match (&cue.trigger.when, happening, subject) {
            (Moment::Start, Happening::Start, _)
            | (Moment::Won, Happening::Won, _)
            | (Moment::AnyTurn, Happening::Turn(_), _) => true,
            (Moment::Turn(wanted), Happening::Turn(turn), _) => wanted == turn,
            (Moment::Visit(_), Happening::Finished(_), Some((at, unit))) => {
                unit.team == Team::Player && cue.cells.binary_search(&at).is_ok()
            }
            (Moment::Talk(speaker, listener), Happening::Finished(_), Some((at, unit))) => {
                unit.is_named(speaker)
                    && at
                        .neighbors()
                        .into_iter()
                        .filter_map(|cell| self.unit(cell))
                        .any(|other| other.is_named(listener))
            }
            (Moment::Dies(wanted), Happening::Died { name, .. }, _) => same_name(wanted, name),
            (Moment::Wounded(name), Happening::Wounded(_), Some((_, unit)))
            | (Moment::Seen(name), Happening::Seen(_), Some((_, unit))) => unit.is_named(name),
            _ => false,
        }
    }
}
