//! Computes the lookups that are compiled into the library, into `OUT_DIR`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// Numbers below this are answered from the compiled-in table: 128 KiB of the binary.
const SMALL_TABLE_END: u64 = 1 << 20;
/// Primes up to this are struck by patterns. A pattern costs a vector load where
/// striking a prime p costs 256/p byte writes, so larger ones would not pay. The sieve
/// needs all below 210 gone.
const LAST_PRESIEVED: usize = 199;
/// Primes share a pattern while their product stays below this: longer patterns
/// mean fewer loads, from a slower cache.
const LONGEST_PERIOD: usize = 12_000;
/// Bytes that the pre-sieve takes from a pattern at once: eight AVX2 registers.
const PRESIEVE_STEP: usize = 256;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    let residues: Vec<usize> = (1..30).filter(|&r| [2, 3, 5].iter().all(|p| r % p != 0)).collect();
    let groups = prime_groups();
    let patterns: Vec<u8> = groups.iter().flat_map(|group| pattern(group, &residues)).collect();

    fs::write(out.join("wheel.rs"), wheel_source(&residues))?;
    fs::write(out.join("presieve.rs"), presieve_source(&groups))?;
    fs::write(out.join("presieve.bin"), patterns)?;
    fs::write(out.join("small_table.bin"), small_table())?;
    Ok(())
}

fn wheel_source(residues: &[usize]) -> String {
    let masks: Vec<u8> = (0..30).map(|n| bits_where(residues, |r| r == n)).collect();
    let up_to: Vec<u8> = (0..30).map(|n| bits_where(residues, |r| r <= n)).collect();
    format!(
        "/// The residue modulo 30 that each bit of a byte stands for.
        pub(crate) const RESIDUES: [u8; 8] = {residues:?};
        /// The bit for each residue, or 0 where it shares a factor with 30.
        pub(crate) const BIT_OF: [u8; 30] = {masks:?};
        /// The bits for each residue and all smaller ones.
        pub(crate) const BITS_UP_TO: [u8; 30] = {up_to:?};"
    )
}

fn presieve_source(groups: &[Vec<usize>]) -> String {
    let periods: Vec<usize> = groups.iter().map(|group| period(group)).collect();
    let primes = groups.concat();
    format!(
        "const STEP: usize = {PRESIEVE_STEP};
        const PERIODS: [usize; {}] = {periods:?};
        const PRIMES: [u8; {}] = {primes:?};",
        periods.len(),
        primes.len()
    )
}

fn bits_where(residues: &[usize], wanted: impl Fn(usize) -> bool) -> u8 {
    residues.iter().enumerate().map(|(bit, &r)| u8::from(wanted(r)) << bit).sum()
}

/// The pre-sieved primes, each small one sharing a pattern with the largest that fits.
fn prime_groups() -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for prime in (7..=LAST_PRESIEVED).rev().filter(|&n| (2..n).all(|d| n % d != 0)) {
        let fits =
            |group: &&mut Vec<usize>| group.iter().product::<usize>() * prime <= LONGEST_PERIOD;
        match groups.iter_mut().find(fits) {
            Some(group) => group.push(prime),
            None => groups.push(vec![prime]),
        }
    }
    groups
}

/// A period of at least one step, so that a step wraps around at most once.
fn period(group: &[usize]) -> usize {
    PRESIEVE_STEP.next_multiple_of(group.iter().product())
}

/// One period of wheel bytes without the group's multiples, and a step more to read past its end.
fn pattern(group: &[usize], residues: &[usize]) -> Vec<u8> {
    (0..period(group) + PRESIEVE_STEP)
        .map(|byte| bits_where(residues, |r| group.iter().all(|p| (30 * byte + r) % p != 0)))
        .collect()
}

/// Bit n says whether n is a Jimmy number.
fn small_table() -> Vec<u8> {
    (0..SMALL_TABLE_END / 8)
        .map(|byte| (0..8).map(|bit| u8::from(is_jimmy(8 * byte + bit)) << bit).sum())
        .collect()
}

/// A shuffle doubles positions modulo n, or modulo n - 1 in an even deck.
fn is_jimmy(cards: u64) -> bool {
    if cards == 0 {
        return false;
    }
    let modulus = if cards % 2 == 1 { cards } else { cards - 1 };
    let (mut power, mut square, mut exponent) = (1 % modulus, 2, cards - 1);
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * square % modulus;
        }
        square = square * square % modulus;
        exponent /= 2;
    }
    power == 1 % modulus
}
