//! Lists and unpacks zips. No name from a zip is ever used as a path to unpack to.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use pots_core::text::escape;
use zip::ZipArchive;

use super::entry::{Content, Entry, MAX_NAME_BYTES, without_litter};
use crate::files::open;

/// The largest zip within a zip that is unpacked to see whether it holds a section.
const MAX_SECTION_BYTES: u64 = 1 << 30;

/// Everything in a zip but litter. Each name begins with `prefix`.
pub(super) fn list_zip(file: File, prefix: &Path) -> Result<Vec<Entry>> {
    let archive =
        ZipArchive::new(BufReader::new(file)).map_err(describe).context("not a readable zip")?;
    let shared = Arc::new(Mutex::new(archive));
    let archive = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_data(index).map_err(describe)?;
        // Many tools write UTF-8 names without saying so, and some write Windows's separator.
        let name = str::from_utf8(member.name_raw())
            .map(Into::into)
            .or_else(|_| member.name())
            .map_err(describe)?;
        let name = name.replace('\\', "/").replace('\0', "?");
        let parts = Path::new(&name).components().filter(|part| *part != Component::CurDir);
        let content = if !parts.clone().all(|part| matches!(part, Component::Normal(_))) {
            Content::Refused("it points outside its archive".to_owned())
        } else if name.len() > MAX_NAME_BYTES {
            Content::Refused("its name is too long".to_owned())
        } else if name.ends_with('/') {
            Content::Folder
        } else if member.is_symlink() {
            Content::Refused("a link in an archive is not followed".to_owned())
        } else {
            Content::Member { archive: Arc::clone(&shared), index, size: member.size() }
        };
        let name = parts.filter(|part| *part != Component::RootDir).collect::<PathBuf>();
        entries.push(Entry { name, content });
    }
    Ok(without_litter(entries)
        .filter(|entry| entry.name != Path::new(""))
        .map(|entry| Entry { name: prefix.join(entry.name), ..entry })
        .collect())
}

/// The entries of a zip that may hold a whole section. `None` if it cannot be read or is empty, in
/// which case it is taken for a student's, and the cause is reported there.
pub(super) fn look_inside(zip: &Entry) -> Option<Vec<Entry>> {
    let file = match &zip.content {
        Content::File(path) => open(path).ok()?,
        Content::Member { archive, index, size: ..=MAX_SECTION_BYTES } => {
            let copy = tempfile::tempfile().ok()?;
            unpack(archive, *index, u64::MAX, &copy).ok()?.ok()?;
            copy
        }
        _ => return None,
    };
    list_zip(file, &zip.name).ok().filter(|entries| !entries.is_empty())
}

/// Writes a file from a zip to `copy`. The outer error is a failure to write, and the inner one is
/// the zip's fault.
pub(super) fn unpack(
    archive: &Mutex<ZipArchive<BufReader<File>>>,
    index: usize,
    most_bytes: u64,
    mut copy: &File,
) -> Result<Result<()>> {
    let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
    let mut failed_write = None;
    let mut copy_all = || {
        let member = archive.by_index(index).map_err(describe)?;
        let stated = member.size();
        let (mut member, mut buffer, mut size) = (member.take(most_bytes), vec![0; 64 * 1024], 0);
        while let len @ 1.. = member.read(&mut buffer).map_err(describe)? {
            size += len as u64;
            ensure!(size <= stated, "it is larger than its archive says");
            if let Err(error) = copy.write_all(&buffer[..len]) {
                failed_write = Some(error);
                break;
            }
        }
        Ok(())
    };
    let unpacked = copy_all();
    failed_write.map_or(Ok(unpacked), |error: io::Error| {
        Err(error).context("cannot unpack into the scratch folder")
    })
}

fn describe(error: impl ToString) -> anyhow::Error {
    anyhow!(escape(error.to_string().as_bytes()))
}
