//! Which convention is in use.

pub const ICPC_ACCEPTED: u8 = 42;
pub const ICPC_REJECTED: u8 = 43;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// testlib.h, Polygon and `oj test --judge-command`
    Testlib,
    /// The ICPC problem package format: DOMjudge, BAPCtools, problemtools
    Icpc,
}
