//! Flags whose values completions can offer.

use std::error::Error;
use std::ffi::OsStr;
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};

/// Offers some words, and leaves what is accepted to `T`, which may know other spellings and letter cases.
#[derive(Clone, Debug)]
pub(super) struct Choices<T> {
    offered: Vec<String>,
    parsed: PhantomData<T>,
}

impl<T> Choices<T> {
    pub fn offering(words: impl IntoIterator<Item: Display>) -> Self {
        Self { offered: words.into_iter().map(|word| word.to_string().to_lowercase()).collect(), parsed: PhantomData }
    }
}

impl<T> TypedValueParser for Choices<T>
where
    T: FromStr<Err: Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<T, clap::Error> {
        StringValueParser::new().try_map(|word| word.parse::<T>()).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.offered.iter().map(PossibleValue::new)))
    }
}
