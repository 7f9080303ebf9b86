//! `jimmy-gen`: sieves the Jimmy numbers into a table file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::CommandFactory;
use jimmy::cli::{self, Output, Work, number};
use jimmy::table::{DEFAULT_LIMIT, Location, MAX_LIMIT};
use jimmy::text::{counted, shell_word};

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

const EXAMPLES: &str = "\
Examples:
  jimmy-gen                                  the table that `jimmy judge` uses
  jimmy-gen --limit 1e10 --output big.table  a larger table, of a byte for every 30 numbers";

/// Sieve every Jimmy number (1, the primes and the odd base-2 pseudoprimes) into a table
#[derive(clap::Parser)]
#[command(name = "jimmy-gen", version = cli::version(option_env!("JIMMY_COMMIT")))]
#[command(after_help = EXAMPLES)]
struct Arguments {
    /// The last number to cover, from 1 to 1e12
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = number::within(1..=MAX_LIMIT))]
    limit: u64,

    /// The file to replace, or - for standard output [default: $JIMMY_TABLE, else jimmy/jimmy.table in the cache directory]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Make no table: print the manual page, or write it into a folder
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    man: Option<Option<PathBuf>>,

    /// Make no table: print a shell's completion script
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,

    #[command(flatten)]
    work: Work,
}

fn main() -> ExitCode {
    cli::main(|arguments: Arguments, out| {
        if let Some(shell) = arguments.completions {
            cli::completions(Arguments::command(), shell, out)?;
        } else if let Some(folder) = &arguments.man {
            cli::man_pages(Arguments::command(), folder.as_deref(), out)?;
        } else {
            generate(&arguments, out)?;
        }
        Ok(ExitCode::SUCCESS)
    })
}

/// Writes the table, and then a summary of it on stderr.
fn generate(arguments: &Arguments, out: &mut Output) -> anyhow::Result<()> {
    let began = Instant::now();
    let location = Location::find(arguments.output.as_deref())?;
    let info = cli::generate_to(location.path(), arguments.limit, &arguments.work, out)?;
    if !arguments.work.quiet {
        cli::note(format_args!(
            "{}: {} up to {} ({}, {}), {} bytes, in {:.2} s",
            shell_word(location.path()),
            counted(info.jimmy_numbers, "Jimmy number"),
            info.limit,
            counted(info.primes, "prime"),
            counted(info.pseudoprimes, "pseudoprime"),
            info.bytes,
            began.elapsed().as_secs_f64(),
        ));
    }
    Ok(())
}
