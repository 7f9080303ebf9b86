//! Tells whether an open file has been touched, from its length and times.

use std::fs::File;
use std::io;
use std::time::{Duration, SystemTime};

/// A file's times move in ticks of up to this, so a write within one may leave no trace.
const TICK: Duration = Duration::from_millis(20);
/// The same, on a file system that keeps no fractions of a second.
const COARSE_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    pub(super) len: u64,
    modified: SystemTime,
    /// The last change of any kind, which unlike `modified` no program can set back.
    changed: SystemTime,
}

impl Stamp {
    pub(super) fn of(file: &File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        let modified = metadata.modified()?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            let (seconds, nanoseconds) = (metadata.ctime().max(0), metadata.ctime_nsec());
            SystemTime::UNIX_EPOCH + Duration::new(seconds as u64, nanoseconds as u32)
        };
        #[cfg(not(unix))]
        let changed = modified;
        Ok(Self { len: metadata.len(), modified, changed })
    }

    /// Whether any write from now on will give the file another stamp.
    pub(super) fn is_settled(self) -> bool {
        let since_epoch = self.changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let age = self.changed.elapsed().unwrap_or_else(|future| future.duration());
        age > if since_epoch.subsec_nanos() == 0 { COARSE_TICK } else { TICK }
    }
}
