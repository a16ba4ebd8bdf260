//! Tricks: abilities, and triggers that do more than mend or sap their own bearer. A trick can move the victim or open
//! a way to it, so the ceiling on plain blows does not hold. This says whether any is near, and limits the wild ones roughly.

use std::cell::OnceCell;

use super::hardest::hardest_anywhere;
use super::potency::{Potency, friendly_fire, most_upkeep, triggers_of, venoms};
use super::search::EXACT_UP_TO;
use super::sweep::Limits;
use super::tame::{is_live, is_tame, is_tame_trigger, live_abilities};
use crate::battle::resolve::Tally;
use crate::battle::{Battle, Board, Progress, Unit};
use crate::content::{Ability, Aim, Effect, Moment, Trigger};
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
    /// Whether a reckoning can follow all of its tricks.
    is_tame: bool,
}

impl<'a> Party<'a> {
    fn new(board: &Board, (id, at, unit): (TokenId, Hex, &'a Unit), is_foe: bool) -> Self {
        let tables = &board.setup.tables;
        let live = || live_abilities(board, unit).map(|(_, ability)| ability).filter(|_| is_foe);
        let ability = |ability: &Ability| {
            let potency = Potency::of(&ability.then, ability.farthest(), tables);
            (potency, ability.farthest(), ability.target != Aim::Enemy || potency.spread > potency.shifts)
        };
        let matters = |trigger: &&Trigger| is_live(trigger, is_foe);
        let trigger = |trigger: &Trigger| {
            if trigger.when == Moment::EnemySteps && is_tame_trigger(trigger, tables) {
                return Potency::default();
            }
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
        // What the victim's own side has announced lands before the victim acts again.
        let does_more_than_hurt = |effect: &Effect| !matches!(effect, Effect::Hurt(_) | Effect::To(..));
        let has_wild_intent =
            unit.intent().is_some_and(|it| !is_foe && tables.abilities()[it.ability].has(does_more_than_hurt));
        let boundless = Potency { is_boundless: true, ..Potency::default() };
        let (abilities, triggers): (Vec<_>, _) =
            (live().map(ability).collect(), has_wild_intent.then_some(boundless).or(triggers.flatten()));
        let is_venom = |trigger: &Trigger| venoms(trigger, tables).is_some();
        let is_only_venomous =
            triggers.is_some() && abilities.is_empty() && triggers_of(unit, tables).filter(matters).all(is_venom);
        let is_tame = !has_wild_intent
            && live().all(|ability| is_tame(ability, tables))
            && (triggers.is_none()
                || triggers_of(unit, tables).filter(matters).all(|trigger| is_tame_trigger(trigger, tables)));
        Self { id, at, unit, abilities, triggers, is_only_venomous: is_only_venomous && !has_wild_intent, is_tame }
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

    fn farthest_harm(&self) -> u32 {
        self.deeds().map(|(_, range)| range).max().unwrap_or(0).saturating_add(self.unit.stats.move_points.into())
    }

    fn farthest_shift(&self) -> u32 {
        self.deeds().map(|(deed, _)| deed.shifts).max().unwrap_or(0)
    }
}

/// What kind of tricks could matter to one unit.
pub(super) enum Trickery {
    None,
    Tame,
    Wild(Tricks),
}

/// The enemies that could have a part in what happens to one unit, where one of those concerned has a trick.
pub(super) struct Tricks {
    foes: Vec<TokenId>,
    /// The most that each of them could add to the damage.
    harms: Vec<u16>,
    /// What the victim could lose to its own side as its next turn begins.
    upkeep: u16,
    /// Whether there is no known limit.
    is_boundless: bool,
}

impl Tricks {
    /// Whether any unit on a board could have a trick.
    pub fn are_possible(board: &Board) -> bool {
        board.units().any(|(_, unit)| unit.stats.knacks.has_triggers || !unit.stats.abilities.is_empty())
    }

    /// For a `victim` that ends its turn on `at`. Unless it is to `tame` what it can, it takes every trick as wild.
    pub fn around(board: &Board, victim: &Unit, at: Hex, tame: bool) -> Trickery {
        if !Self::are_possible(board) {
            return Trickery::None;
        }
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
        if tame && concerned.iter().all(|one| one.is_tame) {
            let is_plain = concerned.iter().all(|one| !one.has_tricks() || one.is_only_venomous);
            return if is_plain { Trickery::None } else { Trickery::Tame };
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
        let could_be_played = |one: &&Party<'_>| {
            let range = one.abilities.iter().map(|&(_, range, _)| range).fold(one.unit.stats.range.1.into(), u32::max);
            let needs_no_enemy = one.abilities.iter().any(|&(_, _, on_own_side)| on_own_side)
                || one.triggers.is_some_and(|it| it.is_boundless);
            !is_foe(one)
                || needs_no_enemy
                || stands(one).iter().any(|stand| targets.iter().any(|target| stand.distance(*target) <= range))
        };
        if !concerned.iter().filter(|one| one.has_tricks() && !one.is_only_venomous).any(could_be_played) {
            return Trickery::None;
        }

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
            let in_reach = one.deeds().filter(|&(_, range)| gap <= range.saturating_add(slack));
            in_reach.map(|(deed, _)| deed.most_harm(blow, spikes)).max().unwrap_or(0)
        };
        let (foes, harms) = concerned.iter().copied().filter(is_foe).map(|one| (one.id, most(one))).unzip();
        let upkeep = most_upkeep(victim, std::iter::empty(), &board.setup.tables)
            .saturating_add(friendly_fire(board, victim, None));
        Trickery::Wild(Self { foes, harms, upkeep, is_boundless: everything.is_boundless })
    }

    /// Whether the victim could lose anything to the enemy.
    pub fn could_hurt(&self) -> bool {
        self.is_boundless || self.harms.iter().any(|&most| most > 0)
    }
}

impl Limits for Tricks {
    fn foes(&self) -> &[TokenId] {
        &self.foes
    }

    fn is_a_crowd(&self) -> bool {
        self.foes.len() > EXACT_UP_TO
    }

    fn attackers(&self) -> usize {
        self.harms.iter().filter(|&&most| most > 0).count()
    }

    fn limit(&mut self, battle: &Battle, so_far: Tally) -> u16 {
        let may_act =
            |id: &TokenId| battle.board.space.token(*id).is_some_and(|(_, unit)| unit.progress != Progress::Spent);
        let left = self.foes.iter().zip(&self.harms).filter(|(id, _)| may_act(id)).map(|(_, &most)| most);
        if self.is_boundless {
            u16::MAX
        } else {
            left.fold(so_far.damage.saturating_add(self.upkeep), u16::saturating_add)
        }
    }
}
