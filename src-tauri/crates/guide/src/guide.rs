//! The engine's front door, where each command is sent on its way.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use workings_analysis::Analysis;
use workings_reader::{Look, Reading};
use workings_sandbox::{Sandbox, Stop};

use crate::reading::answers_a_check;
use crate::request::{Opened, Request, reading_progress};
use crate::settings::Settings;
use crate::workbook::Editors;
use crate::{Action, Command, Data, Event, Listener, Query, Reply, Result, View, WorkbookAction, locked};

/// One for the life of a host. Commands block, and may be sent from several threads at once.
pub struct Guide {
    pub(crate) sandbox: Sandbox,
    pub(crate) settings: Settings,
    pub(crate) home: PathBuf,
    pub(crate) opened: Mutex<HashMap<PathBuf, Arc<Opened>>>,
    /// Stops the analyses that are being started, whose folders the host does not know yet.
    starting: Mutex<Stop>,
    editors: Editors,
}

impl Default for Guide {
    fn default() -> Self {
        Self::new()
    }
}

impl Guide {
    pub fn new() -> Self {
        Self::with(workings_analysis::home(), Settings::usual())
    }

    /// Keeps its analyses in `home`, and its settings in the file `settings`. The environment connects no model to it.
    pub fn at(home: PathBuf, settings: PathBuf) -> Self {
        Self::with(home, Settings::at(settings))
    }

    fn with(home: PathBuf, settings: Settings) -> Self {
        Self {
            sandbox: Sandbox::new(),
            settings,
            home,
            opened: Mutex::default(),
            starting: Mutex::default(),
            editors: Editors::default(),
        }
    }

    /// Without, it connects no model, whatever the settings say.
    pub fn with_model(mut self, allowed: bool) -> Self {
        self.settings.is_off = !allowed;
        self
    }

    pub fn send(&self, command: Command, listener: Listener) -> Result<Reply> {
        match command {
            Command::Setup => self.setup(listener).map(|()| Reply::Done),
            Command::Settings { action } => self.settings.act(action).map(Reply::Settings),
            Command::List => Ok(Reply::Analyses(self.list())),
            Command::Transcripts => Ok(Reply::Transcripts(workings_analysis::transcripts(&self.home))),
            Command::Start { data } => self.start(data, Reading::default(), None, listener).map(Reply::from),
            Command::In { analysis, action } => self.and_warm(self.act(&analysis, action, listener).map(Reply::from)),
            Command::Finish { analysis } => self.and_warm(self.finish(&analysis).map(Reply::Notices)),
            // The analysis may have been renamed or removed since its workbook was opened.
            Command::Workbook { action: WorkbookAction::Close { editor }, .. } => {
                Ok(Reply::Workbook(self.editors.close(editor)))
            }
            Command::Workbook { analysis, action } => {
                let opened = self.open(&analysis)?;
                let request = Request::watching(self, &opened, listener);
                self.editors.act(request.analysis, action, &request.quietly()).map(Reply::Workbook)
            }
            Command::Query { analysis, query } => self.and_warm(self.query(&analysis, query, listener)),
            Command::Rename { analysis, name } => self.rename(&analysis, &name, listener).map(Reply::from),
            Command::Trash { analysis } => self.trash(&analysis, listener).map(|()| Reply::Done),
            Command::Stop { analysis } => {
                self.stop(analysis.as_deref());
                Ok(Reply::Done)
            }
        }
    }

    /// Prepares Python, and has an interpreter waiting for the first run.
    pub fn setup(&self, listener: Listener) -> Result<()> {
        self.prepare(&Stop::default(), listener)?;
        self.warm();
        Ok(())
    }

    /// Has an interpreter waiting, if Python is prepared.
    pub fn warm(&self) {
        crate::memory::make_room_for_python();
        self.sandbox.warm();
    }

    /// Reads the files whole and writes nothing.
    pub fn look(files: &[PathBuf], reading: &Reading, listener: Listener) -> Result<Look> {
        let stop = Stop::default();
        Ok(workings_reader::read(files, reading, &reading_progress(&stop, listener))?.look().clone())
    }

    /// A new analysis, in the folder `into` if one is given. `reading` is for its first table.
    pub fn start(&self, data: Data, reading: Reading, into: Option<&Path>, listener: Listener) -> Result<View> {
        let stop = locked(&self.starting).clone();
        let data = data.on_disk()?;
        data.glance(&reading, listener);
        let analysis = match into {
            Some(dir) => Analysis::create_at(dir)?,
            None => Analysis::create(&self.home, &data.name())?,
        };
        let opened = self.keep(analysis);
        let started = Request::begin(self, &opened, stop, listener).and_then(|request| {
            let asked = answers_a_check(&reading);
            request.add_tables(&data.files, reading)?;
            request.update(|state| state.asked = asked)?;
            request.end()
        });
        started.inspect_err(|_| self.discard(opened.analysis.dir()))
    }

    /// Takes one step, and gives the analysis as it then stands.
    pub fn act(&self, dir: &Path, action: Action, listener: Listener) -> Result<View> {
        let opened = self.open(dir)?;
        let watching = Request::watching(self, &opened, listener);
        match action {
            Action::Open => return watching.view(),
            Action::Suggest => return watching.suggest().and_then(|()| watching.view()),
            _ => {}
        }
        let request = Request::begin(self, &opened, Stop::default(), listener)?;
        request.take(action)?;
        request.end()
    }

    /// Changes nothing in the analysis, so it may go on beside other work.
    pub fn query(&self, dir: &Path, query: Query, listener: Listener) -> Result<Reply> {
        Request::watching(self, &*self.open(dir)?, listener).query(query)
    }

    /// Writes `results.xlsx`, which the card does not wait for. Gives what the user should be told of it.
    pub fn finish(&self, dir: &Path) -> Result<Vec<String>> {
        let opened = self.open(dir)?;
        let (request, _staying) = (Request::watching(self, &opened, &drop), locked(&opened.staying));
        opened.analysis.finish(&request.quietly())?;
        Ok(opened.analysis.take_notices())
    }

    /// For a host that stays: whatever used the waiting interpreter, another waits for the next run.
    fn and_warm<T>(&self, outcome: T) -> T {
        self.warm();
        outcome
    }

    pub(crate) fn prepare(&self, stop: &Stop, listener: Listener) -> Result<()> {
        let progress = |text: &str, fraction| listener(Event::Setup { text: text.into(), fraction });
        Ok(self.sandbox.prepare_until(stop, &progress)?)
    }

    fn stop(&self, dir: Option<&Path>) {
        match dir {
            Some(dir) => locked(&self.opened).get(dir).into_iter().for_each(|opened| opened.stop()),
            None => std::mem::take(&mut *locked(&self.starting)).stop(),
        }
    }
}
