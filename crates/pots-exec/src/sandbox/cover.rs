//! Landlock cannot keep a job from finding a file's size. So where the system allows a mount
//! namespace, a warden mounts something empty over each path that must not be seen.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;
use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_bind, mount_change};
use rustix::process::{getegid, geteuid};
use rustix::thread::{UnshareFlags, unshare_unsafe};

/// After an error this process may be unable to make files, so it must not go on.
pub fn cover(paths: &[OsString]) -> Result<()> {
    if paths.is_empty() {
        return Ok(());
    }
    // Only root can have a mount namespace without a user namespace.
    if unshare(UnshareFlags::NEWNS).is_err() {
        let (user, group) = (geteuid().as_raw(), getegid().as_raw());
        unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNS)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    // Without this, the rest of the system would see the mounts too.
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    // A path that is neither of these lies in a folder that is covered already.
    for path in paths.iter().map(Path::new) {
        if path.is_dir() {
            mount("tmpfs", path, "tmpfs", MountFlags::RDONLY, None)?;
        } else if path.is_file() {
            mount_bind("/dev/null", path)?;
        }
    }
    Ok(())
}

#[expect(unsafe_code, reason = "the call has no safe wrapper")]
fn unshare(namespaces: UnshareFlags) -> rustix::io::Result<()> {
    // SAFETY: only the flag that unshares open files is unsafe, and no caller passes it.
    unsafe { unshare_unsafe(namespaces) }
}
