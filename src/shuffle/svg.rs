//! A picture of a deck's journey: one row a shuffle, each card in its own colour.

use super::perfect::Shuffle;
use crate::error::{Error, Result};
use crate::text::counted;

/// Beyond these a picture is megabytes of cards too small to read.
const MOST_CARDS: u64 = 256;
const MOST_SHUFFLES: u64 = 256;

/// Sizes in pixels. A card's slot includes the gap to the next.
const SLOT_HEIGHT: u64 = 30;
const GAP: u64 = 2;
const LEFT: u64 = 44;
const TOP: u64 = 38;
const EDGE: u64 = 12;
/// Room for the caption.
const LEAST_WIDTH: u64 = 440;

impl Shuffle {
    /// An SVG picture of the deck before and after each of `times` shuffles, or until it
    /// is restored. At most 256 cards and 256 shuffles are drawn.
    pub fn svg(self, times: Option<i128>) -> Result<String> {
        Error::check_range("the number of cards to draw", self.cards, 1..=MOST_CARDS)?;
        let times = times.unwrap_or_else(|| self.order().into());
        let shuffles = u64::try_from(times.unsigned_abs()).unwrap_or(u64::MAX);
        Error::check_range("the number of shuffles to draw", shuffles, 0..=MOST_SHUFFLES)?;

        let slot_width = if self.cards < 100 { 21 } else { 28 };
        let width = (LEFT + self.cards * slot_width + EDGE).max(LEAST_WIDTH);
        let height = TOP + (shuffles + 1) * SLOT_HEIGHT + EDGE;
        let caption = self.caption();
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" text-anchor="middle">"#
            ),
            format!("<title>{caption}</title>"),
            format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
            format!(
                r#"<text x="{EDGE}" y="24" font-size="14" text-anchor="start">{caption}</text>"#
            ),
        ];
        let (card_width, card_height) = (slot_width - GAP, SLOT_HEIGHT - 2 * GAP);
        for row in 0..=shuffles {
            let (step, y) = (i128::from(row) * times.signum(), TOP + row * SLOT_HEIGHT);
            let baseline = y + card_height / 2 + 4;
            lines.push(format!(
                r#"<text x="{}" y="{baseline}" fill="dimgray" text-anchor="end">{step}</text>"#,
                LEFT - 8
            ));
            for (x, card) in (LEFT..).step_by(slot_width as usize).zip(self.deck(step)) {
                let (colour, middle) = (self.colour(card), x + card_width / 2);
                lines.push(format!(
                    r#"<rect x="{x}" y="{y}" width="{card_width}" height="{card_height}" rx="3" fill="{colour}"/><text x="{middle}" y="{baseline}">{card}</text>"#
                ));
            }
        }
        Ok(lines.join("\n") + "\n</svg>\n")
    }

    fn caption(self) -> String {
        let name = if self.fixed_on_top == 1 { "out-shuffle" } else { "in-shuffle" };
        let (cards, shuffles) = (counted(self.cards, "card"), counted(self.order(), name));
        format!("{cards}, top at the left: restored by {shuffles}")
    }

    /// A light hue from red at the top to violet at the bottom, so black numbers stay legible.
    fn colour(self, card: u64) -> String {
        let degrees = (card - 1) * 290 / (self.cards - 1).max(1);
        let channel = |peak: u64| {
            let distance = degrees.abs_diff(peak).min(360 - degrees.abs_diff(peak));
            250 - 2 * (distance.clamp(60, 120) - 60)
        };
        format!("#{:02x}{:02x}{:02x}", channel(0), channel(120), channel(240))
    }
}
