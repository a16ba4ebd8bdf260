//! Of all the cheapest paths across a yard, picks the one that a sentry sees least of.

use hexmarch::hex::{Cone, Direction, Hex, Hexagon, Line};
use hexmarch::space::{Builder, Field, Space};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ground = Builder::new()
        .paint(Hexagon { center: Hex::ORIGIN, side: 6 }, |_| Field::open(0))
        .paint(Line { start: Hex::new(-1, -1), direction: Direction::Right, length: 3 }, |_| Field::wall(1))
        .build()?;
    let watched = ground.sight(Hex::new(2, -4), Cone::new(Direction::DownLeft, 3, 8)?);
    let space: Space = Space::new(ground);

    let paths = space.paths(Hex::new(-4, 0), Hex::new(2, 3), None, |step| (!step.entering().is_wall()).then_some(1));
    let paths = paths.ok_or("the yard cannot be crossed")?;
    let exposure = |cells: &Vec<Hex>| cells.iter().filter(|&&cell| watched.contains(cell)).count();
    let safest = paths.iter().min_by_key(exposure).ok_or("there is always a first path")?;
    let worst = paths.iter().map(|cells| exposure(&cells)).max().unwrap_or(0);

    println!(
        "{} paths cost {}. The sentry sees {} cells of the best, and {worst} of the worst.",
        paths.count(),
        paths.cost(),
        exposure(&safest)
    );
    println!("{}", safest.iter().map(Hex::to_string).collect::<Vec<_>>().join(" "));
    Ok(())
}
