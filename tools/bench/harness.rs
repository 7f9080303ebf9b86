//! The files and commands that the groups share, and the ways to measure a row.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use tempfile::TempDir;

use crate::invocation::Invocation;
use crate::report::{MIB, Report, Row, Unit};
use crate::timing::{allow_earlier_failure, alternate};

/// The contest problem, UVa 10710, allows at most 2,000 numbers in an input.
const SHORT_INPUT_LINES: u32 = 2000;
pub const LONG_INPUT_LINES: u32 = 10_000_000;

/// The name and the source of each C program.
const C_PROGRAMS: [(&str, &str); 3] = [
    ("baseline", include_str!("baseline.c")),
    ("tuned", include_str!("tuned.c")),
    ("is_prime", include_str!("is_prime.c")),
];

/// A generator with a fixed seed, so that every run of the benchmark has the same inputs. The seed
/// is the contest problem's number.
pub fn seeded_rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(10710)
}

pub struct Settings {
    /// The folder of the programs that are timed.
    pub programs: PathBuf,
    /// The folder of the earlier build's programs, if the rows are compared with one.
    pub earlier_programs: Option<PathBuf>,
    pub wants_peers: bool,
    /// For how long each command of a row is repeated.
    pub seconds_per_command: f64,
}

/// Copies our three programs from the folder `from` into the new folder `to`, which it returns.
///
/// Linux may cache a file in small or in large pieces, depending on whether it was linked, copied or read
/// from disk. That can change a run of a millisecond by 15%. So both builds are copied, which gives their
/// files the same history.
fn copy_programs(from: &Path, to: PathBuf) -> Result<PathBuf> {
    fs::create_dir(&to)?;
    for program in ["jimmy", "jimmy-gen", "mousetrap"] {
        let name = format!("{program}{EXE_SUFFIX}");
        fs::copy(from.join(&name), to.join(&name))
            .with_context(|| format!("cannot copy {name} from {from:?}"))?;
    }
    Ok(to)
}

/// One measurement of our build, and one of the earlier build. `earlier` is `None` if there is no
/// earlier build, or if its command failed.
pub struct BothBuilds<T> {
    pub ours: T,
    pub earlier: Option<T>,
}

/// A row that has been timed but not yet printed.
pub struct Measured {
    pub row: Row,
    /// The seconds of each other command. A peer that was left out has none.
    pub others: Vec<Option<f64>>,
}

/// Every command runs in the harness's temporary folder. That folder starts with the table
/// `jimmy.table`, the compiled C programs, and the files `short.txt` and `long.txt`. Those two are
/// inputs of the contest problem, which `jimmy judge` answers.
pub struct Harness {
    folder: TempDir,
    settings: Settings,
    pub report: Report,
}

impl Harness {
    pub fn new(mut settings: Settings) -> Result<Self> {
        // This is on the project's disk. The system's temporary folder may be in memory.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        if let Some(earlier) = &mut settings.earlier_programs {
            *earlier = copy_programs(earlier, folder.path().join("earlier"))?;
            settings.programs = copy_programs(&settings.programs, folder.path().join("now"))?;
        }
        let harness = Self {
            folder,
            report: Report { has_earlier: settings.earlier_programs.is_some() },
            settings,
        };
        harness.compile_c_programs()?;
        harness.generator("").run()?;
        harness.write_judge_inputs()?;
        Ok(harness)
    }

    fn compile_c_programs(&self) -> Result<()> {
        for (name, source) in C_PROGRAMS {
            fs::write(self.path(&format!("{name}.c")), source)?;
            let compile = self.tool("cc", &format!("-O2 {name}.c -o {name}"));
            if compile.is_installed() {
                compile.run()?;
            }
        }
        Ok(())
    }

    /// Writes two inputs of random numbers in the contest's range. A line of -1 ends each.
    fn write_judge_inputs(&self) -> Result<()> {
        let mut rng = seeded_rng();
        for (name, lines) in [("short.txt", SHORT_INPUT_LINES), ("long.txt", LONG_INPUT_LINES)] {
            let mut file = BufWriter::new(File::create(self.path(name))?);
            for _ in 0..lines {
                writeln!(file, "{}", rng.random_range(54..=2_000_000_000))?;
            }
            writeln!(file, "-1")?;
            // Otherwise the system would write the file to disk during a timed run.
            file.into_inner()?.sync_all()?;
        }
        Ok(())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A command that is not a peer, such as `cc` or `cat`. `--no-peers` does not leave it out.
    pub fn tool(&self, program: &str, arguments: &str) -> Invocation {
        Invocation::new(self.folder.path(), program, arguments)
    }

    /// Someone else's program, with which a row is compared.
    pub fn peer(&self, program: &str, arguments: &str) -> Invocation {
        let mut command = self.tool(program, arguments);
        command.is_peer = true;
        command
    }

    fn ours(&self, program: &str, arguments: &str) -> Invocation {
        self.tool(&self.settings.programs.join(program).to_string_lossy(), arguments)
    }

    /// A command line of `jimmy-gen`, which generates the table of Jimmy numbers.
    pub fn generator(&self, arguments: &str) -> Invocation {
        self.ours("jimmy-gen", arguments)
    }

    pub fn jimmy(&self, arguments: &str) -> Invocation {
        self.ours("jimmy", arguments)
    }

    pub fn mousetrap(&self, arguments: &str) -> Invocation {
        self.ours("mousetrap", arguments)
    }

    /// The benchmark's own executable. With `--judge-as-stream` or `--only-move`, it reads a contest
    /// input and can be timed beside `jimmy`.
    pub fn benchmark_itself(&self, arguments: &str) -> Result<Invocation> {
        Ok(self.tool(&std::env::current_exe()?.to_string_lossy(), arguments))
    }

    /// A search for pseudoprimes that must find `count` of them.
    pub fn count_pseudoprimes(&self, arguments: &str, count: u64) -> Invocation {
        self.jimmy(&format!("psp {arguments} --count")).printing(&format!("{count}\n"))
    }

    /// One of [`C_PROGRAMS`] as a peer, reading the file `input`.
    pub fn c_program(&self, name: &str, input: &str) -> Invocation {
        self.peer(&self.path(name).to_string_lossy(), "").reading(input)
    }

    /// A peer is run only if peers are wanted and it is installed.
    fn should_run(&self, command: &Invocation) -> bool {
        !command.is_peer || (self.settings.wants_peers && command.is_installed())
    }

    /// Whether GNU `time` is installed. If it is not, this says so on stderr.
    pub fn has_gnu_time(&self) -> bool {
        let is_installed = self.tool("true", "").usage().is_ok();
        if !is_installed {
            eprintln!("GNU time is not installed, so the rows that need it are left out");
        }
        is_installed
    }

    /// `command` with the earlier build's programs, if there is an earlier build.
    fn for_earlier_build(&self, command: &Invocation) -> Option<Invocation> {
        let earlier = self.settings.earlier_programs.as_ref()?;
        Some(command.clone().with_programs_moved(&self.settings.programs, earlier))
    }

    /// Applies `measure` once to `command` of each build.
    pub fn on_both_builds<T>(
        &self,
        command: &Invocation,
        measure: impl Fn(&Invocation) -> Result<T>,
    ) -> Result<BothBuilds<T>> {
        let earlier = self.for_earlier_build(command);
        let earlier = earlier.and_then(|command| allow_earlier_failure(measure(&command)));
        Ok(BothBuilds { ours: measure(command)?, earlier })
    }

    /// Compares outputs that are too long to be checked in a timed run.
    pub fn check_same_output(&self, ours: &Invocation, others: &[&Invocation]) -> Result<()> {
        let digest = ours.digest()?;
        for other in others.iter().filter(|other| self.should_run(other)) {
            ensure!(other.digest()? == digest, "{ours} and {other} print different answers");
        }
        Ok(())
    }

    /// Times `ours` and `others` in turn. Each command is repeated for `share` times the seconds that
    /// `--seconds` gives.
    pub fn measure(
        &self,
        work: &str,
        ours: &Invocation,
        others: &[&Invocation],
        share: f64,
    ) -> Result<Measured> {
        let others =
            Vec::from_iter(others.iter().map(|&other| self.should_run(other).then_some(other)));
        let running = Vec::from_iter(others.iter().flatten().copied());
        let budget = share * self.settings.seconds_per_command;
        let timings = alternate(budget, ours, self.for_earlier_build(ours), &running)?;

        let mut row = Row::new(work, timings.ours, Unit::Seconds);
        row.earlier = timings.earlier;
        row.rounds = timings.rounds;
        let mut times = timings.others.into_iter();
        let others = others.iter().map(|other| other.and_then(|_| times.next())).collect();
        Ok(Measured { row, others })
    }

    /// Times `ours`, and prints its row.
    pub fn time(&self, work: &str, ours: &Invocation) -> Result<()> {
        self.time_beside(work, ours, &[])
    }

    /// Times `ours` beside a well-known job, so that the row means something on another machine.
    /// That job is primesieve's count of the 455,052,511 primes below 10^10.
    pub fn time_for_scale(&self, work: &str, ours: &Invocation) -> Result<()> {
        let scale = self.peer("primesieve", "1e10 --threads=2 --quiet").printing("455052511\n");
        self.time_beside(work, ours, &[("for scale, `primesieve 1e10`", &scale)])
    }

    /// Times `ours` beside `others`, each of which comes with its name, and prints the row.
    pub fn time_beside(
        &self,
        work: &str,
        ours: &Invocation,
        others: &[(&str, &Invocation)],
    ) -> Result<()> {
        let (names, commands): (Vec<&str>, Vec<&Invocation>) = others.iter().copied().unzip();
        let Measured { mut row, others: times } = self.measure(work, ours, &commands, 1.0)?;
        for (name, seconds) in names.into_iter().zip(times) {
            if let Some(seconds) = seconds {
                row = row.beside(name, seconds);
            } else if self.settings.wants_peers {
                row.beside.push(format!("{name}: not installed"));
            }
        }
        self.report.row(row);
        Ok(())
    }

    /// Prints a row with the most memory that any of `commands` takes.
    pub fn peak_memory(&self, work: &str, commands: &[&Invocation]) -> Result<()> {
        if !self.has_gnu_time() {
            return Ok(());
        }
        let mut our_peak = 0.0f64;
        let mut earlier_peak = Some(0.0f64);
        for command in commands {
            let usage = self.on_both_builds(command, Invocation::usage)?;
            our_peak = our_peak.max(usage.ours.peak_mib);
            earlier_peak =
                earlier_peak.zip(usage.earlier).map(|(peak, usage)| peak.max(usage.peak_mib));
        }
        self.report.row(Row::new(work, our_peak, MIB).against(earlier_peak));
        Ok(())
    }
}
