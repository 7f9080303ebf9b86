//! `jimmy make-test --verifier`. The program that it writes must pass a right test and a complete list,
//! and nothing else. These tests need a C compiler.

use std::fs;

use crate::{Finished, Sandbox};

const WARNINGS: &str = "-Wall -Wextra -Wconversion -Wshadow -Wmissing-prototypes -pedantic -Werror";

/// Writes the test and the verifier of a request, as `test.c` and `verifier.c`. It is `None` if there
/// is no compiler, unless JIMMY_TEST_LANGUAGES is set, as it is in CI.
fn written(flags: &str) -> Option<Sandbox> {
    let sandbox = Sandbox::new();
    if sandbox.shell("command -v cc").code != 0
        && std::env::var_os("JIMMY_TEST_LANGUAGES").is_none()
    {
        eprintln!("skipped, as it needs cc");
        return None;
    }
    sandbox.stdout(&format!("jimmy make-test {flags} -o test.c"));
    sandbox.stdout(&format!("jimmy make-test {flags} --verifier -o verifier.c"));
    Some(sandbox)
}

fn replace(sandbox: &Sandbox, file: &str, from: &str, to: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(from), "{file} lacks {from}");
    fs::write(sandbox.path(file), text.replace(from, to)).unwrap();
}

fn build(sandbox: &Sandbox) {
    let built = sandbox.shell(&format!("cc -std=c99 -O1 {WARNINGS} test.c verifier.c -o verifier"));
    assert_eq!((built.code, &*built.stderr), (0, ""));
}

/// Builds a verifier that reads a list. Its sieve, which would take a minute, is cut short.
fn build_with_short_sieve(sandbox: &Sandbox) {
    replace(sandbox, "verifier.c", "sieve(4294967296u)", "sieve(100000u)");
    build(sandbox);
}

#[track_caller]
fn assert_ends(finished: Finished, code: i32, text: &str) {
    let output = finished.stdout + &finished.stderr;
    assert!(finished.code == code && output.contains(text), "{}: {output}", finished.code);
}

#[test]
fn the_sieve_passes_a_right_test_and_names_the_first_mistake_of_a_wrong_one() {
    let Some(sandbox) = written("--max 1e6 --bytes 0 --tests 2 --name small --short") else {
        return;
    };
    build(&sandbox);
    assert_ends(sandbox.shell("./verifier"), 0, "up to 1000000, of which 78498 are prime");
    assert_ends(sandbox.shell("./verifier list"), 2, "with no list");
    replace(&sandbox, "test.c", "i < 2;", "i < 1;");
    build(&sandbox);
    assert_ends(sandbox.shell("./verifier"), 1, "FAILED: the test calls 2047 prime");
}

#[test]
fn only_a_complete_list_passes() {
    let Some(sandbox) = written("--max 1e10") else { return };
    build_with_short_sieve(&sandbox);
    // The header's figures are those of the 3,291 strong pseudoprimes, less the multiples of 3, 5 and 7.
    let figures = "count 3219, checksum 9502715430689";
    assert!(sandbox.read("test.c").contains(figures));
    sandbox.stdout("jimmy psp 1.1e10 -o list");
    for list in [
        "cat list",
        "sort -r list | sed 's/$/\\r/'",
        "jimmy filter -q list --kind strong",
        "jimmy filter -q list --format factored",
        "jimmy filter -q list --format annotated",
    ] {
        assert_ends(sandbox.shell(&format!("{list} | ./verifier -")), 0, figures);
    }
    for list in [
        "true",
        "head -14000 list",
        "grep -v ^3215031751$ list",
        "cat list list",
        // The count is right here, as one strong pseudoprime takes the place of another.
        "sed s/^2047$/3277/ list",
    ] {
        let finished = sandbox.shell(&format!("{list} | ./verifier -"));
        assert_ends(finished, 1, &format!("FAILED: the test's comment has {figures}"));
    }
    let with_a_prime = sandbox.shell("(echo 14887; cat list) | ./verifier -");
    assert_ends(with_a_prime, 2, "the list holds 14887, which is prime");
    assert_ends(sandbox.shell("./verifier nowhere"), 2, "nowhere");
    assert_ends(sandbox.shell("./verifier"), 2, "up to 10000000000");
}

#[test]
fn a_stored_test_needs_a_list_of_only_its_own_range_and_fails_if_changed() {
    let Some(sandbox) = written("--max 2**39") else { return };
    assert!(sandbox.read("test.c").contains("its result stored"));
    sandbox.stdout("jimmy psp 2**39 --kind strong -o list");
    build_with_short_sieve(&sandbox);
    assert_ends(sandbox.shell("./verifier list"), 0, "PASSED");

    let right = sandbox.read("test.c");
    for (from, to, verdict) in [
        ("{2, hashed}", "{2, hashed ^ 1}", " prime"),
        ("decide_64(n);", "decide_64(n) && n >> 38 == 0;", " composite"),
        ("n < 131 * 131", "n < 141 * 141", "calls 18769 prime"),
    ] {
        fs::write(sandbox.path("test.c"), &right).unwrap();
        replace(&sandbox, "test.c", from, to);
        build(&sandbox);
        assert_ends(sandbox.shell("./verifier list | grep FAILED"), 0, verdict);
    }
}

/// Hurchalla counts 1,147,899 strong pseudoprimes to both 2 and 15 in Feitsma's list. One of them is a
/// multiple of 7.
#[test]
fn the_verifier_for_64_bits_demands_the_published_count_and_the_comment_s_checksum() {
    let Some(sandbox) = written("--max 2**64-1 --tests 3") else { return };
    let code = sandbox.read("test.c");
    let figures = &code[code.find("count 1147898, checksum ").unwrap()..];
    let figures = figures.split_once(" (").unwrap().0;
    build_with_short_sieve(&sandbox);
    let verdict = format!("FAILED: the test's comment has {figures}\n");
    assert_ends(sandbox.shell("echo 3277 | ./verifier -"), 1, &verdict);
}

#[test]
#[ignore = "runs the test on every 32-bit number, which takes about a minute"]
fn the_stored_table_of_one_base_is_right_on_every_32_bit_number() {
    let Some(sandbox) = written("--max 2**32 --tests 1") else { return };
    assert!(sandbox.read("test.c").contains("a table of 440 bytes"));
    let finished = sandbox.shell("cc -O2 test.c verifier.c -o verifier && ./verifier");
    assert_ends(finished, 0, "up to 4294967296, of which 203280221 are prime");
}
