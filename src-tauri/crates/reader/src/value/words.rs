//! The words that the reader knows, in lower case.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

pub type Words = LazyLock<Set>;

pub struct Set {
    words: HashSet<&'static str>,
    /// For each first byte, a bit for each length that a word has. Most text is turned away by this alone.
    lengths: [u64; 256],
}

pub fn set(words: &'static str) -> Set {
    let mut lengths = [0; 256];
    words.split('|').for_each(|word| lengths[usize::from(word.as_bytes()[0])] |= 1 << word.len());
    Set { words: words.split('|').collect(), lengths }
}

#[inline]
pub fn among(set: &Words, text: &str) -> bool {
    const LONGEST: usize = 40;
    let may_be =
        |first: &u8| !first.is_ascii() || set.lengths[usize::from(first.to_ascii_lowercase())] >> text.len() & 1 == 1;
    text.len() <= LONGEST
        && text.as_bytes().first().is_some_and(may_be)
        && set.words.contains(text.to_lowercase().as_str())
}

/// In lower case with single spaces, for telling whether two spellings are the same word.
pub fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().chars().map(super::in_ascii).collect()
}

/// Markers that mean no value even among text. "NA" is judged by its column.
#[inline(always)]
pub fn is_surely_missing(text: &str) -> bool {
    let error =
        || text.len() <= 16 && (text.ends_with(['!', '?']) && !text.contains(char::is_lowercase) || text == "#NV");
    matches!(text, "N/A" | "n/a" | "#N/A" | "NULL" | "null" | "(null)" | "NaN" | "nan" | "NaT" | "<NA>" | "\\N")
        || text.starts_with('#') && error()
}

/// Markers that mean no value among numbers, dates or truths.
pub fn is_missing(text: &str) -> bool {
    static MARKERS: Words = LazyLock::new(|| {
        set(
            "inf|-inf|infinity|-infinity|na|n/a|n.a.|n.a|n/d|n.d.|nd|n/c|k.a.|k. a.|s/d|н/д|null|nil|none|nan|missing|unknown|undefined|blank|\
             (blank)|[c]|[x]|[z]|[u]|: c|not available|not applicable|no data|tbd|tbc|0000-00-00|0000-00-00 00:00:00|00.00.0000|00/00/0000",
        )
    });
    let only_marks = text.chars().all(|c| "-–—−.…?*/:#_ $€£".contains(c));
    only_marks || is_surely_missing(text) || among(&MARKERS, text)
}

pub fn boolean(text: &str) -> Option<bool> {
    static TRUE: Words = LazyLock::new(|| {
        set("true|yes|y|t|wahr|ja|vrai|oui|verdadero|sí|sì|vero|verdadeiro|sim|waar|sant|prawda|tak|истина|да|是|はい|\
             si|evet|doğru|ano|pravda|igen|igaz|kyllä|tosi|sand|sann|예|✓|✔|✅")
    });
    static FALSE: Words = LazyLock::new(|| {
        set("false|no|n|f|falsch|nein|faux|non|falso|não|onwaar|nee|nej|nei|falskt|fałsz|nie|ложь|нет|否|いいえ|\
             nao|hayır|yanlış|ne|nepravda|nem|hamis|ei|epätosi|falsk|usann|아니오|아니요|✗|✘|❌")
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
             maandag|dinsdag|woensdag|donderdag|vrijdag|zaterdag|zondag|måndag|tisdag|onsdag|torsdag|fredag|lördag|söndag|\
             mandag|tirsdag|lørdag|søndag|poniedziałek|wtorek|środa|czwartek|piątek|sobota|niedziela|\
             понедельник|вторник|среда|четверг|пятница|суббота|воскресенье|火|水|木|金|土|화|수|목|금|토")
    });
    among(&FILLERS, word)
        || word.starts_with("星期")
        || word.starts_with('周')
        || word.ends_with("曜日")
        || word.ends_with("요일")
}
