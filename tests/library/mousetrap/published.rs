//! Values that others have published.

use jimmy::mousetrap::{self, By, Deck, Fate, Game, Key};

use super::{count, distribution, pack};

/// One row for each number of cards from 3 to 16. A row holds the numbers of classic decks that are
/// reformed exactly 1, 2, ... times (OEIS A007712, A055459, A067950 and A127966).
const DECKS_BY_REFORMS: [&[u128]; 14] = [
    &[2],
    &[4, 2],
    &[14, 1],
    &[72, 11, 1],
    &[316, 14],
    &[1730, 81, 1],
    &[9728, 242, 8],
    &[64_330, 1142, 31],
    &[444_890, 4771, 56, 2],
    &[3_645_441, 29_009, 219, 1],
    &[28_758_111, 127_876, 605, 1],
    &[265_434_293, 805_947, 2485, 4],
    &[2_522_822_881, 4_868_681, 9697, 14],
    &[25_717_118_338, 31_862_753, 40_571, 57, 1],
];

/// The counts of a distribution of the classic game with one suit, in the order of their keys.
fn classic_counts(cards: u64, by: By) -> Vec<u128> {
    distribution(Game::Classic, pack(cards, 1), by).rows.into_values().collect()
}

fn check_published_row(cards: u64) {
    let row = DECKS_BY_REFORMS[cards as usize - 3];
    assert_eq!(classic_counts(cards, By::Reforms), row);
    assert_eq!(count(Game::Classic, pack(cards, 1)), row.iter().sum());
}

#[test]
fn the_published_rows_hold() {
    (3..=13).for_each(check_published_row);
    let five_times: Deck = "1 16 12 15 6 8 14 10 9 3 4 11 13 2 7 5".parse().unwrap();
    let fate = mousetrap::follow(Game::Classic, &five_times, 99).unwrap();
    assert!(matches!(fate, Fate::Lost { reforms: 5, .. }));
}

#[test]
#[ignore = "takes about a minute on two cores"]
fn the_published_rows_hold_to_16_cards() {
    (14..=16).for_each(check_published_row);
}

/// The decks are from Bersani's web page on the game.
#[test]
fn the_published_modular_trajectories_hold() {
    for (deck, preperiod, length) in [
        ("1 5 14 11 7 6 2 12 15 8 9 18 16 3 4 10 13 19 17", 0, 14_931),
        ("1 3 12 13 2 11 14 6 4 5 7 8 9 10 15 16 17 18 19", 0, 14_931),
        ("1 2 12 14 3 6 10 16 18 9 15 19 13 7 17 11 5 4 8", 521_338, 1),
    ] {
        let fate = mousetrap::follow(Game::Modular, &deck.parse().unwrap(), 1_000_000).unwrap();
        assert_eq!(fate, Fate::Cycle { preperiod, length }, "{deck}");
    }
}

/// The values are from OEIS A028305, A028306, A018931 and A018932.
#[test]
fn the_published_distributions_hold() {
    assert_eq!(classic_counts(5, By::Hits), [44, 31, 19, 11, 0, 15]);
    assert_eq!(classic_counts(8, By::Hits), [14_833, 9949, 6052, 3583, 2057, 1366, 668, 0, 1812]);
    assert_eq!(classic_counts(8, By::OnlyHit), [1854, 1501, 1267, 1075, 932, 791, 675, 1854]);
    let first_two = distribution(Game::Classic, pack(10, 1), By::FirstTwoHits).rows;
    assert_eq!(first_two[&Key::Pair(2, 3)], 30_240);
    assert_eq!(first_two[&Key::Pair(2, 4)], 26_640);
}

/// Of n cards, the decks whose only hit is 1 are as many as the derangements of n - 1 cards. So are
/// the decks whose only hit is n.
#[test]
fn a_single_hit_on_the_lowest_or_highest_card_gives_the_derangements() {
    let derangements =
        (1..=29).fold(1, |d: i128, n| n * d + if n % 2 == 0 { 1 } else { -1 }) as u128;
    let only_hit = classic_counts(30, By::OnlyHit);
    assert_eq!((only_hit.len(), only_hit[0], only_hit[29]), (30, derangements, derangements));
}

/// With two suits the maxima are Bersani's. With four they are the bounds of the Italian and French
/// decks.
#[test]
fn the_best_scores_of_hlm_hold() {
    for (ranks, suits, score) in
        [(2, 2, 4), (3, 2, 9), (4, 2, 17), (5, 2, 27), (6, 2, 40), (10, 4, 218), (13, 4, 362)]
    {
        let best = mousetrap::best(Game::Hlm, pack(ranks, suits));
        assert_eq!((best.score, best.proved), (score, true), "{ranks} x {suits}");
    }
}
