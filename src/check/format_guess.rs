//! Guesses the words and the template that a program prints its answers with.
//!
//! Suppose that the third number, 7, gets `Case 3: 7 is prime`, and the fourth, 9, gets `Case 4: 9 is
//! not prime`. In each line, the number is replaced by the field `{n}`, and its place in the input by
//! the field `{case}`. Both lines then begin with `Case {case}: {n} `. What is left of each line is its
//! word for yes or for no. A guess counts only if it then fits every line.

use super::marking::Question;
use crate::judge::{Answer, FormatOptions, Problem, TextFormat};

/// No word is guessed that is longer than this many bytes.
const MAX_WORD_LEN: usize = 40;
/// How many lines for primes, and how many for other numbers, are tried as the model of a guess. One
/// would not do, since its answer may be wrong, or a 1 in it may be taken for a field.
const MODELS: usize = 6;

/// A line of output, with the question that it answers.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) question: Question<'a>,
    pub(super) line: &'a str,
}

/// A format that fits the lines, and has the problem and the input of `format`. It is `format` itself
/// if that fits.
pub(super) fn fitting_format(format: &TextFormat, samples: &[Sample<'_>]) -> Option<TextFormat> {
    if fits(format, samples) {
        return Some(format.clone());
    }
    let mut guesses = Vec::new();
    for sample in samples.iter().rev().take(MODELS) {
        guesses.extend(around_right_answer(format, sample));
    }
    if format.problem() == Problem::Prime {
        let last_answering = |is_yes: bool| {
            let all = samples.iter().rev();
            all.filter(move |it| it.question.answer == Answer::Decision(is_yes))
        };
        for prime in last_answering(true).take(MODELS) {
            let yes = with_fields(prime.line, prime.question);
            // A wrong program may be fooled by most composites, so those that it calls prime are skipped.
            let others = last_answering(false).map(|it| with_fields(it.line, it.question));
            for no in others.filter(|no| *no != yes).take(MODELS) {
                guesses.extend(around_two_words(format, &yes, &no));
            }
        }
    }
    let mut formats = guesses.iter().filter_map(|it| TextFormat::new(format.problem(), it).ok());
    formats.find(|guess| fits(guess, samples))
}

/// Whether every line is an answer in the format, and enough are right to show that the words have
/// their meaning. A wrong program may still fit, since a few primes or most hard composites may be wrong.
fn fits(format: &TextFormat, samples: &[Sample<'_>]) -> bool {
    // The first tally is of the lines whose right answer is no, and the second is of all others.
    let mut noes = Tally::default();
    let mut others = Tally::default();
    for &Sample { question, line } in samples {
        if !question.is_well_formed(line, format) {
            return false;
        }
        let tally =
            if question.answer == Answer::Decision(false) { &mut noes } else { &mut others };
        tally.lines += 1;
        tally.right += usize::from(question.is_answered_by(line, format));
    }
    // A program that says yes to 30% of the numbers at random has the shares 0.3 and 0.7. Any such
    // guessing gives a sum of about 1, and a right program gives 2. So the sum must be well above 1.
    // The margin of 0.25 is a choice. It still accepts a program that says yes to every prime, and is
    // wrong on two thirds of the composites, as a weak test is on hard cases.
    others.share_right() > 0.5 && others.share_right() + noes.share_right() > 1.25
}

#[derive(Default)]
struct Tally {
    lines: usize,
    right: usize,
}

impl Tally {
    fn share_right(&self) -> f64 {
        if self.lines == 0 { 1.0 } else { self.right as f64 / self.lines as f64 }
    }
}

/// Guesses that the line holds the right answer, in the words of `format`, and takes the rest of the
/// line for the template.
fn around_right_answer(format: &TextFormat, sample: &Sample<'_>) -> Option<FormatOptions> {
    let Sample { question, line } = *sample;
    let mut options = format.options().clone();
    options.line = None;
    let answer = question.right_line(&TextFormat::new(format.problem(), &options).ok()?);
    let (before, after) = line.rsplit_once(&answer)?;
    options.line = template(&with_fields(before, question), &with_fields(after, question));
    Some(options)
}

/// Guesses from the line for a prime and the line for another number, both with their fields put in.
/// The template is what they share, as far as it has fields. What is left of each line is its word.
fn around_two_words(format: &TextFormat, yes: &str, no: &str) -> Option<FormatOptions> {
    let is_punctuation = |c: char| !c.is_alphanumeric() && c != '-';
    let shared_start = yes.char_indices().zip(no.chars()).take_while(|((_, a), b)| a == b).last();
    let shared_start = &yes[..shared_start.map_or(0, |((at, c), _)| at + c.len_utf8())];
    let before = match shared_start.rfind('}') {
        Some(at) => {
            let after_field = shared_start[at..].trim_start_matches(is_punctuation);
            &shared_start[..shared_start.len() - after_field.len()]
        }
        None => "",
    };
    let yes = yes.strip_prefix(before)?;
    let after = match yes.find('{') {
        Some(at) => &yes[yes[..at].trim_end_matches(is_punctuation).len()..],
        None => "",
    };
    let word = |text: &str| {
        let word = text.strip_suffix(after)?;
        (word.len() <= MAX_WORD_LEN && !word.contains(char::is_control)).then(|| word.to_owned())
    };
    let mut options = format.options().clone();
    options.yes = Some(word(yes)?);
    options.no = Some(word(no.strip_prefix(before)?)?);
    options.line = template(before, after);
    // A program that swaps the two words is wrong, and does not merely have another format.
    (options.yes.as_deref() != Some(format.word(false))).then_some(options)
}

/// The template with these texts around its answer. A line that is just the answer needs none.
fn template(before: &str, after: &str) -> Option<String> {
    (!before.is_empty() || !after.is_empty()).then(|| format!("{before}{{answer}}{after}"))
}

/// The text as part of a template: with a field in the place of the question's number and of its case.
fn with_fields(text: &str, question: Question<'_>) -> String {
    let mut template = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let is_digit = first.is_ascii_digit();
        let len = rest.find(|c: char| c.is_ascii_digit() != is_digit).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(len);
        match piece.parse::<u128>() {
            Ok(number) if number == question.n => template += "{n}",
            Ok(number) if number == question.case.into() => template += "{case}",
            _ => template += &piece.replace('{', "{{").replace('}', "}}"),
        }
        rest = after;
    }
    template
}
