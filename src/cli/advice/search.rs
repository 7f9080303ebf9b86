//! The advice that the programs add to an error of a search or of a list.

use crate::error::SearchError;
use crate::text::joined;

/// The error's message, with the flag that would mend it.
pub(super) fn with_advice(error: &SearchError) -> String {
    match error {
        SearchError::BadLine { fitting, .. } if !fitting.is_empty() => {
            format!("{error}; it would fit --from {}", joined(fitting, " or "))
        }
        SearchError::NoEvenNumbers => format!("{error}; try --kind weak"),
        _ => error.to_string(),
    }
}
