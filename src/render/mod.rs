//! Boards as text, SVG and DOT, and rules as English.
