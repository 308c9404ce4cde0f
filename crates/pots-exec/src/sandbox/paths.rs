//! Which files a confined job may read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The parts of the system that every job may read, where they exist.
#[rustfmt::skip]
const SYSTEM: [&str; 15] = [
    "/usr", "/bin", "/lib", "/lib32", "/lib64", "/dev/zero", "/dev/random", "/dev/urandom",
    "/etc/ld.so.cache", "/etc/localtime",
    // Java and Node.js read these as they start.
    "/etc/java", "/etc/crypto-policies", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
    // Debian's list of Haskell's packages.
    "/var/lib/ghc",
];

/// Debian keeps the settings of each version of these under a name such as `/etc/java-17-openjdk`.
const VERSIONED_SETTINGS: [&str; 4] = ["/etc/fpc", "/etc/java-", "/etc/python2.", "/etc/python3."];

static SYSTEM_PATHS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let mut paths = Vec::from(SYSTEM.map(PathBuf::from));
    for path in entries("/etc".as_ref()) {
        if VERSIONED_SETTINGS.iter().any(|prefix| path.to_string_lossy().starts_with(prefix)) {
            paths.push(path);
        }
    }
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
});

/// The system and a toolchain, less the `hidden` paths, which must be canonical.
pub fn readable(toolchain: &[PathBuf], hidden: &[PathBuf]) -> Vec<OsString> {
    let toolchain = toolchain.iter().filter_map(|path| path.canonicalize().ok());
    let mut paths = Vec::new();
    for root in SYSTEM_PATHS.iter().cloned().chain(toolchain) {
        add_all_but(hidden, root, &mut paths);
    }
    // Each path costs time on every run, so drop those that lie inside another.
    paths.sort();
    paths.dedup_by(|later, earlier| later.starts_with(earlier));
    paths.into_iter().map(Into::into).collect()
}

/// Landlock can only grant access. So a folder with something hidden inside is granted entry by
/// entry. Links are left out, because a rule on a link would grant its target.
fn add_all_but(hidden: &[PathBuf], path: PathBuf, granted: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
        granted.push(path);
    } else if !hidden.contains(&path) {
        for entry in entries(&path).filter(|entry| !entry.is_symlink()) {
            add_all_but(hidden, entry, granted);
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
