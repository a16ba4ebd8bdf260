//! What is added to the state when a line changes nothing.

use serde::Serialize;

use crate::battle::{Beat, Course, Event, Preview, Stroke, Threat};
use crate::hex::Hex;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Answer {
    Refused(String),
    Forecast(Forecast),
    /// None if the unit would be gone, or the battle over.
    Threat(Option<Danger>),
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Forecast {
    /// In their order, if every one hits.
    blows: Vec<Blow>,
    /// The chances that the target dies, and that the unit itself does.
    kills: f32,
    dies: f32,
    threat: Option<Danger>,
}

#[derive(Clone, Debug, Serialize)]
struct Blow {
    from: Hex,
    at: Hex,
    stroke: Stroke,
    damage: u16,
    chance: f32,
    blind: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Danger {
    damage: u16,
    hp: u16,
    attackers: usize,
    fatal: bool,
}

impl From<Threat> for Danger {
    fn from(threat: Threat) -> Self {
        Self { damage: threat.damage, hp: threat.hp, attackers: threat.attackers, fatal: threat.is_fatal() }
    }
}

impl From<Preview> for Forecast {
    fn from(preview: Preview) -> Self {
        let blow = |beat: &Beat| {
            let Event::Struck { from, at, stroke, blind, damage, .. } = beat.event else { return None };
            let chance = beat.blow.as_ref().map_or(1.0, |blow| f32::from(blow.chance) / 100.0);
            Some(Blow { from, at, stroke, damage, chance, blind })
        };
        let death_of = |cell: Hex| preview.chance(|course: &Course| course.kills(cell));
        Self {
            blows: preview.if_all_hit.beats.iter().filter_map(blow).collect(),
            kills: preview.act.deed.target().map_or(0.0, death_of),
            dies: death_of(preview.act.from),
            threat: preview.threat().map(Danger::from),
        }
    }
}
