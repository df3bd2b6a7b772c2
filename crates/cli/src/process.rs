//! Running a program within a time limit.

use std::io::{self, ErrorKind, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crdcheck_command::{Output, READ_LIMIT};

/// Only its start is ever shown.
const MAX_STDERR: usize = 1 << 20;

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
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let stdout = in_background(|| read_start(&mut stdout.ok_or(ErrorKind::BrokenPipe)?, READ_LIMIT))?;
    let stderr = in_background(|| {
        let mut pipe = stderr.ok_or(ErrorKind::BrokenPipe)?;
        let start = read_start(&mut pipe, MAX_STDERR)?;
        // The program would wait for ever on a full pipe.
        io::copy(&mut pipe, &mut io::sink()).map(|_| start)
    })?;
    let stdout = stdout.recv_timeout(left()).map_err(|_| ErrorKind::TimedOut)??;
    if stdout.len() == READ_LIMIT {
        return Err(ErrorKind::FileTooLarge.into());
    }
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

fn read_start(pipe: &mut impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(limit as u64).read_to_end(&mut bytes).map(|_| bytes)
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    Ok(receiver)
}
