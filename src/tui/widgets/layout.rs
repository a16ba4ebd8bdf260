//! How the screen is shared between the map, the lines under it and the panels.

use ratatui::layout::Rect;

use crate::hex::Bounds;
use crate::tui::CellSize;
use crate::tui::map::Scale;
use crate::tui::widgets::panels::TEXT_WIDTH;
use crate::tui::widgets::text::{centered, take_top};

const PANEL_WIDTH: u16 = TEXT_WIDTH + 4;
/// The least that is left for the map and the lines under it when the roster has a column of its own.
const NARROWEST: u16 = 56;
/// The header, and the fewest lines under a map that counts as fitting.
const OTHER_ROWS: u16 = 1 + 6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Areas {
    pub header: Rect,
    pub map: Rect,
    pub messages: Rect,
    pub panels: Rect,
    /// Empty on a narrow screen.
    pub roster: Rect,
}

fn extent(scale: Scale, bounds: Bounds) -> (u16, u16) {
    let (columns, rows) = scale.extent(bounds);
    (columns.try_into().unwrap_or(u16::MAX), rows.try_into().unwrap_or(u16::MAX))
}

/// The size to draw a map at.
pub fn scale_for(wanted: CellSize, bounds: Bounds, screen: Rect) -> Scale {
    let (columns, rows) = extent(Scale::Large, bounds);
    let fits = columns <= screen.width.saturating_sub(PANEL_WIDTH) && rows <= screen.height.saturating_sub(OTHER_ROWS);
    match wanted {
        CellSize::Hexagons => Scale::Hexagons,
        CellSize::Large => Scale::Large,
        CellSize::Auto if fits => Scale::Large,
        CellSize::Auto | CellSize::Small => Scale::Small,
    }
}

impl Areas {
    pub fn new(screen: Rect, scale: Scale, bounds: Bounds) -> Self {
        let (columns, rows) = extent(scale, bounds);
        // The roster gives up its column only where that lets the whole map be shown.
        let room = |panels: u16| screen.width.saturating_sub(panels * PANEL_WIDTH);
        let is_wide = room(2) >= NARROWEST && (columns <= room(2) || (columns > room(1) && room(2) >= 2 * NARROWEST));
        let beside = if is_wide { 2 * PANEL_WIDTH } else { PANEL_WIDTH };
        // On a screen much larger than the map, everything stays together in the middle.
        let mut rest =
            centered(screen, columns.saturating_add(8).max(64).saturating_add(beside), rows.saturating_add(18).max(32));
        let header = take_top(&mut rest, 1);
        let mut left = Rect { width: rest.width.saturating_sub(beside), ..rest };
        let spare = left.height.saturating_sub(rows.saturating_add(2));
        let map_height =
            left.height.saturating_sub(spare.clamp((left.height * 3 / 10).min(6), (left.height * 2 / 5).clamp(6, 14)));
        let map = take_top(&mut left, map_height);
        let panels = Rect { x: left.right(), width: PANEL_WIDTH.min(rest.width), ..rest };
        let roster = Rect { x: panels.right(), width: beside - PANEL_WIDTH, ..rest };
        let messages = Rect { x: left.x + 1, width: left.width.saturating_sub(2), ..left };
        Self { header, map, messages, panels, roster }
    }
}
