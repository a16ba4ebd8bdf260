//! A bot that gathers coins knowing only its own frame: it is always at the origin, and ahead is always `Right`.

use hexmarch::hex::{Cone, Direction, Frame, Hex, Hexagon};
use hexmarch::space::{Builder, Field, Object, Space, Viewer};

/// The way to step in the bot's own terms: toward the nearest coin in sight, else a turn to look for one.
fn steer(me: &Viewer<'_, (), char, ()>, eyes: Cone) -> Option<Direction> {
    let coin = me.objects_seen(eyes).into_iter().map(|(at, _)| at).min_by_key(|at| at.distance(Hex::ORIGIN));
    let wanted = coin.map_or(Direction::DownRight, |coin| Hex::ORIGIN.toward(coin));
    let open = |way: &Direction| me.field(Hex::ORIGIN + *way).is_some_and(|field| !field.is_wall());
    [0, 1, -1, 2, -2, 3].map(|turn| wanted.rotated(turn)).into_iter().find(open)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ground = Builder::new().paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0));
    let mut space: Space<(), char> = Space::new(ground.paint(Hex::new(1, 1), |_| Field::wall(1)).build()?);
    for coin in [Hex::new(3, -1), Hex::new(3, 2), Hex::new(-3, -1)] {
        space.place_ornament(coin, '$')?;
    }
    let (mut frame, eyes) =
        (Frame { origin: Hex::ORIGIN, facing: Direction::Left }, Cone::new(Direction::Right, 2, 9)?);

    for step in 1..=40 {
        let facing = frame.direction_to_world(steer(&space.viewer(frame), eyes).ok_or("the bot is walled in")?);
        frame = Frame { origin: frame.origin + facing, facing };
        for (at, object) in space.objects_in(&frame.origin) {
            if let Object::Ornament(coin) = object {
                space.remove_ornament(coin);
                println!("step {step}: picked up the coin at {at}");
            }
        }
    }
    println!("coins left: {}", space.ornaments().count());
    Ok(())
}
