//! Trying commands under the real rules, with each die thrown both ways.

use smallvec::SmallVec;

use super::Resolver;
use crate::battle::{Battle, Blow, Command, Event, Refusal};
use crate::space::TokenId;

/// One die that a rehearsal cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::battle) struct Die {
    /// The chance of a hit, in percent.
    pub chance: u8,
    pub hit: bool,
    /// Whether a hit would kill.
    pub lethal: bool,
}

/// Stands in for the dice and the fog. Every blow hits, unless it is told to miss.
#[derive(Clone, Debug, Default)]
pub(in crate::battle) struct Rig {
    /// The dice that miss, by their order.
    misses: SmallVec<[usize; 2]>,
    /// A unit that stays on its feet whatever it takes, so that all the blows at it can be counted.
    pub(super) spared: Option<TokenId>,
    pub dice: SmallVec<[Die; 2]>,
    /// The terms of each attack and counter, in the order that they were struck.
    pub blows: SmallVec<[Blow; 2]>,
}

impl Rig {
    /// A roll that makes the next die fall as planned.
    pub(super) fn roll(&mut self, chance: u8, lethal: bool) -> u8 {
        let hit = !self.misses.contains(&self.dice.len());
        self.dice.push(Die { chance, hit, lethal });
        if hit { 0 } else { 99 }
    }
}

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
        spared: Option<TokenId>,
        matters: fn(Die) -> bool,
    ) -> Result<Vec<Rehearsal>, Refusal> {
        let (mut done, mut waiting) = (Vec::new(), vec![Rig { spared, ..Rig::default() }]);
        while let Some(rig) = waiting.pop() {
            let rehearsal = self.rehearse_once(commands, rig)?;
            let Rig { misses, dice, .. } = &rehearsal.rig;
            let undecided = misses.last().map_or(0, |last| last + 1)..dice.len();
            for die in undecided.rev().filter(|&die| matters(dice[die])) {
                let misses = misses.iter().copied().chain([die]).collect();
                waiting.push(Rig { misses, spared, ..Rig::default() });
            }
            done.push(rehearsal);
        }
        Ok(done)
    }

    fn rehearse_once(&self, commands: &[Command], mut rig: Rig) -> Result<Rehearsal, Refusal> {
        let mut after = self.clone();
        let mut resolver = Resolver { battle: &mut after, events: Vec::new(), rig: Some(&mut rig) };
        for (place, &command) in commands.iter().enumerate() {
            match resolver.battle.board.admit(command) {
                Ok(route) => resolver.carry_out(command, &route),
                // The unit fell on the way there.
                Err(Refusal::NoUnit(_) | Refusal::Over) if place > 0 => break,
                Err(refusal) => return Err(refusal),
            }
        }
        let events = resolver.events;
        Ok(Rehearsal { after, events, rig })
    }
}
