//! Living processes, from Linux's `/proc`. Where that is missing, there seem to be none.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kib: u64,
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String = threads
        .filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

/// What some processes and all their descendants are using.
pub fn usage(mut family: Vec<Pid>) -> Usage {
    let (mut ticks, mut pages, mut visited) = (0, 0, Vec::new());
    while let Some(pid) = family.pop() {
        let stat = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        // The second field is a name in brackets, which may hold anything.
        let after_name = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        let fields = String::from_utf8_lossy(after_name);
        for (number, field) in (3..).zip(fields.split_whitespace()) {
            match number {
                14..=17 => ticks += field.parse().unwrap_or(0),
                24 => pages += field.parse().unwrap_or(0),
                _ => {}
            }
        }
        family.extend(children(pid));
        visited.push(pid);
    }
    // Shares cost more to read, but a plain sum would count a forked process's pages twice.
    let memory_kib = match &visited[..] {
        [_] => pages * page_size() as u64 / 1024,
        several => {
            several.iter().map(|pid| kib(&format!("/proc/{pid}/smaps_rollup"), "Pss:")).sum()
        }
    };
    Usage { cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()), memory_kib }
}

/// The most memory that this process has held.
pub fn own_peak_kib() -> u64 {
    kib("/proc/self/status", "VmHWM:")
}

fn kib(file: &str, label: &str) -> u64 {
    let text = fs::read_to_string(file).unwrap_or_default();
    let mut words = text.split_whitespace().skip_while(|&word| word != label);
    words.nth(1).and_then(|kib| kib.parse().ok()).unwrap_or(0)
}
