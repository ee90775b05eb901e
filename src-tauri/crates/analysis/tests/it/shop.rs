//! A small analysis that the tests share: a month of sales with one repeated row and one blank.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;
use workings_analysis::{Analysis, Dashboard, Error, NewData, Page, Plan, PlanItem, Revision, Run, Value};
use workings_reader::Reading;
use workings_sandbox::{Sandbox, Stop};

pub const JANUARY: &str = "id,date,shop,total
A1,2025-01-02,Quay,10
A2,2025-01-03,Hill,20
A2,2025-01-03,Hill,20
A3,2025-01-20,,30
A4,2025-01-21,Quay,40
";

pub const FEBRUARY: &str = "id,date,shop,total
B1,2025-02-02,Quay,50
B2,2025-02-13,Park,100
";

pub const ALL: Page = Page { offset: 0, limit: 100 };

pub const SCRIPT: &str = r#"import workings as w

sales = w.load()
sales = w.change("Removed repeats", sales, sales.drop_duplicates(), id="repeats")
sales = w.change("Labelled blank shops", sales, sales.fillna({"shop": "Unknown"}), id="blanks")
w.cleaned(sales)
w.kpi("Sales", sales.total.sum(), format="currency:EUR", rows=sales)
w.chart("Sales by shop", sales.groupby("shop").total.sum(), type="bar", rows=sales, item=1)
w.cannot(2, "The file has no cost column")
w.answer(f"Sales came to {sales.total.sum():,.0f}.", rows=sales)
"#;

pub fn run() -> Run<'static> {
    static SHARED: LazyLock<(Sandbox, Stop)> = LazyLock::new(Default::default);
    Run::new(&SHARED.0, &SHARED.1)
}

pub fn unheard(_: f32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub fn plan() -> Plan {
    let item = |text: &str| PlanItem { text: text.into(), ..PlanItem::default() };
    Plan { question: None, items: vec![item("Sales by shop"), item("Profit")] }
}

pub struct Shop {
    pub analysis: Analysis,
    pub scratch: TempDir,
}

impl Shop {
    /// With its data read, and no run yet.
    pub fn with(data: &str) -> Self {
        let scratch = TempDir::new().unwrap();
        let shop = Self { analysis: Analysis::create(scratch.path(), "Shop").unwrap(), scratch };
        shop.analysis.add_table(&[shop.file("january.csv", data)], Reading::default(), &unheard, |_| ()).unwrap();
        shop
    }

    pub fn analysed() -> Self {
        let shop = Self::with(JANUARY);
        shop.commit(SCRIPT).unwrap();
        shop
    }

    pub fn commit(&self, script: &str) -> Result<Dashboard, Error> {
        self.analysis.try_script(script, &run())?.commit(&plan())?;
        Ok(self.dashboard())
    }

    /// Runs the script as it stands.
    pub fn revise(&self, revision: Revision) -> Result<Dashboard, Error> {
        let inputs = self.analysis.revise(&revision, &unheard)?;
        inputs.try_script(&self.read("analysis/analysis.py"), &run())?.commit(&plan())?;
        Ok(self.dashboard())
    }

    pub fn switch(&self, id: &str, on: bool) -> Result<Dashboard, Error> {
        self.revise(Revision { switches: vec![(id.into(), on)], ..Revision::default() })
    }

    pub fn replace(&self, name: &str, data: &str) -> Result<Dashboard, Error> {
        self.revise(Revision { data: Some(NewData::Replace(vec![self.file(name, data)])), ..Revision::default() })
    }

    pub fn add(&self, name: &str, data: &str) -> Result<Dashboard, Error> {
        self.revise(Revision { data: Some(NewData::Add(vec![self.file(name, data)])), ..Revision::default() })
    }

    pub fn dashboard(&self) -> Dashboard {
        self.analysis.dashboard().unwrap().unwrap()
    }

    /// A file of the user's, outside the analysis.
    pub fn file(&self, name: &str, contents: &str) -> PathBuf {
        let path = self.scratch.path().join(name);
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.analysis.dir().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Opens it afresh, and gives what the user is told.
    pub fn reopen(&mut self) -> String {
        self.analysis = Analysis::open(self.analysis.dir()).unwrap();
        self.notices()
    }

    pub fn notices(&self) -> String {
        self.analysis.take_notices().join("\n")
    }

    /// Everything that a failed run must leave alone.
    pub fn results(&self) -> [String; 6] {
        ["analysis.json", "analysis/analysis.py", "dashboard.json", "plan.md", "report.md", "data/january.csv"]
            .map(|name| self.read(name))
    }
}

pub fn sales(dashboard: &Dashboard) -> f64 {
    match dashboard.kpis[0].value {
        Some(Value::Number(sales)) => sales,
        ref other => panic!("sales are {other:?}"),
    }
}

#[track_caller]
pub fn assert_says(text: impl ToString, words: &str) {
    let text = text.to_string();
    assert!(text.contains(words), "“{words}” is not in:\n{text}");
}
