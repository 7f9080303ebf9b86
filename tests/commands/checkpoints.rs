//! `--checkpoint`: interrupted jobs resume, and print what an unbroken run prints.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{fs, io};

use jimmy::job::Job;
use jimmy::mousetrap::{By, Count, Game, Pack};
use jimmy::primality::{Bases, Kind, Test};
use jimmy::pseudoprime::{Search, Witness};
use jimmy::{Error, Run, Shard};

use crate::{Sandbox, wait_until};

const SIGHUP: i32 = 1;
pub const SIGINT: i32 = 2;
pub const SIGKILL: i32 = 9;
const SIGTERM: i32 = 15;

/// A job's process. Most would run for many minutes, so one is killed if its test fails.
pub struct Running(pub Child);

impl Running {
    pub fn spawn(mut command: Command) -> Self {
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Starts a job with the checkpoint `c`, and returns once that file is there.
fn start(sandbox: &Sandbox, line: &str) -> Running {
    let job = Running::spawn(sandbox.command(&format!("{line} --checkpoint c --threads 1")));
    wait_until(|| sandbox.path("c").exists());
    job
}

/// Ends a job by a signal, and returns what it said on stderr.
pub fn end(sandbox: &Sandbox, mut job: Running, signal: i32) -> String {
    sandbox.shell(&format!("kill -{signal} {}", job.0.id()));
    let said = io::read_to_string(job.0.stderr.take().unwrap()).unwrap();
    let printed = job.0.stdout.take().map(|pipe| io::read_to_string(pipe).unwrap());
    assert_eq!(job.0.wait().unwrap().signal(), Some(signal));
    assert_eq!(printed.unwrap_or_default(), "");
    said
}

/// Has the library stop a job once this share of it is done, with the checkpoint `c`.
fn stop_at(share: f64, job: &impl Job, shard: Option<Shard>, sandbox: &Sandbox) {
    let (path, is_far) = (sandbox.path("c"), AtomicBool::new(false));
    let progress = |done: f64| _ = is_far.fetch_or(done >= share, SeqCst);
    let work = |run: Run<'_>| match shard {
        Some(shard) => job.write_shard(shard, Some(&path), Vec::new(), run),
        None => job.solve(Some(&path), run).map(drop),
    };
    // One thread stops at the very next slice.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let run = Run::default().with_progress(&progress);
    let outcome = pool.install(|| run.until(|| is_far.load(SeqCst), work));
    assert!(matches!(outcome, Err(Error::Stopped)));
}

fn resumes_as_unbroken(line: &str, job: &impl Job, shard: Option<Shard>) {
    let (sandbox, mut states) = (Sandbox::new(), Vec::new());
    for share in [0.2, 0.6] {
        stop_at(share, job, shard, &sandbox);
        states.push(sandbox.line_as_json("c", 2)["left"]["next_turn"].as_u64().unwrap());
    }
    assert!(0 < states[0] && states[0] < states[1], "{line}: {states:?}");
    let (resumed, unbroken) = (sandbox.run(&format!("{line} --checkpoint c")), sandbox.run(line));
    assert!(resumed.stdout == unbroken.stdout, "{line}");
    assert_eq!((resumed.code, resumed.stderr), (unbroken.code, unbroken.stderr), "{line}");
    assert!(sandbox.files().is_empty());
}

#[test]
fn every_kind_of_job_resumes_to_what_an_unbroken_run_prints() {
    let (from_one, window) =
        (Search::new(1..=1 << 37), Search::new(1 << 50..=(1 << 50) + (1 << 29)));
    resumes_as_unbroken("jimmy psp 2^37 --format annotated", &from_one, None);
    resumes_as_unbroken("jimmy psp 2^37 --shard 2/3 -o -", &from_one, Shard::new(2, 3).ok());
    resumes_as_unbroken("jimmy psp 2^50 2^50+2^29", &window, None);
    let witness = Witness::all(Bases::new(&[2, 3]).unwrap(), 1 << 37);
    resumes_as_unbroken("jimmy witness 2 3 --stop 2^37 --all", &witness, None);
    for (game, ranks, by, line) in [
        (Game::Classic, 13, By::Reforms, "mousetrap count --ranks 13 --by reforms"),
        (Game::Classic, 11, By::Score, "mousetrap count --ranks 11 --by score --json"),
        (
            Game::Modular,
            10,
            By::Preperiod,
            "mousetrap count --ranks 10 --game modular --by preperiod",
        ),
    ] {
        let count = Count::distribution(game, Pack::new(ranks, 1).unwrap(), by, None);
        resumes_as_unbroken(line, &count.unwrap(), None);
    }
}

/// Neither job would end in a day. The two programs share their handling of signals.
#[test]
fn a_signal_saves_the_checkpoint_and_a_kill_leaves_the_last() {
    for (line, signals) in [
        ("jimmy psp 1e18 1e18+1e12", [SIGHUP, SIGINT]),
        ("mousetrap count --ranks 21", [SIGTERM, SIGKILL]),
    ] {
        for signal in signals {
            let sandbox = Sandbox::new();
            let child = start(&sandbox, line);
            if signal != SIGKILL {
                fs::remove_file(sandbox.path("c")).unwrap();
            }
            let said = end(&sandbox, child, signal);
            assert_eq!(
                said.contains("the same command resumes from c"),
                signal != SIGKILL,
                "{said}"
            );
            assert!(sandbox.line_as_json("c", 2)["left"].is_object() && sandbox.files() == ["c"]);
        }
    }
}

#[test]
fn a_signal_ends_a_job_whose_shard_nobody_reads() {
    let sandbox = Sandbox::new();
    let mut child = start(&sandbox, "jimmy psp 1e11 --shard 1/1 --output -");
    let mut pipe = child.0.stdout.take().unwrap();
    std::io::Read::read_exact(&mut pipe, &mut [0; 1]).unwrap();
    assert!(end(&sandbox, child, SIGTERM).contains("resumes from c"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("deaf"), "trap '' HUP INT; exec \"$@\"").unwrap();
    let child = start(&sandbox, "bash deaf jimmy psp 1e18 1e18+1e12");
    let status = fs::read_to_string(format!("/proc/{}/status", child.0.id())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 0b11, 0b11);
    sandbox.shell(&format!("kill -HUP {0}; kill -INT {0}", child.0.id()));
    end(&sandbox, child, SIGTERM);
}

#[test]
fn an_interrupted_witness_search_says_how_far_the_set_is_proved() {
    let (sandbox, line) =
        (Sandbox::new(), "jimmy witness 2 325 9375 28178 450775 9780504 1795265022");
    let child = start(&sandbox, line);
    wait_until(|| !sandbox.read("c").contains("\"cleared\":\"0\""));
    let said = end(&sandbox, child, SIGINT);
    assert!(said.contains("interrupted; the set holds up to ") && said.contains("resumes from c"));
    assert!(!said.contains("holds up to 0;"), "{said}");
    sandbox.refuses("jimmy witness 2 3 5 7 11 --checkpoint c", &["c is mismatched"]);

    let mut child = Running::spawn(sandbox.command(&format!("{line} --threads 1")));
    // The first byte after the note is of the progress, so the search has begun.
    let note = "note: read 7 bases: 2, 325, 9375, 28178, 450775, 9780504, 1795265022\n";
    std::io::Read::read_exact(child.0.stderr.as_mut().unwrap(), &mut vec![0; note.len() + 1])
        .unwrap();
    assert!(end(&sandbox, child, SIGINT).contains("interrupted; the set holds up to "));
}

#[test]
fn another_job_s_checkpoint_or_a_damaged_one_is_refused_and_left_untouched() {
    let (sandbox, line) = (Sandbox::new(), "mousetrap count --ranks 21");
    end(&sandbox, start(&sandbox, line), SIGTERM);
    let sound = sandbox.read("c");
    let refuses = |line: &str, complaint: &str| {
        let before = sandbox.read("c");
        sandbox.refuses(&format!("{line} --checkpoint c"), &[complaint]);
        assert_eq!((sandbox.read("c"), sandbox.files()), (before, vec!["c".to_owned()]));
        fs::write(sandbox.path("c"), &sound).unwrap();
    };
    refuses("mousetrap count --ranks 15", "c is mismatched");
    refuses("mousetrap count --ranks 21 --method backward", "c is mismatched");
    refuses("mousetrap count --ranks 21 --by reforms", "c is mismatched");
    refuses("mousetrap count --ranks 21 --shard 1/2 -o s", "c is mismatched");
    refuses("jimmy psp 1e6", "c is mismatched");
    refuses("mousetrap count --ranks 21 -o ./c", "the same file");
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
        ("\"next_turn\":", "\"next_turn\":999999999", "work that the job lacks"),
        ("\"unfinished\":[", &*impossible_span, "work that the job lacks"),
        ("\"won\":\"", "\"won\":\"99999999999999999999999", "more decks than"),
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

#[test]
fn a_lucas_search_and_a_search_by_cofactor_resume() {
    let search = Search::new(1..=2_000_000_000).with_test(Test::of(Kind::Lucas));
    resumes_as_unbroken("jimmy psp 2e9 --kind lucas", &search, None);
    let witness = Witness::all(Bases::new(&[2, 3]).unwrap(), 2_000_000_000_000);
    resumes_as_unbroken("jimmy witness 2 3 --stop 2e12 --all", &witness, None);
}

/// While one run is paused, another replaces the file with less work than the first has saved. An
/// addition by the first would then skip the work between the two.
#[test]
fn a_run_does_not_add_to_a_file_that_another_run_has_replaced() {
    let (sandbox, job, line) = (Sandbox::new(), Search::new(1..=100_000_000), "jimmy psp 1e8");
    stop_at(0.1, &job, None, &sandbox);
    fs::write(sandbox.path("c"), sandbox.read("c") + &"\n".repeat(1 << 20)).unwrap();
    stop_at(0.2, &job, None, &sandbox);
    let of_the_slower_run = sandbox.read("c");
    stop_at(0.6, &job, None, &sandbox);

    let is_far = AtomicBool::new(false);
    let progress = |done: f64| {
        if done > 0.8 && !is_far.load(SeqCst) {
            fs::write(sandbox.path("c"), &of_the_slower_run).unwrap();
            is_far.store(true, SeqCst);
        }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let solve = |run: Run<'_>| job.solve(Some(&sandbox.path("c")), run);
    let run = Run::default().with_progress(&progress);
    assert!(pool.install(|| run.until(|| is_far.load(SeqCst), solve)).is_err());
    assert!(sandbox.stdout(&format!("{line} --checkpoint c")) == sandbox.stdout(line));
}

#[test]
fn a_large_checkpoint_is_added_to_and_survives_a_save_that_was_cut_short() {
    let (sandbox, job, line) = (Sandbox::new(), Search::new(1..=100_000_000), "jimmy psp 1e8");
    stop_at(0.1, &job, None, &sandbox);
    // Blank lines make it large.
    fs::write(sandbox.path("c"), sandbox.read("c") + &"\n".repeat(1 << 20)).unwrap();
    let mut saves = Vec::new();
    for share in [0.3, 0.5, 0.7] {
        stop_at(share, &job, None, &sandbox);
        saves.push(sandbox.read("c"));
    }
    assert!(saves[0].starts_with("jimmy-checkpoint 3\n"));
    assert!(saves.is_sorted_by(|old, new| new.starts_with(old) && new.len() > old.len()));
    let (last, whole) = (&saves[2], sandbox.stdout(line));
    let cuts = [saves[1].len() + 30, last.len() - 3, last.len()].map(|len| last[..len].to_owned());
    for text in cuts.into_iter().chain([format!("\u{feff}{}", last.replace('\n', "\r\n"))]) {
        fs::write(sandbox.path("c"), text).unwrap();
        stop_at(0.9, &job, None, &sandbox);
        assert!(sandbox.stdout(&format!("{line} --checkpoint c")) == whole);
    }
    fs::write(sandbox.path("c"), last.replacen("\n[0,", "\n[0,,", 1)).unwrap();
    sandbox.refuses(&format!("{line} --checkpoint c"), &["c is damaged"]);
}
