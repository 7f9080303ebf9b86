//! Whole processes against their peers, side by side on two threads, with their answers checked.
//!
//! `cargo bench` runs every group; `cargo bench -- judge diff` runs those named.
//! It needs `primesieve`, `cc` and GNU `time`, and uses Perl's Math::Prime::Util if it is there.

mod groups;
mod measure;

use std::process::Command;

use anyhow::{Context, Result, ensure};

use groups::{GROUPS, Workshop};

fn main() -> Result<()> {
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let known = GROUPS.map(|(name, _)| name);
    ensure!(
        named.iter().all(|name| known.contains(&name.as_str())),
        "the groups are: {}",
        known.join(" ")
    );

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

    let workshop = Workshop::new()?;
    let mut missed = 0;
    for (name, group) in GROUPS {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            missed += group(&workshop)?.iter().filter(|row| !row.print()).count();
        }
    }
    ensure!(missed == 0, "{missed} musts were missed");
    Ok(())
}
