//! Loads a map, walks ahead for a second while turning, and saves what the player sees.
//!
//!     cargo run --release --example walk -- maps/01.cub

use std::process::ExitCode;

use cub3d::{
    Button, Command, Error, Game, Level, RenderOptions, Renderer, Rules, TICKS_PER_SECOND,
};

fn walk(map: &str) -> Result<(), Error> {
    let level = Level::load(map, Rules::Normal)?;
    let mut game = Game::new(&level);
    for _ in 0..TICKS_PER_SECOND {
        game.step(Command::default().hold(Button::Forward).turn(0.5));
    }

    let mut options = RenderOptions::default();
    (options.width, options.height) = (960, 540);
    Renderer::new(options)?.draw(&game)?.save_png("walk.png")?;
    println!("walk.png shows the view from {:.2?}", game.position());
    Ok(())
}

fn main() -> ExitCode {
    let map = std::env::args()
        .nth(1)
        .unwrap_or_else(|| "maps/01.cub".into());
    walk(&map)
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
