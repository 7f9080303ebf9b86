//! The text that a program reads and prints, in the format of any judge.
//!
//! For the problem `prime`, an input of 7 and 9 has three lines: their count `2`, then `7` and `9`. The
//! right output is `Yes` and `No`. With the template `Case {case}: {answer}`, that output is
//! `Case 1: Yes` and `Case 2: No`.

use super::problem::{Answer, Problem};
use crate::error::{CheckError, Error, Result};

/// How a judge's format differs from the usual one of its problem. The default differs in nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatOptions {
    /// The answer for a prime, if that is not `Yes`.
    pub yes: Option<String>,
    /// The answer for any other number, if that is not `No`.
    pub no: Option<String>,
    /// Whether the input has only the numbers, and no count before them.
    pub no_count: bool,
    /// The template of one line of output. It holds `{answer}` once. It may hold `{n}` for the
    /// number, and `{case}` for the number's place in the input, from 1. A brace is written twice.
    pub line: Option<String>,
    /// The most numbers in one input, if that is not [`Problem::numbers_per_run`].
    pub per_run: Option<u64>,
}

/// A problem's input and output, with [`FormatOptions`] that have been checked.
///
/// ```
/// use jimmy::judge::{Answer, FormatOptions, Problem, TextFormat};
///
/// let mut options = FormatOptions::default();
/// options.line = Some("Case {case}: {n} = {answer}".into());
/// let format = TextFormat::new(Problem::Factorize, &options)?;
/// assert_eq!(format.line(1, 12, Answer::Factors(&[2, 2, 3])), "Case 1: 12 = 3 2 2 3");
/// # Ok::<(), jimmy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFormat {
    problem: Problem,
    options: FormatOptions,
    yes: String,
    no: String,
    /// The parts of the template that come before `{answer}`.
    before: Vec<Part>,
    /// The parts of the template that come after `{answer}`.
    after: Vec<Part>,
}

/// A piece of a line's template.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Number,
    Case,
    Answer,
}

impl TextFormat {
    /// The usual format of a problem.
    pub fn of(problem: Problem) -> Self {
        Self {
            problem,
            options: FormatOptions::default(),
            yes: "Yes".into(),
            no: "No".into(),
            before: Vec::new(),
            after: Vec::new(),
        }
    }

    /// Fails if an option is malformed, or does not suit the problem.
    pub fn new(problem: Problem, options: &FormatOptions) -> Result<Self> {
        let has_words = options.yes.is_some() || options.no.is_some();
        if problem == Problem::Jimmy && (has_words || options.no_count) {
            return Err(CheckError::FormatNeedsPrimeProblem.into());
        }
        if problem == Problem::Factorize && has_words {
            return Err(CheckError::WordsForFactors.into());
        }
        if let Some(per_run) = options.per_run {
            Error::check_range("the numbers of one run", per_run, 1..=u32::MAX.into())?;
        }
        let mut format = Self { options: options.clone(), ..Self::of(problem) };
        if let Some(word) = &options.yes {
            format.yes = answer_word(word)?;
        }
        if let Some(word) = &options.no {
            format.no = answer_word(word)?;
        }
        if format.yes == format.no {
            return Err(CheckError::SameAnswerWords { word: format.yes }.into());
        }
        if let Some(template) = &options.line {
            let parts = parse_template(template)?;
            let mut sides = parts.split(|part| *part == Part::Answer);
            let (Some(before), Some(after), None) = (sides.next(), sides.next(), sides.next())
            else {
                return Err(CheckError::TemplateNeedsAnswer { template: template.clone() }.into());
            };
            format.before = before.to_vec();
            format.after = after.to_vec();
        }
        Ok(format)
    }

    /// The problem that this is a format of.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// The options that this format was made with.
    pub fn options(&self) -> &FormatOptions {
        &self.options
    }

    /// Whether an input begins with the count of its numbers.
    pub fn has_count(&self) -> bool {
        self.problem != Problem::Jimmy && !self.options.no_count
    }

    /// The line that ends an input, with its line end. Only the contest problem has one.
    pub fn end_of_input(&self) -> &'static str {
        if self.problem == Problem::Jimmy { "-1\n" } else { "" }
    }

    /// The most numbers in one input.
    pub fn per_run(&self) -> usize {
        self.options.per_run.unwrap_or(self.problem.numbers_per_run()) as usize
    }

    /// The answer of the problem `prime` for a prime, or for any other number.
    #[inline]
    pub fn word(&self, is_prime: bool) -> &str {
        if is_prime { &self.yes } else { &self.no }
    }

    /// Whether each line of output is just one of the two [words](Self::word).
    #[inline]
    pub fn has_bare_words(&self) -> bool {
        self.problem == Problem::Prime && self.before.is_empty() && self.after.is_empty()
    }

    /// The line that gives `answer` for `n`, without a line end. `case` is the place of `n` in the
    /// input, from 1.
    pub fn line(&self, case: u64, n: u128, answer: Answer<'_>) -> String {
        let mut text = String::new();
        self.push_line(&mut text, case, n, answer);
        text.pop();
        text
    }

    /// Appends a [`line`](Self::line) and its line end to `text`.
    pub fn push_line(&self, text: &mut String, case: u64, n: u128, answer: Answer<'_>) {
        push_parts(text, &self.before, case, n);
        let mut digits = itoa::Buffer::new();
        match answer {
            Answer::Decision(is_yes) if self.problem == Problem::Jimmy => {
                text.push_str(digits.format(n));
                text.push_str(if is_yes { " is a Jimmy-number" } else { " is not a Jimmy-number" });
            }
            Answer::Decision(is_yes) => text.push_str(self.word(is_yes)),
            Answer::Factors(factors) => {
                text.push_str(digits.format(factors.len()));
                for &factor in factors {
                    text.push(' ');
                    text.push_str(digits.format(factor));
                }
            }
        }
        push_parts(text, &self.after, case, n);
        text.push('\n');
    }

    /// What stands in the place of `{answer}` in a line about `n`, if the rest of the line fits the
    /// template.
    pub(crate) fn answer_in<'a>(&self, line: &'a str, case: u64, n: u128) -> Option<&'a str> {
        let filled = |parts: &[Part]| {
            let mut text = String::new();
            push_parts(&mut text, parts, case, n);
            text
        };
        line.strip_prefix(&filled(&self.before))?.strip_suffix(&filled(&self.after))
    }
}

fn push_parts(text: &mut String, parts: &[Part], case: u64, n: u128) {
    for part in parts {
        match part {
            Part::Text(literal) => text.push_str(literal),
            Part::Number => text.push_str(itoa::Buffer::new().format(n)),
            Part::Case => text.push_str(itoa::Buffer::new().format(case)),
            Part::Answer => {}
        }
    }
}

/// The user's word for yes or for no, without the spaces around it.
fn answer_word(word: &str) -> Result<String> {
    let word = word.trim();
    if word.is_empty() || word.contains(['\n', '\r']) {
        return Err(CheckError::BadAnswerWord { word: word.to_owned() }.into());
    }
    Ok(word.to_owned())
}

/// Splits a template into its parts. The spaces around the template are dropped, as they are around
/// each line of a program's output.
fn parse_template(template: &str) -> Result<Vec<Part>> {
    let bad_template = || CheckError::BadTemplate { template: template.to_owned() };
    let mut rest = template.trim();
    if rest.contains(['\n', '\r']) {
        return Err(bad_template().into());
    }
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let text_len = rest.find(['{', '}']).unwrap_or(rest.len());
        let (spelling, part) = if text_len > 0 {
            (&rest[..text_len], Part::Text(rest[..text_len].to_owned()))
        } else {
            let fields = [
                ("{{", Part::Text("{".into())),
                ("}}", Part::Text("}".into())),
                ("{n}", Part::Number),
                ("{case}", Part::Case),
                ("{answer}", Part::Answer),
            ];
            let found = fields.into_iter().find(|(spelling, _)| rest.starts_with(spelling));
            found.ok_or_else(bad_template)?
        };
        parts.push(part);
        rest = &rest[spelling.len()..];
    }
    Ok(parts)
}
