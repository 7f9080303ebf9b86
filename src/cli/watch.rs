//! A thread that watches a computation. Ten times a second it shows the progress and checks for an
//! interrupt. The worker threads only record their progress in [`News`], which the watcher reads.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::output::note;
use super::progress::Display;
use super::signals::Interrupts;
use crate::text::{joined, shell_word};
use crate::{Error, Notice, Pace, Run};

const TICK: Duration = Duration::from_millis(100);
/// `jimmy witness` prints lines such as "the set holds up to 1000" only once it has run this long.
const PATIENCE: Duration = Duration::from_secs(2);

/// What the computation has reported so far, and how that is shown.
struct News {
    display: Display,
    pace: Pace,
    stage_began: Instant,
    /// In `jimmy witness`, a sentence that gives the bound up to which no composite passes all the bases.
    proved: Option<String>,
    /// Whether the checkpoint lacks some work, so that an interrupt must wait for a save.
    is_unsaved: bool,
    /// The checkpoint that holds all the finished work, if one does.
    saved_in: Option<PathBuf>,
}

struct Watcher {
    news: Mutex<News>,
    began: Instant,
    is_quiet: bool,
    interrupts: Option<Interrupts>,
}

/// Runs `work` while showing its progress on `display`. With `interrupts`, a signal stops the work, and
/// ends the process as soon as any checkpoint is saved.
pub(super) fn watched(
    run: Run<'_>,
    display: Display,
    interrupts: Option<Interrupts>,
    work: &mut dyn FnMut(Run<'_>) -> crate::Result<()>,
) -> crate::Result<()> {
    let is_quiet = matches!(display, Display::Nothing);
    if is_quiet && interrupts.is_none() {
        return work(run);
    }
    let began = Instant::now();
    let news = Mutex::new(News {
        display,
        pace: Pace::default(),
        stage_began: began,
        proved: None,
        is_unsaved: false,
        saved_in: None,
    });
    let watcher = &Watcher { news, began, is_quiet, interrupts };
    let report = |done| watcher.news().pace.report(done);
    let hear = |notice: Notice<'_>| watcher.hear(notice);
    let run = if is_quiet { run } else { run.with_progress(&report) };
    let outcome = thread::scope(|scope| {
        // Nothing is sent. `_running` is dropped when the work ends, which ends the thread's loop.
        let (_running, ended) = mpsc::channel::<()>();
        // If the system allows no more threads, the work goes on with no progress shown.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                watcher.tick();
            }
        });
        run.with_notices(&hear).until(|| watcher.is_interrupted(), work)
    });
    watcher.end();
    outcome
}

impl Watcher {
    fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupts.as_ref().is_some_and(Interrupts::is_caught)
    }

    fn tick(&self) {
        if self.is_interrupted() && !self.news().is_unsaved {
            return self.end();
        }
        self.show_progress();
    }

    fn show_progress(&self) {
        let News { display, pace, stage_began, .. } = &mut *self.news();
        display.update(*pace, stage_began.elapsed());
    }

    fn hear(&self, notice: Notice<'_>) {
        match notice {
            Notice::Expected(time) => {
                self.news().pace.expect(time.as_secs_f64());
                // The expected time is shown at once, so that it comes before the note on saving.
                self.show_progress();
            }
            Notice::NextStage => self.restart_progress(),
            Notice::Proved { up_to, failure, .. } => self.report_proof(up_to, failure),
            Notice::Working => self.news().is_unsaved = true,
            Notice::Settled { saved_in, .. } => {
                let mut news = self.news();
                news.is_unsaved = false;
                news.saved_in = saved_in.map(PathBuf::from);
                drop(news);
                self.tick();
            }
            Notice::Saving(path) if !self.is_quiet => self.say(format!(
                "saving progress in {}; if this is interrupted, the same command resumes",
                shell_word(path)
            )),
            Notice::Resuming(path) if !self.is_quiet => {
                self.news().saved_in = Some(path.to_owned());
                self.say(format!("resuming from {}", shell_word(path)));
            }
            Notice::NotSaved(error) => {
                self.say(format!("warning: progress is not being saved: {}", with_causes(error)));
            }
            Notice::NotResumed(error) => {
                self.say(format!("warning: starting from the beginning: {}", with_causes(error)));
            }
            _ => {}
        }
    }

    fn say(&self, message: String) {
        let mut news = self.news();
        news.display.erase();
        note(message);
    }

    fn restart_progress(&self) {
        let mut news = self.news();
        news.display.restart();
        news.pace = Pace::default();
        news.stage_began = Instant::now();
    }

    fn report_proof(&self, up_to: u64, failure: Option<u64>) {
        let proved = match failure {
            Some(n) => format!("the set holds up to {up_to}, and fails at {n} if not before"),
            None => format!("the set holds up to {up_to}"),
        };
        let mut news = self.news();
        if !self.is_quiet
            && self.began.elapsed() > PATIENCE
            && news.proved.as_ref() != Some(&proved)
        {
            news.display.erase();
            note(&proved);
        }
        news.proved = Some(proved);
    }

    /// Erases the bar. After a signal, it also says what has been kept, and ends the process.
    fn end(&self) {
        let mut news = self.news();
        news.display.erase();
        let mut kept = Vec::from_iter(news.proved.clone());
        if let Some(path) = &news.saved_in {
            kept.push(format!("the same command resumes from {}", shell_word(path)));
        }
        if self.is_interrupted() && !self.is_quiet && !kept.is_empty() {
            note(format_args!("interrupted; {}", joined(kept, "; ")));
        }
        if let Some(interrupts) = &self.interrupts {
            interrupts.release();
        }
    }
}

fn with_causes(error: &Error) -> String {
    joined(anyhow::Chain::new(error), ": ")
}
