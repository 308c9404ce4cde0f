//! A copy of an author's code, which is all that a compiler sees of the class.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use pots_exec::{Executor, ScratchFolder};

use super::copies::{CANNOT_COPY, CleanCopy};
use super::family::Family;
use super::source::Source;
use crate::files::{extension_of, file_name_of};

/// Our own files go here. No author has a folder of this name, since hidden ones are never listed.
const OWN_FOLDER: &str = ".pots";

/// Bounds the length of a compiler's command.
const MAX_INCLUDE_FOLDERS: usize = 100;

pub(super) struct BuildFolder {
    directory: ScratchFolder,
    /// The entry file, and then the others from the nearest to the furthest.
    pub files: Vec<CopiedFile>,
    /// Where the compiler is told to write the program.
    pub program: PathBuf,
    /// Empty unless the program is in Java.
    pub main_class: String,
    /// Whether other classes of the entry file have a `main` too.
    pub has_other_mains: bool,
    pub uses_tmpfile: bool,
    /// The [`include_folders`](Self::include_folders), from the top of this one. It is empty if their
    /// order cannot matter, so that programs in different folders can share object files.
    pub include_order: Vec<PathBuf>,
    /// The system's words for a shortage that the author's code has too.
    pub shortage_signs: Vec<&'static str>,
}

pub(super) struct CopiedFile {
    pub source: Source,
    /// It is absolute, so that it cannot be mistaken for an option.
    pub copy: PathBuf,
    pub may_be_program: bool,
}

impl BuildFolder {
    /// `others` is the rest of the author's code. It and `shared_headers` have the nearest first.
    pub fn new(
        executor: &Executor,
        entry: &CleanCopy,
        others: &[Arc<CleanCopy>],
        shared_headers: &[Arc<CleanCopy>],
    ) -> Result<Self> {
        let directory = executor.temporary_folder()?;
        let mut folder = Self {
            program: directory.path().join(unused_name("solution-program", "", others)),
            directory,
            files: Vec::new(),
            main_class: String::new(),
            has_other_mains: entry.java_names.has_several_mains(),
            uses_tmpfile: false,
            include_order: Vec::new(),
            shortage_signs: Vec::new(),
        };
        fs::create_dir(folder.path().join(OWN_FOLDER))?;
        if entry.source.family() == Family::Java {
            folder.copy_java(entry, others)?;
        } else {
            folder.copy_tree(entry, others)?;
        }
        for header in shared_headers {
            link(header, &folder.shared_headers().join(&header.source.name))?;
        }
        if entry.source.family() == Family::C && folder.include_order_matters() {
            let folders = folder.include_folders().into_iter();
            let order = folders.flat_map(|one| one.strip_prefix(folder.path())).map(Path::to_owned);
            folder.include_order = order.collect();
        }
        Ok(folder)
    }

    /// The entry file gets a plain name. Its own might hide a standard module, or be one that the
    /// compiler refuses. It keeps its own too if another file might import it.
    fn copy_tree(&mut self, entry: &CleanCopy, others: &[Arc<CleanCopy>]) -> Result<()> {
        let plain_name = unused_name("main", &extension_of(&entry.source.name), others);
        self.add(entry, &entry.source.folder().join(plain_name))?;
        if !others.is_empty() {
            link(entry, &self.path().join(&entry.source.name))?;
        }
        for other in others {
            self.add(other, &other.source.name)?;
            if let Some(name) = &other.source.other_name {
                link(other, &self.path().join(name))?;
            }
        }
        Ok(())
    }

    /// `javac` insists on a file's name, and finds a class by it. So the files of the entry file's
    /// own tree of packages go where it looks, and each of the others gets a folder to itself.
    fn copy_java(&mut self, entry: &CleanCopy, others: &[Arc<CleanCopy>]) -> Result<()> {
        let root = entry.java_names.root_of(entry.source.folder());
        self.main_class = entry.java_names.main_class(&entry.source.name);
        self.add(entry, &entry.java_names.file())?;
        for (number, other) in others.iter().enumerate() {
            let mut name = other.java_names.file();
            let is_of_tree = other.java_names.root_of(other.source.folder()) == root;
            if !is_of_tree || self.path().join(&name).exists() {
                name = Path::new(OWN_FOLDER).join(number.to_string()).join(name);
            }
            self.add(other, &name)?;
        }
        Ok(())
    }

    fn add(&mut self, file: &CleanCopy, name: &Path) -> Result<()> {
        let copy = self.path().join(name);
        link(file, &copy)?;
        self.uses_tmpfile |= file.uses_tmpfile;
        self.shortage_signs.extend(&file.shortage_signs);
        let (source, may_be_program) = (file.source.clone(), file.may_be_program);
        self.files.push(CopiedFile { source, copy, may_be_program });
        Ok(())
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    pub fn entry(&self) -> &CopiedFile {
        &self.files[0]
    }

    /// A place for a file that a build makes along the way.
    pub fn own_file(&self, name: &str) -> PathBuf {
        self.path().join(OWN_FOLDER).join(name)
    }

    pub fn shared_headers(&self) -> PathBuf {
        self.own_file("shared")
    }

    /// The folders that hold C or C++ files and those above them, with the nearest first.
    pub fn include_folders(&self) -> Vec<&Path> {
        let mut folders = Vec::new();
        for file in &self.files {
            for folder in self.folders_above(file) {
                if folders.len() < MAX_INCLUDE_FOLDERS && !folders.contains(&folder) {
                    folders.push(folder);
                }
            }
        }
        folders
    }

    /// It does if two files that might be included have one name, or if some folders are left out.
    fn include_order_matters(&self) -> bool {
        let mut names = HashSet::new();
        let mut includable = self.files.iter().filter(|file| !file.may_be_program);
        includable.any(|file| !names.insert(file_name_of(&file.copy).to_lowercase()))
            || self.include_folders().len() == MAX_INCLUDE_FOLDERS
    }

    /// A file's folder and those above it, up to its author's own.
    pub fn folders_above<'a>(&'a self, file: &'a CopiedFile) -> impl Iterator<Item = &'a Path> {
        file.copy.ancestors().skip(1).take_while(|folder| folder.starts_with(self.path()))
    }

    /// Windows and macOS ignore letter case in a file's name. So if a file differs from `wanted`
    /// only in that, it gets that name too. Returns whether one did.
    pub fn add_other_spelling(&self, wanted: &Path) -> bool {
        let wanted: PathBuf =
            wanted.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        for file in &self.files {
            let Some(root) = self.folders_above(file).nth(wanted.iter().skip(1).count()) else {
                continue;
            };
            let alias = root.join(&wanted);
            if alias.as_os_str().eq_ignore_ascii_case(&file.copy) {
                return alias.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok())
                    && fs::hard_link(&file.copy, &alias).is_ok();
            }
        }
        false
    }

    /// Rewrites a message so that it names the author's files instead of our copies.
    pub fn restore_names(&self, message: &str) -> String {
        let mut message = message.to_owned();
        for CopiedFile { source, copy, .. } in &self.files {
            if *copy == self.path().join(&source.name) {
                continue;
            }
            let own_name = source.name.to_string_lossy();
            message = replace_whole_word(&message, &copy.to_string_lossy(), &own_name);
            // A linker and a Java trace give a file's name without its folder.
            let bare_name = file_name_of(copy);
            if !self.files.iter().any(|file| file.source.name.ends_with(&bare_name)) {
                message = replace_whole_word(&message, &bare_name, &file_name_of(&source.name));
            }
        }
        for folder in [&self.shared_headers(), &self.path().join(OWN_FOLDER), self.path()] {
            message = message.replace(&format!("{}/", folder.display()), "");
        }
        message
    }
}

/// `stem`, with as many underscores added as it takes to differ from every file and folder.
fn unused_name(stem: &str, extension: &str, others: &[Arc<CleanCopy>]) -> PathBuf {
    let name = Path::new(stem).with_extension(extension);
    let mut parts = others.iter().flat_map(|other| &other.source.name);
    if parts.any(|part| part.eq_ignore_ascii_case(&name)) {
        return unused_name(&format!("{stem}_"), extension, others);
    }
    name
}

/// Gives a file one more name, unless that is taken. Copying it for each of many programs would
/// take time that grows as the square, so that is only for a file system that has no links.
fn link(file: &CleanCopy, path: &Path) -> Result<()> {
    fs::create_dir_all(path.with_file_name("")).context(CANNOT_COPY)?;
    if fs::hard_link(&file.path, path).is_err() && !path.exists() {
        fs::copy(&file.path, path).context(CANNOT_COPY)?;
    }
    Ok(())
}

fn replace_whole_word(text: &str, old: &str, new: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (index, _) in text.match_indices(old) {
        let (before, after) = (&text[..index], &text[index + old.len()..]);
        if !before.ends_with(is_in_word) && !after.starts_with(is_in_word) {
            result += &text[done..index];
            result += new;
            done = index + old.len();
        }
    }
    result + &text[done..]
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
