//! Mixing colours, and fitting them to a terminal that has few.
//!
//! The nearest colour by distance turns every dark tint grey, and a wood would look like a river. These keep the hue.

use std::fmt::Write;

use ratatui::style::{Color, Modifier};

use super::Colors;
use crate::content::Rgb;

/// `percent` of the way from `from` to `to`.
pub(in crate::tui) fn mix(from: Rgb, to: Rgb, percent: u8) -> Rgb {
    let share = u16::from(percent.min(100));
    let channel = |at: usize| (u16::from(from.0[at]) * (100 - share) + u16::from(to.0[at]) * share) / 100;
    Rgb([0, 1, 2].map(|at| u8::try_from(channel(at)).unwrap_or(u8::MAX)))
}

fn extremes([r, g, b]: [u8; 3]) -> (u8, u8) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    let (low, high) = extremes(rgb);
    if high - low < 24 {
        return match low.midpoint(high) {
            246.. => 231,
            grey => 232 + (grey.saturating_sub(3) / 10).min(23),
        };
    }
    let mut levels = rgb.map(|value| if value < 115 { u8::from(value >= 48) } else { (value - 35) / 40 });
    // The cube has one dark level, so a dark colour goes by its hue alone.
    if high < 115 {
        levels = [0; 3];
    }
    if levels == [levels[0]; 3] {
        let strong = |at: usize| rgb[at] > low.midpoint(high);
        levels = [0, 1, 2].map(|at| match levels[at] {
            0 => strong(at).into(),
            level => level - u8::from(!strong(at)),
        });
    }
    16 + 36 * levels[0] + 6 * levels[1] + levels[2]
}

/// The number of a hue among the eight basic colours, if the colour has at least `chroma`.
fn hue(rgb: [u8; 3], chroma: u8) -> Option<usize> {
    let (low, high) = extremes(rgb);
    (high - low >= chroma).then(|| (0..3).map(|at| usize::from(rgb[at] > low.midpoint(high)) << at).sum())
}

const BASIC: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

fn nearest_of_16(fg: [u8; 3], bg: [u8; 3]) -> (Color, Color) {
    let lightness = |rgb| {
        let (low, high) = extremes(rgb);
        low.midpoint(high)
    };
    let (on_dark, contrast) = (lightness(bg) < 128, lightness(fg).abs_diff(lightness(bg)));
    // Basic backgrounds are too loud for a wash, and would drown the units. Only water, and text on its own colour, get one.
    let plain = if on_dark { 0 } else { 15 };
    if fg == bg {
        return [BASIC[hue(bg, 50).unwrap_or(7)]; 2].into();
    }
    let back = hue(bg, 70).filter(|&hue| on_dark && BASIC[hue] == Color::Blue).unwrap_or(plain);
    let front = match hue(fg, 50) {
        Some(hue) if hue != back => {
            hue + if on_dark && (extremes(fg).1 > 215 || BASIC[hue] == Color::Blue) { 8 } else { 0 }
        }
        Some(hue) => hue + 8,
        _ if contrast < 140 && back == 0 => 8,
        _ if contrast < 60 && back == 15 => 7,
        _ if lightness(fg) > lightness(bg) && back != 15 => 15,
        _ => 0,
    };
    (BASIC[front], BASIC[back])
}

impl Colors {
    pub(super) fn fit(self, fg: Color, bg: Color) -> (Color, Color) {
        let channels = |color| if let Color::Rgb(r, g, b) = color { Some([r, g, b]) } else { None };
        let Some((front, back)) = channels(fg).zip(channels(bg)) else { return (fg, bg) };
        match self {
            Self::Auto | Self::Truecolor => (fg, bg),
            Self::Ansi256 => (Color::Indexed(nearest_of_256(front)), Color::Indexed(nearest_of_256(back))),
            Self::Ansi16 => nearest_of_16(front, back),
        }
    }
}

/// The escape sequence that sets a style from nothing.
pub(in crate::tui) fn escape_code(fg: Color, bg: Color, modifier: Modifier) -> String {
    let mut code = "\x1b[0".to_owned();
    for (flag, number) in [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)]
    {
        if modifier.contains(flag) {
            write!(code, ";{number}").ok();
        }
    }
    for (color, layer) in [(fg, 30), (bg, 40)] {
        match (color, BASIC.iter().position(|&basic| basic == color)) {
            (Color::Rgb(r, g, b), _) => write!(code, ";{};2;{r};{g};{b}", layer + 8),
            (Color::Indexed(index), _) => write!(code, ";{};5;{index}", layer + 8),
            (_, Some(basic)) => write!(code, ";{}", layer + basic % 8 + basic / 8 * 60),
            (_, None) => Ok(()),
        }
        .ok();
    }
    code + "m"
}
