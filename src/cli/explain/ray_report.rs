//! One ray's numbers, as text and as JSON. The names are those of the usual tutorial.

use std::fmt::{self, Display, Formatter};

use cub3d_format::maze::{Maze, Tile};
use cub3d_render::probe::{RayProbe, Segment};
use cub3d_render::scene::Scene;
use cub3d_tester::compare::WALL_KEYS;
use serde::Serialize;

/// In JSON an infinite distance is null.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct RayReport {
    x: u32,
    w: u32,
    h: u32,
    pos_x: f64,
    pos_y: f64,
    dir_x: f32,
    dir_y: f32,
    plane_x: f32,
    plane_y: f32,
    camera_x: f32,
    ray_dir_x: f32,
    ray_dir_y: f32,
    delta_dist_x: f32,
    delta_dist_y: f32,
    step_x: i32,
    step_y: i32,
    side_dist_x: f32,
    side_dist_y: f32,
    steps: Vec<StepReport>,
    map_x: i32,
    map_y: i32,
    hit: &'static str,
    side: usize,
    /// The texture key of the face that was hit.
    face: &'static str,
    perp_wall_dist: f32,
    /// The height of a wall one cell ahead.
    focal: f32,
    line_height: f32,
    draw_start: u32,
    /// Exclusive: the row after the wall's last.
    draw_end: u32,
    wall_x: f32,
    tex_width: u32,
    tex_x: u32,
    tex_height: u32,
    /// Texels per screen row.
    step: f32,
    /// `tex_pos` and `tex_y` are for the wall's first row.
    tex_pos: f32,
    tex_y: u32,
    /// `tex_y` for the wall's last row.
    last_tex_y: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StepReport {
    /// The side distances as compared, before the step.
    side_dist_x: f32,
    side_dist_y: f32,
    side: usize,
    /// The cell after the step.
    map_x: i32,
    map_y: i32,
    /// What the ray meets in that cell, if anything.
    meets: Option<&'static str>,
}

impl RayReport {
    pub fn of(maze: &Maze, scene: &Scene, column: u32) -> Self {
        let mut probe = RayProbe::default();
        probe.prepare(scene);
        let mut segments = Vec::new();
        probe.follow(scene, column, |segment| segments.push(segment));
        let first = &segments[0];
        let last = &segments[segments.len() - 1];

        let camera = &scene.camera;
        let width = scene.size.x as f32;
        // Adding zero turns -0 into 0.
        let forward = camera.forward + 0.0;
        let plane = forward.perp() * (width / 2.0 / camera.focal_across()) + 0.0;
        let direction = first.direction() + 0.0;
        let [tex_y, last_tex_y] = last.texture_rows();
        Self {
            x: column,
            w: scene.size.x,
            h: scene.size.y,
            pos_x: camera.position.x,
            pos_y: camera.position.y,
            dir_x: forward.x,
            dir_y: forward.y,
            plane_x: plane.x,
            plane_y: plane.y,
            camera_x: 2.0 * (column as f32 + 0.5) / width - 1.0,
            ray_dir_x: direction.x,
            ray_dir_y: direction.y,
            delta_dist_x: first.delta_distances().x,
            delta_dist_y: first.delta_distances().y,
            step_x: first.step().x,
            step_y: first.step().y,
            side_dist_x: first.side_distances().x,
            side_dist_y: first.side_distances().y,
            steps: steps(maze, &segments),
            map_x: last.last_cell().x,
            map_y: last.last_cell().y,
            hit: what_ends(maze, last),
            side: last.side(),
            face: WALL_KEYS[last.facing()],
            perp_wall_dist: last.depths.end,
            focal: camera.focal,
            line_height: last.line_height,
            draw_start: last.rows.start,
            draw_end: last.rows.end,
            wall_x: last.along(),
            tex_width: last.texture_size.x,
            tex_x: last.texture_column(),
            tex_height: last.texture_size.y,
            step: last.texture_step(),
            tex_pos: last.texture_position(),
            tex_y,
            last_tex_y,
        }
    }

    fn write_start(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut pair = |name: &str, x: f64, y: f64, how: &str| {
            let name = format!("{name}X, {name}Y");
            writeln!(out, "{name:<23}{x:>10.4} {y:>10.4}   {how}")
        };
        pair("pos", self.pos_x, self.pos_y, "x runs east and y south")?;
        let pairs = [
            ("dir", self.dir_x, self.dir_y, "where the player looks"),
            (
                "plane",
                self.plane_x,
                self.plane_y,
                "from there to the picture's right edge",
            ),
            (
                "rayDir",
                self.ray_dir_x,
                self.ray_dir_y,
                "dir + plane * cameraX",
            ),
            (
                "deltaDist",
                self.delta_dist_x,
                self.delta_dist_y,
                "|1 / rayDir|",
            ),
            (
                "step",
                self.step_x as f32,
                self.step_y as f32,
                "the sign of rayDir",
            ),
            (
                "sideDist",
                self.side_dist_x,
                self.side_dist_y,
                "to the first grid lines",
            ),
        ];
        (pairs.into_iter()).try_for_each(|(name, x, y, how)| pair(name, x.into(), y.into(), how))
    }

    fn write_steps(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "step  sideDistX    sideDistY  side  mapX  mapY")?;
        for (number, step) in (1..).zip(&self.steps) {
            let StepReport {
                side_dist_x: x,
                side_dist_y: y,
                side,
                map_x,
                map_y,
                meets,
            } = step;
            let order = if *side == 0 { "< " } else { ">=" };
            let line = format!(
                "{number:>4} {x:>10.4} {order} {y:>9.4} {side:>5} {map_x:>5} {map_y:>5}  {}",
                meets.unwrap_or("")
            );
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn write_hit(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let across = if matches!(self.face, "SO" | "WE") {
            "(1 - wallX)"
        } else {
            "wallX"
        };
        let rows = [
            (
                "side",
                self.side.to_string(),
                format!("the {} side", self.face),
            ),
            (
                "perpWallDist",
                format!("{:.4}", self.perp_wall_dist),
                "along dir, not along the ray".into(),
            ),
            (
                "lineHeight",
                format!("{:.2}", self.line_height),
                format!("{} / perpWallDist", self.focal),
            ),
            (
                "drawStart",
                self.draw_start.to_string(),
                "the first row".into(),
            ),
            (
                "drawEnd",
                self.draw_end.to_string(),
                "the row after the last".into(),
            ),
            (
                "wallX",
                format!("{:.4}", self.wall_x),
                "east or south along the face".into(),
            ),
            (
                "texX",
                self.tex_x.to_string(),
                format!("{across} * {}", self.tex_width),
            ),
            (
                "step",
                format!("{:.4}", self.step),
                format!(
                    "{} / lineHeight, added to texPos for each row",
                    self.tex_height
                ),
            ),
            (
                "texPos",
                format!("{:.4}", self.tex_pos),
                "(drawStart + 0.5 - the wall's top, before it is clamped) * step".into(),
            ),
            (
                "texY",
                self.tex_y.to_string(),
                format!(
                    "the whole part of texPos; {} in the last row",
                    self.last_tex_y
                ),
            ),
        ];
        write!(
            out,
            "It ends at the {} in {},{}.",
            self.hit, self.map_x, self.map_y
        )?;
        (rows.iter())
            .try_for_each(|(name, value, how)| write!(out, "\n{name:<13}{value:>10}   {how}"))
    }
}

impl Display for RayReport {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self {
            x, w, h, camera_x, ..
        } = self;
        writeln!(
            out,
            "Column x = {x} of {w}x{h}: cameraX = 2 * (x + 0.5) / w - 1 = {camera_x:.4}\n"
        )?;
        self.write_start(out)?;
        writeln!(out)?;
        self.write_steps(out)?;
        writeln!(out)?;
        self.write_hit(out)
    }
}

fn steps(maze: &Maze, segments: &[Segment]) -> Vec<StepReport> {
    let mut steps = Vec::new();
    for segment in segments {
        steps.extend(segment.steps().map(|step| StepReport {
            side_dist_x: step.side_distances.x,
            side_dist_y: step.side_distances.y,
            side: step.side,
            map_x: step.cell.x,
            map_y: step.cell.y,
            meets: None,
        }));
        if let Some(last) = steps.last_mut() {
            last.meets = Some(what_ends(maze, segment));
        }
    }
    steps
}

fn what_ends(maze: &Maze, segment: &Segment) -> &'static str {
    match maze.tile(segment.last_cell()) {
        Tile::Wall(_) | Tile::Switch { .. } => "wall",
        _ if maze.piece(segment.last_cell()).is_some() => "piece",
        Tile::Door { .. } => "door",
        Tile::Pane { .. } => "pane",
        Tile::Mirror(_) => "mirror",
        Tile::Portal { .. } => "portal",
        // In a flat maze, only a ray that has given up ends in the open.
        Tile::Floor | Tile::Sprite { .. } if maze.is_flat() => "horizon",
        Tile::Floor | Tile::Sprite { .. } | Tile::Piece(_) => "zone",
    }
}
