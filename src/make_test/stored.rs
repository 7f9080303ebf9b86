//! The stored tests, whose searches are too long to wait for.
//!
//! Each line of `stored.jsonl` is one test, and names the command that made it.

use std::sync::LazyLock;

use super::census::Census;
use super::design::NARROW_END;
use super::proved::{Proof, ProvedTest, TestRecord};
use crate::error::AskedLimits;

const LINES: &str = include_str!("stored.jsonl");

pub(super) fn stored_tests() -> &'static [ProvedTest] {
    static TESTS: LazyLock<Vec<ProvedTest>> = LazyLock::new(|| {
        LINES.lines().filter_map(|line| serde_json::from_str(line).ok()).map(ProvedTest).collect()
    });
    &TESTS
}

/// A stored test as the answer to a request, whose range may be shorter than the stored test's.
pub(super) fn stored_for_request(stored: &ProvedTest, asked: AskedLimits) -> ProvedTest {
    let record = stored.0.clone();
    // One stored test has no table: it is Jim Sinclair's seven bases, which no composite passes. Their
    // census has the count 0, so the verifier would accept an empty list of pseudoprimes. That test
    // quotes the census of 2 and 15 instead, which an empty or truncated list fails to match.
    let bases = if record.proof.composites == 0 {
        Some(&[2, 15][..])
    } else {
        record.proof.evidence.fixed_bases()
    };
    let census = bases.and_then(|bases| Census::stored(bases, asked.max));
    ProvedTest(TestRecord { asked, proof: Proof { census, ..record.proof }, ..record })
}

/// Gives a test a *short path* for the numbers below 2^32, which is the stored test with one strong
/// test. It gets none if the two tables together would exceed `most_bytes`, or if its own range ends
/// at or below 2^32.
pub(super) fn with_short_path(mut test: ProvedTest, most_bytes: u64) -> ProvedTest {
    let serves = |path: &&ProvedTest| {
        path.max() == NARROW_END
            && path.tests() == 1
            && test.table_bytes() + path.table_bytes() <= most_bytes
    };
    if test.max() > NARROW_END {
        test.0.short_path = stored_tests().iter().find(serves).map(|path| &path.0);
    }
    test
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::fs;
    use std::path::{Path, PathBuf};

    use sha2::{Digest, Sha256};

    use super::*;
    use crate::arith::plain::is_prime;
    use crate::job::Job;
    use crate::make_test::base_lists::{BaseLists, on_any_list};
    use crate::make_test::census::stored_censuses;
    use crate::make_test::design::survives_division;
    use crate::make_test::finding::fixed_base_search;
    use crate::make_test::proof::{calls_prime, prove};
    use crate::make_test::proved::Evidence;
    use crate::run::{Run, sort_in_parallel};

    /// Checks that the search which a test's proof names covers the test's bases.
    fn check_bases(TestRecord { proof, design, .. }: &TestRecord) {
        match proof.evidence {
            Evidence::Search(ref bases) => {
                assert!(bases.iter().all(|base| design.bases.contains(base)));
            }
            Evidence::EachBaseTo(last) => {
                let table = design.table.as_ref().unwrap();
                let mut bases = (0..table.hash().buckets).map(|bucket| table.base_at(bucket));
                assert!(bases.all(|base| (2..=last.into()).contains(&base)));
                assert_eq!(last, (1 << table.width) - 1);
            }
            Evidence::List { .. } => panic!("a stored test must rest on Jimmy's own search"),
        }
    }

    /// Checks each stored census of a search's bases that ends by `max`, where the search ended.
    fn check_censuses(evidence: &Evidence, max: u64, composites: &[u64]) {
        let is_covered = |it: &Census| Some(&*it.bases) == evidence.fixed_bases() && it.max <= max;
        for census in stored_censuses().filter(is_covered) {
            let in_range = &composites[..composites.partition_point(|&n| n <= census.max)];
            let found = Census::of(&census.bases, census.max, in_range);
            assert_eq!(found, census);
        }
    }

    /// Repeats the search that `evidence` names, up to `max`.
    fn search_again(evidence: &Evidence, max: u64, checkpoint: Option<&Path>) -> Vec<u64> {
        let run = Run::default();
        let mut found = match evidence {
            Evidence::Search(bases) => {
                fixed_base_search(bases, max).unwrap().solve(checkpoint, run).unwrap()
            }
            Evidence::EachBaseTo(last) => {
                let lists = BaseLists { max, width: last.count_ones() };
                on_any_list(crate::job::solve(&lists, &checkpoint.into(), run).unwrap())
            }
            Evidence::List { .. } => unreachable!(),
        };
        sort_in_parallel(&mut found);
        found.dedup();
        found.retain(|&n| survives_division(n));
        found
    }

    /// A search in the words of a file name, such as `bases-2-15-to-1000`.
    fn search_name(evidence: &Evidence, max: u64) -> String {
        match evidence {
            Evidence::Search(bases) => {
                format!("bases-{}-to-{max}", crate::text::joined(bases, "-"))
            }
            Evidence::EachBaseTo(last) => format!("each-base-to-{last}-to-{max}"),
            Evidence::List { .. } => unreachable!(),
        }
    }

    /// Proves each stored test again, to its end or to the number that `reach` gives for it.
    /// Returns how many tests it proved.
    ///
    /// With a `folder`, each search keeps a checkpoint there, and each proved test gets a
    /// `.confirmed` file. A test is skipped if its file holds the hash of its present line.
    fn prove_each(reach: impl Fn(&Evidence) -> u64, folder: Option<&Path>) -> usize {
        assert_eq!(stored_tests().len(), LINES.lines().count());
        // Several tests may rest on one search.
        let mut searched = HashMap::new();
        let mut proved = 0;
        for (ProvedTest(record), line) in stored_tests().iter().zip(LINES.lines()) {
            let TestRecord { proof, design, .. } = record;
            assert!(record.made_by.is_some() && record.asked.max == proof.max);
            check_bases(record);
            let max = proof.max.min(reach(&proof.evidence));
            let search = search_name(&proof.evidence, max);

            let file = |name: String| folder.map(|folder| folder.join(name));
            let checkpoint = file(format!("{search}.checkpoint"));
            let tests = design.tests();
            let bytes = design.table_bytes();
            let confirmation = file(format!("{tests}-tests-{bytes}-bytes-to-{max}.confirmed"));
            let line_hash = format!("{:x}\n", Sha256::digest(line));
            let confirmed_hash = confirmation.as_ref().and_then(|it| fs::read_to_string(it).ok());
            if confirmed_hash.as_ref() == Some(&line_hash) {
                continue;
            }

            let composites = searched
                .entry(search)
                .or_insert_with(|| search_again(&proof.evidence, max, checkpoint.as_deref()));
            prove(design, composites, Run::default()).unwrap();
            assert!(max < proof.max || composites.len() as u64 == proof.composites);
            check_censuses(&proof.evidence, max, composites);
            assert!((0..20_000.min(max)).all(|n| calls_prime(design, n) == is_prime(n)));
            if let Some(path) = confirmation {
                fs::write(path, line_hash).unwrap();
            }
            proved += 1;
        }
        proved
    }

    #[test]
    fn each_is_proved_again_as_far_as_is_quick() {
        // A single strong test needs 2,046 searches, so its range is shorter.
        let reach = |evidence: &Evidence| match evidence {
            Evidence::Search(_) => 1 << 38,
            _ => 1 << 18,
        };
        assert_eq!(prove_each(reach, None), stored_tests().len());
    }

    #[test]
    fn each_search_of_fixed_bases_has_a_census_at_its_end() {
        for stored in stored_tests().iter().filter(|test| !test.0.design.bases.is_empty()) {
            let Proof { max, composites, census, .. } =
                stored_for_request(stored, stored.0.asked).0.proof;
            let census = census.unwrap();
            assert_eq!(census.max, max);
            assert!(census.count > 0 && (census.count == composites || composites == 0));
        }
    }

    #[test]
    fn only_a_test_that_is_confirmed_as_it_stands_is_skipped() {
        let folder = tempfile::tempdir().unwrap();
        let prove_to_200 = || prove_each(|_| 200, Some(folder.path()));
        assert_eq!(prove_to_200(), stored_tests().len());
        fs::write(folder.path().join("4-tests-2304-bytes-to-200.confirmed"), "another").unwrap();
        assert_eq!(prove_to_200(), 1);
    }

    #[test]
    #[ignore = "repeats every search, which takes hours; JIMMY_TEST_CHECKPOINTS lets it resume"]
    fn each_is_proved_again_to_its_end() {
        let folder = std::env::var_os("JIMMY_TEST_CHECKPOINTS").map(PathBuf::from);
        if let Some(folder) = &folder {
            fs::create_dir_all(folder).unwrap();
        }
        let proved = prove_each(|_| u64::MAX, folder.as_deref());
        eprintln!("proved {proved} of {}; any others were confirmed earlier", stored_tests().len());
    }
}
