//! Best decks, random decks, and the chance of a win.

use std::collections::BTreeMap;

use jimmy::mousetrap::{self, By, Deck, Game, Goal, Key, MAX_CARDS, Pack, SampleMethod};
use jimmy::{Choice, Error, Run};

use super::{GAMES, PlayedPack, SMALL_PACKS, cards_of, count, distribution, pack, score};
use crate::sampled::sampled;
use crate::{on_threads, oracle};

#[test]
fn best_finds_the_true_maximum_of_small_packs() {
    for &PlayedPack { game, pack, ref decks } in SMALL_PACKS.iter() {
        let best = mousetrap::best(game, pack);
        let maximum = decks.iter().map(|played| score(&played.hits)).max();
        assert_eq!((Some(best.score), best.proved), (maximum, true), "{game:?} {pack:?}");
    }
}

#[test]
fn a_won_deck_is_found_just_when_there_is_one() {
    let mut packs_with_none = 0;
    for &PlayedPack { game, pack, ref decks } in SMALL_PACKS.iter() {
        match mousetrap::find_won_deck(game, pack) {
            Some(deck) => assert!(oracle::mousetrap(game, &cards_of(&deck)).1.is_some(), "{deck}"),
            None => {
                assert!(decks.iter().all(|played| played.reformed.is_none()), "{game:?} {pack:?}");
                packs_with_none += 1;
            }
        }
    }
    assert!(packs_with_none > 0);
}

fn all_packs() -> impl Iterator<Item = Pack> {
    (1..=MAX_CARDS as u64)
        .flat_map(|ranks| (1..=MAX_CARDS as u64 / ranks).map(move |suits| pack(ranks, suits)))
}

/// In the other games, every won deck is a best deck, and the next test covers those.
#[test]
fn the_search_for_a_won_deck_of_hlm_ends_for_every_pack() {
    for pack in all_packs() {
        match mousetrap::find_won_deck(Game::Hlm, pack) {
            Some(deck) => {
                assert_eq!(deck.pack(), Some(pack));
                assert!(oracle::mousetrap(Game::Hlm, &cards_of(&deck)).1.is_some(), "{deck}");
            }
            None => assert!(pack.suits() == 1 && pack.ranks() > 1, "{pack:?}"),
        }
    }
}

#[test]
fn every_best_deck_replays_to_its_score() {
    for (game, pack) in sampled(7, all_packs().flat_map(|pack| GAMES.map(|game| (game, pack)))) {
        // Each of these packs takes up to seconds. One of them stands for a search that gives up.
        let is_slow = game == Game::Hlm && pack.suits() == 1 && pack.ranks() > 16;
        if is_slow && pack.ranks() != 104 {
            continue;
        }
        let best = mousetrap::best(game, pack);
        let (hits, reformed) = oracle::mousetrap(game, &cards_of(&best.deck));
        assert_eq!(Deck::new(best.deck.cards()).unwrap().pack(), Some(pack), "{game:?}");
        assert_eq!(score(&hits), best.score, "{game:?} {pack:?}");
        assert_eq!(best.proved, !is_slow, "{game:?} {pack:?}");
        assert!(game == Game::Hlm || reformed.is_some(), "{game:?} {pack:?}");
    }
}

#[test]
fn a_deal_gives_each_deck_about_equally_often() {
    let mut times_dealt = BTreeMap::new();
    for seed in 0..6000 {
        *times_dealt.entry(mousetrap::deal(pack(2, 2), seed)).or_insert(0) += 1;
    }
    assert!(times_dealt.keys().map(cards_of).eq(oracle::all_decks(2, 2)));
    assert!(times_dealt.values().all(|times| (880..1120).contains(times)), "{times_dealt:?}");
}

/// The exact mean score of a pack that has `decks` decks.
fn mean_score(game: Game, pack: mousetrap::Pack, decks: f64) -> f64 {
    let mut total = 0.0;
    for (key, decks) in distribution(game, pack, By::Score).rows {
        let Key::Number(score) = key else { panic!("{key} is not a score") };
        total += score as f64 * decks as f64;
    }
    total / decks
}

#[test]
fn a_sample_covers_the_exact_values_on_any_threads() {
    for (game, pack, decks) in [
        (Game::Classic, pack(10, 1), 3_628_800.0),
        (Game::Modular, pack(3, 3), 1680.0),
        (Game::Hlm, pack(5, 2), 113_400.0),
    ] {
        let sample = |seed| mousetrap::sample(game, pack, 100_000, seed, Run::default()).unwrap();
        let samples = on_threads(7, || Vec::from_iter((0..20).map(sample)));
        let found = on_threads(1, || sample(1));
        assert_eq!(found, samples[1]);
        assert_ne!(found, samples[2]);
        assert_eq!((found.scores.iter().sum::<u64>(), found.trials), (100_000, 100_000));
        let (best_hits, _) = oracle::mousetrap(game, &cards_of(&found.best_deck));
        assert_eq!(score(&best_hits), found.best_score);
        assert!(
            (found.mean_score() / mean_score(game, pack, decks) - 1.0).abs() < 0.02,
            "{game:?}"
        );

        // About 19 of 20 intervals should hold the exact chance.
        let exact = count(game, pack) as f64 / decks;
        let intervals = samples.iter().map(|sample| sample.interval());
        let covering = intervals.filter(|&(low, high)| low <= exact && exact <= high);
        assert!(covering.count() >= 17, "{game:?}");
    }
}

#[test]
fn a_stopped_estimate_is_an_error_by_either_method() {
    let goal = Goal::won(Game::Classic, pack(3, 1));
    for method in SampleMethod::all() {
        _ = Run::default().until(
            || true,
            |run| {
                let stopped = goal.chance(method, 1 << 49, 0, run);
                assert!(matches!(stopped, Err(Error::Stopped)), "{stopped:?}");
                Ok(())
            },
        );
    }
}

#[test]
fn the_interval_matches_closed_forms_tables_and_the_normal_limit() {
    let mut sample = mousetrap::sample(Game::Classic, pack(2, 1), 1, 0, Run::default()).unwrap();
    let mut interval = |wins, trials| {
        sample.wins = wins;
        sample.trials = trials;
        sample.interval()
    };
    let assert_close = |found: f64, expected: f64, tolerance: f64| {
        assert!((found / expected - 1.0).abs() < tolerance, "{found} is not {expected}");
    };
    for trials in [1, 10, 1_000_000, 1_000_000_000_000] {
        // The chance of a win at which all trials are lost with probability `of_no_win`.
        let chance = |of_no_win: f64| -(of_no_win.ln() / trials as f64).exp_m1();
        assert_eq!(interval(0, trials).0, 0.0);
        assert_close(interval(0, trials).1, chance(0.025), 1e-9);
        assert_close(interval(trials, trials).0, 1.0 - chance(0.025), 1e-9);
        assert_close(interval(1, trials).0, chance(0.975), 1e-9);
    }
    assert_close(interval(5, 10).0, 0.187_086, 1e-5);
    assert_close(interval(5, 10).1, 0.812_914, 1e-5);
    assert_close(interval(50_000_000, 100_000_000).1 - 0.5, 1.959_964 * 0.5e-4, 1e-3);
}
