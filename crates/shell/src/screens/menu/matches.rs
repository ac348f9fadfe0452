//! The menus' pages for hosting and joining a match, and those over one.

use cub3d_format::{IS_IN_PAGE, Source};
use cub3d_game::{MAX_PLAYERS, MatchOptions, Mode, Setup};
use cub3d_net::{GuestId, Link};

use super::{Entries, Menu, MenuPage, Target};
use crate::protocol::HostRequest;
use crate::screen::{Effect, Message, ScreenContext};
use crate::screens::text_field::TextField;
use crate::screens::{Joining, sentence};
use crate::settings::Setting;
use crate::shortcuts::Intent;

/// The limits on frags that the menu offers. 0 is none.
const FRAG_LIMITS: [u16; 6] = [20, 30, 50, 0, 5, 10];

#[derive(Clone, Copy)]
pub(super) enum MatchTarget {
    Field(HostField),
    Start,
    TypeName,
    TypeLink,
    Remove(GuestId),
    /// An entry that only informs.
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) enum HostField {
    Mode,
    Level,
    Frags,
    Bots,
    Reach,
}

/// What the host has chosen so far. Each number is an index into a list of choices.
#[derive(Default)]
pub(super) struct HostForm {
    mode: usize,
    level: usize,
    frags: usize,
    bots: usize,
    is_on_lan: bool,
}

impl HostForm {
    fn mode(&self) -> Mode {
        Mode::NAMED[self.mode].1
    }

    /// The user's own map comes first, if one is open.
    fn levels(&self, context: &ScreenContext) -> Vec<(String, Source)> {
        let own = context
            .own_map
            .iter()
            .map(|source| ("your map".into(), source.clone()));
        let arenas = Source::arenas()
            .into_iter()
            .filter(|_| self.mode() == Mode::Deathmatch);
        own.chain(arenas).chain(Source::built_in(None)).collect()
    }

    fn level(&self, context: &ScreenContext) -> (String, Source) {
        let mut levels = self.levels(context);
        levels.swap_remove(self.level % levels.len())
    }

    pub fn step(&mut self, field: HostField, steps: i32, context: &ScreenContext) {
        let stepped =
            |index: usize, count: usize| (index as i32 + steps).rem_euclid(count as i32) as usize;
        match field {
            HostField::Mode => (self.mode, self.level) = (stepped(self.mode, Mode::NAMED.len()), 0),
            HostField::Level => self.level = stepped(self.level, self.levels(context).len()),
            HostField::Frags => self.frags = stepped(self.frags, FRAG_LIMITS.len()),
            HostField::Bots => self.bots = stepped(self.bots, MAX_PLAYERS),
            HostField::Reach => self.is_on_lan = !self.is_on_lan,
        }
    }

    fn request(&self, context: &ScreenContext) -> HostRequest {
        let mut match_options = MatchOptions::default();
        match_options.frags = FRAG_LIMITS[self.frags];
        HostRequest {
            source: self.level(context).1,
            setup: Setup {
                mode: Some(self.mode()),
                match_options,
                difficulty: context.settings.difficulty,
                ..Setup::default()
            },
            bots: self.bots,
            is_on_lan: self.is_on_lan,
        }
    }
}

impl Entries<'_> {
    fn add_with(&mut self, label: &str, value: impl Into<String>, target: MatchTarget) {
        self.add(label, Target::Match(target)).value = value.into();
    }

    fn name(&mut self) {
        let own = self
            .context
            .match_status
            .as_ref()
            .and_then(|it| it.own.as_ref());
        let name = own
            .map(|own| &own.name)
            .or(self.context.settings.name.as_ref());
        self.add_with(
            "Your name",
            name.cloned().unwrap_or_default(),
            MatchTarget::TypeName,
        );
    }

    /// A page cannot listen for connections, and so cannot host.
    pub(super) fn ways_into_a_match(&mut self) {
        if self.context.scope.build.has_multiplayer {
            if !IS_IN_PAGE {
                self.add("Host a game", Target::Page(MenuPage::Host));
            }
            self.add("Join a game", Target::Page(MenuPage::Join));
        }
    }

    pub(super) fn host(&mut self, form: &HostForm) {
        let field = MatchTarget::Field;
        let is_coop = form.mode() == Mode::Coop;
        self.add_with(
            "Mode",
            if is_coop { "co-op" } else { "deathmatch" },
            field(HostField::Mode),
        );
        self.add_with("Level", form.level(self.context).0, field(HostField::Level));
        match FRAG_LIMITS[form.frags] {
            _ if is_coop => self.setting(Setting::Difficulty),
            0 => self.add_with("Frags to win", "no limit", field(HostField::Frags)),
            frags => self.add_with("Frags to win", frags.to_string(), field(HostField::Frags)),
        }
        self.add_with("Bots", form.bots.to_string(), field(HostField::Bots));
        let reach = if form.is_on_lan {
            "the local network"
        } else {
            "this computer"
        };
        self.add_with("Open to", reach, field(HostField::Reach));
        self.name();
        self.add("Start", Target::Match(MatchTarget::Start));
    }

    pub(super) fn join(&mut self) {
        self.add("Paste the link", Target::Match(MatchTarget::TypeLink));
        self.name();
    }

    pub(super) fn match_menu(&mut self) {
        let is_host = self
            .context
            .match_status
            .as_ref()
            .is_some_and(|it| it.is_host);
        self.add("Resume", Target::Intent(Intent::Back));
        self.add("Players", Target::Page(MenuPage::Players));
        self.add("Chat", Target::Intent(Intent::OpenChat));
        // A page has the link in its address bar, and at a plain http address no clipboard.
        if !IS_IN_PAGE {
            self.add("Copy the link", Target::Intent(Intent::CopyLink));
        }
        self.name();
        self.add("Controls", Target::Intent(Intent::ShowHelp));
        self.add("Settings", Target::Page(MenuPage::Settings));
        let leave = if is_host {
            "End the game for all"
        } else {
            "Leave the game"
        };
        self.add(leave, Target::Intent(Intent::LeaveMatch));
        self.quit();
    }

    pub(super) fn players(&mut self) {
        let Some(status) = &self.context.match_status else {
            return;
        };
        for (member, score) in &status.members {
            let is_own = status.own.as_ref().is_some_and(|own| own.id == member.id);
            let target = if status.is_host && !is_own {
                MatchTarget::Remove(member.id)
            } else {
                MatchTarget::Nothing
            };
            self.add_with(&member.name, score, target);
        }
    }

    pub(super) fn match_over(&mut self) {
        if self
            .context
            .match_status
            .as_ref()
            .is_some_and(|it| !it.is_host)
        {
            self.add("Join again", Target::Intent(Intent::JoinAgain));
        }
        self.add("Title menu", Target::Intent(Intent::LeaveMatch));
        self.quit();
    }
}

/// An empty text is no fault: it is how the field is closed without a keyboard.
fn objection_to_link(text: &str) -> Option<String> {
    let fault = text.parse::<Link>().err();
    fault.filter(|_| !text.trim().is_empty()).map(sentence)
}

impl Menu {
    pub(super) fn accept_for_match(
        &mut self,
        target: MatchTarget,
        context: &ScreenContext,
    ) -> Vec<Effect> {
        match target {
            MatchTarget::Field(_) => self.change(1, context),
            MatchTarget::Start => Joining::host(self.host_form.request(context), context),
            MatchTarget::TypeName => {
                let name = context.settings.name.as_deref().unwrap_or_default();
                vec![Effect::push(TextField::prompt(
                    "Your name",
                    name,
                    Message::Named,
                    context,
                ))]
            }
            MatchTarget::TypeLink => {
                let field = TextField::prompt(
                    "The link that the host sent you",
                    "",
                    Message::Join,
                    context,
                );
                vec![Effect::push(
                    field.with_validator(Box::new(objection_to_link)),
                )]
            }
            MatchTarget::Remove(member) if self.pending_removal == Some(member) => {
                self.pending_removal = None;
                vec![Effect::Send(Message::Remove(member))]
            }
            MatchTarget::Remove(member) => {
                self.pending_removal = Some(member);
                Vec::new()
            }
            MatchTarget::Nothing => Vec::new(),
        }
    }

    /// The text above the entries of a page over a match.
    pub(super) fn match_prose(&self, context: &ScreenContext) -> String {
        let status = context.match_status.as_ref();
        let prose = status.and_then(|status| match self.page {
            MenuPage::MatchOver => status.ending.as_deref().map(sentence),
            MenuPage::Players => {
                let mut members = status.members.iter();
                let (member, _) = members.find(|(it, _)| Some(it.id) == self.pending_removal)?;
                Some(format!("Choose {} again to remove them.", member.name))
            }
            _ => None,
        });
        prose.unwrap_or_default()
    }
}
