use crate::support::User;

const MANUAL: &str = include_str!("../../../../../docs/cli.md");

#[test]
fn every_command_and_flag_is_in_the_manual_and_the_completions() {
    let user = User::new();
    let (help, completions) = (user.run(&["--help"]).exits(0).out, user.run(&["completions", "bash"]).exits(0).out);
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = lines.map_while(|line| line.split_whitespace().next()).filter(|it| *it != "help").collect();
    assert!(commands.contains(&"analyze"));
    for command in commands {
        assert!(MANUAL.contains(&format!("`workings {command}")), "{command} is not in docs/cli.md");
        let help = user.run(&[command, "--help"]).exits(0).out;
        for flag in help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(MANUAL.contains(&format!("`{flag}")), "{command} {flag} is not in docs/cli.md");
            assert!(completions.contains(flag));
        }
    }
}
