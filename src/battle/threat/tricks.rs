//! A rough upper limit on the threat where there are tricks: abilities, and triggers that do more than mend or sap
//! their own bearer. A trick can move the victim or open a way to it, so the ceiling on plain blows does not hold.

use std::cell::OnceCell;

use super::hardest::Leeway;
use super::potency::{Potency, is_draining, is_upkeep, most_upkeep, triggers_of, venoms};
use super::search::EXACT_UP_TO;
use super::stings::Sting;
use crate::battle::{Board, Progress, Stance, Stroke, Unit};
use crate::content::{Aim, Moment, Trigger};
use crate::hex::{Hex, Hexagon};
use crate::space::TokenId;

/// A unit with what it could do in the enemy's turn.
struct Party<'a> {
    id: TokenId,
    at: Hex,
    unit: &'a Unit,
    /// Each of its abilities, with how far away it is used, and whether on its own side.
    abilities: Vec<(Potency, u32, bool)>,
    /// Its triggers that are tricks.
    triggers: Option<Potency>,
    /// Whether those are all venoms, which the search of plain blows allows for.
    is_only_venomous: bool,
}

impl<'a> Party<'a> {
    fn new(board: &Board, (id, at, unit): (TokenId, Hex, &'a Unit), is_foe: bool) -> Self {
        let tables = &board.setup.tables;
        // The enemy's next move may be in the next turn.
        let ready = unit
            .stats
            .abilities
            .iter()
            .filter(|&place| is_foe && unit.ready_from(place) <= board.turns_begun(unit.team) + 1);
        let ability = |place: usize| {
            let ability = &tables.abilities()[place];
            let range = if ability.target == Aim::Itself { 0 } else { ability.range.1.into() };
            let potency = Potency::of(&ability.then, range, tables);
            (potency, range, ability.target != Aim::Enemy || potency.spread > potency.shifts)
        };
        // The victim's side makes no attack in the enemy's turn.
        let matters = |trigger: &&Trigger| {
            !(is_upkeep(trigger) || is_draining(trigger) || (!is_foe && trigger.when == Moment::Hits))
        };
        let trigger = |trigger: &Trigger| {
            let potency = Potency::of(&trigger.then, 8, tables);
            // Only a foe's own hit is sure to come just once.
            let comes_once = is_foe && trigger.when == Moment::Hits;
            let does_nothing = potency.harm + potency.shifts + potency.edge == 0;
            Potency {
                is_boundless: potency.is_boundless || potency.strikes > 0 || !(comes_once || does_nothing),
                ..potency
            }
        };
        let triggers = unit
            .stats
            .knacks
            .has_triggers
            .then(|| triggers_of(unit, tables).filter(matters).map(trigger).reduce(Potency::and));
        let (abilities, triggers): (Vec<_>, _) = (ready.map(ability).collect(), triggers.flatten());
        let is_venom = |trigger: &Trigger| venoms(trigger, tables).is_some();
        let is_only_venomous =
            triggers.is_some() && abilities.is_empty() && triggers_of(unit, tables).filter(matters).all(is_venom);
        Self { id, at, unit, abilities, triggers, is_only_venomous }
    }

    fn has_tricks(&self) -> bool {
        self.triggers.is_some() || !self.abilities.is_empty()
    }

    /// Each of its deeds with the triggers that it could set off, and how far from its stand the deed could hurt.
    fn deeds(&self) -> impl Iterator<Item = (Potency, u32)> {
        let (attack, triggers) = (Potency { strikes: 1, ..Potency::default() }, self.triggers.unwrap_or_default());
        let all = self
            .abilities
            .iter()
            .map(|&(potency, range, _)| (potency, range))
            .chain([(attack, self.unit.stats.range.1.into())]);
        all.map(move |(deed, range)| {
            let whole = (0..deed.strikes.min(64)).fold(deed, |whole, _| whole.and(triggers));
            (
                whole,
                range.saturating_add(whole.spread).saturating_add((whole.strikes > 0 && self.unit.splashes()).into()),
            )
        })
    }

    /// What its tricks add, if they only sting. `reaches` says whether it could come within a range of the victim.
    fn sting(&self, reaches: impl Fn(u32) -> bool) -> Option<Sting> {
        let (on_hit, abilities) = (self.triggers.unwrap_or_default(), self.abilities.iter());
        let thrown = abilities.clone().filter(|&&(_, range, _)| reaches(range)).map(|(deed, ..)| deed.harm).max();
        let at_once = abilities.clone().map(|(deed, ..)| deed.at_once).fold(on_hit.at_once, u32::max);
        let is_mild = on_hit.only_stings()
            && abilities.clone().all(|&(deed, _, on_own_side)| deed.only_stings() && !(on_own_side && deed.harm > 0));
        is_mild.then_some(Sting { at: self.at, on_hit: on_hit.harm, thrown: thrown.unwrap_or(0), at_once })
    }

    fn farthest_harm(&self) -> u32 {
        self.deeds().map(|(_, range)| range).max().unwrap_or(0).saturating_add(self.unit.stats.move_points.into())
    }

    fn farthest_shift(&self) -> u32 {
        self.deeds().map(|(deed, _)| deed.shifts).max().unwrap_or(0)
    }
}

/// The enemies that could have a part in what happens to one unit, where one of those concerned has a trick.
pub(super) struct Tricks {
    /// Each with the most that it could add to the damage.
    pub foes: Vec<(TokenId, u16)>,
    /// What the victim's own statuses and traits could take from it as its next turn begins.
    pub upkeep: u16,
    /// Whether there is no known limit.
    pub is_boundless: bool,
    /// What each foe's tricks add, if none of them does more than hurt one of the victim's side.
    pub stings: Option<Vec<Sting>>,
}

impl Tricks {
    /// Whether any unit on a board could have a trick.
    pub fn are_possible(board: &Board) -> bool {
        board.units().any(|(_, unit)| unit.stats.knacks.has_triggers || !unit.stats.abilities.is_empty())
    }

    /// For a `victim` that ends its turn on `at`. None if no trick could matter to it.
    pub fn around(board: &Board, victim: &Unit, at: Hex) -> Option<Self> {
        let all: Vec<Party<'_>> =
            board.space.tokens().map(|token| Party::new(board, token, token.2.team != victim.team)).collect();
        let is_foe = |one: &&Party<'_>| one.unit.team != victim.team;
        let furthest = all.iter().filter(is_foe).map(Party::farthest_harm).max().unwrap_or(0);
        // Each trick that moves a unit can bring more units into it.
        let (mut slack, mut concerned) = (0_u32, Vec::new());
        loop {
            let is_near = |one: &&Party<'_>| {
                std::ptr::eq(one.unit, victim)
                    || one.at.distance(at) <= one.farthest_harm().saturating_add(furthest).saturating_add(slack)
            };
            let near: Vec<&Party<'_>> = all.iter().filter(is_near).collect();
            if near.len() == concerned.len() {
                break;
            }
            slack = near.iter().copied().filter(is_foe).map(Party::farthest_shift).fold(0, u32::saturating_add);
            concerned = near;
        }
        let bare = board.with_only(std::iter::empty());
        let reaches: Vec<OnceCell<Vec<Hex>>> = vec![OnceCell::new(); all.len()];
        let stands = |one: &Party<'_>| {
            let place = all.partition_point(|other| other.id < one.id);
            reaches[place].get_or_init(|| bare.reach_of(one.unit, one.at).iter().map(|(cell, _)| cell).collect())
        };
        let targets: Vec<Hex> = concerned
            .iter()
            .filter(|one| !is_foe(one))
            .map(|one| if std::ptr::eq(one.unit, victim) { at } else { one.at })
            .collect();
        // The first trick of the turn is played with every unit where plain moves could put it.
        let is_live = |one: &&Party<'_>| {
            let range = one.abilities.iter().map(|&(_, range, _)| range).fold(one.unit.stats.range.1.into(), u32::max);
            let needs_no_enemy = one.abilities.iter().any(|&(_, _, on_own_side)| on_own_side)
                || one.triggers.is_some_and(|it| it.is_boundless);
            !is_foe(one)
                || needs_no_enemy
                || stands(one).iter().any(|stand| targets.iter().any(|target| stand.distance(*target) <= range))
        };
        concerned.iter().copied().filter(|one| one.has_tricks() && !one.is_only_venomous).find(is_live)?;

        let everything =
            concerned.iter().flat_map(|one| one.deeds()).map(|(deed, _)| deed).fold(Potency::default(), Potency::and);
        let moves_own_side = concerned
            .iter()
            .flat_map(|one| &one.abilities)
            .any(|&(deed, _, on_own_side)| on_own_side && deed.shifts > 0);
        let spikes = if board.setup.has_spikes {
            Hexagon::around(at, slack.min(64)).map(|cell| board.spikes(cell)).max().unwrap_or(0)
        } else {
            0
        };
        let most = |one: &Party<'_>| {
            let slack = slack.saturating_sub(one.farthest_shift());
            let gap = if everything.reshapes || moves_own_side {
                one.at.distance(at).saturating_sub(one.unit.stats.move_points.into())
            } else {
                stands(one).iter().map(|stand| stand.distance(at)).min().unwrap_or(u32::MAX)
            };
            let blow = u32::from(hardest_anywhere(board, one.unit, victim)).saturating_add(everything.edge);
            let harm = |deed: Potency| {
                [deed.harm, deed.strikes.saturating_mul(blow), deed.shifts.saturating_mul(spikes.into())]
                    .into_iter()
                    .fold(0, u32::saturating_add)
            };
            let most =
                one.deeds().filter(|&(_, range)| gap <= range.saturating_add(slack)).map(|(deed, _)| harm(deed)).max();
            most.unwrap_or(0).try_into().unwrap_or(u16::MAX)
        };
        let foes = concerned.iter().copied().filter(is_foe).map(|one| (one.id, most(one))).collect();
        let upkeep = most_upkeep(victim, std::iter::empty(), &board.setup.tables);
        let sting = |one: &Party<'_>| {
            one.sting(|range| stands(one).iter().any(|stand| stand.distance(at) <= range)).filter(|_| is_foe(&one))
        };
        let stings = concerned.iter().copied().filter(|one| one.has_tricks()).map(sting).collect();
        Some(Self { foes, upkeep, is_boundless: everything.is_boundless, stings })
    }

    /// Whether there are too many foes to play their turn in every way.
    pub const fn is_a_crowd(&self) -> bool {
        self.foes.len() > EXACT_UP_TO
    }

    /// The most that the foes which have not finished could still add.
    pub fn left(&self, board: &Board) -> u16 {
        let may_act = |&&(id, _): &&(TokenId, u16)| {
            board.space.token(id).is_some_and(|(_, unit)| unit.progress != Progress::Spent)
        };
        if self.is_boundless {
            u16::MAX
        } else {
            self.foes.iter().filter(may_act).map(|&(_, most)| most).fold(0, u16::saturating_add)
        }
    }
}

/// No attack of `foe` is harder on `victim` than this, wherever the two have been put.
fn hardest_anywhere(board: &Board, foe: &Unit, victim: &Unit) -> u16 {
    // No terrain shelters a unit that is off the map. Higher ground is added after.
    let nowhere = Hex::new(i32::MAX / 2, 0);
    let hardest = |start: Hex| {
        let (striker, target) = (Stance { start, ..Stance::new(foe, nowhere) }, Stance::new(victim, nowhere));
        let leeway = Leeway { backers: board.units_of(foe.team).any(|(_, unit)| unit.backs_allies()), health: true };
        [Stroke::Attack, Stroke::Splash].map(|stroke| board.hardest_blow(striker, target, stroke, leeway))
    };
    [nowhere, Hex::ORIGIN].into_iter().flat_map(hardest).max().unwrap_or(0) + 1
}
