//! The rule for writing files.

use std::fs;
use std::path::Path;

use pots_files::output::{OutputFile, create_new};

use crate::{command, folder, run};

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

#[test]
fn no_command_replaces_a_file_of_the_users() {
    let files = [
        ("1.in", "3 5 5\n"),
        ("1.out", "1\nFILL(2)\n"),
        ("2.in", "2 4 3\n"),
        ("2.out", "impossible\n"),
        ("notes", "ok so far\n"),
        ("log", "ok 1 case\nok 1 case\n"),
        ("logo.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\">\n<title>Pots</title>\n</svg>\n"),
    ];
    let folder = folder(&files);
    for (name, text) in files {
        let cause = format!("cannot write {name}");
        let check = format!("check 1.in 1.out 2.in {name}");
        run(command(&check).current_dir(&folder), "").assert(3, &cause);
        let plan = run(command(&format!("plan 3 5 -t 4 --svg {name}")).current_dir(&folder), "");
        plan.assert(2, &cause);
        assert_eq!(plan.stdout, "");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    run(command("plan 3 5 -t 4 --svg x.png").current_dir(&folder), "").assert(2, ".svg");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len());
}

#[test]
fn each_kind_of_report_is_replaced_by_the_next() {
    let folder = folder(&[("in", "3 5 5\n"), ("empty", ""), ("report", "ok 2 cases\n")]);
    for (output, code) in [("1 FILL(1)", 1), ("?", 2), ("1 FILL(2)", 0), ("", 2)] {
        let outcome = run(command("check in - empty report").current_dir(&folder), output);
        outcome.assert(code, "");
        assert_eq!(fs::read_to_string(folder.path().join("report")).unwrap(), outcome.stderr);
    }
}

/// Runs a line of shell in which `$0` is the program.
#[cfg(unix)]
fn shell(folder: &Path, line: &str) -> crate::Run {
    let mut sh = std::process::Command::new("sh");
    run(sh.args(["-c", line, env!("CARGO_BIN_EXE_pots")]).current_dir(folder), "")
}

#[test]
#[cfg(unix)]
fn the_standard_streams_and_devices_are_appended_to() {
    let folder = folder(&[("log", "before\n")]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let table = shell(folder.path(), "$0 plan 3 5 -t 4 --svg p.svg").stdout;
    let (plan, svg) = ("$0 plan 3 5 -t 4 --svg", read("p.svg"));
    shell(folder.path(), &format!("{plan} /dev/stdout >> log; {plan} /dev/stderr 2>> log"));
    assert_eq!(read("log"), format!("before\n{svg}{table}{svg}"));
    shell(folder.path(), &format!("{plan} /dev/stdout > log"));
    assert_eq!(read("log"), format!("{svg}{table}"));
    let piped = shell(folder.path(), &format!("{plan} /dev/fd/3 3>&1 > log; {plan} /dev/null"));
    assert_eq!(piped.stdout, format!("{svg}{table}"));
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = folder(&[]);
    shell(folder.path(), "$0 plan 3 5 -t 4 --svg p.svg").assert(0, "");
    let old = fs::read(folder.path().join("p.svg")).unwrap();
    // A limit on the size of files stands in for a full disk.
    let line = "trap '' XFSZ; ulimit -f 1; $0 plan 5 7 -t 6 --svg p.svg";
    shell(folder.path(), line).assert(2, "cannot write p.svg: File too large");
    assert_eq!(fs::read(folder.path().join("p.svg")).unwrap(), old);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
