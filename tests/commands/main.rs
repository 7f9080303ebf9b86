//! The binaries, run whole in a folder of their own.

#[cfg(unix)]
mod automatic_checkpoints;
#[cfg(unix)]
mod changed_table;
#[cfg(unix)]
mod check;
#[cfg(target_os = "linux")]
mod check_prime;
#[cfg(unix)]
mod checkpoints;
mod conventions;
#[cfg(target_os = "linux")]
mod cut_short;
mod estimates;
mod filter;
mod generate;
mod hard_cases;
mod input;
mod judge;
mod judge_prime;
#[cfg(unix)]
mod lucas;
#[cfg(target_os = "linux")]
mod make_test;
#[cfg(unix)]
mod manual;
mod mousetrap;
mod mousetrap_decks;
mod mousetrap_plans;
mod numbers;
mod oeis;
#[cfg(target_os = "linux")]
mod outputs;
mod plans;
mod pseudoprimes;
mod queries;
#[cfg(target_os = "linux")]
mod resources;
#[path = "../library/sampled.rs"]
mod sampled;
mod shards;
mod shuffles;
mod stored_files;
#[cfg(unix)]
mod transcript;
#[cfg(target_os = "linux")]
mod verifier;
mod witness;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A working directory that is also the home of the commands run in it.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        #[cfg(unix)]
        heed_signals();
        Self(TempDir::new().unwrap())
    }

    /// With a table to 10^6 at the default place.
    fn with_table() -> Self {
        let sandbox = Self::new();
        sandbox.stdout("jimmy-gen --limit 1e6");
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The names in the working directory, sorted.
    fn files(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn copy_fixture(&self, name: &str, to: &str) {
        fs::copy(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR")), self.path(to))
            .unwrap();
    }

    /// A line of a shard or checkpoint file, counted from 0.
    fn line_as_json(&self, name: &str, index: usize) -> serde_json::Value {
        serde_json::from_str(self.read(name).lines().nth(index).unwrap()).unwrap()
    }

    /// Replaces text in a shard or checkpoint file, and makes its checksum right again.
    fn forge(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{text}");
        let lines = text[..text.rfind("crc32").unwrap()].replacen(from, to, 1);
        let checksum = crc32fast::hash(lines.as_bytes());
        fs::write(self.path(name), format!("{lines}crc32 {checksum:08x}\n")).unwrap();
    }

    #[cfg(unix)]
    fn shell(&self, script: &str) -> Finished {
        let mut command = self.command("bash -c");
        command.arg(script);
        finish(command, "")
    }

    fn edit(&self, name: &str, edit: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = fs::read(self.path(name)).unwrap();
        edit(&mut bytes);
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A command line's words, of which the first is one of the binaries or on the PATH.
    /// A `NAME=value` may come before it.
    fn command(&self, line: &str) -> Command {
        // Under an emulator, a folder of scripts starts the programs.
        let built = || PathBuf::from(env!("CARGO_BIN_EXE_jimmy")).parent().unwrap().to_owned();
        let binaries = std::env::var_os("JIMMY_TEST_PROGRAMS").map_or_else(built, PathBuf::from);
        let others = std::env::var_os("PATH").unwrap_or_default();
        let mut words = line.split_whitespace().peekable();
        let variable = words.next_if(|word| word.contains('='));
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .current_dir(self.0.path())
            .env_remove("JIMMY_TABLE")
            .env_remove("JIMMY_BACKEND")
            .envs(variable.and_then(|word| word.split_once('=')));
        command.env(
            "PATH",
            std::env::join_paths([binaries].into_iter().chain(std::env::split_paths(&others)))
                .unwrap(),
        );
        command.env("XDG_CACHE_HOME", self.path("cache")).env("LOCALAPPDATA", self.path("cache"));
        command
    }

    fn run(&self, line: &str) -> Finished {
        finish(self.command(line), "")
    }

    /// The output of a command that must succeed.
    fn stdout(&self, line: &str) -> String {
        let finished = self.run(line);
        assert_eq!(finished.code, 0, "{line}: {}", finished.stderr);
        finished.stdout
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.stdout(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command prints nothing and fails with a message that holds each of `parts`.
    fn refuses(&self, line: &str, parts: &[&str]) {
        let Finished { code, stdout, stderr } = self.run(line);
        assert_eq!((code, &*stdout), (2, ""), "{line}: {stderr}");
        assert!(parts.iter().all(|part| stderr.contains(part)), "{line}: {stderr}");
    }
}

/// The programs inherit an ignored signal, as when the tests run in the background, and would
/// keep ignoring it. A caught one is reset for them.
#[cfg(unix)]
fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    static CAUGHT: std::sync::Once = std::sync::Once::new();
    CAUGHT.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// Waits for a state, however long that takes on this machine. Only a hang ends the wait early.
#[cfg(unix)]
fn wait_until(mut is_reached: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !is_reached() {
        assert!(began.elapsed().as_secs() < 600, "the state was never reached");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}

/// A verdict of `jimmy check`, with `T` in the place of the seconds that its slowest run took.
#[cfg(unix)]
fn without_time(verdict: &str) -> String {
    let Some((before, after)) = verdict.split_once("run took ") else { return verdict.to_owned() };
    format!(
        "{before}run took T{}",
        after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.')
    )
}

struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

fn finish(mut command: Command, input: &str) -> Finished {
    let input = input.as_bytes().to_owned();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // The write fails if the command ends before it has read everything, which some commands should.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished {
        code: output.status.code().expect("it died by a signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}
