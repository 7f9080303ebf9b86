//! Cutting a deck's text into names: words, lines or a spreadsheet's cells, without comments.

use std::borrow::Cow;
use std::collections::HashSet;

use crate::text::is_blank;

/// The layout is guessed from so many rows and cells at the start.
const SAMPLE: usize = 1000;

/// What separates the names in a deck's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// White space, unless the text is plainly a spreadsheet's cells, as `AS,2S,3S,4S` is.
    #[default]
    Guess,
    /// White space alone if that gives so many names, and else as [`Guess`](Self::Guess).
    Expecting(u64),
    /// Line ends, so a name may hold spaces and commas.
    Lines,
    /// Line ends, and tabs, or else semicolons, or else commas. A cell may be in double quotes.
    Cells,
}

pub(super) struct DeckText<'a> {
    text: &'a str,
    has_comments: bool,
    /// What would end a cell, if the text were a spreadsheet.
    pub(super) separator: Option<char>,
}

impl<'a> DeckText<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // Excel's way to name the separator, which is found again below.
        let mut declared = ["sep=,", "sep=;", "sep=\t"].into_iter();
        let text = declared.find_map(|line| text.strip_prefix(line)).unwrap_or(text);
        let mut deck = Self { text, has_comments: false, separator: None };
        // A lone `#` among names is a card, and so is that of `# a b c` if there is no other line.
        let is_comment = |row: &str| is_marked(row) && row.contains(char::is_alphanumeric);
        deck.has_comments =
            text.contains('#') && deck.rows().any(is_comment) && !deck.rows().all(is_marked);
        deck.separator = ['\t', ';', ','].into_iter().find(|&separator| {
            deck.rows().take(SAMPLE).any(|row| split(row, Some(separator)).nth(1).is_some())
        });
        deck
    }

    /// The lines that are neither blank nor comments.
    pub(super) fn rows(&self) -> impl Iterator<Item = &'a str> {
        filled(self.text.split(['\r', '\n'])).filter(|row| !(self.has_comments && is_marked(row)))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> {
        self.rows().flat_map(|row| row.split(is_blank)).filter(|word| !word.is_empty())
    }

    /// The rows, without the empty cells with which a spreadsheet pads them.
    pub(super) fn lines(&self) -> impl Iterator<Item = &'a str> {
        filled(self.rows().map(|row| row.trim_end_matches([',', ';'])))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &'a str> {
        filled(self.rows().flat_map(|row| split(row, self.separator)))
    }

    /// Whether the text can hardly be meant as words. `1,000 2,000` can, and so can lines such as
    /// `Doe,Jane`. So several rows of cells must be more than two wide, and repeat no name.
    pub(super) fn is_spreadsheet(&self) -> bool {
        let cells = Vec::from_iter(self.cells().take(SAMPLE));
        let has_blank = |cell: &&str| cell.contains(is_blank);
        let is_quoted = |cell: &&str| unquoted(cell).len() < cell.len();
        let are_numbers =
            self.rows().nth(1).is_some() && self.rows().take(SAMPLE).all(has_thousands);
        if are_numbers || cells.iter().any(|cell| has_blank(cell) && !is_quoted(cell)) {
            return false;
        }
        if !matches!(self.separator, Some(',' | ';')) {
            return cells.iter().all(is_quoted) || cells.iter().any(has_blank);
        }
        let width = |row| filled(split(row, self.separator)).take(3).count();
        let widths = Vec::from_iter(self.rows().take(SAMPLE).map(width).filter(|&width| width > 0));
        let all_differ = HashSet::<_>::from_iter(&cells).len() == cells.len();
        widths.len() == 1
            || widths.iter().all(|&width| width == 1)
            || cells.iter().any(is_quoted)
            || (widths.contains(&3) && all_differ)
    }
}

/// Whether a row is one number, such as `1,234,567`.
fn has_thousands(row: &str) -> bool {
    row.split(',').enumerate().all(|(place, group)| {
        (group.len() == 3 || (place == 0 && group.len() < 3)) && group.parse::<u16>().is_ok()
    })
}

/// Whether a row begins as a comment does, with `#` or `##` as a word: `# my deck`, but not `#1`.
fn is_marked(row: &str) -> bool {
    let after = row.trim_start_matches('"').strip_prefix('#');
    after.is_some_and(|after| after.trim_start_matches('#').chars().next().is_none_or(is_blank))
}

fn filled<'a>(pieces: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    pieces.map(|piece| piece.trim_matches(is_blank)).filter(|piece| !piece.is_empty())
}

/// A row's cells. Quotes protect a separator only in a cell that begins with one, unlike `12"`.
fn split(row: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let (mut first, mut is_in_quotes) = (None, false);
    row.split(move |c| {
        let is_end = !is_in_quotes && Some(c) == separator;
        first = if is_end { None } else { first.or((!is_blank(c)).then_some(c)) };
        is_in_quotes ^= c == '"' && first == Some('"');
        is_end
    })
}

/// A cell without its double quotes, if it has them. Between them, `""` stands for one.
pub(super) fn unquoted(cell: &str) -> Cow<'_, str> {
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let inside = inside.filter(|inside| !inside.replace("\"\"", "").contains('"'));
    inside.map_or(cell.into(), |inside| inside.replace("\"\"", "\"").into())
}
