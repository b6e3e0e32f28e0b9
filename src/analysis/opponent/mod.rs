//! The opponent analysis.
