//! What a read has to tell the user, and what the user has already told it.

use std::collections::BTreeMap;

use crate::value::currency;
use crate::{Cause, Check, CheckOption, Contradicted, SetAside};

/// The ids of checks and corrections. Those that end in a colon take a column's name.
pub mod id {
    pub const DATE_ORDER: &str = "date-order";
    pub const DECIMAL_MARK: &str = "decimal-mark";
    pub const TOTAL_ROWS: &str = "total-rows";
    pub const TOTAL_SHEETS: &str = "total-sheets";
    pub const FILL_DOWN: &str = "fill-down";
    pub const PLACEHOLDERS: &str = "placeholders:";
    pub const SECOND_TABLE: &str = "second-table";
    pub const SIDE_BY_SIDE: &str = "side-by-side";
    pub const SWAPPED: &str = "swapped:";
    pub const CURRENCIES: &str = "currencies:";
    pub const OFFSETS: &str = "offsets:";
    pub const DURATION: &str = "duration:";
    pub const HEADER: &str = "header";
    pub const DELIMITER: &str = "delimiter";
    pub const ENCODING: &str = "encoding";
    pub const NAME: &str = "name:";
    pub const KIND: &str = "kind:";
    pub const CURRENCY: &str = "currency:";
}

/// Every id with its options, if they are fixed. Checks stand in the order of the harm that a wrong guess does.
const IDS: &[(&str, &[&str])] = &[
    (id::SIDE_BY_SIDE, &[]),
    (id::DECIMAL_MARK, &["point", "comma"]),
    (id::TOTAL_SHEETS, &["aside", "keep"]),
    (id::TOTAL_ROWS, &["aside", "keep"]),
    (id::CURRENCIES, &[]),
    (id::SECOND_TABLE, &["aside", "keep"]),
    (id::PLACEHOLDERS, &["blank", "keep"]),
    (id::FILL_DOWN, &["fill", "keep"]),
    (id::DATE_ORDER, &["dmy", "mdy", "ymd"]),
    (id::SWAPPED, &["undo", "keep"]),
    (id::DURATION, &["hours", "minutes"]),
    (id::OFFSETS, &["local", "utc"]),
    (id::HEADER, &[]),
    (id::DELIMITER, &[]),
    (id::ENCODING, &[]),
    (id::NAME, &[]),
    (id::KIND, &["number", "date", "text", "boolean"]),
    (id::CURRENCY, &[]),
];

fn rank(id: &str) -> Option<usize> {
    IDS.iter().position(|&(known, _)| id == known || known.ends_with(':') && id.starts_with(known))
}

/// Whether an answer corrects the reading, rather than settling a check.
pub fn is_correction(answer: &str) -> bool {
    rank(answer) >= rank(id::HEADER)
}

pub fn bad_answer(id: &str, option: &str, expected: impl Into<String>) -> Cause {
    Cause::Answer { id: id.into(), option: option.into(), expected: expected.into() }
}

#[derive(Default)]
pub struct Notes {
    answers: BTreeMap<String, String>,
    pub changes: Vec<SetAside>,
    pub checks: Vec<Check>,
    pub settled: Vec<Check>,
    pub contradicted: Vec<Contradicted>,
}

impl Notes {
    pub fn new(answers: &BTreeMap<String, String>) -> Result<Self, Cause> {
        let mut answers = answers.clone();
        // These settle what a column means, which is the analyst's concern.
        answers.retain(|id, _| !id.starts_with("meaning"));
        for (id, option) in &answers {
            let Some((_, options)) = rank(id).map(|rank| IDS[rank]) else {
                let known: Vec<_> = IDS.iter().map(|(id, _)| id.replace(':', ":COLUMN")).collect();
                return Err(bad_answer(id, option, format!("Answers can be given to {}.", known.join(", "))));
            };
            let is_code = option.len() == 3 && option.bytes().all(|byte| byte.is_ascii_alphabetic());
            if id.starts_with(id::CURRENCY) && !is_code && option != "none" && currency::named(option).is_none() {
                return Err(bad_answer(id, option, "Give a code such as EUR, a sign such as £, or none."));
            }
            if !options.is_empty() && !options.contains(&option.as_str()) {
                return Err(bad_answer(id, option, format!("Choose from {}.", options.join(", "))));
            }
        }
        Ok(Self { answers, ..Self::default() })
    }

    /// The same answers, for work whose remarks may be thrown away.
    pub fn draft(&self) -> Self {
        Self { answers: self.answers.clone(), ..Self::default() }
    }

    pub fn answer(&self, id: &str) -> Option<String> {
        self.answers.get(id).cloned()
    }

    /// For an answer that has done its work.
    pub fn forget(&mut self, id: &str) {
        self.answers.remove(id);
    }

    pub fn answers(&self) -> &BTreeMap<String, String> {
        &self.answers
    }

    /// The user's answer, or else the guess, and the check is left open.
    pub fn ask(&mut self, check: Check) -> String {
        if self.answer_to(&check).is_some() {
            return self.settle(check);
        }
        let guess = check.guess.clone();
        if self.checks.iter().all(|open| open.id != check.id) {
            self.checks.push(check);
            self.checks.sort_by_key(|open| rank(&open.id));
        }
        guess
    }

    /// The user's answer, or else a guess that is sure enough not to be asked.
    pub fn settle(&mut self, check: Check) -> String {
        let guess = self.answer_to(&check).unwrap_or(check.guess.clone());
        if self.settled.iter().all(|settled| settled.id != check.id) {
            self.settled.push(Check { guess: guess.clone(), ..check });
        }
        guess
    }

    fn answer_to(&mut self, check: &Check) -> Option<String> {
        let answer = self.answer(&check.id)?;
        let offered = check.options.iter().any(|option| option.id == answer);
        if !offered {
            self.contradict(&check.id, "it does not fit the values in this file");
        }
        offered.then_some(answer)
    }

    /// Records that the answer to `id` was not used.
    pub fn contradict(&mut self, id: &str, because: &str) {
        if let Some(option) = self.answer(id)
            && self.contradicted.iter().all(|earlier| earlier.id != id)
        {
            let reason = format!("The answer {id}={option} was not used, because {because}.");
            self.contradicted.push(Contradicted { id: id.to_owned(), reason });
        }
    }
}

impl Check {
    pub fn new<'a>(
        id: impl Into<String>,
        question: String,
        options: impl IntoIterator<Item = (&'a str, String)>,
        guess: &str,
    ) -> Self {
        let options = options.into_iter().map(|(id, label)| CheckOption { id: id.to_owned(), label }).collect();
        Self { id: id.into(), question, options, guess: guess.to_owned() }
    }
}

impl SetAside {
    /// About rows that are still in the table.
    pub(crate) fn remark(id: impl Into<String>, step: String, rows: usize) -> Self {
        Self { id: id.into(), step, rows, written: Vec::new(), kept: true }
    }

    /// As an entry about one of several files or sheets.
    pub(crate) fn within(mut self, source: &str) -> Self {
        self.written.iter_mut().for_each(|row| row.source = Some(source.to_owned()));
        Self { id: format!("{}:{source}", self.id), step: format!("{} ({source})", self.step), ..self }
    }
}
