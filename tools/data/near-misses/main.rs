//! Prints src/cases/near_misses.txt. README.md in the folder above has the command.
//!
//! A *near miss* of a set of Miller-Rabin bases is a composite that passes all bases but one.
//! 79381 passes 7 and 61, so it is a near miss of the set 2, 7, 61. If a program has mistyped the
//! remaining base, some near misses are likely to pass the mistyped base too, and so expose it.
//!
//! A *liar* of a composite is a base that it passes. A set's *bound* is the number below which the set
//! is known to be right: its least failure, or 2^64 for Sinclair's set.

mod arithmetic;
mod sets;
mod shape;
mod sieve;

use std::collections::BTreeSet;
use std::ops::Range;

use arithmetic::jacobi;
use sets::{PRIMES, SINCLAIR, WellKnownSet, well_known_sets};
use shape::{DOUBLE, Shape};
use sieve::Condition;

/// The most numbers on a line of near misses. Suppose that each passes a mistyped base with
/// chance 1/6. The chance that none of the 40 exposes the typo is then about 1 in 1,500.
const PER_LINE: usize = 40;
/// How many numbers of a line come from just below the set's bound. A program often uses a set only for
/// the numbers that are too large for a smaller set, so small near misses would never reach the typo.
const FROM_THE_TOP: usize = 30;
/// The lines beyond 2^64 have numbers of these bit lengths. Above 126 bits, the larger factor would
/// not fit in 64 bits.
const WIDE_LENGTHS: Range<u32> = 66..127;

fn main() {
    println!("# BASES: composites that are strong pseudoprimes to all of them.");
    println!(
        "# Made by tools/data/near-misses, which sieves products (am + 1)(cm + 1) for small a"
    );
    println!("# and c. It tries no other composites, so a line's first need not be the least.");
    println!("#");
    print_sets_with_a_base_left_out();
    print_wide_failures_of_sinclair();
    print_wide_failures_of_the_first_primes();
}

fn print_sets_with_a_base_left_out() {
    println!("# Well-known sets with one base left out, below the bound of the whole set: up to");
    println!(
        "# {FROM_THE_TOP} large ones of the form p(2p - 1), then the least found, to {PER_LINE} in all."
    );
    println!("# A shorter line holds all that were found, and where none was there is no line.");
    for WellKnownSet { bases: set, bound } in well_known_sets() {
        for left_out in 0..set.len() {
            let bases = [&set[..left_out], &set[left_out + 1..]].concat();
            print_line(&bases, near_misses(&bases, bound));
        }
    }
}

fn print_wide_failures_of_sinclair() {
    println!("# Sinclair's whole set, past 2^64: a p(2p - 1) at each of some lengths.");
    let mut numbers = BTreeSet::new();
    for bits in WIDE_LENGTHS.step_by(12) {
        numbers.extend(DOUBLE.search(SINCLAIR, of_length(bits), |_| (), 1));
    }
    print_line(SINCLAIR, numbers);
}

fn print_wide_failures_of_the_first_primes() {
    println!("# The first primes, past 2^64: some p(2p - 1) with chosen residues, of various");
    println!("# lengths. For 12 and 13 bases, also the least p(2p - 1).");
    for count in 9..=PRIMES.len() {
        let bases = &PRIMES[..count];
        let mut numbers = BTreeSet::new();
        for bits in WIDE_LENGTHS.step_by(4) {
            numbers.extend(constructed(bases, bits));
        }
        if matches!(count, 12 | 13) {
            let least_of_length = |bits| DOUBLE.all_in(bases, of_length(bits)).into_iter().min();
            numbers.extend((65..).find_map(least_of_length));
        }
        print_line(bases, numbers);
    }
}

fn print_line(bases: &[u64], numbers: BTreeSet<u128>) {
    if !numbers.is_empty() {
        let bases = Vec::from_iter(bases.iter().map(u64::to_string));
        let numbers = Vec::from_iter(numbers.iter().map(u128::to_string));
        println!("{}: {}", bases.join(" "), numbers.join(" "));
    }
}

/// The numbers that have this bit length.
fn of_length(bits: u32) -> Range<u128> {
    1 << (bits - 1)..1 << bits
}

/// Composites below the bound that pass the bases. The largest few products p(2p - 1) are chosen
/// first, and the least products of any shape fill up the line.
fn near_misses(bases: &[u64], bound: u128) -> BTreeSet<u128> {
    // Write p(2p - 1) as (m + 1)(2m + 1). It passes base 2 only if 4 divides m. If 2 is not among the
    // bases, products with m = 2 (mod 4) qualify too, and they would crowd out the others.
    //
    // That would let some typos go unseen. The liars of such a product form a group under multiplication,
    // and 2 is not in it. So if 3 is a liar, 6 is not, and the product cannot expose a 6 typed for the 2.
    // Without base 2, the classes m = 0 and m = 2 (mod 4) therefore get half of the places each.
    let classes: &[u64] = if bases.contains(&2) { &[0] } else { &[0, 2] };
    let mut chosen = BTreeSet::new();
    for &class in classes {
        chosen.extend(largest(bases, bound, class, FROM_THE_TOP / classes.len()));
    }

    let mut shapes = Shape::worth_trying(bases.len());
    if classes.len() == 1 && chosen.len() < FROM_THE_TOP {
        // The search from the top went down to 0, so it has found every p(2p - 1).
        shapes.retain(|&shape| shape != DOUBLE);
    }
    if bound > 1 << 64 {
        // Beyond 2^64 each shape takes seconds, so only the best two are tried.
        shapes.retain(|shape| shape.a * shape.c <= 3);
    }

    let mut bottom = 0;
    while chosen.len() < PER_LINE && bottom < bound {
        let top = (bottom * 16).clamp(1 << 16, bound);
        let mut ascending = BTreeSet::new();
        for shape in &shapes {
            ascending.extend(shape.all_in(bases, bottom..top));
        }
        for n in ascending {
            if chosen.len() < PER_LINE {
                chosen.insert(n);
            }
        }
        bottom = top;
    }
    chosen
}

/// The `count` largest products p(2p - 1) below the bound that pass the bases and have
/// m = `class` (mod 4).
fn largest(bases: &[u64], bound: u128, class: u64, count: usize) -> Vec<u128> {
    let keep_to_class =
        |conditions: &mut Vec<Condition>| conditions.insert(0, Condition::new(4, |m| m == class));
    let mut chosen = Vec::new();
    let mut top = bound;
    while chosen.len() < count && top > 0 {
        // The windows widen on the way down, since a narrow window allows only a small wheel.
        let bottom = top.saturating_sub((bound - top).max(bound / 16));
        let found =
            BTreeSet::from_iter(DOUBLE.search(bases, bottom..top, keep_to_class, usize::MAX));
        chosen.extend(found.into_iter().rev().take(count - chosen.len()));
        top = bottom;
    }
    chosen
}

/// One product p(2p - 1) of this bit length that passes the bases, which must be the first primes.
/// It returns `None` if the search finds none.
///
/// As in Arnault's construction, the residues of p are chosen so that the bases are likely to pass.
/// Let p = 5 (mod 8), and let a base be a square modulo 2p - 1. It then passes half of the time if
/// it is no square modulo p, and a quarter of the time if it is one. So the search asks that each
/// base be no square modulo p.
///
/// The bases 3 and 5 cannot meet that demand, and are exempt. If 3 is a square modulo 2p - 1, then
/// p = 1 (mod 3), so 3 is a square modulo p too. Likewise 5 forces p = 1 (mod 5).
fn constructed(bases: &[u64], bits: u32) -> Option<u128> {
    let ask_for_non_squares = |conditions: &mut Vec<Condition>| {
        // `conditions[0]` is that m is even. One condition for each base comes next.
        for (condition, &base) in conditions[1..].iter_mut().zip(bases) {
            if !matches!(base, 3 | 5) {
                let allows = |m| condition.allows(m) && jacobi(base, m + 1) == -1;
                *condition = Condition::new(4 * base, allows);
            }
        }
    };
    DOUBLE.search(bases, of_length(bits), ask_for_non_squares, 1).pop()
}
