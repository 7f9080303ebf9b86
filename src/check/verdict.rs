//! The outcome of a check, as text and as JSON.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::failure::Failure;
use super::summary::{self, SummaryRow};
use crate::primality::Bases;
use crate::text::{counted, joined};

/// The name of the verdict when nothing went wrong. The others are those of [`Fault`](super::Fault).
const RIGHT: &str = "right";

/// What a check found.
///
/// It displays as `jimmy check` prints it: as the first failure, or as a summary of all failures if
/// the check was for [`all`](super::Check::all). Serde writes it as `jimmy check --json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// How many numbers were tried. A number that was repeated on purpose counts once.
    pub numbers: u64,
    /// The range of the check. For the user's list, it runs from the least number that was read to the
    /// largest.
    pub range: RangeInclusive<u128>,
    /// The first thing that went wrong, if anything did.
    pub failure: Option<Failure>,
    /// What was proved. Without a proof, a verdict of right is only evidence.
    pub proof: Option<Proof>,
    /// Set if the time ended the check before the end of its default list.
    pub cut: Option<Cut>,
    /// The longest time on the clock that a run of the program took. A function has no runs.
    pub slowest_run: Option<Duration>,
    /// What happened on 0, if that got no answer. It is no failure, since many statements start at 1.
    pub on_zero: Option<String>,
    /// The first number of the user's list, if it was taken for the count of the others.
    pub skipped_count: Option<u64>,
    /// How many of the numbers were taken for primes without a proof.
    pub probable_primes: u64,
    /// How many things went wrong. It is at most 1, unless the check was for `all`.
    pub failures: u64,
    /// If the check was for `all`, a row for each family and bit length that had a failure.
    pub summary: Vec<SummaryRow>,
    /// Whether a check for `all` ended early. It does so at a failure that no one number causes,
    /// and after many crashes or timeouts.
    pub gave_up: bool,
    /// Whether the check was for `all`.
    pub(super) counts_every_failure: bool,
}

/// The reason why a function or a program is right on its whole range.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// Every number of the range was tried. The proof assumes that a number always gets one answer.
    EveryNumber,
    /// Every composite that passes Miller-Rabin to these bases was tried. The proof also assumes that
    /// the test rejects every number that fails one of the bases. Primes were only sampled.
    Assuming(Bases),
}

/// Says that a program or a function was too slow for the whole default list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// How many numbers the list has. A check with this count tries them all.
    pub list_len: u64,
    /// The processor time that was allowed.
    pub time: Duration,
}

impl Verdict {
    /// The verdict of a check that has tried nothing yet. Its range is empty.
    pub(super) fn new(counts_every_failure: bool) -> Self {
        Self {
            numbers: 0,
            range: RangeInclusive::new(u128::MAX, 0),
            failure: None,
            proof: None,
            cut: None,
            slowest_run: None,
            on_zero: None,
            skipped_count: None,
            probable_primes: 0,
            failures: 0,
            summary: Vec::new(),
            gave_up: false,
            counts_every_failure,
        }
    }

    /// Whether nothing went wrong.
    pub fn is_right(&self) -> bool {
        self.failure.is_none()
    }

    /// A sentence that says what was proved, and on what assumptions.
    pub fn what_is_proved(&self) -> Option<String> {
        const ONE_ANSWER: &str = "gives a number the same answer in every input and on every run";
        let range = self.range_in_words();
        Some(match self.proof.as_ref()? {
            Proof::EveryNumber => {
                format!(
                    "every number {range} was tried; this assumes that the program {ONE_ANSWER}"
                )
            }
            Proof::Assuming(bases) => format!(
                "every composite {range} that passes Miller-Rabin to {} was tried; this assumes that \
                 the program applies those bases rightly and {ONE_ANSWER}, and primes were only sampled",
                joined(bases.as_slice(), ", ")
            ),
        })
    }

    /// A sentence that says what happened [on 0](Self::on_zero). A failure has no such note, since its
    /// cause may be what went wrong on 0 too.
    pub fn note_on_zero(&self) -> Option<String> {
        let happened = self.on_zero.as_ref().filter(|_| self.is_right())?;
        Some(format!(
            "0 got no answer, which is allowed, as many statements start at 1: {happened}"
        ))
    }

    /// The verdict's text, with `advice` at the end of the line that reports a [`Cut`].
    pub fn with_advice_on_cut(&self, advice: &str) -> String {
        let mut lines = Vec::from_iter(self.to_string().lines().map(str::to_owned));
        if self.cut.is_some() {
            lines[0] += &format!("; {advice}");
        }
        lines.join("\n")
    }

    fn range_in_words(&self) -> String {
        format!("from {} to {}", self.range.start(), self.range.end())
    }

    /// Writes the range, the time of the slowest run, and how much of the list was done.
    fn write_extent(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, " {}", self.range_in_words())?;
        if let Some(time) = self.slowest_run {
            write!(f, "; the slowest run took {:.3} s", time.as_secs_f64())?;
        }
        if let Some(Cut { list_len, time }) = self.cut {
            let percent = 100 * self.numbers / list_len;
            let seconds = time.as_secs_f64();
            write!(
                f,
                "; only {percent}% of the list of {list_len} was done in {seconds} s of processor time"
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = counted(self.numbers, "number");
        match &self.failure {
            None => {
                write!(f, "{RIGHT} on {numbers}")?;
                self.write_extent(f)?;
                self.what_is_proved().map_or(Ok(()), |proved| write!(f, "\n  proved: {proved}"))
            }
            Some(failure) if !self.counts_every_failure => {
                failure.write_facts(f, "\n  ")?;
                write!(f, "\n  the range was")?;
                self.write_extent(f)?;
                failure.hint.as_ref().map_or(Ok(()), |hint| write!(f, "\n  {hint}"))
            }
            Some(_) => {
                write!(f, "{} in rounds of {numbers} in all", counted(self.failures, "failure"))?;
                if self.gave_up {
                    write!(f, ", and then the check gave up")?;
                }
                write!(f, "; the range was")?;
                self.write_extent(f)?;
                summary::write_rows(f, &self.summary)
            }
        }
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        if let Some(failure) = &self.failure {
            failure.serialize_fields(&mut object)?;
        } else {
            object.serialize_entry("verdict", &Some(RIGHT))?;
            object.serialize_entry("n", &None::<&str>)?;
            object.serialize_entry("cases", &self.numbers)?;
        }
        object.serialize_entry("numbers", &self.numbers)?;
        object.serialize_entry("proved", &self.proof.is_some())?;
        let texts = [
            ("assumption", self.what_is_proved()),
            ("min", Some(self.range.start().to_string())),
            ("max", Some(self.range.end().to_string())),
            ("note", self.note_on_zero()),
        ];
        for (name, text) in texts.iter().filter(|(_, text)| text.is_some()) {
            object.serialize_entry(*name, &text.as_deref())?;
        }
        if let Some(time) = self.slowest_run {
            object.serialize_entry("slowest_run_seconds", &time.as_secs_f64())?;
        }
        if let Some(cut) = self.cut {
            object.serialize_entry("whole_list", &cut.list_len)?;
        }
        if self.counts_every_failure {
            object.serialize_entry("failures", &self.failures)?;
            object.serialize_entry("gave_up", &self.gave_up)?;
            object.serialize_entry("summary", &self.summary)?;
        }
        object.end()
    }
}
