//! One unit's best attack on another, whichever way that faces.

use super::worth::odds;
use crate::battle::{Board, Stance, Stroke};
use crate::hex::{Direction, Hex};

/// No more of the cells from which one unit could strike another are looked at.
pub(super) const MOST_STANDS: usize = 12;

/// Some of the six directions, one bit each.
pub(super) type Sides = u8;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Menace {
    /// Its place among the prowlers.
    pub by: u8,
    /// The damage and the chance of a blow that is seen coming, and the damage of a blind one.
    pub damage: u8,
    chance: u8,
    pub blind: u8,
    /// The damage and the chance of the counter to a blow that is seen coming.
    counter: [u8; 2],
    /// The facings with which the target can be struck blind.
    pub blind_when: Sides,
    /// The sides that it can strike from. With none, it cannot strike.
    pub sides: Sides,
    /// Whether it must stand next to its target.
    pub is_close: bool,
}

impl Menace {
    /// Of a striker that could come to each of some cells, on a board with no other units.
    pub fn new(bare: &Board, striker: Stance<'_>, target: Stance<'_>, cells: impl Iterator<Item = Hex>) -> Self {
        let (cell, in_range) = (target.at, |&stand: &Hex| bare.in_range(striker.unit, stand, target.at));
        let stands: smallvec::SmallVec<[Hex; MOST_STANDS]> = cells.filter(in_range).take(MOST_STANDS).collect();
        // It strikes from where no counter reaches, if it can.
        let is_answered = |stand: &Hex| target.unit.stats.reaches(stand.distance(cell));
        let rank = |stand: &Hex| (is_answered(stand), std::cmp::Reverse(stand.distance(striker.start)));
        let Some(open) = stands.iter().copied().min_by_key(rank) else { return Self::default() };
        let (unwatched, mut menace, mut stab) =
            (!bare.watching_sides(target, striker.start) & 0b11_1111, Self::default(), None);
        for &stand in &stands {
            menace.sides |= 1 << cell.toward(stand) as u8;
            let more =
                if unwatched & !menace.blind_when == 0 { 0 } else { unwatched & !bare.watching_sides(target, stand) };
            stab = stab.or((more != 0).then_some((stand, Direction::ALL[more.trailing_zeros() as usize % 6])));
            menace.blind_when |= more;
        }
        let blow = |at: Hex, facing: Direction| {
            bare.blow(Stance { at, ..striker }, Stance { facing, ..target }, Stroke::Attack)
        };
        // With a choice of sides, it keeps off the one that a shield guards.
        let seen = blow(open, cell.toward(open).rotated(i32::from(menace.sides.count_ones() > 1)));
        let blind = stab.map_or(seen.damage, |(at, facing)| blow(at, facing).damage);
        let striker = Stance { at: open, ..striker };
        let counter =
            (is_answered(&open) && Board::draws_counter(striker, &seen)).then(|| bare.counter(target, striker));
        let small = |damage: u16| damage.try_into().unwrap_or(u8::MAX);
        let counter = counter.map_or([0; 2], |blow| [small(blow.damage), blow.chance]);
        Self { damage: small(seen.damage), chance: seen.chance, blind: small(blind), counter, ..menace }
    }

    /// All that [`new`](Self::new) works out, as one number.
    pub const fn packed(self) -> u64 {
        u64::from_le_bytes([
            self.damage,
            self.chance,
            self.blind,
            self.counter[0],
            self.counter[1],
            self.blind_when,
            self.sides,
            0,
        ])
    }

    pub const fn unpacked(packed: u64, by: u8, is_close: bool) -> Self {
        let [damage, chance, blind, reply, reply_chance, blind_when, sides, _] = packed.to_le_bytes();
        Self { by, damage, chance, blind, counter: [reply, reply_chance], blind_when, sides, is_close }
    }

    pub fn chance(self) -> f32 {
        odds(self.chance)
    }

    /// What the counter to a blow that is seen coming takes, on average.
    pub fn counter(self) -> f32 {
        f32::from(self.counter[0]) * odds(self.counter[1])
    }
}
