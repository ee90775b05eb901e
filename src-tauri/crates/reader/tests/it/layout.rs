use serde_json::json;

use crate::support::{all_give, csv};

#[test]
fn the_header_is_found() {
    all_give(&[
        (
            "# made by a logger, v2\n# site: Quay\nt,v\n1,2\n2,3\n",
            json!({"columns": ["t", "v"], "changes": {"titles": 2}}),
        ),
        (
            "Column1,Column2,Column3\nStatement,,\n,,\nday,shop,qty\n2026-01-13,Quay,4\n2026-01-14,Hill,6\n",
            json!({"columns": ["day", "shop", "qty"], "rows": 2}),
        ),
        ("Column1,Column2\nAnn,Oslo\nBo,Riga\nCy,Bern\n", json!({"columns": ["Column1", "Column2"], "rows": 3})),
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
        (
            "12345678;EUR;01.01.2026;31.01.2026;1500,00\n13.01.2026;Card;Baker;Bread;-2,50\n14.01.2026;Card;Deli;Ham;-4,00\n",
            json!({"sums": {"column5": -6.5}, "changes": {"titles": 1}}),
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
        ("item,paid,owed\n,£,£\ntea,4,1\nbun,6,2\n", json!({"rows": 2, "currency": {"paid £": "GBP"}})),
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
        (
            "Here it is:\n\n| **shop** | qty |\n|:--|--:|\n| Quay \\| East | **4** |\n| Hill | 6 |\n| **Total** | 10 |\n\nAsk me if you need more of it.\n",
            json!({"columns": ["shop", "qty"], "sums": {"qty": 10}, "examples": {"shop": "Quay | East"}}),
        ),
        (
            "┌──────┬─────┐\n│ shop │ qty │\n├──────┼─────┤\n│ Quay │   4 │\n└──────┴─────┘\n",
            json!({"columns": ["shop", "qty"], "rows": 1}),
        ),
        (
            "id   name    qty\n---- ------- ---\n   1 Ann Lee   4\n   2 Bo        6\n\n(2 rows affected)\n",
            json!({"columns": ["id", "name", "qty"], "rows": 2}),
        ),
        ("```csv\nshop,qty\nQuay,4\nHill,6\n```\n", json!({"rows": 2, "changes": {}})),
        ("****,****\nshop,qty\n****,****\nQuay,4\nHill,6\n", json!({"columns": ["shop", "qty"], "rows": 2})),
        (
            ",sales,sales\n,sum,mean\nshop,,\nQuay,10,5\nHill,20,6.5\n",
            json!({"columns": ["shop", "sales sum", "sales mean"], "rows": 2}),
        ),
        (
            "id,Heard of us?,,,Age\n,Friend,Web,Other,Response\n11,Friend,,,old\n12,,Web,,young\n13,Friend,Web,radio,old\n",
            json!({"rows": 3, "blanks": {"Heard of us? Web": 1}}),
        ),
        ("shop,2023,2024,2025\nQuay,2010,1995,2040\nHill,1980,2001,2100\n", json!({"rows": 2})),
        (&format!("{}t,v\n1,2\n2,5\n", "# gain: high\n".repeat(300)), json!({"columns": ["t", "v"], "rows": 2})),
        ("| a | b |\n|:-:|:-:|\n| x | y |\n| z | w |\n", json!({"columns": ["a", "b"], "rows": 2})),
    ]);
}

#[test]
fn of_tables_side_by_side_one_is_chosen() {
    let file = csv(
        "Item,Cost,,Source,Income\nRent,500,,Pay,2000\nFood,200,,Gift,55\nBus,40,,,2055\nGym,30,,,\nTotal,770,,,\n",
    );
    file.gives(&[], json!({"columns": ["Item", "Cost"], "sums": {"Cost": 770}, "changes": {"beside": 3, "totals": 1}}));
    assert_eq!(file.look(&[]).checks[0].id, "side-by-side");
    file.gives(&["side-by-side=2"], json!({"columns": ["Source", "Income"], "sums": {"Income": 2055}}));
    file.gives(&["side-by-side=all"], json!({"width": 4}));
    csv("shop,qty,,boss,age\nQuay,4,,Ann,30\nHill,6,,Bo,41\nTotal,10,,,\n")
        .gives(&[], json!({"width": 4, "guesses": {}, "changes": {"beside": 2, "totals": 1}}));
    csv("shop,qty,,shop,qty\nQuay,4,,Mill,3\nHill,6,,Ford,1\n").gives(&[], json!({"guesses": {"side-by-side": "all"}}));
    let long = format!("shop,qty,,boss,age\n{}Hill,6\n", "Quay,4,,Ann,30\n".repeat(6000));
    csv(long).gives(&[], json!({"width": 2, "guesses": {"side-by-side": "1"}}));
}

#[test]
fn shifted_cells_go_under_their_names() {
    all_give(&[
        (
            "shop,qty,paid\nQuay,4,1.5\nHill,6,2.5\nshop,town,paid,qty\nMill,Riga,3.5,1\nshop,qty,paid\nFord,2,1\n",
            json!({"rows": 4, "sums": {"qty": 13, "paid": 8.5}, "blanks": {"town": 3}}),
        ),
        (
            "item,paid,shop\ntea,12.50,Quay\nsofa,1,200.00,Hill\nbun,3.00,Mill\n",
            json!({"width": 3, "sums": {"paid": 1215.5}, "changes": {"joined": 1}}),
        ),
        (
            "id,name,paid\n1,Ann,12.5\n2,Lee, Bo,7\n3,Cy,3\n",
            json!({"sums": {"paid": 22.5}, "examples": {"name": "Lee, Bo"}}),
        ),
        ("id,note,n\r\n1,two\nlines,1\r\n2,plain,2\r\n3,ok,3\r\n", json!({"rows": 3, "sums": {"n": 6}})),
        (
            "id,name,town,qty,paid\n1,Ann,Oslo,2,12\n2,Bo,3,130\n3,Cy,Riga,1,44\n4,Di,Rome,5,8\n",
            json!({"changes": {"short": 1}}),
        ),
        ("a,b\n1,2\n3,4,500\n5,6\n", json!({"sums": {"b": 12, "column3": 500}})),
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
        ("shop,qty\nQuay,4\nHill,6\n\nPrepared by,Ann\nChecked by,Bo\n", json!({"rows": 2, "changes": {"notes": 2}})),
        ("shop,qty\nQuay,4\nHill,6\nFord,1\nMill,ask\nSource: the tills\n", json!({"rows": 4})),
        ("shop,qty,paid\n\nQuay,4,1\n\nMill,,\n\nHill,6,2\n\nFord,1,1\n", json!({"rows": 4})),
        ("shop,qty,price,paid\nQuay,4,1,4\nHill,6,2,12\n,,,0\n,,,0.00\n", json!({"rows": 2, "changes": {"unused": 2}})),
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

#[test]
fn header_and_trailer_records_are_no_entries() {
    all_give(&[
        (
            "HDR|PAY|20260131|001\nDTL|1|Ann|21.5\nDTL|2|Bo|19\nTRL|2|40.5|\n",
            json!({"sums": {"column4": 40.5}, "rows": 2}),
        ),
        (
            "kind,day,paid\nH,2026-01-31,0\nD,2026-01-13,1\nD,2026-01-14,2\nT,2026-01-31,3\nH,2026-02-28,0\nD,2026-02-13,5\nT,2026-02-28,5\n",
            json!({"sums": {"paid": 8}, "changes": {"controls": 4}, "check": false}),
        ),
        (
            "01;31.01.2026;1234;100,00\n02;13.01.2026;Baker;-2,50\n02;14.01.2026;Deli;-4,00\n99;31.01.2026;2;93,50\n",
            json!({"rows": 2}),
        ),
        ("side,won\nH,1\nT,2\nH,5\nT,1\n", json!({"rows": 4})),
        ("grade,who\nC,Ann\nD,Bo\nD,Cy\nF,Di\n", json!({"rows": 4})),
        ("grade,who,score\nD,Bo,61\nD,Cy,60\nF,Di,\n", json!({"rows": 3})),
        ("score,who\n0,Ann\n5,Bo\n5,Cy\n9,Di\n", json!({"rows": 4})),
    ]);
}

#[test]
fn lines_among_the_records_are_set_aside() {
    all_give(&[
        (
            "no,item,qty,paid\n1,2,3,4\n1,Desk,2,50\n2,Lamp,8,12\n",
            json!({"sums": {"paid": 62}, "changes": {"numbers": 1}}),
        ),
        ("a,b,c\n1,2,3\n4,5,6\n", json!({"rows": 2})),
        ("day,text,paid\n2026-01-13,Card payment to,-12\n,THE BAKER,\n2026-01-14,Gas,-40\n", json!({"rows": 2})),
        ("item,qty,paid\nFRUIT\nApple,1,4\nPear,2,5\nVEG\nLeek,3,7\n", json!({"rows": 3})),
        ("land,qty,paid\nChad,,\nPeru,1,4\nUSA,,\nIran,3,7\n", json!({"rows": 4})),
        ("May\nitem,paid\na,4\nb,5\n\nJune\nitem,paid\na,6\nb,7\n", json!({"rows": 4})),
        (
            "day,item,paid\n2026-01-13,a,4\n2026-01-14,b,3\n2026-01-15,c,5\nStaff,Role,Pay\nAnn,Cook,2000\nBo,Waiter,1800\n",
            json!({"sums": {"paid": 12}, "guesses": {"second-table": "aside"}}),
        ),
    ]);
}

#[test]
fn a_label_that_is_written_once_is_offered_for_its_whole_group() {
    let file = csv("area,shop,item,qty\nN,Quay,tea,1\n,,bun,2\n,Hill,tea,4\nS,Hill,tea,9\n,,jam,3\n");
    file.gives(&[], json!({"blanks": {"area": 0, "shop": 0}, "guesses": {"fill-down": "fill"}}));
    file.gives(&["fill-down=keep"], json!({"blanks": {"area": 3, "shop": 2}}));
    csv("area,qty\nN,1\n,2\nN,4\n,9\nS,3\n").gives(&[], json!({"blanks": {"area": 2}, "check": false}));
}
