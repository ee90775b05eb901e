//! The user's words as file names that every system accepts.

use std::path::Path;

/// Leaves room for a number and an extension within the usual 255 bytes.
const LONGEST: usize = 160;

/// One visible path component, as close to `name` as can be.
pub fn safe(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "-");
    let name = name[..name.floor_char_boundary(LONGEST)].trim_matches(|c: char| c == '.' || c.is_whitespace());
    match name {
        "" => "Untitled".into(),
        name if is_windows_device(name) => format!("_{name}"),
        name => name.into(),
    }
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_uppercase();
    matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']
    )
}

/// `name`, then `name (2)`, `name (3)`…
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    (1..).map(move |n| if n == 1 { name.into() } else { format!("{name} ({n})") })
}

/// The first of `sales.csv`, `sales (2).csv`… that is not taken.
pub fn free(file: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (stem, extensions) = split(file);
    let stem = safe(stem);
    numbered(&stem).map(|stem| stem + extensions).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Parts `sales.2025.csv.gz` into `sales.2025` and `.csv.gz`.
pub fn split(file: &str) -> (&str, &str) {
    let unpacked = file.strip_suffix(".gz").unwrap_or(file);
    let is_extension = |dot: &usize| *dot > 0 && unpacked[dot + 1..].chars().all(|c| c.is_ascii_alphanumeric());
    file.split_at(unpacked.rfind('.').filter(is_extension).unwrap_or(unpacked.len()))
}

/// Whether a file was left by the system, by an open spreadsheet or by a write that was cut short.
pub fn is_litter(name: &str) -> bool {
    let begins = ["~$", ".~lock.", "._", super::UNFINISHED].iter().any(|start| name.starts_with(start));
    begins || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

pub fn of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_becomes_one_visible_component() {
        let cases =
            [("Q1/Q2", "Q1-Q2"), ("../up", "-up"), ("..", "Untitled"), (" ☕ 2025. ", "☕ 2025"), ("con", "_con")];
        for (name, expected) in cases {
            assert_eq!(safe(name), expected);
        }
        assert_eq!(safe(&"☕".repeat(200)).len(), 159);
    }

    #[test]
    fn a_taken_name_is_numbered_before_its_extension() {
        assert_eq!(free("sales.2025.csv.gz", |name| !name.contains('3')), "sales.2025 (3).csv.gz");
    }
}
