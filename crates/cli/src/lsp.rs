//! The event loop of `crdcheck lsp`. Files and kubectl have threads of their own, so typing never waits for them.

use std::io::{self, Read};
use std::sync::mpsc::{self, Sender};
use std::thread;

use crdcheck_command::{Done, Session};

use crate::native::Native;

enum Event {
    Input(Vec<u8>),
    Done(Done),
}

pub fn serve(host: &Native) -> u8 {
    let (sender, events) = mpsc::channel();
    let input = sender.clone();
    thread::spawn(move || read_input(&input));

    let mut session = Session::new(host);
    let mut is_idle = true;
    loop {
        let first = if is_idle { events.recv().ok() } else { None };
        for event in first.into_iter().chain(events.try_iter()) {
            match event {
                Event::Input(bytes) => session.feed(&bytes),
                Event::Done(done) => session.finish(done),
            }
        }
        is_idle = !session.step_and_delegate(host, &mut |job| {
            let sender = sender.clone();
            thread::spawn(move || sender.send(Event::Done(job.run(&Native::new()))).is_ok());
        });
        if let Some(code) = session.exit_code() {
            return code;
        }
    }
}

fn read_input(events: &Sender<Event>) {
    let mut buffer = vec![0; 64 << 10];
    loop {
        let length = match io::stdin().read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result.unwrap_or(0),
        };
        if events.send(Event::Input(buffer[..length].to_vec())).is_err() || length == 0 {
            return;
        }
    }
}
