//! `misplay serve` as an HTTP server, and `check --report` as a file. The pages are tested in `tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Running, Sandbox, misplay, quoted};

const CASE: &str = r#"format = 1
game = "domination"
title = "Two reactions"
setup.players = [{ hand = ["Witch"] }, { hand = ["Moat", "Secret Chamber", "Copper"] }]
step = [{ play = "0 play Witch" }, { play = "1 react Secret Chamber" }]
"#;

struct Server {
    port: u16,
    _running: Running,
}

struct Reply {
    status: u16,
    body: BufReader<TcpStream>,
}

impl Server {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut running = sandbox.spawn(&format!("serve --port 0 {arguments}"));
        let mut lines = BufReader::new(running.child().stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let line = lines.find(|line| !line.starts_with("note: ")).unwrap_or_default();
        let Some((_, rest)) = line.split_once("http://127.0.0.1:") else { panic!("{}", running.finish()) };
        Self { port: rest.split('/').next().unwrap().parse().unwrap(), _running: running }
    }

    /// Written by hand, because a client library would tidy the paths and headers under test.
    fn send(&self, request: &str, headers: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        // Only turns a hang into a failure.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(format!("{request} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        let mut body = BufReader::new(stream);
        let head: Vec<_> =
            body.by_ref().lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
        Reply { status: head[0].split(' ').nth(1).unwrap().parse().unwrap(), body }
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &self.host(), "")
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        let (host, body) = (self.host(), body.to_string());
        let headers = format!("{host}Content-Type: application/json\r\nContent-Length: {}\r\n", body.len());
        self.send(&format!("POST {path}"), &headers, &body)
    }
}

impl Reply {
    /// The last line, which for a run of the lab is the whole table.
    #[track_caller]
    fn json(self) -> Value {
        let last = self.body.lines().last().unwrap().unwrap();
        assert_eq!(self.status, 200, "{last}");
        serde_json::from_str(&last).unwrap()
    }

    #[track_caller]
    fn is(mut self, status: u16, words: &str) {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        assert!(self.status == status && text.contains(words), "{}: {text}", self.status);
    }
}

#[test]
fn a_case_comes_with_its_failure_and_a_frame_for_each_step() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/deep/a case.toml", CASE);
    let server = Server::start(&sandbox, "cases --fault one-reaction-drops-all");
    assert_eq!(server.get("/api/cases").json(), json!(["deep/a case.toml"]));
    let case = server.get("/api/cases/deep%2Fa%20case.toml").json();
    assert_eq!((&case["status"], &case["played"]), (&json!("fails"), &json!(2)));
    assert_eq!(case["frames"][1]["differences"], json!([]));
    assert_eq!(case["frames"][1]["inside"]["players"][1]["window"], json!(["Moat", "Secret Chamber"]));
    let difference = json!({"path": "players.1.reactions", "expected": ["Moat"], "actual": []});
    assert_eq!(case["frames"][2]["differences"], json!([difference]));
}

#[test]
fn a_bad_case_names_its_cause_and_a_long_one_keeps_its_last_steps() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", CASE.replace("\"Witch\"", "\"Wich\""));
    let refused = "{ play = \"1 end\", illegal = true }, ".repeat(5_000);
    sandbox.write("long.toml", CASE.replace("step = [", &format!("step = [{refused}")));
    let server = Server::start(&sandbox, ".");
    server.get("/api/cases/bad.toml").is(400, "`Witch`");
    let long = server.get("/api/cases/long.toml").json();
    assert_eq!(json!([long["length"], long["skipped"], long["played"]]), json!([5_002, 2, 5_002]));
    assert_eq!(long["steps"][4_999]["play"], "1 react Secret Chamber");
    assert_eq!(long["frames"][5_000]["model"]["players"][1]["reactions"], json!(["Moat"]));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&Sandbox::new(), "");
    let (port, host) = (server.port, server.host());
    for path in ["GET /", "GET /lab", "GET /api/cases", "POST /api/lab/run", "GET /nothing"] {
        server.send(path, "", "").is(403, "Host");
        for foreign in [format!("other.test:{port}"), format!("localhost.test:{port}"), "localhost:1".into()]
        {
            server.send(path, &format!("Host: {foreign}\r\n"), "").is(403, "Host");
            server.send(path, &format!("{host}Origin: http://{foreign}\r\n"), "").is(403, "Origin");
        }
        server.send(path, &format!("{host}Origin: null\r\n"), "").is(403, "Origin");
    }
    let linked = format!("{host}Sec-Fetch-Site: cross-site\r\n");
    server.send("GET /api/cases", &linked, "").is(403, "Origin");
    server.send("GET /", &linked, "").is(200, "misplay");
    let own = format!("Host: LocalHost:{port}\r\nOrigin: http://localhost:{port}\r\n");
    server.send("GET /api/cases", &own, "").is(200, "[]");
}

#[test]
fn no_file_outside_the_folder_is_served() {
    let sandbox = Sandbox::new();
    for name in ["cases/in.toml", "cases/.hidden.toml", "cases/notes.txt", "cases-too/out.toml"] {
        sandbox.write(name, CASE);
    }
    #[cfg(unix)]
    for (target, link) in [("../cases-too/out.toml", "cases/link.toml"), ("../cases-too", "cases/door")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let server = Server::start(&sandbox, "cases");
    assert_eq!(server.get("/api/cases").json(), json!(["in.toml"]));
    let absolute = sandbox.path("cases-too/out.toml").display().to_string().replace('/', "%2F");
    let outside =
        ["../cases-too/out.toml", "%2e%2e%2Fcases-too%2Fout.toml", &absolute, "link.toml", "door/out.toml"];
    for route in ["/api/cases", "/api/verdicts"] {
        server.get(&format!("{route}/in.toml")).is(200, "Two reactions");
        for name in outside.into_iter().chain([".hidden.toml", "notes.txt"]) {
            server.get(&format!("{route}/{name}")).is(404, "no such case");
        }
    }
    server.get("/../cases-too/out.toml").is(404, "no such page");
}

#[test]
fn one_file_is_served_without_its_neighbours() {
    let sandbox = Sandbox::new();
    sandbox.write("one.toml", CASE);
    sandbox.write("other.toml", CASE);
    let server = Server::start(&sandbox, "one.toml");
    assert_eq!(server.get("/api/cases").json(), json!(["one.toml"]));
    server.get("/api/cases/one.toml").is(200, "Two reactions");
    server.get("/api/cases/other.toml").is(404, "no such case");
}

#[test]
fn a_request_names_no_command_and_no_bot_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "format = 1\nname = \"own\"\nbuy = [\"Province\", \"Gold\", \"Silver\"]\n");
    let server = Server::start(&sandbox, "");
    let command = format!("touch {}", quoted(sandbox.path("started")));
    for key in ["engine", "model", "fault"] {
        server.post("/api/lab/run", json!({key: command, "games": 1})).is(422, "unknown field");
        server.post("/api/upload", json!({key: command, "name": "", "text": CASE})).is(422, "unknown field");
    }
    server.post("/api/lab/run", json!({"bots": ["mine.toml"], "games": 1})).is(400, "unknown bot");
    assert_eq!(sandbox.list("."), ["mine.toml"]);

    let server = Server::start(&sandbox, "--bot-file mine.toml");
    let run = server.post("/api/lab/run", json!({"bots": ["own"], "games": 1})).json();
    assert_eq!(run["command"], "misplay lab --bots mine.toml --games 1");
}

#[test]
fn limits_and_nearest_names_are_stated() {
    let server = Server::start(&Sandbox::new(), "");
    // No body follows, so the answer cannot have waited for one.
    let large = format!("{}Content-Type: application/json\r\nContent-Length: 1048577\r\n", server.host());
    server.send("POST /api/upload", &large, "").is(413, "the limit is 1048576 bytes");
    for (request, words) in [
        (json!({"games": 100_000_001}), "100000000"),
        (json!({"bots": ["smity"]}), "`smithy`"),
        (json!({"rule_sets": ["standrd"]}), "`standard`"),
        (json!({"rule_sets": [{"kingdom": ["Wich"]}]}), "`Witch`"),
    ] {
        server.post("/api/lab/run", request).is(400, words);
    }
}

#[test]
fn a_run_gives_the_terminals_table_once_the_one_before_it_is_cancelled() {
    let server = Server::start(&Sandbox::new(), "");
    // Hours of work. The next run cannot start until its threads have ended.
    let mut endless =
        server.post("/api/lab/run", json!({"games": 100_000_000, "bots": ["random", "random"]}));
    let mut line = String::new();
    endless.body.read_line(&mut line).unwrap();
    assert!(line.contains(r#""complete":false"#), "{line}");
    drop(endless);

    let own = json!({"kingdom": ["Smithy", "Witch"], "players": 2});
    let request =
        json!({"bots": ["witch", "smithy"], "rule_sets": ["standard", own], "games": 50, "seed": 7});
    let run = server.post("/api/lab/run", request).json();
    assert_eq!((&run["complete"], &run["games"]), (&json!(true), &json!(100)));
    let command = run["command"].as_str().unwrap().strip_prefix("misplay ").unwrap();
    assert_eq!(run["csv"], misplay(&format!("{command} --jobs 1 --csv")).exits(0).stdout);
}

#[test]
fn serve_says_why_it_cannot_start() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    misplay(&format!("serve --port {port}")).complains(&format!("cannot listen on port {port}"));
    misplay("serve --port 0 no-such-folder").complains("no-such-folder");
    misplay("serve --port 0 --bot-file no-such-bot.toml").complains("no-such-bot.toml");
}

#[test]
fn a_report_is_written_whatever_the_verdict() {
    let sandbox = Sandbox::new();
    sandbox.run("check --seed 1 --cases 20 --report out/clean.html").exits(0);
    assert!(sandbox.read("out/clean.html").contains(r#""failures":[]"#));
    let run = sandbox.run("check --seed 1 --fault action-in-buy-phase --report failed.html --json").exits(1);
    assert!(sandbox.read("failed.html").contains(&run.json()["failures"][0]["summary"].to_string()));
    sandbox.run("check --seed 1 --cases 20 --report out").complains("out is a folder");
    sandbox
        .run("check --seed 1 --cases 20 --report failed.html/in")
        .prints("no fault")
        .complains("cannot write");
}
