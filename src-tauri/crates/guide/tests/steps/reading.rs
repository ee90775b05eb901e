use workings_guide::{Action, Command, Event, Step, View};

use crate::support::{Host, answer, asked, plain_dates, sales, unsure_dates};

fn correct(view: &View, id: &str, option: &str) -> Action {
    Action::Correct { table: view.tables[0].name.clone(), answers: [(id.into(), option.into())].into() }
}

#[test]
fn the_sheet_is_asked_for_until_one_is_chosen() {
    let mut host = Host::new();
    let started = host.start(host.workbook(&[("Sales", &sales(plain_dates)), ("Staff", "Name,Age\nAna,31\nBo,45")]));
    host.restart();
    let Step::Sheet { table, sheets } = host.act(&started, Action::Open).step else { panic!() };
    assert_eq!(sheets, ["Sales", "Staff"]);
    let chosen = host.act(&started, Action::ChooseSheet { table, sheet: "Staff".into() });
    assert!(matches!(chosen.step, Step::Question));
    assert_eq!((chosen.tables[0].look.rows, &*chosen.tables[0].look.columns[0].name), (2, "Name"));
}

#[test]
fn matching_sheets_can_be_taken_together() {
    let (host, month) = (Host::new(), sales(plain_dates));
    let started = host.start(host.workbook(&[("Town", &month), ("Harbour", &month)]));
    let Step::Sheet { table, sheets } = started.step.clone() else { panic!() };
    assert_eq!(sheets[0], "All of them");
    assert_eq!(host.act(&started, Action::ChooseSheet { table, sheet: sheets[0].clone() }).tables[0].look.rows, 24);
}

#[test]
fn you_choose_leaves_a_guess_that_an_answer_replaces() {
    let mut host = Host::new();
    let started = host.start(host.file("sales.csv", &sales(unsure_dates)));
    host.act(&started, answer(asked(&started), None));
    host.restart();
    let guessed = host.act(&started, Action::Open);
    assert!(matches!(guessed.step, Step::Question) && guessed.answered.is_empty());
    let answered = host.act(&started, answer(&guessed.guesses[0], Some("mdy")));
    assert!(answered.guesses.is_empty());
    assert_eq!(answered.answered[0].check.guess, "mdy");
}

#[test]
fn a_currency_corrected_after_the_run_reaches_the_card() {
    let host = Host::new();
    let card = host.overview(host.file("sales.csv", &sales(plain_dates).replace('€', "")));
    let answer = host.act(&card, correct(&card, "currency:Total", "GBP")).dashboard.unwrap().answer;
    assert!(answer.contains("£198"), "{answer}");
}

#[test]
fn a_column_renamed_after_the_plan_is_analysed_by_its_new_name() {
    let host = Host::new();
    let planned = host.act(&host.start(host.file("sales.csv", &sales(plain_dates))), Action::Overview);
    host.act(&planned, correct(&planned, "name:Shop", "Branch"));
    let script = host.act(&planned, Action::Analyze).script.unwrap();
    assert!(script.contains("Branch") && !script.contains("Shop"), "{script}");
}

fn lines(view: &View) -> Vec<String> {
    view.plan.iter().flat_map(|plan| &plan.items).map(|item| item.text.clone()).collect()
}

/// The overview's plan, without its first line and with two of the user's own.
fn edited_plan(host: &Host, data: &str) -> View {
    let planned = host.act(&host.start(host.file("sales.csv", data)), Action::Overview);
    host.act(&planned, Action::Arrange { items: (1..lines(&planned).len()).rev().collect() });
    host.act(&planned, Action::Say { text: "add median total by shop".into() });
    host.act(&planned, Action::Say { text: "leave out South".into() })
}

#[test]
fn renaming_a_column_keeps_the_edits_to_the_plan_and_to_the_card() {
    let host = Host::new();
    let edited = edited_plan(&host, &sales(plain_dates));
    let card = host.act(&edited, Action::Analyze);
    let corrected = host.act(&card, correct(&card, "name:Shop", "Branch"));
    let expected: Vec<_> = lines(&edited).iter().map(|line| line.replace("shop", "branch")).collect();
    assert_eq!(lines(&corrected), expected);
    assert_eq!(corrected.dashboard.unwrap().rows_used, 6);
}

#[test]
fn another_kind_costs_the_plan_only_the_lines_that_no_longer_fit() {
    let host = Host::new();
    let edited = edited_plan(&host, &sales(plain_dates));
    let corrected = host.act(&edited, correct(&edited, "kind:Date", "text"));
    let (kept, dropped): (Vec<_>, Vec<_>) = lines(&edited).into_iter().partition(|it| lines(&corrected).contains(it));
    assert!(kept.ends_with(&lines(&edited)[lines(&edited).len() - 2..]), "{kept:?}");
    assert!(!dropped.is_empty() && !lines(&corrected).contains(&"The key figures".into()), "{:?}", lines(&corrected));
    assert!(dropped.iter().all(|line| corrected.messages.last().unwrap().text.contains(line)));
}

#[test]
fn a_correction_whose_run_was_stopped_is_not_passed_off_as_the_cards() {
    let host = Host::new();
    let card = host.overview(host.file("sales.csv", &sales(plain_dates)));
    let correcting = Command::In { analysis: card.analysis.clone(), action: correct(&card, "name:Shop", "Branch") };
    host.stop_at(correcting, Some(&card), |event| matches!(event, Event::View { .. }));
    assert!(host.act(&card, Action::Open).out_of_date[0].contains("before your correction"));
    let again = host.act(&card, Action::Rerun);
    assert!(again.out_of_date.is_empty() && again.script.unwrap().contains("Branch"));
}
