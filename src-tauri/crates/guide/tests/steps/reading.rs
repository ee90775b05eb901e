use workings_guide::{Action, Step, View};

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
