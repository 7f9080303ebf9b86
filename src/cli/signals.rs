//! The signals that would otherwise end a program with no message, or lose its work.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

#[cfg(unix)]
use signal_hook::{consts, flag, low_level};

#[cfg(windows)]
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// Makes a write past `ulimit -f` return an error, as on a full disk. SIGXFSZ would end the process.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    {
        // A child process would inherit `SIG_IGN`, but it does not inherit a handler.
        extern "C" fn do_nothing(_signal: libc::c_int) {}
        let handler = do_nothing as extern "C" fn(libc::c_int);
        // signal-hook could do this without `unsafe`, but its set-up takes 1% of a short run.
        // SAFETY: a handler that does nothing is async-signal-safe.
        unsafe { libc::signal(libc::SIGXFSZ, handler as libc::sighandler_t) };
    }
}

/// Defers the signals that ask a program to end, and Ctrl-C on Windows. Between [`catch`](Self::catch)
/// and [`release`](Self::release), such a signal is only recorded.
#[derive(Clone, Default)]
pub(super) struct Interrupts {
    /// The number of the signal that came, or 0.
    caught: Arc<AtomicUsize>,
    /// Whether signals have their default effect again.
    is_over: Arc<AtomicBool>,
}

impl Interrupts {
    pub(super) fn catch() -> io::Result<Self> {
        // The first call installs signal handlers that use `caught` and `is_over`, and the handlers are
        // never removed. So a later call must return those same two atomics.
        static REGISTERED: OnceLock<Interrupts> = OnceLock::new();
        if let Some(this) = REGISTERED.get() {
            this.is_over.store(false, SeqCst);
            return Ok(this.clone());
        }
        let this = REGISTERED.get_or_init(Self::default);
        this.register()?;
        Ok(this.clone())
    }

    #[cfg(unix)]
    fn register(&self) -> io::Result<()> {
        // A signal that was ignored at the start, as SIGHUP is under `nohup`, should stay ignored. Only on
        // Linux can safe code learn which those are. Elsewhere SIGHUP and SIGQUIT are left as they are,
        // and SIGINT and SIGTERM are always caught.
        let bit = |signal: i32| 1 << (signal - 1);
        let ignored = ignored_signals().unwrap_or(bit(consts::SIGHUP) | bit(consts::SIGQUIT));
        let endings = [consts::SIGHUP, consts::SIGINT, consts::SIGQUIT, consts::SIGTERM];
        for signal in endings.into_iter().filter(|&signal| ignored & bit(signal) == 0) {
            flag::register_conditional_default(signal, self.is_over.clone())?;
            flag::register_usize(signal, self.caught.clone(), signal as usize)?;
        }
        // `jimmy check` needs each child's exit status, which the system discards while SIGCHLD is
        // ignored. So a handler is installed, which only sets a flag that nobody reads.
        flag::register(consts::SIGCHLD, Arc::default())?;
        Ok(())
    }

    #[cfg(windows)]
    fn register(&'static self) -> io::Result<()> {
        let note = || {
            self.caught.store(1, SeqCst);
            if self.is_over.load(SeqCst) {
                self.release();
            }
        };
        ctrlc::set_handler(note).map_err(io::Error::other)
    }

    pub(super) fn is_caught(&self) -> bool {
        self.caught.load(SeqCst) != 0
    }

    /// Stops deferring signals. If a signal was recorded, it now has its default effect and ends the
    /// process. So a shell or a scheduler sees that the program was interrupted.
    pub(super) fn release(&self) {
        self.is_over.store(true, SeqCst);
        if self.is_caught() {
            #[cfg(unix)]
            let _ = low_level::emulate_default_handler(self.caught.load(SeqCst) as i32);
            #[cfg(windows)]
            std::process::exit(STATUS_CONTROL_C_EXIT as i32);
        }
    }
}

/// The signals that this process ignores, as a mask in which bit 0 stands for signal 1.
#[cfg(target_os = "linux")]
fn ignored_signals() -> Option<u64> {
    // A crate that parses this file would add four seconds to the build, for this one field.
    let status = std::fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(all(unix, not(target_os = "linux")))]
fn ignored_signals() -> Option<u64> {
    None
}

/// If a memory-mapped file shrinks, reading past its new end raises SIGBUS. After this call, that signal
/// prints `message` and exits with code 2. A later call does not replace the message.
#[cfg(unix)]
pub(super) fn guard_map(message: String) {
    static MESSAGE: OnceLock<String> = OnceLock::new();
    static IS_SAID: AtomicBool = AtomicBool::new(false);

    extern "C" fn report(_signal: libc::c_int) {
        // If another thread has faulted first, this one waits while that one prints and exits.
        while IS_SAID.swap(true, SeqCst) {
            std::hint::spin_loop();
        }
        _ = rustix::io::write(rustix::stdio::stderr(), MESSAGE.get().map_or(&[], |m| m.as_bytes()));
        low_level::exit(2);
    }

    _ = MESSAGE.set(message);
    // SAFETY: the handler uses only atomics, `write` and `_exit`, all async-signal-safe. It must
    // replace the Rust runtime's own handler, which would restore the fatal default. signal-hook
    // would chain to that handler, and so cannot be used.
    unsafe {
        libc::signal(libc::SIGBUS, report as extern "C" fn(libc::c_int) as libc::sighandler_t)
    };
}

/// Windows lets nobody shrink a mapped file.
#[cfg(not(unix))]
pub(super) fn guard_map(_message: String) {}
