//! One file per screen, and the list of controls that two of them show.

mod controls;
mod editor;
mod ending;
mod help;
mod loading;
mod menu;
mod play;
mod question;
mod rebinding;
mod result;
mod text_field;
mod title;

pub(super) use self::editor::Editor;
pub(super) use self::menu::{Menu, MenuPage};
pub(super) use self::play::Play;
pub(super) use self::title::TitleCard;
