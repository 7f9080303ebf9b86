//! `jimmy cases`, which writes hard cases and their answers for a judge of the user's own.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use jimmy::check::{
    Cases, Check, Kill, OwnNumbers, Program, TestFolder, TestSet, TextFormat, Verdict,
};
use jimmy::cli::{self, Destination, Json, Mode, Output, Work, number};
use jimmy::text::{counted, escaped};

use crate::case_flags::{CaseFlags, advice_on_format, note_skipped_count};

const EXAMPLES: &str = "\
The exit code is 0, or 1 if a program of --kill passes the tests, or 2 on an error.

Examples:
  jimmy cases --seed 7 --output test.in --answers test.ans
  jimmy cases --problem prime --max 1e18 --count 100 --output prime.in --answers prime.ans
  jimmy cases --problem factorize --files 10 --output secret --kill \"python3 wrong.py\"
  jimmy cases --problem prime --base 2,3,5,7,11   with failures of your own set";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    flags: CaseFlags,

    /// How many numbers one input has, up to 1e7; the strongest are taken [default: --per-run]
    #[arg(long, value_parser = number::unsigned)]
    count: Option<u64>,

    /// Write this many inputs and their answers into the new folder of --output, as 01.in, 01.ans and so on
    #[arg(long, value_name = "F", value_parser = number::unsigned, requires = "output")]
    #[arg(conflicts_with_all = ["answers", "wanted"])]
    files: Option<u64>,

    /// A wrong program, with its arguments; a number on which it fails is included. May be repeated
    #[arg(long, value_name = "COMMAND")]
    kill: Vec<String>,

    /// Include the numbers of this file; - is standard input. May be repeated
    #[arg(long, value_name = "FILE")]
    include: Vec<PathBuf>,

    /// Write the input to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write the right output for that input to this file, atomically
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    #[command(flatten)]
    json: Json,

    #[command(flatten)]
    work: Work,
}

/// A program of `--kill`.
struct WrongProgram {
    /// The command as the user gave it.
    name: String,
    program: Program,
    /// What the search for a number came to.
    kill: Kill,
}

impl Arguments {
    pub fn run(mut self, out: &mut Output) -> anyhow::Result<ExitCode> {
        self.flags.bases.show(&self.work);
        let shows_notes = !self.work.quiet;
        // None of the steps knows its length, so no progress is shown.
        self.work.quiet = true;
        let format = TextFormat::new(self.flags.problem, &self.flags.format())?;
        let mut notes = self.notes_on_unused_flags(&format);
        let mut cases = self.flags.cases(self.count)?;
        for path in &self.include {
            let own = cli::read_from(Some(path), |text| Ok(OwnNumbers::read(text, &format)?))?;
            notes.extend(own.skipped_count.map(note_skipped_count));
            cases.include(&own.numbers);
        }

        let mut wrong = Vec::new();
        let sets = match (self.files, &self.output) {
            (Some(files), Some(folder)) => self.write_folder(cases, files, folder, &mut wrong)?,
            _ => vec![self.write_one_set(cases, &mut wrong, out)?],
        };
        let probable_primes = sets.iter().map(TestSet::probable_primes).sum();
        if probable_primes > 0 && self.has_answers() {
            let numbers = counted(probable_primes, "number");
            notes.push(format!("the primality of {numbers} is only probable, by Baillie-PSW"));
        }
        if shows_notes {
            notes.iter().for_each(cli::note);
        }
        cli::verdict(self.are_all_killed(&wrong, &sets)?, out.flush())
    }

    fn has_answers(&self) -> bool {
        self.answers.is_some() || self.files.is_some()
    }

    fn notes_on_unused_flags(&self, format: &TextFormat) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.kill.is_empty() {
            return notes;
        }
        let options = format.options();
        if (options.yes.is_some() || options.no.is_some() || options.line.is_some())
            && !self.has_answers()
        {
            notes.push("--yes, --no and --line have no effect without --answers or --files".into());
        }
        if options.no_count && self.json.wanted {
            notes.push("the array of --json never has a count, so --no-count has no effect".into());
        }
        if self.flags.time_limit.is_some() {
            notes.push("--time-limit has no effect without --kill".into());
        }
        notes
    }

    fn write_one_set(
        &self,
        mut cases: Cases,
        wrong: &mut Vec<WrongProgram>,
        out: &mut Output,
    ) -> anyhow::Result<TestSet> {
        let mut input = Destination::open(self.output.as_deref().unwrap_or("-".as_ref()))?;
        let mut answers = self.answers.as_deref().map(Destination::open).transpose()?;
        ensure!(
            !(input.is_stdout() && answers.as_ref().is_some_and(Destination::is_stdout)),
            "the cases and their answers need a file each, and both would go to standard output"
        );
        *wrong = self.seek_kills(&mut cases)?;
        let set =
            self.work.run(Mode::Silent, |run| TestSet::new(&cases, &self.flags.format(), run))?;
        input.write(out, |out| Ok(self.print(&set, out)?))?;
        if let Some(answers) = &mut answers {
            answers.write(out, |out| Ok(set.write_answers(out)?))?;
        }
        // Neither file is replaced until both are written, so the two always belong together.
        input.commit()?;
        answers.map_or(Ok(()), Destination::commit)?;
        Ok(set)
    }

    fn write_folder(
        &self,
        mut cases: Cases,
        files: u64,
        path: &Path,
        wrong: &mut Vec<WrongProgram>,
    ) -> anyhow::Result<Vec<TestSet>> {
        ensure!(path.as_os_str() != "-", "with --files, --output must name a folder");
        TestFolder::check_path(path)?;
        *wrong = self.seek_kills(&mut cases)?;
        self.work.run(Mode::Stoppable, |run| {
            let folder = TestFolder::new(&cases, files, &self.flags.format(), run)?;
            folder.write(path, run)?;
            Ok(folder.sets().to_vec())
        })
    }

    /// Adds a number to `cases` for each program of `--kill` that fails on one.
    fn seek_kills(&self, cases: &mut Cases) -> anyhow::Result<Vec<WrongProgram>> {
        let mut wrong = Vec::new();
        for command in &self.kill {
            let name = escaped(command);
            let program =
                self.flags.program(&words_of(command).with_context(|| format!("--kill {name}"))?);
            let kill = self.work.run(Mode::Stoppable, |run| {
                Kill::seek(cases, &name, |check: Check<'_>| check.program(&program, run))
            })?;
            wrong.push(WrongProgram { name, program, kill });
        }
        Ok(wrong)
    }

    /// Runs each wrong program on the finished tests, and names those that the tests do not kill.
    fn are_all_killed(&self, wrong: &[WrongProgram], sets: &[TestSet]) -> anyhow::Result<bool> {
        let mut are_all_killed = true;
        for WrongProgram { name, program, kill } in wrong {
            if self.work.run(Mode::Stoppable, |run| kill.is_confirmed(program, sets, run))? {
                continue;
            }
            let finding = match kill {
                Kill::NotFound(verdict) => format!(
                    "no number was found on which it fails; its check gave: {}",
                    described(verdict)
                ),
                Kill::Found(n) => {
                    format!("it failed on {n} once, but passes the tests that hold that number")
                }
            };
            cli::note(format_args!("the tests do not kill {name}: {finding}"));
            are_all_killed = false;
        }
        Ok(are_all_killed)
    }

    fn print(&self, set: &TestSet, out: &mut dyn Write) -> io::Result<()> {
        if !self.json.wanted {
            return set.write_input(out);
        }
        serde_json::to_writer(&mut *out, set)?;
        writeln!(out)
    }
}

/// A verdict's text, with its hint about the format in the words of the flags.
fn described(verdict: &Verdict) -> String {
    let mut verdict = verdict.clone();
    match verdict.failure.as_mut().and_then(|failure| failure.hint.take()) {
        Some(hint) => format!("{verdict}\n  {}", advice_on_format(&hint)),
        None => verdict.to_string(),
    }
}

/// Splits a command into words, with the quotes of a POSIX shell. On Windows a backslash separates
/// folders, and so escapes nothing.
fn words_of(command: &str) -> anyhow::Result<Vec<OsString>> {
    let command = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
    let Some(words) = shlex::split(&command) else { bail!("a quote is not closed") };
    Ok(words.into_iter().map(OsString::from).collect())
}
