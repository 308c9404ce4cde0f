//! One build of one of an author's programs, and what is kept from it for the next.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::Result;
use pots_exec::{Executor, ScratchFolder, show_size};

use super::attempt::build_program;
use super::build_folder::BuildFolder;
use super::compiler::{Build, Compiler, LeftOut, Refusal, Remarks, Tools};
use super::copies::Copies;
use super::objects::ObjectCache;
use super::program::Program;
use super::project::Project;
use super::source::{MAX_SOURCE_BYTES, Source};

#[derive(Default)]
pub(super) struct Workspace {
    project: Project,
    cache_folder: OnceLock<ScratchFolder>,
    copies: Copies,
    objects: ObjectCache,
    build_time: Mutex<Duration>,
}

impl Workspace {
    pub fn new(project: Project) -> Self {
        Self { project, ..Self::default() }
    }

    pub fn build(&self, tools: Tools, entry: &Source) -> Result<Build<Program>> {
        let cache_folder = self.cache_folder(tools.executor)?;
        let Some(entry_copy) = self.copies.get(entry, cache_folder)? else {
            // If it cannot be read, this says why.
            entry.read()?;
            let limit = show_size(MAX_SOURCE_BYTES);
            let message = format!("the source is too large: the limit is {limit}");
            return Ok(Build::Refused(Refusal::over_limit(message)));
        };
        let others = self.copies.get_all(self.project.others_near(entry), cache_folder)?;
        let shared = self.copies.get_all(self.project.shared_headers_for(entry), cache_folder)?;
        let folder = BuildFolder::new(tools.executor, &entry_copy, &others, &shared)?;

        let mut remarks = Remarks::default();
        if !tools.language.build.is_empty() {
            let time_spent = &self.build_time;
            let compiler = Compiler { tools, folder: &folder, cache_folder, time_spent };
            match build_program(&compiler, &self.objects)? {
                Build::Built(built) => remarks = built,
                Build::Refused(mut refusal) => {
                    refusal.message = folder.restore_names(&refusal.message);
                    restore_names(&mut refusal.left_out, &folder);
                    return Ok(Build::Refused(refusal));
                }
            }
        }
        restore_names(&mut remarks.left_out, &folder);
        // A confined linker cannot make its own output executable.
        if folder.program.symlink_metadata().is_ok_and(|found| found.is_file()) {
            fs::set_permissions(&folder.program, Permissions::from_mode(0o700))?;
        }
        Ok(Build::Built(Program::built(tools, folder, remarks)))
    }

    /// It is made by the first build, so that a failure to make it is that build's error.
    fn cache_folder(&self, executor: &Executor) -> Result<&Path> {
        if let Some(folder) = self.cache_folder.get() {
            return Ok(folder.path());
        }
        let folder = executor.temporary_folder()?;
        Ok(self.cache_folder.get_or_init(|| folder).path())
    }
}

fn restore_names(left_out: &mut [LeftOut], folder: &BuildFolder) {
    for file in left_out {
        file.error = folder.restore_names(&file.error);
    }
}
