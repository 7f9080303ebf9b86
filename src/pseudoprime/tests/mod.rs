//! Tests of whole searches. `agreement.rs` compares the searches on ranges that they can finish.
//! `planted.rs` checks single units of searches that are far too long to finish.

mod agreement;
mod planted;
mod weak;
