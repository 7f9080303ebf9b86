//! Cuts judge input into words, one step at a time. This file defines what a word, a blank, a comment
//! and a line are. The fast path in `parse.rs` only takes a short cut to the same result.
//!
//! `54 101 # two decks` has two words. A *blank* is any Unicode space, or an invisible character such
//! as a byte-order mark. A line ends with LF, CRLF or CR.
//!
//! A French spreadsheet writes 1999 as `1 999`, with a no-break space. That must not be read as the
//! two words 1 and 999. So each *field*, which is the text between two ASCII spaces or line ends, is
//! first checked for being one number with grouped digits.

use crate::error::NumberFault;
use crate::text::{is_blank, spreadsheet_error};

/// The most bytes in a word. A longer word is refused without waiting for its end, so endless input
/// needs no endless memory.
pub(super) const LONGEST_WORD: usize = 4096;

/// The most bytes in a field that may be a grouped number. `jimmy explain` shares this scanner, and
/// reads numbers up to 2^128-1. That number takes 75 bytes: it has 39 digits, and 12 grouping spaces of
/// up to 3 bytes each.
const LONGEST_GROUPED_FIELD: usize = 128;

/// The spaces that group digits: no-break, figure, thin, hair, and narrow no-break.
const GROUPING_SPACES: [char; 5] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{200a}', '\u{202f}'];

/// The most bytes that a blank takes in UTF-8.
const LONGEST_BLANK: usize = 3;

/// What a scanner must know of the input that came before the text that it scans. The default suits the
/// start of a line.
#[derive(Clone, Copy, Default)]
pub(super) struct ScanState {
    pub(super) in_comment: bool,
    /// Whether the last byte was a CR. An LF after it then ends no further line.
    pub(super) after_carriage_return: bool,
    /// Whether the last byte belongs to a field, so that the next cannot start one.
    pub(super) in_field: bool,
}

/// What one step of a scanner finds.
pub(super) enum Token<'a> {
    Word(&'a [u8]),
    /// A word or a field that no reader of numbers can accept.
    Refused {
        text: &'a [u8],
        fault: NumberFault,
    },
    /// A blank, a line end, or a comment up to its line's end.
    Skipped,
    EndOfText,
}

/// A place in some text. The text must end at a line end, at the end of the input, or where
/// [`end_of_whole_words`] cuts it.
pub(super) struct Scanner<'a> {
    pub(super) text: &'a [u8],
    pub(super) position: usize,
    /// How many line ends lie before the position.
    pub(super) line_ends: u64,
    pub(super) state: ScanState,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub(super) fn new(text: &'a [u8], state: ScanState) -> Self {
        Self { text, position: 0, line_ends: 0, state }
    }

    /// Moves past one word, one blank, one byte of a line end, or a comment.
    #[inline]
    pub(super) fn next_token(&mut self) -> Token<'a> {
        let rest = &self.text[self.position..];
        let Some(&first) = rest.first() else { return Token::EndOfText };
        let before = self.state;
        self.state.after_carriage_return = first == b'\r';
        self.state.in_field = !first.is_ascii_whitespace();

        if is_line_end(first) {
            let completes_crlf = first == b'\n' && before.after_carriage_return;
            self.line_ends += u64::from(!completes_crlf);
            self.state.in_comment = false;
            self.position += 1;
            Token::Skipped
        } else if before.in_comment || starts_comment(rest) {
            self.state.in_comment = true;
            self.position += rest.iter().take_while(|&&byte| !is_line_end(byte)).count();
            Token::Skipped
        } else if first.is_ascii_whitespace() {
            self.position += 1;
            Token::Skipped
        } else if !before.in_field
            && let Some(number) = leading_grouped_number(rest)
        {
            Token::Refused { text: number.as_bytes(), fault: NumberFault::GroupedBySpaces }
        } else if let Some(len) = leading_blank(rest) {
            self.position += len;
            Token::Skipped
        } else {
            let word = leading_word(rest);
            self.position += word.len();
            if word.len() > LONGEST_WORD {
                return Token::Refused { text: word, fault: NumberFault::TooLong };
            }
            Token::Word(word)
        }
    }
}

#[inline]
fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Whether `text` starts with a comment. A spreadsheet's error value, such as `#N/A`, is not one.
#[inline]
pub(super) fn starts_comment(text: &[u8]) -> bool {
    text.starts_with(b"#") && spreadsheet_error(text).is_none()
}

/// If `text` starts with a blank, the blank's length in bytes.
#[inline]
fn leading_blank(text: &[u8]) -> Option<usize> {
    let start = &text[..text.len().min(LONGEST_BLANK)];
    let first = start.utf8_chunks().next()?.valid().chars().next()?;
    is_blank(first).then(|| first.len_utf8())
}

/// The bytes of `text` up to its first blank, but at most one more than [`LONGEST_WORD`].
#[inline]
fn leading_word(text: &[u8]) -> &[u8] {
    let is_in_word =
        |&at: &usize| text[at].is_ascii_graphic() || leading_blank(&text[at..]).is_none();
    let len = (0..text.len().min(LONGEST_WORD + 1)).take_while(is_in_word).count();
    &text[..len]
}

/// If the field at the start of `text` is a number whose digits are grouped by spaces, that number.
#[inline]
fn leading_grouped_number(text: &[u8]) -> Option<&str> {
    // A quote, a sign and three digits may come first, so a grouping space starts within six bytes.
    if text[..text.len().min(6)].is_ascii() {
        return None;
    }
    let field_bytes = text.iter().take_while(|byte| !byte.is_ascii_whitespace());
    let field_len = field_bytes.take(LONGEST_GROUPED_FIELD + 1).count();
    if field_len > LONGEST_GROUPED_FIELD {
        return None;
    }
    let field = str::from_utf8(&text[..field_len]).ok()?;
    // Decimals, the next cell or a comment may follow the number.
    let number = field.split([',', '.', ';', '#']).next()?;
    let number = number.trim_matches(|c| is_blank(c) || c == '"');
    is_grouped(number).then_some(number)
}

/// Whether `number` is one to three digits and then groups of three, each after a grouping space.
fn is_grouped(number: &str) -> bool {
    let digits = number.strip_prefix(['+', '-']).unwrap_or(number);
    let Some((first_group, later_groups)) = digits.split_once(GROUPING_SPACES) else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first_group.len())
        && is_digits(first_group)
        && !first_group.starts_with('0')
        && later_groups.split(GROUPING_SPACES).all(|group| group.len() == 3 && is_digits(group))
}

/// How many bytes of `text` can be scanned now, if more text may follow it.
///
/// The last word is held back, since the next read may continue it. So is the whole last field, while
/// it is short enough to become a grouped number.
pub(super) fn end_of_whole_words(text: &[u8]) -> usize {
    let end = start_of_last_word(text);
    let looked_at = end.min(LONGEST_GROUPED_FIELD + 1);
    match text[end - looked_at..end].iter().rposition(u8::is_ascii_whitespace) {
        Some(at) => end - looked_at + at + 1,
        None if end <= LONGEST_GROUPED_FIELD => 0,
        None => end,
    }
}

/// The offset of the last word of `text`, which is just after the last blank. If that word is already
/// too long to be accepted, it need not be held back, and this returns the text's length.
fn start_of_last_word(text: &[u8]) -> usize {
    // Look back over the longest word and the blank before it. The text may also end in the first bytes
    // of another blank, which look like part of the word until the rest arrives.
    let farthest_back = LONGEST_WORD + 2 * LONGEST_BLANK;
    for at in (0..text.len()).rev().take(farthest_back) {
        if let Some(len) = leading_blank(&text[at..]) {
            return at + len;
        }
    }
    if text.len() < farthest_back { 0 } else { text.len() }
}
