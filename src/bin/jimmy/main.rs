//! The query binary. Each subcommand has a file, and its work is in the library.

mod diff;
mod info;
mod judge;
mod verify;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::CommandFactory;
use jimmy::cli::{self, Output, TableLocation};

const EXAMPLES: &str = "\
With no command, piped input is judged.

Numbers may be written 2e9, 2.5e9, 1_000_000 or 2^64-1e9. Ranges are inclusive.
The exit code is 0 on success, 1 if diff or verify finds a difference, and 2 on an error.

Examples:
  echo 341 | jimmy           341 is a Jimmy-number
  jimmy judge input.txt      answer a judge's input file
  jimmy diff                 check the whole table against the live test";

/// Jimmy numbers: the decks of N cards that N-1 perfect shuffles restore (UVa 10710)
#[derive(clap::Parser)]
#[command(name = "jimmy", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    table: TableLocation,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Answer judge input: one line for each number, until -1 or the end
    Judge(judge::Arguments),
    /// Compare the table with the live modpow test, number by number
    Diff(diff::Arguments),
    /// Show a table's path, version, limit, size and counts
    Info(info::Arguments),
    /// Check all of a table's checksums
    Verify(verify::Arguments),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(jimmy completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    cli::main(run)
}

fn run(Arguments { command, table }: Arguments, out: &mut Output) -> anyhow::Result<ExitCode> {
    match command {
        None if io::stdin().is_terminal() => write!(out, "{}", Arguments::command().render_help())?,
        None => judge::Arguments { file: None, table }.run(out)?,
        Some(Command::Judge(arguments)) => arguments.run(out)?,
        Some(Command::Diff(arguments)) => return arguments.run(out),
        Some(Command::Info(arguments)) => arguments.run(out)?,
        Some(Command::Verify(arguments)) => return arguments.run(out),
        Some(Command::Completions { shell }) => cli::completions::<Arguments>(shell, out)?,
    }
    Ok(ExitCode::SUCCESS)
}
