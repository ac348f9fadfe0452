//! Stands in for `net::Network` in a build without sockets. A web page has its own.

use cub3d_format::{Error, LoadOptions};
use cub3d_shell::protocol::{NetReply, NetRequest};

use super::Waker;

#[derive(Default)]
pub(crate) struct Network {}

impl Network {
    pub fn announce(&mut self) -> Result<(), Error> {
        Ok(())
    }

    pub fn wake_with(&self, _: &Waker) {}

    pub fn carry_out(&mut self, _: NetRequest, _: LoadOptions, _: &Waker) -> Result<(), Error> {
        Ok(())
    }

    pub fn hang_up(&mut self) -> Result<(), Error> {
        Ok(())
    }

    pub fn receive(&mut self) {}

    pub fn take_replies(&mut self) -> Vec<NetReply> {
        Vec::new()
    }
}
