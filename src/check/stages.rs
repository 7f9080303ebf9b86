//! Where a check's rounds come from: hard cases, the user's list, a whole range, or a search for
//! the composites that pass given bases.
//!
//! Each function here returns one *stage*, which is a sequence of rounds from one of those sources.
//! A check of a primality test usually begins with a stage for 0. Apart from that stage, a proof from
//! bases has two stages: the opening rounds, and then the search. Any other check has a single stage.

use std::iter;
use std::ops::RangeInclusive;

use super::round::{Role, Round};
use super::user_list::NumberBatches;
use crate::arith::divisors;
use crate::cases::{Case, Cases, Order, ROUND_LEN, Sequence};
use crate::error::Result;
use crate::judge::{Problem, TextFormat};
use crate::primality::{Bases, Test};
use crate::pseudoprime::Search;
use crate::run::Run;

/// A sequence of rounds. Each round is made when it is asked for.
pub(super) type Stage<'a> = Box<dyn Iterator<Item = Result<Round>> + 'a>;
/// Cases in batches of any length.
type Batches<'a> = Box<dyn Iterator<Item = Result<Vec<Case>>> + 'a>;

/// Regroups batches of cases into rounds. `role` is that of the first round.
fn in_rounds(problem: Problem, mut role: Role, batches: Batches<'_>) -> Stage<'_> {
    let mut batches = batches.fuse();
    let mut rest_of_batch = Vec::new().into_iter();
    Box::new(iter::from_fn(move || {
        let mut cases = Vec::with_capacity(ROUND_LEN);
        loop {
            cases.extend(rest_of_batch.by_ref().take(ROUND_LEN - cases.len()));
            if cases.len() == ROUND_LEN {
                break;
            }
            match batches.next() {
                Some(Ok(batch)) => rest_of_batch = batch.into_iter(),
                Some(Err(error)) => return Some(Err(error)),
                None if cases.is_empty() => return None,
                None => break,
            }
        }
        let round = Round::of_cases(problem, role, cases);
        if role == Role::First {
            role = Role::Later;
        }
        Some(Ok(round))
    }))
}

/// The round in which a primality test gets 0.
pub(super) fn zero<'a>() -> Stage<'a> {
    Box::new(iter::once(Ok(Round::of_cases(Problem::Prime, Role::Zero, vec![Case::from(0)]))))
}

/// The first `count` hard cases.
pub(super) fn hard_cases<'a>(
    cases: &Cases,
    count: u64,
    order: Order,
    run: Run<'a>,
) -> Result<Stage<'a>> {
    Ok(in_rounds(cases.problem, Role::First, Box::new(Sequence::new(cases, count, order, run)?)))
}

/// The numbers of the user's list that lie in the range, in the list's order.
pub(super) fn user_list(
    problem: Problem,
    list: NumberBatches<'_>,
    range: RangeInclusive<u128>,
) -> Stage<'_> {
    let batches = list.map(move |numbers| {
        let mut numbers = numbers?;
        numbers.retain(|n| range.contains(n));
        numbers.iter().try_for_each(|&n| problem.check_number(n))?;
        Ok(Case::each_of(&numbers))
    });
    in_rounds(problem, Role::Listed, Box::new(batches))
}

/// How many numbers a round of a proof has. For the problem `prime` it is one long run, so that starting
/// the program is a small part of its time, unless the user has limited the numbers of a run.
pub(super) fn proof_round_len(format: &TextFormat) -> usize {
    let is_unlimited = format.problem() == Problem::Prime && format.options().per_run.is_none();
    if is_unlimited { 100 * ROUND_LEN } else { ROUND_LEN }
}

/// Every number of the range. The rounds ascend. The first has the ordinary length, so that an obvious
/// mistake shows at once, and the others have the length for a proof.
pub(super) fn every_number<'a>(
    format: &TextFormat,
    range: RangeInclusive<u128>,
    run: Run<'a>,
) -> Stage<'a> {
    let problem = format.problem();
    let later_len = proof_round_len(format);
    let (min, max) = range.into_inner();
    let mut next = Some(min);
    Box::new(iter::from_fn(move || {
        let first = next?;
        let (role, len) =
            if first == min { (Role::First, ROUND_LEN) } else { (Role::Later, later_len) };
        let last = first.saturating_add(len as u128 - 1).min(max);
        next = (last < max).then(|| last + 1);
        run.report((first - min) as f64 / (max - min + 1) as f64);
        Some(run.go_on().map(|()| Round::consecutive(problem, role, first, last, run.backend)))
    }))
}

/// The search for the strong pseudoprimes to the bases, in a range below 2^64.
pub(super) fn pseudoprime_search(bases: &Bases, range: &RangeInclusive<u128>) -> Search {
    let range = *range.start() as u64..=*range.end() as u64;
    Search::new(range).with_test(Test::strong(bases.clone()))
}

/// Every composite of the range that passes Miller-Rabin to the bases, ascending. The search may
/// take hours, and it begins only when the first round is asked for.
pub(super) fn passing_composites(
    bases: Bases,
    range: RangeInclusive<u128>,
    run: Run<'_>,
) -> Stage<'_> {
    let mut found = None;
    let mut next_batch = move || -> Result<Option<Vec<Case>>> {
        let numbers = match &mut found {
            Some(numbers) => numbers,
            None => found.insert(find_passing_composites(&bases, &range, run)?.into_iter()),
        };
        run.go_on()?;
        let batch = Vec::from_iter(numbers.take(ROUND_LEN).map(u128::from));
        Ok((!batch.is_empty()).then(|| Case::each_of(&batch)))
    };
    in_rounds(
        Problem::Prime,
        Role::Later,
        Box::new(iter::from_fn(move || next_batch().transpose())),
    )
}

fn find_passing_composites(
    bases: &Bases,
    range: &RangeInclusive<u128>,
    run: Run<'_>,
) -> Result<Vec<u64>> {
    let mut found = pseudoprime_search(bases, range).run(run)?;
    // A program skips a base that n divides. So a divisor of a base may pass although it is no
    // strong pseudoprime to that base, and the search does not list it.
    let test = Test::strong(bases.clone());
    for &base in bases.as_slice() {
        for n in divisors(base) {
            if range.contains(&n.into()) && test.is_fooled_skipping_bases(n) {
                found.push(n);
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}
