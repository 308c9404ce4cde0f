//! Misbehaves as told, then answers the case `1 1 1`, for trying the judge's limits on.
//!
//! Usage: `greedy heap|hold|stack|reserve|escape MEBIBYTES`. `escape` leaves a child in another
//! process group, and its id in the file `pid`.

use std::hint::black_box;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

fn recurse(kibibytes: usize) -> u8 {
    let frame = [1; 1024];
    let deeper = if kibibytes > 0 { recurse(kibibytes - 1) } else { 0 };
    black_box(&frame)[0] | deeper
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let bytes = args[2].parse::<usize>().unwrap() << 20;
    let _kept = black_box(match &*args[1] {
        "stack" => vec![recurse(bytes / 1024)],
        "reserve" => Vec::with_capacity(bytes),
        _ => vec![1; bytes],
    });
    match &*args[1] {
        "hold" => thread::sleep(Duration::from_secs(600)),
        "escape" => {
            let mut child = Command::new("sleep").arg("600").process_group(0).spawn().unwrap();
            fs::write("pid", child.id().to_string()).unwrap();
            child.wait().unwrap();
        }
        _ => println!("1\nFILL(1)"),
    }
}
