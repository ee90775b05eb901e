//! The sandbox, seen from outside: an ordinary `analysis.py` that oversteps. Each rule has its own test in that crate.

use std::io::ErrorKind;
use std::net::TcpListener;

use serde_json::json;

use crate::rerun::shop;
use crate::support::Outcome;

#[test]
fn a_script_reaches_no_file_listener_or_key() {
    let user = shop();
    let (original, listener) = (user.read("january.csv"), TcpListener::bind("127.0.0.1:0").unwrap());
    let [outside, data] = ["january.csv", "shop/data/january.csv"].map(|name| json!(user.path(name)));
    let port = listener.local_addr().unwrap().port();
    let script = format!(
        "import os, socket, workings as w
def outcome(attempt):
    try:
        return repr(attempt())
    except (PermissionError, KeyError) as refusal:
        return type(refusal).__name__
w.caveat(outcome(lambda: open({outside}).read()))
w.caveat(outcome(lambda: open({outside}, 'w')))
w.caveat(outcome(lambda: open({data}, 'w')))
w.caveat(outcome(lambda: socket.socket().connect(('127.0.0.1', {port}))))
w.caveat(outcome(lambda: os.environ['WORKINGS_API_KEY']))"
    );
    user.write("shop/analysis/analysis.py", script);
    let output = user.command(&["rerun", "shop", "--json"]).env("WORKINGS_API_KEY", "sk-invented").output().unwrap();
    let dashboard: serde_json::Value = serde_json::from_str(&Outcome::from(output).exits(0).out).unwrap();

    let refused = "PermissionError";
    assert_eq!(dashboard["caveats"], json!([refused, refused, refused, refused, "KeyError"]));
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!([user.read("january.csv"), user.read("shop/data/january.csv")], [original.as_str(); 2]);
}
