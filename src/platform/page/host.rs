//! What the page's scripts do for the game. None of these may call back into it.

use wasm_bindgen::prelude::*;

use super::theme_stream::ThemeStream;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
export interface Host {
  say(text: string): void;
  showRenderer(renderer: "gpu" | "cpu"): void;
  showPixels(address: number, width: number, height: number): void;
  learnSound(name: string, samples: Float32Array<ArrayBuffer>, rate: number): void;
  playSound(name: string, loudness: number, pan: number): void;
  changeTheme(stream: ThemeStream | undefined, seconds: number): void;
  fadeFight(gain: number, seconds: number): void;
  fadeMusic(gain: number, seconds: number): void;
  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  copyText(text: string): void;
  toggleFullScreen(): void;
  editorWanted(): void;
  levelStarted(path: string, isBuiltIn: boolean): void;
  stepHistory(steps: number): void;
  filesChanged(): void;
  confirmSave(): void;
  fetchProjectOf(path: string): void;
  connect(link: string, socketUrl: string): void;
  send(message: Uint8Array<ArrayBuffer>): void;
  hangUp(): void;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn say(this: &Host, text: &str);

    #[wasm_bindgen(method, js_name = showRenderer)]
    pub fn show_renderer(this: &Host, renderer: &str);

    /// The pixels are passed by their address in the module's memory, which saves a copy.
    #[wasm_bindgen(method, js_name = showPixels)]
    pub fn show_pixels(this: &Host, address: *const u8, width: u32, height: u32);

    #[wasm_bindgen(method, js_name = learnSound)]
    pub fn learn_sound(this: &Host, name: &str, samples: Vec<f32>, rate: u32);

    #[wasm_bindgen(method, js_name = playSound)]
    pub fn play_sound(this: &Host, name: &str, loudness: f32, pan: f32);

    /// The host frees the stream when it has done with it.
    #[wasm_bindgen(method, js_name = changeTheme)]
    pub fn change_theme(this: &Host, stream: Option<ThemeStream>, seconds: f32);

    #[wasm_bindgen(method, js_name = fadeFight)]
    pub fn fade_fight(this: &Host, gain: f32, seconds: f32);

    #[wasm_bindgen(method, js_name = fadeMusic)]
    pub fn fade_music(this: &Host, gain: f32, seconds: f32);

    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, bytes: Vec<u8>);

    #[wasm_bindgen(method, js_name = copyText)]
    pub fn copy_text(this: &Host, text: &str);

    #[wasm_bindgen(method, js_name = toggleFullScreen)]
    pub fn toggle_full_screen(this: &Host);

    #[wasm_bindgen(method, js_name = editorWanted)]
    pub fn editor_wanted(this: &Host);

    #[wasm_bindgen(method, js_name = levelStarted)]
    pub fn level_started(this: &Host, path: &str, is_built_in: bool);

    #[wasm_bindgen(method, js_name = stepHistory)]
    pub fn step_history(this: &Host, steps: i32);

    #[wasm_bindgen(method, js_name = filesChanged)]
    pub fn files_changed(this: &Host);

    /// The host tells the player whether the save has been stored, once it knows.
    #[wasm_bindgen(method, js_name = confirmSave)]
    pub fn confirm_save(this: &Host);

    /// The host calls `goOnLoading` afterwards, also if the file is in no project.
    #[wasm_bindgen(method, js_name = fetchProjectOf)]
    pub fn fetch_project_of(this: &Host, path: &str);

    /// Opens the WebSocket of a match. For the link of another host, the browser goes to its page.
    #[wasm_bindgen(method)]
    pub fn connect(this: &Host, link: &str, socket_url: &str);

    #[wasm_bindgen(method)]
    pub fn send(this: &Host, message: Vec<u8>);

    #[wasm_bindgen(method, js_name = hangUp)]
    pub fn hang_up(this: &Host);
}
