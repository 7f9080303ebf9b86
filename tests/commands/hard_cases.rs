//! `jimmy cases`: the numbers that a seed gives, the memory that they take, and whether the cases of
//! `--max` catch the wrong primality tests that people write.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::Sandbox;

/// Miller-Rabin to these bases is right below 2^64.
const PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// Jim Sinclair's bases, which are also right below 2^64.
const SINCLAIR: [u64; 7] = [2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];

/// Computes a * b modulo n, rightly or wrongly.
type Product = fn(u64, u64, u64) -> u64;

fn exact(a: u64, b: u64, n: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(n)) as u64
}

fn power(base: u64, exponent: u64, n: u64, mul: Product) -> u64 {
    (0..64).rev().fold(1, |x, bit| {
        if exponent >> bit & 1 == 1 { mul(mul(x, x, n), base % n, n) } else { mul(x, x, n) }
    })
}

/// One round of Miller-Rabin, which does not skip a base that n divides.
fn strong_test(n: u64, base: u64, mul: Product) -> bool {
    let twos = (n - 1).trailing_zeros();
    let first = power(base, n >> twos, n, mul);
    first == 1
        || std::iter::successors(Some(first), |&x| Some(mul(x, x, n)))
            .take(twos as usize)
            .any(|x| x == n - 1)
}

/// Miller-Rabin for an odd n above 1. A base that n divides is skipped.
pub fn miller_rabin(n: u64, bases: &[u64]) -> bool {
    bases.iter().all(|&base| base % n == 0 || strong_test(n, base, exact))
}

/// The numbers that `jimmy cases` prints for the contest problem.
fn cases(flags: &str) -> Vec<u64> {
    let printed = Sandbox::new().stdout(&format!("jimmy cases {flags}"));
    printed.strip_suffix("-1\n").unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// Whether `test` is wrong on one of the cases that are odd and above 1.
fn catches(cases: &[u64], mut test: impl FnMut(u64) -> bool) -> bool {
    cases.iter().any(|&n| n > 1 && n % 2 == 1 && test(n) != miller_rabin(n, &PRIMES))
}

/// The first checksum is that of version 1.0.0. The others pin the order of the cases, which must be the
/// same on every machine.
#[test]
#[cfg(unix)]
fn a_seed_gives_the_same_cases_on_every_machine() {
    let sandbox = Sandbox::new();
    for (flags, checksum) in [
        ("--count 40 --seed 3", "350784200 369"),
        ("--max 1e9 --count 3000 --seed 3", "3557881385 23103"),
        ("--problem prime --min 2^70 --max 2^72 --count 500 --seed 3", "1565313984 11504"),
        ("--problem factorize --max 1e9 --count 500 --base 31,73", "1414293271 4163"),
    ] {
        let printed = sandbox.shell(&format!("jimmy cases {flags} | cksum")).stdout;
        assert_eq!(printed.trim_end(), checksum, "{flags}");
    }
}

/// The checksum is that of the sorted output of version 1.0.0, whose cases the default check keeps.
#[test]
#[cfg(unix)]
fn the_rounds_hold_the_numbers_of_the_first_release() {
    let cases = "jimmy cases --problem prime --max 2^24 --count 40000 --seed 3";
    assert_eq!(
        Sandbox::new().shell(&format!("{cases} | sort -n | cksum")).stdout,
        "1221944543 289924\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn ten_million_cases_fit_in_400_megabytes() {
    assert_eq!(separators_within_400_megabytes("", r"\n"), "10000001\n");
}

#[test]
#[ignore = "tests ten million numbers for primality"]
#[cfg(target_os = "linux")]
fn ten_million_cases_fit_in_400_megabytes_as_json_and_with_no_number_to_spare() {
    assert_eq!(separators_within_400_megabytes("--min 1 --max 1e7 --json", ","), "9999999\n");
}

/// How often `separator` occurs in the output of `jimmy cases --count 1e7`, under a limit on memory.
#[cfg(target_os = "linux")]
fn separators_within_400_megabytes(flags: &str, separator: &str) -> String {
    let cases = format!("(ulimit -v 409600; jimmy cases --count 1e7 --threads 2 {flags})");
    let finished = Sandbox::new().shell(&format!("{cases} | tr -cd '{separator}' | wc -c"));
    assert_eq!(finished.stderr, "");
    finished.stdout
}

#[test]
fn the_answers_may_go_to_standard_output_if_the_cases_do_not() {
    let sandbox = Sandbox::new();
    let flags = "--problem prime --min 7 --max 7 --output input --answers -";
    assert_eq!(sandbox.stdout(&format!("jimmy cases {flags}")), "Yes\n");
    assert_eq!(sandbox.read("input"), "1\n7\n");
}

#[test]
fn the_cases_are_distinct_in_range_and_seeded() {
    for (max, count, len) in [
        (54, 2000, 1),
        (500, 2000, 447),
        (2054, 2000, 2000),
        (1 << 31, 5, 5),
        (u64::MAX, 9000, 9000),
    ] {
        let found = BTreeSet::from_iter(cases(&format!("--max {max} --count {count}")));
        assert!(found.len() == len && found.iter().all(|n| (54..=max).contains(n)));
    }
    let found = cases("--max 1e12");
    assert!(found == cases("--max 1e12 --threads 1") && found != cases("--max 1e12 --seed 1"));
    assert!(
        [54, 341, 561, 2047, 161_038, 1_194_649, 1_373_653, 12_327_121, 25_326_001]
            .iter()
            .all(|n| found.contains(n))
    );
}

#[test]
fn tests_of_fermat_and_euler_and_random_bases_are_caught() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(10710);
    for max in ["2^32", "2^64-1"] {
        let cases = cases(&format!("--max {max}"));
        assert!(catches(&cases, |n| PRIMES
            .iter()
            .all(|&b| b % n == 0 || power(b, n - 1, n, exact) == 1)));
        assert!(catches(&cases, |n| PRIMES
            .iter()
            .all(|&b| b % n == 0 || [1, n - 1].contains(&power(b, n / 2, n, exact)))));
        for _ in 0..20 {
            let bases: [u64; 3] = rng.random();
            assert!(catches(&cases, |n| miller_rabin(n, &bases)), "{max} {bases:?}");
        }
    }
}

#[test]
fn witness_sets_that_are_too_short_or_wrongly_used_are_caught() {
    let cases = cases("--min 1 --max 2^64-1");
    assert!(!catches(&cases, |n| miller_rabin(n, &SINCLAIR)));
    assert!((1..12).all(|len| catches(&cases, |n| miller_rabin(n, &PRIMES[..len]))));
    for left_out in SINCLAIR {
        assert!(
            catches(&cases, |n| miller_rabin(
                n,
                &SINCLAIR.map(|b| if b == left_out { 0 } else { b })
            )),
            "{left_out}"
        );
    }
    // A short set is used only within one range, which may begin above the set's least failure.
    for (bases, range) in [
        (&[2, 7, 61][..], 0..=4_759_123_141),
        (&[2, 3], 1 << 30..=1 << 32),
        (&[31, 73], 0..=9_080_191),
    ] {
        assert!(
            catches(&cases, |n| miller_rabin(
                n,
                if range.contains(&n) { bases } else { &SINCLAIR }
            )),
            "{bases:?}"
        );
    }
    // From 1000 on, a base that n divides is not skipped.
    assert!(catches(&cases, |n| n < 1000 && miller_rabin(n, &SINCLAIR)
        || SINCLAIR.iter().all(|&b| strong_test(n, b, exact))));
    // A base that is at least n is skipped, where it should be reduced modulo n.
    assert!(catches(&cases, |n| SINCLAIR.iter().all(|&b| b >= n || strong_test(n, b, exact))
        || (n < 400 && miller_rabin(n, &SINCLAIR))));
}

#[test]
fn overflow_and_rounding_are_caught_just_past_where_they_begin() {
    // This one adds and doubles, so it overflows only above 2^63.
    let by_doubling: Product = |a, b, n| {
        (0..64)
            .rev()
            .fold(0, |x: u64, bit| (x.wrapping_mul(2) % n).wrapping_add(a * (b >> bit & 1)) % n)
    };
    // Each way to multiply has a largest number a little above where it begins to fail.
    let products: [(&str, Product); 5] = [
        ("2^17", |a, b, n| u64::from((a * b) as u32) % n),
        ("2^32", |a, b, n| (a.wrapping_mul(b) as i64 % n as i64) as u64),
        ("2^33", |a, b, n| a.wrapping_mul(b) % n),
        ("2^54", |a, b, n| exact(a, b, n) as f64 as u64),
        ("2^64-1", by_doubling),
    ];
    for (max, mul) in products {
        assert!(
            catches(&cases(&format!("--max {max} --count 300")), |n| PRIMES
                .iter()
                .all(|&b| b % n == 0 || strong_test(n, b, mul))),
            "{max}"
        );
    }
}

#[test]
fn failures_of_the_user_s_own_set_are_added() {
    // The second set is Sinclair's with one base mistyped.
    for bases in [
        &[1_234_567, 7_654_321, 99, 100][..],
        &[2, 325, 9375, 28178, 450_775, 9_780_504, 1_795_265_023],
    ] {
        let words = Vec::from_iter(bases.iter().map(u64::to_string)).join(",");
        assert!(
            catches(&cases(&format!("--max 1e17 --count 30 --base {words}")), |n| miller_rabin(
                n, bases
            )),
            "{bases:?}"
        );
    }
}

#[test]
fn a_folder_has_numbered_files_with_no_number_twice_and_a_reason_for_each() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("mine"), "12345\n77777\n12345\n").unwrap();
    let format = "--yes 1 --no 0 --line {case}:{n}:{answer} --no-count --per-run 20";
    let command =
        format!("jimmy cases --problem prime --max 1e6 {format} --include mine --files 3 -o a/b");
    assert_eq!(sandbox.stdout(&command), "");
    assert_eq!(std::fs::read_dir(sandbox.path("a")).unwrap().count(), 1);
    assert_eq!(std::fs::read_dir(sandbox.path("a/b")).unwrap().count(), 7);
    let readme = sandbox.read("a/b/README.txt");
    let mut all = BTreeSet::new();
    for name in ["01", "02", "03"] {
        let mut answers = String::new();
        for (case, n) in (1..).zip(sandbox.read(&format!("a/b/{name}.in")).lines()) {
            let n = n.parse().unwrap();
            answers += &format!("{case}:{n}:{}\n", u8::from(primal::is_prime(n)));
            assert!(all.insert(n) && readme.contains(&format!("\n  {n}: ")));
        }
        assert_eq!(sandbox.read(&format!("a/b/{name}.ans")), answers);
    }
    assert!(all.len() == 60 && all.contains(&77_777));
    assert!(readme.contains("  12345: it is one of your own numbers; it is 3 * 5 * 823"));

    sandbox.refuses(&command, &["is not an empty folder"]);
    assert_eq!(sandbox.read("a/b/README.txt"), readme);
    for (flags, cause) in [
        ("--max 50 --count 20 --files 3 -o c", "the range has only 50"),
        ("--files 2", "--output"),
        ("--files 2 -o c --answers d", "--answers"),
        ("--count 30 --per-run 20", "--files"),
        ("--max 99 --include mine", "12345 is to be included"),
        ("--count 1 --include mine", "raise --count"),
        ("--include -", "holds no number"),
    ] {
        sandbox.refuses(&format!("jimmy cases --problem prime {flags}"), &[cause]);
    }
    assert_eq!(sandbox.files(), ["a", "mine"]);
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_written_whole_leaves_nothing() {
    let sandbox = Sandbox::new();
    let finished =
        sandbox.shell("ulimit -f 2; jimmy cases --max 1e4 --count 50 --files 2 -o tests");
    assert!(
        finished.code == 2 && finished.stderr.contains("cannot write tests"),
        "{}",
        finished.stderr
    );
    assert_eq!(sandbox.files(), [""; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_wrong_program_of_the_user_s_is_killed_or_named() {
    let sandbox = Sandbox::new();
    let script =
        r#"tail -n +2 | factor | awk -v n="$1:" '{ print (NF == 2 || $1 == n) ? "Yes" : "No" }'"#;
    std::fs::write(sandbox.path("my program"), script).unwrap();
    let cases = |more: &str| {
        let kills = r#"--kill "bash 'my program' 1234" --kill 'bash "my program" 1500'"#;
        sandbox.shell(&format!("jimmy cases --problem prime --max 2000 --count 5 {kills} {more}"))
    };
    let finished = cases("");
    let numbers = Vec::from_iter(finished.stdout.lines());
    assert!(finished.code == 0 && numbers.len() == 6, "{}", finished.stderr);
    assert!(numbers.contains(&"1234") && numbers.contains(&"1500"));

    let finished = cases(r#"--kill "bash 'my program' 9999""#);
    assert!(finished.code == 1 && finished.stderr.contains("do not kill bash 'my program' 9999"));
    let finished = cases("--yes true --no false");
    assert!(finished.code == 1 && finished.stderr.contains("would fit with --yes Yes --no No"));
}

#[cfg(unix)]
#[test]
fn a_program_is_killed_just_when_it_works_and_fails_the_finished_tests() {
    let sandbox = Sandbox::new();
    // This program is right, but only on inputs of up to 10,000 numbers, which is all that a check tries.
    let script = r#"read -r count; [ "$count" -le 10000 ] && factor | awk '{ print NF == 2 ? "Yes" : "No" }'"#;
    std::fs::write(sandbox.path("short-array"), script).unwrap();
    let cases = |count: u32, file: &str| {
        let flags = format!("--max 12000 --count {count} --kill 'bash {file}'");
        sandbox.shell(&format!("jimmy cases --problem prime {flags}"))
    };
    assert_eq!(cases(11_000, "short-array").code, 0);
    assert_eq!(cases(100, "short-array").code, 1);

    std::fs::write(sandbox.path("shorter-array"), script.replace("10000", "500")).unwrap();
    assert_eq!(cases(501, "shorter-array").code, 0);

    let finished = cases(100, "misspelt");
    assert_eq!(finished.code, 1);
    assert!(finished.stderr.contains("No such file"), "{}", finished.stderr);
}
