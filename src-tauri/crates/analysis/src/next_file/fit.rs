//! Whether a new file has the columns that the script was written for.

use similar::TextDiff;
use workings_reader::{Column, Kind};

use crate::error::{Refusal, Result};
use crate::folder::manifest::TableRecord;
use crate::folder::shape::contents;
use crate::text::format::list;

/// Any two names share a few letters.
const ALIKE: f32 = 0.5;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Misfit {
    #[error("The column “{0}” is missing.")]
    Missing(String),
    #[error("The column “{was}” is missing, and “{now}” is new.")]
    Renamed { was: String, now: String },
    #[error("The column “{column}” held {was}, and now holds {now}.")]
    Retyped { column: String, was: String, now: String },
}

pub fn misfits(earlier: &TableRecord, next: &TableRecord) -> Vec<Misfit> {
    let mut newcomers: Vec<_> = next.read.columns.iter().filter(|it| earlier.read.column(&it.name).is_none()).collect();
    let is_meant =
        |id: String| next.reading.answers.get(&id).is_some_and(|it| earlier.reading.answers.get(&id) != Some(it));
    // In a file of another sort, a column of the same kind is no successor unless its name is alike.
    let kinds = |record: &TableRecord| record.read.columns.iter().map(|it| it.kind).collect::<Vec<_>>();
    let found = next.read.columns.len() - newcomers.len();
    let is_related = found * 2 >= earlier.read.columns.len() || kinds(earlier) == kinds(next);
    let misfit = |was: &Column| match next.read.column(&was.name) {
        Some(_) if is_meant(format!("kind:{}", was.name)) || is_meant(format!("currency:{}", was.name)) => None,
        Some(now) => retyped(was, now),
        None => Some(match successor(was, &newcomers, is_related) {
            Some(found) => Misfit::Renamed { was: was.name.clone(), now: newcomers.remove(found).name.clone() },
            None => Misfit::Missing(was.name.clone()),
        }),
    };
    earlier.read.columns.iter().filter_map(misfit).collect()
}

/// The newcomer of the same kind whose name is most alike, and of those the first.
fn successor(was: &Column, newcomers: &[&Column], is_related: bool) -> Option<usize> {
    let likeness = |now: &Column| {
        let ratio = TextDiff::from_chars(was.name.to_lowercase(), now.name.to_lowercase()).ratio();
        if ratio > ALIKE { ratio } else { 0.0 }
    };
    let of_its_kind = newcomers
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, now)| now.kind == was.kind && (is_related || likeness(now) > 0.0));
    of_its_kind.max_by(|a, b| likeness(a.1).total_cmp(&likeness(b.1))).map(|(found, _)| found)
}

fn retyped(was: &Column, now: &Column) -> Option<Misfit> {
    let (before, after) = match (was.kind, now.kind, &was.currency, &now.currency) {
        // A column of remarks is often blank for a whole month, and a script sees it as text either way.
        (Kind::Empty, ..) | (Kind::Text, Kind::Empty, ..) => return None,
        (_, _, Some(was), Some(now)) => (format!("amounts in {was}"), format!("amounts in {now}")),
        _ => (contents(was).into(), contents(now).into()),
    };
    (before != after).then(|| Misfit::Retyped { column: was.name.clone(), was: before, now: after })
}

pub fn require(misfits: &[Misfit], next: &TableRecord) -> Result<()> {
    if misfits.is_empty() {
        return Ok(());
    }
    let renamed = misfits.iter().filter_map(|misfit| match misfit {
        Misfit::Renamed { was, now } => Some((now.clone(), was.clone())),
        _ => None,
    });
    let missing = misfits.iter().filter_map(|it| if let Misfit::Missing(name) = it { Some(name) } else { None });
    let said = if missing.clone().count() > 2 {
        format!("The columns {} are missing. It may belong in an analysis of its own.", list(missing))
    } else {
        misfits.iter().map(Misfit::to_string).collect::<Vec<_>>().join(" ")
    };
    Err(Refusal::DoesNotFit { file: next.file_names(), misfits: said, renamed: renamed.collect() }.into())
}
