//! Some cards in no order, in the form that the search adds to and takes from quickly.

#[derive(Clone, Copy)]
pub(super) struct Copies {
    /// One bit for each rank that is present.
    pub(super) ranks: u64,
    counts: [u8; 64],
}

impl Copies {
    /// From the copies of each rank from 1.
    pub(super) fn of(copies: &[u8]) -> Self {
        let ranks = (1..).zip(copies).map(|(rank, &copies)| u64::from(copies > 0) << rank).sum();
        let mut counts = [0; 64];
        counts[1..=copies.len()].copy_from_slice(copies);
        Self { ranks, counts }
    }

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
