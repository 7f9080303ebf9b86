//! A share of a job's units.

use std::iter::StepBy;
use std::ops::Range;

use crate::error::{Error, Result};

/// One of several shares of a job, of about equal cost.
///
/// Which work it holds depends on the job, and on the version of the rules that cut the job up. It does not
/// depend on the machine, the threads or the back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// The whole job.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Shard `index` of `count`, counting from 1.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        Error::check_range("the number of shards", count.into(), 1..=1_000_000)?;
        Error::check_range("the shard's index", index.into(), 1..=count.into())?;
        Ok(Self { index, count })
    }

    /// Which shard this is, counting from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards the job has.
    pub fn count(self) -> u32 {
        self.count
    }

    /// This shard's units in a plan of `total` units. The units are dealt to the shards like cards.
    pub(super) fn units(self, total: usize) -> StepBy<Range<usize>> {
        (self.index as usize - 1..total).step_by(self.count as usize)
    }

    /// The unit at `place` in [`units`](Self::units), counting from 0.
    pub(super) fn unit(self, place: u64, total: usize) -> Option<usize> {
        let unit = u64::from(self.index) - 1 + place * u64::from(self.count);
        usize::try_from(unit).ok().filter(|&unit| unit < total)
    }
}
