//! Many lookups at once.

use rayon::prelude::*;

use super::lookup::{Probe, guarded, look_up};
use super::open::Table;
use crate::error::Result;

/// Lookups that are under way at once: enough to wait for the memory together.
const WINDOW: usize = 512;
/// One thread's share at a time. Two of them are too few to be worth waking threads for.
const PIECE: usize = 1 << 14;

impl Table {
    /// [`contains`](Self::contains) for each of `numbers`, with their cache misses overlapped,
    /// and in parallel if there are more than 2^15. If the file has been touched, the live test answers.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("jimmy.table");
    /// # jimmy::table::generate(&path, 1000, jimmy::Run::default())?;
    /// let table = jimmy::table::Table::open(&path)?;
    /// assert_eq!(table.contains_each(&[54, 101, 341])?, [false, true, true]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn contains_each(&self, numbers: &[u64]) -> Result<Vec<bool>> {
        let mut answers = vec![false; numbers.len()];
        guarded(Some(self), |table| {
            if numbers.len() <= 2 * PIECE {
                return answer(table, numbers, &mut answers);
            }
            let pieces = numbers.par_chunks(PIECE).zip(answers.par_chunks_mut(PIECE));
            pieces.try_for_each(|(numbers, answers)| answer(table, numbers, answers))
        })?;
        Ok(answers)
    }
}

fn answer(table: Option<&Table>, numbers: &[u64], answers: &mut [bool]) -> Result<()> {
    let prober = table.map(Table::prober).unwrap_or_default();
    let mut open = [(Probe::SLOW, 0); WINDOW];
    for (numbers, answers) in numbers.chunks(WINDOW).zip(answers.chunks_mut(WINDOW)) {
        answers.fill(false);
        let mut count = 0;
        for (index, &n) in numbers.iter().enumerate() {
            let probe = prober.begin(n);
            open[count % WINDOW] = (probe, index);
            count += usize::from(!probe.is_no());
        }
        open[..count].iter().for_each(|&(probe, _)| prober.fetch(probe));
        for &(probe, index) in &open[..count] {
            answers[index] =
                prober.finish(probe).map_or_else(|| look_up(table, numbers[index]), Ok)?;
        }
    }
    Ok(())
}
