use serde_json::json;

use crate::support::all_give;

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
fn a_bare_balance_goes_at_either_end_or_where_the_entries_lead_to_it() {
    let aside = |sum: f64| json!({"sums": {"paid": sum}, "guesses": {"total-rows": "aside"}});
    all_give(&[
        ("day,text,paid\n2026-01-13,Tea,-4\n2026-01-14,Pay,90\n2026-01-31,Balance,741\n", aside(86.0)),
        ("day,text,paid\n2026-01-13,Tea,-4\n2026-01-14,Pay,90\n2026-01-31,S A L D O,741\n", aside(86.0)),
        (
            "day,text,paid\n2026-01-13,Tea,-4\n2026-01-13,Saldo,96\n2026-01-14,Pay,50\n2026-01-14,Bun,-3\n\
             2026-01-14,Saldo,143\n2026-01-15,Tea,-4\n",
            aside(39.0),
        ),
        (
            "day,text,paid\n2026-01-13,Deposit,100\n2026-01-14,Balance,450\n2026-01-15,Deposit,120\n2026-01-19,Balance,380\n",
            json!({"rows": 4, "check": false}),
        ),
    ]);
}

#[test]
fn figures_that_follow_from_a_list_are_not_part_of_it() {
    let list = |more: &str| format!("item,paid\nDesign,400\nHosting,120\nDomain,15\nFonts,20\n{more}\n");
    let (asked, kept) = (json!({"rows": 4, "guesses": {"total-rows": "aside"}}), json!({"rows": 5, "check": false}));
    all_give(&[
        (&list("VAT 20%,111"), asked.clone()),
        (&list("Net,555\nTax at 7.5 %,41.63\nTo pay,596.63"), asked.clone()),
        (&list(",138.75"), asked.clone()),
        (&list(",535"), asked),
        (&list("Total costs,555\nIncome,900\nLeft over,345"), json!({"rows": 4, "check": true})),
        (&list("Mean,138.75\nHighest,400\nLowest,15"), json!({"rows": 4, "check": true})),
        (&list("Total A,555\nPens,4\nInk,9\nTotal B,13"), json!({"rows": 6, "check": false})),
        (&list("Cocoa 70%,9"), kept.clone()),
        (&list("Council tax,111"), kept.clone()),
        (&list(",9"), kept),
        (
            "who,team,pay\nAnn,A,300\nBo,A,250\nTeam A totals (2 people),,550\nCy,B,280\nDi,B,200\nTeam B totals (2 people),,480\n",
            json!({"rows": 4, "check": false}),
        ),
    ]);
}

#[test]
fn a_category_that_holds_the_others_is_asked_about() {
    let crossed = |areas: &[(&str, u32)], sexes: &[(&str, u32)]| {
        let rows =
            areas.iter().flat_map(|(area, a)| sexes.iter().map(move |(sex, s)| format!("{area},{sex},{}\n", a * s)));
        format!("area,sex,n\n{}", rows.collect::<String>())
    };
    let (areas, sexes) = ([("N", 30), ("S", 70), ("W", 11)], [("Men", 11), ("Women", 13)]);
    let with = |whole, parts: &[(&'static str, u32)]| [&[whole], parts].concat();
    let aside = json!({"rows": 6, "sums": {"n": 2664}, "guesses": {"total-rows": "aside"}});
    all_give(&[
        (&crossed(&with(("Total", 111), &areas), &with(("Total", 24), &sexes)), aside.clone()),
        (&crossed(&areas, &with(("Persons", 24), &sexes)), aside.clone()),
        (&crossed(&with(("Norway", 111), &areas), &sexes), aside.clone()),
        (&crossed(&with(("World", 400), &areas), &sexes), aside),
        (&crossed(&with(("E", 112), &areas), &sexes), json!({"rows": 8, "check": false})),
        ("area,n\nWorld,900\nN,30\nS,70\nW,11\n", json!({"rows": 3, "check": true})),
        (&crossed(&with(("All Saints", 90), &areas), &sexes), json!({"rows": 8, "check": false})),
    ]);
}

#[test]
fn rows_that_are_counted_elsewhere_are_asked_about() {
    let aside = |sum: f64| json!({"sums": {"n": sum}, "guesses": {"total-rows": "aside"}});
    all_give(&[
        ("item,n\nFood,400\nof which fruit,120\nof which meat,150\nRent,900\nTotal,1300\n", aside(1300.0)),
        ("item,n\nCash,120\nDebtors,80\nCurrent,200\nPlant,500\nVans,60\nFixed,560\nTotal assets,760\n", aside(760.0)),
        ("shop,n\nLeeds,1200\nYork,951\nNORTH,2151\nBath,720\nEly,415\nSOUTH,1135\nFIRM,3286\n", aside(3286.0)),
        ("age,n\n0-14,120\n15-64,410\n65+,95\n85+,12\nAll ages,625\n", aside(637.0)),
        ("line,n\nSales,1024\nCosts,700\nProfit,324\nSales,1125\nCosts,700\nProfit,425\n", json!({"rows": 6})),
        ("no,who,n\n1,Ann,50\n2,Bo,75\n3,Cy,20\n4,,\n5,,\n6,,\n", json!({"rows": 6, "check": false})),
        ("shop,n\nQuay,12\nHill,7\nMill,9\nRecord count,3\n", aside(28.0)),
        (
            "day,text,n,out\n2026-01-01,Opening balance,100,\n2026-01-13,a,50,\n2026-01-14,b,,20\n2026-01-15,c,,7\n",
            aside(50.0),
        ),
    ]);
}

#[test]
fn a_figure_that_comes_twice_among_blanks_is_no_total() {
    let text = "item,tip,paid\nTea,2.50,32.16\nCake,,11.45\nSoup,,10.15\nPie,2.50,35.68\n";
    all_give(&[(text, json!({"rows": 4, "check": false}))]);
}
