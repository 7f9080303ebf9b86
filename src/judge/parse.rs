//! Finds the numbers in a piece of judge input, and drafts a line of answer for each.
//!
//! Nearly every line is a plain number of 2 to 15 digits. The fast path finds such lines 64 bytes at a
//! time, from a mask with one bit for each byte that is a digit. In `54\n101\n`, the digits are bytes
//! 0, 1, 3, 4 and 5. A number ends where a non-digit follows a digit: at bytes 2 and 6.
//!
//! At anything else, the [`Scanner`] takes one step, and then the fast path is tried again. A number of
//! one digit is left to the scanner too. The fast path asks for no lookup of an even number, and that
//! would be wrong for 2.

use super::draft::{Draft, Filled};
use super::scan::{ScanState, Scanner, Token};
use crate::error::NumberFault;
use crate::simd::DigitReader;

/// The fast path seeks the ends of numbers in 64 bytes at a time. Its *window* also has this many bytes
/// on each side of those 64. A line of up to 15 digits may start in the first margin, and the line's
/// copy of 16 bytes may reach into the second.
const MARGIN: usize = 16;
type Window = [u8; MARGIN + 64 + MARGIN];

/// Why a piece has no more numbers.
pub(super) enum PieceEnd {
    EndOfText,
    /// The word -1, which ends the input.
    MinusOne,
    BadWord {
        text: String,
        fault: NumberFault,
    },
}

pub(super) struct Parser<'a> {
    pub(super) scanner: Scanner<'a>,
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn new(text: &'a [u8], state: ScanState) -> Self {
        Self { scanner: Scanner::new(text, state) }
    }

    /// Empties `draft`, and fills it with the next numbers. Returns `None` if it stopped only because
    /// the draft is full.
    #[inline(always)]
    pub(super) fn refill(
        &mut self,
        digits: impl DigitReader,
        draft: &mut Draft,
    ) -> Option<PieceEnd> {
        draft.filled = Filled::default();
        loop {
            if !self.scanner.state.in_comment {
                self.take_plain_lines(digits, draft);
            }
            if !draft.filled.has_room() {
                return None;
            }
            if let Some(end) = self.take_token(draft) {
                return Some(end);
            }
        }
    }

    /// The fast path. Takes each line that is a plain number followed by LF or CRLF. It stops at any
    /// other text, near either end of the piece, and when the draft is full.
    #[inline(always)]
    fn take_plain_lines(&mut self, digits: impl DigitReader, draft: &mut Draft) {
        let scanner = &mut self.scanner;
        let Some(mut window_start) = scanner.position.checked_sub(MARGIN) else { return };
        // A window, and the mask of the digits in its middle 64 bytes.
        let window_at = allow_attribute(
            #[inline(always)]
            |start: usize| {
                let window: &Window = scanner.text.get(start..)?.first_chunk()?;
                Some((window, digits.find(&window[MARGIN..].as_chunks().0[0])))
            },
        );
        // Where the next line starts, counted from the window's start.
        let mut line_start = MARGIN;
        // This is 1 if the previous 64 bytes ended with a digit.
        let mut digit_before = 0;
        let mut next_window = window_at(window_start);
        let mut filled = draft.filled;
        let mut lines_taken = 0;
        'windows: while let Some((window, are_digits)) = next_window.filter(|_| filled.has_room()) {
            // The next mask is computed now, so that it is ready when these lines are done.
            next_window = window_at(window_start + 64);
            // Bit i is set if byte i is not a digit and the byte before it is one.
            let mut number_ends = !are_digits & ((are_digits << 1) | digit_before);
            while number_ends != 0 {
                let end = MARGIN + number_ends.trailing_zeros() as usize;
                let len = end.wrapping_sub(line_start);
                if !(2..16).contains(&len) {
                    break 'windows;
                }
                // `end` is the first place in this line where a non-digit follows a digit. So if the line
                // starts with a digit, every byte of it before `end` is a digit.
                let line: &[u8; 16] = &window[end - len..].as_chunks().0[0];
                if !matches!(line[0], b'1'..=b'9') {
                    break 'windows;
                }
                if window[end] == b'\n' {
                    line_start = end + 1;
                } else if window[end..].starts_with(b"\r\n") {
                    line_start = end + 2;
                } else {
                    break 'windows;
                }
                // An ASCII digit has the parity of its value.
                let is_odd = window[end - 1] % 2 == 1;
                draft.add(&mut filled, line, len, is_odd);
                number_ends &= number_ends - 1;
                lines_taken += 1;
            }
            // An unfinished line must start within the next window's margin.
            if line_start < 64 {
                break;
            }
            window_start += 64;
            line_start -= 64;
            digit_before = are_digits >> 63;
        }
        // If any line was taken, the scanner now stands after an LF. So it is neither after a CR nor
        // within a field.
        scanner.state.after_carriage_return &= lines_taken == 0;
        scanner.state.in_field &= lines_taken == 0;
        scanner.line_ends += lines_taken;
        scanner.position = window_start + line_start;
        draft.filled = filled;
    }

    /// The slow path. Takes one token of any sort.
    #[inline(never)]
    fn take_token(&mut self, draft: &mut Draft) -> Option<PieceEnd> {
        match self.scanner.next_token() {
            Token::Skipped => None,
            Token::EndOfText => Some(PieceEnd::EndOfText),
            Token::Refused { text, fault } => Some(bad_word(text, fault)),
            Token::Word(word) => match read_deck_size(word) {
                Ok(Some(number)) => {
                    add_to_draft(draft, word, number);
                    None
                }
                Ok(None) => Some(PieceEnd::MinusOne),
                Err(fault) => Some(bad_word(word, fault)),
            },
        }
    }
}

/// Returns the closure as it is. Stable Rust allows `#[inline(always)]` on a closure that is a
/// function's argument, but not on one that `let` binds directly.
#[inline(always)]
fn allow_attribute<T, F: Fn(usize) -> T>(closure: F) -> F {
    closure
}

fn bad_word(word: &[u8], fault: NumberFault) -> PieceEnd {
    PieceEnd::BadWord { text: String::from_utf8_lossy(word).into_owned(), fault }
}

/// Drafts the answer for `number`, which `word` spells. A plus sign and leading zeros are left out.
fn add_to_draft(draft: &mut Draft, word: &[u8], number: u64) {
    let len = number.ilog10() as usize + 1;
    let mut digits = [0; 20];
    digits[..len].copy_from_slice(&word[word.len() - len..]);
    let needs_lookup = number % 2 == 1 || number == 2;
    let mut filled = draft.filled;
    draft.add(&mut filled, &digits, len, needs_lookup);
    draft.filled = filled;
}

/// The deck size that `word` spells, or `None` for -1.
fn read_deck_size(word: &[u8]) -> Result<Option<u64>, NumberFault> {
    // Word processors and web pages turn a hyphen into a minus sign or an en dash.
    let after_minus =
        ["-", "\u{2212}", "\u{2013}"].iter().find_map(|minus| word.strip_prefix(minus.as_bytes()));
    let is_negative = after_minus.is_some();
    let digits = word.strip_prefix(b"+").or(after_minus).unwrap_or(word);

    let looks_like_a_number = digits.iter().any(u8::is_ascii_digit)
        && digits.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    if !looks_like_a_number {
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
    match value {
        Some(0) => Err(NumberFault::Zero),
        Some(1) if is_negative => Ok(None),
        _ if is_negative => Err(NumberFault::Negative),
        Some(number) => Ok(Some(number)),
        None => Err(NumberFault::TooLarge),
    }
}
