//! Amounts of memory, time and positions, as people type and read them.

const UNITS: [&str; 5] = ["KiB", "MiB", "GiB", "TiB", "PiB"];
const GIB: f64 = (1u64 << 30) as f64;

/// Reads `500M`, `1.5G`, `4GiB` or `16 gb`. Units are powers of 1,024.
pub(super) fn parse(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| c.is_alphabetic()).unwrap_or(text.len()));
    let power = UNITS
        .iter()
        .position(|name| ["", "B", "IB"].iter().any(|end| unit == format!("{}{end}", &name[..1])));
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32 + 1)) as u64)
        }
        _ => Err("expected an amount with its unit, such as 500M or 4G"),
    }
}

pub(super) fn words(bytes: f64) -> String {
    let power = (bytes.log(1024.0) as usize).clamp(1, UNITS.len());
    format!("{} {}", rough(bytes / 1024f64.powi(power as i32)), UNITS[power - 1])
}

/// A value for `--memory` that allows `bytes`, if a machine might have as much.
pub(super) fn flag(bytes: f64) -> Option<String> {
    match bytes / GIB {
        ..1.0 => Some(format!("{}M", (1024.0 * bytes / GIB).ceil())),
        gib @ ..4096.0 => Some(format!("{}G", gib.ceil())),
        _ => None,
    }
}

pub(super) fn time(seconds: f64) -> String {
    match seconds {
        ..1.0 => "under a second".to_owned(),
        ..100.0 => format!("roughly {seconds:.0} s"),
        ..6000.0 => format!("roughly {:.0} minutes", seconds / 60.0),
        _ => format!("roughly {} hours", rough(seconds / 3600.0)),
    }
}

pub(super) fn count(count: f64) -> String {
    match count {
        ..1e6 => super::grouped(count as u64),
        ..1e9 => format!("{} million", rough(count / 1e6)),
        ..1e12 => format!("{} billion", rough(count / 1e9)),
        _ => format!("{count:.1e}"),
    }
}

fn rough(number: f64) -> String {
    match number {
        ..10.0 => format!("{number:.1}").trim_end_matches(".0").to_owned(),
        ..1e4 => format!("{number:.0}"),
        _ => format!("{number:.1e}"),
    }
}
