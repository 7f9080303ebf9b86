//! The pseudoprime search, against the published counts and brute force.

use jimmy::job::Job;
use jimmy::primality::{Bases, Kind, Test};
use jimmy::pseudoprime::{Search, first_failure};
use jimmy::{Backend, Error, Run, Shard};
use rand::RngExt;

use crate::sampled::sampled;
use crate::{oracle, seeded, sha256_of_lines};

/// The counts of Fermat, Euler-Jacobi, strong and Carmichael pseudoprimes to base 2. The rows are
/// for 10^3, 10^4 and so on (OEIS A055550 to A055553).
const PUBLISHED: [[usize; 4]; 13] = [
    [3, 1, 0, 1],
    [22, 12, 5, 7],
    [78, 36, 16, 16],
    [245, 114, 46, 43],
    [750, 375, 162, 105],
    [2057, 1071, 488, 255],
    [5597, 2939, 1282, 646],
    [14_884, 7706, 3291, 1547],
    [38_975, 20_417, 8607, 3605],
    [101_629, 53_332, 22_407, 8241],
    [264_239, 139_597, 58_892, 19_279],
    [687_007, 364_217, 156_251, 44_706],
    [1_801_533, 957_111, 419_489, 105_212],
];

/// Checks the published counts up to 10^`exponent`, and returns the Fermat pseudoprimes.
fn check_counts(exponent: u32) -> Vec<u64> {
    let found = Search::new(1..=10u64.pow(exponent)).run(Run::default()).unwrap();
    let count = |kind| found.iter().filter(|&&n| Test::of(kind).is_fooled_by(n.into())).count();
    let counts = [Kind::Fermat, Kind::EulerJacobi, Kind::Strong, Kind::Carmichael].map(count);
    assert_eq!(counts, PUBLISHED[exponent as usize - 3], "10^{exponent}");
    found
}

#[test]
fn the_published_counts_and_checksum_hold() {
    for exponent in 3..=11 {
        check_counts(exponent);
    }
    assert_eq!(
        sha256_of_lines(&check_counts(12)),
        "ba5e06627960ca2e6cc5f08d8845320553c9d3d84bdf5a1a1a0903ecb84fc3db"
    );
}

#[test]
#[ignore = "takes about two minutes on two cores"]
fn the_published_counts_hold_to_10_to_the_15() {
    for exponent in 13..=15 {
        check_counts(exponent);
    }
}

#[test]
fn every_back_end_finds_the_same() {
    let find = |backend| {
        Search::new(1..=10_000_000_000).run(Run::default().with_backend(backend)).unwrap()
    };
    let portable = find(Backend::PORTABLE);
    assert_eq!(portable.len(), 14_884);
    assert!(Backend::available().all(|backend| find(backend) == portable));
}

#[test]
fn windows_match_brute_force() {
    let mut rng = seeded();
    let edges = [1 << 32, 1 << 50, 1 << 52, 1 << 63, u64::MAX - 10_000];
    let pseudoprimes =
        [(1 << 32) + 1, (1 << 53) - 1, 3_825_123_056_546_413_051, 18_446_744_066_047_760_377];
    let random: Vec<u64> =
        (0..30).map(|_| (rng.random::<u64>() >> rng.random_range(1..50)) + 10_000).collect();
    for middle in edges.into_iter().chain(pseudoprimes).chain(random) {
        let window = middle - 10_000..=middle + 10_000;
        let is_composite = |n: u64| jimmy::explain(n).unwrap().factors.len() > 1;
        let expected: Vec<u64> =
            window.clone().filter(|&n| oracle::is_jimmy(n) && is_composite(n)).collect();
        assert!(expected.contains(&middle) || !pseudoprimes.contains(&middle));
        assert_eq!(Search::new(window).run(Run::default()).unwrap(), expected);
    }
}

#[test]
fn the_largest_below_2_to_the_64_is_found_in_a_wide_window() {
    let largest = 18_446_744_066_047_760_377;
    assert_eq!(
        Search::new(largest - 1000..=largest + 100_000_000).run(Run::default()).unwrap(),
        [largest]
    );
}

#[test]
fn ranges_cut_at_random_points_add_up() {
    const STOP: u64 = 20_000_000_000;
    let mut rng = seeded();
    // A search chooses its method by the width of its range, so the parts have many widths.
    let mut cuts = vec![0, STOP];
    for bits in (8..32).step_by(2) {
        let cut = rng.random_range(0..STOP - (1 << 32));
        cuts.extend([cut, cut + (1 << bits)]);
    }
    cuts.sort();
    let parts: Vec<u64> = cuts
        .windows(2)
        .flat_map(|cut| Search::new(cut[0] + 1..=cut[1]).run(Run::default()).unwrap())
        .collect();
    assert!(parts == Search::new(0..=STOP).run(Run::default()).unwrap());
}

#[test]
fn only_pseudoprimes_are_pseudoprimes() {
    assert_eq!(
        (0..1200).filter(|&n| Test::default().is_fooled_by(n)).collect::<Vec<_>>(),
        [341, 561, 645, 1105]
    );
    assert_eq!(jimmy::factorize(1093 * 1093), [1093, 1093]);
}

/// The search for the Fermat pseudoprimes to `bases`, from 1 to `stop`.
fn search(stop: u64, bases: &[u64]) -> Search {
    Search::new(1..=stop).with_test(Test::new(Kind::Fermat, Bases::new(bases).unwrap()))
}

#[test]
fn the_published_counts_of_other_bases_hold() {
    // OEIS A114245, A114247 and A114249, up to 10^3, 10^6, 10^9, 10^10, 10^11 and 10^12.
    for (base, last_exponent, counts) in sampled(
        2,
        [
            (3, 12, &[6, 246, 5804, 15_472, 39_871, 102_839][..]),
            (5, 11, &[5, 248, 5239, 13_837, 36_042]),
            (7, 11, &[6, 234, 4950, 13_070, 33_989]),
        ],
    ) {
        let found = search(10u64.pow(last_exponent), &[base]).run(Run::default()).unwrap();
        for (exponent, &count) in [3, 6, 9, 10, 11, 12].into_iter().zip(counts) {
            assert_eq!(found.partition_point(|&n| n <= 10u64.pow(exponent)), count, "base {base}");
        }
    }
    for (bases, kind, count) in sampled(
        3,
        [
            (&[3][..], Kind::Strong, 24_767),
            (&[2], Kind::EulerJacobi, 53_332),
            (&[2], Kind::Strong, 22_407),
            (&[2], Kind::Carmichael, 8241),
            (&[2, 3], Kind::Fermat, 20_015),
            (&[2, 3, 5, 7], Kind::Fermat, 7469),
            (&[2, 3, 5], Kind::Strong, 101),
        ],
    ) {
        let found = Search::new(1..=10u64.pow(12))
            .with_test(Test::new(kind, Bases::new(bases).unwrap()))
            .run(Run::default())
            .unwrap();
        assert_eq!(found.len(), count, "{kind:?} to {bases:?}");
    }
}

#[test]
fn even_numbers_and_those_below_the_base_count_unless_left_out() {
    assert_eq!(search(300, &[3]).run(Run::default()).unwrap(), [91, 121, 286]);
    assert_eq!(search(300, &[5]).run(Run::default()).unwrap(), [4, 124, 217]);
    assert_eq!(search(300, &[5]).odd_only().run(Run::default()).unwrap(), [217]);
}

#[test]
fn bases_are_checked() {
    let many: Vec<u64> = (2..=66).collect();
    for (bases, cause) in
        [(&[][..], "number of bases"), (&many, "not 65"), (&[3, 1], "not 1"), (&[0], "not 0")]
    {
        assert!(Bases::new(bases).unwrap_err().to_string().contains(cause));
    }
    assert_eq!(Bases::new(&[5, 2, 5]).unwrap().as_slice(), [2, 5]);
    let three = Bases::new(&[3]).unwrap();
    let kinds = [Kind::Fermat, Kind::EulerJacobi, Kind::Strong, Kind::Carmichael];
    let firsts =
        kinds.map(|kind| (0..).find(|&n| Test::new(kind, three.clone()).is_fooled_by(n)).unwrap());
    assert_eq!(firsts, [91, 121, 121, 1105]);
}

#[test]
fn a_wide_window_is_searched_by_its_primes() {
    // The window is too wide for a test of every number, and too far out for a search from zero.
    let middle = 341_550_071_728_321;
    let window = middle - 3_000_000..=middle + 3_000_000;
    let test = Test::new(Kind::Fermat, Bases::new(&[3]).unwrap());
    let expected: Vec<u64> = window.clone().filter(|&n| test.is_fooled_by(n.into())).collect();
    assert!(expected.contains(&middle));
    assert_eq!(Search::new(window).with_test(test).run(Run::default()).unwrap(), expected);
}

#[test]
fn shards_of_searches_from_zero_past_2_to_the_50_find_true_pseudoprimes() {
    for (stop, base, index) in
        [(16_324_688_621_065_124_169, 2, 999_999), (1 << 53, 3, 5000), (u64::MAX, 6, 700_000)]
    {
        let shard = Shard::new(index, 1_000_000).unwrap();
        let mut file = Vec::new();
        search(stop, &[base]).write_shard(shard, None, &mut file, Run::default()).unwrap();
        // The third line of a shard file is its result.
        let list = file.split(|&byte| byte == b'\n').nth(2).unwrap();
        let found: Vec<String> = serde_json::from_slice(list).unwrap();
        let found = Vec::from_iter(found.iter().map(|n| n.parse::<u64>().unwrap()));
        assert!(found.iter().any(|&n| n > 1 << 50), "{stop}");
        let test = Test::new(Kind::Fermat, Bases::new(&[base]).unwrap());
        let big = |n| num_bigint::BigUint::from(n);
        for n in found {
            assert!(n <= stop && test.is_fooled_by(n.into()));
            assert_eq!(big(base).modpow(&big(n - 1), &big(n)), big(1));
        }
    }
}

const LUCAS_KINDS: [Kind; 4] =
    [Kind::Lucas, Kind::StrongLucas, Kind::ExtraStrongLucas, Kind::Fibonacci];

/// The counts of the `LUCAS_KINDS` up to 10^9, 10^10, ..., which Dana Jacobsen found by testing every number.
const PUBLISHED_LUCAS: [[usize; 4]; 5] = [
    [5485, 1415, 943, 4152],
    [15_352, 3622, 2346, 11_049],
    [42_505, 9714, 6235, 29_334],
    [116_928, 25_542, 16_231, 77_188],
    [319_687, 67_045, 42_547, 202_161],
];

/// Checks the published counts of each Lucas kind, from 10^9 up to 10^`last_exponent`.
fn check_lucas_counts(last_exponent: u32) {
    for (column, kind) in LUCAS_KINDS.into_iter().enumerate() {
        let found = Search::new(1..=10u64.pow(last_exponent))
            .with_test(Test::of(kind))
            .run(Run::default())
            .unwrap();
        for (exponent, row) in (9..=last_exponent).zip(PUBLISHED_LUCAS) {
            let count = found.partition_point(|&n| n <= 10u64.pow(exponent));
            assert_eq!(count, row[column], "{kind:?} to 10^{exponent}");
        }
    }
}

#[test]
fn the_published_lucas_counts_hold() {
    check_lucas_counts(10);
}

#[test]
#[ignore = "takes about two minutes on two cores"]
fn the_published_lucas_counts_hold_to_10_to_the_13() {
    check_lucas_counts(13);
}

#[test]
fn lucas_windows_match_the_test_of_every_number() {
    // Each window lies around a product of twin primes of `bits` bits, since such products often pass.
    // The last window is so narrow that the search tests every number too.
    for (bits, reach) in [(20, 200_000), (25, 100_000), (31, 2000)] {
        let is_prime = |n: u64| jimmy::Primality::of(n.into()).is_prime();
        let twins = (1u64 << bits..).filter(|&p| is_prime(p) && is_prime(p + 2));
        let products = Vec::from_iter(twins.take(400).map(|p| p * (p + 2)));
        for kind in LUCAS_KINDS {
            let test = Test::of(kind);
            let fools = |&n: &u64| test.is_fooled_by(n.into());
            let middle = products.iter().copied().find(fools).unwrap_or(u64::MAX - reach);
            let window = middle - reach..=middle + reach;
            let expected = Vec::from_iter(window.clone().filter(fools));
            assert!(!expected.is_empty() || kind != Kind::Lucas);
            assert_eq!(
                Search::new(window).with_test(Test::of(kind)).run(Run::default()).unwrap(),
                expected
            );
        }
    }
}

#[test]
fn the_first_few_are_the_start_of_the_whole_list() {
    for (range, kind) in
        [(1..=3_000_000_000, Kind::Strong), (500_000_000..=900_000_000, Kind::Fibonacci)]
    {
        let search = Search::new(range).with_test(Test::of(kind));
        let all = search.run(Run::default()).unwrap();
        for count in [0, 1, 200, all.len(), all.len() + 1] {
            assert_eq!(
                search.first(count as u64, Run::default()).unwrap(),
                all[..count.min(all.len())]
            );
        }
    }
}

#[test]
fn only_a_program_skips_a_base_that_the_number_divides() {
    let test = Test::strong(Bases::new(&[15]).unwrap());
    assert!(!test.passes(5) && !test.is_fooled_by(15));
    assert_eq!(Vec::from_iter((0..200).filter(|&n| test.is_fooled_skipping_bases(n))), [15]);
}

#[test]
fn a_stopped_search_is_an_error_and_no_answer() {
    let outcome = Run::default().until(
        || true,
        |run| {
            let search = Search::new(400..=1000);
            let bases = Bases::default();
            assert!(matches!(search.run(run), Err(Error::Stopped)));
            assert!(matches!(search.first(1, run), Err(Error::Stopped)));
            assert!(matches!(search.may_skip_terms(run), Err(Error::Stopped)));
            assert!(matches!(first_failure(&bases, 1000, run), Err(Error::Stopped)));
            Ok(())
        },
    );
    assert!(matches!(outcome, Err(Error::Stopped)));
}
