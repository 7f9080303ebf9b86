//! Inputs that are hard for any primality test, each with the reason.

mod choice;
mod edges;
mod liars;
mod witnesses;

pub use choice::{HardCases, Reasons};
