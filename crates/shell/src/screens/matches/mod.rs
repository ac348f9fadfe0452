//! The screens of a match: joining it, and playing or watching it.

mod feed;
mod joining;
mod play;
mod scores;

use cub3d_net::{Guest, Link, Member, clean_name};

pub(crate) use self::joining::Joining;
use self::play::MatchPlay;
use crate::protocol::NetRequest;
use crate::screen::{Effect, ScreenContext};

/// A guest, and how it has come into its match.
pub struct Admission {
    pub guest: Guest,
    /// The link to hand out.
    pub link: Link,
    /// Whether the match is hosted here.
    pub is_host: bool,
}

/// What the menus over a match show.
#[derive(Clone, Default)]
pub(crate) struct MatchStatus {
    /// `None` while a match is being started here.
    pub link: Option<Link>,
    pub is_host: bool,
    /// Everyone, best first, each with their score in words.
    pub members: Vec<(Member, String)>,
    pub own: Option<Member>,
    /// Why the match is over, if it is.
    pub ending: Option<String>,
}

impl Admission {
    /// The effects that make the match the only screen. There are none until its level has come.
    pub(crate) fn begin(self, context: &ScreenContext) -> Vec<Effect> {
        let play = MatchPlay::new(self, context);
        Vec::from_iter(play.map(|play| Effect::Replace(Box::new(play))))
    }
}

/// The effects that send what a guest has to say.
fn send_all(guest: &mut Guest) -> impl Iterator<Item = Effect> + use<> {
    let messages = guest.take_outgoing().into_iter();
    messages.map(|bytes| Effect::net(NetRequest::Send(bytes)))
}

pub(crate) fn store_name(typed: &str) -> Effect {
    let name = Some(clean_name(typed)).filter(|name| !name.is_empty());
    Effect::ChangeSettings(Box::new(move |settings| settings.name.clone_from(&name)))
}

/// A reason, which is written to follow `Error` in a terminal, as a sentence for the screen.
pub(crate) fn sentence(reason: &str) -> String {
    let mut letters = reason.lines().next().unwrap_or_default().chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).chain(['.']).collect()
}
