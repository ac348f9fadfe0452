//! A level being played in real time, normally or as the editor's playtest.

use cub3d_engine::view::{ChosenColumn, Eye, View, Viewport};
use cub3d_format::theme::Music;
use cub3d_format::zones::EYE_HEIGHT;
use cub3d_format::{IS_IN_PAGE, Level};
use cub3d_game::shooter::Usable;
use cub3d_game::{Button, Game, Outcome, Setup, State, Ticks};
use cub3d_input::{Bindings, Controls, Wheel};
use cub3d_render::scene::Scene;
use cub3d_store::saves::{Claim, SaveSlot, SaveTarget};
use cub3d_ui::{ScreenView, ShellUi};
use glam::DVec2;

use super::first_person;
use super::help::HelpCard;
use super::loading::Loading;
use super::result::ResultCard;
use super::title::TitleCard;
use crate::clock::Clock;
use crate::protocol::{LoadedGame, PictureStyle, Reply, ServiceRequest, Win};
use crate::screen::{
    Backdrop, Effect, Interaction, Message, MessageResult, Screen, ScreenContext, WindowSize,
};
use crate::session::Session;
use crate::shortcuts::{Intent, ScreenKind};
use crate::sound::Listener;
use crate::steering::Steering;

/// The delay between the end of a level and its result card.
const RESULT_DELAY: Ticks = 45;
/// The same after a death in first person, which leaves time to fall and see the killer.
const DEATH_DELAY: Ticks = 110;
/// A tile game's position may be a sprite's corner. Adding this offset puts it inside its cell.
const INTO_CELL: f64 = 0.49;

pub struct Play {
    pub session: Session,
    /// The claims to this level's autosave, and to that of the level after it.
    claim: Claim,
    next_claim: Claim,
    /// The game's ticks when it was last saved. Leaving at that tick loses nothing.
    saved_ticks: u64,
    view: ScreenView,
    clock: Clock,
    controls: Controls,
    steering: Steering,
    wheel: Wheel,
    shows_whole_map: bool,
    /// `Some` while the ray view is shown.
    chosen_column: Option<ChosenColumn>,
    /// Whether this is the web page's live preview, which has no menu or result card, and saves
    /// nothing.
    pub is_preview: bool,
    /// The error report for the watched map. Empty once the map loads again.
    problem: Vec<String>,
}

impl Play {
    pub fn with_view(game: Game, view: ScreenView, context: &ScreenContext) -> Self {
        Self {
            claim: Claim::default(),
            next_claim: Claim::default(),
            saved_ticks: game.ticks(),
            steering: Steering::new(&game),
            session: Session::new(game),
            view,
            clock: Clock::default(),
            controls: Controls::new(context.options.pointer),
            wheel: Wheel::default(),
            shows_whole_map: false,
            chosen_column: None,
            is_preview: false,
            problem: Vec::new(),
        }
    }

    pub fn new(game: Game, context: &ScreenContext) -> Self {
        let brightness = context.settings.brightness;
        let view = ScreenView::from(View::with_brightness(
            &game.level,
            context.options.hud,
            brightness,
        ));
        Self::with_view(game, view, context)
    }

    pub fn start(level: &Level, context: &ScreenContext) -> Self {
        Self::new(Game::starting(level, context.setup), context)
    }

    /// Replaces this game with a loaded one. A run that goes back to another save of its level
    /// keeps its autosave.
    fn resume(&mut self, loaded: LoadedGame, context: &ScreenContext) -> Vec<Effect> {
        let game = loaded.saved.game.clone();
        self.saved_ticks = self.session.game().ticks();
        if let Some(stamp) = loaded.autosave {
            self.claim.set(stamp);
        }
        let briefing = TitleCard::briefing(&game.level).filter(|_| game.ticks() == 0);
        let resumed = Self {
            session: loaded.saved.into(),
            claim: self.claim.clone(),
            ..Self::new(game, context)
        };
        let mut effects = resumed.replace_stack();
        effects.extend(briefing.map(Effect::push));
        effects.push(Effect::say("Loaded"));
        effects
    }

    /// The effects that make this the only screen.
    pub fn replace_stack(self) -> Vec<Effect> {
        let started = ServiceRequest::LevelStarted(self.session.game().level.clone());
        vec![Effect::Replace(Box::new(self)), Effect::service(started)]
    }

    /// Switches to another game from its start, leaving any screens above this one open.
    fn switch_to(&mut self, game: Game) -> Vec<Effect> {
        let stop = self.session.stop_recording();
        self.steering = Steering::new(&game);
        self.session = Session::new(game);
        self.saved_ticks = 0;
        self.shows_whole_map = false;
        self.controls.release_all();
        Vec::from_iter(stop.map(Effect::service))
    }

    /// Continues from the same position in a map that has just been saved.
    fn reload(&mut self, level: &Level, context: &ScreenContext) -> Vec<Effect> {
        let mut position = DVec2::from(self.session.game().position());
        if self.session.game().level.tile_game().is_some() {
            position += INTO_CELL;
        }
        let setup = Setup {
            position: Some(level.clear_of_panes(position)),
            height: self.session.game().deck_underfoot(),
            angle: Some(self.session.game().angle()),
            ..self.session.game().fresh_setup()
        };
        self.view = ScreenView::from(View::new(level, context.options.hud));
        self.problem.clear();
        let mut effects = self.switch_to(Game::at_or_near(level, setup));
        effects.push(Effect::say("Reloaded"));
        effects
    }

    fn save(&self, target: SaveTarget, context: &ScreenContext) -> ServiceRequest {
        let saved = self.session.to_save();
        ServiceRequest::Save(target, Box::new(saved), picture_style(context))
    }

    fn save_by_hand(&self, slot: SaveSlot, context: &ScreenContext) -> Effect {
        let target = match slot {
            _ if self.session.game().outcome() != Outcome::Playing => {
                return Effect::say("The level is over");
            }
            SaveSlot::Quick if self.session.game().ticks() == 0 => {
                return Effect::say("There is nothing to save yet");
            }
            SaveSlot::Quick => SaveTarget::Quick,
            _ => SaveTarget::Numbered(slot, context.saves.get(slot).map(|save| save.stamp)),
        };
        Effect::service(self.save(target, context))
    }

    fn autosave(&mut self, context: &ScreenContext) -> Option<ServiceRequest> {
        // Users close a tab more casually than a window, so the page also saves untitled levels.
        let is_left_in_page = IS_IN_PAGE && self.session.game().ticks() > 0;
        let is_worth_it = self.session.game().level.mission().title.is_some() || is_left_in_page;
        let is_wanted = is_worth_it && !context.scope.is_playtest && !self.is_preview;
        self.saved_ticks = self.session.game().ticks();
        is_wanted.then(|| self.save(SaveTarget::Automatic(self.claim.clone()), context))
    }

    /// The request that saves any progress made since the last autosave.
    fn save_progress(&mut self, context: &ScreenContext) -> Option<ServiceRequest> {
        match self.session.game().outcome() {
            _ if self.is_preview || self.saved_ticks == self.session.game().ticks() => None,
            Outcome::Playing => self.autosave(context),
            Outcome::Won => self.record_win(context),
            _ => None,
        }
    }

    /// Records a win, except in a playtest, which has no next level and sets no best time.
    fn record_win(&mut self, context: &ScreenContext) -> Option<ServiceRequest> {
        self.saved_ticks = self.session.game().ticks();
        let win = Win {
            game: self.session.game().clone(),
            claim: self.claim.clone(),
            next_setup: self.next_setup(context),
            next_claim: self.next_claim.clone(),
            style: picture_style(context),
        };
        (!context.scope.is_playtest).then(|| ServiceRequest::RecordWin(Box::new(win)))
    }

    fn next_setup(&self, context: &ScreenContext) -> Setup {
        Setup {
            // Take this from the game, which may have been loaded and not chosen in a menu.
            is_arcade: self.session.game().setup.is_arcade,
            ..context.setup
        }
    }

    fn go_on_to(&self, level: &Level, context: &ScreenContext) -> Vec<Effect> {
        let next = Self {
            claim: self.next_claim.clone(),
            ..Self::new(
                self.session
                    .game()
                    .followed_by(level, self.next_setup(context)),
                context,
            )
        };
        let mut effects = next.replace_stack();
        effects.extend(TitleCard::briefing(level).map(Effect::push));
        effects
    }

    fn load(&mut self, slot: SaveSlot, context: &ScreenContext) -> Vec<Effect> {
        // Skip the autosave if it would overwrite the very save that is being loaded.
        let is_own = context.saves.get(slot).map(|save| save.stamp) == self.claim.get();
        let keep = if is_own && slot.is_automatic() {
            None
        } else {
            self.save_progress(context)
        };
        let mut effects = Vec::from_iter(keep.map(Effect::service));
        effects.extend(Loading::start(slot));
        effects
    }

    fn tick(&mut self, bindings: &Bindings, context: &ScreenContext, effects: &mut Vec<Effect>) {
        if self.session.game().ticks() == 0 {
            effects.extend(self.autosave(context).map(Effect::service));
        }
        let first_person = context.options.first_person;
        let keys = self
            .controls
            .next_command(bindings, context.sticks, context.settings.gain());
        let command = self
            .steering
            .translate(keys, self.session.game(), first_person);
        let listener = Listener {
            tile_heading: first_person.then(|| self.steering.heading(1.0)),
            volume: context.settings.volume,
        };
        (self.session).step(command, listener, |request| {
            effects.push(Effect::Request(request))
        });
    }

    fn is_result_due(&self) -> bool {
        let game = self.session.game();
        let delay = if game.has_ended_in_death() {
            DEATH_DELAY
        } else {
            RESULT_DELAY
        };
        game.ticks_since_end >= delay
    }

    /// The camera behind the result card. A won level with a title is shown from its start, instead
    /// of a close-up of its exit.
    fn intermission_eye(&self) -> Option<Eye> {
        let maze = &self.session.game().state.shooter()?.maze;
        let is_left = self.session.game().outcome() == Outcome::Won && self.is_result_due();
        (is_left && maze.mission.title.is_some()).then(|| Eye {
            pose: maze.start,
            height: self
                .session
                .game()
                .cell(maze.start.cell().to_array())
                .floor()
                + EYE_HEIGHT,
            pitch: 0.0,
            sees_player: false,
        })
    }

    /// What the use key would do here, in words. Locks and secrets are not given away.
    fn use_hint(&self) -> Option<&'static str> {
        let State::Shooter(shooter) = &self.session.game().state else {
            return None;
        };
        match shooter.usable(&shooter.players[self.session.player()])? {
            Usable::Door(cell) => shooter.is_plain_door(cell).then_some("open the door"),
            Usable::Switch(..) => Some("throw the switch"),
            Usable::Glass(_) => Some("break the glass"),
            Usable::Lift(_) | Usable::Sign => None,
        }
    }
}

fn picture_style(context: &ScreenContext) -> PictureStyle {
    PictureStyle {
        look: context.settings.look,
        brightness: context.settings.brightness,
    }
}

impl Screen for Play {
    fn place(&self) -> ScreenKind {
        ScreenKind::Playing
    }

    fn interact(&mut self, interaction: Interaction, context: &ScreenContext) -> Vec<Effect> {
        first_person::interact(interaction, &mut self.controls, &mut self.wheel, context)
    }

    fn receive(&mut self, message: Message, context: &ScreenContext) -> MessageResult {
        Ok(match message {
            Message::Intent(Intent::OpenMenu | Intent::QuickSave | Intent::QuickLoad)
                if self.is_preview =>
            {
                Vec::new()
            }
            Message::Intent(Intent::QuickSave) => vec![self.save_by_hand(SaveSlot::Quick, context)],
            Message::Save(slot) => vec![self.save_by_hand(slot, context)],
            Message::Load(slot) => self.load(slot, context),
            Message::SaveProgress => {
                Vec::from_iter(self.save_progress(context).map(Effect::service))
            }
            Message::Resume(loaded) => self.resume(*loaded, context),
            Message::StartOver(stamp) => {
                self.claim.set(stamp);
                Vec::new()
            }
            Message::NextLevel(level) => self.go_on_to(&level, context),
            Message::Intent(Intent::ShowHelp) => {
                vec![Effect::push(HelpCard::OfLevel(Box::new(
                    self.session.game().level.clone(),
                )))]
            }
            Message::Intent(Intent::Resume) => vec![Effect::CloseAbove],
            Message::Intent(Intent::Restart) => {
                let mut effects = self.switch_to(self.session.game().restarted());
                effects.push(Effect::CloseAbove);
                effects
            }
            Message::Intent(Intent::WholeMap) => {
                self.shows_whole_map = !self.shows_whole_map;
                Vec::new()
            }
            Message::Intent(Intent::ShowRays) => {
                self.chosen_column = self.chosen_column.xor(Some(ChosenColumn::MIDDLE));
                Vec::new()
            }
            Message::Intent(Intent::MoveRay(stops)) => {
                self.chosen_column = self.chosen_column.map(|column| column.moved(stops));
                Vec::new()
            }
            // The original game ignores its keys while a pacman dies.
            Message::Intent(Intent::QuitTileGame) if self.session.game().state.is_dying() => {
                Vec::new()
            }
            Message::Reply(Reply::Reloaded(level)) => self.reload(&level, context),
            Message::Reply(Reply::Broken(problem)) => {
                self.problem = problem;
                Vec::new()
            }
            other => return Err(other),
        })
    }

    fn advance(&mut self, context: &ScreenContext) -> Vec<Effect> {
        let keymap = context.keys_at(ScreenKind::Playing);
        let mut effects = Vec::new();
        for _ in 0..self.clock.advance(context.now) {
            self.tick(&keymap.bindings, context, &mut effects);
        }
        if let Some(does) = self.use_hint() {
            let keys = keymap.action_label(Button::Use);
            effects.push(Effect::Hint(format!("{keys}: {does}")));
        }
        if self.is_result_due() && self.is_preview {
            effects.push(Effect::intend(Intent::Restart));
        } else if self.is_result_due() {
            effects.push(Effect::push(ResultCard::new(self.session.game(), context)));
            effects.extend(self.save_progress(context).map(Effect::service));
        }
        effects
    }

    fn suspend(&mut self) {
        self.controls.release_all();
        self.clock.stop();
    }

    fn close(&mut self, context: &ScreenContext) -> Vec<ServiceRequest> {
        let keep = self.save_progress(context);
        keep.into_iter()
            .chain(self.session.stop_recording())
            .collect()
    }

    fn music(&self) -> Option<Music> {
        let is_fight = matches!(&self.session.game().state, State::Shooter(shooter) if shooter.is_in_fight(self.session.player()));
        Some(Music {
            is_fight,
            ..Music::of(self.session.game().level.mission().theme)
        })
    }

    fn backdrop(&mut self) -> Option<&mut dyn Backdrop> {
        Some(self)
    }
}

impl Backdrop for Play {
    fn game(&self) -> &Game {
        self.session.game()
    }

    fn view(&mut self) -> &mut ScreenView {
        &mut self.view
    }

    fn name(&self) -> String {
        self.session.game().level.name()
    }

    fn compose(
        &mut self,
        window_size: WindowSize,
        mut ui: ShellUi,
        context: &ScreenContext,
    ) -> &Scene {
        let blend = self.clock.blend();
        let viewport = Viewport {
            player: self.session.player(),
            blend,
            whole_map: self.shows_whole_map,
            first_person: context.options.first_person,
            heading: Some(self.steering.heading(blend)),
            eye: self.intermission_eye(),
            ..first_person::viewport(window_size, &self.controls, context)
        };
        let brightness = context.settings.brightness;
        if self.view.world.brightness() != brightness {
            self.view = ScreenView::from(View::with_brightness(
                &self.session.game().level,
                context.options.hud,
                brightness,
            ));
        }
        ui.problem.clone_from(&self.problem);
        match self.chosen_column {
            Some(column) => {
                let measured = context.options.size.unwrap_or(window_size.size);
                (self.view).compose_rays(self.session.game(), &viewport, column, measured, &ui)
            }
            None => self.view.compose(self.session.game(), &viewport, &ui),
        }
    }
}
