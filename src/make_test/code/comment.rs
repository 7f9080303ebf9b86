//! The comment that opens the written code: its range, its licence, its bases and its proof.

use super::language::{Language, wrapped};
use super::style::Style;
use crate::make_test::census::Census;
use crate::make_test::design::Design;
use crate::make_test::proved::{Evidence, ListCheck, Proof, TestRecord};
use crate::text::{counted, joined};

/// The most characters in a line of the comment's prose.
const LINE_WIDTH: usize = 96;
/// Who wrote the code, and the leave to use it.
pub(super) const AUTHORSHIP: &str = concat!(
    "Written by Jimmy ",
    env!("CARGO_PKG_VERSION"),
    ". You may use, copy and change this code freely, with no credit."
);

/// The command that writes the test. The only text in it from the user is the function's name, which
/// is an identifier.
pub(super) fn command(record: &TestRecord, style: &Style) -> String {
    let origin = match record.proof.evidence {
        Evidence::List { .. } => " --list FILE",
        _ if record.is_fresh => " --fresh",
        _ => "",
    };
    format!("jimmy make-test {}{origin} {}", record.asked.flags(), style.flags())
}

/// The comment, with no line end after it. `short_path` is the test that small numbers take.
pub(super) fn opening_comment(
    record: &TestRecord,
    short_path: Option<&TestRecord>,
    style: &Style,
) -> String {
    let mut comment = Comment { marker: style.language.comment_marker(), lines: Vec::new() };
    comment.prose(&format!("Whether n is prime, for every n from 0 to {}.", record.asked.max));
    comment.prose(AUTHORSHIP);
    comment.display(&command(record, style));

    comment.blank_line();
    let mut method =
        format!("It divides by small primes, and then runs {}.", tests_in_words(&record.design));
    if let Some(short_path) = short_path {
        let tests = tests_in_words(&short_path.design);
        method += &format!(" Below 2^32 it takes a short path, which runs {tests}.");
    }
    comment.prose(&method);

    comment.blank_line();
    write_proof(&mut comment, &record.proof);
    if let Some(command) = &record.made_by {
        comment.prose("The search was run once, and its result stored. It came from");
        comment.display(command);
    }
    if let Some(TestRecord { proof, .. }) = short_path {
        let listing = listing_in_words(&proof.evidence, proof.max);
        let count = proof.composites;
        comment
            .prose(&format!("For the short path, {listing} It calls none of those {count} prime."));
    }
    if record.is_verifiable() {
        comment.prose(match style.language {
            Language::C => {
                "To check the test without trusting Jimmy, add --verifier to the first command."
            }
            _ => {
                "The C has the same bases. To check them without trusting Jimmy, run the first \
                 command with --language c, and once more with --verifier too."
            }
        });
    }
    comment.lines.join("\n")
}

struct Comment {
    /// What begins each line.
    marker: &'static str,
    lines: Vec<String>,
}

impl Comment {
    fn prose(&mut self, text: &str) {
        self.lines.push(wrapped(text, self.marker, LINE_WIDTH));
    }

    /// Adds an indented line that is never wrapped, so that it can be copied.
    fn display(&mut self, text: &str) {
        self.lines.push(format!("{}  {text}", self.marker));
    }

    fn blank_line(&mut self) {
        self.lines.push(self.marker.trim_end().into());
    }
}

/// For example, "3 strong tests, to the bases 2, 15 and a base from a table of 288 bytes".
fn tests_in_words(design: &Design) -> String {
    let tests = counted(design.tests().into(), "strong test");
    let mut bases = Vec::new();
    if !design.bases.is_empty() {
        bases.push(bases_in_words(&design.bases));
    }
    if design.table.is_some() {
        bases.push(format!("a base from a table of {} bytes", design.table_bytes()));
    }
    format!("{tests}, to {}", bases.join(" and "))
}

pub(super) fn bases_in_words(bases: &[u64]) -> String {
    let noun = if bases.len() == 1 { "base" } else { "the bases" };
    format!("{noun} {}", joined(bases, ", "))
}

fn write_proof(comment: &mut Comment, proof: &Proof) {
    let Proof { evidence, composites, census, .. } = proof;
    // A stored test may serve a shorter range than its search covered. Its census then ends at the
    // first power of 2 or 10 that covers the request. The proof is stated up to there, so that the
    // verifier needs pseudoprimes only up to there.
    // `own_census` is `None` if the census is of other bases than the search's.
    let own_census = census.as_ref().filter(|it| Some(&*it.bases) == evidence.fixed_bases());
    let listing = listing_in_words(evidence, own_census.map_or(proof.max, |census| census.max));
    let outcome = match own_census.map_or(*composites, |census| census.count) {
        0 => "There is none.".into(),
        count => format!("The test calls none of those {count} prime."),
    };
    comment.prose(&format!("Proof: {listing} {outcome}"));
    if let Some(census) = census.as_ref().filter(|census| census.count > 0) {
        let Census { bases, max, count, checksum } = census;
        if own_census.is_none() {
            let bases = bases_in_words(bases);
            comment.prose(&format!(
                "As a spot check of a list of pseudoprimes, which cannot show that the list is \
                 complete, these are the composites up to {max} that have no factor up to 7 and \
                 pass {bases}:"
            ));
        }
        comment.display(&format!("count {count}, checksum {checksum} (their sum modulo 2^64)"));
    }
    if let Evidence::List { check, .. } = evidence {
        comment.prose(&assumption_in_words(*check));
    }
}

/// A sentence on where the proof's composites came from. It begins in lower case.
fn listing_in_words(evidence: &Evidence, max: u64) -> String {
    let all_that_pass =
        format!("every composite up to {max} that has no factor up to 7 and passes");
    match evidence {
        Evidence::Search(bases) => {
            format!("an exhaustive search listed {all_that_pass} {}.", bases_in_words(bases))
        }
        Evidence::EachBaseTo(last) => {
            format!("exhaustive searches listed {all_that_pass} any base from 2 to {last}.")
        }
        Evidence::List { count, sha256, .. } => format!(
            "a given list of base-2 pseudoprimes ({}, whose SHA-256 in plain lines is {sha256}) \
             supplied {all_that_pass} base 2.",
            counted(*count, "number"),
        ),
    }
}

fn assumption_in_words(check: ListCheck) -> String {
    match check {
        ListCheck::Whole => {
            "This assumes nothing of the list: Jimmy's own search confirmed that it is complete."
                .into()
        }
        ListCheck::Sampled { trusted_from, trusted_to, sampled } => format!(
            "This assumes that the list lacks no such composite from {trusted_from} to \
             {trusted_to}. Jimmy's own search covered the rest of the range, and only sampled that \
             part: it found {} there, and the list has each.",
            counted(sampled, "composite"),
        ),
    }
}
