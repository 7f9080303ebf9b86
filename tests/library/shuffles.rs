//! The shuffle formulas, against two hands and breadth-first search.

use std::collections::VecDeque;

use jimmy::shuffle::{Kind, Shuffle, route};
use rand::RngExt;

use crate::{oracle, seeded};

const KINDS: [Kind; 3] = [Kind::Jimmy, Kind::In, Kind::Out];

#[test]
fn the_formulas_match_two_hands() {
    for (cards, kind) in (1..=70).flat_map(|cards| KINDS.map(|kind| (cards, kind))) {
        let shuffle = Shuffle::new(cards, kind).unwrap();
        let original: Vec<u64> = (1..=cards).collect();
        let (order, mut deck) = (i128::from(shuffle.order()), original.clone());
        for times in 1..=order {
            deck = oracle::shuffle(&deck, kind);
            assert_eq!(deck == original, times == order, "{cards} {kind:?}");
            for same in [
                times,
                times - order,
                times - 3 * order,
                times + (order << 70),
                times - (order << 70),
            ] {
                assert_eq!(shuffle.deck(same).collect::<Vec<_>>(), deck, "{cards} {kind:?} {same}");
                assert!(
                    (1..)
                        .zip(&deck)
                        .all(|(place, &card)| shuffle.position(card, same).unwrap() == place)
                );
            }
        }
    }
}

#[test]
fn the_statement_s_periods_hold() {
    let order = |cards| Shuffle::new(cards, Kind::Jimmy).unwrap().order();
    assert_eq!(
        (3..=20).map(order).collect::<Vec<_>>(),
        [2, 2, 4, 4, 3, 3, 6, 6, 10, 10, 12, 12, 4, 4, 8, 8, 18, 18]
    );
    assert_eq!([1, 2, 52, 53].map(order), [1, 1, 8, 52]);
    assert_eq!(Shuffle::new(52, Kind::In).unwrap().order(), 52);
}

#[test]
fn routes_are_as_short_as_breadth_first_search_finds() {
    for cards in 1..=40 {
        let original: Vec<u64> = (1..=cards).collect();
        let moved = |from: u64, kind| {
            1 + oracle::shuffle(&original, kind).iter().position(|&c| c == from).unwrap() as u64
        };
        for from in 1..=cards {
            let (mut queue, mut reached) = (VecDeque::from([(from, 0)]), vec![from]);
            while let Some((to, distance)) = queue.pop_front() {
                let route = route(cards, from, to).unwrap();
                assert_eq!(
                    (route.len(), route.into_iter().fold(from, moved)),
                    (distance, to),
                    "{cards} {from}"
                );
                for next in [Kind::In, Kind::Out].map(|kind| moved(to, kind)) {
                    if !reached.contains(&next) {
                        reached.push(next);
                        queue.push_back((next, distance + 1));
                    }
                }
            }
            assert_eq!(reached.len() as u64, cards);
        }
    }
}

#[test]
fn the_largest_decks_work() {
    let mut rng = seeded();
    for cards in [u64::MAX, u64::MAX - 1, 1 << 63, (1 << 63) + 1, 1_000_000_007] {
        let after =
            |card, kind, times| Shuffle::new(cards, kind).unwrap().position(card, times).unwrap();
        for (from, to) in
            [(1, cards), (cards, 1), (rng.random_range(1..cards), rng.random_range(1..cards))]
        {
            let route = route(cards, from, to).unwrap();
            assert!(route.len() <= 64);
            assert_eq!(route.into_iter().fold(from, |place, kind| after(place, kind, 1)), to);
            let times = i128::from(rng.random::<u64>());
            assert!(
                KINDS.iter().all(|&kind| after(after(from, kind, times), kind, -times) == from)
            );
        }
    }
}

#[test]
fn positions_outside_the_deck_are_errors() {
    assert!(Shuffle::new(0, Kind::In).is_err());
    let shuffle = Shuffle::new(9, Kind::Jimmy).unwrap();
    assert_eq!(
        shuffle.position(10, 1).unwrap_err().to_string(),
        "the card must be from 1 to 9, not 10"
    );
    assert!(shuffle.position(0, 1).is_err() && shuffle.svg(Some(i128::MIN)).is_err());
    assert!(
        [(0, 1, 1), (9, 0, 1), (9, 1, 10)]
            .iter()
            .all(|&(cards, from, to)| route(cards, from, to).is_err())
    );
}

#[test]
fn the_picture_has_every_deck_and_one_colour_for_each_card() {
    let shuffle = Shuffle::new(52, Kind::Jimmy).unwrap();
    let picture = shuffle.svg(None).unwrap();
    let between = |line: &str, before: &str, after: &str| {
        Some(line.rsplit_once(after)?.0.rsplit_once(before)?.1.to_owned())
    };
    let cards: Vec<(String, String)> = picture
        .lines()
        .filter_map(|line| {
            Some((between(line, "fill=\"#", "\"/>")?, between(line, ">", "</text>")?))
        })
        .collect();
    let expected: Vec<String> =
        (0..=8).flat_map(|times| shuffle.deck(times)).map(|card| card.to_string()).collect();
    assert_eq!(cards.iter().map(|card| card.1.clone()).collect::<Vec<_>>(), expected);
    let colours: std::collections::HashSet<_> = cards.iter().map(|card| &card.0).collect();
    assert_eq!(
        (colours.len(), cards.iter().collect::<std::collections::HashSet<_>>().len()),
        (52, 52)
    );
}
