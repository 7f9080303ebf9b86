//! Reads a command's input, from a named file or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::Context;

use super::output::Output;
use super::roles;
use crate::error::Error;
use crate::files::{Lines, split_line};
use crate::text::{is_empty_row, shell_word, without_comment};

/// Standard input as a `File`. `jimmy judge` wants one, because it can read a `File` on several threads
/// at once.
fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    owned.map(File::from)
}

pub enum Input {
    Named(File),
    Standard(io::StdinLock<'static>),
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Named(file) => file.read(buffer),
            Self::Standard(input) => input.read(buffer),
        }
    }
}

impl Input {
    /// The input as a `File`, unless it is a terminal. A terminal must be read through the standard
    /// library's `Stdin`, which decodes its text on Windows.
    pub fn as_file(&self) -> Option<File> {
        let file = match self {
            Self::Named(file) => file.try_clone(),
            Self::Standard(_) => standard_input(),
        };
        file.ok().filter(|file| !file.is_terminal())
    }
}

/// Opens the file at `path`, and passes it to `read`. No path, or `-`, means standard input. An error in
/// opening or reading names the input.
pub fn read_from<T>(
    path: Option<&Path>,
    read: impl FnOnce(Input) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let path = path.filter(|path| path.as_os_str() != "-");
    let cannot_read =
        || format!("cannot read {}", path.map_or("standard input".into(), shell_word));
    let input = match path {
        Some(path) => Input::Named(File::open(path).with_context(cannot_read)?),
        None => Input::Standard(io::stdin().lock()),
    };
    roles::declare_input(path)?;
    read(input).map_err(|error| match error.downcast_ref() {
        Some(Error::Input(cause)) => anyhow::anyhow!("{}: {cause}", cannot_read()),
        _ => error,
    })
}

/// Calls `each` with every line as it arrives, until `each` returns false.
///
/// A line first loses its `#` comment and its leading and trailing blanks. It is skipped if it then
/// holds nothing, or only the separators of a spreadsheet's empty row. An error from `each` is prefixed
/// with the line's number, unless it is an I/O error. The output is flushed before each wait for more
/// input.
pub fn for_each_line(
    input: impl Read,
    out: &mut Output,
    mut each: impl FnMut(&str, &mut Output) -> anyhow::Result<bool>,
) -> anyhow::Result<()> {
    let mut number = 0u64;
    for piece in Lines::new(input) {
        let piece = piece.map_err(Error::Input)?;
        let mut rest = &piece[..];
        while !rest.is_empty() {
            let (line, after) = split_line(rest);
            rest = after;
            number += 1;
            let line = String::from_utf8_lossy(line);
            let line = without_comment(&line);
            let name_line = |error: anyhow::Error| {
                if error.is::<io::Error>() {
                    error
                } else {
                    error.context(format!("line {number}"))
                }
            };
            if !is_empty_row(line) && !each(line, out).map_err(name_line)? {
                return Ok(());
            }
        }
        out.flush()?;
    }
    Ok(())
}
