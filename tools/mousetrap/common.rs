//! The flags of every command.

use jimmy::cli::{Json, Work};
use jimmy::mousetrap::Game;

/// The flags that every command takes.
#[derive(clap::Args)]
#[command(mut_args = |flag| flag.global(true), next_help_heading = "Options of every command")]
pub struct Common {
    /// What happens when the count passes the highest rank, m, with no hit [default: classic]
    #[arg(long = "game", value_name = "GAME", value_enum)]
    pub chosen_game: Option<Game>,

    #[command(flatten)]
    pub json: Json,

    #[command(flatten)]
    pub work: Work,
}

impl Common {
    pub fn game(&self) -> Game {
        self.chosen_game.unwrap_or_default()
    }
}

/// A game's or a distribution's name on the command line.
pub fn name_of(value: impl clap::ValueEnum) -> String {
    value.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
}
