//! `jimmy judge --problem prime`.

use std::fs;

use crate::{Sandbox, finish};

const JUDGE: &str = "jimmy judge --problem prime";

#[test]
fn it_passes_the_check_in_each_format_and_makes_no_table() {
    let sandbox = Sandbox::new();
    for format in ["", "--no-count --yes 1 --no -1 --line {case}:{n}:{answer}"] {
        let check = format!("jimmy check --problem prime --min 0 --count 20000 {format}");
        assert!(sandbox.stdout(&format!("{check} -- {JUDGE} {format}")).starts_with("right on"));
    }
    assert!(sandbox.files().is_empty());
}

#[test]
fn cases_are_numbered_across_the_reads_of_a_long_input() {
    let sandbox = Sandbox::new();
    let numbers: String = (1..=50_000).map(|n| format!("{n}\r\n")).collect();
    fs::write(sandbox.path("input"), format!("50000 # the count\r\n{numbers}")).unwrap();
    let sieve = primal::Sieve::new(50_000);
    let line = |n| format!("{n}={}", if sieve.is_prime(n) { "Yes" } else { "No" });
    let output = sandbox.stdout(&format!("{JUDGE} --line {{case}}={{answer}} input"));
    assert!(output.lines().eq((1..=50_000).map(line)));
}

#[test]
fn bad_input_is_named_after_the_earlier_answers() {
    let sandbox = Sandbox::new();
    for (input, why) in [
        (
            "2\n7\n",
            "the count 2, but has only 1 number after it; if it has no count, add --no-count",
        ),
        ("1\n7\n9\n", "line 3: the input begins with the count 1, but has more"),
        ("2\n7\n-1\n", "line 3: \"-1\" is not from 0 to 2^64-1"),
        ("2 7 18446744073709551616", "is not from 0 to 2^64-1"),
        ("2 7 1,009", "has a comma"),
        ("2 7 9.0", "has a decimal point"),
        ("2 7 nine", "is not a number"),
    ] {
        let finished = finish(sandbox.command(JUDGE), input);
        assert_eq!((finished.code, &*finished.stdout), (2, "Yes\n"), "{input}");
        assert!(finished.stderr.contains(why), "{}", finished.stderr);
    }
}

#[test]
fn flags_that_could_have_no_effect_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, why) in [
        ("--problem prime --table t", "needs no table"),
        ("--yes 1", "prime"),
        ("--line {answer}!", "answers only the problem prime"),
        ("--problem factorize", "answers only the problem prime"),
    ] {
        sandbox.refuses(&format!("jimmy judge {flags}"), &[why]);
    }
}
