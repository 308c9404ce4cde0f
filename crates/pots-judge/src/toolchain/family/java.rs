//! Java.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::outline::Outline;
use super::tokens::{is_word, tokens, words};
use pots_exec::{Limits, MIB};

pub const PROJECT_FILES: [&str; 2] = ["module-info.java", "package-info.java"];

/// A longer name could not be part of a file's name.
const MAX_NAME_BYTES: usize = 200;

/// The names that `javac` and `java` insist on, whatever a student called the file.
#[derive(Default)]
pub struct Names<'a> {
    /// Empty, or the package with a final dot.
    package: String,
    classes: Vec<&'a str>,
    public: Option<&'a str>,
    with_main: Vec<&'a str>,
}

impl<'a> Names<'a> {
    pub fn of(source: &'a str) -> Self {
        let mut names = Self::default();
        let (mut depth, mut is_public, mut in_package, mut previous) = (0_i64, false, false, "");
        for token in tokens(source) {
            let is_name = is_word(token) && token.len() < MAX_NAME_BYTES;
            match (previous, token, depth) {
                (_, "{", _) => depth += 1,
                (_, "}", _) => depth -= 1,
                (_, "public", 0) => is_public = true,
                (_, "package" | ";", 0) => in_package = token == "package",
                _ if in_package
                    && is_name
                    && names.package.len() + token.len() < MAX_NAME_BYTES =>
                {
                    names.package += &format!("{token}.");
                }
                ("class" | "interface" | "enum" | "record", _, 0) if is_name => {
                    names.classes.push(token);
                    names.public = names.public.or(is_public.then_some(token));
                }
                ("void", "main", 1) => names.with_main.extend(names.classes.last()),
                _ => {}
            }
            previous = token;
        }
        names
    }

    /// A file must be named after its public class. A folder keeps packages apart.
    pub fn file(&self) -> PathBuf {
        let class = self.public.or(self.classes.first().copied()).unwrap_or("Main");
        Path::new(self.package.trim_end_matches('.')).join(format!("{class}.java"))
    }

    /// The class to start, with its package. Another class may have a `main` just for trying it out.
    pub fn main_class(&self) -> String {
        let with_main = self.with_main.iter().copied();
        let main = with_main.max_by_key(|&class| (Some(class) == self.public, class == "Main"));
        format!("{}{}", self.package, main.or(self.public).unwrap_or("Main"))
    }
}

pub fn outline(text: &str) -> Outline {
    let names = Names::of(text);
    // `import a.b.*` fails on the package before any class in it is missed.
    let defines = names.classes.iter().copied().chain(words(&names.package).last());
    Outline {
        has_entry_point: !names.with_main.is_empty(),
        defines: defines.map(str::to_owned).collect(),
        mentions: tokens(text).filter(|token| is_word(token)).map(str::to_owned).collect(),
        ..Outline::default()
    }
}

pub fn missing_names(message: &str) -> Vec<&str> {
    let missing_in = |line: &'_ str| {
        line.trim_start().starts_with("symbol:") || line.ends_with("does not exist")
    };
    let lines = message.lines().filter(|line| missing_in(line));
    lines.flat_map(|line| words(line.rsplit(':').next().unwrap_or(line))).collect()
}

/// The options that fit the virtual machine to a run in `folder`.
pub fn jvm_options(limits: Limits, folder: &Path, wants_whole_trace: bool) -> Vec<OsString> {
    // The heap starts small and its young part stays small, so garbage is collected long before it
    // reaches the limit, and one large array can still have nearly all of it.
    let heap = limits.memory.clamp(16 * MIB, 1 << 40);
    let young = (heap / 16).min(64 * MIB);
    let stack = limits.stack.clamp(MIB, 1024 * MIB);
    let sizes = [("mx", heap), ("ms", 2 * young), ("mn", young), ("ss", stack)];
    let sizes = sizes.map(|(name, bytes)| format!("-X{name}{}k", bytes / 1024));
    // A short trace keeps an exception's name within the end of stderr that reports show.
    let depth = if wants_whole_trace { 64 } else { 4 };
    let others = [
        "-XX:+UseSerialGC".to_owned(),
        "-XX:-UsePerfData".to_owned(),
        format!("-XX:MaxJavaStackTraceDepth={depth}"),
        format!("-Djava.io.tmpdir={}", folder.display()),
    ];
    sizes.into_iter().chain(others).map(Into::into).collect()
}

/// The heap is as large as the memory limit, so running out of it breaks that limit.
pub fn ran_out_of_heap(stderr: &str) -> bool {
    stderr.contains("java.lang.OutOfMemoryError")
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
            assert_eq!(names.file(), std::path::Path::new(package).join(file), "{source}");
            assert_eq!(names.main_class(), format!("{package}.{main}").trim_start_matches('.'));
        }
    }

    #[test]
    fn names_come_from_the_code_and_not_from_comments_or_strings() {
        for (source, file, main_class) in [
            ("public class Main { void main() {} }", "Main.java", "Main"),
            (
                "package a.b; public final class 倒水 { void main() {} }",
                "a.b/倒水.java",
                "a.b.倒水",
            ),
            ("class Node { char c = '{'; } class Pots { void main() {} }", "Node.java", "Pots"),
            ("/* public class X { */ // public class Y\nclass Z { void main() {} }", "Z.java", "Z"),
            (
                "public class P { void main() { f(\"}\"); } public class In {} } class T { void main() {} }",
                "P.java",
                "P",
            ),
            ("public class { ", "Main.java", "Main"),
        ] {
            let names = super::Names::of(source);
            assert_eq!((names.file(), &*names.main_class()), (file.into(), main_class), "{source}");
        }
    }
}
