//! Command lines that do not begin with a command, but whose meaning is clear.
//!
//! | The user types | The program |
//! |---|---|
//! | `jimmy --table t count 10` | Runs `jimmy count --table t 10` |
//! | `jimmy 341` | Runs `jimmy explain 341` |
//! | `jimmy input.txt` | Suggests `jimmy judge input.txt` |
//!
//! In this file, `words` is a whole command line, and `words[0]` is the program's name.

use std::ffi::OsString;
use std::path::Path;

use jimmy::cli::{self, number};
use jimmy::text::shell_word;

/// The flags that may stand before a command, and that take the next word as their value.
const FLAGS_WITH_VALUE: [&str; 3] = ["--table", "--threads", "--backend"];

/// The commands that take another program's command line. Its wildcards are that program's to expand.
const COMMANDS_WITH_PROGRAM: [&str; 2] = ["check", "cases"];

/// This process's command line, [rearranged].
pub fn read() -> Vec<OsString> {
    let words = rearranged(cli::command_line());
    match words.get(1) {
        Some(command) if COMMANDS_WITH_PROGRAM.iter().any(|name| command == name) => {
            rearranged(std::env::args_os().collect())
        }
        _ => words,
    }
}

/// Moves a command in front of any flags that stand before it. If a number stands in the command's
/// place, this inserts the command `explain`.
fn rearranged(mut words: Vec<OsString>) -> Vec<OsString> {
    let Some((place, word)) = first_word_after_flags(&words) else { return words };
    // A number that is too large still counts, so that `explain` reads it or says what is wrong.
    let is_number = number::unsigned(word) != Err(number::ParseError::Syntax);
    if is_number {
        words.insert(1, "explain".into());
    } else {
        words[1..=place].rotate_right(1);
    }
    words
}

/// The first argument that is neither a flag nor a flag's value, with its index. This is `None` if
/// the command line first asks for help or the version, or ends its flags with `--`.
fn first_word_after_flags(words: &[OsString]) -> Option<(usize, &str)> {
    let mut place = 1;
    loop {
        match words.get(place)?.to_str()? {
            "--" | "-h" | "--help" | "-V" | "--version" => return None,
            flag if FLAGS_WITH_VALUE.contains(&flag) => place += 2,
            flag if flag.starts_with('-') => place += 1,
            word => return Some((place, word)),
        }
    }
}

/// If the first argument is none of the commands `C` and looks like a file's name, a message that
/// suggests `jimmy judge FILE`.
pub fn advice_for_file<C: clap::Subcommand>(words: &[OsString]) -> Option<String> {
    let word = words.get(1)?;
    let text = word.to_string_lossy();
    if text.starts_with('-') || text == "help" || C::has_subcommand(&text) {
        return None;
    }
    let path = Path::new(word);
    let looks_like_a_file = text.contains(['.', '/']) || path.is_file();
    looks_like_a_file.then(|| {
        let file = shell_word(path);
        format!("{file} is not a command; to answer the numbers in a file, run: jimmy judge {file}")
    })
}
