//! `jimmy check`, which runs the user's program on hard cases and prints the verdict.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use jimmy::Error;
use jimmy::check::{Check, Event, Failure, Problem, Verdict};
use jimmy::cli::{self, Json, Mode, Output, Work, number};
use jimmy::pseudoprime::Format;
use jimmy::text::counted;

use crate::case_flags::{CaseFlags, advice_on_format, note_skipped_count, seconds, with_default};
use crate::listing::formats;

const EXAMPLES: &str = "\
The exit code is 0 if all is right, 1 if not, and 2 if the check cannot be made.

Examples:
  jimmy check -- ./solution
  jimmy check --problem prime -- python3 is_prime.py
  jimmy check --problem prime --max 2**128-1 --all --yes true --no false -- ./is_prime
  jimmy check --problem prime --line \"Case {case}: {answer}\" --per-run 500 -- ./is_prime
  jimmy check --problem factorize -- ./factorize
  jimmy check --problem prime --prove --max 2**32 -- ./is_prime
  jimmy check --problem prime --prove --max 1e15 --base 2,3 -- ./hashed_after_2_and_3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    flags: CaseFlags,

    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(help = with_default("The processor time after which a slow program's list is cut short. If this is given, a fast program gets more numbers for that long", Check::DEFAULT_TIME))]
    seconds: Option<Duration>,

    /// How many numbers to try, however long they take [default: a list of 4000 for jimmy, 4200000 for
    /// prime, and 10000 for factorize]
    #[arg(long, value_parser = number::positive)]
    count: Option<u64>,

    /// Go on after a failure, list every failure, and sum them up by family and bit length
    #[arg(long)]
    all: bool,

    /// Try every number up to --max; with --base, every composite that passes those bases
    #[arg(long)]
    prove: bool,

    /// Try the numbers of this list in the place of hard cases; - is standard input
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,

    /// The format of the list of --cases [default: plain]
    #[arg(long, value_parser = formats(), value_name = "FORMAT", requires = "cases")]
    from: Option<Format>,

    #[command(flatten)]
    json: Json,

    #[command(flatten)]
    work: Work,

    /// The program and its arguments; no shell is used
    #[arg(required = true, trailing_var_arg = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn run(mut self, out: &mut Output) -> anyhow::Result<ExitCode> {
        self.flags.bases.show(&self.work);
        let shows_notes = !self.work.quiet;
        // Progress is shown only for a proof, and not where it would garble a list of failures.
        self.work.quiet |= !self.prove || self.all;

        let outcome = match &self.cases {
            None => self.run_check(self.check()?, shows_notes, out),
            Some(path) => cli::read_from(Some(path), |list| {
                let check = self.check()?.with_list(list, self.from.unwrap_or(Format::Plain));
                self.run_check(check, shows_notes, out)
            }),
        };
        let verdict = match outcome {
            // Only failures are printed during a check. So if the output was closed meanwhile, the
            // program is known to be wrong.
            Err(error) if matches!(error.downcast_ref(), Some(Error::Output(_))) => {
                return cli::verdict(false, Err(error));
            }
            outcome => outcome?,
        };

        let notes = if shows_notes { self.notes(&verdict) } else { Vec::new() };
        let is_right = verdict.is_right();
        let printed = self.print_verdict(verdict, out);
        notes.iter().for_each(cli::note);
        cli::verdict(is_right, printed)
    }

    fn check<'a>(&self) -> anyhow::Result<Check<'a>> {
        let mut check = Check::of(self.flags.cases(self.count)?);
        check.time = self.seconds;
        check.all = self.all;
        check.prove = self.prove;
        Ok(check)
    }

    /// Runs the check. With `--all`, each failure is printed as it is found.
    fn run_check<'a>(
        &'a self,
        mut check: Check<'a>,
        shows_notes: bool,
        out: &'a mut Output,
    ) -> anyhow::Result<Verdict> {
        if shows_notes && check.is_time_unused() {
            cli::note("--count decides how many numbers are tried, so --seconds has no effect");
        }
        if shows_notes && check.is_seed_unused() {
            cli::note("no number is drawn at random, so --seed has no effect");
        }
        // With no listener, the library skips the runs that estimate the time of a proof.
        if self.all || shows_notes {
            check = check.with_listener(move |event| match event {
                Event::Failure(failure) if self.all => self.print_failure(failure, out),
                Event::Expected(time) if shows_notes => {
                    let time = cli::duration(time.as_secs_f64());
                    cli::note(format_args!("the proof is expected to take about {time}"));
                    Ok(())
                }
                _ => Ok(()),
            });
        }
        let program = self.flags.program(&self.command);
        self.work.run(Mode::Stoppable, |run| check.program(&program, run))
    }

    fn print_failure(&self, failure: &Failure, out: &mut Output) -> io::Result<()> {
        let mut failure = failure.clone();
        let advice = self.take_advice(&mut failure);
        if self.json.wanted {
            serde_json::to_writer(&mut *out, &failure)?;
        } else {
            write!(out, "{failure:#}")?;
            advice.map_or(Ok(()), |advice| write!(out, "; {advice}"))?;
        }
        writeln!(out)?;
        out.flush()
    }

    fn print_verdict(&self, mut verdict: Verdict, out: &mut Output) -> io::Result<()> {
        let advice = verdict.failure.as_mut().and_then(|failure| self.take_advice(failure));
        if self.json.wanted {
            serde_json::to_writer(&mut *out, &verdict)?;
        } else {
            let whole_list = verdict.cut.map_or(0, |cut| cut.list_len);
            let how = if self.seconds.is_some() { " in the place of --seconds" } else { "" };
            write!(
                out,
                "{}",
                verdict.with_advice_on_cut(&format!("--count {whole_list}{how} does it all"))
            )?;
            advice.filter(|_| !self.all).map_or(Ok(()), |advice| write!(out, "\n  {advice}"))?;
        }
        writeln!(out)?;
        out.flush()
    }

    /// Removes a failure's hint about the program's format, and returns it in the words of the flags. In
    /// JSON those words are the last line of the failure's detail.
    fn take_advice(&self, failure: &mut Failure) -> Option<String> {
        let advice = advice_on_format(&failure.hint.take()?);
        if self.json.wanted {
            failure.add_detail(&advice);
        }
        Some(advice)
    }

    /// The notes on a verdict, which go to stderr.
    fn notes(&self, verdict: &Verdict) -> Vec<String> {
        let mut notes = Vec::from_iter(verdict.skipped_count.map(note_skipped_count));
        if !verdict.is_right() {
            return notes;
        }
        notes.extend(verdict.note_on_zero());
        if verdict.proof.is_some() {
            return notes;
        }
        if self.prove {
            let numbers = counted(verdict.probable_primes, "number");
            notes.push(format!("this is no proof: the primality of {numbers} is only probable"));
        } else {
            let with_bases = match self.flags.problem {
                Problem::Prime => ", and with --base only those that pass the test's fixed bases",
                _ => "",
            };
            notes.push(format!(
                "this is evidence and no proof; --prove --max N tries every number{with_bases}"
            ));
        }
        notes
    }
}
