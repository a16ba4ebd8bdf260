//! The dialect of RON that is read, and what its errors mean to an author.

use ron::Error;
use ron::error::SpannedError;
use ron::extensions::Extensions;

use super::fault_in_text::FaultInText;
use super::misspelt::{printed_value, respelt};
use super::tree::past_comments;
use crate::data::{brief, is_unprintable, suggestion};

/// `ron` counts up to two levels for each bracket.
const MAX_NESTING: usize = 32;

pub(super) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(2 * MAX_NESTING)
}

/// Reads a line that the program wrote, where a fault needs no explaining.
pub(crate) fn from_ron_line<T: serde::de::DeserializeOwned>(line: &str) -> Option<T> {
    options().from_str(line).ok()
}

fn byte_of(text: &str, position: ron::error::Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    text[line_start..].char_indices().nth(position.col.saturating_sub(1)).map_or(text.len(), |(at, _)| line_start + at)
}

/// A character that people type where RON wants another.
fn slip(found: char) -> Option<(String, &'static str)> {
    let quotes = "write text between straight double quotes: \"like this\"";
    Some(match found {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' | '「' | '」' | '＂' => {
            (format!("`{found}` is not a straight quote"), quotes)
        }
        '\'' => ("single quotes do not hold text".into(), quotes),
        '\0' => ("the file is not UTF-8 text".into(), "save it again with the encoding UTF-8"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => {
            (format!("an invisible space (U+{:04X}) stands here", u32::from(found)), "delete it")
        }
        _ if found.is_whitespace() && !found.is_ascii() => {
            (format!("a full-width or no-break space (U+{:04X}) stands here", u32::from(found)), "use a plain space")
        }
        '\u{ff01}'..='\u{ff5e}' | '、' => {
            (format!("`{found}` is a full-width character"), "type its plain ASCII form")
        }
        '\u{2010}'..='\u{2015}' | '\u{2212}' => (format!("`{found}` is not a plain minus sign"), "type `-`"),
        _ if found.is_control() && !found.is_whitespace() => {
            ("a control character, such as a pasted colour code, stands here".into(), "delete it")
        }
        _ if is_unprintable(found) && !found.is_control() => {
            (format!("an invisible direction mark (U+{:04X}) stands here", u32::from(found)), "delete it")
        }
        '#' => ("`#` does not start a comment".into(), "comments start with `//`"),
        '=' => ("a field takes `:`, not `=`".into(), "write `name: value`"),
        ';' => ("a semicolon stands where a comma belongs".into(), "separate values with `,`"),
        _ => return None,
    })
}

/// Where a `#` stands before the first value, which `ron` takes for the start of an attribute that it is not.
fn stray_hash(text: &str) -> Option<usize> {
    let mut rest = past_comments(text);
    while let Some(after_hash) = rest.strip_prefix('#') {
        let is_attribute =
            after_hash.trim_start().strip_prefix('!').is_some_and(|rest| rest.trim_start().starts_with('['));
        if !is_attribute {
            return Some(text.len() - rest.len());
        }
        rest = past_comments(rest.split_once(']')?.1);
    }
    None
}

/// Explains an error that `ron` met in `text`.
pub(super) fn explain_syntax(text: &str, error: &SpannedError) -> FaultInText {
    let (start, end) = (byte_of(text, error.span.start), byte_of(text, error.span.end));
    let next = text.len() - text[end..].trim_start_matches(|c: char| c.is_ascii_whitespace()).len();
    let at_char = |at: usize| at..at + text[at..].chars().next().map_or(0, char::len_utf8);
    let in_text = matches!(error.code, Error::InvalidEscape(_) | Error::ExpectedStringEnd | Error::Message(_));
    let slipped = |&at: &usize| Some((at, text[at..].chars().next().and_then(slip)?));
    if let Some(fault) = printed_value(text, end).filter(|_| !in_text) {
        return fault;
    }
    let suspects = match stray_hash(text) {
        Some(hash) => [hash, hash],
        None if error.code == Error::ExpectedChar => [start.saturating_sub(1), start],
        None => [next, next],
    };
    if let Some((at, (message, help))) =
        suspects.iter().filter(|&&at| !in_text && text.is_char_boundary(at)).find_map(slipped)
    {
        return FaultInText { bytes: at_char(at), message, help: Some(help.into()) };
    }
    let (message, help) = explain(&error.code, "");
    let unfinished = next == text.len() && !in_text && error.code != Error::ExceededRecursionLimit;
    let message =
        if unfinished { "the file ends too soon: a closing bracket or quote is missing".into() } else { message };
    let last = text.trim_end().len();
    let bytes = if unfinished {
        last..last
    } else if in_text {
        start.min(end)..end
    } else {
        at_char(next)
    };
    FaultInText { bytes, message, help: help.filter(|_| !unfinished) }
}

/// The cause and the help for an error, given the text of the value that it is about, if that is known.
pub(super) fn explain(error: &Error, value: &str) -> (String, Option<String>) {
    let expected = |what: &str| match value.lines().next() {
        Some(found) => format!("expected {what}, found `{}`", brief(found)),
        None => format!("expected {what}"),
    };
    let quoted = value.starts_with('"');
    let unquote = quoted.then(|| {
        let inside = value.trim_matches('"');
        format!("write it without quotes: {}", brief(&respelt(inside).unwrap_or_else(|| inside.to_owned())))
    });
    let comma = |closer: &str| {
        let help = "if this starts the next entry, the comma before it is missing; else look for an unclosed quote or bracket above";
        (format!("expected a comma or {closer}"), Some(help.to_owned()))
    };
    match error {
        Error::ExpectedComma => comma("a closing bracket"),
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => comma("`)`"),
        Error::ExpectedArrayEnd => comma("`]`"),
        Error::ExpectedMapEnd => comma("`}`"),
        Error::ExpectedMapColon => ("expected `:` after the name".into(), None),
        Error::ExpectedString => (
            expected("text in double quotes"),
            (!value.is_empty()).then(|| format!("write \"{}\"", brief(value.trim_matches('\'')))),
        ),
        Error::ExpectedStringEnd => {
            ("this text has no closing quote".into(), Some("a grid opens with r#\" and closes with \"#".into()))
        }
        Error::InvalidEscape(_) => (
            "a backslash in plain quotes starts an escape".into(),
            Some("write `\\\\`, or put the text between r#\" and \"#".into()),
        ),
        Error::ExpectedIdentifier if quoted => (expected("a bare word with no quotes"), unquote),
        Error::ExpectedIdentifier => (expected("a name"), None),
        Error::ExpectedInteger | Error::TrailingCharacters | Error::InvalidIntegerDigit { .. } if !value.is_empty() => {
            (expected("a whole number"), unquote)
        }
        Error::TrailingCharacters => {
            ("text follows the last closing bracket".into(), Some("look above for a `)` too many".into()))
        }
        Error::IntegerOutOfBounds => ("this number is out of range, past any limit".into(), None),
        Error::ExpectedBoolean => (expected("`true` or `false`"), unquote),
        Error::ExpectedArray => (expected("a list in square brackets"), None),
        Error::ExpectedMap => (expected("entries in curly brackets"), None),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => (expected("values in round brackets"), None),
        Error::ExceededRecursionLimit => (format!("brackets are nested past the limit of {MAX_NESTING} levels"), None),
        Error::MissingStructField { field, .. } => (format!("the field `{field}` is missing"), None),
        Error::DuplicateStructField { field, .. } => (format!("the field `{field}` is given twice"), None),
        Error::NoSuchEnumVariant { expected, found, .. } => {
            (format!("unknown word `{}`", brief(found)), Some(suggestion(found, expected.iter().copied())))
        }
        Error::NoSuchStructField { expected, found, .. } => {
            (format!("unknown field `{}`", brief(found)), Some(suggestion(found, expected.iter().copied())))
        }
        Error::InvalidValueForType { expected: what, .. } | Error::ExpectedDifferentLength { expected: what, .. } => {
            (expected(what), None)
        }
        Error::Message(message) => (message.clone(), None),
        other => {
            let message: String = other.to_string().chars().take(200).collect();
            (message[..1].to_lowercase() + &message[1..], None)
        }
    }
}
