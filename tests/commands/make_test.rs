//! `jimmy make-test`: each language's code is compiled, and held against a sieve and `jimmy check`.

use std::fs;

use crate::{Sandbox, finish};

/// With tables and without, on both sides of 2^32, and up to where sums overflow.
const REQUESTS: [(u64, &str); 6] = [
    (2000, "--bytes 0"),
    (SIEVED, "--tests 1"),
    (1 << 32, "--tests 1"),
    (1 << 34, "--bytes 0"),
    (1 << 53, "--tests 2"),
    (u64::MAX, "--tests 3"),
];
const SIEVED: u64 = 60_000;

/// `build` makes, of the file `code`, what `program` runs. Where a tool is missing the test is
/// skipped, unless JIMMY_TEST_LANGUAGES is set, as it is in CI.
fn holds_in(language: &str, tools: &str, build: &str, program: &str) {
    let (sandbox, sieve) = (Sandbox::new(), primal::Sieve::new(SIEVED as usize));
    let is_missing = |tool| sandbox.shell(&format!("command -v {tool}")).code != 0;
    if tools.split(' ').any(is_missing) && std::env::var_os("JIMMY_TEST_LANGUAGES").is_none() {
        return eprintln!("skipped, as it needs {tools}");
    }
    for name in ["main.c", "main.rs", "Main.java"] {
        sandbox.copy_fixture(&format!("drivers/{name}"), name);
    }
    for (max, flags) in REQUESTS {
        sandbox
            .stdout(&format!("jimmy make-test --max {max} {flags} --language {language} -o code"));
        let built = sandbox.shell(build);
        assert_eq!((built.code, &*built.stderr), (0, ""), "{max}");

        let small = 0..=max.min(SIEVED);
        let input: String = small.clone().map(|n| format!("{n}\n")).collect();
        let answers = finish(sandbox.command(program), &format!("{}\n{input}", small.end() + 1));
        let expected = small.map(|n| if sieve.is_prime(n as usize) { "Yes" } else { "No" });
        assert!(answers.stdout.lines().eq(expected), "{max}: {}", answers.stderr);

        if max > SIEVED {
            let check = format!("jimmy check --problem prime --max {max} --count 20000");
            sandbox.stdout(&format!("{check} --time-limit 600 -- {program}"));
        }
        if max < u64::MAX {
            fs::write(sandbox.path("above"), format!("1\n{}\n", max + 1)).unwrap();
            let above = sandbox.shell(&format!("ulimit -c 0; {program} < above; exit $?"));
            assert!(above.code != 0 && above.stdout.is_empty(), "{max}");
        }
    }
}

const STRICT: &str = "-O2 -Wall -Wextra -Wconversion -pedantic -Werror main.c -o main";

#[test]
fn the_c_is_right() {
    holds_in("c", "cc", &format!("cc -std=c99 {STRICT}"), "./main");
}

#[test]
fn the_c_is_right_as_cpp_with_no_128_bit_type() {
    holds_in("c", "c++", &format!("c++ -x c++ -std=c++11 -U__SIZEOF_INT128__ {STRICT}"), "./main");
}

#[test]
fn the_rust_is_right_and_needs_no_std() {
    let build = "(echo '#![no_std] #![forbid(unsafe_code)]'; cat code) > lib.rs \
        && rustc --edition 2024 -D warnings --crate-type lib --emit metadata lib.rs \
        && rustc -D warnings main.rs";
    holds_in("rust", "rustc", build, "./main");
}

#[test]
fn the_python_is_right() {
    let driver =
        r#"for n in open(0).read().split()[1:]: print("Yes" if is_prime(int(n)) else "No")"#;
    let build = format!("(cat code; echo '{driver}') > main.py");
    holds_in("python", "python3", &build, "python3 -W error main.py");
}

#[test]
fn the_javascript_is_right() {
    let driver = r#"const numbers = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
        console.log(numbers.map((n) => (isPrime(BigInt(n)) ? "Yes" : "No")).join("\n"));"#;
    let build = format!("(cat code; echo '{driver}') > main.js");
    holds_in("javascript", "node", &build, "node --use-strict main.js");
}

#[test]
fn the_java_is_right() {
    let build = "cp code Primality.java && javac -Xlint:all -Werror Primality.java Main.java";
    holds_in("java", "javac java", build, "java Main");
}

#[test]
fn the_comment_s_command_writes_the_same_code() {
    let sandbox = Sandbox::new();
    for flags in ["--max 1e9", "--max 1e9 --tests 2 --bytes 20 --fresh --language python"] {
        let json = sandbox.json(&format!("jimmy make-test {flags}"));
        let code = json["code"].as_str().unwrap();
        let command = &code[code.find("jimmy make-test").unwrap()..].lines().next().unwrap();
        assert_eq!(sandbox.stdout(command), code);
        assert_eq!(json["max"], "1000000000");
        assert!(code.contains(&format!("{} strong test", json["tests"])), "{code}");
        assert!(code.contains(&format!(" {} bytes", json["table_bytes"])), "{code}");
    }
}

#[test]
fn a_list_is_read_in_any_format() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy psp 1e8 -o plain");
    sandbox.stdout("jimmy psp 1e8 --format annotated -o annotated");
    let code = sandbox.stdout("jimmy make-test --max 1e8 --list plain");
    assert!(code.contains(&sandbox.stdout("sha256sum plain")[..64]) && code.contains("2057"));
    assert_eq!(sandbox.stdout("jimmy make-test --max 1e8 --list annotated --from annotated"), code);
    sandbox.refuses("jimmy make-test --max 1e8 --list annotated", &["line 1", "--from annotated"]);
    sandbox.refuses("jimmy make-test --max 1e9 --list plain", &["not complete"]);
    sandbox.refuses("jimmy make-test --max 1e8 --list nowhere", &["cannot read nowhere"]);
}

#[test]
fn a_file_given_as_the_checkpoint_is_never_lost() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("mine"), "notes").unwrap();
    sandbox.stdout("jimmy make-test --max 1e6 --checkpoint mine");
    sandbox.refuses("jimmy make-test --max 2^55 --tests 2 --checkpoint mine", &["mine"]);
    assert_eq!(sandbox.read("mine"), "notes");
}

#[test]
fn an_estimate_tells_a_long_search_from_a_stored_test() {
    let seconds = |flags: &str| {
        let estimate = Sandbox::new().json(&format!("jimmy make-test {flags} --estimate"));
        estimate["core_seconds"].as_f64().unwrap()
    };
    assert!(seconds("--max 2^32") == 0.0 && seconds("--max 2^44 --tests 1") > 10.0);
}
