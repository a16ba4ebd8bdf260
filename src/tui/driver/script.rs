//! Playing from a list of words, on a virtual clock.

use std::str::FromStr;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::json;

use crate::battle::{Report, View};
use crate::data::{brief, suggestion};
use crate::files::{Assets, Diagnostics, Map, json_line};
use crate::game::Digest;
use crate::tui::look::escape_code;
use crate::tui::widgets::text::columns;
use crate::tui::{App, Colors, GlyphSet, Input, Options, Overrides, Start};

/// The longest that a word waits for the screen to be still.
const PATIENCE: Duration = Duration::from_mins(1);
const LONGEST_TICK: u64 = 3_600_000;
const LARGEST_SIDE: u16 = 1000;

/// One word of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// An input, or with `tick:MS` some time.
    Input(Input),
    /// Print the screen now.
    Snap,
}

impl Word {
    /// Reads `WxH`.
    pub fn size(text: &str) -> Result<(u16, u16), String> {
        let length = |digits: &str| digits.parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
        let size = text.split_once(['x', 'X']).and_then(|(width, height)| length(width).zip(length(height)));
        size.ok_or_else(|| format!("a size is WIDTHxHEIGHT, such as 80x24, and each side is 1 to {LARGEST_SIDE}"))
    }
}

impl FromStr for Word {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let Some((name, value)) = word.split_once(':').filter(|_| word.len() > 1) else {
            return if word.eq_ignore_ascii_case("snap") {
                Ok(Self::Snap)
            } else {
                word.parse().map(|key| Self::Input(Input::Key(key)))
            };
        };
        let input = match name.to_ascii_lowercase().as_str() {
            "goto" => value.parse().map(Input::Goto).map_err(|error| error.to_string()),
            "face" => value.parse().map(Input::Face).map_err(|error| error.to_string()),
            "resize" => Self::size(value).map(|(width, height)| Input::Resize(width, height)),
            "click" => {
                let at = value.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
                at.map(|(x, y)| Input::Click(x, y))
                    .ok_or_else(|| "a click is a column and a row, from 0, such as click:12,3".into())
            }
            "tick" => {
                let time = value.parse().ok().filter(|&millis| millis <= LONGEST_TICK).map(Duration::from_millis);
                time.map(Input::Tick).ok_or_else(|| "a tick is whole milliseconds, up to the limit of 3,600,000".into())
            }
            _ => Err(suggestion(name, ["goto", "face", "resize", "click", "tick"].into_iter())),
        };
        input.map(Self::Input).map_err(|cause| format!("`{}`: {cause}", brief(word)))
    }
}

/// What is printed for each screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// The characters, with no spaces at the ends of lines.
    #[default]
    Text,
    /// The characters with their styles, as escape sequences.
    Ansi,
    /// One line of JSON: the turn, the known units, the events since the last such line, and the outcome.
    Json,
}

/// Why a script stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
#[non_exhaustive]
pub enum ScriptError {
    #[error("word {number} is not understood: {cause}")]
    BadWord { number: usize, cause: String },
    #[error("word {number}, `{word}`, was refused: {cause}")]
    Refused { number: usize, word: String, cause: String },
}

/// Drives the same [`App`] as the terminal does, and touches none of the player's files.
///
/// ```
/// use hexmarch::files::Assets;
/// use hexmarch::tui::Script;
///
/// let assets = Assets::built_in()?;
/// let mut script = Script::on_map(assets.map("ford")?, assets)?;
/// let screen = script.play("enter right")?;
/// assert!(screen.contains("cost 1 of 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Script {
    app: App,
    output: Output,
    strict: bool,
    buffer: Buffer,
}

impl Script {
    /// A script at 80 by 24 with seed 0, ASCII glyphs and plain text.
    pub fn on_map(map: Map, assets: Assets) -> Result<Self, Diagnostics> {
        Self::new(Start::Play(Box::new(map), None), Self::options(assets), Output::Text)
    }

    /// The options that a script has by default, whatever the environment.
    pub fn options(assets: Assets) -> Options {
        Options {
            assets,
            store: None,
            overrides: Overrides::default(),
            colors: Colors::Truecolor,
            seed: 0,
            size: (80, 24),
        }
    }

    /// A script with any start and options. Plain text uses the monochrome theme, which marks all that colours would show.
    pub fn new(start: Start, mut options: Options, output: Output) -> Result<Self, Diagnostics> {
        options.overrides.glyphs.get_or_insert(GlyphSet::Ascii);
        if output != Output::Ansi {
            options.overrides.theme.get_or_insert_with(|| "monochrome".into());
        }
        let (is_replay, mut app) = (matches!(start, Start::Replay(_)), App::new(options, start)?);
        // A battle may open with a flourish.
        app.pass(if is_replay { Duration::ZERO } else { PATIENCE });
        Ok(Self { app, output, strict: false, buffer: Buffer::empty(Rect::ZERO) })
    }

    /// This script, failing at a refused command if `strict`.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Plays some words, and gives the screen at each `snap` and at the end.
    pub fn play(&mut self, words: &str) -> Result<String, ScriptError> {
        let mut printed = String::new();
        self.play_to(words, |screen| printed += screen).map(|()| printed)
    }

    /// Plays some words, and hands `print` the screen at each `snap`, and at the end or at a refusal.
    pub fn play_to(&mut self, words: &str, mut print: impl FnMut(&str)) -> Result<(), ScriptError> {
        let parse = |(number, text): (usize, &str)| {
            text.parse::<Word>().map_err(|cause| ScriptError::BadWord { number, cause })
        };
        (1..).zip(words.split_whitespace()).try_for_each(|word| parse(word).map(drop))?;
        let (mut result, mut rest) = (Ok(()), (1..).zip(words.split_whitespace()).peekable());
        while let Some((number, text)) = rest.next().filter(|_| result.is_ok() && !self.app.wants_to_quit()) {
            match parse((number, text))? {
                Word::Snap => print(&self.screen()),
                Word::Input(Input::Tick(time)) => self.app.pass(time),
                Word::Input(input) => {
                    self.app.update(input);
                    if let Some(cause) = self.app.refused_command().filter(|_| self.strict) {
                        result = Err(ScriptError::Refused { number, word: text.to_owned(), cause: cause.to_owned() });
                    }
                    if !matches!(rest.peek().map(|&next| parse(next)), Some(Ok(Word::Input(Input::Tick(_))))) {
                        self.app.pass(PATIENCE);
                    }
                }
            }
        }
        print(&self.screen());
        result
    }

    /// The screen as it is now.
    pub fn screen(&mut self) -> String {
        if self.output == Output::Json {
            return self.state();
        }
        self.app.draw(&mut self.buffer);
        let mut text = String::new();
        for row in self.buffer.content.chunks(self.buffer.area.width.max(1).into()) {
            let (mut pen, mut hidden) = (None, 0);
            for cell in row {
                // What lies behind a wide glyph is not printed.
                if hidden > 0 {
                    hidden -= 1;
                    continue;
                }
                let style = (cell.fg, cell.bg, cell.modifier);
                if self.output == Output::Ansi && pen.replace(style) != Some(style) {
                    text += &escape_code(cell.fg, cell.bg, cell.modifier);
                }
                text += cell.symbol();
                hidden = columns(cell.symbol()).saturating_sub(1);
            }
            text.truncate(if self.output == Output::Ansi { text.len() } else { text.trim_end_matches(' ').len() });
            text += if self.output == Output::Ansi { "\x1b[0m\n" } else { "\n" };
        }
        text
    }

    fn state(&mut self) -> String {
        let digest = |(view, news): (View, Vec<Report>)| serde_json::to_value(Digest::new(&view, &news, false)).ok();
        let no_battle = || json!({ "turn": null, "units": [], "events": [], "outcome": null });
        json_line(&self.app.take_news().and_then(digest).unwrap_or_else(no_battle)) + "\n"
    }
}

impl ScriptError {
    /// Which word it is about, from 1.
    pub const fn word_number(&self) -> usize {
        let (Self::BadWord { number, .. } | Self::Refused { number, .. }) = self;
        *number
    }
}
