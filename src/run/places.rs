//! The kinds of place that battles are fought in. Each is painted with a road from west to east, and a reason to leave it.

use super::canvas::{COLUMNS, Canvas, ROWS, cell, wander, x_of};
use crate::battle::Dice;
use crate::content::{EdgeKind, Feature, Landscape, Ornament, Spot};
use crate::hex::{Direction, Hex, Hexagon};

pub(super) fn place_name(landscape: Landscape, dice: &mut Dice) -> String {
    const FIRST: [&str; 16] = [
        "Alder", "Ash", "Bracken", "Cold", "Crow", "Ember", "Fallow", "Grey", "Hart", "Heron", "Lark", "Mist", "Raven",
        "Rush", "Thorn", "Wolf",
    ];
    let endings = match landscape {
        Landscape::River => ["ford", "water Crossing", " Shallows"],
        Landscape::Wood => ["wood", " Thicket", " Weald"],
        Landscape::Pass => [" Pass", " Gap", "fell Gorge"],
        Landscape::Town => ["bury", "gate", "wick Walls"],
        Landscape::Coast => [" Bay", " Strand", "haven"],
        Landscape::Ruins => [" Abbey", "hall Ruins", " Stones"],
    };
    [dice.pick(&FIRST), dice.pick(&endings)].into_iter().flatten().copied().collect()
}

/// A place with open ground round the squad's `camp`, cut to a size and turned to any direction.
pub(super) fn paint(landscape: Landscape, camp: Spot, features: &[Feature], dice: &mut Dice) -> Canvas {
    let mut canvas = Canvas::new(camp, dice);
    match landscape {
        Landscape::River => river(&mut canvas, dice),
        Landscape::Wood => wood(&mut canvas, dice),
        Landscape::Pass => pass(&mut canvas, dice),
        Landscape::Town => town(&mut canvas, dice),
        Landscape::Coast => coast(&mut canvas, dice),
        Landscape::Ruins => ruins(&mut canvas, dice),
    }
    if features.contains(&Feature::Height) {
        overlook(&mut canvas, dice);
    }
    if features.contains(&Feature::Fences) && landscape != Landscape::Wood {
        paddock(&mut canvas, dice);
    }
    if features.contains(&Feature::Traps) {
        snares(&mut canvas, dice);
    }
    furnish(&mut canvas, dice, (3, 8), Ornament::Potion { heal: 5 });
    canvas.turned()
}

/// A row at least three from the road's, within the map.
fn side_row(canvas: &Canvas, dice: &mut Dice, x: i32) -> i32 {
    let rows: Vec<i32> = (1..ROWS - 1).filter(|y| (3..=5).contains(&(y - canvas.road_at(x).r).abs())).collect();
    dice.pick(&rows).copied().unwrap_or(1)
}

fn plain_cell(canvas: &Canvas, dice: &mut Dice, (left, right): (i32, i32)) -> Option<Hex> {
    let fits =
        |at: &Hex| (left..=right).contains(&x_of(*at)) && (1..ROWS - 1).contains(&at.r) && !canvas.is_kept_open(*at);
    let cells: Vec<Hex> = canvas.cells.keys().copied().filter(|at| fits(at) && canvas.is_plain(*at)).collect();
    dice.pick(&cells).copied()
}

fn hamlet(canvas: &mut Canvas, dice: &mut Dice, columns: (i32, i32)) {
    if let Some(at) = plain_cell(canvas, dice, columns) {
        for house in [at, at + Direction::ALL[dice.below(6)]] {
            if canvas.is_plain(house) {
                canvas.paint(house, "town");
            }
        }
    }
}

fn river(canvas: &mut Canvas, dice: &mut Dice) {
    let ford = side_row(canvas, dice, 6);
    for (y, x) in (0..).zip(wander(dice, ROWS, 5, 6)) {
        if y != ford {
            canvas.paint(cell(x, y), "sea");
            canvas.paint(cell(x + 1, y), "sea");
        }
    }
    hamlet(canvas, dice, (2, 4));
    hamlet(canvas, dice, (9, 11));
    canvas.patches(dice, "forest", 16);
}

fn wood(canvas: &mut Canvas, dice: &mut Dice) {
    canvas.patches(dice, "sea", 3);
    canvas.patches(dice, "forest", 62);
    let trail = side_row(canvas, dice, 6);
    let glades = [canvas.road_at(6), canvas.road_at(10), canvas.road_at(12), cell(dice.between(5, 8), trail)];
    let mut open: Vec<Hex> = glades.into_iter().flat_map(|glade| Hexagon::around(glade, 1)).collect();
    // A second trail leaves the road, runs through the far glade and comes back.
    for (from, to) in [(canvas.road_at(1), glades[3]), (glades[3], glades[1])] {
        open.extend(std::iter::successors(Some(from), |&at| (at != to).then(|| at + at.toward(to))));
    }
    for at in open {
        canvas.force(at, "plain");
    }
}

fn pass(canvas: &mut Canvas, dice: &mut Dice) {
    let narrows = dice.between(5, 7);
    let roughness = [wander(dice, COLUMNS, 0, 1), wander(dice, COLUMNS, 0, 1)];
    for at in canvas.cells.keys().copied().collect::<Vec<_>>() {
        let (x, road) = (x_of(at), canvas.road_at(x_of(at)).r);
        let rough = roughness[usize::from(at.r > road)][x.unsigned_abs() as usize];
        match (at.r - road).abs() - 1 - (x - narrows).abs() * 2 / 3 - rough {
            ..=0 => {}
            1..=2 => canvas.paint(at, "mountain"),
            _ => canvas.paint(at, "peak"),
        }
    }
    if let Some(tower) = plain_cell(canvas, dice, (narrows - 1, narrows + 1)) {
        canvas.paint(tower, "fort");
    }
    canvas.patches(dice, "forest", 12);
}

fn town(canvas: &mut Canvas, dice: &mut Dice) {
    let (center, radius) = (canvas.road_at(11), dice.between(4, 5));
    let postern = center + Direction::Left.rotated(if center.r > ROWS / 2 { 1 } else { -1 }).offset() * radius;
    for at in Hexagon::around(center, radius.unsigned_abs()) {
        let on_wall = at.distance(center) == radius.unsigned_abs();
        let in_gate = at.distance(postern) <= 1 || (at.r == canvas.road_at(x_of(at)).r + 1 && x_of(at) < 11);
        if on_wall && !in_gate {
            let corner = Direction::ALL.iter().any(|way| center + way.offset() * radius == at);
            canvas.paint(at, if corner { "castle" } else { "wall" });
        } else if at.distance(center) + 1 < radius.unsigned_abs() && dice.percent() < 35 {
            canvas.paint(at, "town");
        }
    }
    let inside: Vec<_> = canvas
        .cells
        .iter()
        .filter(|(at, _)| at.distance(center) <= radius.unsigned_abs() + 1)
        .map(|(at, entry)| (*at, entry.clone()))
        .collect();
    canvas.patches(dice, "forest", 20);
    canvas.cells.extend(inside);
}

fn coast(canvas: &mut Canvas, dice: &mut Dice) {
    let (north, bay) = (dice.below(2) == 0, dice.between(5, 8));
    let row = |from_sea: i32| if north { from_sea } else { ROWS - 1 - from_sea };
    for (x, shore) in (0..).zip(wander(dice, COLUMNS, 2, 3)) {
        for y in 0..shore + (3 - (x - bay).abs()).max(0) {
            canvas.paint(cell(x, row(y)), "sea");
        }
    }
    for (x, cliff) in (0..).zip(wander(dice, COLUMNS, 0, 2)) {
        for y in 0..cliff {
            canvas.paint(cell(x, row(ROWS - 1 - y)), "mountain");
        }
    }
    // An islet that only fliers can rest on.
    canvas.force(cell(bay, row(1)), "fort");
    hamlet(canvas, dice, (9, 11));
    canvas.patches(dice, "forest", 12);
}

fn ruins(canvas: &mut Canvas, dice: &mut Dice) {
    for (left, right) in [(3, 5), (5, 7), (6, 8), (8, 10), (4, 9)] {
        let Some(corner) = plain_cell(canvas, dice, (left, right)) else { continue };
        let way = Direction::ALL[dice.below(6)];
        for (arm, length) in [(way, dice.between(1, 2)), (way.rotated(2), dice.between(0, 2))] {
            for steps in 0..=length {
                canvas.paint(corner + arm.offset() * steps, "wall");
            }
        }
        if canvas.is_plain(corner + way.rotated(1)) && dice.below(3) == 0 {
            canvas.paint(corner + way.rotated(1), "fort");
        }
    }
    canvas.patches(dice, "forest", 10);
}

/// High ground beside the road, where it commands whoever passes.
fn overlook(canvas: &mut Canvas, dice: &mut Dice) {
    let (x, height) = (dice.between(4, 9), 1 + u8::from(dice.below(2) == 0));
    let side = if canvas.road_at(x).r > ROWS / 2 { -1 } else { 1 };
    canvas.hill(cell(x, canvas.road_at(x).r + side * (2 + i32::from(height))), height);
}

/// A field that is fenced all round but for one side.
fn paddock(canvas: &mut Canvas, dice: &mut Dice) {
    let clear = |center: &Hex| Hexagon::around(*center, 1).all(|at| canvas.is_plain(at) && !canvas.is_kept_open(at));
    let sites: Vec<Hex> =
        canvas.cells.keys().copied().filter(|at| (3..=9).contains(&x_of(*at))).filter(clear).collect();
    let Some(&center) = dice.pick(&sites) else { return };
    let gate = center + center.toward(canvas.road_at(x_of(center)));
    for inside in center.neighbors().into_iter().filter(|&at| at != gate) {
        let outside =
            inside.neighbors().into_iter().filter(|&at| at.distance(center) == 2 && canvas.cells.contains_key(&at));
        canvas.edges.extend(outside.map(|outside| (inside, outside, EdgeKind::Fence)).collect::<Vec<_>>());
    }
}

/// Spikes in plain sight, with the hidden traps beside them, so that the wary can guess where those are.
fn snares(canvas: &mut Canvas, dice: &mut Dice) {
    for _ in 0..2 {
        let Some(spikes) = furnish(canvas, dice, (4, 7), Ornament::Spikes { damage: 2 }) else { continue };
        let beside = spikes + if dice.below(2) == 0 { Direction::UpLeft } else { Direction::DownLeft };
        if canvas.is_plain(beside) && canvas.is_plain(beside + Direction::Right) {
            canvas.edges.push((beside, beside + Direction::Right, EdgeKind::Trap { damage: 2, by: None }));
        }
    }
}

fn furnish(canvas: &mut Canvas, dice: &mut Dice, columns: (i32, i32), ornament: Ornament) -> Option<Hex> {
    let at = plain_cell(canvas, dice, columns)?;
    canvas.cells.get_mut(&at)?.ornament = Some(ornament);
    Some(at)
}
