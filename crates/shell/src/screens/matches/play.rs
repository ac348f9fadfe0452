//! A match being played or watched. It goes on behind the menus, and saves nothing.

use std::ops::Range;

use cub3d_engine::view::{View, Viewport, player_color};
use cub3d_format::theme::Music;
use cub3d_game::shooter::matches::EARLIEST_RETURN;
use cub3d_game::{Button, Command, Game, MAX_PLAYERS, Player, PlayerId};
use cub3d_input::{Control, Controls, Key, Sticks, Wheel};
use cub3d_net::{Guest, Introduction, Link, News};
use cub3d_render::scene::Scene;
use cub3d_ui::{MatchUi, NameTag, ScreenView, ShellUi};
use glam::DVec3;

use super::feed::{Feed, name_in_seat};
use super::scores::Scores;
use super::{Admission, Joining, MatchStatus, send_all, store_name};
use crate::clock::Clock;
use crate::protocol::{NetReply, NetRequest, Reply, Request, ServiceRequest, WindowRequest};
use crate::screen::{
    Backdrop, Effect, Interaction, Message, MessageResult, Screen, ScreenContext, WindowSize,
};
use crate::screens::help::HelpCard;
use crate::screens::text_field::TextField;
use crate::screens::{Menu, MenuPage, first_person};
use crate::shortcuts::{Intent, ScreenKind};
use crate::sound::{self, Listener};

/// In cells: how far away a name shows, and how far above the feet.
const NAME_RANGE: Range<f64> = 0.7..18.0;
const NAME_HEIGHT: f64 = 0.8;

pub(super) struct MatchPlay {
    guest: Guest,
    link: Link,
    is_host: bool,
    /// The game as it is drawn, and the guest's count of levels when its view was made.
    shown: Game,
    levels: u32,
    view: ScreenView,
    clock: Clock,
    controls: Controls,
    wheel: Wheel,
    /// Through whose eyes a watcher sees.
    watched: PlayerId,
    last_command: Command,
    feed: Feed,
    shows_scores: bool,
    shows_whole_map: bool,
    ending: Option<String>,
}

fn view_of(game: &Game, context: &ScreenContext) -> ScreenView {
    View::of_game(game, context.options.hud, context.settings.brightness).into()
}

impl MatchPlay {
    /// `None` if the guest has no level yet.
    pub fn new(admission: Admission, context: &ScreenContext) -> Option<Self> {
        let Admission {
            mut guest,
            link,
            is_host,
        } = admission;
        let shown = guest.shown()?;
        let mut play = Self {
            levels: guest.levels(),
            guest,
            link,
            is_host,
            view: view_of(&shown, context),
            shown,
            clock: Clock::default(),
            controls: Controls::new(context.options.pointer),
            wheel: Wheel::default(),
            watched: PlayerId::FIRST,
            last_command: Command::default(),
            feed: Feed::default(),
            shows_scores: false,
            shows_whole_map: false,
            ending: None,
        };
        play.announce_level(context);
        Some(play)
    }

    fn announce_level(&mut self, context: &ScreenContext) {
        let level = &self.shown.level;
        let briefing = level.mission().briefing.as_ref();
        let is_coop = self
            .shown
            .state
            .shooter()
            .is_some_and(|it| !it.is_deathmatch());
        let text = match briefing.filter(|_| is_coop) {
            Some(briefing) => format!("{}. {briefing}", level.title()),
            None => level.title(),
        };
        self.feed.add(News::Notice(text), &[], context.now);
    }

    /// The player whose view is shown.
    fn viewer(&self) -> &Player {
        &self.shown.players()[self.guest.seat().unwrap_or(self.watched).index()]
    }

    fn end(&mut self, reason: String) -> Vec<Effect> {
        self.ending = Some(reason);
        let hang_up = Effect::net(NetRequest::HangUp);
        vec![
            hang_up,
            Effect::CloseAbove,
            Effect::push(Menu::new(MenuPage::MatchOver)),
        ]
    }

    fn take_reply(&mut self, reply: NetReply) -> Vec<Effect> {
        let result = match reply {
            _ if self.ending.is_some() => return Vec::new(),
            NetReply::Received(bytes) => self.guest.receive(&bytes),
            NetReply::Closed(reason) => Err(reason),
            NetReply::Hosting(_) => Ok(()),
        };
        self.link.secret = self.guest.take_new_secret().unwrap_or(self.link.secret);
        match result {
            Ok(()) => send_all(&mut self.guest).collect(),
            Err(reason) => self.end(reason),
        }
    }

    fn tick(&mut self, context: &ScreenContext) {
        let is_in_play = context.is_active && context.scope.place == ScreenKind::Playing;
        let sticks = if is_in_play {
            context.sticks
        } else {
            Sticks::default()
        };
        let bindings = context.keys_at(ScreenKind::Playing).bindings;
        let command = self
            .controls
            .next_command(&bindings, sticks, context.settings.gain());
        let is_click = command.holds(Button::Attack) && !self.last_command.holds(Button::Attack);
        self.last_command = command;
        if self.guest.seat().is_some() {
            return self.guest.step(command);
        }
        // A watcher's idle commands keep its picture moving evenly between the host's ticks.
        self.guest.step(Command::default());
        if is_click || !self.viewer().is_present() {
            let later = (1..=MAX_PLAYERS).map(|step| (self.watched.index() + step) % MAX_PLAYERS);
            let mut players = later.map(|index| &self.shown.players()[index]);
            self.watched = players
                .find(|it| it.is_present())
                .map_or(self.watched, Player::id);
        }
    }

    fn join_again(&self) -> Vec<Effect> {
        let introduction = Introduction {
            name: self
                .guest
                .own()
                .map(|own| own.name.clone())
                .unwrap_or_default(),
            ..Introduction::default()
        };
        let mut effects = vec![Effect::intend(Intent::LeaveMatch)];
        effects.extend(Joining::connect(self.link.clone(), introduction));
        effects
    }

    fn scores(&self) -> Option<Scores<'_>> {
        Scores::of(self.guest.confirmed()?, self.guest.members())
    }

    fn name_tags(&self, blend: f32) -> Vec<NameTag> {
        let Some(shooter) = self.shown.state.shooter() else {
            return Vec::new();
        };
        let viewer = self.viewer();
        let is_named = |other: &&Player| {
            let distance = other.pose.position.distance(viewer.pose.position);
            other.id != viewer.id
                && NAME_RANGE.contains(&distance)
                && shooter.is_in_sight(viewer, other)
        };
        let tag = |player: &Player| {
            let behind = (player.motion.step * f64::from(1.0 - blend)).extend(-NAME_HEIGHT);
            NameTag {
                position: DVec3::from(player.position()) - behind,
                name: name_in_seat(self.guest.members(), player.id),
                color: player_color(player.id),
            }
        };
        shooter.players.living().filter(is_named).map(tag).collect()
    }

    fn status(&self, scores: &Scores<'_>, context: &ScreenContext) -> String {
        let viewer = self.viewer();
        let attack = context
            .keys_at(ScreenKind::Playing)
            .action_label(Button::Attack);
        let may_return = !viewer.is_alive() && viewer.standing.ticks_dead >= EARLIEST_RETURN;
        match self.guest.seat() {
            _ if !self.guest.can_step() => "Waiting for the host".into(),
            _ if scores.is_final() => String::new(),
            None if !viewer.is_present() => "Nobody is playing".into(),
            None => {
                let name = name_in_seat(self.guest.members(), viewer.id);
                format!("Watching {name}. {attack}: the next player")
            }
            Some(_) if may_return && viewer.is_present() => format!("{attack}: return"),
            Some(seat) => scores.status(seat),
        }
    }

    /// How far the picture is between two ticks. It stands still when the game does.
    fn blend(&self) -> f32 {
        let is_running = self.ending.is_none() && self.guest.can_step();
        if is_running { self.clock.blend() } else { 1.0 }
    }
}

impl Screen for MatchPlay {
    fn place(&self) -> ScreenKind {
        ScreenKind::Playing
    }

    fn interact(&mut self, interaction: Interaction, context: &ScreenContext) -> Vec<Effect> {
        if let Interaction::Release(Control::Key(Key::Tab)) = interaction {
            self.shows_scores = false;
        }
        first_person::interact(interaction, &mut self.controls, &mut self.wheel, context)
    }

    fn receive(&mut self, message: Message, context: &ScreenContext) -> MessageResult {
        match message {
            Message::Reply(Reply::Net(reply)) => return Ok(self.take_reply(reply)),
            Message::Reply(Reply::Level(_)) => {
                return Ok(vec![Effect::say("Leave the game first")]);
            }
            Message::Intent(Intent::ShowScores) => self.shows_scores = true,
            Message::Intent(Intent::WholeMap) => self.shows_whole_map = !self.shows_whole_map,
            Message::Intent(Intent::ShowHelp) => {
                let level = Box::new(self.shown.level.clone());
                return Ok(vec![Effect::push(HelpCard::OfLevel(level))]);
            }
            Message::Intent(Intent::OpenChat) => {
                let field = TextField::prompt("Say to everyone", "", Message::Chat, context);
                return Ok(vec![Effect::CloseAbove, Effect::push(field)]);
            }
            Message::Intent(Intent::CopyLink) => {
                let copy = Request::Window(WindowRequest::Copy(self.link.to_string()));
                return Ok(vec![
                    Effect::say("The link is on the clipboard"),
                    Effect::Request(copy),
                ]);
            }
            Message::Intent(Intent::JoinAgain) => return Ok(self.join_again()),
            Message::Chat(text) => self.guest.chat(&text),
            Message::Remove(member) => self.guest.remove(member),
            Message::Named(name) => {
                self.guest.rename(&name);
                return Ok(vec![store_name(&name)]);
            }
            other => return Err(other),
        }
        Ok(Vec::new())
    }

    fn advance(&mut self, context: &ScreenContext) -> Vec<Effect> {
        if self.ending.is_some() {
            return Vec::new();
        }
        for _ in 0..self.clock.advance(context.now) {
            if let Err(reason) = self.guest.wait() {
                return self.end(reason);
            }
            if self.guest.can_step() {
                self.tick(context);
            }
        }
        if let Some(shown) = self.guest.shown() {
            self.shown = shown;
        }
        if self.levels != self.guest.levels() {
            self.levels = self.guest.levels();
            self.view = view_of(&self.shown, context);
            self.announce_level(context);
        }
        for news in self.guest.take_news() {
            self.feed.add(news, self.guest.members(), context.now);
        }
        let listener = Listener {
            tile_heading: None,
            volume: context.settings.volume,
        };
        let events = self
            .guest
            .take_sounds()
            .into_iter()
            .filter(|_| context.is_active);
        let cues = sound::cues_of(events, &self.shown, self.viewer().id, listener);
        let sounds = cues
            .into_iter()
            .map(|cue| Effect::Request(Request::Sound(cue)));
        sounds.chain(send_all(&mut self.guest)).collect()
    }

    fn match_status(&self) -> Option<MatchStatus> {
        Some(MatchStatus {
            link: Some(self.link.clone()),
            is_host: self.is_host,
            members: self.scores().map(|it| it.listed()).unwrap_or_default(),
            own: self.guest.own().cloned(),
            ending: self.ending.clone(),
        })
    }

    fn match_ui(&self, context: &ScreenContext) -> Option<MatchUi> {
        let scores = self.scores()?;
        let shows_scores = self.shows_scores || scores.is_final();
        Some(MatchUi {
            name_tags: if self.shows_whole_map {
                Vec::new()
            } else {
                self.name_tags(self.blend())
            },
            feed: self.feed.lines(context.now),
            status: self.status(&scores, context),
            scoreboard: shows_scores.then(|| scores.board(self.guest.seat())),
        })
    }

    fn suspend(&mut self) {
        self.controls.release_all();
        self.shows_scores = false;
    }

    fn close(&mut self, _: &ScreenContext) -> Vec<ServiceRequest> {
        vec![ServiceRequest::Net(NetRequest::HangUp)]
    }

    fn music(&self) -> Option<Music> {
        let shooter = self.shown.state.shooter()?;
        Some(Music {
            is_fight: shooter.is_deathmatch() || shooter.is_in_fight(self.viewer().id),
            ..Music::of(self.shown.level.mission().theme)
        })
    }

    fn backdrop(&mut self) -> Option<&mut dyn Backdrop> {
        Some(self)
    }
}

impl Backdrop for MatchPlay {
    fn game(&self) -> &Game {
        &self.shown
    }

    fn view(&mut self) -> &mut ScreenView {
        &mut self.view
    }

    fn name(&self) -> String {
        self.shown.level.name()
    }

    fn compose(&mut self, window_size: WindowSize, ui: ShellUi, context: &ScreenContext) -> &Scene {
        let mut viewport = Viewport {
            player: self.viewer().id,
            blend: self.blend(),
            whole_map: self.shows_whole_map,
            ..first_person::viewport(window_size, &self.controls, context)
        };
        let is_over = self.scores().is_some_and(|scores| scores.is_final());
        if self.guest.seat().is_none() || !self.viewer().is_alive() || is_over {
            (viewport.unconsumed_turn, viewport.unconsumed_pitch) = (0.0, 0.0);
        }
        if self.view.world.brightness() != context.settings.brightness {
            self.view = view_of(&self.shown, context);
        }
        self.view.compose(&self.shown, &viewport, &ui)
    }
}
