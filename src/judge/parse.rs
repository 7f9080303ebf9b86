//! Finds the numbers in a piece of judge input.
//!
//! A plain number of up to 15 digits is converted sixteen bytes at a time; anything else
//! takes the byte-by-byte path, which defines what is accepted.

use crate::NumberFault;
use crate::table::BATCH;

/// Bytes that must be readable past a piece's end, so that loads can have a fixed size.
pub(super) const SLACK: usize = 32;
/// A longer word is refused without waiting for its end.
pub(super) const LONGEST_WORD: usize = 4096;

pub(super) fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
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

/// Numbers, and where their digits are in the text, without sign or leading zeros.
pub(super) struct Batch {
    pub(super) len: usize,
    pub(super) numbers: [u64; BATCH],
    pub(super) digits: [(u32, u32); BATCH],
}

impl Batch {
    pub(super) const EMPTY: Self = Self { len: 0, numbers: [0; BATCH], digits: [(0, 0); BATCH] };

    fn push(&mut self, number: u64, start: usize, len: usize) {
        self.numbers[self.len] = number;
        self.digits[self.len] = (start as u32, len as u32);
        self.len += 1;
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
    pub(super) fn next_batch(&mut self, batch: &mut Batch) -> Option<Stop> {
        batch.len = 0;
        loop {
            if !self.context.in_comment {
                self.take_plain_lines(batch);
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
    fn take_plain_lines(&mut self, batch: &mut Batch) {
        let (mut position, before) = (self.position, batch.len);
        while let Some(window) = self.text[position..].first_chunk::<SLACK>()
            && batch.len < BATCH
        {
            let (number, len) = leading_digits(u128::from_le_bytes(std::array::from_fn(|i| window[i])));
            let line_len = match window[len % 16..] {
                [b'\n', ..] => len + 1,
                [b'\r', b'\n', ..] => len + 2,
                _ => break,
            };
            if !matches!(window[0], b'1'..=b'9') || position + line_len > self.end {
                break;
            }
            batch.push(number, position, len);
            position += line_len;
        }
        self.context.after_carriage_return &= batch.len == before;
        self.lines += (batch.len - before) as u64;
        self.position = position;
    }

    /// Takes one word, one space, or a comment up to its line's end.
    fn take_anything(&mut self, batch: &mut Batch) -> Option<Stop> {
        let rest = &self.text[self.position..self.end];
        let Some(&first) = rest.first() else { return Some(Stop::EndOfPiece) };
        let is_line_end = |byte: u8| matches!(byte, b'\r' | b'\n');
        let after_return = std::mem::replace(&mut self.context.after_carriage_return, first == b'\r');
        if is_line_end(first) {
            self.lines += u64::from(first == b'\r' || !after_return);
            self.context.in_comment = false;
            self.position += 1;
        } else if self.context.in_comment || first == b'#' {
            self.context.in_comment = true;
            self.position += rest.iter().take_while(|&&byte| !is_line_end(byte)).count();
        } else if is_space(first) {
            self.position += 1;
        } else {
            let word = &rest[..rest.iter().take(LONGEST_WORD + 1).take_while(|&&b| !is_space(b)).count()];
            self.position += word.len();
            match read_word(word) {
                Ok(Some(number)) => {
                    let len = number.ilog10() as usize + 1;
                    batch.push(number, self.position - len, len);
                }
                Ok(None) => return Some(Stop::Terminator),
                Err(fault) => return Some(Stop::BadWord { text: String::from_utf8_lossy(word).into(), fault }),
            }
        }
        None
    }
}

/// The value and count of the digits that begin these sixteen bytes.
#[inline(always)]
fn leading_digits(bytes: u128) -> (u64, usize) {
    const EACH_BYTE: u128 = u128::MAX / 255;
    let values = bytes ^ (EACH_BYTE * u128::from(b'0'));
    let above_nine = (values.wrapping_add(EACH_BYTE * 0x76) | values) & (EACH_BYTE * 0x80);
    let len = above_nine.trailing_zeros() / 8;
    let aligned = values.wrapping_shl(128 - 8 * len);
    let value = eight_digits(aligned as u64) * 100_000_000 + eight_digits((aligned >> 64) as u64);
    (value, len as usize)
}

/// Joins neighbouring digits, then pairs, then fours; the first digit is the lowest byte.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

/// A deck size, or `None` for -1.
fn read_word(word: &[u8]) -> Result<Option<u64>, NumberFault> {
    if word.len() > LONGEST_WORD {
        return Err(NumberFault::TooLong);
    }
    let digits = word.strip_prefix(b"+").or(word.strip_prefix(b"-")).unwrap_or(word);
    if !digits.iter().any(u8::is_ascii_digit) || !digits.iter().all(|b| b.is_ascii_digit() || b".,".contains(b)) {
        return Err(NumberFault::NotANumber);
    }
    if digits.contains(&b',') {
        return Err(NumberFault::Comma);
    }
    if digits.contains(&b'.') {
        return Err(NumberFault::DecimalPoint);
    }
    let value = digits.iter().try_fold(0u64, |n, digit| n.checked_mul(10)?.checked_add((digit - b'0').into()));
    match (word.starts_with(b"-"), value) {
        (_, Some(0)) => Err(NumberFault::Zero),
        (true, Some(1)) => Ok(None),
        (true, _) => Err(NumberFault::Negative),
        (false, None) => Err(NumberFault::TooLarge),
        (false, number) => Ok(number),
    }
}
