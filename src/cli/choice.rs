//! Flags whose values are a library's enum, which knows nothing of clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// A parser of these values, each given with its name and its help.
pub fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [(T, &'static str, &'static str); N],
) -> impl TypedValueParser<Value = T> {
    let names = values.map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(move |given| {
        values.iter().find(|(_, name, _)| *name == given).map(|&(value, ..)| value).ok_or("unknown")
    })
}
