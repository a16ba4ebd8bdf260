//! What the bytes from a Unix terminal mean.
//!
//! `anstyle-parse` reads the control sequences, and the tables here name the keys. The ready-made key parsers
//! (crossterm, termina, terminput) all take two Escs for one key, and say nothing of a key that they do not know.

use std::time::Duration;

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

use super::{Message, WHEEL_ROWS};
use crate::tui::{Input, Key};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const UNKNOWN: Message = Message::Input(Input::UnknownKey);

/// How long an Esc waits to become the start of a sequence. Any longer, and the key would feel slow.
const ESC_WAIT: Duration = Duration::from_millis(40);
/// How long `Esc [` and `Esc O` wait. They are seldom typed, and far more often cut short by a slow link.
const INTRODUCER_WAIT: Duration = Duration::from_millis(500);

/// One key or report: its length in bytes, and what it means if the game has a use for it.
type Token = (usize, Option<Message>);

const fn press(key: Key) -> Message {
    Message::Input(Input::Key(key))
}

/// Turns bytes into messages, however the reads divide them.
#[derive(Debug, Default)]
pub(super) struct Decoder {
    /// The start of a key or a report whose end has not come.
    pending: Vec<u8>,
    pasting: bool,
    /// The Linux console sends Shift-Tab as Esc and Tab.
    linux_console: bool,
}

impl Decoder {
    pub fn for_terminal(name: &str) -> Self {
        Self { linux_console: name.contains("linux"), ..Self::default() }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Message> {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend(bytes);
        let (mut rest, mut messages) = (&pending[..], Vec::new());
        while let Some((length, message)) = self.token(rest) {
            messages.extend(message);
            rest = &rest[length..];
        }
        self.pending = rest.to_vec();
        messages
    }

    /// How long to wait for more before calling [`give_up`](Self::give_up), if what has come could be whole keys.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.pasting => None,
            [ESC] => Some(ESC_WAIT),
            [ESC, _] => Some(INTRODUCER_WAIT),
            _ => None,
        }
    }

    /// No more came, so each waiting byte was a key.
    pub fn give_up(&mut self) -> Vec<Message> {
        self.pending.drain(..).map(ascii_key).collect()
    }

    /// The first token, if it is whole.
    fn token(&mut self, bytes: &[u8]) -> Option<Token> {
        if self.pasting {
            return self.pasted(bytes);
        }
        if bytes.starts_with(PASTE_START) {
            self.pasting = true;
            return Some((PASTE_START.len(), None));
        }
        match *bytes {
            [] | [ESC] | [ESC, b'O'] | [ESC, b'[', b'['] => None,
            // The Linux console's F1 to F5 and the oldest mouse reports go on past the end of a standard sequence.
            [ESC, b'[', b'[', b'A'..=b'E', ..] => Some((4, Some(UNKNOWN))),
            [ESC, b'[', b'M', ..] => {
                let [button, column, row] = bytes[3..].first_chunk()?.map(|byte| byte.saturating_sub(b' ').into());
                Some((6, mouse(button, column, row)))
            }
            // The numbers and the letter after `Esc O` read as they do after `Esc [`.
            [ESC, b'[' | b'O', ..] => sequence(&bytes[2..]).map(|(length, message)| (length + 2, message)),
            [ESC, b'\t', ..] if self.linux_console => Some((2, Some(press(Key::BackTab)))),
            // Nothing is bound to Alt, so an Esc before any other key is a key of its own.
            [byte, ..] if byte.is_ascii() => Some((1, Some(ascii_key(byte)))),
            _ => character(bytes),
        }
    }

    /// Pasted text runs no commands. Ctrl-C still quits, in case the end of the paste never comes.
    fn pasted(&mut self, bytes: &[u8]) -> Option<Token> {
        if bytes.starts_with(PASTE_END) {
            self.pasting = false;
            return Some((PASTE_END.len(), None));
        }
        (!PASTE_END.starts_with(bytes)).then(|| (1, bytes.starts_with(&[CTRL_C]).then_some(Message::Stop)))
    }
}

fn ascii_key(byte: u8) -> Message {
    match byte {
        ESC => press(Key::Esc),
        b'\r' => press(Key::Enter),
        b'\t' => press(Key::Tab),
        0x08 | 0x7f => press(Key::Backspace),
        0x01..=0x1a => Message::of_control(char::from(b'a' + byte - 1)),
        b' '..=b'~' => press(Key::Char(byte.into())),
        _ => UNKNOWN,
    }
}

/// A character outside ASCII.
fn character(bytes: &[u8]) -> Option<Token> {
    let head = &bytes[..bytes.len().min(4)];
    match head.utf8_chunks().next()?.valid().chars().next() {
        Some(c) => Some((c.len_utf8(), Some(if c.is_control() { UNKNOWN } else { press(Key::Char(c)) }))),
        None => Some((str::from_utf8(head).err()?.error_len()?, Some(UNKNOWN))),
    }
}

/// A control sequence, from just after its `Esc [`.
fn sequence(bytes: &[u8]) -> Option<Token> {
    // rxvt ends a shifted key with `$`, which the standard allows only in the middle.
    let end = bytes.iter().position(|&byte| byte == b'$' || !(b' '..=b'?').contains(&byte))?;
    if !bytes[end].is_ascii_graphic() {
        // It was cut short by another key, which is kept.
        return Some((end, Some(UNKNOWN)));
    }
    let (mut parser, mut meaning) = (Parser::<DefaultCharAccumulator>::new(), Meaning(Some(UNKNOWN)));
    for &byte in b"\x1b[".iter().chain(&bytes[..=end]) {
        parser.advance(&mut meaning, byte);
    }
    Some((end + 1, meaning.0))
}

struct Meaning(Option<Message>);

impl Perform for Meaning {
    fn csi_dispatch(&mut self, params: &Params, marks: &[u8], _overlong: bool, last: u8) {
        let numbers: Vec<u16> = params.iter().filter_map(|parts| parts.first().copied()).collect();
        let key_released = matches!(params.iter().nth(1), Some([_, 3]));
        self.0 = match (marks, &numbers[..], last) {
            (b"<", &[button, column, row], b'M') => mouse(button, column, row),
            // rxvt's form of a mouse report.
            ([], &[button, column, row], b'M') => mouse(button.saturating_sub(32), column, row),
            // A change of focus, a button's release, or an answer to some other program's question.
            ([], _, b'I' | b'O') | ([_, ..], ..) => None,
            _ if key_released => None,
            ([], &[number, ..], b'~') => Some(numbered_key(number).map_or(UNKNOWN, press)),
            ([], &[code, ref modifiers @ ..], b'u') if code > 0 => Some(coded_key(code, modifiers)),
            _ => Some(lettered_key(last).map_or(UNKNOWN, press)),
        };
    }
}

const fn lettered_key(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        // The middle of the keypad without NumLock, as xterm, the Linux console and rxvt send it.
        b'E' | b'G' | b'u' => Key::Char('5'),
        b'F' => Key::End,
        b'H' => Key::Home,
        b'M' => Key::Enter,
        b'Z' => Key::BackTab,
        _ => return None,
    })
}

const fn numbered_key(number: u16) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        // kitty's number for the middle of the keypad.
        57427 => Key::Char('5'),
        _ => return None,
    })
}

/// A key sent as its code and its modifiers, as some terminals can be set to do.
fn coded_key(code: u16, modifiers: &[u16]) -> Message {
    const SHIFT: u16 = 1;
    const CONTROL: u16 = 4;
    let held = modifiers.first().map_or(0, |number| number.saturating_sub(1));
    match u8::try_from(code).ok().filter(u8::is_ascii) {
        Some(byte) if held & CONTROL != 0 => Message::of_control(byte.into()),
        Some(b'\t') if held & SHIFT != 0 => press(Key::BackTab),
        Some(byte) if held & SHIFT != 0 => ascii_key(byte.to_ascii_uppercase()),
        Some(byte) => ascii_key(byte),
        None => numbered_key(code).map_or(UNKNOWN, press),
    }
}

/// The terminal counts columns and rows from 1.
fn mouse(button: u16, column: u16, row: u16) -> Option<Message> {
    const MODIFIER_KEYS: u16 = 0b1_1100;
    let (column, row) = (column.checked_sub(1)?, row.checked_sub(1)?);
    Some(Message::Input(match button & !MODIFIER_KEYS {
        0 => Input::Click(column, row),
        2 => Input::RightClick,
        32..=35 => Input::Hover(column, row),
        64 => Input::Wheel(-WHEEL_ROWS),
        65 => Input::Wheel(WHEEL_ROWS),
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn keys(names: &str) -> Vec<Message> {
        names.split(' ').map(|name| if name == "unknown" { UNKNOWN } else { press(name.parse().unwrap()) }).collect()
    }

    #[test]
    fn keys_and_reports_mean_the_same_however_the_reads_divide_them() {
        let one = |input| vec![Message::Input(input)];
        let cases: [(&[u8], _); _] = [
            (b"\x1b[A\x1bOB\x1b[1;5C\x1b[D\x1b[Z\x1b\t", keys("up down right left backtab esc tab")),
            (b"\x1b[1~\x1b[8~\x1b[5~\x1b[6;2~\x1bOH\x1b[F", keys("home end pageup pagedown home end")),
            (b"\x1b[E\x1bOE\x1b[G\x1bOu\x1b[57427u\x1bOM\x08\x7f", keys("5 5 5 5 5 enter backspace backspace")),
            (b"\x1b\x1b\x1b[A\x1bm\x1bP\x1b]", keys("esc esc up esc m esc P esc ]")),
            (b"\x1b[15~\x1bO2P\x1b[[E\x1b[3$\x18\0q", keys("unknown unknown unknown unknown unknown unknown q")),
            (b"\xd0\xb9\xff\xe6q\x1b[12\r", keys("й unknown unknown q unknown enter")),
            (b"\x1b[27u\x1b[122;2u\x1b[113;1:3u\x1b[I\x1b[?1;2c", keys("esc Z")),
            (b"\x1b[200~q\x1b[A\x1b\x1b[201~e", keys("e")),
            (b"\x1b[200~q\x03", vec![Message::Stop]),
            (b"\x1a\x0c\x1b[99;5u", vec![Message::Suspend, Message::Redraw, Message::Stop]),
            (b"\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<0;0;0M", one(Input::Click(2, 3))),
            (b"\x1b[M \xff$\x1b[M#\xff$", one(Input::Click(222, 3))),
            (b"\x1b[67;300;4M", one(Input::Hover(299, 3))),
            (b"\x1b[<18;3;4M", one(Input::RightClick)),
            (b"\x1b[<64;3;4M", one(Input::Wheel(-2))),
        ];
        for (bytes, expected) in cases {
            for size in 1..=bytes.len() {
                let mut decoder = Decoder::default();
                let messages: Vec<_> = bytes.chunks(size).flat_map(|read| decoder.feed(read)).collect();
                assert_eq!(messages, expected, "{} in reads of {size}", bytes.escape_ascii());
            }
        }
    }

    #[test]
    fn only_what_could_be_whole_keys_is_given_up_on() {
        let mut decoder = Decoder::default();
        assert!(decoder.feed(b"\x1b[").is_empty() && decoder.patience().is_some());
        assert_eq!((decoder.give_up(), decoder.patience()), (keys("esc ["), None));
        assert!(decoder.feed(b"\x1b[<35;5").is_empty() && decoder.patience().is_none());
    }

    proptest! {
        #[test]
        fn ctrl_c_quits_after_any_bytes(bytes in prop::collection::vec(prop::sample::select(b"\x1b\x1b[[OM<;:0129~u$\xd0\xff"), 0..40)) {
            let mut decoder = Decoder::default();
            decoder.feed(&bytes);
            // An old mouse report takes the next three bytes, whatever they are.
            prop_assert_eq!(decoder.feed(&[CTRL_C; 4]).pop(), Some(Message::Stop));
        }
    }
}
