//! A CSV file that is read, and written again in the way that it was saved.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Terminator, WriterBuilder};
use pots_core::text::decode;
use pots_files::display_path;

use super::csv::BOM;
use crate::files::open;

const MAX_BYTES: u64 = 64 << 20;

pub struct Sheet {
    /// The first is the header, and all have as many cells.
    pub rows: Vec<StringRecord>,
    delimiter: u8,
    has_bom: bool,
    has_crlf: bool,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Self::parse(&bytes).with_context(|| display_path(path))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!((bytes.len() as u64) < MAX_BYTES, "it is too large: the limit is 64 MiB");
        let text = io::read_to_string(decode(bytes))
            .ok()
            .context("it is not CSV text in UTF-8; give the sheet as it was exported")?;
        let header_line = text.trim_start().lines().next().context("it is empty")?;
        // Of equal counts, the last is taken.
        let counts =
            [b'\t', b';', b','].map(|delimiter| (count_cells(header_line, delimiter), delimiter));
        let delimiter = counts.iter().max_by_key(|(count, _)| count).map_or(b',', |most| most.1);

        let mut rows = read_rows(&text, delimiter)?;
        rows.retain(|row| row.len() > 1 || !row.as_slice().trim().is_empty());
        let header = rows.first().context("it is empty")?;
        for (number, row) in (1..).zip(&rows) {
            let (found, wanted) = (row.len(), header.len());
            ensure!(found == wanted, "row {number} has {found} cells, but the header has {wanted}");
        }
        Ok(Self {
            rows,
            delimiter,
            has_bom: text.len() != bytes.len(),
            has_crlf: text.contains("\r\n"),
        })
    }

    pub fn find_column(&self, wanted: &str) -> Result<usize> {
        let header = &self.rows[0];
        let found: Vec<_> =
            (0..header.len()).filter(|&index| header[index].trim() == wanted).collect();
        let wanted = display_path(wanted);
        match found[..] {
            [index] => Ok(index),
            [] => {
                let names: String =
                    header.iter().map(|name| format!("\n  {}", display_path(name))).collect();
                bail!("it has no column `{wanted}`; choose one of these with --column NAME:{names}")
            }
            _ => bail!("it has several columns named `{wanted}`"),
        }
    }

    /// Writes these rows in place of its own.
    pub fn write(&self, rows: &[Vec<&str>]) -> Result<Vec<u8>> {
        let mut writer = WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(if self.has_crlf { Terminator::CRLF } else { Terminator::Any(b'\n') })
            .from_writer(Vec::from(if self.has_bom { BOM } else { "" }));
        for row in rows {
            writer.write_record(row)?;
        }
        Ok(writer.into_inner()?)
    }
}

fn read_rows(text: &str, delimiter: u8) -> Result<Vec<StringRecord>> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter);
    Ok(reader.from_reader(text.as_bytes()).records().collect::<Result<_, _>>()?)
}

fn count_cells(line: &str, delimiter: u8) -> usize {
    read_rows(line, delimiter).map_or(0, |rows| rows.first().map_or(0, StringRecord::len))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_sheet_keeps_every_cell() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = ["a", "张", " ", ",", ";", "\t", "\"", "\n", "\r\n", "=1", "7"];
        for _ in 0..1000 {
            let delimiter = random.choice([",", ";", "\t"]).unwrap();
            let mut cells = vec![["Student", "ID", "Notes, misc; x", "Grade"].map(str::to_owned)];
            for id in 1..random.usize(2..6) {
                let mut row = [(); 4].map(|()| {
                    (0..random.usize(..4)).map(|_| random.choice(pieces).unwrap()).collect()
                });
                row[1] = id.to_string();
                cells.push(row);
            }
            let mut text = random.choice(["", BOM]).unwrap().to_owned();
            for row in &cells {
                text += &row
                    .clone()
                    .map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))
                    .join(delimiter);
                text += random.choice(["\n", "\r\n"]).unwrap();
            }

            let sheet = Sheet::parse(text.as_bytes()).unwrap();
            let rows: Vec<_> = sheet.rows.iter().map(|row| row.iter().collect()).collect();
            let written = sheet.write(&rows).unwrap();
            let again = Sheet::parse(&written).unwrap();
            assert!(again.rows.iter().eq(cells.iter().map(|row| &row[..])), "{text:?}");
            assert_eq!(written.starts_with(BOM.as_bytes()), text.starts_with(BOM));
        }
    }
}
