use std::fs;
use std::path::{Path, PathBuf};

use rust_xlsxwriter::Workbook;
use tempfile::TempDir;
use workings_guide::{Action, Command, Data, Event, Guide, Problem, ProblemCode, Reply, Step, TableCheck, View};

/// A guide with a home of its own.
pub struct Host {
    pub folder: TempDir,
    guide: Guide,
}

impl Host {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { guide: guide_in(folder.path()), folder }
    }

    pub fn restart(&mut self) {
        self.guide = guide_in(self.folder.path());
    }

    pub fn file(&self, name: &str, text: &str) -> Data {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        Data::Files { paths: vec![path] }
    }

    pub fn workbook(&self, sheets: &[(&str, &str)]) -> Data {
        let (mut workbook, path) = (Workbook::new(), self.folder.path().join("book.xlsx"));
        for (name, csv) in sheets {
            let sheet = workbook.add_worksheet().set_name(*name).unwrap();
            for (row, line) in (0..).zip(csv.lines()) {
                sheet.write_row(row, 0, line.split(',')).unwrap();
            }
        }
        workbook.save(&path).unwrap();
        Data::Files { paths: vec![path] }
    }

    pub fn send(&self, command: Command) -> Result<Reply, Problem> {
        self.guide.send(command, &drop)
    }

    /// Presses Stop at the first event that `is_the_moment`, which must end the command.
    pub fn stop_at(&self, command: Command, at: Option<&View>, is_the_moment: impl Fn(&Event) -> bool + Sync) {
        let stop = Command::Stop { analysis: at.map(|view| view.analysis.clone()) };
        let listener = |event| drop(is_the_moment(&event).then(|| self.send(stop.clone())));
        assert_eq!(self.guide.send(command, &listener).unwrap_err().code, ProblemCode::Stopped);
    }

    pub fn start(&self, data: Data) -> View {
        view(self.send(Command::Start { data }).unwrap())
    }

    pub fn try_act(&self, at: &View, action: Action) -> Result<View, Problem> {
        self.guide.act(&at.analysis, action, &drop)
    }

    pub fn act(&self, at: &View, action: Action) -> View {
        self.try_act(at, action).unwrap()
    }

    pub fn overview(&self, data: Data) -> View {
        self.act(&self.act(&self.start(data), Action::Overview), Action::Analyze)
    }

    pub fn listed(&self) -> Vec<PathBuf> {
        let Ok(Reply::Analyses(listed)) = self.send(Command::List) else { panic!("no list") };
        listed.into_iter().map(|summary| summary.analysis).collect()
    }
}

fn guide_in(folder: &Path) -> Guide {
    Guide::at(folder.join("Analyses"), folder.join("settings.json"))
}

pub fn view(reply: Reply) -> View {
    let Reply::View(view) = reply else { panic!("{reply:?}") };
    *view
}

pub fn asked(view: &View) -> &TableCheck {
    let Step::Check { check } = &view.step else { panic!("{:?}", view.step) };
    check
}

pub fn answer(check: &TableCheck, option: Option<&str>) -> Action {
    Action::Answer { table: check.table.clone(), id: check.check.id.clone(), option: option.map(Into::into) }
}

/// Twelve sales that come to €198, on the date that `date` gives for each of 1 to 12.
pub fn sales(date: impl Fn(usize) -> String) -> String {
    let line = |n: usize| format!("{},{},€{}.00\n", date(n), ["North", "South"][n % 2], 10 + n);
    (1..=12).map(line).fold("Date,Shop,Total\n".into(), |text, line| text + &line)
}

pub fn plain_dates(day: usize) -> String {
    format!("2025-03-{day:02}")
}

/// In March if the day comes first.
pub fn unsure_dates(day: usize) -> String {
    format!("{day:02}/03/2025")
}
