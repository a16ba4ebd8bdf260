//! A view and its news, as JSON.

use serde::Serialize;

use super::answers::Answer;
use super::greeting::{OnCell, ornaments};
use super::request::Request;
use crate::battle::{Event, Outcome, Progress, Report, Role, Unit, View};
use crate::content::{MoveType, Team};
use crate::hex::{Direction, Edge, Hex};

/// What `script --json` and `replay --json` print, and the protocol's state begins with.
#[derive(Serialize)]
pub(crate) struct Digest<'a> {
    turn: u32,
    to_move: Team,
    units: Vec<Sighting<'a>>,
    heard: &'a [Hex],
    events: Vec<&'a Event>,
    outcome: Option<Verdict>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Verdict {
    Won(Outcome),
    Drawn { winner: (), ending: &'static str },
}

#[derive(Serialize)]
struct Sighting<'a> {
    at: Hex,
    class: &'a str,
    team: Team,
    facing: Direction,
    name: Option<&'a str>,
    hp: u16,
    max_hp: u16,
    progress: Progress,
    #[serde(flatten)]
    details: Option<Details<'a>>,
}

#[derive(Serialize)]
struct Details<'a> {
    stats: Numbers,
    traits: Vec<&'a str>,
    abilities: Vec<Ability<'a>>,
    statuses: Vec<Status<'a>>,
    announced: Option<Announcement<'a>>,
    role: Role,
    must_live: bool,
}

#[derive(Serialize)]
struct Numbers {
    move_type: MoveType,
    r#move: u8,
    attack: u8,
    defence: u8,
    hit: u8,
    range: (u8, u8),
    heal: u8,
    angle: u8,
    sight: u8,
    hearing: u8,
}

#[derive(Serialize)]
struct Ability<'a> {
    name: &'a str,
    ready: u32,
}

#[derive(Serialize)]
struct Status<'a> {
    name: &'a str,
    until: u32,
}

#[derive(Serialize)]
struct Announcement<'a> {
    ability: &'a str,
    cells: Vec<Hex>,
}

impl<'a> Details<'a> {
    fn new(view: &'a View, unit: &Unit) -> Self {
        let (tables, stats) = (&view.setup().tables, &unit.stats);
        let ability = |place: usize| Ability { name: &tables.abilities()[place].name, ready: unit.ready_from(place) };
        let lasting = |&(place, until): &(usize, u32)| Status { name: &tables.statuses()[place].name, until };
        Self {
            stats: Numbers {
                move_type: stats.move_type,
                r#move: stats.move_points,
                attack: stats.attack,
                defence: stats.defence,
                hit: stats.hit,
                range: stats.range,
                heal: stats.heal,
                angle: stats.angle,
                sight: stats.sight,
                hearing: stats.hearing,
            },
            traits: stats.traits.iter().map(|place| tables.traits()[place].name.as_str()).collect(),
            abilities: stats.abilities.iter().map(ability).collect(),
            statuses: unit.statuses().iter().map(lasting).collect(),
            announced: unit.intent().map(|intent| Announcement {
                ability: &tables.abilities()[intent.ability].name,
                cells: view.doomed_cells(intent).collect(),
            }),
            role: unit.role(),
            must_live: unit.must_live,
        }
    }
}

impl<'a> Digest<'a> {
    /// With `details`, each unit has its stats, its abilities and its statuses too.
    pub fn new(view: &'a View, news: impl IntoIterator<Item = &'a Report>, details: bool) -> Self {
        let sighting = |(at, unit): (Hex, &'a Unit)| Sighting {
            at,
            class: &view.class(unit).name,
            team: unit.team,
            facing: unit.facing,
            name: unit.name.as_deref(),
            hp: unit.hp,
            max_hp: unit.stats.max_hp,
            progress: unit.progress,
            details: details.then(|| Details::new(view, unit)),
        };
        let mut units: Vec<_> = view.units().map(sighting).collect();
        units.sort_unstable_by_key(|unit| unit.at);
        Self {
            turn: view.turn(),
            to_move: view.to_move(),
            units,
            heard: view.heard(),
            events: news.into_iter().map(|report| &report.event).collect(),
            outcome: view.outcome().map(Verdict::Won),
        }
    }
}

#[derive(Serialize)]
struct LastSeen<'a> {
    at: Hex,
    class: &'a str,
    turn: u32,
}

/// A line of the protocol after the first.
#[derive(Serialize)]
pub(super) struct State<'a> {
    #[serde(flatten)]
    digest: Digest<'a>,
    side: Team,
    marks: Vec<LastSeen<'a>>,
    ornaments: Vec<OnCell>,
    traps: Vec<[Hex; 2]>,
    commands: Vec<Request<'a>>,
    #[serde(flatten)]
    answer: Option<Answer>,
}

impl<'a> State<'a> {
    fn new(view: &'a View, news: &'a [Report]) -> Self {
        let classes = view.setup().tables.classes();
        let marks = view.marks().iter();
        Self {
            digest: Digest::new(view, news, true),
            side: view.side(),
            marks: marks
                .map(|mark| LastSeen { at: mark.at, class: &classes[mark.class].name, turn: mark.turn })
                .collect(),
            ornaments: ornaments(view),
            traps: view.traps().map(Edge::cells).collect(),
            commands: Vec::new(),
            answer: None,
        }
    }

    /// The line that asks for a command.
    pub fn asking(view: &'a View, news: &'a [Report], answer: Option<Answer>) -> Self {
        let commands = view.commands().into_iter().map(|command| Request::listed(view, command)).collect();
        Self { commands, answer, ..Self::new(view, news) }
    }

    /// The last line. A battle that is given up undecided is a draw.
    pub fn last(view: &'a View, news: &'a [Report]) -> Self {
        let mut state = Self::new(view, news);
        state.digest.outcome.get_or_insert(Verdict::Drawn { winner: (), ending: "Draw" });
        state
    }
}
