//! `jimmy check`: each verdict, and the processes that a checked program leaves behind.

use std::fs;

use serde_json::Value;

use crate::{Finished, Sandbox, without_time};

/// A right program for the problem `prime`. Coreutils' `factor` prints two words just for a prime.
const PRIME: &str = r#"tail -n +2 | factor | awk '{ print NF == 2 ? "Yes" : "No" }'"#;

/// The verdict on a right solution of the contest problem.
const RIGHT: &str = "right on 4000 numbers from 54 to 2000000000; the slowest run took T s\n";

/// Checks a bash script.
fn check(sandbox: &Sandbox, flags: &str, script: &str) -> Finished {
    fs::write(sandbox.path("program"), script).unwrap();
    let finished = sandbox.run(&format!("jimmy check {flags} -- bash program"));
    Finished { stdout: without_time(&finished.stdout), ..finished }
}

#[test]
fn a_right_program_passes_however_it_ends_its_lines() {
    let sandbox = Sandbox::with_table();
    let finished = check(&sandbox, "", "jimmy judge");
    assert_eq!(finished.stdout, RIGHT);
    assert!(finished.stderr.contains("evidence and no proof"), "{}", finished.stderr);
    assert_eq!(check(&sandbox, "", "jimmy judge | sed 's/$/ \\r/'; echo").code, 0);
    assert_eq!(
        check(&sandbox, "--problem prime --max 2^40 --count 300", &format!("{PRIME} | xargs"))
            .stdout,
        "right on 300 numbers from 1 to 1099511627776; the slowest run took T s\n"
    );
}

#[test]
fn the_manual_s_solution_is_right_and_each_of_its_mistakes_is_caught() {
    let sandbox = Sandbox::new();
    let solution = include_str!("../../docs/solution.c");
    let verdict = |source: &str| {
        fs::write(sandbox.path("solution.c"), source).unwrap();
        sandbox.stdout("cc -std=c99 -O2 -Wall -Werror solution.c -o solution");
        without_time(&sandbox.run("jimmy check -- ./solution").stdout)
    };
    assert_eq!(verdict(solution), RIGHT);
    // This one tests 2^N = 2 (mod N).
    let to_the_n = solution.replace("= n - 1", "= n").replace("power == 1", "power == 2");
    assert!(verdict(&to_the_n).starts_with("wrong answer on 161038\n"));
    let overflow = verdict(&solution.replace("unsigned long long", "unsigned"));
    assert!(overflow.contains(" of 17 to 31 bits, and on no shorter one"), "{overflow}");
}

#[test]
fn the_least_wrong_answer_is_shown_with_its_reason() {
    let sandbox = Sandbox::with_table();
    let finished = check(&sandbox, "", "jimmy judge | sed -E 's/^(561|341) is/& not/'");
    let (seen, why) = finished.stdout.split_once("composites of 9 to 10 bits").unwrap();
    let start = "wrong answer on 341
  expected: \"341 is a Jimmy-number\"
  given: \"341 is not a Jimmy-number\"
  it was wrong on 2 of ";
    let end = ", and on no shorter one
  why it is hard: a Fermat pseudoprime to base 2; it is 11 * 31
  the range was from 54 to 2000000000; the slowest run took T s\n";
    assert!(finished.code == 1 && seen.starts_with(start) && why == end, "{}", finished.stdout);
    let json =
        check(&sandbox, "--problem prime --max 1e4 --json", "tail -n +2 | sed 's/.*/\x1b[2J/'")
            .stdout;
    let verdict: Value = serde_json::from_str(&json).unwrap();
    let fields = Vec::from_iter(verdict.as_object().unwrap().keys());
    let failure_fields = ["verdict", "n", "expected", "given", "why", "detail", "family"];
    let others =
        ["input", "depends_on_order", "numbers", "proved", "min", "max", "slowest_run_seconds"];
    assert_eq!(fields, [failure_fields, others].concat());
    assert_eq!([&verdict["verdict"], &verdict["n"]], ["wrong answer", "1"]);
    assert_eq!([&verdict["expected"], &verdict["given"]], ["No", "\x1b[2J"]);
    assert!(!json.contains('\x1b'));
}

#[test]
fn each_other_fault_is_named() {
    let sandbox = Sandbox::with_table();
    for (script, parts) in [
        (
            "cat > in; grep -qx 2047 in && { echo oops >&2; kill -SEGV $$; }; jimmy judge in",
            &["crash on 2047", "SIGSEGV", "stderr: oops"][..],
        ),
        ("jimmy judge; exit 3", &["crash\n", "its answers were right", "exit status: 3"]),
        (
            "jimmy judge | head -n 7",
            &["missing output\n", "7 answers for 8 numbers", "--per-run 7"],
        ),
        (
            "jimmy judge | tr - ' '",
            &[
                "on 54\n",
                "from character 18 on: \" number\" in the place of \"-number\"\n  the range",
            ],
        ),
        (PRIME, &["would fit with --problem prime\n"]),
        ("jimmy judge; echo done", &["extra output\n", "\"done\""]),
        ("yes", &["endless output"]),
    ] {
        let finished = check(&sandbox, "", script);
        assert!(
            finished.code == 1 && parts.iter().all(|part| finished.stdout.contains(part)),
            "{script}: {}",
            finished.stdout
        );
    }
    let flooding = check(&sandbox, "--time-limit 0.3", "yes >&2");
    assert!(flooding.code == 1 && flooding.stdout.starts_with("timeout"), "{}", flooding.stdout);
    assert!(flooding.stdout.contains("0.3 s"), "{}", flooding.stdout);
    sandbox.refuses("jimmy check -- ./absent", &["cannot start ./absent"]);
    sandbox.refuses("jimmy check --time-limit 0 -- true", &["positive number of seconds"]);
    assert!(sandbox.run("jimmy check -- echo $HOME;").stdout.contains("given: \"$HOME;\""));
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    let sandbox = Sandbox::with_table();
    // This starts two sleeps and records their ids. The second has left the process group by the
    // time that its id is recorded.
    // The system cuts its name to 15 bytes, in the middle of a character.
    sandbox.shell("cp $(which sleep) долгийсонпотомка");
    let spawn = "sleep 600 & echo $! >> pids; mkfifo left
        setsid sh -c 'echo $$ > left; exec ./долгийсонпотомка 600' & cat left >> pids; rm left";
    assert_eq!(check(&sandbox, "--count 9", &format!("{spawn}; jimmy judge")).code, 0);
    assert_eq!(check(&sandbox, "--count 1 --per-run 1", &format!("{spawn}; yes")).code, 1);
    for (signal, code) in [("HUP", 129), ("INT", 130), ("QUIT", 131), ("TERM", 143)] {
        let script = format!("echo $$ >> pids; {spawn}; kill -{signal} $PPID; wait");
        fs::write(sandbox.path("program"), script).unwrap();
        let line = "ulimit -c 0; jimmy check --time-limit 600 -- bash program; echo $?";
        assert_eq!(sandbox.shell(line).stdout, format!("{code}\n"));
    }
    let pids = sandbox.read("pids");
    assert!(pids.lines().count() >= 16);
    assert!(pids.lines().all(|pid| !fs::exists(format!("/proc/{pid}")).unwrap()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_is_not_the_program_s_is_left_alone() {
    let sandbox = Sandbox::with_table();
    for line in [
        "exec jimmy check -- jimmy judge > >(tee log)",
        "exec jimmy check -- jimmy judge > >(exec setsid -w tee log)",
    ] {
        assert_eq!(without_time(&sandbox.shell(line).stdout), RIGHT, "{line}");
    }
}

#[test]
fn the_help_gives_the_defaults() {
    let help = Sandbox::new().stdout("jimmy check --help");
    assert!(help.contains("4000 for jimmy"), "{help}");
    assert_eq!(help.matches("[default: 10]").count(), 2, "{help}");
}

#[test]
fn a_program_that_cannot_start_gets_the_likely_cause() {
    let sandbox = Sandbox::new();
    sandbox.shell("cp $(which true) solution; touch a.cpp a.py text; printf '#!/bin/sh\\r\\n' > crlf; chmod +x crlf");
    for (command, cause) in [
        ("solution", "write ./solution"),
        ("./a.cpp", "compile it"),
        ("a.py", "such as python3"),
        ("./text", "chmod +x"),
        ("./crlf", "CR LF"),
    ] {
        sandbox.refuses(&format!("jimmy check --count 1 -- {command}"), &["cannot start", cause]);
    }
    assert!(
        sandbox.shell("jimmy check --count 1 -- 'python3 a.py'").stderr.contains("separate words")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_or_a_pause_is_no_timeout() {
    let sandbox = Sandbox::with_table();
    assert_eq!(
        without_time(&sandbox.stdout("env --ignore-signal=CHLD jimmy check -- jimmy judge")),
        RIGHT
    );
    // The program pauses the check for longer than the time limit, and ends only after that pause.
    let pausing = "kill -STOP $PPID; sleep 3.2; kill -CONT $PPID; sleep 0.1; jimmy judge";
    assert_eq!(check(&sandbox, "--count 9 --time-limit 3", pausing).code, 0);
}

#[test]
fn a_long_line_is_shown_whole() {
    let verdict = check(
        &Sandbox::new(),
        "--min 2^127-1 --max 2^127-1",
        "sed '$d; s/$/ is not a Jimmy-number/'",
    );
    assert!(verdict.stdout.contains("727 is a Jimmy-number\"\n"), "{}", verdict.stdout);
    assert!(verdict.stdout.contains("727 is not a Jimmy-number\"\n"));
}
