//! How the tactician weighs what the enemy could do to a unit on any cell, for each way that it might face.

use smallvec::SmallVec;

use super::options::odds;
use crate::battle::{Approaches, Ceiling, Progress, Stance, Stroke, Unit, View};
use crate::hex::{Direction, Hex, Hexagon};

/// The most enemies, of those known and of those suspected, round which the fog is sampled.
const MOST_SAMPLED: usize = 16;
/// Unknown enemies are expected in the fog this near to known ones, and matter to a unit this near to them.
const LURKING: u32 = 4;
const WARY: u32 = 6;
/// What it costs to turn one's back on an enemy that is heard or remembered, and on one sampled cell of such fog.
const SUSPECT: f32 = 0.6;
const DARKNESS: f32 = 0.3;

/// The threats to every cell that one unit could move to.
pub(super) struct Threats<'a> {
    view: &'a View,
    unit: &'a Unit,
    approaches: Approaches<'a>,
    /// The cell of an enemy, once for each of our finished units that it could strike instead.
    distracted: Vec<Hex>,
    /// Where unknown enemies may be, each with its weight.
    suspects: &'a [(Hex, f32)],
}

/// What a unit would be open to on one cell.
pub(super) struct Peril {
    pub menaces: SmallVec<[Menace; 4]>,
    /// The most that they could do together.
    pub ceiling: Ceiling,
    /// What each facing leaves unwatched, beyond what the best one does.
    pub unwatched: [f32; 6],
}

/// Where unknown enemies may be, each with its weight.
pub(super) fn suspects(view: &View, near: Hex) -> Vec<(Hex, f32)> {
    if !view.setup().fog {
        return Vec::new();
    }
    let nearest = |cells: &mut dyn Iterator<Item = Hex>| {
        let mut cells: Vec<Hex> = cells.collect();
        cells.sort_by_key(|cell| cell.distance(near));
        cells.truncate(MOST_SAMPLED);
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
    pub fn new(view: &'a View, at: Hex, unit: &'a Unit, suspects: &'a [(Hex, f32)]) -> Self {
        let approaches = Approaches::to_reach_of(view, at, unit);
        let finished = view.units_of(view.side()).filter(|(_, ally)| ally.progress == Progress::Spent);
        let distracted = finished.flat_map(|(cell, _)| approaches.strikers_of(cell)).map(|(foe, _)| foe.at).collect();
        Self { view, unit, approaches, distracted, suspects }
    }

    pub fn on(&self, cell: Hex) -> Peril {
        let unit = self.unit;
        let mut unwatched = [0.0_f32; 6];
        for &(suspect, weight) in self.suspects.iter().filter(|(suspect, _)| suspect.distance(cell) <= WARY) {
            for facing in Direction::ALL.into_iter().filter(|&facing| !unit.stats.cone(facing).spans(suspect - cell)) {
                unwatched[facing as usize] += weight;
            }
        }
        let least = unwatched.into_iter().fold(f32::MAX, f32::min);
        Peril {
            menaces: self.approaches.strikers_of(cell).map(|(foe, stands)| self.menace(foe, &stands, cell)).collect(),
            ceiling: self.approaches.ceiling(Stance::new(unit, cell)),
            unwatched: unwatched.map(|weight| weight - least),
        }
    }

    fn menace(&self, foe: Stance<'_>, stands: &[Hex], cell: Hex) -> Menace {
        let unit = self.unit;
        let expected = |striker: Stance<'_>, target: Stance<'_>, stroke| {
            let blow = self.view.blow(striker, target, stroke);
            odds(blow.chance) * f32::from(blow.damage)
        };
        // It strikes from where no counter reaches, if it can.
        let answered = |stand: &Hex| unit.stats.reaches(stand.distance(cell));
        let open = stands.iter().copied().min_by_key(answered).unwrap_or(foe.at);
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
            distractions: self.distracted.iter().filter(|&&at| at == foe.at).count().try_into().unwrap_or(u8::MAX),
            damage: [frontal; 6],
            reply: [counter; 6],
        };
        let mut from_behind = None;
        for facing in Direction::ALL {
            let target = Stance { facing, ..head_on };
            if let Some(&at) = stands.iter().find(|&&stand| self.view.is_blind(target, foe.at, stand)) {
                let damage = *from_behind.get_or_insert_with(|| expected(Stance { at, ..foe }, target, Stroke::Attack));
                (menace.damage[facing as usize], menace.reply[facing as usize]) = (damage, 0.0);
            }
        }
        menace
    }
}
