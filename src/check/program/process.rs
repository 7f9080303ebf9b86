//! One run of the user's program, within limits on its time and its output.
//!
//! The program starts in a process group of its own on Unix, and in a job object on Windows. When
//! the run ends, for any reason, that whole group or job is killed. So a script that starts a
//! helper in the background leaves nothing behind.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::command::Program;
use super::start;
use crate::error::{CheckError, Error, Result};
use crate::run::{Run, locked};

/// How often the limits are checked while the program runs.
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// The longest wait for a pipe to close after a run. A process that escaped the kill may hold the
/// pipe open for ever.
const PIPE_WAIT: Duration = Duration::from_secs(2);
/// The most time that counts between two readings of a [`Stopwatch`].
const LONGEST_TICK: Duration = Duration::from_millis(100);
/// How many of the last bytes of stderr are kept. That holds a message and the long backtrace after it.
const STDERR_BYTES: usize = 1 << 16;

/// The limits at which a run is stopped.
#[derive(Clone, Copy)]
pub(super) struct RunLimits {
    pub(super) time: Duration,
    pub(super) output_bytes: usize,
}

/// How a run ended.
pub(super) enum End {
    /// The program ended by itself, or by a signal that the check did not send.
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

/// What one run did.
pub(super) struct Outcome {
    pub(super) end: End,
    /// The time on the clock.
    pub(super) time: Duration,
    /// The processor time of the program, and of the processes that it waited for.
    pub(super) processor_time: Duration,
    pub(super) stdout: String,
    /// The last [`STDERR_BYTES`] of the program's stderr.
    pub(super) stderr: String,
}

/// Writes a program's input to a temporary file. An online judge also gives a file, so the program
/// may seek in its input, map it, or never read it.
pub(super) fn input_file(input: &[u8]) -> Result<File> {
    let write = || -> io::Result<File> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        Ok(file)
    };
    write().map_err(Error::file("write the input to", &env::temp_dir()))
}

/// Runs the program once. It fails if the program cannot be started or waited for, or if `run` is stopped.
pub(super) fn run(
    program: &Program,
    input: &File,
    limits: RunLimits,
    run: Run<'_>,
) -> Result<Outcome> {
    let (name, arguments) = program.command_line.split_first().ok_or(CheckError::NoProgram)?;
    let cannot_start = |cause| start::cannot_start(name.as_ref(), cause);
    let mut command = Command::new(name);
    command.args(arguments);
    command.stdin(input.try_clone().map_err(cannot_start)?);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(target_os = "linux")]
    let orphans = program.ends_orphans.then(super::orphans::Orphans::adopt);

    let processor_time_before = processor_time_of_children();
    let mut stopwatch = Stopwatch::start();
    let mut group = spawn_in_group(command).map_err(cannot_start)?;
    let watched = watch(&mut *group, limits, &mut stopwatch, run);
    let time = stopwatch.read();
    kill_group(&mut *group);
    #[cfg(target_os = "linux")]
    if let Some(orphans) = orphans {
        orphans.kill();
    }

    run.go_on()?;
    let Watched { exit_status, stdout, stderr } =
        watched.map_err(|cause| CheckError::CannotWait { cause })?;
    let processor_time = match (processor_time_before, processor_time_of_children()) {
        (Some(before), Some(after)) => after.saturating_sub(before),
        _ => time,
    };
    let stdout = stdout.into_bytes();
    let end = match exit_status {
        _ if stdout.len() == limits.output_bytes => End::TooMuchOutput,
        Some(status) => End::Exited(status),
        None => End::OutOfTime,
    };
    let stderr = lossy_text(stderr.into_bytes());
    Ok(Outcome { end, time, processor_time, stdout: lossy_text(stdout), stderr })
}

/// The processor time of all the children of this process that have ended.
#[cfg(unix)]
fn processor_time_of_children() -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    Some(Duration::from_micros(microseconds.try_into().ok()?))
}

/// Windows keeps no such total, so there the time on the clock stands in for it.
#[cfg(not(unix))]
fn processor_time_of_children() -> Option<Duration> {
    None
}

/// Measures the time on the clock, except for pauses of this process, as by Ctrl-Z.
///
/// During such a pause nobody reads the program's output, so the program soon waits too. The stopwatch is
/// read every few milliseconds. A much longer gap between two readings is therefore a pause.
struct Stopwatch {
    last_reading: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    fn start() -> Self {
        Self { last_reading: Instant::now(), elapsed: Duration::ZERO }
    }

    fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.elapsed += LONGEST_TICK.min(now - self.last_reading);
        self.last_reading = now;
        self.elapsed
    }
}

fn spawn_in_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

/// The program's own process, without the rest of its group.
///
/// A run ends when this process ends. process-wrap's waits would also wait for the rest of the
/// group, so a helper in the background would turn a right program into a timeout.
fn leader(group: &mut dyn ChildWrapper) -> &mut dyn ChildWrapper {
    group.inner_mut()
}

fn kill_group(group: &mut dyn ChildWrapper) {
    // These calls fail if the processes have ended already.
    _ = group.start_kill();
    // The program itself may have moved to another group.
    _ = leader(group).start_kill();
    _ = leader(group).wait();
}

/// A run that has ended, or has reached a limit.
struct Watched {
    /// `None` if the program was still running.
    exit_status: Option<ExitStatus>,
    stdout: Capture,
    stderr: Capture,
}

/// Reads the program's output until the program ends, it reaches a limit, or `run` is stopped.
fn watch(
    group: &mut dyn ChildWrapper,
    limits: RunLimits,
    stopwatch: &mut Stopwatch,
    run: Run<'_>,
) -> io::Result<Watched> {
    let stdout = group.stdout().take().ok_or(io::ErrorKind::BrokenPipe)?;
    let stdout = Capture::start(Box::new(stdout), Keep::First(limits.output_bytes))?;
    let stderr = group.stderr().take().ok_or(io::ErrorKind::BrokenPipe)?;
    let stderr = Capture::start(Box::new(stderr), Keep::Last(STDERR_BYTES))?;

    let mut pause = POLL_INTERVAL / 64;
    let exit_status = loop {
        if let Some(status) = leader(group).try_wait()? {
            break Some(status);
        }
        let has_too_much_output = locked(&stdout.bytes).len() == limits.output_bytes;
        if stopwatch.read() > limits.time || has_too_much_output || run.is_stopped() {
            break None;
        }
        // The closing of stdout ends this wait at once. The program nearly always exits just after
        // that. So the sleeps between later polls start short, and double up to `POLL_INTERVAL`.
        if stdout.closed.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(pause);
            pause = POLL_INTERVAL.min(2 * pause);
        }
    };
    Ok(Watched { exit_status, stdout, stderr })
}

/// Replaces invalid UTF-8. Valid text, which may be megabytes long, is not copied.
fn lossy_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into())
}

/// Which bytes of a pipe are kept.
#[derive(Clone, Copy)]
enum Keep {
    /// This many bytes from the start. The pipe is not read beyond them.
    First(usize),
    /// This many bytes from the end.
    Last(usize),
}

/// The bytes that a thread has read from a pipe so far.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Nothing is sent on this channel. It disconnects when the thread stops reading.
    closed: mpsc::Receiver<()>,
}

impl Capture {
    fn start(mut pipe: Box<dyn Read + Send>, keep: Keep) -> io::Result<Self> {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let thread_bytes = Arc::clone(&bytes);
        let (still_reading, closed) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            read_pipe(&mut *pipe, keep, &thread_bytes);
            drop(still_reading);
        })?;
        Ok(Self { bytes, closed })
    }

    /// Waits for the pipe to close, and returns the bytes that were kept.
    fn into_bytes(self) -> Vec<u8> {
        let mut stopwatch = Stopwatch::start();
        while self.closed.recv_timeout(LONGEST_TICK) == Err(RecvTimeoutError::Timeout)
            && stopwatch.read() < PIPE_WAIT
        {}
        std::mem::take(&mut locked(&self.bytes))
    }
}

fn read_pipe(pipe: &mut dyn Read, keep: Keep, bytes: &Mutex<Vec<u8>>) {
    let mut buffer = [0; 1 << 16];
    while let Ok(count @ 1..) = pipe.read(&mut buffer) {
        let mut bytes = locked(bytes);
        bytes.extend_from_slice(&buffer[..count]);
        match keep {
            Keep::First(limit) if bytes.len() >= limit => return bytes.truncate(limit),
            Keep::First(_) => {}
            Keep::Last(limit) => {
                let excess = bytes.len().saturating_sub(limit);
                bytes.drain(..excess);
            }
        }
    }
}
