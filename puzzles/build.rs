//! Turns the manifest into a table that embeds each board.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=boards");
    let mut table = String::from("[\n");
    for line in fs::read_to_string("boards/expected.tsv")?.lines().skip(1) {
        let (file, shortest) = line.split_once('\t').ok_or("a line of the manifest has no tab")?;
        let text = fs::read_to_string(Path::new("boards").join(file))?;
        let shortest = match shortest {
            "unsolvable" => None,
            moves => Some(moves.parse::<usize>()?),
        };
        writeln!(
            table,
            "Puzzle {{ file_name: {file:?}, text: {text:?}, shortest: {shortest:?} }},"
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("table.rs"), table + "]")?)
}
