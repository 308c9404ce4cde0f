//! C and C++.

use std::collections::HashSet;
use std::path::Path;

use super::outline::Outline;
use super::tokens::{LITERAL, is_word, tokens, words};
use crate::files::extension_of;

pub const HEADER_EXTENSIONS: [&str; 10] =
    ["h", "hpp", "hh", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc"];

/// Files that Visual Studio adds to every project.
pub const PROJECT_FILES: [&str; 2] = ["stdafx.cpp", "pch.cpp"];

/// The C library's `tmpfile` insists on `/tmp`, where a confined program may not write. This one is
/// linked in its place, and uses the program's own folder.
pub const TMPFILE_SOURCE: &str = r#"
#include <stdio.h>
__attribute__((weak)) FILE *tmpfile(void) {
    FILE *file = fopen(".tmpfile", "w+b");
    remove(".tmpfile");
    return file;
}
"#;

/// The header that includes the whole C++ standard library, which takes most of a build's time.
pub const WHOLE_LIBRARY: &str = "bits/stdc++.h";

/// Makes a failed check stop the program and print a stack trace. The leak check cannot run confined.
pub const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0"),
    ("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1"),
];

/// The headers that `<iostream>` included on the judges' old compilers, and the names from each
/// that solutions rely on.
const IMPLIED_HEADERS: [(&str, &str); 8] = [
    (
        "cstdio",
        "scanf printf sscanf sprintf fscanf fprintf puts gets fgets getchar putchar freopen fflush EOF stdin stdout",
    ),
    (
        "cstring",
        "memset memcpy memcmp memmove strlen strcpy strncpy strcmp strncmp strcat strchr strstr",
    ),
    ("cstdlib", "malloc calloc realloc free exit abs atoi qsort rand srand system"),
    ("climits", "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN"),
    ("cctype", "isdigit isalpha isspace toupper tolower"),
    ("cassert", "assert"),
    ("stdint.h", "uint8_t uint16_t uint32_t uint64_t"),
    ("algorithm", "sort reverse find count min_element max_element __gcd"),
];

pub fn outline(text: &str) -> Outline {
    let (directives, code): (Vec<_>, Vec<_>) =
        text.lines().partition(|line| line.trim_start().starts_with('#'));
    let quoted_include = |line: &str| {
        let operand = line.trim_start()[1..].trim_start().strip_prefix("include")?.trim_start();
        Some(operand.strip_prefix('"')?.split('"').next()?.into())
    };
    let opening: String = tokens(text).take(11).collect();
    let code = code.join("\n");
    Outline {
        has_entry_point: tokens(&code).zip(tokens(&code).skip(1)).any(|pair| pair == ("main", "(")),
        imports: directives.into_iter().filter_map(quoted_include).collect(),
        defines: definitions(&code),
        mentions: tokens(text).filter(|token| is_word(token)).map(str::to_owned).collect(),
        opens_with_whole_library: opening == format!("#include<{WHOLE_LIBRARY}>"),
    }
}

/// The functions and variables that are defined outside any function or class.
fn definitions(code: &str) -> HashSet<String> {
    let (mut names, mut statement, mut depth) = (HashSet::new(), Vec::new(), 0_usize);
    for token in tokens(code) {
        match (token, depth) {
            ("{", 0) if matches!(statement[..], ["namespace", ..] | ["extern", LITERAL]) => {
                statement.clear()
            }
            ("{" | ";", 0) => {
                statement.push(token);
                names.extend(defined_by(&statement).map(str::to_owned));
                statement.clear();
                depth = usize::from(token == "{");
            }
            ("{", _) => depth += 1,
            ("}", _) => depth = depth.saturating_sub(1),
            (_, 0) => statement.push(token),
            _ => {}
        }
    }
    names
}

/// The names in a statement that ends at its `;` or at the `{` of its body.
fn defined_by<'a>(statement: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let (head, followers): (&[&str], &[&str]) =
        match (statement, statement.iter().position(|&token| token == "(")) {
            (["static", ..], _) => (&[], &[]),
            ([.., "{"], Some(parenthesis)) => (&statement[..=parenthesis], &["(", ":"]),
            (["extern" | "typedef" | "using", ..], _) | (_, Some(_)) => (&[], &[]),
            _ => (statement, &["[", "=", ",", ";"]),
        };
    let named = head
        .windows(2)
        .filter(move |pair| followers.contains(&pair[1]) || pair[0] == "operator")
        .map(|pair| pair[0]);
    named.filter(|&name| is_word(name) && name != "std" && !name.starts_with(char::is_numeric))
}

pub fn missing_names(message: &str) -> Vec<&str> {
    let symbols = message.lines().filter_map(|line| line.split_once("undefined reference to"));
    // The name is the last word before any parameters, as in `Jug::name[abi:cxx11](int)`.
    let names = symbols.filter_map(|(_, symbol)| words(symbol.split(['(', '[']).next()?).last());
    // With another file's `main`, it would be another program.
    names.filter(|&name| name != "main").collect()
}

pub fn is_c(path: &Path) -> bool {
    extension_of(path) == "c"
}

/// Whether the linker's `message` asks for `name` as a C file would define it. A C++ function is
/// given with its parameters.
pub fn is_wanted_as_c(provider: &Path, name: &str, message: &str) -> bool {
    is_c(provider) && !message.contains(&format!("{name}("))
}

/// The implied headers that declare a name which the compiler's errors mention.
pub fn missing_headers(message: &str) -> impl Iterator<Item = &'static str> {
    let errors = message.lines().filter_map(|line| line.split_once("error: "));
    // Only quoted names count, or "cannot find" would ask for `<algorithm>`.
    let quoted = errors.flat_map(|(_, error)| error.split(['\'', '‘', '’']).skip(1).step_by(2));
    let mentioned: HashSet<_> = quoted.collect();
    let is_missing =
        move |(_, names): &(_, &str)| names.split(' ').any(|name| mentioned.contains(name));
    IMPLIED_HEADERS.into_iter().filter(is_missing).map(|(header, _)| header)
}

/// Reads the report of a sanitizer or of the C++ library's checks. The cause is at its top.
pub fn read_trace(stderr: &str) -> Option<(String, Vec<&str>)> {
    let lines: Vec<_> = stderr.lines().collect();
    let (start, cause) =
        (0..lines.len()).find_map(|index| Some((index, cause_at(&lines[index..])?)))?;
    Some((cause, lines[start..].to_vec()))
}

fn cause_at(lines: &[&str]) -> Option<String> {
    let after = |marker| lines[0].split_once(marker).map(|(_, rest)| rest.trim());
    if let Some(report) = after("ERROR: AddressSanitizer: ") {
        let kind = report.split([' ', ':']).next()?;
        Some(match kind {
            "stack-overflow" => {
                "the stack overflowed: the recursion is too deep, or a local array too large"
                    .to_owned()
            }
            "SEGV" => "a bad pointer, or an index far out of bounds".to_owned(),
            _ if kind.ends_with("flow") => {
                let variable = lines
                    .iter()
                    .filter_map(|line| nearby_variable(line))
                    .min()
                    .map(|(_, name)| name);
                let array =
                    variable.map_or("its array".to_owned(), |name| format!("the array `{name}`"));
                format!("an index or pointer outside {array} ({kind})")
            }
            _ => format!("an invalid operation ({kind})"),
        })
    } else if lines[0].starts_with("Error: ") {
        // The library wraps this message over several lines.
        let sentence =
            lines.iter().take(4).map(|line| line.trim()).take_while(|line| !line.is_empty());
        Some(
            sentence
                .collect::<Vec<_>>()
                .join(" ")
                .split_once(' ')?
                .1
                .trim_end_matches('.')
                .to_owned(),
        )
    } else {
        let assertion = after(": Assertion ").map(|rest| format!("assertion {rest}"));
        after(": runtime error: ").or(after("what(): ")).map(str::to_owned).or(assertion)
    }
}

/// The sanitizer names the variable on each side of a bad address, with its distance in bytes.
fn nearby_variable(line: &str) -> Option<(u64, &str)> {
    let (distance, rest) = line.split_once(" is located ")?.1.split_once(' ')?;
    Some((distance.parse().ok()?, rest.split_once(" global variable '")?.1.split('\'').next()?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_overflow_is_blamed_on_the_nearer_variable() {
        let report = "==1==ERROR: AddressSanitizer: global-buffer-overflow on address 0x8\n\
                      0x8 is located 56 bytes to the left of global variable 'count' defined in\n\
                      0x8 is located 0 bytes to the right of global variable 'queue' defined in";
        assert!(super::read_trace(report).unwrap().0.contains("the array `queue`"));
    }

    #[test]
    fn an_outline_has_what_other_files_can_link_to() {
        let outline = super::outline(
            "// jugs\n#include<bits/stdc++.h>\n# include \"lib/jug.h\"\nusing namespace std;\n\
             extern int theirs; int seen[9][9], total = 0; int declared(int); static void own() {}\n\
             struct Jug { int field; void method() {} };\n\
             namespace n { std::string Jug::name(int local) const { int inner; main_loop(); } }",
        );
        let mut defines: Vec<_> = outline.defines.into_iter().collect();
        defines.sort();
        assert_eq!(defines, ["Jug", "name", "seen", "total"]);
        assert_eq!(outline.imports, [std::path::Path::new("lib/jug.h")]);
        assert!(outline.opens_with_whole_library && !outline.has_entry_point);
    }
}
