//! The tactician's way of choosing one unit's turn: each is weighed against what it sets up and against the enemy's reply.

use std::cell::{LazyCell, OnceCell};

use super::briefing::Briefing;
use super::danger::Danger;
use super::exposure::{Exposure, Finish, around};
use super::menace::Menace;
use super::options::{Candidate, Stand, patients, stands, targets};
use super::tricks::{Tried, try_out, uses, workbench};
use super::volley::assault;
use super::worth::{WIN, counter_risk, kill_chance, life, odds, trade};
use crate::battle::{Act, Board, Deed, Event, Progress, Stance, Unit};
use crate::content::{Ability, Aim};
use crate::hex::{Direction, Hex};

/// The share that counts of the counter to our blow, and of what a deed sets up for the others.
const COUNTER_TAKEN: f32 = 0.5;
const SET_UP: f32 = 0.5;
/// An ability cannot miss, so more of what it sets up counts.
const SET_UP_BY_ABILITY: f32 = 0.7;
/// Each wound that a target has already, so that blows gather on one.
const FOCUS: f32 = 0.2;
/// How many allies are counted on to follow a deed up.
const MOST_HELPERS: usize = 8;

pub(super) struct Planner<'a> {
    board: &'a Board,
    briefing: &'a Briefing,
    near: Vec<(Hex, &'a Unit)>,
    exposure: Exposure<'a>,
    /// What our units that have yet to act could do.
    helpers: OnceCell<Danger<'a>>,
    /// How many uses of one unit's abilities are tried.
    most_tried: usize,
}

/// Something that a unit could do, before the enemy's reply is weighed.
struct Idea<'a> {
    to: Hex,
    deed: Deed,
    gain: f32,
    finish: Finish<'a>,
    /// The unit as an ability leaves it, if that is not as it was.
    changed: Option<Box<Unit>>,
}

/// One unit with all that it could do to the enemy or for its allies.
struct Options<'a> {
    at: Hex,
    unit: &'a Unit,
    /// Each with what the ground is worth, and best first.
    stands: Vec<(Stand, f32)>,
    /// Best first.
    deeds: Vec<Idea<'a>>,
}

impl Options<'_> {
    /// What its best deed gains beyond its best cell.
    fn promise(&self) -> f32 {
        let ground = self.stands.first().map_or(0.0, |&(_, worth)| worth);
        self.deeds.first().map_or(f32::MIN, |best| best.gain - ground).max(ground - WIN / 2.0)
    }
}

impl<'a> Planner<'a> {
    pub fn new(board: &'a Board, briefing: &'a Briefing, actors: &[(Hex, &Unit)], most_tried: usize) -> Self {
        let near = around(board, actors);
        Self {
            board,
            briefing,
            exposure: Exposure::new(board, briefing, actors, &near),
            near,
            helpers: OnceCell::new(),
            most_tried,
        }
    }

    /// The best turn of any of the `actors`. Deeds come first, best first, so that each move is planned knowing how they
    /// fell. Failing those, the first of the actors moves.
    pub fn choose(&self, actors: &[(Hex, &'a Unit)]) -> Option<Act> {
        let acting = actors.iter().enumerate().filter(|&(place, &(at, unit))| place == 0 || self.could_act(at, unit));
        let mut all: Vec<(usize, Options<'a>)> =
            acting.map(|(place, &(at, unit))| (place, self.options(at, unit))).collect();
        all.sort_by(|(_, a), (_, b)| b.promise().total_cmp(&a.promise()));
        let mut first = None;
        for (place, options) in all.iter().filter(|(place, options)| *place == 0 || options.promise() > 0.0) {
            match self.plan(options) {
                Some(plan) if self.is_pressing(plan) => return Some(plan.act),
                plan if *place == 0 => first = plan,
                _ => {}
            }
        }
        let resting =
            || actors.first().map(|&(at, unit)| Act { from: at, to: at, deed: Deed::Wait, facing: unit.facing });
        first.map(|plan| plan.act).or_else(resting)
    }

    fn could_act(&self, at: Hex, unit: &Unit) -> bool {
        let abilities = self.board.ready_abilities(unit).map(|place| &self.board.setup().tables.abilities()[place]);
        let arm = abilities
            .filter(|it| it.is_hostile())
            .map(|it| it.farthest() + it.spread())
            .fold(unit.stats.range.1.into(), u32::max);
        let within = |cell: Hex| cell.distance(at) <= u32::from(unit.stats.move_points) + arm;
        self.near.iter().any(|&(cell, other)| other.team != unit.team && within(cell))
            || self.board.setup().goals().any(within)
    }

    fn is_hostile(&self, deed: Deed) -> bool {
        match deed {
            Deed::Attack(_) => true,
            Deed::Use { ability, .. } => self.board.setup().tables.abilities()[ability].is_hostile(),
            Deed::Wait | Deed::Heal(_) => false,
        }
    }

    fn is_pressing(&self, plan: Candidate) -> bool {
        self.is_hostile(plan.act.deed) || plan.score > WIN / 2.0
    }

    fn options(&self, at: Hex, unit: &'a Unit) -> Options<'a> {
        let (board, errand) = (self.board, self.briefing.errand(self.board, at));
        let rated = |stand: Stand| (stand, errand.worth(board, unit, at, stand.cell) - stand.toll);
        let mut stands: Vec<_> = stands(board, at, unit, |cell| errand.distance(cell)).into_iter().map(rated).collect();
        stands.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut deeds = self.plain_deeds(at, unit, &stands);
        deeds.extend(self.tricks(at, unit, &stands, true));
        deeds.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        Options { at, unit, stands, deeds }
    }

    fn plan(&self, Options { at, unit, stands, deeds }: &Options<'a>) -> Option<Candidate> {
        let mut best = None;
        deeds.iter().all(|idea| self.weigh(*at, idea, &mut best));
        let wait = |&(stand, gain): &(Stand, f32)| Idea {
            to: stand.cell,
            deed: Deed::Wait,
            gain,
            finish: finish(unit, stand),
            changed: None,
        };
        stands.iter().all(|stand| self.weigh(*at, &wait(stand), &mut best));
        // A unit that readies itself does so where it would have waited.
        let resting = stands.iter().position(|(stand, _)| {
            best.is_some_and(|best: Candidate| best.act.to == stand.cell && best.act.deed == Deed::Wait)
        });
        for idea in resting.into_iter().flat_map(|place| self.tricks(*at, unit, &stands[place..=place], false)) {
            self.weigh(*at, &idea, &mut best);
        }
        best
    }

    /// Adds the enemy's reply to an idea, unless it cannot beat the best even with none. It says whether it did.
    fn weigh(
        &self,
        from: Hex,
        Idea { to, deed, gain, finish, changed }: &Idea<'_>,
        best: &mut Option<Candidate>,
    ) -> bool {
        let finish = changed.as_deref().map_or(*finish, |unit| Finish { unit, ..*finish });
        if best.is_some_and(|best| *gain <= best.score) && !finish.unit.keeps_watch() {
            return false;
        }
        let (facing, safety) = self.exposure.safest(finish);
        let act =
            Act { from, to: *to, deed: *deed, facing: facing.unwrap_or_else(|| self.onward(from, *to, finish.unit)) };
        Candidate { act, score: gain + safety }.improve(best);
        true
    }

    /// The uses of a unit's abilities that are `aimed` at others, or else those that are not.
    fn tricks(&self, at: Hex, unit: &'a Unit, stands: &[(Stand, f32)], aimed: bool) -> Vec<Idea<'a>> {
        let (board, bench) = (self.board, LazyCell::new(|| workbench(self.board, at, unit)));
        let is_aimed = |ability: &Ability| ability.is_hostile() || ability.target != Aim::Itself;
        if board.ready_abilities(unit).all(|place| is_aimed(&board.setup().tables.abilities()[place]) != aimed) {
            return Vec::new();
        }
        let is_wanted =
            |&(stand, deed): &(Stand, Deed)| (self.is_hostile(deed) || deed.target() != Some(stand.cell)) == aimed;
        let idea = |(stand, deed): (Stand, Deed)| {
            let tried = try_out(&bench, unit.team, at, stand.cell, deed)?;
            let gain = tried.gain + self.aftermath(at, bench.board(), &tried);
            let (end, after) = tried.after.board().space().token(bench.board().space().holder(at)?)?;
            let ground = self.briefing.errand(board, at).worth(board, unit, at, end);
            let felled = tried
                .events
                .iter()
                .find_map(|event| if let Event::Died { at } = *event { Some((at, 1.0)) } else { None });
            let (finish, changed) =
                (Finish { hp: after.hp.into(), felled, ..Finish::new(unit, end) }, Some(Box::new(after.clone())));
            let zeal = if aimed && gain > 0.0 { self.briefing.temper.zeal } else { 0.0 };
            Some(Idea { to: stand.cell, deed, gain: ground + gain + zeal, finish, changed })
        };
        uses(board, at, unit, stands.iter().map(|&(stand, _)| stand))
            .filter(is_wanted)
            .take(self.most_tried)
            .filter_map(idea)
            .collect()
    }

    /// With no enemy to mind, a unit looks where it is going.
    fn onward(&self, from: Hex, to: Hex, unit: &Unit) -> Direction {
        let way = self.briefing.errand(self.board, from).bearing.as_ref();
        way.filter(|way| way.distance(to) > 0).map_or(unit.facing, |way| way.heading(to))
    }

    fn plain_deeds(&self, at: Hex, unit: &'a Unit, stands: &[(Stand, f32)]) -> Vec<Idea<'a>> {
        let (board, temper, mut ideas) = (self.board, self.briefing.temper, Vec::new());
        for target in targets(board, at, unit) {
            let prospect = OnceCell::new();
            for &(stand, ground) in stands.iter().filter(|(stand, _)| board.in_range(unit, stand.cell, target.at)) {
                let (foe, forecast) = (target.unit, board.exchange(Stance::new(unit, stand.cell), target));
                let restraint = COUNTER_TAKEN * temper.caution.max(0.6);
                let mut gain =
                    ground + temper.zeal + trade(board, (stand.cell, unit), (target.at, foe), &forecast, restraint);
                if forecast.blow.damage < foe.hp {
                    let (menaces, before) = prospect.get_or_init(|| {
                        let menaces = self.helpers().menaces(foe, target.at);
                        let before = self.prospect(&menaces, at, (target.at, foe), foe.facing, foe.hp);
                        (menaces, before)
                    });
                    let facing = if foe.turns_when_struck() { target.at.toward(stand.cell) } else { foe.facing };
                    let set_up =
                        self.prospect(menaces, at, (target.at, foe), facing, foe.hp - forecast.blow.damage) - before;
                    gain += SET_UP * odds(forecast.blow.chance) * set_up.max(0.0)
                        + FOCUS * f32::from(foe.wounds()).min(8.0);
                }
                let ((countered, damage), plain) = (counter_risk(&forecast, foe), finish(unit, stand));
                let finish = Finish {
                    hp: plain.hp - countered * f32::from(damage),
                    felled: Some((target.at, kill_chance(&forecast, foe))),
                    ..plain
                };
                ideas.push(Idea { to: stand.cell, deed: Deed::Attack(target.at), gain, finish, changed: None });
            }
        }
        for patient in patients(board, at, unit) {
            let heal = |&(stand, ground): &(Stand, f32)| {
                let gain = ground + temper.zeal + f32::from(board.healing(at, stand.cell, patient).ok()?);
                Some(Idea {
                    to: stand.cell,
                    deed: Deed::Heal(patient),
                    gain,
                    finish: finish(unit, stand),
                    changed: None,
                })
            };
            ideas.extend(stands.iter().filter_map(heal));
        }
        ideas
    }

    fn helpers(&self) -> &Danger<'a> {
        self.helpers.get_or_init(|| {
            let (side, near) = (self.briefing.side, self.near.iter().copied());
            let is_free =
                |unit: &Unit| unit.team == side && unit.progress != Progress::Spent && !unit.orders.are_dormant();
            let helpers = near.clone().filter(|(_, unit)| is_free(unit)).take(MOST_HELPERS);
            Danger::new(
                self.board,
                &self.briefing.memo,
                helpers,
                near.filter(|(_, unit)| !is_free(unit)).take(4 * MOST_HELPERS),
            )
        })
    }

    /// What the helpers but the one on `actor` could do to an enemy that looks in `facing` and has `hp`.
    fn prospect(&self, menaces: &[Menace], actor: Hex, (at, foe): (Hex, &Unit), facing: Direction, hp: u16) -> f32 {
        let busy = self.helpers().prowlers.iter().position(|helper| helper.at == actor).map_or(0, |place| 1 << place);
        let all = assault(menaces, foe, facing, hp, busy);
        all.worth(hp, life(self.board, self.briefing.side, at, foe)) - COUNTER_TAKEN * all.counters
    }

    /// What an ability of the unit on `actor` leaves for the others, on a board that was `before`: blows that it sets up,
    /// allies that it takes out of danger, and second deeds.
    fn aftermath(&self, actor: Hex, before: &Board, tried: &Tried) -> f32 {
        let (after, mut set_up, mut relief) = (tried.after.board(), 0.0_f32, 0.0);
        let prospect =
            |at: Hex, foe: &Unit| self.prospect(&self.helpers().menaces(foe, at), actor, (at, foe), foe.facing, foe.hp);
        let safety = |at: Hex, unit: &Unit| self.exposure.safest(Finish::new(unit, at)).1;
        for (id, at, unit) in before.space().tokens().filter(|&(_, at, _)| at != actor) {
            match after.space().token(id).filter(|&now| now != (at, unit)) {
                Some((cell, now)) if unit.team != self.briefing.side => {
                    set_up = set_up.max(prospect(cell, now) - prospect(at, unit));
                }
                Some((cell, now)) if cell != at && unit.progress == Progress::Spent => {
                    relief += safety(cell, now) - safety(at, unit);
                }
                _ => {}
            }
        }
        let second_deed =
            |event: &Event| if let Event::Readied { at, .. } = *event { best_blow(after, at) } else { 0.0 };
        SET_UP_BY_ABILITY * set_up + relief + tried.events.iter().map(second_deed).sum::<f32>()
    }
}

fn finish(unit: &Unit, stand: Stand) -> Finish<'_> {
    Finish { hp: f32::from(unit.hp) - stand.toll, ..Finish::new(unit, stand.cell) }
}

/// The most that the unit on `at` could gain by a blow, from any cell that it can still get to.
pub(super) fn best_blow(board: &Board, at: Hex) -> f32 {
    let Some(unit) = board.unit(at) else { return 0.0 };
    let cells = board.stands(at);
    let blows = targets(board, at, unit).flat_map(|target| {
        let stands = cells.iter().filter(move |&&cell| board.in_range(unit, cell, target.at));
        stands.map(move |&cell| {
            trade(
                board,
                (cell, unit),
                (target.at, target.unit),
                &board.exchange(Stance::new(unit, cell), target),
                COUNTER_TAKEN,
            )
        })
    });
    blows.fold(0.0, f32::max)
}
