//! Races the primality tests that `jimmy make-test` writes against the fastest other tests.
//!
//! The C, the Rust, FLINT and machine-prime are each a shared library that this process loads, so each
//! is called in the same way, through a pointer. None of ours is built with flags for the processor.
//! The other languages are timed by the programs in `race/`, each beside its language's usual test. Those
//! measure processor time.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::c_int;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use jimmy::fast_prime::LONGEST_SERIAL_BATCH;
use jimmy::text::joined;
use libloading::Library;
use rand::Rng;

use crate::harness::{Harness, seeded_rng};
use crate::report::{Row, Unit};
use crate::timing::median;

const PEERS_MANIFEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/bench/peers/Cargo.toml");
const PEERS_TARGET_DIR: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/peers");
/// Prints the path of the FLINT library that the python-flint wheel carries.
const FIND_FLINT: &str = "import flint, pathlib; \
    print(next(pathlib.Path(flint.__file__).parents[1].glob('python_flint.libs/libflint*')))";
/// Gives the written Rust a name that a loader can find.
const RUST_EXPORT: &str =
    "#[no_mangle] pub extern \"C\" fn written(n: u64) -> bool { is_prime(n) }";

const REQUESTS: [&str; 2] = ["--max 2**64-1 --tests 3", "--max 2**64-1"];
const BITS: [u32; 5] = [64, 56, 48, 32, 20];
/// The lengths of the lists. Each is too long for the branch predictor to learn.
const RANDOM_NUMBERS: usize = 1 << 18;
const PRIMES: usize = 1 << 15;
const ROUNDS: usize = 9;
const NANOSECONDS: Unit = Unit::Named("ns");

type CountPrimes = dyn Fn(&[u64]) -> usize;

/// A test that counts the primes of a list.
struct Runner {
    name: String,
    count_primes: Box<CountPrimes>,
}

impl Runner {
    /// Loads the function `symbol` of a shared library. It must take a 64-bit number and return a `T`,
    /// which is not 0 or `false` for a prime.
    fn load<T: Into<c_int> + 'static>(name: &str, path: &Path, symbol: &str) -> Result<Self> {
        // SAFETY: each library is FLINT or was just built here, and none does harm as it loads.
        let library = Box::leak(Box::new(unsafe { Library::new(path) }?));
        // SAFETY: each caller names a function of this type, and the library is never unloaded.
        let test = *unsafe { library.get::<extern "C" fn(u64) -> T>(symbol.as_bytes()) }?;
        let count = move |numbers: &[u64]| numbers.iter().filter(|&&n| test(n).into() != 0).count();
        Ok(Self { name: name.into(), count_primes: Box::new(count) })
    }
}

/// Random numbers below 2^`bits`, and random primes below it, each with its description.
fn inputs(bits: u32) -> [(String, Vec<u64>); 2] {
    let mut rng = seeded_rng();
    let mut random = std::iter::repeat_with(|| rng.next_u64() >> (64 - bits));
    let numbers = random.by_ref().take(RANDOM_NUMBERS).collect();
    let primes = random.filter(|&n| jimmy::is_prime(n)).take(PRIMES).collect();
    [(format!("random {bits}-bit numbers"), numbers), (format!("{bits}-bit primes"), primes)]
}

/// The group of the C, the Rust and the library's call for many numbers.
pub fn compiled(harness: &Harness) -> Result<()> {
    let peers = peers(harness)?;
    let ours = our_runners(harness)?;
    for (input, numbers) in BITS.into_iter().flat_map(inputs) {
        let times = race(&Vec::from_iter(ours.iter().chain(&peers)), &numbers)?;
        let (our_times, peer_times) = times.split_at(ours.len());
        let fastest_peer = peer_times.iter().copied().fold(f64::INFINITY, f64::min);
        for (runner, &time) in ours.iter().zip(our_times) {
            let mut row = Row::new(&format!("{}, on {input}", runner.name), time, NANOSECONDS);
            for (peer, &peer_time) in peers.iter().zip(peer_times) {
                row = row.beside(&peer.name, peer_time);
            }
            row.beside.push(format!("share of the faster peer's time: {:.2}", time / fastest_peer));
            harness.report.row(row);
        }
    }
    Ok(())
}

/// The median nanoseconds that each runner takes for one of the `numbers`. The runners take turns.
fn race(runners: &[&Runner], numbers: &[u64]) -> Result<Vec<f64>> {
    let primes = (runners[0].count_primes)(numbers);
    let mut times = vec![Vec::new(); runners.len()];
    for _ in 0..ROUNDS {
        for (runner, times) in runners.iter().zip(&mut times) {
            let began = Instant::now();
            let found = (runner.count_primes)(black_box(numbers));
            times.push(1e9 * began.elapsed().as_secs_f64() / numbers.len() as f64);
            ensure!(found == primes, "{} and {} disagree", runner.name, runners[0].name);
        }
    }
    Ok(times.into_iter().map(median).collect())
}

fn our_runners(harness: &Harness) -> Result<Vec<Runner>> {
    let mut runners = Vec::new();
    for (index, flags) in REQUESTS.iter().enumerate() {
        harness.jimmy(&format!("make-test {flags} --name written -o written.c")).run()?;
        let library = format!("c{index}{DLL_SUFFIX}");
        harness.tool("cc", &format!("-O2 -shared -fPIC written.c -o {library}")).run()?;
        let name = format!("C, `{flags}`");
        runners.push(Runner::load::<bool>(&name, &harness.path(&library), "written")?);

        let rust = harness.jimmy(&format!("make-test {flags} --language rust")).output()?;
        fs::write(harness.path("written.rs"), rust + RUST_EXPORT)?;
        let library = format!("rust{index}{DLL_SUFFIX}");
        let arguments = format!("-C opt-level=2 --crate-type cdylib written.rs -o {library}");
        harness.tool("rustc", &arguments).run()?;
        let name = format!("Rust, `{flags}`");
        runners.push(Runner::load::<bool>(&name, &harness.path(&library), "written")?);
    }
    let count_primes = Box::new(|numbers: &[u64]| {
        let answers = numbers.chunks(LONGEST_SERIAL_BATCH).flat_map(jimmy::is_prime_each);
        answers.filter(|&is_prime| is_prime).count()
    });
    runners.push(Runner { name: "`is_prime_each`, on one thread".into(), count_primes });
    Ok(runners)
}

fn peers(harness: &Harness) -> Result<Vec<Runner>> {
    let build = harness.tool(env!("CARGO"), "build --quiet --locked --profile packaged");
    let build = build.with_word("--manifest-path").with_word(PEERS_MANIFEST);
    build.with_word("--target-dir").with_word(PEERS_TARGET_DIR).run()?;
    let built = PathBuf::from(format!("{PEERS_TARGET_DIR}/packaged/{DLL_PREFIX}peers{DLL_SUFFIX}"));
    let mut peers = vec![Runner::load::<bool>("machine-prime", &built, "peer_is_prime")?];

    match harness.tool("python3", "-c").with_word(FIND_FLINT).output() {
        Ok(path) => {
            peers.push(Runner::load::<c_int>("FLINT", Path::new(path.trim()), "n_is_prime")?)
        }
        Err(_) => eprintln!("python3 has no python-flint, so FLINT is left out"),
    }
    Ok(peers)
}

/// A language whose code runs in a runtime of its own.
struct Runtime {
    language: &'static str,
    /// The file that the written test goes to.
    test_file: &'static str,
    /// The name and the text of the program that times the test. It takes a file of numbers, and prints
    /// a JSON array of the nanoseconds of a call to the written test and of a call to the peer.
    timer: (&'static str, &'static str),
    program: &'static str,
    peer: &'static str,
}

const RUNTIMES: [Runtime; 3] = [
    Runtime {
        language: "java",
        test_file: "Primality.java",
        timer: ("Race.java", include_str!("race/Race.java")),
        program: "java",
        peer: "`BigInteger.isProbablePrime(64)`",
    },
    Runtime {
        language: "javascript",
        test_file: "written.mjs",
        timer: ("race.mjs", include_str!("race/race.mjs")),
        program: "node",
        peer: "`crypto.checkPrimeSync`",
    },
    Runtime {
        language: "python",
        test_file: "written.py",
        timer: ("race.py", include_str!("race/race.py")),
        program: "python3",
        peer: "`sympy.isprime`",
    },
];

/// The group of Java, JavaScript and Python.
pub fn in_runtimes(harness: &Harness) -> Result<()> {
    for Runtime { language, test_file, timer: (timer, timer_text), program, peer } in RUNTIMES {
        let code = harness.jimmy(&format!("make-test {} --language {language}", REQUESTS[0]));
        let code = code.output()?;
        // Java runs a program of one source file with no build, so there the test joins its timer.
        let joins = language == "java";
        fs::write(harness.path(timer), format!("{timer_text}{}", if joins { &code } else { "" }))?;
        fs::write(harness.path(test_file), code)?;
        for (input, numbers) in [64, 32].into_iter().flat_map(inputs) {
            // These tests are slower, so they get an eighth of the numbers.
            fs::write(harness.path("numbers.txt"), joined(&numbers[..numbers.len() / 8], "\n"))?;
            let command = harness.tool(program, &format!("{timer} numbers.txt"));
            if !command.is_installed() {
                break;
            }
            let [ours, theirs]: [f64; 2] = command.json()?;
            let row = Row::new(&format!("{language}, on {input}"), ours, NANOSECONDS);
            harness.report.row(row.beside(peer, theirs));
        }
    }
    Ok(())
}
