//! What makes long output cheaper on Linux: wider pipes, and a file's room asked for in one piece.

/// Output that comes this much at a time is likely to be long. Short runs leave their pipes alone,
/// since a user's pipes share a quota.
const LONG_WRITE_BYTES: usize = 96 << 10;

/// Call it before writing so many bytes to standard output. It changes nothing but the speed.
pub(super) fn prepare(bytes: usize) {
    if bytes >= LONG_WRITE_BYTES {
        #[cfg(target_os = "linux")]
        linux::prepare(bytes as u64);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::sync::OnceLock;

    use rustix::fs::{FallocateFlags, FsWord, fallocate, fstatfs, tell};
    use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};
    use rustix::stdio::{stdin, stdout};

    /// The most that any user may have, by default. A pipe holds 64 KiB at first, so its two ends
    /// take turns thousands of times a second, and each waits for the other.
    const PIPE_BYTES: usize = 1 << 20;
    const EXT4: FsWord = 0xEF53;

    pub(super) fn prepare(bytes: u64) {
        static IS_ON_EXT4: OnceLock<bool> = OnceLock::new();
        let is_on_ext4 = IS_ON_EXT4.get_or_init(|| {
            for end in [stdin(), stdout()] {
                if fcntl_getpipe_size(end).is_ok_and(|bytes| bytes < PIPE_BYTES) {
                    _ = fcntl_setpipe_size(end, PIPE_BYTES);
                }
            }
            fstatfs(stdout()).is_ok_and(|found| found.f_type == EXT4)
        });
        // Without this, ext4 reserves room for each 4 KiB separately. Other file systems are left
        // alone: on btrfs it would turn compression off.
        if *is_on_ext4 && let Ok(position) = tell(stdout()) {
            _ = fallocate(stdout(), FallocateFlags::KEEP_SIZE, position, bytes);
        }
    }
}
