//! The whole map, small.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::projection::{Projection, Scale};
use crate::battle::View;
use crate::content::Team;
use crate::hex::Hex;
use crate::tui::look::{Look, color, ink, mix};
use crate::tui::widgets::text::{centered, frame};

/// Draws the map shrunk to fit, with the known units and the cursor. What the window shows is lit.
pub(in crate::tui) fn draw_overview(
    buffer: &mut Buffer,
    area: Rect,
    view: &View,
    projection: &Projection,
    cursor: Hex,
    look: &Look,
) {
    let (bounds, theme, small) = (projection.bounds, &look.theme, projection.at_scale(Scale::Small));
    let (columns, rows) = (bounds.text_columns(), bounds.rows());
    let room = |cells: u16, taken: i64| (i64::from(cells) - taken).max(1);
    let ceil = |a: i64, b: i64| (a + b - 1) / b;
    let (across, down) = (ceil(columns, room(area.width, 4)).max(2), ceil(rows, room(area.height, 2)));
    let size = |cells: i64| u16::try_from(cells).unwrap_or(u16::MAX);
    let (width, height) = (size(ceil(columns, across)), size(ceil(rows, down)));
    let inner = frame(
        buffer,
        centered(area, width.max(10).saturating_add(4), height.saturating_add(2)),
        Span::raw("Overview"),
        look,
    );

    for position in inner.positions() {
        let (x, y) = (i64::from(position.x - inner.x), i64::from(position.y - inner.y));
        let at = small
            .cell((2 * bounds.left + x * across + across / 2, (bounds.top + y * down + down / 2).min(bounds.bottom)));
        let (Some(terrain), Some(pixel)) = (view.terrain(at), buffer.cell_mut(position)) else { continue };
        let (in_window, tint) = (projection.is_near(at, 0), theme.terrain_color(terrain));
        let sign =
            terrain.key.chars().next().filter(char::is_ascii_graphic).unwrap_or(if in_window { '.' } else { ' ' });
        let strength = if terrain.key.trim().is_empty() { theme.ground / 2 } else { theme.ground };
        pixel.set_char(sign).set_style(ink(tint).bg(color(mix(
            theme.paper,
            tint,
            if in_window { strength + strength / 2 } else { strength * 2 / 3 },
        ))));
    }
    let letter = |unit: &crate::battle::Unit| {
        let letter = view.class(unit).letter();
        (if unit.team == Team::Player { letter } else { letter.to_ascii_lowercase() }, look.team_color(unit.team))
    };
    let goal = view.setup().goals().chain(view.setup().hold.iter().copied()).map(|at| (at, ('*', theme.accent)));
    let pins = goal
        .into_iter()
        .chain([(cursor, ('+', theme.cursor))])
        .chain(view.units().map(|(at, unit)| (at, letter(unit))));
    for (at, (sign, patch)) in pins {
        let (column, row) = small.spot(at);
        let (x, y) = (size((column + 1 - 2 * bounds.left) / across), size((row - bounds.top) / down));
        if x < inner.width && y < inner.height {
            buffer[(inner.x + x, inner.y + y)].set_char(sign).set_style(look.badge(if at == cursor {
                theme.cursor
            } else {
                patch
            }));
        }
    }
}
