//! Currencies by their signs and codes.

use std::sync::LazyLock;

use foldhash::HashMap;

const CODES: &str = "AED ARS AUD BDT BGN BHD BRL BYN CAD CHF CLP CNY COP CRC CZK DKK DOP DZD EGP EUR GBP GEL GHS HKD HRK \
    HUF IDR ILS INR ISK JOD JPY KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN QAR RON RSD RUB SAR \
    SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU VND XAF XOF ZAR AZN BTC BWP ETB GTQ HNL IQD JMD KHR LBP MDL MKD MMK MNT \
    MUR MZN PYG RWF TTD UZS XPF ZMW";

/// Each currency with its signs. A sign that several share stands for itself.
const SIGNS: &[(&str, &str)] = &[
    ("$", "$ ＄"),
    // Shift_JIS has the yen sign in the place of the backslash.
    ("¥", "¥ ￥ \\"),
    ("kr", "kr Kr"),
    ("Rs", "Rs"),
    ("EUR", "€ â‚¬ Euro euro euros Eur eur"),
    ("GBP", "£ Â£ ￡ gbp"),
    ("USD", "US$ $US U$S usd"),
    ("CAD", "C$ CA$ $CA"),
    ("AUD", "A$ AU$"),
    ("NZD", "NZ$"),
    ("HKD", "HK$"),
    ("SGD", "S$"),
    ("TWD", "NT$"),
    ("MXN", "MX$"),
    ("BRL", "R$"),
    ("JPY", "円 JP¥"),
    ("CNY", "元 RMB CN¥"),
    ("KRW", "₩ ￦ 원"),
    ("INR", "₹"),
    ("RUB", "₽ руб р RUR"),
    ("UAH", "₴ грн"),
    ("BGN", "лв"),
    ("KZT", "₸"),
    ("PLN", "zł"),
    ("CZK", "Kč"),
    ("HUF", "Ft"),
    ("RON", "lei"),
    ("CHF", "Fr SFr"),
    ("TRY", "₺ TL"),
    ("ILS", "₪"),
    ("THB", "฿"),
    ("VND", "₫ đ"),
    ("PHP", "₱"),
    ("NGN", "₦"),
    ("IDR", "Rp"),
    ("MYR", "RM"),
    ("KES", "KSh Ksh"),
    ("PEN", "S/"),
    ("ZAR", "R"),
];

/// The currencies that each shared sign can stand for.
const SHARED: &[(&str, &str)] = &[
    ("$", "USD CAD AUD NZD HKD SGD TWD MXN ARS CLP COP DOP UYU"),
    ("¥", "JPY CNY"),
    ("kr", "SEK NOK DKK ISK"),
    ("Rs", "INR PKR LKR NPR"),
];

static NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let signs = SIGNS.iter().flat_map(|&(currency, signs)| signs.split(' ').map(move |sign| (sign, currency)));
    CODES.split(' ').map(|code| (code, code)).chain(signs).collect()
});

pub fn named(word: &str) -> Option<&'static str> {
    NAMES.get(word.trim_end_matches('.')).copied()
}

/// Whether an amount marked `sign` can be in `currency`.
pub fn covers(sign: &str, currency: &str) -> bool {
    sign == currency
        || SHARED.iter().any(|&(shared, codes)| shared == sign && codes.split(' ').any(|code| code == currency))
}

/// The one currency that both marks mean, as in "$5 USD".
pub fn joined(first: Option<&'static str>, second: &'static str) -> Option<&'static str> {
    match first {
        Some(first) if covers(second, first) => Some(first),
        Some(first) if !covers(first, second) => None,
        _ => Some(second),
    }
}

/// The currency in a column's name, such as "Amount (EUR)". Short words would too often be something else.
pub fn in_name(name: &str) -> Option<&'static str> {
    let words = name.split(|c: char| c.is_whitespace() || "()[]（）_,".contains(c));
    words.filter(|word| word.len() > 2 || !word.chars().all(|c| c.is_ascii_alphabetic() || c == 'р')).find_map(named)
}
