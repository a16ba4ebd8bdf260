//! The lines under the map that say what an act would leave its unit open to.

use ratatui::style::Style;

use super::offer::{listeners, offered_act};
use crate::battle::{Deed, Preview, View};
use crate::hex::Hex;
use crate::tui::look::{Look, ink};
use crate::tui::words;

/// What the unit on `unit` achieves by waiting where it stands, if anything.
pub(super) fn claim(view: &View, unit: Hex) -> Option<&'static str> {
    let talk = || listeners(view, unit, unit).next().map(|_| "talk");
    claim_on(view, unit, unit).or_else(talk).or_else(|| view.can_visit(unit, Some(unit)).then_some("visit"))
}

fn claim_on(view: &View, unit: Hex, cell: Hex) -> Option<&'static str> {
    let course = view.preview(offered_act(view, unit, cell, Deed::Wait)).ok()?.if_all_hit;
    if course.winner() == Some(view.side()) { Some("win") } else { course.escapes().then_some("escape") }
}

/// The warnings about an act, the gravest last.
pub(super) fn warnings(view: &View, preview: &Preview, look: &Look) -> Vec<(String, Style)> {
    let (act, theme, mut warnings) = (preview.act, &look.theme, Vec::new());
    let is_goal = view.setup().is_goal(act.to);
    if let Some(claim) = is_goal.then(|| claim_on(view, act.from, act.to)).flatten() {
        warnings.push((words::status::wait_to(claim), look.accent()));
    }
    let listener = listeners(view, act.from, act.to).next().and_then(|at| view.unit(at));
    if let Some((speaker, listener)) = view.unit(act.from).zip(listener) {
        warnings.push((words::status::talk(view, speaker, listener), ink(theme.good)));
    } else if view.can_visit(act.to, Some(act.from)) {
        warnings.push((words::status::WILL_VISIT.into(), ink(theme.good)));
    }
    let Some(threat) = preview.threat() else { return warnings };
    if view.unseen_foes_near(act.to) {
        warnings.push((words::status::UNSEEN_FOES.into(), ink(theme.accent)));
    }
    if threat.damage > 0 {
        let is_grave = threat.is_fatal() || threat.blind != Some(0);
        warnings.push((words::threat(threat), ink(if is_grave { theme.bad } else { theme.good })));
    }
    warnings
}
