//! Tests `--estimate`, and the notice that a long job prints when there is no terminal. The benchmark
//! compares estimates with real runs.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::Sandbox;
use crate::sampled::sampled;

#[test]
fn an_estimate_prices_a_job_without_running_it() {
    let sandbox = Sandbox::new();
    for (small, huge) in sampled(
        2,
        [
            ("jimmy psp 1e6", "jimmy psp 2^64-1"),
            ("mousetrap count --ranks 5", "mousetrap count --ranks 21 --shard 2/3"),
        ],
    ) {
        let [small, huge] = [small, huge].map(|job| sandbox.json(&format!("{job} --estimate")));
        assert!(
            huge["core_seconds"].as_f64().unwrap()
                > 1000.0 * small["core_seconds"].as_f64().unwrap()
        );
        assert!(huge["memory_bytes"].as_u64().unwrap() > small["memory_bytes"].as_u64().unwrap());
    }
    let plain = sandbox.stdout("mousetrap count --ranks 6 --by hits --estimate");
    assert!(plain.starts_with("core time: about ") && plain.contains("\npeak memory: about "));
    assert!(sandbox.files().is_empty());
}

#[test]
fn an_estimate_says_that_it_leaves_the_job_s_files_alone() {
    let sandbox = Sandbox::new();
    for job in [
        "jimmy psp 1e6",
        "jimmy psp 1e6 --shard 1/2 --skip-finished",
        "jimmy witness 2 --stop 1e6",
        "jimmy make-test --max 1e6",
        "mousetrap count --ranks 5",
    ] {
        let finished = sandbox.run(&format!("{job} --output x --checkpoint c --estimate"));
        assert!(finished.code == 0 && finished.stdout.starts_with("core time: "), "{job}");
        assert!(finished.stderr.contains("does not read or write x or c"), "{job}");
    }
    assert!(sandbox.files().is_empty());
}

/// Base 2 has 118,968,378 pseudoprimes below 2^64. Up to 10^11, base 2^60 has 24.5 times as many as base 2
/// (955,564 against 38,975). So its results should take about 24 GiB.
#[test]
fn an_estimate_of_memory_counts_the_many_pseudoprimes_of_a_high_power() {
    let estimate = Sandbox::new().json("jimmy psp 2^64-1 --base 2^60 --threads 1 --estimate");
    let gibibytes = estimate["memory_bytes"].as_u64().unwrap() >> 30;
    assert!((12..48).contains(&gibibytes), "{gibibytes}");
}

#[test]
fn a_long_job_says_so_at_the_start() {
    let sandbox = Sandbox::new();
    let says_so = |line: &str| {
        let mut command = sandbox.command(&format!("{line} --threads 1"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(first.starts_with("this is expected to take about "), "{line}: {first}");
    };
    // Each job works for some seconds before it speaks, so they run side by side.
    std::thread::scope(|scope| {
        scope.spawn(|| says_so("jimmy psp 1e17"));
        scope.spawn(|| says_so("mousetrap count --ranks 21"));
        says_so("mousetrap sample --ranks 9 --trials 1e13");
    });
    assert_eq!(sandbox.run("jimmy psp 1e10").stderr, "");
}
