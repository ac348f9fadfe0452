//! What the library adds for other programs.

mod cells;
mod composer;
mod player;
mod rays;
mod recording;
mod render_options;
mod renderer;
mod setup;
mod sight;
mod texture_renderer;
mod things;

pub use self::cells::{MapCell, MapCellKind};
pub use self::player::Player;
pub use self::rays::RayHit;
pub use self::recording::Recording;
pub use self::render_options::RenderOptions;
pub use self::renderer::{Picture, Renderer};
pub use self::setup::GameOptions;
pub use self::sight::{Sight, Viewpoint};
pub use self::texture_renderer::TextureRenderer;
pub use self::things::{Thing, ThingKind};
