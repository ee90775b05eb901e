//! What a name suggests, from the lists in `words.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

/// A list in `words.txt`, whose heading is its name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Word {
    Id,
    /// An id's ending with no break before it, as in `EVENTNUM`.
    FusedId,
    /// "Number of", which is no id.
    Counted,
    /// A code for a thing that may rightly appear in many rows.
    ThingCode,
    /// Ranks and coordinates, which are neither summed nor averaged.
    Position,
    Year,
    Date,
    /// A date that is seldom the one on which a row happened.
    SideDate,
    Calendar,
    /// Marks a few whole numbers as the codes of categories.
    Class,
    /// A category that people like to see figures by.
    Subject,
    Name,
    Average,
    /// Never adds up, whatever else the name says.
    Ratio,
    Total,
    Price,
    Level,
    /// A level that is averaged as a rule, though its sum means something too.
    Extent,
    Quantity,
    Money,
    Tally,
    Sales,
    /// Words that leave "sales" still meaning sales.
    Filler,
    Selling,
    /// What a table is likely to be about.
    Outcome,
    Balance,
    Currency,
    /// What a row may be.
    Noun,
    /// A row that lasts, and is no event.
    Being,
    /// Money out and money in, as a column's name or as a mark in a column.
    Out,
    In,
    Status,
    Cancelled,
    Payee,
    Memo,
    Account,
    Cost,
    /// May well be negative without being money out.
    Gain,
    /// A category that stands for all the others.
    Whole,
    /// How many stand behind a row's average.
    Weight,
    /// Says what a column of bare values measures.
    Unit,
    Value,
    /// Tells apart columns that measure the same thing.
    Variant,
    /// Describes a row, and is seldom what the table is about.
    Context,
    /// Says that the rows are payments or deals.
    Ledger,
    /// The two sides of a budget.
    Actual,
    Planned,
    /// Answers on a survey's scale: those in favour, and the others.
    Favourable,
    Unfavourable,
    /// Money that goes with a row's amount, such as its fee or tax.
    Aside,
    Discount,
    /// Shows that a row is something bought, and what it was bought for.
    Buyer,
    Charged,
    /// Marks what was paid abroad, beside what it came to at home.
    Foreign,
    /// How a card statement words the paying of its bill.
    Repayment,
    /// A statement's row that only states the balance.
    Carried,
    /// A total of the rows up to this one: surely, and perhaps.
    Running,
    SoFar,
    /// What there is at one moment, which does not add up over time.
    Held,
    /// The same, where it is the whole name: "stock", but not "stock sold".
    HeldAlone,
    /// Makes a movement of what is held: "new subscribers".
    Moved,
    Owed,
    /// What has a balance of its own, so that the balances of several add up.
    Holder,
    /// The status of a sale that came to nothing, though it was not cancelled.
    Undone,
    /// A row that gives money back. A return is one only beside a purchase: it is also a kind of ticket.
    Refund,
    Return,
    Purchase,
    /// The two sides of a set of accounts, as its lines are named.
    Income,
    Outlay,
    /// What a household pays for, and what is income there though a firm pays it out.
    Household,
    Earnings,
    Spent,
    /// Moves money that was already taken, and is no sale.
    Transfer,
    /// Hints that a row pays a bill, where `Repayment` would prove it.
    Paying,
    /// A line of a set of accounts that is worked out from the others.
    Result,
    /// A part of a firm, which may be called Sales without being income.
    Team,
    /// How a statement words money that comes in.
    PaidIn,
    /// Heads a column on a card's statement.
    Card,
    /// Marks an amount as converted into one currency.
    Home,
}

/// Each word as the text to find in a name whose words are set between spaces.
static LISTS: LazyLock<HashMap<Word, Vec<String>>> = LazyLock::new(|| {
    let lists = include_str!("words.txt").split("\n[").skip(1).map(|list| {
        let (heading, words) = list.split_once(']').expect("a heading in words.txt is closed");
        let word = serde_json::from_value(heading.into()).expect("a heading in words.txt names a `Word`");
        (word, words.split_whitespace().map(needle).collect())
    });
    lists.collect()
});

fn needle(word: &str) -> String {
    const FIRST_UNSPACED_SCRIPT: char = '\u{2e80}';
    let anywhere = word.chars().any(|character| character >= FIRST_UNSPACED_SCRIPT);
    let edge = |open: bool| if open || anywhere { "" } else { " " };
    format!("{}{}{}", edge(word.starts_with('*')), word.trim_matches('*').replace('_', " "), edge(word.ends_with('*')))
}

impl Word {
    pub fn is_in(self, name: &str) -> bool {
        let spaced = format!(" {} ", words(name).join(" "));
        LISTS[&self].iter().any(|needle| spaced.contains(needle))
    }

    /// The list's own spelling of the first of the name's words that it has whole.
    pub fn find_in(self, name: &str) -> Option<&'static str> {
        let listed = |word: &String| LISTS[&self].iter().map(|needle| needle.trim()).find(|needle| needle == word);
        words(name).iter().find_map(listed)
    }

    /// Whether a cell is just a mark from the list, such as "CR" or "Debit", and no sentence that has one in it.
    pub fn is_mark(self, text: &str) -> bool {
        words(text).len() <= 2 && self.is_in(text) && !words(text).contains(&"card".into())
    }

    /// Whether the list has the text from end to end, as "All ages" but not "All Saints".
    pub fn is_all_of(self, text: &str) -> bool {
        let text = words(text).join(" ");
        LISTS[&self].iter().any(|needle| needle.trim() == text)
    }
}

/// The lower-case words of a name such as `unitPrice_EUR2`: unit, price, eur, 2.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in name.chars() {
        let sign = |character| matches!(character, '#' | '%');
        if (previous.is_lowercase() && character.is_uppercase())
            || previous.is_numeric() != character.is_numeric()
            || sign(previous)
            || sign(character)
        {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() || sign(character) || character == '°' { character } else { ' ' });
        previous = character;
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect()
}

/// What two spellings of one value have in common.
pub fn folded(value: &str) -> String {
    value.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
