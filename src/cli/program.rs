//! A program's start and end: its arguments, errors and exit code.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use super::output::{Output, naming_stdout, note};
use super::signals;

const DIFFERENCE: u8 = 1;
const FAILURE: u8 = 2;

/// Parses the arguments, runs a program's body, and turns its outcome into the exit code.
pub fn main<A: clap::Parser>(
    body: impl FnOnce(A, &mut Output) -> anyhow::Result<ExitCode>,
) -> ExitCode {
    signals::survive_file_size_limit();
    let mut out = Output(BufWriter::new(io::stdout().lock()));
    let outcome = match A::try_parse() {
        Ok(arguments) => body(arguments, &mut out),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| ExitCode::SUCCESS).map_err(|e| naming_stdout(e).into()),
    };
    let flushed = out.flush();
    let failure = match (outcome, flushed) {
        (Ok(code), Ok(())) => return code,
        (Ok(code), Err(error)) if is_closed_pipe(&error) => return code,
        (Ok(_), Err(error)) => error.into(),
        (Err(error), _) => error,
    };
    if failure.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {failure:#}"));
    ExitCode::from(FAILURE)
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// The exit code of a check, which stands even if its reader left before the end.
pub fn verdict(is_clean: bool, printed: io::Result<()>) -> anyhow::Result<ExitCode> {
    match printed {
        Err(error) if !is_closed_pipe(&error) => Err(error.into()),
        _ => Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::from(DIFFERENCE) }),
    }
}

/// Prints a shell's completion script for the program whose arguments are `A`.
pub fn completions<A: clap::CommandFactory>(
    shell: clap_complete::Shell,
    out: &mut Output,
) -> io::Result<()> {
    // The generator panics when a write fails, so it gets a buffer.
    let (mut command, mut script) = (A::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    out.write_all(&script)
}
