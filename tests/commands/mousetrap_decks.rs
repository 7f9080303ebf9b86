//! Mousetrap decks as people write them, lists of decks, large decks, and the decks at the bound.

use std::fs;

use crate::sampled::sampled;
use crate::{Sandbox, finish};

#[test]
fn a_deck_may_be_written_in_any_usual_way() {
    let sandbox = Sandbox::new();
    let play = |text: &str| finish(sandbox.command("mousetrap play"), text);
    let clean = play("4 2 1 3").stdout;
    for text in [
        "[4, 2, 1, 3]",
        "(4 2 1 3)",
        "{4,2,1,3}",
        "4;2;1;3",
        "4213",
        "42A3",
        "4 2 1 3 # a comment",
        "4S 2h A♦ ♣3",
        r#"{"deck":[4,2,1,3]}"#,
    ] {
        let played = play(text);
        assert_eq!(played.stdout, clean, "{text}");
        assert_eq!(played.stderr, "", "{text}");
    }
    assert_eq!(play("A23456789T").stdout, play("AS 2 3 4 5 6 7 8 9 10h").stdout);
    assert_eq!(play("1122").code, 0);
    for text in ["1011", "1234567891011"] {
        assert!(play(text).stderr.contains("ambiguous"), "{text}");
    }
    assert!(play("My deck\n4 2 1 3").stderr.contains("\"My deck\", looks like a title"));
    for text in ["4 2 1 3\n1 2 3 4\n", "4213\n1234\n", "4213\n1 2 3 4"] {
        let two = play(text);
        assert!(two.stdout == play("4 2 1 3 1 2 3 4").stdout && two.stderr.contains("--each"));
    }
    let unequal = play("4213\n12\n").stderr;
    assert!(unequal.contains("--each") && unequal.contains("not a whole deck"), "{unequal}");

    fs::write(sandbox.path("deck"), "4 2 1 3\r\n").unwrap();
    assert_eq!(sandbox.stdout("mousetrap play deck"), clean);
    sandbox.refuses("mousetrap play absent.txt", &["cannot read absent.txt"]);
}

#[test]
fn each_answers_one_deck_a_line() {
    let sandbox = Sandbox::new();
    let each = |command: &str, text: &str| {
        finish(sandbox.command(&format!("mousetrap {command} --each")), text)
    };
    let list = "4 2 1 3\n\n# two more\n3 2 1 4\n1 2\n";
    assert_eq!(each("play", list).stdout, "won\t10\t2 1 3 4\nlost\t3\t2 1\nwon\t3\t1 2\n");
    assert_eq!(each("reform", list).stdout, "2\t3 2 1 4\n0\t3 2 1 4\nendless\t0\t1\n");
    assert_eq!(each("unreform", "2 1 3 4\n3 2 1 4").stdout, "4 2 1 3\n2 1 3 4\n");
    let bad = each("play", "1\n1 1 2\n1");
    assert!(bad.stdout == "won\t1\t1\n" && bad.stderr.contains("line 2: not a whole deck"));
    let played =
        each("play --json", &sandbox.stdout("mousetrap count --ranks 7 --list --json")).stdout;
    assert_eq!(played.lines().count(), 330);
    assert!(played.lines().all(|line| line.starts_with(r#"{"won":true"#)));
}

#[test]
fn a_spreadsheet_s_empty_rows_are_skipped_and_its_errors_are_named() {
    let sandbox = Sandbox::new();
    for command in ["play", "reform", "unreform"] {
        let each = |text| finish(sandbox.command(&format!("mousetrap {command} --each")), text);
        let clean = each("4 2 1 3\n2 1 3 4\n").stdout;
        let failed = each("4,2,1,3\n2,1,3,4\n#N/A,2,1,3\n");
        assert_eq!((failed.code, &failed.stdout), (2, &clean));
        assert!(
            failed.stderr.contains("line 3: \"#N/A\" is not a card; #N/A is a spreadsheet's error")
        );
        let padded = each(",\n4,2,1,3\n,,,\n2,1,3,4\n;;;\n");
        assert_eq!((padded.code, padded.stdout), (0, clean), "{}", padded.stderr);
    }
}

#[test]
fn the_decks_at_the_bound_are_counted_listed_and_sampled() {
    let sandbox = Sandbox::new();
    let hlm = |command: &str, ranks: u64, suits: u64| {
        format!("mousetrap {command} --game hlm --ranks {ranks} --suits {suits}")
    };
    for (ranks, suits, decks) in [
        (2, 2, 3),
        (3, 2, 0),
        (3, 3, 4),
        (2, 4, 15),
        (6, 2, 1),
        (10, 2, 656),
        (4, 3, 9),
        (5, 4, 10_568),
    ] {
        assert_eq!(sandbox.stdout(&hlm("count --at-bound", ranks, suits)), format!("{decks}\n"));
        let listed = sandbox.stdout(&hlm("count --at-bound --list", ranks, suits));
        let played = finish(sandbox.command("mousetrap play --game hlm --each"), &listed).stdout;
        let bound = suits * ranks * (ranks + 1) / 2 - 2;
        assert_eq!(played.lines().count(), decks);
        assert!(played.lines().all(|line| line.starts_with(&format!("won\t{bound}\t"))));
    }
    let interval = &sandbox.json(&hlm("sample --at-bound --trials 1e6", 3, 3))["interval"];
    assert!((interval[0].as_f64()..interval[1].as_f64()).contains(&Some(4.0 / 1680.0)));
    let unmet = sandbox.stdout(&hlm("sample --trials 1e4", 13, 4));
    assert!(unmet.contains("chance: below 3.688e-4") && !unmet.contains("0.000000"));
    sandbox.refuses("mousetrap count --ranks 5 --at-bound", &["--game hlm"]);
    sandbox.stdout(&hlm("count --at-bound --shard 1/1 --output s", 10, 2));
    assert_eq!(sandbox.stdout("mousetrap merge s"), "656\n");
    assert_eq!(sandbox.line_as_json("s", 1)["job"]["at_bound"], true);
}

#[test]
fn backward_sampling_comes_near_the_exact_counts() {
    let sandbox = Sandbox::new();
    // The number of all decks of a pack.
    let decks = |ranks: u32, suits: u32| {
        let factorial = |n: u32| (1..=n).map(f64::from).product::<f64>();
        factorial(ranks * suits) / factorial(suits).powi(ranks as i32)
    };
    for (job, chance) in sampled(
        2,
        [
            ("--ranks 16", 25_749_021_720.0 / decks(16, 1)),
            ("--game modular --ranks 10", 884_371.0 / decks(10, 1)),
            ("--game modular --ranks 3 --suits 3", 1081.0 / decks(3, 3)),
            ("--game hlm --ranks 10 --suits 2 --at-bound", 656.0 / decks(10, 2)),
            ("--game hlm --ranks 5 --suits 4 --at-bound", 10_568.0 / decks(5, 4)),
        ],
    ) {
        let line = format!("mousetrap sample --method backward --trials 2e5 {job}");
        let found = sandbox.json(&line);
        let [estimate, low, high] =
            [&found["chance"], &found["interval"][0], &found["interval"][1]]
                .map(|x| x.as_f64().unwrap());
        assert!((estimate - chance).abs() < high - low && high < 1.25 * low, "{job}: {found}");
        assert_eq!(found, sandbox.json(&format!("{line} --threads 1")));
    }
    let warning =
        |job: &str| sandbox.run(&format!("mousetrap sample --method backward {job}")).stderr;
    assert!(
        warning("--game modular --ranks 13 --suits 4 --trials 1e4").contains("--method forward")
    );
    assert_eq!(warning("--ranks 12 --trials 1e5") + &warning("--ranks 2 --trials 10"), "");
    let none = sandbox.stdout(
        "mousetrap sample --method backward --trials 9 --game hlm --ranks 3 --suits 2 --at-bound",
    );
    assert!(none.contains("chance: unknown"));
}

#[test]
fn a_large_deck_is_unreformed_and_replayed() {
    let sandbox = Sandbox::new();
    let ascending = Vec::from_iter(1..=100_000u64);
    let text: String = ascending.iter().map(|card| format!("{card}\n")).collect();
    fs::write(sandbox.path("hits"), text).unwrap();
    fs::write(sandbox.path("deck"), sandbox.stdout("mousetrap unreform hits --json")).unwrap();
    let expected = serde_json::json!({ "won": true, "hits": ascending, "score": 5_000_050_000u64 });
    assert!(sandbox.json("mousetrap play deck") == expected);
    assert_eq!(sandbox.stdout("mousetrap play hits"), "hits: 1\noutcome: lost\nscore: 1\n");
    assert!(sandbox.stdout("mousetrap unreform deck").starts_with("none:"));
    sandbox.refuses("mousetrap play deck --game hlm", &["only the classic game"]);
    sandbox.refuses("mousetrap play deck --trace", &["up to 120 cards"]);
}

#[test]
fn a_trace_says_why_a_game_was_lost() {
    let sandbox = Sandbox::new();
    let why = "the count passed 2 with no hit, and 2 cards were left";
    assert_eq!(
        sandbox.run("mousetrap play 2 1 --trace").stderr,
        format!("why it was lost: {why}\n")
    );
    assert_eq!(sandbox.json("mousetrap play 2 1 --trace")["why"], why);
    assert!(sandbox.json("mousetrap play 1 2 --trace")["why"].is_null());
    assert_eq!(sandbox.run("mousetrap play 2 1").stderr, "");
}
