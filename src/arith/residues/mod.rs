//! Products and convolutions of long arrays of numbers, modulo one large N.
//!
//! The search for pseudoprimes needs the primes modulo which a base b has a given order L. For some
//! orders it finds them by Pollard's P-1 method, where N is a large divisor of b^L - 1. That method
//! spends most of its time here.
//!
//! The numbers are held in a **residue number system**: each is stored as its residues modulo many
//! 48-bit primes. With the primes 5 and 7, the number 12 would be stored as 2 and 5. The product of
//! the primes is far above N^2, so the residues also determine any product, and any sum of products.
//!
//! A product or a convolution is computed separately for each prime. Only the reduction modulo N needs
//! all the residues of a number together. Products, convolutions and reductions are all done exactly in
//! [doubles](super::doubles), with a vector lane for each number.
//!
//! In a search for Lucas pseudoprimes, the numbers have the form a + b sqrt(D), where D is the
//! discriminant of the Lucas sequence. The part b sqrt(D) is called the **surd**. The primes are then
//! chosen so that D has a square root r modulo each. A number has two residues modulo each prime,
//! a + br and a - br, which are multiplied and convolved separately.
//!
//! | File | Job |
//! |---|---|
//! | [`ring`] | The operations on arrays. Start here. |
//! | [`scalar`] | Single numbers, in a big-integer library |
//! | [`mod@array`] | The layout of an array in memory |
//! | [`primes`] | The primes, and how many are needed |
//! | [`transform`] | Convolution modulo one prime |
//! | [`reduce`], [`extension`] | Products, and their reduction modulo N |

mod array;
mod extension;
mod primes;
mod reduce;
mod ring;
mod scalar;
mod transform;

pub(crate) use array::{ResidueArray, TILE};
pub(crate) use primes::LONGEST_TRANSFORM;
pub(crate) use ring::Ring;
pub(crate) use scalar::{Scalar, ScalarRing};
