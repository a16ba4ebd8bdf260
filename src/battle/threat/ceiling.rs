//! An upper limit on the threat: the enemies' best blows in their best order, as if none got in another's way.

use smallvec::SmallVec;

use super::approach::Approaches;
use super::foe::{Foe, Opening};
use super::hardest::Leeway;
use crate::battle::combat::share;
use crate::battle::{Stance, Stroke};
use crate::hex::{Direction, Hex};

/// The most attackers whose orders are compared. With more, each is given its hardest blow.
const MOST_ORDERED: usize = 6;

/// Some of the attackers, one bit each.
type Group = usize;
/// A number for each way that the victim could face.
type ByFacing = [u16; 6];

/// One way for an enemy to hurt the victim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strike {
    pub from: Hex,
    /// The victim, or the ally through which it is splashed.
    pub target: Hex,
    pub needs: Opening,
    /// Whether the opening is for the unit that spurs the attacker on, and not for the attacker.
    for_backer: bool,
    pub damage: ByFacing,
    /// Where the victim then looks, if it turns.
    pub turns_to: Option<Direction>,
}

pub(super) struct Attacker {
    /// Its place among the foes of the approaches.
    pub foe: usize,
    pub at: Hex,
    pub strikes: SmallVec<[Strike; 6]>,
    /// Whether a counter could kill it, and so free its cell for the next.
    may_die: bool,
}

/// The damage that each group could deal once an opening is made.
struct Layer {
    best: Vec<ByFacing>,
    /// Whether the opening can be made if a group spends its blows on that, with the help of those that do not attack.
    opened_by: Vec<bool>,
    /// The cells of the allies that could give the opening to an attacker.
    gates: Vec<Hex>,
}

/// An upper limit on what enemies could do to one unit on one cell.
pub(super) struct Ceiling {
    pub attackers: Vec<Attacker>,
    /// One for each opening that brings more strikes. None if there are too many attackers.
    layers: Vec<Layer>,
}

impl Approaches<'_> {
    /// The limit for `victim`, whose facing does not matter.
    pub fn ceiling(&self, victim: Stance<'_>) -> Ceiling {
        let in_reach = |foe: &Foe<'_>| foe.at.distance(victim.at) <= foe.reach();
        let attackers_with = |health: bool| -> Vec<Attacker> {
            let attacker = |(place, foe): (usize, &Foe<'_>)| {
                let strikes = self.strikes(foe, victim, health);
                let dies = |strike: &Strike| {
                    strike.target != victim.at
                        || self.board.counter_could_kill(victim, Stance::new(foe.unit, strike.from))
                };
                let may_die = foe.may_fall || strikes.iter().any(dies);
                (!strikes.is_empty()).then_some(Attacker { foe: place, at: foe.at, strikes, may_die })
            };
            self.foes.iter().enumerate().filter(|(_, foe)| in_reach(foe)).filter_map(attacker).collect()
        };
        let mut attackers = attackers_with(false);
        let mut concerned = self.foes.iter().map(|foe| foe.unit).chain([victim.unit]);
        // One blow may wound the victim for the next.
        if attackers.len() > 1 && (self.has_finished_backers() || concerned.any(|unit| self.board.minds_health(unit))) {
            attackers = attackers_with(true);
        }
        let is_needed = |&opening: &Opening| {
            opening == Opening::None
                || attackers.iter().flat_map(|one| &one.strikes).any(|strike| strike.needs == opening)
        };
        let layer = |opening| self.layer(&attackers, opening);
        let openings = Opening::ALL.into_iter().filter(is_needed).filter(|_| attackers.len() <= MOST_ORDERED);
        Ceiling { layers: openings.map(layer).collect(), attackers }
    }

    pub fn strikes(&self, foe: &Foe<'_>, victim: Stance<'_>, health: bool) -> SmallVec<[Strike; 6]> {
        let (board, mut strikes) = (self.board, SmallVec::new());
        let stance = |from: Hex| Stance::new(foe.unit, from);
        for stand in foe.stands_against(board, victim.at) {
            let turns_to = victim.unit.turns_when_struck().then(|| victim.at.toward(stand.cell));
            let strike = |backers: bool, needs: Opening| {
                let damage =
                    board.damage_by_facing(stance(stand.cell), victim, Stroke::Attack, Leeway { backers, health });
                Strike { from: stand.cell, target: victim.at, needs, for_backer: needs > stand.needs, damage, turns_to }
            };
            let backing = self.backing(foe, stand.cell);
            strikes.push(strike(backing.is_some_and(|needs| needs <= stand.needs), stand.needs));
            strikes.extend(backing.filter(|&needs| needs > stand.needs).map(|needs| strike(true, needs)));
        }
        for ally in self.splash_targets(foe, victim.at) {
            for stand in foe.stands_against(board, ally.at) {
                let percent = board.splash_percent(foe.unit, victim.at == ally.at + stand.cell.toward(ally.at));
                let leeway = Leeway { backers: self.backing(foe, stand.cell).is_some(), health };
                let whole = board.damage_by_facing(stance(stand.cell), victim, Stroke::Splash, leeway);
                let damage = whole.map(|damage| share(damage, percent.unwrap_or(0)));
                let strike = Strike {
                    from: stand.cell,
                    target: ally.at,
                    needs: stand.needs,
                    for_backer: false,
                    damage,
                    turns_to: None,
                };
                strikes.extend((damage != [0; 6]).then_some(strike));
            }
        }
        strikes
    }

    fn layer(&self, attackers: &[Attacker], opening: Opening) -> Layer {
        let (mut opened_by, mut gates) = (vec![false; 1 << attackers.len()], Vec::new());
        for blocker in self.blockers.iter().filter(|blocker| blocker.gives[opening as usize]) {
            let Some(toll) = blocker.toll(opening) else { continue };
            let is_kept_off = |one: &Attacker| {
                let mut closed = one.strikes.iter().filter(|strike| strike.needs == opening);
                closed.any(|strike| {
                    strike.for_backer || self.foes[one.foe].may_be_kept_from(strike.from, blocker.at, blocker.unit)
                })
            };
            if !attackers.iter().any(is_kept_off) {
                continue;
            }
            gates.push(blocker.at);
            // An attacker that splashes can hurt the victim and its ally with one blow.
            let costs =
                |one: &Attacker| if self.foes[one.foe].unit.splashes() { 0 } else { blocker.harm[one.foe].into() };
            let in_all: u32 = blocker.harm.iter().copied().map(u32::from).sum();
            for (group, opened) in opened_by.iter_mut().enumerate() {
                let busy = attackers.iter().enumerate().filter(|(place, _)| group >> place & 1 == 0);
                *opened |= in_all - busy.map(|(_, one)| costs(one)).sum::<u32>() >= toll;
            }
        }
        Layer { best: best_orders(attackers, opening), opened_by, gates }
    }
}

/// For each group, the most that it deals in any order, by the way that the victim faces at first.
fn best_orders(attackers: &[Attacker], opening: Opening) -> Vec<ByFacing> {
    let mut best = vec![[0_u16; 6]; 1 << attackers.len()];
    let has_room = groups_with_room(attackers, opening);
    // For each attacker and facing, its hardest blow that leaves the victim looking each way.
    let hardest = |one: &Attacker| {
        let mut hardest = [[None; 6]; 6];
        for strike in one.strikes.iter().filter(|strike| strike.needs <= opening) {
            for (facing, by_turn) in hardest.iter_mut().enumerate() {
                let most = &mut by_turn[strike.turns_to.map_or(facing, |turned| turned as usize)];
                *most = Some(strike.damage[facing]).max(*most);
            }
        }
        hardest
    };
    let hardest: Vec<[[Option<u16>; 6]; 6]> = attackers.iter().map(hardest).collect();
    for group in 1..best.len() {
        for (place, first) in hardest.iter().enumerate().filter(|(place, _)| group >> place & 1 == 1) {
            let rest = best[group ^ 1 << place];
            for (facing, most) in best[group].iter_mut().enumerate() {
                let with_first = first[facing].iter().zip(rest).filter_map(|(blow, then)| Some((*blow)? + then));
                *most = with_first.filter(|_| has_room[group]).fold(rest[facing].max(*most), u16::max);
            }
        }
    }
    best
}

/// For each group, whether it has as many cells to strike from as it needs.
fn groups_with_room(attackers: &[Attacker], opening: Opening) -> Vec<bool> {
    let mut cells: SmallVec<[(Hex, Group); 16]> = SmallVec::new();
    for (place, one) in attackers.iter().enumerate() {
        let open = one.strikes.iter().filter(|strike| strike.needs <= opening);
        for strike in open {
            match cells.iter_mut().find(|(cell, _)| *cell == strike.from) {
                Some((_, users)) => *users |= 1 << place,
                None => cells.push((strike.from, 1 << place)),
            }
        }
    }
    let has_room = |group: Group| {
        let staying = attackers.iter().enumerate().filter(|&(place, one)| group >> place & 1 == 1 && !one.may_die);
        cells.iter().filter(|(_, users)| users & group != 0).count() >= staying.count()
    };
    (0..1 << attackers.len()).map(has_room).collect()
}

impl Ceiling {
    /// The most that the attackers could deal if the victim looks in `facing`.
    pub fn most(&self, facing: Direction) -> u16 {
        self.most_without(facing, &[], false)
    }

    /// The same, with no blow from the enemies on the `absent` cells, who were spent on an opening if it `opens`.
    pub fn most_without(&self, facing: Direction, absent: &[Hex], opens: bool) -> u16 {
        if self.layers.is_empty() {
            let present = self.attackers.iter().filter(|one| !absent.contains(&one.at));
            let hardest = |one: &Attacker| one.strikes.iter().flat_map(|strike| strike.damage).max().unwrap_or(0);
            return present.map(hardest).fold(0, u16::saturating_add);
        }
        let places = self.attackers.iter().enumerate().filter(|(_, one)| absent.contains(&one.at));
        let absent: Group = places.map(|(place, _)| 1 << place).sum();
        let left = ((1 << self.attackers.len()) - 1) & !absent;
        let mut most = self.layers[0].best[left][facing as usize];
        for layer in &self.layers[1..] {
            for striking in (0..=left).filter(|striking| striking & !left == 0) {
                if layer.opened_by[left & !striking | if opens { absent } else { 0 }] {
                    most = most.max(layer.best[striking][facing as usize]);
                }
            }
        }
        most
    }

    /// Whether nothing can hurt the victim, whichever way it faces.
    pub fn is_zero(&self) -> bool {
        Direction::ALL.into_iter().all(|facing| self.most(facing) == 0)
    }

    /// Whether turning or killing one of the victim's allies could add to the damage.
    pub fn rests_on_openings(&self) -> bool {
        self.gates().next().is_some()
    }

    /// The cells of the allies whose turning or death could add to the damage.
    pub fn gates(&self) -> impl Iterator<Item = Hex> {
        let adds = |layer: &&Layer| {
            let everyone = layer.best.len() - 1;
            (1..=everyone)
                .any(|group| layer.opened_by[everyone ^ group] && layer.best[group] != self.layers[0].best[group])
        };
        self.layers.iter().skip(1).filter(adds).flat_map(|layer| layer.gates.iter().copied())
    }

    /// How many enemies could add to the damage, by blows of their own or by helping.
    pub fn taking_part(&self, approaches: &Approaches<'_>) -> usize {
        let backs_an_attacker = |foe: &Foe<'_>| {
            let mut strikes = self.attackers.iter().flat_map(|one| &one.strikes);
            foe.unit.backs_allies() && strikes.any(|strike| foe.stands_near(strike.from, 1).next().is_some())
        };
        let opens = self.rests_on_openings();
        let takes_part = |&(place, foe): &(usize, &Foe<'_>)| {
            self.attackers.iter().any(|one| one.foe == place)
                || backs_an_attacker(foe)
                || (opens && approaches.blockers.iter().any(|ally| ally.harm[place] > 0))
        };
        approaches.foes.iter().enumerate().filter(takes_part).count()
    }
}
