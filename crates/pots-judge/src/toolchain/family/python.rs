//! Python.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::outline::{MAX_IMPORTS, Outline};
use super::tokens::words;

pub const PROJECT_FILES: [&str; 3] = ["setup.py", "conftest.py", "__init__.py"];

/// Without it, the order of a set of strings differs from run to run, and so could a verdict.
pub const FIXED_HASH_SEED: (&str, &str) = ("PYTHONHASHSEED", "0");

/// More parts than any real module's name has.
const MAX_MODULE_DEPTH: usize = 8;

/// A comment in the first two lines that declares an encoding, as PEP 263 defines it.
static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Python refuses a comment in an undeclared legacy encoding. So unless a source declares one, it
/// is made valid UTF-8, with the BOM that tells Python 2 so.
pub fn recode(source: Vec<u8>) -> Vec<u8> {
    let text = String::from_utf8_lossy(&source);
    match DECLARATION.captures(&text).map(|found| found[1].to_lowercase()) {
        Some(encoding) if encoding.starts_with("utf") => text.into_owned().into(),
        Some(_) => source,
        None if text.is_ascii() => source,
        None => format!("\u{feff}{text}").into(),
    }
}

pub fn outline(text: &str) -> Outline {
    let lines = || text.lines().map(|line| line.split('#').next().unwrap_or(line));
    let mut imports = Vec::new();
    // The package of a `from ... import (` whose names go on over several lines.
    let mut unfinished: Option<PathBuf> = None;
    for statement in lines().flat_map(|line| line.split([';', ':'])).map(str::trim) {
        if imports.len() > MAX_IMPORTS {
            break;
        }
        let from = statement.strip_prefix("from ").and_then(|rest| rest.split_once(" import"));
        let from = from.map(|(module, names)| {
            (add_module(&mut imports, module.trim()), names, names.contains('('))
        });
        if let Some((package, names, is_open)) =
            from.or(unfinished.take().map(|package| (package, statement, true)))
        {
            // Each name may be a module of that package.
            imports.extend(
                words(names).take(MAX_IMPORTS).flat_map(|name| files_of(&package.join(name))),
            );
            unfinished = (is_open && !names.contains(')')).then_some(package);
        } else if let Some(list) = statement.strip_prefix("import ") {
            for module in list
                .split(',')
                .take(MAX_IMPORTS)
                .filter_map(|entry| entry.split_whitespace().next())
            {
                add_module(&mut imports, module);
            }
        }
    }
    Outline { has_entry_point: does_work(lines()), imports, ..Outline::default() }
}

/// Whether the code outside any function or class shows that the file is meant to be run: it loops,
/// calls a function by itself, reads, prints or tests for `__main__`.
fn does_work<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    let mut is_in_definition = false;
    lines.any(|line| {
        let first_word = words(line).next().unwrap_or_default();
        if line.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            is_in_definition = ["def", "class", "async", "from", "import"].contains(&first_word);
        }
        let is_call =
            line.trim_start().strip_prefix(first_word).is_some_and(|rest| rest.starts_with('('))
                && !first_word.is_empty();
        let has_sign = ["__main__", "print", "input(", "stdin", "Thread("]
            .iter()
            .any(|sign| line.contains(sign));
        !is_in_definition
            && (is_call || has_sign || line.starts_with("for ") || line.starts_with("while "))
    })
}

/// Adds the files of a module and of the packages above it, and returns its path.
fn add_module(imports: &mut Vec<PathBuf>, module: &str) -> PathBuf {
    let dots = module.len() - module.trim_start_matches('.').len();
    let mut path = PathBuf::from("../".repeat(dots.saturating_sub(1).min(MAX_MODULE_DEPTH)));
    for part in words(module).take(MAX_MODULE_DEPTH).filter(|part| part.len() < 256) {
        path.push(part);
        imports.extend(files_of(&path));
    }
    path
}

fn files_of(module: &Path) -> [PathBuf; 2] {
    [module.with_extension("py"), module.join("__init__.py")]
}

/// An editor puts a project's top folder on the path, so `src/main.py` can import `src.jug`. A
/// lone name is not looked for there, where a scratch file could hide a standard module.
pub fn searches(root: &Path, importer: &Path, import: &Path) -> bool {
    importer.starts_with(root) && import.iter().count() > 1
}

pub fn locating_arguments(program: &str) -> Option<&'static [&'static str]> {
    const SCRIPT: &str =
        "import sys; print(sys.executable); print(getattr(sys, 'base_prefix', sys.prefix))";
    (program.starts_with("python") || program.starts_with("pypy")).then_some(&["-c", SCRIPT])
}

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
            assert_eq!(super::recode(source.clone()) == source, is_declared, "{opening}");
        }
    }
}
