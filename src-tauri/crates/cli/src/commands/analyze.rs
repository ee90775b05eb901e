use std::path::PathBuf;

use workings_guide::{Action, Data, Guide, Problem, View};

use crate::failure::Result;
use crate::flags::ReadingFlags;
use crate::{host, print, questions};

#[derive(clap::Args)]
pub struct Analyze {
    /// The data. Files with the same columns are stacked; others become further tables
    #[arg(value_name = "FILE", required_unless_present = "sample")]
    files: Vec<PathBuf>,
    /// Analyses a year of sales at an invented café
    #[arg(long, conflicts_with = "files")]
    sample: bool,
    /// What to find out
    #[arg(long, value_name = "TEXT")]
    ask: Option<String>,
    #[command(flatten)]
    reading: ReadingFlags,
    /// Takes the likelier answer to any open question
    #[arg(long)]
    guess: bool,
    /// The analysis's folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Prints the dashboard as JSON
    #[arg(long)]
    json: bool,
}

impl Analyze {
    pub fn run(self) -> Result {
        let guide = host::warmed();
        let data = if self.sample { Data::Sample } else { Data::Files { paths: self.files } };
        let view =
            host::with_progress(|listener| guide.start(data, self.reading.into(), self.into.as_deref(), listener))?;
        let dir = view.analysis.clone();
        // Until it has run, the folder holds only copies, and the same command must be able to make it again.
        let view = analyze(&guide, view, self.ask, self.guess).inspect_err(|_| guide.discard(&dir))?;
        host::conclude(&guide, &view, self.json)
    }
}

fn analyze(guide: &Guide, view: View, question: Option<String>, guess: bool) -> Result<View> {
    let dir = questions::settle(guide, view, guess)?.analysis;
    let planned = host::act(guide, &dir, question.map_or(Action::Overview, |text| Action::Say { text }))?;
    if planned.plan.is_none() {
        return Err(Problem::refused(planned.messages.last().map(print::message).unwrap_or_default()).into());
    }
    host::act(guide, &dir, Action::Analyze)
}
