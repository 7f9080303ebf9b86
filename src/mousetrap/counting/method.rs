//! Which search answers a count.

use super::distribution::By;
use super::face_down::FaceDown;
use super::paired::Paired;
use super::plain::PlainPlan;
use super::sliced::Sliced;
use super::successors::{self, Successors};
use super::tally::Tally;
use super::tree::{LARGEST_TREE, estimate_tree};
use crate::error::{Error, NEVER_FINISHES, Result};
use crate::job::{Joined, Plan};
use crate::mousetrap::game::Game;
use crate::mousetrap::goal::Goal;
use crate::simd::Backend;

/// A tree of more endings than this is years of work for the plain search.
const LARGEST_PLAIN_TREE: f64 = 1e15;
/// With fewer endings or decks than this, setting up a tuned search costs more than it saves.
const SMALLEST_TUNED: f64 = 1e5;

/// The direction of a count. The two share only the rules, so each confirms the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// Play the games from their first hit
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only a flag asks for it"))]
    Forward,
    /// Build the won decks from their last hit
    Backward,
}

#[derive(Clone, Copy)]
pub(super) struct Question {
    pub(super) goal: Goal,
    pub(super) by: Option<By>,
    /// If not, won decks are built backward, and all decks are played by the plain search.
    pub(super) is_forward: bool,
}

/// A search, with the size of the backward tree or of the pack.
enum Search {
    Plain(f64),
    Sliced(Sliced, f64),
    FaceDown(FaceDown),
    Paired(Paired, f64),
    /// The plain search takes the games in which a count of the opening fails.
    PairedAndRest(Paired, FaceDown, f64),
    Successors(By),
}

impl Question {
    pub(super) fn new(goal: Goal, by: Option<By>, method: Option<Method>) -> Result<Self> {
        let (cards, of_won) = (goal.pack.cards(), by.is_none_or(By::is_of_fates));
        let [backward, forward] = [false, true].map(|is_forward| Self { goal, by, is_forward });
        let chosen = match method {
            Some(Method::Backward) if !of_won => {
                return Err(Error::TooLarge(
                    "this distribution counts lost decks too, which the backward method never meets".into(),
                ));
            }
            Some(Method::Forward) if by.is_some() && of_won && !Successors::fits(goal.pack) => {
                return Err(Error::TooLarge(format!(
                    "the forward method follows trajectories only for one suit of up to {} cards",
                    successors::MOST_CARDS
                )));
            }
            Some(Method::Forward) if of_won => forward,
            Some(Method::Backward) => backward,
            _ if forward.is_faster() => return Ok(forward),
            _ => backward,
        };
        chosen.search().map(|_| chosen).ok_or_else(|| {
            let how = if chosen.is_forward { " forward" } else { "" };
            Error::TooLarge(format!(
                "going{how} through the decks of {cards} cards {NEVER_FINISHES}"
            ))
        })
    }

    /// Whether this forward count is possible, and beats the other.
    fn is_faster(self) -> bool {
        let Goal { game, pack, .. } = self.goal;
        match self.search() {
            Some(Search::Paired(..)) if game == Game::Hlm => false,
            // With few ranks, or in hlm, most openings lead to no win.
            Some(Search::Paired(_, tree)) => tree >= SMALLEST_TUNED && pack.ranks() > 3,
            Some(Search::PairedAndRest(.., decks)) => decks >= SMALLEST_TUNED,
            Some(Search::Successors(_)) => game == Game::Modular && pack.cards() > 8,
            _ => false,
        }
    }

    fn search(self) -> Option<Search> {
        let Self { goal, by, is_forward } = self;
        match (by, Paired::new(goal).filter(|_| is_forward)) {
            (Some(by), _) if by.is_of_fates() && is_forward => {
                Successors::fits(goal.pack).then_some(Search::Successors(by))
            }
            (Some(By::Hits | By::Score), Some(paired)) => {
                let mut rest = FaceDown::new(goal, by)?;
                rest.skipped_run = Some(paired.opening_len());
                Some(Search::PairedAndRest(paired, rest, goal.pack.deck_count()? as f64))
            }
            (None, Some(paired)) => {
                // An opening does not know which card will be left.
                let tree = estimate_tree(Goal { at_bound: false, ..goal }).ok()?;
                (tree <= LARGEST_TREE).then_some(Search::Paired(paired, tree))
            }
            _ if is_forward || by.is_some_and(|by| !by.is_of_fates()) => {
                FaceDown::new(goal, by).map(Search::FaceDown)
            }
            _ => self.backward_search(),
        }
    }

    fn backward_search(self) -> Option<Search> {
        let (Goal { game, pack, at_bound }, tree) = (self.goal, estimate_tree(self.goal).ok()?);
        match Sliced::new(game, pack).filter(|_| tree >= SMALLEST_TUNED && !at_bound) {
            Some(sliced) => (tree <= LARGEST_TREE).then_some(Search::Sliced(sliced, tree)),
            None => (tree <= LARGEST_PLAIN_TREE).then_some(Search::Plain(tree)),
        }
    }

    pub(super) fn plan(self, backend: Backend) -> Box<dyn Plan<Tally>> {
        let Self { goal, by, .. } = self;
        match self.search().unwrap_or(Search::Plain(LARGEST_TREE)) {
            Search::Plain(tree) => Box::new(PlainPlan::new(goal, by, tree)),
            Search::Sliced(sliced, tree) => Box::new(sliced.plan(by, tree, backend)),
            Search::FaceDown(search) => Box::new(search.plan()),
            Search::Paired(paired, tree) => Box::new(paired.plan(by, tree, backend)),
            Search::PairedAndRest(paired, rest, decks) => {
                Box::new(Joined(paired.plan(by, decks, backend), rest.plan()))
            }
            Search::Successors(by) => Box::new(Successors::new(goal.game, goal.pack, by)),
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::job::{Description, Shard, Slice, modelled_seconds};
    use crate::mousetrap::Pack;
    use crate::mousetrap::counting::job::Count;

    const GAMES: [Game; 3] = [Game::Classic, Game::Modular, Game::Hlm];

    fn goals(games: &[Game], packs: &[(u64, u64)]) -> Vec<Goal> {
        let of = |&game| packs.iter().map(move |&(m, s)| Goal::won(game, Pack::new(m, s).unwrap()));
        games.iter().flat_map(of).collect()
    }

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
        for goal in goals(&GAMES, &[(2, 1), (7, 1), (3, 3), (10, 1)]) {
            for by in [None, Some(By::Reforms), Some(By::Score), Some(By::FirstTwoHits)] {
                if goal.pack.cards() < 10 || goal.game == Game::Classic {
                    let count = Count::new(goal, by, None).unwrap();
                    let plan = count.plan(1, Backend::default());
                    let whole = run(count, &*plan, 1);
                    for slices in [2, 37] {
                        assert_eq!(run(count, &*plan, slices), whole, "{goal:?} {by:?}");
                    }
                    assert_eq!((count.check(&whole), count.check_whole(&whole)), (Ok(()), Ok(())));
                }
            }
        }
    }

    #[test]
    fn the_sliced_search_matches_the_plain_one_on_every_back_end() {
        let packs = [(3, 1), (6, 1), (11, 1), (1, 7), (2, 2), (2, 9), (3, 4), (4, 3), (5, 2)];
        for goal in goals(&[Game::Classic, Game::Hlm], &packs) {
            for by in [None, Some(By::Reforms), Some(By::Cycles), Some(By::Preperiod)] {
                let count = Count::new(goal, by, None).unwrap();
                let expected = run(count, &PlainPlan::new(goal, by, 1.0), 1);
                for (backend, slices) in Backend::available().zip([1, 3, 1]) {
                    let plan = Sliced::new(goal.game, goal.pack).unwrap().plan(by, 1.0, backend);
                    assert_eq!(run(count, &plan, slices), expected, "{goal:?} {backend}");
                }
            }
        }
    }

    #[test]
    fn both_forward_counts_match_the_backward_one_on_every_back_end() {
        let packs =
            [(1, 1), (2, 1), (3, 1), (9, 1), (1, 7), (1, 32), (2, 2), (2, 9), (3, 4), (5, 2)];
        for won in goals(&GAMES, &packs) {
            for goal in [won, Goal { at_bound: true, ..won }] {
                let count = Count::new(goal, None, Some(Method::Forward)).unwrap();
                let expected = run(count, &PlainPlan::new(goal, None, 1.0), 1);
                let plain = FaceDown::new(goal, None).unwrap().plan();
                assert_eq!(run(count, &plain, 1), expected, "{goal:?}");
                for (backend, slices) in Backend::available().zip([1, 7, 40]) {
                    assert_eq!(
                        run(count, &*count.plan(1, backend), slices),
                        expected,
                        "{goal:?} {backend}"
                    );
                }
            }
        }
    }

    /// Their endings have five and six pairs of cards, and their piles are wide.
    #[test]
    fn long_endings_are_counted_alike_on_every_back_end() {
        for goal in goals(&[Game::Classic, Game::Hlm], &[(3, 6), (2, 12), (3, 7)]) {
            let [forward, backward] = [Method::Forward, Method::Backward]
                .map(|method| Count::new(goal, None, Some(method)).unwrap());
            let expected = run(backward, &*backward.plan(1, Backend::default()), 1);
            for backend in Backend::available() {
                assert_eq!(
                    run(forward, &*forward.plan(1, backend), 1),
                    expected,
                    "{goal:?} {backend}"
                );
            }
        }
    }

    #[test]
    fn tuned_distributions_of_all_decks_match_the_plain_ones() {
        for goal in goals(&GAMES, &[(3, 1), (8, 1), (1, 7), (2, 2), (2, 9), (3, 4), (5, 2)]) {
            for by in [Some(By::Hits), Some(By::Score)] {
                let count = Count::new(goal, by, None).unwrap();
                let expected = run(count, &FaceDown::new(goal, by).unwrap().plan(), 1);
                let tuned = Question { goal, by, is_forward: true }.plan(Backend::default());
                assert_eq!(run(count, &*tuned, 3), expected, "{goal:?} {by:?}");
            }
        }
    }

    #[test]
    fn the_table_of_successors_matches_playing_each_trajectory_out() {
        for goal in goals(&GAMES, &[(1, 1), (2, 1), (3, 1), (5, 1), (7, 1), (8, 1), (9, 1)]) {
            for by in [By::Reforms, By::Cycles, By::Preperiod].map(Some) {
                let count = Count::new(goal, by, Some(Method::Forward)).unwrap();
                let found = run(count, &*count.plan(1, Backend::default()), 5);
                assert_eq!(found, run(count, &PlainPlan::new(goal, by, 1.0), 1), "{goal:?} {by:?}");
                assert_eq!(count.check(&found), Ok(()));
            }
        }
    }

    /// Each takes about this long on one core, and a model far below that makes slices of hours.
    #[test]
    fn the_model_knows_the_forward_counts_that_are_slow_for_their_tree() {
        for (game, ranks, suits, seconds) in
            [(Game::Modular, 2, 12, 4.0), (Game::Modular, 3, 6, 1.2), (Game::Hlm, 10, 2, 2.4)]
        {
            let goal = goals(&[game], &[(ranks, suits)])[0];
            let count = Count::new(goal, None, Some(Method::Forward)).unwrap();
            let modelled = modelled_seconds(&*count.plan(1, Backend::default()), Shard::WHOLE);
            assert!((0.1..10.0).contains(&(modelled / seconds)), "{goal:?}: {modelled}");
        }
    }

    #[test]
    fn more_suits_are_never_accepted_after_fewer_were_refused() {
        for game in GAMES {
            for ranks in 2..=6 {
                let goal = |suits| Goal::won(game, Pack::new(ranks, suits).unwrap());
                let is_refused = |suits| Count::new(goal(suits), None, None).is_err();
                let refused: Vec<bool> = (1..=120 / ranks).step_by(2).map(is_refused).collect();
                assert!(refused.is_sorted() && refused.contains(&true), "{game:?} {ranks}");
            }
        }
    }
}
