//! Reading the Windows console, which reports whole keys and not bytes.

use std::sync::mpsc::Sender;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::{Message, WHEEL_ROWS};
use crate::tui::{Input, Key};

/// Sends what is typed until the console closes or nothing listens.
pub(super) fn forward_input(to: &Sender<Message>) {
    while let Ok(event) = event::read() {
        let message = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Some(from_key(key)),
            Event::Mouse(mouse) => from_mouse(mouse).map(Message::Input),
            Event::Resize(..) => Some(Message::Redraw),
            _ => None,
        };
        if message.is_some_and(|message| to.send(message).is_err()) {
            return;
        }
    }
}

fn from_key(KeyEvent { code, modifiers, .. }: KeyEvent) -> Message {
    // Windows reports AltGr, with which many layouts type plain characters, as Ctrl and Alt together.
    let control = modifiers.contains(KeyModifiers::CONTROL) && !modifiers.contains(KeyModifiers::ALT);
    let key = match code {
        KeyCode::Char(c) if control => return Message::of_control(c),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return Message::Input(Input::UnknownKey),
    };
    Message::Input(Input::Key(key))
}

const fn from_mouse(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Input> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Input::Click(column, row),
        MouseEventKind::Down(MouseButton::Right) => Input::RightClick,
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Input::Hover(column, row),
        MouseEventKind::ScrollUp => Input::Wheel(-WHEEL_ROWS),
        MouseEventKind::ScrollDown => Input::Wheel(WHEEL_ROWS),
        _ => return None,
    })
}
