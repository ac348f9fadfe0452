//! The one table of what each fixed key does, and where. The cards, the editor's help, the
//! rebinding prompt and the docs are all read from it. The first row that matches wins.
//!
//! Movement keys and digits go by physical position. A shortcut that is named for its letter
//! follows that letter, unless its key is already a movement key or is bound to an action.

use cub3d_edit::heights::ZoneSurface;
use cub3d_edit::tools::Tool;
use cub3d_edit::walkways::WalkwayKind;
use cub3d_edit::{Layer, Turn};
use cub3d_format::board::TileGame;
use cub3d_format::{Features, IS_IN_PAGE};
use cub3d_game::GameKind;
use cub3d_input::Direction::{Down, Left, Right, Up};
use cub3d_input::Key::*;
use cub3d_input::PadButton::{self, Cross, East, North, South, Start, Stick};
use cub3d_input::{Control, Key, System};

use self::Chord::{
    At, Command, CommandShift, Letter, LetterOrAt, Pad, Shift, ShiftLetter, Unbound,
};
use self::Intent::*;
use self::ScreenKind::*;
use crate::Build;

/// The kinds of screen that have different shortcuts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenKind {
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
pub enum Intent {
    Quit,
    QuitTileGame,
    Back,
    Accept,
    MoveChoice(i32),
    ChangeChoice(i32),
    ScrollCard(i32),
    OpenMenu,
    Restart,
    /// Closes every menu over the level.
    Resume,
    QuickSave,
    QuickLoad,
    WholeMap,
    ShowRays,
    MoveRay(i32),
    SwitchView,
    /// Sets arcade rules for the levels that are started from now on.
    ChooseArcade(bool),
    ShowScores,
    OpenChat,
    CopyLink,
    JoinAgain,
    LeaveMatch,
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
    ChoosePortal,
    ChooseLayer(Layer),
    FitMap,
    LookFromCursor,
    WalkCamera(i32),
    TurnCamera(i32),
    /// In the live view, this turns.
    SlideCamera(i32),
    LiftCamera(i32),
    ToggleFlight,
    Raise(ZoneSurface, i32),
    TurnCells(Turn),
    EraseCells,
    InspectBrush,
    InspectMap,
    AddBrush,
    CopyBrush,
    RemoveBrush,
    TypeValue,
    Dismiss,
    SelectAll,
    CutOut,
    CopyOut,
    PasteIn,
    Yes,
    No,
}

impl Intent {
    /// Whether the intent repeats while its key is held.
    pub(super) fn repeats(self) -> bool {
        let steps = matches!(
            self,
            MoveChoice(_) | ChangeChoice(_) | ScrollCard(_) | StepBrush(_) | MoveRay(_)
        );
        steps
            || matches!(
                self,
                WalkCamera(_) | TurnCamera(_) | SlideCamera(_) | UndoEdit | RedoEdit | Raise(..)
            )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    At(Key),
    /// A key that settings files may bind to an action, which then takes priority.
    Unbound(Key),
    Letter(char),
    /// A letter with a fallback key in case the letter's key is taken, for essential shortcuts.
    LetterOrAt(char, Key),
    Shift(Key),
    ShiftLetter(char),
    /// A letter with Ctrl, or Cmd.
    Command(char),
    CommandShift(char),
    Pad(PadButton),
}

/// The condition for a row to apply, besides its kind of screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Nothing,
    Playtest,
    /// Neither a playtest nor a match.
    Saving,
    Match,
    EditorFeature,
    Shooter,
    Minimap,
    TileGame,
    TwoViews,
    On(System),
    Window,
    Page,
}

/// The state that decides which rows apply.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub place: ScreenKind,
    pub game: GameKind,
    /// The level's.
    pub features: Features,
    pub build: Build,
    pub has_jumping: bool,
    pub is_playtest: bool,
    pub is_match: bool,
    pub system: System,
}

pub struct Shortcut {
    pub does: &'static str,
    pub places: &'static [ScreenKind],
    pub need: Condition,
    pub chords: &'static [(Chord, Intent)],
}

impl Shortcut {
    /// Whether an action's binding may take this shortcut's keys.
    pub fn yields_to_bindings(&self) -> bool {
        matches!(self.chords, [(Unbound(_), _), ..])
    }

    pub fn applies(&self, scope: Scope) -> bool {
        let is_met = match self.need {
            Condition::Nothing => true,
            Condition::Playtest => scope.is_playtest,
            Condition::Saving => !scope.is_playtest && !scope.is_match,
            Condition::Match => scope.is_match,
            Condition::EditorFeature => {
                scope.build.has_editor && !scope.is_playtest && !scope.is_match
            }
            Condition::Shooter => scope.game == GameKind::Shooter && !scope.is_match,
            Condition::Minimap => scope.game == GameKind::Shooter && scope.features.minimap,
            Condition::TileGame => {
                scope.game != GameKind::Shooter && !scope.is_playtest && !IS_IN_PAGE
            }
            Condition::TwoViews => matches!(
                scope.game,
                GameKind::Tiles(TileGame::Classic | TileGame::Pacman)
            ),
            Condition::On(system) => scope.system == system,
            Condition::Window => !IS_IN_PAGE,
            Condition::Page => IS_IN_PAGE,
        };
        is_met && self.places.contains(&scope.place)
    }
}

/// The shortcut that a control has in play on every layout, if any. Such a control cannot be
/// rebound.
pub fn fixed_use(control: Control, game: GameKind, build: Build) -> Option<&'static str> {
    let Control::Key(key) = control else {
        return None;
    };
    let scope = Scope {
        place: Playing,
        game,
        features: build.features,
        build,
        has_jumping: true,
        is_playtest: false,
        is_match: false,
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
    places: &'static [ScreenKind],
    need: Condition,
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
    row(does, &[Editing], Condition::Nothing, chords)
}

pub const MENUS: &[ScreenKind] = &[TitleMenu, PauseMenu, InnerPage];
pub const IN_LEVEL: &[ScreenKind] = &[TitleCard, Playing, PauseMenu, ResultCard];
#[rustfmt::skip]
pub const EVERYWHERE: &[ScreenKind] = &[
    TitleMenu, TitleCard, Playing, PauseMenu, ResultCard, InnerPage, RebindingPrompt, Waiting,
    Editing, HelpCard, QuestionCard, Typing,
];

#[rustfmt::skip]
pub const SHORTCUTS: &[Shortcut] = &[
    row("whole map", &[Playing], Condition::Minimap,
        &[(Letter('M'), WholeMap), (Pad(PadButton::Select), WholeMap)]),
    row("rays from above; choose one", &[Playing], Condition::Shooter, &[
        (Unbound(F4), ShowRays),
        (Unbound(BracketLeft), MoveRay(-1)), (Unbound(BracketRight), MoveRay(1)),
    ]),
    row("scores, while held", &[Playing], Condition::Match, &[(Unbound(Tab), ShowScores)]),
    row("chat", &[Playing], Condition::Match, &[(Letter('T'), OpenChat)]),
    row("first person, or from above", IN_LEVEL, Condition::TwoViews,
        &[(Letter('V'), SwitchView), (Pad(North), SwitchView)]),
    row("menu", &[TitleCard, Playing, ResultCard], Condition::Nothing,
        &[(LetterOrAt('P', KeyP), OpenMenu), (Pad(Start), OpenMenu)]),
    row("all controls", IN_LEVEL, Condition::Nothing,
        &[(Unbound(F1), ShowHelp)]),
    row("quick save, quick load", IN_LEVEL, Condition::Saving,
        &[(At(F5), QuickSave), (At(F9), QuickLoad)]),
    row("quick load", &[TitleMenu], Condition::Saving,
        &[(At(F9), QuickLoad)]),
    row("back to the editor", IN_LEVEL, Condition::Playtest,
        &[(At(Escape), LeavePlaytest), (At(F2), LeavePlaytest)]),
    row("edit this map", &[TitleMenu, TitleCard, Playing, PauseMenu, ResultCard],
        Condition::EditorFeature,
        &[(At(F2), OpenEditor)]),

    row("choose", MENUS, Condition::Nothing, &[
        (At(ArrowUp), MoveChoice(-1)), (At(ArrowDown), MoveChoice(1)),
        (At(KeyW), MoveChoice(-1)), (At(KeyS), MoveChoice(1)),
        (Pad(Cross(Up)), MoveChoice(-1)), (Pad(Cross(Down)), MoveChoice(1)),
        (Pad(Stick(Up)), MoveChoice(-1)), (Pad(Stick(Down)), MoveChoice(1)),
    ]),
    row("change a setting", MENUS, Condition::Nothing, &[
        (At(ArrowLeft), ChangeChoice(-1)), (At(ArrowRight), ChangeChoice(1)),
        (At(KeyA), ChangeChoice(-1)), (At(KeyD), ChangeChoice(1)),
        (Pad(Cross(Left)), ChangeChoice(-1)), (Pad(Cross(Right)), ChangeChoice(1)),
        (Pad(Stick(Left)), ChangeChoice(-1)), (Pad(Stick(Right)), ChangeChoice(1)),
    ]),
    row("scroll", &[TitleCard, ResultCard, HelpCard], Condition::Nothing, &[
        (At(ArrowUp), ScrollCard(-1)), (At(ArrowDown), ScrollCard(1)),
        (Pad(Cross(Up)), ScrollCard(-1)), (Pad(Cross(Down)), ScrollCard(1)),
    ]),
    row("accept", &[TitleMenu, PauseMenu, InnerPage, TitleCard, ResultCard, Typing], Condition::Nothing,
        &[(At(Enter), Accept), (At(NumpadEnter), Accept), (Pad(South), Accept)]),
    row("play again", &[ResultCard], Condition::Nothing,
        &[(Letter('R'), Restart)]),
    row("resume", &[PauseMenu], Condition::Nothing,
        &[(LetterOrAt('P', KeyP), Back), (At(Backspace), Back),
          (Pad(Start), Back), (Pad(East), Back)]),
    row("go back", &[InnerPage, RebindingPrompt, HelpCard], Condition::Nothing,
        &[(At(Escape), Back), (At(Backspace), Back), (Pad(East), Back)]),

    in_editor("list the keys", &[(At(F1), ShowHelp)]),
    row("save", &[Editing, Typing], Condition::Nothing, &[(Command('S'), SaveMap)]),
    row("undo", &[Editing, Typing], Condition::Nothing, &[(Command('Z'), UndoEdit)]),
    row("redo", &[Editing, Typing], Condition::Nothing,
        &[(Command('Y'), RedoEdit), (CommandShift('Z'), RedoEdit)]),
    in_editor("play from the cursor", &[(At(F2), StartPlaytest)]),
    in_editor("pencil, line, rectangle, fill", &[
        (Letter('B'), ChooseTool(Tool::Pencil)),
        (Letter('L'), ChooseTool(Tool::Line)),
        (Letter('X'), ChooseTool(Tool::Rectangle)),
        (Letter('G'), ChooseTool(Tool::Fill)),
    ]),
    in_editor("diagonal, round, corner", &[
        (ShiftLetter('L'), ChooseTool(Tool::Diagonal)),
        (Letter('O'), ChooseTool(Tool::Round)),
        (ShiftLetter('O'), ChooseTool(Tool::Corner)),
    ]),
    in_editor("stairs, ramp, bridge", &[
        (Letter('U'), ChooseTool(Tool::Walkway(WalkwayKind::Stairs))),
        (ShiftLetter('U'), ChooseTool(Tool::Walkway(WalkwayKind::Ramp))),
        (Letter('Y'), ChooseTool(Tool::Walkway(WalkwayKind::Bridge))),
    ]),
    in_editor("picker, select, portal, join", &[
        (Letter('I'), ChooseTool(Tool::Picker)),
        (Letter('M'), ChooseTool(Tool::Select)),
        (Letter('P'), ChoosePortal),
        (ShiftLetter('P'), ChooseTool(Tool::Join)),
    ]),
    in_editor("3D mode, hang an ornament",
        &[(Letter('F'), ToggleFlight), (ShiftLetter('B'), ChooseTool(Tool::Hang))]),
    in_editor("draw tiles, draw zones",
        &[(Letter('T'), ChooseLayer(Layer::Tiles)), (At(KeyZ), ChooseLayer(Layer::Zones))]),
    in_editor("choose a brush", &[
        (At(Digit1), ChooseBrush(0)), (At(Digit2), ChooseBrush(1)), (At(Digit3), ChooseBrush(2)),
        (At(Digit4), ChooseBrush(3)), (At(Digit5), ChooseBrush(4)), (At(Digit6), ChooseBrush(5)),
        (At(Digit7), ChooseBrush(6)), (At(Digit8), ChooseBrush(7)), (At(Digit9), ChooseBrush(8)),
    ]),
    in_editor("last brush, next brush",
        &[(At(BracketLeft), StepBrush(-1)), (At(BracketRight), StepBrush(1))]),
    in_editor("floor up, floor down",
        &[(At(KeyE), Raise(ZoneSurface::Floor, 1)), (At(KeyQ), Raise(ZoneSurface::Floor, -1))]),
    in_editor("ceiling up, ceiling down",
        &[(Shift(KeyE), Raise(ZoneSurface::Ceiling, 1)), (Shift(KeyQ), Raise(ZoneSurface::Ceiling, -1))]),
    row("select all, cut, copy, paste", &[Editing, Typing], Condition::Nothing, &[
        (Command('A'), SelectAll), (Command('X'), CutOut),
        (Command('C'), CopyOut), (Command('V'), PasteIn),
    ]),
    in_editor("erase the selection", &[(At(Delete), EraseCells), (At(Backspace), EraseCells)]),
    in_editor("mirror it, flip it", &[
        (Letter('H'), TurnCells(Turn::LeftToRight)), (Letter('V'), TurnCells(Turn::TopToBottom)),
    ]),
    in_editor("turn it, an enemy or the start", &[(Letter('R'), TurnCells(Turn::Clockwise))]),
    in_editor("inspect the brush, the map",
        &[(Letter('J'), InspectBrush), (Letter('K'), InspectMap)]),
    in_editor("add a brush, copy it, remove it",
        &[(Letter('N'), AddBrush), (ShiftLetter('N'), CopyBrush), (Shift(Delete), RemoveBrush)]),
    in_editor("fit the map", &[(At(Home), FitMap)]),
    in_editor("look from the cursor", &[(Letter('C'), LookFromCursor)]),
    in_editor("move the live view", &[
        (At(KeyW), WalkCamera(1)), (At(KeyA), SlideCamera(-1)),
        (At(KeyS), WalkCamera(-1)), (At(KeyD), SlideCamera(1)),
        (At(ArrowUp), WalkCamera(1)), (At(ArrowLeft), TurnCamera(-1)),
        (At(ArrowDown), WalkCamera(-1)), (At(ArrowRight), TurnCamera(1)),
    ]),
    in_editor("fly up, fly down", &[(At(Space), LiftCamera(1)), (Shift(Space), LiftCamera(-1))]),
    in_editor("type the value pointed at", &[(At(Enter), TypeValue), (At(NumpadEnter), TypeValue)]),
    in_editor("close, deselect, leave 3D, or quit", &[(At(Escape), Dismiss)]),
    row("close the list", &[HelpCard], Condition::Nothing, &[(At(F1), Back)]),
    row("yes, no", &[QuestionCard], Condition::Nothing, &[(Letter('Y'), Yes), (Letter('N'), No)]),
    row("cancel", &[Typing], Condition::Nothing, &[(At(Escape), Back)]),

    row("frame times", EVERYWHERE, Condition::Nothing, &[(At(F3), FrameTimes)]),
    row("full screen", EVERYWHERE, Condition::On(System::Other), &[(At(F11), FullScreen)]),
    // macOS takes F11 to show the desktop.
    row("full screen", EVERYWHERE, Condition::On(System::Mac), &[(Command('F'), FullScreen)]),
    row("screenshot", EVERYWHERE, Condition::Nothing, &[(At(F12), Screenshot)]),
    row("quit", IN_LEVEL, Condition::TileGame, &[(Letter('Q'), QuitTileGame)]),
    row("quit",
        &[TitleMenu, TitleCard, Playing, PauseMenu, ResultCard, Waiting, QuestionCard],
        Condition::Window,
        &[(At(Escape), Quit)]),
    row("menu", &[TitleCard, Playing, ResultCard], Condition::Page, &[(At(Escape), OpenMenu)]),
    row("resume", &[PauseMenu], Condition::Page, &[(At(Escape), Back)]),
];
