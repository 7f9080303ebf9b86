//! Whatever happens to a table that a command has open, it answers rightly or says so.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::{Sandbox, wait_until};

/// Each of these spoils the table `t`.
const CHANGES: [&str; 5] = [
    "dd if=/dev/zero of=t bs=4096 seek=1 count=8000 conv=notrunc",
    "cp -p t times; dd if=/dev/zero of=t bs=4096 seek=1 count=8000 conv=notrunc; touch -r times t",
    ": > t",
    "dd if=/dev/null of=t bs=1 seek=5000",
    "cp small t",
];
/// None of these touches the bytes that a command has open.
const HARMLESS: [&str; 4] = ["jimmy-gen --limit 10 -o t", "mv t u", "rm t", "touch t"];

fn start(line: &str) -> (Sandbox, Child) {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy-gen --limit 1e9 -o t");
    sandbox.stdout("jimmy-gen --limit 1000 -o small");
    // Only in a file of some age does a command remember which blocks it has checked.
    let written = std::fs::metadata(sandbox.path("t")).unwrap().modified().unwrap();
    wait_until(|| written.elapsed().is_ok_and(|age| age > Duration::from_millis(100)));
    let mut command = sandbox.command(&format!("{line} --table t"));
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    (sandbox, child.unwrap())
}

#[test]
fn the_judge_goes_on_with_right_answers() {
    for change in CHANGES.into_iter().chain(HARMLESS) {
        let (sandbox, mut judge) = start("jimmy judge");
        let mut answers = BufReader::new(judge.stdout.take().unwrap()).lines();
        let mut ask = |n: u64| {
            writeln!(judge.stdin.as_ref().unwrap(), "{n}").unwrap();
            assert_eq!(
                answers.next().unwrap().unwrap(),
                format!("{n} is a Jimmy-number"),
                "{change}"
            );
        };
        [101, 561, 101].into_iter().for_each(&mut ask);
        assert_eq!(sandbox.shell(change).code, 0);
        [101, 561, 999_999_937].into_iter().for_each(&mut ask);
        assert!(judge.wait().unwrap().success(), "{change}");
    }
}

#[test]
fn a_list_stops_with_the_cause_unless_the_change_is_harmless() {
    let expected = Sandbox::with_table().shell("jimmy-gen -q --limit 1e8; jimmy list 1e8").stdout;
    for change in CHANGES.into_iter().chain(HARMLESS) {
        let (sandbox, mut list) = start("jimmy list 1e8 --threads 2");
        let mut printed = vec![0; 10];
        list.stdout.as_mut().unwrap().read_exact(&mut printed).unwrap();
        assert_eq!(sandbox.shell(change).code, 0);
        let output = list.wait_with_output().unwrap();
        printed.extend(output.stdout);
        let stderr = String::from_utf8(output.stderr).unwrap();
        if HARMLESS.contains(&change) {
            assert!(
                output.status.success() && printed == expected.as_bytes(),
                "{change}: {stderr}"
            );
        } else {
            assert_eq!(output.status.code(), Some(2), "{change}");
            assert!(
                stderr.starts_with("error: t changed") && stderr.lines().count() == 1,
                "{change}: {stderr}"
            );
            assert!(expected.as_bytes().starts_with(&printed), "{change}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_computation_stops_with_the_cause() {
    for line in ["jimmy diff --backend portable", "jimmy count 1e9 --only full-period"] {
        for change in CHANGES {
            let (sandbox, child) = start(&format!("{line} --threads 1"));
            // It starts its threads once the table is open, and is held there for the change.
            let id = child.id();
            wait_until(|| std::fs::read_dir(format!("/proc/{id}/task")).unwrap().count() > 1);
            assert_eq!(
                sandbox.shell(&format!("kill -STOP {id}; {change} && kill -CONT {id}")).code,
                0
            );
            let output = child.wait_with_output().unwrap();
            assert_eq!(
                (output.status.code(), &*output.stdout),
                (Some(2), &[][..]),
                "{line}: {change}"
            );
            assert!(output.stderr.starts_with(b"error: t changed"), "{line}: {change}");
        }
    }
}
