//! `--checkpoint`: interrupted jobs resume, and print what an unbroken run prints.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::Sandbox;

const SIGINT: i32 = 2;
const SIGKILL: i32 = 9;
const SIGTERM: i32 = 15;

/// Runs a job with the checkpoint `c` for a moment, and ends it by a signal.
fn interrupt(sandbox: &Sandbox, line: &str, signal: i32) {
    let mut command =
        sandbox.command(&format!("{line} --checkpoint c --threads 1 --backend portable"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("c").exists() {
        sleep(Duration::from_millis(2));
    }
    sleep(Duration::from_millis(200));
    sandbox.shell(&format!("kill -{signal} {}", child.id()));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.signal(), &*output.stdout), (Some(signal), &[][..]), "{line}");
}

fn next_turn(sandbox: &Sandbox) -> u64 {
    let saved: serde_json::Value =
        serde_json::from_str(sandbox.read("c").lines().nth(2).unwrap()).unwrap();
    saved["left"]["next_turn"].as_u64().unwrap()
}

#[test]
fn every_kind_of_job_resumes_to_what_an_unbroken_run_prints() {
    for line in [
        "jimmy psp 2e12 --format annotated",
        "jimmy psp 1e15 1e15+3e9",
        "jimmy psp 5e12 --shard 2/3 --output -",
        "mousetrap count --ranks 14 --by reforms",
        "mousetrap count --ranks 11 --game modular --method backward --json",
        "mousetrap count --ranks 11 --game modular --by preperiod",
        "mousetrap count --ranks 13 --by score",
    ] {
        let sandbox = Sandbox::new();
        let mut turns = vec![0];
        for signal in [SIGINT, SIGKILL, SIGTERM] {
            interrupt(&sandbox, line, signal);
            turns.push(next_turn(&sandbox));
        }
        assert!(
            turns[0] < turns[1] && turns[1] == turns[2] && turns[2] < turns[3],
            "{line}: {turns:?}"
        );
        let (resumed, unbroken) =
            (sandbox.run(&format!("{line} --checkpoint c")), sandbox.run(line));
        assert!(resumed.stdout == unbroken.stdout, "{line}");
        assert_eq!((resumed.code, resumed.stderr), (0, unbroken.stderr), "{line}");
        assert!(sandbox.files().is_empty());
    }
}

#[test]
fn another_job_s_checkpoint_or_a_damaged_one_is_refused_and_left_untouched() {
    let (sandbox, line) = (Sandbox::new(), "mousetrap count --ranks 16");
    interrupt(&sandbox, line, SIGTERM);
    let sound = sandbox.read("c");
    let refuses = |line: &str, complaint: &str| {
        let before = sandbox.read("c");
        sandbox.refuses(&format!("{line} --checkpoint c"), &[complaint]);
        assert_eq!((sandbox.read("c"), sandbox.files()), (before, vec!["c".to_owned()]));
        fs::write(sandbox.path("c"), &sound).unwrap();
    };
    refuses("mousetrap count --ranks 15", "c is mismatched");
    refuses("mousetrap count --ranks 16 --method backward", "c is mismatched");
    refuses("mousetrap count --ranks 16 --by reforms", "c is mismatched");
    refuses("mousetrap count --ranks 16 --shard 1/2 -o s", "c is mismatched");
    refuses("jimmy psp 1e6", "c is mismatched");
    refuses("mousetrap count --ranks 16 -o ./c", "the same file");
    for (text, complaint) in [
        (sound.replace("\"won\":\"", "\"won\":\"1"), "c is damaged"),
        (sound[..sound.len() - 5].to_owned(), "c is damaged"),
        (format!("{sound}more"), "c is damaged"),
        (sound.replace("checkpoint 2", "checkpoint 9"), "format version 9"),
        ("my thesis\n".to_owned(), "not a checkpoint"),
        (String::new(), "c is empty"),
    ] {
        fs::write(sandbox.path("c"), text).unwrap();
        refuses(line, complaint);
    }
    let comma = if sound.contains("[]") { "" } else { "," };
    let impossible_span = format!(r#""unfinished":[{{"turn":0,"from":0,"to":1,"of":0}}{comma}"#);
    for (from, to, complaint) in [
        ("\"next_turn\":", "\"next_turn\":99999", "work that the job lacks"),
        ("\"unfinished\":[", &*impossible_span, "work that the job lacks"),
        ("\"won\":\"", "\"won\":\"99999999999999", "more decks than"),
        ("\"left\"", "\"new\":1,\"left\"", "unknown field"),
    ] {
        sandbox.forge("c", from, to);
        refuses(line, complaint);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_checkpoint_stays_until_the_result_is_written() {
    let sandbox = Sandbox::new();
    for failing in ["--output /dev/full", "> /dev/full"] {
        assert_eq!(
            sandbox.shell(&format!("jimmy psp 1e6 --count --checkpoint c {failing}")).code,
            2
        );
        // The saved result is used, and not computed again.
        while sandbox.read("c").contains("\"341\"") {
            sandbox.forge("c", "\"341\"", "\"561\"");
        }
        assert_eq!(sandbox.stdout("jimmy psp 1e6 --count --checkpoint c"), "244\n");
        assert!(sandbox.files().is_empty());
    }
    sandbox.refuses("jimmy psp 1e19 --checkpoint /dev/null", &["/dev/null"]);
    sandbox.refuses("jimmy psp 1e19 --checkpoint /proc/c", &["cannot write the checkpoint"]);
}

/// The fixtures were interrupted in the middle of a unit, and are never made again.
#[test]
fn checkpoints_of_format_1_resume() {
    for (name, line) in [
        ("orders", "jimmy psp 2e11 --base 3 --kind strong"),
        ("window", "jimmy psp 1e13 1e13+5e8 --base 7"),
        ("witness", "jimmy witness 2 3 5 7 11"),
        ("sliced", "mousetrap count --ranks 14 --by reforms"),
        ("plain", "mousetrap count --ranks 11 --game modular --method backward"),
        ("paired", "mousetrap count --ranks 15"),
        ("forward", "mousetrap count --ranks 12 --by score"),
        ("successors", "mousetrap count --ranks 10 --game modular --by reforms"),
    ] {
        let (sandbox, root) = (Sandbox::new(), env!("CARGO_MANIFEST_DIR"));
        fs::copy(
            format!("{root}/tests/data/version-1-checkpoints/{name}.checkpoint"),
            sandbox.path("c"),
        )
        .unwrap();
        let (resumed, unbroken) =
            (sandbox.run(&format!("{line} --checkpoint c")), sandbox.run(line));
        assert!(
            resumed.stdout == unbroken.stdout && !resumed.stdout.is_empty(),
            "{name}: {}",
            resumed.stderr
        );
        assert!(sandbox.files().is_empty());
    }
}
