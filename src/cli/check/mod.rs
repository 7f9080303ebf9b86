//! Runs a user's program on hard cases, and judges what it prints.

mod child;
mod problem;
mod verdict;

pub use child::Program;
pub use problem::Problem;
pub use verdict::{Failure, check};
