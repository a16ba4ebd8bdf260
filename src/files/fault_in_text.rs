//! A fault on its way from the data to the reader.

use std::ops::Range;

/// A fault at some bytes of a text.
///
/// A [`Fault`](crate::data::Fault) knows only its path in the data. This knows its bytes, but not its file. A
/// [`Diagnostic`](super::Diagnostic) has the file, the line and the excerpt, and is ready to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FaultInText {
    pub bytes: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}
