//! Picks the cell under a pixel with hexx's layout, and finds the pixels of the way there.
//!
//! `cargo run --example pixels --no-default-features --features hexx`

use hexmarch::hex::{Direction, Hex, Hexagon};
use hexmarch::space::{Builder, Field, Space};
use hexx::{EdgeDirection, HexLayout, Vec2};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let space: Space =
        Space::new(Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0)).build()?);
    // Rows grow downward here, as a window's pixels do.
    let layout = HexLayout::pointy().with_hex_size(32.0).with_origin(Vec2::new(400.0, 300.0));

    let clicked = Hex::from(layout.world_pos_to_hex(Vec2::new(540.0, 350.0)));
    assert_eq!(clicked, Hex::new(2, 1));
    for cell in space.path(Hex::ORIGIN, clicked, None, |_| Some(1)).ok_or("no path")?.cells {
        println!("{cell} is drawn at {}", layout.hex_to_world_pos(cell.into()));
    }
    for way in Direction::ALL {
        assert_eq!(Hex::from(hexx::Hex::from(clicked) + EdgeDirection::from(way)), clicked + way);
        assert_eq!(Direction::from(EdgeDirection::from(way)), way);
    }
    Ok(())
}
