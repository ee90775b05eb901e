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
    /// Changes the plan before it runs, such as "drop the second one"
    #[arg(long, value_name = "TEXT")]
    edit: Vec<String>,
    /// Uses the built-in analyst, even if a model is connected
    #[arg(long)]
    builtin: bool,
    /// The analysis's folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Prints the dashboard as JSON
    #[arg(long)]
    json: bool,
}

impl Analyze {
    pub fn run(self) -> Result {
        let guide = host::warmed().with_model(!self.builtin);
        let data = if self.sample { Data::Sample } else { Data::Files { paths: self.files } };
        let view =
            host::with_progress(|listener| guide.start(data, self.reading.into(), self.into.as_deref(), listener))?;
        let dir = view.analysis.clone();
        // Until it has run, the folder holds only copies, and the same command must be able to make it again.
        let view = analyze(&guide, view, self.ask, self.edit, self.guess).inspect_err(|_| guide.discard(&dir))?;
        host::conclude(&guide, &view, self.json)
    }
}

fn analyze(guide: &Guide, view: View, question: Option<String>, edits: Vec<String>, guess: bool) -> Result<View> {
    let dir = questions::settle(guide, view, guess)?.analysis;
    let say = |text| Action::Say { text };
    let mut plan = None;
    for action in [question.map_or(Action::Overview, say)].into_iter().chain(edits.into_iter().map(say)) {
        let view = host::act(guide, &dir, action)?;
        let said = view.messages.last().map(print::message).unwrap_or_default();
        // A request that left the plan as it was has not been understood, and no other is answered in its place.
        if view.plan == plan {
            return Err(Problem::refused(said).into());
        }
        print::aside(&said);
        plan = view.plan;
    }
    host::act(guide, &dir, Action::Analyze)
}
