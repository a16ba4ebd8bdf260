//! A move, step by step, through whatever the mover did not know of.

use super::cause::{Happening, Origin};
use super::resolver::Resolver;
use crate::battle::{Board, Event, Halt, Stance, Unit};
use crate::content::{EdgeKind, Effect, Ornament, Team};
use crate::hex::Hex;
use crate::space::TokenId;

/// What ends a move before its goal.
enum Obstacle {
    Enemy { at: Hex, cause: Halt },
    Trap { between: (Hex, Hex), damage: u16 },
}

impl Resolver<'_> {
    pub(super) fn march(&mut self, route: &[Hex]) {
        let Some(mover) = route.first().and_then(|&start| self.unit(start)).cloned() else { return };
        let (steps, obstacle) = self.clear_steps(&mover, route);
        let (route, id) = (&route[..=steps], self.id(route[0]));
        let lookouts: Vec<TokenId> =
            self.board().lookouts(&mover, route[0]).filter_map(|post| self.id(post.at)).collect();
        // The mover can stand only on a free cell, so what happens while it passes an ally waits for the next one.
        let (mut stood, mut pending, mut noticed) = (0, Vec::new(), false);
        for (place, step) in (1..).zip(route.windows(2)) {
            let (from, to) = (step[0], step[1]);
            for event in self.sightings(&mover, to, from.toward(to)).into_iter().chain(self.texts(&mover, from, to)) {
                if !pending.contains(&event) || matches!(event, Event::Told { .. }) {
                    pending.push(event);
                }
            }
            let hidden = self.unit(route[stood]).is_some_and(|unit| !unit.known);
            noticed |= hidden && self.battle.is_seen_by(mover.team.other(), to);
            let covers = |&lookout: &TokenId| {
                self.living(Some(lookout)).is_some_and(|(at, unit)| self.board().covers(Stance::new(unit, at), to))
            };
            let watchers: Vec<TokenId> = lookouts.iter().copied().filter(covers).collect();
            let eventful = noticed
                || !pending.is_empty()
                || !watchers.is_empty()
                || self.battle.board.space.ornaments_at(to).next().is_some();
            if self.unit(to).is_none() && (eventful || place == steps) {
                self.emit(Event::Moved { path: route[stood..=place].to_vec() });
                stood = place;
                if std::mem::take(&mut noticed) {
                    self.reveal(to);
                }
                pending.drain(..).for_each(|event| self.emit(event));
                if self.survives_entering(to) {
                    self.run_the_gauntlet(to, watchers);
                }
                if self.id(to) != id {
                    return;
                }
            }
        }
        let at = route[steps];
        match obstacle {
            None if steps == 0 => self.emit(Event::Moved { path: vec![at] }),
            None => {}
            Some(Obstacle::Enemy { at: enemy, cause }) => {
                self.reveal(enemy);
                self.emit(Event::Halted { at, cause });
            }
            Some(Obstacle::Trap { between, damage }) => {
                // Whoever laid it sees it go, and so knows who is there.
                if self.secrets(between.0, between.1).iter().any(|trap| trap.is_laid_by(self.board().to_move().other()))
                {
                    self.reveal(at);
                }
                self.emit(Event::Sprung { at, between });
                self.emit(Event::Halted { at, cause: Halt::Trap });
                self.befall(at, Origin::Trap, &Effect::Hurt(damage));
            }
        }
    }

    /// Each of the `watchers` answers the step of the unit on `at`, in reading order.
    fn run_the_gauntlet(&mut self, at: Hex, mut watchers: Vec<TokenId>) {
        watchers.sort_by_key(|&lookout| self.cell_of(lookout));
        for lookout in watchers {
            let Some(mover) = self.id(at) else { return };
            self.settling(|this| this.note(Happening::Stepped { lookout, mover }));
        }
    }

    /// How many steps of the route end on a free cell before anything stops the mover, and what does.
    fn clear_steps(&self, mover: &Unit, route: &[Hex]) -> (usize, Option<Obstacle>) {
        let mut last_free = 0;
        for (place, step) in (1..).zip(route.windows(2)) {
            let (from, to) = (step[0], step[1]);
            let holds = |at: &Hex| {
                self.unit(*at).is_some_and(|unit| Board::controlled(unit, *at, mover).any(|cell| cell == from))
            };
            let trap =
                self.trap_between(mover.team, from, to).map(|damage| Obstacle::Trap { between: (from, to), damage });
            let holder = (place > 1 && self.is_foggy()).then(|| from.neighbors().into_iter().find(holds));
            let control = holder.flatten().map(|at| Obstacle::Enemy { at, cause: Halt::Control });
            let blocker = self.unit(to).filter(|unit| unit.team != mover.team);
            let ambush = blocker.map(|_| Obstacle::Enemy { at: to, cause: Halt::Ambush });
            if let Some(obstacle) = control.or(ambush).or(trap) {
                return (last_free, Some(obstacle));
            }
            if self.unit(to).is_none() {
                last_free = place;
            }
        }
        (last_free, None)
    }

    fn secrets(&self, from: Hex, to: Hex) -> &[EdgeKind] {
        self.battle.secrets.things_between(from, to)
    }

    /// The damage of the first trap on an edge that a unit of `team` would spring.
    pub(super) fn trap_between(&self, team: Team, from: Hex, to: Hex) -> Option<u16> {
        self.secrets(from, to).iter().find_map(|secret| secret.harm_to(team))
    }

    fn texts(&self, mover: &Unit, from: Hex, to: Hex) -> impl Iterator<Item = Event> {
        let secrets = if mover.team == Team::Player { self.secrets(from, to) } else { &[] };
        secrets.iter().filter_map(move |secret| match secret {
            EdgeKind::Text { text } => Some(Event::Told { between: (from, to), text: text.clone() }),
            _ => None,
        })
    }

    pub(super) fn survives_entering(&mut self, at: Hex) -> bool {
        let damage = self.battle.board.spikes(at);
        if damage > 0 {
            self.befall(at, Origin::Spikes, &Effect::Hurt(damage));
            if self.unit(at).is_none() {
                return false;
            }
        }
        let ornaments: Vec<Ornament> =
            self.battle.board.space.ornaments_at(at).map(|(_, ornament)| *ornament).collect();
        for ornament in ornaments {
            if let Ornament::Potion { heal } = ornament {
                self.befall(at, Origin::Potion, &Effect::Heal(heal));
            }
        }
        true
    }
}
