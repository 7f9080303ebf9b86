//! Command lines that do not begin with a command, though it is clear what they mean.

use std::ffi::OsString;
use std::path::Path;

use jimmy::cli::{self, number};

/// The flags before a command that take a value as the next word.
const FLAGS_WITH_VALUE: [&str; 3] = ["--table", "--threads", "--backend"];

/// Moves a command in front of the flags before it, and puts `explain` before a number.
pub fn rearranged(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut place = 1;
    while let Some(word) = words.get(place).and_then(|word| word.to_str()) {
        match word {
            "--" | "-h" | "--help" | "-V" | "--version" => break,
            _ if word.starts_with('-') => {
                place += 1 + usize::from(FLAGS_WITH_VALUE.contains(&word))
            }
            _ if number::unsigned(word) != Err(number::ParseError::Syntax) => {
                words.insert(1, "explain".into());
                break;
            }
            _ => {
                words[1..=place].rotate_right(1);
                break;
            }
        }
    }
    words
}

/// What to do instead, if the first word is a file's name and no command.
pub fn advice_for_file<A: clap::Subcommand>(words: &[OsString]) -> Option<String> {
    let word = words.get(1)?;
    let (text, path) = (word.to_string_lossy(), Path::new(word));
    let is_command = text.starts_with('-') || text == "help" || A::has_subcommand(&text);
    (!is_command && (text.contains(['.', '/']) || path.is_file())).then(|| {
        let file = cli::shown(path);
        format!("{file} is not a command; to answer the numbers in a file, run: jimmy judge {file}")
    })
}
