//! The flags of a long computation, and its progress bar.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::number;
use crate::job::Run;
use crate::simd::Backend;

/// A run shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1_000_000;

// How a long computation uses the machine.
#[derive(clap::Args, Debug, Default)]
pub struct Work {
    /// Threads to use, 1 to 1024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number::within(1..=1024))]
    threads: Option<u64>,

    /// Instructions to use: portable, avx2 or avx512 [default: the widest that this CPU has]
    #[arg(long, value_name = "NAME", env = "JIMMY_BACKEND", hide_env_values = true)]
    backend: Option<Backend>,

    /// Show no progress bar or summary on stderr
    #[arg(long, short)]
    pub quiet: bool,
}

impl Work {
    /// Runs `job` on the chosen threads, with a progress bar if it is long and watched.
    pub fn run<T>(&self, job: impl FnOnce(Run<'_>) -> T) -> anyhow::Result<T> {
        if let Some(threads) = self.threads {
            static STARTED: OnceLock<()> = OnceLock::new();
            if STARTED.set(()).is_ok() {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize);
                pool.build_global().with_context(|| format!("cannot start {threads} threads"))?;
            }
        }
        let run = Run::default().with_backend(self.backend.unwrap_or_default());
        if self.quiet || !io::stderr().is_terminal() {
            return Ok(job(run));
        }
        let done = &AtomicU64::new(0);
        thread::scope(|scope| {
            let (_running, ended) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || show_progress(done, &ended))?;
            Ok(job(run.with_progress(&|fraction| {
                done.fetch_max((fraction * BAR_STEPS as f64) as u64, Relaxed);
            })))
        })
    }

    /// Like [`run`](Self::run), for a job that prints as it goes: a bar would
    /// garble its lines if they go to the terminal too.
    pub fn run_printing<T>(&self, job: impl FnOnce(Run<'_>) -> T) -> anyhow::Result<T> {
        Self { quiet: self.quiet || io::stdout().is_terminal(), ..*self }.run(job)
    }
}

/// Draws by the clock, as a huge job may be hours from its first step, until `ended` hangs up.
fn show_progress(done: &AtomicU64, ended: &Receiver<()>) {
    let (began, mut bar, mut wait) = (Instant::now(), None, PATIENCE);
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        bar.get_or_insert_with(|| new_bar(began)).set_position(done.load(Relaxed));
        wait = REDRAW;
    }
    bar.inspect(ProgressBar::finish_and_clear);
}

/// The time left is projected from the whole run so far, not from its last seconds.
fn new_bar(began: Instant) -> ProgressBar {
    let time_left = move |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        let (done, left) = (state.pos(), BAR_STEPS.saturating_sub(state.pos()));
        _ = match done {
            0 => write!(text, "{} so far", HumanDuration(began.elapsed())),
            _ => {
                let time = began.elapsed().mul_f64(left as f64 / done as f64);
                write!(text, "{} left", HumanDuration(time))
            }
        };
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {time_left} ");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style.with_key("time_left", time_left))
}
