//! What the enemy could do next turn to a unit on any cell, for each way that it might face.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::options::{odds, reach_in_order};
use crate::battle::{Progress, Stance, Stroke, Unit, View};
use crate::hex::{Direction, Hex, Hexagon};

/// The most enemies whose replies are weighed.
const MOST_FOES: usize = 32;

/// Unknown enemies are expected in the fog this near to known ones, and matter to a unit this near to them.
const LURKING: u32 = 4;
const WARY: u32 = 6;
/// What it costs to turn one's back on an enemy that is heard or remembered, and on one sampled cell of such fog.
const SUSPECT: f32 = 0.6;
const DARKNESS: f32 = 0.3;

/// An enemy that can strike a cell, and the cells from which it can.
struct Approach {
    foe: usize,
    stands: SmallVec<[Hex; 6]>,
}

pub(super) struct Threats<'a> {
    view: &'a View,
    foes: Vec<Stance<'a>>,
    /// How many of our finished units each foe could strike instead.
    distractions: Vec<u8>,
    by_cell: FxHashMap<Hex, SmallVec<[Approach; 2]>>,
    /// Where unknown enemies may be, each with its weight.
    suspects: Vec<(Hex, f32)>,
}

/// What a unit would be open to on one cell.
pub(super) struct Peril {
    pub menaces: SmallVec<[Menace; 4]>,
    /// What each facing leaves unwatched, beyond what the best one does.
    pub unwatched: [f32; 6],
}

fn suspects(view: &View, near: Hex) -> Vec<(Hex, f32)> {
    if !view.setting().fog {
        return Vec::new();
    }
    let nearest = |cells: &mut dyn Iterator<Item = Hex>| {
        let mut cells: Vec<Hex> = cells.collect();
        cells.sort_by_key(|cell| cell.distance(near));
        cells.truncate(MOST_FOES / 2);
        cells
    };
    let signs = nearest(&mut view.heard().iter().copied().chain(view.marks().iter().map(|mark| mark.at)));
    let known = nearest(&mut view.units_of(view.side().other()).map(|(at, _)| at));
    // Every third cell is sample enough.
    let around = signs.iter().chain(&known).flat_map(|&at| Hexagon::around(at, LURKING));
    let mut dark: Vec<Hex> =
        around.filter(|cell| (cell.q - cell.r) % 3 == 0 && view.ground().contains(*cell)).collect();
    dark.sort_unstable();
    dark.dedup();
    dark.retain(|&cell| !view.team_reveals(view.side(), cell));
    signs.into_iter().map(|at| (at, SUSPECT)).chain(dark.into_iter().map(|at| (at, DARKNESS))).collect()
}

/// One enemy's best attack on a unit.
#[derive(Clone, Copy)]
pub(super) struct Menace {
    pub from: Hex,
    pub distractions: u8,
    /// The damage to expect, by the way that the unit faces.
    pub damage: [f32; 6],
    /// The damage that the unit's counter would deal, by the way that it faces.
    pub reply: [f32; 6],
}

impl<'a> Threats<'a> {
    /// The threats to every cell that `units` could move to.
    pub fn new(view: &'a View, units: &[(Hex, &Unit)]) -> Self {
        let gap = |cell: Hex| {
            units.iter().map(|(at, unit)| at.distance(cell).saturating_sub(unit.stats.move_points.into())).min()
        };
        let near =
            view.units_of(view.side().other()).filter(|&(cell, foe)| gap(cell) <= Some(foe.stats.striking_distance()));
        let mut foes: Vec<Stance<'a>> = near.map(|(cell, foe)| Stance::new(foe, cell)).collect();
        foes.sort_by_cached_key(|foe| gap(foe.at));
        foes.truncate(MOST_FOES);

        let mut by_cell: FxHashMap<Hex, SmallVec<[Approach; 2]>> = FxHashMap::default();
        for (index, foe) in foes.iter().enumerate() {
            let range = u32::from(foe.unit.stats.range.1);
            for stand in reach_in_order(view, foe.at).into_iter().filter(|&stand| gap(stand) <= Some(range)) {
                for cell in Hexagon::around(stand, range).filter(|&cell| view.in_range(foe.unit, stand, cell)) {
                    let approaches = by_cell.entry(cell).or_default();
                    match approaches.last_mut() {
                        Some(approach) if approach.foe == index => approach.stands.push(stand),
                        _ => approaches.push(Approach { foe: index, stands: SmallVec::from_slice(&[stand]) }),
                    }
                }
            }
        }
        let mut distractions = vec![0_u8; foes.len()];
        for (at, _) in view.units_of(view.side()).filter(|(_, unit)| unit.progress == Progress::Spent) {
            for approach in by_cell.get(&at).into_iter().flatten() {
                distractions[approach.foe] = distractions[approach.foe].saturating_add(1);
            }
        }
        let suspects = units.first().map(|&(at, _)| suspects(view, at)).unwrap_or_default();
        Self { view, foes, distractions, by_cell, suspects }
    }

    pub fn against(&self, unit: &Unit, cell: Hex) -> Peril {
        let mut unwatched = [0.0_f32; 6];
        for &(suspect, weight) in self.suspects.iter().filter(|(suspect, _)| suspect.distance(cell) <= WARY) {
            for facing in Direction::ALL.into_iter().filter(|&facing| !unit.stats.cone(facing).spans(suspect - cell)) {
                unwatched[facing as usize] += weight;
            }
        }
        let least = unwatched.into_iter().fold(f32::MAX, f32::min);
        let approaches = self.by_cell.get(&cell).into_iter().flatten();
        Peril {
            menaces: approaches.map(|approach| self.menace(approach, unit, cell)).collect(),
            unwatched: unwatched.map(|weight| weight - least),
        }
    }

    fn menace(&self, approach: &Approach, unit: &Unit, cell: Hex) -> Menace {
        let foe = self.foes[approach.foe];
        let expected = |striker: Stance<'_>, target: Stance<'_>, stroke| {
            let blow = self.view.blow(striker, target, stroke);
            odds(blow.chance) * f32::from(blow.damage)
        };
        // It strikes from where no counter reaches, if it can.
        let answered = |stand: &Hex| unit.stats.reaches(stand.distance(cell));
        let open = approach.stands.iter().copied().min_by_key(answered).unwrap_or(foe.at);
        let (head_on, attacker) =
            (Stance { facing: cell.toward(open), ..Stance::new(unit, cell) }, Stance { at: open, ..foe });
        let frontal = expected(attacker, head_on, Stroke::Attack);
        let counter = if answered(&open) {
            expected(head_on, Stance { facing: open.toward(cell), ..attacker }, Stroke::Counter)
        } else {
            0.0
        };

        let mut menace = Menace {
            from: foe.at,
            distractions: self.distractions[approach.foe],
            damage: [frontal; 6],
            reply: [counter; 6],
        };
        let mut from_behind = None;
        for facing in Direction::ALL {
            let target = Stance { facing, ..head_on };
            if let Some(&at) = approach.stands.iter().find(|&&stand| self.view.is_blind(target, foe.at, stand)) {
                let damage = *from_behind.get_or_insert_with(|| expected(Stance { at, ..foe }, target, Stroke::Attack));
                (menace.damage[facing as usize], menace.reply[facing as usize]) = (damage, 0.0);
            }
        }
        menace
    }
}
