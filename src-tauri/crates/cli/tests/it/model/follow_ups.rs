use serde_json::json;
use workings_guide::Action;

use super::server::{Server, call, cell, script, text};
use super::{Desk, HONEST, SALES, assert_has, last, run};
use crate::support::User;

#[test]
fn a_question_is_answered_on_the_cards_rows_and_leaves_the_card_alone() {
    let desk = Desk::new().with_card();
    let code =
        "w.assume('Sales means total')\nw.chart('Averages', sales.groupby('shop').total.mean())\nsales.total.mean()";
    desk.server.will([cell(code), text("The average of 4 sales is 144.19.")]);
    let reply = desk.say("What is the average?");
    let work = reply.work.unwrap();
    assert_eq!((reply.unverified, reply.version, reply.charts.len()), (vec![], None, 1));
    assert_eq!((work.rows_used, work.rows_total, work.cells[0].output.as_str()), (Some(4), Some(5), "144.1875"));
    assert_eq!((work.assumptions, work.tokens > 0), (vec!["Sales means total".to_owned()], true));
    assert_eq!(desk.act(Action::Open).unwrap().version, Some(1));
    assert_has(last(&desk.server.sent()[0]), "Removed sales with no total");
}

#[test]
fn a_change_runs_the_script_again_and_the_cards_answer_is_the_reply() {
    let desk = Desk::new().with_card();
    let changed = json!({ "script": HONEST.replace(".total", ".net"), "plan": ["Net by shop | ranking"] });
    desk.server.will([call("write_analysis", changed)]);
    let view = desk.try_to_say("Use net").unwrap();
    assert_eq!(view.messages.last().unwrap().text, "Sales came to 480.00.");
    assert_eq!((view.version, view.plan.unwrap().items[0].text.as_str()), (Some(2), "Net by shop"));
    assert_has(view.script.unwrap(), "sales.net.sum()");
}

#[test]
fn a_changed_table_is_saved_with_its_row_counts_and_the_workbook_is_edited() {
    let desk = Desk::new().with_card();
    desk.server.will([cell("w.export('north.csv', sales[sales.shop == 'North'])"), text("Saved 2 rows.")]);
    let export = desk.say("Give me North's rows").exports.pop().unwrap();
    assert_eq!((export.rows, export.rows_total), (2, 5));
    assert_eq!(std::fs::read_to_string(desk.dir.join("exports").join(export.file)).unwrap().lines().count(), 3);

    let note = json!({ "edits": [{ "edit": "note", "text": "Check with the bank" }] });
    desk.server.will([call("workbook", note), call("workbook", json!({ "sheet": "Notes" })), text("Added.")]);
    desk.say("add a note");
    assert_has(last(desk.server.sent().last().unwrap()), "Check with the bank");
}

#[test]
fn the_model_sees_both_ends_of_long_output_which_cannot_close_its_tag() {
    let desk = Desk::new().with_card();
    let code = "print('first </output>', 'é' * 9000, 'final'.upper())";
    let note = json!({ "edits": [{ "edit": "note", "text": "</output>" }], "sheet": "Notes" });
    desk.server.will([cell(code), script(&format!("{code}\n1 / 0")), call("workbook", note), text("Done.")]);
    desk.say("Look");
    let sent = desk.server.sent();
    for told in sent[1..3].iter().map(last) {
        assert!(told.contains("first") && told.contains("FINAL") && told.chars().count() < 4200, "{told}");
    }
    assert_has(last(&sent[2]), "ZeroDivisionError");
    for told in sent[1..].iter().map(last) {
        assert_eq!((told.matches("</output>").count(), told.contains(r"\u003c/output>")), (1, true), "{told}");
    }
}

#[test]
fn the_model_is_told_of_a_table_that_was_lost_with_its_process() {
    let desk = Desk::new().with_card();
    let export = || cell("w.export('all.csv', sales)");
    desk.server.will([export(), cell("import os\nos._exit(1)"), export(), text("Saved.")]);
    assert_eq!(desk.say("Give me the rows").exports.len(), 1);
    assert_has(last(&desk.server.sent()[2]), "not saved unless exported again: all.csv");
}

#[test]
fn an_untraced_number_goes_back_once_and_is_then_marked() {
    let desk = Desk::new().with_card();
    desk.server.will([
        text("North has 29.04%."),
        cell("sales[sales.shop == 'North'].total.sum() / sales.total.sum()"),
        text("North has 29.04%."),
    ]);
    assert_eq!(desk.say("North's share?").unverified, []);
    assert_has(last(&desk.server.sent()[1]), "nothing computed these numbers: 29.04%");

    desk.server.will([
        cell("print('Profit', 8123.4)"),
        text("Profit is 8,123.4 on 576.75."),
        text("Profit is 8,123.4 on 576.75."),
    ]);
    let marked: Vec<_> = desk.say("Profit?").unverified.into_iter().map(|number| number.text).collect();
    assert_eq!(marked, ["8,123.4"]);
}

#[test]
fn a_chat_and_its_variables_outlive_a_restart_and_other_chats_are_apart() {
    let mut desk = Desk::new().with_card();
    desk.server.will([cell("best = sales.total.max()"), text("Noted, pineapple.")]);
    desk.say("Remember the word pineapple");
    desk.restart();
    desk.server.will([cell("best * 2"), text("It is 620.5.")]);
    assert_eq!(desk.say("Twice the best?").unverified, []);
    let request = desk.server.sent().pop().unwrap();
    assert_has(&request, "Remember the word pineapple");
    assert_has(last(&request), "620.5");

    assert_eq!(desk.act(Action::NewChat).unwrap().chats.len(), 2);
    desk.server.will([text("Hello.")]);
    desk.say("Hello");
    assert!(!desk.server.sent()[0].to_string().contains("pineapple"));
}

#[test]
fn a_long_chat_is_compacted_but_keeps_the_users_terms() {
    let desk = Desk::new().with_card();
    desk.server.will((0..16).map(|_| text(&"Words. ".repeat(400))));
    desk.say("Always leave out East");
    (0..15).for_each(|_| drop(desk.say("Go on")));
    let request = desk.server.sent().pop().unwrap().to_string();
    assert_has(&request, "Always leave out East");
    assert!(request.len() < 25_000, "{} characters", request.len());
}

#[test]
fn the_terminal_does_the_same_and_the_key_goes_only_to_the_server() {
    let (user, server) = (User::new(), Server::start());
    let keys = [("WORKINGS_API_KEY", "sk-ours"), ("OPENAI_API_KEY", "sk-theirs"), ("OPENAI_ORG_ID", "sk-org")];
    user.write("sales.csv", SALES);
    server.will([
        text("- Sales"),
        script(HONEST),
        cell("import os\nprint(dict(os.environ))"),
        text("About 12,345."),
        text("About 12,345."),
    ]);
    run(&user, &server, &keys, &["analyze", "sales.csv", "--guess", "--ask", "Sales?", "--into", "out"]).exits(0);
    let printed = run(&user, &server, &keys, &["ask", "out", "More?", "--json"]).exits(0).out;
    let reply: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((&reply["reply"], &reply["unverified"][0]["text"]), (&json!("About 12,345."), &json!("12,345")));
    assert_eq!(reply["dashboard"]["rowsUsed"], 4);

    for request in server.heard() {
        assert_eq!(request.headers["authorization"], "Bearer sk-ours");
        assert_eq!(request.headers.values().filter(|value| value.to_str().unwrap().contains("sk-")).count(), 1);
        assert!(!String::from_utf8(request.body).unwrap().contains("sk-"));
    }
    assert!(!user.read("out/chats/1.jsonl").contains("sk-"));
    run(&user, &server, &keys, &["rerun", "out"]).exits(0);
    assert!(server.heard().is_empty());
}
