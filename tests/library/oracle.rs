//! Slow and obviously right: cards in two hands, division, and a queue.

use std::collections::VecDeque;

use jimmy::mousetrap::Game;
use jimmy::shuffle::Kind;

/// One shuffle as the hands do it, dropping cards from the bottom of each half.
pub fn shuffle(deck: &[u64], kind: Kind) -> Vec<u64> {
    let is_even = deck.len().is_multiple_of(2);
    let cut = if kind == Kind::Out { deck.len().div_ceil(2) } else { deck.len() / 2 };
    let (top, bottom) = (deck[..cut].to_vec(), deck[cut..].to_vec());
    let bottom_drops_first = match kind {
        Kind::Jimmy => true,
        Kind::In => !is_even,
        Kind::Out => is_even,
    };
    let mut hands = if bottom_drops_first { [bottom, top] } else { [top, bottom] };
    let mut pile: Vec<u64> = (0..deck.len()).map(|turn| hands[turn % 2].pop().unwrap()).collect();
    pile.reverse();
    pile
}

pub fn dealing_restores(cards: u64) -> bool {
    let original: Vec<u64> = (1..=cards).collect();
    (1..cards).fold(original.clone(), |deck, _| shuffle(&deck, Kind::Jimmy)) == original
}

pub fn pow_mod(base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let (mut power, mut square, modulus) = (1, u128::from(base), u128::from(modulus));
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * square % modulus;
        }
        (square, exponent) = (square * square % modulus, exponent / 2);
    }
    (power % modulus) as u64
}

pub fn is_jimmy(n: u64) -> bool {
    n == 1 || n == 2 || (n % 2 == 1 && pow_mod(2, n - 1, n) == 1)
}

pub fn is_prime(n: u64) -> bool {
    n > 1 && (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor))
}

/// The hits of a Mousetrap game, and the reformed deck if it is won.
pub fn mousetrap(game: Game, deck: &[u8]) -> (Vec<u8>, Option<Vec<u8>>) {
    let ranks = usize::from(*deck.iter().max().unwrap());
    let (mut cards, mut hits, mut misses) = (VecDeque::from(deck.to_vec()), Vec::new(), 0);
    while let Some(card) = cards.pop_front() {
        if usize::from(card) == misses % ranks + 1 {
            hits.push(card);
            misses = 0;
            continue;
        }
        cards.push_back(card);
        misses += 1;
        match game {
            Game::Classic if misses == ranks => break,
            Game::Modular if misses == ranks * cards.len() => break,
            Game::Hlm if misses == ranks => {
                cards.truncate(cards.len() - ranks);
                misses = 0;
            }
            Game::Hlm if misses == cards.len() => break,
            _ => {}
        }
    }
    let is_won = hits.len() + usize::from(game == Game::Hlm) >= deck.len();
    let reformed = is_won.then(|| hits.iter().chain(&cards).copied().collect());
    (hits, reformed)
}

/// Every deck of a pack, in ascending order.
pub fn all_decks(ranks: u8, suits: usize) -> Vec<Vec<u8>> {
    (0..usize::from(ranks) * suits).fold(vec![Vec::new()], |decks, _| {
        let longer = |deck: &Vec<u8>| {
            let unspent =
                (1..=ranks).filter(|rank| deck.iter().filter(|card| *card == rank).count() < suits);
            unspent.map(|rank| [&deck[..], &[rank]].concat()).collect::<Vec<_>>()
        };
        decks.iter().flat_map(longer).collect()
    })
}
