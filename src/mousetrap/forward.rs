//! Plays all decks at once, *face down*: no card has a rank until it is hit.
//!
//! The search branches at each call, on whether the call is a hit. A hit fixes the card's rank. A
//! miss only *bars* the called rank from that card. For example, a first hit on 3 says that the top
//! card is not a 1, that the second is not a 2, and that the third is a 3.
//!
//! So one path through the branches stands for all the decks whose games go the same way. There may
//! be none, if the bars leave no way to give out the remaining ranks. `completions` counts the decks.
//!
//! The *pile* is the cards that are still in play, top first.

use super::deck::Pack;
use super::game::Game;
use crate::limits::MAX_CARDS;

/// The course of a game, with one entry for each count. The entry is the number of cards that were
/// counted up to and including the hit, or 0 if the count failed. The classic game of 4 2 1 3 has
/// the path 2, 1, 3, 4, 0, where the 0 is the count on the empty pile. The deck 2 1 has no hit, so its
/// path is 0.
pub(super) type Path = Vec<u16>;

/// A card that has not been hit.
#[derive(Clone, Copy)]
pub(super) struct FaceDown {
    /// The card's index in the deck as dealt. The top card has 0.
    pub(super) dealt_at: u8,
    /// Bit r is set if the card is known not to have rank r.
    pub(super) barred: u128,
}

/// A card that has been hit, and so has a known rank.
#[derive(Clone, Copy)]
pub(super) struct FaceUp {
    /// The card's index in the deck as dealt. The top card has 0.
    pub(super) dealt_at: u8,
    pub(super) rank: u8,
}

/// A call that is taken to be a miss, although its card could have had the called rank. The search
/// comes back to each such call, and explores it as a hit.
#[derive(Clone, Copy)]
struct Miss {
    /// The number of cards that its count had turned, this one included.
    time: u16,
    /// The card's index in the pile, as the pile was when the count began.
    card: u8,
}

/// The point of a game at which [`Explorer::explore`] calls its visitor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    /// A count is about to begin. The visitor returns whether to explore the rest of this game.
    Playing,
    /// The game is over, or has the explorer's `max_hits` hits. The visitor's answer is ignored.
    Over,
}

/// A depth-first search through all games of a pack. It holds the state of one game, and takes back
/// each step on the way up.
pub(super) struct Explorer {
    game: Game,
    pack: Pack,
    /// A game counts as over once it has this number of hits.
    max_hits: usize,
    /// If this is `Some(k)`, the games whose first k counts all end in hits are left out. The
    /// batched forward algorithm counts those games.
    pub(super) skipped_opening_len: Option<usize>,
    /// A stack of piles, each with its top card first. Every hit pushes the pile that it leaves.
    piles: Vec<FaceDown>,
    /// The cards in play are `piles[base..]`.
    base: usize,
    discarded: Vec<FaceDown>,
    /// A stack of the misses that are still to be taken back.
    misses: Vec<Miss>,
    /// The number of face-down cards of each rank. Index 1 is for the aces.
    pub(super) unseen: [u8; MAX_CARDS + 1],
    /// Bit r is set if some card of rank r is still face down.
    pub(super) unseen_ranks: u128,
    /// The cards that were hit so far, in order.
    pub(super) hits: Vec<FaceUp>,
    /// The course of the game so far.
    pub(super) path: Path,
}

impl Explorer {
    /// Starts before the first call. A game counts as over once it has `max_hits` hits.
    pub(super) fn new(game: Game, pack: Pack, max_hits: usize) -> Self {
        Self {
            game,
            pack,
            max_hits,
            skipped_opening_len: None,
            piles: (0..pack.cards() as u8)
                .map(|dealt_at| FaceDown { dealt_at, barred: 0 })
                .collect(),
            base: 0,
            discarded: Vec::new(),
            misses: Vec::new(),
            unseen: [pack.suits() as u8; _],
            unseen_ranks: (2 << pack.ranks()) - 2,
            hits: Vec::new(),
            path: Vec::new(),
        }
    }

    /// The number of cards that were neither hit nor discarded.
    #[inline]
    pub(super) fn cards_in_play(&self) -> usize {
        self.piles.len() - self.base
    }

    /// The cards that have not been hit: those in play, and then the discarded ones.
    #[inline]
    pub(super) fn face_down(&self) -> impl Iterator<Item = FaceDown> {
        self.piles[self.base..].iter().chain(&self.discarded).copied()
    }

    /// The sum of the hits so far.
    #[inline]
    pub(super) fn score(&self) -> u32 {
        self.hits.iter().map(|hit| u32::from(hit.rank)).sum()
    }

    /// Whether each rank has room for its face-down copies. If three 2s are left, then at least three
    /// face-down cards must not have the 2 barred. Without that room, no deck plays this way.
    #[inline]
    pub(super) fn has_room_for_each_rank(&self) -> bool {
        (1..=self.pack.ranks()).all(|rank| {
            let open = self.face_down().filter(|card| card.barred & (1 << rank) == 0);
            open.count() >= self.unseen[rank].into()
        })
    }

    /// Visits every game whose path begins with `forced`. Within a count, the failure is explored
    /// first, and then the hits from the latest to the earliest.
    pub(super) fn explore(
        &mut self,
        forced: &[u16],
        visit: &mut impl FnMut(&Self, Moment) -> bool,
    ) {
        if self.skipped_opening_len == Some(self.path.len()) && self.path.len() == self.hits.len() {
            return;
        }
        if self.hits.len() == self.max_hits {
            visit(self, Moment::Over);
            return;
        }
        if !visit(self, Moment::Playing) {
            return;
        }
        let wanted = forced.get(self.path.len()).copied();
        let is_wanted = |time: u16| wanted.is_none_or(|wanted| wanted == time);
        let earlier_misses = self.misses.len();
        if self.miss_throughout() && is_wanted(0) {
            self.path.push(0);
            self.after_failed_count(forced, visit);
            self.path.pop();
        }
        // The misses are taken back from the last to the first. Taking one back leaves exactly the
        // bars that hold when that call is a hit instead.
        while self.misses.len() > earlier_misses
            && let Some(Miss { time, card }) = self.misses.pop()
        {
            let rank = (time - 1) % self.pack.ranks() as u16 + 1;
            self.piles[self.base + usize::from(card)].barred ^= 1 << rank;
            if is_wanted(time) {
                self.path.push(time);
                self.after_hit(card.into(), rank as u8, forced, visit);
                self.path.pop();
            }
        }
    }

    /// Plays one count as if every call missed, and records the misses. Stops and returns false at a
    /// call that must be a hit, because its card could have no other rank.
    #[inline]
    fn miss_throughout(&mut self) -> bool {
        let pile = &mut self.piles[self.base..];
        let ranks = self.pack.ranks();
        let counted = (0..pile.len()).cycle().zip((1..ranks + 1).cycle());
        for (time, (card, rank)) in (1..=self.game.horizon(pile.len(), ranks) as u16).zip(counted) {
            let possible = self.unseen_ranks & !pile[card].barred;
            if possible & (1 << rank) != 0 {
                pile[card].barred |= 1 << rank;
                self.misses.push(Miss { time, card: card as u8 });
                if possible == 1 << rank {
                    return false;
                }
            }
        }
        true
    }

    /// Ends the game, or discards the missed cards and explores the rest.
    fn after_failed_count(
        &mut self,
        forced: &[u16],
        visit: &mut impl FnMut(&Self, Moment) -> bool,
    ) {
        let ranks = self.pack.ranks();
        if !self.game.discards(self.cards_in_play(), ranks) {
            visit(self, Moment::Over);
            return;
        }
        self.discarded.extend_from_slice(&self.piles[self.base..][..ranks]);
        self.base += ranks;
        self.explore(forced, visit);
        self.base -= ranks;
        self.discarded.truncate(self.discarded.len() - ranks);
    }

    /// Hits the card at index `card` of the pile as a `rank`, explores the rest of the game, and
    /// takes the hit back.
    fn after_hit(
        &mut self,
        card: usize,
        rank: u8,
        forced: &[u16],
        visit: &mut impl FnMut(&Self, Moment) -> bool,
    ) {
        let base = self.base;
        let end = self.piles.len();
        let unseen_ranks = self.unseen_ranks;
        self.hits.push(FaceUp { dealt_at: self.piles[base + card].dealt_at, rank });
        self.unseen[usize::from(rank)] -= 1;
        self.unseen_ranks ^= u128::from(self.unseen[usize::from(rank)] == 0) << rank;
        // The new pile is the cards under the hit, and then the cards that were over it.
        self.piles.extend_from_within(base + card + 1..end);
        self.piles.extend_from_within(base..base + card);
        self.base = end;

        self.explore(forced, visit);

        self.piles.truncate(end);
        self.base = base;
        self.unseen_ranks = unseen_ranks;
        self.unseen[usize::from(rank)] += 1;
        self.hits.pop();
    }

    /// Cuts the search into *units*, which can be done separately. Each unit is a short path, and
    /// stands for all the games that begin with it.
    ///
    /// It lists the paths of length 1, then those of length 2, and so on. It returns the first list
    /// that has at least `least_paths` paths, or in which every game is over. A game that ends sooner
    /// is listed with its whole path.
    pub(super) fn units(&mut self, least_paths: usize) -> Vec<Path> {
        for depth in 1.. {
            let mut paths = Vec::new();
            let mut goes_deeper = false;
            self.explore(&[], &mut |game, moment| {
                let is_cut = moment == Moment::Over || game.path.len() == depth;
                if is_cut {
                    paths.push(game.path.clone());
                    goes_deeper |= moment == Moment::Playing;
                }
                !is_cut
            });
            if paths.len() >= least_paths || !goes_deeper {
                return paths;
            }
        }
        Vec::new()
    }
}
