//! Converts up to 15 digits at once: neighbours are joined into pairs, fours and eights.

pub(super) trait Digits: Copy {
    /// The value and count of the digits that begin `text`. The value is meaningless
    /// unless there are 1 to 15 of them.
    fn leading(self, text: [u8; 16]) -> (u64, usize);
}

/// Does it within ordinary 64-bit words.
#[derive(Clone, Copy)]
pub(super) struct Portable;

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

#[cfg(target_arch = "x86_64")]
impl Digits for crate::simd::Avx2 {
    #[inline(always)]
    fn leading(self, text: [u8; 16]) -> (u64, usize) {
        use std::arch::x86_64::*;
        // SAFETY: `self` proves these instructions, and the one load is of the 16 bytes of `text`.
        let (eights, len) = unsafe {
            let values =
                _mm_sub_epi8(_mm_loadu_si128(text.as_ptr().cast()), _mm_set1_epi8(b'0' as i8));
            let above_nine = _mm_movemask_epi8(_mm_adds_epu8(values, _mm_set1_epi8(0x76)));
            let len = (above_nine | (1 << 16)).trailing_zeros();
            // Moves the digits to the end; a negative index gives a zero.
            let from_end = _mm_setr_epi8(
                -16, -15, -14, -13, -12, -11, -10, -9, -8, -7, -6, -5, -4, -3, -2, -1,
            );
            let aligned =
                _mm_shuffle_epi8(values, _mm_add_epi8(from_end, _mm_set1_epi8(len as i8)));
            let pairs = _mm_maddubs_epi16(aligned, _mm_set1_epi16((1 << 8) + 10));
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32((1 << 16) + 100));
            let eights =
                _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32((1 << 16) + 10_000));
            (_mm_cvtsi128_si64(eights) as u64, len)
        };
        ((eights & 0xffff_ffff) * 100_000_000 + (eights >> 32), len as usize)
    }
}
