//! `jimmy check --problem prime` and `jimmy cases --problem prime`. The checked programs are shell
//! scripts around coreutils' `factor`, which owes nothing to Jimmy.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::{Finished, Sandbox, without_time};

/// A script that answers rightly, and appends each number that it gets to the file `asked`. The awk
/// `rule` runs before each answer is printed. It sees the number as `n`, and may change `answer`.
fn program(rule: &str) -> String {
    let answer = r#"{ n = $1 + 0; answer = NF == 2 ? "Yes" : "No" }"#;
    format!("tail -n +2 | tee -a asked | factor | awk '{answer} {rule} {{ print answer }}'")
}

/// Checks a bash script, after emptying the file `asked`.
fn check(sandbox: &Sandbox, flags: &str, script: &str) -> Finished {
    fs::write(sandbox.path("program"), script).unwrap();
    fs::write(sandbox.path("asked"), "").unwrap();
    let finished = sandbox.shell(&format!("jimmy check --problem prime {flags} -- bash program"));
    Finished { stdout: without_time(&finished.stdout), ..finished }
}

/// The numbers that the last check gave to its program, in order.
fn asked(sandbox: &Sandbox) -> Vec<u64> {
    sandbox.read("asked").lines().map(|line| line.parse().unwrap()).collect()
}

fn json_lines(finished: &Finished) -> Vec<Value> {
    finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn distinct(numbers: &[u64]) -> BTreeSet<u64> {
    numbers.iter().copied().collect()
}

#[test]
fn the_rounds_are_shuffled_and_hold_the_numbers_that_cases_prints() {
    let sandbox = Sandbox::new();
    let range = "--min 1000 --max 2^34";
    let finished = check(&sandbox, &format!("{range} --count 45000"), &program(""));
    let verdict = "right on 45000 numbers from 1000 to 17179869184; the slowest run took T s\n";
    assert_eq!(finished.stdout, verdict);
    assert!(finished.stderr.contains("evidence and no proof; --prove"), "{}", finished.stderr);
    let numbers = asked(&sandbox);
    assert_eq!((numbers.len(), distinct(&numbers).len()), (45_016, 45_000));
    assert_eq!(distinct(&numbers[..10_000]).len(), 10_000 - 16);
    assert!(numbers.iter().all(|n| (1000..=1 << 34).contains(n)));
    assert!(!numbers.chunks(100).any(<[u64]>::is_sorted));

    let cases = format!("jimmy cases --problem prime {range} --count 45000 --no-count --threads 1");
    let cases = sandbox.stdout(&format!("{cases} --backend portable"));
    assert!(BTreeSet::from_iter(cases.lines().map(|it| it.parse().unwrap())) == distinct(&numbers));

    let finished = check(&sandbox, &format!("{range} --seconds 1e-6"), &program(""));
    let verdict = "right on 30000 numbers from 1000 to 17179869184; the slowest run took T s; only 0% of \
        the list of 4200000 was done in 0.000001 s of processor time; --count 4200000 in the place of \
        --seconds does it all\n";
    assert_eq!(finished.stdout, verdict);
    assert!(asked(&sandbox) == numbers[..30_016]);
}

#[test]
fn only_processor_time_cuts_the_list_short() {
    // Nine runs sleep for 0.3 s each, so the clock passes the 2 s before the range is used up.
    let flags = "--min 1 --max 18 --per-run 2 --seconds 2 --json";
    let verdict =
        &json_lines(&check(&Sandbox::new(), flags, &format!("sleep 0.3; {}", program(""))))[0];
    assert_eq!((&verdict["numbers"], &verdict["whole_list"]), (&18.into(), &Value::Null));
}

#[test]
fn a_range_that_is_used_up_is_proved_with_its_assumption() {
    let sandbox = Sandbox::new();
    let verdict =
        &json_lines(&check(&sandbox, "--min 0 --max 35000 --seconds 600 --json", &program("")))[0];
    assert_eq!([&verdict["min"], &verdict["max"]], ["0", "35000"]);
    assert!(verdict["proved"] == true && verdict["numbers"] == 35_001);
    assert!(verdict["assumption"].as_str().unwrap().contains("the same answer in every input"));
    assert!(distinct(&asked(&sandbox)).into_iter().eq(0..=35_000));
}

#[test]
fn zero_has_a_run_of_its_own_and_only_yes_is_wrong_there() {
    let sandbox = Sandbox::new();
    let calls_it_prime = program(r#"n == 0 { answer = "Yes" }"#);
    for flags in ["--max 99", "--max 99 --count 5", "--max 99 --prove", "--min 0 --max 99"] {
        assert!(check(&sandbox, flags, &calls_it_prime).stdout.starts_with("wrong answer on 0\n"));
    }
    assert_eq!(check(&sandbox, "--min 1 --max 99", &calls_it_prime).code, 0);
    for (rule, note) in
        [("n == 0 { exit 3 }", "exit status: 3"), (r#"n == 0 { answer = "?" }"#, "\"?\"")]
    {
        let finished = check(&sandbox, "--min 0 --max 99 --prove", &program(rule));
        assert!(
            finished.stdout.starts_with("right on 99 numbers from 1 to 99;"),
            "{}",
            finished.stdout
        );
        assert!(finished.stderr.contains("0 got no answer") && finished.stderr.contains(note));
    }
}

#[test]
fn a_failure_that_depends_on_the_order_is_called_that_and_shown_on_a_short_input() {
    let sandbox = Sandbox::new();
    for (filter, fault) in [
        ("sort -n", "wrong answer"),
        ("awk '!seen[$0]++'", "missing output"),
        ("uniq", "missing output"),
    ] {
        let script = program("").replace("tee -a asked", filter);
        for flags in ["--max 999 --count 60", "--max 99 --prove"] {
            let verdict = &json_lines(&check(&sandbox, &format!("{flags} --json"), &script))[0];
            assert!(
                verdict["verdict"] == fault && verdict["depends_on_order"] == true,
                "{verdict}"
            );
            let input = verdict["input"].as_str().unwrap();
            assert_eq!(input.lines().count(), 3, "{verdict}");
            let output =
                |script: &str| sandbox.shell(&format!("printf '{input}' | ({script})")).stdout;
            assert_ne!(output(&script), output(&program("")));
        }
    }
}

#[test]
fn random_answers_with_a_fixed_seed_are_told_from_sorting() {
    let script =
        program(r#"n == 91 && NR > 1 && (++copies == 1 || copies == 9) { answer = "Yes" }"#);
    let verdict = check(&Sandbox::new(), "--min 1 --max 99 --per-run 200", &script).stdout;
    assert!(
        verdict.starts_with("wrong answer on 91\n") && verdict.contains("why it is hard"),
        "{verdict}"
    );
    assert!(verdict.contains("2 of 200 copies of 91 in one input, first on copy 2"), "{verdict}");
}

#[test]
fn a_skipped_or_doubled_answer_is_blamed_on_its_own_number() {
    let sandbox = Sandbox::new();
    for (rule, start) in [
        ("n == 2 { print answer }", "extra output on 2\n"),
        ("n == 49 { next }", "missing output on 49\n"),
        ("n == 49 { next } n == 83 { print answer }", "missing output on 49\n"),
        (r#"n == 90 { exit 3 } n == 49 { answer = "Yes" }"#, "wrong answer on 49\n"),
    ] {
        let verdict = check(&sandbox, "--min 1 --max 200", &program(rule)).stdout;
        assert!(verdict.starts_with(start) && !verdict.contains("would fit"), "{verdict}");
    }
}

#[test]
fn the_least_failure_is_shown_however_the_round_is_cut_into_runs() {
    let script = program(r#"n >= 150 { answer = "Yes" }"#);
    let verdict = check(&Sandbox::new(), "--min 100 --max 400 --per-run 20", &script).stdout;
    assert!(verdict.starts_with("wrong answer on 150\n"), "{verdict}");
}

#[test]
fn no_run_has_more_numbers_than_its_time_limit_is_for() {
    let sandbox = Sandbox::new();
    let script = format!("read count; echo $count >> counts; (echo $count; cat) | {}", program(""));
    let verdict = check(&sandbox, "--min 1 --max 10000 --per-run 20000", &script).stdout;
    assert!(verdict.starts_with("right on 10000 numbers"), "{verdict}");
    assert!(sandbox.read("counts").lines().all(|count| count.parse::<u32>().unwrap() <= 10_000));
}

#[test]
fn a_proof_tries_every_number() {
    let sandbox = Sandbox::new();
    let finished = check(&sandbox, "--prove --min 990 --max 120000 -q", &program(""));
    let verdict = "right on 119011 numbers from 990 to 120000; the slowest run took T s
  proved: every number from 990 to 120000 was tried; this assumes that the program gives a number the same \
    answer in every input and on every run\n";
    assert_eq!(finished.stdout, verdict);
    let numbers = asked(&sandbox);
    assert!(distinct(&numbers).into_iter().eq(990..=120_000) && !numbers[20_000..].is_sorted());
    let finished =
        check(&sandbox, "--prove --max 120000", &program(r#"n == 119998 { answer = "Yes" }"#));
    assert!(finished.code == 1 && finished.stdout.starts_with("wrong answer on 119998\n"));
    assert!(finished.stderr.starts_with("the proof is expected to take about "));
    // The first range is beyond the sieve. The second is also beyond the bases that prove a prime.
    // `factor` is too slow there, and may reorder its lines, so the program has the primes listed.
    let near_2_to_64 = [-279, -257, -189, -179, -95, -83, -59, 13, 37, 51, 81, 93, 141];
    for (range, primes) in [
        ("--min 2^64-300 --max 2^64+300", near_2_to_64.map(|gap| (1i128 << 64) + gap).to_vec()),
        ("--min 2^127-3 --max 2^127", vec![i128::MAX]),
    ] {
        let says_yes = String::from_iter(primes.iter().map(|p| format!("s/^{p}$/Yes/; ")));
        let script = format!("tail -n +2 | sed '{says_yes} s/^[0-9].*/No/'");
        let finished = check(&sandbox, &format!("--prove {range} --json --quiet"), &script);
        assert_eq!(json_lines(&finished)[0]["proved"], true, "{}", finished.stdout);
    }
}

#[test]
fn a_proof_from_bases_tries_all_that_pass_them_and_states_its_assumption() {
    let sandbox = Sandbox::new();
    let finished = check(&sandbox, "--prove --max 1e10 --base 1891", &program(""));
    assert!(finished.stdout.contains("this assumes") && finished.stdout.contains("only sampled"));
    let failures = sandbox.run("jimmy witness 1891 --all --stop 1e10").stdout;
    let failures = failures.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap());
    // Before them come 0, and the opening rounds with their repeats.
    assert_eq!(distinct(&asked(&sandbox)[30_017..]), failures.collect());
}

#[test]
fn all_lists_each_failure_and_sums_them_up() {
    let sandbox = Sandbox::new();
    let script =
        program(r#"n > 100 && n < 300 && n % 50 == 1 { answer = "Yes" } n == 1000 { exit 3 }"#);
    let finished = check(&sandbox, "--all --prove --max 2000", &script);
    let expected = "wrong answer on 201; expected: \"No\"; given: \"Yes\"; why it is hard: a composite number of 8 bits; it is 3 * 67
crash on 1000; expected: \"No\"; it ended with exit status: 3; why it is hard: a composite number of 10 bits; it is 2 * 2 * 2 * 5 * 5 * 5
2 failures in rounds of 2000 numbers in all; the range was from 1 to 2000; the slowest run took T s
  other numbers, 8 bits: 1 of 105
  other numbers, 10 bits: 1 of 437\n";
    assert_eq!((finished.code, &*finished.stdout), (1, expected));

    let script = program(r#"n >= 2^28 && n < 2^30 { answer = "No" }"#);
    let lines = json_lines(&check(&sandbox, "--all --max 2^32 --count 5000 --json", &script));
    let (last, failures) = lines.split_last().unwrap();
    let primes = distinct(&asked(&sandbox))
        .into_iter()
        .filter(|&n| (1 << 28..1 << 30).contains(&n) && primal::is_prime(n));
    assert!(
        failures
            .iter()
            .map(|it| it["n"].as_str().unwrap().to_owned())
            .eq(primes.map(|n| n.to_string()))
    );
    let rows = last["summary"].as_array().unwrap();
    assert_eq!(last["failures"], failures.len());
    assert_eq!(
        BTreeSet::from_iter(rows.iter().map(|row| row["bits"].as_u64().unwrap())),
        [29, 30].into()
    );
}

#[test]
fn numbers_that_were_not_tried_are_left_out_of_the_summary() {
    let script = "tail -n +2 | sed '/^1[3-9].$/Q3; /^2..$/Q3; s/^12[7]$/Yes/; s/^[0-9].*/No/'";
    let verdict = check(&Sandbox::new(), "--all --prove --min 120 --max 255", script).stdout;
    assert!(
        verdict.contains("50 failures in rounds of 60 numbers in all, and then the check gave up")
    );
    assert!(
        verdict.ends_with("other numbers, 8 bits: 40 of 42\n  primes, 8 bits: 10 of 10\n"),
        "{verdict}"
    );
}

#[test]
fn the_user_s_own_list_is_tried_in_any_format() {
    let sandbox = Sandbox::new();
    let script = program(r#"n == 2047 { answer = "Yes" }"#);
    for format in ["plain", "factored", "annotated", "bfile", "jsonl"] {
        sandbox.stdout(&format!("jimmy psp 1e5 --format {format} --output list"));
        let finished = check(&sandbox, &format!("--cases list --from {format}"), &script);
        assert!(
            finished.stdout.contains("a strong pseudoprime to base 2; it is 23 * 89\n"),
            "{}",
            finished.stdout
        );
    }
    sandbox.shell("seq 25000 -1 1 > list; printf '7\\nseven\\n' > bad; : > empty");
    assert_eq!(
        check(&sandbox, "--cases list --min 2048", &script).stdout,
        "right on 22953 numbers from 2048 to 25000; the slowest run took T s\n"
    );
    assert!(asked(&sandbox).into_iter().eq((2048..=25_000).rev()));
    sandbox.stdout("jimmy cases --problem prime --min 3000 --max 3009 --output list");
    let finished = check(&sandbox, "--cases list", &script);
    assert!(
        finished.stdout.starts_with("right on 10 numbers from 3000")
            && finished.stderr.contains("count")
    );
    sandbox.refuses("jimmy check --problem prime --cases bad -- bash program", &["line 2"]);
    sandbox.refuses("jimmy check --problem prime --cases empty -- bash program", &["no number"]);
}

#[test]
fn another_format_is_named_and_the_advice_is_true() {
    let sandbox = Sandbox::new();
    let words = |yes, no| program(&format!(r#"{{ answer = NF == 2 ? "{yes}" : "{no}" }}"#));
    let line = |awk: &str| program(&format!("{{ answer = {awk} }}"));
    let uncounted = |script: String| script.replace("tail -n +2", "cat");
    let at_most_50 =
        |script: String| script.replace("tail -n +2", "read count; ((count <= 50)) || exit 3; cat");
    for (script, shown, flags) in [
        (words("true", "false"), "\"false\"", "--yes true --no false"),
        (words("prime", "not prime"), "\"not prime\"", "--yes prime --no 'not prime'"),
        (uncounted(program("")), "extra output\n", "--no-count"),
        (uncounted(words("1", "0")), "extra output\n", "--yes 1 --no 0 --no-count"),
        (line(r#"n " " (NF == 2)"#), "\"1 0\"", "--yes 1 --no 0 --line '{n} {answer}'"),
        (line(r#""Case " NR ": " answer"#), ": No\"", "--line 'Case {case}: {answer}'"),
        (
            program("").replace("tail -n +2", "head -n 1"),
            "missing output\n",
            "--no-count --per-run 1",
        ),
        (at_most_50(program("")), "crash\n", "--per-run 50"),
        (at_most_50(words("Y", "N")), "crash\n", "--yes Y --no N --per-run 50"),
    ] {
        let verdict = check(&sandbox, "--max 80", &script).stdout;
        assert!(verdict.ends_with(&format!("would fit with {flags}\n")), "{verdict}");
        assert!(verdict.contains(shown) && !verdict.contains("why it is hard"), "{verdict}");
        let verdict = check(&sandbox, &format!("--max 80 {flags}"), &script).stdout;
        assert!(verdict.starts_with("right on 80 numbers"), "{verdict}");
    }
    let counting = program("").replace("tail -n +2", "(read count; head -n $count)");
    assert!(
        check(&sandbox, "--max 999 --no-count", &counting).stdout.contains("leave out --no-count")
    );
}

#[test]
fn a_timeout_and_a_crash_name_a_number_only_if_it_is_the_cause() {
    // `tac` holds back all the answers, as a program's buffer would.
    let hanging_if = |condition: &str| {
        program(&format!(r#"{condition} {{ system("sleep 600") }}"#)) + " | tac | tac"
    };
    let panics = r#"printf "thread 'main' panicked at a.rs:1:2:\noops\nstack backtrace:\n" >&2
        seq -f '  %g: frame' 500 >&2; exit 101"#;
    let scripts_and_verdicts = [
        (hanging_if("n == 1194649"), "timeout on 1194649\n"),
        (hanging_if("NR == 900"), "timeout\n"),
        (
            "exit 3".into(),
            "crash\n  it ended with exit status: 3\n  it does that even on an input with no number",
        ),
        (
            panics.into(),
            "crash\n  it ended with exit status: 101\n  stderr: thread 'main' panicked at a.rs:1:2:\n  stderr: oops\n  it",
        ),
    ];
    // The checks mostly wait for their time limit, so they run side by side.
    std::thread::scope(|scope| {
        for (script, start) in &scripts_and_verdicts {
            scope.spawn(move || {
                let finished =
                    check(&Sandbox::new(), "--max 2^24 --count 1000 --time-limit 2", script);
                assert!(
                    finished.code == 1 && finished.stdout.starts_with(start),
                    "{}",
                    finished.stdout
                );
            });
        }
    });
}

#[test]
fn settings_that_cannot_go_together_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, part) in [
        ("--problem prime --prove", "--max"),
        ("--problem prime --prove --max 2^64-1", "at most 10^13"),
        ("--problem prime --prove --max 2^64 --base 2", "only 2^64-1"),
        ("--problem prime --min 9 --max 8", "above the largest"),
        ("--problem prime --max 2^128", "2**128-1"),
        ("--problem prime --yes No", "cannot both"),
        ("--min 0", "cannot be 0"),
        ("--count 3e7", "not 30000000"),
        ("--problem factorize --max 2^64", "2^64-1 are factored"),
        ("--problem factorize --yes 1", "no words"),
        ("--problem prime --line {n}", "must hold {answer} once"),
        ("--problem prime --line {m}{answer}", "no fields but"),
        ("--seconds 3", "only the problem prime"),
        ("--no-count", "only the problem prime"),
        ("--prove --max 99 --base 2", "only for the problem prime"),
        ("--problem prime --prove --max 99 --count 9", "leave out --count"),
        ("--problem prime --prove --max 99 --seconds 3", "--seconds"),
        ("--cases /dev/null --count 9", "with --cases, leave out"),
        ("--cases /dev/null --base 2", "with --cases, leave out"),
        ("--cases /dev/null --prove --max 99", "with --cases, leave out"),
    ] {
        sandbox.refuses(&format!("jimmy check {flags} -- true"), &[part]);
    }
}

#[test]
fn the_answers_are_those_of_another_program() {
    let sandbox = Sandbox::with_table();
    sandbox.stdout("jimmy cases --problem prime --max 2^40 --output in --answers out");
    assert!(sandbox.shell(&format!("({}) < in", program(""))).stdout == sandbox.read("out"));
    for flags in ["", "--min 1e9 --max 2^64-1"] {
        sandbox.stdout(&format!("jimmy cases {flags} --output in --answers out"));
        assert!(sandbox.stdout("jimmy judge in") == sandbox.read("out"));
    }
}

#[test]
fn the_manual_s_samples_are_right() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("is_prime.cpp"), include_str!("../../docs/check/is_prime.cpp")).unwrap();
    fs::write(sandbox.path("is_prime.py"), include_str!("../../docs/check/is_prime.py")).unwrap();
    sandbox.stdout("c++ -O2 -Wall -Werror is_prime.cpp -o is_prime");
    for command in ["./is_prime", "python3 is_prime.py"] {
        let line = format!("jimmy check --problem prime --count 2000 -- {command}");
        assert!(
            sandbox
                .stdout(&line)
                .starts_with("right on 2000 numbers from 1 to 18446744073709551615;")
        );
    }
}

#[test]
fn a_flag_that_has_no_effect_gets_a_note() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("list"), "7\n").unwrap();
    for (flags, note) in [
        ("--count 9 --seconds 3", "--seconds has no effect"),
        ("--prove --seed 1", "--seed has no effect"),
        ("--cases list --seed 1", "--seed has no effect"),
    ] {
        let finished =
            sandbox.run(&format!("jimmy check --problem prime --max 99 {flags} -- true"));
        assert!(finished.code == 1 && finished.stderr.contains(note), "{}", finished.stderr);
    }
}

#[test]
fn a_factoring_program_is_checked_and_its_answers_are_written() {
    let sandbox = Sandbox::new();
    // `factor` may reorder its lines for numbers of different sizes only above 2^64.
    let right = r#"tail -n +2 | factor | awk '{ $1 = NF - 1; print }'"#;
    fs::write(sandbox.path("right"), right).unwrap();
    let verdict = sandbox.stdout("jimmy check --problem factorize --count 300 -- bash right");
    assert!(
        verdict.starts_with("right on 300 numbers from 1 to 1000000000000000000;"),
        "{verdict}"
    );
    fs::write(sandbox.path("wrong"), format!("{right} | sed 's/^2 2 2$/1 4/'")).unwrap();
    let verdict = sandbox.run("jimmy check --problem factorize --max 99 -- bash wrong").stdout;
    assert!(verdict.starts_with(
        "wrong answer on 4\n  expected: \"2 2 2\"\n  given: \"1 4\"\n  4 is not prime"
    ));

    sandbox.stdout("jimmy cases --problem factorize --max 2^64-1 --output in --answers out");
    assert!(sandbox.read("in").starts_with("100\n"));
    assert_eq!(sandbox.shell("bash right < in").stdout, sandbox.read("out"));
}
