//! A long job saves its progress in the cache folder without being asked.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, SystemTime};

use jimmy::job::{Checkpoint, Job};
use jimmy::primality::Bases;
use jimmy::pseudoprime::{Search, Witness};
use jimmy::{Error, Notice, Run};
use serde_json::json;

use crate::checkpoints::{Running, SIGINT, SIGKILL, end};
use crate::sampled::sampled;
use crate::{Sandbox, wait_until};

const FOLDER: &str = "cache/jimmy/checkpoints";
/// This takes about twenty minutes on one thread, so it outlasts any test. A wider window would only take
/// longer to plan.
const ENDLESS: &str = "jimmy psp 1e18 1e18+1e12";

/// The automatic checkpoints, as paths within the sandbox.
fn saved(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(FOLDER)).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut paths = Vec::from_iter(names.map(|name| format!("{FOLDER}/{name}")));
    paths.retain(|path| path.ends_with(".checkpoint"));
    paths.sort();
    paths
}

/// Starts a job, and returns once it has said `words` on stderr.
fn start_until(sandbox: &Sandbox, line: &str, words: &str) -> Running {
    let mut child = Running::spawn(sandbox.command(&format!("{line} --threads 1")));
    // A buffer of one byte leaves the rest of stderr unread.
    let mut lines = BufReader::with_capacity(1, child.0.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|said| said.unwrap().contains(words)), "{line} never said: {words}");
    child
}

/// Leaves the automatic checkpoint of half of `jimmy psp 2^40 2^40+2^34`, and returns its path.
fn interrupt_half_way(sandbox: &Sandbox) -> String {
    solve_half(&Checkpoint::in_folder(sandbox.path(FOLDER)));
    saved(sandbox).pop().unwrap()
}

fn short_search() -> Search {
    Search::new(1 << 40..=(1 << 40) + (1 << 34))
}

fn solve_half(checkpoint: &Checkpoint) {
    let is_half_done = AtomicBool::new(false);
    let progress = |done: f64| _ = is_half_done.fetch_or(done > 0.5, SeqCst);
    let solve = |run: Run<'_>| short_search().solve_saving(checkpoint, run);
    let run = Run::default().with_progress(&progress);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let outcome = pool.install(|| run.until(|| is_half_done.load(SeqCst), solve));
    assert!(matches!(outcome, Err(Error::Stopped)));
}

#[test]
fn a_second_call_with_the_same_checkpoint_value_resumes() {
    let sandbox = Sandbox::new();
    let checkpoint = Checkpoint::in_folder(sandbox.path(FOLDER));
    solve_half(&checkpoint);
    let resumed = AtomicBool::new(false);
    let hear =
        |notice: Notice<'_>| _ = resumed.fetch_or(matches!(notice, Notice::Resuming(_)), SeqCst);
    short_search().solve_saving(&checkpoint, Run::default().with_notices(&hear)).unwrap();
    assert!(resumed.load(SeqCst));
    assert_eq!(saved(&sandbox).len(), 1);
    checkpoint.remove().unwrap();
    assert_eq!(saved(&sandbox).len(), 0);
}

#[test]
fn every_long_job_says_where_it_saves_and_the_same_command_resumes() {
    for line in sampled(
        3,
        [
            ENDLESS,
            "jimmy psp 1e18 1e18+1e12 --shard 2/3 --output s",
            "jimmy witness 2 3 5 7 11 13 17 19 23 --all --stop 1e19",
            "mousetrap count --ranks 21",
        ],
    ) {
        let sandbox = Sandbox::new();
        let said = end(&sandbox, start_until(&sandbox, line, "saving progress in"), SIGINT);
        let [path] = &saved(&sandbox)[..] else { panic!("{line}: {:?}", saved(&sandbox)) };
        assert!(said.contains("the same command resumes from") && said.contains(path), "{said}");
        end(&sandbox, start_until(&sandbox, line, "resuming from"), SIGKILL);
        assert_eq!(saved(&sandbox), [path.as_str()], "{line}");
    }
}

#[test]
fn a_resumed_job_uses_the_saved_work_and_then_removes_it() {
    let sandbox = Sandbox::new();
    let line = "jimmy psp 2^40 2^40+2^34";
    let path = interrupt_half_way(&sandbox);
    let half = sandbox.read(&path);

    let unbroken = sandbox.run(&format!("{line} --no-checkpoint"));
    assert!(unbroken.stderr.is_empty() && sandbox.read(&path) == half);
    let resumed = sandbox.run(line);
    assert!(resumed.stdout == unbroken.stdout && resumed.stderr.contains("resuming from"));
    assert_eq!(fs::read_dir(sandbox.path(FOLDER)).unwrap().count(), 0);

    // Without the saved results, what only the saved work found is missing.
    fs::write(sandbox.path(&path), &half).unwrap();
    sandbox.forge(&path, &sandbox.line_as_json(&path, 2)["result"].to_string(), "[]");
    assert!(sandbox.stdout(line).len() < unbroken.stdout.len());

    fs::write(sandbox.path(&path), &half[..half.len() - 5]).unwrap();
    let afresh = sandbox.run(line);
    assert!(afresh.stdout == unbroken.stdout && afresh.stderr.contains("is damaged"));
    assert!(saved(&sandbox).is_empty());
}

/// Stops `jimmy psp --first COUNT` in the first stage that is saved and follows another stage.
fn interrupt_first_few(count: u64, checkpoint: &Checkpoint) {
    let has_ended_a_stage = AtomicBool::new(false);
    let is_far = AtomicBool::new(false);
    let progress = |done: f64| _ = has_ended_a_stage.fetch_or(done == 1.0, SeqCst);
    let hear = |notice: Notice<'_>| {
        if matches!(notice, Notice::Working) {
            is_far.store(has_ended_a_stage.load(SeqCst), SeqCst);
        }
    };
    let solve = |run: Run<'_>| Search::new(1..=u64::MAX).first_saving(count, checkpoint, run);
    let run = Run::default().with_progress(&progress).with_notices(&hear);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let outcome = pool.install(|| run.until(|| is_far.load(SeqCst), solve));
    assert!(matches!(outcome, Err(Error::Stopped)));
}

#[test]
fn a_search_for_the_first_few_resumes_with_what_its_earlier_stages_found() {
    let sandbox = Sandbox::new();
    let line = "jimmy psp --first 1000 --checkpoint c";
    let whole_list = sandbox.stdout("jimmy psp 1e8");
    let expected = String::from_iter(whole_list.split_inclusive('\n').take(1000));
    interrupt_first_few(1000, &Checkpoint::at(sandbox.path("c")));
    let stopped = sandbox.read("c");

    for other in ["--first 999", "--first 1000 --base 3", "1e7 --first 1000", "1e7"] {
        sandbox.refuses(&format!("jimmy psp {other} --checkpoint c"), &["mismatched"]);
    }
    assert!(sandbox.stdout(line) == expected);
    assert!(sandbox.files().is_empty());

    // The earlier stages are not searched again, so what the file says of them is what is printed.
    fs::write(sandbox.path("c"), &stopped).unwrap();
    sandbox.forge("c", "\"341\",", "");
    assert!(sandbox.stdout(line).starts_with("561\n645\n"));
}

#[test]
fn a_search_for_the_first_few_saves_unasked_and_survives_a_damaged_file() {
    let sandbox = Sandbox::new();
    // There are 38,975 up to 10^11 (OEIS A055550).
    let line = "jimmy psp --first 38976 --count --by decade";
    interrupt_first_few(38_976, &Checkpoint::in_folder(sandbox.path(FOLDER)));
    let path = saved(&sandbox).pop().unwrap();
    let stopped = sandbox.read(&path);

    // The header of the damaged file still names a late stage.
    for (file, said) in [(&*stopped, "resuming from"), (&stopped[..stopped.len() - 5], "damaged")] {
        fs::write(sandbox.path(&path), file).unwrap();
        let finished = sandbox.run(line);
        assert!(finished.stderr.contains(said), "{}", finished.stderr);
        assert!(finished.stdout.ends_with("\n11\t38975\n"), "{}", finished.stdout);
        assert!(saved(&sandbox).is_empty());
    }
}

#[test]
fn a_damaged_file_is_not_believed_about_how_far_a_witness_set_holds() {
    let sandbox = Sandbox::new();
    let line = "jimmy witness 2 3 5 7 11 13 17 --stop 2^45";
    let witness = Witness::least(Bases::new(&[2, 3, 5, 7, 11, 13, 17]).unwrap(), 1 << 45);
    let checkpoint = Checkpoint::in_folder(sandbox.path(FOLDER));
    let is_saving = AtomicBool::new(false);
    let hear =
        |notice: Notice<'_>| _ = is_saving.fetch_or(matches!(notice, Notice::Working), SeqCst);
    let solve = |run: Run<'_>| witness.solve_saving(&checkpoint, run);
    // On many threads, each stage would be too short to be saved.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let run = Run::default().with_notices(&hear);
    assert!(pool.install(|| run.until(|| is_saving.load(SeqCst), solve)).is_err());
    drop(checkpoint);

    // The header now claims a failure that is none, and that all numbers below it have been searched.
    let path = saved(&sandbox).pop().unwrap();
    let intact = sandbox.line_as_json(&path, 1);
    let mut damaged = intact.clone();
    damaged["job"]["stage"] = json!({"side": intact["job"]["stage"]["side"], "to": "9", "proved": "8", "cleared": "8", "least": "9"});
    let text = sandbox.read(&path).replace(&intact.to_string(), &damaged.to_string());
    fs::write(sandbox.path(&path), text).unwrap();
    let finished = sandbox.run(line);
    assert!(finished.stderr.contains("is damaged"), "{}", finished.stderr);
    assert_eq!(finished.stdout, format!("the set holds up to {}\n", 1u64 << 45));
}

#[test]
fn two_runs_of_one_job_keep_a_file_each() {
    let sandbox = Sandbox::new();
    let first = start_until(&sandbox, ENDLESS, "-1.checkpoint");
    let second = start_until(&sandbox, ENDLESS, "-2.checkpoint");
    assert!(end(&sandbox, second, SIGINT).contains("-2.checkpoint"));
    let third = start_until(&sandbox, ENDLESS, "resuming from");
    assert!(end(&sandbox, third, SIGINT).contains("-2.checkpoint"));
    assert!(end(&sandbox, first, SIGINT).contains("-1.checkpoint"));
    assert_eq!(saved(&sandbox).len(), 2);
}

#[test]
fn a_damaged_file_does_not_hide_the_progress_that_is_saved_beside_it() {
    let sandbox = Sandbox::new();
    end(&sandbox, start_until(&sandbox, ENDLESS, "saving progress in"), SIGINT);
    fs::write(sandbox.path(&saved(&sandbox)[0]), "damaged").unwrap();
    end(&sandbox, start_until(&sandbox, ENDLESS, "-2.checkpoint"), SIGINT);
    let mut third = Running::spawn(sandbox.command(&format!("{ENDLESS} --threads 1")));
    let said = BufReader::new(third.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(said.starts_with("resuming from") && said.contains("-2.checkpoint"), "{said}");
}

#[test]
fn a_quiet_job_saves_too_and_a_short_or_unwilling_one_does_not() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy psp 1e11 --count");
    let unwilling =
        start_until(&sandbox, &format!("{ENDLESS} --no-checkpoint"), "expected to take");
    assert!(!end(&sandbox, unwilling, SIGINT).contains("resumes"));
    assert!(sandbox.files().is_empty());

    let quiet = Running::spawn(sandbox.command(&format!("{ENDLESS} -q --threads 1")));
    wait_until(|| !saved(&sandbox).is_empty());
    assert_eq!(end(&sandbox, quiet, SIGINT), "");
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_a_note() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("cache"), "a file, where the folder should be").unwrap();
    assert_eq!(sandbox.stdout("jimmy psp 1e11 --count"), "38975\n");
    // It goes on working, since only the signal ends it.
    let child = start_until(&sandbox, ENDLESS, "progress is not being saved");
    assert!(!end(&sandbox, child, SIGINT).contains("resumes"));
}

#[test]
fn abandoned_checkpoints_are_deleted_and_nothing_else_is() {
    let sandbox = Sandbox::new();
    let running = start_until(&sandbox, ENDLESS, "saving progress in");
    let held = saved(&sandbox).pop().unwrap();
    let make = |path: &str, days: u64| {
        let file = File::options().create(true).append(true).open(sandbox.path(path)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
        sandbox.path(path)
    };
    let job = format!("{FOLDER}/pseudoprimes-3f9c0a17d2e4b865");
    let abandoned = ["1.checkpoint", "2.lock"].map(|it| make(&format!("{job}-{it}"), 31));
    let kept = [
        make(&format!("{job}-3.checkpoint"), 29),
        make(&format!("{FOLDER}/Cargo.lock"), 31),
        make(&format!("{FOLDER}/my-search-1.checkpoint"), 31),
        make(&format!("{FOLDER}/notes.txt"), 31),
        make(&held, 31),
    ];
    sandbox.stdout("jimmy psp 1000");
    assert!(!abandoned.iter().any(|path| path.exists()) && kept.iter().all(|path| path.exists()));
    end(&sandbox, running, SIGKILL);
}
