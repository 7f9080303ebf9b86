//! The questions of the Mousetrap view: play a deck, deal a random deck, and find a deck that wins.

use jimmy::mousetrap::{self, Deck, Event, Game, MAX_CARDS, Pack, Trace, Trajectory};
use jimmy::{Error, Run};
use serde_json::json;

use crate::question::{Question, Refusal, Reply};

/// The hits of a won deck, in order, are its reformed deck, which can be played in turn. The page
/// follows that chain of decks, the trajectory, for at most this many reforms.
const MAX_REFORMS: u64 = 10_000;
/// The page lists at most this many reformed decks.
const MAX_LISTED: usize = 12;

/// Plays the deck step by step, and follows its reformed decks.
pub fn play(question: &Question) -> Reply {
    let game: Game = question.choice("game")?;
    let text = String::from_utf8_lossy(&question.long_text);
    let mut is_joined = false;
    let deck =
        Deck::parse_noting_join(&text, || is_joined = true).map_err(|error| match error {
            // The number of cards is out of range, which nearly always means that there are none.
            Error::OutOfRange { .. } => {
                Refusal::new("deck", format!("Enter from 1 to {MAX_CARDS} cards, such as 4 2 1 3."))
            }
            _ => Refusal::of("deck")(error),
        })?;
    let trace = Trace::of(game, &deck).map_err(Refusal::of("deck"))?;
    let trajectory =
        Trajectory::of(game, &deck, MAX_REFORMS, Run::default()).map_err(Refusal::of("deck"))?;

    let calls = Vec::from_iter(trace.events.into_iter().map(call_code));
    let reformed = trajectory.decks().skip(1).take(MAX_LISTED).map(|deck| deck.to_string());
    Ok(json!({
        "cards": deck,
        "ranks": deck.ranks(),
        "calls": calls,
        "score": trace.play.score,
        "won": trace.play.won,
        "isJoined": is_joined,
        "hasComments": text.contains('#'),
        "reformed": Vec::from_iter(reformed),
        "fate": trajectory.fate(),
        "reformedCount": trajectory.steps(),
    }))
}

/// Encodes a step as one number, since a game can have a great many steps. When the player calls "3",
/// the code is 3 if the top card is a 3 (a hit), and -3 if it is not. A discard has the code 0.
fn call_code(event: Event) -> i16 {
    match event {
        Event::Count { count, .. } if event.is_hit() => i16::from(count),
        Event::Count { count, .. } => -i16::from(count),
        Event::Discard => 0,
    }
}

/// Deals a random deck with the given numbers of ranks and suits. The page supplies the seed.
pub fn deal(question: &Question) -> Reply {
    let deck = mousetrap::deal(pack(question)?, question.number("seed", 0..=u64::MAX)?);
    Ok(json!({ "deck": deck.to_string() }))
}

/// Finds a deck that wins the game, with the given numbers of ranks and suits. The reply's deck is
/// null if no deck wins.
pub fn win(question: &Question) -> Reply {
    let deck = mousetrap::find_won_deck(question.choice("game")?, pack(question)?);
    Ok(json!({ "deck": deck.map(|deck| deck.to_string()) }))
}

fn pack(question: &Question) -> Result<Pack, Refusal> {
    let size = |field| question.number(field, 1..=MAX_CARDS as u64);
    Pack::new(size("ranks")?, size("suits")?).map_err(Refusal::of("suits"))
}
