//! The Clopper-Pearson interval: the chances under which the outcome is not in a 2.5% tail.

const TAIL: f64 = 0.025;

pub(super) fn clopper_pearson(wins: u64, trials: u64) -> (f64, f64) {
    let observed = wins as f64 / trials as f64;
    let at_least =
        |chance| 1.0 - wins.checked_sub(1).map_or(0.0, |fewer| at_most(fewer, trials, chance));
    let low = if wins == 0 { 0.0 } else { bisect(0.0, observed, |chance| at_least(chance) < TAIL) };
    let high = if wins >= trials {
        1.0
    } else {
        bisect(observed, 1.0, |chance| at_most(wins, trials, chance) > TAIL)
    };
    (low, high)
}

/// The point where `is_below` turns false, to twelve digits.
fn bisect(mut low: f64, mut high: f64, is_below: impl Fn(f64) -> bool) -> f64 {
    while high - low > 1e-12 * high {
        let middle = low.midpoint(high);
        if is_below(middle) { low = middle } else { high = middle }
    }
    low.midpoint(high)
}

/// The chance of `wins` or fewer. Terms are summed outward from the largest, relative to
/// it, until they vanish: there is no factorial to overflow, and the cost is their spread.
fn at_most(wins: u64, trials: u64, chance: f64) -> f64 {
    let odds = chance / (1.0 - chance);
    let ratio_up = |k: u64| (trials - k) as f64 / (k + 1) as f64 * odds;
    let mode = (((trials as f64 + 1.0) * chance) as u64).min(trials);
    let (mut tail, mut total) = (f64::from(mode <= wins), 1.0);
    let mut add = |term: f64, (k, ratio): (u64, f64)| {
        let term = term * ratio;
        (tail, total) = (tail + if k <= wins { term } else { 0.0 }, total + term);
        (term > 1e-18).then_some(term)
    };
    (mode..trials).map(|k| (k + 1, ratio_up(k))).try_fold(1.0, &mut add);
    (0..mode).rev().map(|k| (k, 1.0 / ratio_up(k))).try_fold(1.0, &mut add);
    tail / total
}
