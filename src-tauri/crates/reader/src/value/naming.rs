//! What the name of a column or a sheet says about its cells.

use super::words::month;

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
    has(name, "week|wk|kw|*woche|semaine|semana|settimana|vecka|viikko|tydzień|неделя|uge|uke")
}

pub fn is_quarter(name: &str) -> bool {
    has(name, "quarter|qtr|quartal|kwartaal|kvartal|trimestre")
}

pub fn is_month(name: &str) -> bool {
    ends_in(name, "*month|yyyymm|*monat|mois|mes|mês|mese|maand|månad|месяц|*年月")
}

pub fn is_period(name: &str) -> bool {
    ends_in(name, "period|periode|période|periodo")
}

/// Whether each of these sheets is named for a period of its own, so that their rows are never the same events.
pub fn are_periods(sheets: &[String]) -> bool {
    let period = |sheet: &String| {
        // A copy of a sheet has a number in brackets after its name.
        let name = sheet.split('(').next().unwrap_or(sheet);
        let is_numbered = |word: &str| word.trim_start_matches(['q', 'w']).parse::<u32>().is_ok();
        let parts: Vec<_> = words(name).into_iter().filter(|word| month(word).is_some() || is_numbered(word)).collect();
        let is_dated = is_week(name)
            || is_quarter(name)
            || parts.iter().any(|part| part.parse().ok().is_none_or(|year: u32| year > 1900));
        (is_dated && !parts.is_empty()).then_some(parts)
    };
    sheets.iter().filter_map(period).collect::<foldhash::HashSet<_>>().len() == sheets.len()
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
    let last = "id|no|nr|num|number|*nummer|numero|número|ref|reference|referenz|sku|zip|invoice|rechnung|facture|factura|faktura|order|ticket|account|\
                konto|phone|ean|upc|gtin|isbn|imei|tracking|serial|room|*号|*番号";
    let first = words(name).first().is_some_and(|word| is_among(word, "id|code|código|codigo|nr|номер|код"));
    is_surely_code(name) || ends_in(name, last) || first
}

pub fn is_duration(name: &str) -> bool {
    has(name, "duration|elapsed|spent|worked|length|hours|overtime|*dauer|stunden|durée|duración|durata|duração|duur")
}

pub fn is_money(name: &str) -> bool {
    has(
        name,
        "amount|price|cost|total|paid|sales|revenue|fee|balance|profit|*betrag|*preis|montant|prix|importe|precio|valor|bedrag",
    )
}
