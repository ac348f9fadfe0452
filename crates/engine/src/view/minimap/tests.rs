use cub3d_format::testing::level;
use cub3d_render::scene::{Color, Quad};
use glam::{DVec2, IVec2, UVec2, dvec2, ivec2};

use super::cells::{CellPainter, MIRROR, MapState, PANE, SWITCH_OFF, SWITCH_ON};
use super::map_view::MapView;
use crate::view::pen::{Pen, Rect};
use crate::view::relief::{MOVER, ZoneColors};
use crate::view::sheets::Sheets;
use crate::view::ui_art::UiArt;

/// The whole map, as it is drawn.
struct DrawnMap {
    map_view: MapView,
    quads: Vec<Quad>,
}

impl DrawnMap {
    fn of(lines: &[&str], openness: f64) -> Self {
        let maze = level(lines).maze();
        let ui_art = UiArt::new(&mut Sheets::default());
        let mut overlay = Default::default();
        let mut pen = Pen::new(&mut overlay, &ui_art, UVec2::splat(1000), 1.0);
        let map_view = MapView::whole(&maze, pen.screen, &pen);
        let colors = ZoneColors::of(&maze.zones);
        let map_state = MapState {
            maze: &maze,
            relief: colors.over(&maze, 0.5),
            openness: &|_| openness,
            is_known: &|_| true,
        };
        CellPainter::new(map_state, &map_view).draw(&mut pen);
        let quads = overlay.quads;
        Self { map_view, quads }
    }

    /// That of the last quad to cover a point of the map.
    fn color(&self, point: DVec2) -> Color {
        let pixel = self.map_view.to_screen(point);
        let covers = |quad: &&Quad| {
            let size = quad.axes.x_axis + quad.axes.y_axis;
            Rect::at(quad.origin, size).contains(pixel)
        };
        self.quads.iter().rfind(covers).unwrap().tint
    }

    fn middle(&self, cell: IVec2) -> Color {
        self.color(cub3d_format::grid::center(cell))
    }
}

#[test]
fn a_higher_floor_is_lighter_and_those_that_move_or_hurt_are_marked() {
    let lines = [
        "ZONE a height -1 3\nZONE b height 1 3\nZONE l lift -1\nZONE h hurts 5",
        "1111111\n1N00001\n1111111",
        "\nZONES\n.\n.a.blh",
    ];
    let drawing = DrawnMap::of(&lines, 0.0);
    let [pit, ground, ledge, lift, lava] = [1, 2, 3, 4, 5].map(|x| drawing.middle(ivec2(x, 1)));
    assert!(pit[2] < ground[2] && ground[2] < ledge[2]);
    assert_eq!(lift, ground);
    assert_eq!(drawing.color(dvec2(4.15, 1.5)), MOVER);
    assert!(lava[0] > 2 * lava[2]);
    let foot_of_ledge = drawing.color(dvec2(2.97, 1.5));
    assert!(foot_of_ledge[2] < pit[2]);
}

#[test]
fn a_pane_is_a_line_until_it_breaks_and_a_switch_shows_its_state() {
    let lines = [
        "TILE g pane builtin:glass\nTILE ! switch a\nTILE H door; name a",
        "1!11111\n1Ng0H01\n1111111",
    ];
    let before = DrawnMap::of(&lines, 0.0);
    let floor = before.middle(ivec2(1, 1));
    assert_eq!(before.color(dvec2(2.5, 1.1)), PANE);
    assert_eq!(before.color(dvec2(2.1, 1.5)), floor);
    assert_eq!(before.middle(ivec2(1, 0)), SWITCH_OFF);
    let after = DrawnMap::of(&lines, 1.0);
    assert_eq!(after.middle(ivec2(2, 1)), floor);
    assert_eq!(after.middle(ivec2(1, 0)), SWITCH_ON);
}

#[test]
fn mirrors_and_portals_show_on_their_open_sides_and_each_pair_has_a_colour() {
    let lines = [
        "TILE m mirror\nTILE p portal\nTILE q portal",
        "1mq11\npN00p\n111q1",
    ];
    let drawing = DrawnMap::of(&lines, 0.0);
    let wall = drawing.middle(IVec2::ZERO);
    assert_eq!(drawing.color(dvec2(1.5, 0.9)), MIRROR);
    assert_eq!(drawing.color(dvec2(1.5, 0.1)), wall);
    let first = drawing.color(dvec2(0.9, 1.5));
    let second = drawing.color(dvec2(2.5, 0.9));
    assert_eq!(drawing.color(dvec2(4.1, 1.5)), first);
    assert_eq!(drawing.color(dvec2(3.5, 2.1)), second);
    assert!(first != second && first != wall && second != wall);
    assert_eq!(drawing.color(dvec2(0.1, 1.5)), wall);
}
