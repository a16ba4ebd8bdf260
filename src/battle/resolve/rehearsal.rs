//! Trying commands under the real rules, with each die thrown both ways.

use super::resolver::Resolver;
use super::rig::{Die, Rig};
use crate::battle::{Battle, Command, Event, Refusal};

/// Only so many dice are thrown both ways. An attack and its counter cast two; only a storm of triggers casts more.
const MOST_DICE: usize = 8;
/// Once the ways so far have this many events, no more are tried.
const MOST_EVENTS: usize = 5_000;

/// One way that some commands could turn out.
pub(in crate::battle) struct Rehearsal {
    pub after: Battle,
    pub events: Vec<Event>,
    pub rig: Rig,
}

impl Battle {
    /// Every way that `commands` could turn out, the one in which every blow hits first. A die is also thrown as a
    /// miss only if it `matters`. The battle must hold no unit that is hidden from the side to move.
    pub(in crate::battle) fn rehearse(
        &self,
        commands: &[Command],
        rig: &Rig,
        matters: fn(Die) -> bool,
    ) -> Result<Vec<Rehearsal>, Refusal> {
        let (mut done, mut waiting) = (Vec::new(), vec![rig.clone()]);
        let mut events = 0;
        while let Some(next) = waiting.pop().filter(|_| events < MOST_EVENTS) {
            let mut rehearsal = self.rehearse_once(commands, next)?;
            events += rehearsal.events.len();
            let Rig { misses, dice, .. } = &mut rehearsal.rig;
            dice.truncate(MOST_DICE);
            let undecided = misses.last().map_or(0, |last| last + 1)..dice.len();
            for die in undecided.rev().filter(|&die| matters(dice[die])) {
                waiting.push(Rig { misses: misses.iter().copied().chain([die]).collect(), ..rig.clone() });
            }
            done.push(rehearsal);
        }
        Ok(done)
    }

    fn rehearse_once(&self, commands: &[Command], mut rig: Rig) -> Result<Rehearsal, Refusal> {
        let (mut after, before) = (self.clone(), rig.tally.net);
        let events = after.play_rigged(commands, &mut rig)?;
        let is_a_deed =
            |event: &Event| matches!(event, Event::Struck { .. } | Event::Used { .. } | Event::Unleashed { .. });
        rig.tally.attackers += usize::from(rig.tally.net > before && events.iter().any(is_a_deed));
        Ok(Rehearsal { after, events, rig })
    }

    /// Carries out one unit's commands, or the end of a turn, with a rig in place of the dice and the fog.
    pub(in crate::battle) fn play_rigged(
        &mut self,
        commands: &[Command],
        rig: &mut Rig,
    ) -> Result<Vec<Event>, Refusal> {
        let mut resolver = Resolver::new(self, Some(rig));
        for (place, &command) in commands.iter().enumerate() {
            match resolver.board().admit(command) {
                Ok(route) => resolver.carry_out(command, &route),
                // The unit fell on the way there.
                Err(Refusal::NoUnit(_) | Refusal::Over) if place > 0 => break,
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(resolver.events)
    }
}
