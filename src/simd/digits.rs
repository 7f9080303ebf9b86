//! Converts up to 15 digits at once: neighbours are joined into pairs, fours and eights.

use super::portable::Portable;

pub(crate) trait Digits: Copy {
    /// The value and count of the digits that begin `text`. The value is meaningless
    /// unless there are 1 to 15 of them.
    fn leading(self, text: [u8; 16]) -> (u64, usize);
}

impl Digits for Portable {
    #[inline(always)]
    fn leading(self, text: [u8; 16]) -> (u64, usize) {
        const EACH_BYTE: u128 = u128::MAX / 255;
        let values = u128::from_le_bytes(text) ^ (EACH_BYTE * u128::from(b'0'));
        let above_nine = (values.wrapping_add(EACH_BYTE * 0x76) | values) & (EACH_BYTE * 0x80);
        let len = above_nine.trailing_zeros() / 8;
        let aligned = values.wrapping_shl(128 - 8 * len);
        let value =
            eight_digits(aligned as u64) * 100_000_000 + eight_digits((aligned >> 64) as u64);
        (value, len as usize)
    }
}

#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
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

    struct EveryLengthAndEnd;

    impl ByteKernel for EveryLengthAndEnd {
        type Output = ();

        fn run(self, digits: impl Digits) {
            let mut rng = seeded();
            for (len, end) in (1..16).flat_map(|len| (0..=255u8).map(move |end| (len, end))) {
                let mut text: [u8; 16] = rng.random();
                text[..len].fill_with(|| rng.random_range(b'0'..=b'9'));
                text[len] = if end.is_ascii_digit() { b'\n' } else { end };
                let value = str::from_utf8(&text[..len]).unwrap().parse().unwrap();
                assert_eq!(digits.leading(text), (value, len), "{text:?}");
            }
        }
    }

    #[test]
    fn every_back_end_reads_digits_as_plain_parsing_does() {
        Backend::available().for_each(|backend| backend.run_on_bytes(EveryLengthAndEnd));
    }
}
