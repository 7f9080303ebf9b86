//! The `mousetrap` program. Each command has a file, which parses its flags, asks the library, and
//! prints the reply.

mod arguments;
mod best;
mod common;
mod count;
mod count_reply;
mod merge;
mod play;
mod reform;
mod sample;
mod unreform;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;
use jimmy::cli::{self, Output};

use common::Common;

#[global_allocator]
static ALLOCATOR: cli::Allocator = cli::Allocator;

const EXAMPLES: &str = "\
Count 1, 2, 3, ... as you move the top card to the bottom. A card that equals its count
is a hit: set it aside and count from 1 again. A deck is won when every card is hit (in
hlm, all but one). The hits of a won deck, in order, are its reformed deck.

Write a deck as its ranks, top first. It holds each rank from 1 to m equally often, and
has up to 120 cards. `play` and `unreform` take more in the classic game with one suit.

Examples:
  mousetrap play 4 2 1 3
  mousetrap count --ranks 13 --by reforms
  mousetrap best --game hlm --ranks 13 --suits 4
  mousetrap sample --ranks 13 --suits 4 --trials 1e7";

/// Cayley's Mousetrap, Modular Mousetrap, and He Loves Me, He Loves Me Not
#[derive(clap::Parser)]
#[command(name = "mousetrap", version = cli::version(option_env!("JIMMY_COMMIT")))]
#[command(after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    common: Common,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a deck, and print its hits, outcome and score
    Play(play::Arguments),
    /// Follow a deck's reformed decks to a lost deck or a cycle
    Reform(reform::Arguments),
    /// Print the deck that reforms into this one
    Unreform(unreform::Arguments),
    /// Count the won decks exactly, or print a distribution
    Count(count::Arguments),
    /// Join the shards of a count
    Merge(merge::Arguments),
    /// Find a deck with the highest score
    Best(best::Arguments),
    /// Estimate the chance of winning from random decks
    Sample(sample::Arguments),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(mousetrap completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, or write a page for the program and for each command into a folder
    #[command(after_help = "Example:\n  mousetrap man ~/.local/share/man/man1")]
    Man { folder: Option<PathBuf> },
}

fn main() -> ExitCode {
    cli::main(|arguments, out| run(arguments, out).map(|()| ExitCode::SUCCESS))
}

fn run(Arguments { command, common }: Arguments, out: &mut Output) -> anyhow::Result<()> {
    match command {
        Command::Play(arguments) => arguments.run(&common, out),
        Command::Reform(arguments) => arguments.run(&common, out),
        Command::Unreform(arguments) => arguments.run(&common, out),
        Command::Count(arguments) => arguments.run(&common, out),
        Command::Merge(arguments) => arguments.run(&common, out),
        Command::Best(arguments) => arguments.run(&common, out),
        Command::Sample(arguments) => arguments.run(&common, out),
        Command::Completions { shell } => {
            common.refuse_game_and_json("completions")?;
            Ok(cli::completions(Arguments::command(), shell, out)?)
        }
        Command::Man { folder } => {
            common.refuse_game_and_json("man")?;
            cli::man_pages(Arguments::command(), folder.as_deref(), out)
        }
    }
}
