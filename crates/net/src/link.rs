//! The link to a match: the address of the host's page, and then `#join=` and a secret.
//!
//! A browser keeps what follows `#` to itself, so the secret is in no proxy's log.

use std::fmt::{self, Display, Formatter};
use std::net::SocketAddr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MARK: &str = "#join=";
const SECRET_DIGITS: usize = 32;
/// The WebSocket's path, beside the page.
const SOCKET_NAME: &str = "socket";

/// 128 random bits, without which the host tells nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub u128);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Whether the link starts with `https`.
    pub is_secure: bool,
    /// The host's name or address, and the port if there is one.
    pub authority: String,
    /// The page's folder, which starts and ends with `/`.
    folder: String,
    pub secret: Secret,
}

impl Link {
    pub fn new(address: SocketAddr, secret: Secret) -> Self {
        Self {
            is_secure: false,
            authority: address.to_string(),
            folder: "/".into(),
            secret,
        }
    }

    /// Whether a request for this path is for the WebSocket. A proxy may have put a folder before
    /// it.
    pub fn is_socket_path(path: &str) -> bool {
        path.rsplit('/').next() == Some(SOCKET_NAME)
    }

    pub fn socket_url(&self) -> String {
        let scheme = if self.is_secure { "wss" } else { "ws" };
        format!("{scheme}://{}{}{SOCKET_NAME}", self.authority, self.folder)
    }
}

impl Display for Link {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let scheme = if self.is_secure { "https" } else { "http" };
        let Self {
            authority,
            folder,
            secret: Secret(secret),
            ..
        } = self;
        write!(
            out,
            "{scheme}://{authority}{folder}{MARK}{secret:0SECRET_DIGITS$x}"
        )
    }
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const NO_LINK: &str =
            "that is no link to a game; one looks like http://ADDRESS:PORT/#join=SECRET";
        const DAMAGED: &str =
            "the link is cut off or damaged; ask for it again, and copy all of it";
        // Punctuation round a link is often copied with it.
        let text = text.trim_matches(|it: char| it.is_whitespace() || "<>()\"'.,!".contains(it));
        let (page, digits) = text.split_once(MARK).ok_or(NO_LINK)?;
        let (is_secure, page) = match page.split_once("://") {
            Some((scheme, page)) if scheme.eq_ignore_ascii_case("https") => (true, page),
            Some((scheme, page)) if scheme.eq_ignore_ascii_case("http") => (false, page),
            Some(_) => return Err(NO_LINK),
            None => (false, page),
        };
        let page = page.split('?').next().unwrap_or_default();
        let (authority, path) = page.split_once('/').unwrap_or((page, ""));
        let is_of_address = |it: char| it.is_ascii_alphanumeric() || "-._:[]".contains(it);
        let is_plain =
            authority.chars().all(is_of_address) && path.chars().all(|it| it.is_ascii_graphic());
        if authority.is_empty() || !is_plain {
            return Err(NO_LINK);
        }
        if digits.len() != SECRET_DIGITS {
            return Err(DAMAGED);
        }
        let folder = path
            .rsplit_once('/')
            .map(|(folder, _)| format!("/{folder}/"));
        Ok(Self {
            is_secure,
            authority: authority.into(),
            folder: folder.unwrap_or("/".into()),
            secret: Secret(u128::from_str_radix(digits, 16).map_err(|_| DAMAGED)?),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECRET: &str = "000102030405060708090a0b0c0d0e0f";

    fn socket_of(text: &str) -> Result<String, &'static str> {
        let link: Link = text.replace("SECRET", SECRET).parse()?;
        assert_eq!(link.to_string().parse(), Ok(link.clone()));
        assert!(link.to_string().ends_with(SECRET));
        Ok(link.socket_url())
    }

    #[test]
    fn a_link_is_read_as_people_paste_it() {
        for text in [
            "http://10.0.0.2:4242/#join=SECRET",
            " <HTTP://10.0.0.2:4242#join=SECRET>.\n",
            "10.0.0.2:4242/index.html?from=chat#join=SECRET",
        ] {
            assert_eq!(socket_of(text).unwrap(), "ws://10.0.0.2:4242/socket");
        }
        let proxied = socket_of("https://[::1]/games/cub3d/#join=SECRET");
        assert_eq!(proxied.unwrap(), "wss://[::1]/games/cub3d/socket");
    }

    #[test]
    fn a_bad_link_says_what_is_wrong() {
        assert!(
            socket_of("http://a/#join=0001")
                .unwrap_err()
                .contains("cut off")
        );
        for text in [
            "http://a/",
            "javascript://a/#join=SECRET",
            "http://a@b/#join=SECRET",
        ] {
            assert!(socket_of(text).unwrap_err().contains("no link"), "{text}");
        }
    }
}
