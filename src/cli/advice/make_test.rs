//! What the programs add to the errors of `make_test`.

use crate::error::MakeTestError;
use crate::text::joined;

/// The error's message, with the flag or the command that would mend it.
pub(super) fn with_advice(error: &MakeTestError) -> String {
    match error {
        MakeTestError::Unmet { asked, obstacle, nearest } => {
            let nearest = joined(nearest.iter().map(|limits| limits.flags()), "\n  ");
            format!("{asked} {obstacle}:\n  {nearest}")
        }
        MakeTestError::ListWithCheckpoint => {
            format!("--list cannot be used with --checkpoint: {error}")
        }
        MakeTestError::FormatWithoutList => format!("--from needs --list FILE: {error}"),
        MakeTestError::VerifierNeedsC { .. } => {
            format!("{error}; use --language c, which has the same bases and tables")
        }
        MakeTestError::VerifierNeedsBase2 => {
            format!("{error}; raise --tests or --bytes to get a test that has it")
        }
        MakeTestError::ListEndsEarly { .. } => {
            format!("{error}; lower --max, or give a list that goes past it")
        }
        _ => error.to_string(),
    }
}
