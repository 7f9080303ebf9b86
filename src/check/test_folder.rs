//! Several test sets as a folder of files, named as Kattis and DOMjudge take them.
//!
//! The cases are dealt out like cards, strongest first. With three files, `01.in` gets the first, the
//! fourth and the seventh case. So each file is strong by itself.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::test_set::{TestSet, count_per_input};
use crate::cases::{Case, Cases, Order, Random, Sequence};
use crate::choice::Choice;
use crate::error::{CheckError, Error, Result};
use crate::judge::{FormatOptions, TextFormat};
use crate::run::{Run, map_in_parallel};
use crate::text::{counted, escaped};

/// The most inputs of a folder.
const MAX_FILES: u64 = 10_000;
/// The most numbers of a folder. Each gets a line of about 100 bytes in `README.txt`.
const MAX_NUMBERS: u64 = 1_000_000;

/// The inputs `01.in`, `02.in` and so on, their answers `01.ans` and so on, and a `README.txt` that says
/// why each number is present. No number occurs twice in the folder.
#[derive(Clone, Debug)]
pub struct TestFolder {
    /// The first lines of `README.txt`.
    heading: String,
    sets: Vec<TestSet>,
    /// For each set, its cases in the order of its input.
    cases: Vec<Vec<Case>>,
}

impl TestFolder {
    /// Makes `files` sets. The count of `cases` is that of each set.
    pub fn new(cases: &Cases, files: u64, options: &FormatOptions, run: Run<'_>) -> Result<Self> {
        let format = TextFormat::new(cases.problem, options)?;
        let count = count_per_input(cases, &format)?;
        Error::check_range("the number of files", files, 1..=MAX_FILES)?;
        let needed = files * count;
        Error::check_range("the numbers of all the files", needed, 1..=MAX_NUMBERS)?;
        let (min, max) = cases.range()?.into_inner();
        if max - min < u128::from(needed - 1) {
            return Err(
                CheckError::RangeTooSmall { needed, available: (max - min) as u64 + 1 }.into()
            );
        }

        let mut hands = vec![Vec::new(); files as usize];
        let mut dealt = 0;
        for batch in Sequence::new(cases, needed, Order::StrongestFirst, run)? {
            for case in batch? {
                hands[dealt % files as usize].push(case);
                dealt += 1;
            }
        }
        let mut rng = Random::seed_from_u64(cases.seed);
        let mut sets = Vec::new();
        for hand in &mut hands {
            hand.shuffle(&mut rng);
            let mut set = TestSet::empty(format.clone(), max);
            set.extend(hand);
            sets.push(set);
        }
        let heading = format!(
            "Tests for the problem {}, made by Jimmy {} with the seed {}.\n\
             There are {} of {} from {min} to {max}. No number occurs twice.\n\
             Below, each input has a line for each of its numbers, which says why it is present.\n",
            cases.problem.name(),
            env!("CARGO_PKG_VERSION"),
            cases.seed,
            counted(files, "input"),
            counted(count, "number"),
        );
        Ok(Self { heading, sets, cases: hands })
    }

    /// The sets, in the order of their files.
    pub fn sets(&self) -> &[TestSet] {
        &self.sets
    }

    /// Calls `each` with the name and the text of every file, and last with those of `README.txt`.
    pub fn for_each_file(
        &self,
        run: Run<'_>,
        each: &mut dyn FnMut(&str, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let digits = self.sets.len().to_string().len().max(2);
        let mut readme = self.heading.clone();
        for (number, (set, cases)) in (1..).zip(self.sets.iter().zip(&self.cases)) {
            let name = format!("{number:0digits$}");
            let mut text = Vec::new();
            set.write_input(&mut text).map_err(Error::Output)?;
            each(&format!("{name}.in"), &text)?;
            text.clear();
            set.write_answers(&mut text).map_err(Error::Output)?;
            each(&format!("{name}.ans"), &text)?;

            readme += &format!("\n{name}.in\n");
            // Saying why a number is hard means factoring it, which is worth doing in parallel.
            let why = |case: &Case| (!run.is_stopped()).then(|| escaped(&case.why()));
            for (case, why) in cases.iter().zip(map_in_parallel(cases, why)) {
                let why = why.ok_or(Error::Stopped)?;
                readme += &format!("  {}: {why} [{}]\n", case.n, case.family());
            }
        }
        each("README.txt", readme.as_bytes())
    }
}
