//! The commands that look numbers up. Their work is so short that parsing the command line is a
//! noticeable share of their time. So they have a parser of their own, which knows no other command.

use std::ffi::OsString;

use clap::{Parser, Subcommand};
use jimmy::cli::Output;

use crate::neighbour::{self, Side};

// The comment on `Command` in `main.rs` explains `defer`.
#[derive(Parser)]
#[command(defer = true)]
pub enum Query {
    /// Say why a number is or is not a Jimmy number
    Explain(crate::explain::Arguments),
    /// List the Jimmy numbers of a range
    List(crate::list::Arguments),
    /// Count the Jimmy numbers of a range
    Count(crate::count::Arguments),
    /// Print the K-th Jimmy number; the first is 1
    Nth(crate::nth::Arguments),
    /// Print the least Jimmy number above N
    #[command(after_help = "Example:\n  jimmy next 337    341")]
    Next(neighbour::Arguments),
    /// Print the greatest Jimmy number below N
    #[command(after_help = "Example:\n  jimmy prev 347    341")]
    Prev(neighbour::Arguments),
}

impl Query {
    /// The query, if the command line `words` is a valid one. Any other command line is left to the
    /// whole program's parser, which also prints all help and all errors of usage.
    ///
    /// Describing every command to clap would add about 4% to the time of `jimmy count 2e9`.
    pub fn parse_alone(words: &[OsString]) -> Option<Self> {
        let is_query = Self::has_subcommand(words.get(1)?.to_str()?);
        if is_query { Self::try_parse_from(words).ok() } else { None }
    }

    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        match self {
            Self::Explain(arguments) => arguments.run(out),
            Self::List(arguments) => arguments.run(out),
            Self::Count(arguments) => arguments.run(out),
            Self::Nth(arguments) => arguments.run(out),
            Self::Next(arguments) => arguments.run(Side::Above, out),
            Self::Prev(arguments) => arguments.run(Side::Below, out),
        }
    }
}
