//! Files through the client, for a server that has no disk of its own.

use std::io::{self, ErrorKind};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use crdcheck_project::{FileType, FolderEntry, IoAnswer, IoRequest, Lane};
use lsp_types::Request;
use serde_json::Value;

use crate::needs::{FileRequest, Purpose};
use crate::protocol::{
    EntryType, FileTypesRequest, FindFilesRequest, ListFoldersRequest, ReadBytesRequest, ReadFilesRequest, Uris,
};
use crate::server::Server;
use crate::{uri, walking_client};

impl Server {
    pub(crate) fn ask_client_for_files(&mut self, lane: Lane, request: IoRequest) {
        if !self.client.has_file_system {
            return self.ask_walking_client(lane, request);
        }
        match request {
            IoRequest::FileTypes(names) => self.ask::<FileTypesRequest>(lane, &names, FileRequest::FileTypes),
            IoRequest::List(names) => self.ask::<ListFoldersRequest>(lane, &names, FileRequest::ListFolders),
            IoRequest::Read(names) => self.ask::<ReadBytesRequest>(lane, &names, FileRequest::ReadBytes),
        }
    }

    fn ask_walking_client(&mut self, lane: Lane, request: IoRequest) {
        match request {
            IoRequest::FileTypes(names) => {
                let searched = walking_client::paths_to_search(&names, self.project.roots());
                if searched.is_empty() {
                    self.project.answer(lane, self.listings.file_types(&names, Vec::new()));
                } else {
                    self.ask::<FindFilesRequest>(lane, &searched, FileRequest::FindFiles(names));
                }
            }
            IoRequest::List(names) => self.project.answer(lane, self.listings.list(&names)),
            IoRequest::Read(names) => self.ask::<ReadFilesRequest>(lane, &names, FileRequest::ReadFiles),
        }
    }

    fn ask<R: Request<Params = Uris>>(&mut self, lane: Lane, names: &[String], request: FileRequest) {
        let uris = names.iter().map(|name| uri::from_name(name)).collect();
        self.outbox.request::<R>(Uris { uris }, Purpose::ClientFiles(lane, request));
    }

    pub(crate) fn client_gave_files(&mut self, lane: Lane, request: FileRequest, result: Value) {
        let answer = match request {
            FileRequest::FileTypes => {
                IoAnswer::FileTypes(each::<FileTypesRequest, _, _>(result, |found| Ok(file_type(found))))
            }
            FileRequest::ListFolders => IoAnswer::List(each::<ListFoldersRequest, _, _>(result, |entries| {
                Ok(entries.into_iter().map(|(name, found)| FolderEntry { name, file_type: file_type(found) }).collect())
            })),
            FileRequest::ReadBytes => IoAnswer::Read(each::<ReadBytesRequest, _, _>(result, |base64| {
                BASE64_STANDARD.decode(base64).map_err(|_| io::Error::other("the editor's answer is not base64"))
            })),
            FileRequest::ReadFiles => {
                IoAnswer::Read(each::<ReadFilesRequest, _, _>(result, |text| Ok(text.into_bytes())))
            }
            FileRequest::FindFiles(names) => {
                let found: <FindFilesRequest as Request>::Result = serde_json::from_value(result).unwrap_or_default();
                self.listings.file_types(&names, found.iter().map(uri::to_name).collect())
            }
        };
        self.project.answer(lane, answer);
    }
}

/// Converts the result for each URI of a request.
fn each<R: Request<Result = Vec<Option<T>>>, T, U>(result: Value, convert: fn(T) -> io::Result<U>) -> Vec<io::Result<U>>
where
    Vec<Option<T>>: serde::de::DeserializeOwned,
{
    let results: R::Result = serde_json::from_value(result).unwrap_or_default();
    let missing = || Err(io::Error::new(ErrorKind::NotFound, "the editor cannot read it"));
    results.into_iter().map(|result| result.map_or_else(missing, convert)).collect()
}

fn file_type(found: EntryType) -> FileType {
    match found {
        EntryType::File => FileType::File,
        EntryType::Folder => FileType::Folder,
        EntryType::Link => FileType::Link,
        EntryType::Other => FileType::Other,
    }
}
