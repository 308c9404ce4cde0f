//! The names that `javac` and `java` insist on, whatever a student called the file.

use std::sync::LazyLock;

use regex_lite::Regex;

/// Comments and literals are matched whole, so that nothing in them is mistaken for code.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?s)//[^\r\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{};]|[\w$.\x{80}-\x{10ffff}]+"#;
    Regex::new(pattern).expect("the pattern is valid")
});

pub(crate) struct Names {
    /// The file must be named after its public class.
    pub file: String,
    /// The class to start, with its package.
    pub main_class: String,
}

pub(crate) fn names(source: &str) -> Names {
    let (mut package, mut public, mut with_main) = (String::new(), None, Vec::new());
    let (mut depth, mut is_public, mut class, mut previous) = (0, false, "Main", "");
    for token in
        TOKEN.find_iter(source).map(|token| token.as_str()).filter(|token| !token.starts_with('/'))
    {
        let is_name = !token.starts_with(['"', '\'', '{', '}', ';']);
        match (previous, token, depth) {
            (_, "{", _) => depth += 1,
            (_, "}", _) => depth -= 1,
            (_, "public", 0) => is_public = true,
            ("package", _, 0) => package = format!("{token}."),
            ("class" | "interface" | "enum" | "record", _, 0) if is_name && token.len() < 200 => {
                class = token;
                public = public.or(is_public.then_some(class));
            }
            ("void", "main", 1) => with_main.push(class),
            _ => {}
        }
        previous = token;
    }
    // A helper class may have a `main` of its own, for trying it out.
    let main = with_main.iter().max_by_key(|&&class| (Some(class) == public, class == "Main"));
    Names {
        file: format!("{}.java", public.unwrap_or("Main")),
        main_class: package + main.copied().or(public).unwrap_or("Main"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_come_from_the_code_and_not_from_comments_or_strings() {
        for (source, file, main_class) in [
            ("public class Main { void main() {} }", "Main.java", "Main"),
            ("package a.b; public final class 倒水 { void main() {} }", "倒水.java", "a.b.倒水"),
            ("class Node { char c = '{'; } class Pots { void main() {} }", "Main.java", "Pots"),
            (
                "/* public class X { */ // public class Y\nclass Z { void main() {} }",
                "Main.java",
                "Z",
            ),
            (
                "public class P { void main() { f(\"}\"); } public class In {} } class T { void main() {} }",
                "P.java",
                "P",
            ),
            ("public class { ", "Main.java", "Main"),
        ] {
            let names = super::names(source);
            assert_eq!((&*names.file, &*names.main_class), (file, main_class), "{source}");
        }
    }
}
