//! `mousetrap best`

use jimmy::cli::Output;
use jimmy::mousetrap::{self, Best};
use serde_json::json;

use crate::arguments::PackArguments;
use crate::common::Common;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mousetrap best --game hlm --ranks 10 --suits 4")]
pub struct Arguments {
    #[command(flatten)]
    pack: PackArguments,
}

impl Arguments {
    pub fn run(self, common: &Common, out: &mut Output) -> anyhow::Result<()> {
        let Best { deck, score, bound, proved, .. } =
            mousetrap::best(common.game(), self.pack.pack()?);
        let json =
            json!({ "deck": deck.cards(), "score": score, "bound": bound, "proved": proved });
        let status = match (proved, score == bound) {
            (true, true) => "proved best: it reaches the bound".to_owned(),
            (true, false) => format!("proved best by exhaustive search; the bound is {bound}"),
            (false, _) => format!(
                "not proved: the best found before the search gave up; the bound is {bound}"
            ),
        };
        Ok(common.json.print(out, json, format_args!("{deck}\nscore: {score}\n{status}"))?)
    }
}
