//! The table of languages: the built-in one, and a user's additions to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pots_files::display_path;
use serde::{Deserialize, Deserializer};

use super::family::{Family, c};
use super::source::Source;
use crate::files::{extension_of, parse_toml, read_toml};

const PLACEHOLDERS: [&str; 7] =
    ["{source}", "{program}", "{folder}", "{class}", "{jvm}", "{format}", "{support}"];

/// How to build and run one language. The manual describes each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Language {
    #[serde(skip)]
    pub key: String,
    #[serde(default)]
    pub name: String,
    pub extensions: Vec<String>,
    /// If set, the entry is only for files whose `#!` line contains this.
    pub shebang: Option<String>,
    #[serde(default)]
    pub build: Vec<String>,
    /// Replaces `build` when a failure is diagnosed.
    #[serde(default)]
    pub debug_build: Vec<String>,
    pub run: Vec<String>,
    #[serde(default)]
    pub readable: Vec<PathBuf>,
    /// Static linking nearly doubles the rate of runs, but not every system can do it.
    #[serde(default, deserialize_with = "one_or_more")]
    pub static_flag: Vec<String>,
    /// Added to the build when no dialect's flags are.
    #[serde(default)]
    pub default_flags: Vec<String>,
    /// Groups, such as the older and the newer versions, each in order of preference. The last of a
    /// group is the furthest from the default, and cures any error that the others cure.
    #[serde(default)]
    pub dialects: Vec<Vec<Dialect>>,
    #[serde(default)]
    pub add_headers: bool,
    /// The key of a language to try once every dialect has failed.
    pub fallback: Option<String>,
    /// A trivial source. If it does not build either, the fault is the toolchain's.
    pub probe: Option<String>,
}

impl Language {
    /// Whether its compiler takes C++, even if it is given a `.c` file.
    pub fn is_cpp(&self) -> bool {
        let has_extension = |wanted: &str| self.extensions.iter().any(|own| own == wanted);
        c::CPP_EXTENSIONS.into_iter().any(has_extension) && !has_extension("c")
    }
}

/// Another version of a language, to try if the compiler's default refuses a source.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Dialect {
    pub name: String,
    pub flags: Vec<String>,
}

/// Every language that the judge can build. Where two take the same file, the first wins.
pub struct Languages(pub(super) Vec<Language>);

impl Languages {
    /// The built-in languages, after those of a user's `file`, which replace any of the same key.
    pub fn load(file: Option<&Path>) -> Result<Self> {
        let mut languages = Vec::new();
        if let Some(file) = file {
            languages = read_toml(file).and_then(into_list).with_context(|| display_path(file))?;
        }
        let mut built_in = into_list(parse_toml(include_str!("languages.toml"))?)?;
        built_in.retain(|language| languages.iter().all(|users| users.key != language.key));
        languages.extend(built_in);
        Ok(Self(languages))
    }

    /// Whether a file is named as source code, other than a header.
    pub(crate) fn is_source(&self, path: &Path) -> bool {
        self.0.iter().any(|language| language.extensions.contains(&extension_of(path)))
    }

    /// Whether a file is named as source code or as a header.
    pub(crate) fn is_code(&self, path: &Path) -> bool {
        self.is_source(path) || Family::is_header(path)
    }

    /// Why a file is not [source code](Self::is_source).
    pub(crate) const UNKNOWN: &str = "not a C, C++, Rust, Python or Java source file";

    /// That, and what to do about it.
    pub(crate) fn why_unknown() -> String {
        format!(
            "{}; add its language with --languages FILE, as docs/examples/languages.toml does, or \
             give `run` or `stress` a `-- COMMAND`",
            Self::UNKNOWN
        )
    }

    /// The index of a file's language. One that its `#!` line names comes before any other.
    pub(super) fn index_for(&self, source: &Source) -> Result<usize> {
        let mut shebang = String::new();
        if let Some(text) = source.read()?
            && let Some(rest) = text.strip_prefix(b"#!")
        {
            shebang.extend(String::from_utf8_lossy(rest).lines().next());
        }
        let mut plain = None;
        for (index, language) in self.0.iter().enumerate() {
            if language.extensions.contains(&extension_of(&source.name)) {
                match &language.shebang {
                    Some(word) if shebang.contains(word) => return Ok(index),
                    Some(_) => {}
                    None => plain = plain.or(Some(index)),
                }
            }
        }
        plain.with_context(|| format!("{}: {}", display_path(&source.path), Self::why_unknown()))
    }

    pub(super) fn fallback_of(&self, index: usize) -> Option<usize> {
        let key = self.0[index].fallback.as_ref()?;
        self.0.iter().position(|language| language.key == *key)
    }
}

fn into_list(table: BTreeMap<String, Language>) -> Result<Vec<Language>> {
    let mut languages = Vec::new();
    for (key, mut language) in table {
        check(&language).with_context(|| format!("[{}]", display_path(&key)))?;
        for extension in &mut language.extensions {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        language.name = display_path(if language.name.is_empty() { &key } else { &language.name });
        languages.push(Language { key, ..language });
    }
    Ok(languages)
}

fn check(language: &Language) -> Result<()> {
    ensure!(!language.run.is_empty(), "`run` is empty");
    ensure!(!language.extensions.is_empty(), "`extensions` is empty");
    for word in language.build.iter().chain(&language.debug_build).chain(&language.run) {
        let is_placeholder = word.starts_with('{') && word.ends_with('}');
        if is_placeholder && !PLACEHOLDERS.iter().any(|known| word.contains(known)) {
            bail!("`{}` is not one of {}", display_path(word), PLACEHOLDERS.join(", "));
        }
    }
    Ok(())
}

fn one_or_more<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a flag, or a list of flags")]
    enum Flags {
        One(String),
        More(Vec<String>),
    }
    Ok(match Flags::deserialize(value)? {
        Flags::One(flag) => vec![flag],
        Flags::More(flags) => flags,
    })
}
