//! What a unit's whole turn would bring, found by playing it on what its side knows.

use super::resolve::{Rehearsal, Rig};
use super::{Act, Battle, Blow, Board, Event, Refusal, Stroke, Unit, View};
use crate::content::Team;
use crate::hex::Hex;
use crate::space::TokenId;

/// One event of a course, with what a forecast says of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beat {
    /// What happens.
    pub event: Event,
    /// The terms of the blow, unless it is a splash.
    pub blow: Option<Blow>,
    /// The cell on which the unit that it happens to stands now, before the act.
    pub subject: Option<Hex>,
    /// That unit's hit points after the event.
    pub hp: u16,
}

/// One way that an act could turn out.
#[derive(Clone, Debug)]
pub struct Course {
    /// How likely it is, from 0 to 1.
    pub chance: f32,
    /// What happens, in order.
    pub beats: Vec<Beat>,
    pub(super) after: Battle,
    pub(super) actor: TokenId,
}

impl Course {
    fn new(before: &Battle, actor: TokenId, Rehearsal { after, events, rig }: Rehearsal) -> Self {
        let (mut battle, mut blows) = (before.clone(), rig.blows.into_iter());
        let beat = |event: Event| {
            let subject = event.subject().and_then(|at| battle.board.space.holder(at));
            battle.apply(&event).ok();
            let has_terms =
                matches!(event, Event::Struck { stroke: Stroke::Attack | Stroke::Counter | Stroke::Reaction, .. });
            Beat {
                event,
                blow: if has_terms { blows.next() } else { None },
                subject: subject.and_then(|id| before.board.space.token(id)).map(|(at, _)| at),
                hp: subject.and_then(|id| battle.board.space.token(id)).map_or(0, |(_, unit)| unit.hp),
            }
        };
        let odds = rig.dice.iter().map(|die| f32::from(if die.hit { die.chance } else { 100 - die.chance }) / 100.0);
        Self { chance: odds.product(), beats: events.into_iter().map(beat).collect(), after, actor }
    }

    /// The board as the act leaves it.
    pub const fn board(&self) -> &Board {
        &self.after.board
    }

    /// The unit that acted and its cell, unless it has died or left the map.
    pub fn actor(&self) -> Option<(Hex, &Unit)> {
        self.board().space.token(self.actor)
    }

    /// Whether the unit that is now on `cell` dies.
    pub fn kills(&self, cell: Hex) -> bool {
        self.beats.iter().any(|beat| beat.subject == Some(cell) && matches!(beat.event, Event::Died { .. }))
    }

    /// Whether the unit that acts leaves by the way out.
    pub fn escapes(&self) -> bool {
        self.beats.iter().any(|beat| matches!(beat.event, Event::Escaped { .. }))
    }

    /// The side that wins the battle by it, if the known units are all that there are.
    pub fn winner(&self) -> Option<Team> {
        self.board().outcome.map(|outcome| outcome.winner)
    }
}

/// Every way that an act could turn out. Only hidden units and traps can make it turn out otherwise.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The act.
    pub act: Act,
    /// The course in which every blow hits.
    pub if_all_hit: Course,
    /// The courses with a miss. The first has the earliest miss and no other.
    pub others: Vec<Course>,
}

impl Preview {
    /// Every course.
    pub fn courses(&self) -> impl Iterator<Item = &Course> {
        std::iter::once(&self.if_all_hit).chain(&self.others)
    }

    /// The chance, from 0 to 1, of a course for which `wanted` holds.
    pub fn chance(&self, wanted: impl Fn(&Course) -> bool) -> f32 {
        self.courses().filter(|course| wanted(course)).fold(0.0, |sum, course| sum + course.chance)
    }
}

impl View {
    /// What `act` would bring: the way there, the blows in their order, and all that they set off.
    ///
    /// ```
    /// use hexmarch::battle::{Act, Deed, Team};
    /// use hexmarch::files::Assets;
    /// use hexmarch::hex::{Direction, Hex};
    ///
    /// let map = r#"Map(grid: "[  ][  ][  ]", units: [
    ///     (class: "foot", team: Player, at: (0, 0)), (class: "foot", team: Enemy, at: (2, 0), hp: 4),
    /// ])"#;
    /// let view = Assets::built_in()?.parse_map("example", map)?.battle.view(Team::Player);
    /// let (from, to, foe) = (Hex::new(0, 0), Hex::new(1, 0), Hex::new(2, 0));
    /// let preview = view.preview(Act { from, to, deed: Deed::Attack(foe), facing: Direction::Right })?;
    /// assert_eq!(preview.chance(|course| course.kills(foe)), 0.9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn preview(&self, act: Act) -> Result<Preview, Refusal> {
        let before = self.imagine(0);
        let actor = before.board.space.holder(act.from).ok_or(Refusal::NoUnit(act.from))?;
        let rehearsals = before.rehearse(&act.commands(), &Rig::default(), |_| true)?;
        let mut courses = rehearsals.into_iter().map(|rehearsal| Course::new(&before, actor, rehearsal));
        Ok(Preview { act, if_all_hit: courses.next().ok_or(Refusal::Over)?, others: courses.collect() })
    }
}
