//! JUnit XML, for CI systems.

use std::io;

use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::explain::{Reader, explanation};
use crate::judge::{FixtureResult, Verdict};

type Xml = Writer<Vec<u8>>;

/// A `JE` is an `error`, and any other verdict but `AC` a `failure`.
pub fn run(results: &[FixtureResult]) -> Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "pots-judge", results).write_inner_content(|xml| {
        for suite in results.chunk_by(|a, b| a.suite == b.suite) {
            group(xml, "testsuite", suite[0].suite, suite)
                .write_inner_content(|xml| suite.iter().try_for_each(|result| case(xml, result)))?;
        }
        Ok(())
    })?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

/// Whether a file is an earlier report of ours.
pub fn is_report(contents: &[u8]) -> bool {
    contents
        .split(|&byte| byte == b'\n')
        .nth(1)
        .is_some_and(|root| root.starts_with(br#"<testsuites name="pots-judge" "#))
}

fn tag_of(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Accepted => None,
        Verdict::JudgeError => Some("error"),
        _ => Some("failure"),
    }
}

fn group<'a>(
    xml: &'a mut Xml,
    tag: &'a str,
    name: &str,
    results: &[FixtureResult],
) -> ElementWriter<'a, Vec<u8>> {
    let [failures, errors] = ["failure", "error"].map(|tag| {
        results.iter().filter(|result| tag_of(result.outcome.verdict) == Some(tag)).count()
    });
    xml.create_element(tag).with_attributes([
        ("name", name),
        ("tests", &results.len().to_string()),
        ("failures", &failures.to_string()),
        ("errors", &errors.to_string()),
    ])
}

fn case(xml: &mut Xml, FixtureResult { suite, name, outcome }: &FixtureResult) -> io::Result<()> {
    let time = format!("{:.3}", outcome.cpu.as_secs_f64());
    let attributes = [("classname", *suite), ("name", name), ("time", &time)];
    let element = xml.create_element("testcase").with_attributes(attributes);
    let Some(tag) = tag_of(outcome.verdict) else { return element.write_empty().map(drop) };
    let attributes = [("type", outcome.verdict.code()), ("message", &outcome.message())];
    let text = explanation(outcome, &[], Reader::Other);
    element.write_inner_content(|xml| {
        xml.create_element(tag)
            .with_attributes(attributes)
            .write_text_content(BytesText::new(&text))?;
        Ok(())
    })?;
    Ok(())
}
