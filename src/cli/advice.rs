//! The library's errors as the programs word them: with the command that mends each.

use std::path::Path;

use crate::error::{Error, NEVER_FINISHES, TableFault};
use crate::limits::{DEFAULT_LIMIT, MAX_LIMIT};
use crate::text::{joined, shell_word as shown};

/// An error and its causes, on one line.
pub(super) fn explained(error: &anyhow::Error) -> String {
    let word = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref().map_or_else(|| cause.to_string(), with_advice)
    };
    joined(error.chain().map(word), ": ")
}

pub(super) fn with_advice(error: &Error) -> String {
    match error {
        Error::MissingTable { path } => {
            let (size, command) = (table_size(DEFAULT_LIMIT), generator(path, DEFAULT_LIMIT));
            format!("{error} (it takes {size}); make it with: {command}")
        }
        Error::BadTable { path, limit, fault } => {
            format!("{error}; {}", remedy(*fault, path, limit.unwrap_or(DEFAULT_LIMIT)))
        }
        Error::PastLastIndex { path, held, index, needed } => {
            let advice = larger_table(path, *needed);
            format!("{} holds {held} such numbers, not {index}; {advice}", shown(path))
        }
        Error::PastTable { path, limit, needed } => {
            format!("{} ends at {limit}; {}", shown(path), larger_table(path, *needed))
        }
        Error::TooLarge(text) if text.ends_with(NEVER_FINISHES) => {
            format!("{text}; `mousetrap sample` estimates the chance of a win")
        }
        Error::BadLine { fitting, .. } if !fitting.is_empty() => {
            format!("{error}; it would fit --from {}", joined(fitting, " or "))
        }
        _ => error.to_string(),
    }
}

fn remedy(fault: TableFault, path: &Path, limit: u64) -> String {
    // These are lazy because every run that opens a table prepares the message for `Changed`,
    // which needs neither.
    let (command, size) = (|| generator(path, limit), || table_size(limit));
    match fault {
        TableFault::Foreign => {
            "name a file that jimmy-gen made, or run jimmy-gen to make one".into()
        }
        TableFault::NewerVersion { .. } => {
            format!("upgrade jimmy, or for {} replace it with: {}", size(), command())
        }
        TableFault::Changed => {
            "run this again, and replace a table only by renaming onto it".into()
        }
        _ => format!("for {}, make it again with: {}", size(), command()),
    }
}

fn generator(path: &Path, limit: u64) -> String {
    let limit = if limit == DEFAULT_LIMIT { String::new() } else { format!(" --limit {limit}") };
    format!("jimmy-gen{limit} --output {}", shown(path))
}

/// A byte for 30 numbers, and a little more for the checksums and counts.
fn table_size(limit: u64) -> String {
    let bytes = limit as f64 / 29.8 + 4096.0;
    let (unit, name) = [(1e9, "GB"), (1e6, "MB")]
        .into_iter()
        .find(|&(unit, _)| bytes >= 2.0 * unit)
        .unwrap_or((1e3, "kB"));
    format!("{:.0} {name}", bytes / unit)
}

fn larger_table(path: &Path, needed: u64) -> String {
    if needed > MAX_LIMIT {
        return format!("no table covers this, as jimmy-gen stops at {MAX_LIMIT}");
    }
    format!(
        "for {}, cover this with: jimmy-gen --limit {needed} --output {}",
        table_size(needed),
        shown(path)
    )
}
