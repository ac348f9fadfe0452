//! A match in the page, whose scripts own the WebSocket.

use cub3d_net::limits::HOST_MESSAGE_BYTES;
use cub3d_shell::protocol::{NetReply, NetRequest, Reply};
use wasm_bindgen::prelude::*;

use super::Page;

/// The most bytes that a host may send in one message.
#[wasm_bindgen(js_name = largestMessage)]
pub fn largest_message() -> usize {
    HOST_MESSAGE_BYTES
}

#[wasm_bindgen]
impl Page {
    /// Joins the match of a link. If it is none, a toast says why.
    pub fn join(&mut self, link: &str) {
        self.shell.join(link);
        self.serve();
    }

    /// The link of the match that is being joined or played.
    #[wasm_bindgen(getter, js_name = matchLink)]
    pub fn match_link(&self) -> Option<String> {
        self.shell.match_link().map(ToString::to_string)
    }

    /// Takes a message from the host.
    pub fn receive(&mut self, message: Vec<u8>) {
        self.shell.answer(Reply::Net(NetReply::Received(message)));
        self.serve();
    }

    /// Call it when the connection has ended, or could not be made.
    pub fn disconnected(&mut self, reason: String) {
        self.shell.answer(Reply::Net(NetReply::Closed(reason)));
        self.serve();
    }
}

impl Page {
    pub(super) fn ask_socket(&mut self, request: NetRequest) {
        match request {
            NetRequest::Connect(link) => {
                self.has_played = false;
                self.host.connect(&link.to_string(), &link.socket_url());
            }
            NetRequest::Send(message) => self.host.send(message),
            NetRequest::HangUp => self.host.hang_up(),
            // The page's menus offer no hosting.
            NetRequest::Host(_) => {}
        }
    }
}
