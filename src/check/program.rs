//! One run of a user's program, within limits of time and output, that leaves no process behind.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{env, thread};

use crate::error::{Error, Result};
use crate::run::{Run, locked};

const POLL: Duration = Duration::from_millis(2);
/// The longest wait for the end of a pipe, which a process that got away may hold open.
const GRACE: Duration = Duration::from_secs(2);
/// So much of the end of stderr is kept, to show with a crash.
const STDERR_BYTES: usize = 2048;

/// A command line, which no shell sees. After each run its process group is killed.
#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<OsString>,
    pub(super) time_limit: Duration,
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    ends_orphans: bool,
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
    /// The program and then its arguments, and how long one run may take.
    pub fn new(words: impl IntoIterator<Item: Into<OsString>>, time_limit: Duration) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), time_limit, ends_orphans: false }
    }

    /// On Linux, also kills its descendants that leave the group. For that this process adopts
    /// orphans from now on, and during a run it must start no other process in a new group.
    #[must_use]
    pub fn ending_orphans(self) -> Self {
        Self { ends_orphans: true, ..self }
    }

    /// Its input is a file, as on a judge, so it may seek or map it, or never read it.
    pub(super) fn run(&self, input: &str, most_bytes: usize, run: Run<'_>) -> Result<Outcome> {
        let name = self.words.first().ok_or(Error::BadText("no program was given".into()))?;
        let stage = || -> io::Result<_> {
            let mut file = tempfile::tempfile()?;
            file.write_all(input.as_bytes())?;
            file.rewind().map(|()| file)
        };
        let staged = stage().map_err(Error::file("write the input to", &env::temp_dir()))?;
        let mut command = Command::new(name);
        command.args(&self.words[1..]).stdin(staged).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        let orphans = self.ends_orphans.then(super::orphans::Orphans::adopt);

        let cannot_start = Error::file("start", name.as_ref());
        let mut child = command.spawn().map_err(&cannot_start)?;
        let stdout = Capture::new(child.stdout.take(), move |bytes| {
            bytes.truncate(most_bytes);
            bytes.len() < most_bytes
        });
        let stderr = Capture::new(child.stderr.take(), |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_BYTES));
            true
        });
        let is_full = |capture: &Capture| locked(&capture.bytes).len() == most_bytes;
        let end =
            self.wait(&mut child, || run.is_stopped() || stdout.as_ref().map_or(true, is_full));
        kill_group(&mut child);
        #[cfg(target_os = "linux")]
        orphans.into_iter().for_each(super::orphans::Orphans::end);

        run.go_on()?;
        let (stdout, stderr) =
            (stdout.map_err(&cannot_start)?.all(), stderr.map_err(&cannot_start)?.all());
        let end = if stdout.len() == most_bytes { End::TooMuchOutput } else { end };
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Ok(Outcome { end, stdout, stderr })
    }

    fn wait(&self, child: &mut Child, gives_up: impl Fn() -> bool) -> End {
        let began = Instant::now();
        loop {
            if let Ok(Some(status)) = child.try_wait() {
                return End::Exited(status);
            } else if began.elapsed() > self.time_limit || gives_up() {
                return End::OutOfTime;
            }
            thread::sleep(POLL);
        }
    }
}

fn kill_group(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    _ = child.kill();
    _ = child.wait();
}

/// What a thread has read from a pipe so far.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    ended: mpsc::Receiver<()>,
}

impl Capture {
    /// After each read, `trim` drops what is not to be kept, and says whether to read on.
    fn new(
        pipe: Option<impl Read + Send + 'static>,
        trim: impl Fn(&mut Vec<u8>) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        let (bytes, (reading, ended)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let (kept, mut pipe) = (Arc::clone(&bytes), pipe.ok_or(io::ErrorKind::BrokenPipe)?);
        thread::Builder::new().spawn(move || {
            let (_reading, mut buffer) = (reading, [0; 1 << 14]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let kept = &mut *locked(&kept);
                kept.extend_from_slice(&buffer[..count]);
                if !trim(kept) {
                    return;
                }
            }
        })?;
        Ok(Self { bytes, ended })
    }

    fn all(self) -> Vec<u8> {
        _ = self.ended.recv_timeout(GRACE);
        std::mem::take(&mut locked(&self.bytes))
    }
}
