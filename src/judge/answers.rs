//! Answers a piece of input. Every answer is first drafted as "no". The odd numbers are then looked
//! up, and the draft is copied out without the "not " of those that are Jimmy numbers.

use super::draft::{Draft, MOST_LINES, NOT};
use super::parse::{Parser, Stop};
use crate::error::Result;
use crate::simd::{Backend, ByteKernel, Digits};
use crate::table::{Probe, Prober, Table, look_up};

/// A line whose lookup has begun.
#[derive(Clone, Copy)]
struct Question {
    probe: Probe,
    start: u16,
    digit_count: u8,
}

/// A reusable buffer of answer lines.
#[derive(Default)]
pub(super) struct Answers(Vec<u8>);

impl Answers {
    pub(super) fn text(&self) -> &[u8] {
        &self.0
    }

    /// Replaces the text with the answers to all that `parser` yields.
    pub(super) fn fill(
        &mut self,
        backend: Backend,
        parser: &mut Parser<'_>,
        table: Option<&Table>,
    ) -> Result<Stop> {
        backend.run_on_bytes(Fill(self, parser, table))
    }

    #[inline(always)]
    fn fill_with(
        &mut self,
        digits: impl Digits,
        parser: &mut Parser<'_>,
        table: Option<&Table>,
    ) -> Result<Stop> {
        let prober = table.map(Table::prober).unwrap_or_default();
        let mut draft = Draft::new();
        let mut questions = [Question { probe: Probe::SLOW, start: 0, digit_count: 0 }; MOST_LINES];
        self.0.clear();
        // Lines of ten digits come to about this.
        self.0.reserve(parser.bytes_left() * 13 / 4);
        loop {
            let stop = parser.refill(digits, &mut draft);
            let count = begin_lookups(digits, prober, &draft, &mut questions);
            let mut copied = 0;
            for &Question { probe, start, digit_count } in &questions[..count] {
                let (is_jimmy, digit_count) = match prober.finish(probe) {
                    Some(is_jimmy) => (is_jimmy, digit_count.into()),
                    None => {
                        let (number, digit_count) = draft.number_at(start);
                        let keep_earlier =
                            |_: &_| self.0.extend(&draft.text()[copied..start.into()]);
                        (look_up(table, number).inspect_err(keep_earlier)?, digit_count)
                    }
                };
                if is_jimmy {
                    let end = usize::from(start) + digit_count;
                    self.0.extend_from_slice(&draft.text()[copied..end + NOT.start]);
                    copied = end + NOT.end;
                }
            }
            self.0.extend_from_slice(&draft.text()[copied..]);
            if let Some(stop) = stop {
                return Ok(stop);
            }
        }
    }
}

/// Lists the doubtful lines that are still so once their numbers are known, and counts them.
#[inline(always)]
fn begin_lookups(
    digits: impl Digits,
    prober: Prober<'_>,
    draft: &Draft,
    questions: &mut [Question; MOST_LINES],
) -> usize {
    let mut count = 0;
    for &start in draft.doubtful() {
        let (number, len) = digits.leading(draft.line_at(start));
        let probe = if len < 16 { prober.begin(number) } else { Probe::SLOW };
        prober.fetch(probe);
        questions[count % MOST_LINES] = Question { probe, start, digit_count: len as u8 };
        count += usize::from(!probe.is_no());
    }
    count
}

struct Fill<'a, 'text>(&'a mut Answers, &'a mut Parser<'text>, Option<&'a Table>);

impl ByteKernel for Fill<'_, '_> {
    type Output = Result<Stop>;

    #[inline(always)]
    fn run(self, digits: impl Digits) -> Result<Stop> {
        self.0.fill_with(digits, self.1, self.2)
    }
}
