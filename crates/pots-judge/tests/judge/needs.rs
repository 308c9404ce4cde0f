//! What a test needs from the machine. A test that lacks it says so, and is skipped.
//!
//! The test of the manual uses this file too.

use std::env;
use std::io::{self, Write};
use std::process::Command;

/// CI sets this to the programs that it could not install. Any other missing one is then a failure.
const MAY_BE_MISSING: &str = "POTS_MAY_BE_MISSING";

pub fn is_installed(program: &str) -> bool {
    let version_flag = match program {
        "go" => "version",
        "fpc" => "-iV",
        _ => "--version",
    };
    if Command::new(program).arg(version_flag).output().is_ok_and(|run| run.status.success()) {
        return true;
    }
    if let Ok(allowed) = env::var(MAY_BE_MISSING) {
        assert!(allowed.split(' ').any(|name| name == program), "CI must install `{program}`");
    }
    skip(&format!("`{program}` is not installed"));
    false
}

/// For a test that is about confinement.
pub fn has_sandbox() -> bool {
    if !can_confine() {
        skip("this system has no Landlock, so nothing can be confined");
    }
    can_confine()
}

/// It asks the kernel and not the judge, so that a fault in the judge cannot skip its own tests.
#[cfg(target_os = "linux")]
pub fn can_confine() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};

    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok()
}

#[cfg(not(target_os = "linux"))]
pub fn can_confine() -> bool {
    false
}

pub fn skip(reason: &str) {
    let line = format!("skipped {}: {reason}\n", std::thread::current().name().unwrap_or("a test"));
    // Straight to the stream, which the test harness does not capture.
    io::stderr().write_all(line.as_bytes()).unwrap();
}
