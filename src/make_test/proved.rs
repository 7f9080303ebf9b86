//! A finished test, and what its proof covered.

use serde::{Deserialize, Serialize};

use super::census::Census;
use super::design::{Design, NARROW_END};
use super::limits::Limits;
use crate::error::AskedLimits;
use crate::json::Digits;

/// A primality test that is right from 0 to its [`max`](Self::max). Serde writes it as a line of the
/// library's own file of stored tests, whose format may change.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct ProvedTest(pub(super) TestRecord);

/// The contents of a [`ProvedTest`]. Only this private type can be deserialised, so a user cannot
/// load a test that has not been proved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TestRecord {
    pub(super) asked: AskedLimits,
    /// Whether the request ruled out the stored tests.
    #[serde(skip)]
    pub(super) is_fresh: bool,
    /// For a stored test, the command that made it.
    pub(super) made_by: Option<String>,
    pub(super) proof: Proof,
    pub(super) design: Design,
    /// The stored test that the tuned code runs on numbers below 2^32, in place of `design`.
    #[serde(skip)]
    pub(super) short_path: Option<&'static TestRecord>,
}

impl TestRecord {
    /// Whether a sieve and a list of base-2 pseudoprimes can together confirm the test.
    pub(super) fn is_verifiable(&self) -> bool {
        let has_base_2 = |census: &Census| census.bases.contains(&2);
        self.asked.max <= NARROW_END || self.proof.census.as_ref().is_some_and(has_base_2)
    }
}

/// The list of composites that the finished test was run on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Proof {
    /// The end of the list's range. For a stored test, it may lie beyond the range that was asked.
    #[serde(with = "Digits")]
    pub(super) max: u64,
    #[serde(rename = "source")]
    pub(super) evidence: Evidence,
    /// The length of the list.
    pub(super) composites: u64,
    /// The figures by which another list can confirm this one. There are none if the list joins the
    /// searches of many bases, as it does for a single strong test.
    #[serde(skip)]
    pub(super) census: Option<Census>,
}

/// Why a proof's list holds every composite that could fool the test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Evidence {
    /// A search listed the composites that pass all these bases.
    Search(Vec<u64>),
    /// Each base from 2 to this one was searched, and the lists were joined.
    EachBaseTo(u32),
    /// The user gave a list of `count` base-2 pseudoprimes.
    List { count: u64, sha256: String, check: ListCheck },
}

impl Evidence {
    /// The bases that every composite of the list passes, if there are any.
    pub(super) fn fixed_bases(&self) -> Option<&[u64]> {
        match self {
            Self::Search(bases) => Some(bases),
            Self::EachBaseTo(_) => None,
            Self::List { .. } => Some(&[2]),
        }
    }
}

/// How much of a given list Jimmy's own search confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ListCheck {
    Whole,
    /// All but the part between the two bounds. The search found `sampled` composites in that part,
    /// and the list has each of them.
    Sampled {
        trusted_from: u64,
        trusted_to: u64,
        sampled: u64,
    },
}

impl ProvedTest {
    /// The last number that the test decides. Above it, the written code aborts or throws.
    pub fn max(&self) -> u64 {
        self.0.asked.max
    }

    /// How many strong tests a prime takes.
    pub fn tests(&self) -> u32 {
        self.0.design.tests()
    }

    /// The size of the tables of bases in the tuned code, which is 0 if all the bases are fixed. It
    /// includes the table of the short path, if the code has one.
    pub fn table_bytes(&self) -> u64 {
        self.0.design.table_bytes() + self.0.short_path.map_or(0, |path| path.design.table_bytes())
    }

    pub(super) fn fits(&self, limits: Limits) -> bool {
        self.max() >= limits.max
            && self.tests() <= limits.tests
            && self.table_bytes() <= limits.bytes
    }
}
