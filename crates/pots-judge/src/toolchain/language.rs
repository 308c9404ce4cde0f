//! How contest judges build and run each language, as a table of data.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runtime {
    /// The build leaves a program called `main`.
    Native,
    /// The build only checks the syntax, and prints the interpreter's real path, which saves
    /// going through a version manager's shim on every run.
    Python,
    Jvm,
}

pub(crate) struct Language {
    pub extensions: &'static [&'static str],
    /// The copy's name in the build folder. Java takes its public class's instead.
    pub file_name: &'static str,
    /// `{source}` is the copy, and `{origin}` the folder that the original is in.
    pub build: &'static [&'static str],
    /// Flags for each version of the language, to try in turn.
    pub dialects: &'static [&'static [&'static str]],
    /// Static linking nearly doubles the rate of runs, but not every system can do it.
    pub static_flag: Option<&'static str>,
    pub runtime: Runtime,
    /// If this does not build either, the fault is the toolchain's.
    pub known_good: &'static str,
}

const C: Language = Language {
    extensions: &["c"],
    file_name: "main.c",
    build: &[
        "gcc",
        "-O2",
        "-w",
        "-DONLINE_JUDGE",
        "-iquote",
        "{origin}",
        "-o",
        "main",
        "{source}",
        "-lm",
    ],
    dialects: &[&[]],
    static_flag: Some("-static"),
    runtime: Runtime::Native,
    known_good: "int main(void) { return 0; }",
};

const CPP: Language = Language {
    // `.C` is C as Windows shouts it, and C++ by old Unix custom; both are tried.
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    file_name: "main.cpp",
    build: &["g++", "-O2", "-w", "-DONLINE_JUDGE", "-iquote", "{origin}", "-o", "main", "{source}"],
    dialects: &[&[], &["-std=gnu++20"]],
    ..C
};

const RUST: Language = Language {
    extensions: &["rs"],
    file_name: "main.rs",
    build: &["rustc", "-O", "--cap-lints=allow", "--cfg=ONLINE_JUDGE", "{source}"],
    dialects: &[&["--edition=2021"], &["--edition=2024"]],
    static_flag: Some("-Ctarget-feature=+crt-static"),
    runtime: Runtime::Native,
    known_good: "fn main() {}",
};

const PYTHON: Language = Language {
    extensions: &["py"],
    file_name: "main.py",
    build: &[
        "python3",
        "-c",
        "import sys; sys.tracebacklimit = 0; \
         compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)",
        "{source}",
    ],
    dialects: &[&[]],
    static_flag: None,
    runtime: Runtime::Python,
    known_good: "pass",
};

const JAVA: Language = Language {
    extensions: &["java"],
    file_name: "Main.java",
    build: &[
        "javac",
        "-J-XX:+UseSerialGC",
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:-UsePerfData",
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-d",
        ".",
        "{source}",
    ],
    dialects: &[&[]],
    static_flag: None,
    runtime: Runtime::Jvm,
    known_good: "class Main {}",
};

/// Short stack traces keep an exception's name within the end of stderr that reports show.
pub(crate) const JAVA_COMMAND: &[&str] = &[
    "java",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:MaxJavaStackTraceDepth=4",
    "-DONLINE_JUDGE=true",
    "-cp",
    ".",
];

/// The languages that a file may be in, likeliest first. There are none if it is not source code.
pub(crate) fn languages_of(path: &Path) -> impl Iterator<Item = &'static Language> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    [&C, &CPP, &RUST, &PYTHON, &JAVA].into_iter().filter(move |language| {
        let mut known = language.extensions.iter();
        known.any(|&known| known == extension || known == extension.to_lowercase())
    })
}

/// Why [`languages_of`] found none.
pub(crate) const NOT_SOURCE: &str = "not a C, C++, Rust, Python or Java source file";
