//! The log as lines: all of it, or what matters most of its end.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::battle::{Event, Report};
use crate::content::Team;
use crate::tui::look::{Look, Tone, ink};
use crate::tui::widgets::text::wrap;
use crate::tui::words;

/// How far back a death is still kept in view.
const MOST_RECENT: usize = 80;

fn lines_of(report: &Report, side: Team, width: u16, look: &Look) -> Option<(Vec<Line<'static>>, Tone)> {
    let (text, tone) = words::report(report, side)?;
    let style = if tone == Tone::Plain { Style::new() } else { ink(look.tone_color(tone)) };
    Some((wrap(&text, width, if matches!(report.event, Event::Died { .. }) { style.bold() } else { style }), tone))
}

/// The last `room` lines of a log.
pub fn log_lines(log: &[Report], side: Team, width: u16, room: usize, look: &Look) -> Vec<Line<'static>> {
    let entries = log.iter().rev().filter_map(|report| lines_of(report, side, width, look));
    let mut lines: Vec<_> = entries.flat_map(|(lines, _)| lines.into_iter().rev()).take(room).collect();
    lines.reverse();
    lines
}

/// At most `room` lines: the deaths since the player last ended a turn, then the newest entry and whatever else has
/// happened since then, and last of all moves and older entries.
pub fn digest(log: &[Report], side: Team, width: u16, room: usize, look: &Look) -> Vec<Line<'static>> {
    let recent = &log[log.len().saturating_sub(MOST_RECENT)..];
    let since =
        recent.iter().rposition(|report| matches!(report.event, Event::TurnBegan { side: mover, .. } if mover != side));
    let told = |(place, report): (usize, &Report)| {
        let ((_, tone), is_fresh) = (words::report(report, side)?, since.is_none_or(|since| place > since));
        Some(((is_fresh && matches!(report.event, Event::Died { .. }), is_fresh && tone != Tone::Quiet), place))
    };
    let mut entries: Vec<_> = recent.iter().enumerate().filter_map(told).collect();
    if let Some(((_, matters), _)) = entries.last_mut() {
        *matters = true;
    }
    entries.sort_unstable();
    let (mut kept, mut left) = (Vec::new(), room);
    for (_, place) in entries.into_iter().rev() {
        let Some((mut lines, _)) = lines_of(&recent[place], side, width, look).filter(|_| left > 0) else { break };
        lines.drain(..lines.len().saturating_sub(left));
        left -= lines.len();
        kept.push((place, lines));
    }
    kept.sort_by_key(|&(place, _)| place);
    kept.into_iter().flat_map(|(_, lines)| lines).collect()
}
