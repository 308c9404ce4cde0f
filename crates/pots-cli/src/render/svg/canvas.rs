//! The colours and the SVG elements that every part of the picture uses.

// The picture has its own background, so it looks the same on light and dark pages.
pub const PAPER: &str = "#fbfcfe";
pub const FAINT: &str = "#d5dce6";
pub const INK: &str = "#1f2a3a";
pub const WATER: &str = "#3d8fe0";
pub const GOAL: &str = "#17934f";

/// A generous width for a character of 14-pixel text.
pub const CHARACTER_WIDTH: f64 = 10.0;

/// Moves `body` right by `x` and down by `y`.
pub fn group(x: f64, y: f64, body: &str) -> String {
    format!("<g transform=\"translate({x:.1} {y:.1})\">\n{body}</g>\n")
}

/// Centred text, with any further attributes.
pub fn label(x: f64, y: f64, text: impl std::fmt::Display, attributes: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\"{attributes}>{text}</text>\n")
}

pub fn text_width(number: u64) -> f64 {
    number.to_string().len() as f64 * CHARACTER_WIDTH
}
