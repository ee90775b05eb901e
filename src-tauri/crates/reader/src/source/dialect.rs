//! Which delimiter and quote a text uses: the one that gives rows of one width, made of tidy cells.

use std::collections::BTreeMap;

use super::split::{Dialect, whole_lines};
use crate::grid::trimmed;
use crate::notes::{Notes, bad_answer, id};
use crate::value::Token;
use crate::{Cause, limits};

/// Each delimiter with its name, and how readily it is believed.
const DELIMITERS: [(u8, &str, f64); 11] = [
    (b'\t', "tabs", 1.02),
    (b';', "semicolons", 1.01),
    (b',', "commas", 1.0),
    (b'|', "bars", 0.98),
    (0x1f, "unit separators", 0.98),
    (0x01, "control characters", 0.98),
    (b'^', "carets", RARE),
    (b'~', "tildes", RARE),
    (b'#', "hashes", RARE),
    (b':', "colons", 0.45),
    (b' ', "spaces", 0.5),
];
const RARE: f64 = 0.8;
const SAMPLE_BYTES: usize = 64 << 10;
const SAMPLE_ROWS: usize = 200;

pub fn describe(delimiter: u8) -> String {
    let known = DELIMITERS.iter().find(|known| known.0 == delimiter);
    known.map_or_else(|| format!("“{}”", char::from(delimiter)), |known| known.1.to_owned())
}

/// The dialect of a text that begins with `start`. `declared` is the delimiter on a `sep=` line.
pub fn choose(start: &str, declared: Option<u8>, notes: &mut Notes) -> Result<Dialect, Cause> {
    let start = after_long_comment(start);
    // A very wide table needs a longer sample to show a few rows.
    let few_lines = start.match_indices('\n').nth(4).map_or(start.len(), |(end, _)| end + 1);
    let cut = start.floor_char_boundary(SAMPLE_BYTES.max(few_lines));
    let sample = if cut == start.len() { start } else { &start[..whole_lines(&start[..cut])] };
    let likeliest =
        |delimiter| best(sample, variants(sample, delimiter)).map_or(Dialect::new(delimiter), |trial| trial.dialect);
    match notes.answer(id::DELIMITER).as_deref().map(answered).transpose()? {
        Some(Some(delimiter)) if !sample.contains(char::from(delimiter)) => {
            notes.contradict(id::DELIMITER, "the file does not have that character");
        }
        Some(delimiter) => return Ok(likeliest(delimiter)),
        None => {}
    }
    if declared.is_some() {
        return Ok(likeliest(declared));
    }
    let present = DELIMITERS.iter().map(|known| known.0).filter(|&delimiter| sample.contains(char::from(delimiter)));
    let found = best(sample, present.flat_map(|delimiter| variants(sample, Some(delimiter))).collect());
    let single = Trial::new(sample, Dialect::new(None));
    Ok(found.filter(|trial| !trial.cuts_values_of(&single)).map_or(single.dialect, |trial| trial.dialect))
}

/// So many lines of comment would be most of the sample.
fn after_long_comment(text: &str) -> &str {
    let comments = text.split_inclusive('\n').take_while(|line| line.starts_with('#'));
    let (count, length) = comments.fold((0, 0), |(count, length), line| (count + 1, length + line.len()));
    if count > 20 && length < text.len() { &text[length..] } else { text }
}

/// The dialect of lines that all have the same number of one common delimiter, which no sentence would explain.
pub fn of_regular_lines(sample: &str) -> Option<Dialect> {
    let trial = best(sample, b"\t;,".map(|delimiter| Dialect::new(Some(delimiter))).into())?;
    let regular = trial.agreeing == trial.lines.len() && trial.agreeing > 1 && trial.lines[0].typed == 0;
    (regular && !trial.spaced).then_some(trial.dialect)
}

fn answered(answer: &str) -> Result<Option<u8>, Cause> {
    match answer.as_bytes() {
        b"none" => Ok(None),
        b"tab" | b"\\t" => Ok(Some(b'\t')),
        b"space" => Ok(Some(b' ')),
        &[delimiter] if !b"\"\r\n".contains(&delimiter) => Ok(Some(delimiter)),
        _ => Err(bad_answer(id::DELIMITER, answer, "Give one character such as ; or one of tab, space and none.")),
    }
}

fn variants(sample: &str, delimiter: Option<u8>) -> Vec<Dialect> {
    let plain = Dialect::new(delimiter);
    let single_quotes = sample.matches('\'').count() >= 4 && delimiter != Some(b'\'');
    let others = [
        (sample.contains("\\\""), Dialect { backslash: true, ..plain }),
        (single_quotes, Dialect { quote: b'\'', ..plain }),
        (single_quotes && sample.contains("\\'"), Dialect { quote: b'\'', backslash: true, ..plain }),
        (delimiter == Some(b' ') && sample.contains("  "), Dialect { aligned: true, ..plain }),
    ];
    std::iter::once(plain).chain(others.into_iter().filter_map(|(likely, dialect)| likely.then_some(dialect))).collect()
}

/// Of equals, the first.
fn best(sample: &str, dialects: Vec<Dialect>) -> Option<Trial> {
    let mut best: Option<(f64, Trial)> = None;
    for dialect in dialects {
        // Tidiness cannot lift a score past the belief in its delimiter.
        if best.as_ref().is_some_and(|(score, _)| *score >= belief(dialect)) {
            continue;
        }
        let trial = Trial::new(sample, dialect);
        if trial.score() > best.as_ref().map_or(0.0, |(score, _)| *score) {
            best = Some((trial.score(), trial));
        }
    }
    best.map(|(_, trial)| trial)
}

fn belief(dialect: Dialect) -> f64 {
    DELIMITERS.iter().find(|known| Some(known.0) == dialect.delimiter).map_or(1.0, |known| known.2)
}

struct Line {
    width: usize,
    /// Whether its delimiters only trail after one cell.
    hollow: bool,
    /// How many cells are numbers, dates or times.
    typed: usize,
    /// The mean over its cells, from 0 to 1.
    tidiness: f64,
}

struct Trial {
    dialect: Dialect,
    lines: Vec<Line>,
    /// The commonest width above one, and how many lines have it.
    width: usize,
    agreeing: usize,
    /// Whether every delimiter has a space after it, as in a sentence.
    spaced: bool,
}

impl Trial {
    fn new(sample: &str, dialect: Dialect) -> Self {
        let mut lines = Vec::new();
        let split = dialect.split(sample, true, |fields| {
            let cells = fields.iter().map(|field| (trimmed(field.raw(sample)), field.is_quoted()));
            if lines.len() < SAMPLE_ROWS && (fields.len() > 1 || !trimmed(fields[0].raw(sample)).is_empty()) {
                let marks: Vec<_> = cells.take(100).map(|(cell, quoted)| judge(cell, quoted, dialect)).collect();
                lines.push(Line {
                    width: fields.len(),
                    hollow: fields.len() > 1 && fields[1..].iter().all(|field| trimmed(field.raw(sample)).is_empty()),
                    typed: marks.iter().filter(|(typed, _)| *typed).count(),
                    tidiness: marks.iter().map(|(_, tidiness)| tidiness).sum::<f64>() / marks.len() as f64,
                });
            }
            Ok(())
        });
        // Splitting the whole text will refuse it by the same limit.
        if matches!(split, Err(Cause::TooWide)) && belief(dialect) > RARE {
            lines.push(Line { width: limits::COLUMNS, hollow: false, typed: 0, tidiness: 1.0 });
        }
        let mut widths = BTreeMap::new();
        for line in lines.iter().filter(|line| line.width > 1 || dialect.delimiter.is_none()) {
            *widths.entry(line.width).or_insert(0) += 1;
        }
        let (width, agreeing) = widths.into_iter().max_by_key(|&(_, count)| count).unwrap_or_default();
        let delimiter = char::from(dialect.delimiter.unwrap_or(b'\n'));
        let spaced = sample.split(delimiter).skip(1).all(|after| after.starts_with([' ', '\n', '\r']));
        Self { dialect, lines, width, agreeing, spaced }
    }

    fn score(&self) -> f64 {
        let split: Vec<_> = self.lines.iter().filter(|line| line.width > 1 || self.width == 1).collect();
        let all = self.lines.len() as f64;
        // A rare delimiter is more likely part of the text, unless it is perfectly regular.
        let names_first = self.lines.first().is_some_and(|line| line.width + 1 >= self.width.clamp(3, 6));
        let has_values = self.lines.iter().filter(|line| line.typed > 1).count() as f64 >= 0.8 * all;
        let regular = (self.agreeing as f64 >= 0.9 * all || has_values && split.len() == self.lines.len())
            && self.agreeing > 1
            && names_first;
        if split.is_empty() || belief(self.dialect) <= RARE && !regular {
            return 0.0;
        }
        // Commas in sentences give lines of every width, and none in the header.
        let ragged = self.agreeing * 2 < split.len() && self.lines[0].width == 1;
        let weight = |line: &Line| match (line.width == self.width, line.hollow) {
            (true, false) => 1.0,
            (_, false) if ragged => 0.35,
            (_, false) => 0.6,
            (_, true) => 0.55,
        };
        let breadth = 1.0 - 0.25 / self.width as f64;
        // A first line that another delimiter would split is a header that this one fails on.
        let start =
            if self.lines[0].width == 1 && self.lines[0].tidiness < 0.8 && self.lines.len() < 6 { 0.7 } else { 1.0 };
        belief(self.dialect) * breadth * start * split.iter().map(|line| weight(line) * line.tidiness).sum::<f64>()
            / all
    }

    /// Whether the text is really the one column of `single`, whose values happen to hold this delimiter.
    fn cuts_values_of(&self, single: &Self) -> bool {
        let lines = single.lines.len();
        let typed = single.lines.iter().filter(|line| line.typed > 0).count();
        let split = self.lines.iter().filter(|line| line.width > 1).count();
        let named = self.lines.iter().any(|line| line.width > 1 && line.typed == 0);
        let has_values = self.lines.iter().filter(|line| line.width > 1 && line.typed > 0).count() * 2 >= split;
        let starts_whole = self.lines[0].width == 1 && single.lines.first().is_some_and(|line| line.typed == 0);
        let decimal_commas = self.agreeing < lines || starts_whole;
        let part_of_text = self.spaced && self.dialect.delimiter == Some(b',') || belief(self.dialect) <= RARE;
        match () {
            () if typed * 5 >= (lines.max(2) - 1) * 4 && !named => {
                decimal_commas || self.dialect.delimiter != Some(b',')
            }
            () if self.dialect.delimiter == Some(b' ') && !self.dialect.aligned && self.width < 4 && !has_values => {
                true
            }
            () => {
                !has_values && (split * 2 < lines && self.agreeing * self.width < lines || part_of_text && starts_whole)
            }
        }
    }
}

/// Whether a cell is a number, date or time, and how little it looks like the remains of a wrong split.
fn judge(cell: &str, quoted: bool, dialect: Dialect) -> (bool, f64) {
    if cell.is_empty() {
        return (false, 0.95);
    }
    let typed = matches!(Token::of(cell), Token::Number(_) | Token::Date(_) | Token::Clock(_));
    let wrapped = |mark| cell.len() > 1 && cell.starts_with(mark) && cell.ends_with(mark);
    let escape = if dialect.backslash { "\\\"" } else { "\"\"" };
    let unescaped = || cell.replace(escape, "").replace("\"\"", "").contains('"');
    let tidiness = match () {
        () if typed && !wrapped('\'') => 1.0,
        () if quoted && dialect.quote == b'"' && unescaped() => 0.4,
        () if quoted => 0.98,
        () if cell.matches('\'').count() >= 3 => 0.5,
        () if cell.contains('\t') || cell.starts_with('"') || cell.ends_with('"') => 0.3,
        () if cell.contains(';') || cell.contains('|') || wrapped('\'') => 0.55,
        () if cell.matches(['(', '[', '{']).count() != cell.matches([')', ']', '}']).count() => 0.6,
        () if cell.split(',').skip(1).any(|after| !after.starts_with(' ')) => 0.7,
        () => 0.9,
    };
    (typed, tidiness)
}
