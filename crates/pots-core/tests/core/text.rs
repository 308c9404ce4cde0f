//! Lines and escapes.

use pots_core::text::{escape, lines};

#[test]
fn lines_end_any_way_and_lose_trailing_space() {
    let read = |text: &str| -> Vec<String> {
        lines(text.as_bytes()).map(|line| escape(&line.unwrap())).collect()
    };
    assert_eq!(read("\u{feff}a \r\n\r\n b\rc\n\nd"), ["a", "", " b", "c", "", "d"]);
    assert!(read("").is_empty());
    let pieces = read(&"x".repeat(10_000));
    assert_eq!((pieces.len(), pieces.concat().len()), (3, 10_000));
}

#[test]
fn escaping_leaves_every_script_and_no_control() {
    assert_eq!(escape("张三 é \"a\\b\"".as_bytes()), "张三 é \"a\\b\"");
    assert_eq!(escape("\t\u{9b}\u{202e}\u{ffff}".as_bytes()), r"\t\u{9b}\u{202e}\u{ffff}");
}
