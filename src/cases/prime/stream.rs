//! The cases of one family in one band: first those nearest to the band's two ends, and then cases
//! from all over the band.
//!
//! A family has one or more *shapes*, such as p(2p-1) and p(3p-2) for the strong pseudoprimes. The
//! candidates of one shape in one band are far too many to test, so they are cut into small
//! numbered *pieces*. A stream tests each piece once, in a scattered order. Before that it searches
//! the band's two ends for the first shape, if that shape's pieces ascend.
//! So the cases at the ends come twice, and `rounds` drops the repeats.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};

use crate::cases::case::Case;
use crate::cases::lists::Random;
use crate::run::Run;

/// How many shapes of a family take turns. A later shape yields fewer cases for its work, so it
/// waits until one of these is used up.
const SHAPES_AT_ONCE: usize = 4;

/// A part of the whole range that holds no power of 2 or of 10, except as its first number.
pub(super) type Band = RangeInclusive<u128>;

/// Cuts the range at every power of 2 and of 10. The highest band comes first.
pub(super) fn bands(range: &RangeInclusive<u128>) -> Vec<Band> {
    let mut starts = vec![*range.start()];
    for exponent in 0..128 {
        starts.push(1 << exponent);
        starts.extend(10u128.checked_pow(exponent));
    }
    starts.retain(|start| range.contains(start));
    starts.sort_unstable();
    starts.dedup();

    let mut bands = Vec::new();
    let mut end = *range.end();
    while let Some(start) = starts.pop() {
        bands.push(start..=end);
        end = start.saturating_sub(1);
    }
    bands
}

/// The cases of one shape in one band, such as the 50-bit pseudoprimes p(3p-2), in numbered pieces.
pub(super) trait Supply: Send {
    fn piece_count(&self) -> u128;

    /// Whether a piece with a larger index has larger numbers.
    fn is_ascending(&self) -> bool;

    /// Tests the candidates of one piece, and returns the cases among them, ascending.
    fn piece(&self, index: u128, run: Run<'_>) -> Vec<Case>;
}

/// Defines a family. Given 0, 1, 2, ... and a band, it returns the supply of the family's first,
/// second, third, ... shape in that band. It returns `None` after the last shape.
pub(super) type MakeSupply = fn(usize, &Band) -> Option<Box<dyn Supply>>;

/// Visits each piece of a supply once, in long strides from a random start. The stride is coprime
/// to the number of pieces. With 10 pieces, a stride of 3 visits 3, 6, 9, 2, 5, 8, 1, 4, 7, 0.
struct Tour {
    supply: Box<dyn Supply>,
    index: u128,
    stride: u128,
    pieces_left: u128,
}

impl Tour {
    /// Returns `None` if the supply has no piece.
    fn new(supply: Box<dyn Supply>, rng: &mut Random) -> Option<Self> {
        let count = supply.piece_count();
        if count == 0 {
            return None;
        }
        let mut stride = rng.random_range(count / 4..=count / 2);
        while !are_coprime(stride, count) {
            stride += 1;
        }
        Some(Self { supply, index: rng.random_range(0..count), stride, pieces_left: count })
    }

    fn next_piece(&mut self, run: Run<'_>) -> Vec<Case> {
        self.index = (self.index + self.stride) % self.supply.piece_count();
        self.pieces_left -= 1;
        let mut cases = self.supply.piece(self.index, run);
        for case in &mut cases {
            case.is_drawn = true;
        }
        cases
    }
}

fn are_coprime(mut a: u128, mut b: u128) -> bool {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a == 1
}

/// The state of the search for one family in one band.
pub(super) struct Stream {
    band: Band,
    make_supply: MakeSupply,
    /// The next shape to begin, or `None` once every shape has begun.
    next_shape: Option<usize>,
    /// The shapes under way. The one whose turn is next is at the front.
    tours: VecDeque<Tour>,
    rng: Random,
    /// Cases that have been found and not yet taken.
    found: VecDeque<Case>,
}

impl Stream {
    pub(super) fn new(band: Band, make_supply: MakeSupply, seed: u64) -> Self {
        Self {
            band,
            make_supply,
            next_shape: Some(0),
            tours: VecDeque::new(),
            rng: Random::seed_from_u64(seed),
            found: VecDeque::new(),
        }
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.found.is_empty() && !self.has_pieces_left()
    }

    fn has_pieces_left(&self) -> bool {
        !self.tours.is_empty() || self.next_shape.is_some()
    }

    /// Returns up to `count` more cases, and tests at most `max_pieces` more pieces to find them.
    /// The first call may also test that many pieces at each end of the band.
    /// The limit counts work and not time, so that the cases are the same on every machine.
    pub(super) fn take(&mut self, count: usize, max_pieces: usize, run: Run<'_>) -> Vec<Case> {
        for _ in 0..max_pieces {
            if self.found.len() >= count || !self.has_pieces_left() {
                break;
            }
            if self.tours.len() < SHAPES_AT_ONCE {
                self.begin_next_shape(max_pieces, run);
            }
            if let Some(mut tour) = self.tours.pop_front() {
                self.found.extend(tour.next_piece(run));
                if tour.pieces_left > 0 {
                    self.tours.push_back(tour);
                }
            }
        }
        self.found.drain(..count.min(self.found.len())).collect()
    }

    fn begin_next_shape(&mut self, max_pieces: usize, run: Run<'_>) {
        let Some(shape) = self.next_shape.take() else { return };
        let Some(supply) = (self.make_supply)(shape, &self.band) else { return };
        self.next_shape = Some(shape + 1);
        if shape == 0 && supply.is_ascending() && supply.piece_count() > 1 {
            self.find_both_ends(&*supply, max_pieces, run);
        }
        if let Some(tour) = Tour::new(supply, &mut self.rng) {
            self.tours.push_front(tour);
        }
    }

    /// Finds the largest and the least case of an ascending supply, since a program is most likely
    /// to be wrong next to one of its thresholds. Each end gets up to `max_pieces` pieces.
    fn find_both_ends(&mut self, supply: &dyn Supply, max_pieces: usize, run: Run<'_>) {
        let count = supply.piece_count();
        let tried = count.min(max_pieces as u128);
        for from_top in 1..=tried {
            if let Some(largest) = supply.piece(count - from_top, run).pop() {
                self.found.push_back(largest);
                break;
            }
        }
        for index in 0..tried {
            if let Some(least) = supply.piece(index, run).into_iter().next() {
                self.found.push_back(least);
                break;
            }
        }
    }
}
