//! `jimmy info`

use std::io::Write;

use jimmy::cli::{self, Json, Output, TableLocation};
use jimmy::table::Info;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  jimmy info --table big.table")]
pub struct Arguments {
    #[command(flatten)]
    table: TableLocation,

    #[command(flatten)]
    json: Json,
}

impl Arguments {
    pub fn run(self, out: &mut Output) -> anyhow::Result<()> {
        let table = self.table.open()?;
        let Info { version, limit, bytes, jimmy_numbers, primes, pseudoprimes, .. } = table.info();
        if self.json.wanted {
            let info = serde_json::json!({
                "path": table.path().to_string_lossy(), "version": version, "limit": limit, "bytes": bytes,
                "jimmy_numbers": jimmy_numbers, "primes": primes, "pseudoprimes": pseudoprimes,
            });
            return Ok(writeln!(out, "{info}")?);
        }
        writeln!(out, "path: {}", cli::shown(table.path()))?;
        writeln!(out, "version: {version}\nlimit: {limit}\nsize: {bytes} bytes")?;
        writeln!(
            out,
            "Jimmy numbers: {jimmy_numbers}\nprimes: {primes}\npseudoprimes: {pseudoprimes}"
        )?;
        Ok(())
    }
}
