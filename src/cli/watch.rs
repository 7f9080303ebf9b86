//! The thread that watches a computation by the clock: it shows progress, saves checkpoints,
//! and answers interrupts. The workers never wait for it, nor it for them.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::output::note;
use super::progress::{Display, Pace};
use super::signals::Interrupts;
use crate::job::locked;

const TICK: Duration = Duration::from_millis(100);
/// Half of the promised minute, which leaves the other half for a slow disk.
const SAVE_EVERY: Duration = Duration::from_secs(30);

/// How to save a checkpoint.
pub(super) struct Saver<'a> {
    pub(super) save: &'a (dyn Fn() -> crate::error::Result<()> + Sync),
    /// What to say after saving for an interrupt.
    pub(super) farewell: Option<String>,
}

/// Where a computation says how far it is.
#[derive(Default)]
pub(super) struct Gauge(Mutex<Pace>);

impl Gauge {
    pub(super) fn report(&self, done: f64) {
        let mut pace = locked(&self.0);
        pace.at_start.get_or_insert(done);
        pace.done = pace.done.max(done);
    }

    pub(super) fn expect(&self, seconds: f64) {
        locked(&self.0).expected = Some(seconds);
    }
}

/// Runs `work` under watch.
pub(super) fn watched<T>(
    display: Display,
    saver: Option<Saver<'_>>,
    work: impl FnOnce(&Gauge) -> T,
) -> anyhow::Result<T> {
    let gauge = &Gauge::default();
    if matches!(display, Display::Nothing) && saver.is_none() {
        return Ok(work(gauge));
    }
    let saving =
        saver.map(|saver| Interrupts::catch().map(|caught| (saver, caught))).transpose()?;
    let is_needed = saving.is_some();
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel();
        let watch = move || watch(gauge, display, saving, &ended);
        let spawned = thread::Builder::new().spawn_scoped(scope, watch);
        if is_needed {
            spawned.context("cannot start the thread that saves the checkpoint")?;
        }
        Ok(work(gauge))
    })
}

fn watch(
    gauge: &Gauge,
    mut display: Display,
    saving: Option<(Saver<'_>, Interrupts)>,
    ended: &Receiver<()>,
) {
    let (began, mut next_save) = (Instant::now(), SAVE_EVERY);
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
        && !saving.as_ref().is_some_and(|(_, interrupts)| interrupts.is_caught())
    {
        let pace = *locked(&gauge.0);
        display.update(pace, began.elapsed());
        if let Some((saver, _)) = saving.as_ref().filter(|_| began.elapsed() >= next_save) {
            next_save = began.elapsed() + SAVE_EVERY;
            saver.try_save();
        }
    }
    display.clear();
    if let Some((saver, interrupts)) = saving {
        if interrupts.is_caught() && saver.try_save() {
            saver.farewell.into_iter().for_each(note);
        }
        interrupts.release();
    }
}

impl Saver<'_> {
    /// A failed save leaves the last one in place, and is no reason to drop the work in memory.
    pub(super) fn try_save(&self) -> bool {
        let warn = |error| note(format_args!("warning: {:#}", anyhow::Error::new(error)));
        (self.save)().map_err(warn).is_ok()
    }
}
