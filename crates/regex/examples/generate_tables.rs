//! Writes the tables in `src/unicode` from the Unicode Character Database, version 15.0 (the one in Go 1.25).
//!
//! `cargo run -p crdcheck-regex --example generate_tables -- UCD_FOLDER`; Debian 12's `unicode-data` holds that version.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let source = env::args().nth(1).ok_or("name the folder that holds Scripts.txt")?;
    let source = Path::new(&source);
    let out = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/unicode");
    write_property(&records(&source.join("extracted/DerivedGeneralCategory.txt"))?, &out.join("categories"))?;
    write_property(&records(&source.join("Scripts.txt"))?, &out.join("scripts"))?;

    let (mut folds, mut previous) = (Vec::new(), 0);
    for record in records(&source.join("CaseFolding.txt"))?.iter().filter(|record| matches!(&*record[1], "C" | "S")) {
        let (from, to) = (hex(&record[0])?, hex(&record[2])?);
        push_number(&mut folds, from - previous);
        push_number(&mut folds, from.abs_diff(to) << 1 | u32::from(to < from));
        previous = from;
    }
    Ok(fs::write(out.join("folds.bin"), folds)?)
}

/// Writes the property's value names, and every code point's value as runs of (length, index of the name).
fn write_property(records: &[Vec<String>], stem: &Path) -> Result<()> {
    let names: Vec<&str> = records.iter().map(|record| &*record[1]).collect::<BTreeSet<_>>().into_iter().collect();
    let mut values = vec![names.len(); 0x11_0000];
    for record in records {
        let (first, last) = record[0].split_once("..").unwrap_or((&record[0], &record[0]));
        let index = names.partition_point(|name| *name < &*record[1]);
        values[hex(first)? as usize..=hex(last)? as usize].fill(index);
    }
    let mut runs = Vec::new();
    for run in values.chunk_by(|a, b| a == b) {
        push_number(&mut runs, run.len() as u32);
        push_number(&mut runs, run[0] as u32);
    }
    fs::write(stem.with_extension("txt"), names.join("\n") + "\n")?;
    Ok(fs::write(stem.with_extension("bin"), runs)?)
}

fn records(path: &Path) -> Result<Vec<Vec<String>>> {
    let text = fs::read_to_string(path)?;
    if !text.lines().next().is_some_and(|title| title.contains("-15.0.0")) {
        return Err(format!("{} is not from Unicode 15.0.0", path.display()).into());
    }
    let lines = text.lines().filter_map(|line| line.split('#').next()).filter(|line| !line.trim().is_empty());
    Ok(lines.map(|line| line.split(';').map(|field| field.trim().to_owned()).collect()).collect())
}

fn hex(digits: &str) -> Result<u32> {
    Ok(u32::from_str_radix(digits, 16)?)
}

/// LEB128.
fn push_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
