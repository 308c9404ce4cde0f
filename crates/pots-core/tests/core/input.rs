//! Input as people save it: the clean result, or a refusal that names the cause.

use std::io::{self, Read};

use fastrand::Rng;
use pots_core::{Case, Cases, Format, InputError};

use crate::{Broken, Trickle, utf16};

/// The cases up to the first error, and that error; the same however the bytes arrive.
fn read(format: Format, bytes: impl AsRef<[u8]>) -> (Vec<[u64; 3]>, Option<String>) {
    let drain = |reader: &mut dyn Read| {
        let (mut cases, mut error) = (Vec::new(), None);
        for item in Cases::new(format, reader) {
            assert_eq!(error, None, "an item followed an error");
            match item {
                Ok(Case { a, b, target }) => cases.push([a, b, target]),
                Err(found) => error = Some(found.to_string()),
            }
        }
        (cases, error)
    };
    let whole = drain(&mut bytes.as_ref());
    assert_eq!(whole, drain(&mut Trickle(bytes.as_ref())));
    whole
}

#[test]
fn every_harmless_form_reads_as_the_clean_file() {
    let texts = [
        "3 5 4\n99 100 50\n",
        "3 5 4\r\n99 100 50\r\n",
        "3 5 4\r99 100 50\r",
        "3 5 4\n99 100 50",
        "\n\n3 5 4\n \n\n99 100 50\n\n",
        " 3\t5\u{a0}4 \n99\u{3000}100  50\n",
        "\u{feff}3 5 4\n\u{feff}99 100 50\n",
        "3,5,4\n99,100,50\n",
        "3,5,4,\n,,\n99,100,50,\n",
        "3,5,4,99,100,50",
        "3;5;4\n99;100;50\n",
        "3 5 4; 99 100 50\n",
        "3\t5\t4\n99\u{a0}100\t50\n",
        "3,5,4\n99,100, 50\n",
        "\"3\",\"5\",\"4\"\n\"99\",\"100\",\"50\"\n",
        "3, 5, 4\n99, 100, 50\n",
        "3,5, 4\n99 ; 100 ; 50\n",
        "3，5，4\n99；100；50\n",
        "# 2 cases\n3 5 4 # 7 8\n99 100 50#9",
        "Sample Input\nA,B,C\n样例输入 # 1\n3 5 4\n99 100 50\n",
        "3\n5\n4\n99\n100\n50\n",
        "03 5 4 99 100 050\n",
        "3 5 4, 99 100 50\n",
        "3, 5 4\n99\t\t100\t\t50\n",
        "3,5,4,,,\n,,,,,\n99;100;50;;\n",
        "#3,5,4\n# note\n#note 1 2\n########\n#TODO\n#\u{3000}1 2\n#A,B,C\n#\n3 5 4 #OK\n99 100 50\n",
        "Some cases for the water jug problem\n3 5 4 99 100 50\n",
        "Problem A input\nInput: A B C\n3 5 4\n99 100 50\n",
        "Jugs, set one, by Ann, Monday\n3,5,4\n99,100,50\n",
        "Pot A;Pot B;Target in A or B;;\n3;5;4;;\n99;100;50;;\n",
        "Ca Cb N\n3 5 4\n99 100 50\n",
    ];
    let others = [
        utf16("3 5 4\r\n99 100 50\r\n", u16::to_le_bytes),
        utf16("3 5 4\r\n99 100 50\r\n", u16::to_be_bytes),
        b"Capacit\xe9\n3 5 4 # \xff\n99 100 50\n".to_vec(),
    ];
    for bytes in texts.map(Vec::from).into_iter().chain(others) {
        let shown = bytes.escape_ascii();
        assert_eq!(read(Format::Poj, &bytes), (vec![[3, 5, 4], [99, 100, 50]], None), "{shown}");
    }
}

#[test]
fn every_doubtful_form_is_refused_with_its_line_and_cause() {
    for (text, cause) in [
        ("3 five 4", "`five` is not a number"),
        ("END", "`END` is not a number"),
        ("3 - 4", "`-` is not a number"),
        ("3 5 4é", "`4é` is not a number"),
        ("3 5 \x1b[2J", "`\\u{1b}[2J` is not a number"),
        ("3 -5 4", "`-5` is negative"),
        ("3 5 4.5", "`4.5` is written as a fraction"),
        ("3 5 1/2", "`1/2` is written as a fraction"),
        ("1.5E+15,5,4", "`1.5E+15` is written with an exponent"),
        ("\"1,500\",5,4", "thousands separator"),
        ("0 5 4", "a capacity is 0"),
        ("3 0 4", "a capacity is 0"),
        ("3 5 1000000000000000001", "the limit is 10^18"),
        ("3 5 18446744073709551620", "the limit is 10^18"),
        ("3 5", "cut short: it has 2"),
        ("3\n\n", "cut short: it has 1"),
        ("3 5\n4 2 7 5\n", "ends mid-case, after 2"),
        ("1,500\n2,500\n1,200\n", "ends mid-case"),
        ("３ ５ ４", "full-width"),
        ("1,500 2,500 1,200", "thousands separators"),
        ("1,500;2,500;1,200", "thousands separators"),
        ("1,500, 2,500, 1,200", "thousands separators"),
        ("1,234,567 2,345,678 1,111,111", "thousands separators"),
        ("3 5 1,200", "thousands separators"),
        ("3,5;4,5;2,5", "decimal commas"),
        ("3 5 4,5", "decimal commas"),
        ("3,,4,6", "a cell is empty"),
        (";5;4;6", "a cell is empty"),
        ("\"3\", ,\"4\",\"6\"", "a cell is empty"),
        ("#NV;5;4", "`#NV` is not a number"),
        ("########,5,4", "`########` is not a number"),
        ("3\t#ЗНАЧ!\t4", "`#ЗНАЧ!` is not a number"),
        ("3 5 #NV", "`#NV` is not a number"),
        ("#NV;#NV;#NV", "`#NV` is not a number"),
        ("#N/A", "`#N/A` is not a number"),
        ("1 500;2 500;1 200", "thousands separators"),
        ("1 500\t2 500\t1 200", "thousands separators"),
        ("1\u{a0}500 2\u{a0}500 1\u{a0}200", "thousands separators"),
        ("#DIV/0!,5,4", "`#DIV/0!` is not a number"),
        ("3,5,1,000", "leading zero after a comma"),
    ] {
        let (cases, error) = read(Format::Poj, format!("2 7 5\r\n\r{text}"));
        let error = error.unwrap_or_default();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{text}: {error}");
        assert_eq!(cases, [[2, 7, 5]], "{text}");
    }
}

#[test]
fn a_first_line_that_may_be_a_case_is_never_skipped_as_a_title() {
    for (line, cause) in [
        ("３ ５ ４".as_bytes(), "full-width"),
        ("三 五 四".as_bytes(), "non-ASCII digits"),
        ("٣ ٥ ٤".as_bytes(), "non-ASCII digits"),
        (b"Case 1:", "`Case` is not a number; a title line"),
        (b"jug1,jug2,target", "`jug1` is not a number; a title line is skipped only if"),
        (b"#NV;5;4", "`#NV` is not a number"),
        (b"A=3 B=5 C=4", "`A=3` is not a number"),
        (b"\xa3\xb3 \xa3\xb5 \xa3\xb4", "save the file as UTF-8"),
        (b"3\0 \x005\0 \x004\0", "save the file as UTF-8"),
        (b"A\0 \x005\0", "save the file as UTF-8"),
    ] {
        let (cases, error) = read(Format::Poj, [line, b"\n2 7 5\n"].concat());
        let error = error.unwrap_or_default();
        assert!(
            cases.is_empty() && error.starts_with("line 1: ") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_header_for_other_columns_is_refused_before_any_case() {
    for (text, cause) in [
        ("target,A,B/4,3,5", "`target,A,B` puts the columns in another order"),
        ("jugB,jugA,target/5,3,4", "another order"),
        ("B A C/5 3 4", "another order"),
        ("Ziel;Krug A;Krug B/4;3;5", "another order"),
        ("\"Goal\",\"small\",\"large\"/4,3,5", "another order"),
        ("cap_a\ttarget\tcap_b/3\t4\t5", "another order"),
        ("id,A,B,C/1,3,5,4", "`id,A,B,C` has 4 columns"),
        ("id,A,B,C,expected,ms/1,3,5,4,6,12", "has 6 columns"),
        ("id A B C expected ms/1 3 5 4 6 12", "has 6 columns"),
        ("id,A,B,C,note/all amounts are in litres//1,3,5,4", "has 5 columns"),
        ("A,B,C,x,y,z/3,5,4,,,/2,7,5,1,2,3", "has 6 columns"),
        (",A,B,C/0,3,5,4", "has 4 columns"),
        ("#,A,B,C/1,3,5,4", "has 4 columns"),
    ] {
        for format in Format::ALL {
            let (cases, error) = read(format, format!("Jugs\n{}\n", text.replace('/', "\n")));
            let error = error.unwrap_or_default();
            assert!(
                error.starts_with("line 2: the header") && error.contains(cause),
                "{text}: {error}"
            );
            assert!(cases.is_empty(), "{text}");
        }
    }
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

#[test]
fn a_table_in_any_style_gives_its_cases_and_a_damaged_row_gives_none() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..3000 {
        let gap = pick(&mut rng, &[" ", "\t", ",", ";", ", ", " ; "]);
        let end = pick(&mut rng, &["\n", "\r\n", "\r", "\n\n", " # 1 2\n"]);
        let quote = pick(&mut rng, &["", "", "\""]);
        let title = pick(&mut rng, &["", "A,B,C\n", "The cases of this week\n", "# 1\n"]);
        let mut number = || {
            let digits = rng.u32(..=18);
            rng.u64(1..=10_u64.pow(digits))
        };
        let cases = [(); 4].map(|()| [(); 3].map(|()| number()));
        let mut rows = cases.map(|case| case.map(|number| format!("{quote}{number}{quote}")));
        let write = |rows: &[[String; 3]], end| {
            rows.iter().fold(title.to_owned(), |text, row| text + &row.join(gap) + end)
        };
        assert_eq!(read(Format::Poj, write(&rows, end)), (cases.to_vec(), None));

        let row = rng.usize(..4);
        let damage = pick(&mut rng, &["", "#NV", "#N/A", "####", "-1", "1.5", "1e3", "x"]);
        rows[row][rng.usize(..3)] = damage.to_owned();
        let text = write(&rows, end);
        let (found, error) = read(Format::Poj, &text);
        assert!(error.is_some() && found == cases[..row], "{text}: {found:?}");
    }
}

#[test]
fn noise_reads_the_same_however_it_arrives() {
    let pieces =
        ["3 5 4", "3,5,", "7", "0", "100", "\n", "\n", "\n", "\r", " ", ",", ";", "#", "A", "\""];
    let mut rng = Rng::with_seed(10);
    for round in 0..20_000 {
        let text: String = (0..rng.usize(..16)).map(|_| pick(&mut rng, &pieces)).collect();
        // `read` compares one large read, which takes the fast path, with a byte at a time.
        let (cases, _) = read([Format::Poj, Format::Pour1][round % 2], &text);
        assert!(cases.iter().all(|&[a, b, _]| a > 0 && b > 0), "{text}");
    }
}

#[test]
fn a_pour1_count_must_agree_with_the_cases() {
    assert_eq!(read(Format::Pour1, "2 5 2 3 2 3 0"), (vec![[5, 2, 3], [2, 3, 0]], None));
    let too_few = "line 2: the count says 3 cases, but the input has 1";
    assert_eq!(read(Format::Pour1, "\n3\n5 2 3\n"), (vec![[5, 2, 3]], Some(too_few.into())));
    let too_many = "line 3: the count says 1 case, but more follow";
    assert_eq!(read(Format::Pour1, "1\n5 2 3\n2 3 4"), (vec![[5, 2, 3]], Some(too_many.into())));
}

#[test]
fn a_count_in_the_wrong_format_is_named_and_invents_no_case() {
    for (format, text, cause) in [
        (Format::Poj, "2\n3 5 4\n2 7 5\n", "only the pour1 format"),
        (Format::Pour1, "3 5 4\n2 7 5\n", "its first number, 3, is read as the number of cases"),
        (Format::Pour1, "1\n3 5\n4\n", "after 2 of its three numbers"),
    ] {
        let (cases, error) = read(format, text);
        assert!(cases.is_empty() && error.unwrap().contains(cause), "{text}");
    }
    assert_eq!(read(Format::Poj, "3\n5 4\n"), (vec![[3, 5, 4]], None));
}

#[test]
fn input_with_no_cases_is_empty() {
    for (format, text) in [
        (Format::Poj, ""),
        (Format::Poj, "Title\n# 1"),
        (Format::Pour1, ""),
        (Format::Pour1, "0\n"),
    ] {
        assert_eq!(read(format, text), (vec![], None));
    }
}

#[test]
fn a_word_is_bounded_and_a_line_is_not() {
    assert_eq!(read(Format::Poj, format!("{:04096} 5 4", 3)), (vec![[3, 5, 4]], None));
    assert!(read(Format::Poj, format!("{:04097} 5 4", 3)).1.unwrap().contains("4 KiB"));
    let endless = Cases::new(Format::Poj, io::repeat(b'7')).next().unwrap();
    assert!(endless.unwrap_err().to_string().contains("4 KiB"));
    assert_eq!(read(Format::Poj, "100 200 300 ".repeat(2)), (vec![[100, 200, 300]; 2], None));
    assert_eq!(read(Format::Poj, "3,5,4,".repeat(30_000)), (vec![[3, 5, 4]; 30_000], None));
}

#[test]
fn mixed_line_ends_are_counted_once_each() {
    assert!(read(Format::Poj, "2\r7\n5\r\nx").1.unwrap().starts_with("line 4: "));
}

#[test]
fn a_bad_byte_in_a_comment_loses_nothing_after_it() {
    let text = [b"# \xff\n", "3 5 4\n".repeat(20_000).as_bytes()].concat();
    assert_eq!(read(Format::Poj, text), (vec![[3, 5, 4]; 20_000], None));
}

#[test]
fn a_semicolon_before_three_digits_is_no_thousands_separator() {
    assert_eq!(read(Format::Poj, "3 5 4;100 3 1"), (vec![[3, 5, 4], [100, 3, 1]], None));
}

#[test]
fn a_case_is_yielded_before_anything_more_is_read() {
    for text in ["3 5 4\n", "3 5 4\r", "3 5 4 ", "3,5,4\n", "3,5,4,\n", "3 5 4\u{3000}"] {
        let mut cases = Cases::new(Format::Poj, text.as_bytes().chain(Broken));
        assert_eq!(cases.next().unwrap().unwrap(), Case::from([3, 5, 4]));
        assert!(matches!(cases.next(), Some(Err(InputError::Io(_)))));
    }
}

#[test]
fn an_interrupted_read_is_tried_again() {
    struct InterruptedOnce(bool);
    impl Read for InterruptedOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(0) }
        }
    }
    let reader = b"3 5 ".chain(InterruptedOnce(true)).chain(&b"4"[..]);
    assert_eq!(Cases::new(Format::Poj, reader).next().unwrap().unwrap(), Case::from([3, 5, 4]));
}
