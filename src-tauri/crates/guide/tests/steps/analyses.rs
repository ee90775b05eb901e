use std::fs;

use workings_guide::analysis::{Analysis, Speaker};
use workings_guide::{Action, Command, Event, Reply, Step};

use crate::support::{Host, plain_dates, sales, view};

#[test]
fn a_refused_file_leaves_no_analysis() {
    let host = Host::new();
    let problem = host.send(Command::Start { data: host.file("letter.pdf", "%PDF-1.7\n") }).unwrap_err();
    assert!(problem.message.contains("PDF"), "{problem}");
    assert!(host.listed().is_empty());
}

#[test]
fn a_renamed_analysis_stays_in_its_home_and_takes_no_others_place() {
    let host = Host::new();
    let start = |name| host.start(host.file(name, &sales(plain_dates)));
    let (first, second) = (start("first.csv"), host.act(&start("second.csv"), Action::Overview));
    let rename = |analysis, name: &str| view(host.send(Command::Rename { analysis, name: name.into() }).unwrap());

    let twin = rename(second.analysis, "first");
    assert_ne!(twin.analysis, first.analysis);
    let moved = rename(twin.analysis, "../Q1/Q2");
    assert_eq!(moved.analysis.parent(), first.analysis.parent());
    assert!(matches!(moved.step, Step::Plan));
    assert_eq!(host.listed().len(), 2);
}

#[test]
fn only_an_analysis_can_be_moved_to_the_trash() {
    let host = Host::new();
    let photos = host.folder.path().join("Photos");
    fs::create_dir(&photos).unwrap();
    assert!(host.send(Command::Trash { analysis: photos.clone() }).is_err());
    assert!(photos.exists());
}

#[test]
fn chats_are_kept_apart_and_can_be_searched() {
    let host = Host::new();
    let say = |text: &str| Action::Say { text: text.into() };
    let first = host.act(&host.start(host.file("sales.csv", &sales(plain_dates))), say("total by shop"));
    host.act(&first, Action::NewChat);
    let empty = host.act(&first, Action::NewChat);
    assert_eq!((empty.chats.len(), empty.messages.len()), (2, 0));

    let second = host.act(&first, say("add total by day"));
    assert_eq!(second.messages.iter().filter(|message| message.from == Speaker::User).count(), 1);
    let Ok(Reply::Transcripts(all)) = host.send(Command::Transcripts) else { panic!() };
    let found: Vec<_> = all.iter().filter(|it| it.text.contains("add total by day")).map(|it| &it.chat.id).collect();
    assert_eq!(found, [&second.chat]);
}

#[test]
fn the_workbook_follows_the_card() {
    let host = Host::new();
    let card = host.overview(host.file("sales.csv", &sales(plain_dates)));
    host.send(Command::Finish { analysis: card.analysis.clone() }).unwrap();
    assert!(card.analysis.join("results.xlsx").exists());
}

#[test]
fn exact_figures_come_before_the_table_is_ready_and_stop_then_leaves_no_analysis() {
    let host = Host::new();
    let start = Command::Start { data: host.file("sales.csv", &sales(plain_dates)) };
    host.stop_at(start, None, |event| matches!(event, Event::Glance { look, .. } if look.exact && look.rows == 12));
    assert!(host.listed().is_empty());
}

#[test]
fn an_analysis_that_was_cut_off_before_its_data_says_so() {
    let host = Host::new();
    let analysis = Analysis::create(&host.folder.path().join("Analyses"), "sales").unwrap().dir().into();
    let problem = host.send(Command::In { analysis, action: Action::Open }).unwrap_err();
    assert!(problem.message.contains("Start a new one with that file"), "{problem}");
}
