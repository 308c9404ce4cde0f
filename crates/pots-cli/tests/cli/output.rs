//! The rule for writing files.

use std::fs;
use std::path::Path;

use pots_cli::output::{OutputFile, create_new};

use crate::folder;

fn claim(path: &Path) -> anyhow::Result<OutputFile> {
    OutputFile::claim(path, |contents| contents.starts_with(b"ours"))
}

#[test]
fn only_a_new_file_an_empty_one_or_our_own_is_written() {
    let folder = folder(&[("empty", ""), ("old", "ours, old"), ("theirs", "3 5 4\n")]);
    let path = |name| folder.path().join(name);
    for name in ["new", "empty", "old"] {
        let before = fs::read(path(name)).ok();
        let file = claim(&path(name)).unwrap();
        assert_eq!(fs::read(path(name)).ok(), before);
        file.write(b"ours").unwrap();
        assert_eq!(fs::read(path(name)).unwrap(), b"ours");
    }
    for name in ["theirs", "no/such", "absent/", "absent/.", "."] {
        assert!(claim(&path(name)).is_err(), "{name}");
    }
    assert!(claim(Path::new("-")).is_err() && claim(Path::new("")).is_err());
    assert!(create_new(&path("empty"), b"other").is_err());
    create_new(&path("fresh"), b"other").unwrap();
    assert_eq!(fs::read(path("fresh")).unwrap(), b"other");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = folder(&[]);
    let path = folder.path().join("huge");
    fs::File::create(&path).unwrap().set_len(200 << 20).unwrap();
    assert!(OutputFile::claim(&path, |_| unreachable!()).is_err());
}

#[test]
#[cfg(unix)]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder(&[("old", "ours, old"), ("theirs", "3 5 4\n")]);
    let path = |name: &str| folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(path("old"), fs::Permissions::from_mode(0o640)).unwrap();
    for name in ["old", "new"] {
        let link = path(&format!("to-{name}"));
        symlink(name, &link).unwrap();
        let file = claim(&link).unwrap();
        assert!(file.is_same_file(&claim(&path(name)).unwrap()));
        assert!(!file.is_same_file(&claim(&path("other")).unwrap()));
        file.write(b"ours").unwrap();
        assert!(link.is_symlink() && fs::read(path(name)).unwrap() == b"ours");
    }
    assert_eq!((mode("old"), mode("new")), (0o640, mode("theirs")));
    for (target, link) in [("theirs", "to-theirs"), ("loop", "loop")] {
        symlink(target, path(link)).unwrap();
        assert!(claim(&path(link)).is_err());
    }
}
