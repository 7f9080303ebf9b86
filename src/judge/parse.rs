//! Finds the numbers in a piece of judge input.
//!
//! A plain number of up to 15 digits is converted sixteen bytes at a time; anything else
//! takes the byte-by-byte path, which defines what is accepted.

use crate::error::NumberFault;
use crate::simd::Digits;
use crate::table::{Probe, Prober};
use crate::text::is_blank;

/// Bytes that must be readable past a piece's end, so that loads can have a fixed size.
pub(super) const SLACK: usize = 32;
/// Numbers whose lookups are under way at once.
const BATCH: usize = 128;
/// A longer word is refused without waiting for its end.
pub(super) const LONGEST_WORD: usize = 4096;

pub(super) fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

/// The length of the blank character that the text begins with, if it does.
pub(super) fn leading_blank(text: &[u8]) -> Option<usize> {
    let first = text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    first.filter(|&c| is_blank(c)).map(char::len_utf8)
}

/// What a piece inherits from the text before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    in_comment: bool,
    after_carriage_return: bool,
}

/// Why a parser has no more numbers.
pub(super) enum Stop {
    EndOfPiece,
    Terminator,
    BadWord { text: String, fault: NumberFault },
}

/// A number whose lookup has begun, and its digits in the text, without sign or leading zeros.
#[derive(Clone, Copy, Default)]
pub(super) struct Question {
    pub(super) number: u64,
    pub(super) probe: Probe,
    pub(super) start: u32,
    pub(super) digit_count: u32,
}

pub(super) struct Batch<'a> {
    prober: Prober<'a>,
    questions: [Question; BATCH],
    len: usize,
}

impl<'a> Batch<'a> {
    pub(super) fn new(prober: Prober<'a>) -> Self {
        Self { prober, questions: [Question::default(); BATCH], len: 0 }
    }

    pub(super) fn questions(&self) -> &[Question] {
        &self.questions[..self.len]
    }
}

impl Question {
    #[inline(always)]
    fn new(prober: Prober<'_>, number: u64, start: usize, digit_count: usize) -> Self {
        Self {
            number,
            probe: prober.begin(number),
            start: start as u32,
            digit_count: digit_count as u32,
        }
    }
}

pub(super) struct Parser<'a> {
    /// The piece, and at least [`SLACK`] bytes more.
    pub(super) text: &'a [u8],
    end: usize,
    position: usize,
    lines: u64,
    context: Context,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a [u8], end: usize, context: Context) -> Self {
        Self { text, end, position: 0, lines: 0, context }
    }

    /// The line ends passed so far.
    pub(super) fn lines(&self) -> u64 {
        self.lines
    }

    pub(super) fn context(&self) -> Context {
        self.context
    }

    /// Refills `batch`, and says why if no numbers will follow those.
    #[inline(always)]
    pub(super) fn next_batch(
        &mut self,
        digits: impl Digits,
        batch: &mut Batch<'_>,
    ) -> Option<Stop> {
        batch.len = 0;
        loop {
            if !self.context.in_comment {
                self.take_plain_lines(digits, batch);
            }
            if batch.len == BATCH {
                return None;
            }
            if let Some(stop) = self.take_anything(batch) {
                return Some(stop);
            }
        }
    }

    /// Takes lines that are a plain number and LF or CRLF, as long as there are such.
    #[inline(always)]
    fn take_plain_lines(&mut self, digits: impl Digits, batch: &mut Batch<'_>) {
        let (text, prober) = (&self.text[..self.end], batch.prober);
        let (mut position, before, mut taken) = (self.position, batch.len, 0);
        for question in &mut batch.questions[before..] {
            let Some(window) = text[position..].first_chunk::<17>() else { break };
            let (number, len) = digits.leading(std::array::from_fn(|i| window[i]));
            let line_len = match window[len % 16..] {
                [b'\n', ..] => len + 1,
                [b'\r', b'\n', ..] => len + 2,
                _ => break,
            };
            if !matches!(window[0], b'1'..=b'9') {
                break;
            }
            *question = Question::new(prober, number, position, len);
            position += line_len;
            taken += 1;
        }
        batch.len += taken;
        self.context.after_carriage_return &= taken == 0;
        self.lines += taken as u64;
        self.position = position;
    }

    /// Takes one word, one space, or a comment up to its line's end.
    #[inline(never)]
    fn take_anything(&mut self, batch: &mut Batch<'_>) -> Option<Stop> {
        let rest = &self.text[self.position..self.end];
        let Some(&first) = rest.first() else { return Some(Stop::EndOfPiece) };
        let is_line_end = |byte: u8| matches!(byte, b'\r' | b'\n');
        let after_return =
            std::mem::replace(&mut self.context.after_carriage_return, first == b'\r');
        if is_line_end(first) {
            self.lines += u64::from(first == b'\r' || !after_return);
            self.context.in_comment = false;
            self.position += 1;
        } else if self.context.in_comment || first == b'#' {
            self.context.in_comment = true;
            self.position += rest.iter().take_while(|&&byte| !is_line_end(byte)).count();
        } else if let Some(len) = leading_blank(rest) {
            self.position += len;
        } else {
            let goes_on =
                |&at: &usize| rest[at].is_ascii_graphic() || leading_blank(&rest[at..]).is_none();
            let word = &rest[..(0..rest.len().min(LONGEST_WORD + 1)).take_while(goes_on).count()];
            self.position += word.len();
            match read_word(word) {
                Ok(Some(number)) => {
                    let len = number.ilog10() as usize + 1;
                    batch.questions[batch.len] =
                        Question::new(batch.prober, number, self.position - len, len);
                    batch.len += 1;
                }
                Ok(None) => return Some(Stop::Terminator),
                Err(fault) => {
                    return Some(Stop::BadWord {
                        text: String::from_utf8_lossy(word).into(),
                        fault,
                    });
                }
            }
        }
        None
    }
}

/// A deck size, or `None` for -1.
fn read_word(word: &[u8]) -> Result<Option<u64>, NumberFault> {
    if word.len() > LONGEST_WORD {
        return Err(NumberFault::TooLong);
    }
    // Word processors and web pages write a minus sign or a dash.
    let negated =
        ["-", "\u{2212}", "\u{2013}"].iter().find_map(|minus| word.strip_prefix(minus.as_bytes()));
    let digits = word.strip_prefix(b"+").or(negated).unwrap_or(word);
    if !digits.iter().any(u8::is_ascii_digit)
        || !digits.iter().all(|b| b.is_ascii_digit() || b".,".contains(b))
    {
        return Err(NumberFault::NotANumber);
    }
    if digits.contains(&b',') {
        return Err(NumberFault::Comma);
    }
    if digits.contains(&b'.') {
        return Err(NumberFault::DecimalPoint);
    }
    let value = digits
        .iter()
        .try_fold(0u64, |n, digit| n.checked_mul(10)?.checked_add((digit - b'0').into()));
    match (negated.is_some(), value) {
        (_, Some(0)) => Err(NumberFault::Zero),
        (true, Some(1)) => Ok(None),
        (true, _) => Err(NumberFault::Negative),
        (false, None) => Err(NumberFault::TooLarge),
        (false, number) => Ok(number),
    }
}
