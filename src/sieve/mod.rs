//! A segmented sieve of Eratosthenes on the [wheel] of 30.
//!
//! A **segment** is the range of bytes that one call sieves. Segments share no state, so threads can
//! take them in any order. A segment is sieved in **chunks** of 24 KiB.
//!
//! To **strike** a number is to clear its bit. A **cycle** of a prime p is p consecutive bytes, which
//! hold eight multiples of p. A prime strikes one cycle or seven in each pass of its loop, and those
//! cycles are called a **run**. How a prime strikes its multiples depends on the prime's size:
//!
//! | Primes | Method | Bytes at a time |
//! |---|---|---|
//! | 7 to 199 | Stored patterns: [`presieve`] | A chunk, which fits the first-level cache |
//! | Tiny, to 1,300 | Seven cycles at a time: [`strike`] | A chunk |
//! | Small, to 16,000 | One cycle at a time | A chunk |
//! | Large | One cycle at a time | Eight chunks, which fit the second-level cache |
//!
//! A sieve from [`Sieve::for_long_use`] has one more method, for the small and large primes above both
//! the cube root of its bound and the bound divided by 4,000,000. Such a prime p strikes pk only if k
//! is prime: see [`cofactors`].

mod cofactors;
mod presieve;
mod strike;
pub(crate) mod wheel;

use std::ops::Range;

use crate::simd::Backend;
use cofactors::{CofactorStriker, LARGEST_COFACTOR};
use strike::CycleStriker;
use wheel::{SPAN, WHEEL_PRIMES};

/// The bytes in a chunk. A cycle that straddles two chunks is struck with the later one. So sieving a
/// chunk also writes to the end of the previous chunk. A 32 KiB cache has 8 KiB left for those bytes.
const CHUNK_BYTES: usize = 24 << 10;
/// The largest prime that strikes seven cycles at a time. Its run may begin 7 * 1,300 = 9,100 bytes
/// before the chunk, which is about as far back as the first-level cache still reaches.
const LARGEST_TINY_PRIME: u64 = 1300;
/// The largest prime that strikes each chunk separately. A larger prime has too few cycles in a chunk
/// to pay for the mispredicted exit from its loop.
const LARGEST_SMALL_PRIME: u64 = 16_000;
/// The chunks that the large primes strike at a time. They take 192 KiB, which leaves room in a
/// 256 KiB cache for the cycles that begin before them.
const CHUNKS_PER_LARGE_PASS: usize = 8;
/// A segment begins at an address that is a multiple of this many bytes.
const CACHE_LINE: usize = 64;

/// Sieves any segment up to a fixed bound. It keeps its buffers from one segment to the next.
#[derive(Clone, Default)]
pub(crate) struct Sieve {
    backend: Backend,
    /// The primes above those of the pre-sieve, up to the square root of the bound.
    sieving_primes: Vec<u32>,
    tiny: CycleStriker<7>,
    small: CycleStriker<1>,
    large: CycleStriker<1>,
    /// The sieving primes up to this strike whole cycles. The others belong to `by_cofactors`.
    largest_in_cycles: u64,
    by_cofactors: CofactorStriker,
    /// A segment, with a margin at each end for the cycles that overhang it.
    buffer: Vec<u8>,
    /// Where the latest segment lies in the buffer.
    last: Range<usize>,
}

impl Sieve {
    /// A sieve for the numbers up to `stop`, which is at most 10^12.
    pub(crate) fn new(backend: Backend, stop: u64) -> Self {
        let mut sieving_primes = simple_sieve(stop.isqrt() as usize);
        sieving_primes.retain(|&prime| prime > presieve::LARGEST_PRIME);
        Self { backend, sieving_primes, largest_in_cycles: u64::MAX, ..Self::default() }
    }

    /// A sieve that is to cover much of the range up to `stop`. Compared with [`new`](Self::new), it
    /// takes a millisecond longer to make, and a fifth less time to run.
    pub(crate) fn for_long_use(backend: Backend, stop: u64) -> Self {
        let cube_root = libm::cbrt(stop as f64) as u64 + 1;
        // A prime p may strike pk for only the prime cofactors k. For that, p must be above the cube
        // root, need no cofactor above `LARGEST_COFACTOR`, and not be tiny.
        let largest_in_cycles = cube_root.max(stop / LARGEST_COFACTOR).max(LARGEST_TINY_PRIME);
        let last_cofactor = stop / largest_in_cycles + 1;
        let by_cofactors = CofactorStriker::new(primes_as_u32(backend, last_cofactor).into());
        Self { largest_in_cycles, by_cofactors, ..Self::new(backend, stop) }
    }

    /// Sieves `len` bytes of the wheel, from byte `first_byte` on. The bits of the primes and of 1
    /// are set. Past the sieve's bound, the bits of composites may be set too.
    pub(crate) fn segment(&mut self, first_byte: u64, len: usize) -> &mut [u8] {
        let root = ((first_byte + len as u64) * SPAN).isqrt();
        // The longest run of cycles, in bytes. Each margin must have room for one.
        let overhang = root.max(7 * root.min(LARGEST_TINY_PRIME)) as usize;
        let filled = len.next_multiple_of(presieve::STEP);
        self.buffer.resize(overhang + CACHE_LINE + filled + overhang, 0);
        let padding = self.buffer[overhang..].as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let margin = overhang + padding;

        self.start_segment(first_byte, root, margin);
        self.strike_chunks(first_byte, margin, filled);
        self.finish_segment(margin + len, overhang);
        self.last = margin..margin + len;
        self.last_segment()
    }

    /// Shares the sieving primes up to `root` among `tiny`, `small`, `large` and `by_cofactors`, for a
    /// segment that begins at index `margin` of the buffer.
    fn start_segment(&mut self, first_byte: u64, root: u64, margin: usize) {
        let primes = &self.sieving_primes[..];
        let count_to = |last: u64| primes.partition_point(|&prime| u64::from(prime) <= last);
        let largest_in_cycles = root.min(self.largest_in_cycles);
        let tiny_end = count_to(largest_in_cycles.min(LARGEST_TINY_PRIME));
        let small_end = count_to(largest_in_cycles.min(LARGEST_SMALL_PRIME));
        let large_end = count_to(largest_in_cycles);
        self.tiny.start_segment(&primes[..tiny_end], first_byte, margin);
        self.small.start_segment(&primes[tiny_end..small_end], first_byte, margin);
        self.large.start_segment(&primes[small_end..large_end], first_byte, margin);
        self.by_cofactors.start_segment(&primes[large_end..count_to(root)], first_byte, margin);
    }

    /// Pre-sieves and strikes the `len` bytes from index `margin` on, one chunk after another.
    fn strike_chunks(&mut self, first_byte: u64, margin: usize, len: usize) {
        for (chunks_done, start) in (1..).zip((0..len).step_by(CHUNK_BYTES)) {
            // A cycle that crosses the end of this chunk waits until the next chunk is filled.
            let bytes = &mut self.buffer[..margin + len.min(start + CHUNK_BYTES)];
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
                    || self.by_cofactors.strike(bytes),
                );
            }
        }
    }

    /// Strikes every multiple that is left before index `end`. The last cycles run on into the margin
    /// after `end`, which has `overhang` bytes.
    fn finish_segment(&mut self, end: usize, overhang: usize) {
        // No run of a tiny or a small prime is longer than `LARGEST_SMALL_PRIME` bytes.
        let end_for_small = end + overhang.min(LARGEST_SMALL_PRIME as usize);
        self.tiny.strike(&mut self.buffer[..end_for_small]);
        self.small.strike(&mut self.buffer[..end_for_small]);
        self.large.strike(&mut self.buffer[..end + overhang]);
        // `by_cofactors` strikes in words of 4 bytes.
        self.backend.compiled(
            #[inline(always)]
            || self.by_cofactors.finish(&mut self.buffer[..end.next_multiple_of(4)]),
        );
    }

    /// The bytes that the latest call of [`segment`](Self::segment) returned.
    #[inline]
    pub(crate) fn last_segment(&mut self) -> &mut [u8] {
        &mut self.buffer[self.last.clone()]
    }

    /// The primes of `start..=stop`, ascending. The whole range is sieved as one segment.
    pub(crate) fn primes(&mut self, start: u64, stop: u64) -> Vec<u64> {
        let backend = self.backend;
        let first_byte = start / SPAN;
        let bytes = self.segment(first_byte, (stop / SPAN - first_byte + 1) as usize);
        let mut primes = Vec::new();
        backend.compiled(
            #[inline(always)]
            || wheel::append_numbers(bytes, first_byte, &mut primes),
        );
        if first_byte == 0 {
            // The bit of 1 is set, and 2, 3 and 5 have no bits.
            primes.splice(..1, WHEEL_PRIMES);
        }
        wheel::clip(&mut primes, start, stop);
        primes
    }
}

/// The primes up to `stop`, which is below 2^32. [`Sieve::primes`] gives 64-bit numbers, and a list of
/// all of those would raise the peak memory of `jimmy-gen`. So the range is sieved one chunk at a time.
fn primes_as_u32(backend: Backend, stop: u64) -> Vec<u32> {
    let numbers_in_chunk = CHUNK_BYTES as u64 * SPAN;
    let mut sieve = Sieve::new(backend, stop);
    let mut primes = Vec::new();
    for start in (0..=stop).step_by(numbers_in_chunk as usize) {
        let last = stop.min(start + numbers_in_chunk - 1);
        primes.extend(sieve.primes(start, last).into_iter().map(|prime| prime as u32));
    }
    primes
}

/// The primes up to `stop`, by the textbook sieve.
fn simple_sieve(stop: usize) -> Vec<u32> {
    let mut composite = vec![false; stop + 1];
    for n in 2..=stop.isqrt() {
        if !composite[n] {
            for multiple in composite[n * n..].iter_mut().step_by(n) {
                *multiple = true;
            }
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
    fn primes_sieved_by_chunks_match_the_textbook_sieve() {
        let numbers_in_chunk = CHUNK_BYTES * SPAN as usize;
        for stop in [1, 2, 211, numbers_in_chunk - 1, numbers_in_chunk, 3_000_017] {
            assert!(primes_as_u32(Backend::default(), stop as u64) == simple_sieve(stop), "{stop}");
        }
    }

    #[test]
    fn the_list_of_cofactors_strikes_what_whole_cycles_do() {
        let mut rng = plain::seeded();
        let cubes = [1297u64, 1301, 1303, 1999].map(|p| p * p * p);
        let others = [1, 1301 * 1301, 9_000_000, 2_000_000_000, 70_000_000_000, 10u64.pow(12)];
        let backends: Vec<Backend> = Backend::available().collect();
        for (stop, &backend) in cubes.into_iter().chain(others).zip(backends.iter().cycle()) {
            let mut listed = Sieve::for_long_use(backend, stop);
            let mut plain = Sieve::new(backend, stop);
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
