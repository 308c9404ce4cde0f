//! Builds a program in one dialect, with as many of its author's other files as it takes.
//!
//! The entry file is built alone first, since a draft's own `strtol` would replace the library's.
//! If that fails, the other files that have no `main` are added, and then those that seem to have
//! one. Files that the errors name are dropped, until it builds or none is named.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pots_files::display_path;

use super::build_folder::CopiedFile;
use super::compiler::{Build, Compiler, LeftOut, Product, Refusal, Remarks};
use super::family::{Family, c};
use super::objects::{CompileAs, ObjectCache};
use crate::files::{extension_of, file_name_of};

/// One of the author's other files, ready for the compiler or the linker.
struct Helper<'a> {
    file: &'a CopiedFile,
    /// The path of its source or its object file.
    input: OsString,
    /// What an error that is its fault has in it.
    mark: String,
    remarks: Remarks,
}

pub(super) fn build_program(compiler: &Compiler, objects: &ObjectCache) -> Result<Build<Remarks>> {
    let entry = compiler.folder.entry();
    let family = entry.source.family();
    let mut others = Vec::new();
    // The other families find their files by themselves.
    if matches!(family, Family::C | Family::Java) {
        others.extend(compiler.folder.files[1..].iter().filter(|file| !file.source.is_header()));
    }
    let (with_main, without_main): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|file| file.may_be_program);

    let mut inputs = vec![OsString::from(&entry.copy)];
    let mut remarks = Remarks::default();
    if family == Family::C && !without_main.is_empty() {
        // It may be linked several times, and is compiled only once.
        let object = compiler.folder.own_file("main.o");
        match compiler.compile(&inputs, Product::Object(&object))? {
            Build::Built(compiled) => remarks = compiled,
            refused => return Ok(refused),
        }
        inputs = for_linker(object).into();
    }
    if compiler.folder.uses_tmpfile {
        inputs.push(compiler.tools.support.tmpfile_source().into());
    }

    let mut build = compiler.compile(&inputs, Product::Program)?;
    if !without_main.is_empty() && may_need_helpers(family, &build) {
        build = match build_with_nearest(compiler, objects, &inputs, &without_main)? {
            Some(remarks) => Build::Built(remarks),
            None => build_with(compiler, objects, &inputs, &without_main)?,
        };
    }
    // With another file's `main`, it would be another program.
    let lacks_main = matches!(&build, Build::Refused(refusal) if c::lacks_main(&refusal.message));
    if !with_main.is_empty() && !lacks_main && may_need_helpers(family, &build) {
        // Other programs mostly clash with this one, so their errors explain nothing.
        let all = [without_main, with_main].concat();
        if let built @ Build::Built(_) = build_with(compiler, objects, &inputs, &all)? {
            build = built;
        }
    }
    if let Build::Built(linked) = &mut build {
        linked.warnings.insert_str(0, &(remarks.warnings + "\n"));
        linked.added_headers.extend(remarks.added_headers);
    }
    Ok(build)
}

fn may_need_helpers(family: Family, build: &Build<Remarks>) -> bool {
    match build {
        Build::Built(_) | Build::Refused(Refusal { broke_a_limit: true, .. }) => false,
        Build::Refused(refusal) => family == Family::Java || c::is_link_failure(&refusal.message),
    }
}

/// Where programs cannot share object files, as with several versions of a project, compiling every
/// helper for each would take time that grows as the square. The linker prefers near files anyway,
/// so it is first given only those in the entry file's folder, and then in each folder above.
fn build_with_nearest(
    compiler: &Compiler,
    objects: &ObjectCache,
    entry_inputs: &[OsString],
    files: &[&CopiedFile],
) -> Result<Option<Remarks>> {
    if compiler.folder.include_order.is_empty() {
        return Ok(None);
    }
    let mut tried = 0;
    for folder in compiler.folder.folders_above(compiler.folder.entry()) {
        let near: Vec<_> =
            files.iter().copied().filter(|file| file.copy.starts_with(folder)).collect();
        if tried < near.len() && near.len() < files.len() {
            tried = near.len();
            // A file that was left out may only have needed one from further away.
            if let Build::Built(remarks) = build_with(compiler, objects, entry_inputs, &near)?
                && remarks.left_out.is_empty()
            {
                return Ok(Some(remarks));
            }
        }
    }
    Ok(None)
}

fn build_with(
    compiler: &Compiler,
    objects: &ObjectCache,
    entry_inputs: &[OsString],
    files: &[&CopiedFile],
) -> Result<Build<Remarks>> {
    let family = compiler.folder.entry().source.family();
    let (mut helpers, mut left_out) = (Vec::new(), Vec::new());
    for file in files {
        match prepare(compiler, objects, file)? {
            Build::Built(forms) => helpers.extend(forms),
            Build::Refused(refusal) => left_out.push(leave_out(file, &refusal.message)),
        }
    }
    let map = compiler.folder.own_file("linked.map");
    loop {
        let mut inputs = entry_inputs.to_vec();
        if family == Family::Java {
            inputs.extend(helpers.iter().map(|helper| helper.input.clone()));
        } else if !helpers.is_empty() {
            inputs.extend(for_linker(archive(compiler, &helpers)?));
            inputs.extend([for_linker(c::MAP_OPTION), for_linker(&map)].concat());
        }
        let refusal = match compiler.compile(&inputs, Product::Program)? {
            Build::Built(mut remarks) => {
                if family == Family::Java {
                    remarks.linked.extend(helpers.iter().map(|helper| helper.file.source.clone()));
                } else if !helpers.is_empty() {
                    add_linked(&mut remarks, helpers, &map)?;
                }
                // A `.c` file is offered to C++ in two forms, and one of them is enough.
                left_out.retain(|file| !remarks.linked.contains(&file.source));
                remarks.left_out = left_out;
                return Ok(Build::Built(remarks));
            }
            Build::Refused(refusal) => refusal,
        };

        let count = helpers.len();
        let mut rest = refusal.message.as_str();
        for line in refusal.message.split_inclusive('\n') {
            // Of two files that define one name, the linker gives the one that it took first last.
            let subject = line.split("multiple definition").next().unwrap_or(line);
            if let Some(index) = helpers.iter().position(|helper| subject.contains(&helper.mark)) {
                let Helper { file, .. } = helpers.remove(index);
                left_out.push(leave_out(file, rest));
                if family == Family::Java {
                    // `javac` would find it again by its name.
                    fs::rename(&file.copy, file.copy.with_extension("dropped"))?;
                }
            }
            rest = &rest[line.len()..];
        }
        if helpers.len() == count || refusal.broke_a_limit {
            return Ok(Build::Refused(Refusal { left_out, ..refusal }));
        }
    }
}

/// Adds the helpers that the linker took, which its map names as `helpers.a(NAME)`.
fn add_linked(remarks: &mut Remarks, helpers: Vec<Helper>, map: &Path) -> Result<()> {
    let mut taken = HashSet::new();
    for line in BufReader::new(File::open(map).context("the linker wrote no map")?).split(b'\n') {
        let line = line?;
        if let Some((_, rest)) = String::from_utf8_lossy(&line).split_once("/helpers.a(")
            && let Some((name, _)) = rest.split_once(')')
        {
            taken.insert(name.to_owned());
        }
    }
    for helper in helpers.into_iter().filter(|helper| taken.contains(&helper.mark)) {
        remarks.linked.push(helper.file.source.clone());
        remarks.added_headers.extend(helper.remarks.added_headers);
        remarks.warnings += &format!("\n{}", helper.remarks.warnings);
    }
    Ok(())
}

/// A Java file as it is, or the object files of a C or C++ one.
fn prepare<'a>(
    compiler: &Compiler,
    objects: &ObjectCache,
    file: &'a CopiedFile,
) -> Result<Build<Vec<Helper<'a>>>> {
    if file.source.family() == Family::Java {
        if !file.copy.exists() {
            fs::rename(file.copy.with_extension("dropped"), &file.copy)?;
        }
        let (input, mark) = (file.copy.clone().into(), format!("{}:", file.copy.display()));
        return Ok(Build::Built(vec![Helper { file, input, mark, remarks: Remarks::default() }]));
    }
    // A C++ program may declare a C file's functions with `extern "C"` or without it.
    let is_cpp = compiler.tools.language.is_cpp();
    let forms: &[CompileAs] = match (extension_of(&file.copy) == "c", is_cpp) {
        (true, true) => &[CompileAs::C, CompileAs::Cpp],
        (true, false) => &[CompileAs::C],
        (false, _) => &[CompileAs::Cpp],
    };
    let (mut helpers, mut refusals) = (Vec::new(), Vec::new());
    for &form in forms {
        match objects.get_or_compile(compiler, file, form)? {
            Build::Built(object) => helpers.push(Helper {
                file,
                mark: file_name_of(&object.path),
                input: object.path.into(),
                remarks: object.remarks,
            }),
            Build::Refused(refusal) => refusals.push(refusal),
        }
    }
    Ok(if helpers.is_empty() { Build::Refused(refusals.remove(0)) } else { Build::Built(helpers) })
}

/// From an archive, a linker takes only the object files that it needs, and the first that serves.
fn archive(compiler: &Compiler, helpers: &[Helper]) -> Result<PathBuf> {
    let archive = compiler.folder.own_file("helpers.a");
    if archive.exists() {
        fs::remove_file(&archive)?;
    }
    let mut command =
        compiler.tools.installation.command(&[c::ARCHIVER.to_owned(), "qcs".to_owned()]);
    command.push(archive.clone().into());
    command.extend(helpers.iter().map(|helper| helper.input.clone()));
    if let Build::Refused(refusal) = compiler.run(command)? {
        bail!("`{}` failed: {}", c::ARCHIVER, display_path(refusal.message));
    }
    Ok(archive)
}

/// Given this way, a file is not taken for source code even if the command has `-x c++`.
fn for_linker(word: impl Into<OsString>) -> [OsString; 2] {
    ["-Xlinker".into(), word.into()]
}

fn leave_out(file: &CopiedFile, error: &str) -> LeftOut {
    LeftOut { source: file.source.clone(), error: error.to_owned() }
}
