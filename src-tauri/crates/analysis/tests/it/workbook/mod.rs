//! The workbooks that these tests share, and how they look into one. They read with calamine, not with our own code.

mod carry;
mod edit;
mod write;

use std::fs::File;
use std::io::read_to_string;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, RecordBatch, StringArray};
use arrow_ipc::writer::FileWriter;
use calamine::{Data, Reader, Xlsx, open_workbook};
use ironcalc::base::UserModel;
use serde_json::json;
use tempfile::TempDir;
use workings_analysis::Dashboard;
use workings_analysis::workbook::{self, Edited, Editor, Results, WorkbookError};
use workings_reader::Column;
use workings_sandbox::Stop;

const BY_SHOP: &str = "Sales by shop";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn arrow(&self, columns: Vec<(&str, ArrayRef)>) -> PathBuf {
        let (path, batch) = (self.path("cleaned.arrow"), RecordBatch::try_from_iter(columns).unwrap());
        let mut writer = FileWriter::try_new(File::create(&path).unwrap(), &batch.schema()).unwrap();
        writer.write(&batch).unwrap();
        writer.finish().unwrap();
        path
    }

    /// A column named `total` is in euros.
    fn write(&self, name: &str, columns: Vec<(&str, ArrayRef)>, dashboard: &Dashboard) -> (PathBuf, Option<String>) {
        let look = [Column { name: "total".into(), currency: Some("EUR".into()), ..Column::default() }];
        let (cleaned, exports) = (self.arrow(columns), self.path("exports"));
        let results = Results { cleaned: &cleaned, columns: &look, dashboard, exports: &exports };
        (self.path(name), workbook::write(&self.path(name), &results, &Stop::default()).unwrap())
    }

    /// The workbook of a run over these sales, with a chart of the first three.
    fn sales(&self, name: &str, sales: &[(&str, f64)]) -> PathBuf {
        let shops = texts(&sales.iter().map(|sale| sale.0).collect::<Vec<_>>());
        let totals = Arc::new(Float64Array::from_iter_values(sales.iter().map(|sale| sale.1)));
        let series = json!([{"name": "Sales", "points": sales[..3]}]);
        let dashboard = charts(json!([{"title": "Quay sells most", "xLabel": "shop", "series": series}]));
        self.write(name, vec![("shop", shops), ("total", totals)], &dashboard).0
    }

    fn small(&self) -> PathBuf {
        self.sales("results.xlsx", &[("Quay", 30.5), ("Hill", 20.0), ("Mill", 10.0)])
    }

    /// Its data sheet is just too large to edit.
    fn large(&self, name: &str) -> PathBuf {
        self.sales(name, &(1..=125_000).map(|row| ("Quay", f64::from(row))).collect::<Vec<_>>())
    }
}

fn texts(values: &[&str]) -> ArrayRef {
    Arc::new(StringArray::from(values.to_vec()))
}

fn charts(charts: serde_json::Value) -> Dashboard {
    serde_json::from_value(json!({ "charts": charts })).unwrap()
}

fn open(path: &Path) -> Xlsx<std::io::BufReader<File>> {
    open_workbook(path).unwrap()
}

fn cell(path: &Path, sheet: &str, row: u32, column: u32) -> Data {
    open(path).worksheet_range(sheet).unwrap().get_value((row - 1, column - 1)).cloned().unwrap_or_default()
}

/// The text of every part whose name starts so.
pub fn parts(path: &Path, start: &str) -> String {
    let mut zip = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
    let names: Vec<_> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    let wanted = names.iter().filter(|name| name.starts_with(start));
    wanted.map(|name| read_to_string(zip.by_name(name).unwrap()).unwrap()).collect()
}

/// Does what the window's spreadsheet does.
struct Spreadsheet {
    editor: Editor,
    model: UserModel<'static>,
    history: Vec<Vec<u8>>,
}

impl Spreadsheet {
    fn open(path: &Path) -> Self {
        let editor = Editor::open(path, "en-GB").unwrap();
        Self { model: UserModel::from_bytes(&editor.model(), "en").unwrap(), editor, history: Vec::new() }
    }

    fn edited(&mut self, edit: impl FnOnce(&mut UserModel) -> Result<(), String>) -> Edited {
        edit(&mut self.model).unwrap();
        self.history.push(self.model.flush_send_queue());
        Edited { model: self.model.to_bytes(), history: self.history.clone() }
    }

    fn save(&mut self, edit: impl FnOnce(&mut UserModel) -> Result<(), String>) -> Result<(), WorkbookError> {
        let edited = self.edited(edit);
        self.editor.save(&edited)
    }
}

/// Adds what only Excel can: the sheet `Mine`, with a chart, a note, a link, a table and a formula on `Data`.
fn as_saved_by_excel(path: &Path) {
    use rust_xlsxwriter::{Chart, ChartType, DocProperties, Format, Note, Table, TableColumn, Workbook};
    let mut book = Workbook::new();
    book.set_properties(&DocProperties::new().set_custom_property("Workings sheet 1", "Data"));
    book.add_worksheet().set_name("Data").unwrap().write(1, 0, "Old shop").unwrap().write(1, 1, 1).unwrap();
    let mine = book.add_worksheet().set_name("Mine").unwrap();
    mine.write_with_format(0, 0, "Slanted", &Format::new().set_rotation(45).set_num_format("0.000")).unwrap();
    mine.write_formula(1, 0, "=SUM(Data!B:B)").unwrap().set_formula_result(1, 0, "1");
    mine.write_url(2, 0, "https://example.org/").unwrap().insert_note(3, 0, &Note::new("Ask the owner")).unwrap();
    mine.add_table(5, 0, 7, 0, &Table::new().set_columns(&[TableColumn::new().set_header("Target")])).unwrap();
    let mut chart = Chart::new(ChartType::Pie);
    chart.add_series().set_values("Mine!$A$7:$A$8");
    mine.insert_chart(0, 3, &chart).unwrap();
    book.save(path).unwrap();
}

#[track_caller]
fn assert_has_what_excel_added(path: &Path) {
    let all = parts(path, "xl/");
    for kept in ["<c:pieChart>", "Ask the owner", "https://example.org/", "textRotation=\"45\"", "name=\"Target\""] {
        assert!(all.contains(kept), "{kept} is lost");
    }
    assert_eq!(cell(path, "Mine", 1, 1), "Slanted");
}
