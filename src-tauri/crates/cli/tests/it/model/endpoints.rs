//! How real endpoints differ, and how they fail.

use std::time::Duration;

use serde_json::{Value, json};
use wiremock::ResponseTemplate;
use workings_guide::{Action, Command, Reply, SettingsAction, SettingsReply};

use super::server::{Server, cell, delta, events, finish, refusal, script, stream, text};
use super::{Desk, HONEST, SALES, assert_has, last, run};
use crate::support::User;

fn complaint(message: &str) -> ResponseTemplate {
    refusal(400, json!({ "error": { "message": message } }))
}

fn piece(call: Value) -> Value {
    json!({ "tool_calls": [call] })
}

fn whole_call(code: &str) -> Value {
    json!({ "name": "run_python", "arguments": json!({ "code": code }).to_string() })
}

fn results(request: &Value) -> Vec<String> {
    let messages = request["messages"].as_array().unwrap().iter().filter(|message| message["role"] == "tool");
    messages.map(|message| message["content"].as_str().unwrap().lines().nth(1).unwrap_or_default().into()).collect()
}

#[test]
fn a_refused_parameter_is_adapted_once_and_remembered() {
    let desk = Desk::new().planned();
    desk.server.will([
        complaint("Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
        complaint("Unsupported value: 'temperature' does not support 0.2 with this model."),
        complaint("Function tools with reasoning_effort are not supported in /v1/chat/completions."),
        refusal(400, json!([{ "error": { "code": 400, "message": "Invalid JSON payload. Unknown name \"stream_options\"" } }])),
        script(HONEST),
        text("Fine."),
    ]);
    desk.act(Action::Analyze).unwrap();
    desk.say("Well?");
    let sent = desk.server.sent();
    let fields = |request: &Value| request.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(
        fields(&sent[0]),
        ["model", "messages", "tools", "temperature", "max_tokens", "stream_options", "stream"]
    );
    assert_eq!(fields(&sent[5]), ["model", "messages", "tools", "stream", "max_completion_tokens", "reasoning_effort"]);
    assert_eq!((sent.len(), &sent[5]["reasoning_effort"]), (6, &json!("none")));
    let systems = sent[5]["messages"].as_array().unwrap().iter().rposition(|message| message["role"] == "system");
    assert_eq!(systems, Some(0));
}

#[test]
fn calls_are_put_together_however_they_are_streamed() {
    let desk = Desk::new().with_card();
    let signature = json!({ "google": { "thought_signature": "abc" } });
    let (one, two) = (whole_call("len(df)"), whole_call("len(sales)"));
    let ways = [
        // No index, an empty id and a signature.
        vec![json!({ "id": "", "function": one, "extra_content": signature }), json!({ "id": "", "function": two })],
        // Every call at index 0.
        vec![json!({ "index": 0, "id": "a", "function": one }), json!({ "index": 0, "id": "b", "function": two })],
        // A name in pieces, two calls at once, and arguments as an object.
        vec![
            json!({ "index": 0, "id": "a", "function": { "name": "run_" } }),
            json!({ "index": 0, "function": { "name": "python", "arguments": "{\"code\":" } }),
            json!({ "index": 1, "id": "b", "function": { "name": "run_python", "arguments": { "code": "len(sales)" } } }),
            json!({ "index": 0, "function": { "arguments": "\"len(df)\"}" } }),
        ],
    ];
    for (way, pieces) in ways.into_iter().enumerate() {
        let thought = json!({ "reasoning_details": [{ "data": "xyz" }] });
        desk.server.will([stream([thought].into_iter().chain(pieces.into_iter().map(piece)), "stop"), text("Done.")]);
        desk.say("Count");
        let request = desk.server.sent().pop().unwrap();
        assert_eq!(results(&request), ["5", "4"], "way {way}");
        let [.., said, first, _] = &request["messages"].as_array().unwrap()[..] else { panic!() };
        assert_eq!(said["reasoning_details"], json!([{ "data": "xyz" }]));
        assert_eq!(said["tool_calls"][0]["extra_content"] == signature, way == 0);
        assert!(first["tool_call_id"] == said["tool_calls"][0]["id"] && first["tool_call_id"] != "");
    }
}

#[test]
fn a_call_that_is_cut_short_or_lands_in_the_text_is_still_understood() {
    let desk = Desk::new().planned();
    desk.server.will([
        stream(
            [piece(json!({ "index": 0, "id": "a", "function": { "name": "run_python", "arguments": "{\"co" } }))],
            "length",
        ),
        text(&format!(
            "<think>{{ hm }}</think><tool_call>{}</tool_call>",
            json!({ "name": "run_python", "arguments": { "code": "len(df)" } })
        )),
        text(&format!("Here:\n```python{HONEST}```")),
    ]);
    assert!(desk.act(Action::Analyze).unwrap().dashboard.is_some());
    let sent = desk.server.sent();
    assert_has(&sent[1], r#""arguments":"{}""#);
    assert_has(last(&sent[1]), "That call did nothing");
    assert_has(last(&sent[2]), "<output>\n5");
}

#[test]
fn a_server_with_no_tools_and_no_streaming_will_do() {
    let desk = Desk::new().planned();
    let whole = json!({ "choices": [{ "message": { "content": format!("```python{HONEST}```") } }] });
    desk.server.will([
        refusal(500, json!({ "error": { "code": 500, "message": "tools param requires --jinja flag" } })),
        refusal(200, whole),
    ]);
    assert!(desk.act(Action::Analyze).unwrap().dashboard.is_some());
    assert!(desk.server.sent()[1].get("tools").is_none());
}

#[test]
fn passing_faults_are_waited_out() {
    let desk = Desk::new();
    let soon = |reply: ResponseTemplate| reply.insert_header("Retry-After", "0");
    let faults = [
        soon(refusal(429, json!({ "error": "Slow down" }))),
        soon(refusal(503, json!({ "error": { "code": 503, "message": "Loading model" } }))),
        soon(refusal(500, json!({ "error": "Post: context deadline exceeded" }))),
        soon(refusal(500, json!({ "error": "context canceled" }))),
        refusal(200, json!({ "error": { "code": 502, "message": "Provider is down" } })),
        events([delta(json!({ "content": "- Half" })), json!({ "error": { "message": "Provider went away" } })]),
        events([delta(json!({ "content": "- Half" }))]),
    ];
    for fault in faults {
        desk.server.will([fault, text("- Whole")]);
        assert_eq!(desk.act(Action::Overview).unwrap().plan.unwrap().items[0].text, "Whole");
        assert_eq!(desk.server.sent().len(), 2);
    }
}

#[test]
fn a_parameter_that_is_refused_after_a_retry_is_adapted() {
    let desk = Desk::new();
    let busy = refusal(429, json!({ "error": "Slow down" })).insert_header("Retry-After", "0");
    desk.server.will([busy, complaint("max_tokens is too large"), text("- Whole")]);
    desk.act(Action::Overview).unwrap();
    assert!(desk.server.sent()[2].get("max_tokens").is_none());
}

#[test]
fn a_request_that_was_too_long_does_not_shorten_later_ones() {
    let desk = Desk::new().with_card();
    desk.server.will([text("Noted, pineapple.")]);
    desk.say("Remember a fruit");
    desk.server.will(vec![complaint("The prompt is too long"); 2]);
    assert_has(desk.try_to_say("Look").unwrap_err(), "context is too small");
    desk.server.will([text("Fine.")]);
    desk.say("Well?");
    assert_has(desk.server.sent().pop().unwrap(), "pineapple");
}

#[test]
fn blank_arguments_are_none() {
    let desk = Desk::new().with_card();
    let blank = piece(json!({ "index": 0, "id": "a", "function": { "name": "workbook", "arguments": "" } }));
    desk.server.will([stream([blank], "tool_calls"), text("Done.")]);
    desk.say("Which sheets are there?");
    assert_has(last(&desk.server.sent()[1]), "<output>\n{");
}

#[test]
fn a_lasting_fault_is_named() {
    let (desk, elsewhere) = (Desk::new(), Server::start());
    let limited = |seconds| refusal(429, json!({ "error": "Out of quota" })).insert_header("Retry-After", seconds);
    let cases = [
        (vec![refusal(401, json!({ "error": "Bad key" }))], "refused the key (401): Bad key."),
        (vec![refusal(404, json!({ "error": { "message": "model 'mock' not found" } }))], "no such model or address"),
        (vec![limited("0"); 5], "limiting requests (429): Out of quota."),
        (vec![limited("3600")], "limiting requests"),
        (vec![complaint("the request exceeds the available context size")], "context is too small"),
        (vec![ResponseTemplate::new(200).set_body_string("<html>")], "not an OpenAI-compatible model"),
        (vec![ResponseTemplate::new(307).insert_header("Location", elsewhere.url())], "on to another address"),
    ];
    for (replies, words) in cases {
        let count = replies.len();
        desk.server.will(replies);
        assert_has(desk.act(Action::Overview).unwrap_err(), words);
        assert_eq!(desk.server.sent().len(), count, "{words}");
    }
    assert!(elsewhere.heard().is_empty());
}

#[test]
fn a_small_context_makes_old_output_give_way_and_a_silent_overflow_is_told() {
    let desk = Desk::new().with_card();
    let wordy = || cell("print('word ' * 790)");
    desk.server.will([wordy(), wordy(), complaint("This model's maximum context length is 4096"), text("Done.")]);
    desk.say("Look");
    let lengths: Vec<_> = results(&desk.server.sent()[3]).iter().map(|result| result.len() > 1000).collect();
    assert_eq!(lengths, [false, true]);

    let desk = Desk::new().with_card();
    let counted =
        |said| events([delta(said), finish("stop"), json!({ "choices": [], "usage": { "prompt_tokens": 2048 } })]);
    let looks = counted(piece(json!({ "index": 0, "function": whole_call("print('word ' * 790)") })));
    desk.server.will([looks.clone(), looks, counted(json!({ "content": "Done." }))]);
    assert_has(desk.say("Look").text, "OLLAMA_CONTEXT_LENGTH");
}

#[test]
fn a_stall_times_out_and_a_refused_key_is_not_repeated() {
    let (user, server) = (User::new(), Server::start());
    user.write("sales.csv", SALES);
    server.will([
        text("late").set_delay(Duration::from_secs(600)),
        refusal(401, json!({ "error": "Wrong key sk-ours" })),
    ]);
    let analyze =
        |variable| run(&user, &server, &[variable], &["analyze", "sales.csv", "--guess"]).exits(1).says("--builtin");
    analyze(("WORKINGS_MODEL_TIMEOUT", "2")).says("said nothing for 2 seconds");
    assert!(!analyze(("WORKINGS_API_KEY", "sk-ours")).says("Wrong key").err.contains("sk-ours"));
    run(&user, &server, &[], &["analyze", "sales.csv", "--guess", "--builtin"]).exits(0);
    assert_eq!(server.heard().len(), 2);
}

#[test]
fn settings_list_models_and_test_a_connection_without_the_users_data() {
    let desk = Desk::new();
    let ask = |action| desk.guide.send(Command::Settings { action }, &drop);
    let test = |url| ask(SettingsAction::Test { url, key: Some("sk-typed".into()), model: "b".into() });
    desk.server.will([
        refusal(503, json!({ "error": "Loading model" })),
        refusal(200, json!({ "data": [{ "id": "b" }, { "id": "a" }] })),
        text("Yes"),
    ]);
    let listed = ask(SettingsAction::Models { url: desk.server.url(), key: Some("sk-typed".into()) }).unwrap();
    assert!(matches!(listed, Reply::Settings(SettingsReply::Models(names)) if names == ["a", "b"]));
    assert!(matches!(test(desk.server.url()), Ok(Reply::Settings(SettingsReply::Works))));
    assert!(!String::from_utf8(desk.server.heard().pop().unwrap().body).unwrap().contains("North"));
    assert_has(test("my model".into()).unwrap_err(), "not the address of a model");
    assert!(!desk.user.read("settings.json").contains("sk-typed"));

    ask(SettingsAction::Disconnect).unwrap();
    assert_eq!(desk.act(Action::Overview).unwrap().model, None);
    assert!(desk.server.heard().is_empty());
}
