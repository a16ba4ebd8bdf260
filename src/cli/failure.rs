//! How a command fails, and how faults are printed.

use std::io::{self, IsTerminal, Write};

use anstream::AutoStream;

use super::common::color_is_unwanted;
use crate::files::Diagnostics;

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    File(#[from] Diagnostics),
    #[error("{0}")]
    Request(String),
    #[error("{0}")]
    Usage(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    #[allow(clippy::needless_pass_by_value, reason = "it is handed to `map_err`")]
    pub fn request(cause: impl ToString) -> Self {
        Self::Request(cause.to_string())
    }
}

pub(super) fn report(faults: &Diagnostics) {
    let text = faults.render(io::stderr().is_terminal() && !color_is_unwanted());
    writeln!(AutoStream::always(io::stderr()), "{text}\n").ok();
}
