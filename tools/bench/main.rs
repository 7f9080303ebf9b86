//! Whole processes beside their peers, on two threads, with their answers checked.
//! docs/speed.md says how to run it.

mod check;
mod job;
mod long_jobs;
mod lookups;
mod make_test;
mod merge;
mod mousetrap;
mod pseudoprimes;
mod race;
mod report;
mod table;
mod witness;
mod workshop;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;

use workshop::Workshop;

type Group = fn(&Workshop) -> Result<()>;

/// Each group's name on the command line, and its title.
const GROUPS: [(&str, &str, Group); 19] = [
    ("generate", "Generating the table", table::generate),
    ("judge", "Judging", table::judge),
    ("diff", "Checking the table", table::diff),
    ("queries", "Queries", table::queries),
    ("lookups", "Lookups from Rust", lookups::lookups),
    ("python", "From Python", lookups::python),
    ("pseudoprimes", "Pseudoprimes to base 2", pseudoprimes::pseudoprimes),
    ("bases", "Larger searches and other bases", pseudoprimes::bases),
    ("lucas", "Lucas tests", pseudoprimes::lucas),
    ("far", "Far ranges", pseudoprimes::far),
    ("merge", "A large merge", merge::merge),
    ("witness", "Testing a primality test", witness::witness),
    ("check", "Checking a program", check::check),
    ("make-test", "Making a test", make_test::making),
    ("written", "A call to the Rust that it writes", make_test::written),
    ("mousetrap", "The cards", mousetrap::mousetrap),
    ("large-decks", "Large decks", mousetrap::large_decks),
    ("jobs", "Checkpoints", long_jobs::checkpoints),
    ("estimates", "Estimates", long_jobs::estimates),
];

/// These take minutes for each build, or fetch other crates, so they run only when named.
const SLOW_GROUPS: [&str; 4] = ["far", "merge", "written", "estimates"];

#[derive(Parser)]
struct Arguments {
    /// The groups to run [default: all but `far`, `merge`, `written` and `estimates`]
    #[arg(value_parser = PossibleValuesParser::new(GROUPS.map(|(name, ..)| name)))]
    groups: Vec<String>,

    /// Time the programs in this folder, such as an unpacked archive, in place of this build's
    #[arg(long, value_name = "FOLDER")]
    programs: Option<PathBuf>,

    /// Compare each row with this earlier `jimmy`, which lies beside its other programs
    #[arg(long, visible_alias = "released", env = "JIMMY_RELEASED", value_name = "PATH")]
    against: Option<PathBuf>,

    /// Leave out other people's programs, and the checks of long outputs against theirs
    #[arg(long)]
    no_peers: bool,

    /// Repeat each command until it has run for this long; more gives steadier figures
    #[arg(long, default_value_t = 4.0)]
    seconds: f64,

    /// Be the judge that `table::judge` compares with the program's
    #[arg(long, hide = true)]
    judge_as_stream: bool,

    /// Be that judge's floor, and write so many bytes
    #[arg(long, hide = true)]
    only_move: Option<usize>,

    /// What `cargo bench` passes
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments {
        groups: named,
        programs,
        against,
        no_peers,
        seconds,
        judge_as_stream,
        only_move,
        ..
    } = Arguments::parse();
    if judge_as_stream {
        return table::judge_as_stream();
    }
    if let Some(bytes) = only_move {
        return table::only_move(bytes);
    }
    let folder_of = |program: PathBuf| {
        ensure!(program.is_file(), "there is no program {program:?}");
        Ok(program.canonicalize()?.parent().context("no folder")?.to_owned())
    };
    let built = PathBuf::from(env!("CARGO_BIN_EXE_jimmy"));
    let ours = programs.zip(built.file_name()).map(|(folder, name)| folder.join(name));
    let shop = Workshop::new(
        folder_of(ours.unwrap_or(built))?,
        against.map(folder_of).transpose()?,
        !no_peers,
        seconds,
    )?;
    let version = shop.job("primesieve", "--version").printing("").run();
    let version = version.map_or("no primesieve".into(), |(_, printed)| printed);
    let version = version.split(',').next().unwrap_or_default();
    println!("{version}; back end {}; medians of alternating runs\n", jimmy::Backend::default());
    shop.report.heading();
    for (name, title, group) in GROUPS {
        let is_default = named.is_empty() && !SLOW_GROUPS.contains(&name);
        if is_default || named.iter().any(|wanted| wanted == name) {
            shop.report.group(title);
            group(&shop)?;
        }
    }
    Ok(())
}
