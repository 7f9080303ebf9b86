//! A segmented sieve of Eratosthenes on the wheel of 30.
//!
//! Segments share no state, so threads take them in any order. Within one, the pre-sieve
//! and the small primes go a first-level-cache chunk at a time; the large primes, which
//! have few multiples in a chunk, then cross several at once in the second-level cache.

mod presieve;
mod strike;
pub(crate) mod wheel;

use crate::simd::Backend;
use strike::Strikers;
use wheel::{SPAN, WHEEL_PRIMES};

/// Bytes struck at a time by small primes. With a cycle's overhang it fits a 32 KiB cache.
const CHUNK_BYTES: usize = 20 << 10;
/// Above this a prime has too few cycles in a chunk to pay for its loop's mispredicted exit.
const LARGEST_SMALL_PRIME: u32 = 16_000;
/// Chunks struck at a time by large primes: with the overhang they fit a 256 KiB cache.
const CHUNKS_PER_LARGE_PASS: usize = 6;

/// Sieves any segment up to a fixed bound, reusing its buffers.
#[derive(Default)]
pub(crate) struct Sieve {
    backend: Backend,
    sieving_primes: Vec<u32>,
    small: Strikers,
    large: Strikers,
    buffer: Vec<u8>,
}

impl Sieve {
    /// A sieve for numbers up to `stop`, which is at most 10^12.
    pub(crate) fn new(backend: Backend, stop: u64) -> Self {
        let mut sieving_primes = simple_sieve(stop.isqrt() as usize);
        sieving_primes.retain(|&prime| prime > 1000 || !presieve::covers(prime));
        Self { backend, sieving_primes, ..Self::default() }
    }

    /// `len` bytes of the wheel from `first_byte`, with the bits of the primes and of 1 set.
    /// Bits past the sieve's bound may be set too.
    pub(crate) fn segment(&mut self, first_byte: u64, len: usize) -> &mut [u8] {
        let root = ((first_byte + len as u64) * SPAN).isqrt();
        let primes = &self.sieving_primes;
        let primes = &primes[..primes.partition_point(|&prime| u64::from(prime) <= root)];
        let (small, large) = primes.split_at(primes.partition_point(|&p| p <= LARGEST_SMALL_PRIME));

        // Margins at both ends take the cycles that overhang the segment.
        let overhang = root as usize;
        let filled = len.next_multiple_of(presieve::GRAIN);
        self.buffer.resize(overhang + 64 + filled + overhang, 0);
        let margin = overhang + self.buffer[overhang..].as_ptr().addr().wrapping_neg() % 64;
        self.small.aim(small, first_byte, margin);
        self.large.aim(large, first_byte, margin);

        for (chunks_done, start) in (1..).zip((0..filled).step_by(CHUNK_BYTES)) {
            let end = margin + filled.min(start + CHUNK_BYTES);
            let chunk = &mut self.buffer[margin + start..end];
            self.backend.compiled(
                #[inline(always)]
                || presieve::fill(chunk, first_byte + start as u64),
            );
            self.small.strike(&mut self.buffer[..end]);
            if chunks_done % CHUNKS_PER_LARGE_PASS == 0 {
                self.large.strike(&mut self.buffer[..end]);
            }
        }
        self.small
            .strike(&mut self.buffer[..margin + len + overhang.min(LARGEST_SMALL_PRIME as usize)]);
        self.large.strike(&mut self.buffer[..margin + len + overhang]);
        &mut self.buffer[margin..margin + len]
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
    fn windows_match_miller_rabin_at_any_height() {
        let mut rng = plain::seeded();
        let top = 1_000_000_000_000;
        let squares = [167u64, 15_991, 16_001, 44_711, 999_983].map(|p| p * p - 1000);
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
