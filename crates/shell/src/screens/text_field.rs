//! A one-line text input. Accepted text goes to the screens below, as a message.

use std::time::Duration;

use cub3d_input::{Control, Key, MouseButton, Press};
use cub3d_ui::TextBox;
use cub3d_ui::typing::{LineEdit, Reach};

use crate::protocol::{Request, WindowRequest};
use crate::screen::{
    Effect, Interaction, Message, MessageResult, Screen, ScreenContext, WindowSize,
};
use crate::shortcuts::{Intent, ScreenKind};

const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);

/// Returns the reason why a text is invalid, if it is.
pub(super) type Validator = Box<dyn Fn(&str) -> Option<String>>;

pub(super) struct TextField {
    text_box: TextBox,
    objection: Validator,
    message: fn(String) -> Message,
    /// The undo stack. `later` is the redo stack.
    earlier: Vec<LineEdit>,
    later: Vec<LineEdit>,
    is_dragging: bool,
    /// The last click's time, and its position between characters.
    last_click: Option<(Duration, usize)>,
}

impl TextField {
    pub fn new(text_box: TextBox, objection: Validator) -> Self {
        Self {
            text_box,
            objection,
            message: Message::Typed,
            earlier: Vec::new(),
            later: Vec::new(),
            is_dragging: false,
            last_click: None,
        }
    }

    /// A field with a label, by itself in the window. It takes any text.
    pub fn prompt(
        label: &str,
        text: &str,
        message: fn(String) -> Message,
        context: &ScreenContext,
    ) -> Self {
        let WindowSize {
            size, scale_factor, ..
        } = context.window_size;
        let text_box = TextBox::prompt(label, text, size, scale_factor);
        Self {
            message,
            ..Self::new(text_box, Box::new(|_| None))
        }
    }

    pub fn with_validator(self, objection: Validator) -> Self {
        Self { objection, ..self }
    }

    fn change(&mut self, change: impl FnOnce(&mut LineEdit)) {
        let before = self.text_box.typed.clone();
        change(&mut self.text_box.typed);
        if before.characters != self.text_box.typed.characters {
            self.earlier.push(before);
            self.later.clear();
        }
        self.text_box.scroll_to_cursor();
    }

    /// Invalid text leaves the field open, to be corrected.
    fn accept(&self, then: Option<Intent>) -> Vec<Effect> {
        let text = self.text_box.typed.text();
        if let Some(objection) = (self.objection)(&text) {
            return vec![Effect::Say(objection)];
        }
        let mut effects = vec![Effect::Close, Effect::Send((self.message)(text))];
        effects.extend(then.map(Effect::intend));
        effects
    }

    fn press_key(&mut self, key: Key, press: &Press) {
        let selects = press.modifiers.shift;
        let reach = if press.modifiers.command {
            Reach::Word
        } else {
            Reach::Letter
        };
        self.change(|typed| match key {
            Key::ArrowLeft => typed.step(-1, reach, selects),
            Key::ArrowRight => typed.step(1, reach, selects),
            Key::Home | Key::ArrowUp => typed.step(-1, Reach::End, selects),
            Key::End | Key::ArrowDown => typed.step(1, Reach::End, selects),
            Key::Backspace => typed.erase(-1, reach),
            Key::Delete => typed.erase(1, reach),
            _ if press.modifiers.command => {}
            _ => type_in(typed, &press.text),
        });
    }

    fn click(&mut self, press: &Press, context: &ScreenContext) -> Vec<Effect> {
        if !self.text_box.rect.contains(context.cursor) {
            return self.accept(None);
        }
        let place = self.text_box.place_at(context.cursor.x);
        let is_double = self.last_click.is_some_and(|(time, last_place)| {
            last_place == place && context.now < time + DOUBLE_CLICK_TIME
        });
        self.last_click = Some((context.now, place));
        self.is_dragging = !is_double;
        self.change(|typed| typed.place(place, press.modifiers.shift));
        if is_double {
            self.change(LineEdit::select_word);
        }
        Vec::new()
    }
}

/// A key that types nothing, such as Shift, leaves the selection alone.
fn type_in(typed: &mut LineEdit, text: &str) {
    if !text.chars().all(char::is_control) {
        typed.insert(text);
    }
}

impl Screen for TextField {
    fn place(&self) -> ScreenKind {
        ScreenKind::Typing
    }

    fn interact(&mut self, interaction: Interaction, context: &ScreenContext) -> Vec<Effect> {
        match interaction {
            Interaction::Press(press) => match press.control {
                Control::Key(key) => self.press_key(key, &press),
                Control::Mouse(MouseButton::Left) => return self.click(&press, context),
                _ => {}
            },
            Interaction::Text(text) => self.change(|typed| type_in(typed, &text)),
            Interaction::CursorMoved if self.is_dragging => {
                let place = self.text_box.place_at(context.cursor.x);
                self.change(|typed| typed.place(place, true));
            }
            Interaction::Release(Control::Mouse(_)) => self.is_dragging = false,
            _ => {}
        }
        Vec::new()
    }

    fn receive(&mut self, message: Message, _: &ScreenContext) -> MessageResult {
        let Message::Intent(intent) = message else {
            return Err(message);
        };
        let window = |request| Ok(vec![Effect::Request(Request::Window(request))]);
        let typed = &mut self.text_box.typed;
        match intent {
            Intent::Accept => return Ok(self.accept(None)),
            Intent::SaveMap => return Ok(self.accept(Some(intent))),
            Intent::PasteIn => return window(WindowRequest::Paste),
            Intent::CopyOut | Intent::CutOut if typed.selection().is_empty() => {}
            Intent::CopyOut => return window(WindowRequest::Copy(typed.selected())),
            Intent::CutOut => {
                let selected = typed.selected();
                self.change(|typed| typed.insert(""));
                return window(WindowRequest::Copy(selected));
            }
            Intent::SelectAll => typed.select_all(),
            Intent::UndoEdit => {
                let earlier = self.earlier.pop();
                self.later
                    .extend(earlier.map(|earlier| std::mem::replace(typed, earlier)));
            }
            Intent::RedoEdit => {
                let later = self.later.pop();
                self.earlier
                    .extend(later.map(|later| std::mem::replace(typed, later)));
            }
            _ => return Err(message),
        }
        self.text_box.scroll_to_cursor();
        Ok(Vec::new())
    }

    fn suspend(&mut self) {
        self.is_dragging = false;
    }

    fn text_box(&self) -> Option<TextBox> {
        Some(self.text_box.clone())
    }
}
