//! Inputs that break wrong programs: for the contest problem, and for any primality test.

mod choice;
mod edges;
mod liars;
mod statement;
mod witnesses;

pub use choice::HardCases;
pub use statement::cases;
