//! Conversions to and from the crate hexx, which has pixel layouts and meshes. Its `x` and `y` are `q` and `r`.

use super::{Direction, Hex, Offset};

impl From<Hex> for hexx::Hex {
    fn from(cell: Hex) -> Self {
        Self::new(cell.q, cell.r)
    }
}

impl From<hexx::Hex> for Hex {
    fn from(cell: hexx::Hex) -> Self {
        Self::new(cell.x, cell.y)
    }
}

impl From<Offset> for hexx::Hex {
    fn from(offset: Offset) -> Self {
        Self::new(offset.q, offset.r)
    }
}

impl From<hexx::Hex> for Offset {
    fn from(offset: hexx::Hex) -> Self {
        Self::new(offset.x, offset.y)
    }
}

impl From<Direction> for hexx::EdgeDirection {
    fn from(direction: Direction) -> Self {
        let step = hexx::Hex::from(direction.offset());
        Self::ALL_DIRECTIONS.into_iter().find(|way| way.into_hex() == step).unwrap_or_default()
    }
}

impl From<hexx::EdgeDirection> for Direction {
    fn from(direction: hexx::EdgeDirection) -> Self {
        Hex::ORIGIN.toward(direction.into_hex().into())
    }
}
