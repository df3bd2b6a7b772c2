//! The command line over the host in `web/package/src/node/host.ts`.

use std::io::{self, ErrorKind};
use std::time::Duration;

use crdcheck_command::{FileType, FolderEntry, Host, Outcome, Output, READ_LIMIT, Response, Stream};
use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type NodeHost;

    #[wasm_bindgen(method, catch, js_name = currentFolder)]
    fn current_folder(this: &NodeHost) -> Result<String, NodeError>;
    #[wasm_bindgen(method)]
    fn variable(this: &NodeHost, name: &str) -> Option<String>;
    #[wasm_bindgen(method, catch, js_name = fileType)]
    fn file_type(this: &NodeHost, path: &str) -> Result<String, NodeError>;
    #[wasm_bindgen(method, catch)]
    fn list(this: &NodeHost, folder: &str) -> Result<Vec<Array>, NodeError>;
    #[wasm_bindgen(method, catch)]
    fn read(this: &NodeHost, path: &str, limit: f64) -> Result<Vec<u8>, NodeError>;
    #[wasm_bindgen(method, catch, js_name = readStdin)]
    fn read_stdin(this: &NodeHost, limit: f64) -> Result<Vec<u8>, NodeError>;
    #[wasm_bindgen(method, catch)]
    fn write(this: &NodeHost, path: &str, bytes: &[u8]) -> Result<(), NodeError>;
    #[wasm_bindgen(method, catch)]
    fn replace(this: &NodeHost, path: &str, old: &[u8], new: &[u8]) -> Result<bool, NodeError>;
    #[wasm_bindgen(method, catch)]
    fn print(this: &NodeHost, descriptor: u8, bytes: &[u8]) -> Result<(), NodeError>;
    #[wasm_bindgen(method, js_name = isTerminal)]
    fn is_terminal(this: &NodeHost, descriptor: u8) -> bool;
    #[wasm_bindgen(method)]
    fn seconds(this: &NodeHost) -> f64;
    #[wasm_bindgen(method)]
    fn sleep(this: &NodeHost, milliseconds: u32);
    #[wasm_bindgen(method, catch)]
    fn run(
        this: &NodeHost,
        program: &str,
        arguments: Vec<String>,
        milliseconds: u32,
        limit: f64,
    ) -> Result<Array, NodeError>;
    /// Each is an array of the status, `Retry-After` and the body, or else a `NodeError`.
    #[wasm_bindgen(method)]
    fn download(this: &NodeHost, urls: Vec<String>, milliseconds: u32, limit: f64) -> Vec<JsValue>;
    #[wasm_bindgen(method, catch, js_name = createTemporaryFolder)]
    fn create_temporary_folder(this: &NodeHost) -> Result<String, NodeError>;
    #[wasm_bindgen(method, js_name = removeTemporaryFolder)]
    fn remove_temporary_folder(this: &NodeHost, folder: &str);
    #[wasm_bindgen(method, catch)]
    fn descriptions(this: &NodeHost) -> Result<String, NodeError>;

    type NodeError;

    #[wasm_bindgen(method, getter)]
    fn code(this: &NodeError) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &NodeError) -> String;
}

/// Returns the exit code, or nothing if the command was `lsp`, which takes a [`Session`].
#[wasm_bindgen]
pub fn run(host: NodeHost, arguments: Vec<String>) -> Option<u8> {
    match crdcheck_command::run(&Node(host), arguments) {
        Outcome::Exit(code) => Some(code),
        Outcome::LanguageServer => None,
    }
}

#[wasm_bindgen]
pub struct Session {
    host: Node,
    session: crdcheck_command::Session,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(host: NodeHost) -> Session {
        let host = Node(host);
        Session { session: crdcheck_command::Session::new(&host), host }
    }

    /// No bytes means the end of the input.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.session.feed(bytes);
    }

    pub fn step(&mut self) -> bool {
        self.session.step(&self.host)
    }

    #[wasm_bindgen(js_name = exitCode)]
    pub fn exit_code(&self) -> Option<u8> {
        self.session.exit_code()
    }
}

struct Node(NodeHost);

impl From<NodeError> for io::Error {
    fn from(error: NodeError) -> io::Error {
        let kind = match error.code().as_deref() {
            // In the C library's words, which the native binary prints.
            Some("ELOOP") => return io::Error::other("too many levels of symbolic links"),
            Some("EISDIR") => return io::Error::other("is a directory"),
            Some("EEXIST") => return io::Error::other("file exists"),
            Some("ENOENT") => ErrorKind::NotFound,
            Some("EPIPE") => ErrorKind::BrokenPipe,
            Some("ENOBUFS") => ErrorKind::FileTooLarge,
            Some("ETIMEDOUT") => ErrorKind::TimedOut,
            _ => ErrorKind::Other,
        };
        // Node writes "EACCES: permission denied, open 'a.yaml'".
        let message = error.message();
        let cause = message.split_once(": ").and_then(|(_, rest)| rest.split(", ").next());
        io::Error::new(kind, cause.unwrap_or(&message))
    }
}

fn type_named(name: &str) -> FileType {
    match name {
        "file" => FileType::File,
        "folder" => FileType::Folder,
        "link" => FileType::Link,
        _ => FileType::Other,
    }
}

fn descriptor(stream: Stream) -> u8 {
    match stream {
        Stream::Stdout => 1,
        Stream::Stderr => 2,
    }
}

fn milliseconds(duration: Duration) -> u32 {
    duration.as_millis().clamp(1, i32::MAX as u128) as u32
}

fn bytes_at(array: &Array, index: u32) -> Vec<u8> {
    array.get(index).unchecked_into::<Uint8Array>().to_vec()
}

impl Host for Node {
    fn current_folder(&self) -> io::Result<String> {
        Ok(self.0.current_folder()?)
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.0.variable(name)
    }

    fn file_type(&self, path: &str) -> io::Result<FileType> {
        Ok(type_named(&self.0.file_type(path)?))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<FolderEntry>> {
        let entry = |pair: &Array| {
            let [name, file_type] = [0, 1].map(|index| pair.get(index).as_string().unwrap_or_default());
            FolderEntry { name, file_type: type_named(&file_type) }
        };
        Ok(self.0.list(folder)?.iter().map(entry).collect())
    }

    fn read(&self, path: &str, limit: usize) -> io::Result<Vec<u8>> {
        Ok(self.0.read(path, limit as f64)?)
    }

    fn read_stdin(&self, limit: usize) -> io::Result<Vec<u8>> {
        Ok(self.0.read_stdin(limit as f64)?)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        Ok(self.0.write(path, bytes)?)
    }

    fn replace(&self, path: &str, old: &[u8], new: &[u8]) -> io::Result<bool> {
        Ok(self.0.replace(path, old, new)?)
    }

    fn print(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        Ok(self.0.print(descriptor(stream), bytes)?)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        self.0.is_terminal(descriptor(stream))
    }

    fn descriptions(&self) -> io::Result<String> {
        Ok(self.0.descriptions()?)
    }

    fn clock(&self) -> Duration {
        Duration::from_secs_f64(self.0.seconds())
    }

    fn now(&self) -> Duration {
        Duration::from_millis(Date::now() as u64)
    }

    fn sleep(&self, pause: Duration) {
        self.0.sleep(milliseconds(pause));
    }

    fn run(&self, program: &str, arguments: &[String], limit: Duration) -> io::Result<Output> {
        let output = self.0.run(program, arguments.to_vec(), milliseconds(limit), (READ_LIMIT - 1) as f64)?;
        Ok(Output { success: output.get(0).is_truthy(), stdout: bytes_at(&output, 1), stderr: bytes_at(&output, 2) })
    }

    fn download(&self, urls: &[String], timeout: Duration, limit: usize) -> Vec<io::Result<Response>> {
        let response = |outcome: JsValue| {
            let parts: Array = outcome.dyn_into().map_err(JsValue::unchecked_into::<NodeError>)?;
            let retry_after =
                parts.get(1).as_string().and_then(|seconds| seconds.parse().ok()).map(Duration::from_secs);
            Ok(Response {
                status: parts.get(0).as_f64().unwrap_or_default() as u16,
                retry_after,
                body: bytes_at(&parts, 2),
            })
        };
        self.0.download(urls.to_vec(), milliseconds(timeout), limit as f64).into_iter().map(response).collect()
    }

    fn create_temporary_folder(&self) -> io::Result<String> {
        Ok(self.0.create_temporary_folder()?)
    }

    fn remove_temporary_folder(&self, folder: &str) {
        self.0.remove_temporary_folder(folder);
    }
}
