//! `connect4 serve`, through plain sockets on loopback.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::common::*;

/// No solver gets through this board's opening while a test runs.
const HARD_BOARD: &str = "--rows 8 --cols 9 --memory 8";
/// On that board, X has two threats, so every column's score is plain.
const EASY_THERE: &str = "44556";
/// On that board, this takes a search of a million nodes or two.
const SHORT_THERE: &str = "44565532525539478224631343368766177388";
/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    child: Child,
    address: String,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    pub fn start(flags: &str) -> Self {
        let mut child = command(&format!("serve --port 0 {flags}"))
            .stderr(Stdio::piped())
            .spawn()
            .expect("a server");
        let mut line = String::new();
        BufReader::new(child.stderr.as_mut().expect("a pipe"))
            .read_line(&mut line)
            .expect("a line");
        let address = line.split('/').nth(2).expect("an address").to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { child, address }
    }

    fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).expect("a connection");
        stream.set_read_timeout(Some(PATIENCE)).expect("a time-out");
        stream.set_write_timeout(Some(PATIENCE)).expect("a time-out");
        stream.write_all(text.as_bytes()).expect("a request");
        stream
    }

    fn begin(&self, start: &str, headers: &str) -> TcpStream {
        self.send(&format!("{start} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n"))
    }

    pub fn json(&self, path: &str) -> serde_json::Value {
        let answer = answer(self.begin(&format!("GET {path}"), ""));
        assert_eq!(answer.status, 200, "{}", answer.body);
        serde_json::from_str(&answer.body).expect("JSON")
    }

    fn get(&self, moves: &str) -> Answer {
        answer(self.begin(&format!("GET /solve?pos={moves}"), ""))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A request that leaves its connection open.
fn request(moves: &str) -> String {
    format!("GET /solve?pos={moves} HTTP/1.1\r\nHost: test\r\n\r\n")
}

fn answer(mut stream: TcpStream) -> Answer {
    let mut text = String::new();
    stream.read_to_string(&mut text).expect("an answer");
    let (head, body) = text.split_once("\r\n\r\n").expect("a head");
    let status = head[9..12].parse().expect("a status");
    Answer { status, head: head.to_lowercase(), body: body.to_owned() }
}

#[test]
fn it_answers_as_gamesolver_does() {
    let server = Server::start("");
    assert_eq!(server.get("44").body, r#"{"pos":"44","score":[-3,-3,-2,1,-2,-3,-3]}"#);
    assert_eq!(server.get("").body, r#"{"pos":"","score":[-2,-1,0,1,0,-1,-2]}"#);
    // This one is past the book, and has a full column.
    let moves = "4444441177226";
    let solved = run(&format!("solve --analyze --json {moves}")).json()["columns"].to_string();
    assert!(server.get(moves).body.ends_with(&format!("{}}}", solved.replace("-1000", "100"))));
    assert!(Server::start("--rows 4 --cols 4").get("1").body.ends_with("[0,0,0,0]}"));
}

#[test]
fn a_review_is_the_commands_and_every_described_parameter_is_taken() {
    let server = Server::start("");
    assert_eq!(server.json("/review?pos=1414141"), run("review --json 1414141").json());
    let description = server.json("/openapi.json");
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(Vec::from_iter(paths.keys()), ["/solve", "/move", "/review", "/openapi.json"]);
    let values =
        serde_json::json!({"pos": 44, "level": 3, "seed": 1, "rows": 6, "cols": 7, "connect": 4});
    for (path, described) in paths {
        let pair = |parameter: &serde_json::Value| {
            let place =
                parameter["$ref"].as_str().and_then(|place| description.pointer(&place[1..]));
            let name = place.unwrap_or(parameter)["name"].as_str().unwrap();
            format!("{name}={}", values[name])
        };
        let query = described["get"]["parameters"].as_array().into_iter().flatten().map(pair);
        assert!(server.json(&format!("{path}?{}", Vec::from_iter(query).join("&"))).is_object());
    }
}

#[test]
fn each_fault_has_its_status_and_its_cause() {
    let server = Server::start("");
    let long = "4".repeat(5000);
    for (start, headers, status, cause) in [
        ("GET /solve?pos=48", "", 400, "8"),
        ("GET /solve?pos=4444444", "", 400, "full"),
        ("GET /solve?pos=1212121", "", 400, "already over"),
        ("GET /solve?pos=%FF", "", 400, "is not a position"),
        ("GET /solve?pos=1&pos=2", "", 400, "once"),
        ("GET /solve?pos=44&rows=7", "", 400, "solves only"),
        ("GET /solve", "", 400, "once"),
        ("GET /solve?pos=44&level=3", "", 400, "no parameter `level`"),
        ("GET /move?pos=44&level=13", "", 400, "1 to 12"),
        ("GET /move?pos=44&seed=-1", "", 400, "seed"),
        ("GET /move?pos=1212121", "", 400, "already over"),
        ("GET /review?pos=48", "", 400, "8"),
        ("GET /", "", 404, "/solve"),
        ("POST /solve?pos=4", "", 405, "GET"),
        ("GET /solve?pos=4", "Content-Length: 1000000000\r\n", 413, "body"),
        (&format!("GET /solve?pos={long}"), "", 414, "longer"),
        ("GET /solve?pos=4", &format!("Cookie: {}\r\n", long.repeat(4)), 431, "headers"),
    ] {
        let answer = answer(server.begin(start, headers));
        let error: serde_json::Value = serde_json::from_str(&answer.body).unwrap();
        assert!(
            answer.status == status && error["error"].as_str().unwrap().contains(cause),
            "{start:.40}: {error}"
        );
    }
    let port = server.address.rsplit(':').next().unwrap();
    run(&format!("serve --port {port}")).fails(1, "cannot listen");
}

#[test]
fn only_the_origins_that_are_named_may_read_it() {
    let allowed = |server: &Server, origin: &str| {
        let head = answer(server.begin("GET /solve?pos=4", &format!("Origin: {origin}\r\n"))).head;
        head.lines()
            .find_map(|line| line.strip_prefix("access-control-allow-origin: "))
            .map(str::to_owned)
    };
    assert_eq!(allowed(&Server::start(""), "https://a.example"), None);
    let server = Server::start("--allow-origin https://a.example/");
    assert_eq!(allowed(&server, "https://a.example").as_deref(), Some("https://a.example"));
    assert_eq!(allowed(&server, "https://b.example"), None);
    assert_eq!(
        allowed(&Server::start("--allow-origin *"), "https://b.example").as_deref(),
        Some("*")
    );
}

#[test]
fn a_hard_position_runs_out_of_time() {
    assert_eq!(Server::start(&format!("{HARD_BOARD} --time-limit 0.05")).get("").status, 504);
}

#[test]
fn a_client_that_closes_its_own_side_gets_every_answer() {
    let server = Server::start(&format!("{HARD_BOARD} --time-limit 1"));
    let mut stream = server.send(&[EASY_THERE, EASY_THERE, ""].map(request).concat());
    stream.shutdown(Shutdown::Write).unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let answers = Vec::from_iter(text.split_inclusive('}'));
    let starts = Vec::from_iter(answers.iter().map(|answer| &answer[..12]));
    assert_eq!(starts, ["HTTP/1.1 200", "HTTP/1.1 200", "HTTP/1.1 504"], "{text}");
}

#[cfg(unix)]
#[test]
fn a_search_ends_when_its_client_leaves() {
    for sent_ahead in [0, 500] {
        let server =
            Server::start(&format!("{HARD_BOARD} --time-limit 600 --searches 1 --queue 0"));
        let (sender, refusals) = std::sync::mpsc::channel();
        // Of two hard requests, one gets the only search, and the other is refused.
        let streams = [0, 1].map(|_| server.send(&request("").repeat(1 + sent_ahead)));
        std::thread::scope(|scope| {
            for stream in &streams {
                let sender = sender.clone();
                scope.spawn(move || sender.send(stream.peek(&mut [0])));
            }
            refusals.recv().unwrap().unwrap();
            streams.iter().for_each(|stream| _ = stream.shutdown(Shutdown::Read));
        });
        drop(streams);

        let left_at = Instant::now();
        while server.get(SHORT_THERE).status != 200 {
            assert!(left_at.elapsed() < PATIENCE, "the search goes on");
            std::thread::sleep(Duration::from_millis(500));
        }
    }
}

#[test]
fn a_client_that_sends_ahead_and_never_reads_loses_its_connection() {
    let server = Server::start(&format!("{HARD_BOARD} --time-limit 0.5"));
    // Easy positions fill the socket with answers. Hard ones would take hours to.
    for moves in [EASY_THERE, ""] {
        let mut stream = server.send("");
        let requests = request(moves).repeat(100);
        let error = std::iter::repeat_with(|| stream.write_all(requests.as_bytes()))
            .find_map(Result::err)
            .unwrap();
        assert!(![ErrorKind::WouldBlock, ErrorKind::TimedOut].contains(&error.kind()), "{moves}");
    }
    assert_eq!(server.get(EASY_THERE).status, 200);
}

#[cfg(unix)]
#[test]
fn hard_positions_and_slow_clients_hold_up_nobody_and_a_signal_ends_all() {
    let mut server =
        Server::start(&format!("{HARD_BOARD} --time-limit 600 --searches 1 --queue 1"));
    let _slow = Vec::from_iter((0..50).map(|_| server.send("GET /solve?po")));
    let (sender, answers) = std::sync::mpsc::channel();
    for _ in 0..3 {
        let stream = server.begin("GET /solve?pos=", "");
        let sender = sender.clone();
        std::thread::spawn(move || sender.send(answer(stream)));
    }
    // One is searched and one waits, so the third is turned away.
    let refused = answers.recv().unwrap();
    assert!(
        refused.status == 503
            && refused.head.contains("retry-after")
            && refused.body.contains("waiting")
    );
    assert_eq!(server.get(EASY_THERE).status, 200);

    let pid = server.child.id().to_string();
    assert!(std::process::Command::new("kill").arg(pid).status().unwrap().success());
    assert!(
        answers
            .iter()
            .take(2)
            .all(|answer| answer.status == 503 && answer.body.contains("stopping"))
    );
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
