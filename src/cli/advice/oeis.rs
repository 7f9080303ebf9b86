//! The advice that the programs add to an error about an OEIS sequence.

use crate::error::{OeisError, ShardedJob};
use crate::text::joined;

/// The number of shards in a suggested command. Any number would do.
const SHARDS: u32 = 1000;

/// The error's message, with the command that would help.
pub(super) fn with_advice(error: &OeisError) -> String {
    match error {
        OeisError::Unknown { .. } => format!("{error}; `jimmy oeis` lists them"),
        OeisError::OutOfReach { sharded: Some(job), .. } => {
            format!("{error}: {}", how_to_run(job))
        }
        _ => error.to_string(),
    }
}

fn how_to_run(job: &ShardedJob) -> String {
    let mut words = Vec::new();
    let program = match job {
        ShardedJob::Search { digits, kind, bases, is_even_only, factor_count, .. } => {
            let stop = if *digits < 20 { format!("1e{digits}") } else { "2**64-1".into() };
            words.push(format!("psp {stop} --kind {kind}"));
            words.extend((!bases.is_empty()).then(|| format!("--base {}", joined(bases, ","))));
            words.extend(is_even_only.then(|| "--even".into()));
            words.extend(factor_count.map(|count| format!("--factors {count}")));
            "jimmy"
        }
        ShardedJob::Decks { cards, by, .. } => {
            words.push(format!("count --ranks {cards}"));
            words.extend(by.map(|by| format!("--by {by}")));
            "mousetrap"
        }
    };
    format!(
        "run `{program} {} --shard I/{SHARDS} --output parts/I.shard` for each I from 1 to {SHARDS}, \
         and then `{program} merge parts`",
        words.join(" ")
    )
}
