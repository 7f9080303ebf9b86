//! Times `jimmy make-test` itself. `race.rs` times the code that it writes.

use anyhow::Result;

use crate::harness::Harness;

pub fn making(harness: &Harness) -> Result<()> {
    for flags in ["--max 2^28 --tests 1 --bytes 256", "--max 1e12 --tests 2 --bytes 1024"] {
        let making =
            harness.jimmy(&format!("make-test {flags} --fresh")).printing("bool is_prime(");
        harness.time_for_scale(&format!("`{flags} --fresh`"), &making)?;
    }
    Ok(())
}
