//! Times a tick and a small frame together, as an agent would use them.
//!
//!     cargo run --release --example speed -- maps/bench/maze-textured.cub

use std::error::Error;
use std::time::Instant;

use cub3d::{Command, Game, Level, Look, RenderOptions, Renderer, RendererKind, Rules};

/// Ten circles.
const FRAMES: usize = 3600;

fn main() -> Result<(), Box<dyn Error>> {
    let map = std::env::args().nth(1).ok_or("name a map")?;
    let mut game = Game::new(&Level::load(map, Rules::Normal)?);
    let mut options = RenderOptions::default();
    (options.width, options.height) = (160, 120);
    options.look = Look::Classic;
    options.renderer = RendererKind::Cpu;
    options.hud = false;
    let mut renderer = Renderer::new(options)?;
    let mut rgba = vec![0; 4 * 160 * 120];

    let mut times = Vec::with_capacity(FRAMES);
    for _ in 0..FRAMES {
        let start = Instant::now();
        game.step(Command::default().turn(1.0));
        renderer.draw_into(&game, &mut rgba)?;
        times.push(start.elapsed());
    }
    times.sort();
    let median = times[FRAMES / 2];
    let rate = 1.0 / median.as_secs_f64();
    println!(
        "{median:.1?} a frame, {rate:.0} a second, still {:?}",
        game.outcome()
    );
    Ok(())
}
