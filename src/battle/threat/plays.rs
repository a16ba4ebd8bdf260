//! Everything that one foe could do to the victim in one pose.

use super::approach::Approaches;
use super::ceiling::Strike;
use super::foe::{Foe, Opening, Stand};
use super::gambit::{Bout, Gambit, Pose, posed};
use super::hardest::{Leeway, hardest_anywhere};
use crate::battle::combat::share;
use crate::battle::{CRASH, Deed, Stance, Unit};
use crate::content::{Ability, Aim, Effect};
use crate::hex::Hex;
use crate::space::Exposure;

/// A whole turn of one foe, and one way that it could go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Play {
    pub from: Hex,
    /// None if it stands for several deeds, and is only a limit on them.
    pub deed: Option<Deed>,
    pub needs: Opening,
    pub gambit: Gambit,
    pub footing: Footing,
}

/// What a play asks of the cells next to the victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Nothing,
    /// One of them, which its foe may leave free again.
    Borrows,
    Keeps,
}

/// Lists the plays of the foes of some approaches.
pub(super) struct Playbook<'a> {
    pub approaches: &'a Approaches<'a>,
    pub victim: &'a Unit,
    pub pose: Pose,
    pub leeway: Leeway,
}

impl<'a> Playbook<'a> {
    pub fn of(&self, foe: &'a Foe<'a>) -> Vec<Play> {
        let mut plays = self.blows(foe);
        for &(place, ability) in &foe.abilities {
            if ability.target == Aim::Ally {
                plays.extend(self.encores(foe, place, ability));
                continue;
            }
            for stand in foe.stands_near(self.pose.cell, ability.farthest() + ability.spread()) {
                plays.extend(self.uses(foe, foe.unit.start, stand, place, ability));
            }
        }
        let (harm, needs) = (self.collateral(foe), Opening::None);
        let gambit = Gambit::opening(self.pose, foe.at).hurting(harm);
        plays.extend((harm > 0).then_some(Play { from: foe.at, deed: None, needs, gambit, footing: Footing::Nothing }));
        plays
    }

    fn bout(&self, foe: &'a Foe<'a>, start: Hex) -> Bout<'a> {
        let Self { approaches, victim, leeway, .. } = *self;
        Bout { approaches, foe, victim, start, leeway, slack: approaches.slack_without(foe) }
    }

    fn blows(&self, foe: &Foe<'_>) -> Vec<Play> {
        let (approaches, cell) = (self.approaches, self.pose.cell);
        let victim = posed(self.victim, self.pose, &approaches.board.setup.tables);
        let target = Stance::new(&victim, cell);
        let may_move_on = foe.strides() > 0 && approaches.foes.iter().any(Foe::rouses);
        let play = |strike: Strike| {
            let is_direct = strike.target == cell;
            let harm = if is_direct { strike.damage.map(|damage| foe.with_sting(damage)) } else { strike.damage };
            let mut gambit = Gambit::opening(self.pose, strike.from);
            gambit.harm = harm;
            let footing = match strike.from.distance(cell) {
                1 if !is_direct || may_move_on || approaches.could_fell(target, foe, strike.from) => Footing::Borrows,
                1 => Footing::Keeps,
                _ => Footing::Nothing,
            };
            let gambit = strike.turns_to.map_or(gambit, |facing| gambit.turned(facing));
            Play { from: strike.from, deed: Some(Deed::Attack(strike.target)), needs: strike.needs, gambit, footing }
        };
        let strikes = approaches.strikes(foe, target, self.leeway.health);
        strikes.into_iter().filter(|strike| strike.from != cell).map(play).collect()
    }

    fn uses(&self, foe: &'a Foe<'a>, start: Hex, stand: Stand, place: usize, ability: &Ability) -> Vec<Play> {
        let (from, cell, bout) = (stand.cell, self.pose.cell, self.bout(foe, start));
        let (first, distance) = (Gambit::opening(self.pose, from), from.distance(cell));
        let (target, gambits) = match ability.target {
            _ if distance == 0 => return Vec::new(),
            Aim::Itself => (from, bout.follow_nearby(first, &ability.then)),
            _ if self.can_aim(ability, from, cell) => (cell, bout.follow(first, &ability.then)),
            _ => return Vec::new(),
        };
        let footing = if distance == 1 { Footing::Borrows } else { Footing::Nothing };
        let play = |gambit| Play {
            from,
            deed: Some(Deed::Use { ability: place, target }),
            needs: stand.needs,
            gambit,
            footing,
        };
        let does_something =
            |gambit: &Gambit| (gambit.pose, gambit.harm, gambit.facing) != (first.pose, first.harm, first.facing);
        gambits.into_iter().filter(does_something).map(play).collect()
    }

    fn can_aim(&self, ability: &Ability, from: Hex, target: Hex) -> bool {
        let distance = from.distance(target);
        (ability.range.0.into()..=ability.farthest()).contains(&distance)
            && (distance == 1 || self.approaches.board.ground().line(from, target) != Exposure::Blocked)
    }

    /// The second deeds that `rouser` could give each other foe, from wherever that may have finished.
    fn encores(&self, rouser: &'a Foe<'a>, place: usize, ability: &Ability) -> Vec<Play> {
        let (foes, cell, mut plays) = (&self.approaches.foes, self.pose.cell, Vec::new());
        let is_relayed = foes.iter().filter(|foe| foe.rouses()).count() > 1;
        for foe in foes.iter().filter(|foe| foe.at != rouser.at) {
            for ending in foe.endings_near(cell, self.approaches.board) {
                let near = rouser.stands_near(ending.cell, ability.farthest());
                let stands = near.filter(|stand| self.can_aim(ability, stand.cell, ending.cell));
                let Some(stand) = stands.min_by_key(|stand| stand.needs).or(is_relayed.then_some(ending)) else {
                    continue;
                };
                let blows =
                    self.bout(foe, ending.cell).follow(Gambit::opening(self.pose, ending.cell), &[Effect::Strike]);
                let tricks = foe.abilities.iter().filter(|(_, ability)| ability.target != Aim::Ally);
                let tricks = tricks.flat_map(|&(place, ability)| self.uses(foe, ending.cell, ending, place, ability));
                let aside = Gambit::opening(self.pose, ending.cell)
                    .hurting(self.collateral(foe).max(self.splash(foe, ending.cell)));
                let gambits = blows.into_iter().chain(tricks.map(|play| play.gambit)).chain([aside]);
                let (deed, needs) =
                    (Some(Deed::Use { ability: place, target: ending.cell }), stand.needs.max(ending.needs));
                let is_worth_it = |gambit: &Gambit| {
                    gambit.harm != [0; 6] || gambit.pose != self.pose || gambit.facing != aside.facing
                };
                let play = |gambit| Play { from: stand.cell, deed, needs, gambit, footing: Footing::Nothing };
                plays.extend(gambits.filter(is_worth_it).map(play));
            }
        }
        plays
    }

    /// The most that the victim takes when a foe on `from` strikes one of its allies, wherever those have been put.
    fn splash(&self, foe: &Foe<'_>, from: Hex) -> u16 {
        let Approaches { board, blockers, .. } = self.approaches;
        let (cell, slack) = (self.pose.cell, self.approaches.slack());
        let percent = board.splash_percent(foe.unit, true).filter(|_| {
            from.distance(cell) <= foe.arm && blockers.iter().any(|ally| ally.at.distance(cell) <= 1 + slack)
        });
        percent.map_or(0, |percent| {
            share(hardest_anywhere(board, foe.unit, &posed(self.victim, self.pose, &board.setup.tables)), percent)
        })
    }

    /// The most that the victim takes from a deed at one of its allies, beyond a plain splash on the board as it is.
    pub fn collateral(&self, foe: &Foe<'_>) -> u16 {
        let (cell, slack) = (self.pose.cell, self.approaches.slack_without(foe));
        let Some(nearest) = foe.stands_near(cell, foe.arm).min_by_key(|stand| stand.cell.distance(cell)) else {
            return 0;
        };
        let splash = self.splash(foe, nearest.cell);
        let of_ability = |&(_, ability): &(usize, &Ability)| {
            let of_effect = |effect: &Effect| match *effect {
                Effect::Strike => splash,
                Effect::Push(cells) | Effect::Pull(cells)
                    if self.could_drive_an_ally_in(foe, ability, effect, cells) =>
                {
                    CRASH
                }
                _ => 0,
            };
            ability.then.iter().map(of_effect).fold(0, u16::saturating_add)
        };
        foe.abilities.iter().map(of_ability).fold(if slack > 0 { splash } else { 0 }, u16::max)
    }

    fn could_drive_an_ally_in(&self, foe: &Foe<'_>, ability: &Ability, drive: &Effect, cells: u8) -> bool {
        let (cell, slack) = (self.pose.cell, self.approaches.slack_without(foe));
        let moves =
            |effect: &&Effect| matches!(effect, Effect::Push(_) | Effect::Pull(_) | Effect::Swap | Effect::Pass);
        if slack > 0 || ability.then.iter().filter(moves).count() > 1 {
            return self.approaches.blockers.iter().any(|ally| ally.at.distance(cell) <= self.approaches.slack());
        }
        self.approaches.blockers.iter().filter(|ally| ally.at.distance(cell) <= cells.into()).any(|ally| {
            foe.stands_near(ally.at, ability.farthest()).filter(|stand| self.can_aim(ability, stand.cell, ally.at)).any(
                |stand| {
                    let way = if matches!(drive, Effect::Push(_)) {
                        stand.cell.toward(ally.at)
                    } else {
                        ally.at.toward(stand.cell)
                    };
                    (1..=cells).any(|steps| ally.at + way.offset() * steps.into() == cell)
                },
            )
        })
    }
}
