//! Whatever befalls a run, the folder opens afterwards with one run's results, whole.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::rerun::{sales, shop};
use crate::support::{Outcome, User};

/// Opens the folder, checks that its files belong to one version, and gives the sales on its card.
fn whole(user: &User) -> f64 {
    user.run(&["export", "shop", "out.md"]).exits(0);
    let manifest: Value = serde_json::from_str(&user.read("shop/analysis.json")).unwrap();
    for file in ["analysis/analysis.py", "dashboard.json", "plan.md", "report.md"] {
        let committed = user.read(&format!("shop/versions/{}/{file}", manifest["version"]));
        assert_eq!(user.read(&format!("shop/{file}")), committed);
    }
    assert!(!user.path("shop/versions/kept").exists(), "a file of the app's was taken for the user's");
    let sales = sales(&serde_json::from_str(&user.read("shop/dashboard.json")).unwrap());
    let [data, other] = if sales == 30.0 { ["january.csv", "february.csv"] } else { ["february.csv", "january.csv"] };
    assert_eq!(user.read(&format!("shop/data/{data}")), user.read(data));
    assert!(!user.path("shop/data").join(other).exists());
    sales
}

fn start(user: &User, data: &str) -> Child {
    user.command(&["rerun", "shop", "--data", data]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Gives the analysis February's file, through a shell whose command line begins with `launch`.
fn replace_data_after(user: &User, launch: &str) -> Outcome {
    let plain = user.command(&["rerun", "shop", "--data", "february.csv"]);
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{launch} \"$0\" \"$@\"")).arg(plain.get_program()).args(plain.get_args());
    shell.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.current_dir(user.path("")).output().unwrap().into()
}

#[test]
fn a_run_killed_at_any_point_leaves_one_version_whole() {
    let user = shop();
    // Nearly all of a run is spent in Python, so most kills are timed from the start of the commit.
    for (after_commit_begins, delay) in [(false, 5_000), (false, 200_000)]
        .into_iter()
        .chain([0, 500, 1_500, 3_000, 6_000, 12_000, 25_000].map(|delay| (true, delay)))
    {
        let versions = || fs::read_dir(user.path("shop/versions")).unwrap().count();
        let data = if whole(&user) == 30.0 { "february.csv" } else { "january.csv" };
        let (before, mut run) = (versions(), start(&user, data));
        while after_commit_begins && versions() == before && run.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(100));
        }
        sleep(Duration::from_micros(delay));
        run.kill().unwrap();
        run.wait().unwrap();
    }
    whole(&user);
    assert_eq!(sales(&user.json(&["rerun", "shop", "--data", "february.csv"])), 150.0);
}

#[test]
fn of_two_runs_at_once_each_finishes_or_is_turned_away() {
    let user = shop();
    let runs = [start(&user, "february.csv"), start(&user, "february.csv")];
    for outcome in runs.map(|run| Outcome::from(run.wait_with_output().unwrap())) {
        if outcome.code != Some(0) {
            outcome.exits(1).says("another window or terminal");
        }
    }
    assert_eq!(whole(&user), 150.0);
}

/// A limit on the size of files makes writes fail part-way, as a full disk does, and needs no privileges.
#[test]
fn a_disk_that_fills_fails_the_run_and_loses_nothing() {
    let user = shop();
    for blocks in [0, 1, 2] {
        let limited = format!("trap '' XFSZ; ulimit -S -f {blocks}; exec");
        replace_data_after(&user, &limited).exits(1).says("too large");
        assert_eq!(whole(&user), 30.0);
    }
}

#[test]
fn a_read_only_folder_fails_the_run_and_can_still_be_read() {
    let user = shop();
    let set_mode = |mode| fs::set_permissions(user.path("shop/versions"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    // Root must give up its right to write anywhere.
    let is_root = fs::metadata(user.path("shop")).unwrap().uid() == 0;
    let launch = if is_root { "exec setpriv --bounding-set -dac_override --inh-caps -dac_override" } else { "exec" };
    replace_data_after(&user, launch).exits(1).says("read-only");
    assert_eq!(whole(&user), 30.0);
    set_mode(0o755);
}

/// A folder in a file's place can be neither read nor replaced, like a file that another program has locked.
#[test]
fn a_file_that_cannot_be_replaced_is_named_and_follows_once_it_is_free() {
    let user = shop();
    fs::remove_file(user.path("shop/report.md")).unwrap();
    fs::create_dir(user.path("shop/report.md")).unwrap();
    user.run(&["rerun", "shop", "--data", "february.csv"]).exits(1).says("report.md").says("is saved");
    fs::remove_dir(user.path("shop/report.md")).unwrap();
    assert_eq!(whole(&user), 150.0);
}

#[test]
fn a_damaged_analysis_json_is_restored_and_a_newer_one_refused() {
    let user = shop();
    user.write("shop/analysis.json", [0, 159, 146, 150]);
    user.run(&["rerun", "shop"]).exits(0).says("analysis.json was restored");
    user.write("shop/analysis.json", r#"{"format": 2}"#);
    user.run(&["rerun", "shop"]).exits(2).says("newer Workings");
}

#[test]
fn damaged_chat_files_cost_only_the_damaged_lines() {
    let user = shop();
    let chat = user.read("shop/chats/1.jsonl") + "{\"from\": \"us";
    user.write("shop/chats/1.jsonl", &chat);
    user.write("shop/chats/guide.json", [0, 159, 146, 150]);
    user.run(&["rerun", "shop", "--data", "february.csv"]).exits(0).says("chats/1.jsonl is damaged");
    assert!(user.read("shop/chats/1.jsonl").starts_with(&chat));
    assert_eq!(whole(&user), 150.0);
}

#[test]
fn a_script_that_runs_wild_is_ended_with_the_reason() {
    let user = shop();
    let script = user.read("shop/analysis/analysis.py");
    for (code, limit, reason) in [
        ("while True: pass", ("WORKINGS_SCRIPT_SECONDS", "2"), "time limit"),
        ("hoard = [b'x' * 10**7 for _ in range(50)]\nwhile True: pass", ("WORKINGS_SCRIPT_MEMORY_MB", "300"), "memory"),
        ("while True: print('x' * 100_000)", ("WORKINGS_SCRIPT_SECONDS", "120"), "printed more than"),
        ("import os; os.symlink('elsewhere', 'cleaned.arrow')", ("WORKINGS_SCRIPT_SECONDS", "120"), "not permitted"),
    ] {
        let wild = format!("{script}{code}");
        user.write("shop/analysis/analysis.py", &wild);
        let outcome = user.command(&["rerun", "shop", "--data", "february.csv"]).envs([limit]).output();
        Outcome::from(outcome.unwrap()).exits(1).says(reason);
        assert_eq!(user.read("shop/analysis/analysis.py"), wild);
    }
    user.write("shop/analysis/analysis.py", script);
    assert_eq!(whole(&user), 30.0);
}

#[test]
fn a_missing_or_broken_python_is_named() {
    let user = shop();
    fs::create_dir(user.path("programs")).unwrap();
    let rerun = || {
        let mut command = user.command(&["rerun", "shop", "--data", "february.csv"]);
        command.env("WORKINGS_APP_DIR", user.path("app")).env("PATH", user.path("programs"));
        Outcome::from(command.output().unwrap()).exits(1).says("needs Python")
    };
    rerun().says("found none");
    user.write("programs/python3", "not a program");
    rerun().says("python3 does not run");
    assert_eq!(whole(&user), 30.0);
}

#[test]
fn analyses_of_one_odd_name_each_get_a_folder() {
    let user = shop();
    let name = r"..Q1\Q2: ☕ v1.2.csv";
    for (data, folder, rows) in [("january.csv", "Q1-Q2- ☕ v1.2", 3), ("february.csv", "Q1-Q2- ☕ v1.2 (2)", 2)] {
        user.write(name, user.read(data));
        user.run(&["analyze", name]).exits(0);
        assert_eq!(user.json(&["rerun", &format!("home/Analyses/{folder}")])["rowsTotal"], rows);
    }
}
