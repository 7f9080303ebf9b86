//! Cuts a round into the inputs of its runs. An input is a list of indices into the round.
//!
//! Each input is shuffled, which catches a program that sorts its numbers. The first input of a check
//! also repeats some numbers, which catches a program that keeps them in a set or a map.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::cases::{ROUND_LEN, Random};
use crate::check::round::{Role, Round};
use crate::judge::TextFormat;

/// How many numbers the first input repeats, if it has room for them.
const REPEATS: usize = 16;
/// A long input of a proof is shuffled in blocks of this many consecutive numbers. Shuffling them one by
/// one would take longer than a fast program takes to answer them.
const BLOCK_LEN: usize = 100;

pub(super) fn of_round(round: &Round, format: &TextFormat) -> Vec<Vec<u32>> {
    // A round is longer than usual only in a proof, and is then meant for one run.
    let per_run =
        if round.len() > ROUND_LEN { round.len() } else { format.per_run().min(ROUND_LEN) };
    let repeats = if round.role == Role::First { REPEATS.min(per_run / 2) } else { 0 };
    // The order depends only on the numbers, so a proof needs no seed.
    let mut rng = Random::seed_from_u64(round.number(round.len() / 2) as u64);
    let mut inputs = Vec::new();
    let mut next = 0;
    while next < round.len() {
        let repeats = if next == 0 { repeats } else { 0 };
        let end = round.len().min(next + per_run - repeats);
        let indices = next as u32..end as u32;
        inputs.push(match round.role {
            Role::Listed => indices.collect(),
            _ if indices.len() > ROUND_LEN => {
                let mut starts = Vec::from_iter(indices.clone().step_by(BLOCK_LEN));
                starts.shuffle(&mut rng);
                let mut input = Vec::with_capacity(indices.len());
                for start in starts {
                    input.extend(start..indices.end.min(start + BLOCK_LEN as u32));
                }
                input
            }
            _ => shuffled_with_repeats(indices.collect(), repeats, &mut rng),
        });
        next = end;
    }
    inputs
}

/// The last repeat stands next to its original, and the others are anywhere.
fn shuffled_with_repeats(mut input: Vec<u32>, repeats: usize, rng: &mut Random) -> Vec<u32> {
    input.shuffle(rng);
    for repeat in 0..repeats {
        let original = rng.random_range(0..input.len() as u32) as usize;
        let anywhere = rng.random_range(0..=input.len() as u32) as usize;
        input.insert(if repeat == repeats - 1 { original } else { anywhere }, input[original]);
    }
    input
}
