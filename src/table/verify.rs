//! Checks a table against itself: every checksum, and every count.

use rayon::prelude::*;

use super::block::Block;
use super::format::{BLOCK_SPAN, Entry, Header};
use super::open::Table;
use crate::error::TableFault;
use crate::run::Run;
use crate::sieve::wheel::{self, BITS_UP_TO, SPAN};

impl Table {
    /// Returns the blocks that fail a checksum or whose counts do not add up; or only
    /// [`TableFault::Changed`], if the file was rewritten under the check.
    pub fn verify(&self, run: Run<'_>) -> Vec<TableFault> {
        let meter = run.meter(self.header.block_count());
        let blocks = (0..self.header.block_count()).into_par_iter();
        let blocks = blocks.take_any_while(|_| meter.step().is_ok());
        let faults: Vec<TableFault> =
            blocks.filter_map(|index| self.fault_of(&self.unchecked_block(index), run)).collect();
        if !faults.is_empty() && self.is_rewritten() { vec![TableFault::Changed] } else { faults }
    }

    pub(super) fn fault_of(&self, block: &Block, run: Run<'_>) -> Option<TableFault> {
        if !block.is_sound() {
            return Some(block.fault());
        }
        let adds_up = self.holds_what_it_says(block, run) && self.leads_on(block);
        (!adds_up).then_some(TableFault::Counts { index: block.index })
    }

    fn holds_what_it_says(&self, block: &Block, run: Run<'_>) -> bool {
        let ones = run.backend.compiled(
            #[inline(always)]
            || wheel::count_ones(&block.bits),
        );
        let byte_of = |n: u64| block.bits[(n % BLOCK_SPAN / SPAN) as usize];
        let is_within = |n: u64| n / BLOCK_SPAN == block.index && n <= self.limit();
        let has_its_bit = |n: u64| byte_of(n) & wheel::bit_of(n) == wheel::bit_of(n);
        let past_limit = !BITS_UP_TO[(self.limit() % SPAN) as usize];
        ones as usize + block.off_wheel().count() == usize::from(block.entry.jimmy_within)
            && block.pseudoprimes().count() == usize::from(block.entry.pseudoprimes_within)
            && block.pseudoprimes().is_sorted_by(|a, b| a < b)
            && block.pseudoprimes().all(|n| is_within(n) && has_its_bit(n))
            && !(is_within(self.limit()) && byte_of(self.limit()) & past_limit != 0)
    }

    /// Whether its running counts start from 0, and lead to the next block's or the header's.
    fn leads_on(&self, block: &Block) -> bool {
        let before = |entry: Entry| (entry.jimmy_before, u64::from(entry.pseudoprimes_before));
        let (jimmy, pseudoprimes) = before(block.entry);
        let after = (
            jimmy.saturating_add(block.entry.jimmy_within.into()),
            pseudoprimes + u64::from(block.entry.pseudoprimes_within),
        );
        let next = if block.index + 1 == self.header.block_count() {
            let Header { jimmy_numbers, pseudoprimes, .. } = self.header;
            (jimmy_numbers, pseudoprimes)
        } else {
            // An unsound entry is reported on its own.
            self.block_entry(block.index + 1).map_or(after, |next| before(next.entry))
        };
        after == next && (block.index > 0 || (jimmy, pseudoprimes) == (0, 0))
    }
}
