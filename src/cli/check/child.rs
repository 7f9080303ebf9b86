//! One run of a user's program, within limits of time and output, that leaves no process behind.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::cli::signals::Interrupts;
use crate::text::shell_word;

const POLL: Duration = Duration::from_millis(2);
/// So much of the end of stderr is kept, to show with a crash.
const STDERR_BYTES: usize = 2048;

/// A command line, which no shell sees.
pub struct Program {
    /// The program, and then its arguments.
    pub words: Vec<OsString>,
    /// For each run.
    pub time_limit: Duration,
}

pub(super) enum End {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

pub(super) struct Outcome {
    pub(super) end: End,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

impl Program {
    /// Its input is a file, as on a judge, so it may seek or map it, or never read it.
    pub(super) fn run(&self, input: &str, most_bytes: usize) -> anyhow::Result<Outcome> {
        let (name, arguments) = self.words.split_first().context("no program was given")?;
        let stage = || -> io::Result<_> {
            let mut file = tempfile::tempfile()?;
            file.write_all(input.as_bytes())?;
            file.rewind().map(|()| file)
        };
        let mut command = Command::new(name);
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.stdin(stage().context("cannot write the input to a temporary file")?);
        isolate(&mut command);

        let interrupts = Interrupts::catch()?;
        let started =
            command.spawn().with_context(|| format!("cannot start {}", shell_word(name.as_ref())));
        let outcome = started.and_then(|child| Ok(self.watch(child, most_bytes, &interrupts)?));
        interrupts.release();
        outcome
    }

    fn watch(
        &self,
        mut child: Child,
        most_bytes: usize,
        interrupts: &Interrupts,
    ) -> io::Result<Outcome> {
        let (began, stdout, stderr) = (Instant::now(), child.stdout.take(), child.stderr.take());
        let stdout = thread::Builder::new().spawn(move || {
            let (mut bytes, mut pipe) =
                (Vec::new(), stdout.map(|pipe| pipe.take(most_bytes as u64)));
            _ = pipe.as_mut().map(|pipe| pipe.read_to_end(&mut bytes));
            // The pipe stays open, so that too much output is not taken for a crash.
            (bytes, pipe)
        });
        let stderr = thread::Builder::new().spawn(move || stderr.map(tail).unwrap_or_default());
        let (mut stdout, mut printed) = (stdout.map(Some), None);
        let end = loop {
            let Ok(reader) = &mut stdout else { break End::OutOfTime };
            printed = printed.or(reader
                .take_if(|reader| reader.is_finished())
                .and_then(|reader| reader.join().ok()));
            if printed.as_ref().is_some_and(|(bytes, _)| bytes.len() == most_bytes) {
                break End::TooMuchOutput;
            } else if let Ok(Some(status)) = child.try_wait() {
                break End::Exited(status);
            } else if began.elapsed() > self.time_limit || interrupts.is_caught() {
                break End::OutOfTime;
            }
            thread::sleep(POLL);
        };
        end_all(&mut child);
        let (bytes, _) =
            printed.or(stdout?.and_then(|reader| reader.join().ok())).unwrap_or_default();
        let end = if bytes.len() == most_bytes { End::TooMuchOutput } else { end };
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Outcome { end, stdout: text(&bytes), stderr: text(&stderr?.join().unwrap_or_default()) })
    }
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while pipe.by_ref().take(1 << 16).read_to_end(&mut bytes).is_ok_and(|count| count > 0) {
        bytes.drain(..bytes.len().saturating_sub(STDERR_BYTES));
    }
    bytes
}

/// Gives the program a process group of its own, and on Linux makes its orphans our children.
#[cfg(unix)]
fn isolate(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

#[cfg(not(unix))]
fn isolate(_command: &mut Command) {}

fn end_all(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    _ = child.kill();
    _ = child.wait();
    #[cfg(target_os = "linux")]
    end_orphans();
}

/// Those that left the group. Each that ends may leave more.
#[cfg(target_os = "linux")]
fn end_orphans() {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
    let is_ours = |pid: &Pid| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", pid.as_raw_nonzero()));
        status.is_ok_and(|status| status.contains(&format!("\nPPid:\t{}\n", std::process::id())))
    };
    // That fails once we have no child at all, which is the usual case.
    while rustix::process::wait(WaitOptions::NOHANG).is_ok() {
        let Ok(processes) = std::fs::read_dir("/proc") else { return };
        let pids = processes
            .flatten()
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        for pid in pids.filter(is_ours) {
            if kill_process(pid, Signal::KILL).is_err() {
                return;
            }
            _ = waitpid(Some(pid), WaitOptions::empty());
        }
    }
}
