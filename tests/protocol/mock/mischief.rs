//! The ways in which a program misbehaves. `hang=buy` hangs on the first request that holds `buy`.

use std::io::{self, Write};
use std::{fs, process, thread};

use serde_json::{Value, json};

use super::Quirks;

pub(super) fn on_start(quirks: Quirks<'_>) {
    if quirks.has("echo-words") {
        fs::write("words.json", json!(quirks.0).to_string()).unwrap();
    }
    if let Some((own, other)) = quirks.value("meets").and_then(|files| files.split_once(',')) {
        meet(own, other);
    }
    #[cfg(unix)]
    family::join(quirks);
}

/// A reply in place of the proper one, if there is any reply at all.
pub(super) fn on_request(quirks: Quirks<'_>, request: &str) -> Option<Value> {
    let meets = |name| quirks.value(name).is_some_and(|text| request.contains(text));
    if meets("exit") {
        eprintln!("out of cheese");
        process::exit(3);
    } else if meets("hang") {
        eprintln!("thinking");
        fs::write("hanging", "").unwrap();
        sleep_for_ever();
    } else if meets("babble") {
        println!("Player 1 draws a card");
    } else if meets("endless-line") {
        while io::stdout().write_all(&[b'x'; 4096]).is_ok() {}
    } else if meets("flood") {
        while io::stderr().write_all("so much to say\n".repeat(1000).as_bytes()).is_ok() {}
    } else if meets("chatter") {
        // Far more than a pipe holds.
        io::stderr().write_all("a little to say\n".repeat(20_000).as_bytes()).unwrap();
    } else if meets("answer") {
        return Some(serde_json::from_str(quirks.value("with").unwrap()).unwrap());
    }
    None
}

pub(super) fn on_end(quirks: Quirks<'_>) {
    if quirks.has("family") {
        sleep_for_ever();
    }
    if quirks.has("farewell") {
        fs::write("farewell", "").unwrap();
    }
}

/// Each of the first two processes of this program waits for as many of the other. Later ones may run alone.
fn meet(own: &str, other: &str) {
    let launches = |file| fs::read(file).unwrap_or_default().len();
    let count = launches(own) + 1;
    fs::write(own, "x".repeat(count)).unwrap();
    while launches(other) < count.min(2) {
        thread::sleep(std::time::Duration::from_millis(1));
    }
}

fn sleep_for_ever() -> ! {
    loop {
        thread::park();
    }
}

#[cfg(unix)]
mod family {
    use std::io::Read;
    use std::os::unix::net::UnixStream;
    use std::process::{self, Command, Stdio};

    use super::{Quirks, sleep_for_ever};
    use crate::children::SOCKET;
    use crate::mock::FLAG;

    /// Holds a connection to the test for as long as this process lives. With `family`, so does a child.
    pub(super) fn join(quirks: Quirks<'_>) {
        if !["family", "watched", "grandchild"].iter().any(|name| quirks.has(name)) {
            return;
        }
        let mut line = UnixStream::connect(SOCKET).unwrap();
        // A test that fails must not leave its mocks behind either.
        std::thread::spawn(move || {
            let _ = line.read(&mut [0]);
            process::exit(0)
        });
        if quirks.has("grandchild") {
            println!();
            sleep_for_ever();
        }
        if quirks.has("family") {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args([FLAG, "grandchild"]).stdin(Stdio::null()).stdout(Stdio::piped());
            let mut child = command.spawn().unwrap();
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            std::thread::spawn(move || child.wait());
        }
    }
}
