//! Tables whose rows go two ways: statements, accounts, and sales with refunds.

use serde_json::Value;

use crate::overview::{assert_says, changes, figure, overview, table};
use crate::support::User;

fn flows(dashboard: &Value) -> [f64; 3] {
    ["Money in", "Money out", "Net amount"].map(|label| figure(dashboard, label))
}

#[test]
fn a_statement_gives_its_flows_and_payees_and_names_the_break_in_its_balance() {
    let dashboard = overview(
        "Date,Description,Paid out,Paid in,Balance
2025-03-25,GROCER 7781,20.00,,915.00
2025-03-20,CAFE 1204,5.00,,935.00
2025-03-09,GROCER 1093,30.00,,970.00
2025-03-01,SALARY,,900.00,1000.00",
    );
    assert_eq!(flows(&dashboard), [900.0, 55.0, 845.0]);
    assert_eq!(figure(&dashboard, "Closing balance"), 915.0);
    assert_says(&dashboard["charts"], r#"["GROCER",50.0]"#);
    assert_says(&dashboard["answer"], "20 March 2025, CAFE (30 lower than the rows give)");
    assert_eq!(changes(&dashboard), [("kept", 1)]);
}

#[test]
fn marks_give_the_direction_and_cancelled_rows_are_left_out() {
    let dashboard = overview(
        "Date,Payee,Amount,Type,Status
2025-03-01,Employer,900.00,CR,Done
2025-03-02,Grocer,30.50,DR,Done
2025-03-03,Hotel,400.00,DR,Cancelled
2025-03-14,Grocer,20.00,DR,Done",
    );
    assert_eq!(flows(&dashboard), [900.0, 50.5, 849.5]);
    assert_eq!(changes(&dashboard), [("removed", 1)]);
}

#[test]
fn amounts_with_both_signs_and_marks_go_the_way_that_the_marks_say() {
    let statement = |usual: &str, rare: &str| {
        flows(&overview(table("Date,Description,Type,Amount", 10, |row| {
            let entry = if row == 4 { format!("{rare},-70.50") } else { format!("{usual},10.50") };
            format!("2025-03-{},Party {row},{entry}", row + 10)
        })))
    };
    assert_eq!(statement("Credit", "Debit"), [94.5, 70.5, 24.0]);
    assert_eq!(statement("Debit", "Credit"), [70.5, 94.5, -24.0]);
}

#[test]
fn a_journal_has_debits_and_credits_and_no_money_in() {
    let dashboard = overview(
        "Date,Account,Debit,Credit
2025-03-01,Cash,100.00,
2025-03-01,Income,,100.00
2025-03-20,Rent,40.00,
2025-03-20,Cash,,40.00",
    );
    assert_says(&dashboard["answer"], "The journal balances: debits and credits each came to 140");
    assert_says(&dashboard["charts"][0], r#"["Cash",60.0]"#);
}

#[test]
fn a_cards_charges_are_money_out_and_its_balance_is_what_is_owed() {
    let dashboard = overview(
        "Date,Description,Amount,Balance
2025-03-01,Grocer,30.50,130.50
2025-03-02,Cafe,4.50,135.00
2025-03-09,PAYMENT - THANK YOU,-100.00,35.00
2025-03-14,Grocer,20.00,55.00",
    );
    assert_eq!(flows(&dashboard), [100.0, 55.0, 45.0]);
    assert_says(&dashboard["answer"], "The running balance agrees");
}

#[test]
fn an_opening_balance_is_no_money_in() {
    let user = User::new();
    user.write(
        "bank.csv",
        "Date,Description,Debit,Credit,Balance
2025-03-01,Opening balance,,1000.00,1000.00
2025-03-02,Grocer,20.50,,979.50
2025-03-09,Employer,,500.00,1479.50
2025-03-14,Garage,40.00,,1439.50",
    );
    assert_eq!(flows(&user.json(&["analyze", "bank.csv", "--guess"])), [500.0, 60.5, 439.5]);
}

#[test]
fn a_card_repaid_in_unknown_words_is_the_check_question() {
    let user = User::new();
    let statement = table("Date,Description,Amount", 10, |row| {
        let shop = ["Grocer", "Cafe", "Garage"][row % 3];
        let entry = if row == 6 { "Ausgleich,-60.00".into() } else { format!("{shop},10.50") };
        format!("2025-03-{},{entry}", row + 13)
    });
    user.write("card.csv", statement);
    user.run(&["analyze", "card.csv"]).exits(3).says("What is a positive “Amount”?");
    assert_eq!(flows(&user.json(&["analyze", "card.csv", "--guess"])), [60.0, 94.5, -34.5]);
    assert_eq!(flows(&user.json(&["analyze", "card.csv", "--answer", "meaning:sign=in"])), [94.5, 60.0, 34.5]);
}

#[test]
fn income_among_expenses_is_money_in() {
    let dashboard = overview(
        "Date,Category,Amount\n2025-03-13,Rent,900\n2025-03-14,Groceries,50.50\n2025-03-25,Salary,2000\n2025-03-26,Gym,30",
    );
    assert_eq!(flows(&dashboard), [2000.0, 980.5, 1019.5]);
}

#[test]
fn accounts_leave_out_their_results_and_ask_about_a_line_that_may_be_income() {
    let user = User::new();
    user.write(
        "accounts.csv",
        "Line,Jan,Feb,Mar\nSales,900,950,990\nServices,50,60,70\nCost of sales,300,300,300\nGross profit,650,710,760
Wages,400,420,410\nNet profit,250,290,350",
    );
    user.run(&["analyze", "accounts.csv"]).exits(3).says("Should “Services” count as income");
    assert_eq!(flows(&user.json(&["analyze", "accounts.csv", "--guess"])), [3020.0, 2130.0, 890.0]);
}

#[test]
fn a_positive_refund_is_taken_off_until_that_is_switched_off() {
    let user = User::new();
    user.write(
        "till.csv",
        "Order ID,Type,Qty,Price\nA1,Sale,2,10.50\nA2,Sale,1,20.00\nA3,Refund,1,4.50\nA4,Sale,3,3.00",
    );
    let dashboard = user.json(&["analyze", "till.csv", "--into", "out"]);
    assert_eq!((figure(&dashboard, "Sales"), changes(&dashboard)), (45.5, vec![("edited", 1)]));
    assert_eq!(figure(&user.json(&["rerun", "out", "--without", "refunds"]), "Sales"), 54.5);
}

#[test]
fn the_answer_says_what_cancelled_rows_add_and_a_return_ticket_is_no_refund() {
    let dashboard = overview(
        "Ticket type,Status,Amount\nSingle,Paid,10.50\nReturn,Paid,20.00\nSingle,Cancelled,4.50\nReturn,Refunded,9.00",
    );
    assert_eq!(figure(&dashboard, "Total amount"), 44.0);
    assert_says(&dashboard["answer"], "would be 30.50 without the 2 rows marked Cancelled or Refunded");
}
