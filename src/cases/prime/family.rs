//! The families of hard numbers that are sought in every band, and their shares of a round.
//!
//! The first three rounds are the *opening rounds*. They try every family in every band, so they
//! catch a mistake at any one bit length. The later rounds consist mostly of strong base-2
//! pseudoprimes, since it takes many of those to find one bad entry of a hashed table of bases.
//! For the contest problem, a *short round* of one run's numbers comes before the opening rounds.
//!
//! The work of a search is counted in *pieces*, which are small batches of candidates. Each draw has
//! a limit on the pieces that it may test in each band.

use std::collections::VecDeque;

use rand::RngExt;

use super::listed::{SMALL_LISTS_END, STRONG_TO_BASE_2};
use super::stream::{Band, MakeSupply, Stream, bands};
use super::{primes, products};
use crate::cases::case::{Case, ORDINARY_NUMBERS, PRIMES};
use crate::cases::lists::{Random, interleave};
use crate::primality::Kind;
use crate::run::{Run, map_in_parallel};

/// How many rounds are opening rounds.
pub(crate) const OPENING_ROUNDS: usize = 3;

/// The first opening round and the short round may test this many times fewer pieces for a case than
/// the other opening rounds. Most wrong programs fail at once, so they get their verdict sooner.
const FIRST_ROUND_DIVISOR: usize = 8;
/// The cases that a later round expects of a piece: to find 30 cases, it may search 10 pieces. A band
/// where cases are rarer than that gives less than its share, and does not slow the round down.
const LATER_CASES_PER_PIECE: usize = 3;

/// Decides a round's shares, the bands that it asks, and the work that it may do.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RoundKind {
    Short,
    FirstOpening,
    OtherOpening,
    Later,
}

impl RoundKind {
    /// The kind of a full round. The first full round has the index 0.
    pub(super) fn of_full_round(index: usize) -> Self {
        match index {
            0 => Self::FirstOpening,
            1..OPENING_ROUNDS => Self::OtherOpening,
            _ => Self::Later,
        }
    }
}

/// The definition of a family.
struct Recipe {
    name: &'static str,
    make_supply: MakeSupply,
    /// How many cases the family gives to the short round. The two families with a late Lucas parameter
    /// give none, since they are slow to find and a solution of the contest problem has no such parameter.
    short_share: usize,
    /// How many cases it gives to an opening round.
    opening_share: usize,
    /// How many cases it gives to a later round. These shares add up to a whole round.
    later_share: usize,
    /// How many [pieces](super::stream::Supply) an opening round may search for each case that it
    /// wants. A family of rare numbers needs more.
    pieces_per_case: usize,
}

/// The families. If their shares leave a round with too few numbers, they are asked for more, in this
/// order. The last family holds every number of the range.
static RECIPES: [Recipe; 15] = [
    Recipe {
        name: STRONG_TO_BASE_2,
        make_supply: products::strong_to_base_2,
        short_share: 280,
        opening_share: 1500,
        later_share: 8500,
        pieces_per_case: 8,
    },
    Recipe {
        name: "products p(2p-1)",
        make_supply: products::with_many_liars,
        short_share: 300,
        opening_share: 1500,
        later_share: 400,
        pieces_per_case: 8,
    },
    Recipe {
        name: PRIMES,
        make_supply: primes::ordinary_primes,
        short_share: 160,
        opening_share: 900,
        later_share: 500,
        pieces_per_case: 8,
    },
    Recipe {
        name: "strong Lucas pseudoprimes",
        make_supply: |shape, band| products::lucas(Kind::StrongLucas, shape, band),
        short_share: 30,
        opening_share: 450,
        later_share: 80,
        pieces_per_case: 32,
    },
    Recipe {
        name: "extra strong Lucas pseudoprimes",
        make_supply: |shape, band| products::lucas(Kind::ExtraStrongLucas, shape, band),
        short_share: 30,
        opening_share: 450,
        later_share: 80,
        pieces_per_case: 32,
    },
    Recipe {
        name: "Lucas pseudoprimes",
        make_supply: |shape, band| products::lucas(Kind::Lucas, shape, band),
        short_share: 15,
        opening_share: 170,
        later_share: 20,
        pieces_per_case: 64,
    },
    Recipe {
        name: "Fibonacci pseudoprimes",
        make_supply: products::fibonacci,
        short_share: 15,
        opening_share: 170,
        later_share: 10,
        pieces_per_case: 64,
    },
    Recipe {
        name: "Carmichael numbers",
        make_supply: products::carmichael,
        short_share: 70,
        opening_share: 340,
        later_share: 40,
        pieces_per_case: 32,
    },
    Recipe {
        name: "products of close primes",
        make_supply: products::close_factors,
        short_share: 70,
        opening_share: 340,
        later_share: 30,
        pieces_per_case: 16,
    },
    Recipe {
        name: "Carmichael numbers that pass Euler-Jacobi tests",
        make_supply: products::carmichael_passing_euler_jacobi,
        short_share: 15,
        opening_share: 80,
        later_share: 2,
        pieces_per_case: 256,
    },
    Recipe {
        name: "strong pseudoprimes to the first primes",
        make_supply: products::strong_to_first_primes,
        short_share: 30,
        opening_share: 80,
        later_share: 2,
        pieces_per_case: 64,
    },
    Recipe {
        name: "strong pseudoprimes with a late Lucas parameter",
        make_supply: products::strong_with_long_parameter_search,
        short_share: 0,
        opening_share: 80,
        later_share: 2,
        pieces_per_case: 512,
    },
    Recipe {
        name: "primes with a late Lucas parameter",
        make_supply: primes::long_parameter_search,
        short_share: 0,
        opening_share: 80,
        later_share: 4,
        pieces_per_case: 4096,
    },
    Recipe {
        name: "primes with long chains",
        make_supply: primes::long_chains,
        short_share: 65,
        opening_share: 340,
        later_share: 30,
        pieces_per_case: 16,
    },
    Recipe {
        name: ORDINARY_NUMBERS,
        make_supply: primes::ordinary_numbers,
        short_share: 250,
        opening_share: 500,
        later_share: 300,
        pieces_per_case: 1,
    },
];

/// A family, with the state of its search in each band.
pub(super) struct Family {
    recipe: &'static Recipe,
    /// Whether this is the last family, the ordinary numbers.
    pub(super) has_every_number: bool,
    /// One stream for each band that has numbers left. The next to be asked is at the front.
    streams: VecDeque<Stream>,
}

impl Family {
    /// Every family, in the order of [`RECIPES`].
    pub(super) fn all(range: &Band, rng: &mut Random) -> Vec<Self> {
        let bands = bands(range);
        let mut families = Vec::new();
        for (index, recipe) in RECIPES.iter().enumerate() {
            let has_every_number = index == RECIPES.len() - 1;
            let mut streams = VecDeque::new();
            for band in &bands {
                if has_every_number || *band.end() >= SMALL_LISTS_END {
                    streams.push_back(Stream::new(band.clone(), recipe.make_supply, rng.random()));
                }
            }
            families.push(Self { recipe, has_every_number, streams });
        }
        families
    }

    pub(super) fn name(&self) -> &'static str {
        self.recipe.name
    }

    pub(super) fn is_used_up(&self) -> bool {
        self.streams.is_empty()
    }

    /// How many cases the family gives to a round.
    pub(super) fn share(&self, kind: RoundKind) -> usize {
        match kind {
            RoundKind::Short => self.recipe.short_share,
            RoundKind::FirstOpening | RoundKind::OtherOpening => self.recipe.opening_share,
            RoundKind::Later => self.recipe.later_share,
        }
    }

    /// Draws about `count` cases, spread evenly over the bands. An opening round asks every band.
    /// Any other round asks at most `count` bands, and the next call goes on with the others. The very
    /// first call begins with the highest band.
    pub(super) fn draw(&mut self, count: usize, kind: RoundKind, run: Run<'_>) -> Vec<Case> {
        let bands_asked = match kind {
            RoundKind::FirstOpening | RoundKind::OtherOpening => self.streams.len(),
            RoundKind::Short | RoundKind::Later => count.min(self.streams.len()),
        };
        let cases_per_band = (count / bands_asked.max(1)).max(1);
        let max_pieces = self.max_pieces(cases_per_band, kind);
        let streams = &mut self.streams.make_contiguous()[..bands_asked];
        let lists = map_in_parallel(streams, |stream| stream.take(cases_per_band, max_pieces, run));
        self.streams.rotate_left(bands_asked);
        self.streams.retain(|stream| !stream.is_used_up());

        let mut cases = interleave(lists);
        for case in &mut cases {
            case.family = self.recipe.name;
        }
        cases
    }

    /// How many pieces of one band a round may search for `count` cases.
    fn max_pieces(&self, count: usize, kind: RoundKind) -> usize {
        match kind {
            // Each ordinary number is a piece of its own.
            _ if self.has_every_number => count,
            RoundKind::Short | RoundKind::FirstOpening => {
                (count * self.recipe.pieces_per_case).div_ceil(FIRST_ROUND_DIVISOR)
            }
            RoundKind::OtherOpening => count * self.recipe.pieces_per_case,
            RoundKind::Later => count.div_ceil(LATER_CASES_PER_PIECE),
        }
    }
}
