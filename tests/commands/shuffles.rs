//! `jimmy shuffle`, `order`, `route` and `decks`: sequences, unequal cuts, and a user's own cards.

use std::fs;

use serde_json::json;

use crate::Sandbox;

#[test]
fn the_published_cuts_hold_and_periods_pass_64_bits() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.stdout("jimmy shuffle 7 --cut 2"), "3 4 5 6 1 7 2\n");
    assert_eq!(sandbox.stdout("jimmy shuffle 7 --cut 5"), "1 2 3 6 4 7 5\n");
    assert_eq!(sandbox.stdout("jimmy order 1002 --cut 101"), "5812104600\n");
    assert_eq!(
        sandbox.stdout("jimmy shuffle 1002 --cut 101 --times 5812104600"),
        sandbox.stdout("jimmy shuffle 1002 --times 0")
    );
    assert!(sandbox.stdout("jimmy order 1e6 --cut 1001").len() > 21);
    sandbox.refuses("jimmy order 7 --cut 8", &["the cut"]);
    for line in ["order 1e9 --cut 5", "shuffle 1e9 --sequence IO --times 2 --steps"] {
        sandbox.refuses(&format!("jimmy {line}"), &["up to 50000000 cards"]);
    }
}

#[test]
#[cfg(unix)]
fn a_route_is_a_sequence_that_carries_the_card() {
    let sandbox = Sandbox::new();
    for (cards, from, to) in
        [(52, 1u64, 14u64), (53, 7, 7), (u64::MAX, 5, 1 << 60), (u64::MAX - 1, 1 << 63, 3)]
    {
        for json in ["", "--json"] {
            let script = format!(
                r#"jimmy shuffle {cards} --card {from} --sequence "$(jimmy route {cards} {from} {to} {json})""#
            );
            assert_eq!(sandbox.shell(&script).stdout, format!("{to}\n"));
        }
    }
    assert_eq!(
        sandbox.stdout("jimmy shuffle 6 --sequence iO --steps --times -1"),
        "original : 1 2 3 4 5 6\nshuffle -1: 3 2 6 1 5 4\n"
    );
    sandbox.refuses("jimmy order 6 --sequence IXO", &["\"IXO\" is not a shuffle"]);
    sandbox.refuses("jimmy order 6 --sequence IO --kind in", &["cannot be used with"]);
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("deck"), "\u{feff}A♠ <b>&\r\n\"q\"\t\x07\r\n").unwrap();
    assert_eq!(sandbox.stdout("jimmy shuffle --deck deck"), "A♠ \"q\" <b>& \x07\n");
    assert_eq!(
        sandbox.json("jimmy shuffle 4 --deck deck")["deck"],
        json!(["A♠", "\"q\"", "<b>&", "\x07"])
    );
    assert_eq!(
        sandbox.json("jimmy shuffle --deck deck --card <b>&"),
        json!({ "times": "1", "card": "<b>&", "position": "3" })
    );
    let picture = sandbox.stdout("jimmy shuffle --deck deck --cut 1 --svg -");
    assert!(
        picture.contains(">&lt;b&gt;&amp;</text>")
            && !picture.contains(['\x07'])
            && !picture.contains("<b>")
    );
    sandbox.refuses("jimmy shuffle 5 --deck deck", &["N is 5", "4 names"]);
    sandbox.refuses("jimmy shuffle --deck deck --card K", &["no card \"K\""]);
    sandbox.refuses("jimmy shuffle --deck -", &["not 0"]);
}

#[test]
fn a_name_with_spaces_needs_a_flag_that_a_note_names() {
    let sandbox = Sandbox::new();
    let [ace, two, three] = ["Ace of Spades", "Two of Clubs", "Three of Hearts"];
    fs::write(sandbox.path("lines"), format!("{ace}\n{two}\n{three}\nJoker\n")).unwrap();
    fs::write(sandbox.path("row"), format!("{ace},{two},{three},Joker\n")).unwrap();
    let words = sandbox.run("jimmy shuffle --deck lines");
    assert_eq!(words.stdout, "Ace Clubs of Three Spades of Two Hearts of Joker\n");
    assert_eq!(sandbox.run("jimmy shuffle 10 --deck lines").stderr, "");
    for (file, flag) in [("lines", "--one-per-line"), ("row", "--csv")] {
        assert!(sandbox.run(&format!("jimmy shuffle --deck {file}")).stderr.contains(flag));
        sandbox.refuses(&format!("jimmy shuffle 4 --deck {file}"), &["N is 4", flag]);
        let whole = sandbox.run(&format!("jimmy shuffle --deck {file} {flag}"));
        assert_eq!(whole.stdout + &whole.stderr, format!("{ace}\n{three}\n{two}\nJoker\n"));
    }
    assert_eq!(
        sandbox.stdout("jimmy shuffle --deck lines --one-per-line --steps --times 0"),
        format!("original :\n{}", sandbox.read("lines"))
    );
}

#[test]
fn a_spreadsheet_s_row_is_a_deck_and_its_errors_are_named() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("deck"), "# my deck\nAS,2S,#N/A,4S\n").unwrap();
    let finished = sandbox.run("jimmy shuffle --deck deck");
    assert_eq!(finished.stdout, "AS #N/A 2S 4S\n");
    assert_eq!(finished.stderr, "note: card 3 is \"#N/A\", which is a spreadsheet's error\n");
}

#[test]
fn numbers_with_commas_and_words_of_a_given_count_stay_whole() {
    let sandbox = Sandbox::new();
    for (cards, deck, shuffled) in [
        ("", "1,234,567\n2,345,678\n3,456,789\n", "2,345,678 1,234,567 3,456,789\n"),
        ("4", "a\n,\nc\n;\n", "a c , ;\n"),
        ("4", "# a\nb c\n", "# b a c\n"),
    ] {
        let command = sandbox.command(&format!("jimmy shuffle {cards} --deck -"));
        assert_eq!(crate::finish(command, deck).stdout, shuffled);
    }
}

#[test]
fn the_limit_on_following_a_card_is_one_of_shuffles() {
    let sandbox = Sandbox::new();
    for (flags, asked) in [
        ("--cut 77 --times 1e8+1", "not 100000001"),
        ("--sequence IO --times -6e7", "not 120000000"),
    ] {
        let line = format!("jimmy shuffle 1e18 --card 5 {flags}");
        sandbox.refuses(&line, &["at most 100000000 shuffles", asked]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes about half a minute"]
fn the_largest_deck_of_names_fits_in_two_gigabytes() {
    let sandbox = Sandbox::new();
    let flags = "--cut 1001 --times 2 | cksum";
    let named =
        sandbox.shell(&format!("ulimit -v 2000000; seq 5e7 | jimmy shuffle --deck - {flags}"));
    let numbered = sandbox.shell(&format!("jimmy shuffle 5e7 {flags}"));
    assert!(named.stdout.ends_with(" 438888897\n"), "{}", named.stderr);
    assert_eq!(named.stdout, numbered.stdout);
}

#[test]
fn the_other_shuffles_are_kinds_and_words_of_a_sequence() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.stdout("jimmy shuffle 6 --kind monge"), "6 4 2 1 3 5\n");
    assert_eq!(sandbox.stdout("jimmy order 52 2^63 --kind milk"), "51\n64\n");
    assert_eq!(sandbox.stdout("jimmy shuffle 6 --sequence Milk,straight-cut:2"), "2 5 1 6 3 4\n");
    assert_eq!(sandbox.stdout("jimmy shuffle 6 --sequence Out-shuffle"), "1 4 2 5 3 6\n");
    assert_eq!(sandbox.stdout("jimmy shuffle 6 --sequence Monge,shuffle"), "6 4 2 1 3 5\n");
    sandbox.refuses("jimmy shuffle 6 --sequence shuffle", &["is not a shuffle"]);
    let picture = sandbox.stdout("jimmy shuffle 7 --cut 2 --svg -");
    assert!(picture.contains(" riffles at 2</title>"), "{picture}");
    sandbox.refuses("jimmy shuffle 6 --sequence straight-cut:7", &["the cut must be from 0 to 6"]);
    sandbox.refuses("jimmy shuffle 6 --sequence straight-cut", &["straight-cut:K"]);
}

#[test]
fn a_route_s_steps_give_each_position_and_read_back_as_a_sequence() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.stdout("jimmy route 52 1 7 --steps"), "in 2\nin 4\nout 7\n");
    assert_eq!(sandbox.stdout("jimmy route 52 7 7 --steps"), "");
    let json = sandbox.json("jimmy route 52 1 7 --steps");
    assert_eq!(json["positions"], serde_json::json!(["2", "4", "7"]));
    assert_eq!(sandbox.stdout(&format!("jimmy shuffle 52 --card 1 --sequence {json}")), "7\n");
}

#[test]
fn the_decks_of_a_period_are_listed() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.stdout("jimmy decks --period 8 --kind out --even"), "18\n52\n86\n256\n");
    assert_eq!(sandbox.json("jimmy decks --period 8 --odd --stop 50")["n"], "17");
    sandbox.refuses("jimmy decks --period 65", &["needs a stop"]);
    sandbox.refuses("jimmy decks --period 65 --stop 1e12+1", &["at most 1000000000000"]);
}

#[test]
fn a_fence_is_skipped_and_a_header_is_pointed_out() {
    let sandbox = Sandbox::new();
    let shuffle = |deck| crate::finish(sandbox.command("jimmy shuffle --deck -"), deck);
    let fenced = shuffle("```text\nAS\n2S\n3S\n4S\n```\n");
    assert_eq!((&*fenced.stdout, &*fenced.stderr), ("AS 3S 2S 4S\n", ""));
    let note = shuffle("Card\nAS\n2S\n3S\n4S\n").stderr;
    assert!(note.contains("card 1 is \"Card\"; if the first line is a header"), "{note}");
    let mended = shuffle("# Card\nAS\n2S\n3S\n4S\n");
    assert_eq!((mended.stdout, mended.stderr), (fenced.stdout, fenced.stderr));
}

#[test]
fn every_command_takes_threads_and_quiet() {
    let sandbox = Sandbox::new();
    for (command, answer) in [
        ("order 7", "3\n"),
        ("shuffle 4", "1 3 2 4\n"),
        ("route 52 1 7", "in in out\n"),
        ("decks --period 3", "7\n8\n"),
    ] {
        assert_eq!(sandbox.stdout(&format!("jimmy {command} -q --threads 1")), answer);
    }
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    let sandbox = Sandbox::new();
    for (command, why) in [
        ("shuffle 6 --kind jimmy --cut 2", "--kind cannot be used with --cut"),
        ("order 6 --sequence I --cut 2", "--sequence cannot be used with --cut"),
        ("decks --period 8 --even --odd", "--even cannot be used with --odd"),
        ("shuffle 6 --svg - --json", "--json cannot be used with --svg -"),
    ] {
        sandbox.refuses(&format!("jimmy {command}"), &[why]);
    }
}
