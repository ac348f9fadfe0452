//! A card's content, independent of the screen's size.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;

/// On a screen that is too small for a poster, every card is a panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CardStyle {
    /// A framed box in the middle of the screen.
    #[default]
    Panel,
    /// A column at the left, which leaves the world or the illustration in view.
    Poster,
    /// A poster whose rows are large figures.
    Tally,
}

#[derive(Clone, Debug, Default)]
pub struct Card {
    pub style: CardStyle,
    /// A small line above the heading.
    pub kicker: String,
    /// `None` shows the logo instead.
    pub heading: Option<String>,
    pub subtitle: String,
    pub prose: String,
    pub illustration: Option<Illustration>,
    pub rows: Vec<CardRow>,
    /// In a menu, the row that is chosen.
    pub chosen: Option<usize>,
    /// The line that says which keys to press next.
    pub prompt: String,
    /// Touch buttons, shown instead of the prompt. The first is the default.
    pub buttons: Vec<String>,
}

impl Card {
    /// A name for a spot, for the browser tests.
    pub fn name_of(&self, spot: CardSpot) -> String {
        match spot {
            CardSpot::Row(row) => self.rows[row].label.clone(),
            CardSpot::Arrow(row, steps) => format!("{} {steps:+}", self.rows[row].label),
            CardSpot::Button(index) => self.buttons[index].clone(),
        }
    }
}

/// Two columns, such as a key and what it does, or an entry of a menu and its value.
#[derive(Clone, Debug)]
pub struct CardRow {
    pub label: String,
    pub value: String,
    /// Whether the value is drawn between two arrows, which step it.
    pub is_setting: bool,
    /// Whether those arrows leave room for several words.
    pub is_wide: bool,
    /// In a menu: the heading of the group that starts with this row, and a line below the label.
    pub section: String,
    pub note: String,
    /// In a tally: how full the row's bar is, from 0 to 1.
    pub meter: Option<f32>,
}

impl CardRow {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: value.into(),
            is_setting: false,
            is_wide: false,
            section: String::new(),
            note: String::new(),
            meter: None,
        }
    }
}

/// A picture with a line below it.
#[derive(Clone, Debug)]
pub struct Illustration {
    pub picture: Option<Arc<RgbaImage>>,
    pub caption: String,
}

impl Illustration {
    /// The picture's size in pixels.
    pub const SIZE: UVec2 = cub3d_engine::view::THUMBNAIL_SIZE;
}

/// A clickable part of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSpot {
    Row(usize),
    /// An arrow of a setting's row, and the steps that it makes.
    Arrow(usize, i32),
    Button(usize),
}

impl CardSpot {
    pub fn row(self) -> Option<usize> {
        match self {
            Self::Row(row) | Self::Arrow(row, _) => Some(row),
            Self::Button(_) => None,
        }
    }
}
