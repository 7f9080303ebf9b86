//! `jimmy make-test`: writes a proved primality test for a range.

use std::path::PathBuf;

use jimmy::cli::{self, CheckpointFlags, Json, Mode, Output, Work, number};
use jimmy::job::Checkpoint;
use jimmy::make_test::{AskedLimits, Basis, Language, ProvedTest, Request, RequestFiles, Style};
use jimmy::pseudoprime::Format;

const EXAMPLES: &str = "\
Among the tests that are stored or quick to find, it prints the one with the fewest strong
tests. If none of those is within the limits, it runs a long search. If that could not succeed,
it names the nearest requests that can be met.

Examples:
  jimmy make-test --max 2**32 > is_prime.c
  jimmy make-test --max 2**32 --verifier > verifier.c
  jimmy make-test --max 1e18 --short --name prime
  jimmy make-test --max 2**53 --tests 2 --language javascript
  jimmy make-test --max 1e12 --bytes 0 --language python
  jimmy make-test --max 2**56 --tests 2 --estimate";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The test is right for every number from 0 to N, which is at most 2^64-1
    #[arg(long, value_name = "N", value_parser = number::unsigned)]
    max: u64,

    /// Run at most K strong (Miller-Rabin) tests
    #[arg(long, value_name = "K", value_parser = number::within(1..=Request::MOST_TESTS.into()))]
    tests: Option<u64>,

    /// Use at most B bytes for tables of bases, or 0 for fixed bases alone [default: 4096, or more if --tests needs it]
    #[arg(long, value_name = "B", value_parser = number::unsigned)]
    bytes: Option<u64>,

    /// The language of the code
    #[arg(long, value_name = "LANG", value_parser = cli::choice::<Language>(), default_value = "c")]
    language: Language,

    /// The name of the function [default: is_prime, or isPrime in Java and JavaScript]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,

    /// Write the plainest code, as for a contest notebook, and not the fastest
    #[arg(long)]
    short: bool,

    /// Write a C program that checks the test against a sieve and a list of base-2 pseudoprimes
    #[arg(long)]
    verifier: bool,

    /// Use no stored test, but find one anew
    #[arg(long)]
    fresh: bool,

    /// Trust this complete list of base-2 pseudoprimes in place of the search; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "estimate")]
    list: Option<PathBuf>,

    /// What a line of the list holds [default: plain]
    #[arg(long, value_name = "FORMAT", value_parser = cli::choice::<Format>())]
    from: Option<Format>,

    /// Write to this file, atomically; - is standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    saving: CheckpointFlags,

    /// Do not search: print the search's expected core time and peak memory on this machine
    #[arg(long)]
    estimate: bool,

    #[command(flatten)]
    json: Json,

    #[command(flatten)]
    work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let tests = self.tests.map(|tests| tests as u32);
        let limits = AskedLimits { max: self.max, tests, bytes: self.bytes };
        let request = Request::from(limits).with_fresh(self.fresh);
        let basis = request.basis(RequestFiles {
            list: self.list.as_deref(),
            list_format: self.from,
            checkpoint: self.saving.checkpoint.as_deref(),
        })?;
        let style = self.style()?;
        request.check_style(&style, basis)?;
        if self.estimate {
            let estimate = self.work.run(Mode::Silent, |run| request.estimate(run))?;
            self.saving.note_unused_by_estimate(self.output.as_deref(), &self.work);
            return cli::print_estimate(estimate, self.json, out);
        }
        if basis == Basis::Quick && self.saving.checkpoint.is_some() && !self.work.quiet {
            cli::note("note: this test needs no long search, so --checkpoint is not used");
        }
        self.saving.write_result(self.output.as_deref(), out, |checkpoint, mut out| {
            let written = self.make(request, basis, checkpoint)?.written(&style)?;
            let json = serde_json::to_value(&written)?;
            Ok(self.json.print(&mut out, json, written.code.trim_end())?)
        })
    }

    fn style(&self) -> jimmy::Result<Style> {
        let style =
            Style::from(self.language).with_short(self.short).with_verifier(self.verifier)?;
        match &self.name {
            Some(name) => style.with_name(name),
            None => Ok(style),
        }
    }

    fn make(
        &self,
        request: Request,
        basis: Basis<'_>,
        checkpoint: &Checkpoint,
    ) -> anyhow::Result<ProvedTest> {
        if let Basis::List { path, format } = basis {
            return cli::read_from(Some(path), |list| {
                self.work.run(Mode::Silent, |run| request.make_from_list(list, format, run))
            });
        }
        self.work.run(Mode::Job, |run| request.make_saving(checkpoint, run))
    }
}
