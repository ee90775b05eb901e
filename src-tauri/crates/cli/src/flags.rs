//! Flags that several commands share.

use workings_guide::reader::Reading;

#[derive(clap::Args)]
pub struct ReadingFlags {
    /// The sheet to read, or "All of them" to stack those with the same columns
    #[arg(long, value_name = "S")]
    sheet: Option<String>,
    /// Answers a check question, or corrects the reading: header=3, header=none, delimiter=';',
    /// encoding=windows-1250, name:COLUMN=NEW, kind:COLUMN=text, currency:COLUMN=EUR
    #[arg(long, value_name = "ID=OPTION", value_parser = answer)]
    answer: Vec<(String, String)>,
}

impl From<ReadingFlags> for Reading {
    fn from(flags: ReadingFlags) -> Self {
        Self { sheet: flags.sheet, answers: flags.answer.into_iter().collect() }
    }
}

/// Split at the last sign, since an id may hold a column's name.
fn answer(text: &str) -> Result<(String, String), &'static str> {
    let (id, option) = text.rsplit_once('=').ok_or("write it as ID=OPTION")?;
    Ok((id.into(), option.into()))
}
