//! Open questions: asked in a terminal, and elsewhere printed with the flags that answer them.

use std::io::{IsTerminal, stderr, stdin};

use workings_guide::reader::Check;
use workings_guide::{Action, Guide, Step, View};

use crate::failure::{Failure, Result};
use crate::{host, print};

pub struct Question {
    text: String,
    options: Vec<Choice>,
    guess: usize,
}

struct Choice {
    id: String,
    label: String,
    flag: String,
}

impl Question {
    pub fn sheet(sheets: &[String]) -> Self {
        let choice = |sheet: &String| {
            let flag = format!("--sheet {}", shell_word(sheet));
            Choice { id: sheet.clone(), label: sheet.clone(), flag }
        };
        Self {
            text: "Several sheets hold data. Which one?".into(),
            options: sheets.iter().map(choice).collect(),
            guess: 0,
        }
    }

    pub fn check(check: &Check) -> Self {
        let options = check.options.iter().map(|option| {
            let flag = format!("--answer {}", shell_word(&format!("{}={}", check.id, option.id)));
            Choice { id: option.id.clone(), label: option.label.clone(), flag }
        });
        let guess = check.options.iter().position(|option| option.id == check.guess).unwrap_or_default();
        Self { text: check.question.clone(), options: options.collect(), guess }
    }

    /// The question, and a line for each answer with its flag.
    pub fn with_flags(&self) -> String {
        let lines = self.options.iter().enumerate().map(|(number, choice)| {
            let mark = if number == self.guess { "(the guess)" } else { "" };
            vec![choice.flag.clone(), choice.label.clone(), mark.into()]
        });
        format!("{}\n{}", self.text, print::columns(lines))
    }

    /// The id of the chosen option; none leaves it to the guess.
    pub fn ask(&self, guess: bool) -> Result<Option<String>> {
        if guess {
            return Ok(None);
        }
        if !has_terminal() {
            return Err(Failure::Open(format!("{}\nAdd one of these flags, or --guess.", self.with_flags())));
        }
        let lines = (1..).zip(&self.options).map(|(number, choice)| vec![format!("{number}."), choice.label.clone()]);
        print::aside(&format!("{}\n{}", self.text, print::columns(lines)));
        loop {
            let typed = prompt("Type a number, or press Enter and I will choose:");
            let chosen = typed.parse().ok().and_then(|number: usize| self.options.get(number.checked_sub(1)?));
            if chosen.is_some() || typed.is_empty() {
                return Ok(chosen.map(|choice| choice.id.clone()));
            }
        }
    }
}

/// Answers what is open, until the analysis is ready for its question.
pub fn settle(guide: &Guide, mut view: View, guess: bool) -> Result<View> {
    loop {
        let action = match &view.step {
            Step::Sheet { table, sheets } => {
                let sheet = Question::sheet(sheets).ask(guess)?.unwrap_or_else(|| sheets[0].clone());
                Action::ChooseSheet { table: table.clone(), sheet }
            }
            Step::Check { check } => {
                let option = Question::check(&check.check).ask(guess)?;
                Action::Answer { table: check.table.clone(), id: check.check.id.clone(), option }
            }
            _ => return Ok(view),
        };
        view = host::act(guide, &view.analysis, action)?;
    }
}

pub fn agrees(question: &str) -> bool {
    has_terminal() && prompt(&format!("{question} Allow it? [y/N]")).eq_ignore_ascii_case("y")
}

fn has_terminal() -> bool {
    stdin().is_terminal() && stderr().is_terminal()
}

fn prompt(text: &str) -> String {
    eprint!("{} ", print::plain(text));
    stdin().lines().next().and_then(|line| line.ok()).unwrap_or_default().trim().into()
}

/// Quoted so that it can be pasted into a shell, whatever the file called its columns.
fn shell_word(text: &str) -> String {
    let is_safe = text.chars().all(|letter| letter.is_alphanumeric() || "-_=:.".contains(letter));
    if is_safe { text.into() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
