//! The balance analysis.
