//! The names that Moodle and Canvas give to what students hand in.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::toolchain::Source;

/// `Full Name_123_assignsubmission_file`, and then `_` and the file's name if it is not a folder.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)_(\d+)_assignsubmission_[a-z]+(?:_(.*))?$"));

/// `lastfirst_LATE_123_456_name.ext`, where 123 is the student's id and 456 the file's. Text or a
/// link that was typed into the page has no id of its own.
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(.+?)_(LATE_|late_)?([1-9]\d*)_(?:([1-9]\d{0,17})_(.+)|((?:text|link)\.html))$")
});

/// A date and a time, as phones and editors put in a name. They would pass for Canvas's two ids.
static TIMESTAMP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\D*_20\d\d[01]\d[0-3]\d_[0-2]\d[0-5]\d(\d\d)?_"));

/// What Canvas puts before the extension of a file that is handed in again.
static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+?)(?:-\d\d?)+(\.[^.]+)$"));

/// What one file or folder name in a download says.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct DownloadName {
    pub system: System,
    pub student: String,
    pub id: String,
    pub is_late: bool,
    /// Canvas's id of the file. A later upload has a higher one.
    pub file_id: Option<u64>,
    /// The rest of the name. It is empty for a student's folder.
    pub file: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum System {
    Moodle,
    Canvas,
}

impl DownloadName {
    pub fn parse(name: &str) -> Option<Self> {
        let moodle = MOODLE.captures(name).map(|found| Self {
            system: System::Moodle,
            student: found[1].to_owned(),
            id: found[2].to_owned(),
            is_late: false,
            file_id: None,
            file: found.get(3).map_or("", |file| file.as_str()).to_owned(),
        });
        moodle.or_else(|| {
            let found = CANVAS.captures(name).filter(|_| !TIMESTAMP.is_match(name))?;
            Some(Self {
                system: System::Canvas,
                student: found[1].to_owned(),
                id: found[3].to_owned(),
                is_late: found.get(2).is_some(),
                file_id: found.get(4).and_then(|id| id.as_str().parse().ok()),
                file: found.get(5).or(found.get(6))?.as_str().to_owned(),
            })
        })
    }

    /// The name that the student gave the file.
    pub fn original_file(&self) -> String {
        match self.system {
            System::Moodle => self.file.clone(),
            System::Canvas => VERSION.replace(&self.file, "$1$2").into_owned(),
        }
    }
}

/// The headers beside a source file, less those whose names say that another student handed them in.
pub(super) fn own_headers_beside(source: &Path) -> Vec<Source> {
    let owner = |path: &Path| Some(DownloadName::parse(&path.file_name()?.to_string_lossy())?.id);
    let mut headers = Source::alone(source).headers_beside();
    headers.retain(|header| owner(&header.path).is_none_or(|theirs| Some(theirs) == owner(source)));
    headers
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_that_is_built_as_the_systems_build_it_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let student = random
                .choice(["Ann O'Neil", "张 三", "van_dijk", "li-wei2", "Participant"])
                .unwrap();
            let (stem, extension) = random
                .choice([("main", "c"), ("hw_1_2_x", "cpp"), ("poj-3414", "py"), ("a.b", "h")])
                .unwrap();
            let (id, file_id, is_late) = (random.u32(1..), random.u64(1..1 << 40), random.bool());
            let (late, version) =
                (if is_late { "LATE_" } else { "" }, random.choice(["", "-1", "-12"]).unwrap());
            let file = format!("{stem}.{extension}");
            for (name, is_late, file) in [
                (
                    format!("{student}_{late}{id}_{file_id}_{stem}{version}.{extension}"),
                    is_late,
                    &*file,
                ),
                (format!("{student}_{late}{id}_text.html"), is_late, "text.html"),
                (format!("{student}_{id}_assignsubmission_file_{file}"), false, &file),
                (format!("{student}_{id}_assignsubmission_onlinetext"), false, ""),
            ] {
                let read = DownloadName::parse(&name).unwrap();
                assert_eq!(
                    (&*read.student, &*read.id, read.is_late, &*read.original_file()),
                    (student, &*id.to_string(), is_late, file)
                );
            }
        }
    }

    #[test]
    fn ordinary_names_are_not_download_names() {
        for name in [
            "main.cpp",
            "poj_3414.cpp",
            "hw_1_final.c",
            "notes_2024_01_15.txt",
            "_1_2_a.c",
            "pots_20241001_101500_final.py",
        ] {
            assert_eq!(DownloadName::parse(name), None, "{name}");
        }
    }
}
