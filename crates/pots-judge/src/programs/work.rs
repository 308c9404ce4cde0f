//! One student's code, and which of its files may be programs.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use alphanumeric_sort::compare_path;
use pots_files::display_path;

use crate::download::entry::{MAX_NAME_BYTES, Ungraded};
use crate::download::student_file::StudentFile;
use crate::download::unpacking::Unpacked;
use crate::files::file_name_of;
use crate::toolchain::{Family, Project, Source};

const MAX_CODE_FILES: usize = 500;

/// All that one student handed in, ready to build.
pub(crate) struct Work {
    /// Newest first, and then from the top folder down.
    pub files: Vec<CodeFile>,
    /// The indexes of the files to try as programs.
    entries: Vec<usize>,
    pub shared_headers: Vec<Source>,
    /// Files that should have been graded, and could not be.
    pub refused: Vec<Ungraded>,
    /// Files that are not programs.
    pub ignored: Vec<Ungraded>,
}

#[derive(Clone)]
pub(crate) struct CodeFile {
    /// Its path within the download, escaped.
    pub label: String,
    pub source: Source,
    pub is_late: bool,
    /// The id of the upload that it came in, if the download gives any.
    pub file_id: Option<u64>,
    /// The names that it may have had for its author. The last is as it was handed in.
    names: Vec<PathBuf>,
    /// Whether it has a `main`, or is a script.
    pub may_be_program: bool,
}

/// The names in use, so that each file can be copied under its own.
#[derive(Default)]
struct Names {
    files: HashSet<PathBuf>,
    folders: HashSet<PathBuf>,
}

impl Work {
    /// With `main`, only files of that name are programs.
    pub fn new(unpacked: Unpacked, main: Option<&Path>) -> Self {
        let Unpacked { mut code, refused, ignored } = unpacked;
        // Shallow files come first, so that a library deep in a project is what the limits cut.
        code.sort_by(|(a, _), (b, _)| compare_path(&a.entry.name, &b.entry.name));
        code.sort_by_key(|(file, _)| (Reverse(file.file_id), file.own_name.iter().count()));

        let mut work = Self {
            files: Vec::new(),
            entries: Vec::new(),
            shared_headers: Vec::new(),
            refused,
            ignored,
        };
        let mut names = Names::default();
        for (file, path) in code {
            if work.files.len() == MAX_CODE_FILES {
                let reason =
                    format!("it is past the limit of {MAX_CODE_FILES} source files a student");
                work.refused.push(Ungraded::new(&file.entry.name, reason));
                break;
            }
            match CodeFile::new(&file, path, &mut names) {
                Ok(file) => work.files.push(file),
                Err(reason) => work.refused.push(Ungraded::new(&file.entry.name, reason)),
            }
        }
        work.choose_entries(main);
        work
    }

    fn choose_entries(&mut self, main: Option<&Path>) {
        let mut without_main = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let reason = if file.source.is_header() {
                continue;
            } else if file.is_project_file() {
                "a build script or package file is never run".to_owned()
            } else if let Some(main) = main
                && !file.names.iter().any(|name| is_named(name, main))
            {
                format!("only files named `{}` are graded", display_path(main))
            } else if file.may_be_program {
                self.entries.push(index);
                continue;
            } else {
                without_main.push(index);
                continue;
            };
            self.ignored.push(file.ungraded(reason));
        }
        // If no file has a `main`, the compiler says so better than we could.
        if self.entries.is_empty() {
            self.entries = without_main;
        }
    }

    /// The files to try as programs. A script among them may turn out to be a helper.
    pub fn entries(&self) -> Vec<&CodeFile> {
        self.entries.iter().map(|&index| &self.files[index]).collect()
    }

    pub fn project(&self) -> Project {
        let sources = self.files.iter().map(|file| file.source.clone()).collect();
        Project::new(sources, self.shared_headers.clone())
    }
}

impl CodeFile {
    /// A file that was named by itself.
    pub fn alone(path: &Path) -> Self {
        let source = Source::alone(path);
        Self {
            label: display_path(&source.name),
            names: vec![source.name.clone()],
            source,
            is_late: false,
            file_id: None,
            may_be_program: true,
        }
    }

    /// It takes each of its names that is still free, so newer files must come first.
    fn new(file: &StudentFile, path: PathBuf, taken: &mut Names) -> Result<Self, &'static str> {
        let (mut names, mut free) = (Vec::new(), Vec::new());
        for name in file.names() {
            // Compilers repeat a name in their messages, which are read as UTF-8.
            let name = PathBuf::from(name.to_string_lossy().as_ref());
            if taken.add(&name)? {
                free.push(name.clone());
            }
            names.push(name);
        }
        if free.is_empty() {
            // It may be a part of the program, and no old version, so the linker must still see it.
            free.push(taken.add_older(&names[0])?);
        }
        let source = Source { other_name: free.get(1).cloned(), ..Source::new(&free[0], path) };
        Ok(Self {
            label: display_path(&file.entry.name),
            is_late: file.is_late,
            file_id: file.file_id,
            names,
            may_be_program: source.may_be_program(),
            source,
        })
    }

    /// Its own name, without any folder.
    pub fn name_as_handed_in(&self) -> String {
        self.names.last().map(|name| file_name_of(name)).unwrap_or_default()
    }

    /// Whether a newer file took the name that this one had first.
    pub fn is_older_version_of(&self, other: &Self) -> bool {
        self.names[0] == other.source.name && self.source.name != other.source.name
    }

    /// Whether it belongs to a project's build or packaging.
    pub fn is_project_file(&self) -> bool {
        self.names.iter().any(|name| Family::is_project_file(name))
    }

    pub fn ungraded(&self, reason: impl Into<String>) -> Ungraded {
        Ungraded { file: self.label.clone(), reason: reason.into(), may_be_code: false }
    }
}

impl Names {
    /// Returns whether the name is new, or why no file can have it.
    fn add(&mut self, name: &Path) -> Result<bool, &'static str> {
        if name.as_os_str().len() > MAX_NAME_BYTES || name.iter().any(|part| part.len() > 255) {
            return Err("its name is too long");
        }
        let folders = name.ancestors().skip(1);
        if self.folders.contains(name) || folders.clone().any(|folder| self.files.contains(folder))
        {
            return Err("a file and a folder have the same name");
        }
        self.folders.extend(folders.map(Path::to_owned));
        Ok(self.files.insert(name.to_owned()))
    }

    /// Adds a new name, such as `older1-add.c`, for a file that cannot have its own.
    fn add_older(&mut self, own: &Path) -> Result<PathBuf, &'static str> {
        let mut number = 1;
        loop {
            let name = own.with_file_name(format!("older{number}-{}", file_name_of(own)));
            if self.add(&name)? {
                return Ok(name);
            }
            number += 1;
        }
    }
}

/// Letter case does not count, and nor does the extension if `wanted` has none.
fn is_named(file: &Path, wanted: &Path) -> bool {
    let [file, wanted] =
        [file, wanted].map(|path| PathBuf::from(path.as_os_str().to_ascii_lowercase()));
    file.ends_with(&wanted) || file.with_extension("").ends_with(&wanted)
}
