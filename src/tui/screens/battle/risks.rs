//! What the selected unit could lose on each cell, worked out a few cells at a time so that no key waits for it.

use rustc_hash::FxHashMap;

use super::march::marching_act;
use crate::battle::View;
use crate::hex::Hex;
use crate::tui::map::{Overlay, Risk};

/// How many cells are worked out between two looks at the keyboard.
const AT_A_TIME: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Safe,
    /// With some facing it could be hurt there, and how much is still to be worked out.
    Pending,
    /// What it could lose with the facing on offer, if anything.
    Unsafe(Option<Risk>),
}

/// What is known of each unit on each cell since the last command.
#[derive(Debug, Default)]
pub(super) struct Risks {
    known: FxHashMap<(Hex, Hex), Verdict>,
    /// The unit and the cells on screen that are pending, the last to be done first.
    wanted: Vec<(Hex, Hex)>,
}

fn risk(view: &View, unit: Hex, cell: Hex) -> Option<Risk> {
    let preview = view.preview(marching_act(view, unit, cell)).ok()?;
    match preview.threat() {
        Some(threat) => (threat.damage > 0).then_some(Risk { damage: threat.damage, is_fatal: threat.is_fatal() }),
        None => Some(Risk { damage: view.unit(unit)?.hp, is_fatal: true }).filter(|_| preview.if_all_hit.kills(unit)),
    }
}

impl Risks {
    /// Finds which of some cells are safe for the unit on `unit`, and wants the figures for the others, nearest first.
    pub fn ask(&mut self, view: &View, unit: Hex, cells: &[Hex], wants_figures: bool) {
        let new: Vec<Hex> = cells.iter().copied().filter(|&cell| !self.known.contains_key(&(unit, cell))).collect();
        if !new.is_empty() {
            self.known.extend(new.iter().map(|&cell| ((unit, cell), Verdict::Safe)));
            self.known.extend(view.unsafe_cells(unit, new).into_iter().map(|cell| ((unit, cell), Verdict::Pending)));
        }
        let pairs = cells.iter().map(|&cell| (unit, cell));
        self.wanted = pairs.filter(|pair| wants_figures && self.known[pair] == Verdict::Pending).collect();
        self.wanted.sort_by_key(|&(_, cell)| std::cmp::Reverse((cell.distance(unit), cell)));
    }

    pub fn rest(&mut self) {
        self.wanted.clear();
    }

    pub const fn is_working(&self) -> bool {
        !self.wanted.is_empty()
    }

    pub fn work(&mut self, view: &View) {
        for (unit, cell) in self.wanted.split_off(self.wanted.len().saturating_sub(AT_A_TIME)) {
            self.known.insert((unit, cell), Verdict::Unsafe(risk(view, unit, cell)));
        }
    }

    /// Marks the overlay's reach with what is known of the unit on `unit` there.
    pub fn show(&self, overlay: &mut Overlay, unit: Hex, with_figures: bool) {
        for &cell in &overlay.reach {
            overlay.danger.remove(&cell);
            let verdict = self.known.get(&(unit, cell)).copied().unwrap_or(Verdict::Safe);
            overlay.danger.extend((verdict != Verdict::Safe).then_some((cell, 1)));
            if let (Verdict::Unsafe(Some(risk)), true) = (verdict, with_figures) {
                overlay.risks.insert(cell, risk);
            }
        }
    }
}
