//! Reading on past faults, so that a file's faults come together.
//!
//! A value that cannot be read is reported and dropped, and the reading starts again without it. The result is used
//! only to look for more faults: a file that needs this never loads.

use std::cell::{Cell, RefCell};

use ron::Error;
use rustc_hash::FxHashMap;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fault_in_text::FaultInText;
use super::syntax::{explain, options};
use super::tree::{Brackets, Child, Tree, bare, leading_word};
use crate::data::{Fault, SHOWN_FAULTS, Segment, nearest};

/// The parts of a map that the others refer to.
const FOUNDATIONS: [&str; 8] = ["grid", "legend", "shapes", "terrains", "classes", "traits", "statuses", "abilities"];

pub(super) struct Recovery<'t, 'a> {
    tree: &'t Tree<'a>,
    found: RefCell<Vec<FaultInText>>,
    /// Whether the error now unwinding has been reported, and whether a value has been dropped for it.
    reported: Cell<bool>,
    dropped: Cell<bool>,
    /// Long texts, such as a grid, so that each new reading need not parse them again.
    texts: RefCell<FxHashMap<usize, String>>,
}

impl<'t, 'a> Recovery<'t, 'a> {
    /// The faults of form in the tree, and the faults that `build` finds in what is left.
    pub fn faults<T: DeserializeOwned, U>(
        tree: &'t Tree<'a>,
        build: impl FnOnce(T) -> Result<U, Vec<Fault>>,
    ) -> Vec<FaultInText> {
        let (found, texts) = (RefCell::default(), RefCell::default());
        let recovery = Self { tree, found, reported: Cell::new(false), dropped: Cell::new(false), texts };
        let faults = loop {
            recovery.reported.set(false);
            match recovery.reporting(tree.root, T::deserialize) {
                Ok(value) => break build(value).err().unwrap_or_default(),
                Err(_) if recovery.dropped.replace(false) && !recovery.has_enough() => {}
                Err(_) => break Vec::new(),
            }
        };
        let undermined = |parts: &[&str]| {
            let root = tree.body(tree.root);
            let mut fields =
                root.children.iter().filter(|field| nearest(bare(field.key), parts.iter().copied()).is_some());
            fields.any(|field| tree.is_dropped(field.value) || tree.has_dropped_child(field.value))
        };
        let (cells_in_doubt, tables_in_doubt) = (undermined(&FOUNDATIONS), undermined(&FOUNDATIONS[3..]));
        let mut found = recovery.found.into_inner();
        for Fault { place, message, help } in faults {
            // What was dropped can make sound things look wrong; those are not reported.
            let is_a_name = matches!(place.last(), Some(Segment::Field("class" | "terrain" | "like")))
                || ["trait", "status", "ability"].iter().any(|kind| message.starts_with(&format!("unknown {kind} ")));
            let is_of_the_story =
                ["unit name", "enemy name", "flag"].iter().any(|kind| message.starts_with(&format!("unknown {kind} ")));
            let (holder, bytes) = tree.find(&place);
            let in_doubt = if is_a_name { tables_in_doubt } else { cells_in_doubt || tree.has_dropped_child(holder) };
            // A unit or a flag may be in whatever was dropped.
            let is_cast_in_doubt = is_of_the_story && !found.is_empty() && undermined(&["units", "triggers"]);
            if !in_doubt && !is_cast_in_doubt {
                found.push(FaultInText { bytes, message, help });
            }
        }
        found
    }

    fn has_enough(&self) -> bool {
        self.found.borrow().len() > SHOWN_FAULTS
    }

    fn report(&self, part: &str, error: &Error) {
        if !self.has_enough() {
            let (message, help) = explain(error, part);
            let placed = FaultInText { bytes: self.tree.bytes(part), message, help };
            if !self.found.borrow().contains(&placed) {
                self.found.borrow_mut().push(placed);
            }
        }
    }

    /// Reads one value, and reports its error unless a value inside it already has.
    fn reporting<'r, R>(
        &'r self,
        value: &'a str,
        read: impl FnOnce(Reader<'r, 't, 'a>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        read(Reader { recovery: self, value }).inspect_err(|error| {
            let follows_a_drop =
                matches!(error, Error::MissingStructField { .. }) && self.tree.has_dropped_child(value);
            if !self.reported.replace(true) && !follows_a_drop {
                let word_only = matches!(error, Error::NoSuchEnumVariant { .. });
                self.report(if word_only { leading_word(value) } else { value }, error);
            }
        })
    }

    fn drop_on_error<R>(&self, value: &str, result: Result<R, Error>) -> Result<R, Error> {
        if result.is_err() && !self.dropped.replace(true) {
            self.tree.drop_value(value);
        }
        result
    }
}

/// Deserializes one value of the tree.
#[derive(Clone, Copy)]
struct Reader<'r, 't, 'a> {
    recovery: &'r Recovery<'t, 'a>,
    value: &'a str,
}

impl<'a> Reader<'_, '_, 'a> {
    fn by_ron<R>(self, read: impl FnOnce(&mut ron::Deserializer<'a>) -> Result<R, Error>) -> Result<R, Error> {
        let mut reader =
            ron::Deserializer::from_str_with_options(self.value, &options()).map_err(|error| error.code)?;
        let value = read(&mut reader)?;
        reader.end().map(|()| value)
    }

    fn inside<V: Visitor<'a>>(
        self,
        wanted: Brackets,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let body = self.recovery.tree.body(self.value);
        let children = body.children.iter();
        let access =
            Inside { recovery: self.recovery, brackets: wanted, fields, children, current: "", given: Vec::new() };
        match wanted {
            Brackets::List if body.brackets != wanted => Err(Error::ExpectedArray),
            Brackets::Map if body.brackets != wanted => Err(Error::ExpectedMap),
            Brackets::Fields if body.brackets != wanted => Err(de::Error::custom(format!(
                "expected named fields in round brackets, such as ({}: ...)",
                fields.first().unwrap_or(&"")
            ))),
            Brackets::Tuple if body.brackets != wanted => Err(Error::ExpectedStructLike),
            Brackets::List | Brackets::Tuple => visitor.visit_seq(access),
            _ => visitor.visit_map(access),
        }
    }

    /// The one value in this value's round brackets.
    fn only_child(self) -> Result<&'a str, Error> {
        if let Some(only) = self.recovery.tree.wrapped(self.value) {
            return Ok(only);
        }
        let word = leading_word(self.value);
        match self.recovery.tree.body(self.value).children[..] {
            [first, ..] if !first.key.is_empty() => Err(de::Error::custom(format!(
                "`{word}` takes one value, whose fields have their own brackets: {word}(({}: ...))",
                bare(first.key)
            ))),
            [_, _] => Err(de::Error::custom(format!(
                "`{word}` takes one value, and a cell has its own brackets: {word}((q, r))"
            ))),
            _ => Err(de::Error::custom(format!("`{word}` takes one value in round brackets"))),
        }
    }
}

macro_rules! by_ron {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            self.by_ron(|reader| reader.$method(visitor))
        }
    )*};
}

impl<'a> Deserializer<'a> for Reader<'_, '_, 'a> {
    type Error = Error;

    by_ron! {
        deserialize_any deserialize_bool deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_f32 deserialize_f64 deserialize_char
        deserialize_str deserialize_bytes deserialize_byte_buf deserialize_unit deserialize_identifier
        deserialize_ignored_any
    }

    serde::forward_to_deserialize_any! { <V: Visitor<'a>> unit_struct newtype_struct tuple_struct }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let start = self.recovery.tree.bytes(self.value).start;
        if let Some(text) = self.recovery.texts.borrow().get(&start) {
            return visitor.visit_str(text);
        }
        let text = self.by_ron(|reader| String::deserialize(reader))?;
        if text.len() > 1000 {
            self.recovery.texts.borrow_mut().insert(start, text.clone());
        }
        visitor.visit_string(text)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match leading_word(self.value) {
            "None" => visitor.visit_none(),
            "Some" => visitor.visit_some(Self { value: self.only_child()?, ..self }),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.inside(Brackets::List, &[], visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        if self.recovery.tree.body(self.value).children.len() != length {
            return Err(de::Error::custom(format!("expected {length} values in round brackets")));
        }
        self.inside(Brackets::Tuple, &[], visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.inside(Brackets::Map, &[], visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let word = leading_word(self.value);
        if !word.is_empty() && bare(word) != name {
            let wrong = de::Error::custom(format!("expected `{name}(` or `(`"));
            if nearest(word, [name].into_iter()).is_none() {
                return Err(wrong);
            }
            self.recovery.report(word, &wrong);
        }
        self.inside(Brackets::Fields, fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if leading_word(self.value).is_empty() { Err(Error::ExpectedIdentifier) } else { visitor.visit_enum(self) }
    }
}

impl<'a> EnumAccess<'a> for Reader<'_, '_, 'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(StrDeserializer::<Error>::new(bare(leading_word(self.value))))?, self))
    }
}

impl<'a> VariantAccess<'a> for Reader<'_, '_, 'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        match self.recovery.tree.body(self.value).brackets {
            Brackets::None => Ok(()),
            _ => Err(de::Error::custom(format!("`{}` takes nothing in brackets", leading_word(self.value)))),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        self.recovery.reporting(self.only_child()?, |reader| seed.deserialize(reader))
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        self.inside(Brackets::Fields, fields, visitor)
    }
}

/// Hands out the values in one pair of brackets.
struct Inside<'r, 't, 'a, 'c> {
    recovery: &'r Recovery<'t, 'a>,
    brackets: Brackets,
    fields: &'static [&'static str],
    children: std::slice::Iter<'c, Child<'a>>,
    current: &'a str,
    given: Vec<&'static str>,
}

impl<'a> Inside<'_, '_, 'a, '_> {
    fn next_child(&mut self) -> Option<Child<'a>> {
        self.children.by_ref().copied().find(|child| !self.recovery.tree.is_dropped(child.value))
    }

    /// The field that a name means. A misspelt one is reported, then read as what was meant.
    fn field(&mut self, child: Child<'a>) -> Option<&'static str> {
        let exact = self.fields.iter().copied().find(|&field| field == bare(child.key));
        if exact.is_none() && !self.recovery.has_enough() {
            self.recovery.report(child.key, &de::Error::unknown_field(child.key, self.fields));
        }
        let given_later = |field: &&str| self.children.clone().take(100).any(|other| bare(other.key) == *field);
        let field =
            exact.or_else(|| nearest(bare(child.key), self.fields.iter().copied()).filter(|field| !given_later(field)));
        match field {
            Some(field) if !self.given.contains(&field) => {
                self.given.push(field);
                return Some(field);
            }
            Some(field) if exact.is_some() => self.recovery.report(child.key, &de::Error::duplicate_field(field)),
            _ => {}
        }
        None
    }
}

impl<'a> SeqAccess<'a> for Inside<'_, '_, 'a, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(Child { value, .. }) = self.next_child() else { return Ok(None) };
        let read = self.recovery.reporting(value, |reader| seed.deserialize(reader)).map(Some);
        if self.brackets == Brackets::List { self.recovery.drop_on_error(value, read) } else { read }
    }
}

impl<'a> MapAccess<'a> for Inside<'_, '_, 'a, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        while let Some(child) = self.next_child() {
            self.current = child.value;
            if self.brackets == Brackets::Map {
                let key = self.recovery.reporting(child.key, |reader| seed.deserialize(reader));
                return self.recovery.drop_on_error(child.value, key).map(Some);
            } else if let Some(field) = self.field(child) {
                return seed.deserialize(StrDeserializer::new(field)).map(Some);
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let read = self.recovery.reporting(self.current, |reader| seed.deserialize(reader));
        self.recovery.drop_on_error(self.current, read)
    }
}
