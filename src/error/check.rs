//! The errors of `check`.
//!
//! A checked program solves one of three problems. The *contest problem* is UVa 10710, the problem
//! `prime` is to say which numbers are prime, and the problem `factorize` is to factor them. A *run*
//! is one start of the program, on one input. A *proof* tries every number of a range. A *proof from bases* is for a test that begins with fixed
//! bases, and tries every composite that passes those bases.

use std::io;
use std::path::PathBuf;

use super::kind::ErrorKind;
use crate::text::{quoted, shell_word};

/// A request to check a program, or to make hard cases, is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum CheckError {
    /// The range of the cases holds no number.
    #[error("the least number, {min}, is above the largest, {max}")]
    EmptyRange { min: u128, max: u128 },

    /// The range of cases for the contest problem begins at 0.
    #[error("a deck has at least 1 card, so the least number cannot be 0")]
    DeckOfNoCards,

    /// The problem `factorize` was given 0, or a number above 2^64-1.
    #[error("only the numbers from 1 to 2^64-1 are factored, and not {n}")]
    CannotFactor { n: u128 },

    /// One of the user's own numbers is outside the range of the cases.
    #[error("{n} is to be included, but is not in the range from {min} to {max}")]
    OwnNumberOutOfRange { n: u128, min: u128, max: u128 },

    /// The user's own numbers are more than the count.
    #[error("{own} numbers are to be included, but the count is only {count}")]
    TooManyOwnNumbers { own: u64, count: u64 },

    /// One input was to have more numbers than one run may.
    #[error("one input cannot have {count} numbers, since a run has at most {per_run}")]
    CountAbovePerRun { count: u64, per_run: u64 },

    /// The files of a folder need more distinct numbers than the range has.
    #[error("the files need {needed} different numbers, but the range has only {available}")]
    RangeTooSmall { needed: u64, available: u64 },

    /// The folder for a test set would replace something.
    #[error("{} exists, and is not an empty folder", shell_word(path))]
    FolderExists { path: PathBuf },

    /// The count of numbers to try is 0.
    #[error("the count must be at least 1")]
    ZeroCount,

    /// A number of seconds is zero, negative or too large, or is no number.
    #[error("the time must be a positive number of seconds, such as 2 or 0.5")]
    BadSeconds { seconds: f64 },

    /// The check was asked to go on for some seconds, which the contest problem does not allow.
    #[error(
        "the contest problem has a fixed list, and only the problem prime or factorize goes on for a time"
    )]
    TimeNeedsPrimeProblem,

    /// The check was asked to go on for some seconds, but WebAssembly has no clock.
    #[error("there is no clock here, so give a count")]
    NoClock,

    /// A proof was asked for without the end of its range.
    #[error("a proof needs the largest number")]
    ProofNeedsMax,

    /// A proof was asked for, and also a count of numbers to try or a number of seconds to go on for.
    #[error("a proof has no use for a count or a time")]
    ProofWithCountOrTime,

    /// A proof by trying every number would take too long.
    #[error(
        "a proof can try at most 10^13 numbers; narrow the range, or name the bases that the test \
         applies"
    )]
    ProofTooLong { min: u128, max: u128 },

    /// A proof from bases was asked for the contest problem.
    #[error("a proof from bases is only for the problem prime")]
    ProofFromBasesNeedsPrimeProblem,

    /// The range of a proof from bases ends above 2^64-1, where the search for pseudoprimes ends.
    #[error("a proof from bases reaches only 2^64-1")]
    ProofFromBasesTooWide { max: u128 },

    /// A list of numbers was given together with another way to choose numbers.
    #[error("a list is tried whole, with no proof, count, time or bases")]
    ListWithOtherCases,

    /// A list holds nothing to try. `has_range` says whether a bound was given too.
    #[error("the list holds no number{}", if *has_range { " of the range" } else { "" })]
    EmptyList { has_range: bool },

    /// A number is too large for the integer type that the checked function takes.
    #[error("{n} does not fit the function's argument")]
    ArgumentTooNarrow { n: u128 },

    /// The command line has no words.
    #[error("no program was given")]
    NoProgram,

    /// For the contest problem, whose format is fixed, the caller chose the words for yes and no, or
    /// asked that the input not begin with the count of its numbers.
    #[error("only the problem prime has a count to leave out, or words to choose")]
    FormatNeedsPrimeProblem,

    /// Words for yes and no were chosen for the problem `factorize`.
    #[error("the problem factorize has no words for yes and no")]
    WordsForFactors,

    /// The template of a line has several lines, or a brace that is no part of a field.
    #[error(
        "the template {} must be one line, with no fields but {{n}}, {{case}} and {{answer}}; write \
         a brace twice to print it",
        quoted(template)
    )]
    BadTemplate { template: String },

    /// The template of a line does not have exactly one field for the answer.
    #[error("the template {} must hold {{answer}} once", quoted(template))]
    TemplateNeedsAnswer { template: String },

    /// The word for yes or for no is empty, or has several lines.
    #[error("an answer must be one line of text, which {} is not", quoted(word))]
    BadAnswerWord { word: String },

    /// The words for yes and for no are the same.
    #[error("yes and no cannot both be {}", quoted(word))]
    SameAnswerWords { word: String },

    /// The program could not be started. `likely` is what the program's file suggests as the reason.
    #[error(
        "cannot start {}: {cause}{}",
        shell_word(program),
        likely.as_ref().map(|likely| format!("; {likely}")).unwrap_or_default()
    )]
    CannotStart { program: PathBuf, cause: io::Error, likely: Option<StartFault> },

    /// The program's exit status was lost. That happens if the calling process ignores SIGCHLD.
    #[error("cannot wait for the program: {cause}")]
    CannotWait { cause: io::Error },

    /// The operating system refused the thread on which a round is tried.
    #[error("cannot start a thread: {cause}")]
    NoThread { cause: io::Error },
}

/// The likely reason why a program cannot be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant is")]
pub enum StartFault {
    #[error("a name with no folder is sought only on the PATH, so write {}", shell_word(path))]
    NotOnPath { path: PathBuf },

    #[error("no shell is used, so the program and its arguments must be separate words")]
    OneWord,

    #[error("that is source code, so compile it and name the compiled program")]
    SourceCode,

    #[error("that is a script, so put its interpreter before it, such as {interpreter}")]
    Script { interpreter: &'static str },

    #[error("the file exists, so its first line may name a missing interpreter, or end in CR LF")]
    MissingInterpreter,

    #[error("the file is not marked as executable, which chmod +x would mend")]
    NotExecutable,

    #[error("that is a folder")]
    Folder,
}

impl CheckError {
    pub(super) fn kind(&self) -> ErrorKind {
        match self {
            Self::ProofTooLong { .. } | Self::ProofFromBasesTooWide { .. } => ErrorKind::OutOfReach,
            Self::EmptyList { .. } => ErrorKind::BadData,
            Self::NoThread { .. } | Self::CannotStart { .. } | Self::CannotWait { .. } => {
                ErrorKind::System
            }
            _ => ErrorKind::InvalidArgument,
        }
    }
}
