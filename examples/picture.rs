//! Prints the README's picture: real frames of a battle, as an animated SVG. With the word `hexagons`, it draws those.

use std::fmt::Write;
use std::time::Duration;

use hexmarch::files::Assets;
use hexmarch::tui::{App, CellSize, GlyphSet, Input, Script, Start, Word};
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const MAP: &str = "duel";
/// The words before each frame.
const FRAMES: [&str; 6] = [
    "e enter tick:9000 e enter tick:9000 goto:-3,9",
    "enter goto:0,8",
    "goto:2,8 enter",
    "enter tick:800",
    "tick:3000 goto:3,8 d",
    "d goto:0,2 enter goto:2,3",
];
const SECONDS_A_FRAME: f64 = 1.8;
const CELL: (usize, usize) = (10, 20);

fn paints(cell: &Cell) -> [String; 2] {
    let code = |color| if let Color::Rgb(r, g, b) = color { format!("#{r:02x}{g:02x}{b:02x}") } else { "none".into() };
    (if cell.modifier.contains(Modifier::REVERSED) { [cell.bg, cell.fg] } else { [cell.fg, cell.bg] }).map(code)
}

fn draw(buffer: &Buffer, svg: &mut String) -> std::fmt::Result {
    for (y, row) in buffer.content.chunks(buffer.area.width.into()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a.style() == b.style()) {
            let ([ink, paper], (left, top), width) = (paints(&run[0]), (x * CELL.0, y * CELL.1), run.len() * CELL.0);
            let text: String = run.iter().map(Cell::symbol).collect();
            if paper != paints(&buffer.content[0])[1] {
                write!(svg, r#"<path d="M{left} {top}h{width}v{}H{left}" fill="{paper}"/>"#, CELL.1)?;
            }
            if !text.trim().is_empty() {
                let places: Vec<String> = (0..run.len()).map(|column| (left + column * CELL.0).to_string()).collect();
                let weight = if run[0].modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
                let text = text.replace('&', "&amp;").replace('<', "&lt;").replace(' ', "\u{a0}");
                write!(svg, r#"<text x="{}" y="{}" fill="{ink}"{weight}>{text}</text>"#, places.join(" "), top + 15)?;
            }
            x += run.len();
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let assets = Assets::built_in()?;
    let (map, mut options) = (assets.map(MAP)?, Script::options(assets));
    options.overrides.glyphs = Some(GlyphSet::Unicode);
    if std::env::args().any(|word| word == "hexagons") {
        (options.overrides.cells, options.size) = (Some(CellSize::Hexagons), (164, 45));
    }
    let (width, height) = (usize::from(options.size.0) * CELL.0, usize::from(options.size.1) * CELL.1);
    let (mut app, mut buffer) = (App::new(options, Start::Play(Box::new(map), None))?, Buffer::default());
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" shape-rendering="crispEdges" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16">"#
    );
    let count = f64::from(u8::try_from(FRAMES.len())?);
    for (number, words) in (0_u8..).zip(FRAMES) {
        for word in words.split(' ') {
            match word.parse()? {
                Word::Input(Input::Tick(time)) => app.pass(time),
                Word::Input(input) => app.update(input),
                Word::Snap => {}
            }
        }
        app.pass(Duration::ZERO);
        app.draw(&mut buffer);
        // Each frame covers the ones before it from its moment on.
        let (moment, cycle, paper) =
            (f64::from(number) / count, count * SECONDS_A_FRAME, &paints(&buffer.content[0])[1]);
        write!(
            svg,
            "\n<g><animate attributeName=\"opacity\" values=\"0;1\" keyTimes=\"0;{moment:.3}\" calcMode=\"discrete\" dur=\"{cycle:.1}s\" repeatCount=\"indefinite\"/>"
        )?;
        write!(svg, r#"<rect width="{width}" height="{height}" fill="{paper}"/>"#)?;
        draw(&buffer, &mut svg)?;
        svg += "</g>";
    }
    println!("{svg}\n</svg>");
    Ok(())
}
