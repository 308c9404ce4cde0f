//! Copies one program's sources to a folder of their own, which is all that its compiler sees.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, ptr};

use anyhow::{Context, Result};

use super::family::{Family, c, java};
use super::helpers::Helpers;
use super::program::{BuildFolder, CopiedFile};
use super::source::{Project, Source};
use crate::files::extension_of;
use pots_exec::Executor;

/// The sources of one try at a build, in their folder.
pub(super) struct Copies {
    pub folder: BuildFolder,
    /// The copies that the compiler is given by name. It finds the others through imports.
    pub arguments: Vec<OsString>,
    /// Where to look for those imports.
    pub search_roots: Vec<PathBuf>,
    /// Empty unless the program is in Java.
    pub main_class: String,
}

impl Copies {
    /// Copies the main file, the `helpers` and all that they import. `None` if one is too large.
    pub fn make<'a>(
        executor: &Executor,
        project: Project<'a>,
        helpers: &Helpers<'a>,
    ) -> Result<Option<Self>> {
        let mut sources: Vec<_> =
            [project.entry].into_iter().chain(helpers.iter().map(|helper| helper.source)).collect();
        let search_roots = add_imports(project, &mut sources);

        let mut folder = BuildFolder { directory: executor.temporary_folder()?, files: Vec::new() };
        let uses_tmpfile = sources.iter().any(|source| {
            source.family() == Family::C && source.outline().mentions.contains("tmpfile")
        });
        let mut main_class = None;
        for source in sources {
            let Some(text) = source.read()? else { return Ok(None) };
            let text = source.family().recode(text);
            let name = if source.family() == Family::Java {
                let code = String::from_utf8_lossy(&text);
                let names = java::Names::of(&code);
                main_class.get_or_insert(names.main_class());
                names.file()
            } else if ptr::eq(source, project.entry) {
                plain_name(project)
            } else {
                source.name.clone()
            };
            let copy = write_new(folder.path(), name, &text)
                .context("cannot copy the source to the scratch folder")?;
            folder.files.push(CopiedFile {
                name: source.name.clone(),
                original: source.path.clone(),
                copy,
            });
        }
        // An absolute path cannot be mistaken for an option, whatever the file is called.
        let mut paths =
            folder.files.iter().map(|file| OsString::from(folder.path().join(&file.copy)));
        let mut arguments = Vec::from_iter(paths.next());
        for (helper, path) in helpers.iter().zip(paths) {
            if helper.is_plain_c {
                arguments.extend(["-x".into(), "c".into(), path, "-x".into(), "none".into()]);
            } else {
                arguments.push(path);
            }
        }
        if uses_tmpfile {
            let copy = write_new(folder.path(), "tmpfile.c".into(), c::TMPFILE_SOURCE.as_bytes())?;
            arguments.push(folder.path().join(copy).into());
        }
        Ok(Some(Self {
            arguments,
            search_roots: search_roots.into_iter().map(|root| folder.path().join(root)).collect(),
            main_class: main_class.unwrap_or_default(),
            folder,
        }))
    }
}

/// Adds all that the sources import, directly or not, and returns the folders to search for it.
fn add_imports<'a>(project: Project<'a>, sources: &mut Vec<&'a Source>) -> Vec<&'a Path> {
    let (mut roots, mut unread) = (Vec::new(), sources.clone());
    while let Some(source) = unread.pop() {
        for (import, root) in project.imports_of(source) {
            if !sources.iter().any(|&known| ptr::eq(known, import)) {
                sources.push(import);
                unread.push(import);
            }
            roots.extend(root.filter(|root| !roots.contains(root)));
        }
    }
    roots
}

/// The main file is copied under a plain name. Its own might hide a standard module, or have an
/// extension that the compiler does not know.
fn plain_name(Project { entry, others }: Project) -> PathBuf {
    let is_taken = |name: &str| {
        others.iter().any(|other| other.name != entry.name && other.name.ends_with(name))
    };
    let mut names =
        (0..).map(|count| format!("main{}.{}", "_".repeat(count), extension_of(&entry.name)));
    entry.folder().join(names.find(|name| !is_taken(name)).unwrap_or_default())
}

/// Returns the path that it used. Two Java files may ask for the same one, and the second must not
/// replace the first.
fn write_new(folder: &Path, mut name: PathBuf, text: &[u8]) -> Result<PathBuf> {
    while folder.join(&name).exists() {
        name = Path::new("_").join(name);
    }
    let path = folder.join(&name);
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, text)?;
    Ok(name)
}
