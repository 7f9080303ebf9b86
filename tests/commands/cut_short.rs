//! A generator that is killed, or cannot write.

use std::fs;

use crate::{Sandbox, finish, wait_until};

/// The old table, and nothing else, must be in the folder.
fn assert_untouched(sandbox: &Sandbox, old: &[u8]) {
    assert_eq!(sandbox.files(), ["t"]);
    assert!(fs::read(sandbox.path("t")).unwrap() == old);
}

#[test]
fn a_killed_generator_leaves_the_old_table_and_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy-gen --limit 1e6 --output t");
    let old = fs::read(sandbox.path("t")).unwrap();
    for megabytes in [0, 1, 20] {
        let mut generator = sandbox.command("jimmy-gen --limit 5e10 --output t").spawn().unwrap();
        let written = || {
            let open_files =
                fs::read_dir(format!("/proc/{}/fd", generator.id())).unwrap().flatten().skip(3);
            open_files
                .filter_map(|file| fs::metadata(file.path()).ok())
                .map(|file| file.len() >> 20)
                .sum::<u64>()
        };
        wait_until(|| written() >= megabytes);
        generator.kill().unwrap();
        assert!(!generator.wait().unwrap().success());
        assert_untouched(&sandbox, &old);
    }
}

#[test]
fn a_failed_write_leaves_the_old_table_and_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy-gen --limit 1e6 --output t");
    let old = fs::read(sandbox.path("t")).unwrap();
    // A limit on file size stands in for a full disk.
    for line in ["jimmy-gen --limit 1e9 --output t", "jimmy psp 1e9 --output t"] {
        let mut command = sandbox.command("sh -c");
        command.arg(format!("ulimit -f 16; {line}"));
        let failed = finish(command, "");
        assert!(
            failed.code == 2 && failed.stderr.contains(" t: File too large"),
            "{}",
            failed.stderr
        );
        assert_untouched(&sandbox, &old);
    }
}
