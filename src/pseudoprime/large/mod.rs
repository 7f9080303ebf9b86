//! The primes above the square root whose order is small enough to matter.
//!
//! Such a prime P of order L is 1 modulo L, and its cofactor is too, so P is below stop / L.
//! They are sought order by order: on record, by a scan of the candidates, or by factoring
//! b^L - 1 far enough. A composite that slips in is harmless, as its multiples get the full test.

mod characters;
mod cyclotomic;
mod finder;
mod p_minus_1;
mod plan;
mod record;
mod scan;
mod split;
mod strategy;
mod sweep;

pub(super) use finder::Finder;
pub(super) use plan::LargePrimes;
pub(super) use scan::SMALLEST_BOUNDARY;
