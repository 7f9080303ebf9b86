//! Running a command, timing it and checking what it prints.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

/// A command to measure.
#[derive(Clone)]
pub struct Job {
    /// Whether it is someone else's program.
    pub is_peer: bool,
    /// It may be run under another.
    program: String,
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
            is_peer: true,
            program: program.into(),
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

    /// With each program of the folder `from` replaced by that of its name in `to`.
    pub fn moved(mut self, from: &Path, to: &Path) -> Self {
        for word in &mut self.words {
            if let Ok(name) = Path::new(word).strip_prefix(from) {
                *word = to.join(name).to_string_lossy().into_owned();
            }
        }
        self
    }

    /// As the last words of another command.
    fn under(mut self, words: &[&str]) -> Self {
        self.words.splice(..0, words.iter().map(|&word| word.into()));
        self
    }

    pub fn between_pipes(self) -> Self {
        self.under(&["sh", "-c", r#"cat | "$@" | cat"#, "sh"])
    }

    /// Writing a new `answers.txt`.
    pub fn writing_a_file(self) -> Self {
        self.under(&["sh", "-c", r#"exec "$@" > answers.txt"#, "sh"]).after_removing("answers.txt")
    }

    pub fn not_a_peer(self) -> Self {
        Self { is_peer: false, ..self }
    }

    pub fn is_installed(&self) -> bool {
        Command::new(&self.program).arg("--version").output().is_ok()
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
            "{self} went wrong and printed: {printed:.2000}"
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
        ensure!(child.wait()?.success() && length > 0, "{self} failed");
        Ok((length, checksum.finalize()))
    }

    /// What one run takes.
    pub fn usage(&self) -> Result<Usage> {
        let (_, printed) = self.clone().under(&["time", "--format=\n%U %S %M"]).run()?;
        let fields = printed.lines().last().unwrap_or_default().split(' ').map(str::parse);
        let [user, system, kibibytes] = fields.collect::<Result<Vec<f64>, _>>()?[..] else {
            bail!("GNU time printed: {printed}");
        };
        Ok(Usage { core_seconds: user + system, peak_memory: kibibytes / 1024.0 })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.words.join(" "))
    }
}
