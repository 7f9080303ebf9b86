//! The benchmark. It times whole runs of the programs on two threads, checks their answers, and
//! prints a Markdown table. docs/speed.md says how to run it.
//!
//! Each row of the table is one measurement. A row can have peers, which are other people's programs
//! that do the same work. With `--against`, each row is also run with an earlier build of our programs.
//!
//! | File | Job |
//! |---|---|
//! | `invocation.rs` | Runs one command line, and checks what it prints |
//! | `timing.rs` | Runs several command lines in turn, and takes their median times |
//! | `report.rs` | Prints the rows |
//! | `harness.rs` | Holds the shared files, and measures a row by using the three files above |
//! | The other `.rs` files | The groups of rows that [`GROUPS`] lists |
//! | `*.c`, `*.py`, `peers`, `race` | Programs that some rows run |

mod check;
mod harness;
mod invocation;
mod long_jobs;
mod lookups;
mod make_test;
mod merge;
mod mousetrap;
mod pseudoprimes;
mod race;
mod report;
mod table;
mod timing;
mod witness;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;

use harness::{Harness, Settings};

/// Some rows that are run together.
struct Group {
    /// Its name on the command line.
    name: &'static str,
    title: &'static str,
    run: fn(&Harness) -> Result<()>,
}

const fn group(name: &'static str, title: &'static str, run: fn(&Harness) -> Result<()>) -> Group {
    Group { name, title, run }
}

const GROUPS: [Group; 20] = [
    group("generate", "Generating the table", table::generate),
    group("judge", "Judging", table::judge),
    group("diff", "Checking the table", table::diff),
    group("queries", "Queries", table::queries),
    group("lookups", "Lookups from Rust", lookups::from_rust),
    group("python", "From Python", lookups::from_python),
    group("pseudoprimes", "Pseudoprimes to base 2", pseudoprimes::base_2),
    group("bases", "Larger searches and other bases", pseudoprimes::other_bases),
    group("lucas", "Lucas tests", pseudoprimes::lucas),
    group("far", "Far ranges", pseudoprimes::far),
    group("merge", "A large merge", merge::merge),
    group("witness", "Testing a primality test", witness::witness),
    group("check", "Checking a program", check::check),
    group("make-test", "Making a test", make_test::making),
    group("written", "A call to the C and the Rust that it writes", race::compiled),
    group(
        "runtimes",
        "A call to the Java, JavaScript and Python that it writes",
        race::in_runtimes,
    ),
    group("mousetrap", "The cards", mousetrap::counts),
    group("large-decks", "Large decks", mousetrap::large_decks),
    group("jobs", "Checkpoints", long_jobs::checkpoints),
    group("estimates", "Estimates", long_jobs::estimates),
];

/// These groups run only when named. Each takes minutes for every build that it times, or fetches other
/// crates.
const SLOW_GROUPS: [&str; 5] = ["far", "merge", "written", "runtimes", "estimates"];

#[derive(Parser)]
struct Arguments {
    /// The groups to run [default: all but `far`, `merge`, `written`, `runtimes` and `estimates`]
    #[arg(value_parser = PossibleValuesParser::new(GROUPS.map(|group| group.name)))]
    groups: Vec<String>,

    /// Time the programs in this folder, such as an unpacked archive, in place of this build's
    #[arg(long, value_name = "FOLDER")]
    programs: Option<PathBuf>,

    /// Compare each row with this earlier `jimmy`, and the `jimmy-gen` and `mousetrap` beside it
    #[arg(long, value_name = "PATH")]
    against: Option<PathBuf>,

    /// Leave out other people's programs, and the checks of long outputs against theirs
    #[arg(long)]
    no_peers: bool,

    /// Repeat each command until it has run for this long; more gives steadier figures
    #[arg(long, default_value_t = 4.0)]
    seconds: f64,

    /// Run `table::judge_as_stream` in place of the benchmark
    #[arg(long, hide = true)]
    judge_as_stream: bool,

    /// Run `table::only_move` in place of the benchmark
    #[arg(long, hide = true, value_name = "BYTES")]
    only_move: Option<usize>,

    /// Ignored: `cargo bench` passes this flag to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

impl Arguments {
    fn settings(&self) -> Result<Settings> {
        let built = Path::new(env!("CARGO_BIN_EXE_jimmy"));
        let jimmy = match &self.programs {
            Some(folder) => folder.join(built.file_name().context("the program has no name")?),
            None => built.to_owned(),
        };
        Ok(Settings {
            programs: folder_of(&jimmy)?,
            earlier_programs: self.against.as_deref().map(folder_of).transpose()?,
            wants_peers: !self.no_peers,
            seconds_per_command: self.seconds,
        })
    }

    fn wants(&self, group: &Group) -> bool {
        if self.groups.is_empty() {
            !SLOW_GROUPS.contains(&group.name)
        } else {
            self.groups.iter().any(|name| name == group.name)
        }
    }
}

/// The absolute path of the folder that holds `program`.
fn folder_of(program: &Path) -> Result<PathBuf> {
    ensure!(program.is_file(), "there is no program {program:?}");
    Ok(program.canonicalize()?.parent().context("the program has no folder")?.to_owned())
}

/// The name and version of the installed primesieve, such as "primesieve 11.0".
fn primesieve_version(harness: &Harness) -> String {
    match harness.peer("primesieve", "--version").output() {
        Ok(printed) => printed.split(',').next().unwrap_or_default().into(),
        Err(_) => "no primesieve".into(),
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    if arguments.judge_as_stream {
        return table::judge_as_stream();
    }
    if let Some(bytes) = arguments.only_move {
        return table::only_move(bytes);
    }

    let harness = Harness::new(arguments.settings()?)?;
    let primesieve = primesieve_version(&harness);
    let backend = jimmy::Backend::default();
    println!("{primesieve}; back end {backend}; medians of alternating runs\n");
    harness.report.heading();
    for group in GROUPS.iter().filter(|group| arguments.wants(group)) {
        harness.report.group(group.title);
        (group.run)(&harness)?;
    }
    Ok(())
}
