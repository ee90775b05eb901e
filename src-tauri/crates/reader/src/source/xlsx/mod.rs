//! An xlsx file. Its sheets are cut into pieces, which calamine parses on every core.

mod cells;
mod package;
mod parser;
mod rows;

use std::sync::Mutex;

use rayon::prelude::*;
use zip::ZipArchive;

use cells::Piece;
use package::{Package, SheetPart};
use parser::Parser;
use rows::{PIECE, Rows};

use super::sheets::{self, Chosen, Sheet};
use super::workbook::Bytes;
use super::{locked, nested};
use crate::Cause;
use crate::error::Halt;
use crate::grid::{Block, Grid};
use crate::stage::Stage;

/// How much of a sheet is read, at least, to tell whether it holds a table.
const FIRST_ROWS: usize = 500;

pub fn read(zip: ZipArchive<Bytes>, wanted: Option<&str>, stage: Stage) -> Result<Chosen, Halt> {
    let package = Package::open(zip)?;
    // Each parser holds all the workbook's text, so there are only as many as its rows are worth.
    let worth = package.sheets.iter().map(|sheet| sheet.size).sum::<u64>() / package.shared_size.max(PIECE as u64);
    let mut parsers: Vec<_> = (0..rayon::current_num_threads().min(worth.max(1) as usize)).map(|_| None).collect();

    let starts = package.sheets.iter().map(|sheet| {
        let grid = start(&package, sheet, &mut parsers[0])?;
        stage.report(0.0)?;
        Ok::<_, Halt>(Sheet { name: sheet.name.clone(), hidden: sheet.hidden, grid })
    });
    let mut chosen = sheets::choose(starts.collect::<Result<_, _>>()?, wanted)?;
    let count = chosen.sheets.len();
    for (index, sheet) in chosen.sheets.iter_mut().enumerate() {
        let part = package.sheets.iter().find(|part| part.name == sheet.name).ok_or(Cause::Empty)?;
        let stage = stage.step(index, count);
        let mut pieces = whole(&package, part, &mut parsers, package.recalculates, stage)?;
        // Where some formulas were worked out, a zero is a result like any other.
        if pieces.iter().any(|piece| piece.formulas.doubted_zero)
            && pieces.iter().any(|piece| piece.formulas.any_result)
        {
            pieces = whole(&package, part, &mut parsers, false, stage.between(1.0, 1.0))?;
        }
        sheet.grid = joined(pieces)?;
    }
    Ok(chosen)
}

fn start(package: &Package, sheet: &SheetPart, parser: &mut Option<Parser>) -> Result<Grid, Cause> {
    let (mut zip, mut blocks) = (package.zip.clone(), Vec::new());
    for xml in Rows::of(sheet, &mut zip, PIECE / 8)? {
        blocks.extend(cells::values(Parser::of(&xml?, package, parser)?)?);
        if blocks.iter().map(Block::rows).sum::<usize>() >= FIRST_ROWS {
            break;
        }
    }
    nested::unfold(Grid::new(blocks))
}

fn whole(
    package: &Package,
    sheet: &SheetPart,
    parsers: &mut [Option<Parser>],
    doubt_zeros: bool,
    stage: Stage,
) -> Result<Vec<Piece>, Halt> {
    let mut zip = package.zip.clone();
    let (rows, pieces) = (Mutex::new(Rows::of(sheet, &mut zip, PIECE)?.enumerate()), Mutex::new(Vec::new()));
    let next = || locked(&rows).next();
    parsers.par_iter_mut().try_for_each(|parser| {
        while let Some((index, xml)) = next() {
            stage.report((index * PIECE) as f32 / sheet.size as f32)?;
            let xml = xml?;
            let piece = cells::read(Parser::of(&xml, package, parser)?, &xml, &sheet.prefix, doubt_zeros)?;
            locked(&pieces).push((index, piece));
        }
        Ok::<_, Halt>(())
    })?;
    let mut pieces = std::mem::take(&mut *locked(&pieces));
    pieces.sort_by_key(|&(index, _)| index);
    Ok(pieces.into_iter().map(|(_, piece)| piece).collect())
}

fn joined(pieces: Vec<Piece>) -> Result<Grid, Cause> {
    let (blocks, merges): (Vec<_>, Vec<_>) = pieces.into_iter().map(|piece| (piece.blocks, piece.merges)).unzip();
    let mut grid = nested::unfold(Grid::new(blocks.into_iter().flatten().collect()))?;
    grid.merges = merges.concat();
    Ok(grid)
}
