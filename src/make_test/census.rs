//! The count and checksum of the composites that pass some bases.
//!
//! A *census* sums up the odd composites of a range that have no factor up to 7 and pass the strong
//! test to given bases. Up to 4,000 only 2047 and 3277 pass base 2, so that census has the count 2 and
//! the checksum 5324. The written code quotes a census, and the verifier computes the same census from
//! someone else's list of pseudoprimes. If the two agree, that list confirms Jimmy's search.

/// The censuses of the stored tests' searches, at each power of 2 and of 10 from 2^32 on.
const STORED_LINES: &str = include_str!("stored_censuses.txt");

/// The census of the composites up to `max` that survive trial division and pass all the `bases`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Census {
    pub(super) bases: Vec<u64>,
    pub(super) max: u64,
    pub(super) count: u64,
    /// The sum of the composites, modulo 2^64. It guards against a list with a mistake, and not
    /// against a forged list. A sum keeps the verifier short, and lets its list come in any order.
    pub(super) checksum: u64,
}

impl Census {
    pub(super) fn of(bases: &[u64], max: u64, composites: &[u64]) -> Self {
        let checksum = composites.iter().fold(0, |sum: u64, &n| sum.wrapping_add(n));
        Self { bases: bases.to_vec(), max, count: composites.len() as u64, checksum }
    }

    /// The stored census of these bases that has the shortest range which covers `max`.
    pub(super) fn stored(bases: &[u64], max: u64) -> Option<Self> {
        let covering = stored_censuses().filter(|it| it.bases == bases && it.max >= max);
        covering.min_by_key(|census| census.max)
    }

    /// Reads a line such as `2,15 4294967296 59 70587531987`. A comment gives `None`.
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split(' ');
        let bases =
            words.next()?.split(',').map(|base| base.parse().ok()).collect::<Option<_>>()?;
        let mut number = || words.next()?.parse().ok();
        Some(Self { bases, max: number()?, count: number()?, checksum: number()? })
    }
}

pub(super) fn stored_censuses() -> impl Iterator<Item = Census> {
    STORED_LINES.lines().filter_map(Census::parse)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stored_line_is_a_comment_or_a_census() {
        let lines = STORED_LINES.lines().filter(|line| !line.starts_with('#'));
        assert_eq!(stored_censuses().count(), lines.count());
    }

    #[test]
    fn the_checksum_wraps_around() {
        let census = Census::of(&[2], u64::MAX, &[2047, 18_446_744_066_047_760_377, 1 << 63]);
        assert_eq!((census.count, census.checksum), (3, 9_223_372_029_192_986_616));
    }
}
