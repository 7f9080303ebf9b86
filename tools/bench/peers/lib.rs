//! The crate machine-prime as a shared library, which the benchmark loads beside the other tests.

/// Whether `n` is prime, by machine-prime with its default features and so its largest table.
#[unsafe(no_mangle)]
pub extern "C" fn peer_is_prime(n: u64) -> bool {
    machine_prime::is_prime(n)
}
