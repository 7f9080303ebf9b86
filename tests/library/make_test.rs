//! `make_test::Request`: its limits, its refusals, its checkpoints and given lists.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{LazyLock, OnceLock};

use jimmy::error::{JobError, MakeTestError};
use jimmy::make_test::{AskedLimits, Language, ProvedTest, Request, Style};
use jimmy::pseudoprime::{Format, Search};
use jimmy::{Backend, Choice, Error, ErrorKind, Run};

use crate::{on_threads, sha256_of_lines};

fn made(request: Request) -> ProvedTest {
    request.make(None, Run::default()).unwrap()
}

fn request(max: u64, tests: u32, bytes: u64) -> Request {
    Request::new(max).with_tests(tests).with_bytes(bytes)
}

/// The requests that a refusal names in place of the one that was asked.
fn nearest(error: &Error) -> &[AskedLimits] {
    match error {
        Error::MakeTest(MakeTestError::Unmet { nearest, .. }) => nearest,
        _ => &[],
    }
}

#[test]
fn the_published_sizes_are_met() {
    for (max, tests, published_bytes) in [
        (1 << 32, 1, 448),
        (1 << 32, 2, 16),
        (1 << 49, 2, 5 << 10),
        (1 << 53, 2, 16 << 10),
        (u64::MAX, 3, 24_000),
        (u64::MAX, 4, 2750),
        (u64::MAX, 5, 319),
    ] {
        let request = request(max, tests, published_bytes);
        assert!(!request.is_long().unwrap(), "{max}");
        let test = made(request);
        assert_eq!((test.max(), test.tests()), (max, tests));
        assert!(test.table_bytes() <= published_bytes);
    }
}

#[test]
fn a_range_alone_gets_the_fewest_tests_within_4_kib() {
    for (max, tests) in [
        (0, 1),
        (121, 1),
        (1 << 20, 1),
        (1 << 32, 1),
        (1 << 36, 2),
        (1 << 50, 2),
        (1 << 53, 3),
        (u64::MAX, 4),
    ] {
        let test = made(Request::new(max));
        assert_eq!((test.max(), test.tests()), (max, tests));
        assert!(test.table_bytes() <= 4096);
    }
    assert!(!Request::new(1_200_000_000_000_000).with_tests(2).is_long().unwrap());
    assert!(made(Request::new(1 << 53).with_tests(2)).table_bytes() > 4096);
}

#[test]
fn the_short_path_s_table_is_counted_and_is_left_out_where_it_would_not_fit() {
    let three_tests = Request::new(u64::MAX).with_tests(3);
    for (request, bytes) in [
        (three_tests, 21_504 + 440),
        (three_tests.with_bytes(21_504 + 440), 21_504 + 440),
        (three_tests.with_bytes(21_504 + 439), 21_504),
        (Request::new(u64::MAX), 2304 + 440),
        (Request::new(u64::MAX).with_bytes(0), 0),
        (Request::new(1 << 32), 440),
    ] {
        let test = made(request);
        assert_eq!(test.table_bytes(), bytes);
        let has_short_path = bytes > 440 && bytes != 21_504;
        assert_eq!(test.code(Language::C).contains("short path"), has_short_path);
    }
    let short = made(three_tests).written(&Style::from(Language::C).with_short(true)).unwrap();
    assert_eq!(short.table_bytes, 21_504);
    assert!(!made(Request::new(1 << 33).fresh()).code(Language::C).contains("short path"));
}

#[test]
fn the_default_code_names_every_base_and_fits_a_judge_s_limit() {
    let test = made(Request::new(u64::MAX));
    for language in Language::all() {
        let code = test.code(language);
        let comment = code.replace("\n// ", " ").replace("\n# ", " ");
        for part in ["the bases 2, 15, 52 and a base from", env!("CARGO_PKG_VERSION"), "freely"] {
            assert!(comment.contains(part), "{part}");
        }
        assert!(code.len() < 32_000, "{}", code.len());
    }
}

#[test]
fn no_macro_or_helper_of_the_c_can_name_the_function() {
    let test = made(Request::new(u64::MAX));
    let style = Style::from(Language::C);
    let mut names = Vec::new();
    for style in [style.clone(), style.with_verifier(true).unwrap()] {
        for line in test.written(&style).unwrap().code.lines() {
            if (line.starts_with("#define ") || line.starts_with("static "))
                && let Some((before, _)) = line.split_once('(')
            {
                names.extend(before.split_whitespace().last().map(str::to_owned));
            }
        }
    }
    names.retain(|name| !name.starts_with("is_prime"));
    assert!(names.len() > 10, "{names:?}");
    names.retain(|name| Style::from(Language::C).with_name(name).is_ok());
    assert!(names.is_empty(), "{names:?}");
}

#[test]
fn the_library_s_own_test_is_the_one_that_is_written() {
    let written = made(Request::new(u64::MAX).with_tests(3)).code(Language::Rust);
    assert!(
        written == include_str!("../../src/fast_prime/written.rs"),
        "src/fast_prime/written.rs is out of date: write it again with the command in its first lines"
    );
}

#[test]
fn a_request_is_met_or_names_nearer_ones_that_are() {
    let mut refused = 0;
    let mut met = Vec::new();
    let mut suggested = Vec::new();
    for max in [2046, 2047, 30_000, 1 << 18, 1 << 20] {
        for (tests, bytes) in [(1, 0), (1, 3), (1, 12), (1, 64), (2, 0), (3, 0)] {
            let asked = AskedLimits { max, tests: Some(tests), bytes: Some(bytes) };
            match Request::from(asked).fresh().make(None, Run::default()) {
                Ok(test) => {
                    assert!(test.tests() <= tests && test.table_bytes() <= bytes);
                    met.push(asked);
                }
                Err(error) => {
                    assert!(!nearest(&error).is_empty(), "{error}");
                    suggested.extend_from_slice(nearest(&error));
                    refused += 1;
                }
            }
        }
    }
    // Many refusals name the same request, and some of those take thousands of searches.
    for nearer in suggested {
        if !met.contains(&nearer) {
            made(Request::from(nearer).fresh());
            met.push(nearer);
        }
    }
    assert!((4..15).contains(&refused), "{refused}");
}

#[test]
fn what_is_out_of_reach_is_refused_before_any_search() {
    for (request, why) in [
        (request(u64::MAX, 2, 1 << 20), "would take days"),
        (request(1 << 60, 1, 1 << 40), "is out of reach"),
        (request(1 << 50, 2, 100), "is out of reach"),
        (request(u64::MAX, 4, 0), "is out of reach"),
        (request(1000, 0, 0), "must be from 1 to 16"),
    ] {
        let error = request.is_long().unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
        for &nearer in nearest(&error) {
            assert!(Request::from(nearer).is_long().is_ok(), "{error}");
        }
    }
}

#[test]
fn a_refusal_names_the_nearest_requests_in_words() {
    let error = request(1 << 40, 2, 64).is_long().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfReach);
    let message = error.to_string();
    let nearest: Vec<&str> = message.lines().skip(1).map(str::trim).collect();
    let expected = [
        "a test to 1099511627776 with 2 strong tests and a table of 172 bytes",
        "a test to 1099511627776 with 3 strong tests and a table of 64 bytes",
        "a test to 68719476736 with 2 strong tests and a table of 64 bytes",
    ];
    assert_eq!(nearest, expected);
}

#[test]
fn the_code_is_the_same_on_every_back_end_and_pool() {
    for request in [request(1 << 22, 1, 32), request(1 << 35, 2, 48), request(1 << 36, 4, 0)] {
        let expected = made(request.fresh()).code(Language::C);
        for (backend, threads) in Backend::available().zip([1, 5, 3]) {
            let make = || request.fresh().make(None, Run::default().with_backend(backend));
            assert_eq!(on_threads(threads, make).unwrap().code(Language::C), expected);
        }
    }
}

/// Runs a long search until it has made some progress. Returns the share of the search that was
/// already done when it began.
fn start_and_stop(long: Request, checkpoint: &Path) -> f64 {
    let first_report = OnceLock::new();
    let has_moved = AtomicBool::new(false);
    let progress = |done: f64| has_moved.store(done > *first_report.get_or_init(|| done), SeqCst);
    let run = Run::default().with_progress(&progress);
    let work = || run.until(|| has_moved.load(SeqCst), |run| long.make(Some(checkpoint), run));
    assert!(matches!(on_threads(1, work), Err(Error::Stopped)));
    *first_report.get().unwrap()
}

#[test]
fn a_long_search_resumes_its_own_checkpoint_and_refuses_another_s() {
    let folder = tempfile::tempdir().unwrap();
    let fresh = |max, tests| request(max, tests, 1 << 16).fresh();
    for (name, long) in [("one", fresh(1 << 35, 1)), ("two", fresh(1 << 46, 2))] {
        let path = folder.path().join(name);
        let first_start = start_and_stop(long, &path);
        let second_start = start_and_stop(long, &path);
        assert!(first_start < second_start, "{first_start} {second_start}");
        let other = fresh(1 << 47, 2).make(Some(&path), Run::default());
        assert!(matches!(other, Err(Error::Job(JobError::BadCheckpoint { .. }))));
    }
}

#[test]
fn the_stored_checkpoint_of_a_single_test_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let first_report = OnceLock::new();
    std::fs::write(&path, include_bytes!("../data/format-2/make-test.checkpoint")).unwrap();
    let progress = |done: f64| _ = first_report.set(done);
    let make = |run: Run<'_>| request(1 << 28, 1, 145).make(Some(&path), run);
    let run = Run::default().with_progress(&progress);
    assert!(run.until(|| first_report.get().is_some(), make).is_err());
    assert!(first_report.get().is_some_and(|&done| done > 0.0));
}

/// The base-2 pseudoprimes up to 2^38.
static PSEUDOPRIMES: LazyLock<Vec<u64>> =
    LazyLock::new(|| Search::new(1..=1 << 38).run(Run::default()).unwrap());

fn from_list(request: Request, list: &[u64]) -> jimmy::Result<ProvedTest> {
    let text: String = list.iter().map(|n| format!("{n}\r\n")).collect();
    request.make_from_list(text.as_bytes(), Format::Plain, Run::default())
}

#[test]
fn a_given_list_makes_the_search_s_own_test_and_is_named_in_it() {
    let list = &*PSEUDOPRIMES;
    let request = request(1 << 37, 2, 1000);
    let given = from_list(request, list).unwrap().code(Language::C);
    let searched = made(request.fresh()).code(Language::C);
    let (comment, body) = given.split_once("#include").unwrap();
    assert!(searched.ends_with(body));
    for part in ["given list", "assumes nothing", &list.len().to_string(), &sha256_of_lines(list)] {
        assert!(comment.contains(part), "{comment}");
    }
    let plain = from_list(Request::new(1 << 37).with_bytes(0), list).unwrap();
    assert_eq!((plain.tests(), plain.table_bytes()), (4, 0));
}

#[test]
fn a_list_that_is_seen_to_be_wrong_is_refused() {
    let list: Vec<u64> = PSEUDOPRIMES.iter().copied().filter(|&n| n <= 1 << 37).collect();
    let without = |lost| Vec::from_iter(list.iter().copied().filter(|&n| n != lost));
    for (request, list, why) in [
        (Request::new(1 << 30), without(3277), "it lacks 3277"),
        (Request::new(1 << 30), Vec::new(), "it lacks 2047"),
        (Request::new(1 << 38), list.clone(), "not complete up to 274877906944"),
        (Request::new(1 << 30), vec![341, 91], "holds 91"),
        (Request::new(1 << 30).with_tests(1), list.clone(), "no use to a single test"),
        (
            request(1 << 37, 2, 8),
            list.clone(),
            "room enough:\n  a test to 137438953472 with 2 strong",
        ),
    ] {
        let error = from_list(request, &list).unwrap_err();
        assert!(error.to_string().contains(why), "{error}");
    }
}
