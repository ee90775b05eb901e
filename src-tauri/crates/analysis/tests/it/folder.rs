//! The folder before any script has run.

use std::fs;
use std::ops::ControlFlow;

use tempfile::TempDir;
use workings_analysis::{Analysis, Error, FIRST_CHAT, Message, Speaker, list};
use workings_reader::Reading;

use crate::shop::{JANUARY, Shop, assert_says, plan, unheard};

fn said(text: &str) -> Message {
    Message { from: Speaker::User, text: text.into(), ..Message::default() }
}

#[test]
fn odd_and_repeated_names_each_get_a_folder_of_their_own() {
    let home = TempDir::new().unwrap();
    let names = ["Q1/Q2 ☕", "Q1/Q2 ☕", "..", "../up"].map(|name| Analysis::create(home.path(), name).unwrap().name());
    assert_eq!(names, ["Q1-Q2 ☕", "Q1-Q2 ☕ (2)", "Untitled", "-up"]);
    assert_eq!(list(home.path()).len(), 4);
}

#[test]
fn a_folder_with_other_files_is_neither_taken_over_nor_opened() {
    let dir = TempDir::new().unwrap();
    fs::write(dir.path().join("notes.txt"), "mine").unwrap();
    assert_says(Analysis::create_at(dir.path()).err().unwrap(), "already holds files");
    assert_says(Analysis::open(dir.path()).err().unwrap(), "is not an analysis");
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
}

#[test]
fn the_folder_can_be_moved_and_its_cache_deleted() {
    let shop = Shop::with(JANUARY);
    fs::remove_dir_all(shop.path(".cache")).unwrap();
    fs::remove_file(shop.scratch.path().join("january.csv")).unwrap();
    let moved = shop.scratch.path().join("elsewhere");
    fs::rename(shop.analysis.dir(), &moved).unwrap();
    let tables = Analysis::open(&moved).unwrap().tables().unwrap();
    assert_eq!((tables[0].name.as_str(), tables[0].table.look().rows), ("january", 5));
}

#[test]
fn a_refused_file_is_not_added() {
    let shop = Shop::with(JANUARY);
    for file in [shop.file("empty.csv", ""), shop.path("absent.csv"), shop.path("data")] {
        assert!(shop.analysis.add_table(&[file], Reading::default(), &unheard, |_| ()).unwrap_err().is_refusal());
    }
    assert_eq!(shop.analysis.tables().unwrap().len(), 1);
    assert_eq!(fs::read_dir(shop.path("data")).unwrap().count(), 1);
}

#[test]
fn a_second_file_of_the_same_name_does_not_overwrite_the_first() {
    let shop = Shop::with(JANUARY);
    let other = shop.file("january.csv", "shop,rent\nQuay,5\nHill,6\n");
    let added = shop.analysis.add_table(&[other], Reading::default(), &unheard, |_| ()).unwrap();
    assert_eq!(added.files, ["january (2).csv"]);
    assert_eq!(shop.read("data/january.csv"), JANUARY);
}

#[test]
fn a_file_put_in_data_by_hand_is_kept_when_a_new_table_takes_its_name() {
    let shop = Shop::with(JANUARY);
    shop.write("data/rents.csv", "mine");
    let rents = shop.file("rents.csv", "shop,rent\nQuay,5\nHill,6\n");
    shop.analysis.add_table(&[rents], Reading::default(), &unheard, |_| ()).unwrap();
    assert_eq!(shop.read("versions/kept/rents.csv"), "mine");
}

#[test]
fn a_table_too_big_for_memory_is_refused_before_it_is_copied() {
    let shop = Shop::with(JANUARY);
    let huge = shop.file("huge.csv", &JANUARY.repeat(50_000));
    // The rest is a hole, which takes no room on the disk.
    fs::File::options().write(true).open(&huge).unwrap().set_len(1 << 40).unwrap();
    let added = shop.analysis.add_table(&[huge], Reading::default(), &|_| panic!("it is being copied"), |_| ());
    assert_says(added.unwrap_err(), "of memory, and this computer has");
}

#[test]
fn a_damaged_analysis_json_with_no_run_to_restore_it_from_is_refused_and_left_alone() {
    let shop = Shop::with(JANUARY);
    shop.write("analysis.json", "{");
    assert_says(Analysis::open(shop.analysis.dir()).err().unwrap(), "The data is safe in data/");
    assert_eq!([shop.read("analysis.json"), shop.read("data/january.csv")], ["{", JANUARY]);
}

#[test]
fn a_plan_edited_by_hand_is_kept_before_it_is_replaced() {
    let shop = Shop::with(JANUARY);
    shop.analysis.save_plan(&plan()).unwrap();
    shop.write("plan.md", "my notes");
    shop.analysis.save_plan(&plan()).unwrap();
    assert_says(shop.notices(), "plan.md had been edited");
    assert_eq!(shop.read("versions/kept/plan.md"), "my notes");
}

#[test]
fn a_chat_goes_on_after_a_line_that_was_cut_short() {
    let shop = Shop::with(JANUARY);
    shop.analysis.append(FIRST_CHAT, &said("one")).unwrap();
    shop.write("chats/1.jsonl", &(shop.read("chats/1.jsonl") + r#"{"from":"user","te"#));
    shop.analysis.append(FIRST_CHAT, &said("two")).unwrap();
    assert_eq!(shop.analysis.messages(FIRST_CHAT).unwrap(), [said("one"), said("two")]);
    assert_says(shop.notices(), "chats/1.jsonl is damaged");
}

#[test]
fn a_chat_is_called_by_its_first_question_until_it_is_renamed() {
    let Shop { analysis, scratch: _scratch } = Shop::with(JANUARY);
    analysis.append(FIRST_CHAT, &said("one")).unwrap();
    let second = analysis.new_chat().unwrap();
    analysis.append(&second, &said("two")).unwrap();
    analysis.rename_chat(&second, "Tea").unwrap();
    let titles: Vec<_> = analysis.chats().unwrap().into_iter().map(|chat| chat.title).collect();
    assert_eq!(titles, [Some("one".into()), Some("Tea".into())]);
    assert_eq!(analysis.chat_files(&second).unwrap().len(), 2);
    assert!(analysis.append("../out", &said("x")).unwrap_err().is_refusal());
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let shop = Shop::with(JANUARY);
    let newer = r#"{"format": 99, "tables": "somewhere else"}"#;
    shop.write("analysis.json", newer);
    assert_says(Analysis::open(shop.analysis.dir()).err().unwrap(), "newer Workings (format 99)");
    assert_eq!(shop.read("analysis.json"), newer);
}

#[cfg(unix)]
#[test]
fn clearing_the_cache_follows_no_link_out_of_the_folder() {
    let mut shop = Shop::with(JANUARY);
    std::os::unix::fs::symlink(shop.scratch.path(), shop.path(".cache/runs")).unwrap();
    shop.reopen();
    assert!(shop.scratch.path().join("january.csv").exists());
}

#[test]
fn stop_ends_the_copying_of_a_large_file() {
    let shop = Shop::with(JANUARY);
    let large = shop.file("large.csv", "");
    fs::File::options().write(true).open(&large).unwrap().set_len(40 << 20).unwrap();
    let added = shop.analysis.add_table(&[large], Reading::default(), &|_| ControlFlow::Break(()), |_| ());
    assert!(matches!(added, Err(Error::Stopped)));
    assert_eq!(fs::read_dir(shop.path("versions/data")).unwrap().count(), 1);
}
