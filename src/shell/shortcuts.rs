//! The one table of what each fixed key does, and where. The cards, the editor's help, the
//! rebinding prompt and the docs are all read from it. The first row that matches wins.
//!
//! Movement and digits go by a key's place. A shortcut that is named for its letter follows that
//! letter, unless its key already moves or is bound to an action.

use self::Chord::{At, Command, CommandShift, Letter, LetterOrAt, Pad};
use self::Intent::*;
use self::Place::*;
use crate::edit::tools::Tool;
use crate::features::Features;
use crate::format::board::TileGame;
use crate::game::GameKind;
use crate::input::Direction::{Down, Left, Right, Up};
use crate::input::Key::{self, *};
use crate::input::PadButton::{self, Cross, East, North, South, Start, Stick};
use crate::input::{Control, System};

/// The kinds of screen that keys differ between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    TitleMenu,
    TitleCard,
    Playing,
    PauseMenu,
    ResultCard,
    InnerPage,
    RebindingPrompt,
    Waiting,
    Editing,
    HelpCard,
    QuestionCard,
    Typing,
}

/// What the user asks for with a shortcut or a menu entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Quit,
    QuitTileGame,
    Back,
    Accept,
    MoveChoice(i32),
    ChangeChoice(i32),
    OpenMenu,
    Restart,
    QuickSave,
    QuickLoad,
    WholeMap,
    SwitchView,
    FrameTimes,
    FullScreen,
    Screenshot,
    OpenEditor,
    StartPlaytest,
    LeavePlaytest,
    ShowHelp,
    SaveMap,
    UndoEdit,
    RedoEdit,
    ChooseTool(Tool),
    ChooseBrush(usize),
    StepBrush(i32),
    FitMap,
    TurnStart,
    LookFromCursor,
    WalkCamera(i32),
    TurnCamera(i32),
    TypeValue,
    Erase,
    Yes,
    No,
}

impl Intent {
    /// Whether holding its key asks for it again and again.
    pub(super) fn repeats(self) -> bool {
        let steps = matches!(self, MoveChoice(_) | ChangeChoice(_) | StepBrush(_));
        steps
            || matches!(
                self,
                WalkCamera(_) | TurnCamera(_) | UndoEdit | RedoEdit | Erase
            )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chord {
    At(Key),
    Letter(char),
    /// For a shortcut that nobody can do without: the key to use if the letter's is taken.
    LetterOrAt(char, Key),
    /// With Ctrl, or Cmd.
    Command(char),
    CommandShift(char),
    Pad(PadButton),
}

/// What a row needs besides its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    Nothing,
    Playtest,
    NoPlaytest,
    EditorFeature,
    Minimap,
    TileGame,
    TwoViews,
    On(System),
}

/// All that decides which rows apply.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    pub place: Place,
    pub game: GameKind,
    pub features: Features,
    pub is_playtest: bool,
    pub system: System,
}

pub(super) struct Shortcut {
    pub does: &'static str,
    pub places: &'static [Place],
    pub need: Need,
    pub chords: &'static [(Chord, Intent)],
}

impl Shortcut {
    pub fn applies(&self, scope: Scope) -> bool {
        let is_met = match self.need {
            Need::Nothing => true,
            Need::Playtest => scope.is_playtest,
            Need::NoPlaytest => !scope.is_playtest,
            Need::EditorFeature => Features::BUILT.editor && !scope.is_playtest,
            Need::Minimap => scope.game == GameKind::Shooter && scope.features.minimap,
            Need::TileGame => scope.game != GameKind::Shooter && !scope.is_playtest,
            Need::TwoViews => matches!(
                scope.game,
                GameKind::Tiles(TileGame::Classic | TileGame::Pacman)
            ),
            Need::On(system) => scope.system == system,
        };
        is_met && self.places.contains(&scope.place)
    }
}

/// What a control does in play on every layout, so that it can be bound to nothing else.
pub(crate) fn fixed_use(control: Control, game: GameKind) -> Option<&'static str> {
    let Control::Key(key) = control else {
        return None;
    };
    let scope = Scope {
        place: Playing,
        game,
        features: Features::BUILT,
        is_playtest: false,
        system: System::NATIVE,
    };
    let has_key = |row: &Shortcut| row.chords.iter().any(|&(chord, _)| chord == At(key));
    let row = SHORTCUTS
        .iter()
        .find(|row| row.applies(scope) && has_key(row))?;
    Some(row.does)
}

const fn row(
    does: &'static str,
    places: &'static [Place],
    need: Need,
    chords: &'static [(Chord, Intent)],
) -> Shortcut {
    Shortcut {
        does,
        places,
        need,
        chords,
    }
}

const fn in_editor(does: &'static str, chords: &'static [(Chord, Intent)]) -> Shortcut {
    row(does, &[Editing], Need::Nothing, chords)
}

pub(super) const MENUS: &[Place] = &[TitleMenu, PauseMenu, InnerPage];
pub(super) const IN_LEVEL: &[Place] = &[TitleCard, Playing, PauseMenu, ResultCard];
#[rustfmt::skip]
pub(super) const EVERYWHERE: &[Place] = &[
    TitleMenu, TitleCard, Playing, PauseMenu, ResultCard, InnerPage, RebindingPrompt, Waiting,
    Editing, HelpCard, QuestionCard, Typing,
];

#[rustfmt::skip]
pub(super) const SHORTCUTS: &[Shortcut] = &[
    row("whole map", &[Playing], Need::Minimap,
        &[(Letter('M'), WholeMap), (Pad(PadButton::Select), WholeMap)]),
    row("first person, or from above", IN_LEVEL, Need::TwoViews,
        &[(Letter('V'), SwitchView), (Pad(North), SwitchView)]),
    row("menu", &[TitleCard, Playing, ResultCard], Need::Nothing,
        &[(LetterOrAt('P', KeyP), OpenMenu), (Pad(Start), OpenMenu)]),
    row("quick save, quick load", IN_LEVEL, Need::NoPlaytest,
        &[(At(F5), QuickSave), (At(F9), QuickLoad)]),
    row("quick load", &[TitleMenu], Need::Nothing,
        &[(At(F9), QuickLoad)]),
    row("back to the editor", IN_LEVEL, Need::Playtest,
        &[(At(Escape), LeavePlaytest), (At(F2), LeavePlaytest)]),
    row("edit this map", &[TitleMenu, TitleCard, Playing, PauseMenu, ResultCard],
        Need::EditorFeature,
        &[(At(F2), OpenEditor)]),

    row("choose", MENUS, Need::Nothing, &[
        (At(ArrowUp), MoveChoice(-1)), (At(ArrowDown), MoveChoice(1)),
        (At(KeyW), MoveChoice(-1)), (At(KeyS), MoveChoice(1)),
        (Pad(Cross(Up)), MoveChoice(-1)), (Pad(Cross(Down)), MoveChoice(1)),
        (Pad(Stick(Up)), MoveChoice(-1)), (Pad(Stick(Down)), MoveChoice(1)),
    ]),
    row("change a setting", MENUS, Need::Nothing, &[
        (At(ArrowLeft), ChangeChoice(-1)), (At(ArrowRight), ChangeChoice(1)),
        (At(KeyA), ChangeChoice(-1)), (At(KeyD), ChangeChoice(1)),
        (Pad(Cross(Left)), ChangeChoice(-1)), (Pad(Cross(Right)), ChangeChoice(1)),
        (Pad(Stick(Left)), ChangeChoice(-1)), (Pad(Stick(Right)), ChangeChoice(1)),
    ]),
    row("accept", &[TitleMenu, PauseMenu, InnerPage, TitleCard, ResultCard, Typing], Need::Nothing,
        &[(At(Enter), Accept), (At(NumpadEnter), Accept), (Pad(South), Accept)]),
    row("play again", &[ResultCard], Need::Nothing,
        &[(Letter('R'), Restart)]),
    row("resume", &[PauseMenu], Need::Nothing,
        &[(LetterOrAt('P', KeyP), Back), (At(Backspace), Back),
          (Pad(Start), Back), (Pad(East), Back)]),
    row("go back", &[InnerPage, RebindingPrompt, HelpCard], Need::Nothing,
        &[(At(Escape), Back), (At(Backspace), Back), (Pad(East), Back)]),

    in_editor("list the keys", &[(At(F1), ShowHelp)]),
    in_editor("save", &[(Command('S'), SaveMap)]),
    in_editor("undo", &[(Command('Z'), UndoEdit)]),
    in_editor("redo", &[(Command('Y'), RedoEdit), (CommandShift('Z'), RedoEdit)]),
    in_editor("play from the cursor", &[(At(F2), StartPlaytest)]),
    in_editor("pencil, line, rectangle, fill, picker", &[
        (Letter('B'), ChooseTool(Tool::Pencil)),
        (Letter('L'), ChooseTool(Tool::Line)),
        (Letter('X'), ChooseTool(Tool::Rectangle)),
        (Letter('G'), ChooseTool(Tool::Fill)),
        (Letter('I'), ChooseTool(Tool::Picker)),
    ]),
    in_editor("choose a brush", &[
        (At(Digit1), ChooseBrush(0)), (At(Digit2), ChooseBrush(1)), (At(Digit3), ChooseBrush(2)),
        (At(Digit4), ChooseBrush(3)), (At(Digit5), ChooseBrush(4)), (At(Digit6), ChooseBrush(5)),
        (At(Digit7), ChooseBrush(6)), (At(Digit8), ChooseBrush(7)), (At(Digit9), ChooseBrush(8)),
    ]),
    in_editor("last brush, next brush",
        &[(At(BracketLeft), StepBrush(-1)), (At(BracketRight), StepBrush(1))]),
    in_editor("fit the map", &[(At(Home), FitMap)]),
    in_editor("turn the start", &[(Letter('R'), TurnStart)]),
    in_editor("look from the cursor", &[(Letter('C'), LookFromCursor)]),
    in_editor("move the live view", &[
        (At(KeyW), WalkCamera(1)), (At(KeyA), TurnCamera(-1)),
        (At(KeyS), WalkCamera(-1)), (At(KeyD), TurnCamera(1)),
        (At(ArrowUp), WalkCamera(1)), (At(ArrowLeft), TurnCamera(-1)),
        (At(ArrowDown), WalkCamera(-1)), (At(ArrowRight), TurnCamera(1)),
    ]),
    in_editor("type the value pointed at", &[(At(Enter), TypeValue), (At(NumpadEnter), TypeValue)]),
    row("close the list", &[HelpCard], Need::Nothing, &[(At(F1), Back)]),
    row("yes, no", &[QuestionCard], Need::Nothing, &[(Letter('Y'), Yes), (Letter('N'), No)]),
    row("erase", &[Typing], Need::Nothing, &[(At(Backspace), Erase)]),
    row("cancel", &[Typing], Need::Nothing, &[(At(Escape), Back)]),

    row("frame times", EVERYWHERE, Need::Nothing, &[(At(F3), FrameTimes)]),
    row("full screen", EVERYWHERE, Need::On(System::Other), &[(At(F11), FullScreen)]),
    // macOS takes F11 to show the desktop.
    row("full screen", EVERYWHERE, Need::On(System::Mac), &[(Command('F'), FullScreen)]),
    row("screenshot", EVERYWHERE, Need::Nothing, &[(At(F12), Screenshot)]),
    row("quit", IN_LEVEL, Need::TileGame, &[(Letter('Q'), QuitTileGame)]),
    row("quit",
        &[TitleMenu, TitleCard, Playing, PauseMenu, ResultCard, Waiting, Editing, QuestionCard],
        Need::Nothing,
        &[(At(Escape), Quit)]),
];
