//! The words that the reader knows, in lower case.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

type Words = LazyLock<HashSet<&'static str>>;

fn set(words: &'static str) -> HashSet<&'static str> {
    words.split('|').collect()
}

fn among(words: &Words, text: &str) -> bool {
    const LONGEST: usize = 32;
    !text.is_empty() && text.len() <= LONGEST && words.contains(text.to_lowercase().as_str())
}

/// In lower case with single spaces, for telling whether two spellings are the same word.
pub fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Markers that mean no value even among text. "NA" is judged by its column.
#[inline]
pub fn is_surely_missing(text: &str) -> bool {
    let error =
        || text.len() <= 16 && (text.ends_with(['!', '?']) && !text.contains(char::is_lowercase) || text == "#NV");
    matches!(text, "N/A" | "n/a" | "#N/A" | "NULL" | "null" | "(null)" | "NaN" | "nan" | "NaT" | "<NA>" | "\\N")
        || text.starts_with('#') && error()
}

/// Markers that mean no value among numbers, dates or truths.
pub fn is_missing(text: &str) -> bool {
    static MARKERS: Words = LazyLock::new(|| {
        set("na|n/a|n.a.|n.a|n/d|n.d.|nd|n/c|k.a.|k. a.|s/d|н/д|null|nil|none|nan|missing|unknown|undefined|blank|\
             (blank)|not available|not applicable|no data|tbd|tbc|0000-00-00|0000-00-00 00:00:00|00.00.0000|00/00/0000")
    });
    let only_marks = text.chars().all(|c| "-–—−.…?*/:#_ $€£".contains(c));
    only_marks || is_surely_missing(text) || among(&MARKERS, text)
}

pub fn boolean(text: &str) -> Option<bool> {
    static TRUE: Words = LazyLock::new(|| {
        set("true|yes|y|t|wahr|ja|vrai|oui|verdadero|sí|sì|vero|verdadeiro|sim|waar|sant|prawda|tak|истина|да|是|はい")
    });
    static FALSE: Words = LazyLock::new(|| {
        set("false|no|n|f|falsch|nein|faux|non|falso|não|onwaar|nee|nej|nei|falskt|fałsz|nie|ложь|нет|否|いいえ")
    });
    if among(&TRUE, text) { Some(true) } else { among(&FALSE, text).then_some(false) }
}

/// A language a line. Where a short form fits two months, the earlier line has it.
const MONTHS: &[&str] = &[
    "january february march april may june july august september october november december",
    "januar februar märz/maerz/mrz april mai juni juli august september oktober november dezember",
    "jänner feber mär apr mai jun jul aug sep okt nov dez",
    "janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre/decembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "januari februari maart/mrt april mei juni juli augustus september oktober november december",
    "januari februari marts april maj juni juli augusti september oktober november desember",
    "styczeń/stycznia luty/lutego marzec/marca kwiecień/kwietnia maj/maja czerwiec/czerwca lipiec/lipca \
     sierpień/sierpnia wrzesień/września październik/października listopad/listopada grudzień/grudnia",
    "leden/ledna únor/února březen/března duben/dubna květen/května červen/června červenec/července srpen/srpna září \
     říjen/října listopadu prosinec/prosince",
    "январь/января февраль/февраля март/марта апрель/апреля май/мая июнь/июня июль/июля август/августа \
     сентябрь/сентября октябрь/октября ноябрь/ноября декабрь/декабря",
    "січень/січня лютий/лютого березень/березня квітень/квітня травень/травня червень/червня липень/липня \
     серпень/серпня вересень/вересня жовтень/жовтня листопад/листопада грудень/грудня",
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "január február március április május június július augusztus szeptember október november december",
    "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
    "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta \
     marraskuuta joulukuuta",
    "ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου",
    "januari februari maret april mei juni juli agustus september oktober november desember",
];

/// The month that a name, or its first three or more letters, stands for.
pub fn month(word: &str) -> Option<i64> {
    static SPELLINGS: LazyLock<HashMap<&str, i64>> = LazyLock::new(|| {
        let months = MONTHS.iter().flat_map(|line| line.split(' ').zip(1..));
        let names: Vec<_> = months.flat_map(|(names, month)| names.split('/').map(move |name| (name, month))).collect();
        let short = names
            .iter()
            .flat_map(|&(name, month)| name.char_indices().skip(3).map(move |(end, _)| (&name[..end], month)));
        // Later entries replace earlier ones.
        short.collect::<Vec<_>>().into_iter().rev().chain(names.iter().copied()).collect()
    });
    if word.len() < 3 { None } else { SPELLINGS.get(word.to_lowercase().as_str()).copied() }
}

/// Weekdays and small words that stand in a date and add nothing to it.
pub fn is_date_filler(word: &str) -> bool {
    static FILLERS: Words = LazyLock::new(|| {
        set("st|nd|rd|th|er|º|of|de|del|den|at|um|à|às|uhr|г|года|р|r|kl|klo|\
             monday|tuesday|wednesday|thursday|friday|saturday|sunday|mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun|\
             montag|dienstag|mittwoch|donnerstag|freitag|samstag|sonntag|mo|di|mi|do|fr|sa|so|\
             lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|lun|mar|mer|jeu|ven|sam|dim|\
             lunes|martes|miércoles|jueves|viernes|sábado|domingo|mié|jue|vie|sáb|dom|\
             lunedì|martedì|mercoledì|giovedì|venerdì|sabato|domenica|segunda|terça|quarta|quinta|sexta|feira|\
             maandag|dinsdag|woensdag|donderdag|vrijdag|zaterdag|zondag|火|水|木|金|土|화|수|목|금|토")
    });
    among(&FILLERS, word)
}

/// The words of a column's name, in lower case: "orderDate" and "order_date" both have "date".
fn name_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect()
}

/// Whether the name has one of these words. Those marked with a star may end a compound.
fn name_has(name: &str, words: &str) -> bool {
    let matches = |word: &str, known: &str| known.strip_prefix('*').map_or(word == known, |end| word.ends_with(end));
    name_words(name).iter().any(|word| words.split('|').any(|known| matches(word, known)))
}

pub fn names_a_date(name: &str) -> bool {
    name_has(name, "date|*datum|fecha|dato|дата|tarih|tanggal|päivä|buchungstag|*日期|*日付|*날짜|*일자")
}

pub fn names_a_code(name: &str) -> bool {
    name_has(
        name,
        "id|no|nr|num|number|*nummer|numero|número|*code|código|ref|reference|referenz|sku|zip|invoice|order|ticket|\
         account|konto|phone|serial|номер|код|*号|*番号",
    )
}

pub fn names_a_duration(name: &str) -> bool {
    name_has(
        name,
        "duration|elapsed|spent|worked|length|hours|overtime|*dauer|stunden|durée|duración|durata|duração|duur",
    )
}

/// What a cell's text says about its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// Just a word for a total, which can also be a name.
    Total,
    /// Begins or ends with such a word, as "North Total" does.
    TotalOf,
    /// An average, a count or a balance.
    Summary,
}

#[inline]
pub fn label(cell: &str) -> Option<Label> {
    static TOTALS: Words = LazyLock::new(|| {
        set("total|totals|subtotal|subtotals|sub-total|sum|overall|summe|summen|gesamt|gesamtsumme|gesamtbetrag|\
             gesamtergebnis|ergebnis|zwischensumme|insgesamt|totaux|sous-total|somme|ensemble|totales|suma|totale|\
             totali|subtotale|totais|soma|totaal|subtotaal|eindtotaal|summa|totalt|delsumma|ialt|yhteensä|razem|ogółem|\
             celkem|součet|spolu|összesen|toplam|ukupno|skupaj|σύνολο|итого|итог|всего|всього|разом|общо|jumlah|\
             المجموع|الإجمالي|รวม|합계|소계|총계|合計|合计|小計|小计|総計|总计|總計|計|集計|汇总")
    });
    static PHRASES: Words =
        LazyLock::new(|| set("grand total|sub total|total général|total general|total geral|i alt|общий итог"));
    static SUMMARIES: Words = LazyLock::new(|| {
        set("average|avg|mean|median|count|minimum|maximum|balance|durchschnitt|mittelwert|anzahl|saldo|anfangssaldo|\
             endsaldo|kontostand|moyenne|solde|promedio|média|gemiddelde|среднее|остаток|平均")
    });
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    // Most cells are numbers, dates or ids, and end here.
    if cell.len() > 80 || cell.bytes().filter(is_letter).count() < 3 {
        return None;
    }
    let text = cell.trim_matches(|c: char| !c.is_alphanumeric());
    let mut words = text.split([' ', ':', '(', '\u{a0}', '\u{3000}']);
    let (first, last) = (words.next()?, words.next_back().unwrap_or(""));
    let (first_total, last_total) = (among(&TOTALS, first), among(&TOTALS, last));
    match () {
        () if first_total && last.is_empty() || !last.is_empty() && among(&PHRASES, text) => Some(Label::Total),
        () if first_total || last_total || ["合計", "合计", "小計", "小计"].iter().any(|end| text.ends_with(end)) => {
            Some(Label::TotalOf)
        }
        () => (among(&SUMMARIES, first) || among(&SUMMARIES, last)).then_some(Label::Summary),
    }
}

/// Whether a line begins as footnotes and page furniture do.
pub fn begins_a_note(text: &str) -> bool {
    static FIRST: Words = LazyLock::new(|| {
        set(
            "source|sources|note|notes|footnote|footnotes|end|generated|printed|exported|created|downloaded|updated|page|\
             report|copyright|confidential|disclaimer|quelle|hinweis|anmerkung|seite|stand|fuente|fonte|nota|notas|bron|\
             источник|примечание",
        )
    });
    let first = text.split([' ', ':', '.']).next().unwrap_or(text);
    text.starts_with(['*', '(', '[', '©', '†', '※', '注', '#', '¹'])
        || text.contains([':', '：'])
        || among(&FIRST, first)
}
