//! What the programs add to the errors of `check`.

use crate::error::CheckError;

/// The error's message, with the flag or the command that would mend it.
pub(super) fn with_advice(error: &CheckError) -> String {
    let advice = match error {
        CheckError::TimeNeedsPrimeProblem => "add --problem prime, or leave out --seconds",
        CheckError::EmptyRange { .. } => "set both --min and --max",
        CheckError::WordsForFactors => "leave out --yes and --no",
        CheckError::OwnNumberOutOfRange { .. } => "widen it with --min or --max",
        CheckError::TooManyOwnNumbers { .. } => "raise --count",
        CheckError::CountAbovePerRun { .. } => {
            "lower --count, and write several inputs with --files"
        }
        CheckError::RangeTooSmall { .. } => "lower --files or --count",
        CheckError::FolderExists { .. } => "remove it first, or name another",
        CheckError::ProofNeedsMax => "give it with --max",
        CheckError::ProofWithCountOrTime => "with --prove, leave out --count and --seconds",
        CheckError::ProofTooLong { .. } => return format!("{error} with --base"),
        CheckError::ProofFromBasesNeedsPrimeProblem => "add --problem prime, or leave out --base",
        CheckError::ListWithOtherCases => {
            "with --cases, leave out --prove, --count, --seconds and --base"
        }
        CheckError::FormatNeedsPrimeProblem => {
            "add --problem prime, or leave out --yes, --no and --no-count"
        }
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}
