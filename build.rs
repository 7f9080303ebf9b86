//! Computes the constant data of the library, and writes it to `OUT_DIR`.
//!
//! | File | Content | Included by |
//! |---|---|---|
//! | `wheel.rs` | Which bit of a sieve byte stands for which residue modulo 30 | `src/sieve/wheel.rs` |
//! | `presieve.rs`, `presieve.bin` | The patterns of the pre-sieve | `src/sieve/presieve.rs` |
//! | `small_table.bin` | The Jimmy numbers below 2^20 | `src/arith/live.rs` |
//!
//! It also chooses how the programs are linked.
//!
//! The sieve has one byte for every 30 numbers, so the multiples of a prime p fall on the same bits in
//! every p bytes. A **pattern** is a stored copy of such repeating bytes. The **pre-sieve** strikes the
//! multiples of the smallest primes by an AND with their patterns.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

/// The library's `is_jimmy` answers the numbers below this from `small_table.bin`. That file has one bit
/// for each number, and takes 128 KiB.
const SMALL_TABLE_END: u64 = 1 << 20;
/// The largest prime that the pre-sieve strikes.
///
/// A pattern costs one vector load for each 32 bytes of the sieve. Those bytes hold 256 numbers, so
/// striking a prime p directly costs 256/p byte writes. Patterns would therefore not pay for much larger
/// primes. The value cannot be lower, as `src/sieve/strike.rs` handles only primes above 210.
const LAST_PRESIEVED: usize = 199;
/// The longest period of a pattern, in bytes. Primes share a pattern if their product is at most
/// this. Longer patterns would need fewer loads, but from a slower cache.
const LONGEST_PERIOD: usize = 12_000;
/// The bytes in a **step**, which the pre-sieve takes from a pattern at once. They fill eight AVX2
/// registers.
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
    link_at_a_fixed_address()?;
    Ok(())
}

/// On Linux with the shared glibc, links the programs at a fixed address, as `tools/package` does.
///
/// A position-independent `jimmy` has over 13,000 addresses to relocate when it starts. That is a sixth
/// of a short run such as `jimmy count 2e9`. The stack, the heap and the shared libraries are still
/// placed at random.
fn link_at_a_fixed_address() -> Result<(), env::VarError> {
    let is_glibc = env::var("TARGET")?.ends_with("-linux-gnu");
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if is_glibc && !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    Ok(())
}

/// The text of `wheel.rs`, for the eight `residues` that are coprime to 30.
fn wheel_source(residues: &[usize]) -> String {
    let masks: Vec<u8> = (0..30).map(|n| bits_where(residues, |r| r == n)).collect();
    let up_to: Vec<u8> = (0..30).map(|n| bits_where(residues, |r| r <= n)).collect();
    format!(
        "/// The residue modulo 30 that each bit of a byte stands for.
        pub(crate) const RESIDUES: [u8; 8] = {residues:?};
        /// For each residue modulo 30, the mask of its bit, or 0 if it shares a factor with 30.
        pub(crate) const BIT_OF: [u8; 30] = {masks:?};
        /// For each residue modulo 30, the mask of its bit and the bits of all smaller residues.
        pub(crate) const BITS_UP_TO: [u8; 30] = {up_to:?};"
    )
}

/// The text of `presieve.rs`, for these groups of primes.
fn presieve_source(groups: &[Vec<usize>]) -> String {
    let periods: Vec<usize> = groups.iter().map(|group| period(group)).collect();
    let primes = groups.concat();
    format!(
        "/// The bytes that are taken from a pattern at once.
        pub(super) const STEP: usize = {PRESIEVE_STEP};
        /// The pre-sieve strikes the multiples of every prime from 7 to this.
        pub(super) const LARGEST_PRIME: u32 = {LAST_PRESIEVED};
        /// The period of each pattern, in bytes.
        const PERIODS: [usize; {}] = {periods:?};
        /// The primes whose multiples the patterns strike.
        const PRIMES: [u8; {}] = {primes:?};",
        periods.len(),
        primes.len()
    )
}

/// The sieve byte that has the bit of each `wanted` residue set.
fn bits_where(residues: &[usize], wanted: impl Fn(usize) -> bool) -> u8 {
    residues.iter().enumerate().map(|(bit, &r)| u8::from(wanted(r)) << bit).sum()
}

/// Sorts the pre-sieved primes into groups that each share one pattern. From the largest prime down,
/// each joins the first group whose product it keeps within [`LONGEST_PERIOD`], or starts a new group.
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

/// The period of a group's pattern, in bytes: the least multiple of the group's product that is at
/// least one step long. A step then wraps around the pattern at most once.
fn period(group: &[usize]) -> usize {
    PRESIEVE_STEP.next_multiple_of(group.iter().product())
}

/// The sieve bytes from 0 on, with the multiples of the group's primes struck. The pattern is one
/// step longer than its period, so that a step may begin anywhere in the period.
fn pattern(group: &[usize], residues: &[usize]) -> Vec<u8> {
    (0..period(group) + PRESIEVE_STEP)
        .map(|byte| bits_where(residues, |r| group.iter().all(|p| (30 * byte + r) % p != 0)))
        .collect()
}

/// A bit array in which bit n is set if n is a Jimmy number.
fn small_table() -> Vec<u8> {
    (0..SMALL_TABLE_END / 8)
        .map(|byte| (0..8).map(|bit| u8::from(is_jimmy(8 * byte + bit)) << bit).sum())
        .collect()
}

/// Whether `cards - 1` shuffles restore the deck. A shuffle doubles each card's position, modulo
/// `cards` in an odd deck and modulo `cards - 1` in an even deck.
fn is_jimmy(cards: u64) -> bool {
    if cards == 0 {
        return false;
    }
    let modulus = if cards % 2 == 1 { cards } else { cards - 1 };
    let mut power = 1 % modulus;
    let mut square = 2;
    let mut exponent = cards - 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * square % modulus;
        }
        square = square * square % modulus;
        exponent /= 2;
    }
    power == 1 % modulus
}
