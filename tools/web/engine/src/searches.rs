//! The question `witness`: where a set of Miller-Rabin bases first fails.

use jimmy::job::Job;
use jimmy::primality::Bases;
use jimmy::pseudoprime::Witness;
use jimmy::{Notice, Run, notation};
use serde_json::json;

use crate::notices::{progress_reporter, tell};
use crate::question::{Question, Refusal, Reply};

/// Finds the least failure of a set of bases: the least composite up to `stop` that passes them all.
///
/// The search runs in stages, which the library's `pseudoprime/stage.rs` describes. Meanwhile the
/// page gets three kinds of notice: the bases as they were parsed, the progress of the current stage,
/// and the bound up to which there is no failure.
pub fn witness(question: &Question) -> Reply {
    let text = String::from_utf8_lossy(&question.long_text);
    let bases = notation::bases(&text).map_err(Refusal::of("bases"))?;
    if bases.is_empty() {
        return Err(Refusal::new("bases", "Enter one or more bases, such as 2, 7, 61."));
    }
    let bases = Bases::new(&bases).map_err(Refusal::of("bases"))?;
    let stop = question.number("stop", 0..=u64::MAX)?;
    tell(&json!({ "bases": bases }));

    let listener = |notice: Notice<'_>| {
        if let Notice::Proved { up_to, failure, .. } = notice {
            tell(&json!({ "proved": up_to.to_string(), "known": failure.map(|n| n.to_string()) }));
        }
    };
    let progress = progress_reporter();
    let run = Run::default().with_progress(&progress).with_notices(&listener);
    let job = Witness::least(bases, stop);
    let failures = job.solve(None, run).map_err(Refusal::of("bases"))?;
    let finding = job.findings(&failures).next();
    let skipped_base = finding.as_ref().and_then(|finding| finding.skipped_base);
    Ok(json!({ "finding": finding, "skippedBase": skipped_base.map(|base| base.to_string()) }))
}
