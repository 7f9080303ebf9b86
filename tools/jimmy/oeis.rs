//! `jimmy oeis`, which prints a sequence of the OEIS as a b-file, or lists the sequences.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use jimmy::cli::{self, CheckpointFlags, Json, Mode, Output, Work, number};
use jimmy::oeis::{Confirmation, Request, Sequence};
use serde_json::json;

const EXAMPLES: &str = "\
The exit code is 1 if the two methods of --confirm disagree.

Examples:
  jimmy oeis                                      list the sequences
  jimmy oeis A007710 --terms 20
  jimmy oeis A007709 --terms 18 --estimate
  jimmy oeis A006935 --terms 100 --confirm --output b006935.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("checkpoint", |flag| flag.requires("sequence")))]
#[command(mut_arg("no_checkpoint", |flag| flag.requires("sequence")))]
pub struct Arguments {
    /// An A-number, such as A007710 [default: list the sequences]
    sequence: Option<String>,

    /// Print the first K terms [default: those that take about a minute, but at most 10000]
    #[arg(long, value_name = "K", value_parser = number::within(1..=u64::MAX))]
    #[arg(requires = "sequence", allow_negative_numbers = true)]
    terms: Option<u64>,

    /// Compute the terms by a second method too, as far as that reaches, and say which agree
    #[arg(long, requires = "sequence")]
    confirm: bool,

    #[command(flatten)]
    json: Json,

    /// Write to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    saving: CheckpointFlags,

    /// Do not run the job: print its expected core time and peak memory on this machine
    #[arg(long, requires = "sequence")]
    estimate: bool,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<ExitCode> {
        let output = self.output.as_deref();
        let Some(name) = &self.sequence else {
            let sequences = self.work.run(Mode::Brief, |_| Ok(Sequence::all()))?;
            cli::write_to(output, out, |out| self.list(&sequences, out))?;
            return Ok(ExitCode::SUCCESS);
        };
        let request = Request::new(Sequence::named(name)?, self.terms)?;
        let request = if self.confirm { request.confirming() } else { request };
        if self.estimate {
            let estimate = self.work.run(Mode::Silent, |run| request.estimate(run))?;
            self.saving.note_unused_by_estimate(output, &self.work);
            cli::print_estimate(estimate, self.json, out)?;
            return Ok(ExitCode::SUCCESS);
        }

        let mut agrees = true;
        let printed = self.saving.write_result(output, out, |checkpoint, out| {
            // The heading waits for the first terms, so that a refused checkpoint prints nothing.
            let mut heading = Some(request.heading());
            let mut print = |first_index, terms: &[u128]| {
                self.print_terms(heading.take(), first_index, terms, out)?;
                out.flush()
            };
            let found = self
                .work
                .run(Mode::Job, |run| request.solve_saving(checkpoint, run, &mut print))?;
            if let Some(confirmation) = found.confirmation {
                agrees = confirmation.disagreement.is_none();
                self.print_confirmation(&confirmation, out)?;
            }
            Ok(())
        });
        cli::verdict(agrees, printed)
    }

    fn list(&self, sequences: &[Sequence], out: &mut dyn Write) -> anyhow::Result<()> {
        if !self.json.wanted {
            writeln!(out, "sequence  terms in a minute  name")?;
        }
        for sequence in sequences {
            let Sequence { id, terms_in_a_minute, name, .. } = sequence;
            if self.json.wanted {
                writeln!(out, "{}", serde_json::to_string(sequence)?)?;
            } else {
                writeln!(out, "{id:8}  {terms_in_a_minute:17}  {name}")?;
            }
        }
        Ok(())
    }

    fn print_terms(
        &self,
        heading: Option<String>,
        first_index: u64,
        terms: &[u128],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if !self.json.wanted {
            write!(out, "{}", heading.unwrap_or_default())?;
            return Request::write_lines(first_index, terms, out);
        }
        for (n, term) in (first_index..).zip(terms) {
            writeln!(out, "{}", json!({ "n": n, "term": term.to_string() }))?;
        }
        Ok(())
    }

    /// Ends the b-file with the outcome. That is said on stderr too if the methods disagree, or if the
    /// b-file goes to a file, where the user would not see it.
    fn print_confirmation(
        &self,
        confirmation: &Confirmation,
        mut out: &mut dyn Write,
    ) -> io::Result<()> {
        let is_unseen = self.output.as_ref().is_some_and(|path| path.as_os_str() != "-");
        if confirmation.disagreement.is_some() || (is_unseen && !self.work.quiet) {
            cli::note(confirmation);
        }
        self.json.print(&mut out, json!(confirmation), format_args!("# {confirmation}"))
    }
}
