//! What the binaries share: numbers, threads, progress, exit codes and shard files.

mod json;
pub mod listing;
mod location;
pub mod number;
pub mod shard;
mod work;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;

use crate::atomic_file;
pub use crate::text::{counted, joined, shell_word as shown};
pub use json::{Exact, Json, exact};
pub use location::{TableLocation, default_table_path, summary};
pub use work::Work;

const DIFFERENCE: u8 = 1;
const FAILURE: u8 = 2;

/// Standard output, buffered. Its errors name it, so a bare `?` gives a clear message.
pub struct Output(BufWriter<io::StdoutLock<'static>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(naming_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(naming_stdout)
    }
}

fn naming_stdout(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

/// Parses the arguments, runs a program's body, and turns its outcome into the exit code.
pub fn main<A: clap::Parser>(
    body: impl FnOnce(A, &mut Output) -> anyhow::Result<ExitCode>,
) -> ExitCode {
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

/// Prints a line on stderr. If that fails there is nowhere left to say so.
pub fn note(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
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

/// Sends what `write` prints to a file, which is replaced atomically, or else to `out`.
/// The file is opened first, so a long job does not end on a path that cannot be written.
pub fn write_to(
    path: Option<&Path>,
    out: &mut Output,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let Some(path) = path else { return write(out) };
    let cannot_write = || format!("cannot write {}", shown(path));
    let mut file = BufWriter::new(atomic_file::create(path).with_context(cannot_write)?);
    write(&mut file).map_err(|error| {
        if error.is::<io::Error>() { error.context(cannot_write()) } else { error }
    })?;
    let file = file.into_inner().map_err(io::IntoInnerError::into_error);
    file.and_then(|file| file.commit()).with_context(cannot_write)
}
