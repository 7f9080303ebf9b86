//! The `jimmy` program. Each command has a file of its name, which parses its flags, asks the library,
//! and prints the reply. `neighbour.rs` serves both `next` and `prev`. `completions` and `man` need no
//! file, since each is one call to the library.
//!
//! The other files are these:
//!
//! | File | Holds |
//! |---|---|
//! | `bases.rs` | Bases, from a flag or from arguments |
//! | `bounds.rs` | The arguments `[START] STOP` |
//! | `case_flags.rs` | The flags that `cases` and `check` share |
//! | `command_line.rs` | Command lines that do not begin with a command |
//! | `format.rs` | The flags that describe a judge's format |
//! | `listing.rs` | The flags and the printing of a list of pseudoprimes |
//! | `own_pow.rs` | A definition of C's `pow`, which spares every run the loading of a shared library |
//! | `query.rs` | The commands that look numbers up, as a group |
//! | `routine.rs` | The flags that choose a shuffle |
//! | `selection.rs` | The flags of `list`, `count`, `nth`, `next` and `prev` |

mod bases;
mod bounds;
mod case_flags;
mod cases;
mod check;
mod command_line;
mod count;
mod decks;
mod diff;
mod explain;
mod filter;
mod format;
mod info;
mod judge;
mod list;
mod listing;
mod make_test;
mod merge;
mod neighbour;
mod nth;
mod oeis;
mod order;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod own_pow;
mod pseudoprimes;
mod query;
mod route;
mod routine;
mod selection;
mod shuffle;
mod verify;
mod witness;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;
use jimmy::cli::{self, Output, TableLocation, Work};

use query::Query;

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

const EXAMPLES: &str = "\
With no command, piped input is judged and a number is explained.

Numbers may be written 2e9, 2.5e9, 1_000_000 or 2**64-1e9. Ranges are inclusive.
The exit code is 0 on success, 1 if diff, verify, witness, check, cases or oeis finds a fault, and 2 on an error.

Examples:
  echo 341 | jimmy           341 is a Jimmy-number
  jimmy judge input.txt      answer a judge's input file
  jimmy diff                 check the whole table against the live test
  jimmy explain 561          why 561 is a Jimmy number
  jimmy psp 1e12 --count     how many Jimmy numbers are composite
  jimmy witness 2 7 61       where these Miller-Rabin bases first fail
  jimmy check -- ./solution  whether a program is right
  jimmy oeis A007710         a sequence of the OEIS, as a b-file
  jimmy shuffle 9 --steps    the shuffles themselves";

/// Jimmy numbers: the decks of N cards that N-1 perfect shuffles restore (UVa 10710)
#[derive(clap::Parser)]
#[command(name = "jimmy", version = cli::version(option_env!("JIMMY_COMMIT")))]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    table: TableLocation,

    #[command(flatten)]
    work: Work,
}

// With `defer`, clap builds only the chosen command's arguments, which shortens every start. A command's
// summary is the doc comment on its variant below. Because of `defer`, clap reads the command's struct of
// arguments after that comment. So a doc comment on that struct, or on one that it flattens, would replace
// the summary. Those structs therefore have plain comments or none.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer judge input: one line for each number, until -1 or the end
    Judge(judge::Arguments),
    /// Compare the table with the live modpow test, number by number
    Diff(diff::Arguments),
    /// Show a table's path, version, limit, size and counts
    Info(info::Arguments),
    /// Check all of a table's checksums and counts
    Verify(verify::Arguments),
    /// List the pseudoprimes of any 64-bit range, to any bases, with no table
    #[command(visible_alias = "psp")]
    Pseudoprimes(pseudoprimes::Arguments),
    /// Find where a set of Miller-Rabin bases first fails, or prove that it holds
    Witness(witness::Arguments),
    /// Write a proved primality test for your range, to paste
    MakeTest(make_test::Arguments),
    /// Print the numbers of a list that are pseudoprimes to some bases
    Filter(filter::Arguments),
    /// Join the shards of a search
    Merge(merge::Arguments),
    #[command(flatten)]
    Query(Query),
    /// Write tests that are made to break wrong solutions, with their answers
    Cases(cases::Arguments),
    /// Run your program on hard inputs, and show one that it gets wrong
    Check(check::Arguments),
    /// Print or draw a deck after some shuffles
    Shuffle(shuffle::Arguments),
    /// Print how many shuffles first restore each deck
    Order(order::Arguments),
    /// List the decks that K shuffles first restore
    Decks(decks::Arguments),
    /// Print the fewest in- and out-shuffles that carry a card to a position
    Route(route::Arguments),
    /// Print a sequence of the OEIS as a b-file, or list the sequences
    Oeis(oeis::Arguments),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(jimmy completions bash)")]
    Completions {
        shell: clap_complete::Shell,
        #[command(flatten)]
        work: Work,
    },
    /// Print the manual page, or write a page for the program and for each command into a folder
    #[command(after_help = "Example:\n  jimmy man ~/.local/share/man/man1")]
    Man {
        folder: Option<PathBuf>,
        #[command(flatten)]
        work: Work,
    },
}

fn main() -> ExitCode {
    // Parsing the command line would take a tenth of a short run of the judge.
    if is_judge_without_arguments(&cli::command_line()) {
        return cli::with_output(|out| {
            judge::Arguments::default().run(out).map(|()| ExitCode::SUCCESS)
        });
    }
    let words = command_line::read();
    if let Some(query) = Query::parse_alone(&words) {
        return cli::with_output(|out| query.run(out).map(|()| ExitCode::SUCCESS));
    }
    match command_line::advice_for_file::<Command>(&words) {
        Some(advice) => cli::failure(advice),
        None => cli::main_with(words, run),
    }
}

/// Whether the command line is just `jimmy judge`, or just `jimmy` with piped input.
fn is_judge_without_arguments(words: &[OsString]) -> bool {
    match words {
        [_program] => !io::stdin().is_terminal(),
        [_program, command] => command == "judge",
        _ => false,
    }
}

fn run(
    Arguments { command, table, work }: Arguments,
    out: &mut Output,
) -> anyhow::Result<ExitCode> {
    match command {
        None if io::stdin().is_terminal() => write!(out, "{}", Arguments::command().render_help())?,
        None => judge::Arguments { table, work, ..Default::default() }.run(out)?,
        Some(Command::Judge(arguments)) => arguments.run(out)?,
        Some(Command::Diff(arguments)) => return arguments.run(out),
        Some(Command::Info(arguments)) => arguments.run(out)?,
        Some(Command::Verify(arguments)) => return arguments.run(out),
        Some(Command::Pseudoprimes(arguments)) => arguments.run(out)?,
        Some(Command::Witness(arguments)) => return arguments.run(out),
        Some(Command::MakeTest(arguments)) => arguments.run(out)?,
        Some(Command::Filter(arguments)) => arguments.run(out)?,
        Some(Command::Merge(arguments)) => return arguments.run(out),
        Some(Command::Query(query)) => query.run(out)?,
        Some(Command::Cases(arguments)) => return arguments.run(out),
        Some(Command::Check(arguments)) => return arguments.run(out),
        Some(Command::Shuffle(arguments)) => arguments.run(out)?,
        Some(Command::Order(arguments)) => arguments.run(out)?,
        Some(Command::Decks(arguments)) => arguments.run(out)?,
        Some(Command::Route(arguments)) => arguments.run(out)?,
        Some(Command::Oeis(arguments)) => return arguments.run(out),
        Some(Command::Completions { shell, .. }) => {
            cli::completions(Arguments::command(), shell, out)?
        }
        Some(Command::Man { folder, .. }) => {
            cli::man_pages(Arguments::command(), folder.as_deref(), out)?
        }
    }
    Ok(ExitCode::SUCCESS)
}
