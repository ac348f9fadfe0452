mod drawing;
mod heights;
mod selecting;
mod shapes;
mod wiring;
mod worlds;

use glam::IVec2;

use super::tools::{self, Tool};
use super::{Document, Layer, brushes};

/// Lines are separated by `/`.
fn open(text: &str) -> Document {
    Document::open(text.replace('/', "\n").as_bytes(), false).unwrap()
}

fn written(document: &Document) -> String {
    String::from_utf8(document.bytes())
        .unwrap()
        .replace('\n', "/")
}

/// Draws with the brush of this name, in either layer. Returns how far the old cells have moved.
fn draw(
    document: &mut Document,
    tool: Tool,
    name: &str,
    from: impl Into<IVec2>,
    to: impl Into<IVec2>,
) -> IVec2 {
    let all = [Layer::Tiles, Layer::Zones]
        .map(|layer| brushes(document, layer))
        .concat();
    let brush = all.iter().find(|brush| brush.name == name).unwrap();
    let origin = document.origin();
    tools::draw(document, tool, brush, from.into(), to.into()).unwrap();
    document.commit();
    document.origin() - origin
}

fn dab(document: &mut Document, name: &str, cell: (i32, i32)) {
    draw(document, Tool::Pencil, name, cell, cell);
}
