//! Changing single values in a file that a person wrote, and nothing else in it.

use std::io;
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::source::read_bytes;
use super::tree::{Child, Tree, bare, past_comments};
use super::{Diagnostics, Source, write_atomically};
use crate::hex::same_word;

/// A sound RON file, with its comments, its line ends and its encoding as they were. A value is found by its way: the
/// names of the fields or the bare keys that lead to it.
#[derive(Debug)]
pub(crate) struct Document {
    name: String,
    text: String,
    /// What its byte-order mark says, if it has one.
    marked: Option<&'static Encoding>,
}

fn entry<'a>(tree: &Tree<'a>, way: &[&str]) -> Option<Child<'a>> {
    way.iter().try_fold(Child { key: "", value: tree.root }, |holder, name| {
        tree.body(holder.value).children.iter().copied().find(|child| same_word(bare(child.key), name))
    })
}

impl Document {
    pub fn new(name: String, text: String) -> Self {
        Self { name, text, marked: None }
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        let (name, bytes) = (path.display().to_string(), read_bytes(path)?);
        Source::decode(name.clone(), &bytes)?;
        let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        Ok(Self { name, text: UTF_8.decode(&bytes).0.into_owned(), marked })
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        let text = self.marked.map_or("", |_| "\u{feff}").to_owned() + &self.text;
        let bytes: Vec<u8> = match self.marked {
            Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        };
        write_atomically(path, bytes)
    }

    pub fn source(&self) -> Source {
        Source::new(&self.name, &self.text)
    }

    pub fn has(&self, way: &[&str]) -> bool {
        entry(&Tree::new(&self.text), way).is_some()
    }

    /// Replaces a value, or adds it at the end of the brackets that should hold it.
    pub fn set(&mut self, way: &[&str], value: &str) {
        let tree = Tree::new(&self.text);
        if let Some(old) = entry(&tree, way) {
            let bytes = tree.bytes(old.value);
            return self.text.replace_range(bytes, value);
        }
        let Some((name, above)) = way.split_last() else { return };
        let Some(holder) = entry(&tree, above) else { return };
        let body = tree.body(holder.value);
        let closer = tree.bytes(body.closer).start;
        let last = body.children.last().map(|last| (tree.bytes(last.key).start, tree.bytes(last.value).end));
        let (at, addition) = if let Some(closer_indent) = self.indent_before(closer) {
            let indent = last.and_then(|(start, _)| self.indent_before(start));
            let indent = indent.map_or_else(|| format!("{closer_indent}    "), str::to_owned);
            let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
            (closer - closer_indent.len(), format!("{indent}{name}: {value},{line_end}"))
        } else {
            let space = if last.is_some() { " " } else { "" };
            (self.text[..closer].trim_end_matches(' ').len(), format!("{space}{name}: {value}"))
        };
        let comma_wanted = last.map(|(_, end)| end).filter(|&end| self.comma_after(end).is_none());
        self.text.insert_str(at, &addition);
        if let Some(end) = comma_wanted {
            self.text.insert(end, ',');
        }
    }

    /// Takes out a value with its name and its comma, and its line too if nothing else is on it.
    pub fn remove(&mut self, way: &[&str]) {
        let tree = Tree::new(&self.text);
        let Some(old) = entry(&tree, way) else { return };
        let bytes = tree.bytes(old.key).start..tree.bytes(old.value).end;
        if let Some(comma) = self.comma_after(bytes.end) {
            self.text.remove(comma);
        }
        self.text.replace_range(self.lines_filled_by(&bytes).unwrap_or(bytes), "");
    }

    fn lines_filled_by(&self, bytes: &Range<usize>) -> Option<Range<usize>> {
        let rest = self.text[bytes.end..].split_inclusive('\n').next().filter(|rest| rest.trim().is_empty())?;
        Some(bytes.start - self.indent_before(bytes.start)?.len()..bytes.end + rest.len())
    }

    /// The indent of a line, if `at` is the first thing on it.
    fn indent_before(&self, at: usize) -> Option<&str> {
        self.text[..at].rsplit_once('\n').map(|(_, indent)| indent).filter(|indent| indent.trim().is_empty())
    }

    fn comma_after(&self, at: usize) -> Option<usize> {
        let rest = past_comments(&self.text[at..]);
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }
}
