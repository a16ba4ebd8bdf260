//! What an outside program sends.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::LONGEST_LINE;
use crate::battle::{Act, Command, Deed, Refusal, View};
use crate::data::{brief, suggestion};
use crate::hex::{Direction, Hex};

/// A line as it is written. Abilities go by name, and a facing may be left out.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Request<'a> {
    Move {
        from: Hex,
        to: Hex,
    },
    Attack {
        from: Hex,
        target: Hex,
        #[serde(skip_serializing)]
        facing: Option<Direction>,
    },
    Heal {
        from: Hex,
        target: Hex,
        #[serde(skip_serializing)]
        facing: Option<Direction>,
    },
    Use {
        from: Hex,
        ability: Cow<'a, str>,
        target: Hex,
        #[serde(skip_serializing)]
        facing: Option<Direction>,
    },
    Wait {
        at: Hex,
        #[serde(skip_serializing)]
        facing: Option<Direction>,
    },
    EndTurn,
    Forecast {
        from: Hex,
        to: Option<Hex>,
        target: Hex,
        ability: Option<Cow<'a, str>>,
        facing: Option<Direction>,
    },
    Threat {
        from: Hex,
        to: Option<Hex>,
        facing: Option<Direction>,
    },
}

/// A line as it is meant.
pub(super) enum Wish {
    Command(Command),
    Forecast(Act),
    Threat(Act),
}

/// With no facing given, a unit looks at its target, or else the way that it does now.
fn act(view: &View, from: Hex, to: Option<Hex>, deed: Deed, facing: Option<Direction>) -> Result<Act, String> {
    let (unit, to) = (view.unit(from).ok_or_else(|| Refusal::NoUnit(from).to_string())?, to.unwrap_or(from));
    if let Some(cell) = deed.target().into_iter().chain([to]).find(|&cell| !view.ground().contains(cell)) {
        return Err(Refusal::NoCell(cell).to_string());
    }
    let aim = deed.target().filter(|&target| target != to).map(|target| to.toward(target));
    Ok(Act { from, to, deed, facing: facing.or(aim).unwrap_or(unit.facing) })
}

fn use_of(view: &View, name: &str, target: Hex) -> Result<Deed, String> {
    let tables = &view.setup().tables;
    let known = tables.abilities().iter().map(|ability| ability.name.as_str());
    let unknown = || format!("unknown ability `{}`: {}", brief(name), suggestion(name, known));
    Ok(Deed::Use { ability: tables.ability_named(name).ok_or_else(unknown)?, target })
}

impl<'a> Request<'a> {
    /// A legal command as it is listed, which is with no facing.
    pub fn listed(view: &'a View, command: Command) -> Self {
        match command {
            Command::Move { from, to } => Self::Move { from, to },
            Command::Attack { from, target, .. } => Self::Attack { from, target, facing: None },
            Command::Heal { from, target, .. } => Self::Heal { from, target, facing: None },
            Command::Use { from, ability, target, .. } => {
                let ability = view.setup().tables.abilities()[ability].name.as_str().into();
                Self::Use { from, ability, target, facing: None }
            }
            Command::Wait { at, .. } => Self::Wait { at, facing: None },
            Command::EndTurn => Self::EndTurn,
        }
    }

    pub fn read(line: &[u8]) -> Result<Self, String> {
        if line.len() > LONGEST_LINE {
            return Err("the line is past the limit of 64 KB".into());
        }
        // PowerShell puts a byte-order mark before what it pipes.
        let json = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        serde_json::from_slice(json).map_err(|error| format!("the line is not a command in JSON: {error}"))
    }

    pub fn meant(self, view: &View) -> Result<Wish, String> {
        let in_place = |from, deed: Deed, facing| {
            act(view, from, None, deed, facing).map(|act| Wish::Command(deed.command(from, act.facing)))
        };
        match self {
            Self::Move { from, to } => Ok(Wish::Command(Command::Move { from, to })),
            Self::Attack { from, target, facing } => in_place(from, Deed::Attack(target), facing),
            Self::Heal { from, target, facing } => in_place(from, Deed::Heal(target), facing),
            Self::Use { from, ability, target, facing } => in_place(from, use_of(view, &ability, target)?, facing),
            Self::Wait { at, facing } => in_place(at, Deed::Wait, facing),
            Self::EndTurn => Ok(Wish::Command(Command::EndTurn)),
            Self::Forecast { from, to, target, ability, facing } => {
                let deed = match ability {
                    Some(name) => use_of(view, &name, target)?,
                    None if view.unit(target).is_some_and(|unit| unit.team == view.side()) => Deed::Heal(target),
                    None => Deed::Attack(target),
                };
                act(view, from, to, deed, facing).map(Wish::Forecast)
            }
            Self::Threat { from, to, facing } => act(view, from, to, Deed::Wait, facing).map(Wish::Threat),
        }
    }
}
