//! A file's text, and reading it as any serde type.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::diagnostic::{Diagnostic, Diagnostics, Position, Severity};
use super::fault_in_text::FaultInText;
use super::recover::Recovery;
use super::syntax::{explain_syntax, options};
use super::tree::{Tree, past_comments};
use crate::data::numbers::PAST_LIMIT;
use crate::data::{Fault, SHOWN_FAULTS};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 32 << 20;

/// A file with more values than this gets only its first fault of form, as finding the rest would take seconds.
const MOST_VALUES_REREAD: usize = 100_000;

/// A named text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
}

/// The bytes of a file, up to one past the limit.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    read_within_limit(&path.display().to_string(), File::open(path))
}

fn read_within_limit(name: &str, opened: io::Result<impl Read>) -> Result<Vec<u8>, Diagnostics> {
    let mut bytes = Vec::new();
    let read = opened.and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| Diagnostic::about(name, format!("cannot read the file: {error}")))?;
    Ok(bytes)
}

impl Source {
    /// A text that is already in memory. Any kind of line end is accepted.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        Self { name: name.into(), text }
    }

    /// Reads a file of at most [`MAX_BYTES`].
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::decode(path.display().to_string(), &read_bytes(path)?)
    }

    /// Reads standard input, to the same limit.
    pub fn read_standard_input() -> Result<Self, Diagnostics> {
        const NAME: &str = "standard input";
        Self::decode(NAME.into(), &read_within_limit(NAME, Ok(io::stdin()))?)
    }

    /// Takes UTF-8, or UTF-16 that begins with a byte-order mark.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Self, Diagnostics> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Diagnostic::about(name, "the file is past the limit of 32 MB").into());
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        match malformed.then(|| source.text.find('\u{fffd}')).flatten() {
            None => Ok(source),
            Some(at) => {
                let (message, help) = ("the file is not UTF-8 text", "save it again with the encoding UTF-8");
                let placed = FaultInText { bytes: at..at + 3, message: message.into(), help: Some(help.into()) };
                Err(source.placed(vec![placed], Severity::Error))
            }
        }
    }

    /// The name that diagnostics give.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text from its first value on, past comments.
    pub fn opening(&self) -> &str {
        ron::Deserializer::from_str(&self.text).map_or("", |reader| reader.remainder())
    }

    /// Reads the text as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostics> {
        self.load(Ok)
    }

    /// Reads the text as a `T` and hands that to `build`. Faults of form and of meaning are reported together.
    pub fn load<T: DeserializeOwned, U>(
        &self,
        build: impl FnOnce(T) -> Result<U, Vec<Fault>>,
    ) -> Result<U, Diagnostics> {
        let error = match options().from_str(&self.text) {
            Ok(value) => return build(value).map_err(|faults| self.locate(faults, Severity::Error)),
            Err(error) => error,
        };
        if past_comments(&self.text).is_empty() && error.code != ron::Error::UnclosedBlockComment {
            return Err(Diagnostic::about(&self.name, "the file is empty").into());
        }
        if self.is_from_tiled() {
            let help = format!("turn a hexagonal map into one with `hexmarch import {} > map.ron`", self.name);
            return Err(Diagnostic::about(&self.name, "this is a file of the Tiled editor, not a map")
                .help(help)
                .into());
        }
        let past_limit = matches!(&error.code, ron::Error::Message(message) if message.contains(PAST_LIMIT));
        // `ron` stops at the first fault. If the brackets are sound, a second reading can go on past it.
        let affordable = !past_limit && self.text.matches(',').nth(MOST_VALUES_REREAD).is_none();
        let mut found = match affordable.then(|| options().from_str(&self.text)) {
            None => Vec::new(),
            Some(Err(broken)) => vec![explain_syntax(&self.text, &broken)],
            Some(Ok(IgnoredAny)) => Recovery::faults(&Tree::new(&self.text), build),
        };
        if found.is_empty() {
            found.push(explain_syntax(&self.text, &error));
        }
        Err(self.placed(found, Severity::Error))
    }

    fn is_from_tiled(&self) -> bool {
        self.text.trim_start().starts_with(['<', '{']) && self.text.contains("tilewidth")
    }

    /// Finds where faults in this text's data are written.
    pub fn locate(&self, faults: Vec<Fault>, severity: Severity) -> Diagnostics {
        let tree = Tree::new(&self.text);
        let placed = |fault: Fault| {
            let bytes = tree.find(&fault.place).1;
            FaultInText { bytes, message: fault.message, help: fault.help }
        };
        self.placed(faults.into_iter().map(placed).collect(), severity)
    }

    fn placed(&self, mut found: Vec<FaultInText>, severity: Severity) -> Diagnostics {
        found.sort_by_key(|placed| placed.bytes.start);
        let diagnostic = |FaultInText { bytes, message, help }| Diagnostic {
            severity,
            file: self.name.clone(),
            position: Some(Position::new(&self.text, bytes)),
            message,
            help,
        };
        Diagnostics {
            cut_short: found.len() > SHOWN_FAULTS,
            list: found.into_iter().take(SHOWN_FAULTS).map(diagnostic).collect(),
        }
    }
}
