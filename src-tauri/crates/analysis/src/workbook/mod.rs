//! `results.xlsx`: the one place that writes it.
