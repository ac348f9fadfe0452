//! What the screens draw over a game's view: cards, text boxes, messages, scores and the editor.

mod card;
pub mod editor;
mod match_ui;
mod problem;
mod screen_view;
mod shell_ui;
mod text_box;
pub mod typing;

pub use self::card::{Card, CardRow, CardSpot, CardStyle, CardView, Illustration};
pub use self::match_ui::{ColoredLine, MatchUi, NameTag, ScoreRow, Scoreboard};
pub use self::screen_view::ScreenView;
pub use self::shell_ui::ShellUi;
pub use self::text_box::TextBox;
