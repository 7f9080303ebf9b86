//! The right programs, which no case may blame, and tests that call the check itself.

use jimmy::Run;
use jimmy::check::{Check, Problem, Verdict};

use super::arithmetic::{is_square, largest};
use super::parts::{Lucas, PRIMES, SINCLAIR, baillie_psw, is_prime, miller_rabin};
use super::{FIRST_CASES, Program};

/// The number on which a check of `count` numbers finds the test wrong, if it does.
fn failure(count: u64, test: impl Fn(u128) -> bool) -> Option<u128> {
    let mut check = Check::new(Problem::Prime);
    check.cases.max = Some(largest(64));
    check.cases.count = Some(count);
    let verdict = check.function(test, Run::default()).unwrap();
    verdict.failure.map(|failure| failure.n.expect("a function fails on a number"))
}

#[test]
fn right_programs_agree_with_every_case() {
    let programs = [
        Program::new("Selfridge", is_prime).within(0..=largest(128)),
        Program::new("extra strong", |n| baillie_psw(n, Lucas::ExtraStrong))
            .within(0..=largest(128)),
        Program::new("Sinclair's bases", |n| miller_rabin(n, &SINCLAIR)),
        Program::new("2, 7 and 61", |n| miller_rabin(n, &[2, 7, 61])).below(4_759_123_141),
        Program::new("thirteen primes", |n| miller_rabin(n, &PRIMES[..13]))
            .below(3_317_044_064_679_887_385_961_981),
        Program::new("primal", |n| primal::is_prime(n as u64)),
    ];
    let blamed = Vec::from_iter(programs.into_iter().filter(Program::is_caught).map(|it| it.name));
    assert!(blamed.is_empty(), "{blamed:?}");
}

#[test]
fn a_right_program_passes() {
    assert_eq!(failure(2_000, is_prime), None);
}

#[test]
fn a_wrong_answer_names_a_number_that_is_answered_wrongly() {
    let bases = SINCLAIR.map(|base| if base == 325 { 365 } else { base });
    let n = failure(FIRST_CASES, |n| miller_rabin(n, &bases)).expect("365 for 325 escaped");
    assert!(miller_rabin(n, &bases) && !is_prime(n), "{n}");
}

#[test]
fn a_panic_names_its_number() {
    let hangs_on_squares = |n| {
        assert!(!(is_square(n) && miller_rabin(n, &[2])), "the search for D never ends");
        is_prime(n)
    };
    let n = failure(FIRST_CASES, hangs_on_squares);
    assert!(matches!(n, Some(1_194_649 | 12_327_121)), "{n:?}");
}

#[test]
#[cfg(unix)]
fn another_format_is_reported_as_a_value_and_names_no_flag() {
    use jimmy::check::{self, FormatChange};

    let script = "1d; s/^[2357]$/true/; s/^[0-9]$/false/";
    let program = check::Program::new(["sed", script], check::Program::DEFAULT_TIME_LIMIT);
    let mut check = Check::new(Problem::Prime);
    check.cases.max = Some(9);
    check.prove = true;
    let failure = check.program(&program, Run::default()).unwrap().failure.unwrap();
    assert!(failure.to_string().ends_with(r#"would fit with "true" for yes, "false" for no"#));
    let words = [FormatChange::Yes(Some("true".into())), FormatChange::No(Some("false".into()))];
    assert_eq!(failure.hint.unwrap().changes, words);
}

#[test]
fn a_check_that_is_stopped_while_it_makes_cases_gives_no_verdict() {
    for problem in [Problem::Jimmy, Problem::Prime] {
        let mut is_asked = false;
        let answer = |_: u64| {
            is_asked = true;
            false
        };
        let mut outcome = None;
        // `until` would hide the call's own result behind an error.
        _ = Run::default().until(
            || true,
            |run| {
                outcome = Some(Check::new(problem).function(answer, run));
                Ok(())
            },
        );
        assert!(matches!(outcome, Some(Err(jimmy::Error::Stopped))) && !is_asked);
    }
}

/// The verdict of the default check, which a wrong function ends early.
fn default_verdict(test: impl FnMut(u128) -> bool) -> Verdict {
    let mut check = Check::new(Problem::Prime);
    check.cases.max = Some(1 << 24);
    check.function(test, Run::default()).unwrap()
}

#[test]
fn the_default_list_has_0_and_the_last_entry_of_any_sieve() {
    for wrong in [0, 300_000, 1_000_000] {
        let verdict = default_verdict(|n| n == wrong || primal::is_prime(n as u64));
        assert_eq!(verdict.failure.unwrap().n, Some(wrong));
    }
}

#[test]
fn a_function_that_keeps_state_is_caught() {
    let mut largest = 0;
    let only_ascending = |n: u128| {
        largest = n.max(largest);
        n == largest && is_prime(n)
    };
    assert!(default_verdict(only_ascending).failure.unwrap().depends_on_order);
}

#[test]
fn an_overflow_is_reported_by_its_lengths_and_not_by_a_family() {
    let failure = default_verdict(|n| n < 1 << 20 && is_prime(n)).failure.unwrap();
    assert!(failure.detail.unwrap().contains("primes of 21 ") && failure.why.is_none());
}

#[test]
fn a_slow_function_gets_the_opening_rounds_and_is_told_so() {
    let mut check = Check::new(Problem::Prime);
    check.cases.max = Some(1 << 20);
    check.time = Some(std::time::Duration::from_nanos(1));
    // On Windows the clock of processor time ticks only every 16 ms. So one call waits for it to move.
    let slow_on_2 = |n: u64| {
        let clock = cpu_time::ThreadTime::now();
        while n == 2 && clock.elapsed().is_zero() {}
        primal::is_prime(n)
    };
    let verdict = check.function(slow_on_2, Run::default()).unwrap();
    assert_eq!((verdict.numbers, verdict.cut.unwrap().list_len), (FIRST_CASES, 1 << 20));
    assert!(verdict.is_right() && verdict.proof.is_none());
}
