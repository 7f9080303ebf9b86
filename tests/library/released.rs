//! The API of the first release, as a program written against it uses it. Signatures, paths,
//! fields, traits and exhaustive matches are spelled out, so that a break fails to compile.

#![allow(clippy::type_complexity, reason = "the signatures are the point")]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::{ControlFlow, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jimmy::mousetrap::{self, Best, By, Deck, Distribution, Event, Fate, Game, Key, Pack, Play};
use jimmy::pseudoprime::{self, Pseudoprime};
use jimmy::shuffle::{self, Shuffle};
use jimmy::table::{self, DiffReport, Difference, Info, Only, Table};
use jimmy::{Backend, Error, Explanation, NumberFault, Reason, Result, Run, Shard, TableFault};

use crate::new_table;

macro_rules! implement {
    ($($kind:ty),+ => $bounds:tt) => {$( implement!(@one $kind => $bounds); )+};
    (@one $kind:ty => ($($bound:tt)+)) => {
        const _: fn() = || {
            fn check<T: $($bound)+>() {}
            check::<$kind>();
        };
    };
}

implement!(Game, By, Only, Key, Pack, Deck, Pseudoprime, pseudoprime::Kind, shuffle::Kind
    => (Copy + Debug + Eq + Hash + Send + Sync));
implement!(Shard, Shuffle, Info, Difference, Best, Event, Fate, TableFault, NumberFault
    => (Copy + Debug + Eq + Send + Sync));
implement!(Explanation, Reason, DiffReport, Distribution, Play, mousetrap::Sample
    => (Clone + Debug + Eq + Send + Sync));
implement!(Key, Pack, Deck, Pseudoprime => (Ord));
implement!(Game, DiffReport, Distribution, pseudoprime::Kind, shuffle::Kind => (Default));
implement!(Run<'static>, Backend => (Copy + Debug + Default + Send + Sync));
implement!(Backend, Deck => (Display + FromStr<Err = Error>));
implement!(Key => (Display));
implement!(Table => (Debug + Send + Sync + UnwindSafe + RefUnwindSafe));
implement!(Error, TableFault, NumberFault => (std::error::Error + Send + Sync + 'static));
#[cfg(feature = "cli")]
implement!(Game, By, Only, pseudoprime::Kind, shuffle::Kind => (clap::ValueEnum));

const _: fn(u64) -> bool = jimmy::is_jimmy;
const _: fn(u64, u64) -> Result<Vec<u64>> = jimmy::cases;
const _: fn(u64) -> Result<Explanation> = jimmy::explain;
const _: [fn(Option<&Table>, u64) -> Result<Option<u64>>; 2] = [jimmy::next, jimmy::prev];
const _: fn(u32, u32) -> Result<Shard, Error> = Shard::new;
const _: [fn(Shard) -> u32; 2] = [Shard::index, Shard::count];
const _: fn(Option<&Table>, io::Empty, io::Sink, Run<'_>) -> Result<()> = jimmy::judge::answer;
const _: fn(PathBuf, u64, Run<'_>) -> Result<Info> = table::generate;
const _: fn(String) -> Result<Table> = Table::open;
const _: fn(&Table) -> &Path = Table::path;
const _: fn(&Table, u64) -> Result<bool> = Table::contains;
const _: fn(&Table, u64) -> Result<u64> = Table::nth;
const _: fn(&Table, Run<'_>) -> Vec<TableFault> = Table::verify;
const _: fn(&Table, RangeInclusive<u64>, Option<Only>, Run<'_>) -> Result<u64> = Table::count;
const _: fn(RangeInclusive<u64>, Run<'_>) -> Vec<u64> = pseudoprime::between;
const _: fn(RangeInclusive<u64>, Shard, Run<'_>) -> Vec<u64> = pseudoprime::in_shard;
const _: fn(u64, u64, u64) -> Result<Vec<shuffle::Kind>> = shuffle::route;
const _: fn(Shuffle, u64, i128) -> Result<u64> = Shuffle::position;
const _: fn(Shuffle, Option<i128>) -> Result<String> = Shuffle::svg;
const _: fn(Game, Pack) -> Best = mousetrap::best;
const _: fn(Game, &Deck) -> Option<Deck> = mousetrap::reform;
const _: fn(Game, &Deck, u64) -> Fate = mousetrap::follow;
const _: fn(Game, &Deck, fn(&Deck) -> ControlFlow<()>) -> Result<()> = mousetrap::unreform;
const _: fn(Game, Pack, fn(&Deck) -> io::Result<()>) -> Result<()> = mousetrap::list;
const _: fn(Game, Pack, Shard, Run<'_>) -> Result<u64> = mousetrap::count;
const _: fn(Game, Pack, By, Shard, Run<'_>) -> Result<Distribution> = mousetrap::distribution;
const _: fn(Game, Pack, u64, u64, Run<'_>) -> Result<mousetrap::Sample> = mousetrap::sample;
const _: [fn(Pack) -> usize; 3] = [Pack::ranks, Pack::suits, Pack::cards];

#[test]
fn the_table_s_types_keep_their_fields() -> Result<()> {
    assert_eq!((table::DEFAULT_LIMIT, table::MAX_LIMIT), (2_000_000_000u64, 10u64.pow(12)));
    let (table, _folder) = new_table(1000);
    let Info { version, limit, bytes, jimmy_numbers, primes, pseudoprimes, .. } = table.info();
    assert_eq!((version, limit, bytes), (1u32, table.limit(), 4178u64));
    assert_eq!([jimmy_numbers, primes, pseudoprimes], [172u64, 168, 3]);

    let run = Run::default().with_backend(Backend::PORTABLE).with_progress(&|_: f64| {});
    let each = |Difference { number, in_table, .. }| panic!("{number} {in_table}");
    let DiffReport { compared, jimmy_numbers, differences, damaged, .. } =
        table.diff(1..=10, run, each)?;
    assert_eq!(([compared, jimmy_numbers, differences], damaged), ([10u64, 5, 0], vec![]));
    let mut text = Vec::new();
    table.write_list(1..=6, Some(Only::Primes), run, &mut text)?;
    table.list(1..=6, Some(Only::FullPeriod), run, |numbers: &[u64]| {
        text.extend(numbers.iter().map(|&n| b'0' + n as u8));
        Ok(())
    })?;
    assert_eq!(text, b"2\n3\n5\n35");
    Ok(())
}

#[test]
fn the_closed_enums_keep_their_variants() -> Result<()> {
    let Explanation { is_jimmy, reason, factors, order, .. } = jimmy::explain(2047)?;
    let kinds = match reason {
        Reason::Pseudoprime(kinds) => kinds,
        Reason::One | Reason::Prime | Reason::Even | Reason::Residue(0u64..) => vec![],
    };
    assert_eq!((is_jimmy, factors, order), (true, vec![23u64, 89], 11u64));
    let pseudoprime = Pseudoprime::new(2047).unwrap();
    assert!(pseudoprime.kinds() == kinds && !pseudoprime.is(pseudoprime::Kind::Carmichael));
    assert_eq!(
        Vec::from_iter(kinds.into_iter().map(pseudoprime::Kind::name)),
        ["fermat", "euler-jacobi", "strong"]
    );

    let name = match shuffle::Kind::default() {
        kind @ (shuffle::Kind::Jimmy | shuffle::Kind::In | shuffle::Kind::Out) => kind.name(),
    };
    assert_eq!(name, "jimmy");

    let (deck, mut counted) = (Deck::new(&[2, 1, 1, 2])?, Vec::<(u8, u8)>::new());
    let Play { won, hits, score, .. } = mousetrap::trace(Game::Hlm, &deck, |event| match event {
        Event::Count { count, card } => counted.push((count, card)),
        Event::Discard => counted.clear(),
    });
    assert_eq!((won, hits, score, counted), (false, vec![1u8], 1u32, vec![(1, 1), (1, 2)]));
    let steps: u64 = match mousetrap::follow(Game::Classic, &"4 2 1 3".parse()?, 9) {
        Fate::Lost { reforms, last } => reforms + last.cards().len() as u64,
        Fate::Cycle { preperiod, length } => preperiod + length,
        Fate::Unknown => 0,
    };
    assert_eq!(steps, 6);
    Ok(())
}

#[test]
fn the_games_results_keep_their_fields() -> Result<()> {
    let (game, pack, run) = (Game::default(), Pack::new(4, 1)?, Run::default());
    let Distribution { rows, longest, .. } =
        mousetrap::distribution(game, pack, By::Reforms, Shard::WHOLE, run)?
            .merge(Distribution::default());
    let (rows, longest): (BTreeMap<Key, u128>, Option<(u64, Deck)>) = (rows, longest);
    let number = |key: Key| match key {
        Key::Number(number) => number,
        Key::Pair(0u8.., 0u8..) | Key::Endless => 0u64,
    };
    assert_eq!(Vec::from_iter(rows.into_keys().map(number)), [1, 2]);
    assert_eq!(longest.map(|(length, deck)| (length, deck.pack())), Some((2, pack)));

    let Best { deck, score, bound, proved, .. } = mousetrap::best(game, pack);
    assert_eq!((mousetrap::play(game, &deck).score, bound, proved), (score, 10u32, true));
    let sample = mousetrap::sample(game, pack, 1000, 3, run)?;
    let (low, high): (f64, f64) = sample.interval();
    assert!(low < sample.chance() && sample.chance() < high && sample.mean_score() > 1.0);
    assert_eq!((sample.trials, sample.scores[10], sample.best_score), (1000u64, sample.wins, 10));
    assert_eq!((sample.best_deck.pack(), mousetrap::MAX_CARDS), (pack, 120usize));
    Ok(())
}

#[test]
fn errors_and_faults_can_be_built_and_printed() {
    use NumberFault::*;
    let (path, cause) = (|| PathBuf::from("t"), || io::Error::other("cause"));
    let mut errors = vec![
        Error::OutOfRange { what: "it", value: 0, allowed: 1..=2 },
        Error::Backend { name: "mmx".into(), available: vec!["portable".into()] },
        Error::File { action: "read", path: path(), source: cause() },
        Error::MissingTable { path: path() },
        Error::PastLastIndex { path: path(), held: 1, index: 2, needed: 3 },
        Error::PastTable { path: path(), limit: 1, needed: 2 },
        Error::BadCard("x".into()),
        Error::UnevenDeck { ranks: 2, suits: 1, missing: vec![1], extra: vec![2] },
        Error::TooLarge("too large".into()),
        Error::Input(cause()),
        Error::Output(cause()),
    ];
    let table_faults = [
        TableFault::Empty,
        TableFault::Foreign,
        TableFault::NewerVersion { found: 2, supported: 1 },
        TableFault::Truncated { found: 1, expected: 2 },
        TableFault::Overlong { found: 2, expected: 1 },
        TableFault::Header,
        TableFault::Block { index: 0, first: 1, last: 2 },
    ];
    errors.extend(table_faults.map(|fault| Error::BadTable { path: path(), limit: None, fault }));
    errors.extend(
        [NotANumber, Zero, Negative, DecimalPoint, Comma, TooLarge, TooLong]
            .map(|fault| Error::BadNumber { line: 1, text: "x".into(), fault }),
    );
    let messages = std::collections::BTreeSet::from_iter(errors.iter().map(Error::to_string));
    assert_eq!(messages.len(), errors.len());
}
