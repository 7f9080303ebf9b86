//! The files and commands that the groups share, and the ways to measure a row.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

use crate::job::Job;
use crate::race::{race, unless_it_fails};
use crate::report::{Earlier, MIB, Report, Row, Unit};

pub const LONG_INPUT_LINES: u32 = 10_000_000;

/// A folder on the project's disk, with a table, the C judges and judge inputs.
pub struct Workshop {
    folder: TempDir,
    pub report: Report,
    /// The folder of the programs that are timed, and that of the earlier build's.
    programs: PathBuf,
    earlier: Option<PathBuf>,
    wants_peers: bool,
    /// For how long each command is repeated.
    seconds: f64,
}

impl Workshop {
    pub fn new(
        programs: PathBuf,
        earlier: Option<PathBuf>,
        wants_peers: bool,
        seconds: f64,
    ) -> Result<Self> {
        let (folder, report) =
            (TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?, Report { compares: earlier.is_some() });
        let workshop = Self { folder, report, programs, earlier, wants_peers, seconds };
        let folder = workshop.folder.path();
        for (name, source) in [
            ("baseline", include_str!("baseline.c")),
            ("tuned", include_str!("tuned.c")),
            ("is_prime", include_str!("is_prime.c")),
        ] {
            fs::write(folder.join(format!("{name}.c")), source)?;
            let compile = workshop.job("cc", &format!("-O2 {name}.c -o {name}"));
            if workshop.takes_part(&compile) {
                compile.run()?;
            }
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

    fn ours(&self, program: &str, arguments: &str) -> Job {
        self.job(&self.programs.join(program).to_string_lossy(), arguments).not_a_peer()
    }

    pub fn generator(&self, arguments: &str) -> Job {
        self.ours("jimmy-gen", arguments)
    }

    pub fn jimmy(&self, arguments: &str) -> Job {
        self.ours("jimmy", arguments)
    }

    pub fn mousetrap(&self, arguments: &str) -> Job {
        self.ours("mousetrap", arguments)
    }

    pub fn this_program(&self, arguments: &str) -> Job {
        let path = std::env::current_exe().unwrap_or_default();
        self.job(&path.to_string_lossy(), arguments).not_a_peer()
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

    /// A peer takes part only if it is wanted and installed.
    pub fn takes_part(&self, job: &Job) -> bool {
        !job.is_peer || (self.wants_peers && job.is_installed())
    }

    /// Whether GNU `time` is there to tell a run's memory and processor time.
    pub fn can_tell_usage(&self) -> bool {
        let can = self.job("true", "").usage().is_ok();
        if !can {
            eprintln!("GNU time is not installed, so the rows that need it are left out");
        }
        can
    }

    /// The same command for the earlier build, if there is one.
    fn earlier(&self, job: &Job) -> Option<Job> {
        Some(job.clone().moved(&self.programs, self.earlier.as_ref()?))
    }

    /// What `measure` makes of our job, and of the earlier build's if there is one that can do it.
    pub fn once_each<T>(
        &self,
        job: &Job,
        measure: impl Fn(&Job) -> Result<T>,
    ) -> Result<(T, Option<T>)> {
        let earlier = self.earlier(job).and_then(|job| unless_it_fails(measure(&job)));
        Ok((measure(job)?, earlier))
    }

    /// For outputs that are too long to be checked in a timed run.
    pub fn check_same_output(&self, ours: &Job, others: &[&Job]) -> Result<()> {
        let digest = ours.digest()?;
        for other in others.iter().filter(|other| self.takes_part(other)) {
            ensure!(other.digest()? == digest, "{ours} and {other} print different answers");
        }
        Ok(())
    }

    /// The row of `job`, in `share` of a row's time, and the seconds of each other that takes part.
    pub fn measure(
        &self,
        work: &str,
        job: &Job,
        others: &[&Job],
        share: f64,
    ) -> Result<(Row, Vec<Option<f64>>)> {
        let others = Vec::from_iter(others.iter().map(|&it| self.takes_part(it).then_some(it)));
        let present = Vec::from_iter(others.iter().flatten().copied());
        let race = race(share * self.seconds, job, self.earlier(job), &present)?;
        let earlier =
            race.earlier.map_or(Earlier::Failed, |(old, ratio)| Earlier::Gave(old, ratio));
        let row = Row { earlier, rounds: race.rounds, ..Row::new(work, race.ours, Unit::Seconds) };
        let mut times = race.others.into_iter();
        Ok((row, others.iter().map(|other| other.and_then(|_| times.next())).collect()))
    }

    pub fn time(&self, work: &str, job: &Job) -> Result<()> {
        self.time_beside(work, job, &[])
    }

    /// Beside a well-known job, so that the row means something on another machine.
    pub fn time_for_scale(&self, work: &str, job: &Job) -> Result<()> {
        let scale = self.job("primesieve", "1e10 --threads=2 --quiet").printing("455052511\n");
        self.time_beside(work, job, &[("for scale, `primesieve 1e10`", &scale)])
    }

    /// Prints the row of `job`, beside the named others.
    pub fn time_beside(&self, work: &str, job: &Job, others: &[(&str, &Job)]) -> Result<()> {
        let (names, others): (Vec<&str>, Vec<&Job>) = others.iter().copied().unzip();
        let (mut row, times) = self.measure(work, job, &others, 1.0)?;
        for (name, seconds) in names.into_iter().zip(times) {
            match seconds {
                Some(seconds) => row = row.beside(name, seconds),
                None if self.wants_peers => row.beside.push(format!("{name}: not installed")),
                None => {}
            }
        }
        self.report.row(row);
        Ok(())
    }

    /// Prints the row of the most memory that any of `jobs` takes.
    pub fn memory(&self, work: &str, jobs: &[&Job]) -> Result<()> {
        if !self.can_tell_usage() {
            return Ok(());
        }
        let (mut ours, mut earlier) = (0.0f64, Some(0.0f64));
        for job in jobs {
            let (new, old) = self.once_each(job, Job::usage)?;
            ours = ours.max(new.peak_memory);
            earlier = earlier.zip(old).map(|(most, old)| most.max(old.peak_memory));
        }
        self.report.row(Row::new(work, ours, MIB).against(earlier));
        Ok(())
    }
}
