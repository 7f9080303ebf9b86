//! The signals that would otherwise end a program without a word, or lose its work.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

#[cfg(unix)]
use signal_hook::{consts, flag, low_level};

#[cfg(windows)]
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// Makes a write past the limit on file size an error like a full disk.
pub(super) fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// While it lives, the signals that ask a program to end, or Ctrl-C on Windows, only leave a note here.
#[derive(Clone, Default)]
pub(super) struct Interrupts {
    caught: Arc<AtomicUsize>,
    is_over: Arc<AtomicBool>,
}

impl Interrupts {
    pub(super) fn catch() -> io::Result<Self> {
        // The handlers stay for good, so a later catch must use the same flags.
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
        // One that was ignored at the start, as SIGHUP is under `nohup`, must stay ignored. Where
        // that cannot be told, SIGHUP and SIGQUIT are left as they are.
        let bit = |signal: i32| 1 << (signal - 1);
        let ignored = ignored_signals().unwrap_or(bit(consts::SIGHUP) | bit(consts::SIGQUIT));
        let endings = [consts::SIGHUP, consts::SIGINT, consts::SIGQUIT, consts::SIGTERM];
        for signal in endings.into_iter().filter(|&signal| ignored & bit(signal) == 0) {
            flag::register_conditional_default(signal, self.is_over.clone())?;
            flag::register_usize(signal, self.caught.clone(), signal as usize)?;
        }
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

    /// Stops catching, and ends the process by any signal that came: a shell or a scheduler
    /// must see that it was interrupted.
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

/// A bit for each, from bit 0 for signal 1, where Linux tells.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    u128::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16)
        .ok()
}

/// Reading a map past the end of a file that has shrunk raises SIGBUS. From now on that
/// prints `message` and exits with code 2.
#[cfg(unix)]
pub(super) fn guard_map(message: String) {
    static MESSAGE: OnceLock<String> = OnceLock::new();
    static IS_SAID: AtomicBool = AtomicBool::new(false);

    extern "C" fn report(_signal: libc::c_int) {
        // Another thread has faulted too: it must neither say it again nor exit first.
        while IS_SAID.swap(true, SeqCst) {
            std::hint::spin_loop();
        }
        _ = rustix::io::write(rustix::stdio::stderr(), MESSAGE.get().map_or(&[], |m| m.as_bytes()));
        low_level::exit(2);
    }

    _ = MESSAGE.set(message);
    // SAFETY: the handler uses only atomics, `write` and `_exit`, all async-signal-safe. It must
    // replace the runtime's handler and not follow it, as that one restores the fatal default.
    unsafe {
        libc::signal(libc::SIGBUS, report as extern "C" fn(libc::c_int) as libc::sighandler_t)
    };
}

/// Windows lets nobody shrink a mapped file.
#[cfg(not(unix))]
pub(super) fn guard_map(_message: String) {}
