//! Rust.

use std::path::Path;

use super::outline::Outline;
use super::tokens::tokens;

pub const PROJECT_FILES: [&str; 1] = ["build.rs"];

pub fn outline(path: &Path, text: &str) -> Outline {
    let (mut outline, mut previous) = (Outline::default(), ["", ""]);
    for token in tokens(text) {
        match (previous, token) {
            (["fn", "main"], "(") => outline.has_entry_point = true,
            // The modules of `jug.rs` are under `jug/`, unless it is the crate's first file.
            (["mod", name], ";") => {
                for folder in ["".as_ref(), path.file_stem().unwrap_or_default()] {
                    let module = Path::new(folder).join(name);
                    outline.imports.extend([module.with_extension("rs"), module.join("mod.rs")]);
                }
            }
            _ => {}
        }
        previous = [previous[1], token];
    }
    outline
}

pub fn locating_arguments(program: &str) -> Option<&'static [&'static str]> {
    (program == "rustc").then_some(&["--print", "sysroot"])
}

/// A panic gives its place on one line, and its message on the next.
pub fn read_trace(stderr: &str) -> Option<(String, Vec<&str>)> {
    let mut lines = stderr.lines().skip_while(|line| !line.contains(" panicked at "));
    let (place, cause) = (lines.next()?, lines.next()?);
    Some((cause.to_owned(), vec![place]))
}
