//! `cub3d doctor`, on sound drivers and on broken ones.

use serde_json::Value;

use crate::support::{Folder, PROGRAM, Ran};

fn run_with(folder: &Folder, arguments: &str, environment: &[(&str, &str)]) -> Ran {
    let mut command = folder.command(PROGRAM, arguments);
    command.env("PULSE_SERVER", "unix:/nonexistent");
    command.env_remove("XDG_RUNTIME_DIR");
    command.env("TMPDIR", folder.path(""));
    // Mesa's cache would give a broken driver the shaders of a sound one.
    command.env("MESA_SHADER_CACHE_DISABLE", "true");
    let output = command.envs(environment.iter().copied()).output();
    output.unwrap().into()
}

fn of_kind(ran: &Ran, check: &str) -> Vec<Value> {
    let all = ran.json().into_iter();
    all.filter(|it| it["check"] == check).collect()
}

#[test]
fn each_thing_that_is_missing_gets_advice_and_is_no_failure() {
    let folder = Folder::new();
    folder.write("home", "a file where the folder should be");
    let files = || folder.path("").read_dir().unwrap().count();
    let before = files();
    let bare = [("WGPU_BACKEND", "noop"), ("PATH", "/nonexistent")];
    let ran = run_with(&folder, "doctor --json", &bare).succeeded();

    let cpu = &of_kind(&ran, "cpu")[0];
    assert_eq!(cpu["status"], "ok");
    assert!(cpu["median_ms"].as_f64().unwrap() > 0.0);
    assert_eq!(cpu["frames"].as_array().unwrap().len(), 5);
    let mut lacking = vec![("adapter", "missing")];
    if cfg!(target_os = "linux") {
        lacking.extend(["display", "sound", "test", "valgrind"].map(|check| (check, "missing")));
        lacking.push(("folder", "broken"));
    }
    for (check, status) in lacking {
        let found = &of_kind(&ran, check)[0];
        assert_eq!(found["status"], status, "{found}");
        assert!(found["help"][0].is_string(), "{found}");
    }
    assert_eq!(files(), before);
}

/// Mesa's software driver can be told to leave textures out.
#[cfg(target_os = "linux")]
mod with_mesa {
    use super::*;
    use crate::support::has_gpu;
    use crate::xvfb::Desktop;

    const VULKAN: (&str, &str) = ("WGPU_BACKEND", "vulkan");
    const NO_TEXTURES: (&str, &str) = ("LP_PERF", "no_tex");

    fn lavapipe(ran: &Ran) -> Option<Value> {
        let mut adapters = of_kind(ran, "adapter").into_iter();
        let found = adapters.find(|it| it["name"].as_str().unwrap().contains("llvmpipe"));
        if found.is_none() {
            cub3d_format::testing::left_out("Mesa's software Vulkan driver");
        }
        found
    }

    #[test]
    fn a_desktop_and_a_sound_driver_are_ok() {
        let Some(desktop) = Desktop::start() else {
            return;
        };
        let mut command = desktop.command(PROGRAM, "doctor --json");
        command.env("PULSE_SERVER", "unix:/nonexistent");
        let ran = Ran::from(command.envs([VULKAN]).output().unwrap()).succeeded();
        let display = &of_kind(&ran, "display")[0];
        let message = display["message"].as_str().unwrap();
        assert!(message.starts_with("X11; 1024x768"), "{display}");
        for check in ["display", "folder", "test"] {
            assert_eq!(of_kind(&ran, check)[0]["status"], "ok", "{check}");
        }
        if let Some(adapter) = lavapipe(&ran) {
            assert_eq!(adapter["status"], "ok");
            assert!(
                adapter["passed_over"]
                    .as_str()
                    .unwrap()
                    .contains("software")
            );
        }
    }

    #[test]
    fn a_driver_that_draws_wrongly_fails_and_its_picture_is_kept() {
        let folder = Folder::new();
        let ran = run_with(&folder, "doctor --json", &[VULKAN, NO_TEXTURES]);
        let Some(adapter) = lavapipe(&ran) else {
            return;
        };
        ran.failed_with("draws wrongly");
        assert_eq!(adapter["status"], "wrong");
        let (_, kept) = adapter["message"]
            .as_str()
            .unwrap()
            .rsplit_once(" are in ")
            .unwrap();
        let [drawn, right] =
            ["drawn", "right"].map(|name| folder.image(&format!("{kept}/{name}.png")));
        assert!(drawn != right);
    }

    #[test]
    fn a_driver_that_crashes_is_named_and_the_other_checks_go_on() {
        let folder = Folder::new();
        folder.write(
            "crash.c",
            "__attribute__((constructor)) static void crash(void) { __builtin_trap(); }",
        );
        let built = folder
            .command("cc", "-shared -fPIC crash.c -o crash.so")
            .status();
        if !has_gpu() || !built.is_ok_and(|status| status.success()) {
            return cub3d_format::testing::left_out("a C compiler and a Vulkan loader");
        }
        let manifest = r#"{"file_format_version": "1.0.0", "ICD": {"library_path": "./crash.so", "api_version": "1.3.0"}}"#;
        folder.write("crash.json", manifest);
        let manifest = folder.path("crash.json");
        let driver = ("VK_ICD_FILENAMES", manifest.to_str().unwrap());
        let out = run_with(&folder, "doctor", &[VULKAN, driver])
            .succeeded()
            .out;
        assert!(
            out.contains("BROKEN   graphics drivers: the check crashed"),
            "{out}"
        );
        assert!(
            out.contains("--renderer cpu") && out.contains("sound:"),
            "{out}"
        );
    }

    #[cfg(debug_assertions)]
    #[test]
    fn auto_passes_over_an_adapter_that_draws_a_trial_frame_wrongly() {
        let folder = Folder::new();
        let as_a_gpu = ("CUB3D_TEST_DEVICE_LOSSES", "0..0");
        let renderer = |environment: &[(&str, &str)]| {
            let arguments = "render room.cub -o view.png --look classic --size 64x64 --no-hud";
            run_with(&folder, arguments, environment).succeeded().err
        };
        if !renderer(&[VULKAN, as_a_gpu]).contains("renderer: gpu, llvmpipe") {
            return cub3d_format::testing::left_out("Mesa's software Vulkan driver, and no other");
        }
        assert!(renderer(&[VULKAN, as_a_gpu, NO_TEXTURES]).contains("renderer: cpu"));
        assert_eq!(
            folder.image("view.png")[(20, 30)].0,
            crate::support::COLORS[0]
        );
    }
}
