//! Fitting the panels into their columns.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::tui::look::Look;
use crate::tui::widgets::layout::Areas;
use crate::tui::widgets::panels::{Panel, Panels};
use crate::tui::widgets::text::{cells, frame, put, take_top};

/// With more units than this, a column that the roster shares would hold it at some moments and not at others.
const FEW: usize = 4;

fn rows(panel: &Panel) -> usize {
    panel.lines.len() + 2
}

fn stack(buffer: &mut Buffer, column: &mut Rect, panel: Panel, look: &Look) {
    if column.height > 2 {
        let inner = frame(buffer, take_top(column, cells(rows(&panel))), panel.title, look);
        put(buffer, inner, &panel.lines);
    }
}

/// Draws some panels, each with its explanations if there is room, and then the roster if there is room for all of it.
/// Says whether there was.
pub fn draw(buffer: &mut Buffer, areas: Areas, panels: Vec<Panel>, writer: Panels<'_>) -> bool {
    let (count, mut column, mut own_column) = (writer.view.units().count(), areas.panels, areas.roster);
    let mut spare = usize::from(column.height).saturating_sub(panels.iter().map(rows).sum());
    let shares = own_column.is_empty() && count + 2 <= spare && (count <= FEW || column.height > 36);
    spare -= if shares { count + 2 } else { 0 };
    for mut panel in panels {
        if let Some(left) = spare.checked_sub(panel.explanations.len()) {
            panel.lines.append(&mut panel.explanations);
            spare = left;
        }
        stack(buffer, &mut column, panel, writer.look);
    }
    let has_roster = shares || (!own_column.is_empty() && count + 2 <= own_column.height.into());
    if count > 0 && (has_roster || !own_column.is_empty()) {
        let column = if shares { &mut column } else { &mut own_column };
        stack(buffer, column, writer.roster(usize::from(column.height).saturating_sub(2)), writer.look);
    }
    has_roster || !areas.roster.is_empty()
}
