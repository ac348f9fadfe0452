//! Completions and the man page, both made from the command line's own definition.

use std::io;

use clap::Args;
use clap_complete::Shell as ShellKind;
use clap_mangen::Man;
use cub3d_format::Error;

use crate::console;

/// Print a script that completes commands and options in a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d completions bash > ~/.local/share/bash-completion/completions/cub3d
  cub3d completions zsh > ~/.zfunc/_cub3d
  cub3d completions fish > ~/.config/fish/completions/cub3d.fish")]
pub(super) struct Completions {
    /// The shell
    shell: ShellKind,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Result<(), Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "cub3d", &mut script);
        print(&script)
    }
}

/// Print the man page
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d man | man -l -
  cub3d man > ~/.local/share/man/man1/cub3d.1")]
pub(super) struct ManPage {}

impl ManPage {
    pub fn run(self, command: clap::Command) -> Result<(), Error> {
        let page = one_page(command).map_err(|error| Error::System(error.to_string()))?;
        print(&page)
    }
}

/// Builds one man page with a section for each command. clap would make a page for each.
fn one_page(command: clap::Command) -> io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let main = Man::new(command.clone());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    main.render_synopsis_section(&mut page)?;
    main.render_options_section(&mut page)?;
    main.render_extra_section(&mut page)?;
    for task in command.get_subcommands() {
        let mut section = Vec::new();
        let man = Man::new(task.clone());
        man.render_description_section(&mut section)?;
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let subsections = String::from_utf8_lossy(&section).replace(".SH ", ".SS ");
        page.extend(format!(".SH \"CUB3D {}\"\n", task.get_name().to_uppercase()).bytes());
        page.extend(subsections.bytes());
    }
    Ok(page)
}

fn print(text: &[u8]) -> Result<(), Error> {
    console::out(String::from_utf8_lossy(text).trim_end())
}
