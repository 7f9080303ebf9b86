//! Reads the fields of a form, and says which field is at fault when a question is refused.

use std::ops::RangeInclusive;

use jimmy::{Choice, notation};
use serde::Serialize;
use serde_json::Value;

use crate::wording;

/// What the page asks.
pub struct Question {
    /// A JSON object with the text of each field, as the user typed it.
    pub fields: Value,
    /// The text of the view's box for long text, if the question needs it.
    pub long_text: Vec<u8>,
}

/// Why a question was refused. The page shows the message beside the field.
#[derive(Serialize)]
pub struct Refusal {
    pub field: &'static str,
    pub message: String,
}

pub type Reply = Result<Value, Refusal>;

impl Refusal {
    pub fn new(field: &'static str, message: impl Into<String>) -> Self {
        Self { field, message: message.into() }
    }

    /// A function for `map_err`, which blames `field` for an error of the library.
    pub fn of(field: &'static str) -> impl Fn(jimmy::Error) -> Self {
        move |error| Self::new(field, wording::message(&error))
    }
}

impl Question {
    /// The text of a field. A missing field counts as empty.
    pub fn text(&self, field: &str) -> &str {
        self.fields[field].as_str().unwrap_or_default()
    }

    /// The value that a menu names.
    pub fn choice<T: Choice>(&self, field: &'static str) -> Result<T, Refusal> {
        T::named(self.text(field)).map_err(Refusal::of(field))
    }

    /// The number in a field, in any notation that the commands read, such as `1e9` or `2**32`.
    pub fn wide_number(
        &self,
        field: &'static str,
        allowed: RangeInclusive<u128>,
    ) -> Result<u128, Refusal> {
        let text = self.text(field);
        match notation::number(text) {
            Ok(number) if allowed.contains(&number) => Ok(number),
            outcome => {
                let message = wording::bad_number(text, outcome.as_ref().err(), &allowed);
                Err(Refusal::new(field, message))
            }
        }
    }

    /// The number in a field whose limits fit in 64 bits.
    pub fn number(
        &self,
        field: &'static str,
        allowed: RangeInclusive<u64>,
    ) -> Result<u64, Refusal> {
        let (least, most) = allowed.into_inner();
        Ok(self.wide_number(field, least.into()..=most.into())? as u64)
    }
}
