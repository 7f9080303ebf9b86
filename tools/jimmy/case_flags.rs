//! The flags that `jimmy cases` and `jimmy check` share, and the advice that names them.

use std::ffi::OsString;
use std::time::Duration;

use jimmy::Choice;
use jimmy::check::{Cases, FormatChange, FormatHint, FormatOptions, Problem, Program};
use jimmy::cli::{self, number};
use jimmy::text::shell_word;

use crate::bases::BaseFlag;
use crate::format::FormatFlags;

#[derive(clap::Args)]
pub struct CaseFlags {
    /// The format and range of the input
    #[arg(long, value_parser = cli::choice::<Problem>(), default_value = "jimmy")]
    pub problem: Problem,

    /// The least number [default: the problem's]
    #[arg(long, value_name = "N", value_parser = number::wide)]
    min: Option<u128>,

    /// The largest number, up to 2**128-1, or to 2**64-1 for factorize [default: the problem's]
    #[arg(long, value_name = "N", value_parser = number::wide_positive)]
    max: Option<u128>,

    #[command(flatten)]
    pub bases: BaseFlag,

    /// The same seed gives the same input
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = number::unsigned)]
    seed: u64,

    #[command(flatten)]
    format: FormatFlags,

    /// At most this many numbers in one input [default: 2000 for jimmy, 10000 for prime, and 100 for
    /// factorize]
    #[arg(long, value_name = "K", value_parser = number::positive)]
    per_run: Option<u64>,

    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(help = with_default("How long one run of a program may take by the clock; the longer runs of a proof get more time in proportion", Program::DEFAULT_TIME_LIMIT))]
    pub time_limit: Option<Duration>,
}

/// Adds the library's default time to a flag's help.
pub fn with_default(help: &str, default: Duration) -> String {
    format!("{help} [default: {}]", default.as_secs_f64())
}

pub fn seconds(text: &str) -> jimmy::Result<Duration> {
    // Text that is no number becomes NaN, so that the library refuses it as it does any bad time.
    jimmy::check::seconds(text.parse().unwrap_or(f64::NAN))
}

impl CaseFlags {
    pub fn cases(&self, count: Option<u64>) -> anyhow::Result<Cases> {
        let mut cases = Cases::new(self.problem);
        cases.min = self.min;
        cases.max = self.max;
        cases.count = count;
        cases.bases = self.bases.given()?;
        cases.seed = self.seed;
        Ok(cases)
    }

    pub fn format(&self) -> FormatOptions {
        let mut options = self.format.options();
        options.per_run = self.per_run;
        options
    }

    pub fn program(&self, command_line: &[OsString]) -> Program {
        let time_limit = self.time_limit.unwrap_or(Program::DEFAULT_TIME_LIMIT);
        Program::new(command_line, time_limit).ending_orphans().with_format(self.format())
    }
}

/// The note on a file whose first number was not taken as one of its numbers.
pub fn note_skipped_count(count: u64) -> String {
    format!("the list's first number, {count}, is the count of the others, so it is skipped")
}

/// A hint about a program's format, as the flags to give and the flags to leave out.
pub fn advice_on_format(hint: &FormatHint) -> String {
    let mut given = Vec::new();
    let mut left_out = Vec::new();
    let mut set = |flag: &'static str, value: Option<&str>| match value {
        Some("") => given.push(flag.to_owned()),
        // A value that begins with a hyphen would be taken for a flag, unless `=` joins the two.
        Some(value) if value.starts_with('-') => {
            given.push(format!("{flag}={}", shell_word(value.as_ref())))
        }
        Some(value) => given.push(format!("{flag} {}", shell_word(value.as_ref()))),
        None => left_out.push(flag),
    };
    for change in &hint.changes {
        match change {
            FormatChange::Problem(problem) => set("--problem", Some(problem.name())),
            FormatChange::Yes(word) => set("--yes", word.as_deref()),
            FormatChange::No(word) => set("--no", word.as_deref()),
            FormatChange::Line(template) => set("--line", template.as_deref()),
            FormatChange::NoCount(no_count) => set("--no-count", no_count.then_some("")),
            FormatChange::PerRun(count) => set("--per-run", Some(&count.to_string())),
        }
    }
    let mut advice = String::from("its output would fit");
    if !left_out.is_empty() {
        advice += &format!(" if you leave out {}", left_out.join(" and "));
    }
    if !given.is_empty() {
        advice +=
            &format!("{} with {}", if left_out.is_empty() { "" } else { "," }, given.join(" "));
    }
    advice
}
