//! Gathers the piles that openings leave into batches, and turns each batch into bit planes.
//!
//! A pile has a bit for each column and place. A plane has a bit for each opening. So making the
//! planes is a transposition, which is done on squares of 64 openings by 64 bits. The planes of
//! neighbouring places are then ANDed in pairs, which halves the work for each ending.

use super::fits::{OpeningSet, PAIRS, PairPlanes, WORDS};
use super::piles::{ENDING_WORDS, OpenedPile};

/// The number of openings in a full batch.
const LANES: usize = 64 * WORDS;
/// A word of a pile holds four columns of 16 bits. This has the lowest bit of each column.
const EACH_COLUMN: u64 = 0x0001_0001_0001_0001;

/// Up to [`LANES`] openings that leave the same cards.
pub(super) struct OpeningBatch {
    /// The number of different ranks in an ending.
    columns: usize,
    ending_len: usize,
    /// The number of openings so far.
    len: usize,
    /// One array for each word of [`OpenedPile::words`], which holds four columns of a pile. An array has
    /// 64 rows of [`WORDS`] words. While the batch fills, opening i puts its word in row i / `WORDS`, at
    /// index i % `WORDS`. Once the array is transposed, row 16 c + p is the plane for place p and the
    /// array's column c, where c runs from 0 to 3.
    squares: Box<[[OpeningSet; 64]; ENDING_WORDS]>,
    planes: Box<PairPlanes>,
}

impl OpeningBatch {
    pub(super) fn new(ending_len: usize) -> Self {
        let squares = Box::new([[OpeningSet::EMPTY; _]; _]);
        let planes = Box::new([[OpeningSet::EMPTY; _]; _]);
        Self { columns: 0, ending_len, len: 0, squares, planes }
    }

    /// Prepares an empty batch for endings that have `columns` different ranks.
    pub(super) fn lay_out(&mut self, columns: usize) {
        self.columns = columns;
    }

    /// Adds as many piles as there is room for, and returns the rest.
    ///
    /// A pile is dropped if it has a card that can be none of the ending's ranks, or if one of
    /// those ranks is barred from every card. Such a pile fits no ending.
    #[inline(always)]
    pub(super) fn fill<'a, P: OpenedPile>(&mut self, piles: &'a [P]) -> &'a [P] {
        // For each word of a pile, the bits of the ending's columns.
        let in_ending: [u64; ENDING_WORDS] = std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(16 * self.columns.saturating_sub(4 * word) as u32)
        });
        let (taken, rest) = piles.split_at(piles.len().min(LANES - self.len));
        let mut len = self.len;
        let every_place = (1 << self.ending_len) - 1;
        for pile in taken {
            let mut places = 0;
            let mut borrows = 0;
            for (index, word) in pile.words().into_iter().enumerate() {
                // To spare a branch, the pile is always written. It is kept by raising `len`.
                self.squares[index][len / WORDS % 64].0[len % WORDS] = word;
                places |= word & in_ending[index];
                // A column uses at most 12 of its 16 bits. So subtracting 1 from each column sets
                // a column's top bit only if some column is empty.
                borrows |= word.wrapping_sub(EACH_COLUMN) & in_ending[index];
            }
            places |= places >> 32;
            let has_every_place = (places | (places >> 16)) as u16 == every_place;
            let has_every_column = borrows & (EACH_COLUMN << 15) == 0;
            len += usize::from(has_every_place & has_every_column);
        }
        self.len = len;
        rest
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.len == LANES
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Turns the openings into planes, and leaves the batch empty.
    #[inline(always)]
    pub(super) fn take_planes(&mut self) -> &PairPlanes {
        for square in &mut self.squares[..self.columns.div_ceil(4)] {
            for lane in self.len..LANES {
                square[lane / WORDS].0[lane % WORDS] = 0;
            }
            transpose(square);
        }
        self.len = 0;
        // A place past the end of the ending is taken to hold column 0, which every opening allows.
        let columns_at = |place| if place < self.ending_len { self.columns } else { 1 };
        let plane = |place: usize, column: usize| {
            if place < self.ending_len {
                &self.squares[column / 4][16 * (column % 4) + place]
            } else {
                &OpeningSet::FULL
            }
        };
        for pair in 0..PAIRS {
            for second in 0..columns_at(2 * pair + 1) {
                for first in 0..columns_at(2 * pair) {
                    let mut both = *plane(2 * pair, first);
                    for (word, other) in both.0.iter_mut().zip(plane(2 * pair + 1, second).0) {
                        *word &= other;
                    }
                    self.planes[pair][first + second * self.columns] = both;
                }
            }
        }
        &self.planes
    }
}

/// Transposes [`WORDS`] squares of 64 by 64 bits that lie side by side. It swaps the two blocks
/// that are off the diagonal, and then does the same within ever smaller blocks.
#[inline(always)]
fn transpose(rows: &mut [OpeningSet; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        // The lower `side` bits of every 2 * `side` bits.
        let low_halves = u64::MAX / ((1 << side) + 1);
        for block in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (upper, lower) in upper.0.iter_mut().zip(&mut lower.0) {
                    let differing = ((*upper >> side) ^ *lower) & low_halves;
                    *upper ^= differing << side;
                    *lower ^= differing;
                }
            }
        }
    }
}
