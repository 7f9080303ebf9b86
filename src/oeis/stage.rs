//! One step of a request, as a job that can be estimated and saved.
//!
//! The steps are the *stages* of one checkpoint, and each writes over the file of the one before. The
//! file's header names the request and the step. Its result holds the finished terms, and what the step
//! has found so far.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize, Serializer};

use super::catalogue::Sequence;
use super::rule::Step;
use super::task::{Findings, Task};
use crate::job::{Description, Plan};
use crate::simd::Backend;

/// A stage as a checkpoint's header names it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StageName {
    /// The A-number.
    pub(super) sequence: String,
    /// How many terms were asked for.
    pub(super) terms: usize,
    /// Whether they are to be confirmed.
    pub(super) confirm: bool,
    pub(super) step: Step,
}

#[derive(Deserialize)]
#[serde(try_from = "StageName")]
pub(super) struct Stage {
    pub(super) name: StageName,
    task: Task,
}

impl Stage {
    /// The stage of `sequence` with this name, if the name's step is one that the sequence can have.
    pub(super) fn new(sequence: &Sequence, name: StageName) -> Option<Self> {
        let is_possible = name.step.known < name.terms && (name.confirm || !name.step.confirms);
        let task = sequence.rule.task(name.step).filter(|_| is_possible)?;
        Some(Self { name, task })
    }
}

impl Serialize for Stage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

impl TryFrom<StageName> for Stage {
    type Error = String;

    fn try_from(name: StageName) -> Result<Self, String> {
        let sequence = Sequence::named(&name.sequence).map_err(|error| error.to_string())?;
        Self::new(&sequence, name).ok_or_else(|| format!("{} has no such step", sequence.id))
    }
}

impl Description for Stage {
    const COMMAND: &'static str = "jimmy oeis";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &[];
    type Subtotal = Findings;

    fn splits(&self) -> RangeInclusive<u32> {
        self.task.splits()
    }

    fn plan(&self, split: u32, backend: Backend) -> Box<dyn Plan<Findings> + '_> {
        self.task.plan(split, backend)
    }

    fn plan_for_estimate(&self, backend: Backend) -> Box<dyn Plan<Findings> + '_> {
        self.task.plan_for_estimate(backend)
    }

    fn nothing(&self) -> Findings {
        Findings::default()
    }

    fn add(&self, sum: &mut Findings, more: Findings) {
        sum.add(more);
    }

    fn finish(&self, sum: &mut Findings) {
        sum.numbers.finish();
    }

    fn check(&self, saved: &Findings) -> Result<(), String> {
        let StageName { terms, step, .. } = self.name;
        let finished = if step.confirms { terms } else { step.known };
        if saved.terms.len() != finished {
            return Err(format!(
                "it holds {} finished terms, and not {finished}",
                saved.terms.len()
            ));
        }
        match &self.task {
            Task::Search(search) | Task::ConfirmingSearch(search) => search.check(&saved.numbers),
            Task::Count(_) | Task::Loop(_) => Ok(()),
        }
    }
}
