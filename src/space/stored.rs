//! A space as serde sees it. What is loaded is built anew, so no file can make a space that breaks its own rules.

use std::sync::Arc;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Builder, Field, Ground, OrnamentId, Space, TokenId};
use crate::hex::{Direction, Edge, Hex, Line};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Field")]
struct StoredField {
    terrain: u8,
    height: u8,
    wall: bool,
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredField { terrain: self.terrain(), height: self.height(), wall: self.is_wall() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredField { terrain, height, wall } = StoredField::deserialize(deserializer)?;
        let level = if wall { Self::wall(terrain) } else { Self::open(terrain) };
        (height <= Self::MAX_HEIGHT)
            .then(|| level.at_height(height))
            .ok_or_else(|| Error::custom("a height is at most 9"))
    }
}

/// A ground is its runs of like cells along each row: the first cell of each, how many it has, and their field.
impl Serialize for Ground {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut runs: Vec<(Hex, i32, Field)> = Vec::new();
        for (at, field) in self.cells() {
            match runs.last_mut() {
                Some((start, length, like)) if *like == field && *start + Direction::Right * *length == at => {
                    *length += 1;
                }
                _ => runs.push((at, 1, field)),
            }
        }
        runs.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ground {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let runs = Vec::<(Hex, i32, Field)>::deserialize(deserializer)?;
        let builder = runs.into_iter().fold(Builder::new(), |builder, (start, length, field)| {
            builder.paint(Line { start, direction: Direction::Right, length: length.cast_unsigned() }, move |_| field)
        });
        builder.build().map_err(Error::custom)
    }
}

/// A gap in a list is an object that has been removed, so that the others keep their ids.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Space")]
struct StoredSpace<G, T, O, E> {
    ground: G,
    tokens: T,
    ornaments: O,
    edges: Vec<(Hex, Hex, E)>,
}

impl<T: Serialize, O: Serialize, E: Serialize> Serialize for Space<T, O, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edges = self.edge_things().map(|(edge, thing)| (edge.cells()[0], edge.cells()[1], thing)).collect();
        StoredSpace { ground: &*self.ground, tokens: &self.tokens, ornaments: &self.ornaments.slots, edges }
            .serialize(serializer)
    }
}

type Loaded<T, O, E> = StoredSpace<Ground, Vec<Option<(TokenId, Hex, T)>>, Vec<Option<(Hex, O)>>, E>;

impl<'de, T, O, E> Deserialize<'de> for Space<T, O, E>
where
    T: Deserialize<'de>,
    O: Deserialize<'de> + Clone,
    E: Deserialize<'de> + Clone,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredSpace { ground, tokens, ornaments, edges } = Loaded::<T, O, E>::deserialize(deserializer)?;
        let mut space = Self::new(ground);
        for (slot, &(id, at, _)) in tokens.iter().enumerate().filter_map(|(slot, token)| Some((slot, token.as_ref()?)))
        {
            if id.slot != slot {
                return Err(Error::custom(format!("the token at {at} is out of its order")));
            }
            space.hold(at, id).map_err(Error::custom)?;
        }
        for (slot, &(at, _)) in ornaments.iter().enumerate().filter_map(|(slot, one)| Some((slot, one.as_ref()?))) {
            space.cell(at).map_err(Error::custom)?;
            Arc::make_mut(&mut space.ornaments).by_cell.insert((at, OrnamentId(slot)));
        }
        (space.tokens, Arc::make_mut(&mut space.ornaments).slots) = (tokens, ornaments);
        for (a, b, thing) in edges {
            let edge = Edge::between(a, b).ok_or_else(|| Error::custom(format!("{a} and {b} are not adjacent")))?;
            space.place_on_edge(edge, thing).map_err(Error::custom)?;
        }
        Ok(space)
    }
}
