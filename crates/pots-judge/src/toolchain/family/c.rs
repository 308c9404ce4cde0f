//! C and C++.

use std::collections::HashSet;
use std::path::Path;

use super::tokens::tokens;

pub const CPP_EXTENSIONS: [&str; 4] = ["cpp", "cc", "cxx", "c++"];

pub const HEADER_EXTENSIONS: [&str; 10] =
    ["h", "hpp", "hh", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc"];

/// Files that Visual Studio adds to every project.
pub const PROJECT_FILES: [&str; 2] = ["stdafx.cpp", "pch.cpp"];

pub const ARCHIVER: &str = "ar";

/// What GNU's and LLVM's compilers and rustc say when it is the linker that failed.
const LINK_FAILURES: [&str; 3] = ["ld returned", "linker command failed", "linking with"];

/// The linker's errors that are the program's own.
const BAD_NAMES: [&str; 2] = ["undefined reference to", "multiple definition of"];

/// The header that includes the whole C++ standard library, which takes most of a build's time.
pub const WHOLE_LIBRARY: &str = "bits/stdc++.h";

/// Makes a failed check stop the program and print a stack trace. The leak check cannot run confined.
/// The check for use after return, which newer compilers turn on, slows deep recursion so much that
/// time runs out before the stack does.
pub const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:detect_stack_use_after_return=0:handle_abort=1:handle_sigill=1:print_legend=0",
    ),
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

/// Visual Studio's projects call it `_tmain`.
pub fn has_main(text: &str) -> bool {
    tokens(text).zip(tokens(text).skip(1)).any(|pair| matches!(pair, ("main" | "_tmain", "(")))
}

pub fn is_link_failure(message: &str) -> bool {
    LINK_FAILURES.iter().any(|sign| message.contains(sign))
}

/// In the words of GNU's linker, LLVM's or Apple's.
pub fn lacks_main(message: &str) -> bool {
    ["reference to `main'", "symbol: main\n", "\"_main\", ref"]
        .iter()
        .any(|sign| message.contains(sign))
}

/// The linker's option that names a file to list in it what was linked.
pub const MAP_OPTION: &str = if cfg!(target_os = "macos") { "-map" } else { "-Map" };

/// The `file:line` of each function that the compiler warns may end without a `return`.
pub fn missing_returns(warnings: &str) -> Vec<&str> {
    let mut places = Vec::new();
    for line in warnings.lines() {
        if let Some((place, warning)) = line.split_once(": warning: ")
            && warning.contains("non-void")
            && warning.ends_with("[-Wreturn-type]")
        {
            places.push(place.rsplit_once(':').map_or(place, |(without_column, _)| without_column));
        }
    }
    places
}

/// Whether `-w` might have changed a message. It also lets through some errors that name an option.
pub fn has_warnings(message: &str) -> bool {
    message.contains("warning: ") || message.contains(" [-W")
}

/// Static linking can fail by itself, for want of libraries or for a very large array.
pub fn may_link_dynamically(message: &str) -> bool {
    is_link_failure(message) && !BAD_NAMES.iter().any(|sign| message.contains(sign))
}

/// The file that an `#include` asked for in vain, in GNU's words or LLVM's.
pub fn missing_file(message: &str) -> Option<&Path> {
    let error = message.split_once("fatal error: ")?.1.lines().next()?;
    let name = error.strip_suffix(": No such file or directory");
    name.or(error.strip_suffix(" file not found")).map(|name| Path::new(name.trim_matches('\'')))
}

/// The implied headers that declare a name which the compiler's errors mention.
pub fn implied_headers(message: &str) -> Vec<&'static str> {
    let mut mentioned = HashSet::new();
    for (_, error) in message.lines().filter_map(|line| line.split_once("error: ")) {
        // Only quoted names count, or "cannot find" would ask for `<algorithm>`.
        mentioned.extend(error.split(['\'', '‘', '’']).skip(1).step_by(2));
    }
    let mut headers = Vec::new();
    for (header, names) in IMPLIED_HEADERS {
        if names.split(' ').any(|name| mentioned.contains(name)) {
            headers.push(header);
        }
    }
    headers
}

/// Reads the report of a sanitizer or of the C++ library's checks. The cause is at its top.
pub fn read_trace(stderr: &str) -> Option<(String, Vec<&str>)> {
    let lines: Vec<_> = stderr.lines().collect();
    let (start, cause) =
        (0..lines.len()).find_map(|index| Some((index, cause_at(&lines[index..])?)))?;
    Some((cause, lines[start..].to_vec()))
}

fn cause_at(lines: &[&str]) -> Option<String> {
    if let Some((_, report)) = lines[0].split_once("ERROR: AddressSanitizer: ") {
        return Some(describe_bad_address(report.trim().split([' ', ':']).next()?, lines));
    }
    if lines[0].starts_with("Error: ") {
        // The library wraps this message over several lines.
        let wrapped = lines.iter().take(4).map(|line| line.trim());
        let sentence = wrapped.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        return Some(sentence.split_once(' ')?.1.trim_end_matches('.').to_owned());
    }
    for (marker, opening) in
        [(": runtime error: ", ""), ("what(): ", ""), (": Assertion ", "assertion ")]
    {
        if let Some((_, cause)) = lines[0].split_once(marker) {
            return Some(format!("{opening}{}", cause.trim()));
        }
    }
    None
}

fn describe_bad_address(kind: &str, report: &[&str]) -> String {
    if kind == "stack-overflow" {
        "the stack overflowed: the recursion is too deep, or a local array too large".to_owned()
    } else if kind == "SEGV" {
        "a bad pointer, or an index far out of bounds".to_owned()
    } else if !kind.ends_with("flow") {
        format!("an invalid operation ({kind})")
    } else if let Some((_, name)) = report.iter().filter_map(|line| nearby_variable(line)).min() {
        format!("an index or pointer outside the array `{name}` ({kind})")
    } else {
        format!("an index or pointer outside its array ({kind})")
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
}
