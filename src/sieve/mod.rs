//! A segmented sieve of Eratosthenes that keeps a bit only for the numbers that are coprime to 30.
//!
//! Segments share no state, so threads take them in any order. The small primes strike a segment one
//! chunk at a time, while that is in the first-level cache. The large primes have few multiples in a
//! chunk, so they cross several chunks at once, in the second-level cache.

mod cofactors;
mod presieve;
mod strike;
pub(crate) mod wheel;

use std::ops::Range;

use crate::simd::Backend;
use cofactors::{Cofactors, LARGEST_COFACTOR};
use strike::Strikers;
use wheel::{SPAN, WHEEL_PRIMES};

/// Bytes struck at a time by small primes. With the usual overhang of a cycle it fits a 32 KiB cache.
const CHUNK_BYTES: usize = 24 << 10;
/// Above this, seven cycles would overhang a chunk too far.
const LARGEST_TINY_PRIME: u64 = 1300;
/// Above this a prime has too few cycles in a chunk to pay for its loop's mispredicted exit.
const LARGEST_SMALL_PRIME: u64 = 16_000;
/// Chunks struck at a time by large primes: with the overhang they fit a 256 KiB cache.
const CHUNKS_PER_LARGE_PASS: usize = 8;

/// Sieves any segment up to a fixed bound, reusing its buffers.
#[derive(Clone, Default)]
pub(crate) struct Sieve {
    backend: Backend,
    sieving_primes: Vec<u32>,
    tiny: Strikers<7>,
    small: Strikers<1>,
    large: Strikers<1>,
    /// The primes above this strike only their multiples by `cofactors`.
    largest_in_cycles: u64,
    cofactors: Cofactors,
    buffer: Vec<u8>,
    /// Where the last segment lies in the buffer.
    last: Range<usize>,
}

impl Sieve {
    /// A sieve for numbers up to `stop`, which is at most 10^12.
    pub(crate) fn new(backend: Backend, stop: u64) -> Self {
        let mut sieving_primes = simple_sieve(stop.isqrt() as usize);
        sieving_primes.retain(|&prime| prime > 1000 || !presieve::covers(prime));
        Self { backend, sieving_primes, largest_in_cycles: u64::MAX, ..Self::default() }
    }

    /// The same for much of that range: it takes a millisecond more to make, and a fifth less to run.
    pub(crate) fn for_long_use(backend: Backend, stop: u64) -> Self {
        let cube_root = libm::cbrt(stop as f64) as u64 + 1;
        let largest_in_cycles = cube_root.max(stop / LARGEST_COFACTOR).max(LARGEST_TINY_PRIME);
        let last = stop / largest_in_cycles + 1;
        let primes = Self::new(backend, last).primes(0, last);
        let cofactors = Cofactors::new(primes.into_iter().map(|prime| prime as u32).collect());
        Self { largest_in_cycles, cofactors, ..Self::new(backend, stop) }
    }

    /// `len` bytes of the wheel from `first_byte`, with the bits of the primes and of 1 set.
    /// Bits past the sieve's bound may be set too.
    pub(crate) fn segment(&mut self, first_byte: u64, len: usize) -> &mut [u8] {
        let root = ((first_byte + len as u64) * SPAN).isqrt();
        let primes = &self.sieving_primes[..];
        let up_to = |last: u64| primes.partition_point(|&prime| u64::from(prime) <= last.min(root));
        let [tiny, small, large] = [LARGEST_TINY_PRIME, LARGEST_SMALL_PRIME, root]
            .map(|last| up_to(last.min(self.largest_in_cycles)));

        // Margins at both ends take the cycles that overhang the segment.
        let overhang = root.max(7 * root.min(LARGEST_TINY_PRIME)) as usize;
        let filled = len.next_multiple_of(presieve::GRAIN);
        self.buffer.resize(overhang + 64 + filled + overhang, 0);
        let margin = overhang + self.buffer[overhang..].as_ptr().addr().wrapping_neg() % 64;
        self.tiny.aim(&primes[..tiny], first_byte, margin);
        self.small.aim(&primes[tiny..small], first_byte, margin);
        self.large.aim(&primes[small..large], first_byte, margin);
        self.cofactors.aim(&primes[large..up_to(root)], first_byte, margin);

        for (chunks_done, start) in (1..).zip((0..filled).step_by(CHUNK_BYTES)) {
            let bytes = &mut self.buffer[..margin + filled.min(start + CHUNK_BYTES)];
            self.backend.compiled(
                #[inline(always)]
                || presieve::fill(&mut bytes[margin + start..], first_byte + start as u64),
            );
            self.tiny.strike(bytes);
            self.small.strike(bytes);
            if chunks_done % CHUNKS_PER_LARGE_PASS == 0 {
                self.large.strike(bytes);
                self.backend.compiled(
                    #[inline(always)]
                    || self.cofactors.strike(bytes),
                );
            }
        }
        let end = margin + len;
        let near_end = end + overhang.min(LARGEST_SMALL_PRIME as usize);
        self.tiny.strike(&mut self.buffer[..near_end]);
        self.small.strike(&mut self.buffer[..near_end]);
        self.large.strike(&mut self.buffer[..end + overhang]);
        self.backend.compiled(
            #[inline(always)]
            || self.cofactors.finish(&mut self.buffer[..end.next_multiple_of(4)]),
        );
        self.last = margin..end;
        self.last_segment()
    }

    /// What [`segment`](Self::segment) returned last.
    pub(crate) fn last_segment(&mut self) -> &mut [u8] {
        &mut self.buffer[self.last.clone()]
    }

    /// The primes of `start..=stop`, a range that is sieved as one segment.
    pub(crate) fn primes(&mut self, start: u64, stop: u64) -> Vec<u64> {
        let (backend, first_byte) = (self.backend, start / SPAN);
        let bytes = self.segment(first_byte, (stop / SPAN - first_byte + 1) as usize);
        let mut primes = Vec::new();
        backend.compiled(
            #[inline(always)]
            || wheel::append_numbers(bytes, first_byte, &mut primes),
        );
        if first_byte == 0 {
            primes.splice(..1, WHEEL_PRIMES);
        }
        wheel::clip(&mut primes, start, stop);
        primes
    }
}

/// The primes up to `stop`, by the textbook sieve.
fn simple_sieve(stop: usize) -> Vec<u32> {
    let mut composite = vec![false; stop + 1];
    for n in 2..=stop.isqrt() {
        if !composite[n] {
            composite[n * n..].iter_mut().step_by(n).for_each(|multiple| *multiple = true);
        }
    }
    (2..=stop).filter(|&n| !composite[n]).map(|n| n as u32).collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::arith::{is_prime, plain};

    #[test]
    fn every_back_end_matches_the_textbook_sieve() {
        let expected: Vec<u64> = simple_sieve(3_000_000).into_iter().map(u64::from).collect();
        for backend in Backend::available() {
            assert_eq!(Sieve::new(backend, 3_000_000).primes(0, 3_000_000), expected, "{backend}");
        }
    }

    #[test]
    fn the_list_of_cofactors_strikes_what_whole_cycles_do() {
        let mut rng = plain::seeded();
        let cubes = [1297u64, 1301, 1303, 1999].map(|p| p * p * p);
        let others = [1, 1301 * 1301, 9_000_000, 2_000_000_000, 70_000_000_000, 10u64.pow(12)];
        for (stop, backend) in cubes
            .into_iter()
            .chain(others)
            .zip(Vec::from_iter(Backend::available()).into_iter().cycle())
        {
            let (mut listed, mut plain) =
                (Sieve::for_long_use(backend, stop), Sieve::new(backend, stop));
            for last in [stop, stop.min(1_700_000), rng.random_range(1..=stop)] {
                let start = last.saturating_sub(rng.random_range(4_000_000..9_000_000));
                assert!(listed.primes(start, last) == plain.primes(start, last), "{stop} {last}");
            }
        }
    }

    #[test]
    fn windows_match_miller_rabin_at_any_height() {
        let mut rng = plain::seeded();
        let top = 1_000_000_000_000;
        let squares = [211u64, 1297, 1301, 15_991, 16_001, 44_711, 999_983].map(|p| p * p - 1000);
        let random: Vec<u64> =
            (0..40).map(|_| plain::any_size(&mut rng) % (top - 50_000)).collect();
        for backend in Backend::available() {
            let mut sieve = Sieve::new(backend, top);
            for start in (0..300).step_by(7).chain(squares).chain(random.clone()) {
                let stop = start + rng.random_range(1000..20_000);
                let expected: Vec<u64> = (start..=stop).filter(|&n| is_prime(n)).collect();
                assert_eq!(sieve.primes(start, stop), expected, "{backend} {start}..={stop}");
            }
        }
    }
}
