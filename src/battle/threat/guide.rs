//! Looking for a real turn that reaches a reckoning's limit, by playing what the reckoning counts on.

use std::cmp::Reverse;

use super::foe::Opening;
use super::position::{Found, Goal, upkeep_after};
use super::potency::most_upkeep;
use super::reckoning::{Band, Field, Reckoning, State};
use super::search::{EXACT_UP_TO, search};
use super::sweep::{Limits, sweep};
use crate::battle::resolve::{Rig, Tally};
use crate::battle::{Act, Battle, Deed, Progress};
use crate::content::Effect;
use crate::hex::Hex;
use crate::space::TokenId;

/// How many plays are tried before anything else is.
const MOST_GUESSES: u32 = 40;

struct Guide<'a> {
    field: &'a Field<'a>,
    reckoning: Reckoning<'a>,
    victim: TokenId,
    /// Each of the field's foes.
    foes: Vec<TokenId>,
    near: Band,
    /// No turn does more than this.
    cap: u16,
}

/// The worst turn that is found from the start of the enemy's move, which has done the victim `so_far`. None if there
/// are too many foes for a reckoning.
pub(super) fn guided(battle: &Battle, victim: TokenId, so_far: Tally, goal: Goal) -> Option<Found> {
    let (board, (at, unit)) = (&battle.board, battle.board.space.token(victim)?);
    let field = Field::new(board, at, 0)?;
    let (mut reckoning, pose) = (Reckoning::new(&field), field.pose(unit, at, false));
    if !reckoning.has_tricks(pose) {
        return search(battle, victim, so_far, goal, false);
    }
    let banked = so_far.damage.saturating_add(most_upkeep(unit, std::iter::empty(), &board.setup.tables));
    let (cap, near) = (banked.saturating_add(reckoning.most(pose)[unit.facing as usize]), reckoning.near(at));
    let foes = field.foes().iter().filter_map(|foe| board.space.holder(foe.at)).collect();
    let mut guide = Guide { field: &field, reckoning, victim, foes, near, cap };
    let mut worst = upkeep_after(battle, victim, so_far);
    guide.guess(battle, so_far, &mut worst, &mut { MOST_GUESSES });
    if worst.damage < cap {
        worst = search(battle, victim, so_far, goal, true)
            .map(|found| found.worst)
            .filter(|found| found.damage > worst.damage)
            .unwrap_or(worst);
    }
    Some(sweep(battle, victim, so_far, worst, &mut guide, goal))
}

impl Guide<'_> {
    /// A real position as the reckoning sees it, with every way open, and the damage that is certain by then.
    fn state(&self, battle: &Battle, so_far: Tally) -> Option<(State, usize, u16)> {
        let (board, (at, unit)) = (&battle.board, battle.board.space.token(self.victim)?);
        let waits =
            |place: usize| board.space.token(self.foes[place]).is_some_and(|(_, foe)| foe.progress != Progress::Spent);
        let waiting = (0..self.foes.len()).filter(|&place| waits(place)).fold(0, |band, place| band | 1 << place);
        let shifts = |place: &usize| self.field.foes()[*place].shifts() > 0 || self.field.foes()[*place].rouses();
        let may_have_come_back = (0..self.foes.len()).filter(shifts).filter(|&place| !waits(place)).count() > 1;
        let pose = self.field.pose(unit, at, may_have_come_back);
        let banked = so_far.damage.saturating_add(most_upkeep(unit, std::iter::empty(), &board.setup.tables));
        Some((
            State { pose, waiting: waiting & self.near, taken: 0, opening: Opening::Kill },
            unit.facing as usize,
            banked,
        ))
    }

    fn guess(&mut self, battle: &Battle, so_far: Tally, worst: &mut Tally, tries_left: &mut u32) {
        let (board, Some((state, facing, banked))) = (&battle.board, self.state(battle, so_far)) else { return };
        let (state, mut tries) = (State { opening: Opening::None, ..state }, Vec::new());
        for foe in (0..self.foes.len()).filter(|foe| state.waiting >> foe & 1 == 1) {
            let Some((from, unit)) = board.space.token(self.foes[foe]) else { continue };
            for play in self.reckoning.plays(state.pose, foe).iter().flat_map(|plays| plays.iter()) {
                let is_free =
                    play.from == from || (unit.progress == Progress::Ready && board.unit(play.from).is_none());
                let is_open = play.needs == Opening::None && play.gambit.is_possible[facing] && is_free;
                let Some(deed) = play.deed.filter(|&deed| is_open && Self::is_ripe(battle, from, play.from, deed))
                else {
                    continue;
                };
                let rest =
                    self.reckoning.value(Reckoning::after(state, foe, play))[play.gambit.facing[facing] as usize];
                let promise = banked.saturating_add(play.gambit.harm[facing]).saturating_add(rest);
                tries.push((promise, Act { from, to: play.from, deed, facing: unit.facing }));
            }
        }
        tries.sort_by_key(|&(promise, _)| Reverse(promise));
        tries.dedup();
        for (promise, act) in tries {
            if promise.min(self.cap) <= worst.damage || *tries_left == 0 {
                return;
            }
            *tries_left -= 1;
            let rig = Rig::sparing(self.victim, so_far);
            for rehearsal in battle.rehearse(&act.commands(), &rig, |die| die.lethal).unwrap_or_default() {
                let ended = upkeep_after(&rehearsal.after, self.victim, rehearsal.rig.tally);
                if ended.damage > worst.damage {
                    *worst = ended;
                }
                self.guess(&rehearsal.after, rehearsal.rig.tally, worst, tries_left);
            }
        }
    }

    /// Whether a deed can be done now. To rouse a foe is of no use until that has finished.
    fn is_ripe(battle: &Battle, actor: Hex, from: Hex, deed: Deed) -> bool {
        let board = &battle.board;
        let rouses = |ability: usize| board.setup.tables.abilities()[ability].then.contains(&Effect::Again);
        let is_early = matches!(deed, Deed::Use { ability, target }
            if rouses(ability) && board.unit(target).is_none_or(|ally| ally.progress != Progress::Spent));
        !is_early && board.allows(actor, from, deed).is_ok()
    }
}

impl Limits for Guide<'_> {
    fn foes(&self) -> &[TokenId] {
        &self.foes
    }

    fn is_a_crowd(&self) -> bool {
        self.foes.len() > EXACT_UP_TO
    }

    fn attackers(&self) -> usize {
        self.near.count_ones() as usize
    }

    fn limit(&mut self, battle: &Battle, so_far: Tally) -> u16 {
        // A foe that has been roused may be on a cell that the reckoning does not know it on.
        let is_known = battle.board.units().all(|(_, unit)| !unit.readied);
        let from_here = self.state(battle, so_far).filter(|_| is_known);
        from_here.map_or(self.cap, |(state, facing, banked)| {
            banked.saturating_add(self.reckoning.value(state)[facing]).min(self.cap)
        })
    }
}
