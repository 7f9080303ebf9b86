//! Parsers for flags that take a value of a [`Choice`]. The library's enums do not depend on clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::Choice;

/// A parser of every value of `T`. `--help` lists their names and descriptions.
pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    choice_among(T::all())
}

/// A parser of only some values of `T`.
pub fn choice_among<T: Choice>(
    values: impl IntoIterator<Item = T>,
) -> impl TypedValueParser<Value = T> {
    let mut described = Vec::new();
    for value in values {
        described.push((value.name(), value.description()));
    }
    parser_of_names(described).try_map(|name| T::named(&name))
}

/// A parser of these names, each of which comes with its description.
fn parser_of_names(described: Vec<(&'static str, String)>) -> PossibleValuesParser {
    let possible = |(name, description)| PossibleValue::new(name).help(description);
    PossibleValuesParser::new(described.into_iter().map(possible))
}
