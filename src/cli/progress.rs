//! Shows how far a computation is: a bar on a terminal, and otherwise a line now and then.

use std::io::{self, Write};
use std::time::Duration;

use super::output::note;
use crate::Pace;

/// A run shorter than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(700);
/// The columns of the bar itself, without the percentage and the time left.
const BAR_WIDTH: usize = 28;
/// The bar and its text are padded or cut to this many columns, so that they fit a terminal of 60.
const LINE_WIDTH: usize = 59;
/// The least wait between progress lines, in seconds.
const SHORTEST_SILENCE: f64 = 30.0;
/// The wait between progress lines doubles up to this many seconds, so a log of weeks stays short.
const LONGEST_SILENCE: f64 = 3600.0;

pub(super) enum Display {
    Nothing,
    /// A bar that is redrawn in place, for a terminal.
    Bar {
        is_drawn: bool,
    },
    /// A line now and then, for a log. `last` is the time of the last line, in seconds from the start.
    Lines {
        last: Option<f64>,
    },
}

impl Display {
    pub(super) fn update(&mut self, pace: Pace, elapsed: Duration) {
        match self {
            Self::Bar { is_drawn } if elapsed >= BAR_DELAY => {
                let filled = "█".repeat((pace.done() * BAR_WIDTH as f64) as usize);
                let percent = 100.0 * pace.done();
                let left = time_left(pace, elapsed.as_secs_f64());
                draw(&format!("{filled:░<BAR_WIDTH$} {percent:>3.0}%, {left}"));
                *is_drawn = true;
            }
            Self::Lines { last } => {
                if let Some(line) = line(last, pace, elapsed.as_secs_f64()) {
                    note(line);
                }
            }
            _ => {}
        }
    }

    /// Erases the bar, so that a message can be printed. The next update draws it again.
    pub(super) fn erase(&mut self) {
        if let Self::Bar { is_drawn: is_drawn @ true } = self {
            *is_drawn = false;
            draw("");
        }
    }

    /// Starts over, for a new stage whose progress begins at 0.
    pub(super) fn restart(&mut self) {
        self.erase();
        if let Self::Lines { last } = self {
            *last = None;
        }
    }
}

/// Draws the bar's line. The crate indicatif is not used, because it calls `powf`. Every start of a
/// program would then load the system's mathematics library, and `jimmy judge` would take a tenth longer
/// on a short input.
fn draw(line: &str) {
    _ = io::stderr().write_all(format!("\r{line:LINE_WIDTH$.LINE_WIDTH$}\r").as_bytes());
}

fn time_left(pace: Pace, elapsed: f64) -> String {
    match pace.seconds_left(elapsed) {
        Some(left) => format!("about {} left", duration(left)),
        None => format!("{} so far", duration(elapsed)),
    }
}

/// The progress line to print now, if one is due. The first line announces a long run.
fn line(last: &mut Option<f64>, pace: Pace, elapsed: f64) -> Option<String> {
    let total = pace.seconds_left(elapsed).map(|left| elapsed + left);
    let line = match (*last, total) {
        (None, Some(total)) if pace.is_long(elapsed) => {
            format!("this is expected to take about {}", duration(total))
        }
        _ => {
            // The waits double: after a line at 60 seconds, the next ones come at 120, 240 and so on. If
            // no line has been printed yet, the first is due at 60 seconds.
            let since = last.unwrap_or(SHORTEST_SILENCE);
            let wait = since.clamp(SHORTEST_SILENCE, LONGEST_SILENCE);
            if elapsed < since + wait {
                return None;
            }
            format!("{:.1}% done, {}", 100.0 * pace.done(), time_left(pace, elapsed))
        }
    };
    *last = Some(elapsed);
    Some(line)
}

/// A time with about two significant digits, such as `1.7 minutes`. The unit is the largest of which
/// there are more than 1.05, so that the text is never `1.0 minutes`.
pub fn duration(seconds: f64) -> String {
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

    /// The log of a steady run, with the second of each line.
    fn log(seconds: u32, at_start: f64, expected: Option<f64>) -> Vec<(u32, String)> {
        let mut last = None;
        let mut pace = Pace::default();
        if let Some(expected) = expected {
            pace.expect(expected);
        }
        let at = |second: u32| {
            pace.report(at_start + (1.0 - at_start) * f64::from(second) / f64::from(seconds));
            Some((second, line(&mut last, pace, second.into())?))
        };
        (0..seconds).filter_map(at).collect()
    }

    #[test]
    fn a_long_run_says_so_and_then_reports_ever_less_often() {
        assert_eq!(log(50, 0.0, Some(50.0)), []);
        assert_eq!(log(50, 0.9, None), []);
        let expected = [
            (0, "this is expected to take about 1.7 minutes"),
            (30, "65.0% done, about 1.2 minutes left"),
            (60, "80.0% done, about 40 seconds left"),
        ];
        assert_eq!(log(100, 0.5, Some(100.0)), expected.map(|(at, line)| (at, line.to_owned())));
        let day = log(86_400, 0.0, None);
        assert_eq!(day[0], (5, "this is expected to take about 24 hours".to_owned()));
        assert!(day.len() < 40 && day.is_sorted_by(|a, b| b.0 - a.0 <= 3600));
    }
}
