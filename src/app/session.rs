//! One level being played against the clock: its game, its view and its recording.

use std::path::Path;
use std::time::Instant;

use super::audio::Audio;
use super::clock::Clock;
use super::controls::Controls;
use super::recording::Recording;
use super::steering::Steering;
use crate::format::board::TileGame;
use crate::game::{Script, Ticks};
use crate::view::{Framing, View};
use crate::{Error, Game, Outcome, console};

/// How long the end of a level is watched before its result is shown.
const AFTERGLOW: Ticks = 45;

pub(super) struct Session {
    pub game: Game,
    /// Every command since the level's start, which is what a quick save holds.
    pub history: Script,
    pub view: View,
    pub clock: Clock,
    pub first_person: bool,
    pub whole_map: bool,
    steering: Steering,
    recording: Option<Recording>,
}

impl Session {
    pub fn new(game: Game, view: View, first_person: bool) -> Self {
        let steering = Steering::new(&game);
        Self {
            history: Script::new(game.header()),
            game,
            view,
            steering,
            clock: Clock::default(),
            first_person,
            whole_map: false,
            recording: None,
        }
    }

    /// Writes the run from here until it is won, lost or left.
    pub fn record(&mut self, path: &Path) -> Result<(), Error> {
        self.recording = Some(Recording::new(path, self.game.header())?);
        Ok(())
    }

    pub fn stop_recording(&mut self) -> Result<(), Error> {
        self.recording.take().map_or(Ok(()), Recording::finish)
    }

    /// Goes on with another game. The level's pictures are kept if it is the same level.
    pub fn replace(&mut self, game: Game, history: Option<Script>, hud: bool) -> Result<(), Error> {
        self.history = history.unwrap_or_else(|| Script::new(game.header()));
        if !game.level.is(&self.game.level) {
            self.view = View::new(&game.level, hud);
        }
        (self.steering, self.game, self.whole_map) = (Steering::new(&game), game, false);
        self.stop_recording()
    }

    pub fn is_over(&self) -> bool {
        self.game.overtime >= AFTERGLOW
    }

    /// Plays the ticks that are due.
    pub fn catch_up(
        &mut self,
        now: Instant,
        controls: &mut Controls,
        audio: &Audio,
        volume: f64,
    ) -> Result<(), Error> {
        for _ in 0..self.clock.advance(now) {
            let command =
                self.steering
                    .translate(controls.next_command(), &self.game, self.first_person);
            let (was_playing, before) = (
                self.game.outcome() == Outcome::Playing,
                self.game.state.score(),
            );
            self.game.step(command);
            self.history.push(command);
            let heading = if self.game.level.tile_game().is_none() {
                Some(self.game.angle())
            } else {
                self.first_person.then(|| self.steering.heading(1.0))
            };
            audio.play(&self.game, heading, volume);
            if let (Some(recording), true) = (&mut self.recording, was_playing) {
                recording.record(command)?;
            }
            if let (Some(before), Some(score), true) =
                (before, self.game.state.score(), was_playing)
            {
                self.print_count(score.moves, score.moves > before.moves)?;
            }
        }
        Ok(())
    }

    /// so_long wants the move count on the terminal.
    fn print_count(&self, moves: u32, has_risen: bool) -> Result<(), Error> {
        let kind = self.game.level.tile_game();
        if has_risen && kind == Some(TileGame::Classic) {
            console::out(format_args!("Moves: {moves}"))?;
        }
        match self.game.outcome() {
            Outcome::Playing => Ok(()),
            outcome if kind == Some(TileGame::Pacman) => {
                console::out(format_args!("You {}. Score: {moves}", outcome.name()))
            }
            outcome => console::out(format_args!("You {} in {moves} moves.", outcome.name())),
        }
    }

    /// `base` has the picture's size, field of view and scale.
    pub fn framing(&self, base: Framing, controls: &Controls) -> Framing {
        let blend = self.clock.blend();
        let heading = Some(self.steering.heading(blend));
        Framing {
            blend,
            unconsumed_turn: controls.look.x,
            unconsumed_pitch: controls.look.y,
            whole_map: self.whole_map,
            first_person: self.first_person,
            heading,
            ..base
        }
    }
}
