//! The Lucas kinds, and numbers past 2^64.

use serde_json::json;

use crate::{Sandbox, finish};

/// Each kind with its first pseudoprimes and its count to 10^6, from OEIS A217120, A217255, A217719 and A081264.
const PUBLISHED: [(&str, &str, usize); 5] = [
    ("lucas", "323\n377\n1159\n1829\n", 219),
    ("strong-lucas", "5459\n5777\n10877\n", 58),
    ("extra-strong-lucas", "989\n3239\n5777\n", 42),
    ("fibonacci", "323\n377\n1891\n3827\n", 155),
    ("bpsw", "", 0),
];

/// What `jimmy filter` prints for a list on its standard input.
fn filter(sandbox: &Sandbox, flags: &str, input: &str) -> String {
    finish(sandbox.command(&format!("jimmy filter {flags}")), input).stdout
}

#[test]
fn a_search_and_a_filter_find_the_published_pseudoprimes() {
    let sandbox = Sandbox::new();
    let all = String::from_iter((0..11_000).map(|n| format!("{n}\n")));
    for (kind, first, count) in PUBLISHED {
        let found = sandbox.stdout(&format!("jimmy psp 1e6 --kind {kind}"));
        let filtered = filter(&sandbox, &format!("--kind {kind}"), &all);
        assert_eq!(found.lines().count(), count, "{kind}");
        assert!(filtered.starts_with(first) && found.starts_with(&filtered), "{kind}");
    }
}

#[test]
fn a_base_adds_miller_rabin() {
    let sandbox = Sandbox::new();
    let all = sandbox.stdout("jimmy psp 3e6 --kind fibonacci");
    for base in [2, 3] {
        let expected = filter(&sandbox, &format!("--kind strong --base {base}"), &all);
        let flags = format!("--kind fibonacci --base {base}");
        assert!(!expected.is_empty());
        assert_eq!(filter(&sandbox, &flags, &all), expected);
        assert_eq!(sandbox.stdout(&format!("jimmy psp 3e6 {flags}")), expected);
        sandbox.stdout(&format!("jimmy psp 3e6 {flags} --shard 1/1 --output part"));
        assert_eq!(sandbox.stdout("jimmy merge part"), expected);
    }
}

#[test]
fn a_merge_narrows_only_to_what_the_shards_hold_in_full() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy psp 1e5 --kind lucas --shard 1/1 --output lucas");
    sandbox.stdout("jimmy psp 1e5 --shard 1/1 --output fermat");
    for (shard, kind) in [("lucas", "strong-lucas"), ("lucas", "bpsw"), ("fermat", "bpsw")] {
        let expected = sandbox.stdout(&format!("jimmy psp 1e5 --kind {kind}"));
        assert_eq!(sandbox.stdout(&format!("jimmy merge {shard} --kind {kind}")), expected);
    }
    for (shard, kind) in [("lucas", "fibonacci"), ("lucas", "strong"), ("fermat", "lucas")] {
        sandbox.refuses(&format!("jimmy merge {shard} --kind {kind}"), &["not all the", kind]);
    }
}

#[test]
fn a_filter_keeps_the_order_of_numbers_above_and_below_2_to_the_64() {
    let sandbox = Sandbox::new();
    // Sorenson and Webster's least failure of the first 13 primes as bases.
    let strong = 3_317_044_064_679_887_385_961_981u128;
    // Chernick's form is a Carmichael number when its three factors are prime.
    let k = 1_000_000_511u128;
    let carmichael = (6 * k + 1) * (12 * k + 1) * (18 * k + 1);
    let list = format!("{strong}\n561\n{}\n{}\n{carmichael}\n2047\n", u128::MAX, i128::MAX);
    assert_eq!(filter(&sandbox, "", &list), format!("{strong}\n561\n{carmichael}\n2047\n"));
    assert_eq!(filter(&sandbox, "--kind carmichael", &list), format!("561\n{carmichael}\n"));
    let factored = filter(&sandbox, "--kind strong --base 2,3,5,41 --format factored", &list);
    assert!(factored.starts_with("1287836182261 2575672364521\n"));
    assert!(filter(&sandbox, "--from factored", &factored).starts_with(&strong.to_string()));
    assert!(filter(&sandbox, "--count --by decade", &list).ends_with("30\t3\n31\t4\n"));
    // An even number can pass, here 8, because the base is 1 modulo 8.
    assert_eq!(filter(&sandbox, "--base 2^63+1", "8\n18446744073709551616\n"), "8\n");
}

#[test]
fn explain_reaches_128_bits() {
    let sandbox = Sandbox::new();
    let explain = |n: &str| sandbox.json(&format!("jimmy explain {n}"));
    let cole = explain("2^67-1");
    assert_eq!(cole["factors"], json!(["193707721", "761838257287"]));
    assert_eq!((&cole["reason"], &cole["unsplit"]), (&json!("pseudoprime"), &json!([])));
    for (n, reason, order) in
        [("2^127-1", "prime", "127"), ("2^128-1", "residue", "128"), ("2^100", "even", "100")]
    {
        assert_eq!([&explain(n)["reason"], &explain(n)["order"]], [reason, order]);
    }
    assert_eq!(explain("3^60")["order"], (2 * 3u128.pow(59)).to_string());
    assert_eq!(explain("2^67-1 --base 2")["bases"][0]["passes"], true);
    sandbox.refuses("jimmy explain 2^128", &["128 bits"]);
}

#[test]
fn explain_tries_every_test() {
    let tests = &Sandbox::new().json("jimmy explain 5777 --tests")["tests"];
    let passed = tests.as_array().unwrap().iter().filter(|test| test["passes"] == true);
    let kinds = Vec::from_iter(passed.map(|test| &test["kind"]));
    assert_eq!(kinds, ["lucas", "strong-lucas", "extra-strong-lucas", "fibonacci", "frobenius"]);
    assert_eq!(tests[6]["parameters"], json!({ "p": 3, "q": 1, "d": 5 }));
}

#[test]
fn the_shards_of_a_lucas_search_merge() {
    let sandbox = Sandbox::new();
    let job = "jimmy psp 1e9 --kind extra-strong-lucas";
    for index in 1..=3 {
        sandbox.stdout(&format!("{job} --shard {index}/3 --output {index}.shard"));
    }
    assert_eq!(sandbox.stdout("jimmy merge . --count"), "943\n");
}
