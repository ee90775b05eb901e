//! What a column's name says about its cells.

/// In lower case: "orderDate" and "order_date" both have "date".
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Known words that are marked with a star may end a compound.
fn is_among(word: &str, known: &str) -> bool {
    known.split('|').any(|known| known.strip_prefix('*').map_or(word == known, |end| word.ends_with(end)))
}

fn has(name: &str, known: &str) -> bool {
    words(name).iter().any(|word| is_among(word, known))
}

fn ends_in(name: &str, known: &str) -> bool {
    words(name).last().is_some_and(|word| is_among(word, known))
}

pub fn is_date(name: &str) -> bool {
    let is_running_total = words(name).windows(3).any(|three| three[1] == "to" && three[2] == "date");
    let known =
        "date|datetime|timestamp|*datum|fecha|dato|дата|tarih|tanggal|päivä|buchungstag|*日期|*日付|*날짜|*일자";
    has(name, known) && !is_running_total && !ends_in(name, "amount|total|balance|price|count")
}

pub fn is_week(name: &str) -> bool {
    has(name, "week|wk|kw|*woche|semaine|semana|settimana|vecka")
}

/// Such names as programs give to a count of seconds since 1970.
pub fn is_moment(name: &str) -> bool {
    is_date(name) || ends_in(name, "time|created|updated|modified|at|ts|epoch")
}

pub fn is_birth(name: &str) -> bool {
    has(
        name,
        "birth|birthday|birthdate|born|dob|geburtsdatum|geburtstag|geboortedatum|naissance|nacimiento|nascita|nascimento",
    )
}

/// A code whatever it looks like, as 1.10 is a version and 20-11-05 a sort code.
pub fn is_surely_code(name: &str) -> bool {
    ends_in(name, "*code|version") && !is_date(name)
}

/// Unlike "Order number", "Number of orders" and "Order quantity" count things.
pub fn is_code(name: &str) -> bool {
    let last = "id|no|nr|num|number|*nummer|numero|número|ref|reference|referenz|sku|zip|invoice|order|ticket|account|\
                konto|phone|serial|room|*号|*番号";
    let first = words(name).first().is_some_and(|word| is_among(word, "id|code|código|codigo|nr|номер|код"));
    is_surely_code(name) || ends_in(name, last) || first
}

pub fn is_duration(name: &str) -> bool {
    has(name, "duration|elapsed|spent|worked|length|hours|overtime|*dauer|stunden|durée|duración|durata|duração|duur")
}
