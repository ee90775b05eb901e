//! Several tables in one analysis.

use serde_json::{Value, json};

use crate::requests::{ask, assert_close, last};
use crate::support::{User, items};

const PRODUCTS: &str = "sku,product,category,price,cost\nP1,Lamp,Light,12.50,7.00\nP2,Bulb,Light,2.00,0.50\n\
    P3,Rug,Floor,40.00,25.00\nP4,Desk,Work,90.00,60.00\nP5,Mat,Floor,8.00,3.00\nP5,Mat,Floor,9.00,3.00\n";

/// Six orders each: for 1 lamp, 2 bulbs and 3 rugs, for a product with two prices, and for one that is not listed.
fn orders() -> String {
    let skus = [("P1", 1), (" p2", 2), ("P3", 3), ("P5", 4), ("P9", 5)].into_iter().cycle();
    let rows = (100..130).zip(skus).map(|(id, (sku, quantity))| format!("{id},{sku},{quantity}\n"));
    format!("order_id,sku,quantity\n{}", rows.collect::<String>())
}

fn rows_of(card: &Value, id: &str) -> Value {
    items(&card["changes"]).find(|change| change["id"] == id).map(|change| change["rows"].clone()).unwrap_or_default()
}

#[test]
fn a_table_of_details_is_joined_in_either_order_and_repeats_no_row() {
    let user = User::new();
    user.write("orders.csv", orders());
    user.write("products.csv", PRODUCTS);
    let card = user.json(&["analyze", "products.csv", "orders.csv", "--into", "out"]);
    assert_eq!((&card["rowsUsed"], &card["rowsTotal"], &card["unverified"]), (&json!(30), &json!(30), &json!([])));
    assert_close(&card["kpis"][0]["value"], 6.0 * (12.5 + 4.0 + 120.0));
    let listed = ["unmatched", "unused", "conflicting"].map(|what| rows_of(&card, &format!("{what}-products")));
    assert_eq!(listed, [12, 1, 2]);
    assert!(items(&card["changes"]).all(|change| change["listedBy"] == "script"), "{}", card["changes"]);
    assert!(card["caveats"].to_string().contains("No match in “products” for 12 rows"));

    let (_, card) = ask(&user, "profit by category");
    assert_eq!(last(&card["charts"])["series"][0]["points"], json!([["Floor", 270.0], ["Light", 51.0]]));
    assert!(ask(&user, "total cost").0.contains("count it many times"));
}

#[test]
fn a_join_that_multiplies_rows_is_made_only_on_request() {
    let user = User::new();
    let visits: String = (0..24).map(|row| format!("C{},{}\n", row % 4, ["phone", "mail", "shop"][row % 3])).collect();
    user.write("accounts.csv", "client,amount\nC0,10.50\nC1,20.00\nC2,30.00\nC3,40.00\nC3,1.00\nC7,5.00\n");
    user.write("visits.csv", format!("client,channel\n{visits}"));
    user.json(&["analyze", "accounts.csv", "--into", "out", "--ask", "total amount"]);

    let guide = workings_guide::Guide::at(user.path("home"), user.path("settings.json"));
    let data = workings_guide::Data::Files { paths: vec![user.path("visits.csv")] };
    let view = guide.act(&user.path("out"), workings_guide::Action::AddTable { data }, &drop).unwrap();
    assert!(view.messages.last().unwrap().text.contains("would repeat rows"));

    let (_, card) = ask(&user, "amount by client");
    assert_eq!(card["rowsUsed"], 6);
    assert!(card["caveats"].to_string().contains("“visits” is not joined"));

    let (_, card) = ask(&user, "join visits");
    assert_eq!((&card["rowsUsed"], rows_of(&card, "unmatched-visits")), (&json!(31), json!(1)));
    assert_eq!(card["kpis"], json!([]), "the total would now count each amount six times");

    ask(&user, "number of rows by channel");
    let card = user.json(&["rerun", "out", "--without", "join-visits"]);
    assert_eq!(last(&card["charts"])["series"][0]["points"], json!([["(blank)", 6.0]]));
}

#[test]
fn a_sheet_of_details_is_joined_and_comes_anew_with_the_next_workbook() {
    let user = User::new();
    let save = |file: &str, products: &str| {
        let mut book = rust_xlsxwriter::Workbook::new();
        for (name, text) in
            [("Products", products), ("Orders", &orders()), ("Notes", "topic,words\nrent,12\nstaff,40\n")]
        {
            let sheet = book.add_worksheet().set_name(name).unwrap();
            for (row, line) in (0..).zip(text.lines()) {
                sheet.write_row(row, 0, line.split(',')).unwrap();
            }
        }
        book.save(user.path(file)).unwrap();
    };
    save("shop.xlsx", PRODUCTS);
    let card = user.json(&["analyze", "shop.xlsx", "--sheet", "Orders", "--into", "out", "--ask", "sales for Floor"]);
    assert_close(&card["kpis"][0]["value"], 6.0 * 3.0 * 40.0);
    assert!(!user.read("out/analysis.json").contains("topic"));

    save("shop.xlsx", &PRODUCTS.replace("40.00", "50.00"));
    assert_close(&user.json(&["rerun", "out", "--data", "shop.xlsx"])["kpis"][0]["value"], 6.0 * 3.0 * 50.0);
}

#[test]
fn stacked_sheets_are_not_joined_to_themselves() {
    let (user, mut book) = (User::new(), rust_xlsxwriter::Workbook::new());
    for name in ["January", "February"] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        for (row, line) in (0..).zip(PRODUCTS.lines()) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    book.save(user.path("months.xlsx")).unwrap();
    user.json(&["analyze", "months.xlsx", "--sheet", "All of them", "--into", "out"]);
    assert!(!user.read("out/analysis/analysis.py").contains("join"));
}
