//! The real loop against a scripted server, asserting on what was sent.

mod endpoints;
mod follow_ups;
mod server;
mod steps;

use std::path::PathBuf;

use serde_json::Value;
use server::{Server, script};
use workings_guide::analysis::Message;
use workings_guide::{Action, Command, Data, Guide, Problem, SettingsAction, View};

use crate::support::{Outcome, User};

const SALES: &str =
    "id,shop,total,net\n1,North,120.5,100\n2,South,310.25,260\n3,North,47,40\n4,South,,\n5,East,99,80\n";

const HONEST: &str = r#"
import workings as w
sales = w.load()
sales = w.change("Removed sales with no total", sales, sales.dropna(subset=["total"]))
w.cleaned(sales)
w.chart("Sales by shop", sales.groupby("shop").total.sum(), type="bar", item=1)
w.answer(f"Sales came to {sales.total.sum():.2f}.")
"#;

/// An analysis of `SALES` in the window's engine, with a model connected in Settings.
struct Desk {
    user: User,
    server: Server,
    guide: Guide,
    dir: PathBuf,
}

impl Desk {
    fn new() -> Self {
        Self::with(SALES, false)
    }

    fn with(table: &str, second_opinion: bool) -> Self {
        let (user, server) = (User::new(), Server::start());
        let guide = Guide::at(user.path("home"), user.path("settings.json"));
        let action = SettingsAction::Connect { url: server.url(), key: None, model: "mock".into(), second_opinion };
        guide.send(Command::Settings { action }, &drop).unwrap();
        let view = guide.start(Data::Pasted { text: table.into() }, Default::default(), None, &drop).unwrap();
        Self { user, server, guide, dir: view.analysis }
    }

    /// With a plan of one line, which took one request.
    fn planned(self) -> Self {
        self.server.will([server::text("- Sales by shop | ranking")]);
        self.say("Which shop sells the most?");
        self.server.sent();
        self
    }

    fn with_card(self) -> Self {
        let desk = self.planned();
        desk.server.will([script(HONEST)]);
        desk.act(Action::Analyze).unwrap();
        desk.server.sent();
        desk
    }

    fn restart(&mut self) {
        self.guide = Guide::at(self.user.path("home"), self.user.path("settings.json"));
    }

    fn act(&self, action: Action) -> Result<View, Problem> {
        self.guide.act(&self.dir, action, &drop)
    }

    fn try_to_say(&self, text: &str) -> Result<View, Problem> {
        self.act(Action::Say { text: text.into() })
    }

    /// The reply.
    fn say(&self, text: &str) -> Message {
        self.try_to_say(text).unwrap().messages.pop().unwrap()
    }
}

/// Runs the CLI with the server connected by the environment.
fn run(user: &User, server: &Server, variables: &[(&str, &str)], arguments: &[&str]) -> Outcome {
    let mut command = user.command(arguments);
    command.env("WORKINGS_BASE_URL", server.url()).env("WORKINGS_MODEL", "mock").envs(variables.iter().copied());
    command.output().unwrap().into()
}

/// The text of a request's last message.
fn last(request: &Value) -> &str {
    request["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap()
}

#[track_caller]
fn assert_has(text: impl ToString, words: &str) {
    let text = text.to_string();
    assert!(text.contains(words), "“{words}” is not in: {text}");
}
