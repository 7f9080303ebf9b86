//! Finds the decimal digits in a text, and converts up to 15 of them at once.
//!
//! The digits are first padded with leading zeros to 16. Neighbours are then joined in rounds, each
//! of which is one multiplication for all of them: 1 2 3 4 5 6 7 8 becomes 12 34 56 78, then
//! 1234 5678, and then 12345678.
//!
//! To tell digits from other bytes, a back end maps the characters '0' to '9' onto the values 0 to 9.
//! Every other byte then has a value above 9.

use super::lanes::Portable;
use super::shuffler::NO_CARD;

/// Adding this to a value below 128 sets the top bit just if the value is above 9.
pub(super) const PAST_NINE: u8 = 0x80 - 10;

/// Source positions for a byte shuffle that pads a number with leading zeros.
///
/// `RIGHT_ALIGN[len..][..16]` moves the first `len` bytes of a vector to its end. For a `len` of 3, it
/// is 13 times [`NO_CARD`], the source that gives a zero byte, and then 0, 1 and 2.
pub(super) const RIGHT_ALIGN: [u8; 32] = {
    let mut sources = [NO_CARD; 32];
    let mut place = 0;
    while place < 16 {
        sources[16 + place] = place as u8;
        place += 1;
    }
    sources
};

/// The operations on decimal text that each back end offers.
pub(crate) trait DigitReader: Copy {
    /// The number that begins `text`, and how many digits it has. The count, from 0 to 16, is always
    /// right. The number is meaningless unless the count is from 1 to 15.
    fn leading(self, text: [u8; 16]) -> (u64, usize);

    /// A mask whose bit i is set if byte i of `text` is a digit.
    fn find(self, text: &[u8; 64]) -> u64;
}

impl DigitReader for Portable {
    #[inline(always)]
    fn leading(self, text: [u8; 16]) -> (u64, usize) {
        const EACH_BYTE: u128 = u128::MAX / 255;
        let values = u128::from_le_bytes(text) ^ (EACH_BYTE * u128::from(b'0'));
        // Only a non-digit can carry into the next byte, and no byte after the first non-digit matters.
        let raised = values.wrapping_add(EACH_BYTE * PAST_NINE as u128);
        let above_nine = (raised | values) & (EACH_BYTE * 0x80);
        let len = above_nine.trailing_zeros() / 8;
        let aligned = values.wrapping_shl(128 - 8 * len);
        let value =
            eight_digits(aligned as u64) * 100_000_000 + eight_digits((aligned >> 64) as u64);
        (value, len as usize)
    }

    #[inline(always)]
    fn find(self, text: &[u8; 64]) -> u64 {
        const EACH_BYTE: u64 = u64::MAX / 255;
        text.as_chunks().0.iter().rfold(0, |found, &word| {
            let values = u64::from_le_bytes(word) ^ (EACH_BYTE * u64::from(b'0'));
            let raised = (values & (EACH_BYTE * 0x7f)) + EACH_BYTE * PAST_NINE as u64;
            let is_digit = !(raised | values) & (EACH_BYTE * 0x80);
            // The factor is the sum of 2^(7j) for j from 0 to 7. It moves the top bit of byte i to
            // bit 56 + i.
            (found << 8) | (is_digit.wrapping_mul(0x0002_0408_1020_4081) >> 56)
        })
    }
}

/// The number whose eight digits are the bytes of `digits`, with the first digit in the lowest byte.
#[inline(always)]
pub(crate) fn eight_digits(digits: u64) -> u64 {
    // Multiplying by (10 << 8) + 1 adds ten times each byte to the next byte, so the digits 1 and 2
    // give 12. The mask keeps every other such sum. The later rounds join 16-bit and 32-bit fields.
    let pairs = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::plain::seeded;
    use crate::simd::{Backend, ByteKernel};

    /// Reads numbers of every length, followed by every byte that is not a digit.
    struct EveryLengthAndEnd;

    impl ByteKernel for EveryLengthAndEnd {
        type Output = ();

        fn run(self, digits: impl DigitReader) {
            let mut rng = seeded();
            assert_eq!(digits.leading([b'7'; 16]).1, 16);
            for (len, end) in (1..16).flat_map(|len| (0..=255u8).map(move |end| (len, end))) {
                let mut text: [u8; 16] = rng.random();
                text[..len].fill_with(|| rng.random_range(b'0'..=b'9'));
                text[len] = if end.is_ascii_digit() { b'\n' } else { end };
                let value = str::from_utf8(&text[..len]).unwrap().parse().unwrap();
                assert_eq!(digits.leading(text), (value, len), "{text:?}");

                let mut long: [u8; 64] = rng.random();
                long[3 * len..][..16].copy_from_slice(&text);
                let expected: u64 =
                    (0..64).map(|at| u64::from(long[at].is_ascii_digit()) << at).sum();
                assert_eq!(digits.find(&long), expected, "{long:?}");
            }
        }
    }

    #[test]
    fn every_back_end_reads_digits_as_plain_parsing_does() {
        for backend in Backend::available() {
            backend.run_on_bytes(EveryLengthAndEnd);
        }
    }
}
