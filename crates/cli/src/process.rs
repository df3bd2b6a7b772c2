//! Running a program within a time limit.

use std::io::{self, ErrorKind, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crdcheck_command::Output;

/// Past the largest text that is read, so that a longer one is refused for its size.
const MAX_OUTPUT: u64 = 1 << 29;

pub fn run(program: &str, arguments: &[String], limit: Duration) -> io::Result<Output> {
    let mut command = Command::new(program);
    let mut child =
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let output = wait(&mut child, Instant::now() + limit);
    if output.is_err() && child.kill().is_ok() {
        child.wait()?;
    }
    output
}

fn wait(child: &mut Child, deadline: Instant) -> io::Result<Output> {
    let left = || deadline.saturating_duration_since(Instant::now());
    let [stdout, stderr] = [drain(child.stdout.take())?, drain(child.stderr.take())?];
    let stdout = stdout.recv_timeout(left()).map_err(|_| ErrorKind::TimedOut)??;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if left().is_zero() => return Err(ErrorKind::TimedOut.into()),
            None => thread::sleep(Duration::from_millis(1)),
        }
    };
    // A login plugin may leave a browser running that holds this pipe open.
    let stderr = if status.success() { None } else { stderr.recv_timeout(left()).ok() };
    Ok(Output { success: status.success(), stdout, stderr: stderr.transpose()?.unwrap_or_default() })
}

fn drain(pipe: Option<impl Read + Send + 'static>) -> io::Result<Receiver<io::Result<Vec<u8>>>> {
    let (pipe, (sender, receiver)) = (pipe.ok_or(ErrorKind::BrokenPipe)?, mpsc::channel());
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        sender.send(pipe.take(MAX_OUTPUT).read_to_end(&mut bytes).map(|_| bytes))
    })?;
    Ok(receiver)
}
