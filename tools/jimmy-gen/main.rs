//! The generator: sieves the Jimmy numbers into a table file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use jimmy::cli::{self, Work, number};
use jimmy::table::{DEFAULT_LIMIT, MAX_LIMIT};

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  jimmy-gen                                  the table that `jimmy judge` uses
  jimmy-gen --limit 1e10 --output big.table  a larger one: a byte for 30 numbers";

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
    cli::main(|Arguments { limit, output, man, completions, work }, out| {
        if let Some(shell) = completions {
            return Ok(cli::completions::<Arguments>(shell, out).map(|()| ExitCode::SUCCESS)?);
        }
        if let Some(folder) = man {
            return cli::man_pages::<Arguments>(folder.as_deref(), out).map(|()| ExitCode::SUCCESS);
        }
        let began = Instant::now();
        let path = output.map_or_else(cli::default_table_path, Ok)?;
        let summary = cli::generate_to(&path, limit, &work, out)?;
        if !work.quiet {
            cli::note(format_args!("{summary}, in {:.2} s", began.elapsed().as_secs_f64()));
        }
        Ok(ExitCode::SUCCESS)
    })
}
