//! Measures what renderers share: the time of a small frame when two levels alternate, and the
//! memory of each further renderer. The memory needs Linux.
//!
//!     cargo run --release --example sharing -- 01 05

use std::error::Error;
use std::time::Instant;

use cub3d::{Command, Game, Level, Look, RenderOptions, Renderer, RendererKind};

const BYTES: usize = 4 * 160 * 120;
const FURTHER_RENDERERS: usize = 32;
/// Frames of each level in a round, which turn it a full circle.
const FRAMES: usize = 90;
const ROUNDS: usize = 9;

fn renderer(look: Look) -> Result<Renderer, cub3d::Error> {
    let mut options = RenderOptions::default();
    (options.width, options.height) = (160, 120);
    options.look = look;
    options.renderer = RendererKind::Cpu;
    Renderer::new(options)
}

/// The mean microseconds of a frame, of the games with these indices in this order.
fn time(renderer: &mut Renderer, games: &mut [Game], order: &[usize]) -> Result<f64, cub3d::Error> {
    let mut rgba = vec![0; BYTES];
    let start = Instant::now();
    for &index in order {
        games[index].step(Command::default().turn(360.0 / FRAMES as f64));
        renderer.draw_into(&games[index], &mut rgba)?;
    }
    Ok(start.elapsed().as_secs_f64() * 1e6 / order.len() as f64)
}

fn resident_mebibytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmRSS:")?;
    Some(rest.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let names: Vec<String> = std::env::args().skip(1).collect();
    let [one, other] = &names[..] else {
        return Err("name two built-in levels".into());
    };
    let games = [
        Game::new(&Level::built_in(one)?),
        Game::new(&Level::built_in(other)?),
    ];

    // All are kept, or the next would take the memory of the last.
    let mut renderers = Vec::new();
    for (game, name) in games.iter().zip(&names) {
        let mut before = None;
        for _ in 0..=FURTHER_RENDERERS {
            let mut renderer = renderer(Look::Classic)?;
            time(&mut renderer, &mut [game.clone()], &[0; FRAMES])?;
            renderers.push(renderer);
            before = before.or_else(resident_mebibytes);
        }
        if let Some((before, after)) = before.zip(resident_mebibytes()) {
            let each = (after - before) / FURTHER_RENDERERS as f64;
            println!("{name}: {each:.2} MiB for each further classic renderer");
        }
    }

    let in_turn = [0, 1].repeat(FRAMES);
    for look in [Look::Classic, Look::Modern] {
        let [mut first, mut second, mut both] = [renderer(look)?, renderer(look)?, renderer(look)?];
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            let alone = time(&mut first, &mut games.clone(), &[0; FRAMES])?
                + time(&mut second, &mut games.clone(), &[1; FRAMES])?;
            let alternating = time(&mut both, &mut games.clone(), &in_turn)?;
            rounds.push((2.0 * alternating / alone, alternating));
        }
        rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (ratio, frame) = rounds[ROUNDS / 2];
        println!(
            "{look:?}: {frame:.0} \u{b5}s a frame in turn, {ratio:.2} times a renderer for each"
        );
    }
    Ok(())
}
