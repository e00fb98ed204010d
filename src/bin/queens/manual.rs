//! Shell completions and the man page.

use std::io::Write;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::{console::Console, failure::Failure};

pub fn completions(
    mut program: Command,
    shell: Shell,
    mut console: &Console,
) -> Result<(), Failure> {
    // Through a buffer, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "queens", &mut script);
    Ok(console.write_all(&script)?)
}

/// One page, with a section for each command.
pub fn man_page(program: Command, mut console: &Console) -> Result<(), Failure> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (man, mut page) = (Man::new(program.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    write_examples(&program, &mut page)?;
    for command in program.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        writeln!(page, ".SH \"QUEENS {}\"\n{about}.", command.get_name().to_uppercase())?;
        let (man, mut part) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut part)?;
        man.render_options_section(&mut part)?;
        page.extend(String::from_utf8_lossy(&part).replace(".SH", ".SS").bytes());
        write_examples(command, &mut page)?;
    }
    Ok(console.write_all(&page)?)
}

/// Writes the text that follows a command's options, with its lines kept as they are.
fn write_examples(command: &Command, page: &mut Vec<u8>) -> std::io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(page, ".PP\n.nf\n{}\n.fi", text.replace('\\', "\\e").replace('-', "\\-"))
}
