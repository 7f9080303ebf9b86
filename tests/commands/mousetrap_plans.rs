//! The plans of Mousetrap's counts: their fingerprints, their slices, the default method, and the
//! stored files in tests/data/release-2.

use std::fs;

use jimmy::Backend;
use jimmy::mousetrap::{By, Count, Game, Goal, Method, Pack};
use serde_json::{Value, json};

use crate::Sandbox;
use crate::sampled::sampled;

/// Jobs for each algorithm, with the fingerprint of each of their splits. No fingerprint here may
/// ever change. A job that is to be cut differently gets one more split.
const PLANS: [(&str, &[&str]); 15] = [
    ("--game modular --ranks 11 --method backward", &["bcfa664d938599c3"]),
    ("--game hlm --ranks 8 --suits 2 --at-bound", &["86ff3ad97d2be817"]),
    ("--ranks 2 --suits 20", &["795397b10e14adc3", "ff0b52ec9431b828"]),
    ("--game modular --ranks 3 --suits 6 --by reforms", &["279642c84303267e", "41f7c25c54ab9b92"]),
    ("--ranks 14 --by reforms", &["29c8516e6cfaff00"]),
    ("--ranks 3 --suits 9", &["2ce6ffdbdbdd7962"]),
    ("--ranks 14", &["92c84b601b2d4531"]),
    ("--ranks 5 --suits 5", &["a8b54407d7eb8d94"]),
    (
        "--game modular --ranks 4 --suits 6 --method forward",
        &["df175dd350a3df54", "875a57aaf24d6676"],
    ),
    ("--ranks 12 --by hits", &["f6a4afb26cc34b35"]),
    ("--game hlm --ranks 3 --suits 6 --by score", &["06705c27b3e8f7b8", "2ccdf06a5cc63645"]),
    ("--ranks 8 --by hits", &["d6a02a431114c87a"]),
    ("--ranks 30 --by only-hit", &["9388431aeac21941"]),
    ("--ranks 2 --suits 17 --method forward", &["a0a303b808ba3990", "e49126a1ff1fe13b"]),
    ("--game modular --ranks 10 --by cycles", &["48e1d7345848e412"]),
];

/// Writes a shard or checkpoint file from its first line, its header and its body.
fn write_job_file(sandbox: &Sandbox, name: &str, first_line: &str, header: &Value, body: &Value) {
    let lines = format!("{first_line}\n{header}\n{body}\n");
    let checksum = crc32fast::hash(lines.as_bytes());
    fs::write(sandbox.path(name), format!("{lines}crc32 {checksum:08x}\n")).unwrap();
}

/// Lets `change` edit the body of a shard or checkpoint file, and gives the file a new checksum.
fn edit_body(sandbox: &Sandbox, name: &str, change: impl FnOnce(&mut Value)) {
    let text = sandbox.read(name);
    let header = sandbox.line_as_json(name, 1);
    let mut body = sandbox.line_as_json(name, 2);
    change(&mut body);
    write_job_file(sandbox, name, text.lines().next().unwrap(), &header, &body);
}

/// A number that a file holds as a string.
fn number(value: &Value) -> u128 {
    value.as_str().unwrap().parse().unwrap()
}

/// The sum of the last column of what a count printed.
fn total(printed: &str) -> u128 {
    printed.lines().map(|row| row.rsplit('\t').next().unwrap().parse::<u128>().unwrap()).sum()
}

/// One unit of a job, run as a shard of its own. A checkpoint is written for each run, which
/// chooses the split and the slices.
struct SingleUnit {
    sandbox: Sandbox,
    command: String,
    /// The header of a checkpoint for this unit, in format 1, which has no fingerprint.
    header: Value,
    /// The fingerprint of the job's newest split.
    newest_fingerprint: Value,
    /// The job's result for no work.
    empty_result: Value,
}

/// The two JSON lines of a shard file.
struct ShardFile {
    header: Value,
    result: Value,
}

impl SingleUnit {
    /// `unit` counts from 1. No job has a million units, so shard 1e6/1e6 is always empty.
    fn new(job: &str, unit: u64, backend: Backend) -> Self {
        let sandbox = Sandbox::new();
        let job = format!("mousetrap count {job} --backend {backend}");
        sandbox.stdout(&format!("{job} --shard 1e6/1e6 -o s"));
        let mut header = sandbox.line_as_json("s", 1);
        let newest_fingerprint = header.as_object_mut().unwrap().remove("fingerprint").unwrap();
        header["shard"] = unit.into();
        let empty_result = sandbox.line_as_json("s", 2);
        let command = format!("{job} --shard {unit}/1e6 -o s --checkpoint c");
        Self { sandbox, command, header, newest_fingerprint, empty_result }
    }

    fn newest_split(&self) -> u64 {
        self.header["split"].as_u64().unwrap()
    }

    /// Cuts the unit into `of` slices by `split`, and runs only the given `slices`.
    fn run(&self, split: u64, slices: impl IntoIterator<Item = u64>, of: u64) -> ShardFile {
        let span = |slice| json!({ "turn": 0, "from": slice, "to": slice + 1, "of": of });
        let unfinished = Value::from_iter(slices.into_iter().map(span));
        let left = json!({ "next_turn": 1, "unfinished": unfinished });
        let body = json!({ "left": left, "result": self.empty_result });
        let mut header = self.header.clone();
        header["split"] = split.into();
        write_job_file(&self.sandbox, "c", "jimmy-checkpoint 1", &header, &body);
        self.sandbox.stdout(&self.command);
        ShardFile {
            header: self.sandbox.line_as_json("s", 1),
            result: self.sandbox.line_as_json("s", 2),
        }
    }
}

/// The fingerprint of each split of a job.
fn fingerprints(job: &str, backend: Backend) -> Vec<Value> {
    let unit = SingleUnit::new(job, 1_000_000, backend);
    let of_split = |split| unit.run(split, [], 1).header["fingerprint"].take();
    let mut found = Vec::from_iter((1..unit.newest_split()).map(of_split));
    found.push(unit.newest_fingerprint);
    found
}

#[test]
fn the_slices_of_a_unit_add_up_in_every_algorithm_and_split() {
    for (job, unit) in [
        ("--game modular --ranks 11 --method backward", 9),
        ("--game hlm --ranks 6 --suits 4 --at-bound", 2000),
        ("--ranks 2 --suits 18", 1),
        ("--game modular --ranks 3 --suits 6 --by reforms", 700),
        ("--ranks 15 --method backward", 1000),
        ("--game hlm --ranks 4 --suits 6 --by reforms", 100),
        ("--ranks 15", 1000),
        ("--game modular --ranks 3 --suits 6 --method forward", 20),
        ("--game hlm --ranks 3 --suits 6 --by score", 20),
        ("--game hlm --ranks 3 --suits 7 --by hits", 500),
        ("--ranks 2 --suits 18 --method forward", 2000),
        ("--ranks 30 --by first-two-hits", 9),
        ("--game modular --ranks 10 --by reforms", 2),
    ] {
        let unit = SingleUnit::new(job, unit, Backend::default());
        let whole = unit.run(1, [0], 1).result;
        assert_ne!(whole, unit.empty_result, "{job}");
        for split in 1..=unit.newest_split() {
            for of in [2, 37] {
                assert_eq!(
                    unit.run(split, 0..of, of).result,
                    whole,
                    "{job}: split {split} in {of}"
                );
            }
        }
    }
}

/// With 2 ranks in s suits, a game is won just if its last s/2 hits are 2s. The other hits may come
/// in any order. The first unit's games end in 16 hits on 2, so it has C(2s - 16, s) decks. For 32
/// suits those are all the won decks.
#[test]
fn the_slices_of_a_lopsided_tree_are_even() {
    for (suits, decks) in sampled(2, [(28, 5_586_853_480_u64), (32, 2_254_848_913_647)]) {
        let unit = SingleUnit::new(&format!("--ranks 2 --suits {suits}"), 1, Backend::default());
        // Even slices would have a million decks each.
        let of = decks / 1_000_000;
        let won_in = |slice| number(&unit.run(2, [slice], of).result["won"]);
        // The step is odd, so that the slices come from different groups of nodes.
        let found = Vec::from_iter((0..of).step_by((of as usize / 8) | 1).map(won_in));
        assert!(found.iter().all(|&won| won < 6_000_000), "{suits}: {found:?}");
        let sum: u128 = found.iter().sum();
        assert!((3_000_000..20_000_000).contains(&sum), "{suits}: {found:?}");
    }
}

#[test]
fn no_plan_changes_unannounced_or_with_the_back_end() {
    for backend in Backend::available() {
        for (job, pinned) in PLANS {
            assert_eq!(fingerprints(job, backend), pinned, "{job} on {backend}");
        }
    }
}

/// The method is part of a job's name in its files. If the default changed by accident, the same
/// command would add shards that do not merge with the finished ones.
#[test]
fn the_default_method_of_each_pack_is_pinned() {
    // For 1, 2, 3, ... ranks, the least suits that are counted forward, or 0 for none.
    let least_forward = |game, by| {
        let is_forward = |ranks, suits| {
            let job = Count::of(Goal::won(game, Pack::new(ranks, suits).unwrap()), by, None);
            job.is_ok_and(|job| job.method() == Method::Forward)
        };
        let least = |ranks| (1..=32 / ranks).find(|&suits| is_forward(ranks, suits));
        Vec::from_iter((1..=14).map(|ranks| least(ranks).unwrap_or(0)))
    };
    assert_eq!(least_forward(Game::Classic, None), [0, 0, 0, 4, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1]);
    assert_eq!(least_forward(Game::Modular, None), [0, 0, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1]);
    assert_eq!(least_forward(Game::Hlm, None), [0; 14]);
    let cycles = Some(By::Cycles);
    assert_eq!(least_forward(Game::Modular, cycles), [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0]);
    assert_eq!(least_forward(Game::Classic, cycles), [0; 14]);
}

/// docs/internals/mousetrap-counting.md has the times behind these choices.
#[test]
fn modular_packs_of_many_suits_take_the_faster_method() {
    for (ranks, suits, faster) in [
        (4, 5, Method::Forward),
        (5, 4, Method::Forward),
        (4, 6, Method::Backward),
        (4, 7, Method::Backward),
        (5, 5, Method::Backward),
    ] {
        let goal = Goal::won(Game::Modular, Pack::new(ranks, suits).unwrap());
        assert_eq!(Count::new(goal, None).unwrap().method(), faster, "{ranks} x {suits}");
    }
}

/// Release 2 counted this pack forward by default, and its files must still serve the same command.
/// Each file here is given a count of 7, which no run would find.
#[test]
fn a_count_with_no_method_goes_on_from_files_of_the_other_method() {
    let sandbox = Sandbox::new();
    let count = "mousetrap count --game modular --ranks 4 --suits 6";
    let empty_shard = format!("{count} --shard 1e6/1e6 -o s");
    let seven = json!({ "won": "7" });

    sandbox.stdout(&format!("{empty_shard} --method forward"));
    let forward_header = sandbox.line_as_json("s", 1);
    edit_body(&sandbox, "s", |result| *result = seven.clone());
    sandbox.stdout(&format!("{empty_shard} --skip-finished"));
    assert_eq!(sandbox.line_as_json("s", 2), seven);

    // The job has 231 units, and so 256 turns.
    let finished = |header: &Value, turns: u64| {
        let body = json!({ "left": { "next_turn": turns, "unfinished": [] }, "result": seven });
        write_job_file(&sandbox, "c", "jimmy-checkpoint 2", header, &body);
    };
    fs::remove_file(sandbox.path("s")).unwrap();
    finished(&forward_header, 2);
    sandbox.stdout(&format!("{empty_shard} --checkpoint c"));
    assert_eq!(sandbox.line_as_json("s", 1), forward_header);
    assert_eq!(sandbox.line_as_json("s", 2), seven);

    let mut whole_header = forward_header;
    whole_header["shard"] = 1.into();
    whole_header["of"] = 1.into();
    finished(&whole_header, 256);
    sandbox.refuses(&format!("{count} --method backward --checkpoint c"), &["is mismatched"]);
    assert_eq!(sandbox.stdout(&format!("{count} --checkpoint c")), "7\n");
}

/// Each fixture's name, its job, and the sum of the counts that release 2 found. The fixtures are
/// never made again. The checkpoints of the last two were stopped in the middle of a unit.
const RELEASED: [(&str, &str, u128); 16] = [
    ("backward-plain", "--game modular --ranks 10 --method backward", 884_371),
    ("backward-plain-cycles", "--game modular --ranks 4 --suits 3 --by cycles", 13),
    ("backward-batched", "--ranks 14 --method backward", 266_242_729),
    ("backward-batched-reforms", "--ranks 13 --by reforms", 28_886_593),
    ("at-bound", "--game hlm --ranks 13 --suits 2 --at-bound", 986_994),
    ("at-bound-forward", "--game hlm --ranks 5 --suits 4 --at-bound --method forward", 10_568),
    ("forward-plain", "--ranks 2 --suits 17 --method forward", 1_081_575),
    ("forward-plain-only-hit", "--ranks 12 --suits 2 --by only-hit", 34_898_347_761_715_526_759),
    (
        "forward-plain-first-two-hits",
        "--game modular --ranks 4 --suits 7 --by first-two-hits",
        472_340_128_775_607,
    ),
    ("forward-batched", "--ranks 14", 266_242_729),
    ("forward-batched-suits", "--game modular --ranks 4 --suits 4", 29_642_185),
    ("forward-both-hits", "--ranks 12 --by hits", 479_001_600),
    ("forward-both-score", "--game modular --ranks 3 --suits 5 --by score", 756_756),
    ("successors", "--game modular --ranks 10 --by preperiod", 671),
    ("backward-plain-slices", "--game modular --ranks 3 --suits 9 --shard 3000/10000", 1_581_409),
    ("forward-batched-slices", "--game modular --ranks 4 --suits 5 --shard 3/125", 21_623_540),
];

#[test]
fn the_shards_of_release_2_merge_and_their_units_hold() {
    let sandbox = Sandbox::new();
    for (name, job, sum) in RELEASED.into_iter().filter(|(_, job, _)| !job.contains("--shard")) {
        for index in ["1", "2"] {
            sandbox.copy_fixture(&format!("release-2/mousetrap-{name}-{index}.shard"), index);
        }
        assert_eq!(total(&sandbox.stdout("mousetrap merge 1 2")), sum, "{name}");
        sandbox.stdout(&format!("mousetrap count {job} --shard 2/2 -o new"));
        assert_eq!(sandbox.line_as_json("new", 2), sandbox.line_as_json("2", 2), "{name}");
        if sandbox.line_as_json("new", 1)["split"] == 1 {
            assert_eq!(total(&sandbox.stdout("mousetrap merge 1 new")), sum, "{name}");
        } else {
            sandbox.refuses("mousetrap merge 1 new", &["different plans"]);
        }
    }
}

/// One deck is taken off each saved result. So the answer is one short just if no work is redone.
#[test]
fn the_checkpoints_of_release_2_resume_without_redoing_work() {
    for (name, job, sum) in RELEASED {
        let sandbox = Sandbox::new();
        sandbox.copy_fixture(&format!("release-2/mousetrap-{name}.checkpoint"), "c");
        edit_body(&sandbox, "c", |body| {
            let saved = &mut body["result"];
            let count = if saved.get("won").is_some() {
                &mut saved["won"]
            } else {
                &mut saved["rows"][0][1]
            };
            *count = (number(count) - 1).to_string().into();
        });
        sandbox.stdout(&format!("mousetrap count {job} --checkpoint c -o found"));
        let found = if job.contains("--shard") {
            number(&sandbox.line_as_json("found", 2)["won"])
        } else {
            total(&sandbox.read("found"))
        };
        assert_eq!(found, sum - 1, "{name}");
    }
}
