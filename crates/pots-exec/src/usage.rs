//! What running processes are using, from Linux's `/proc`. Where that is missing, they seem to use
//! nothing.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::process::Pid;
use walkdir::WalkDir;

use crate::limits::MAX_FILES;
use crate::protocol::Processes;

/// One look at some processes and all their descendants.
#[derive(Default)]
pub struct Sample {
    /// Their CPU time, with that of the children they have waited for.
    pub cpu: Duration,
    /// Each one's own CPU time.
    pub cpu_by_process: Vec<(Pid, Duration)>,
    pub memory_kib: u64,
    pub threads: usize,
    /// One thread of each process. A main thread that has exited shows no memory and no files.
    pub live_threads: Vec<Pid>,
    /// Whether any thread is running or waiting for a core.
    pub is_runnable: bool,
    /// How long the threads have spent running or waiting for a core, in total. It is
    /// complete only if none is runnable, which is when it is needed.
    pub runnable: Duration,
}

/// What a job keeps in its own folder.
#[derive(Default)]
pub struct FolderUsage {
    pub bytes: u64,
    pub has_too_many_files: bool,
    /// How many deleted files it keeps only as memory maps. Their sizes cannot be found.
    pub hidden_files: usize,
    /// The name that sorts first.
    pub first_name: Option<OsString>,
}

pub fn sample(mut pending: Vec<Pid>, processes: Processes) -> Sample {
    let mut sample = Sample::default();
    while let Some(pid) = pending.pop() {
        if let Some([own, waited_for]) = cpu_times(pid) {
            sample.cpu += own + waited_for;
            sample.cpu_by_process.push((pid, own));
        }
        let mut memory = None;
        for thread in threads(pid) {
            sample.threads += 1;
            if processes == Processes::Allowed {
                pending.extend(children_of_thread(pid, thread));
            }
            if sample.is_runnable && memory.is_some() {
                continue;
            }
            let status = read(format!("/proc/{pid}/task/{thread}/status"));
            let schedule = read(format!("/proc/{pid}/task/{thread}/schedstat"));
            sample.is_runnable |= field(&status, "State:") == Some("R");
            sample.runnable += Duration::from_nanos(numbers(&schedule).take(2).sum());
            let kib = kib(&status, "VmRSS:") + kib(&status, "VmPTE:");
            if memory.is_none() && kib > 0 {
                memory = Some((thread, kib));
            }
        }
        if let Some((thread, kib)) = memory {
            sample.live_threads.push(thread);
            sample.memory_kib += kib;
        }
    }
    // Proportional sizes cost more to read, but a plain sum counts a forked process's pages twice.
    if sample.live_threads.len() > 1 {
        sample.memory_kib = 0;
        for thread in &sample.live_threads {
            sample.memory_kib += kib(&read(format!("/proc/{thread}/smaps_rollup")), "Pss:");
        }
    }
    sample
}

pub fn children(parent: Pid) -> Vec<Pid> {
    threads(parent).flat_map(|thread| children_of_thread(parent, thread)).collect()
}

/// The most memory that this process has held.
pub fn own_peak_kib() -> u64 {
    kib(&read("/proc/self/status"), "VmHWM:")
}

/// Measures a folder, and the files that `processes` have deleted but still hold open.
pub fn of_folder(folder: &Path, processes: &[Pid]) -> FolderUsage {
    let (mut usage, mut size_by_inode) = (FolderUsage::default(), HashMap::new());
    for (count, entry) in WalkDir::new(folder).min_depth(1).into_iter().enumerate() {
        match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok((metadata, entry)) if metadata.is_file() => {
                size_by_inode.insert(metadata.ino(), metadata.len());
                let name = entry.file_name();
                if usage.first_name.as_ref().is_none_or(|first| name < first) {
                    usage.first_name = Some(name.to_owned());
                }
            }
            // A path too long to follow could hide any amount.
            Err(error) => {
                let kind = error.io_error().map(|cause| cause.kind());
                usage.has_too_many_files |= kind == Some(ErrorKind::InvalidFilename);
            }
            _ => {}
        }
        if count == MAX_FILES {
            usage.has_too_many_files = true;
            break;
        }
    }
    for &pid in processes {
        let mut hidden = mapped_and_deleted(pid, folder);
        let device = fs::metadata(folder).map(|folder| folder.dev()).ok();
        let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
        let open = descriptors.filter_map(|descriptor| fs::metadata(descriptor.path()).ok());
        let deleted = open.filter(|file| file.nlink() == 0 && Some(file.dev()) == device);
        size_by_inode.extend(deleted.map(|file| (file.ino(), file.len())));
        hidden.retain(|inode| !size_by_inode.contains_key(inode));
        // It may have unmapped and closed one since the first look.
        if !hidden.is_empty() {
            usage.hidden_files += hidden.intersection(&mapped_and_deleted(pid, folder)).count();
        }
    }
    usage.bytes = size_by_inode.into_values().fold(0, u64::saturating_add);
    usage
}

/// The inodes of the files that a process has mapped, and that have been deleted from `folder`.
fn mapped_and_deleted(pid: Pid, folder: &Path) -> HashSet<u64> {
    let (maps, folder) = (read(format!("/proc/{pid}/maps")), folder.to_string_lossy());
    let lines = maps.lines().filter(|line| line.ends_with(" (deleted)") && line.contains(&*folder));
    lines.filter_map(|line| line.split_whitespace().nth(4)?.parse().ok()).collect()
}

/// A process's own CPU time, and that of the children it has waited for.
fn cpu_times(pid: Pid) -> Option<[Duration; 2]> {
    let stat = read(format!("/proc/{pid}/stat"));
    // The second field is a name in brackets, which may hold anything. Fields 14 to 17 are wanted.
    let fields = stat.rsplit_once(')')?.1.split_whitespace();
    let ticks: Vec<u64> = fields.skip(11).take(4).filter_map(|field| field.parse().ok()).collect();
    let [user, system, children_user, children_system] = ticks.try_into().ok()?;
    let sums = [user + system, children_user + children_system];
    Some(sums.map(|ticks| Duration::from_millis(ticks * 1000 / clock_ticks_per_second())))
}

fn threads(pid: Pid) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

fn children_of_thread(pid: Pid, thread: Pid) -> Vec<Pid> {
    let list = read(format!("/proc/{pid}/task/{thread}/children"));
    numbers(&list).filter_map(|child| Pid::from_raw(child.try_into().ok()?)).collect()
}

/// A file of a process that has just died reads as empty.
fn read(path: impl AsRef<Path>) -> String {
    match fs::read(path) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(_) => String::new(),
    }
}

fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split_whitespace().filter_map(|word| word.parse().ok())
}

fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()
}

fn kib(text: &str, label: &str) -> u64 {
    field(text, label).and_then(|kib| kib.parse().ok()).unwrap_or(0)
}
