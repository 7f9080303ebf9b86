//! The NEON back end of AArch64. A vector holds two 64-bit lanes, or sixteen bytes.

use std::arch::aarch64::*;

use super::digits::{DigitReader, RIGHT_ALIGN};
use super::lanes::Simd;
use super::shuffler::{Shuffler, counts};

/// The NEON back end. A value of this type can be made without asking the CPU, since this file is
/// compiled only for targets on which every CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

/// Defines methods that touch no memory. `$cast_in` converts each argument to the type that the
/// intrinsics take, and `$cast_out` converts the result back.
macro_rules! operations {
    ($cast_in:path, $cast_out:path; $($name:ident($($arg:ident),+) = $value:expr;)+) => {$(
        #[inline(always)]
        fn $name(self, $($arg: uint64x2_t),+) -> uint64x2_t {
            // SAFETY: the target has NEON.
            unsafe {
                $(let $arg = $cast_in($arg);)+
                $cast_out($value)
            }
        }
    )+};
}

impl Simd for Neon {
    const LANES: usize = 2;
    type Vector = uint64x2_t;

    #[inline(always)]
    fn splat(self, value: u64) -> uint64x2_t {
        self.load(&[value; 2])
    }

    #[inline(always)]
    fn load(self, values: &[u64]) -> uint64x2_t {
        // SAFETY: the target has NEON, and the slice is cut to the 16 bytes read.
        unsafe { vld1q_u64(values[..2].as_ptr()) }
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> uint64x2_t {
        // SAFETY: the target has NEON.
        unsafe { vreinterpretq_u64_u8(load_bytes(bytes)) }
    }

    #[inline(always)]
    fn store(self, vector: uint64x2_t, places: &mut [u64]) {
        // SAFETY: the target has NEON, and the slice is cut to the 16 bytes written.
        unsafe { vst1q_u64(places[..2].as_mut_ptr(), vector) }
    }

    #[inline(always)]
    fn equal(self, a: uint64x2_t, b: uint64x2_t) -> u64 {
        // SAFETY: the target has NEON.
        unsafe { vaddvq_u64(vandq_u64(vceqq_u64(a, b), self.load(&[1, 2]))) }
    }

    #[inline(always)]
    fn zip(self, a: uint64x2_t, b: uint64x2_t) -> (uint64x2_t, uint64x2_t) {
        // SAFETY: the target has NEON.
        unsafe { (vzip1q_u64(a, b), vzip2q_u64(a, b)) }
    }

    /// With two lanes, zipping only swaps the two middle values, so it undoes itself.
    #[inline(always)]
    fn unzip(self, a: uint64x2_t, b: uint64x2_t) -> (uint64x2_t, uint64x2_t) {
        self.zip(a, b)
    }

    operations! { std::convert::identity, std::convert::identity;
        select(signs, negative, other) =
            vbslq_u64(vcltzq_s64(vreinterpretq_s64_u64(signs)), negative, other);
        shl(a, bits) = vshlq_u64(a, vreinterpretq_s64_u64(bits));
        shr(a, bits) = vshlq_u64(a, vnegq_s64(vreinterpretq_s64_u64(bits)));
        high_half(a) = vshrq_n_u64::<32>(a);
        add(a, b) = vaddq_u64(a, b);
        sub(a, b) = vsubq_u64(a, b);
        and(a, b) = vandq_u64(a, b);
        xor(a, b) = veorq_u64(a, b);
        count_ones(a) = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(a)))));
    }

    operations! { vreinterpretq_s64_u64, vreinterpretq_u64_s64;
        mul_i32(a, b) = vmull_s32(vmovn_s64(a), vmovn_s64(b));
    }

    operations! { vreinterpretq_f64_u64, vreinterpretq_u64_f64;
        fadd(a, b) = vaddq_f64(a, b);
        fsub(a, b) = vsubq_f64(a, b);
        fmul(a, b) = vmulq_f64(a, b);
        fdiv(a, b) = vdivq_f64(a, b);
        fmadd(a, b, c) = vfmaq_f64(c, a, b);
        fmsub(a, b, c) = vfmaq_f64(vnegq_f64(c), a, b);
        fnmadd(a, b, c) = vfmsq_f64(c, a, b);
    }
}

/// A vector of the first 16 bytes.
#[inline(always)]
fn load_bytes(bytes: &[u8]) -> uint8x16_t {
    // SAFETY: the target has NEON, and the slice is cut to the 16 bytes read.
    unsafe { vld1q_u8(bytes[..16].as_ptr()) }
}

/// The position of the first byte that a comparison has set, or 16 if it has set none.
#[inline(always)]
fn first_set(comparison: uint8x16_t) -> usize {
    // NEON cannot gather one bit of each byte. A narrowing shift gathers four bits of each instead.
    // SAFETY: the target has NEON.
    let nibbles = unsafe {
        vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(vreinterpretq_u16_u8(comparison))))
    };
    nibbles.trailing_zeros() as usize / 4
}

/// Reads the first 16 bytes of `text` as digits. Returns their values, and a comparison that is set
/// for each byte that is not a digit.
#[inline(always)]
fn digit_values(text: &[u8]) -> (uint8x16_t, uint8x16_t) {
    // SAFETY: the target has NEON.
    unsafe {
        let values = vsubq_u8(load_bytes(text), vdupq_n_u8(b'0'));
        (values, vcgtq_u8(values, vdupq_n_u8(9)))
    }
}

impl DigitReader for Neon {
    #[inline(always)]
    fn leading(self, text: [u8; 16]) -> (u64, usize) {
        let (values, non_digits) = digit_values(&text);
        let len = first_set(non_digits);
        // SAFETY: the target has NEON.
        let value = unsafe {
            let aligned = vqtbl1q_u8(values, load_bytes(&RIGHT_ALIGN[len..]));
            let tens = vreinterpretq_u8_u16(vdupq_n_u16((1 << 8) + 10));
            let hundreds = vreinterpretq_u16_u32(vdupq_n_u32((1 << 16) + 100));
            let ten_thousands = vreinterpretq_u32_u64(vdupq_n_u64((1 << 32) + 10_000));
            let pairs = vpaddlq_u8(vmulq_u8(aligned, tens));
            let fours = vpaddlq_u16(vmulq_u16(pairs, hundreds));
            let eights = vpaddlq_u32(vmulq_u32(fours, ten_thousands));
            vgetq_lane_u64::<0>(eights) * 100_000_000 + vgetq_lane_u64::<1>(eights)
        };
        (value, len)
    }

    #[inline(always)]
    fn find(self, text: &[u8; 64]) -> u64 {
        // SAFETY: the target has NEON.
        unsafe {
            // Byte i keeps only bit i % 8 of its comparison. Three rounds of pairwise sums then
            // gather the bits of each eight bytes in one byte.
            let bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let [a, b, c, d] =
                [0, 16, 32, 48].map(|at| vandq_u8(digit_values(&text[at..]).1, bits));
            let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            !vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }
}

impl Shuffler for Neon {
    #[inline(always)]
    fn first_hit<const WIDTH: usize>(self, deck: &[u8; WIDTH]) -> usize {
        let counts: [u8; WIDTH] = const { counts() };
        for at in (0..WIDTH).step_by(16) {
            // SAFETY: the target has NEON.
            let hit =
                first_set(unsafe { vceqq_u8(load_bytes(&deck[at..]), load_bytes(&counts[at..])) });
            if hit < 16 {
                return at + hit;
            }
        }
        WIDTH
    }

    #[inline(always)]
    fn shuffle<const WIDTH: usize>(self, deck: &[u8; WIDTH], sources: &[u8; WIDTH]) -> [u8; WIDTH] {
        let mut shuffled = [0; WIDTH];
        let top = load_bytes(deck);
        let bottom = load_bytes(&deck[WIDTH - 16..]);
        for at in (0..WIDTH).step_by(16) {
            let sources = load_bytes(&sources[at..]);
            // SAFETY: the target has NEON, and the slice is cut to the 16 bytes written.
            unsafe {
                let cards = match WIDTH {
                    16 => vqtbl1q_u8(top, sources),
                    _ => vqtbl2q_u8(uint8x16x2_t(top, bottom), sources),
                };
                vst1q_u8(shuffled[at..][..16].as_mut_ptr(), cards);
            }
        }
        shuffled
    }
}

/// Asks for the cache line at `address` to be loaded into the first-level cache.
#[inline(always)]
pub(super) fn prefetch(address: *const u8) {
    // The intrinsic for this instruction is not stable.
    // SAFETY: a prefetch of any address changes only the cache.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}
