//! Every number and formula that decides which work a unit or a slice of a count stands for.
//!
//! **No value may change for an existing split.** A change would alter fingerprints, and no checkpoint that
//! was begun before it could be resumed. To cut a count in another way, raise [`last_split`], and
//! keep the old value for the old splits. A *split* is a version of these rules.
//! tests/commands/mousetrap_plans.rs pins the fingerprints.
//!
//! Everything here is in whole numbers, so that every machine decides alike. The models of cost
//! stand beside each plan, and may be tuned freely.
//!
//! A fingerprint also depends on four things outside this file: the list that
//! `Algorithm::candidates` makes, the order in which a search meets its nodes, `tree::slice`, and
//! `allowed_ranks` in `backward_batched/endings.rs`.

use crate::job::Slice;
use crate::mousetrap::deck::Pack;
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;

/// Shard and checkpoint files of the oldest format, format 1, state no fingerprint. They are trusted
/// only while this build cuts counts as the builds that wrote them did. To check that, each entry has
/// a small count, a split, and the fingerprint that the plan must have. Every algorithm has an entry.
pub(super) const FORMAT_1_PLANS: &[(&str, u32, &str)] = &[
    (r#"{"game":"modular","ranks":8,"suits":1}"#, 1, "28541ede4b4e8845"),
    (r#"{"game":"classic","ranks":3,"suits":6}"#, 1, "7c0b7916ff1a39fa"),
    (r#"{"game":"classic","ranks":8,"suits":1,"by":"hits"}"#, 1, "d6a02a431114c87a"),
    (r#"{"game":"modular","ranks":4,"suits":3,"forward":true}"#, 1, "7573dd6df120b180"),
    (r#"{"game":"hlm","ranks":9,"suits":1,"by":"score","forward":true}"#, 1, "89fe872ebc40682d"),
    (
        r#"{"game":"modular","ranks":9,"suits":1,"by":"cycles","forward":true}"#,
        1,
        "513bb6eb5d131ae8",
    ),
];

/// The plain backward algorithm lengthens its endings until it has this many. Each is a unit.
pub(super) const LEAST_BACKWARD_UNITS: usize = 2048;
/// The plain forward algorithm lengthens its paths until it has this many. Each is a unit.
pub(super) const LEAST_FORWARD_UNITS: usize = 4096;
/// A unit of the successors algorithm is the decks that differ only in this many last cards.
pub(super) const SUCCESSORS_UNIT_CARDS: usize = 8;

/// The most cards of either batched algorithm. A deck then fits one AVX2 register, and a set of
/// places fits a `u32`.
pub(super) const MOST_BATCHED_CARDS: usize = 32;
/// A distribution by hits or by score uses batches only if the pack has this many decks.
pub(super) const LEAST_BATCHED_DECKS: u128 = 100_000;

/// The most cards of an opening or an ending in the batched backward algorithm. Each card is one
/// byte of a `u128`.
pub(super) const LONGEST_BACKWARD_PART: usize = 16;
/// The most openings in one unit of the batched backward algorithm. They take about 10 MB.
pub(super) const MOST_BACKWARD_OPENINGS: u64 = 400_000;

/// The most ranks in the batched forward algorithm.
pub(super) const MOST_FORWARD_RANKS: usize = 24;
/// The most cards of an ending in the batched forward algorithm.
pub(super) const LONGEST_FORWARD_ENDING: usize = 12;
/// The most endings in one unit of the batched forward algorithm. They take about 30 MB.
pub(super) const MOST_FORWARD_ENDINGS: u64 = 4_000_000;

/// Whether the pack is large enough that batches save more time than their set-up takes. That is so
/// if the plain backward algorithm would visit about 10^5 endings or more.
pub(super) fn repays_batches(Goal { game, pack, .. }: Goal) -> bool {
    // Entry m - 1 is the least number of suits at which a pack of m ranks is large enough. The last
    // entry also serves every greater m.
    let least_suits: &[usize] = match game {
        Game::Classic => &[usize::MAX, 12, 6, 4, 3, 2, 2, 2, 2, 1],
        Game::Modular => &[usize::MAX, 9, 5, 3, 2, 2, 2, 2, 1],
        Game::Hlm => &[usize::MAX, 12, 7, 5, 4, 3, 3, 3, 2],
    };
    pack.suits() >= least_suits[pack.ranks().min(least_suits.len()) - 1]
}

/// The number of hits in an opening of the batched backward algorithm, if the pack fits it.
pub(super) fn backward_opening_len(pack: Pack) -> Option<usize> {
    // Listing the openings costs about as much as listing endings of the same length, so a game is cut
    // near its middle. The opening gets the shorter part, because the whole list of openings is kept in
    // memory and is run again on each batch of endings.
    let longest = ((pack.cards() - 1) / 2).min(LONGEST_BACKWARD_PART);
    let is_few = |&len: &usize| most_backward_openings(pack, len) <= MOST_BACKWARD_OPENINGS;
    let opening_len = (1..=longest).rev().find(is_few)?;
    let ending_len = pack.cards() - opening_len;
    let fits = pack.cards() <= MOST_BATCHED_CARDS && ending_len <= LONGEST_BACKWARD_PART;
    fits.then_some(opening_len)
}

/// An upper bound on the number of orders of `len` cards of the pack: len! or ranks^len.
pub(super) fn most_backward_openings(pack: Pack, len: usize) -> u64 {
    let factorial: u64 = (1..=len as u64).product();
    factorial.min((pack.ranks() as u64).saturating_pow(len as u32))
}

/// The number of cards in an ending of the batched forward algorithm, if the pack fits it.
pub(super) fn forward_ending_len(game: Game, pack: Pack) -> Option<usize> {
    let cards = pack.cards();
    // If a game is cut in the middle, listing the openings costs about as much as listing the endings.
    // A modular opening costs more, because it has a path for each lap on which a hit can come. So the
    // modular game gives its ending more than half of the cards.
    let half = if game == Game::Modular { cards / 2 + 1 } else { cards.div_ceil(2) };
    let longest = half.min(LONGEST_FORWARD_ENDING).min(cards - 1);
    let is_few = |&len: &usize| most_forward_endings(pack, len) <= MOST_FORWARD_ENDINGS;
    let ending_len = (2..=longest).rev().find(is_few)?;
    (cards <= MOST_BATCHED_CARDS && pack.ranks() <= MOST_FORWARD_RANKS).then_some(ending_len)
}

/// An upper bound on the number of orders of `len` cards of the pack. With k cards left to place,
/// the next has at most k ranks to choose from, and at most all the pack's ranks.
pub(super) fn most_forward_endings(pack: Pack, len: usize) -> u64 {
    (1..=len).map(|left| left.min(pack.ranks()) as u64).product()
}

/// Some of a pack's cards, in no order. Entry r - 1 is the number of copies of rank r.
pub(super) type Multiset = [u8; MOST_BATCHED_CARDS];

/// Every multiset of `len` cards of the pack, in dictionary order of their entries. These are the
/// units of both batched algorithms: a unit is the games whose ending holds just those cards.
pub(super) fn multisets(pack: Pack, len: usize) -> Vec<Multiset> {
    /// Appends every way to add `lacking` cards to `copies`, at `index` and after it.
    fn extend(
        pack: Pack,
        mut copies: Multiset,
        index: usize,
        lacking: usize,
        list: &mut Vec<Multiset>,
    ) {
        if index == pack.ranks() {
            return list.push(copies);
        }
        let room_after = (pack.ranks() - 1 - index) * pack.suits();
        for taken in lacking.saturating_sub(room_after)..=lacking.min(pack.suits()) {
            copies[index] = taken as u8;
            extend(pack, copies, index + 1, lacking - taken, list);
        }
    }
    let mut list = Vec::new();
    extend(pack, Multiset::default(), 0, len, &mut list);
    list
}

/// The least number of nodes that `tree::slice` deals into one group, for the plain backward
/// algorithm and the batched forward one.
pub(super) fn group_len(split: u32) -> usize {
    if split == 1 { 1 } else { 512 }
}

/// The least number of nodes that `tree::slice` deals into one group, for the plain forward
/// algorithm. Its groups are small because each of its nodes is replayed from the first call.
pub(super) fn path_group_len(split: u32) -> usize {
    if split == 1 { 1 } else { 64 }
}

/// A scrambled offset for each round of dealing in `tree::slice`. Without it, one group would get
/// the first child of every node. This is Fibonacci hashing: the factor is 2^32 over the golden ratio.
pub(super) fn dealing_offset(round: u32) -> usize {
    (round.wrapping_mul(0x9e37_79b9) >> 16) as usize
}

/// The slices whose contents a fingerprint includes, each with its unit. They are slices 0, 23 and
/// 46 of 60, of the unit a third of the way through the plan. They are only samples, so that a
/// change in how units are sliced shows in the fingerprint.
pub(super) fn sample_slices(units: usize) -> Vec<(usize, Slice)> {
    if units == 0 {
        return Vec::new();
    }
    [0, 23, 46].map(|index| (units / 3, Slice::new(index, 60))).to_vec()
}
