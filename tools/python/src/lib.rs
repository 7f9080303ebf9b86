//! `jimmy._native`: the library's calls, with plain values in and out. The package's Python files
//! check the arguments, and wrap the results in classes with named fields.

mod check;
mod convert;
mod long_call;
mod make_test;
mod mousetrap;
mod numbers;
mod oeis;
mod ranges;
mod searches;
mod shuffles;
mod table;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::check::{cases, check, write_cases};
    #[pymodule_export]
    use crate::make_test::make_test;
    #[pymodule_export]
    use crate::mousetrap::{
        DeckIterator, best, count_decks, descend, follow, origins, play, reform, sample, trace,
        trajectory, won_decks,
    };
    #[pymodule_export]
    use crate::numbers::{chain, explain, factors, is_jimmy, is_prime, is_prime_each, passes};
    #[pymodule_export]
    use crate::oeis::{oeis, sequences};
    #[pymodule_export]
    use crate::ranges::{count, neighbour, nth, numbers};
    #[pymodule_export]
    use crate::searches::{filter, pseudoprimes, witness};
    #[pymodule_export]
    use crate::shuffles::{Routine, decks, route};
    #[pymodule_export]
    use crate::table::{Table, generate};

    #[pymodule_export]
    const DEFAULT_MAX_STEPS: u64 = jimmy::mousetrap::DEFAULT_MAX_STEPS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
