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
fn totals_as_reports_print_them() {
    let clicks = json!({"rows": 3, "sums": {"clicks": 2030}, "check": false});
    all_give(&[
        ("page,clicks,time\n/,1200,00:01:05\n/a,800,00:00:45\n/b,30,00:00:09\n,2030,00:00:58\n", clicks.clone()),
        (
            "id,title,clicks,time\nTotal,,2041,0:03:00\na,x,1200,0:03:01\nb,y,800,0:02:00\nc,z,30,0:01:00\nShowing top 500\n",
            clicks.clone(),
        ),
        (
            "day,ad,clicks,paid\n2026-01-31,,2030,7.5\n2026-01-31,a,1200,1.5\n2026-01-31,b,800,2\n2026-01-31,c,30,4\n",
            clicks.clone(),
        ),
        (
            "state,ad,clicks\non,a,1200\non,b,800\noff,c,30\nTotal: Account,--,2030\nTotal: Search,--,1200\n",
            clicks.clone(),
        ),
        ("shop,clicks\nQuay,1200\nHill,800\nMill,30\nAll,2030\n", clicks.clone()),
        ("id|shop|clicks|unit\n1|a|1200|EUR\n2|b|800|EUR\n3|c|30|EUR\n*||2030|EUR\n--------\n", clicks.clone()),
        (
            "day,text,clicks\n2026-01-05,a,1200\n2026-01-06,b,800\n,Carried forward,2000\nday,text,clicks\n\
             ,Brought forward,2000\n2026-01-07,c,30\n,Total,2030\n",
            clicks,
        ),
        ("who,task,hours\nAnn,a,7:30\nBo,b,8:15\nCy,c,9:00\n,,24:45\n", json!({"sums": {"hours": 24.75}})),
        (
            ",Jan,Feb\nIncome,,\nSales,10,12\nFees,5,3\nTotal Income,15,15\nGross Profit,15,15\nCosts,,\nRent,4,4\nPay,3,5\n\
             Total Costs,7,9\nNet Income,8,6\n",
            json!({"rows": 4, "check": false}),
        ),
        (
            "Row Labels\tSales\nEast\t150\nApples\t100\nPears\t50\nWest\t275\nApples\t200\nPears\t75\nGrand Total\t425\n",
            json!({"sums": {"Sales": 425}, "guesses": {"total-rows": "aside"}}),
        ),
        (
            "day,text,paid\n2026-01-01,Opening balance,100\n2026-01-13,Tea,-4\n2026-01-15,Pay,20\n2026-01-31,Closing balance,116\n",
            json!({"sums": {"paid": 16}, "guesses": {"total-rows": "aside"}}),
        ),
        (
            ",day,item,paid\nAnn,,,\n,2026-01-15,a,20\n,2026-01-20,b,80\nTotal for Ann,,,100\nBo,,,\n,2026-01-17,c,45\nTotal for Bo,,,45\n",
            json!({"rows": 3, "distinct": {"column1": 2}, "blanks": {"column1": 0}}),
        ),
        ("firm,land,sales\nShell,UK,380\nTotal,France,260\nBP,UK,240\n", json!({"rows": 3, "check": false})),
        ("land,people\nN,1234\nS,2345\nE,3456\nTotal,7036\n", json!({"rows": 3, "check": false})),
        ("who,math\nAnn,80\nBo,60\nCy,70\nMean,70\nMin,60\nMax,80\n", json!({"rows": 3, "check": true})),
        ("area,shop,qty\nN,Quay,14\nN,Hill,16\nN,,30\nS,Mill,15\nS,Ford,17\nS,,32\n", json!({"sums": {"qty": 62}})),
        (
            "month,qty\nJan,10\nFeb,20\nMar,35\nQ1,65\nApr,11\nMay,21\nJun,31\nQ2,63\n",
            json!({"rows": 6, "check": true}),
        ),
        (
            "sex,year,n\nTotal,2024,70\nTotal,2025,90\nMen,2024,30\nMen,2025,44\nWomen,2024,40\nWomen,2025,46\n",
            json!({"sums": {"n": 160}, "check": true}),
        ),
        ("shop,qty,paid\nQuay,4,1.5\nHill,6,2.5\nMill,10,4,,Total,20\nFord,1,1\n", json!({"rows": 4})),
        ("shop,rating,n\nA,Good,4\nB,Poor,6\nC,Poor,5\nD,Average,5\n", json!({"rows": 4, "check": false})),
        ("item,qty\na,10\nb,20\nc,30\nd,10\ne,20\nf,30\n", json!({"rows": 6, "check": false})),
        ("name,town,age\nAnn,Oslo,30\nBo,Riga,41\nCy,Rome,22\nMax,,25\n", json!({"rows": 4, "check": false})),
        ("cost,paid\nPower,100\nFuel,200\nFood,300\nRent,600\n", json!({"rows": 4, "check": false})),
    ]);
}

#[test]
fn balances_and_totals_among_the_entries_are_not_added_unasked() {
    let aside = |sum: f64| json!({"sums": {"paid": sum}, "guesses": {"total-rows": "aside"}});
    all_give(&[
        (
            "day,text,paid\n2026-01-13,a,5.10\n2026-01-14,b,7.20\n2026-01-15,c,1.30\n2026-01-31,Total for January,13.60\n\
             2026-02-13,a,5.00\n2026-02-14,b,2.25\n2026-02-28,Total for February,7.25\n",
            aside(20.85),
        ),
        (
            "day,text,paid\n2026-01-01,Opening balance,100\n2026-01-14,b,-7\n2026-01-15,c,-1\n2026-01-31,Closing balance,92\n\
             2026-02-01,Opening balance,92\n2026-02-14,b,-7\n2026-02-15,c,-2\n2026-02-28,Closing balance,83\n",
            aside(-17.0),
        ),
        (
            "day,text,paid\n2026-01-01,Opening balance at 1 Jan,100\n2026-01-14,b,-7\n2026-01-15,c,-1\n\
             2026-01-31,Closing balance at 31 Jan,92\n",
            aside(-8.0),
        ),
        (
            "day,text,paid,ref\n2026-01-01,Balance b/f,100,\n2026-01-14,b,-7,x\n2026-01-15,c,-1,y\n2026-01-16,c,-1,z\n",
            json!({"check": true}),
        ),
        (
            "day,account,paid\n2026-01-13,Opening Balance Equity,100\n2026-01-14,Bank,-7\n2026-01-15,Rent,-1\n",
            json!({"rows": 3, "check": false}),
        ),
        (
            "area,year,paid\nAll regions,2025,30\nN,2025,10\nS,2025,20\nAll regions,2026,75\nN,2026,31\nS,2026,44\n",
            aside(105.0),
        ),
        (
            "day,text,paid\n2026-01-13,a,5\n2026-01-14,b,6\n2026-01-15,c,7\n2026-01-16,c,2\nEntries,,4\nDebits,,0\nCredits,,20\n",
            json!({"sums": {"paid": 20}, "kinds": {"day": "date"}}),
        ),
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
        .gives(&[], json!({"width": 4, "guesses": {}}));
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
