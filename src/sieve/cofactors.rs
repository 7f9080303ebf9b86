//! Strikes the multiples of the primes above the cube root of the sieve's bound.
//!
//! Such a multiple pk that no smaller prime strikes has a prime k: with a third factor it would pass
//! the bound. Primes are a third of the k that are coprime to 30, so it pays to take k from a list.

use std::sync::Arc;

use super::wheel::SPAN;

/// Cofactors stay below this: their list then takes 1.7 MB.
pub(super) const LARGEST_COFACTOR: u64 = 4_000_000;
/// Multiples struck for each test of the end.
const BURST: usize = 16;
/// A number's place is its thirtieth, with this many bits of fraction. The first three name its bit.
const FRACTION: u32 = 32;

#[derive(Clone)]
struct Striker {
    /// The prime's place, rounded up. Times a cofactor, the error stays far below a bit.
    place: u64,
    next: usize,
}

/// Its clones share the lists.
#[derive(Clone, Default)]
pub(super) struct Cofactors {
    primes: Arc<[u32]>,
    /// For each 30 numbers, how many of those primes are below them.
    primes_before: Arc<[u32]>,
    strikers: Vec<Striker>,
    /// The place of the buffer's first byte.
    origin: u64,
}

impl Cofactors {
    /// `primes` are all of them up to the largest cofactor.
    pub(super) fn new(primes: Arc<[u32]>) -> Self {
        let mut primes_before =
            Vec::with_capacity(primes.last().map_or(0, |&last| last as usize / SPAN as usize + 1));
        for (index, &prime) in (0..).zip(&*primes) {
            primes_before.resize(prime as usize / SPAN as usize + 1, index);
        }
        Self { primes, primes_before: primes_before.into(), ..Self::default() }
    }

    /// Aims `primes` at a buffer whose byte `margin` is byte `first_byte` of the wheel.
    /// The first multiples may lie in the margin, which is at least as long as any prime.
    pub(super) fn aim(&mut self, primes: &[u32], first_byte: u64, margin: usize) {
        self.origin = first_byte.wrapping_sub(margin as u64) << FRACTION;
        self.strikers.clear();
        self.strikers.extend(primes.iter().copied().map(u64::from).map(|prime| {
            let cycle = (first_byte / prime).max(prime / SPAN);
            let next = self.primes_before.get(cycle as usize).map(|&before| before as usize);
            let place = (prime << FRACTION).div_ceil(SPAN);
            Striker { place, next: next.unwrap_or(self.primes.len()) }
        }));
    }

    /// Strikes the remaining multiples within `bytes`, except the last few of each prime.
    #[inline(always)]
    pub(super) fn strike(&mut self, bytes: &mut [u8]) {
        self.strike_in_bursts::<BURST>(bytes);
    }

    /// Strikes all the remaining multiples within `bytes`, whose length is a multiple of 4.
    #[inline(always)]
    pub(super) fn finish(&mut self, bytes: &mut [u8]) {
        self.strike_in_bursts::<4>(bytes);
        self.strike_in_bursts::<1>(bytes);
    }

    #[inline(always)]
    fn strike_in_bursts<const LEN: usize>(&mut self, bytes: &mut [u8]) {
        // A word's mask is one rotation, where a byte's would come from a table.
        let words = bytes.as_chunks_mut::<4>().0;
        let (origin, primes) = (self.origin, &self.primes[..]);
        for Striker { place, next } in &mut self.strikers {
            let (step, mut rest) = (*place, &primes[*next..]);
            let place_of = |cofactor: u32| step.wrapping_mul(cofactor.into()).wrapping_sub(origin);
            while let Some((burst, after)) = rest.split_first_chunk::<LEN>()
                && place_of(burst[LEN - 1]) >> (FRACTION + 2) < words.len() as u64
            {
                for &cofactor in burst {
                    let place = place_of(cofactor);
                    let word = &mut words[(place >> (FRACTION + 2)) as usize];
                    let bit = 1u32.wrapping_shl((place >> (FRACTION - 3)) as u32);
                    *word = (u32::from_le_bytes(*word) & !bit).to_le_bytes();
                }
                rest = after;
            }
            *next = primes.len() - rest.len();
        }
    }
}
