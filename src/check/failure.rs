//! One thing that went wrong in a check, as text and as JSON.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::hint::FormatHint;
use crate::cases::Case;

/// How many characters of a wrong answer are kept. The longest right answer has 128.
const MAX_GIVEN_CHARS: usize = 200;
/// An input is shown in the text of a failure only if it has at most this many lines.
const MAX_SHOWN_INPUT_LINES: usize = 20;

/// A way in which a program or a function goes wrong. It displays as the verdict's name, such as
/// `wrong answer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
#[non_exhaustive]
pub enum Fault {
    /// An answer differs from the right one.
    #[strum(serialize = "wrong answer")]
    WrongAnswer,
    /// A program ended with a signal or an exit code other than 0, or a function panicked.
    #[strum(serialize = "crash")]
    Crash,
    /// A program exceeded its time limit.
    #[strum(serialize = "timeout")]
    Timeout,
    /// A program ended normally, but gave too few answers.
    #[strum(serialize = "missing output")]
    MissingOutput,
    /// A program gave more answers than it had numbers.
    #[strum(serialize = "extra output")]
    ExtraOutput,
    /// A program printed so much that it was stopped.
    #[strum(serialize = "endless output")]
    EndlessOutput,
}

/// One thing that went wrong, with as much as is known about it.
///
/// It displays on several lines, or with `{:#}` on one. Serde writes it as `jimmy check --all
/// --json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The way in which it went wrong.
    pub fault: Fault,
    /// The number on which it went wrong, if that is known.
    pub n: Option<u128>,
    /// The right line for that number.
    pub expected: Option<String>,
    /// The line that was given, cut to 200 characters.
    pub given: Option<String>,
    /// What else was seen, on one line or several, such as the message on the program's stderr.
    pub detail: Option<String>,
    /// Whether it goes wrong only after certain other numbers, or only for a repeated number.
    pub depends_on_order: bool,
    /// For a program whose failure depends on the order, a short input that shows the failure.
    pub input: Option<String>,
    /// Why the number is hard. It is left out if what was seen points to another cause.
    pub why: Option<String>,
    /// The family that the number was drawn from.
    pub family: Option<&'static str>,
    /// Set if the program's output fits another format than the check was told to expect.
    pub hint: Option<FormatHint>,
}

impl Failure {
    /// A failure that no one number is known to cause.
    pub(super) fn new(fault: Fault) -> Self {
        Self {
            fault,
            n: None,
            expected: None,
            given: None,
            detail: None,
            depends_on_order: false,
            input: None,
            why: None,
            family: None,
            hint: None,
        }
    }

    /// A failure on one case, whose right line is `expected`.
    pub(super) fn on_case(fault: Fault, case: &Case, expected: String) -> Self {
        Self {
            n: Some(case.n),
            expected: Some(expected),
            why: Some(case.why()),
            family: Some(case.family()),
            ..Self::new(fault)
        }
    }

    pub(super) fn with_given(self, answer: &str) -> Self {
        Self { given: Some(answer.chars().take(MAX_GIVEN_CHARS).collect()), ..self }
    }

    pub(super) fn with_detail(mut self, line: &str) -> Self {
        self.add_detail(line);
        self
    }

    /// Appends a line to the [`detail`](Self::detail).
    pub fn add_detail(&mut self, line: &str) {
        self.detail = Some(match self.detail.take() {
            Some(detail) => format!("{detail}\n{line}"),
            None => line.to_owned(),
        });
    }

    /// Writes the fields of the failure's JSON object. A verdict's object begins with them too.
    pub(super) fn serialize_fields<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        // The number is a string of digits, since it may exceed 2^53.
        let n = self.n.map(|n| n.to_string());
        let fields = [
            ("verdict", Some(self.fault.into())),
            ("n", n.as_deref()),
            ("expected", self.expected.as_deref()),
            ("given", self.given.as_deref()),
            ("why", self.why.as_deref()),
            ("detail", self.detail.as_deref()),
            ("family", self.family),
            ("input", self.input.as_deref()),
        ];
        for (name, value) in fields {
            object.serialize_entry(name, &value)?;
        }
        object.serialize_entry("depends_on_order", &self.depends_on_order)
    }

    /// Writes all but the hint, with `separator` between the parts.
    pub(super) fn write_facts(&self, f: &mut fmt::Formatter<'_>, separator: &str) -> fmt::Result {
        write!(f, "{}", self.fault)?;
        if let Some(n) = self.n {
            write!(f, " on {n}")?;
        }
        if self.depends_on_order {
            write!(f, ", which depends on the order of the numbers")?;
        }
        if let Some(input) = &self.input
            && input.lines().count() <= MAX_SHOWN_INPUT_LINES
        {
            write!(f, "{separator}input: {input:?}")?;
        }
        if let Some(expected) = &self.expected {
            write!(f, "{separator}expected: {expected:?}")?;
        }
        if let Some(given) = &self.given {
            let is_cut = given.chars().count() == MAX_GIVEN_CHARS;
            write!(f, "{separator}given: {given:?}{}", if is_cut { "..." } else { "" })?;
        }
        for line in self.detail.as_deref().unwrap_or_default().lines() {
            write!(f, "{separator}{line}")?;
        }
        if let Some(why) = &self.why {
            write!(f, "{separator}why it is hard: {why}")?;
        }
        Ok(())
    }
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.serialize_fields(&mut object)?;
        object.end()
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if f.alternate() { "; " } else { "\n  " };
        self.write_facts(f, separator)?;
        match &self.hint {
            Some(hint) => write!(f, "{separator}{hint}"),
            None => Ok(()),
        }
    }
}
