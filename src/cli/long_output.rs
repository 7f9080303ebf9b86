//! Makes long output cheaper on Linux, whether it goes to a pipe or to a file.
//!
//! A pipe holds 64 KiB at first. With long output its two ends take turns thousands of times a second,
//! and each waits for the other. A wider pipe lets both work at once.
//!
//! A file system such as ext4 reserves room for each 4 KiB of a write separately. Asking for the whole
//! write's room beforehand saves about a quarter of the time spent in the kernel.

/// A write of at least this many bytes is taken to be part of long output. Shorter output leaves the
/// pipes alone, because Linux limits the total size of one user's pipes.
const LONG_WRITE_BYTES: usize = 96 << 10;

/// Prepares standard output for a write of `bytes` bytes. This changes nothing but the speed.
pub(super) fn prepare(bytes: usize) {
    if bytes >= LONG_WRITE_BYTES {
        #[cfg(target_os = "linux")]
        {
            widen_pipes_once();
            _ = reserve_room(bytes as u64);
        }
    }
}

/// Reserves room for the next `bytes` bytes of standard output. This fails for a pipe or a terminal.
#[cfg(target_os = "linux")]
fn reserve_room(bytes: u64) -> rustix::io::Result<()> {
    use rustix::fs::{FallocateFlags, fallocate, tell};
    use rustix::stdio::stdout;

    fallocate(stdout(), FallocateFlags::KEEP_SIZE, tell(stdout())?, bytes)
}

#[cfg(target_os = "linux")]
fn widen_pipes_once() {
    use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};
    use rustix::stdio::{stdin, stdout};

    /// The widest pipe that Linux allows an ordinary user by default.
    const PIPE_BYTES: usize = 1 << 20;
    static WIDENED: std::sync::Once = std::sync::Once::new();

    WIDENED.call_once(|| {
        for stream in [stdin(), stdout()] {
            // A stream that is no pipe has no such size. A pipe that is wider already stays so.
            if fcntl_getpipe_size(stream).is_ok_and(|bytes| bytes < PIPE_BYTES) {
                _ = fcntl_setpipe_size(stream, PIPE_BYTES);
            }
        }
    });
}
