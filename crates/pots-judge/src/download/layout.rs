//! Layouts: how each system names what students hand in.

use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use regex_lite::Regex;

const GROUP_NAMES: [&str; 5] = ["student", "id", "late", "file_id", "file"];

/// Each pattern reads a name from its start, so the part that a student chose cannot change whose
/// it is. Where as many names fit two, the earlier is taken.
const TABLE: [(System, &str); 4] = [
    // The default group has no id.
    (
        System::Moodle,
        r"^(?<student>[^_]+)_(?:(?<id>\d+)_)?assignsubmission_[a-z]+(?:_(?<file>.*))?$",
    ),
    // The time of an attempt orders its files. Its receipt has no name of its own.
    (
        System::Blackboard,
        r"^[^_]+_(?<student>.+?)_attempt_(?<file_id>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$",
    ),
    (
        System::AnonymousCanvas,
        r"^(?<late>LATE_)?anon_(?<id>[A-Za-z0-9]+)_(?:(?<file_id>\d+)_(?<file>.+)|(?:text|link)\.html)$",
    ),
    // The ids are the first two numbers, but for that of a name such as `project_group_1`. Text or
    // a link that was typed into the page has no file id.
    (
        System::Canvas,
        r"^(?<student>\D*group_\d\d?|.+?)_(?<late>LATE_|late_)?(?<id>[1-9]\d*)_(?:(?<file_id>[1-9]\d*)_(?<file>.+)|(?:text|link)\.html)$",
    ),
];

pub(crate) static BUILT_IN: LazyLock<[Layout; 4]> = LazyLock::new(|| {
    TABLE.map(|(system, text)| Layout { system, pattern: pattern(&format!("(?s){text}")) })
});

/// What Canvas puts before the extension of a file whose name was used before.
static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(.+?)(?:-\d\d?|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(\.[^.]+)$")
});

/// Where a download comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum System {
    Moodle,
    Blackboard,
    AnonymousCanvas,
    Canvas,
    /// One that `--student-pattern` describes.
    Other,
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub system: System,
    pattern: Regex,
}

/// What one name in a download says. What it does not say is empty.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct DownloadName {
    pub student: String,
    pub id: String,
    pub is_late: bool,
    /// A later upload has a higher one.
    pub file_id: Option<u64>,
    pub file: String,
}

impl Layout {
    /// A user's own.
    pub fn parse(text: &str) -> Result<Self> {
        let pattern = Regex::new(text)?;
        let groups: Vec<_> = pattern.capture_names().flatten().collect();
        if let Some(unknown) = groups.iter().find(|group| !GROUP_NAMES.contains(group)) {
            bail!("the group `{unknown}` is not one of {}", GROUP_NAMES.join(", "));
        }
        ensure!(
            groups.contains(&"student") || groups.contains(&"id"),
            "it needs a group named `student` or `id`, as in ^(?<student>[a-z]+)-(?<file>.+)"
        );
        Ok(Self { system: System::Other, pattern })
    }

    /// `None` if the name does not fit.
    pub fn read(&self, name: &str) -> Option<DownloadName> {
        let found = self.pattern.captures(name)?;
        let [student, id, late, file_id, file] =
            GROUP_NAMES.map(|group| found.name(group).map_or("", |text| text.as_str()));
        if student.is_empty() && id.is_empty() {
            return None;
        }
        Some(DownloadName {
            student: if student.is_empty() { id } else { student }.to_owned(),
            id: id.to_owned(),
            is_late: !late.is_empty(),
            file_id: file_id
                .replace(|character: char| !character.is_ascii_digit(), "")
                .parse()
                .ok(),
            file: file.to_owned(),
        })
    }

    pub fn marks_late_work(&self) -> bool {
        self.pattern.capture_names().any(|group| group == Some("late"))
    }

    /// The name that the student gave a file.
    pub fn original_name(&self, file: &str) -> String {
        match self.system {
            System::Canvas | System::AnonymousCanvas => VERSION.replace(file, "$1$2").into_owned(),
            System::Moodle | System::Blackboard | System::Other => file.to_owned(),
        }
    }
}

/// What a name says under the first of `layouts` that it fits.
pub(crate) fn read_any(layouts: &[Layout], name: &str) -> Option<DownloadName> {
    layouts.iter().find_map(|layout| layout.read(name))
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_that_is_built_as_a_system_builds_it_reads_back_whatever_the_file_is_called() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = [
            "a",
            "_",
            "_7",
            "3414_",
            "LATE_",
            "_assignsubmission_file",
            "_group_1",
            "\n",
            "张",
            "_bo_attempt_2019-08-27-10-52-33_",
            "text.html",
        ];
        let [moodle, blackboard, anonymous, canvas] = &*BUILT_IN;
        for _ in 0..3000 {
            let student = random.choice(["Ann O'Neil", "张 三", ". Sukarno", "li-wei2"]).unwrap();
            let stem: String =
                (0..random.usize(1..6)).map(|_| random.choice(pieces).unwrap()).collect();
            let (id, file_id) = (random.u32(1..).to_string(), random.u64(1..1 << 40));
            let late = random.choice(["", "LATE_"]).unwrap();
            let version =
                random.choice(["", "-1", "-12", "-0f8fad5b-d9cb-469f-a165-70867728950e"]).unwrap();
            let (file, upload) = (format!("{stem}.c"), format!("{file_id}_{stem}{version}.c"));
            for (layout, name, expected) in [
                (canvas, format!("{student}_{late}{id}_{upload}"), (student, &*id, late)),
                (canvas, format!("a_group_1_{late}{id}_{upload}"), ("a_group_1", &id, late)),
                (anonymous, format!("{late}anon_Ab3_{upload}"), ("Ab3", "Ab3", late)),
                (
                    moodle,
                    format!("{student}_{id}_assignsubmission_file_{file}"),
                    (student, &id, ""),
                ),
                (
                    blackboard,
                    format!("HW 2_a_lee_attempt_2020-01-02-03-04-05_{file}"),
                    ("a_lee", "", ""),
                ),
            ] {
                let read = layout.read(&name).unwrap();
                let late = if read.is_late { "LATE_" } else { "" };
                assert_eq!((&*read.student, &*read.id, late), expected, "{name}");
                assert_eq!(layout.original_name(&read.file), file, "{name}");
            }
        }
    }

    #[test]
    fn ordinary_names_fit_no_layout() {
        for name in ["main.cpp", "poj_3414.cpp", "hw_1_final.c", "notes_2024_01_15.txt", "_1_2_a.c"]
        {
            assert_eq!(read_any(&*BUILT_IN, name), None, "{name}");
        }
    }
}
