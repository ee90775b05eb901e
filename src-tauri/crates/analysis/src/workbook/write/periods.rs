//! The places on a time axis, such as `2025-Q1` or `2025-01-31`, as cells.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};

use super::cell::Cell;
use crate::Value;

const SECONDS_A_DAY: i64 = 86_400;
const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
/// An axis is not filled out to more places than this.
const MOST_PLACES: i64 = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    Year,
    Quarter,
    Month,
    Day,
    Second,
}

/// Periods of one grain, each as a count of that grain.
pub struct Periods {
    pub grain: Grain,
    pub counts: Vec<i64>,
}

impl Periods {
    pub fn parse<'a>(places: impl Iterator<Item = &'a Value>) -> Option<Self> {
        let periods = places.map(parse).collect::<Option<Vec<_>>>()?;
        let grain = periods.first()?.0;
        let counts = periods.into_iter().map(|(own, count)| (own == grain).then_some(count));
        Some(Self { grain, counts: counts.collect::<Option<_>>()? })
    }

    /// Every period from the first to the last, if these are in order and keep a rhythm that skips only some.
    pub fn unbroken(&self) -> Option<Vec<i64>> {
        let (first, last) = (*self.counts.first()?, *self.counts.last()?);
        let distances: Vec<_> = self.counts.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let shortest = distances.iter().copied().min().unwrap_or(1);
        let step = match self.grain {
            _ if shortest < 1 => return None,
            Grain::Quarter | Grain::Month => 1,
            _ if distances.iter().all(|distance| distance % shortest == 0) => shortest,
            _ => 1,
        };
        let is_dated = matches!(self.grain, Grain::Day | Grain::Second);
        let is_regular = !is_dated || distances.iter().filter(|it| **it == step).count() * 2 >= distances.len();
        (is_regular && (last - first) / step < MOST_PLACES).then(|| (first..=last).step_by(step as usize).collect())
    }

    /// A real date, except for a year, which is a number, and a quarter, which no format can show.
    pub fn cell(&self, count: i64) -> Cell<'static> {
        let after = |seconds| Cell::Date(EPOCH.saturating_add(SignedDuration::from_secs(seconds)));
        match self.grain {
            Grain::Year => Cell::Number(count as f64),
            Grain::Quarter => Cell::text(format!("{}-Q{}", count / 4, count % 4 + 1)),
            Grain::Month => Date::new((count / 12) as i16, (count % 12 + 1) as i8, 1)
                .map_or(Cell::Blank, |day| Cell::Date(day.into())),
            Grain::Day => after(count * SECONDS_A_DAY),
            Grain::Second => after(count),
        }
    }
}

fn parse(place: &Value) -> Option<(Grain, i64)> {
    let Value::Text(text) = place else { return None };
    let year = i64::from(text.get(..4)?.parse::<u16>().ok()?);
    let within = |part: &str, parts: i64| {
        part.parse::<i64>().ok().filter(|part| (1..=parts).contains(part)).map(|part| year * parts + part - 1)
    };
    let seconds = || Some(text.parse::<DateTime>().ok()?.duration_since(EPOCH).as_secs());
    Some(match &text[4..] {
        "" => (Grain::Year, year),
        rest if rest.starts_with("-Q") => (Grain::Quarter, within(&rest[2..], 4)?),
        rest if rest.len() == 3 => (Grain::Month, within(rest.strip_prefix('-')?, 12)?),
        rest if rest.len() == 6 => (Grain::Day, seconds()? / SECONDS_A_DAY),
        _ => (Grain::Second, seconds()?),
    })
}
