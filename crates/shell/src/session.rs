//! A game in progress: it steps the game, keeps its history, records it, and sounds it.
//!
//! A screen decides which command to play, and passes the session's requests on to the platform.

use cub3d_format::board::TileGame;
use cub3d_game::{Command, Game, Outcome, PlayerId, Script};
use cub3d_store::saves::SavedGame;

use crate::protocol::{Request, ServiceRequest};
use crate::sound::{self, Listener};

pub(crate) struct Session {
    game: Game,
    /// Every command since the level's start, which is what a save holds.
    history: Script,
    /// Whether commands also go to the file of `--record`.
    is_recorded: bool,
}

impl From<SavedGame> for Session {
    fn from(SavedGame { game, history }: SavedGame) -> Self {
        Self {
            game,
            history,
            is_recorded: false,
        }
    }
}

impl Session {
    /// `game` must be at its start.
    pub fn new(game: Game) -> Self {
        let history = Script::new(game.header());
        SavedGame { game, history }.into()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The player that this program's user controls.
    pub fn player(&self) -> PlayerId {
        PlayerId::FIRST
    }

    pub fn to_save(&self) -> SavedGame {
        SavedGame {
            game: self.game.clone(),
            history: self.history.clone(),
        }
    }

    /// Records the commands from here on, until the level ends.
    pub fn start_recording(&mut self) {
        self.is_recorded = true;
    }

    pub fn stop_recording(&mut self) -> Option<ServiceRequest> {
        std::mem::take(&mut self.is_recorded).then_some(ServiceRequest::StopRecording)
    }

    /// Plays one tick, and hands over its sounds, its line of the recording and what it prints.
    pub fn step(&mut self, command: Command, listener: Listener, mut request: impl FnMut(Request)) {
        let was_playing = self.game.outcome() == Outcome::Playing;
        let moves_before = self.game.state.score().map(|score| score.moves);
        self.game.step(command);
        for cue in sound::cues(&self.game, self.player(), listener) {
            request(Request::Sound(cue));
        }
        if !was_playing {
            return;
        }
        self.history.push(command);
        if self.is_recorded {
            request(Request::Service(ServiceRequest::Record(command)));
        }
        for line in count_lines(&self.game, moves_before) {
            request(Request::Service(ServiceRequest::Print(line)));
        }
    }
}

/// so_long wants the move count on the terminal.
fn count_lines(game: &Game, moves_before: Option<u32>) -> Vec<String> {
    let Some(moves) = game.state.score().map(|score| score.moves) else {
        return Vec::new();
    };
    let kind = game.level.tile_game();
    let mut lines = Vec::new();
    if kind == Some(TileGame::Classic) && Some(moves) > moves_before {
        lines.push(format!("Moves: {moves}"));
    }
    let outcome = game.outcome().name();
    match (game.outcome(), kind) {
        (Outcome::Playing, _) => {}
        (_, Some(TileGame::Pacman)) => lines.push(format!("You {outcome}. Score: {moves}")),
        _ => lines.push(format!("You {outcome} in {moves} moves.")),
    }
    lines
}
