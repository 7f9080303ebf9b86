//! Cuts a deck's text into names: words, lines or a spreadsheet's cells.
//!
//! `AS 2S 3S` and `AS,2S,3S` are both three cards, but `1,000 2,000` is two words or three cells.
//! Where the text could be meant in two ways, it is cut into words, and a [`Doubt`] says so.

use std::borrow::Cow;
use std::collections::HashSet;

use super::cells::{filled_cells, for_each_row};
use crate::error::Result;
use crate::text::{is_blank, spreadsheet_error};

/// The text's layout is guessed from a sample at its start. The sample has at most this many rows, and
/// at most this many cells.
const SAMPLE_LEN: usize = 1000;
/// The sample has at most this many bytes, which matters if a whole large deck is one row.
const SAMPLE_BYTES: usize = 1 << 20;

/// The usual headings of a column of cards, in lower case.
const HEADINGS: [&str; 16] = [
    "card", "cards", "deck", "id", "index", "item", "items", "label", "name", "names", "number",
    "position", "rank", "suit", "title", "value",
];
/// Cards that are words although the rest of their deck may be numbers, in lower case.
const CARD_WORDS: [&str; 11] =
    ["a", "ace", "j", "jack", "joker", "k", "king", "q", "queen", "t", "ten"];

/// What separates the names in a deck's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// White space, unless the text is plainly a spreadsheet's cells, as `AS,2S,3S,4S` is.
    #[default]
    Guess,
    /// White space, if that gives exactly this many names. Otherwise as for [`Guess`](Self::Guess).
    Expecting(u64),
    /// Line ends, so a name may hold spaces and commas.
    Lines,
    /// Line ends, and one separator: a tab if the text has tabs, or else a semicolon, or else a comma.
    /// A cell may be in double quotes.
    Cells,
}

/// A way in which [`Names::read`](super::Names::read) may have misread its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// Lines such as `Ace of Spades` were cut into words. [`Layout::Lines`] keeps them whole.
    Spaces,
    /// The text was cut into words, but may be meant as [`Layout::Cells`].
    Cells,
    /// The first line was taken as cards, but looks like a header, such as `Name`.
    Header,
    /// The text has a block of Markdown code, and lines outside the block were taken as cards too.
    OutsideFence,
    /// This card's name begins with a backtick, and may be Markdown.
    Backtick(u64),
    /// This card's name begins with `#`, and may be meant as a comment.
    Hash(u64),
    /// This card's name is a spreadsheet's error, such as `#N/A`.
    SpreadsheetError(u64),
}

/// A callback that is given each name of a deck in turn.
pub(super) type AddName<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

/// A deck's text, with what has been guessed about it.
pub(super) struct DeckText<'a> {
    text: &'a str,
    /// Whether a line that begins with `#` and a space is a comment, and not cards.
    has_comments: bool,
    /// What would end a cell, if the text were a spreadsheet.
    separator: Option<char>,
}

impl<'a> DeckText<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self> {
        // Excel may name the separator on the first line. That line is dropped, since the rows below
        // show the separator too.
        let mut declarations = ["sep=,", "sep=;", "sep=\t"].into_iter();
        let text = declarations.find_map(|line| text.strip_prefix(line)).unwrap_or(text);
        let mut deck = Self { text, has_comments: false, separator: None };

        // A `#` on a line of its own is a card, unless the text also has a comment with words in
        // it. If every line looks like a comment, as in the one-line text `# a b c`, then skipping
        // comments would leave no card. So those lines are read as cards.
        let is_comment = |row| begins_like_comment(row) && row.contains(char::is_alphanumeric);
        deck.has_comments = text.contains('#')
            && deck.rows().any(is_comment)
            && !deck.rows().all(begins_like_comment);

        for separator in ['\t', ';', ','] {
            let mut splits_a_row = false;
            for_each_row(&mut deck.sample_rows(), separator, &mut |row| {
                splits_a_row |= row.len() > 1;
                Ok(())
            })?;
            if splits_a_row {
                deck.separator = Some(separator);
                break;
            }
        }
        Ok(deck)
    }

    /// Gives each name to `add`, and returns the doubts about the text's layout.
    pub(super) fn cut(&self, layout: Layout, add: AddName<'_>) -> Result<Vec<Doubt>> {
        let splitting = match layout {
            Layout::Lines => Splitting::Lines,
            Layout::Guess | Layout::Expecting(_) if !self.is_spreadsheet()? => Splitting::Words,
            _ => Splitting::Cells,
        };
        self.split(&mut self.rows(), splitting, add)?;

        let mut doubts = Vec::new();
        if splitting == Splitting::Words {
            doubts.extend(self.doubts_about_words());
        }
        if self.has_header(splitting)? {
            doubts.push(Doubt::Header);
        }
        if self.has_rows_outside_fences() {
            doubts.push(Doubt::OutsideFence);
        }
        Ok(doubts)
    }

    /// The lines that are not empty and not comments, without the blanks around them.
    fn rows_and_fences(&self) -> impl Iterator<Item = &'a str> {
        let lines = self.text.split(['\r', '\n']).map(|line| line.trim_matches(is_blank));
        lines.filter(|line| !(line.is_empty() || self.has_comments && begins_like_comment(line)))
    }

    /// The lines that hold names.
    fn rows(&self) -> impl Iterator<Item = &'a str> {
        self.rows_and_fences().filter(|row| !is_fence(row))
    }

    /// The rows that guesses look at. The last row is cut short if it exceeds [`SAMPLE_BYTES`].
    fn sample_rows(&self) -> impl Iterator<Item = &'a str> {
        let mut bytes_left = SAMPLE_BYTES;
        self.rows().take(SAMPLE_LEN).map_while(move |row| {
            let start = (0..=bytes_left.min(row.len())).rev().find_map(|end| row.get(..end))?;
            bytes_left -= start.len();
            (!start.is_empty()).then_some(start)
        })
    }

    /// The separator to give the CSV reader. A text with no separator is a single column, so it gets
    /// a tab, which names rarely hold.
    fn separator_or_tab(&self) -> char {
        self.separator.unwrap_or('\t')
    }

    /// Gives each name of the `rows` to `add`.
    fn split(
        &self,
        rows: &mut dyn Iterator<Item = &str>,
        splitting: Splitting,
        add: AddName<'_>,
    ) -> Result<()> {
        match splitting {
            Splitting::Words => rows.flat_map(words).try_for_each(add),
            Splitting::Cells => for_each_row(rows, self.separator_or_tab(), &mut |row| {
                filled_cells(row).try_for_each(&mut *add)
            }),
            Splitting::Lines => {
                for row in rows {
                    // A spreadsheet pads a row with empty cells.
                    let name = unquoted(row.trim_end_matches([',', ';']).trim_matches(is_blank));
                    if !name.is_empty() {
                        add(&name)?;
                    }
                }
                Ok(())
            }
        }
    }

    /// Whether the text is plainly a spreadsheet's cells, as `AS,2S,3S` is. `1,000 2,000` is not, and
    /// nor are lines such as `Doe,Jane`, since their commas may be parts of names.
    fn is_spreadsheet(&self) -> Result<bool> {
        let mut cells = Vec::new();
        let mut row_widths = Vec::new();
        for_each_row(&mut self.sample_rows(), self.separator_or_tab(), &mut |row| {
            cells.extend(filled_cells(row).take(SAMPLE_LEN - cells.len()).map(String::from));
            row_widths.push(filled_cells(row).count());
            Ok(())
        })?;
        row_widths.retain(|&width| width > 0);

        let sample = self.sample_rows().collect::<Vec<_>>().join("\n");
        let has_quotes = sample.contains('"');
        let was_quoted = |cell: &String| {
            has_quotes && sample.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
        };
        let has_blank = |cell: &String| cell.contains(is_blank);

        let are_numbers = row_widths.len() > 1 && self.sample_rows().all(is_number_with_commas);
        if are_numbers || cells.iter().any(|cell| has_blank(cell) && !was_quoted(cell)) {
            return Ok(false);
        }
        if !matches!(self.separator, Some(',' | ';')) {
            // Tabs are white space, so words and cells differ only in their quotes.
            return Ok(cells.iter().all(was_quoted) || cells.iter().any(has_blank));
        }
        let is_one_row = row_widths.len() == 1;
        let is_one_column = row_widths.iter().all(|&width| width == 1);
        // Rows of three or more cells are a table of names only if no cell repeats. So the lines `1,2,3`
        // and `1,3,2` are taken as two names that hold commas.
        let is_table_of_names = row_widths.iter().any(|&width| width > 2)
            && HashSet::<_>::from_iter(&cells).len() == cells.len();
        Ok(is_one_row || is_one_column || is_table_of_names || cells.iter().any(was_quoted))
    }

    /// The other layouts that a text which was cut into words may be meant to have.
    fn doubts_about_words(&self) -> Vec<Doubt> {
        let has_several_words = |text: &str| words(text).nth(1).is_some();
        let mut doubts = Vec::new();
        if self.separator == Some('\t') {
            if self.rows().flat_map(|row| row.split('\t')).any(has_several_words) {
                doubts.push(Doubt::Cells);
            }
            return doubts;
        }
        if self.separator.is_some() {
            doubts.push(Doubt::Cells);
        }
        if self.rows().nth(1).is_some() && self.rows().any(has_several_words) {
            doubts.push(Doubt::Spaces);
        }
        doubts
    }

    /// Whether the first row looks like a header.
    fn has_header(&self, splitting: Splitting) -> Result<bool> {
        let names_in = |rows: &mut dyn Iterator<Item = &str>| -> Result<Vec<String>> {
            let mut names = Vec::new();
            self.split(rows, splitting, &mut |name| {
                if names.len() < SAMPLE_LEN {
                    names.push(name.to_lowercase());
                }
                Ok(())
            })?;
            Ok(names)
        };
        let first_row = names_in(&mut self.sample_rows().take(1))?;
        let later_rows = names_in(&mut self.sample_rows().skip(1))?;
        Ok(is_header(&first_row, &later_rows))
    }

    /// Whether the text has a block of Markdown code, and also names before or after that block.
    fn has_rows_outside_fences(&self) -> bool {
        if !self.text.contains("```") && !self.text.contains("~~~") {
            return false;
        }
        let mut fences = 0;
        let mut has_row_outside = false;
        for row in self.rows_and_fences() {
            if is_fence(row) {
                fences += 1;
            } else if fences % 2 == 0 {
                has_row_outside = true;
            }
        }
        fences > 0 && has_row_outside
    }
}

/// A [`Layout`], once any guess has been made.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Splitting {
    Words,
    Lines,
    Cells,
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// Whether the names of the first row look like a header for the later names. All are in lower case.
///
/// A header is never skipped, since any word can be a card. It is only pointed out.
fn is_header(first_row: &[String], later: &[String]) -> bool {
    if first_row.is_empty() || later.is_empty() {
        return false;
    }
    // A word such as `card` marks a header only if no later name looks like a heading too. So
    // `Card name` is no header above `Card one` and `Card two`.
    let names_heading = |name: &String| {
        let mut words = name.split(|c: char| !c.is_alphanumeric());
        name.ends_with(':') || words.any(|word| HEADINGS.contains(&word))
    };
    if first_row.iter().any(names_heading) && !later.iter().any(names_heading) {
        return true;
    }
    // In any language, words above numbers are a header. So are longer words above short codes such
    // as `AS` and `10H`.
    let is_word = |name: &String| {
        name.starts_with(char::is_alphabetic)
            && !name.contains(char::is_numeric)
            && !CARD_WORDS.contains(&name.as_str())
    };
    let is_number = |name: &String| name.chars().all(char::is_numeric);
    let is_code = |name: &String| name.chars().count() <= 3;
    let are_codes = later.iter().all(is_code)
        && later.iter().any(|name| name.contains(char::is_numeric))
        && !first_row.iter().any(is_code);
    first_row.iter().all(is_word) && (later.iter().all(is_number) || are_codes)
}

/// The doubts about single cards: the first name that begins with `#` or with a backtick.
pub(super) fn doubts_about_names<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    // `#1` is surely a card, and so is `#red` if every name of the deck begins with `#`.
    let may_be_comment =
        |name: &str| name.strip_prefix('#').is_some_and(|rest| !rest.starts_with(char::is_numeric));
    if let Some((card, name)) = (1..).zip(names.clone()).find(|(_, name)| may_be_comment(name)) {
        if spreadsheet_error(name.as_bytes()).is_some() {
            doubts.push(Doubt::SpreadsheetError(card));
        } else if names.clone().any(|name| !name.starts_with('#')) {
            doubts.push(Doubt::Hash(card));
        }
    }
    let may_be_markdown = |name: &str| name.starts_with('`') && name.len() > 1;
    if let Some((card, _)) = (1..).zip(names).find(|(_, name)| may_be_markdown(name)) {
        doubts.push(Doubt::Backtick(card));
    }
    doubts
}

/// Whether a row is one number, such as `1,234,567`.
fn is_number_with_commas(row: &str) -> bool {
    row.split(',').enumerate().all(|(index, group)| {
        (group.len() == 3 || (index == 0 && group.len() < 3)) && group.parse::<u16>().is_ok()
    })
}

/// Whether a row begins with `#` or `##` as a word of its own: `# my deck` does, and `#1` does not.
fn begins_like_comment(row: &str) -> bool {
    let after = row.trim_start_matches('"').strip_prefix('#');
    after.is_some_and(|after| after.trim_start_matches('#').chars().next().is_none_or(is_blank))
}

/// Whether a row opens or closes a block of Markdown code: three or more backticks or tildes, and
/// perhaps a language, such as `csv`.
fn is_fence(row: &str) -> bool {
    (row.starts_with("```") || row.starts_with("~~~"))
        && row.trim_start_matches(['`', '~']).trim_start().chars().all(char::is_alphanumeric)
}

/// A line without the double quotes around it, if it has them. Between them, `""` stands for one.
fn unquoted(line: &str) -> Cow<'_, str> {
    let inside = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inside {
        Some(inside) if !inside.replace("\"\"", "").contains('"') => {
            inside.replace("\"\"", "\"").into()
        }
        _ => line.into(),
    }
}
