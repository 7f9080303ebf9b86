//! Strikes the primes up to 199 by copying, not by counting. The multiples of 7 repeat every 7 bytes
//! of the wheel, so ANDing a stored pattern strikes them a vector at a time. build.rs computes those.

use super::wheel::{SPAN, bit_of};

include!(concat!(env!("OUT_DIR"), "/presieve.rs"));

static PATTERNS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/presieve.bin"));

/// `fill` writes whole multiples of this many bytes.
pub(super) const GRAIN: usize = STEP;

pub(super) fn covers(prime: u32) -> bool {
    prime < 7 || PRIMES.iter().any(|&covered| u32::from(covered) == prime)
}

/// Sets `bytes`, which begin at byte `first_byte` of the wheel, to the numbers that no
/// pre-sieved prime divides, and those primes themselves.
#[inline(always)]
pub(super) fn fill(bytes: &mut [u8], first_byte: u64) {
    let mut phases = PERIODS.map(|period| (first_byte % period as u64) as u32);
    for step in bytes.as_chunks_mut::<STEP>().0 {
        let mut survivors = [u8::MAX; STEP];
        let mut pattern_start = 0;
        for (&phase, period) in phases.iter().zip(&PERIODS) {
            let pattern = &PATTERNS[pattern_start + phase as usize..][..STEP];
            for (survivor, mask) in survivors.iter_mut().zip(pattern) {
                *survivor &= mask;
            }
            pattern_start += period + STEP;
        }
        *step = survivors;
        for (phase, &period) in phases.iter_mut().zip(&PERIODS) {
            let advanced = *phase + STEP as u32;
            *phase = advanced.min(advanced.wrapping_sub(period as u32));
        }
    }
    for prime in PRIMES.map(u64::from) {
        if let Some(byte) = (prime / SPAN).checked_sub(first_byte) {
            bytes[byte as usize] |= bit_of(prime);
        }
    }
}
