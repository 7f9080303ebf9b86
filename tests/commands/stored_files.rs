//! The files that commit 3274fea wrote still open, and so do the first checkpoints. Each expected value
//! is the start of the SHA-256 of what that commit's programs printed for the same question.

use sha2::{Digest, Sha256};

use crate::Sandbox;

fn hash(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))[..16].to_owned()
}

#[test]
fn its_table_opens() {
    let sandbox = Sandbox::new();
    sandbox.copy_fixture("release-3274fea/small.table", "t");
    assert_eq!(hash(&sandbox.stdout("jimmy list 2e5 --table t")), "a755d4851cbdb058");
    sandbox.stdout("jimmy diff --table t");
}

#[test]
fn its_shards_merge_and_count_as_finished() {
    for (name, job, expected) in [
        ("base-2", "jimmy psp 1e6", "f25c211244a8947f"),
        ("bases", "jimmy psp 1e8 --base 2,3 --kind strong", "0c6de9c14e6188c9"),
        ("lucas", "jimmy psp 1e6 --kind strong-lucas", "121bcce45b305f54"),
        ("witness", "jimmy witness 2 3 5 --stop 1e9", "95b59b40d4052761"),
        ("count", "mousetrap count --ranks 10 --by reforms", "dd2adc6776a13848"),
        ("suits", "mousetrap count --game modular --ranks 3 --suits 5", "ac000aa5d737ed54"),
        (
            "at-bound",
            "mousetrap count --game hlm --ranks 5 --suits 2 --at-bound",
            "9a271f2a916b0b6e",
        ),
    ] {
        let sandbox = Sandbox::new();
        for index in ["1", "2"] {
            sandbox.copy_fixture(&format!("release-3274fea/{name}-{index}.shard"), index);
        }
        let merge = format!("{} merge 1 2", job.split(' ').next().unwrap());
        assert_eq!(hash(&sandbox.run(&merge).stdout), expected, "{name}");

        // The blank line would not survive if the shard were written again.
        sandbox.edit("2", |bytes| bytes.insert(0, b'\n'));
        sandbox.stdout(&format!("{job} --shard 2/2 --output 2 --skip-finished"));
        assert!(sandbox.read("2").starts_with('\n'), "{name} was done again");
    }
}

#[test]
fn its_checkpoints_resume() {
    for (name, job, expected) in [
        ("bases", "jimmy psp 1e12 1.005e12 --base 3", "5ab958f00a339a0f"),
        ("lucas", "jimmy psp 1e10 --kind extra-strong-lucas", "673445f5feb8a6b0"),
        ("witness", "jimmy witness 2 3 5 7 11", "fed463cf796b8869"),
        ("count", "mousetrap count --ranks 14", "52bdac9c404fe067"),
        ("additions", "jimmy psp 1e12 1.005e12", "e08a6a8b1bfc783c"),
    ] {
        resumes_to(&format!("release-3274fea/{name}.checkpoint"), job, expected);
    }
}

/// These fixtures were interrupted in the middle of a unit.
#[test]
fn checkpoints_of_format_1_resume() {
    for (name, job, expected) in [
        ("orders", "jimmy psp 2e11 --base 3 --kind strong", "d8b348fd6cc9a7d5"),
        ("window", "jimmy psp 1e13 1e13+5e8 --base 7", "8fceba6c5cd621f0"),
        ("witness", "jimmy witness 2 3 5 7 11", "fed463cf796b8869"),
        ("paired", "mousetrap count --ranks 15", "c235af9b50e3ec63"),
        ("forward", "mousetrap count --ranks 12 --by score", "5a9d03f69549e808"),
        (
            "successors",
            "mousetrap count --ranks 10 --game modular --by reforms",
            "3a3bc72f461bbaa5",
        ),
    ] {
        resumes_to(&format!("version-1-checkpoints/{name}.checkpoint"), job, expected);
    }
}

#[test]
#[ignore = "these two have ten seconds of work left"]
fn the_long_checkpoints_of_format_1_resume() {
    for (name, job, expected) in [
        ("sliced", "mousetrap count --ranks 14 --by reforms", "6a0d64ee00852f32"),
        (
            "plain",
            "mousetrap count --ranks 11 --game modular --method backward",
            "458f1858e18339e1",
        ),
    ] {
        resumes_to(&format!("version-1-checkpoints/{name}.checkpoint"), job, expected);
    }
}

fn resumes_to(fixture: &str, job: &str, expected: &str) {
    let sandbox = Sandbox::new();
    sandbox.copy_fixture(fixture, "c");
    let resumed = sandbox.run(&format!("{job} --checkpoint c"));
    assert_eq!(hash(&resumed.stdout), expected, "{fixture}: {}", resumed.stderr);
    assert!(sandbox.files().is_empty(), "{fixture}");
}
