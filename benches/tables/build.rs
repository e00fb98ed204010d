//! Makes a table for each side in `SIDES`, and a call of `cases!` that names them.

use std::{env, error::Error, fs, path::Path};

use chessqueens::{Control, Problem};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=SIDES");
    let out = env::var("OUT_DIR")?;
    let mut cases = String::new();
    for side in env::var("SIDES").unwrap_or_default().split_whitespace() {
        let table = Problem::new(side.parse()?).table(&Control::new())?;
        cases += &format!("{side} => {},", table.to_rust());
    }
    Ok(fs::write(Path::new(&out).join("cases.rs"), format!("cases!({cases})"))?)
}
