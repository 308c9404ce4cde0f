//! Python.

use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

pub const PROJECT_FILES: [&str; 3] = ["setup.py", "conftest.py", "__init__.py"];

/// Without it, the order of a set of strings differs from run to run, and so could a verdict.
pub const FIXED_HASH_SEED: (&str, &str) = ("PYTHONHASHSEED", "0");

/// A comment in the first two lines that declares an encoding, as PEP 263 defines it.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Python refuses a comment in an undeclared legacy encoding. So unless a source declares one, it
/// is made valid UTF-8, with the BOM that tells Python 2 so.
pub fn recode(source: &[u8]) -> Vec<u8> {
    if source.is_ascii() {
        return source.to_vec();
    }
    let text = String::from_utf8_lossy(source);
    // The pattern is slow on a very long comment, and a declaration is near the top.
    let start = String::from_utf8_lossy(&source[..source.len().min(4096)]);
    match DECLARATION.captures(&start).map(|found| found[1].to_lowercase()) {
        Some(encoding) if encoding.starts_with("utf") => text.into_owned().into(),
        Some(_) => source.to_vec(),
        None => format!("\u{feff}{text}").into(),
    }
}

/// The variables that make our `sitecustomize.py`, in `support`, add some folders to the path.
pub fn search_path<'a>(
    support: &Path,
    folders: impl Iterator<Item = &'a Path>,
) -> [(String, OsString); 2] {
    let folders: Vec<_> = folders.map(Path::as_os_str).collect();
    [
        ("PYTHONPATH".to_owned(), support.into()),
        ("POTS_SOURCE_FOLDERS".to_owned(), folders.join("\n".as_ref())),
    ]
}

/// Arguments that make Python print its own path and that of its library.
pub const LOCATING_ARGUMENTS: [&str; 2] =
    ["-c", "import sys; print(sys.executable); print(getattr(sys, 'base_prefix', sys.prefix))"];

/// A traceback ends with the innermost call, and then the exception.
pub fn read_trace(stderr: &str) -> Option<(String, Vec<&str>)> {
    let lines: Vec<_> = stderr.lines().collect();
    let innermost = lines.iter().rposition(|line| line.starts_with("  File \""))?;
    let cause = lines[innermost..].iter().find(|line| !line.starts_with(' '))?;
    Some(((*cause).to_owned(), lines[..=innermost].iter().rev().copied().collect()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_standard_pattern_declares_an_encoding() {
        for (opening, is_declared) in [
            ("# -*- coding: gbk -*-", true),
            ("#!/usr/bin/python\r\n#coding=gbk", true),
            ("# coding homework", false),
            ("x = 1\n# coding: gbk", false),
            ("\n\n# coding: gbk", false),
            ("# coding: utf-8", false),
        ] {
            let source = [opening.as_bytes(), b"\n# \xb5\xb9"].concat();
            assert_eq!(super::recode(&source) == source, is_declared, "{opening}");
        }
    }
}
