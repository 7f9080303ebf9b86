//! The wording of messages. Users' text is quoted in them so that it stays text.

use std::path::Path;

/// The start of `text` in double quotes, with anything unprintable escaped.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The text with its control characters escaped.
pub(crate) fn escaped(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// White space, and what editors and joined files leave that is as invisible: a byte-order mark,
/// a zero-width space and Ctrl-Z.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a')
}

/// A line without its `#` comment and the blanks around it.
pub(crate) fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim_matches(is_blank)
}

/// A path as one shell word, so that a suggested command can be pasted.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    let is_plain =
        |c: char| c.is_alphanumeric() || "/._-+:".contains(c) || std::path::is_separator(c);
    if !path.is_empty() && path.chars().all(is_plain) {
        return path.into_owned();
    }
    // cmd knows only double quotes, within which PowerShell expands these two.
    if cfg!(windows) && !path.contains(['$', '`', '"']) {
        return format!("\"{}\"", escaped(&path));
    }
    format!("'{}'", escaped(&path).replace('\'', r"'\''"))
}

/// The items with `separator` between them.
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A count and its noun, which takes an s unless there is one.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A time to about two digits, in the largest unit of which it has one.
#[cfg(feature = "cli")]
pub(crate) fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "year"), (86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let (size, unit) =
        UNITS.into_iter().find(|&(size, _)| seconds > 1.05 * size).unwrap_or((1.0, "second"));
    let amount = seconds / size;
    let decimals = if amount < 0.1 { 3 } else { usize::from(amount < 9.95) };
    format!("{amount:.decimals$} {unit}s")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_holds_no_control_character_or_shell_syntax() {
        assert_eq!(quoted("\x1b[2J"), r#""\u{1b}[2J""#);
        assert_eq!(quoted(&"9".repeat(50)), format!("\"{}\"...", "9".repeat(40)));
        assert_eq!(shell_word(Path::new("/a/b.table")), "/a/b.table");
        assert_eq!(shell_word(Path::new("it's $x\n")), r"'it'\''s $x\n'");
    }
}
