//! The object files of an author's C and C++, each compiled once for each dialect.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use pots_exec::show_size;

use super::build_folder::CopiedFile;
use super::compiler::{Build, Compiler, Product, Purpose, Refusal, Remarks};
use super::installation::COMPILER_LIMITS;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum CompileAs {
    C,
    Cpp,
}

#[derive(Clone)]
pub(super) struct Object {
    pub path: PathBuf,
    pub remarks: Remarks,
}

#[derive(Default)]
pub(super) struct ObjectCache(Mutex<Compiled>);

#[derive(Default)]
struct Compiled {
    objects: HashMap<Key, Build<Object>>,
    bytes: u64,
}

/// All that an object file depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    source: PathBuf,
    compile_as: CompileAs,
    language: String,
    flags: Option<Vec<String>>,
    purpose: Purpose,
    /// The order in which `#include` searches, if that can matter.
    include_folders: Vec<PathBuf>,
}

impl ObjectCache {
    pub fn get_or_compile(
        &self,
        compiler: &Compiler,
        file: &CopiedFile,
        compile_as: CompileAs,
    ) -> Result<Build<Object>> {
        let tools = compiler.tools;
        let key = Key {
            source: file.source.name.clone(),
            compile_as,
            language: tools.language.key.clone(),
            flags: tools.dialect.map(|dialect| dialect.flags.clone()),
            purpose: tools.purpose,
            include_folders: compiler.folder.include_order.clone(),
        };
        let mut compiled = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = compiled.objects.get(&key) {
            return Ok(known.clone());
        }

        let language = if compile_as == CompileAs::C { "c" } else { "c++" };
        let inputs = ["-x".into(), language.into(), OsString::from(&file.copy)];
        let fresh = compiler.folder.own_file("fresh.o");
        let build = match compiler.compile(&inputs, Product::Object(&fresh))? {
            Build::Refused(refusal) => {
                let message = compiler.folder.restore_names(&refusal.message);
                Build::Refused(Refusal { message, ..refusal })
            }
            Build::Built(_)
                if compiled.bytes + fresh.metadata()?.len() > COMPILER_LIMITS.output =>
            {
                let limit = show_size(COMPILER_LIMITS.output);
                Build::Refused(Refusal::new(format!("the object files take more than {limit}")))
            }
            Build::Built(mut remarks) => {
                remarks.warnings = compiler.folder.restore_names(&remarks.warnings);
                let path =
                    compiler.cache_folder.join(format!("helper-{}.o", compiled.objects.len()));
                compiled.bytes += fresh.metadata()?.len();
                fs::rename(fresh, &path)?;
                Build::Built(Object { path, remarks })
            }
        };
        compiled.objects.insert(key, build.clone());
        Ok(build)
    }
}
