use workings_guide::{Action, Data, Step, View, Wish};

use crate::support::{Host, answer, asked, plain_dates, sales, unsure_dates};

fn replace(data: Data) -> Action {
    Action::Revise { wish: Wish { replace: Some(data), ..Wish::default() } }
}

fn standing(view: &View) -> (Option<usize>, &str) {
    assert!(matches!(view.step, Step::Card), "{:?}", view.step);
    (view.version, &view.tables[0].files[0])
}

#[test]
fn new_data_waits_for_its_question_and_can_be_left() {
    let host = Host::new();
    let card = host.overview(host.file("first.csv", &sales(plain_dates)));
    let next = || replace(host.file("next.csv", &sales(unsure_dates)));

    asked(&host.act(&card, next()));
    assert_eq!(standing(&host.act(&card, Action::Cancel)), (Some(1), "first.csv"));

    let waiting = host.act(&card, next());
    assert_eq!(standing(&host.act(&card, answer(asked(&waiting), Some("dmy")))), (Some(2), "next.csv"));
}

#[test]
fn new_data_without_a_column_names_it_and_leaves_the_card() {
    let host = Host::new();
    let card = host.overview(host.file("first.csv", &sales(plain_dates)));
    let renamed = host.file("next.csv", &sales(plain_dates).replace("Total", "Takings"));
    let problem = host.try_act(&card, replace(renamed)).unwrap_err();
    assert_eq!(problem.renamed, [("Takings".into(), "Total".into())], "{problem}");
    let after = host.act(&card, Action::Open);
    assert_eq!(standing(&after), (Some(1), "first.csv"));
    assert_eq!(after.dashboard, card.dashboard);
}

#[test]
fn other_data_before_the_first_run_gets_a_plan_of_its_own() {
    let host = Host::new();
    let planned = host.act(&host.start(host.file("sales.csv", &sales(plain_dates))), Action::Overview);
    host.act(&planned, replace(host.file("staff.csv", "Team,Age\nRed,30\nBlue,40\nRed,50\nBlue,22\n")));
    assert_eq!(host.act(&planned, Action::Analyze).dashboard.unwrap().rows_total, 4);
}
