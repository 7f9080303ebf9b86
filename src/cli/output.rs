//! Standard output, standard error and `--output`.

use anyhow::Context;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::files::atomic;
use crate::text::shell_word as shown;

/// Standard output, buffered. Its errors name it, so a bare `?` gives a clear message.
pub struct Output(pub(super) BufWriter<io::StdoutLock<'static>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(naming_stdout)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(naming_stdout)
    }
}

pub(super) fn naming_stdout(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

/// Prints a line on stderr. If that fails there is nowhere left to say so.
pub fn note(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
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
    let mut file = BufWriter::new(atomic::create(path).with_context(cannot_write)?);
    write(&mut file).map_err(|error| {
        if error.is::<io::Error>() { error.context(cannot_write()) } else { error }
    })?;
    let file = file.into_inner().map_err(io::IntoInnerError::into_error);
    file.and_then(|file| file.commit()).with_context(cannot_write)
}
