//! A search, as its callers and its files describe it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::bases::Bases;
use super::classify::Kind;
use super::found::Found;
use super::method::Method;
use super::target::Target;
use crate::job::{Description, Exact, Job, Plan, Shard, complete};
use crate::run::Run;
use crate::simd::Backend;

/// Every base-2 Fermat pseudoprime in `range`, ascending.
///
/// Takes about the lesser of the time for all up to its end, and a time that grows with its width.
pub fn between(range: RangeInclusive<u64>, run: Run<'_>) -> Vec<u64> {
    Search::new(range).run(run)
}

/// One shard's share of [`between`], ascending. Shards split the work and not the range,
/// so a number may be in several: the whole answer is their union.
pub fn in_shard(range: RangeInclusive<u64>, shard: Shard, run: Run<'_>) -> Vec<u64> {
    Search::new(range).run_shard(shard, run)
}

/// A search for the pseudoprimes of a range, to any bases and of any kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Fields", try_from = "Fields")]
pub struct Search {
    range: RangeInclusive<u64>,
    pub(crate) bases: Bases,
    pub(crate) kind: Kind,
    odd: bool,
}

impl Search {
    /// For the Fermat pseudoprimes to base 2.
    pub fn new(range: RangeInclusive<u64>) -> Self {
        let range = if range.is_empty() { 0..=0 } else { range };
        Self { range, bases: Bases::default(), kind: Kind::Fermat, odd: false }
    }

    /// For those that pass to every one of these.
    #[must_use]
    pub fn with_bases(self, bases: Bases) -> Self {
        Self { bases, ..self }
    }

    /// For those of one kind, which can be much quicker than to pick them from all.
    #[must_use]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Leaves out the even Fermat pseudoprimes, which odd bases have.
    #[must_use]
    pub fn odd_only(self) -> Self {
        Self { odd: true, ..self }
    }

    /// All of them, ascending.
    pub fn run(&self, run: Run<'_>) -> Vec<u64> {
        self.run_shard(Shard::WHOLE, run)
    }

    /// One shard's share, as [`in_shard`] gives it.
    pub fn run_shard(&self, shard: Shard, run: Run<'_>) -> Vec<u64> {
        complete(self, shard, run).into()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn range(&self) -> RangeInclusive<u64> {
        self.range.clone()
    }

    fn can_be_even(&self) -> bool {
        self.kind == Kind::Fermat && self.bases.as_slice().iter().all(|base| base % 2 == 1)
    }

    /// Whether it would find `n`, if that were in its range.
    pub(crate) fn wants(&self, n: u64) -> bool {
        (n % 2 == 1 || !self.odd) && self.bases.is_pseudoprime(n, self.kind)
    }
}

impl Job for Search {
    type Answer = Vec<u64>;
}

impl Description for Search {
    const COMMAND: &'static str = "jimmy pseudoprimes";
    const FORMAT_1_PLANS: &'static [(&'static str, u32, &'static str)] = &[];
    type Part = Found;

    /// The first release ignores the fields that it does not know.
    fn command(&self) -> &'static str {
        let is_default = self.bases == Bases::default() && self.kind == Kind::Fermat;
        if is_default { Self::COMMAND } else { "jimmy pseudoprimes --base" }
    }

    fn splits(&self) -> RangeInclusive<u32> {
        2..=2
    }

    fn plan(&self, _split: u32, backend: Backend) -> Box<dyn Plan<Self::Part> + '_> {
        let (range, odd) = (self.range.clone().into_inner(), self.odd || !self.can_be_even());
        let target = Target::new(range, &self.bases, self.kind, odd, backend);
        Method::cheapest(&target).plan(target)
    }

    fn nothing(&self) -> Found {
        Found::default()
    }

    fn add(&self, sum: &mut Found, part: Found) {
        sum.add(part);
    }

    fn finish(&self, sum: &mut Found) {
        sum.finish();
    }

    fn check(&self, part: &Found) -> Result<(), String> {
        part.check("a pseudoprime of its range", |n| self.range.contains(&n) && self.wants(n))
    }
}

/// A search in a file. What is the default, or makes no difference, is left out.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    start: Exact,
    stop: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    bases: Option<Bases>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odd: Option<bool>,
}

impl From<Search> for Fields {
    fn from(search: Search) -> Self {
        Self {
            start: Exact(*search.range.start()),
            stop: Exact(*search.range.end()),
            bases: (search.bases != Bases::default()).then(|| search.bases.clone()),
            kind: (search.kind != Kind::Fermat).then(|| search.kind.name().into()),
            odd: (search.odd && search.can_be_even()).then_some(true),
        }
    }
}

impl TryFrom<Fields> for Search {
    type Error = String;

    fn try_from(fields: Fields) -> Result<Self, String> {
        let mut search = Self::new(fields.start.0..=fields.stop.0);
        search.bases = fields.bases.unwrap_or_default();
        if let Some(name) = fields.kind {
            let kind = Kind::ALL.into_iter().find(|kind| kind.name() == name);
            search.kind = kind.ok_or(format!("unknown kind `{name}`"))?;
        }
        Ok(Self { odd: fields.odd == Some(true), ..search })
    }
}
