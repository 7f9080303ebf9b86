//! Cross-checks through the public API, against literal oracles and published values.

mod damage;
mod embedding;
mod judge;
mod layout;
mod make_test;
mod mousetrap;
mod oeis;
mod oracle;
mod plans;
mod pseudoprimes;
mod queries;
mod questions;
mod record;
mod sampled;
mod shuffles;
mod table;
mod techniques;
mod test_sets;
mod zoo;

use jimmy::Run;
use jimmy::table::{Table, generate};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// Numbers that one block of a table covers.
const BLOCK: u64 = 4096 * 30;

fn seeded() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(10710)
}

/// A new table, which lasts as long as the folder.
fn new_table(limit: u64) -> (Table, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("table");
    generate(&path, limit, Run::default()).unwrap();
    (Table::open(path).unwrap(), folder)
}

fn sha256_of_lines(numbers: &[u64]) -> String {
    format!("{:x}", Sha256::digest(numbers.iter().map(|n| format!("{n}\n")).collect::<String>()))
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
