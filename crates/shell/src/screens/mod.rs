//! One file per screen, and what several of them share.

mod controls;
mod editor;
mod ending;
mod first_person;
mod help;
mod loading;
mod matches;
mod menu;
mod play;
mod question;
mod rebinding;
mod result;
mod text_field;
mod title;

pub(super) use self::editor::Editor;
pub use self::matches::Admission;
pub(super) use self::matches::{Joining, MatchStatus, sentence, store_name};
pub(super) use self::menu::{Menu, MenuPage};
pub(super) use self::play::Play;
pub(super) use self::title::TitleCard;
