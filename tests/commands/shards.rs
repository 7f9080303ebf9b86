//! Shard files, and the two commands that merge them.

use std::fs;

use crate::Sandbox;

/// Writes the files 1, 2, ... for the shards of a command.
fn shard(sandbox: &Sandbox, line: &str, count: u32) {
    (1..=count).for_each(|index| {
        drop(sandbox.stdout(&format!("{line} --shard {index}/{count} --output {index}")))
    });
}

#[test]
fn merged_pseudoprimes_equal_the_unsharded_run() {
    let sandbox = Sandbox::new();
    for range in ["3e9", "1e12 1e12+2e7", "700"] {
        shard(&sandbox, &format!("jimmy psp {range}"), 3);
        for flags in
            ["", "--count --kind strong", "--format annotated", "--kind carmichael --format bfile"]
        {
            assert!(
                sandbox.stdout(&format!("jimmy merge 3 1 2 {flags}"))
                    == sandbox.stdout(&format!("jimmy psp {range} {flags}"))
            );
        }
    }
}

#[test]
fn merged_counts_equal_the_unsharded_run() {
    let sandbox = Sandbox::new();
    for job in [
        "--ranks 11",
        "--ranks 11 --by reforms",
        "--ranks 30 --by first-two-hits",
        "--game modular --ranks 7 --by reforms",
    ] {
        shard(&sandbox, &format!("mousetrap count {job}"), 3);
        for flags in ["", "--json"] {
            let (merged, whole) = (
                sandbox.run(&format!("mousetrap merge 2 3 1 {flags}")),
                sandbox.run(&format!("mousetrap count {job} {flags}")),
            );
            assert_eq!(
                (merged.code, merged.stdout, merged.stderr),
                (0, whole.stdout, whole.stderr)
            );
        }
    }
    sandbox.refuses("mousetrap merge 1 2 3 --game hlm", &["modular"]);
}

#[test]
fn merge_names_everything_that_is_wrong() {
    let sandbox = Sandbox::new();
    shard(&sandbox, "jimmy psp 1e8", 8);
    sandbox.stdout("jimmy psp 1e7 --shard 4/8 --output other-range");
    sandbox.stdout("jimmy psp 1e8 --shard 4/9 --output other-count");
    sandbox.stdout("mousetrap count --ranks 5 --shard 4/8 --output other-program");
    fs::copy(sandbox.path("1"), sandbox.path("copy")).unwrap();
    fs::write(sandbox.path("notes"), "341\n").unwrap();
    sandbox.edit("5", |bytes| bytes[200] ^= 1);
    sandbox.edit("6", |bytes| bytes.truncate(300));
    sandbox.edit("7", Vec::clear);
    sandbox.edit("8", |bytes| bytes[12] = b'2');
    let faults = [
        "shard 1/8 is repeated: 1 and copy",
        "shard 2/8 is missing",
        "shards 4/8 to 8/8 are missing",
        "other-range is mismatched",
        "other-count is mismatched",
        "other-program is mismatched",
        "notes is not a shard file",
        "cannot read absent",
        "5 is damaged",
        "6 is damaged",
        "7 is empty",
        "8 has format version 2",
    ];
    sandbox.refuses(
        "jimmy merge other-range 1 copy 3 5 6 7 8 other-count other-program notes absent",
        &faults,
    );
}

#[test]
fn a_shard_survives_a_trip_through_windows() {
    let sandbox = Sandbox::new();
    shard(&sandbox, "jimmy psp 1e6", 1);
    let text = fs::read_to_string(sandbox.path("1")).unwrap().replace('\n', "\r\n");
    fs::write(
        sandbox.path("1"),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    )
    .unwrap();
    assert_eq!(sandbox.stdout("jimmy merge 1 --count"), "245\n");
}

#[test]
fn a_shard_needs_a_place_in_its_job_and_a_file() {
    let sandbox = Sandbox::new();
    sandbox.refuses("jimmy psp 1e6 --shard 0/4 --output s", &["from 1 to 4"]);
    sandbox.refuses("jimmy psp 1e6 --shard 5/4 --output s", &["from 1 to 4"]);
    sandbox.refuses("jimmy psp 1e6 --shard 4 --output s", &["I/N"]);
    sandbox.refuses("jimmy psp 1e6 --shard 1/4", &["--output"]);
    assert!(sandbox.files().is_empty());
}

/// These fixtures are never made again: every later release must merge them as they are.
/// A fresh shard 2 must complete an old shard 1 too, or be refused as of another split.
#[test]
fn the_version_1_fixtures_merge_and_their_split_holds() {
    let jobs = [
        ("orders", "jimmy psp 1e8"),
        ("window", "jimmy psp 1e12 1e12+2e8"),
        ("sliced", "mousetrap count --ranks 11 --by reforms"),
        ("plain", "mousetrap count --game modular --ranks 8"),
        ("forward", "mousetrap count --ranks 8 --by hits"),
    ];
    let sandbox = Sandbox::new();
    for (name, line) in jobs {
        for index in ["1", "2"] {
            let fixture = format!(
                "{}/tests/data/version-1-shards/{name}-{index}.shard",
                env!("CARGO_MANIFEST_DIR")
            );
            fs::copy(fixture, sandbox.path(index)).unwrap();
        }
        let (merge, whole) =
            (format!("{} merge 1 2", line.split(' ').next().unwrap()), sandbox.stdout(line));
        assert_eq!(sandbox.stdout(&merge), whole, "{name}");

        let old = fs::read_to_string(sandbox.path("2")).unwrap();
        sandbox.stdout(&format!("{line} --shard 2/2 --output 2"));
        let new = fs::read_to_string(sandbox.path("2")).unwrap();
        assert!(
            new == old || !new.contains("\"split\":1,"),
            "{name}: the work is dealt anew, so raise SPLIT"
        );
    }
}
