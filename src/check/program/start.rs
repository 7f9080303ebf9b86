//! Says why a program probably could not be started, from what its name and its file show.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::error::{CheckError, Error, StartFault};

/// The extensions of source files that must be compiled.
const SOURCES: [&str; 11] = ["c", "cc", "cpp", "cs", "cxx", "go", "hs", "java", "kt", "pas", "rs"];
/// The extensions of scripts, each with its usual interpreter.
const SCRIPTS: [(&str, &str); 6] = [
    ("py", "python3"),
    ("js", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("sh", "sh"),
    ("jar", "java -jar"),
];

pub(super) fn cannot_start(program: &Path, cause: io::Error) -> Error {
    let likely = likely_fault(program, cause.kind());
    CheckError::CannotStart { program: program.into(), cause, likely }.into()
}

fn likely_fault(program: &Path, error: ErrorKind) -> Option<StartFault> {
    if program.is_dir() {
        return Some(StartFault::Folder);
    }
    if !program.is_file() {
        let has_space = program.to_string_lossy().contains(' ');
        return (error == ErrorKind::NotFound && has_space).then_some(StartFault::OneWord);
    }
    let extension = program.extension().unwrap_or_default();
    if SOURCES.iter().any(|&source| extension == source) {
        return Some(StartFault::SourceCode);
    }
    if let Some(&(_, interpreter)) = SCRIPTS.iter().find(|&&(script, _)| extension == script) {
        return Some(StartFault::Script { interpreter });
    }
    match error {
        ErrorKind::NotFound if program.components().count() == 1 => {
            Some(StartFault::NotOnPath { path: Path::new(".").join(program) })
        }
        ErrorKind::NotFound => Some(StartFault::MissingInterpreter),
        ErrorKind::PermissionDenied if cfg!(unix) => Some(StartFault::NotExecutable),
        _ => None,
    }
}
