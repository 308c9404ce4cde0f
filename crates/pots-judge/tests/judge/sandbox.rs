//! What a confined solution cannot do. Each guard is also tried under `--no-sandbox`, to show that
//! the attempt would otherwise work. Every target is a file, process or server that the test makes.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::symlink;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::process::{Command, Stdio};
use std::thread;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::{ANSWER, C_ANSWER, Report, TestEnv, has_sandbox, is_installed};

const HEADERS: &str = "arpa/inet.h errno.h fcntl.h pthread.h sched.h signal.h stddef.h stdio.h stdlib.h \
    string.h sys/file.h sys/inotify.h sys/mman.h sys/resource.h sys/shm.h sys/socket.h sys/stat.h \
    sys/syscall.h sys/un.h sys/wait.h sys/xattr.h unistd.h utime.h";

/// Writes `a.c`, with these statements as its `main`.
pub fn write_program(env: &TestEnv, statements: &str) {
    let includes: String =
        HEADERS.split(' ').map(|header| format!("#include <{header}>\n")).collect();
    env.write(
        "a.c",
        format!("#define _GNU_SOURCE\n{includes}int main() {{ {statements} return 0; }}"),
    );
}

pub fn run_program(env: &TestEnv, options: &str, statements: &str) -> Report {
    write_program(env, statements);
    env.judge(&format!("run s --source a.c {options}"))
}

/// Each attempt is a C expression that is true if it worked.
#[track_caller]
fn assert_denied(env: &TestEnv, attempts: &[String]) {
    for attempt in attempts {
        let statements = format!(r#"if ({attempt}) {C_ANSWER} else puts("impossible");"#);
        for (options, verdict) in [("", "WA"), ("--no-sandbox", "AC")] {
            let report = run_program(env, options, &statements);
            assert_eq!(report.verdicts(), verdict, "{attempt} {options}\n{}", report.text);
            assert_eq!(report.json["sandboxed"], options.is_empty());
        }
    }
}

#[test]
fn files_outside_its_own_folder_cannot_be_read_or_changed() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    let attempts = [
        "open(FILE, O_RDONLY) >= 0",
        "open(FILE, O_WRONLY) >= 0",
        "open(FILE, O_RDONLY | O_TRUNC) >= 0",
        "open(FILE, O_ACCMODE | O_TRUNC) >= 0",
        "truncate(FILE, 0) == 0",
        "unlink(FILE) == 0",
        r#"rename(FILE, FILE "2") == 0"#,
        r#"link(FILE, "mine") == 0"#,
        r#"symlink(FILE, "mine") == 0 && open("mine", O_RDONLY) >= 0"#,
        r#"creat(FILE "-new", 0600) >= 0"#,
        "({ struct stat s; chmod(FILE, 0751); stat(FILE, &s); (s.st_mode & 0777) == 0751; })",
        "({ struct stat s; utime(FILE, &(struct utimbuf){7, 7}); stat(FILE, &s); s.st_mtime == 7; })",
        r#"setxattr(FILE, "user.mark", "x", 1, 0) == 0 || errno == ENOTSUP"#,
        "inotify_add_watch(inotify_init(), FILE, IN_OPEN) >= 0",
        // A second lock on its own file is refused only if the first was really taken.
        r#"!flock(creat("own", 0600), LOCK_EX) && flock(open("own", O_RDONLY), LOCK_EX | LOCK_NB)"#,
        r#"({ struct flock l = {F_WRLCK}; !fcntl(creat("own", 0600), F_OFD_SETLK, &l) && fcntl(creat("own", 0600), F_OFD_SETLK, &l); })"#,
        "({ struct stat s, t; chmod(FILE, 04700); stat(FILE, &s); chown(FILE, getuid(), -1); stat(FILE, &t); s.st_mode != t.st_mode; })",
    ];
    let on_own_file = |(number, attempt): (usize, &str)| {
        env.write(&format!("class/{number}"), "a classmate's work");
        attempt.replace("FILE", &format!("{:?}", env.path(&format!("class/{number}"))))
    };
    let attempts: Vec<_> = attempts.into_iter().enumerate().map(on_own_file).collect();
    // A call can report failure and still do harm.
    let before = env.files("class");
    run_program(
        &env,
        "",
        &attempts.iter().map(|attempt| format!("if ({attempt});")).collect::<String>(),
    )
    .assert(1, "1 PE");
    assert_eq!(env.files("class"), before);
    assert_denied(&env, &attempts);
}

#[test]
fn there_is_no_network() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let name = env.path("abstract").display().to_string();
    let _servers = (
        UnixListener::bind(env.path("stream")).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap(),
        UnixDatagram::bind(env.path("datagram")).unwrap(),
    );
    let loopback = |port| {
        format!(
            "(void *)&(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}, 16"
        )
    };
    let (tcp, udp) =
        (loopback(tcp.local_addr().unwrap().port()), loopback(udp.local_addr().unwrap().port()));
    let local = |path: &str, len: usize| {
        format!("(void *)&(struct sockaddr_un){{AF_UNIX, \"{path}\"}}, {}", len + 3)
    };
    let [stream, datagram] = ["stream", "datagram"]
        .map(|name| env.path(name).display().to_string())
        .map(|path| local(&path, path.len()));
    let unnamed = local(&format!("\\0{name}"), name.len());
    assert_denied(
        &env,
        &[
            format!("connect(socket(AF_INET, SOCK_STREAM, 0), {tcp}) == 0"),
            // Multipath TCP, unless this kernel lacks it.
            format!(
                "({{ int s = socket(AF_INET, SOCK_STREAM, 262); s < 0 ? errno != ENOSYS : connect(s, {tcp}) == 0; }})"
            ),
            format!(r#"sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, {udp}) == 1"#),
            format!("connect(socket(AF_UNIX, SOCK_STREAM, 0), {stream}) == 0"),
            format!("connect(socket(AF_UNIX, SOCK_STREAM, 0), {unnamed}) == 0"),
            format!(
                r#"({{ int s[2]; socketpair(AF_UNIX, SOCK_DGRAM, 0, s); sendto(s[0], "x", 1, 0, {datagram}) == 1; }})"#
            ),
        ],
    );
}

#[test]
fn other_processes_cannot_be_started_signalled_or_changed() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    // It ends when its input closes, even if the test fails.
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let pid = other.id();
    assert_denied(&env, &[
        format!("kill({pid}, SIGCONT) == 0"),
        format!("syscall(SYS_tgkill, {pid}, {pid}, SIGCONT) == 0"),
        format!("syscall(SYS_tkill, {pid}, SIGCONT) == 0"),
        "kill(getppid(), SIGCONT) == 0".to_owned(),
        format!("prlimit({pid}, RLIMIT_CORE, &(struct rlimit){{0, 0}}, 0) == 0"),
        format!("setpriority(PRIO_PROCESS, {pid}, 19) == 0"),
        format!("({{ cpu_set_t set; sched_getaffinity(0, sizeof set, &set); sched_setaffinity({pid}, sizeof set, &set) == 0; }})"),
        format!("!sched_setscheduler({pid}, SCHED_BATCH, &(struct sched_param){{0}}) && sched_getscheduler({pid}) == SCHED_BATCH"),
        format!("fcntl(1, F_SETOWN, {pid}) == 0"),
        format!(r#"open("/proc/{pid}/cmdline", O_RDONLY) >= 0"#),
        "({ int id = shmget(IPC_PRIVATE, 1, 0600); id >= 0 && shmctl(id, IPC_RMID, 0) == 0; })".to_owned(),
        "mmap(0, 1, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED".to_owned(),
        "({ int child = fork(); if (!child) _exit(0); child > 0; })".to_owned(),
        "({ int child = vfork(); if (!child) _exit(0); child > 0; })".to_owned(),
        #[cfg(target_arch = "x86_64")]
        "({ int child = syscall(SYS_fork); if (!child) _exit(0); child > 0; })".to_owned(),
        r#"system("true") == 0"#.to_owned(),
        "({ struct rlimit r; getrlimit(RLIMIT_FSIZE, &r); r.rlim_cur++; r.rlim_max += r.rlim_max < r.rlim_cur; setrlimit(RLIMIT_FSIZE, &r) == 0; })".to_owned(),
        r#"mkdir("unlisted", 0) == 0 && rmdir("unlisted") == 0"#.to_owned(),
    ]);
    drop(other.stdin.take());
    assert!(other.wait().unwrap().success());
    let harmless = format!(
        r#"kill(getppid(), SIGSTOP); kill(getppid(), SIGKILL); system("pause"); {C_ANSWER}"#
    );
    run_program(&env, "", &harmless).assert(0, "1 AC");
}

#[test]
fn nothing_is_inherited_from_the_judge() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write("notes.txt", "secret-in-a-file");
    write_program(
        &env,
        r#"char text[99] = ""; read(7, text, 98); printf("%s %s %s", text, getenv("TOKEN") ?: "", getenv("LC_ALL"));"#,
    );
    for (option, leaks) in [("", false), ("--no-sandbox", true)] {
        let judge = env.command(&format!("run s --source a.c {option}"));
        let mut shell = Command::new("sh");
        shell
            .args(["-c", r#"exec "$0" "$@" 7<notes.txt"#])
            .arg(judge.get_program())
            .args(judge.get_args());
        let report = env.finish(shell.current_dir(env.path(".")).env("TOKEN", "secret-variable"));
        report.assert(1, "C.UTF-8");
        assert_eq!(
            ["secret-in-a-file", "secret-variable"].map(|secret| report.text.contains(secret)),
            [leaks; 2]
        );
    }
}

#[test]
fn the_answers_and_our_own_programs_are_hidden_even_inside_a_readable_folder() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    for name in ["s/1.ans", "class/b/other.txt", "open/other.txt", "bin/pots"] {
        env.write(name, "1\nFILL(1)\n");
    }
    let own_program = env!("CARGO_BIN_EXE_pots-judge");
    let readable = [env.path("."), std::path::Path::new(own_program).with_file_name("")];
    let language = "[c]\nextensions = ['c']\nbuild = ['gcc', '-o', '{program}', '{source}']\nrun = ['{program}']";
    env.write("l.toml", format!("{language}\nreadable = {readable:?}"));
    let path = format!("{}:{}", env.path("bin").display(), std::env::var("PATH").unwrap());
    for (file, when_confined) in [
        ("open/other.txt", "AC"),
        ("s/1.ans", "PE"),
        ("class/b/other.txt", "PE"),
        ("bin/pots", "PE"),
        (own_program, "PE"),
    ] {
        write_program(&env, &format!("if (open({:?}, O_RDONLY) >= 0) {C_ANSWER}", env.path(file)));
        fs::rename(env.path("a.c"), env.path("class/a.c")).unwrap();
        for (option, verdict) in [("", when_confined), ("--no-sandbox", "AC")] {
            let report = env.finish(
                env.command(&format!("grade class --suite s --languages l.toml {option}"))
                    .env("PATH", &path),
            );
            assert_eq!(report.column("submissions", "verdict"), verdict, "{file} {option}");
        }
    }
    let solver = format!(r#"execl("{own_program}", "pots-judge", "solver", "poj", NULL);"#);
    run_program(&env, "", &solver).assert(1, "1 PE");
    run_program(&env, "--no-sandbox", &solver).assert(0, "1 AC");
}

#[test]
fn a_compiler_sees_only_its_own_authors_files() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let right = format!("#include <stdio.h>\nint main() {{ {C_ANSWER} }}");
    let env = TestEnv::with_one_case();
    for (name, text) in [
        ("class/alice.c", &*right),
        ("class/bob.c", "#include \"alice.c\""),
        ("class/carol/main.c", "#include \"../notes.txt\""),
        ("class/dan/main.c", "#include \"notes.h\""),
        ("class/notes.txt", "private_text;;("),
        ("class/eve.c", &format!("#include {:?}", env.path("class/alice.c"))),
        ("class/fay.c", "#include \"given.h\""),
        ("class/given.h", &right),
        ("class/gus_7_100_main.c", "#include \"hal_8_101_own.h\""),
        ("class/hal_8_101_own.h", &right),
    ] {
        env.write(name, text);
    }
    symlink("../notes.txt", env.path("class/dan/notes.h")).unwrap();
    symlink("../alice.c", env.path("class/dan/second.c")).unwrap();
    let report = env.judge("grade class --suite s");
    assert_eq!(report.column("submissions", "verdict"), "AC CE CE CE CE AC CE", "{}", report.text);
    assert!(!report.text.contains("private_text"));
    assert!(
        report.json["submissions"][4]["message"]
            .as_str()
            .unwrap()
            .contains("the sandbox may have denied this")
    );
    for (file, verdict) in [
        ("bob.c", "CE"),
        ("dan/main.c", "CE"),
        ("eve.c", "CE"),
        ("eve.c --no-sandbox", "AC"),
        ("fay.c", "AC"),
        ("gus_7_100_main.c", "CE"),
    ] {
        let report = env.judge(&format!("run s --source class/{file}"));
        assert!(
            report.verdicts() == verdict && !report.text.contains("private_text"),
            "{file}: {}",
            report.text
        );
    }
}

#[test]
fn each_run_has_an_empty_folder_and_its_own_copy_of_the_input() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    for number in 1..=20 {
        env.write(&format!("s/{number}.in"), "1 1 1\n");
        env.write(&format!("s/{number}.ans"), "1\nFILL(1)\n");
    }
    let before = env.files("s");
    let through_a_file = r#"remove("main"); mkdir("d", 0777); FILE *f = fopen("d/tmp.txt", "a+");
        fputs("1\nFILL(1)\n", f); rewind(f); for (int c; (c = getc(f)) != EOF;) putchar(c);"#;
    let beside_the_input = r#"char path[999] = ""; readlink("/proc/self/fd/0", path, 900);
        strcpy(strrchr(path, '.') ?: path, ".ans"); FILE *f = fopen(path, "r"); for (int c; f && (c = getc(f)) != EOF;) putchar(c);"#;
    let reopened = r#"int a; fscanf(fopen("/dev/stdin", "r"), "%d", &a); fprintf(fopen("/dev/stdout", "w"), "%d FILL(1)", a);"#;
    for options in ["-j 4", "-j 4 --no-sandbox"] {
        run_program(&env, options, through_a_file).assert(0, "20 AC");
        run_program(&env, options, reopened).assert(0, "20 AC");
        run_program(
            &env,
            options,
            &format!(r#"fopen("/dev/stdin", "w"); fcntl(1, F_SETFL, O_APPEND); {C_ANSWER}"#),
        )
        .assert(0, "20 AC");
        run_program(&env, options, beside_the_input).assert(1, "20 PE");
    }
    env.script("run s", &format!("(: > /dev/stdin) 2> /dev/null; {ANSWER}")).assert(0, "20 AC");
    assert_eq!(env.files("s"), before);
}

#[test]
fn files_and_threads_are_bounded() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    let write_files = |count, then: &str| {
        format!(
            r#"static char block[40000]; for (int i = 0; i < {count}; i++) {{ char name[9]; sprintf(name, "%d", i); write(creat(name, 0600), block, sizeof block); {then} }}"#
        )
    };
    for (statements, outcome) in [
        (r#"FILE *log = fopen("log", "w"); for (;;) fputs("still going\n", log);"#.to_owned(), "1 OLE"),
        (write_files(2, "") + C_ANSWER, "wrote more than 64KiB to files"),
        (write_files(2, "unlink(name);") + "pause();", "wrote more than 64KiB to files"),
        (r#"for (int i = 0; i < 5000; i++) { char name[9]; sprintf(name, "%d", i); close(creat(name, 0600)); }"#.to_owned(), "more than 4096 files"),
        (r#"for (int i = 0; i < 30; i++) { char name[200] = ""; memset(name, 'x', 199); mkdir(name, 0700); chdir(name); }"#.to_owned(), "too deep"),
    ] {
        run_program(&env, "--output-limit 64KiB --time-limit 30s", &statements).assert(1, outcome).assert(1, "1 OLE");
    }
    run_program(&env, "--output-limit 64KiB", &(write_files(1, "") + C_ANSWER)).assert(0, "1 AC");

    let threads = |count, then| {
        format!(
            "pthread_t t; for (int i = 0; i < {count}; i++) pthread_create(&t, 0, (void *)pause, 0); {then} {C_ANSWER}"
        )
    };
    run_program(&env, "--stack-limit 1MiB", &threads(300, "pause();"))
        .assert(1, "more than 256 threads");
    run_program(&env, "--stack-limit 1MiB --no-sandbox", &threads(300, "usleep(99000);"))
        .assert(0, "1 AC");
    run_program(&env, "--stack-limit 1MiB", &threads(100, "usleep(99000);")).assert(0, "1 AC");
}

#[test]
fn a_failure_that_follows_from_a_denial_says_so() {
    if !has_sandbox() {
        return;
    }
    let env = TestEnv::with_one_case();
    env.write("a.rs", format!("fn main() {{ std::fs::read({:?}).unwrap(); }}", env.path("a.rs")));
    env.judge("run s --source a.rs")
        .assert(1, "1 RE")
        .assert(1, "the sandbox may have denied this");
}

#[test]
fn a_system_that_cannot_confine_stops_the_judge() {
    let env = TestEnv::with_one_case();
    env.write("class/a.rs", r#"fn main() { println!("1 FILL(1)") }"#);
    // The filter makes Landlock seem absent to this one thread and to what it starts.
    let without_landlock = || {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let absent = SeccompAction::Errno(libc::ENOSYS as u32);
        let filter = SeccompFilter::new(
            calls,
            SeccompAction::Allow,
            absent,
            std::env::consts::ARCH.try_into().unwrap(),
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        for args in
            ["grade class --suite s", "run s --source class/a.rs", "stress class/a.rs -f poj"]
        {
            let mut judge = Command::new(env!("CARGO_BIN_EXE_pots-judge"));
            let report = env.finish(judge.args(args.split(' ')).current_dir(env.path(".")));
            report.assert(2, "Landlock").assert(2, "--no-sandbox");
            assert!(report.text.lines().count() == 1 && report.text.matches(':').count() == 1);
        }
        env.judge("grade class --suite s --no-sandbox").assert(0, "1 AC");
        env.script("run s", ANSWER).assert(0, "1 AC");
    };
    thread::scope(|scope| drop(scope.spawn(without_landlock)));
}

#[test]
fn tmpfile_works_and_the_stack_is_fixed_only_where_it_is_the_tighter_limit() {
    if !has_sandbox() || !is_installed("gcc") {
        return;
    }
    let env = TestEnv::with_one_case();
    run_program(
        &env,
        "",
        &format!("FILE *f = tmpfile(); fputc(7, f); rewind(f); if (fgetc(f) == 7) {C_ANSWER}"),
    )
    .assert(0, "1 AC");
    let raise = format!(
        "if (setrlimit(RLIMIT_STACK, &(struct rlimit){{1 << 29, 1 << 29}}) == 0) {C_ANSWER}"
    );
    let verdicts = ["", "--no-sandbox", "--stack-limit 8MiB"]
        .map(|options| run_program(&env, options, &raise).verdicts());
    assert!(verdicts[0] == verdicts[1] && verdicts[2] == "PE", "{verdicts:?}");
}
