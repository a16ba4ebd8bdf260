//! Faults as a person reads them: file, line, column, excerpt, cause and help.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use crate::data::{SHOWN_FAULTS, is_unprintable};

/// How many characters of a long line are kept on each side of a fault.
const EXCERPT_REACH: usize = 60;

/// `text` with whatever could command a terminal, or reorder a line, replaced by `?`.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "?")
}

/// Whether a diagnostic stops a file from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// Where in a file a fault is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    excerpt: String,
    marked: Range<usize>,
}

impl Position {
    pub(super) fn new(text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.floor_char_boundary(bytes.end.clamp(start, line_end).min(start + EXCERPT_REACH));
        let clean = |part: &str| printable(&part.replace('\t', "    "));
        let before = &text[line_start..start];
        let before = before
            .char_indices()
            .nth_back(EXCERPT_REACH)
            .map_or_else(|| clean(before), |(cut, _)| format!("...{}", clean(&before[cut..])));
        let after = &text[end..line_end];
        let after = after
            .char_indices()
            .nth(EXCERPT_REACH)
            .map_or_else(|| clean(after), |(cut, _)| format!("{}...", clean(&after[..cut])));
        let marked = clean(&text[start..end]);
        Self {
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            marked: before.len()..before.len() + marked.len(),
            excerpt: before + &marked + &after,
        }
    }
}

/// One fault of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it stops the file from loading.
    pub severity: Severity,
    /// The file's name.
    pub file: String,
    /// Where it is, unless it concerns the whole file.
    pub position: Option<Position>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error about a whole file.
    pub fn about(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Error,
            file: file.to_string(),
            position: None,
            message: message.to_string(),
            help: None,
        }
    }

    /// The same, with what to do about it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Its text, laid out as a compiler would, with or without colour.
    pub fn render(&self, colored: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut origin = Origin::path(printable(&self.file));
        if let Some(position) = &self.position {
            origin = origin.line(position.line).char_column(position.column);
        }
        let excerpt = self.position.as_ref().map(|position| {
            let mark = AnnotationKind::Primary.span(position.marked.clone());
            Snippet::source(position.excerpt.as_str()).line_start(position.line).annotation(mark)
        });
        let help = self.help.as_deref().map(|help| Level::HELP.message(printable(help)));
        let report = level.primary_title(printable(&self.message)).element(origin).elements(excerpt).elements(help);
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        let text = renderer.term_width(8 * EXCERPT_REACH).render(&[report]);
        // The origin is given apart, as the excerpt may be cut; the excerpt then gets an empty origin of its own.
        let is_empty_origin = |place: usize, line: &str| place == 3 && line.contains(":::");
        text.lines()
            .enumerate()
            .filter(|&(place, line)| !is_empty_origin(place, line))
            .map(|(_, line)| line)
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// The faults of a file, in the order they stand in it. Only the first twenty are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    /// The faults.
    pub list: Vec<Diagnostic>,
    /// Whether there were more.
    pub cut_short: bool,
}

impl Diagnostics {
    /// Their text, with or without colour.
    pub fn render(&self, colored: bool) -> String {
        let rest = self.cut_short.then(|| format!("only the first {SHOWN_FAULTS} faults are shown"));
        self.list.iter().map(|diagnostic| diagnostic.render(colored)).chain(rest).collect::<Vec<_>>().join("\n\n")
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { list: vec![diagnostic], cut_short: false }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostics {}
