//! The sentences that say how far results can be trusted, which go wherever the results go.

use super::format::{count, figure};
use crate::Dashboard;

impl Dashboard {
    pub(crate) fn basis(&self) -> String {
        let number = |rows: usize| figure(rows as f64, None);
        if self.rows_used > self.rows_total {
            format!("Based on {}, from {} in the file.", count(self.rows_used, "row"), number(self.rows_total))
        } else {
            format!("Based on {} of {}.", number(self.rows_used), count(self.rows_total, "row"))
        }
    }

    /// Names the typed numbers of one figure, if it has any. `place` is as in [`crate::Unverified::place`].
    pub(crate) fn warning(&self, place: &str, index: usize) -> Option<String> {
        const MOST: usize = 6;
        let here = self.unverified.iter().filter(|it| it.place == place && it.index.is_none_or(|at| at == index));
        let typed: Vec<_> = here.map(|it| it.text.as_str()).collect();
        let (more, verb) = match typed.len() {
            0 => return None,
            1 => ("", "was"),
            2..=MOST => ("", "were"),
            _ => (" and more", "were"),
        };
        let listed = typed[..typed.len().min(MOST)].join("; ");
        Some(format!("Unverified: {listed}{more} {verb} typed, not computed from the data."))
    }
}
