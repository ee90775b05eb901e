use serde_json::json;

use crate::support::{all_give, csv};

#[test]
fn the_header_is_found() {
    all_give(&[
        (
            "# made by a logger, v2\n# site: Quay\nt,v\n1,2\n2,3\n",
            json!({"columns": ["t", "v"], "changes": {"titles": 2}}),
        ),
        ("Sales,2026\n\nshop,qty\nQuay,4\nHill,6\n", json!({"columns": ["shop", "qty"], "rows": 2})),
        ("Report\nname,town\nAnn,Oslo\nBo,Riga\n", json!({"columns": ["name", "town"], "rows": 2})),
        (
            "Owner,Ann\nMade,today\n\nname,town,job\nAnn,Oslo,cook\nBo,Riga,vet\n",
            json!({"columns": ["name", "town", "job"]}),
        ),
        (
            "Account;Currency;Balance\n123;EUR;10,00\n\nDate;Text;Amount\n13.01.2026;a;1,50\n14.01.2026;b;2,50\n15.01.2026;c;3,00\n",
            json!({"columns": ["Date", "Text", "Amount"], "sums": {"Amount": 7}}),
        ),
        (
            "Description,,Summary Amt.\nBeginning balance as of 01/01/2026,,10.00\nTotal credits,,5.00\nTotal debits,,-2.00\n\
             Ending balance as of 01/31/2026,,13.00\n\nDate,Description,Amount,Running Bal.\n01/15/2026,Pay,5.00,15.00\n01/16/2026,Tea,-2.00,13.00\n",
            json!({"columns": ["Date", "Description", "Amount", "Running Bal."], "rows": 2}),
        ),
        (
            "Account 123;EUR;31.01.2026;500,00\n13.01.2026;Card;Baker;Bread;-2,50\n14.01.2026;Card;Deli;Ham;-4,00\n",
            json!({"rows": 2, "width": 5}),
        ),
        ("shop,2024,2025\nQuay,4,5\nHill,6,7\n", json!({"columns": ["shop", "2024", "2025"], "rows": 2})),
        (",2024,2025\nQuay,4,5\nHill,6,7\n", json!({"columns": ["column1", "2024", "2025"], "rows": 2})),
        ("shop,2026-01-01,2026-02-01\nQuay,4,5\nHill,6,7\n", json!({"rows": 2, "sums": {"2026-01-01": 10}})),
        ("shop,1,2,3,4\nQuay,4,9,2,7\nHill,6,7,1,1\n", json!({"rows": 2, "sums": {"4": 8}})),
        ("Quay,2000,5\nHill,1500,7\nMill,30,1\n", json!({"rows": 3})),
        ("Pending,Tea,2.50\n2026-01-05,Bun,1.50\n2026-01-06,Bun,1.50\n", json!({"rows": 3})),
        (",value\na,1\nb,2\n", json!({"columns": ["column1", "value"]})),
        ("name,na,no\nAnn,1,2\nBo,3,4\n", json!({"columns": ["name", "na", "no"]})),
        (
            ",2025,,2026,\nShop,Q1,Q2,Q1,Q2\nQuay,1,2,3,4\nHill,5,6,7,9\n",
            json!({"columns": ["Shop", "2025 Q1", "2025 Q2", "2026 Q1", "2026 Q2"]}),
        ),
        (
            "Shop,Sales,,Costs,\n,Food,Drink,Rent,Pay\nQuay,1,2,3,9\nHill,5,6,7,9\n",
            json!({"columns": ["Shop", "Sales Food", "Sales Drink", "Costs Rent", "Costs Pay"]}),
        ),
        (
            "name,weight,height\n,kg,cm\nAnn,60,170\nBo,70,180\n",
            json!({"columns": ["name", "weight kg", "height cm"], "rows": 2}),
        ),
        (
            "name,qty,price\nAnn,ask,ask\nBo,7,1.5\nCy,8,2.5\nDi,9,3.5\n",
            json!({"columns": ["name", "qty", "price"], "rows": 4}),
        ),
        ("a,a,a_2,\n1,2,3,4\n", json!({"columns": ["a", "a_3", "a_2", "column4"]})),
        (
            "\"mpg\",\"cyl\"\n\"Mazda\",21,6\n\"Fiat\",32,4\n",
            json!({"columns": ["column1", "mpg", "cyl"], "sums": {"mpg": 53}}),
        ),
        (
            "+------+-----+\n| shop | qty |\n+------+-----+\n| Quay |   4 |\n| Hill |   6 |\n+------+-----+\n2 rows in set (0.00 sec)\n",
            json!({"columns": ["shop", "qty"], "rows": 2}),
        ),
        (
            " shop | qty\n------+-----\n Quay |   4\n Hill |   6\n(2 rows)\n",
            json!({"columns": ["shop", "qty"], "rows": 2}),
        ),
        ("| a | b |\n|:-:|:-:|\n| x | y |\n| z | w |\n", json!({"columns": ["a", "b"], "rows": 2})),
    ]);
}

#[test]
fn totals_go_by_label_with_arithmetic_or_shape() {
    all_give(&[
        ("shop,qty\nTotal,10\nQuay,4\nHill,6\n", json!({"rows": 2, "changes": {"totals": 1}, "check": false})),
        (
            "Tag;Text;Betrag\n13.01.2026;a;1.000,50\n14.01.2026;b;2,00\nSumme;;1.002,50\n",
            json!({"sums": {"Betrag": 1002.5}, "check": false}),
        ),
        ("day,text,paid\n2026-01-13,a,1\n2026-01-14,b,2\nTotal for January,,0\n", json!({"rows": 2, "check": false})),
        ("shop,qty,paid\nQuay,4,1.5\nHill,6,2.5\n,10,4\n", json!({"rows": 2, "check": false})),
        ("id,qty,paid\n1,4,1.5\n2,6,2.5\n3,1,1\n,11,5\n", json!({"rows": 3, "check": false})),
        ("店,売上\n東京,100\n大阪,250\n合計,350\n", json!({"rows": 2})),
        ("shop,qty\nQuay,4\nHill,6\nMill,5\nTotal,15\nAverage,5\n", json!({"rows": 3, "check": false})),
        ("shop,qty\nQuay,3.33\nHill,3.33\nMill,3.33\nTotal,10.00\n", json!({"rows": 3, "check": false})),
        (
            "item,qty,paid\nFruit,,\nApple,1,2\nPear,2,3\nTotal Fruit,3,5\nNuts,,\nPecan,4,9\nTotal Nuts,4,9\nTOTAL,7,14\n",
            json!({"rows": 3, "changes": {"totals": 3, "notes": 2}, "check": false}),
        ),
        (
            "day,payee,paid\n2026-01-13,Shell,10\n2026-01-14,BP,20\n2026-01-15,Total Wine,30\n",
            json!({"rows": 3, "check": false}),
        ),
        (
            "day,payee,kind,paid\n2026-01-13,Shell,fuel,10\n2026-01-14,BP,fuel,25\n2026-01-15,Total,,30\n",
            json!({"rows": 3, "check": false}),
        ),
        ("film,year,score\nAlien,1979,8\nTotal Recall,1990,7\nHeat,1995,8\n", json!({"rows": 3, "check": false})),
        ("n,qty\na,1\nb,2\nc,3\n", json!({"rows": 3, "check": false})),
        ("shop,qty\nQuay,40\nHill,57\nMill,12\nTotal,115\n", json!({"guesses": {"total-rows": "aside"}})),
        ("land,people\nA,120\nB,340\nC,55\nWorld,515\n", json!({"guesses": {"total-rows": "aside"}})),
        (
            "year,sex,n\n2024,Men,3\n2024,Women,4\n2024,Total,7\n2025,Men,5\n2025,Women,6\n2025,Total,11\n",
            json!({"rows": 4, "guesses": {"total-rows": "aside"}}),
        ),
    ]);
}

#[test]
fn notes_go_and_records_stay() {
    all_give(&[
        ("shop,qty,paid\nQuay,4,1\nHill,6,2\nSource: the tills\n", json!({"rows": 2, "changes": {"notes": 1}})),
        ("shop,qty,paid\nQuay,4,1\nHill,6,2\nMill,,\n", json!({"rows": 3, "changes": {}})),
        ("shop,qty,paid\nQuay,4,1\nMill,,\nHill,6,2\n", json!({"rows": 3, "changes": {}})),
        ("shop,qty,paid\nQuay,4,1\nHill,6,2\nMill,,\nTotal,10,3\n", json!({"rows": 3})),
        ("shop,qty,paid\nQuay,4,1\nHill,6,2\n-,N/A,-\n", json!({"rows": 3})),
        ("shop,qty,paid\nQuay,4,1\n\nMill,,\nHill,6,2\n", json!({"sums": {"qty": 10}})),
        ("shop,qty\nQuay,4\nMill,1\n\nHill,2000\nA,1\nB,2\nC,3\nD,9\n", json!({"rows": 7, "check": false})),
        ("shop,qty\nQuay,4\nMill,1\n\nHill,ask\nA,1\nB,2\nC,3\nD,9\n", json!({"rows": 7, "check": false})),
        (",qty\nHill,2000\nA,1\nB,2\n", json!({"rows": 3})),
        ("shop,qty\nQuay,4\n\n,\nHill,6\n", json!({"rows": 2, "changes": {"blank": 2}})),
        (
            "Tag;Wer;Was;Art;Betrag\n13.01.2026;a;b;c;1,50\n14.01.2026;a;b;c;2,00\n\n31.01.2026;;;Endsaldo;99,00\n01.01.2026;;;Anfangssaldo;95,50\n",
            json!({"rows": 2, "sums": {"Betrag": 3.5}}),
        ),
        (
            "Date,Text,Paid,Left\nOpening balance,,,10\n2026-01-13,a,1,9\n2026-01-14,b,2,7\nClosing balance,,,7\n",
            json!({"rows": 2, "kinds": {"Date": "date"}}),
        ),
        (
            "Stock list\nshop,qty\nQuay,4\nHill,6\n\nStock list\nshop,qty\nMill,5\n",
            json!({"rows": 3, "sums": {"qty": 15}}),
        ),
        (
            "shop,qty\nQuay,4\nHill,6\nMill,5\n\nStaff\nname,age,pay\nAnn,30,9\n",
            json!({"rows": 3, "width": 2, "guesses": {"second-table": "aside"}}),
        ),
        ("a,b\n1,2\n3,4,extra\n5,6\n", json!({"examples": {"column3": "extra"}, "changes": {"long": 1}})),
    ]);
}

#[test]
fn the_ledger_quotes_what_was_set_aside_with_its_row() {
    let look = csv("Sales\n\nshop,qty\nQuay,4\nHill,ten\nMill,6\nFord,1\nTotal,11\n").look(&[]);
    let quoted: Vec<_> =
        look.changes.iter().flat_map(|change| &change.written).map(|row| (row.row, row.text.as_str())).collect();
    assert_eq!(quoted, [(1, "Sales"), (8, "Total | 11"), (5, "ten")]);
    assert_eq!((look.header_row, look.columns[1].min.clone()), (Some(3), Some(workings_reader::Bound::Number(1.0))));
}
