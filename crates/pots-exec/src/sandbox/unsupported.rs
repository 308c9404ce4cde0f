//! Takes the place of this folder on systems that cannot confine a job.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use crate::protocol::{Confinement, Job};

const CAUSE: &str = "the sandbox needs Linux, on x86-64 or 64-bit Arm";

/// No value of this type can exist here.
pub enum Sandbox {}

impl Sandbox {
    /// Always fails.
    pub fn new() -> Result<Self> {
        bail!(CAUSE)
    }

    /// Cannot be called.
    pub fn hide(&mut self, _: &Path) {}

    /// Cannot be called.
    pub fn cover(&mut self, _: &Path) {}

    /// Cannot be called.
    pub fn allow(&mut self, _: &Path) {}

    pub(crate) fn confinement(&self, _: &[PathBuf], _: &Path) -> Confinement {
        match *self {}
    }
}

pub fn restrict_warden(_: &[OsString]) -> Result<()> {
    bail!(CAUSE)
}

pub fn confine(_: &mut Command, _: &Job, _: &Confinement) -> Result<()> {
    bail!(CAUSE)
}
