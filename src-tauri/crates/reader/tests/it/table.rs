use std::ops::ControlFlow;
use std::sync::Mutex;

use workings_reader::{ReadError, Reading, Table, glance, read};

use crate::support::{Files, csv};

const EVERY_KIND: &str =
    "Title\n\nn,paid,day,shop,note,ok,none\n1,2.5,2026-01-05 10:30,Quay,a,yes,\n\n2,,2026-01-06,Quay,b,no,\n";

fn long_file() -> Files {
    csv((0..30_000).fold(String::from("id,shop,paid\n"), |text, id| text + &format!("{id},shop {},0.1\n", id % 3)))
}

#[test]
fn a_saved_table_opens_the_same() {
    let file = csv(EVERY_KIND);
    let (table, path) = (file.read(&[]).unwrap(), file.folder.path().join("table.arrow"));
    assert!(matches!(table.save(&path, &|_| ControlFlow::Break(())), Err(ReadError::Stopped)) && !path.exists());
    table.save(&path, &|_| ControlFlow::Continue(())).unwrap();
    let opened = Table::open(&path).unwrap();
    assert_eq!(opened.look(), table.look());
    let types: Vec<_> = (0..7).map(|index| opened.column(index).data_type().to_string()).collect();
    assert_eq!(types, ["Int64", "Float64", "Timestamp(µs)", "Dictionary(Int32, Utf8)", "Utf8", "Boolean", "Utf8"]);
    assert_eq!(
        opened.rows(0..9),
        [
            ["1", "2.5", "2026-01-05 10:30:00", "Quay", "a", "true", ""],
            ["2", "", "2026-01-06", "Quay", "b", "false", ""]
        ]
    );
    assert_eq!([opened.source_row(0), opened.source_row(1)], [4, 6]);

    let (bytes, cut) = (std::fs::read(&path).unwrap(), file.folder.path().join("cut.arrow"));
    for length in [0, 5, bytes.len() / 2] {
        std::fs::write(&cut, &bytes[..length]).unwrap();
        assert!(matches!(Table::open(&cut), Err(ReadError::Store(_))));
    }
}

#[test]
fn figures_are_exact_across_blocks() {
    let table = long_file().read(&[]).unwrap();
    let figures: Vec<_> = table.look().columns.iter().map(|column| (column.distinct, column.sum)).collect();
    assert_eq!(figures, [(30_000, Some(449_985_000.0)), (3, None), (1, Some(3000.0))]);
    assert_eq!(
        (table.rows([29_999]), table.source_row(29_999)),
        (vec![vec!["29999".to_owned(), "shop 2".into(), "0.1".into()]], 30_001)
    );

    let bars = |index| table.distribution(index).into_iter().map(|bar| (bar.value, bar.count)).collect::<Vec<_>>();
    assert_eq!((bars(0).len(), &bars(0)[0]), (16, &("0 to 1875".to_owned(), 1875)));
    assert_eq!(bars(1), ["shop 0", "shop 1", "shop 2"].map(|shop| (shop.to_owned(), 10_000)));
}

#[test]
fn a_glance_is_marked_as_an_estimate() {
    let look = glance(&long_file().paths[0], &Reading::default()).unwrap().unwrap();
    assert!(!look.exact && look.summary.starts_with("about 31,000 rows · 3 columns"), "{}", look.summary);
    assert_eq!(glance(&csv(EVERY_KIND).paths[0], &Reading::default()).unwrap(), None);
}

#[test]
fn progress_rises_and_can_stop_the_read() {
    let (file, heard) = (long_file(), Mutex::new(Vec::new()));
    let hear = |fraction| {
        heard.lock().unwrap().push(fraction);
        ControlFlow::Continue(())
    };
    read(&file.paths, &Reading::default(), &hear).unwrap();
    let heard = heard.into_inner().unwrap();
    assert!(heard.is_sorted() && heard.last() == Some(&1.0), "{heard:?}");
    assert!(matches!(read(&file.paths, &Reading::default(), &|_| ControlFlow::Break(())), Err(ReadError::Stopped)));
}
