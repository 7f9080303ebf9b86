//! The questions of the shuffles view: which moves the player makes, and the deck after some of them.
//!
//! A *step* is one move, which is a shuffle or a straight cut. So the sequence "in in out" takes three
//! steps. The player either repeats the chosen shuffle, or makes a *journey*: the fewest in- and
//! out-shuffles that carry the followed card to a position. A journey begins with the deck as it lay
//! at some step of the repeated shuffle. The field `start` holds that step, and is empty otherwise.

use jimmy::shuffle::{Move, Recipe, Routine, route};
use serde_json::json;

use crate::question::{Question, Refusal, Reply};

/// The most cards on the page: ten standard decks. More would be too small to read.
const MOST_CARDS: u64 = 520;
/// The most moves in a sequence. The page lists them all, and follows every card through them.
const MOST_MOVES: usize = 1000;
/// How many steps back the followed card's positions are shown.
const TRAIL_STEPS: i128 = 8;

/// A starting deck, and the moves that the page's player (its buttons and slider) steps through.
struct Script {
    cards: u64,
    /// Where each card lies at step 0, card 1 first.
    first_positions: Vec<u64>,
    routine: Routine,
}

impl Script {
    fn read(question: &Question) -> Result<Self, Refusal> {
        let cards = question.number("cards", 1..=MOST_CARDS)?;
        let routine = chosen_shuffle(question, cards)?;
        let repeated = Self { cards, first_positions: Vec::from_iter(1..=cards), routine };
        let Ok(start) = question.text("start").parse::<i64>() else { return Ok(repeated) };

        let from = repeated.position(question.number("follow", 1..=cards)?, start.into())?;
        let to = question.number("to", 1..=cards)?;
        let kinds = route(cards, from, to).map_err(Refusal::of("to"))?;
        let moves = Vec::from_iter(kinds.into_iter().map(|kind| Move::perfect(kind, cards)));
        let routine = Routine::new(cards, moves).map_err(Refusal::of("to"))?;
        Ok(Self { cards, first_positions: repeated.positions(start.into())?, routine })
    }

    /// Where `card` lies at `step`. A negative step undoes moves.
    fn position(&self, card: u64, step: i128) -> Result<u64, Refusal> {
        let first_position = self.first_positions[card as usize - 1];
        self.routine.position_after_moves(first_position, step).map_err(Refusal::of("cards"))
    }

    /// Where each card lies at `step`, card 1 first.
    fn positions(&self, step: i128) -> Result<Vec<u64>, Refusal> {
        (1..=self.cards).map(|card| self.position(card, step)).collect()
    }
}

/// The menu `kind` names a technique, or else is "sequence" or "cut". Each of those two takes its
/// value from the field of the same name.
fn chosen_shuffle(question: &Question, cards: u64) -> Result<Routine, Refusal> {
    let recipe = match question.text("kind") {
        "sequence" => {
            let moves =
                Move::sequence(question.text("sequence")).map_err(Refusal::of("sequence"))?;
            if !(1..=MOST_MOVES).contains(&moves.len()) {
                let message = format!("Enter from 1 to {MOST_MOVES} shuffles, such as in out out.");
                return Err(Refusal::new("sequence", message));
            }
            Recipe::Sequence(moves)
        }
        "cut" => Recipe::Cut(question.number("cut", 0..=cards)?),
        _ => Recipe::Technique(question.choice("kind")?),
    };
    // Only a sequence can still be refused, for a straight cut that is larger than the deck.
    recipe.for_deck(cards).map_err(Refusal::of("sequence"))
}

/// Replies with the moves and their period. Outside a journey the deck can be shown without the fields
/// `follow` and `to`, so their faults are listed in the reply, and do not refuse the question.
pub fn moves(question: &Question) -> Reply {
    let Script { cards, routine, .. } = Script::read(question)?;
    let [followed, target] = ["follow", "to"].map(|field| question.number(field, 1..=cards));
    let faults = [&followed, &target].into_iter().filter_map(|number| number.as_ref().err());
    Ok(json!({
        "moves": Vec::from_iter(routine.moves().iter().map(Move::to_string)),
        "period": routine.order().map_err(Refusal::of("cards"))?.to_string(),
        "followed": followed.as_ref().ok(),
        "target": target.as_ref().ok(),
        "faults": Vec::from_iter(faults),
    }))
}

/// Replies with the position of each card at the field `step`, and the followed card's latest positions.
pub fn deck(question: &Question) -> Reply {
    let script = Script::read(question)?;
    let step = question.text("step").parse::<i64>().map_or(0, i128::from);
    let mut trail = Vec::new();
    if let Ok(card) = question.number("follow", 1..=script.cards) {
        // The trail ends at `step`, and begins nearer to step 0. At step 20 it covers the steps 12 to 20,
        // and at step -20 it covers -12, -13, ..., -20.
        for distance in (step.abs() - TRAIL_STEPS).max(0)..=step.abs() {
            trail.push(script.position(card, distance * step.signum())?);
        }
    }
    Ok(json!({ "positions": script.positions(step)?, "trail": trail }))
}
