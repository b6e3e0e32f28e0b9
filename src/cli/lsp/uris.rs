//! `file:` URIs to paths and back.

use std::path::{Path, PathBuf};

use fluent_uri::pct_enc::{EString, encoder};

/// A document's name, exactly as the editor spells it.
pub(super) type Uri = String;

/// `None` unless it names a file on this computer.
pub(super) fn path(uri: &str) -> Option<PathBuf> {
    // Some editors leave these as they are in a file's name.
    let uri = uri.replace(' ', "%20").replace('[', "%5B").replace(']', "%5D");
    let uri = fluent_uri::Iri::parse(uri.as_str()).ok()?;
    let host = uri.authority().map_or("", |authority| authority.host());
    let is_local = host.is_empty() || host.eq_ignore_ascii_case("localhost");
    if !is_local || !uri.scheme().as_str().eq_ignore_ascii_case("file") {
        return None;
    }
    let path = uri.path().decode().to_string().ok()?;
    // On Windows, `/C:/games` is `C:/games`.
    Some(path.strip_prefix(if cfg!(windows) { "/" } else { "" })?.into())
}

pub(super) fn uri(path: &Path) -> Option<Uri> {
    let path = std::path::absolute(path).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let mut encoded = EString::<encoder::Path>::new();
    encoded.encode_str::<encoder::Path>(path.trim_start_matches('/'));
    Some(format!("file:///{encoded}"))
}
