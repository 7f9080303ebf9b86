//! Kills the descendants of a tested program that have left its process group, as a daemon does.
//!
//! Killing the group misses them, and process-wrap has no other way to reach them. But Linux lets a
//! process become a *subreaper*, which inherits every descendant whose parent ends. So after a run,
//! those descendants are children of this process.
//!
//! This process may also have children that it did not start. In `exec jimmy check ... > >(tee
//! log)`, the shell leaves it the `tee`. Such children, and the members of their groups, are spared.

use std::fs;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

/// The children that this process gains during one run of the program.
pub(super) struct Orphans {
    /// The ids of the children that it had before the run, of their groups, and of its own group.
    spared: Vec<Pid>,
}

struct ChildProcess {
    id: Pid,
    group: Pid,
}

impl Orphans {
    /// Makes this process a subreaper, and notes the children that it has already. Call it before
    /// the program starts.
    pub(super) fn adopt() -> Self {
        _ = process::set_child_subreaper(Some(process::getpid()));
        let mut spared = vec![process::getpgrp()];
        for child in children() {
            spared.push(child.id);
            spared.push(child.group);
        }
        Self { spared }
    }

    /// Kills the new children. Each of them may leave orphans of its own, so this repeats until
    /// none is left.
    pub(super) fn kill(mut self) {
        loop {
            let mut orphans = children();
            orphans.retain(|child| {
                !self.spared.contains(&child.id) && !self.spared.contains(&child.group)
            });
            if orphans.is_empty() {
                return;
            }
            for orphan in orphans {
                match process::kill_process(orphan.id, Signal::KILL) {
                    Ok(()) => _ = process::waitpid(Some(orphan.id), WaitOptions::empty()),
                    // It belongs to another user, so another try would fail too.
                    Err(_) => self.spared.push(orphan.id),
                }
            }
        }
    }
}

/// The children of this process.
fn children() -> Vec<ChildProcess> {
    // This call reaps nothing, and fails if there is no child. That is the usual case, and it saves
    // reading all of /proc.
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let mut children = Vec::new();
    if process::waitid(WaitId::All, peek).is_ok()
        && let Ok(entries) = fs::read_dir("/proc")
    {
        for entry in entries.flatten() {
            children.extend(as_child(&entry));
        }
    }
    children
}

/// The process that an entry of /proc describes, if it is a child of this process.
fn as_child(entry: &fs::DirEntry) -> Option<ChildProcess> {
    let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
    // The file holds the process's name, cut to 15 bytes, which may end within a character.
    let status = fs::read(entry.path().join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    if !status.contains(&format!("\nPPid:\t{}\n", std::process::id())) {
        return None;
    }
    Some(ChildProcess { id, group: process::getpgid(Some(id)).ok()? })
}
