//! Playing, following and unreforming one deck.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use jimmy::mousetrap::{self, Deck, Fate, Game, Trace, Trajectory};
use jimmy::{Error, Run};

use super::{Played, PlayedPack, SMALL_PACKS, cards_of, deck_of, score};

#[test]
fn play_matches_the_literal_player() {
    for &PlayedPack { game, ref decks, .. } in SMALL_PACKS.iter() {
        for expected in decks {
            let deck = deck_of(expected.cards());
            let played = mousetrap::play(game, &deck).unwrap();
            let hits = Vec::from_iter(expected.hits.iter().copied().map(u32::from));
            assert_eq!(played.hits, hits, "{game:?} {deck}");
            assert_eq!(played.won, expected.reformed.is_some(), "{game:?} {deck}");
            assert_eq!(played.score, u64::from(score(&expected.hits)), "{game:?} {deck}");
        }
    }
}

/// The fate of a deck, and the number of reforms that it takes to see that fate.
fn fate_and_steps(played: &Played) -> (Fate, u64) {
    let decks = played.trajectory.len() as u64;
    if let Some(preperiod) = played.preperiod {
        let preperiod = preperiod as u64;
        return (Fate::Cycle { preperiod, length: decks - preperiod }, decks);
    }
    let last = deck_of(played.trajectory.last().unwrap());
    (Fate::Lost { reforms: decks - 1, last }, decks - 1)
}

#[test]
fn follow_matches_the_literal_player_and_keeps_to_its_steps() {
    for &PlayedPack { game, ref decks, .. } in SMALL_PACKS.iter() {
        for expected in decks {
            let deck = deck_of(expected.cards());
            let (fate, steps) = fate_and_steps(expected);
            assert_eq!(mousetrap::follow(game, &deck, steps).unwrap(), fate, "{game:?} {deck}");
            if steps > 0 {
                assert_eq!(mousetrap::follow(game, &deck, steps - 1).unwrap(), Fate::Unknown);
            }
        }
    }
}

#[test]
fn origins_are_the_decks_that_the_literal_player_reforms_into_a_deck() {
    for &PlayedPack { game, ref decks, .. } in SMALL_PACKS.iter() {
        let mut expected: BTreeMap<&[u8], Vec<&[u8]>> = BTreeMap::new();
        for played in decks {
            if let Some(reformed) = &played.reformed {
                expected.entry(reformed).or_default().push(played.cards());
            }
        }
        for cards in decks.iter().map(Played::cards) {
            let origins = mousetrap::origins(game, &deck_of(cards));
            let mut found = Vec::from_iter(origins.map(|origin| cards_of(&origin.unwrap())));
            found.sort();
            assert_eq!(found, expected.remove(cards).unwrap_or_default(), "{game:?} {cards:?}");
        }
    }
}

#[test]
fn only_a_lost_game_has_a_reason() {
    let reason = |game, deck: &str| {
        mousetrap::play(game, &deck.parse().unwrap()).unwrap().loss.map(|loss| loss.to_string())
    };
    assert_eq!(reason(Game::Classic, "4 2 1 3"), None);
    for (game, deck, start) in [
        (Game::Classic, "1 2 3", "the count passed 3 with no hit, and 2 cards were left"),
        (Game::Modular, "2 1", "after 2 calls with no hit"),
        (Game::Hlm, "2 1", "2 cards were discarded, and none was left"),
        (Game::Hlm, "1 2 3", "0 cards were discarded, and the last 2 cards were missed"),
    ] {
        let found = reason(game, deck).unwrap();
        assert!(found.starts_with(start), "{found}");
    }
}

#[test]
fn serde_writes_the_fields_of_the_replies_in_the_documented_order() {
    let trace = Trace::of(Game::Hlm, &"2 1".parse().unwrap()).unwrap();
    assert_eq!(
        serde_json::to_string(&trace).unwrap(),
        concat!(
            r#"{"won":false,"hits":[],"score":0,"trace":[{"count":1,"card":2,"hit":false},"#,
            r#"{"count":2,"card":1,"hit":false},{"discard":true}],"#,
            r#""why":"2 cards were discarded, and none was left"}"#
        )
    );
    let deck = "2 1 3 4".parse().unwrap();
    let trajectory = Trajectory::of(Game::Classic, &deck, 9, Run::default()).unwrap();
    assert_eq!(
        serde_json::to_string(&trajectory).unwrap(),
        concat!(
            r#"{"reforms":1,"preperiod":null,"cycle":null,"lost":[3,2,1,4],"#,
            r#""max_steps_reached":false,"steps":[[2,1,3,4],[3,2,1,4]]}"#
        )
    );
}

/// The deck is on a cycle of 14,931 decks, which Brent's method finds after 31,315 reforms. So the
/// first stop falls in the search for the cycle, and the second in the search for the preperiod.
#[test]
fn a_stopped_trajectory_is_an_error_and_not_an_unknown_fate() {
    let deck: Deck = "1 5 14 11 7 6 2 12 15 8 9 18 16 3 4 10 13 19 17".parse().unwrap();
    for allowed in [10, 31_400] {
        let asked = AtomicU64::new(0);
        let should_stop = || asked.fetch_add(1, Ordering::Relaxed) >= allowed;
        _ = Run::default().until(should_stop, |run| {
            let stopped = Trajectory::of(Game::Modular, &deck, u64::MAX, run);
            assert!(matches!(stopped, Err(Error::Stopped)), "{stopped:?}");
            Ok(())
        });
        assert!(asked.into_inner() < allowed + 10);
    }
}
