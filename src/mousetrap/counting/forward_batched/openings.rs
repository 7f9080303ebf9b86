//! Gathers openings into batches, and stores them as bit planes.

use super::fits::{Lanes, PAIRS, Planes, WORDS};
use super::piles::Opened;
use crate::mousetrap::counting::frozen::LONGEST_ENDING;

const LANES: usize = 64 * WORDS;
/// The lowest bit of each of a word's four columns.
const EACH_COLUMN: u64 = 0x0001_0001_0001_0001;

pub(super) struct Batch {
    columns: usize,
    ending_len: usize,
    len: usize,
    /// For each four columns, a word for each opening. Once transposed, a plane for each bit.
    squares: Box<[[Lanes; 64]; LONGEST_ENDING / 4]>,
    planes: Box<Planes>,
}

impl Batch {
    pub(super) fn new(ending_len: usize) -> Self {
        let (squares, planes) = (Box::new([[Lanes::NONE; _]; _]), Box::new([[Lanes::NONE; _]; _]));
        Self { columns: 0, ending_len, len: 0, squares, planes }
    }

    /// Makes it ready for endings with this many different ranks.
    pub(super) fn lay_out(&mut self, columns: usize) {
        self.columns = columns;
    }

    /// Adds piles until it is full, and returns the rest. Those with a card that can be no
    /// rank, or a rank that no card can be, fit no ending and are dropped.
    #[inline(always)]
    pub(super) fn fill<'a, P: Opened>(&mut self, piles: &'a [P]) -> &'a [P] {
        let in_ending: [u64; LONGEST_ENDING / 4] = std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(16 * self.columns.saturating_sub(4 * word) as u32)
        });
        let (taken, rest) = piles.split_at(piles.len().min(LANES - self.len));
        let (mut len, every_place) = (self.len, (1 << self.ending_len) - 1);
        for pile in taken {
            let (mut places, mut empty) = (0, 0);
            for (index, word) in pile.words().into_iter().enumerate() {
                self.squares[index][len / WORDS % 64].0[len % WORDS] = word;
                places |= word & in_ending[index];
                // Columns are at most 12 bits, so only an empty one borrows.
                empty |= word.wrapping_sub(EACH_COLUMN) & in_ending[index];
            }
            places |= places >> 32;
            let has_every_place = (places | (places >> 16)) as u16 == every_place;
            len += usize::from(has_every_place & (empty & (EACH_COLUMN << 15) == 0));
        }
        self.len = len;
        rest
    }

    pub(super) fn is_full(&self) -> bool {
        self.len == LANES
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Empties it into a plane for each pair of places and each two columns.
    #[inline(always)]
    pub(super) fn take_planes(&mut self) -> &Planes {
        for square in &mut self.squares[..self.columns.div_ceil(4)] {
            (self.len..LANES).for_each(|lane| square[lane / WORDS].0[lane % WORDS] = 0);
            transpose(square);
        }
        self.len = 0;
        let plane = |place: usize, column: usize| match place < self.ending_len {
            true => &self.squares[column / 4][16 * (column % 4) + place],
            false => &Lanes::ALL,
        };
        for pair in 0..PAIRS {
            // A place past the ending holds column 0.
            let columns_at = |place| if place < self.ending_len { self.columns } else { 1 };
            for second in 0..columns_at(2 * pair + 1) {
                for first in 0..columns_at(2 * pair) {
                    let (mut both, other) = (*plane(2 * pair, first), plane(2 * pair + 1, second));
                    both.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
                    self.planes[pair][first + second * self.columns] = both;
                }
            }
        }
        &self.planes
    }
}

/// Transposes squares of 64 by 64 bits side by side, by swapping ever smaller blocks.
#[inline(always)]
fn transpose(rows: &mut [Lanes; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for block in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (upper, lower) in upper.0.iter_mut().zip(&mut lower.0) {
                    let differing = ((*upper >> side) ^ *lower) & low_halves;
                    (*upper, *lower) = (*upper ^ (differing << side), *lower ^ differing);
                }
            }
        }
    }
}
