//! The files and commands that the groups share.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

use crate::measure::Job;

pub const LONG_INPUT_LINES: u32 = 10_000_000;

/// A folder on the project's disk, with a table, the C judges and judge inputs.
pub struct Workshop {
    folder: TempDir,
    /// The first release's `jimmy`, beside its other programs.
    released: Option<PathBuf>,
}

impl Workshop {
    pub fn new(released: Option<PathBuf>) -> Result<Self> {
        let workshop = Self { folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?, released };
        let folder = workshop.folder.path();
        for (name, source) in
            [("baseline", include_str!("baseline.c")), ("tuned", include_str!("tuned.c"))]
        {
            fs::write(folder.join(format!("{name}.c")), source)?;
            workshop.job("cc", &format!("-O2 {name}.c -o {name}")).run()?;
        }
        workshop.generator("").run()?;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(10710);
        for (name, lines) in [("short.txt", 2000), ("long.txt", LONG_INPUT_LINES)] {
            let mut file = BufWriter::new(File::create(folder.join(name))?);
            (0..lines)
                .try_for_each(|_| writeln!(file, "{}", rng.random_range(54..=2_000_000_000)))?;
            writeln!(file, "-1")?;
            file.into_inner()?.sync_all()?;
        }
        Ok(workshop)
    }

    pub fn job(&self, program: &str, arguments: &str) -> Job {
        Job::new(self.folder.path(), program, arguments)
    }

    pub fn generator(&self, arguments: &str) -> Job {
        self.job(env!("CARGO_BIN_EXE_jimmy-gen"), arguments)
    }

    pub fn jimmy(&self, arguments: &str) -> Job {
        self.job(env!("CARGO_BIN_EXE_jimmy"), arguments)
    }

    pub fn mousetrap(&self, arguments: &str) -> Job {
        self.job(env!("CARGO_BIN_EXE_mousetrap"), arguments)
    }

    /// The same job for the first release, if its path was given.
    pub fn released(&self, job: &Job) -> Option<Job> {
        Some(job.clone().moved_to(self.released.as_ref()?.parent()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn count_pseudoprimes(&self, arguments: &str, count: u64) -> Job {
        self.jimmy(&format!("psp {arguments} --count")).printing(&format!("{count}\n"))
    }

    /// `baseline` or `tuned`.
    pub fn c_judge(&self, name: &str, input: &str) -> Job {
        self.job(&self.path(name).to_string_lossy(), "").reading(input)
    }

    pub fn count_primes(&self) -> Job {
        self.job("primesieve", "2e9 --threads=2 --quiet").printing("98222287\n")
    }

    pub fn yardstick(&self) -> Job {
        self.job("primesieve", "1e10 --threads=2 --quiet").printing("455052511\n")
    }
}
