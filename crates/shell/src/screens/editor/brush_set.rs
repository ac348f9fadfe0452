//! The brushes of both layers, and which of them is selected.

use std::collections::HashMap;

use cub3d_edit::{Brush, BrushId, Dialect, Document, Layer, Token, brushes};

pub(super) struct BrushSet {
    pub layer: Layer,
    /// This and `chosen` are indexed by layer.
    brushes: [Vec<Brush>; 2],
    chosen: [usize; 2],
    /// Whether the selected brush has changed since the last frame.
    pub is_newly_chosen: bool,
}

const LAYERS: [Layer; 2] = [Layer::Tiles, Layer::Zones];

impl BrushSet {
    pub fn new(document: &Document) -> Self {
        // Skip the default zone, which would draw nothing on a new map.
        let first_zone = usize::from(document.dialect() == Dialect::Cub);
        Self {
            layer: Layer::Tiles,
            brushes: LAYERS.map(|layer| brushes(document, layer)),
            chosen: [0, first_zone],
            is_newly_chosen: false,
        }
    }

    /// Call after each change to the document. Brushes keep their order, with new ones at the end,
    /// and the selected one stays selected.
    pub fn follow(&mut self, document: &Document) {
        for layer in LAYERS {
            let mut new = brushes(document, layer);
            let before = &self.brushes[layer as usize];
            let places: HashMap<BrushId, usize> =
                before.iter().map(|brush| brush.id).zip(0..).collect();
            new.sort_by_key(|brush| places.get(&brush.id).copied().unwrap_or(usize::MAX));
            let chosen = &mut self.chosen[layer as usize];
            let old = &self.brushes[layer as usize][*chosen];
            let index = successor(old, &new);
            self.is_newly_chosen |= index != Some(*chosen);
            *chosen = index.unwrap_or(0);
            self.brushes[layer as usize] = new;
        }
    }

    pub fn of(&self, layer: Layer) -> &[Brush] {
        &self.brushes[layer as usize]
    }

    pub fn all(&self) -> &[Brush] {
        self.of(self.layer)
    }

    pub fn index(&self) -> usize {
        self.chosen[self.layer as usize]
    }

    pub fn brush(&self) -> &Brush {
        &self.all()[self.index()]
    }

    pub fn choose(&mut self, index: usize) {
        if index < self.all().len() {
            self.chosen[self.layer as usize] = index;
            self.is_newly_chosen = true;
        }
    }

    /// Selects the layer's first matching brush, if there is one.
    pub fn choose_first(&mut self, layer: Layer, is_wanted: impl Fn(&Brush) -> bool) {
        if let Some(index) = self.of(layer).iter().position(is_wanted) {
            self.layer = layer;
            self.choose(index);
        }
    }

    pub fn choose_token(&mut self, layer: Layer, token: Token) {
        self.choose_first(layer, |brush| brush.token == Some(token));
    }
}

/// The index of an old brush in the new list: matched by its token, or else by its id or its
/// clauses.
fn successor(old: &Brush, new: &[Brush]) -> Option<usize> {
    let has_its_token = |brush: &Brush| old.token.is_some() && brush.token == old.token;
    let likenesses: [&dyn Fn(&Brush) -> bool; 4] = [
        &|brush| has_its_token(brush) && brush.id == old.id,
        &has_its_token,
        &|brush| brush.id == old.id,
        &|brush| brush.clauses == old.clauses,
    ];
    likenesses
        .into_iter()
        .find_map(|is_alike| new.iter().position(is_alike))
}
