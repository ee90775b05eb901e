//! Numbers as people write them.

use super::{LONGEST, STORED, currency};

/// The decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Digits, perhaps with a sign.
    Whole,
    /// Digits that a number would not keep: leading zeros, a long id, a telephone number.
    Code,
    /// Such as 12E3, which is as often a part number.
    BareExponent,
    /// With a decimal or grouping mark, a unit or an exponent.
    Marked,
    /// A fraction that its source stored as a number.
    Stored,
}

/// A bookkeeper's mark in place of a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Credit,
    Debit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// The value under each decimal mark, or NaN where that mark makes no sense of it.
    values: [f64; 2],
    pub form: Form,
    pub currency: Option<&'static str>,
    pub percent: bool,
    pub side: Option<Side>,
}

impl Number {
    #[inline]
    pub fn under(&self, mark: Mark) -> Option<f64> {
        Some(self.values[mark as usize]).filter(|value| !value.is_nan())
    }

    #[inline(always)]
    pub fn parse(cell: &str) -> Option<Self> {
        Self::bare(cell).or_else(|| Self::among_signs(cell))
    }

    /// With nothing around its digits but perhaps a minus.
    #[inline(always)]
    pub fn bare(cell: &str) -> Option<Self> {
        let (before, rest) = cell.strip_prefix('-').map_or(("", cell), |rest| ("-", rest));
        rest.as_bytes().first().filter(|first| first.is_ascii_digit() && cell.len() <= LONGEST)?;
        let digits = Digits::scan(rest).filter(|digits| digits.text.len() == rest.len())?;
        Some(Self::of(&digits, &Around { negative: !before.is_empty(), ..Around::default() }, (before, ""), false))
    }

    #[inline(never)]
    fn among_signs(cell: &str) -> Option<Self> {
        let (stored, cell) = cell.strip_prefix(STORED).map_or((false, cell), |rest| (true, rest));
        let bytes = cell.as_bytes();
        let mut start = bytes.iter().position(u8::is_ascii_digit)?;
        // The dot of "Fr.5" is not a decimal point, but that of "-.5" is.
        if start > 0 && matches!(bytes[start - 1], b'.' | b',') && !cell[..start - 1].ends_with(char::is_alphabetic) {
            start -= 1;
        }
        let digits = Digits::scan(&cell[start..])?;
        let (before, after) = (&cell[..start], &cell[start + digits.text.len()..]);
        let bare = before.is_empty() && after.is_empty();
        let around = if bare { Around::default() } else { Around::parse(before, after, digits.last.is_some())? };
        Some(Self::of(&digits, &around, (before, after), stored))
            .filter(|number| number.values.iter().any(|value| value.is_finite()))
    }

    #[inline(always)]
    fn of(digits: &Digits, around: &Around, (before, after): (&str, &str), stored: bool) -> Self {
        let shift = if around.percent { -2 } else { 0 };
        let sign = if around.negative { -1.0 } else { 1.0 };
        let exponent = around.exponent + shift;
        let whole = if digits.can_be_whole { sign * digits.value(exponent) } else { f64::NAN };
        let fraction =
            if digits.can_be_fraction { sign * digits.value(exponent - digits.run as i32) } else { f64::NAN };
        let values = match digits.last {
            Some('.') if stored => [fraction; 2],
            Some('.') => [fraction, whole],
            Some(',') => [whole, fraction],
            _ => [whole; 2],
        };

        let plain = digits.last.is_none() && after.is_empty() && around.currency.is_none();
        let padded = digits.count > 1 && digits.text.starts_with('0') && matches!(before, "" | "'");
        let form = match () {
            () if plain && (padded || digits.count > 15 || before == "+" && digits.count > 9) => Form::Code,
            () if plain => Form::Whole,
            () if stored => Form::Stored,
            () if digits.last.is_none()
                && after.starts_with(['E', 'e'])
                && after[1..].starts_with(char::is_numeric) =>
            {
                Form::BareExponent
            }
            () => Form::Marked,
        };
        Self { values, form, currency: around.currency, percent: around.percent, side: around.side }
    }
}

/// A run of digits and the marks among them.
struct Digits<'a> {
    text: &'a str,
    /// All the digits as one number, if there are few enough.
    joined: u64,
    count: usize,
    last: Option<char>,
    /// How many digits follow the last mark.
    run: usize,
    /// Whether the last mark can be a grouping mark, and whether a decimal one.
    can_be_whole: bool,
    can_be_fraction: bool,
}

impl<'a> Digits<'a> {
    #[inline(always)]
    fn scan(text: &'a str) -> Option<Self> {
        let bytes = text.as_bytes();
        let mut digits =
            Self { text, joined: 0, count: 0, last: None, run: 0, can_be_whole: true, can_be_fraction: false };
        let (mut at, mut grouped) = (0, true);
        loop {
            digits.run = 0;
            while let Some(digit) = bytes.get(at).filter(|byte| byte.is_ascii_digit()) {
                digits.joined = digits.joined.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
                digits.run += 1;
                at += 1;
            }
            digits.count += digits.run;
            digits.can_be_whole = digits.last.is_none() || grouped && digits.run == 3;
            let Some((mark, length)) = mark_before_digit(text, at) else { break };
            digits.can_be_fraction = matches!(mark, '.' | ',') && digits.can_be_whole && digits.last != Some(mark);
            // Indian grouping has pairs before its last three digits.
            grouped &= match digits.last {
                None => (1..=3).contains(&digits.run) && bytes[0] != b'0',
                Some(last) => last == mark && (2..=3).contains(&digits.run),
            };
            digits.last = Some(mark);
            at += length;
        }
        digits.text = &text[..at];
        (digits.can_be_whole || digits.can_be_fraction).then_some(digits)
    }

    /// The digits times a power of ten, correctly rounded.
    #[inline(always)]
    fn value(&self, exponent: i32) -> f64 {
        const POWERS: [f64; 16] =
            [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
        // Both operands are exact, so their quotient is rounded once.
        if let Some(power) = usize::try_from(-exponent).ok().and_then(|places| POWERS.get(places))
            && self.count <= 15
        {
            let joined = self.joined as i64 as f64;
            return if exponent == 0 { joined } else { joined / power };
        }
        long_value(self.text, exponent)
    }
}

#[inline(never)]
fn long_value(digits: &str, exponent: i32) -> f64 {
    let mut plain = Vec::with_capacity(digits.len() + 8);
    plain.extend(digits.bytes().filter(u8::is_ascii_digit));
    plain.push(b'e');
    plain.extend(itoa::Buffer::new().format(exponent).bytes());
    fast_float2::parse(plain).unwrap_or(f64::NAN)
}

/// The mark at this place, and its length, if a digit follows it.
#[inline(always)]
fn mark_before_digit(text: &str, at: usize) -> Option<(char, usize)> {
    let (mark, length) = match *text.as_bytes().get(at)? {
        mark @ (b'.' | b',') => (mark.into(), 1),
        _ => rarer_mark(&text[at..])?,
    };
    text.as_bytes().get(at + length)?.is_ascii_digit().then_some((mark, length))
}

#[inline(never)]
fn rarer_mark(text: &str) -> Option<(char, usize)> {
    match text.chars().next()? {
        first @ (' ' | '\u{a0}' | '\u{202f}' | '\u{2009}') => Some((' ', first.len_utf8())),
        first @ ('\'' | '’' | '`' | '´') => Some(('\'', first.len_utf8())),
        _ => None,
    }
}

/// Statistics flag a figure with a note in brackets, or with a letter, as in "980 [p]" and "5.1 e".
fn without_flag(after: &str, marked: bool) -> &str {
    let is_letter =
        matches!(after, " (p)" | " (e)" | " (r)") || marked && matches!(after, " b" | " d" | " e" | " p" | " u");
    match after.split_once('[') {
        Some((before, note)) if note.ends_with(']') && note.len() <= "note 12]".len() && !note.contains(['.', ',']) => {
            before
        }
        _ if is_letter => "",
        _ => after,
    }
}

const MINUSES: [char; 9] = ['-', '−', '–', '—', '‐', '‑', '－', '▲', '△'];

/// What stands before and after the digits.
#[derive(Default)]
struct Around {
    negative: bool,
    signed: bool,
    brackets: i32,
    percent: bool,
    exponent: i32,
    currency: Option<&'static str>,
    side: Option<Side>,
}

impl Around {
    fn parse(before: &str, mut after: &str, marked: bool) -> Option<Self> {
        let mut around = Self::default();
        after = without_flag(after, marked);
        if after.bytes().any(|byte| byte.is_ascii_digit()) {
            around.exponent = after.strip_prefix(['e', 'E'])?.parse::<i16>().ok()?.into();
            after = "";
        }
        // "12.–" and "12,--" have no cents, and "12." has no decimals.
        if let Some(rest) = after.strip_prefix(['.', ',']).filter(|_| after != ",") {
            after = rest.trim_start_matches(MINUSES);
        }
        // A few of these point to a footnote. More hide digits.
        if !after.ends_with("****") {
            after = after.trim_end_matches(['*', '†', '‡']);
        }
        // "R100", "5H" and "CAD-001" are codes, and "5+" is a class.
        let touching =
            |affix: &str| (1..=2).contains(&affix.len()) && affix.bytes().all(|byte| byte.is_ascii_alphabetic());
        let dashed = || before.strip_suffix('-').is_some_and(|word| word.ends_with(|c: char| c.is_ascii_alphabetic()));
        if !marked && (touching(before) || touching(after) || after == "+" || dashed()) {
            return None;
        }
        if marked && matches!(after.trim_start(), "S" | "H" | "D" | "C") && after.starts_with(' ') {
            around.side = after.ends_with(['S', 'D']).then_some(Side::Debit);
            after = "";
        }
        // Exports put an apostrophe first to stop a spreadsheet from taking a minus for a formula.
        around.take(before.strip_prefix('\'').unwrap_or(before), '(')?;
        around.take(after, ')')?;
        (around.brackets == 0).then_some(around)
    }

    fn take(&mut self, mut affix: &str, bracket: char) -> Option<()> {
        let is_symbol = |c: char| c.is_whitespace() || MINUSES.contains(&c) || "+()%％".contains(c);
        while let Some(first) = affix.chars().next() {
            let length = if is_symbol(first) { first.len_utf8() } else { affix.find(is_symbol).unwrap_or(affix.len()) };
            let (word, rest) = affix.split_at(length);
            match word {
                _ if first.is_whitespace() => {}
                "(" | ")" if first == bracket => {
                    self.brackets += if first == '(' { 1 } else { -1 };
                    self.negative = true;
                }
                "%" | "％" if !self.percent => self.percent = true,
                // The dash of "USD-5.00" is a sign, but there is only ever one.
                _ if !self.signed && (first == '+' || MINUSES.contains(&first)) => {
                    self.signed = true;
                    self.negative |= first != '+';
                }
                "CR" | "Cr" | "cr" | "Cr." if bracket == ')' => self.side = Some(Side::Credit),
                "DR" | "Dr" | "dr" | "Dr." | "DB" if bracket == ')' => self.side = Some(Side::Debit),
                _ => self.currency = Some(currency::joined(self.currency, currency::named(word)?)?),
            }
            affix = rest;
        }
        Some(())
    }
}
