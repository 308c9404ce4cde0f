//! What the operating system alone charges for a job.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::process::Command;
use std::thread;

use anyhow::{Result, ensure};

/// Writes `size` zeros, in blocks of 128 KiB.
pub fn write_zeros(mut size: usize) -> Result<()> {
    // Rust's own standard output would search each block for a line end.
    let mut output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let block = vec![0; 128 * 1024];
    while size > 0 {
        size -= output.write(&block[..size.min(block.len())])?;
    }
    Ok(())
}

/// Starts the program on every input and waits for it, on two threads, and judges nothing.
pub fn spawn_loop(folder: &str, program: &str) -> Result<()> {
    let inputs =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    let spawn_all = |inputs: &[_]| {
        inputs.iter().try_for_each(|input| {
            ensure!(Command::new(program).stdin(File::open(input)?).status()?.success());
            Ok(())
        })
    };
    let (first_half, second_half) = inputs.split_at(inputs.len() / 2);
    thread::scope(|scope| {
        let other = scope.spawn(|| spawn_all(second_half));
        spawn_all(first_half).and(other.join().expect("spawning does not panic"))
    })
}
