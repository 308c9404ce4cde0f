//! Lists and unpacks zips. No name from a zip is ever used as a path to unpack to.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};
use pots_core::text::escape;
use pots_exec::show_size;
use zip::ZipArchive;

use super::entry::{Content, Entry, MAX_NAME_BYTES, Member, without_litter};
use super::zip_file::ZipFile;
use crate::files::open;

/// The largest zip within a zip that is unpacked as a section.
const MAX_SECTION_BYTES: u64 = 1 << 30;

/// How much may be read to list a zip. It bounds the memory that its entries take.
const MAX_LIST_BYTES: u64 = 16 << 20;

/// The flag by which an entry of a zip says that its name is UTF-8.
const MARKED_AS_UTF8: u16 = 1 << 11;

/// What became of a file from a zip. A failure to write it is an error instead.
pub(crate) enum Unpacking {
    Done,
    /// The zip is at fault, for this reason.
    Refused(String),
}

/// Everything in a zip but litter. Each name begins with `prefix`.
pub(crate) fn list_zip(file: File, prefix: &Path) -> Result<Vec<Entry>> {
    let allowance = Arc::new(AtomicU64::new(MAX_LIST_BYTES));
    let opened =
        ZipArchive::new(ZipFile { file: BufReader::new(file), allowance: Arc::clone(&allowance) });
    ensure!(
        allowance.swap(u64::MAX, Ordering::Relaxed) > 0,
        "its list of files is larger than the limit of {}; unpack the zip yourself",
        show_size(MAX_LIST_BYTES)
    );
    let archive = opened.map_err(|error| anyhow!("not a readable zip: {}", describe(error)))?;
    let encoding = encoding_of_unmarked_names(&archive)?;
    let shared = Arc::new(Mutex::new(archive));
    let archive = shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_data(index)?;
        // The detector takes the zip format's own encoding for Windows-1252.
        let name = if member.flags().as_u16() & MARKED_AS_UTF8 != 0 || encoding == WINDOWS_1252 {
            member.name()?
        } else {
            encoding.decode_without_bom_handling(member.name_raw()).0
        };
        // Some write Windows's separator.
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
            Content::Member(Member { archive: Arc::clone(&shared), index, size: member.size() })
        };
        let name = parts.filter(|part| *part != Component::RootDir).collect::<PathBuf>();
        entries.push(Entry { name, content });
    }
    Ok(without_litter(entries, prefix))
}

/// Many tools write UTF-8 without marking it, and Windows writes the local code page without saying
/// which. One name may be valid in both by chance, so all that are not marked are read alike.
fn encoding_of_unmarked_names(archive: &ZipArchive<ZipFile>) -> Result<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for index in 0..archive.len() {
        let member = archive.by_index_data(index)?;
        if member.flags().as_u16() & MARKED_AS_UTF8 == 0 && !member.name_raw().is_ascii() {
            detector.feed(member.name_raw(), false);
            detector.feed(b"\n", false);
        }
    }
    Ok(detector.guess(None, Utf8Detection::Allow))
}

/// The entries of a zip that holds a section. `None` if it cannot be read or is empty, in which case
/// it is taken for a student's, and the cause is reported there.
pub(crate) fn look_inside(zip: &Entry) -> Option<Vec<Entry>> {
    let file = match &zip.content {
        Content::File(path) => open(path).ok()?,
        Content::Member(member) if member.size <= MAX_SECTION_BYTES => {
            let copy = tempfile::tempfile().ok()?;
            let Ok(Unpacking::Done) = unpack(member, u64::MAX, &copy) else { return None };
            copy
        }
        _ => return None,
    };
    list_zip(file, &zip.name).ok().filter(|entries| !entries.is_empty())
}

/// Writes a file from a zip to `copy`, up to `most_bytes` of it.
pub(crate) fn unpack(member: &Member, most_bytes: u64, mut copy: &File) -> Result<Unpacking> {
    let mut archive = member.archive.lock().unwrap_or_else(PoisonError::into_inner);
    let mut contents = match archive.by_index(member.index) {
        Ok(contents) => contents.take(most_bytes),
        Err(error) => return Ok(unreadable(error)),
    };
    let (mut buffer, mut size) = (vec![0; 64 * 1024], 0);
    loop {
        let len = match contents.read(&mut buffer) {
            Ok(0) => return Ok(Unpacking::Done),
            Ok(len) => len,
            Err(error) => return Ok(unreadable(error)),
        };
        size += len as u64;
        if size > member.size {
            return Ok(Unpacking::Refused("it is larger than its archive says".to_owned()));
        }
        copy.write_all(&buffer[..len]).context("cannot unpack into the scratch folder")?;
    }
}

fn unreadable(error: impl ToString) -> Unpacking {
    Unpacking::Refused(format!("{}; unpack the zip yourself", describe(error)))
}

fn describe(error: impl ToString) -> String {
    escape(error.to_string().as_bytes())
}
