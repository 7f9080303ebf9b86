//! Thins the long sweeps of the tests. The unit tests and the tests of the commands include this file too.

/// Every `step`-th of `cases`, beginning with the first.
///
/// If the variable JIMMY_TEST_EVERY_CASE is set, as it is by `.ci/deep ignored`, it gives every case.
pub(crate) fn sampled<T>(
    step: usize,
    cases: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = T> {
    let wants_every_case = std::env::var_os("JIMMY_TEST_EVERY_CASE").is_some();
    cases.into_iter().step_by(if wants_every_case { 1 } else { step })
}
