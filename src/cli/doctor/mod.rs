//! `cub3d doctor`: what this machine can do, and how to mend what it cannot.
//!
//! A driver or a server may crash or never answer, so each probe runs in a process of its own.

mod diagnosis;
mod pictures;
mod probe;
mod system;

use std::env::consts::{ARCH, OS};
use std::process::ExitCode;

use clap::Args;
use cub3d_format::Error;
use serde_json::json;

use self::diagnosis::{Diagnosis, Status};
use self::probe::Probe;
use crate::console;

/// Check the graphics drivers, display, sound, gamepads and folders, and say what to mend
#[derive(Args)]
#[command(after_help = "\
Examples:
  cub3d doctor                   when the picture is wrong or slow, or something is missing
  cub3d doctor > doctor.txt      to attach to a bug report

The status is 1 only if a picture is wrong, or if nothing can draw.")]
pub(super) struct Doctor {
    /// Print one JSON object for each check
    #[arg(long)]
    json: bool,
    /// Run one probe in this process
    #[arg(long, hide = true, value_parser = Probe::parse)]
    probe: Option<Probe>,
}

impl Doctor {
    pub fn run(self) -> Result<ExitCode, Error> {
        if let Some(probe) = self.probe {
            return probe.answer().map(|()| ExitCode::SUCCESS);
        }
        let version = env!("CARGO_PKG_VERSION");
        if self.json {
            let program = json!({"check": "program", "version": version, "os": OS, "arch": ARCH});
            console::json(&program)?;
        } else {
            console::out(format_args!("cub3d {version} for {OS} on {ARCH}\n"))?;
        }

        let mut renderers = Vec::new();
        for diagnosis in examine_renderers() {
            self.show(&diagnosis)?;
            renderers.push(diagnosis);
        }
        for probe in Probe::OF_SYSTEM {
            for diagnosis in probe.ask_or(probe.subject()) {
                self.show(&diagnosis)?;
            }
        }
        verdict(&renderers).map(|()| ExitCode::SUCCESS)
    }

    fn show(&self, diagnosis: &Diagnosis) -> Result<(), Error> {
        if self.json {
            console::json(diagnosis)
        } else {
            console::out(diagnosis)
        }
    }
}

/// One at a time, so that none slows another.
fn examine_renderers() -> impl Iterator<Item = Diagnosis> {
    let listed = Probe::Adapters.ask_or(Probe::Adapters.subject());
    let of_adapters = listed.into_iter().enumerate().flat_map(|(index, listed)| {
        if listed.status == Status::Ok {
            Probe::Adapter(index).ask_or(listed)
        } else {
            vec![listed]
        }
    });
    let of_cpu = Probe::Cpu.ask_or(Probe::Cpu.subject());
    of_cpu.into_iter().chain(of_adapters)
}

fn verdict(renderers: &[Diagnosis]) -> Result<(), Error> {
    let with = |status| renderers.iter().find(|it| it.status == status);
    if let Some(wrong) = with(Status::Wrong) {
        Err(Error::System(format!("{} draws wrongly", wrong.name)))
    } else if with(Status::Ok).is_none() {
        Err(Error::System("nothing on this machine can draw".into()))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wrong_picture_or_no_renderer_at_all_is_a_failure() {
        let passes = |statuses: &[Status]| {
            let of = |&status: &Status| Diagnosis {
                status,
                ..Diagnosis::new("adapter", "any")
            };
            verdict(&Vec::from_iter(statuses.iter().map(of))).is_ok()
        };
        assert!(passes(&[Status::Ok, Status::Missing, Status::Broken]));
        assert!(passes(&[Status::Broken, Status::Ok]));
        assert!(!passes(&[Status::Ok, Status::Wrong]));
        assert!(!passes(&[Status::Broken, Status::Missing]));
    }
}
