//! Gamepads through the kernel's event devices, which needs no library.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use cub3d_format::printable;
use cub3d_input::PadEvent;
use evdev::Device;

use super::layout::{AxisRange, PadDescription, PadLayout};

const DEVICES: &str = "/dev/input";
const SCAN_PERIOD: Duration = Duration::from_secs(1);

pub(super) fn listen(send: impl Fn(PadEvent) + Clone + Send + 'static) {
    // Each device node is probed once, and again only if it is recreated or its permissions change.
    let mut seen: HashMap<PathBuf, (i64, i64)> = HashMap::new();
    loop {
        for entry in devices("event") {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            let changed = (metadata.ctime(), metadata.ctime_nsec());
            let before = seen.insert(entry.path(), changed);
            if before == Some(changed) {
                continue;
            }
            if let Some((device, layout)) = open(&entry.path()) {
                let send = send.clone();
                thread::spawn(move || read(device, &layout, send));
            }
        }
        thread::sleep(SCAN_PERIOD);
    }
}

pub(super) fn names() -> Result<Vec<String>, String> {
    let pads = devices("event").filter_map(|entry| open(&entry.path()));
    let names: Vec<String> = pads.map(|(device, _)| name_of(&device)).collect();
    // The kernel gives each joystick a second node, which anyone can see.
    if names.is_empty() && devices("js").next().is_some() {
        return Err(format!(
            "a joystick is plugged in, but cannot be read or is no gamepad\n help: to read \
             {DEVICES}, log in at this machine's own screen, or join the group `input`"
        ));
    }
    Ok(names)
}

fn devices(prefix: &'static str) -> impl Iterator<Item = fs::DirEntry> {
    let entries = fs::read_dir(DEVICES).into_iter().flatten().flatten();
    entries.filter(move |entry| entry.file_name().to_string_lossy().starts_with(prefix))
}

fn name_of(device: &Device) -> String {
    device.name().unwrap_or("gamepad").to_owned()
}

/// `None` if the device is no gamepad, or cannot be read.
fn open(path: &Path) -> Option<(Device, PadLayout)> {
    let device = Device::open(path).ok()?;
    let axes = device.get_absinfo().ok()?.map(|(code, info)| AxisRange {
        code,
        least: info.minimum(),
        most: info.maximum(),
        at_rest: info.value(),
    });
    let layout = PadLayout::of(PadDescription {
        vendor: device.input_id().vendor(),
        buttons: device.supported_keys()?.iter().collect(),
        axes: axes.collect(),
    })?;
    log::info!(
        "{} is the gamepad {}: {layout:?}",
        path.display(),
        printable(device.name().unwrap_or_default())
    );
    Some((device, layout))
}

fn read(mut device: Device, layout: &PadLayout, send: impl Fn(PadEvent)) {
    send(PadEvent::Connected(name_of(&device)));
    while let Ok(events) = device.fetch_events() {
        for event in events.filter_map(|event| layout.translate(event)) {
            send(event);
        }
    }
    send(PadEvent::Disconnected);
}
