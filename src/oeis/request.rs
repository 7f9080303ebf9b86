//! A request for the first terms of a sequence, and the loop over its steps.

use std::io::{self, Write};

use super::catalogue::Sequence;
use super::confirmation::Confirmation;
use super::rule::Step;
use super::stage::{Stage, StageName};
use super::task::Findings;
use crate::error::{Error, OeisError, Result};
use crate::job::{self, Checkpoint, Estimate, Shard};
use crate::run::Run;

/// By default a request is for at most this many terms, which is a common length of a b-file.
const MOST_DEFAULT_TERMS: u64 = 10_000;
/// The memory of a term: 16 bytes in the list of terms, which may have as much spare room, and 8 in the
/// result of its step.
const BYTES_PER_TERM: u64 = 40;

/// A request for the first terms of a [`Sequence`].
///
/// It is computed in steps, and all of them share one checkpoint. It cannot be run in shards, but an
/// [`OeisError::OutOfReach`] names the job that can.
#[derive(Clone, Debug)]
pub struct Request {
    sequence: Sequence,
    terms: usize,
    confirms: bool,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The terms, from the one whose index is the sequence's [offset](Sequence::offset).
    pub values: Vec<u128>,
    /// What the second method found, if the request was [confirming](Request::confirming).
    pub confirmation: Option<Confirmation>,
}

impl Request {
    /// Asks for this many terms. The default is as many terms as take about a minute, but at most 10,000.
    /// It fails at once if a term is out of [reach](Sequence::reach).
    pub fn new(sequence: Sequence, terms: Option<u64>) -> Result<Self> {
        let terms = terms.unwrap_or(sequence.terms_in_a_minute.min(MOST_DEFAULT_TERMS));
        if terms > sequence.reach {
            let sharded = sequence.rule.sharded_job(sequence.reach as usize, terms);
            let Sequence { id, offset, reach, .. } = sequence;
            return Err(OeisError::OutOfReach {
                id,
                offset,
                reach,
                sharded: sharded.map(Box::new),
            }
            .into());
        }
        Error::check_range("the number of terms", terms, 1..=sequence.reach)?;
        Ok(Self { sequence, terms: terms as usize, confirms: false })
    }

    /// Also computes the terms by a second method, as far as that method reaches.
    #[must_use]
    pub fn confirming(self) -> Self {
        Self { confirms: true, ..self }
    }

    /// The sequence whose terms are asked for.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// The lines of `#` that open a b-file of these terms. They give the sequence's name and its note, the
    /// command that makes the file, and Jimmy's version.
    pub fn heading(&self) -> String {
        let Sequence { id, name, note, .. } = &self.sequence;
        let note = note.map_or(String::new(), |note| format!("# {note}\n"));
        let confirm = if self.confirms { " --confirm" } else { "" };
        let version = env!("CARGO_PKG_VERSION");
        let command = format!("jimmy oeis {id} --terms {}{confirm}", self.terms);
        format!("# {id}: {name}\n{note}# {command}\n# Jimmy {version}\n")
    }

    /// Writes a b-file's line for each of `terms`: its index, a space and the term. The first has the
    /// index `first_index`.
    pub fn write_lines(first_index: u64, terms: &[u128], out: &mut dyn Write) -> io::Result<()> {
        (first_index..).zip(terms).try_for_each(|(n, term)| writeln!(out, "{n} {term}"))
    }

    /// What the request would take on this machine. It times samples of each method's longest step, and
    /// allows for the shorter steps.
    pub fn estimate(&self, run: Run<'_>) -> Result<Estimate> {
        let mut core_seconds = 0.0;
        let mut step_bytes = 0;
        for confirms in [false, true].into_iter().filter(|&second| self.confirms || !second) {
            let (step, factor) = self.sequence.rule.typical_step(self.terms, confirms);
            let of_step = job::estimate(&self.stage(step)?, Shard::WHOLE, run);
            core_seconds += factor * of_step.core_seconds;
            step_bytes = of_step.memory_bytes.max(step_bytes);
        }
        Ok(Estimate { core_seconds, memory_bytes: step_bytes + BYTES_PER_TERM * self.terms as u64 })
    }

    /// Computes the terms, with no checkpoint.
    pub fn solve(&self, run: Run<'_>) -> Result<Terms> {
        self.solve_saving(&Checkpoint::none(), run, &mut |_, _| Ok(()))
    }

    /// Computes the terms, resuming from `checkpoint` and saving to it. Only an equal request can resume
    /// that file. The progress starts from 0 at each step.
    ///
    /// `each` gets the terms as soon as they are known, in batches, with the index of the batch's first
    /// term. After a resume, it first gets the terms that the checkpoint held.
    pub fn solve_saving(
        &self,
        checkpoint: &Checkpoint,
        run: Run<'_>,
        each: &mut dyn FnMut(u64, &[u128]) -> io::Result<()>,
    ) -> Result<Terms> {
        let rule = &self.sequence.rule;
        let opening = self.stage(self.next_step(&[], None)?)?;
        let mut claim = checkpoint.claim(&opening, Shard::WHOLE);
        // Only the step is taken from the checkpoint's header. The stage is rebuilt from that step and
        // this request. `saved_result` accepts only a file of that stage, and so none of another request.
        let saved = claim.saved_stage::<Stage>(run);
        let mut stage = opening;
        let mut terms = Vec::new();
        if let Some(resumed) = saved.and_then(|saved| self.stage(saved.name.step).ok())
            && let Some(findings) = claim.saved_result(&resumed, run)?
        {
            stage = resumed;
            terms = findings.terms;
        }
        let mut confirmation = None;
        self.hand_over(0, &terms, each)?;
        loop {
            let step = stage.name.step;
            let earlier = Findings { terms, ..Findings::default() };
            let mut findings = job::whole(&stage, earlier, &mut claim, run)?;
            claim.begin_next_stage(run);
            terms = std::mem::take(&mut findings.terms);
            let found = rule.new_terms(step, &terms[..step.known], findings);

            if step.confirms {
                let expected = rule.next_recount(&terms, step.known).map_or(0, |it| it.terms);
                confirmation
                    .insert(self.confirmed_up_to(step.known))
                    .compare(&terms, &found, expected);
            } else {
                terms.extend(found.into_iter().take(self.terms - step.known));
                self.hand_over(step.known, &terms, each)?;
                if terms.len() < self.terms {
                    stage = self.stage(self.next_step(&terms, Some(step))?)?;
                    continue;
                }
                confirmation = self.confirms.then(|| self.confirmed_up_to(0));
            }

            let unfinished =
                confirmation.as_ref().filter(|it| it.unconfirmed > 0 && it.disagreement.is_none());
            match unfinished.and_then(|it| rule.next_recount(&terms, it.confirmed as usize)) {
                Some(recount) => stage = self.stage(recount.step)?,
                None => return Ok(Terms { values: terms, confirmation }),
            }
        }
    }

    /// Gives `each` the `terms` that follow the first `known`, if there are any.
    fn hand_over(
        &self,
        known: usize,
        terms: &[u128],
        each: &mut dyn FnMut(u64, &[u128]) -> io::Result<()>,
    ) -> Result<()> {
        if known == terms.len() {
            return Ok(());
        }
        each(self.sequence.offset + known as u64, &terms[known..]).map_err(Error::Output)
    }

    fn next_step(&self, terms: &[u128], last: Option<Step>) -> Result<Step> {
        let step = self.sequence.rule.next_step(terms, self.terms, last);
        step.ok_or_else(|| self.ends_after(terms.len()))
    }

    fn stage(&self, step: Step) -> Result<Stage> {
        let sequence = self.sequence.id.into();
        let name = StageName { sequence, terms: self.terms, confirm: self.confirms, step };
        Stage::new(&self.sequence, name).ok_or_else(|| self.ends_after(step.known))
    }

    /// The error for a sequence whose next term turns out to be beyond the library's limits.
    fn ends_after(&self, known: usize) -> Error {
        let Sequence { id, offset, .. } = self.sequence;
        OeisError::OutOfReach { id, offset, reach: known as u64, sharded: None }.into()
    }

    /// The confirmation of the first `count` terms.
    fn confirmed_up_to(&self, count: usize) -> Confirmation {
        Confirmation {
            method: self.sequence.rule.second_method(),
            offset: self.sequence.offset,
            confirmed: count as u64,
            unconfirmed: (self.terms - count) as u64,
            disagreement: None,
        }
    }
}
