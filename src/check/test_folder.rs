//! Several test sets as a folder of files, named as Kattis and DOMjudge take them.
//!
//! The cases are dealt out like cards, strongest first. With three files, `01.in` gets the first, the
//! fourth and the seventh case. So each file is strong by itself.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::test_set::{TestSet, count_per_input};
use crate::cases::{Case, Cases, Order, Random, Sequence};
use crate::choice::Choice;
use crate::error::{CheckError, Error, Result};
use crate::files::atomic::{folder_of, links};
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

    /// Fails unless `path` is free, or is an empty folder. [`write`](Self::write) checks that too, but
    /// a caller can check it before the work.
    pub fn check_path(path: &Path) -> Result<()> {
        let is_free = match fs::read_dir(path) {
            Ok(mut entries) => entries.next().is_none(),
            Err(error) if error.kind() == io::ErrorKind::NotFound => true,
            Err(_) if path.exists() => false,
            Err(error) => return Err(Error::file("write", path)(error)),
        };
        if is_free { Ok(()) } else { Err(CheckError::FolderExists { path: path.into() }.into()) }
    }

    /// Writes the files into a temporary folder beside `path`, and then renames that folder to `path`.
    /// So the folder appears whole or not at all.
    pub fn write(&self, path: &Path, run: Run<'_>) -> Result<()> {
        Self::check_path(path)?;
        let cannot_write = Error::file("write", path);
        let absolute = std::path::absolute(path).map_err(&cannot_write)?;
        // Collecting the components drops a final separator, which would hide a symbolic link.
        let target = links(&std::path::PathBuf::from_iter(absolute.components())).last();
        let target = target.unwrap_or(absolute);
        fs::create_dir_all(folder_of(&target)).map_err(&cannot_write)?;
        let draft = tempfile::tempdir_in(folder_of(&target)).map_err(&cannot_write)?;
        self.write_files(draft.path(), run).map_err(&cannot_write)?;
        run.go_on()?;
        // Windows cannot rename onto an empty folder.
        if cfg!(windows) && target.exists() {
            fs::remove_dir(&target).map_err(&cannot_write)?;
        }
        fs::rename(draft.path(), &target).map_err(&cannot_write)?;
        _ = draft.keep();
        Ok(())
    }

    /// It ends early if `run` is stopped.
    fn write_files(&self, folder: &Path, run: Run<'_>) -> io::Result<()> {
        let create = |name: &str| File::create(folder.join(name)).map(BufWriter::new);
        let digits = self.sets.len().to_string().len().max(2);
        let mut readme = create("README.txt")?;
        readme.write_all(self.heading.as_bytes())?;
        for (number, (set, cases)) in (1..).zip(self.sets.iter().zip(&self.cases)) {
            let name = format!("{number:0digits$}");
            let mut input = create(&format!("{name}.in"))?;
            set.write_input(&mut input)?;
            finish(input)?;
            let mut answers = create(&format!("{name}.ans"))?;
            set.write_answers(&mut answers)?;
            finish(answers)?;

            writeln!(readme, "\n{name}.in")?;
            // Saying why a number is hard means factoring it, which is worth doing in parallel.
            let why = |case: &Case| (!run.is_stopped()).then(|| escaped(&case.why()));
            for (case, why) in cases.iter().zip(map_in_parallel(cases, why)) {
                let Some(why) = why else { return Ok(()) };
                writeln!(readme, "  {}: {why} [{}]", case.n, case.family())?;
            }
        }
        finish(readme)
    }
}

/// Flushes a file to the disk, so that a crash after the rename cannot leave it short.
fn finish(file: BufWriter<File>) -> io::Result<()> {
    file.into_inner()?.sync_all()
}
