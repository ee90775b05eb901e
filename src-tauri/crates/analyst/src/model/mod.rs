//! The analyst that is any OpenAI-compatible model. Nothing it says is taken on trust: its scripts are audited, and the
//! numbers in its replies are traced.

mod agent;
mod budget;
mod calls;
mod conversation;
mod drafts;
mod endpoint;
mod error;
mod history;
mod notebook;
mod planning;
mod profile;
mod prompts;
mod sessions;
mod sheets;
mod trace;

use std::sync::Mutex;
use std::time::Duration;

use agent::Agent;
use conversation::Conversation;
use endpoint::Endpoint;
pub use endpoint::{Address, Connection};
pub use error::ModelError;
use history::History;
use sessions::{Idle, Recipe};
use workings_analysis::{Message, NamedTable, Plan, Session};
use workings_sandbox::{SandboxError, Stop};

use crate::{Analyst, Desk, Draft, Error, Impression, Progress};

const IDLE_TIME: Duration = Duration::from_secs(300);

/// Kept for as long as its connection stands, since it learns what the endpoint will take.
pub struct Model {
    endpoint: Endpoint,
    idle: Mutex<Option<Idle>>,
}

impl Model {
    pub fn new(connection: Connection) -> Result<Self, ModelError> {
        Ok(Self { endpoint: Endpoint::new(connection)?, idle: Mutex::default() })
    }

    pub fn connection(&self) -> &Connection {
        &self.endpoint.connection
    }

    /// The names of the endpoint's models.
    pub fn list(&self) -> Result<Vec<String>, ModelError> {
        self.endpoint.models()
    }

    /// Asks as the real work would, but with none of the user's data.
    pub fn test(&self) -> Result<(), Error> {
        let stop = Stop::default();
        let mut conversation = Conversation::new(&self.endpoint, &stop, &drop, prompts::reminder("test", ())?);
        conversation.tools = prompts::tools(&[calls::RUN_PYTHON]);
        conversation.say("Ready?");
        conversation.reply().map(drop)
    }

    fn converse<'a>(&'a self, desk: &'a Desk, system: &str, request: &str) -> Result<Conversation<'a>, Error> {
        let system = prompts::system(system, desk, request)?;
        let mut conversation = Conversation::new(&self.endpoint, desk.stop, desk.progress, system);
        conversation.history = History::of(&desk.analysis.messages(desk.chat)?);
        Ok(conversation)
    }

    fn rest(&self, recipe: Recipe, session: Session) {
        if let Ok(mut idle) = self.idle.lock() {
            *idle = Some(Idle::keep(recipe, session, IDLE_TIME));
        }
    }

    fn wake(&self, recipe: &Recipe) -> Option<Session> {
        self.idle.lock().ok()?.take()?.take(recipe)
    }
}

impl Analyst for Model {
    fn impression(&self, desk: &Desk) -> Result<Impression, Error> {
        self.first_impression(desk)
    }

    fn plan(&self, desk: &Desk, question: Option<&str>) -> Result<Draft, Error> {
        (desk.progress)(Progress::Text("Drafting a plan".into()));
        self.draft(desk, None, question)
    }

    fn edit_plan(&self, desk: &Desk, plan: &Plan, request: &str) -> Result<Draft, Error> {
        (desk.progress)(Progress::Text("Changing the plan".into()));
        self.draft(desk, Some(plan), Some(request))
    }

    fn refit_plan(&self, desk: &Desk, plan: &Plan, earlier: &[NamedTable]) -> Result<Draft, Error> {
        let mut request = "The data has been read anew. Change only the lines that no longer fit it.".to_owned();
        for (now, earlier) in desk.analysis.tables()?.iter().zip(earlier) {
            request
                .extend(now.renamed_since(earlier).iter().map(|(was, is)| format!(" {was:?} is now called {is:?}.")));
        }
        self.edit_plan(desk, plan, &request)
    }

    fn analyze(&self, desk: &Desk, plan: &Plan) -> Result<Message, Error> {
        Agent::analyze(self, desk, plan)
    }

    fn follow_up(&self, desk: &Desk, request: &str) -> Result<Message, Error> {
        Agent::follow_up(self, desk, request)
    }
}

/// Whether the fault lies in the model's code, so that it can mend it. Any other ends the request.
fn is_for_the_model(error: &workings_analysis::Error) -> bool {
    use SandboxError::{Crashed, Garbled, MemoryLimit, OutputLimit, ScratchLimit, TimeLimit};
    use workings_analysis::Error::{Rejected, Sandbox, Script};
    matches!(
        error,
        Script(_)
            | Rejected(_)
            | Sandbox(TimeLimit(_) | MemoryLimit(_) | ScratchLimit(_) | OutputLimit(_) | Crashed { .. } | Garbled(_))
    )
}
