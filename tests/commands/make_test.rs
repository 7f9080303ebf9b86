//! `jimmy make-test`. Each language's code is run, and compared with a sieve and by `jimmy check`.

use std::fs;
use std::sync::LazyLock;

use jimmy::make_test::{Language, ProvedTest, Request, Style};
use jimmy::{Choice, Run};

use crate::{Sandbox, finish};

/// Up to this number, every answer of a written test is compared with a sieve.
const SIEVED: u64 = 60_000;

/// The tests that are written in every language, and that the drivers in `tests/data/drivers`
/// number from 0. Some have a table and some have none. They lie on both sides of 2^32, and reach
/// the numbers at which a sum overflows. Those from [`FIRST_SHORT`] on are written as short code.
static TESTS: LazyLock<[ProvedTest; 10]> = LazyLock::new(|| {
    let requests = [
        // In C this test includes the fewest headers, so it is first, where no other can lend one.
        Request::new(u64::MAX).with_tests(3),
        Request::new(2000).with_bytes(0),
        Request::new(1_000_000_000).with_tests(2).with_bytes(20),
        Request::new(1 << 32).with_tests(1),
        Request::new(1 << 34).with_bytes(0),
        Request::new(1 << 53).with_tests(2),
        // Seven bases make two groups. With no short path, some primes divide a base.
        Request::new(u64::MAX).with_bytes(0),
        Request::new(u64::MAX),
        Request::new(SIEVED).with_tests(1),
        Request::new(1 << 32).with_bytes(0),
    ];
    requests.map(|request| request.make(None, Run::default()).unwrap())
});
const FIRST_SHORT: usize = 7;

/// How one language's tests are built and run.
struct Toolchain<'a> {
    language: Language,
    /// The programs that must be installed.
    tools: &'a [&'a str],
    /// The files of `tests/data/drivers` that the build needs.
    drivers: &'a [&'a str],
    /// A shell script that builds one program from the files `code0` to `code9`.
    build: &'a str,
    /// The command that runs the program. A test's number is added to it.
    program: &'a str,
}

impl Toolchain<'_> {
    /// If a tool is missing this does nothing, unless JIMMY_TEST_LANGUAGES is set, as it is in CI.
    fn check_every_test(&self) {
        let sandbox = Sandbox::new();
        let is_missing = |tool| sandbox.shell(&format!("command -v {tool}")).code != 0;
        if self.tools.iter().any(is_missing) && std::env::var_os("JIMMY_TEST_LANGUAGES").is_none() {
            return eprintln!("skipped, as it needs {}", self.tools.join(" and "));
        }
        for name in self.drivers {
            sandbox.copy_fixture(&format!("drivers/{name}"), name);
        }
        for (number, test) in TESTS.iter().enumerate() {
            let style = Style::from(self.language).with_short(number >= FIRST_SHORT);
            let written = test.written(&style.with_name(&format!("isPrime{number}")).unwrap());
            fs::write(sandbox.path(&format!("code{number}")), written.unwrap().code).unwrap();
        }
        // The command writes the code that is checked here.
        let language = self.language.name();
        let flags = format!("--max 2^64-1 --language {language} --short --name isPrime7");
        assert_eq!(sandbox.stdout(&format!("jimmy make-test {flags}")), sandbox.read("code7"));

        let built = sandbox.shell(self.build);
        assert_eq!((built.code, &*built.stderr), (0, ""));
        for (number, test) in TESTS.iter().enumerate() {
            check_answers(&sandbox, &format!("{} {number}", self.program), test.max());
        }
    }
}

/// Checks that `program` is right up to `max`, and that it fails on the next number.
fn check_answers(sandbox: &Sandbox, program: &str, max: u64) {
    let sieve = primal::Sieve::new(SIEVED as usize);
    let small = 0..=max.min(SIEVED);
    let input: String = small.clone().map(|n| format!("{n}\n")).collect();
    let answers = finish(sandbox.command(program), &format!("{}\n{input}", small.end() + 1));
    let expected = small.map(|n| if sieve.is_prime(n as usize) { "Yes" } else { "No" });
    assert!(answers.stdout.lines().eq(expected), "{max}: {}", answers.stderr);

    if max > SIEVED {
        let check = format!("jimmy check --problem prime --max {max} --count 10000");
        sandbox.stdout(&format!("{check} --time-limit 600 -- {program}"));
    }
    if max < u64::MAX {
        fs::write(sandbox.path("above"), format!("1\n{}\n", max + 1)).unwrap();
        let above = sandbox.shell(&format!("ulimit -c 0; {program} < above; exit $?"));
        assert!(above.code != 0 && above.stdout.is_empty(), "{max}");
    }
}

fn check_c(compiler: &str, flags: &str) {
    let warnings = "-Wall -Wextra -Wconversion -Wshadow -Wmissing-declarations -pedantic -Werror";
    let toolchain = Toolchain {
        language: Language::C,
        tools: &[compiler],
        drivers: &["main.c"],
        build: &format!("{compiler} {flags} -O2 {warnings} main.c -o main"),
        program: "./main",
    };
    toolchain.check_every_test();
}

#[test]
fn the_c_is_right() {
    check_c("cc", "-std=c99 -Wmissing-prototypes");
}

#[test]
#[ignore = "it needs a C++ compiler, and .ci/run runs it"]
fn the_c_is_right_as_cpp_with_no_128_bit_type() {
    check_c("c++", "-x c++ -std=c++11 -U__SIZEOF_INT128__");
}

#[test]
fn the_rust_is_right_and_needs_no_std() {
    let toolchain = Toolchain {
        language: Language::Rust,
        tools: &["rustc"],
        drivers: &["written.rs", "main.rs"],
        // The code must compile in the newest edition, and in the oldest, which is rustc's default.
        build: "rustc --edition 2024 -D warnings --crate-type lib --emit metadata -o new written.rs \
            && rustc -D warnings --crate-type lib written.rs \
            && rustc --edition 2024 -D warnings --extern written=libwritten.rlib main.rs",
        program: "./main",
    };
    toolchain.check_every_test();
}

#[test]
#[ignore = "it needs Python, and .ci/run runs it"]
fn the_python_is_right() {
    let toolchain = Toolchain {
        language: Language::Python,
        tools: &["python3"],
        drivers: &["main.py"],
        build: "",
        program: "python3 -W error main.py",
    };
    toolchain.check_every_test();
}

#[test]
#[ignore = "it needs Node.js, and .ci/run runs it"]
fn the_javascript_is_right() {
    let toolchain = Toolchain {
        language: Language::JavaScript,
        tools: &["node"],
        drivers: &["main.mjs"],
        build: "for i in {0..9}; do mv code$i code$i.mjs; done",
        program: "node main.mjs",
    };
    toolchain.check_every_test();
}

#[test]
#[ignore = "it needs Java, and .ci/run runs it"]
fn the_java_is_right() {
    let toolchain = Toolchain {
        language: Language::Java,
        tools: &["javac", "java"],
        drivers: &["Main.java"],
        build: r#"for i in {0..9}; do
                mkdir test$i
                (echo "package test$i;"; cat code$i) > test$i/Primality.java
            done
            javac -J-XX:TieredStopAtLevel=1 -Xlint:all -Werror test?/Primality.java Main.java"#,
        // These runs are short, and the optimising compiler would cost them more than it saves.
        program: "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC Main",
    };
    toolchain.check_every_test();
}

#[test]
fn the_comment_s_command_writes_the_same_code() {
    let sandbox = Sandbox::new();
    for flags in
        ["--max 1e9", "--max 1e9 --tests 2 --bytes 20 --fresh --language python --short --name f"]
    {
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
    let quick = sandbox.run("jimmy make-test --max 1e6 --checkpoint mine");
    assert!(quick.code == 0 && quick.stderr.contains("--checkpoint is not used"));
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

#[test]
fn flags_that_could_have_no_effect_are_refused() {
    let sandbox = Sandbox::new();
    for (flags, why) in [
        ("--list a --checkpoint b", "--list cannot be used with --checkpoint"),
        ("--list a --estimate", "cannot be used with '--estimate'"),
        ("--list a --tests 1", "no use to a single test"),
        ("--from plain", "--from needs --list"),
    ] {
        sandbox.refuses(&format!("jimmy make-test --max 1e6 {flags}"), &[why]);
    }
}

#[test]
fn a_name_or_a_verifier_that_cannot_be_written_is_refused_before_any_search() {
    let sandbox = Sandbox::new();
    for (flags, why) in [
        ("--name 2fast", "\"2fast\" cannot name a function"),
        ("--name a;b", "cannot name a function"),
        ("--name größe", "cannot name a function"),
        ("--name class", "already has a meaning in the c code"),
        ("--name pow --language python", "already has a meaning in the python code"),
        ("--verifier --language java", "use --language c"),
        ("--verifier", "lacks the base 2"),
    ] {
        sandbox.refuses(&format!("jimmy make-test --max 2**44 --tests 1 {flags}"), &[why]);
    }
}

#[test]
fn a_list_that_stops_just_short_gives_no_test() {
    let sandbox = Sandbox::new();
    sandbox.stdout("jimmy psp 1e11 --kind strong -o list");
    sandbox
        .refuses("jimmy make-test --max 1.004e11 --list list", &["not complete", "it lacks 1000"]);
}
