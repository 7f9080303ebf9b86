//! Looks up the odd numbers of a draft in the table.
//!
//! A lookup has four steps: convert the digits, find the number's byte of the bitmap, prefetch that
//! byte, and test the bit. Each step is a short loop over many numbers, with no branch that depends on
//! a number. The processor then has many lookups under way at once, and their waits for memory overlap.
//!
//! A [`Probe`] is a lookup that has begun: it names the byte and the bit that hold the answer. A probe
//! is *slow* if the bitmap alone cannot answer it, as for a number past the table's limit.

use super::draft::{Draft, MOST_LINES};
use crate::simd::DigitReader;
use crate::table::{Probe, Prober};

/// A drafted line whose number is a Jimmy number, or may be one.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Finding {
    /// Where the line starts in the draft.
    pub(super) start: u16,
    /// How many digits the number has. The count stops at 16, so it is too low for a longer number.
    /// Such a number is never `is_sure`, and its slow lookup counts the digits again.
    pub(super) digit_count: u8,
    /// Whether the bitmap has answered yes. Otherwise the number still needs a slow lookup.
    pub(super) is_sure: bool,
}

/// How many odd numbers are converted at a time. About half of them are coprime to 30, and so need a
/// byte of the bitmap. Those bytes are prefetched, and arrive while the next group is converted.
const GROUP_LEN: usize = 32;

/// Working memory for the lookups of one draft. `probes[i]` is the probe of `lines[i]`.
pub(super) struct Lookups {
    lines: [Finding; MOST_LINES],
    probes: [Probe; MOST_LINES],
}

impl Lookups {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let line = Finding { start: 0, digit_count: 0, is_sure: false };
        Self { lines: [line; _], probes: [Probe::SLOW; _] }
    }

    /// The lines of `draft` whose "no" is wrong or may be wrong, in order.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        draft: &Draft,
        digits: impl DigitReader,
        prober: Prober<'_>,
    ) -> &[Finding] {
        let Self { lines, probes } = self;
        // How many probes wait for their answer, and how many of those have been prefetched.
        let mut pending = 0;
        let mut prefetched = 0;
        let mut group = [(0, lines[0]); GROUP_LEN];
        for starts in draft.lookup_starts().chunks(GROUP_LEN) {
            for (&start, converted) in starts.iter().zip(&mut group) {
                let (value, len) = digits.leading(draft.line_at(start));
                // Past 15 digits the value is wrong, so u64::MAX stands in for it. No table covers
                // u64::MAX, so the line gets a slow probe.
                let number = if len < 16 { value } else { u64::MAX };
                *converted = (number, Finding { start, digit_count: len as u8, is_sure: true });
            }
            for &(number, line) in &group[..starts.len()] {
                // Every probe is stored, but one whose answer is already "no" is not counted, so the
                // next probe overwrites it. That needs no branch. The `%` only spares a bounds check.
                let probe = prober.begin(number);
                probes[pending % MOST_LINES] = probe;
                lines[pending % MOST_LINES] = line;
                pending += usize::from(!probe.is_no());
            }
            // Always prefetch half a group, since a loop of varying length would mispredict its exit.
            // That may reach past `pending`, to probes that are not in use. Prefetching them is harmless.
            for &probe in &probes[prefetched..][..GROUP_LEN / 2] {
                prober.prefetch(probe);
            }
            prefetched = pending.min(prefetched + GROUP_LEN / 2);
        }
        for &probe in &probes[prefetched..pending] {
            prober.prefetch(probe);
        }
        // The lines that are kept move to the front.
        let mut kept = 0;
        for index in 0..pending {
            let mut line = lines[index];
            let probe = probes[index];
            // `finish(probe).is_some()` gives the same value, but adds 5 instructions to the loop.
            line.is_sure = prober.can_finish(probe);
            lines[kept % MOST_LINES] = line;
            kept += usize::from(prober.finish(probe).unwrap_or(true));
        }
        &lines[..kept]
    }
}
