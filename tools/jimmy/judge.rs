//! `jimmy judge`: answers the input of the contest problem, or of the problem `prime`.

use std::path::PathBuf;

use jimmy::cli::{self, Mode, Output, TableLocation, Work};
use jimmy::judge::{Problem, TextFormat};

use crate::format::FormatFlags;

const EXAMPLES: &str = "\
Examples:
  jimmy judge input.txt
  printf '54\\n101\\n-1\\n' | jimmy judge
  jimmy judge --problem prime --yes YES --no NO input.txt";

#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file of numbers from 1 to 2^64-1, separated by spaces or line ends [default: standard input]
    pub file: Option<PathBuf>,

    /// The problem: jimmy, or prime for a count and then that many numbers to test for primality
    #[arg(long, value_parser = cli::choice::<Problem>(), default_value = "jimmy")]
    #[arg(hide_possible_values = true)]
    pub problem: Problem,

    #[command(flatten)]
    pub format: FormatFlags,

    #[command(flatten)]
    pub table: TableLocation,

    #[command(flatten)]
    pub work: Work,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let format = TextFormat::new(self.problem, &self.format.options())?;
        if format == TextFormat::of(Problem::Jimmy) {
            return self.answer_contest_problem(out);
        }
        if self.problem == Problem::Prime && self.table.is_given() {
            anyhow::bail!("--table cannot be used with --problem prime, which needs no table");
        }
        cli::read_from(self.file.as_deref(), |input| {
            self.work.run(Mode::Brief, |run| jimmy::fast_prime::answer(input, out, &format, run))
        })
    }

    fn answer_contest_problem(&self, out: &mut Output) -> anyhow::Result<()> {
        cli::read_from(self.file.as_deref(), |input| {
            let table = self.table.open_if_possible(&self.work)?;
            self.work.run(Mode::Brief, |run| match input.as_file() {
                Some(file) => jimmy::judge::answer_file(table.as_ref(), &file, out, run),
                None => jimmy::judge::answer(table.as_ref(), input, out, run),
            })
        })
    }
}
