//! The entries that the commands call, as a program of one's own would call them.

use std::sync::Mutex;

use jimmy::check::{Check, Fault, Problem};
use jimmy::error::JobError;
use jimmy::job::Job;
use jimmy::primality::{Bases, Kind, Test};
use jimmy::pseudoprime::{Counts, Format, Grouping, Search, Witness, filter};
use jimmy::table::Only;
use jimmy::{Cases, Error, Notice, Numbers, Run};

use crate::oracle::{self, pow_mod};

const KINDS: [Kind; 4] = [Kind::Fermat, Kind::EulerJacobi, Kind::Strong, Kind::Carmichael];

/// Each test as its definition reads, for an odd n above 1.
fn passes_by_definition(kind: Kind, n: u64, base: u64) -> bool {
    let fermat = |base| pow_mod(base, n - 1, n) == 1;
    let primes = || jimmy::factorize(n).into_iter();
    let twos = (n - 1).trailing_zeros();
    fermat(base)
        && match kind {
            Kind::EulerJacobi => {
                let non_squares = primes().filter(|&p| pow_mod(base, p / 2, p) != 1).count();
                pow_mod(base, n / 2, n) == if non_squares % 2 == 0 { 1 } else { n - 1 }
            }
            Kind::Strong => {
                pow_mod(base, n >> twos, n) == 1
                    || (1..=twos).any(|r| pow_mod(base, (n - 1) >> r, n) == n - 1)
            }
            Kind::Carmichael => (2..n).filter(|b| primes().all(|p| b % p != 0)).all(fermat),
            _ => true,
        }
}

#[test]
fn a_test_passes_what_its_definition_does_and_a_filter_keeps_the_composites() {
    let list = String::from_iter((0..2000).map(|n| format!("{n}\n")));
    for (kind, bases) in KINDS.into_iter().flat_map(|kind| [(kind, [2, 2]), (kind, [7, 15])]) {
        let test = Test::new(kind, Bases::new(&bases).unwrap()).odd_only();
        let passes = |&n: &u64| {
            n > 1 && n % 2 == 1 && bases.iter().all(|&b| passes_by_definition(kind, n, b))
        };
        assert!(
            (0..2000).filter(|&n| test.passes(n.into())).eq((0..2000).filter(passes)),
            "{test:?}"
        );
        let mut kept: Vec<u64> = Vec::new();
        let keep = |batch: &[u128]| {
            kept.extend(batch.iter().map(|&n| n as u64));
            Ok(())
        };
        filter(list.as_bytes(), Format::Plain, &test, Run::default(), keep).unwrap();
        assert!(kept.into_iter().eq((0..2000).filter(passes).filter(|&n| !oracle::is_prime(n))));
    }
}

#[test]
fn a_function_is_checked_as_a_program_is() {
    let (check, run) = (Check::new(Problem::Prime), Run::default());
    let failure = check.function(|n| n > 1 && jimmy::is_jimmy(n), run).unwrap().failure.unwrap();
    assert_eq!((failure.fault, failure.n), (Fault::WrongAnswer, Some(341)));
    assert!(Check::new(Problem::Jimmy).function(oracle::is_jimmy, run).unwrap().failure.is_none());
}

#[test]
fn the_search_for_the_next_pseudoprime_reports_its_progress() {
    let reports = Mutex::new(Vec::new());
    let report = |done| reports.lock().unwrap().push(done);
    let (numbers, run) = (Numbers::new(None, Some(Only::Pseudoprimes)), Run::default());
    let next = numbers.next(10u64.pow(13), run.with_progress(&report)).unwrap().unwrap();
    assert_eq!(Search::new(10u64.pow(13)..=next).run(run).unwrap(), [next]);
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() > 100 && reports.iter().all(|done| (0.0..1.0).contains(done)));
    assert!(reports.iter().any(|&done| done > 0.05));
}

#[test]
fn a_witness_search_tells_how_far_the_set_is_proved() {
    let stages = Mutex::new(Vec::new());
    let listen = |notice: Notice<'_>| {
        if let Notice::Proved { up_to, failure, .. } = notice {
            stages.lock().unwrap().push((up_to, failure));
        }
    };
    let witness = Witness::least(Bases::new(&[2, 7, 61]).unwrap(), u64::MAX);
    witness.solve(None, Run::default().with_notices(&listen)).unwrap();
    let stages = stages.into_inner().unwrap();
    assert!(stages.is_sorted() && stages.last() == Some(&(1 << 26, Some(4_759_123_141))));
}

#[test]
fn odd_arguments_are_answered_or_refused() {
    let (run, max) = (Run::default(), u64::MAX);
    let empty = std::ops::RangeInclusive::new(9, 8);
    for (problem, least) in [(Problem::Prime, 0), (Problem::Jimmy, 1), (Problem::Factorize, 1)] {
        for range in [least..=least, least..=3, u128::from(max - 3)..=max.into()] {
            let mut cases = Cases::new(problem);
            cases.min = Some(*range.start());
            cases.max = Some(*range.end());
            let batches = cases.batches(run).unwrap().flat_map(Result::unwrap);
            let mut numbers = Vec::from_iter(batches.map(|case| case.n));
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(range));
        }
    }
    for only in [None, Some(Only::Primes), Some(Only::Pseudoprimes), Some(Only::FullPeriod)] {
        let numbers = Numbers::new(None, only);
        assert_eq!(
            numbers.count(empty.clone(), run).unwrap() + numbers.count(0..=0, run).unwrap(),
            0
        );
        assert_eq!((numbers.prev(0, run).unwrap(), numbers.next(max, run).unwrap()), (None, None));
    }
    let (mut text, mut counts) = (Vec::new(), Counts::new(Grouping::Bits));
    for format in [Format::Annotated, Format::Jsonl, Format::Bfile] {
        format.write(&[0, 1, 2, max], &Bases::default(), max, &mut text).unwrap();
    }
    assert!(text.ends_with(b"18446744073709551618 18446744073709551615\n"));
    counts.add(&[0, 1, 2, max]).unwrap();
    assert_eq!(counts.rows(None).last(), Some(&jimmy::pseudoprime::CountRow { key: 64, count: 4 }));
    assert!(matches!(Search::merge(&[] as &[&str]), Err(Error::Job(JobError::CannotMerge { .. }))));
}

#[test]
fn a_test_set_names_the_first_line_that_is_wrong() {
    use jimmy::check::{FormatOptions, TestSet};
    for problem in [Problem::Jimmy, Problem::Prime, Problem::Factorize] {
        let mut cases = Cases::new(problem);
        cases.count = Some(40);
        cases.max = Some(1 << 20);
        let set = TestSet::new(&cases, &FormatOptions::default(), Run::default()).unwrap();
        let mut answers = Vec::new();
        set.write_answers(&mut answers).unwrap();
        let right = String::from_utf8(answers).unwrap();
        let mark = |output: &str| set.mark(output).map(|(line, it)| (line, it.fault, it.n));
        assert_eq!(mark(&format!("\u{feff}{}", right.replace('\n', " \r\n\n"))), None);
        assert_eq!(mark(&right.replace('\n', "\r")), None);
        let first = set.numbers().next();
        let last = set.numbers().next_back();
        assert_eq!(mark(&format!("\r\n?{right}")), Some((2, Fault::WrongAnswer, first)));
        let without_last = right.trim_end().rsplit_once('\n').unwrap().0;
        assert_eq!(mark(without_last), Some((40, Fault::MissingOutput, last)));
        assert_eq!(mark(&format!("{right}more")), Some((41, Fault::ExtraOutput, None)));
        // After a skipped answer, the first line that differs may belong to any number.
        let (_, fault, n) = mark(right.split_once('\n').unwrap().1).unwrap();
        assert_eq!((fault, n), (Fault::MissingOutput, None));

        let numbered = (1..).zip(right.lines()).map(|(case, line)| format!("#{case}: {line}\n"));
        let hint = set.mark(&String::from_iter(numbered)).unwrap().1.hint.unwrap();
        assert_eq!(hint.to_string(), r##"its output would fit with the line "#{case}: {answer}""##);
    }
}
