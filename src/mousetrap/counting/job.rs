//! A count as a job: which search does it, and what its results can be.

use std::ops::ControlFlow::{Break, Continue};

use serde::{Deserialize, Serialize};

use super::distribution::{By, Distribution, Key};
use super::face_down::FaceDown;
use super::plain::PlainPlan;
use super::sliced::Sliced;
use super::tally::Tally;
use super::tree::{LARGEST_TREE, estimate_tree};
use crate::error::{Error, Result};
use crate::job::{Job, Plan};
use crate::mousetrap::backward::for_each_won_deck;
use crate::mousetrap::deck::{Deck, Pack};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::mousetrap::reform::{Fate, follow};
use crate::simd::Backend;
use crate::text::quoted;

/// A tree of more endings than this is years of work for the plain search.
const LARGEST_PLAIN_TREE: f64 = 1e15;
/// Below this, setting up the sliced search costs more than it saves.
const SMALLEST_SLICED_TREE: f64 = 1e5;
/// No trajectory that a count has followed to its end was this long.
const LONGEST_TRAJECTORY: u64 = 1 << 32;

const GAMES: [(Game, &str); 3] =
    [(Game::Classic, "classic"), (Game::Modular, "modular"), (Game::Hlm, "hlm")];
const DISTRIBUTIONS: [(By, &str); 6] = [
    (By::Hits, "hits"),
    (By::Score, "score"),
    (By::OnlyHit, "only-hit"),
    (By::FirstTwoHits, "first-two-hits"),
    (By::Reforms, "reforms"),
    (By::Cycles, "cycles"),
];

/// The count of a pack's won decks, or a distribution.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Count {
    /// Which game.
    pub game: Game,
    pack: Pack,
    by: Option<By>,
    at_bound: bool,
}

impl Count {
    /// Refuses a pack too large for any machine.
    pub fn new(game: Game, pack: Pack, by: Option<By>) -> Result<Self> {
        Self { game, pack, by, at_bound: false }.checked()
    }

    /// The count of a goal's decks.
    pub fn of(Goal { game, pack, at_bound }: Goal) -> Result<Self> {
        Self { game, pack, by: None, at_bound }.checked()
    }

    fn goal(&self) -> Goal {
        Goal { game: self.game, pack: self.pack, at_bound: self.at_bound }
    }

    fn checked(self) -> Result<Self> {
        self.search().map(|_| self).ok_or_else(|| {
            Error::TooLarge(format!(
                "going through the decks of {} cards could never finish; `mousetrap sample` estimates the chance of a win",
                self.pack.cards()
            ))
        })
    }

    /// Its game's name on the command line.
    pub fn game_name(&self) -> String {
        name_in(&GAMES, self.game)
    }

    fn search(&self) -> Option<Search> {
        let Self { game, pack, by, at_bound } = *self;
        if let Some(by) = by.filter(|by| !by.is_of_fates()) {
            return FaceDown::new(game, pack, by).map(Search::FaceDown);
        }
        let tree = estimate_tree(self.goal()).ok()?;
        match Sliced::new(game, pack).filter(|_| tree >= SMALLEST_SLICED_TREE && !at_bound) {
            Some(sliced) => (tree <= LARGEST_TREE).then_some(Search::Sliced(sliced, tree)),
            None => (tree <= LARGEST_PLAIN_TREE).then_some(Search::Plain(tree)),
        }
    }

    fn is_key(&self, by: By, key: Key) -> bool {
        let ranks = 1..=self.pack.ranks() as u64;
        match (by, key) {
            (By::Hits, Key::Number(hits)) => hits <= self.pack.cards() as u64,
            (By::Score, Key::Number(score)) => score <= self.pack.total().into(),
            (By::OnlyHit, Key::Number(rank)) => ranks.contains(&rank),
            (By::FirstTwoHits, Key::Pair(a, b)) => {
                ranks.contains(&a.into()) && ranks.contains(&b.into())
            }
            (By::Reforms | By::Cycles, Key::Number(1..)) | (By::Reforms, Key::Endless) => true,
            _ => false,
        }
    }

    /// Plays the deck, to see that its trajectory has this length.
    fn is_example(&self, by: By, length: u64, deck: &Deck) -> bool {
        deck.pack() == self.pack
            && match (by, follow(self.game, deck, length.min(LONGEST_TRAJECTORY))) {
                (By::Reforms, Fate::Lost { reforms, .. }) => reforms == length,
                (By::Cycles, fate) => fate == Fate::Cycle { preperiod: 0, length },
                _ => false,
            }
    }
}

/// A search, with the size of its tree.
enum Search {
    Plain(f64),
    Sliced(Sliced, f64),
    FaceDown(FaceDown),
}

impl Job for Count {
    const COMMAND: &'static str = "mousetrap count";
    const SPLIT: u32 = 1;
    type Part = Tally;

    /// The first release ignores the fields that it does not know.
    fn command(&self) -> &'static str {
        if self.at_bound { "mousetrap count --at-bound" } else { Self::COMMAND }
    }

    fn plan(&self, backend: Backend) -> Box<dyn Plan<Tally> + '_> {
        match self.search().unwrap_or(Search::Plain(LARGEST_TREE)) {
            Search::Plain(tree) => Box::new(PlainPlan::new(self.goal(), self.by, tree)),
            Search::Sliced(sliced, tree) => Box::new(sliced.plan(self.by, tree, backend)),
            Search::FaceDown(search) => Box::new(search.plan()),
        }
    }

    fn nothing(&self) -> Tally {
        let always = match self.by {
            None => return Tally::Won(0),
            Some(By::Hits) => 0..self.pack.cards() + 1,
            Some(By::OnlyHit) => 1..self.pack.ranks() + 1,
            Some(_) => 0..0,
        };
        let rows = always.map(|key| (Key::Number(key as u64), 0)).collect();
        Tally::By(Distribution { rows, longest: None })
    }

    fn add(&self, sum: &mut Tally, part: Tally) {
        match (sum, part) {
            (Tally::By(sum), Tally::By(part)) => *sum = std::mem::take(sum).merge(part),
            (sum, part) => *sum = Tally::Won(sum.total().saturating_add(part.total())),
        }
    }

    /// The searches keep no example of a deck that is reformed only once.
    fn finish(&self, sum: &mut Tally) {
        if let (Some(By::Reforms), Tally::By(found)) = (self.by, sum)
            && found.longest.is_none()
            && found.rows.contains_key(&Key::Number(1))
        {
            let first = for_each_won_deck(self.game, self.pack, |deck| {
                if self.is_example(By::Reforms, 1, deck) { Break(*deck) } else { Continue(()) }
            });
            found.longest = first.break_value().map(|deck| (1, deck));
        }
    }

    fn check(&self, part: &Tally) -> Result<(), String> {
        if self.pack.deck_count().is_some_and(|decks| part.total() > decks) {
            return Err("it counts more decks than the pack has".into());
        }
        let (by, found) = match (self.by, part) {
            (None, Tally::Won(_)) => return Ok(()),
            (Some(by), Tally::By(found)) => (by, found),
            _ => return Err("its result is of another kind of count".into()),
        };
        if let Some(key) = found.rows.keys().find(|&&key| !self.is_key(by, key)) {
            return Err(format!("{key} is not a key of this distribution"));
        }
        let greatest =
            found.rows.keys().rfind(|&&key| key != Key::Endless).filter(|_| by.is_of_fates());
        match found.longest {
            Some((length, deck)) if !self.is_example(by, length, &deck) => {
                Err(format!("the deck {deck} is no example of length {length}"))
            }
            longest if greatest > Some(&Key::Number(longest.map_or(1, |(length, _)| length))) => {
                Err("it lacks an example of its greatest length".into())
            }
            _ => Ok(()),
        }
    }

    fn check_whole(&self, sum: &Tally) -> Result<(), String> {
        let (counted, takes_all) = (sum.total(), matches!(self.by, Some(By::Hits | By::Score)));
        match self.pack.deck_count() {
            Some(decks) if counted > decks || (takes_all && counted < decks) => {
                Err(format!("the shards count {counted} decks, and the pack has {decks}"))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    game: String,
    ranks: u64,
    suits: u64,
    by: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    at_bound: bool,
}

fn name_in<T: PartialEq>(names: &[(T, &str)], value: T) -> String {
    names.iter().filter(|(other, _)| *other == value).map(|&(_, name)| name).collect()
}

fn named_in<T: Copy>(names: &[(T, &str)], name: &str) -> Result<T, String> {
    let found = names.iter().find(|(_, other)| *other == name);
    found.map(|&(value, _)| value).ok_or_else(|| format!("unknown name {}", quoted(name)))
}

impl From<Count> for Stored {
    fn from(count: Count) -> Self {
        let (ranks, suits) = (count.pack.ranks() as u64, count.pack.suits() as u64);
        Self {
            game: count.game_name(),
            ranks,
            suits,
            by: count.by.map(|by| name_in(&DISTRIBUTIONS, by)),
            at_bound: count.at_bound,
        }
    }
}

impl TryFrom<Stored> for Count {
    type Error = String;

    /// Every shard of a merge comes through here, so the pack is not sampled again.
    fn try_from(Stored { game, ranks, suits, by, at_bound }: Stored) -> Result<Self, String> {
        Ok(Self {
            game: named_in(&GAMES, &game)?,
            pack: Pack::new(ranks, suits).map_err(|error| error.to_string())?,
            by: by.map(|by| named_in(&DISTRIBUTIONS, &by)).transpose()?,
            at_bound,
        })
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::job::Slice;

    /// Every unit of a plan, each in `slices` slices.
    fn run(count: Count, plan: &dyn Plan<Tally>, slices: u64) -> Tally {
        let some = |first: usize| {
            let (mut worker, mut sum) = (plan.worker(), count.nothing());
            for unit in (first..plan.units()).step_by(4) {
                Slice::all(slices).for_each(|slice| count.add(&mut sum, worker(unit, slice)));
            }
            sum
        };
        (0..4).into_par_iter().map(some).reduce(
            || count.nothing(),
            |mut sum, part| {
                count.add(&mut sum, part);
                sum
            },
        )
    }

    #[test]
    fn the_slices_of_every_search_add_up() {
        let packs = [(2, 1), (7, 1), (3, 3), (10, 1)].map(|(m, s)| Pack::new(m, s).unwrap());
        for ((game, _), pack) in GAMES.into_iter().flat_map(|game| packs.map(|pack| (game, pack))) {
            for by in [None, Some(By::Reforms), Some(By::Score), Some(By::FirstTwoHits)] {
                if pack.cards() < 10 || game == Game::Classic {
                    let count = Count::new(game, pack, by).unwrap();
                    let plan = count.plan(Backend::default());
                    let whole = run(count, &*plan, 1);
                    for slices in [2, 37] {
                        assert_eq!(run(count, &*plan, slices), whole, "{game:?} {pack:?} {by:?}");
                    }
                    assert_eq!((count.check(&whole), count.check_whole(&whole)), (Ok(()), Ok(())));
                }
            }
        }
    }

    #[test]
    fn the_sliced_search_matches_the_plain_one_on_every_back_end() {
        let packs = [(3, 1), (6, 1), (11, 1), (1, 7), (2, 2), (2, 9), (3, 4), (4, 3), (5, 2)];
        for (game, (ranks, suits)) in
            [Game::Classic, Game::Hlm].into_iter().flat_map(|game| packs.map(|p| (game, p)))
        {
            let pack = Pack::new(ranks, suits).unwrap();
            for by in [None, Some(By::Reforms), Some(By::Cycles)] {
                let count = Count { game, pack, by, at_bound: false };
                let expected = run(count, &PlainPlan::new(count.goal(), by, 1.0), 1);
                for (backend, slices) in Backend::available().zip([1, 3, 1]) {
                    let plan = Sliced::new(game, pack).unwrap().plan(by, 1.0, backend);
                    assert_eq!(run(count, &plan, slices), expected, "{game:?} {pack:?} {backend}");
                }
            }
        }
    }

    #[test]
    fn more_suits_are_never_accepted_after_fewer_were_refused() {
        for game in [Game::Classic, Game::Modular, Game::Hlm] {
            for ranks in 2..=6 {
                let is_refused =
                    |suits| Count::new(game, Pack::new(ranks, suits).unwrap(), None).is_err();
                let refused: Vec<bool> = (1..=120 / ranks).step_by(2).map(is_refused).collect();
                assert!(refused.is_sorted() && refused.contains(&true), "{game:?} {ranks}");
            }
        }
    }
}
