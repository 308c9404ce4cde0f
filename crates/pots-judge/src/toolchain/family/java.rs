//! Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use pots_exec::{Limits, MIB};

use super::tokens::{is_word, tokens};

pub const PROJECT_FILES: [&str; 2] = ["module-info.java", "package-info.java"];

/// What the virtual machine may use beside its heap, which is as large as the memory limit. Java 25
/// fills the whole heap before it collects old garbage, and that must not break the limit.
pub const RUNTIME_BYTES: u64 = 64 * MIB;

/// A longer name could not be part of a file's name.
const MAX_NAME_BYTES: usize = 200;

/// How deep a `main` is looked for among nested classes.
const MAX_NESTING: usize = 4;

/// Since Java 25, a file may have a `main` outside any class. All of it is then one class, named
/// after the file. This name is unlikely to be one of the author's own.
const IMPLICIT_CLASS: &str = "ImplicitMain";

/// The names that `javac` and `java` insist on, whatever a student called the file.
#[derive(Default)]
pub struct Names {
    package: Vec<String>,
    first_class: Option<String>,
    public_class: Option<String>,
    /// The classes that have a `main`. A nested one is written `Outer$Inner`.
    with_main: Vec<String>,
}

impl Names {
    pub fn of(source: &str) -> Self {
        let mut names = Self::default();
        // For each brace that is open, the class whose body it opens, if any.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let (mut declared, mut is_public, mut in_package, mut previous) = (None, false, false, "");
        for token in tokens(source) {
            let is_name = is_word(token) && token.len() < MAX_NAME_BYTES;
            match (previous, token) {
                (_, "{") => scopes.push(declared.take()),
                (_, "}") => drop(scopes.pop()),
                (_, "public") if scopes.is_empty() => is_public = true,
                (_, "package" | ";") => (in_package, declared) = (token == "package", None),
                _ if in_package && is_name => names.add_to_package(token),
                ("class" | "interface" | "enum" | "record", _) if is_name => {
                    declared = Some(token);
                    if scopes.is_empty() {
                        names.first_class.get_or_insert_with(|| token.to_owned());
                    }
                    if scopes.is_empty() && is_public {
                        names.public_class.get_or_insert_with(|| token.to_owned());
                    }
                }
                ("void", "main") if scopes.is_empty() => {
                    names.public_class = Some(IMPLICIT_CLASS.to_owned());
                    names.with_main.push(IMPLICIT_CLASS.to_owned());
                }
                ("void", "main") if scopes.len() <= MAX_NESTING => {
                    let classes: Option<Vec<_>> = scopes.iter().copied().collect();
                    names.with_main.extend(classes.map(|classes| classes.join("$")));
                }
                _ => {}
            }
            previous = token;
        }
        names
    }

    fn add_to_package(&mut self, part: &str) {
        if self.package.iter().map(String::len).sum::<usize>() + part.len() < MAX_NAME_BYTES {
            self.package.push(part.to_owned());
        }
    }

    pub fn has_main(&self) -> bool {
        !self.with_main.is_empty()
    }

    pub fn has_several_mains(&self) -> bool {
        self.with_main.iter().any(|class| *class != self.with_main[0])
    }

    /// A file must be named after its public class, and lie in its package's folder.
    pub fn file(&self) -> PathBuf {
        let class = self.public_class.as_deref().or(self.first_class.as_deref()).unwrap_or("Main");
        PathBuf::from_iter(&self.package).join(format!("{class}.java"))
    }

    /// The top of the tree of packages, for a file in `folder`.
    pub fn root_of<'a>(&self, folder: &'a Path) -> &'a Path {
        match folder.ancestors().nth(self.package.len()) {
            Some(root) if folder.ends_with(PathBuf::from_iter(&self.package)) => root,
            _ => folder,
        }
    }

    /// The class to start, with its package. Another class may have a `main` just for trying it out.
    /// `own_file` is the author's name for the source.
    pub fn main_class(&self, own_file: &Path) -> String {
        let public = self.public_class.as_deref();
        // A copy has more in its name, such as `Sum (1).java` or `Sum-1.java`.
        let stem = own_file.file_stem().unwrap_or_default().to_string_lossy();
        let main = self.with_main.iter().map(String::as_str).max_by_key(|&class| {
            let names_the_file = stem.split([' ', '-', '(']).any(|word| word == class);
            (Some(class) == public, class == "Main", names_the_file, !class.contains('$'))
        });
        let mut parts = self.package.clone();
        parts.push(main.or(public).unwrap_or("Main").to_owned());
        parts.join(".")
    }
}

/// The options that fit the virtual machine to a run in `folder`.
pub fn jvm_options(limits: Limits, folder: &Path, wants_long_trace: bool) -> Vec<OsString> {
    // The heap's young part stays small, so that one large array can have nearly all of it.
    let heap = limits.memory.clamp(16 * MIB, 1 << 40);
    let young = (heap / 16).min(64 * MIB);
    let stack = limits.stack.clamp(MIB, 1024 * MIB);
    let sizes = [("mx", heap), ("ms", 2 * young), ("mn", young), ("ss", stack)];
    let sizes = sizes.map(|(name, bytes)| format!("-X{name}{}k", bytes / 1024));
    // A short trace keeps an exception's name within the end of stderr that reports show.
    let depth = if wants_long_trace { 64 } else { 4 };
    let others = [
        "-XX:+UseSerialGC".to_owned(),
        "-XX:-UsePerfData".to_owned(),
        format!("-XX:MaxJavaStackTraceDepth={depth}"),
        format!("-Djava.io.tmpdir={}", folder.display()),
    ];
    sizes.into_iter().chain(others).map(Into::into).collect()
}

/// The heap is as large as the memory limit, so running out of it breaks that limit, unless the
/// program catches the error and goes on. A thread that dies of it leaves the exit code at 0.
pub fn ran_out_of_heap(exit_code: i32, stderr: &str) -> bool {
    let mut errors = stderr.lines().filter(|line| line.contains("java.lang.OutOfMemoryError"));
    errors.any(|line| {
        exit_code != 0 || line.contains("Exception in thread") || line.contains("Uncaught")
    })
}

pub fn read_trace(stderr: &str) -> Option<(String, Vec<&str>)> {
    let lines: Vec<_> = stderr.lines().collect();
    let start = lines.iter().rposition(|line| {
        line.contains("Exception in thread \"") || line.starts_with("Caused by: ")
    })?;
    let cause = lines[start].strip_prefix("Caused by: ").or(lines[start].splitn(3, '"').nth(2))?;
    Some((cause.trim().to_owned(), lines[start + 1..].to_vec()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn any_program_that_is_built_from_its_names_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let gaps = [" ", "\r\n", " /* public class No { */ ", " // package no; }\n"];
        let members = ["", "char c = '{' ;", "public class In { void main ( ) { } }"];
        for _ in 0..2000 {
            let package = random.choice(["", "a", "edu.cs.hw1"]).unwrap();
            let mut classes = ["Main", "Node", "Pots", "倒水"];
            random.shuffle(&mut classes);
            let main = random.choice(classes).unwrap();
            let public = random.choice(classes).filter(|_| random.bool());

            let mut source =
                if package.is_empty() { String::new() } else { format!("package {package} ; ") };
            for class in classes {
                let modifier = if public == Some(class) { "public" } else { "final" };
                let member = random.choice(members).unwrap();
                let method = if class == main { "main" } else { "solve" };
                source +=
                    &format!("{modifier} class {class} {{ {member} void {method} ( ) {{ }} }} ");
            }
            let source: String =
                source.split(' ').flat_map(|word| [word, random.choice(gaps).unwrap()]).collect();

            let names = super::Names::of(&source);
            let file = format!("{}.java", public.unwrap_or(classes[0]));
            assert_eq!(
                names.file(),
                std::path::Path::new(&package.replace('.', "/")).join(file),
                "{source}"
            );
            assert_eq!(
                names.main_class("hw.java".as_ref()),
                format!("{package}.{main}").trim_start_matches('.')
            );
        }
    }

    #[test]
    fn names_come_from_the_code_and_not_from_comments_or_strings() {
        for (source, file, main_class) in [
            ("public class Main { void main() {} }", "Main.java", "Main"),
            (
                "package a.b; public final class 倒水 { void main() {} }",
                "a/b/倒水.java",
                "a.b.倒水",
            ),
            ("class Node { char c = '{'; } class Pots { void main() {} }", "Node.java", "Pots"),
            ("/* public class X { */ // public class Y\nclass Z { void main() {} }", "Z.java", "Z"),
            (
                "public class P { void main() { f(\"}\"); } public class In {} } class T { void main() {} }",
                "P.java",
                "P",
            ),
            ("class A { Object c = A.class; static class B { void main() {} } }", "A.java", "A$B"),
            (
                "public record P(int x) {} void main() {} class Main {}",
                "ImplicitMain.java",
                "ImplicitMain",
            ),
            ("class Own { void main() {} } class T { void main() {} }", "Own.java", "Own"),
            ("public class { ", "Main.java", "Main"),
        ] {
            let names = super::Names::of(source);
            assert_eq!(
                (names.file(), &*names.main_class("Own.java".as_ref())),
                (file.into(), main_class),
                "{source}"
            );
        }
    }
}
