//! Keeps a command from using one file in two ways, which would destroy it.
//!
//! Each file is declared here as it is opened. `jimmy filter l -o l` declares `l` as an input and
//! then as an output, and the second declaration is refused. Nothing has been written by then.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use anyhow::bail;
use same_file::Handle;

use crate::files::atomic::{folder_of, links};
use crate::text::shell_word;

/// What a command does with a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Input,
    Output,
    Checkpoint,
}

/// Identifies a file, so that two paths to one file compare equal.
#[derive(PartialEq)]
enum Identity {
    /// A regular file that exists, as a hash of its device and its number on that device. Keeping the
    /// [`Handle`] would keep the file open, and on Windows that hinders replacing or removing the file.
    Existing(u64),
    /// The canonical path at which a file will be made.
    Future(PathBuf),
}

impl Identity {
    fn of_existing(file: Handle) -> Self {
        Self::Existing(BuildHasherDefault::<DefaultHasher>::new().hash_one(file))
    }
}

struct Declared {
    role: Role,
    identity: Identity,
    /// The file's name as a message shows it.
    name: String,
}

/// Declares the file at `path`. It fails if that file is already declared, unless both declarations
/// are of inputs. A device or a pipe holds nothing to destroy, and is not recorded.
pub(super) fn declare(role: Role, path: &Path) -> anyhow::Result<()> {
    identified(role, path).map_or(Ok(()), record)
}

fn identified(role: Role, path: &Path) -> Option<Declared> {
    let identity = match fs::metadata(path) {
        Ok(found) if found.is_file() => Handle::from_path(path).ok().map(Identity::of_existing),
        Ok(_) => None,
        Err(_) => future_path(path).map(Identity::Future),
    };
    Some(Declared { role, identity: identity?, name: shell_word(path) })
}

/// Declares the file at `path` as an input, or standard input if there is no path. It also fails if the
/// shell has redirected standard output to that file, as in `jimmy judge f >> f`.
pub(super) fn declare_input(path: Option<&Path>) -> anyhow::Result<()> {
    match path {
        Some(path) => declare(Role::Input, path)?,
        None => {
            redirected(Role::Input, Handle::stdin(), "standard input").map_or(Ok(()), record)?
        }
    }
    let Some(output) = &*REDIRECTED_STDOUT else { return Ok(()) };
    declared()
        .iter()
        .filter(|old| old.role == Role::Input)
        .try_for_each(|old| old.check_beside(output))
}

/// Declares the table at `path` as an input. A command opens its outputs before its table, so they are
/// all known by now. If no output is a file, none can be the table. The declaration is then skipped,
/// which spares a short run its system calls.
pub(super) fn declare_table(path: &Path) -> anyhow::Result<()> {
    let writes_a_file =
        REDIRECTED_STDOUT.is_some() || declared().iter().any(|old| old.role != Role::Input);
    if writes_a_file { declare_input(Some(path)) } else { Ok(()) }
}

/// Declares standard output as an output.
pub(super) fn declare_stdout() -> anyhow::Result<()> {
    redirected_stdout().map_or(Ok(()), record)
}

/// The file that standard output is redirected to, for comparing with each input.
static REDIRECTED_STDOUT: LazyLock<Option<Declared>> = LazyLock::new(redirected_stdout);

fn redirected_stdout() -> Option<Declared> {
    redirected(Role::Output, Handle::stdout(), "standard output")
}

/// The regular file that the shell has connected a standard stream to, if it has.
fn redirected(role: Role, stream: io::Result<Handle>, name: &str) -> Option<Declared> {
    let file =
        stream.ok().filter(|it| it.as_file().metadata().is_ok_and(|found| found.is_file()))?;
    Some(Declared { role, identity: Identity::of_existing(file), name: name.into() })
}

fn future_path(path: &Path) -> Option<PathBuf> {
    let target = links(path).last()?;
    Some(fs::canonicalize(folder_of(&target)).ok()?.join(target.file_name()?))
}

fn declared() -> MutexGuard<'static, Vec<Declared>> {
    static DECLARED: Mutex<Vec<Declared>> = Mutex::new(Vec::new());
    DECLARED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn record(new: Declared) -> anyhow::Result<()> {
    let mut declared = declared();
    declared.iter().try_for_each(|old| old.check_beside(&new))?;
    declared.push(new);
    Ok(())
}

/// Fails if the file at `path` is an output that has been declared. Unlike [`declare`] it records
/// nothing, so it suits the thousands of inputs of a merge.
pub(super) fn check_input(path: &Path) -> anyhow::Result<()> {
    let Some(input) = identified(Role::Input, path) else { return Ok(()) };
    declared().iter().try_for_each(|old| old.check_beside(&input))
}

impl Declared {
    /// Fails if both declarations are of one file, unless both are inputs.
    fn check_beside(&self, other: &Self) -> anyhow::Result<()> {
        let are_inputs = self.role == Role::Input && other.role == Role::Input;
        if self.identity == other.identity && !are_inputs {
            bail!("{} and {} are the same file", self.described(), other.described());
        }
        Ok(())
    }

    fn described(&self) -> String {
        let role = match self.role {
            Role::Input => "input",
            Role::Output => "output",
            Role::Checkpoint => "checkpoint",
        };
        format!("the {role} ({})", self.name)
    }
}
