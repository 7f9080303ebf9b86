//! Exact counts and distributions, by each method and each algorithm within a method.

use std::collections::{BTreeMap, VecDeque};

use jimmy::job::Job;
use jimmy::mousetrap::{self, By, Count, DeckCounts, Fate, Game, Goal, Key, Method};
use jimmy::{Backend, Choice, Run, Shard};

use super::{
    GAMES, Played, PlayedPack, SMALL_PACKS, cards_of, count, deck_of, distribution, pack, score,
};
use crate::oracle;
use crate::sampled::sampled;

type Rows = BTreeMap<Key, u128>;

/// The distributions that follow each won deck's trajectory.
const BY_TRAJECTORY: [By; 3] = [By::Reforms, By::Cycles, By::Preperiod];

/// How often each key occurs.
fn tallied(keys: impl Iterator<Item = Key>) -> Rows {
    let mut rows = Rows::new();
    for key in keys {
        *rows.entry(key).or_default() += 1;
    }
    rows
}

/// The job's answer, which must be the same on every back end.
fn solved(job: jimmy::Result<Count>) -> DeckCounts {
    let job = job.unwrap();
    let solve = |backend| job.solve(None, Run::default().with_backend(backend)).unwrap();
    let answers = Vec::from_iter(Backend::available().map(solve));
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{job:?}");
    answers[0].clone()
}

/// The rows of a distribution whose count is not 0.
fn nonzero_rows(counts: &DeckCounts) -> Rows {
    let DeckCounts::By(found) = counts else { panic!("{counts:?} is not a distribution") };
    let mut rows = found.rows.clone();
    rows.retain(|_, count| *count > 0);
    rows
}

/// The row in which a game with these hits is counted, if `by` looks only at the hits.
fn key_of_hits(hits: &[u8], by: By) -> Option<Key> {
    match (by, hits) {
        (By::Hits, _) => Some(Key::Number(hits.len() as u64)),
        (By::Score, _) => Some(Key::Number(score(hits).into())),
        (By::OnlyHit, &[rank]) => Some(Key::Number(rank.into())),
        (By::FirstTwoHits, &[first, second, ..]) => Some(Key::Pair(first, second)),
        _ => None,
    }
}

/// The row in which a deck is counted. A cycle is counted once, at its least deck.
fn key_of(played: &Played, by: By) -> Option<Key> {
    let number = |n: usize| Some(Key::Number(n as u64));
    let decks = &played.trajectory;
    match (by, played.preperiod) {
        (By::Reforms, Some(_)) => Some(Key::Endless),
        (By::Reforms, None) if decks.len() > 1 => number(decks.len() - 1),
        (By::Preperiod, Some(preperiod)) => number(preperiod),
        (By::Cycles, Some(0)) if decks.iter().min() == decks.first() => number(decks.len()),
        _ => key_of_hits(&played.hits, by),
    }
}

#[test]
fn the_won_decks_are_those_that_the_literal_player_wins() {
    for &PlayedPack { game, pack, ref decks } in SMALL_PACKS.iter() {
        let won = decks.iter().filter(|played| played.reformed.is_some());
        let won = Vec::from_iter(won.map(Played::cards));
        let mut listed = Vec::new();
        let keep = |deck: &_| {
            listed.push(cards_of(deck));
            Ok(())
        };
        Goal::won(game, pack).list(keep).unwrap();
        listed.sort();
        assert!(listed == won, "{game:?} {pack:?}");
        assert_eq!(count(game, pack), won.len() as u128, "{game:?} {pack:?}");
    }
}

#[test]
fn distributions_match_playing_every_deck() {
    for &PlayedPack { game, pack, ref decks } in SMALL_PACKS.iter() {
        for by in By::all() {
            let expected = tallied(decks.iter().filter_map(|played| key_of(played, by)));
            let mut found = distribution(game, pack, by);
            found.rows.retain(|_, count| *count > 0);
            assert_eq!(found.rows, expected, "{game:?} {pack:?} {by:?}");
            if BY_TRAJECTORY.contains(&by) {
                let greatest = expected.into_keys().rfind(|&key| key != Key::Endless);
                let longest = found.longest.as_ref();
                assert_eq!(longest.map(|longest| Key::Number(longest.length)), greatest);
                let example = longest.map(|longest| Played::new(game, &cards_of(&longest.deck)));
                assert_eq!(example.and_then(|played| key_of(&played, by)), greatest);
            }
        }
    }
}

/// These packs are just large enough for the batched forward search. With one suit, the first hits
/// are counted by a rook polynomial.
#[test]
fn larger_distributions_of_all_decks_match_playing_every_deck() {
    for (ranks, suits) in sampled(2, [(9, 1), (2, 10), (5, 2)]) {
        let decks = oracle::all_decks(ranks, suits);
        for game in GAMES {
            let hits = Vec::from_iter(decks.iter().map(|deck| oracle::mousetrap(game, deck).0));
            for by in [By::Hits, By::Score, By::OnlyHit, By::FirstTwoHits] {
                let expected = tallied(hits.iter().filter_map(|hits| key_of_hits(hits, by)));
                let job = Count::distribution(game, pack(ranks.into(), suits as u64), by, None);
                assert_eq!(nonzero_rows(&solved(job)), expected, "{game:?} {ranks}x{suits} {by:?}");
            }
        }
    }
}

#[test]
fn shards_add_up_to_the_whole() {
    let packs = [pack(2, 1), pack(8, 1), pack(3, 3)];
    let goals = GAMES.into_iter().flat_map(|game| packs.map(|pack| Goal::won(game, pack)));
    for goal in goals.chain([Goal::won(Game::Classic, pack(10, 1))]) {
        for by in By::all().map(Some).chain([None]) {
            let job = Count::of(goal, by, None).unwrap();
            let folder = tempfile::tempdir().unwrap();
            for index in 1..=7 {
                let file = std::fs::File::create(folder.path().join(index.to_string())).unwrap();
                job.write_shard(Shard::new(index, 7).unwrap(), None, file, Run::default()).unwrap();
            }
            let (_, merged) = Count::merge(&[folder.path()]).unwrap();
            assert_eq!(merged, job.solve(None, Run::default()).unwrap(), "{job:?}");
        }
    }
}

/// A list is made by the plain backward search, which has none of the short cuts of a count.
#[test]
fn both_methods_count_the_decks_that_are_listed() {
    let small = [(1, 1), (2, 1), (3, 1), (9, 1), (1, 32), (1, 120), (2, 2), (2, 9), (3, 4), (5, 2)];
    // These packs reach the batched searches, with their longest endings and their widest piles.
    let large = [(11, 1), (3, 6), (2, 12), (3, 7), (4, 4), (6, 2)];
    let mut goals = Vec::new();
    for (ranks, suits) in small.into_iter().chain(large) {
        let pack = pack(ranks, suits);
        goals.extend([Game::Classic, Game::Hlm].map(|game| Goal::won(game, pack)));
        goals.push(Goal::at_bound(pack));
    }
    goals.extend(small.map(|(ranks, suits)| Goal::won(Game::Modular, pack(ranks, suits))));

    for goal in goals {
        let mut listed = 0;
        let add_one = |_: &_| {
            listed += 1;
            Ok(())
        };
        goal.list(add_one).unwrap();
        for method in Method::all() {
            let job = Count::new(goal, Some(method));
            assert_eq!(job.as_ref().unwrap().method(), method);
            assert_eq!(solved(job), DeckCounts::Won(listed), "{goal:?} {method:?}");
        }
    }
}

/// The distribution `by` of the won decks, from the fate of each.
fn rows_of_fates(fates: &[Fate], by: By) -> Rows {
    let mut rows = tallied(fates.iter().filter_map(|fate| match (by, fate) {
        (By::Reforms, &Fate::Lost { reforms, .. }) => Some(Key::Number(reforms)),
        (By::Reforms, _) => Some(Key::Endless),
        (By::Preperiod, &Fate::Cycle { preperiod, .. }) => Some(Key::Number(preperiod)),
        (By::Cycles, &Fate::Cycle { preperiod: 0, length }) => Some(Key::Number(length)),
        _ => None,
    }));
    // A cycle was counted once for each of its decks.
    for (key, decks) in &mut rows {
        if let (By::Cycles, Key::Number(length)) = (by, key) {
            *decks /= u128::from(*length);
        }
    }
    rows
}

#[test]
fn distributions_of_trajectories_match_following_each_won_deck() {
    let one_suit =
        GAMES.into_iter().flat_map(|game| [1, 2, 3, 5, 8, 9].map(|ranks| (game, ranks, 1)));
    let batched = [
        (Game::Classic, 10, 1),
        (Game::Classic, 2, 12),
        (Game::Classic, 3, 6),
        (Game::Classic, 6, 2),
        (Game::Hlm, 4, 5),
        (Game::Hlm, 7, 2),
    ];
    compare_trajectories(one_suit.chain(batched));
}

#[test]
#[ignore = "takes about a quarter of a minute"]
fn distributions_of_trajectories_match_in_a_larger_pack() {
    compare_trajectories([(Game::Hlm, 9, 2)]);
}

/// For each game, number of ranks and number of suits, compares the counts with following each won deck.
fn compare_trajectories(packs: impl IntoIterator<Item = (Game, u64, u64)>) {
    for (game, ranks, suits) in packs {
        let pack = pack(ranks, suits);
        let won = mousetrap::won_decks(game, pack).unwrap();
        let fates =
            Vec::from_iter(won.map(|deck| mousetrap::follow(game, &deck, u64::MAX).unwrap()));
        for by in BY_TRAJECTORY {
            let job = |method| Count::distribution(game, pack, by, Some(method));
            let backward = solved(job(Method::Backward));
            let expected = rows_of_fates(&fates, by);
            assert_eq!(nonzero_rows(&backward), expected, "{game:?} {pack:?} {by:?}");
            if suits == 1 {
                assert_eq!(solved(job(Method::Forward)), backward);
            }
        }
    }
}

/// Calls `each` with every classic deck of one suit that comes to `pile` by first hitting the ranks
/// of `parts[0]` in any order, and then those of `parts[1]` in any order.
fn undo_hits(pile: &VecDeque<u8>, parts: &mut [Vec<u8>; 2], each: &mut impl FnMut(&[u8])) {
    let Some(part) = parts.iter().rposition(|part| !part.is_empty()) else {
        return each(pile.clone().make_contiguous());
    };
    for index in 0..parts[part].len() {
        let rank = parts[part].remove(index);
        let mut before = pile.clone();
        before.push_front(rank);
        let earlier_calls_miss = (1..rank).rev().all(|call| {
            before.rotate_right(1);
            before[0] != call
        });
        if earlier_calls_miss {
            undo_hits(&before, parts, each);
        }
        parts[part].insert(index, rank);
    }
}

/// The shard that holds only the unit whose games begin by hitting the ranks `opening`. The units
/// are numbered in dictionary order of those sets of ranks, and there are fewer than a million.
fn shard_of_opening(ranks: u8, opening: &[u8]) -> Shard {
    let ranks_in = |set: u32| Vec::from_iter((1..=ranks).filter(|rank| set >> (rank - 1) & 1 == 1));
    let sets = (0..1u32 << ranks).filter(|set| set.count_ones() as usize == opening.len());
    let number = sets.filter(|&set| *ranks_in(set) <= *opening).count();
    Shard::new(number as u32, 1_000_000).unwrap()
}

/// Whole packs of this size are beyond a plain search, but single units of their jobs are not.
#[test]
fn units_of_large_packs_match_a_plain_search_on_every_back_end() {
    let mut decks = 0;
    for (ranks, opening) in sampled(
        3,
        [
            (14, vec![2, 3, 5, 8, 13, 14]),
            (16, vec![1, 4, 6, 9, 11, 15, 16]),
            (17, vec![3, 5, 7, 10, 12, 14, 16, 17]),
            (17, vec![9, 10, 11, 12, 13, 14, 15, 16]),
        ],
    ) {
        let shard = shard_of_opening(ranks, &opening);
        let ending = (1..=ranks).filter(|rank| !opening.contains(rank)).collect();
        let mut expected = Rows::new();
        undo_hits(&VecDeque::new(), &mut [opening, ending], &mut |cards| {
            let fate = mousetrap::follow(Game::Classic, &deck_of(cards), 99).unwrap();
            let Fate::Lost { reforms, .. } = fate else { panic!("{cards:?}: {fate:?}") };
            *expected.entry(Key::Number(reforms)).or_default() += 1;
            decks += 1;
        });
        let job = Count::distribution(Game::Classic, pack(ranks.into(), 1), By::Reforms, None);
        let job = job.unwrap();
        for backend in Backend::available() {
            let mut file = Vec::new();
            job.write_shard(shard, None, &mut file, Run::default().with_backend(backend)).unwrap();
            // The third line of a shard file is its result.
            let result = file.split(|&byte| byte == b'\n').nth(2).unwrap();
            let Ok(DeckCounts::By(found)) = serde_json::from_slice(result) else {
                panic!("{ranks}")
            };
            assert_eq!(found.rows, expected, "{ranks} {backend:?}");
        }
    }
    assert!(decks > 10_000, "{decks}");
}
