//! One stride of the flood: from a batch of cells to those that they reach more cheaply than before.
//!
//! On mixed terrain a branch on a step's price cannot be predicted, so steps are priced and judged with none.
//!
//! Half the steps are never priced. A cell is *smooth* if every step from it is level and crosses nothing. When one
//! smooth cell is reached from another, the three cells behind it were already tried from there, for no more than it
//! could offer, so only the three ahead are. That holds while the price depends on only one of a step's two cells.
//! From the first time that it asks about both, every cell counts as *rough*, and tries all its steps that could gain.

use std::hint::{cold_path, select_unpredictable};

use super::arrival::{Arrival, Turns};
use super::shortlist::{Shortlist, Sieve};
use super::step_maker::StepMaker;
use crate::space::Step;
use crate::space::layout::{Index, Layout};

/// The most cells in a batch.
pub(super) const BATCH: usize = 32;
const _: () = assert!(6 * BATCH < Shortlist::CAPACITY);

#[derive(Default)]
pub(super) struct Frontier {
    /// For each place, the most that an arrival there has had left; 0 if none has come.
    pub marks: Vec<i32>,
    pub turns: Turns,
    pub notes: Notes,
    rough_cells: Shortlist,
    rough_steps: Shortlist,
    /// Steps that may meet a token or a thing on an edge. Looking those up takes a call, which would slow any loop.
    busy_steps: Shortlist,
    gains: Shortlist,
}

/// What has been learnt so far of a flood and its price.
#[derive(Clone, Copy, Default)]
pub(super) struct Notes {
    all_rough: bool,
    /// Whether a token's cell may have been reached, or, even without a goal, a cell more than once.
    pub needs_sifting: bool,
}

impl Notes {
    #[inline]
    fn price<T, O, E>(
        &mut self,
        step: Step<'_, T, O, E>,
        price: &impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) -> Option<u8> {
        let (cost, asked) = step.watched(price);
        self.all_rough |= asked.from && asked.to;
        self.needs_sifting |= asked.from;
        cost
    }
}

impl Frontier {
    #[inline]
    pub fn restart(&mut self, layout: &Layout) {
        if self.marks.len() < layout.len() {
            self.marks = vec![0; layout.len()];
        }
        self.turns.fit(layout);
        self.notes = Notes::default();
    }

    /// Tries the steps from a batch, but for those from a place that `halts` the mover.
    #[inline]
    pub fn try_steps<T, O, E>(
        &mut self,
        batch: &[Arrival],
        steps: &StepMaker<'_, T, O, E>,
        price: &impl Fn(Step<'_, T, O, E>) -> Option<u8>,
        halts: impl Fn(Index) -> bool,
    ) {
        self.try_smooth_steps(batch, steps, price, halts);
        if self.rough_cells.len() + self.busy_steps.len() > 0 {
            let smooth_gains = self.gains.len();
            if self.rough_cells.len() > 0 {
                self.try_rough_steps(steps, price);
            }
            self.try_busy_steps(steps, price);
            self.notes.needs_sifting |= self.gains.len() > smooth_gains;
        }
    }

    /// The arrivals that bettered their marks since this was last asked.
    #[inline]
    pub fn take_gains(&mut self) -> &[Arrival] {
        self.gains.take()
    }

    /// Tries the steps ahead of smooth cells, and lists the rest. This and the next two are kept out of line, so that
    /// each loop has the registers to itself.
    #[inline(never)]
    fn try_smooth_steps<T, O, E>(
        &mut self,
        batch: &[Arrival],
        steps: &StepMaker<'_, T, O, E>,
        price: &impl Fn(Step<'_, T, O, E>) -> Option<u8>,
        halts: impl Fn(Index) -> bool,
    ) {
        let Self { marks, turns, notes, rough_cells, busy_steps, gains, .. } = self;
        let (marks, gains, all_rough) = (&mut marks[..steps.len()], &mut gains.sieve(), notes.all_rough);
        for &arrival in batch {
            if arrival.left() < marks[arrival.place() as usize] || halts(arrival.place()) {
                continue;
            }
            if all_rough || steps.is_rough(arrival.place()) {
                rough_cells.push(arrival);
                continue;
            }
            let mut facing = Some(arrival);
            while let Some(arrival) = facing {
                for turn in 0..3 {
                    let onward = turns.onward(arrival, turn);
                    if steps.is_held(onward.place()) {
                        cold_path();
                        busy_steps.push(onward);
                    } else if let Some(step) = steps.smooth(arrival.place(), onward.place(), onward.direction()) {
                        keep_if_better(marks, gains, onward.place(), onward.paying(notes.price(step, price)));
                    }
                }
                facing = arrival.turned_back();
            }
        }
    }

    /// Tries the steps from rough cells that would gain if they cost 1.
    #[inline(never)]
    fn try_rough_steps<T, O, E>(
        &mut self,
        steps: &StepMaker<'_, T, O, E>,
        price: &impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) {
        let Self { marks, turns, notes, rough_cells, rough_steps, busy_steps, gains, .. } = self;
        let marks = &mut marks[..steps.len()];
        let mut hopeful = rough_steps.sieve();
        for &arrival in rough_cells.take() {
            // Round a smooth cell all is level, so only a thing on an edge can keep this one from trying for it.
            let is_fenced = steps.is_beside_things(arrival.place());
            for turn in 0..6 {
                let onward = turns.onward(arrival, turn).fresh_if(is_fenced);
                hopeful.push_if(arrival.left() - 1 > marks[onward.place() as usize], onward);
            }
        }
        drop(hopeful);
        let gains = &mut gains.sieve();
        for &onward in rough_steps.take() {
            if steps.is_busy(onward.place()) {
                cold_path();
                busy_steps.push(onward);
            } else if let Some(step) = steps.sloped(turns.origin(onward), onward.place(), onward.direction()) {
                keep_if_better(marks, gains, onward.place(), onward.paying(notes.price(step, price)));
            }
        }
    }

    #[inline(never)]
    fn try_busy_steps<T, O, E>(
        &mut self,
        steps: &StepMaker<'_, T, O, E>,
        price: &impl Fn(Step<'_, T, O, E>) -> Option<u8>,
    ) {
        let Self { marks, turns, notes, busy_steps, gains, .. } = self;
        let gains = &mut gains.sieve();
        for &onward in busy_steps.take() {
            if let Some(step) = steps.between(turns.origin(onward), onward.place(), onward.direction()) {
                keep_if_better(marks, gains, onward.place(), onward.fresh().paying(notes.price(step, price)));
            }
        }
    }
}

#[inline]
fn keep_if_better(marks: &mut [i32], gains: &mut Sieve<'_>, place: Index, arrival: Arrival) {
    let mark = &mut marks[place as usize];
    let better = arrival.left() > *mark;
    gains.push_if(better, arrival);
    *mark = select_unpredictable(better, arrival.left(), *mark);
}
