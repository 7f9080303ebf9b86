//! A program's start and end: its arguments, errors and exit code.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use super::advice::explained;
use super::output::{Output, naming_stdout, note};
use super::signals;
use crate::text::escaped;

/// The exit code of a check that found a fault.
const FAULT_FOUND: u8 = 1;
/// The exit code of an error.
pub(super) const FAILURE: u8 = 2;

/// Parses the arguments, runs a program's body, and turns its outcome into the exit code.
pub fn main<A: clap::Parser>(
    body: impl FnOnce(A, &mut Output) -> anyhow::Result<ExitCode>,
) -> ExitCode {
    main_with(command_line(), body)
}

/// What `--version` prints after the name: the version, and the commit in brackets if one is given.
pub fn version(commit: Option<&str>) -> &'static str {
    let version = env!("CARGO_PKG_VERSION");
    commit.map_or(version, |commit| format!("{version} ({commit})").leak())
}

/// The program's name and arguments. On Windows the shell does not expand a wildcard such as
/// `*.shard`, so this function expands it.
pub fn command_line() -> Vec<OsString> {
    wild::args_os().collect()
}

/// Does what [`main`] does, with a command line that the program has already read or rearranged.
pub fn main_with<A: clap::Parser>(
    words: Vec<OsString>,
    body: impl FnOnce(A, &mut Output) -> anyhow::Result<ExitCode>,
) -> ExitCode {
    with_output(|out| match A::try_parse_from(words.as_slice()) {
        Ok(arguments) => body(arguments, out),
        Err(usage) if usage.use_stderr() => printable::<A>(usage, &words).exit(),
        Err(help) => help.print().map(|()| ExitCode::SUCCESS).map_err(|e| naming_stdout(e).into()),
    })
}

/// Runs a program's body with no arguments parsed, and turns its outcome into the exit code. A reader
/// that closes the pipe early, as `head` does, is no error.
pub fn with_output(body: impl FnOnce(&mut Output) -> anyhow::Result<ExitCode>) -> ExitCode {
    signals::survive_file_size_limit();
    let mut out = Output(BufWriter::new(io::stdout()));
    let outcome = body(&mut out);
    let flushed = out.flush();
    let failure = match (outcome, flushed) {
        (Ok(code), Ok(())) => return code,
        (Ok(code), Err(error)) if is_closed_pipe(&error) => return code,
        (Ok(_), Err(error)) => error.into(),
        (Err(error), _) => error,
    };
    if is_from_closed_pipe(&failure) {
        return ExitCode::SUCCESS;
    }
    self::failure(explained(&failure))
}

/// Prints an error, and gives the exit code for it.
pub fn failure(message: impl std::fmt::Display) -> ExitCode {
    note(format_args!("error: {message}"));
    ExitCode::from(FAILURE)
}

/// clap's message repeats a wrong argument as it is. If the command line has control characters, it is
/// parsed again with those escaped, so that the message sends no escape sequence to the terminal.
fn printable<A: clap::Parser>(usage: clap::Error, words: &[OsString]) -> clap::Error {
    if !words.iter().any(|word| word.to_string_lossy().contains(char::is_control)) {
        return usage;
    }
    let escape = |word: &OsString| OsString::from(escaped(&word.to_string_lossy()));
    let again = A::try_parse_from(Vec::from_iter(words.iter().map(escape)).as_slice());
    again.err().unwrap_or_else(|| clap::Error::new(usage.kind()))
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// The exit code of a check: 0 if it `is_clean`, and else 1. `printed` is the outcome of printing its
/// report. If the printing failed only because a pipe was closed, the exit code is still 0 or 1.
pub fn verdict(
    is_clean: bool,
    printed: Result<(), impl Into<anyhow::Error>>,
) -> anyhow::Result<ExitCode> {
    match printed.map_err(Into::into) {
        Err(error) if !is_from_closed_pipe(&error) => Err(error),
        _ => Ok(if is_clean { ExitCode::SUCCESS } else { ExitCode::from(FAULT_FOUND) }),
    }
}

fn is_from_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref()).any(is_closed_pipe)
}
