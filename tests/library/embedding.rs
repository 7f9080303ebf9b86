//! What a program of one's own needs: tables from bytes, batches, iterators, and a way to stop.

use std::fs;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use jimmy::error::TableError;
use jimmy::job::Job;
use jimmy::mousetrap::{self, By, Count, Game, Goal, Pack};
use jimmy::primality::Bases;
use jimmy::pseudoprime::{self};
use jimmy::table::{Only, Table, generate};
use jimmy::{Error, Run, TableFault};
use rand::RngExt;

use crate::damage::fault_in;
use crate::queries::listed;
use crate::{BLOCK, new_table, oracle, seeded};

const LIMIT: u64 = 5 * BLOCK + 77;

/// A table in memory, in which the bit of 7 + 30 * `byte` is flipped.
fn damaged_at(byte: usize) -> Table {
    let mut bytes = fs::read(new_table(LIMIT).0.path()).unwrap();
    bytes[4096 + byte] ^= 2;
    Table::from_bytes(bytes).unwrap()
}

#[test]
fn bytes_at_any_alignment_answer_as_their_file_does() {
    let (table, _folder) = new_table(LIMIT);
    let bytes = fs::read(table.path()).unwrap();
    let shifted: &'static [u8] = &[&[0], &bytes[..]].concat().leak()[1..];
    let given = Table::from_bytes(shifted).unwrap();
    assert_eq!(given.info(), table.info());
    assert_eq!(listed(&given, 1..=LIMIT, None), listed(&table, 1..=LIMIT, None));
    assert!(given.verify(Run::default()).unwrap().is_empty());
    for len in [0, 5, 4096, bytes.len() - 1] {
        assert!(fault_in(&Table::from_bytes(&shifted[..len]).unwrap_err()).is_some(), "{len}");
    }
}

#[test]
fn a_batch_of_any_length_agrees_with_modpow() {
    let (table, _folder) = new_table(LIMIT);
    let table = Table::from_bytes(fs::read(table.path()).unwrap()).unwrap();
    let mut rng = seeded();
    let edges = (0..2000).chain(LIMIT - 99..LIMIT + 99).chain([u64::MAX - 58, u64::MAX]);
    let numbers = Vec::from_iter(edges.chain((0..70_000).map(|_| rng.random_range(1..=LIMIT))));
    let expected = Vec::from_iter(numbers.iter().map(|&n| n > 0 && oracle::is_jimmy(n)));
    // Lookups overlap in groups of 512, and a batch of more than 2^15 runs in parallel.
    for len in [0, 1, 511, 512, 513, 1 << 15, (1 << 15) + 1, numbers.len()] {
        assert!(table.contains_each(&numbers[..len]).unwrap() == expected[..len], "{len}");
    }
    let error = damaged_at(0).contains_each(&[BLOCK + 1, 7]).unwrap_err();
    assert!(matches!(fault_in(&error), Some(TableFault::Block { .. })));
}

#[test]
fn a_table_s_iterator_yields_what_its_callback_gets() {
    let (table, _folder) = new_table(LIMIT);
    let mut rng = seeded();
    for only in [None, Some(Only::Primes), Some(Only::Pseudoprimes), Some(Only::FullPeriod)] {
        let start = rng.random_range(1..LIMIT);
        for range in [0..=LIMIT, BLOCK - 1..=BLOCK, start..=rng.random_range(start..LIMIT)] {
            let found: Result<Vec<u64>, _> = table.iter(range.clone(), only).unwrap().collect();
            assert!(found.unwrap() == listed(&table, range, only));
        }
    }
    assert!(matches!(
        table.iter(1..=LIMIT + 1, None).err(),
        Some(Error::Table(TableError::PastTable { .. }))
    ));
}

#[test]
fn iterators_meet_damage_where_it_is() {
    let table = damaged_at(4096);
    let before_damage = table.iter(1..=LIMIT, None).unwrap().map_while(Result::ok);
    assert!(before_damage.eq((1..BLOCK).filter(|&n| oracle::is_jimmy(n))));
    assert_eq!(table.iter(1..=LIMIT, None).unwrap().filter(Result::is_err).count(), 1);
    let differences = table.differences(1..=LIMIT, Run::default()).unwrap();
    assert_eq!(Vec::from_iter(differences.map(|found| found.unwrap().number)), [BLOCK + 7]);
}

#[test]
fn the_won_decks_come_one_at_a_time() {
    for game in [Game::Classic, Game::Modular, Game::Hlm] {
        let pack = Pack::new(4, 2).unwrap();
        let count = Count::new(Goal::won(game, pack), None).unwrap();
        let count = count.solve(None, Run::default()).unwrap().total();
        assert_eq!(mousetrap::won_decks(game, pack).unwrap().count() as u128, count);
    }
    let mut vast = mousetrap::won_decks(Game::Classic, Pack::new(17, 1).unwrap()).unwrap();
    assert!(mousetrap::play(Game::Classic, &vast.next().unwrap()).unwrap().won);
}

/// Most of these jobs would take hours if they did not stop.
#[test]
fn every_long_job_stops_even_if_told_only_once() {
    let ((table, folder), game) = (new_table(100 * BLOCK), Game::Classic);
    let (whole, pack) = (1..=table.limit(), |ranks| Pack::new(ranks, 1).unwrap());
    let bases = Bases::new(&[2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]).unwrap();
    let endless = || std::io::repeat(b'\n');
    type Call<'a> = &'a dyn Fn(Run<'_>) -> jimmy::Result<()>;
    let jobs: [Call<'_>; 10] = [
        &|run| generate(table.path(), 100_000_000_000, run).map(drop),
        &|run| table.diff(whole.clone(), run, |_| Ok(())).map(drop),
        &|run| table.list(whole.clone(), None, run, |_| Ok(())).map(drop),
        &|run| table.verify(run).map(drop),
        &|run| jimmy::judge::answer(None, endless(), std::io::sink(), run).map(drop),
        &|run| pseudoprime::Search::new(1..=1 << 48).run(run).map(drop),
        &|run| pseudoprime::first_failure(&bases, u64::MAX, run).map(drop),
        &|run| Count::new(Goal::won(game, pack(17)), None)?.solve(None, run).map(drop),
        &|run| Count::distribution(game, pack(16), By::Reforms, None)?.solve(None, run).map(drop),
        &|run| mousetrap::sample(game, pack(13), 1 << 49, 0, run).map(drop),
    ];
    for (index, job) in jobs.into_iter().enumerate() {
        let asked = AtomicU32::new(0);
        let outcome = Run::default().until(|| asked.fetch_add(1, Relaxed) == 1, job);
        assert!(matches!(outcome, Err(Error::Stopped)), "job {index}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(Table::open(table.path()).unwrap().info(), table.info());

    let finished = Run::default().until(|| false, |run| pseudoprime::Search::new(1..=600).run(run));
    assert_eq!(finished.unwrap(), [341, 561]);
}
