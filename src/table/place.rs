//! Where the programs keep their table.

use std::path::PathBuf;

use etcetera::BaseStrategy;

pub(crate) fn path_from_variable() -> Option<PathBuf> {
    std::env::var_os("JIMMY_TABLE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The path of the programs' table, whether or not it exists: `$JIMMY_TABLE`, or else
/// `jimmy/jimmy.table` in the user's cache directory, if there is one.
pub fn default_path() -> Option<PathBuf> {
    let cached = || Some(etcetera::choose_base_strategy().ok()?.cache_dir());
    path_from_variable().or_else(|| Some(cached()?.join("jimmy").join("jimmy.table")))
}
