//! `jimmy filter`: the lists that it reads, those that it refuses, and what it says of them.

use std::fs;

use crate::{Sandbox, finish};

const FORMATS: [&str; 5] = ["plain", "factored", "annotated", "bfile", "jsonl"];

#[test]
fn a_filtered_list_in_any_format_equals_the_result_of_a_search() {
    let sandbox = Sandbox::new();
    // The plain list has 14,884 numbers. In the longer formats it is read in several pieces.
    let search = |flags: &str| sandbox.stdout(&format!("jimmy psp 1e10 {flags}"));
    sandbox.stdout("jimmy psp 1e10 --shard 1/1 --output all");
    let questions = ["--base 2,5 --kind strong --json", "--kind carmichael --count --by factors"];
    let answers = questions.map(search);
    for from in FORMATS {
        sandbox.stdout(&format!("jimmy merge all --format {from} --output list"));
        let filter =
            |flags: &str| sandbox.stdout(&format!("jimmy filter list --from {from} {flags}"));
        let in_this_format = format!("--base 2,3 --format {from}");
        assert!(filter(&in_this_format) == search(&in_this_format), "{from}");
        assert!(questions.map(filter) == answers, "{from}");
    }
}

#[test]
fn order_and_repeats_are_kept_and_all_else_is_dropped() {
    let sandbox = Sandbox::new();
    let filter = |flags: &str, input: &str| {
        finish(sandbox.command(&format!("jimmy filter {flags}")), input).stdout
    };
    let list = "18446744066047760377\n561\n0\n1\n2\n7\n18446744073709551557\n341\n561\n18446744073709551615\n";
    assert_eq!(filter("", list), "18446744066047760377\n561\n341\n561\n");
    assert_eq!(filter("--base 3", "286\n91\n"), "286\n91\n");
    assert_eq!(filter("--base 3 --odd --count", "286\n91\n"), "1\n");
    assert_eq!(filter("--count --by decade", "1105\n341"), "1\t0\n2\t0\n3\t1\n4\t2\n");
    assert_eq!((filter("", ""), filter("--json", "")), (String::new(), "[]\n".into()));
    for saved in [
        "\u{feff}341\r\n561\r\n\x1a",
        "# a list\r 341 \r\r\t0561 # Carmichael",
        "\"341\",\n561\u{a0},\n",
        ",\n341,,\n,,,\n\"\";\"\"\n561,,\n",
        "341\n-1\n561\n-1\n",
    ] {
        assert_eq!(filter("", saved), "341\n561\n", "{saved:?}");
    }
    let utf16: Vec<u8> =
        "\u{feff}341\r\n561\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(sandbox.path("list"), utf16).unwrap();
    sandbox.stdout("jimmy filter list --output kept");
    assert_eq!(sandbox.read("kept"), "341\n561\n");
}

#[test]
fn a_bad_line_is_named_and_leaves_the_output_as_it_was() {
    let sandbox = Sandbox::new();
    for (from, list, parts) in [
        ("plain", "n\n341\n".to_owned(), ["line 1: \"n\"", "heading"]),
        ("plain", "341\r\n".repeat(200_000) + "11 31\n", ["line 200001", "--from factored"]),
        ("plain", "341\n#N/A\n561\n".into(), ["line 2", "#N/A is a spreadsheet's error"]),
        ("bfile", "1,341\n2,#DIV/0!\n".into(), ["line 2", "#DIV/0! is a spreadsheet's error"]),
        ("plain", format!("341\n{}6\n", u128::MAX / 10), ["line 2", "past 2^128-1"]),
        ("factored", "4294967296 ".repeat(4), ["line 1", "past 2^128-1"]),
        ("annotated", "C  561 3 11 19\n".into(), ["line 1", "factors of another number"]),
        ("factored", "703: 19 41\n".into(), ["line 1", "factors of another number"]),
        ("factored", "2,047\n".into(), ["line 1", "if that is one number"]),
        ("plain", "341\n1.105\n".into(), ["line 2", "if that is one number"]),
        ("plain", "341\n2\u{a0}047\n".into(), ["line 2", "grouped by no-break or thin spaces"]),
        ("factored", "2\u{202f}821\n".into(), ["line 1", "grouped by no-break or thin spaces"]),
        ("bfile", "2\u{2009}821\n".into(), ["line 1", "grouped by no-break or thin spaces"]),
        ("jsonl", "{\"n\":\"341\"}\n{\"n\":".into(), ["line 2", "jsonl"]),
        ("plain", "7".repeat(1 << 20), ["cannot read list", "longer than"]),
    ] {
        fs::write(sandbox.path("list"), list).unwrap();
        sandbox.refuses(&format!("jimmy filter list --from {from} --output kept"), &parts);
        assert_eq!(sandbox.files(), ["list"]);
    }
    sandbox.refuses("jimmy filter absent", &["cannot read absent"]);
}

/// A misread list would give no failure, and so the bases would seem to hold.
#[test]
fn a_list_in_another_format_is_refused_with_the_one_that_fits() {
    let sandbox = Sandbox::new();
    for (format, search) in FORMATS.into_iter().flat_map(|f| [(f, "1e8"), (f, "1e4 --kind strong")])
    {
        sandbox.stdout(&format!("jimmy psp {search} --format {format} --output list"));
        // A plain list is also a list of products with one factor each.
        for from in FORMATS.into_iter().filter(|&from| from != format) {
            if (format, from) != ("plain", "factored") {
                let advice =
                    format!("would fit --from {}\n", format.replace("plain", "plain or factored"));
                sandbox.refuses(&format!("jimmy filter list --from {from} --count"), &[&advice]);
            }
        }
    }
}

#[test]
fn hard_cases_can_be_filtered() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy cases --max 1e9 --output cases");
    assert!(sandbox.stdout("jimmy filter cases").lines().any(|line| line == "341"));
}

#[test]
fn the_output_of_gnu_factor_is_read() {
    let list = "0:\n1:\n7: 7\n703: 19 37\n121: 11^2\n";
    let sandbox = Sandbox::new();
    assert_eq!(
        finish(sandbox.command("jimmy filter --from factored --base 3"), list).stdout,
        "703\n121\n"
    );
}

#[test]
fn what_was_read_is_said_on_stderr() {
    let sandbox = Sandbox::new();
    let said = |flags: &str, input: &str| {
        finish(sandbox.command(&format!("jimmy filter {flags}")), input).stderr
    };
    assert_eq!(said("--base 2,3", ""), "read 0 numbers: the list is empty\n");
    // The list is read in two pieces, and its largest number is no pseudoprime.
    let list = "# a list\n1000000\n".to_owned() + &"4\n".repeat(150_000);
    assert_eq!(said("", &list), "read 150001 numbers; the largest is 1000000\n");
    assert_eq!(said("-q", "341\n"), "");
}
