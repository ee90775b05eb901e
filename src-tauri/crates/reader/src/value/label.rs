//! What a cell's text says about its row: a total, a summary or a note.

use std::sync::LazyLock;

use super::words::{Words, among, set};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// Just a word for a total, which can also be a name.
    Total,
    /// Begins or ends with such a word, as "North Total" does.
    TotalOf,
    /// An average, a count or a figure that follows from totals.
    Summary,
    /// What an account held at the start or the end.
    Balance,
    /// Begins with "of which", and is counted in a row above it.
    Part,
}

static TOTALS: Words = LazyLock::new(|| {
    set("total|totals|subtotal|subtotals|sub-total|sum|overall|summe|summen|gesamt|gesamtsumme|gesamtbetrag|\
         gesamtergebnis|ergebnis|zwischensumme|insgesamt|totaux|sous-total|somme|ensemble|totales|suma|totale|\
         totali|subtotale|totais|soma|totaal|subtotaal|eindtotaal|summa|totalt|delsumma|ialt|yhteensä|razem|ogółem|\
         łącznie|celkem|součet|spolu|összesen|toplam|ukupno|skupaj|σύνολο|итого|итог|всего|всього|разом|общо|jumlah|\
         المجموع|الإجمالي|รวม|합계|소계|총계|合計|合计|小計|小计|総計|总计|總計|計|集計|汇总")
});

static SUMMARIES: Words = LazyLock::new(|| {
    set("average|avg|mean|median|count|minimum|maximum|balance|durchschnitt|mittelwert|anzahl|saldo|kontostand|\
         moyenne|solde|promedio|média|gemiddelde|среднее|остаток|平均|b/f|c/f|forward")
});

/// Whole cells, by what they are.
static PHRASES: [(Label, Words); 3] = [
    (
        Label::Total,
        LazyLock::new(|| set("grand total|sub total|total général|total general|total geral|i alt|общий итог")),
    ),
    (
        Label::TotalOf,
        LazyLock::new(|| {
            set("all regions|all countries|all areas|all ages|all persons|both sexes|all industries|all sectors|\
                 all products|all categories|all stores|all departments|all channels")
        }),
    ),
    (
        Label::Summary,
        LazyLock::new(|| {
            set(
                "min|max|number of records|number of rows|std|std dev|stdev|gross profit|gross margin|net income|net profit|net loss|net earnings|net operating income|\
                 operating profit|übertrag|à reporter|suma y sigue|riporto",
            )
        }),
    ),
];

static BALANCES: Words = LazyLock::new(|| {
    set("opening balance|closing balance|beginning balance|ending balance|starting balance|previous balance|\
         current balance|account balance|available balance|statement balance|final balance|saldo atual|\
         balance brought forward|balance carried forward|balance forward|brought forward|carried forward|\
         b/f|c/f|balance b/f|balance c/f|balance b/d|balance c/d|daily balance|anfangssaldo|endsaldo|schlusssaldo|\
         alter kontostand|neuer kontostand|alter saldo|neuer saldo|saldo anterior|saldo inicial|saldo final|\
         saldo do dia|saldo iniziale|saldo finale|solde initial|solde final|ancien solde|nouveau solde|beginsaldo|\
         eindsaldo|ingående saldo|utgående saldo|входящий остаток|исходящий остаток")
});

/// Alone, these are as often a category, such as the balance of a bill that is paid after its deposit.
pub fn is_bare_balance(text: &str) -> bool {
    static BARE: Words = LazyLock::new(|| set("balance|saldo|solde|kontostand|остаток|s a l d o"));
    among(&BARE, text.trim_end_matches(':'))
}

fn is_part(text: &str, first: &str) -> bool {
    static FIRST: Words = LazyLock::new(|| set("thereof|davon|darunter|waarvan|varav|heraf|hvorav"));
    among(&FIRST, first) || text.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("of which"))
}

/// Such as "Opening balance", also with a date after it.
fn is_balance(text: &str, first: &str) -> bool {
    let two_words = || text.split(' ').nth(1).and_then(|second| text.get(..first.len() + 1 + second.len()));
    among(&BALANCES, text)
        || is_bare_balance(text)
        || two_words().is_some_and(|start| among(&BALANCES, start)) && text.bytes().any(|byte| byte.is_ascii_digit())
}

/// Whether a category's name is nothing but a word for all of them.
pub fn names_the_whole(text: &str) -> bool {
    static WHOLES: Words = LazyLock::new(|| {
        set(
            "all|both|persons|world|national|nationwide|alle|tous|toutes|todos|todas|tutti|ambos|samtliga|все|全国|전체",
        )
    });
    among(&WHOLES, text) || Label::of(text) == Some(Label::Total)
}

/// Whether a name begins or ends as that of a total does. So do those of All Saints and Total Wine.
pub fn may_name_the_whole(text: &str) -> bool {
    text.split(' ').next().is_some_and(names_the_whole) || Label::of(text) == Some(Label::TotalOf)
}

/// Such as "Total for May" and "Daily total", and unlike a shop called Total Wine.
pub fn closes_a_period(text: &str) -> bool {
    static LINKS: Words = LazyLock::new(|| set("for|of|für|du|pour|de|del|do|voor|за"));
    let last = text.trim_end_matches(':').rsplit(' ').next().unwrap_or(text);
    among(&TOTALS, last) || text.split(' ').nth(1).is_some_and(|second| among(&LINKS, second))
}

impl Label {
    #[inline]
    pub fn of(cell: &str) -> Option<Self> {
        // Most cells are numbers, dates or ids, whose first and last words have digits.
        let ends_word = |byte: &u8| !byte.is_ascii_alphabetic() && *byte != b'-';
        let is_digit = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_digit());
        let has_digits =
            is_digit(cell.bytes().rfind(ends_word)) && is_digit(cell.bytes().filter(u8::is_ascii).find(ends_word));
        if has_digits || cell.len() > 80 { None } else { Self::of_words(cell) }
    }

    fn of_words(cell: &str) -> Option<Self> {
        // Old reports stress a word by spacing it out.
        if matches!(cell.as_bytes(), [_, b' ', _, b' ', _, b' ', ..]) {
            return Self::of_words(&cell.replace(' ', ""));
        }
        // As in "Sales totals (2 people)".
        if let Some((before, _)) = cell.strip_suffix(')').and_then(|cell| cell.rsplit_once(" ("))
            && Self::of_words(before) == Some(Self::TotalOf)
        {
            return Some(Self::TotalOf);
        }
        let text = cell.trim_matches(|c: char| !c.is_alphanumeric());
        let mut words = text.split([' ', ':', '(', '\u{a0}', '\u{3000}']);
        let (first, last) = (words.next()?, words.next_back().unwrap_or(""));
        let has = |words| among(words, first) || among(words, last);
        let ends_in_total =
            || !text.is_ascii() && ["合計", "合计", "小計", "小计"].iter().any(|end| text.ends_with(end));
        match PHRASES.iter().find(|(_, phrases)| among(phrases, text)) {
            Some(&(label, _)) => Some(label),
            None if is_part(text, first) => Some(Self::Part),
            None if is_balance(text, first) => Some(Self::Balance),
            None if has(&TOTALS) => Some(if last.is_empty() { Self::Total } else { Self::TotalOf }),
            None if ends_in_total() => Some(Self::TotalOf),
            None => has(&SUMMARIES).then_some(Self::Summary),
        }
    }
}

/// Whether a line begins as footnotes and page furniture do.
pub fn begins_a_note(text: &str) -> bool {
    static FIRST: Words = LazyLock::new(|| {
        set("source|sources|note|notes|footnote|footnotes|end|generated|printed|exported|created|downloaded|updated|\
             page|report|showing|copyright|confidential|disclaimer|quelle|hinweis|anmerkung|seite|stand|fuente|fonte|\
             nota|notas|bron|источник|примечание")
    });
    let first = text.split([' ', ':', '.']).next().unwrap_or(text);
    text.starts_with(['*', '(', '[', '©', '†', '※', '注', '#', '¹'])
        || text.contains([':', '：'])
        || among(&FIRST, first)
}
