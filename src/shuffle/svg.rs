//! A picture of a deck's shuffles, with a row for each step. Each card keeps its own colour.

use super::names::Names;
use super::perfect::Shuffle;
use super::routine::Routine;
use crate::error::{Error, Result};
use crate::text::{counted, escaped};

/// The most cards in a picture. A wider one would be megabytes of cards that are too small to read.
const MOST_CARDS: u64 = 256;
/// The most shuffles in a picture, which has a row for each.
const MOST_SHUFFLES: u64 = 256;

// The sizes below are in pixels. A *slot* is the room for one card and the gap after it.
const SLOT_HEIGHT: u64 = 30;
/// The gap between two cards of a row. The gap between rows is twice as large.
const GAP: u64 = 2;
/// A slot is wider than its label by this much.
const LABEL_PADDING: u64 = 7;
/// The room for a label of two digits, which a shorter label gets too.
const LEAST_LABEL_WIDTH: u64 = 14;
/// The margin that holds the numbers of the steps.
const LEFT_MARGIN: u64 = 44;
/// The margin that holds the caption.
const TOP_MARGIN: u64 = 38;
/// The right and bottom margins, and the caption's indent.
const MARGIN: u64 = 12;
/// The width that the caption needs.
const LEAST_WIDTH: u64 = 440;
/// How far below the middle of a card its label's baseline lies, which centres a 12-pixel font.
const BASELINE_DROP: u64 = 4;
/// The gap between a step's number and its row.
const STEP_GAP: u64 = 8;

/// The hue of the bottom card, in degrees of the colour wheel: violet. The top card's is 0, or red.
const LAST_HUE: u64 = 290;

impl Shuffle {
    /// An SVG picture of the unshuffled deck, and of the deck after each of `times` shuffles. If
    /// `times` is `None`, the picture goes on until the deck is restored. It is an error if there are more
    /// than 256 cards or 256 shuffles.
    pub fn svg(self, times: Option<i128>) -> Result<String> {
        Routine::from(self).svg(times, None)
    }
}

impl Routine {
    /// An SVG picture with a row for each whole sequence, from 0 to `times` or until the deck is
    /// restored. The cards show their `names`, if given. It is an error if there are more than 256 cards or
    /// 256 sequences.
    ///
    /// ```
    /// # use jimmy::shuffle::{Move, Names, Routine};
    /// let names = Names::new(["ace", "king", "queen"])?;
    /// let picture = Routine::new(3, [Move::Cut(1)])?.svg(None, Some(&names))?;
    /// assert!(picture.contains(">queen</text>"));
    /// # Ok::<(), jimmy::Error>(())
    /// ```
    pub fn svg(&self, times: Option<i128>, names: Option<&Names>) -> Result<String> {
        Error::check_range("the number of cards to draw", self.cards, 1..=MOST_CARDS)?;
        self.check_names(names)?;
        let last = self.last_step(times)?;
        let shuffles = u64::try_from(last.unsigned_abs()).unwrap_or(u64::MAX);
        Error::check_range("the number of shuffles to draw", shuffles, 0..=MOST_SHUFFLES)?;

        let labels: Vec<String> = match names {
            Some(names) => names.iter().map(escaped).collect(),
            None => (1..=self.cards).map(|card| card.to_string()).collect(),
        };
        let widest_label = labels.iter().map(|label| label_width(label)).max().unwrap_or(0);
        let slot_width = widest_label.max(LEAST_LABEL_WIDTH) + LABEL_PADDING;
        let width = (LEFT_MARGIN + self.cards * slot_width + MARGIN).max(LEAST_WIDTH);
        let height = TOP_MARGIN + (shuffles + 1) * SLOT_HEIGHT + MARGIN;
        let caption = self.caption()?;
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" text-anchor="middle">"#
            ),
            format!("<title>{caption}</title>"),
            format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
            format!(
                r#"<text x="{MARGIN}" y="24" font-size="14" text-anchor="start">{caption}</text>"#
            ),
        ];
        let card_width = slot_width - GAP;
        let card_height = SLOT_HEIGHT - 2 * GAP;
        for (step, deck) in self.steps(Some(last))? {
            let y = TOP_MARGIN + step.unsigned_abs() as u64 * SLOT_HEIGHT;
            let baseline = y + card_height / 2 + BASELINE_DROP;
            lines.push(format!(
                r#"<text x="{}" y="{baseline}" fill="dimgray" text-anchor="end">{step}</text>"#,
                LEFT_MARGIN - STEP_GAP
            ));
            for (x, card) in (LEFT_MARGIN..).step_by(slot_width as usize).zip(deck) {
                let colour = self.colour(card);
                let middle = x + card_width / 2;
                let label = as_xml(&labels[card as usize - 1]);
                lines.push(format!(
                    r#"<rect x="{x}" y="{y}" width="{card_width}" height="{card_height}" rx="3" fill="{colour}"/><text x="{middle}" y="{baseline}">{label}</text>"#
                ));
            }
        }
        Ok(lines.join("\n") + "\n</svg>\n")
    }

    fn caption(&self) -> Result<String> {
        let order = self.order()?;
        let plural = if order.to_i128() == Some(1) { "" } else { "s" };
        let what = match self.moves[..] {
            [only_move] => only_move.label(plural),
            _ => format!("round{plural} of {}", counted(self.moves.len() as u64, "shuffle")),
        };
        Ok(format!("{}, top at the left: restored by {order} {what}", counted(self.cards, "card")))
    }

    /// A card's colour, from red at the top to violet at the bottom. It is light, so that a black
    /// label stays legible.
    fn colour(&self, card: u64) -> String {
        let degrees = (card - 1) * LAST_HUE / (self.cards - 1).max(1);
        // Red, green and blue peak at 0, 120 and 240 degrees of the colour wheel. A channel is 250
        // within 60 degrees of its peak, and falls to 130 at 120 degrees from it.
        let channel = |peak: u64| {
            let distance = degrees.abs_diff(peak).min(360 - degrees.abs_diff(peak));
            250 - 2 * (distance.clamp(60, 120) - 60)
        };
        format!("#{:02x}{:02x}{:02x}", channel(0), channel(120), channel(240))
    }
}

/// The most pixels that a label can need. A digit is narrow, and a letter outside ASCII may be square.
fn label_width(label: &str) -> u64 {
    let width = |c| match c {
        '0'..='9' => 7,
        _ if c.is_ascii() => 9,
        _ => 13,
    };
    label.chars().map(width).sum()
}

/// Escapes markup, so that a name stays text. Control characters must be escaped already.
fn as_xml(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
