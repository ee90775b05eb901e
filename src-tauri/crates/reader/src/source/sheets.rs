//! Which of a file's sheets to read.

use std::collections::BTreeSet;

use crate::error::Halt;
use crate::grid::Grid;
use crate::value::label::Label;
use crate::value::words::folded;
use crate::{ALL_SHEETS, Cause, layout};

pub struct Sheet {
    pub name: String,
    pub hidden: bool,
    pub grid: Grid,
}

impl Sheet {
    pub fn whole(name: String, grid: Grid) -> Self {
        Self { name, hidden: false, grid }
    }
}

#[derive(Default)]
pub struct Chosen {
    pub name: Option<String>,
    /// Those that hold data, likeliest first.
    pub offered: Vec<String>,
    /// One, or several to be stacked.
    pub sheets: Vec<Sheet>,
}

/// For files that are not workbooks, and have sheets only if they hold several tables.
pub fn choose_among_tables(sheets: Vec<Sheet>, wanted: Option<&str>) -> Result<Chosen, Halt> {
    match wanted {
        _ if sheets.len() != 1 => choose(sheets, wanted),
        Some(wanted) if wanted != sheets[0].name => {
            Err(Cause::NoSuchSheet { wanted: wanted.into(), sheets: Vec::new() }.into())
        }
        _ => Ok(Chosen { sheets, ..Chosen::default() }),
    }
}

pub fn choose(sheets: Vec<Sheet>, wanted: Option<&str>) -> Result<Chosen, Halt> {
    let (mut tables, mut refusal) = (Vec::new(), Cause::Empty);
    for sheet in &sheets {
        match layout::outline(&sheet.grid) {
            Ok(outline) => tables.push((sheet, outline)),
            Err(Cause::Empty) => {}
            Err(cause) => refusal = if matches!(refusal, Cause::Empty) { cause } else { Cause::NoTable },
        }
    }
    // A summary or a list of settings often comes before the data, and is far smaller.
    let largest = tables.iter().filter(|(sheet, _)| !sheet.hidden).map(|(_, outline)| outline.cells).max().unwrap_or(0);
    tables.sort_by_key(|(sheet, outline)| (sheet.hidden, !outline.has_values, outline.cells * 4 < largest));

    let columns = |outline: &layout::Outline| outline.names.iter().map(|name| folded(name)).collect::<BTreeSet<_>>();
    let first = tables.first().map(|(_, outline)| columns(outline)).filter(|names| !names.is_empty());
    // Stacked with the months that it adds up, a sheet would count everything twice. A template's rows are examples.
    const APART: [&str; 8] = ["summary", "ytd", "overview", "combined", "template", "example", "vorlage", "plantilla"];
    let adds_up = |name: &str| Label::of(name).is_some() || APART.contains(&&*folded(name));
    let shown = tables.iter().filter(|(sheet, _)| !sheet.hidden);
    let is_series = shown.clone().filter(|(_, outline)| Some(columns(outline)) == first).count() > 1;
    // A series of sheets may gain a column or two on the way.
    let extends = |names: BTreeSet<_>, first: &BTreeSet<_>| {
        names == *first || is_series && names.is_superset(first) && names.len() * 2 <= first.len() * 3
    };
    let matching = shown.filter(|(_, outline)| first.as_ref().is_some_and(|first| extends(columns(outline), first)));
    let only_totals = matching.clone().all(|(sheet, _)| adds_up(&sheet.name));
    let matching = matching.filter(|(sheet, _)| only_totals || !adds_up(&sheet.name));
    let matching: Vec<_> = matching.map(|(sheet, _)| sheet.name.clone()).collect();
    let stacks = matching.len() > 1 && sheets.iter().all(|sheet| sheet.name != ALL_SHEETS);
    let names = tables.iter().map(|(sheet, _)| sheet.name.clone());
    let offered: Vec<_> = stacks.then(|| ALL_SHEETS.to_owned()).into_iter().chain(names).collect();

    let name = match wanted {
        None => offered.first().ok_or(refusal)?.clone(),
        Some(wanted) => {
            let all = || offered.iter().chain(sheets.iter().map(|sheet| &sheet.name));
            let found =
                all().find(|name| *name == wanted).or_else(|| all().find(|name| folded(name) == folded(wanted)));
            found.ok_or_else(|| Cause::NoSuchSheet { wanted: wanted.into(), sheets: offered.clone() })?.clone()
        }
    };
    let is_chosen =
        |sheet: &Sheet| if stacks && name == ALL_SHEETS { matching.contains(&sheet.name) } else { sheet.name == name };
    Ok(Chosen { sheets: sheets.into_iter().filter(is_chosen).collect(), name: Some(name), offered })
}
