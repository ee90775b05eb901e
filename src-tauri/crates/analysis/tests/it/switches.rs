//! Opening a change or a figure, and switching a change.

use std::fs;

use workings_analysis::{Figure, ListedBy, Page, Place, Rows};

use crate::shop::{ALL, FEBRUARY, JANUARY, SCRIPT, Shop, assert_says, run, sales};

fn numbers(rows: Option<Rows>) -> Vec<usize> {
    rows.unwrap().rows.iter().map(|row| row.number.unwrap()).collect()
}

#[test]
fn changes_and_figures_open_onto_their_rows_in_the_users_file() {
    let mut shop = Shop::with(&format!("January sales\n\n{JANUARY}Total,,,120\n"));
    let dashboard = shop.commit(SCRIPT).unwrap();
    let change = |id: &str| shop.analysis.change_rows(id, ALL, &run()).unwrap();
    assert_eq!(numbers(change("repeats")), [6]);
    let edited = change("blanks").unwrap().rows.remove(0);
    assert_eq!((edited.number, &*edited.before.unwrap()[2], &*edited.after.unwrap()[2]), (Some(7), "", "Unknown"));
    let by_reader = dashboard.changes.iter().filter(|change| change.listed_by == ListedBy::Reader);
    assert_eq!(
        by_reader.flat_map(|it| numbers(change(&it.id))).collect::<std::collections::BTreeSet<_>>(),
        [1, 9].into()
    );

    fs::remove_dir_all(shop.path(".cache")).unwrap();
    shop.reopen();
    let figure =
        |place, point, page| shop.analysis.figure_rows(Figure { place, index: 0, point }, page, &run()).unwrap();
    assert_eq!(numbers(figure(Place::Kpi, None, Page { offset: 1, limit: 2 })), [5, 7]);
    assert_eq!(numbers(figure(Place::Chart, Some((0, 1)), ALL)), [4, 8]);
    assert_eq!(numbers(figure(Place::Answer, None, ALL)), [4, 5, 7, 8]);
    assert_eq!(figure(Place::Finding, None, ALL), None);
}

#[test]
fn switching_a_change_off_and_on_gives_back_the_same_dashboard() {
    let shop = Shop::analysed();
    let before = shop.read("dashboard.json");
    let worth = || shop.analysis.change_worth("repeats", &run()).unwrap().sentence;
    assert_eq!(worth(), "With this row, Sales would be €120 (+20%).");

    let off = shop.switch("repeats", false).unwrap();
    assert_eq!((sales(&off), off.rows_used, off.changes[0].off), (120.0, 5, true));
    assert_eq!(worth(), "Without this row, Sales would be €100 (-16.7%).");

    shop.switch("repeats", true).unwrap();
    assert_eq!(shop.read("dashboard.json"), before);
}

#[test]
fn a_change_that_later_steps_need_says_so_and_stays_on() {
    let shop = Shop::with(JANUARY);
    shop.commit(&format!("{SCRIPT}\nassert sales.shop.notna().all()")).unwrap();
    let before = shop.results();
    let worth = shop.analysis.change_worth("blanks", &run()).unwrap();
    assert_eq!(worth.sentence, "Without this change, the later steps cannot run.");
    assert_says(shop.switch("blanks", false).unwrap_err(), "cannot run without “Labelled blank shops”");
    assert_eq!(shop.results(), before);
}

#[test]
fn an_unknown_change_is_refused_and_one_that_vanishes_while_off_is_reported() {
    let shop = Shop::analysed();
    for on in [true, false] {
        assert_says(shop.switch("typo", on).unwrap_err(), "can be switched are: “repeats” and “blanks”");
    }
    shop.switch("repeats", false).unwrap();
    let dashboard = shop.commit(&SCRIPT.replace(r#"id="repeats""#, r#"id="twice""#)).unwrap();
    assert_says(dashboard.caveats.concat(), "“Removed repeats” was switched off, but the script no longer has");
}

#[test]
fn a_switch_outlasts_a_file_that_gives_its_change_nothing_to_do() {
    let shop = Shop::with(JANUARY);
    let only_if_needed = "if sales.duplicated().any(): sales = w.change(\"Removed";
    shop.commit(&SCRIPT.replace("sales = w.change(\"Removed", only_if_needed)).unwrap();
    shop.switch("repeats", false).unwrap();
    assert!(!shop.replace("february.csv", FEBRUARY).unwrap().caveats.concat().contains("switched off"));
    assert_eq!(sales(&shop.replace("january.csv", JANUARY).unwrap()), 120.0);
}

#[test]
fn a_guess_is_listed_with_what_it_is_worth() {
    let shop = Shop::with("date,total\n01/02/2025,10\n02/01/2025,30\n02/03/2025,60\n");
    let script = "import workings as w\nt = w.load()\nw.kpi('February', t.total[t.date.dt.month == 2].sum())";
    assert_says(shop.commit(script).unwrap().assumptions.concat(), "Guessed:");
    let check = shop.analysis.tables().unwrap()[0].table.look().checks[0].clone();
    let (other, expected) = if check.guess == "dmy" { ("mdy", "90 (+800%)") } else { ("dmy", "10 (-88.9%)") };
    let worth = shop.analysis.answer_worth("january", &check.id, other, &run()).unwrap();
    assert_eq!(worth.sentence, format!("With this answer, February would be {expected}."));
}

#[test]
fn a_step_that_removes_and_edits_is_one_switch() {
    let shop = Shop::with(JANUARY);
    let both = SCRIPT.replace("sales.drop_duplicates()", "sales.drop_duplicates().replace({'total': {40: 4}})");
    let before = shop.commit(&both).unwrap();
    assert_says(
        shop.analysis.change_worth("repeats", &run()).unwrap().sentence,
        "Without this change, Sales would be €120",
    );
    let off = shop.switch("repeats (edited)", false).unwrap();
    assert_eq!((sales(&off), off.caveats), (120.0, before.caveats.clone()));
    assert_eq!(shop.switch("repeats", true).unwrap(), before);
}
