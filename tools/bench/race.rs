//! Timing commands in alternating runs, so that a machine's noise falls on all alike.

use anyhow::Result;

use crate::job::Job;

/// More rounds than this make a median no steadier.
const MOST_ROUNDS: usize = 1001;

/// Medians, in seconds.
pub struct Race {
    pub ours: f64,
    pub rounds: usize,
    /// The earlier build's time, and the median of each round's ratio of ours to it.
    pub earlier: Option<(f64, f64)>,
    pub others: Vec<f64>,
}

/// Runs `ours` for about `budget` seconds, and `earlier` as often unless it fails. Each of `others`
/// takes its turn until it has had as long. Files that both builds write are left as ours.
pub fn race(budget: f64, ours: &Job, mut earlier: Option<Job>, others: &[&Job]) -> Result<Race> {
    let (mut new, mut old) = (Vec::new(), Vec::new());
    let mut rest = vec![Vec::new(); others.len()];
    while !is_enough(&new, budget) {
        for (job, times) in others.iter().zip(&mut rest) {
            if !is_enough(times, budget) {
                times.push(job.run()?.0);
            }
        }
        // The builds swap places each round, as the second to run may find warmer caches.
        let is_ours_first = new.len() % 2 == 1;
        if is_ours_first {
            new.push(ours.run()?.0);
        }
        match earlier.as_ref().map(|job| unless_it_fails(job.run())) {
            Some(Some((seconds, _))) => old.push(seconds),
            _ => earlier = None,
        }
        if !is_ours_first {
            new.push(ours.run()?.0);
        }
    }
    let ratios = Vec::from_iter(new.iter().zip(&old).map(|(new, old)| new / old));
    Ok(Race {
        rounds: new.len(),
        ours: median(new),
        earlier: earlier.map(|_| (median(old), median(ratios))),
        others: rest.into_iter().map(median).collect(),
    })
}

/// An odd number of runs that fills the budget: three or more, unless one took twice the budget.
fn is_enough(times: &[f64], budget: f64) -> bool {
    let needed = if times.len() == 1 { 2.0 * budget } else { budget };
    times.len() % 2 == 1 && (times.iter().sum::<f64>() >= needed || times.len() >= MOST_ROUNDS)
}

/// An earlier build may lack a command or a flag, which is no fault of this one.
pub fn unless_it_fails<T>(outcome: Result<T>) -> Option<T> {
    let cause = |error: &anyhow::Error| error.to_string().lines().next().map(String::from);
    outcome.inspect_err(|error| eprintln!("earlier: {}", cause(error).unwrap_or_default())).ok()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
