//! The editor state that its screen shows, and the screen's widgets.

use cub3d_edit::cells::{Block, Run};
use cub3d_edit::form::{ClauseSpec, Field, Form, ImageFolders};
use cub3d_edit::walkways::Walkway;
use cub3d_edit::{Brush, Document, Layer, Link, Stencil, Thumbnail};
use cub3d_engine::view::Viewport;
use cub3d_engine::view::pen::Rect;
use cub3d_format::Severity;
use glam::{DVec3, IVec2, Vec2, Vec3};

use super::panes::{Panes, Tab};
use super::zoom::Zoom;

pub struct EditorUi<'a> {
    pub document: &'a Document,
    pub panes: Panes,
    pub cursor: Vec2,
    pub buttons: Vec<ButtonUi>,
    pub tiles: &'a [Brush],
    /// The brushes of the active layer.
    pub brushes: &'a [Brush],
    pub brush: usize,
    /// Whether to scroll the palette to the brush, which has just been chosen.
    pub reveals_brush: bool,
    pub zoom: Zoom,
    pub hovered: Option<IVec2>,
    pub drag_preview: DragPreview,
    pub selection: Option<Block>,
    pub last_stroke: &'a [Run],
    pub links: &'a [Link],
    pub landmarks: &'a [IVec2],
    /// Set in the 3D mode.
    pub flight: Option<FlightUi<'a>>,
    pub findings: Vec<FindingUi<'a>>,
    /// What the inspector shows: a form, or else a short message.
    pub form: Result<Form, String>,
    pub picker: Option<Picker>,
    pub thumbnails: &'a [Thumbnail],
    /// For each [`List`], the first of its rows that is shown.
    pub scrolls: [usize; List::COUNT],
    pub status: String,
    /// The hint to show while the cursor is on nothing that has a hint of its own.
    pub hint: &'a str,
}

impl EditorUi<'_> {
    pub(super) fn layer(&self) -> Layer {
        self.brushes[self.brush].layer
    }
}

pub struct FlightUi<'a> {
    pub viewport: Viewport,
    /// The image in hand, and the folders of those on offer.
    pub image: &'a str,
    pub folders: ImageFolders,
    /// The corners of what a click would change.
    pub outline: Vec<DVec3>,
}

/// The group that a button is laid out in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonGroup {
    File,
    Selection,
    Floor,
    Ceiling,
    Tools,
    Layers,
    Tabs,
    Lines,
    FlightTools,
    FlightFile,
}

pub struct ButtonUi {
    /// The button's index in the shell's table.
    pub id: usize,
    pub group: ButtonGroup,
    pub key: String,
    pub label: &'static str,
    pub hint: &'static str,
    pub is_on: bool,
    pub is_enabled: bool,
}

/// What a drag will do when it ends.
pub enum DragPreview {
    Nothing,
    Line([IVec2; 2]),
    Block(Block),
    Walkway(Walkway),
    Figure(Stencil),
    /// The cell that is being joined to another.
    Wire(IVec2),
}

pub struct FindingUi<'a> {
    pub cell: Option<IVec2>,
    pub severity: Severity,
    pub message: &'a str,
    pub hint: &'a str,
}

/// The value picker, which replaces the inspector while a field's value is chosen.
#[derive(Clone, Copy)]
pub struct Picker {
    pub field: Field,
    pub page: PickerPage,
    /// Hue, saturation and value, each from 0 to 1. Kept here because the hue cannot be recovered
    /// from a grey.
    pub tint: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickerPage {
    Words,
    Images,
    Colors,
}

/// The scrollable lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Palette,
    Inspector,
    Picker,
    Findings,
    /// All the buttons, on a small screen.
    Tools,
    /// The images of the 3D mode.
    Images,
}

impl List {
    pub const COUNT: usize = 6;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    Button(usize),
    Tab(Tab),
    Brush(usize),
    /// A clause, and which one it is if it may be repeated.
    Checkbox(&'static ClauseSpec, usize),
    Field(Field),
    /// A value for the picker's field.
    Choice(String),
    Page(PickerPage),
    TypeValue,
    ClosePicker,
    Hue,
    /// The square of saturation and value.
    Shade,
    Finding(usize),
    /// A list's whole area, behind its rows.
    List {
        list: List,
        first: usize,
        max_scroll: usize,
    },
    Scrollbar(List),
    LiveView,
    /// An image to take in hand, in the 3D mode.
    Image(String),
}

/// Where a widget was in the last frame. Where hotspots overlap, the last is on top.
#[derive(Clone, Debug)]
pub struct Hotspot {
    pub rect: Rect,
    pub widget: Widget,
    pub hint: String,
}
