//! What is wrong with a file.

use super::context::Context;
use super::screen::{Next, Screen};
use crate::files::Diagnostics;
use crate::tui::preferences::Setback;
use crate::tui::widgets::page::Page;
use crate::tui::words::notices;

pub fn open(title: &str, faults: &Diagnostics, context: &Context) -> Box<dyn Screen> {
    Box::new(Page::of_faults(title, faults, context.area(), context.look()))
}

/// Tells of whatever went wrong with a change to the settings.
pub fn of_change(result: Result<(), Setback>, context: &Context) -> Next {
    match result {
        Ok(()) => Next::Stay,
        Err(Setback::FaultyTheme(faults)) => Next::Push(open(notices::FAULTY_THEME, &faults, context)),
        Err(Setback::Unsaved(cause)) => Next::Refuse(notices::settings_unsaved(&cause)),
    }
}
