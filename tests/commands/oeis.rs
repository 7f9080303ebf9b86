//! `jimmy oeis`, and the kinds and flags of a search that its sequences need.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use jimmy::job::Checkpoint;
use jimmy::oeis::{Request, Sequence};
use jimmy::{Error, Notice, Run};
use serde_json::json;

use crate::Sandbox;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[test]
fn a_b_file_has_its_heading_and_the_offset_of_the_oeis() {
    let sandbox = Sandbox::new();
    let expected = format!(
        "# A019567: Monge shuffles that restore 2n cards\n# jimmy oeis A019567 --terms 3\n\
         # Jimmy {VERSION}\n0 1\n1 2\n2 3\n"
    );
    assert_eq!(sandbox.stdout("jimmy oeis a19567 --terms 3"), expected);
    assert_eq!(sandbox.stdout("jimmy oeis A019567 --terms 3 --output b.txt"), "");
    assert_eq!(sandbox.read("b.txt"), expected);
    assert_eq!(sandbox.json("jimmy oeis A180065 --terms 1"), json!({ "n": 2, "term": "2047" }));
    assert!(sandbox.stdout("jimmy oeis A002326").ends_with("\n9999 102\n"));

    let listed = sandbox.stdout("jimmy oeis");
    assert_eq!(listed.lines().count(), 1 + Sequence::all().len());
    assert!(
        listed.contains("A007710                  34  Mousetrap decks of n cards with exactly")
    );
}

#[test]
fn what_cannot_be_done_is_refused_with_a_command_that_works() {
    let sandbox = Sandbox::new();
    sandbox.refuses("jimmy oeis A000045", &["A000045", "`jimmy oeis` lists them"]);
    sandbox.refuses("jimmy oeis A007710 --terms 35", &["up to a(34)", "past Jimmy's limits"]);
    sandbox
        .refuses("jimmy oeis A007709 --terms 25", &["`mousetrap count --ranks 20 --shard I/1000"]);
    sandbox.refuses(
        "jimmy oeis A180065 --terms 9",
        &["a(10) is too far", "`jimmy psp 1e19 --kind strong --factors 10 --shard I/1000"],
    );
    sandbox.refuses("jimmy oeis A114249 --terms 19", &["psp 1e19 --kind fermat --base 7 --shard"]);
    for flag in ["--terms 3", "--confirm", "--estimate", "--checkpoint c", "--no-checkpoint"] {
        sandbox.refuses(&format!("jimmy oeis {flag}"), &["SEQUENCE"]);
    }
}

#[test]
fn an_estimate_prints_no_terms() {
    let estimate = Sandbox::new().json("jimmy oeis A055550 --terms 8 --confirm --estimate");
    assert!(estimate["core_seconds"].as_f64().unwrap() > 0.0, "{estimate}");
}

/// Stops `jimmy oeis A007709 --terms 9 --confirm` once it has printed 6 terms and begun the next, and
/// leaves its checkpoint in the file `c`.
fn interrupt_after_six_terms(sandbox: &Sandbox) {
    let request = Request::new(Sequence::named("A007709").unwrap(), Some(9)).unwrap().confirming();
    let has_six = AtomicBool::new(false);
    let is_past_six = AtomicBool::new(false);
    let hear = |notice: Notice<'_>| {
        if matches!(notice, Notice::Working) {
            is_past_six.store(has_six.load(SeqCst), SeqCst);
        }
    };
    let mut each = |n: u64, _: &[u128]| -> io::Result<()> {
        has_six.store(n == 6, SeqCst);
        Ok(())
    };
    let checkpoint = Checkpoint::at(sandbox.path("c"));
    let solve = |run: Run<'_>| request.solve_saving(&checkpoint, run, &mut each);
    let outcome = Run::default().with_notices(&hear).until(|| is_past_six.load(SeqCst), solve);
    assert!(matches!(outcome, Err(Error::Stopped)));
}

#[test]
fn a_resume_keeps_the_finished_terms_and_a_wrong_one_is_a_disagreement() {
    let sandbox = Sandbox::new();
    let line = "jimmy oeis A007709 --terms 9 --confirm";
    let resuming = format!("{line} --checkpoint c");
    let unbroken = sandbox.stdout(line);
    assert!(unbroken.contains("\n9 9978\n# confirmed a(1) to a(9) by building the won decks"));

    interrupt_after_six_terms(&sandbox);
    for other in ["A007709 --terms 9", "A007709 --terms 3 --confirm", "A001567 --terms 9 --confirm"]
    {
        sandbox.refuses(&format!("jimmy oeis {other} --checkpoint c"), &["mismatched"]);
    }
    assert_eq!(sandbox.stdout(&resuming), unbroken);
    assert!(!sandbox.path("c").exists());

    interrupt_after_six_terms(&sandbox);
    sandbox.forge("c", "\"15\"", "\"16\"");
    let forged = sandbox.run(&resuming);
    let verdict = "DISAGREEMENT: a(5) is 16 above, but that method gives 15";
    assert_eq!(forged.code, 1);
    assert!(forged.stdout.contains("\n5 16\n") && forged.stdout.contains(verdict));
    assert!(forged.stderr.contains(verdict));

    interrupt_after_six_terms(&sandbox);
    sandbox.forge("c", "\"15\",", "");
    sandbox.refuses(&resuming, &["holds 5 finished terms"]);
}

#[test]
fn weak_shards_give_the_even_pseudoprimes_and_fermat_s() {
    let sandbox = Sandbox::new();
    for index in 1..=2 {
        sandbox.stdout(&format!("jimmy psp 1e6 --kind weak --shard {index}/2 -o {index}.shard"));
    }
    assert_eq!(sandbox.stdout("jimmy merge . --count"), "247\n");
    assert_eq!(sandbox.stdout("jimmy merge . --even"), "161038\n215326\n");
    assert_eq!(sandbox.stdout("jimmy merge . --kind fermat --count"), "245\n");
    assert_eq!(sandbox.stdout("jimmy merge . --kind carmichael --factors 3 --count"), "23\n");

    sandbox.stdout("jimmy psp 1e6 --shard 1/1 -o fermat");
    sandbox.refuses("jimmy merge fermat --kind weak", &["not all the weak"]);
    sandbox.refuses("jimmy psp 1e6 --even", &["no even number", "--kind weak"]);
    sandbox.stdout("jimmy psp 1e6 --kind weak --even --factors 3 --shard 1/1 -o few");
    assert_eq!(sandbox.stdout("jimmy merge few"), "161038\n");
    sandbox.refuses("jimmy merge few --kind fermat", &["only the even"]);
    sandbox.refuses("jimmy merge few --factors 4", &["with 3 prime factors"]);
}

#[test]
fn frobenius_pseudoprimes_are_among_the_fibonacci_ones() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy psp 1e7 --kind fibonacci --shard 1/1 -o fibonacci");
    sandbox.stdout("jimmy psp 1e7 --kind frobenius --shard 1/1 -o frobenius");
    let found = sandbox.stdout("jimmy merge frobenius");
    assert!(found.starts_with("4181\n5777\n6721\n"));
    assert_eq!(sandbox.stdout("jimmy merge fibonacci --kind frobenius"), found);
    sandbox.refuses("jimmy merge frobenius --kind fibonacci", &["not all the fibonacci"]);
}

#[test]
fn a_count_of_factors_works_with_first_counts_and_the_filter() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.stdout("jimmy psp --kind carmichael --factors 4 --first 2"),
        "41041\n62745\n"
    );
    assert_eq!(
        sandbox.stdout("jimmy psp 1e5 --kind carmichael --factors 3 --count --by decade"),
        "1\t0\n2\t0\n3\t1\n4\t7\n5\t12\n"
    );
    for kind in ["fermat", "lucas"] {
        let by_factors = sandbox.json(&format!("jimmy psp 1e6 --kind {kind} --count --by factors"));
        let of_three = sandbox.json(&format!("jimmy psp 1e6 --kind {kind} --count --factors 3"));
        assert_eq!(of_three["count"], by_factors["counts"]["3"], "{kind}");
    }
    // 1194649 is 1093^2, and the last number is 2^67-1 = 193707721 * 761838257287.
    let list = "561\n1194649\n161038\n7\n147573952589676412927\n";
    std::fs::write(sandbox.path("list"), list).unwrap();
    assert_eq!(sandbox.stdout("jimmy filter list --factors 2"), "1194649\n147573952589676412927\n");
    assert_eq!(sandbox.stdout("jimmy filter list --kind weak --factors 3"), "561\n161038\n");
    sandbox.refuses("jimmy psp --first 1 --factors 1", &["from 2 to 127"]);
}
