//! Timing a command, checking what it prints, and reporting a row against its targets.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

/// A command to measure.
#[derive(Clone)]
pub struct Job {
    words: Vec<String>,
    folder: PathBuf,
    input: Option<PathBuf>,
    /// Text that each timed run must print. Without it, the output is discarded.
    expected: Option<String>,
    exit_code: i32,
    /// A file to remove before each run.
    stale: Option<PathBuf>,
}

pub struct Usage {
    pub core_seconds: f64,
    /// Resident, in MiB.
    pub peak_memory: f64,
}

impl Job {
    /// `program` with the words of `arguments`, run in `folder`.
    pub fn new(folder: &Path, program: &str, arguments: &str) -> Self {
        let words =
            [program].into_iter().chain(arguments.split_whitespace()).map(String::from).collect();
        Self {
            words,
            folder: folder.into(),
            input: None,
            expected: None,
            exit_code: 0,
            stale: None,
        }
    }

    pub fn with_word(mut self, word: &str) -> Self {
        self.words.push(word.into());
        self
    }

    /// With the program of the same name in another folder.
    pub fn moved_to(mut self, folder: &Path) -> Self {
        let name = Path::new(&self.words[0]).file_name().unwrap_or_default();
        self.words[0] = folder.join(name).to_string_lossy().into_owned();
        self
    }

    pub fn reading(self, file: &str) -> Self {
        Self { input: Some(self.folder.join(file)), ..self }
    }

    pub fn printing(self, expected: &str) -> Self {
        Self { expected: Some(expected.into()), ..self }
    }

    pub fn exiting(self, exit_code: i32) -> Self {
        Self { exit_code, ..self }
    }

    pub fn after_removing(self, file: &str) -> Self {
        Self { stale: Some(self.folder.join(file)), ..self }
    }

    fn command(&self) -> Result<Command> {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder);
        command.env("RAYON_NUM_THREADS", "2").env("JIMMY_TABLE", "jimmy.table");
        command.stdin(
            self.input.as_ref().map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from),
        );
        Ok(command)
    }

    /// Runs it once, and returns the seconds and all that it printed.
    pub fn run(&self) -> Result<(f64, String)> {
        if let Some(stale) = self.stale.as_ref().filter(|file| file.exists()) {
            std::fs::remove_file(stale)?;
        }
        let mut command = self.command()?;
        command.stdout(if self.expected.is_some() { Stdio::piped() } else { Stdio::null() });
        let began = Instant::now();
        let output = command.output().with_context(|| format!("cannot run {}", self.words[0]))?;
        let seconds = began.elapsed().as_secs_f64();
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        // Not after a digit, or a count of 10 would pass for 0.
        let is_right = printed
            .match_indices(self.expected.as_deref().unwrap_or_default())
            .any(|(at, _)| !printed[..at].ends_with(char::is_numeric));
        ensure!(
            output.status.code() == Some(self.exit_code) && is_right,
            "{:?} went wrong and printed: {printed}",
            self.words
        );
        Ok((seconds, printed))
    }

    /// The length and CRC-32 of its output, from a run that is not timed.
    pub fn digest(&self) -> Result<(u64, u32)> {
        let mut child = self.command()?.stdout(Stdio::piped()).spawn()?;
        let mut output = BufReader::new(child.stdout.take().context("no pipe")?);
        let (mut buffer, mut length, mut checksum) =
            (vec![0; 1 << 16], 0, crc32fast::Hasher::new());
        while let count @ 1.. = output.read(&mut buffer)? {
            checksum.update(&buffer[..count]);
            length += count as u64;
        }
        ensure!(child.wait()?.success() && length > 0, "{:?} failed", self.words);
        Ok((length, checksum.finalize()))
    }

    /// What one run takes.
    pub fn usage(&self) -> Result<Usage> {
        let timed = ["time", "--format=\n%U %S %M"].map(String::from).into_iter();
        let (_, printed) =
            Self { words: timed.chain(self.words.clone()).collect(), ..self.clone() }.run()?;
        let fields = printed.lines().last().unwrap_or_default().split(' ').map(str::parse);
        let [user, system, kibibytes] = fields.collect::<Result<Vec<f64>, _>>()?[..] else {
            bail!("GNU time printed: {printed}");
        };
        Ok(Usage { core_seconds: user + system, peak_memory: kibibytes / 1024.0 })
    }

    /// In MiB.
    pub fn peak_memory(&self) -> Result<f64> {
        Ok(self.usage()?.peak_memory)
    }
}

/// The median seconds of each job. They take turns, so that noise falls on all alike.
pub fn race<const N: usize>(rounds: usize, jobs: [&Job; N]) -> Result<[f64; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, times) in jobs.iter().zip(&mut times) {
            times.push(job.run()?.0);
        }
    }
    Ok(times.map(median))
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// One measurement and its targets.
pub struct Row {
    work: String,
    detail: String,
    value: f64,
    unit: &'static str,
    more_is_better: bool,
    must: Option<f64>,
    aim: Option<f64>,
}

impl Row {
    pub fn amount(work: &str, value: f64, unit: &'static str) -> Self {
        Self {
            work: work.into(),
            detail: String::new(),
            value,
            unit,
            more_is_better: false,
            must: None,
            aim: None,
        }
    }

    /// Our time as a multiple of the other's.
    pub fn time_ratio(work: &str, ours: f64, other: f64) -> Self {
        let detail = format!("{} against {}", duration(ours), duration(other));
        Self { detail, ..Self::amount(work, ours / other, "x the time") }
    }

    /// How many times faster we are.
    pub fn speed_up(work: &str, ours: f64, other: f64) -> Self {
        Self {
            value: other / ours,
            unit: "x faster",
            more_is_better: true,
            ..Self::time_ratio(work, ours, other)
        }
    }

    pub fn with_detail(self, detail: String) -> Self {
        Self { detail, ..self }
    }

    pub fn must(self, must: f64) -> Self {
        Self { must: Some(must), ..self }
    }

    pub fn aim(self, aim: f64) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// Prints it, and says whether its must holds.
    pub fn print(&self) -> bool {
        let holds = |target: f64| {
            if self.more_is_better { self.value >= target } else { self.value <= target }
        };
        let shown = |target: Option<f64>| {
            target
                .map(|target| format!("{target}{}", if holds(target) { "" } else { " (missed)" }))
                .unwrap_or_default()
        };
        let Self { work, detail, value, unit, .. } = self;
        let decimals = if *value < 10.0 { 2 } else { usize::from(*value < 100.0) };
        println!(
            "| {work} | {detail} | {value:.decimals$}{unit} | {} | {} |",
            shown(self.must),
            shown(self.aim)
        );
        self.must.is_none_or(holds)
    }
}

pub fn print_heading() {
    println!("| Work | Times | Result | Must | Aim |\n|---|---|---|---|---|");
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1000.0 * seconds) } else { format!("{seconds:.2} s") }
}
