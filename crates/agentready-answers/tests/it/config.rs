use agentready_answers::{Api, Config, Provider};

#[test]
fn a_fault_names_its_line_and_never_quotes_a_key() {
    for (rest, expected) in [
        ("domain = 'a.example'", "line 3: unknown field `domain`"),
        ("domains = ['co.uk']", "line 1: \"co.uk\" is a suffix"),
        ("domains = ['market.example/shops/a']", "has a path"),
        ("aliases = 'https://a.example'", "is an address"),
        ("aliases = ['']", "no letter or digit"),
        ("[[competitors]]\nname = 'a'", "line 3: \"a\" names two sellers"),
        ("repeats = 2", "line 3: `repeats` belongs to no table"),
        ("aliases = [“B”]", "line 3: curly quotes"),
        ("[competitors]\nname = 'B'", "line 3: each competitor starts with [[competitors]]"),
        ("aliases =\u{a0}'B'", "line 3: the line holds a no-break space"),
        ("```", "line 3: a Markdown fence"),
        ("[providers.opnai]", "line 3: unknown API \"opnai\""),
        ("[providers.local]\nbase_url = 'http://localhost:1'", "needs a model"),
        ("[providers.openai]\nbase_url = 'localhost:1'", "starts with http"),
        ("[providers.openai]\nbase_url = 'http://me:secret@localhost'", "credentials"),
        ("[providers.openai]\napi_key = 'secret'", "stay in the environment"),
        ("[providers.openai]\nkey_env = 'sk-secret'", "stay in the environment"),
    ] {
        let message = Config::from_toml(&format!("[brand]\nname = 'A'\n{rest}")).unwrap_err().to_string();
        assert!(message.contains(expected) && !message.contains("secret"), "{message}");
    }
    for (toml, expected) in
        [("", "no [brand] table"), ("competitors = ['B']", "expected a table with a name")]
    {
        let message = Config::from_toml(toml).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let message = Config::from_toml("\nrepeats = 0\n[brand]\nname = 'A'").unwrap_err().to_string();
    assert_eq!(message, "line 2: repeats is 0, but must be from 1 to 100");
}

#[test]
fn a_base_url_may_stop_at_the_host_the_version_or_the_endpoint() {
    for (api, base, path) in [
        (Api::OpenAi, "/", "/v1/responses"),
        (Api::OpenAi, "/openai/v1/", "/openai/v1/responses"),
        (Api::Perplexity, "/v1/agent", "/v1/agent"),
        (Api::Anthropic, "/proxy", "/proxy/v1/messages"),
        (Api::Anthropic, "/v1", "/v1/messages"),
        (Api::Gemini, "/v1beta", "/v1beta/models/m:generateContent"),
        (Api::Compatible, "/chat/completions", "/chat/completions"),
    ] {
        let provider = Provider::new(api).with_model("m").with_base_url(&format!("http://localhost{base}"));
        assert_eq!(provider.endpoint().unwrap(), format!("http://localhost{path}"));
    }
}
