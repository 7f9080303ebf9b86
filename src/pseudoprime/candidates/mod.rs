//! What all the searches share: listing, sieving and testing candidates.
//!
//! If a prime p divides a pseudoprime n, then the cofactor n/p lies in an arithmetic progression.
//! To base 2, the multiples of 11 that can be pseudoprimes are 11 times 11, 21, 31 and so on. Each
//! search produces such progressions. The sieve strikes the terms that a residue already rules out,
//! and the tester tries the rest.
//!
//! | File | Job |
//! |---|---|
//! | `multiples.rs` | Progressions, and the possible multiples of a prime or of a product |
//! | `prime_orders.rs` | Finds the possible multiples of all the primes in a range at once |
//! | `characters.rs` | Works out which Jacobi symbols and small factors a candidate may have |
//! | `sieve/` | Strikes the terms of a progression that break those conditions |
//! | `screen.rs` | Prepares a candidate for the tester, in a search for weak or for even pseudoprimes |
//! | `tester.rs` | Tests candidates in batches, and collects the pseudoprimes |

pub(super) mod characters;
pub(super) mod multiples;
pub(super) mod prime_orders;
pub(super) mod screen;
pub(super) mod sieve;
pub(super) mod tester;
