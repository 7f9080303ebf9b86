//! Picks the message out of a crashed program's stderr.
//!
//! Python ends its report with the message. Rust, Java, Go and Node.js begin theirs with it, and then
//! print a backtrace. The frames of a backtrace are indented, so the indented lines are dropped.

use crate::text::escaped;

/// How many lines are shown.
const LINES: usize = 5;
/// How many characters of a line are shown.
const LINE_LEN: usize = 300;
/// What the first line of a report holds in Rust, in Go, in Java, and from C's sanitizers.
const OPENINGS: [&str; 4] = ["panicked at", "panic: ", "Exception in thread", "==ERROR: "];
/// How the lines begin that Rust puts around a backtrace.
const BACKTRACE_LINES: [&str; 2] = ["stack backtrace:", "note: "];

/// The lines that are worth showing, each after a line break and `stderr: `.
pub(super) fn message(stderr: &str) -> String {
    let all = || stderr.lines().filter(|line| !line.trim().is_empty());
    let is_telling = |line: &&str| {
        let is_frame = line.starts_with(char::is_whitespace) && !line.starts_with("  File \"");
        !is_frame && !BACKTRACE_LINES.iter().any(|start| line.starts_with(start))
    };
    let mut lines = Vec::from_iter(all().filter(is_telling));
    if lines.is_empty() {
        lines.extend(all());
    }
    let opening = lines.iter().position(|line| OPENINGS.iter().any(|text| line.contains(text)));
    let mut text = String::new();
    for line in lines.iter().skip(opening.unwrap_or(lines.len().saturating_sub(LINES))).take(LINES)
    {
        text += "\nstderr: ";
        text += &escaped(&String::from_iter(line.trim().chars().take(LINE_LEN)));
    }
    text
}
