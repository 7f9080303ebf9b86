//! What is generated from a program's arguments: completion scripts and manual pages.

use std::io::{self, Write};
use std::path::Path;

use clap_mangen::Man;

use super::destination::write_to;
use super::output::Output;

/// Prints a shell's completion script for `program`.
pub fn completions(
    mut program: clap::Command,
    shell: clap_complete::Shell,
    out: &mut Output,
) -> io::Result<()> {
    // `clap_complete::generate` panics when a write fails, so it writes to memory first.
    let mut script = Vec::new();
    let name = program.get_name().to_owned();
    clap_complete::generate(shell, &mut program, name, &mut script);
    out.write_all(&script)
}

/// Prints the program's manual page; or writes it, and one for each command, into `folder`.
pub fn man_pages(
    program: clap::Command,
    folder: Option<&Path>,
    out: &mut Output,
) -> anyhow::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let source = format!("{} {}", program.get_name(), env!("CARGO_PKG_VERSION"));
    let page = |command: &clap::Command| Man::new(command.clone()).source(&source);
    let Some(folder) = folder else { return Ok(page(&program).render(out)?) };
    [&program].into_iter().chain(program.get_subcommands()).map(page).try_for_each(|page| {
        write_to(Some(&folder.join(page.get_filename())), out, |file| Ok(page.render(file)?))
    })
}
