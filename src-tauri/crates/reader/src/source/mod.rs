//! Any file as cells.

mod aligned;
mod batch;
mod delimited;
mod dialect;
mod drawn;
mod finder;
mod format;
mod html;
mod input;
mod json;
mod nested;
mod parquet;
mod pieces;
mod quoted;
mod records;
mod sheet_cell;
mod sheets;
mod split;
mod workbook;
mod xlsx;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub use dialect::describe;
use format::{Format, format};
use input::{Input, Text};
use sheets::{Chosen, Sheet};

use crate::error::Halt;
use crate::notes::{Notes, bad_answer, id};
use crate::stage::Stage;
use crate::wording::{counted, file_name};
use crate::{Cause, SetAside};

/// How much of a file a glance reads.
const START: u64 = 256 << 10;

#[derive(Default)]
pub struct Source {
    pub chosen: Chosen,
    pub delimiter: Option<u8>,
    pub encoding: Option<&'static Encoding>,
    /// The share of the file that was read, where that was only its start.
    pub share: Option<f64>,
}

pub fn read(path: &Path, sheet: Option<&str>, notes: &mut Notes, stage: Stage) -> Result<Source, Halt> {
    let (format, start) = format(path)?;
    let bytes = || Input::open(path)?.read_all();
    let chosen = match format {
        Format::Text => return read_text(path, &start, sheet, false, notes, stage),
        Format::Zip => unless_damaged(|| workbook::read_zip(&bytes()?, sheet, stage))?,
        Format::Parquet => unless_damaged(|| {
            sheets::choose_among_tables(vec![Sheet::whole(String::new(), parquet::read(bytes()?, stage)?)], sheet)
        })?,
        Format::Xls => unless_damaged(|| workbook::read_xls(&bytes()?, sheet))?,
    };
    Ok(Source { chosen, ..Source::default() })
}

/// The start of a big delimited text. None for any other file.
pub fn glance(path: &Path, notes: &mut Notes, stage: Stage) -> Result<Option<Source>, Halt> {
    match format(path)? {
        (Format::Text, start) if path.metadata()?.len() > START => {
            Ok(Some(read_text(path, &start, None, true, notes, stage)?).filter(|source| source.share.is_some()))
        }
        _ => Ok(None),
    }
}

/// Libraries that parse binary formats can panic on a damaged file.
fn unless_damaged(read: impl FnOnce() -> Result<Chosen, Halt>) -> Result<Chosen, Halt> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(Cause::damaged("its parts do not fit together").into()))
}

/// By its byte-order mark; else as UTF-8 if it all is; else as the user says or chardetng guesses.
fn read_text(
    path: &Path,
    start: &[u8],
    sheet: Option<&str>,
    start_only: bool,
    notes: &mut Notes,
    stage: Stage,
) -> Result<Source, Halt> {
    let named = |label: String| {
        let unknown = || bad_answer(id::ENCODING, &label, "Give a name such as utf-8, windows-1252 or shift_jis.");
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)
    };
    let answer = notes.answer(id::ENCODING).map(named).transpose()?;
    let marked = Encoding::for_bom(start).map(|(encoding, _)| encoding);
    // UTF-16 that holds only ASCII would pass for UTF-8.
    let known = marked.or(answer.filter(|&encoding| [UTF_16LE, UTF_16BE].contains(&encoding) && start.contains(&0)));
    let mut text = Text::open(path, known.unwrap_or(UTF_8), known.is_none())?;
    let source = match read_decoded(path, &mut text, sheet, start_only, notes, stage) {
        Err(Halt::NotUtf8) => {
            let limit = if start_only { START } else { u64::MAX };
            text = Text::open(path, answer.map_or_else(|| input::legacy_encoding(path, limit), Ok)?, false)?;
            read_decoded(path, &mut text, sheet, start_only, notes, stage)?
        }
        read => read?,
    };
    if answer.is_some_and(|answer| answer != text.encoding()) && !text.is_ascii {
        notes.contradict(id::ENCODING, &format!("the file is in {}", text.encoding().name()));
    }
    if text.faults > 0 {
        let step =
            format!("Put � for {} that {} does not have", counted(text.faults, "character"), text.encoding().name());
        notes.changes.push(SetAside { id: "characters".into(), step, rows: text.faults, ..SetAside::default() });
    }
    Ok(Source { encoding: Some(text.encoding()), ..source })
}

fn read_decoded(
    path: &Path,
    text: &mut Text,
    sheet: Option<&str>,
    start_only: bool,
    notes: &mut Notes,
    stage: Stage,
) -> Result<Source, Halt> {
    let mut start = String::new();
    text.read_some(&mut start, START)?;
    let controls = start.trim_end_matches('\0').bytes().filter(|byte| matches!(byte, 0 | 2..=8 | 14..=25)).count();
    if controls * 50 > start.len() {
        return Err(Cause::Binary.into());
    }
    drawn::remove_fence(&mut start);
    let name = file_name(path).to_lowercase();
    let is_named = |ends: &[&str]| ends.iter().any(|end| name.trim_end_matches(".gz").ends_with(end));
    let named_lines = is_named(&[".jsonl", ".ndjson"]);
    let named_json = (named_lines || is_named(&[".json"])) && start.trim_start().starts_with(['[', '{', '/', '#']);
    let (is_json, is_markup) = (named_json || json::is_json(&start), html::is_markup(&start));
    let may_be_drawn = text.ended && notes.answer(id::DELIMITER).is_none_or(|answer| answer == "|");
    let only = |grid| vec![Sheet::whole(String::new(), grid)];
    let mut source = Source::default();
    let sheets = match () {
        () if (is_json || is_markup) && start_only => return Ok(source),
        () if is_json && json::is_lines(&start, named_lines) => only(records::read_lines(start, text, stage)?),
        () if is_json || is_markup => {
            text.read_rest(&mut start)?;
            if is_json { json::read(&start, stage)? } else { html::read(&start)? }
        }
        () if may_be_drawn && drawn::is_drawn(&start) => {
            source.delimiter = Some(b'|');
            only(drawn::read(&start)?)
        }
        () => {
            let lined_up =
                if text.ended && notes.answer(id::DELIMITER).is_none() { aligned::read(&start)? } else { None };
            let split = delimited::read(start, text, start_only, notes, stage)?;
            let lined_up = lined_up.filter(|_| matches!(split.delimiter, None | Some(b' ')));
            source.delimiter = if lined_up.is_some() { Some(b' ') } else { split.delimiter };
            let grid = lined_up.unwrap_or(split);
            source.share = (!text.ended).then(|| text.input.fraction_read());
            only(if notes.answer(id::DELIMITER).is_some() { grid } else { nested::unfold(grid)? })
        }
    };
    Ok(Source { chosen: sheets::choose_among_tables(sheets, sheet)?, ..source })
}

/// A panic in another thread reaches the caller by itself.
fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
