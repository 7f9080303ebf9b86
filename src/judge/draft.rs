//! A batch of answers that all say "is not a Jimmy-number", with a list of those that may be wrong.
//!
//! The answer is right for every even number but 2, so those are never even converted to integers. A
//! number's digits are copied from the input, not formatted.

/// The bytes of a draft: with its list it fits the first-level cache.
const CAPACITY: usize = 1 << 13;
/// What follows a number, padded to one vector.
const NO: &[u8; 32] = b" is not a Jimmy-number\n         ";
const NO_LEN: usize = 23;
/// The part of that which a yes lacks.
pub(super) const NOT: std::ops::Range<usize> = 4..8;
/// Room for one line's padded copies.
const LINE_ROOM: usize = 64;
/// Bytes that are copied out at a time.
const STRIDE: usize = 256;
/// More than the lines that fit.
pub(super) const MOST_LINES: usize = 512;

pub(super) struct Draft {
    text: [u8; CAPACITY + STRIDE],
    /// Where the lines of the odd numbers and of 2 begin.
    doubtful: [u16; MOST_LINES],
    pub(super) filled: Filled,
}

/// How much of a draft is in use. A loop keeps a copy of it in registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Filled {
    bytes: usize,
    doubtful: usize,
}

impl Filled {
    /// Whether the lines of 64 more bytes of input fit.
    #[inline(always)]
    pub(super) fn has_room(self) -> bool {
        self.bytes < CAPACITY - 32 * (1 + NO_LEN) - LINE_ROOM
    }
}

impl Draft {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { text: [0; _], doubtful: [0; _], filled: Filled::default() }
    }

    /// Adds the line of a number whose digits are the first `len` of `digits`.
    #[inline(always)]
    pub(super) fn add<const N: usize>(
        &mut self,
        filled: &mut Filled,
        digits: &[u8; N],
        len: usize,
        is_doubtful: bool,
    ) {
        let line = &mut self.text[filled.bytes % CAPACITY..][..LINE_ROOM];
        line[..N].copy_from_slice(digits);
        line[len..][..NO.len()].copy_from_slice(NO);
        self.doubtful[filled.doubtful % MOST_LINES] = filled.bytes as u16;
        filled.doubtful += usize::from(is_doubtful);
        filled.bytes += len + NO_LEN;
    }

    pub(super) fn len(&self) -> usize {
        self.filled.bytes
    }

    /// Appends some of the text. It copies whole strides and drops the excess, since a copy of any
    /// length is a call to the C library, and musl's takes long to start.
    #[inline(always)]
    pub(super) fn copy(&self, bytes: std::ops::Range<usize>, out: &mut Vec<u8>) {
        let end = out.len() + bytes.len();
        for start in bytes.step_by(STRIDE) {
            out.extend_from_slice(&self.text[start % CAPACITY..][..STRIDE]);
        }
        out.truncate(end);
    }

    pub(super) fn doubtful(&self) -> &[u16] {
        &self.doubtful[..self.filled.doubtful]
    }

    /// The first bytes of the line at `start`.
    #[inline(always)]
    pub(super) fn line_at<const N: usize>(&self, start: u16) -> [u8; N] {
        let line = &self.text[usize::from(start) % CAPACITY..][..N];
        std::array::from_fn(|at| line[at])
    }

    /// The number of that line and the count of its digits, one digit at a time.
    #[cold]
    pub(super) fn number_at(&self, start: u16) -> (u64, usize) {
        let digits = self.text[start.into()..].iter().take_while(|byte| byte.is_ascii_digit());
        digits.fold((0, 0), |(number, len), digit| (10 * number + u64::from(digit - b'0'), len + 1))
    }
}
