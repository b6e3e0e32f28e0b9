//! The solve analysis.
