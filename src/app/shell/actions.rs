//! Carrying out what the player has asked for. A failure here is told on screen, and the game goes on.

use super::{Mode, Shell};
use crate::app::Wake;
use crate::app::bindings::{Bindings, game_name};
use crate::app::editor::Editor;
use crate::app::menu::{Action, Menu, Page};
use crate::features::Features;
use crate::format::Source;
use crate::game::{Revision, Script, Setup};
use crate::render::Choice;
use crate::{Error, Game, Level, Look, Outcome, console};

impl Shell {
    /// `steps` is how far a setting is changed.
    pub(super) fn perform(&mut self, action: Action, steps: i32) {
        let result = self.try_perform(action, steps);
        self.complain(result);
    }

    fn try_perform(&mut self, action: Action, steps: i32) -> Result<(), Error> {
        match (action, &mut self.mode) {
            (Action::Open(page), Mode::Menu(menu)) => menu.open(page),
            (Action::Rebind(game, button), Mode::Menu(menu)) => {
                menu.awaiting = Some((game, button))
            }
            (Action::Back, Mode::Menu(menu)) => {
                if !menu.back() && menu.is_pause() {
                    self.mode = Mode::Playing;
                }
                self.preferences.save(&self.settings_file)?;
            }
            (Action::Open(_) | Action::Rebind(..) | Action::Back, _) => {}
            (Action::Resume, _) => self.mode = Mode::Playing,
            (Action::ToTitle, _) => self.mode = Mode::Menu(Menu::new(Page::Title)),
            (Action::Quit, _) => self.is_quitting = true,
            (Action::Restart, _) => self.start(self.session.game.restarted(), None, Mode::Playing),
            (Action::Play(source), _) => {
                // `--game` was meant for the map on the command line, and for those that follow it.
                self.load_options.game = None;
                let level = source
                    .load(&mut self.load_options.loader())
                    .map_err(Error::Map)?;
                self.close_editor()?;
                console::report(level.warnings());
                self.start_level(&level, Mode::Title);
            }
            (Action::QuickSave, _) if self.session.game.outcome() != Outcome::Playing => {
                self.say("The level is over")
            }
            (Action::QuickSave, _) if self.session.game.ticks() == 0 => {
                self.say("There is nothing to save yet")
            }
            (Action::QuickSave, _) => {
                self.save.save(&self.session.game, &self.session.history)?;
                self.say("Saved");
            }
            (Action::QuickLoad, _) => {
                let restored = self.save.load()?;
                self.close_editor()?;
                console::report(restored.game.level.warnings());
                self.start(restored.game, Some(restored.history), Mode::Playing);
                self.say("Loaded");
                self.notices.extend(restored.warning);
            }
            (Action::Edit, _) => self.switch_editor()?,
            (Action::Adjust(setting), _) => {
                self.preferences.adjust(setting, steps);
                self.apply_settings();
            }
            (Action::ResetKeys(game), _) => {
                self.preferences
                    .change(move |settings| _ = settings.keys.remove(game_name(game)));
                self.apply_settings();
            }
        }
        Ok(())
    }

    pub(super) fn apply_settings(&mut self) {
        let settings = &self.preferences.live;
        self.controls.configure(
            Bindings::new(self.session.game.level.tile_game(), settings),
            settings,
        );
        self.frames.screen.choose(Choice {
            look: settings.look,
            ..self.picture.choice()
        });
        // The classic look is exact, so it is never scaled.
        self.frames.fixed_scale = if settings.look == Look::Classic {
            Some(1.0)
        } else {
            settings.render_scale.map(|scale| scale as f32)
        };
        self.frames.vsync = settings.vsync;
    }

    /// The setup for another level: as the last, but from its own start.
    fn next_setup(&self) -> Setup {
        Setup {
            position: None,
            angle: None,
            difficulty: self.preferences.live.difficulty,
            revision: Revision::LATEST,
            ..self.session.game.setup
        }
    }

    pub(super) fn start_level(&mut self, level: &Level, mode: Mode) {
        self.start(Game::starting(level, self.next_setup()), None, mode);
    }

    /// `history` is how the game got where it is, if that is not its start.
    pub(super) fn start(&mut self, game: Game, history: Option<Script>, mode: Mode) {
        self.window.name_after(&game.level.name());
        self.controls.release_all();
        self.mode = mode;
        let stopped = self.session.replace(game, history, self.picture.hud);
        self.complain(stopped);
        self.apply_settings();
        self.watch_level();
        _ = self.records.carry_over(&self.session.game.level);
    }

    /// From the game to the editor, or from the editor to the game at its cursor.
    fn switch_editor(&mut self) -> Result<(), Error> {
        match (&self.mode, &self.editor) {
            _ if !Features::BUILT.editor => {}
            (Mode::Editing, Some(editor)) => {
                let game = editor.try_out(self.next_setup())?;
                self.start(game, None, Mode::Playing);
                self.say("F2 goes back to the editor");
            }
            (_, Some(_)) => self.mode = Mode::Editing,
            (_, None) => {
                self.open_editor(&self.session.game.level.source.clone())?;
                self.editor
                    .iter_mut()
                    .for_each(|editor| editor.look_from(&self.session.game));
            }
        }
        Ok(())
    }

    pub(super) fn open_editor(&mut self, source: &Source) -> Result<(), Error> {
        let waker = self.waker.clone();
        self.editor = Some(Editor::open(source, self.load_options, move || {
            _ = waker.send_event(Wake::Checked)
        })?);
        self.window.name_after(&source.name());
        self.mode = Mode::Editing;
        Ok(())
    }

    pub(super) fn close_editor(&mut self) -> Result<(), Error> {
        self.editor.as_mut().map(Editor::keep_work).transpose()?;
        self.editor = None;
        Ok(())
    }
}
