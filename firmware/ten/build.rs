use std::{env, error::Error, fs, path::Path};

use chessqueens::{Control, Problem};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let table = Problem::new("10x10".parse()?).table(&Control::new())?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("ten.rs"), table.to_rust())?)
}
