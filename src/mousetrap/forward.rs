//! Plays all decks at once, *face down*: no card has a rank until it is hit.
//!
//! Each call branches on whether it is a hit. A miss only *bars* that rank from that card: a first
//! hit on 3 says that the top card is no 1, the next no 2, and the third a 3. So one path through
//! the branches stands for every deck that plays alike, and `completions` counts those.

use super::deck::Pack;
use super::game::Game;
use crate::limits::MAX_CARDS;

/// How each count of a game ended: the number of cards counted up to its hit, or 0 for no hit.
pub(super) type Path = Vec<u16>;

/// A card that has not been hit.
#[derive(Clone, Copy)]
pub(super) struct FaceDown {
    /// Its position in the deck as dealt, from 0.
    pub(super) dealt_at: u8,
    /// One bit for each rank that it is known not to be.
    pub(super) barred: u128,
}

/// What a visitor is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    /// A count is about to begin. The visitor says whether to go on.
    Playing,
    /// The game, or the part of it that is wanted, is over.
    Over,
}

pub(super) struct Explorer {
    game: Game,
    pack: Pack,
    /// The game counts as over at this many hits.
    last_hit: usize,
    /// Games that begin with this many hits in a row are left out.
    pub(super) skipped_run: Option<usize>,
    /// The cards in play at each depth, top first; the current ones are from `base` on.
    piles: Vec<FaceDown>,
    base: usize,
    discarded: Vec<FaceDown>,
    /// The misses that barred something new, to be taken back: when in its count, and which card.
    misses: Vec<(u16, u8)>,
    /// How many cards of each rank are face down.
    pub(super) unseen: [u8; MAX_CARDS + 1],
    /// One bit for each rank of which there are any.
    pub(super) unseen_ranks: u128,
    /// The position as dealt, and the rank, of each hit so far.
    pub(super) hits: Vec<(u8, u8)>,
    pub(super) path: Path,
}

impl Explorer {
    pub(super) fn new(game: Game, pack: Pack, last_hit: usize) -> Self {
        Self {
            game,
            pack,
            last_hit,
            skipped_run: None,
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

    pub(super) fn cards_in_play(&self) -> usize {
        self.piles.len() - self.base
    }

    pub(super) fn face_down(&self) -> impl Iterator<Item = FaceDown> {
        self.piles[self.base..].iter().chain(&self.discarded).copied()
    }

    pub(super) fn score(&self) -> u32 {
        self.hits.iter().map(|&(_, rank)| u32::from(rank)).sum()
    }

    /// Whether enough cards can still be each rank.
    pub(super) fn has_room_for_each_rank(&self) -> bool {
        (1..=self.pack.ranks()).all(|rank| {
            let open = self.face_down().filter(|card| card.barred & (1 << rank) == 0);
            open.count() >= self.unseen[rank].into()
        })
    }

    /// Visits every game whose path begins with `forced`, the latest hits first.
    pub(super) fn explore(
        &mut self,
        forced: &[u16],
        visit: &mut impl FnMut(&Self, Moment) -> bool,
    ) {
        if self.skipped_run == Some(self.path.len()) && self.path.len() == self.hits.len() {
            return;
        }
        if self.hits.len() == self.last_hit {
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
        // Taking a miss back leaves just what is known when that card is hit instead.
        while self.misses.len() > earlier_misses
            && let Some((time, card)) = self.misses.pop()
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

    /// Misses every card of a count, and says whether that is possible.
    fn miss_throughout(&mut self) -> bool {
        let (pile, ranks) = (&mut self.piles[self.base..], self.pack.ranks());
        let counted = (0..pile.len()).cycle().zip((1..ranks + 1).cycle());
        for (time, (card, rank)) in (1..=self.game.horizon(pile.len(), ranks) as u16).zip(counted) {
            let possible = self.unseen_ranks & !pile[card].barred;
            if possible & (1 << rank) != 0 {
                pile[card].barred |= 1 << rank;
                self.misses.push((time, card as u8));
                if possible == 1 << rank {
                    return false;
                }
            }
        }
        true
    }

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

    fn after_hit(
        &mut self,
        card: usize,
        rank: u8,
        forced: &[u16],
        visit: &mut impl FnMut(&Self, Moment) -> bool,
    ) {
        let (base, end, unseen_ranks) = (self.base, self.piles.len(), self.unseen_ranks);
        self.hits.push((self.piles[base + card].dealt_at, rank));
        self.unseen[usize::from(rank)] -= 1;
        self.unseen_ranks ^= u128::from(self.unseen[usize::from(rank)] == 0) << rank;
        self.piles.extend_from_within(base + card + 1..end);
        self.piles.extend_from_within(base..base + card);
        self.base = end;

        self.explore(forced, visit);

        self.piles.truncate(end);
        (self.base, self.unseen_ranks) = (base, unseen_ranks);
        self.unseen[usize::from(rank)] += 1;
        self.hits.pop();
    }

    /// The paths of the least length at which there are `least`, and all that end sooner.
    pub(super) fn units(&mut self, least: usize) -> Vec<Path> {
        for depth in 1.. {
            let (mut paths, mut goes_deeper) = (Vec::new(), false);
            self.explore(&[], &mut |game, moment| {
                let is_cut = moment == Moment::Over || game.path.len() == depth;
                if is_cut {
                    paths.push(game.path.clone());
                    goes_deeper |= moment == Moment::Playing;
                }
                !is_cut
            });
            if paths.len() >= least || !goes_deeper {
                return paths;
            }
        }
        Vec::new()
    }
}
