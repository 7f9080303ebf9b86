//! Helpers for wording messages, and for reading lines that people wrote.
//!
//! A message quotes a user's text with its control characters escaped, so that printing the message
//! cannot drive the terminal.

use std::path::Path;

/// The first 40 characters of `text` in double quotes, with anything unprintable escaped. If the text
/// is longer, `...` follows.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let start: String = text.chars().take(SHOWN).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The text with its control characters escaped.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// Whether `c` is white space, or one of the invisible characters that editors and concatenated
/// files leave behind: a byte-order mark, a zero-width space or Ctrl-Z.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\x1a')
}

/// What a spreadsheet writes for a formula that failed, in English, German, French and Spanish.
const SPREADSHEET_ERRORS: &str = "#N/A #VALUE! #REF! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! \
    #ERROR! #NV #WERT! #BEZUG! #ZAHL! #VALEUR! #NOM? #NOMBRE! #N/D #¡VALOR! #¡REF! #¡DIV/0!";

/// The spreadsheet error value, such as `#N/A`, that `text` begins with. Such a value looks like a
/// `#` comment, and skipping it would silently drop a row.
pub(crate) fn spreadsheet_error(text: &[u8]) -> Option<&'static str> {
    let begins = |name: &&str| {
        let rest = text.strip_prefix(name.as_bytes());
        rest.is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphanumeric))
    };
    SPREADSHEET_ERRORS.split(' ').find(begins)
}

/// Advice to append to a message about `text`, if its first `#` begins a spreadsheet error value.
/// Otherwise the advice is empty.
pub(crate) fn spreadsheet_advice(text: &str) -> String {
    let found = text.find('#').and_then(|at| spreadsheet_error(&text.as_bytes()[at..]));
    found
        .map(|name| format!("; {name} is a spreadsheet's error, so mend that cell"))
        .unwrap_or_default()
}

/// A line without its `#` comment, and without leading and trailing blanks. A spreadsheet's error value,
/// such as `#N/A`, is not a comment.
pub fn without_comment(line: &str) -> &str {
    let comment = line.find('#').filter(|&at| spreadsheet_error(&line.as_bytes()[at..]).is_none());
    line[..comment.unwrap_or(line.len())].trim_matches(is_blank)
}

/// Whether a line holds nothing, or only the commas and quotes of a spreadsheet's empty row.
pub fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| is_blank(c) || ",;\"".contains(c))
}

/// A path as one shell word, so that a suggested command can be pasted.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    let is_plain =
        |c: char| c.is_alphanumeric() || "/._-+:".contains(c) || std::path::is_separator(c);
    if !path.is_empty() && path.chars().all(is_plain) {
        return path.into_owned();
    }
    // The Windows shell cmd knows only double quotes. Within those, PowerShell would expand `$` and the
    // backtick.
    if cfg!(windows) && !path.contains(['$', '`', '"']) {
        return format!("\"{}\"", escaped(&path));
    }
    // Quoting fails only for a NUL character, which has been escaped.
    shlex::try_quote(&escaped(&path)).unwrap_or_default().into_owned()
}

/// The items with `separator` between them.
pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    let mut before = "";
    for item in items {
        text += before;
        text += &item.to_string();
        before = separator;
    }
    text
}

/// Numbers with spaces between them, quickly enough for millions.
pub fn spaced(numbers: &[impl itoa::Integer]) -> String {
    let mut text = String::with_capacity(4 * numbers.len());
    let mut digits = itoa::Buffer::new();
    for &number in numbers {
        text.extend([digits.format(number), " "]);
    }
    text.pop();
    text
}

/// A count with its noun: `1 prime`, `2 primes`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_holds_no_control_character_or_shell_syntax() {
        assert_eq!(quoted("\x1b[2J"), r#""\u{1b}[2J""#);
        assert_eq!(quoted(&"9".repeat(50)), format!("\"{}\"...", "9".repeat(40)));
        assert_eq!(shell_word(Path::new("/a/b.table")), "/a/b.table");
        assert_eq!(shell_word(Path::new("a b")), if cfg!(windows) { "\"a b\"" } else { "'a b'" });
        assert_eq!(shlex::split(&shell_word(Path::new("it's $x\n"))).unwrap(), [r"it's $x\n"]);
    }
}
