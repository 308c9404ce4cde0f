//! The few files of our own that builds and runs use. Their sources are in `support/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pots_exec::{Executor, ScratchFolder};

const TMPFILE_SOURCE: &str = "tmpfile.c";

const FILES: [(&str, &str); 3] = [
    (TMPFILE_SOURCE, include_str!("support/tmpfile.c")),
    ("sitecustomize.py", include_str!("support/sitecustomize.py")),
    ("visual-c.h", include_str!("support/visual-c.h")),
];

/// Headers that only Visual C++ has, as people spell them. Each is empty, since `visual-c.h` has
/// the little that solutions use of them.
const VISUAL_C_HEADERS: [&str; 10] = [
    "stdafx.h",
    "StdAfx.h",
    "pch.h",
    "targetver.h",
    "framework.h",
    "SDKDDKVer.h",
    "windows.h",
    "Windows.h",
    "tchar.h",
    "conio.h",
];

/// A folder with those files.
pub(super) struct Support(ScratchFolder);

impl Support {
    pub fn write(executor: &Executor) -> Result<Self> {
        let folder = executor.temporary_folder()?;
        for (name, text) in FILES.into_iter().chain(VISUAL_C_HEADERS.map(|name| (name, ""))) {
            fs::write(folder.path().join(name), text)
                .context("cannot write to the scratch folder")?;
        }
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn tmpfile_source(&self) -> PathBuf {
        self.path().join(TMPFILE_SOURCE)
    }
}
