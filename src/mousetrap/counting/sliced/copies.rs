//! A multiset of ranks.

/// A multiset of ranks.
#[derive(Clone, Copy)]
pub(super) struct Copies {
    /// One bit for each rank that is present.
    pub(super) ranks: u64,
    counts: [u8; 64],
}

impl Default for Copies {
    fn default() -> Self {
        Self { ranks: 0, counts: [0; 64] }
    }
}

impl Copies {
    pub(super) fn add(&mut self, rank: u8) {
        self.counts[usize::from(rank) % 64] += 1;
        self.ranks |= 1 << rank;
    }

    pub(super) fn remove(&mut self, rank: u8) {
        let count = &mut self.counts[usize::from(rank) % 64];
        *count -= 1;
        self.ranks ^= u64::from(*count == 0) << rank;
    }
}
