//! Whole processes against their peers, side by side on two threads, with their answers checked.
//! docs/speed.md says how to run it.

mod jobs;
mod lookups;
mod measure;
mod mousetrap;
mod pseudoprimes;
mod released;
mod table;
mod witness;
mod workshop;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;

use measure::Row;
use workshop::Workshop;

type Group = fn(&Workshop) -> Result<Vec<Row>>;

const GROUPS: [(&str, Group); 14] = [
    ("main-job", released::main_job),
    ("generate", table::generate),
    ("judge", table::judge),
    ("diff", table::diff),
    ("queries", table::queries),
    ("lookups", lookups::lookups),
    ("python", lookups::python),
    ("pseudoprimes", pseudoprimes::pseudoprimes),
    ("bases", pseudoprimes::bases),
    ("far", pseudoprimes::far),
    ("witness", witness::witness),
    ("mousetrap", mousetrap::mousetrap),
    ("jobs", jobs::jobs),
    ("released", released::released),
];

#[derive(Parser)]
struct Arguments {
    /// The groups to run [default: all but `far`]
    #[arg(value_parser = PossibleValuesParser::new(GROUPS.map(|(name, _)| name)))]
    groups: Vec<String>,

    /// The first release's `jimmy`, beside its other programs; rows that need it are otherwise left out
    #[arg(long, env = "JIMMY_RELEASED", value_name = "PATH")]
    released: Option<PathBuf>,

    /// What `cargo bench` passes
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { groups: named, released, .. } = Arguments::parse();
    let released = released.map(std::fs::canonicalize).transpose().context("no such release")?;
    let version = Command::new("primesieve")
        .arg("--version")
        .output()
        .context("primesieve must be on the PATH")?;
    let version = String::from_utf8_lossy(&version.stdout);
    println!(
        "{}; back end {}; medians of alternating runs\n",
        version.split(',').next().unwrap_or_default(),
        jimmy::Backend::default()
    );
    measure::print_heading();

    let workshop = Workshop::new(released)?;
    let mut missed = 0;
    for (name, group) in GROUPS {
        if (named.is_empty() && name != "far") || named.iter().any(|wanted| wanted == name) {
            missed += group(&workshop)?.iter().filter(|row| !row.print()).count();
        }
    }
    ensure!(missed == 0, "{missed} musts were missed");
    Ok(())
}
