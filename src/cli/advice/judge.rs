//! What the programs add to the errors of the judge.

use crate::error::JudgeError;

/// The error's message, with the flag that would mend it.
pub(super) fn with_advice(error: &JudgeError) -> String {
    match error {
        JudgeError::TooFewNumbers { .. } | JudgeError::TooManyNumbers { .. } => {
            format!("{error}; if it has no count, add --no-count")
        }
        _ => error.to_string(),
    }
}
