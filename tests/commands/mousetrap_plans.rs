//! Mousetrap's plans: their fingerprints, and the files that release 2 wrote by them.

use std::fs;

use jimmy::Backend;
use jimmy::mousetrap::{By, Count, Game, Goal, Method, Pack};
use serde_json::{Value, json};

use crate::Sandbox;

/// A job of each way, with the fingerprint of each of its splits. None of these may ever change:
/// a job that is to be cut differently gets one more split.
const PLANS: [(&str, &[&str]); 15] = [
    ("--game modular --ranks 11 --method backward", &["bcfa664d938599c3"]),
    ("--game hlm --ranks 8 --suits 2 --at-bound", &["86ff3ad97d2be817"]),
    ("--ranks 2 --suits 20", &["795397b10e14adc3", "ff0b52ec9431b828"]),
    ("--game modular --ranks 3 --suits 6 --by reforms", &["279642c84303267e", "41f7c25c54ab9b92"]),
    ("--ranks 14 --by reforms", &["29c8516e6cfaff00"]),
    ("--ranks 3 --suits 9", &["2ce6ffdbdbdd7962"]),
    ("--ranks 14", &["92c84b601b2d4531"]),
    ("--ranks 5 --suits 5", &["a8b54407d7eb8d94"]),
    ("--game modular --ranks 4 --suits 6", &["df175dd350a3df54", "875a57aaf24d6676"]),
    ("--ranks 12 --by hits", &["f6a4afb26cc34b35"]),
    ("--game hlm --ranks 3 --suits 6 --by score", &["06705c27b3e8f7b8", "2ccdf06a5cc63645"]),
    ("--ranks 8 --by hits", &["d6a02a431114c87a"]),
    ("--ranks 30 --by only-hit", &["9388431aeac21941"]),
    ("--ranks 2 --suits 17 --method forward", &["a0a303b808ba3990", "e49126a1ff1fe13b"]),
    ("--game modular --ranks 10 --by cycles", &["48e1d7345848e412"]),
];

/// One unit of a job, as a shard of its own. Checkpoints are written for it, to choose its slices.
struct Unit {
    sandbox: Sandbox,
    command: String,
    header: Value,
    nothing: Value,
}

impl Unit {
    /// Units count from 1 here, and no job has the last, 1,000,000.
    fn new(job: &str, unit: u64, backend: Backend) -> Self {
        let (sandbox, job) = (Sandbox::new(), format!("mousetrap count {job} --backend {backend}"));
        sandbox.stdout(&format!("{job} --shard 1e6/1e6 -o s"));
        let (mut header, nothing) = (sandbox.line_as_json("s", 1), sandbox.line_as_json("s", 2));
        header.as_object_mut().unwrap().remove("fingerprint");
        header["shard"] = unit.into();
        Self {
            sandbox,
            command: format!("{job} --shard {unit}/1e6 -o s --checkpoint c"),
            header,
            nothing,
        }
    }

    fn splits(&self) -> std::ops::RangeInclusive<u64> {
        1..=self.header["split"].as_u64().unwrap()
    }

    /// The header and result of some slices, of `of`.
    fn run(&self, split: u64, slices: impl IntoIterator<Item = u64>, of: u64) -> (Value, Value) {
        let spans =
            slices.into_iter().map(|at| json!({ "turn": 0, "from": at, "to": at + 1, "of": of }));
        let left = json!({ "next_turn": 1, "unfinished": Value::from_iter(spans) });
        let (mut header, body) =
            (self.header.clone(), json!({ "left": left, "result": self.nothing }));
        header["split"] = split.into();
        fs::write(self.sandbox.path("c"), format!("jimmy-checkpoint 1\n{header}\n{body}\ncrc32"))
            .unwrap();
        self.sandbox.forge("c", "left", "left");
        self.sandbox.stdout(&self.command);
        (self.sandbox.line_as_json("s", 1), self.sandbox.line_as_json("s", 2))
    }
}

fn fingerprints(job: &str, backend: Backend) -> Vec<String> {
    let unit = Unit::new(job, 1_000_000, backend);
    let of_split = |split| unit.run(split, [], 1).0["fingerprint"].as_str().unwrap().to_owned();
    unit.splits().map(of_split).collect()
}

#[test]
fn the_slices_of_a_unit_add_up_in_every_way_and_split() {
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
        let unit = Unit::new(job, unit, Backend::default());
        let whole = unit.run(1, [0], 1).1;
        assert_ne!(whole, unit.nothing, "{job}");
        for (split, of) in unit.splits().flat_map(|split| [(split, 2), (split, 37)]) {
            assert_eq!(unit.run(split, 0..of, of).1, whole, "{job}: split {split} in {of}");
        }
    }
}

/// With 2 ranks in s suits, a game is won just if its last s/2 hits are 2s, in any order of the
/// others. The first unit ends in 16 such hits, so it has C(2s - 16, s) decks: for 32 suits, all.
#[test]
fn the_slices_of_a_lopsided_tree_are_even() {
    for (suits, decks) in [(28, 5_586_853_480_u64), (32, 2_254_848_913_647)] {
        let unit = Unit::new(&format!("--ranks 2 --suits {suits}"), 1, Backend::default());
        let of = decks / 1_000_000;
        let won = |slice| total(unit.run(2, [slice], of).1["won"].as_str().unwrap());
        // An odd step, so that the slices are of different hands.
        let found = Vec::from_iter((0..of).step_by((of as usize / 8) | 1).map(won));
        // A million each would be even.
        assert!(found.iter().all(|&won| won < 6_000_000), "{suits}: {found:?}");
        assert!(
            (3_000_000..20_000_000).contains(&found.iter().sum::<u128>()),
            "{suits}: {found:?}"
        );
    }
}

#[test]
fn no_plan_changes_unannounced_or_with_the_back_end() {
    for backend in Backend::available() {
        let found = PLANS.map(|(job, _)| (job, fingerprints(job, backend).join(" ")));
        assert_eq!(found, PLANS.map(|(job, pinned)| (job, pinned.join(" "))), "{backend}");
    }
}

/// The method is part of a job's name in its files, so another default would refuse a checkpoint
/// to the very command that began it.
#[test]
fn the_default_methods_are_those_of_release_2() {
    // For 1, 2, 3, ... ranks, the least suits that are counted forward, or 0 for none.
    let least_forward = |game, by: Option<By>| {
        let is_forward = |pack| {
            let job = match by {
                Some(by) => Count::distribution(game, pack, by, None),
                None => Count::new(Goal::won(game, pack), None),
            };
            job.is_ok_and(|job| job.method() == Method::Forward)
        };
        let least =
            |ranks| (1..=32 / ranks).find(|&suits| is_forward(Pack::new(ranks, suits).unwrap()));
        Vec::from_iter((1..=14).map(|ranks| least(ranks).unwrap_or(0)))
    };
    assert_eq!(least_forward(Game::Classic, None), [0, 0, 0, 4, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1]);
    assert_eq!(least_forward(Game::Modular, None), [0, 0, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1]);
    assert_eq!(least_forward(Game::Hlm, None), [0; 14]);
    let cycles = Some(By::Cycles);
    assert_eq!(least_forward(Game::Modular, cycles), [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0]);
    assert_eq!(least_forward(Game::Classic, cycles), [0; 14]);
}

/// The fixtures' names and jobs, and the sum of the counts that release 2 found. They are never
/// made again. The checkpoints of the last two stopped in the middle of a unit.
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

/// The sum of the last column.
fn total(printed: &str) -> u128 {
    printed.lines().map(|row| row.rsplit('\t').next().unwrap().parse::<u128>().unwrap()).sum()
}

#[test]
fn the_shards_of_release_2_merge_and_their_units_hold() {
    let sandbox = Sandbox::new();
    for (name, job, sum) in RELEASED.into_iter().filter(|(_, job, _)| !job.contains("--shard")) {
        ["1", "2"].into_iter().for_each(|i| {
            sandbox.copy_fixture(&format!("release-2/mousetrap-{name}-{i}.shard"), i)
        });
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

/// One deck is taken off what was saved, so the answer is one short just if no work is redone.
#[test]
fn the_checkpoints_of_release_2_resume_without_redoing_work() {
    for (name, job, sum) in RELEASED {
        let sandbox = Sandbox::new();
        sandbox.copy_fixture(&format!("release-2/mousetrap-{name}.checkpoint"), "c");
        let saved = sandbox.line_as_json("c", 2)["result"].take();
        let count = if saved["won"].is_null() { &saved["rows"][0][1] } else { &saved["won"] };
        let fewer = count.as_str().unwrap().parse::<u128>().unwrap() - 1;
        let end = if saved["won"].is_null() { ']' } else { '}' };
        sandbox.forge("c", &format!("{count}{end}"), &format!("\"{fewer}\"{end}"));
        sandbox.stdout(&format!("mousetrap count {job} --checkpoint c -o found"));
        let found = match job.contains("--shard") {
            true => sandbox.line_as_json("found", 2)["won"].as_str().unwrap().to_owned(),
            false => sandbox.read("found"),
        };
        assert_eq!(total(&found), sum - 1, "{name}");
    }
}
